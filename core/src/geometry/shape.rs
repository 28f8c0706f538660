//! A model's triangles, made quick to search. They stay in their meshes' spaces, so moving a set rebuilds nothing here.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use super::surface::{Surface, alpha_images};
use super::to_aabb;
use crate::base::Loaded;
use crate::model::{Bounds, Image, Model, Part};

/// The triangles of one mesh, in a bounding volume hierarchy.
pub(super) struct MeshShape {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// Each primitive's surface, with the end of its run of `triangles`.
    surfaces: Vec<(u32, Surface)>,
    pub(super) hierarchy: Bvh,
    pub(super) bounds: Bounds,
}

/// The shapes of a model's parts, in their order. A part with no triangles has none.
pub(super) struct ModelShape {
    pub(super) parts: Vec<Option<Arc<MeshShape>>>,
}

/// Works out a model's shape now, which takes about a second for a million triangles, so that no frame has to wait for it.
pub fn prepare_shape(model: &Model) {
    ModelShape::of(model);
}

impl ModelShape {
    pub(super) fn of(model: &Model) -> Arc<Self> {
        model.shape.get_or_insert(|| Arc::new(Self::build(model)))
    }

    fn build(model: &Model) -> Self {
        // Parts that place one mesh share its shape, unless a skin bends it.
        let mut first_users = HashMap::new();
        let parts = model.parts.iter().enumerate();
        let sources: Vec<usize> = parts
            .map(
                |(index, part)| {
                    if part.skin.is_some() { index } else { *first_users.entry(part.mesh).or_insert(index) }
                },
            )
            .collect();
        let images = alpha_images(model);
        let shapes = sources.iter().enumerate().map(|(index, source)| {
            (index == *source).then(|| MeshShape::new(model, &model.parts[index], &images).map(Arc::new)).flatten()
        });
        let shapes: Vec<_> = shapes.collect();
        Self { parts: sources.iter().map(|source| shapes[*source].clone()).collect() }
    }
}

impl MeshShape {
    /// The shape is in the space of the part's node. A skinned part is taken as it rests.
    fn new(model: &Model, part: &Part, images: &[Option<Loaded<Image>>]) -> Option<Self> {
        let mesh = &model.meshes[part.mesh];
        let to_model: Affine3A = model.rest.world[part.node];
        let positions: Vec<Vec3> = if part.skin.is_some() {
            let to_node = to_model.inverse();
            let deformed = model.deform(part, &model.rest.world, &model.rest_weights);
            deformed.into_iter().map(|position| to_node.transform_point3(position)).collect()
        } else {
            mesh.vertices.iter().map(|vertex| vertex.position).collect()
        };
        let corners = |triangle: &[u32; 3]| triangle.map(|index| positions[index as usize]);
        let has_area = |triangle: &&[u32; 3]| {
            let [a, b, c] = corners(triangle);
            let normal = (b - a).cross(c - a);
            normal != Vec3::ZERO && normal.is_finite()
        };

        let mut triangles = Vec::new();
        let mut surfaces = Vec::new();
        for primitive in &mesh.primitives {
            triangles.extend(mesh.indices_of(primitive).as_chunks::<3>().0.iter().filter(has_area));
            let upright = |triangle: &[u32; 3]| corners(triangle).map(|corner| to_model.transform_point3(corner));
            surfaces.push((triangles.len() as u32, Surface::of(model, mesh, primitive, images, upright)));
        }
        let bounds = Bounds::around(triangles.iter().flat_map(corners))?;
        let leaves = triangles.iter().filter_map(|triangle| Bounds::around(corners(triangle))).map(to_aabb);
        let hierarchy = Bvh::from_iter(BvhBuildStrategy::Binned, leaves.enumerate());
        Some(Self { positions, triangles, surfaces, hierarchy, bounds })
    }

    pub(super) fn corners(&self, triangle: u32) -> [Vec3; 3] {
        self.triangles[triangle as usize].map(|index| self.positions[index as usize])
    }

    pub(super) fn surface(&self, triangle: u32) -> Surface {
        let (_, surface) = self.surfaces[self.surfaces.partition_point(|(end, _)| *end <= triangle)];
        surface
    }

    pub(super) fn triangle_count(&self) -> u32 {
        self.triangles.len() as u32
    }
}
