//! Models that are made by code, and models laid out as one run of vertices.

use std::collections::HashMap;

use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec4};

use super::{
    AlphaMode, Bounds, Material, MaterialColors, Mesh, Model, Node, Part, Primitive, Shading, SourceFormat,
    StoredImage, Transform, Vertex,
};

/// Where a vertex is and which way it faces, in some pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfacePoint {
    /// In metres.
    pub position: Vec3,
    /// Of unit length, or zero while it is not known.
    pub normal: Vec3,
}

impl SurfacePoint {
    pub(crate) fn new(position: Vec3, normal: Vec3) -> Self {
        Self { position, normal }
    }

    /// A point whose normal is left to [`Mesh::fill_normals`].
    pub(crate) fn at(position: Vec3) -> Self {
        Self { position, normal: Vec3::ZERO }
    }
}

impl Vertex {
    pub(crate) fn new(SurfacePoint { position, normal }: SurfacePoint, uv: Vec2, color: Vec4) -> Self {
        Self {
            position,
            normal,
            uvs: [uv, Vec2::ZERO],
            color: color.to_array().map(|channel| (channel * 65535.0).round() as u16),
        }
    }
}

impl Mesh {
    /// Adds a sheet of cells. `vertex` is given places from (0, 0) to (1, 1); X runs right and Y down its front.
    pub(crate) fn add_grid(&mut self, [across, down]: [u32; 2], vertex: impl Fn(Vec2) -> Vertex) {
        let first = self.vertices.len() as u32;
        for (row, column) in (0..=down).flat_map(|row| (0..=across).map(move |column| (row, column))) {
            self.vertices.push(vertex(Vec2::new(column as f32 / across as f32, row as f32 / down as f32)));
            if row < down && column < across {
                let corner = first + row * (across + 1) + column;
                self.indices.extend([0, across + 1, 1, 1, across + 1, across + 2].map(|step| corner + step));
            }
        }
    }

    /// Gives a material to the triangles that have none yet.
    pub(crate) fn close_primitive(&mut self, material: usize) {
        let indices = self.primitives.last().map_or(0, |last| last.indices.end)..self.indices.len() as u32;
        let used = || self.indices[indices.start as usize..].iter().map(|&index| &self.vertices[index as usize]);
        let center = Bounds::around(used().map(|vertex| vertex.position)).map_or(Vec3::ZERO, Bounds::center);
        let has_vertex_alpha = used().any(|vertex| vertex.color[3] < u16::MAX);
        self.primitives.push(Primitive { indices, material, flat: false, has_vertex_alpha, center });
    }

    /// A primitive's vertex indices, three to a triangle.
    pub fn indices_of(&self, primitive: &Primitive) -> &[u32] {
        &self.indices[primitive.indices.start as usize..primitive.indices.end as usize]
    }

    /// Gives each point that has no normal the mean of its triangles'.
    pub(crate) fn fill_normals(&self, points: &mut [SurfacePoint]) {
        if points.iter().all(|point| point.normal != Vec3::ZERO) {
            return;
        }
        let mut sums = vec![Vec3::ZERO; points.len()];
        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| points[index as usize].position);
            for &index in triangle.iter() {
                sums[index as usize] += (b - a).cross(c - a);
            }
        }
        for (point, sum) in points.iter_mut().zip(sums) {
            if point.normal == Vec3::ZERO {
                point.normal = sum.normalize_or(Vec3::Y);
            }
        }
    }

    /// Gives each pane of a primitive a second UV set that runs from -1 to 1 across and up it.
    fn measure_panes(&mut self, primitive: &Primitive) {
        let triangles = self.indices_of(primitive).as_chunks::<3>().0.to_vec();
        let mut first_at_place: HashMap<[u32; 3], usize> = HashMap::new();
        // A pane is the triangles that touch one another, which are found by union-find.
        let mut parents: Vec<usize> = (0..triangles.len()).collect();
        for (index, triangle) in triangles.iter().enumerate() {
            for &corner in triangle {
                // Adding zero turns -0 into 0.
                let place = (self.vertices[corner as usize].position + 0.0).to_array().map(f32::to_bits);
                let other = find_root(&mut parents, *first_at_place.entry(place).or_insert(index));
                let root = find_root(&mut parents, index);
                parents[root] = other;
            }
        }
        let mut panes: HashMap<usize, Vec<[u32; 3]>> = HashMap::new();
        for (index, triangle) in triangles.iter().enumerate() {
            panes.entry(find_root(&mut parents, index)).or_default().push(*triangle);
        }
        for pane in panes.values() {
            let corners = |triangle: &[u32; 3]| triangle.map(|index| self.vertices[index as usize].position);
            let normal: Vec3 = pane.iter().map(corners).map(|[a, b, c]| (b - a).cross(c - a)).sum();
            let right = Vec3::Y.cross(normal).normalize_or(Vec3::X);
            let flat = |point: Vec3| Vec3::new(point.dot(right), point.y, 0.0);
            let Some(bounds) = Bounds::around(pane.iter().flat_map(corners).map(flat)) else { continue };
            for &index in pane.as_flattened() {
                let vertex = &mut self.vertices[index as usize];
                vertex.uvs[1] =
                    ((flat(vertex.position) - bounds.center()) * 2.0 / bounds.size().max(Vec3::splat(1e-6))).truncate();
            }
        }
    }
}

/// The root of an element's set in a union-find forest, whose paths are halved on the way.
fn find_root(parents: &mut [usize], mut element: usize) -> usize {
    while parents[element] != element {
        parents[element] = parents[parents[element]];
        element = parents[element];
    }
    element
}

impl Material {
    /// Whether a set can show a room behind this material, which its name tells.
    pub fn is_a_window(&self) -> bool {
        self.name.to_lowercase().contains("window") || self.name.contains('窓')
    }
}

