//! Morphing and skinning on the CPU, for measuring and picking. Drawing does the same on the GPU.

use glam::{Affine3A, Vec3};

use super::{Bone, Bounds, Model, Part};

/// Boxes that ride on nodes, so that a posed model is measured without deforming it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extents {
    /// For each node that is some vertex's strongest joint, those vertices in the node's space.
    pub(crate) by_node: Vec<(usize, Bounds)>,
    pub(crate) head: Option<Head>,
    /// The outermost points of each node of a humanoid's feet, in its space.
    pub(super) feet: Vec<(usize, Vec<Vec3>)>,
}

/// A humanoid's head with its hair and hat, down to the base of the neck.
#[derive(Clone, Debug)]
pub(crate) struct Head {
    pub(crate) node: usize,
    /// From the model's space at rest to the node's.
    pub(crate) from_model: Affine3A,
    /// Each material's vertices, in the model's space at rest.
    pub(crate) by_material: Vec<Vec<Vec3>>,
    /// In the node's space.
    outermost: Vec<Vec3>,
}

impl Head {
    pub(crate) fn bounds(&self, transform: Affine3A) -> Option<Bounds> {
        Bounds::around(self.outermost.iter().map(|&point| transform.transform_point3(point)))
    }
}

impl Extents {
    pub(crate) fn measure(model: &Model) -> Self {
        let world = model.world_transforms(&model.rest_pose(), Affine3A::IDENTITY);
        let to_local: Vec<Affine3A> = world.iter().map(Affine3A::inverse).collect();
        let head_node = model.humanoid.as_ref().and_then(|humanoid| humanoid.node(Bone::Head));
        let under_head = model.under(head_node);
        let under_foot = model.under([Bone::LeftFoot, Bone::RightFoot].into_iter().filter_map(|bone| model.bone(bone)));
        let mut feet = vec![Vec::new(); model.nodes.len()];
        // Long hair hangs from the head too, so the head ends where the neck starts.
        let neck = model.humanoid.as_ref().and_then(|humanoid| humanoid.node(Bone::Neck)).or(head_node);
        let neck_height = neck.map_or(0.0, |node| world[node].translation.y);

        let mut by_node: Vec<Option<Bounds>> = vec![None; model.nodes.len()];
        let mut by_material = vec![Vec::new(); model.materials.len()];
        for part in &model.parts {
            let mesh = &model.meshes[part.mesh];
            let positions = model.deform(part, &world, &model.rest_weights);
            let mut seen = vec![false; positions.len()];
            for primitive in &mesh.primitives {
                for vertex in mesh.indices_of(primitive).iter().map(|&index| index as usize) {
                    if std::mem::replace(&mut seen[vertex], true) {
                        continue;
                    }
                    let node = model.strongest_node(part, vertex);
                    let position = positions[vertex];
                    grow(&mut by_node[node], to_local[node].transform_point3(position));
                    if under_foot[node] && position.is_finite() && to_local[node].is_finite() {
                        feet[node].push(position);
                    }
                    if under_head[node] && position.is_finite() && position.y >= neck_height {
                        by_material[primitive.material].push(position);
                    }
                }
            }
        }
        let outline = |node: usize, points: &[Vec3]| -> Vec<Vec3> {
            outermost(points).into_iter().map(|point| to_local[node].transform_point3(point)).collect()
        };
        let head = head_node.filter(|&node| to_local[node].is_finite()).map(|node| {
            let outermost = outline(node, &by_material.concat());
            Head { node, from_model: to_local[node], by_material, outermost }
        });
        let feet = feet.iter().enumerate().filter(|(_, points)| !points.is_empty());
        Self {
            by_node: by_node.into_iter().enumerate().filter_map(|(node, bounds)| Some((node, bounds?))).collect(),
            head,
            feet: feet.map(|(node, points)| (node, outline(node, points))).collect(),
        }
    }

    /// The box round the vertices that a node moves most, in its space.
    pub(crate) fn of_node(&self, node: usize) -> Option<Bounds> {
        let (_, bounds) = self.by_node[self.by_node.binary_search_by_key(&node, |(index, _)| *index).ok()?];
        Some(bounds)
    }
}

/// The farthest point along each face, edge and corner of a cube. Turned, they bound a head far closer than a box does.
fn outermost(points: &[Vec3]) -> Vec<Vec3> {
    let directions = (0..27).map(|code| glam::IVec3::new(code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1).as_vec3());
    let farthest = |direction: Vec3| points.iter().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
    directions.filter_map(farthest).copied().collect()
}

/// Takes a point into a box, unless it is not a number, as under a node that is scaled to nothing.
fn grow(bounds: &mut Option<Bounds>, point: Vec3) {
    if point.is_finite() {
        let point = Bounds::point(point);
        *bounds = Some(bounds.map_or(point, |bounds| bounds.union(point)));
    }
}

impl Model {
    /// For each joint of a part, the transform from the mesh's space to the world. A part with no skin has one joint.
    pub fn palette(&self, part: &Part, world: &[Affine3A]) -> Vec<Affine3A> {
        match part.skin.map(|skin| &self.skins[skin]) {
            Some(skin) => {
                skin.joints.iter().zip(&skin.inverse_binds).map(|(&node, &bind)| world[node] * bind).collect()
            }
            None => vec![world[part.node]],
        }
    }

    /// From a part's mesh to the model's space, at rest.
    pub fn rest_transform(&self, part: &Part) -> Affine3A {
        self.palette(part, &self.rest.world)[0]
    }

    /// A part's vertices in the world, morphed and then skinned.
    pub fn deform(&self, part: &Part, world: &[Affine3A], weights: &[f32]) -> Vec<Vec3> {
        let mesh = &self.meshes[part.mesh];
        let mut positions: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        for (morph, &weight) in
            mesh.morphs.iter().zip(&weights[part.weights.clone()]).filter(|(_, weight)| **weight != 0.0)
        {
            for (position, delta) in positions[morph.first_vertex..].iter_mut().zip(&morph.deltas) {
                *position += delta.position * weight;
            }
        }
        let palette = self.palette(part, world);
        for (vertex, position) in positions.iter_mut().enumerate() {
            let moved = |joint: usize| palette[joint].transform_point3(*position);
            *position = match part.skin {
                Some(_) => mesh.influences_of(vertex).map(|(joint, weight)| moved(joint) * weight).sum(),
                None => moved(0),
            };
        }
        positions
    }

    /// The box round every deformed vertex. `None` for a model with no geometry.
    pub fn exact_bounds(&self, world: &[Affine3A], weights: &[f32]) -> Option<Bounds> {
        Bounds::around(self.parts.iter().flat_map(|part| self.deform(part, world, weights)))
    }

    /// A close estimate of [`Self::exact_bounds`] that costs a box for each joint, and ignores morphs.
    pub fn bounds(&self, world: &[Affine3A]) -> Option<Bounds> {
        self.extents.by_node.iter().map(|(node, bounds)| bounds.transformed(world[*node])).reduce(Bounds::union)
    }

    /// As [`Self::bounds`] for one node and all that hangs under it, in that node's space.
    pub fn bounds_under(&self, node: usize, world: &[Affine3A]) -> Option<Bounds> {
        let is_under = self.under([node]);
        let to_node = Some(world[node].inverse()).filter(Affine3A::is_finite)?;
        let boxes = self.extents.by_node.iter().filter(|(other, _)| is_under[*other]);
        boxes.map(|(other, bounds)| bounds.transformed(to_node * world[*other])).reduce(Bounds::union)
    }

    /// The box round a humanoid's head, with its hair.
    pub fn head_bounds(&self, world: &[Affine3A]) -> Option<Bounds> {
        self.extents.head.as_ref().and_then(|head| head.bounds(world[head.node]))
    }

    /// Each node's transform in the model's space, at rest.
    pub fn rest_world(&self) -> &[Affine3A] {
        &self.rest.world
    }

    /// The node that moves one of a part's vertices most.
    pub fn strongest_node(&self, part: &Part, vertex: usize) -> usize {
        let strongest =
            self.meshes[part.mesh].influences_of(vertex).max_by(|(_, first), (_, second)| first.total_cmp(second));
        part.skin.zip(strongest).map_or(part.node, |(skin, (joint, _))| self.skins[skin].joints[joint])
    }
}

/// How far along a ray it meets a triangle, from either side, by Möller and Trumbore's test.
pub fn hit_triangle(origin: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    let ab = b - a;
    let ac = c - a;
    let offset = origin - a;
    let across = direction.cross(ac);
    let along = offset.cross(ab);
    let [u, v, distance] = (Vec3::new(offset.dot(across), direction.dot(along), ac.dot(along)) / ab.dot(across)).into();
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0).then_some(distance)
}