impl Model {
    pub(crate) fn of_mesh(name: &str, mesh: Mesh, materials: Vec<Material>, images: Vec<Option<StoredImage>>) -> Self {
        let mut model = Self { materials, images, ..Self::of_bare_mesh(name, mesh) };
        model.measure();
        model
    }

    /// A guide to draw among the scenery: sets of unlit triangles, each in one linear colour that may be translucent.
    pub fn of_guides(name: &str, guides: &[(Vec4, &[[Vec3; 3]])]) -> Self {
        let mut mesh = Mesh::default();
        let mut materials = Vec::new();
        for &(base, triangles) in guides.iter().filter(|(_, triangles)| !triangles.is_empty()) {
            for &corner in triangles.as_flattened() {
                mesh.indices.push(mesh.vertices.len() as u32);
                mesh.vertices.push(Vertex::new(SurfacePoint::new(corner, Vec3::Y), Vec2::ZERO, Vec4::ONE));
            }
            mesh.close_primitive(materials.len());
            materials.push(Material {
                shading: Shading::Unlit,
                colors: MaterialColors { base, ..MaterialColors::default() },
                alpha: AlphaMode::Blend { writes_depth: false, queue: 0 },
                double_sided: true,
                ..Material::default()
            });
        }
        Self::of_mesh(name, mesh, materials, Vec::new())
    }

    /// A model of one mesh, which has yet to be given its materials and measured.
    pub(crate) fn of_bare_mesh(name: &str, mesh: Mesh) -> Self {
        let node = Node { name: name.into(), source_index: 0, parent: None, rest: Transform::IDENTITY };
        let parts = vec![Part { node: 0, mesh: 0, skin: None, weights: 0..0 }];
        Self { name: name.into(), meshes: vec![mesh], parts, ..Self::of_nodes(SourceFormat::Baked, vec![node]) }
    }

    /// Gives each window's panes their second UV set. A window that already uses that set keeps it.
    pub(crate) fn measure_windows(&mut self) {
        for mesh in &mut self.meshes {
            for primitive in
                mesh.primitives.clone().iter().filter(|primitive| self.materials[primitive.material].is_a_window())
            {
                let mut uvs = mesh.indices_of(primitive).iter().map(|&index| mesh.vertices[index as usize].uvs);
                if uvs.all(|[first, second]| second == Vec2::ZERO || second == first) {
                    mesh.measure_panes(primitive);
                }
            }
        }
    }

    /// The vertices of all the model's parts, end to end.
    pub fn vertex_count(&self) -> usize {
        self.parts.iter().map(|part| self.meshes[part.mesh].vertices.len()).sum()
    }

    /// Every part's vertices in the world, end to end, morphed and then skinned.
    pub fn points(&self, world: &[Affine3A], weights: &[f32]) -> Vec<SurfacePoint> {
        let mut all = Vec::with_capacity(self.vertex_count());
        for part in &self.parts {
            let mesh = &self.meshes[part.mesh];
            let palette = self.palette(part, world);
            let first = all.len();
            all.extend(mesh.vertices.iter().map(|vertex| SurfacePoint::new(vertex.position, vertex.normal)));
            let points = &mut all[first..];
            for (morph, &weight) in
                mesh.morphs.iter().zip(&weights[part.weights.clone()]).filter(|(_, weight)| **weight != 0.0)
            {
                for (point, delta) in points[morph.first_vertex..].iter_mut().zip(&morph.deltas) {
                    point.position += delta.position * weight;
                    point.normal += delta.normal * weight;
                }
            }
            for (vertex, SurfacePoint { position, normal }) in points.iter_mut().enumerate() {
                let mut blend = if part.skin.is_some() { Affine3A::ZERO } else { palette[0] };
                for (joint, weight) in mesh.influences_of(vertex).filter(|_| part.skin.is_some()) {
                    blend.matrix3 += palette[joint].matrix3 * weight;
                    blend.translation += palette[joint].translation * weight;
                }
                let Mat3A { x_axis: x, y_axis: y, z_axis: z } = blend.matrix3;
                let cofactors =
                    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * blend.matrix3.determinant().signum();
                *position = blend.transform_point3(*position);
                *normal = (cofactors * *normal).normalize_or_zero();
            }
            mesh.fill_normals(points);
        }
        all
    }

    /// Gathers each part on one of `nodes` into one of its [`Self::points`], which is how a vertex animation hides it.
    pub(crate) fn collapse_parts(&self, nodes: &[usize], points: &mut [SurfacePoint]) {
        let mut first = 0;
        for part in &self.parts {
            let vertices = &mut points[first..][..self.meshes[part.mesh].vertices.len()];
            first += vertices.len();
            if nodes.contains(&part.node)
                && let Some(&point) = vertices.first()
            {
                vertices.fill(point);
            }
        }
    }

    /// All the model's parts as one mesh with no skin, whose vertices are at `points`.
    pub fn flattened(&self, points: &[SurfacePoint]) -> Mesh {
        let mut whole = Mesh::default();
        for part in &self.parts {
            let mesh = &self.meshes[part.mesh];
            let first = whole.vertices.len();
            let placed = mesh.vertices.iter().zip(&points[first..]);
            whole.vertices.extend(placed.map(|(vertex, &SurfacePoint { position, normal })| Vertex {
                position,
                normal,
                ..*vertex
            }));
            let order = if self.rest_transform(part).matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
            for primitive in &mesh.primitives {
                let triangles = mesh.indices_of(primitive).as_chunks::<3>().0.iter();
                whole
                    .indices
                    .extend(triangles.flat_map(|triangle| order.map(|corner| triangle[corner] + first as u32)));
                whole.close_primitive(primitive.material);
            }
        }
        whole
    }
}
