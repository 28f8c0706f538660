//! One mesh of the scenery or of a prop, where it stands in the world.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Triangle;

use super::shape::MeshShape;
use super::surface::Surface;
use super::{to_aabb, to_vector};
use crate::document::{Actor, Id, Solidity};
use crate::model::Bounds;

/// What a surface belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The endless plain ground.
    Floor,
    /// A node of the scenery, by its index in the model.
    Scenery(usize),
    /// A standing prop.
    Prop(Id<Actor>),
}

#[derive(Clone)]
pub(super) struct Piece {
    shape: Arc<MeshShape>,
    to_world: Affine3A,
    from_world: Affine3A,
    pub(super) bounds: Bounds,
    pub(super) owner: Owner,
    pub(super) solidity: Solidity,
    /// It moves or goes during the cut, as a door does, and so stands in nobody's way.
    pub(super) gives_way: bool,
    /// It is too small for people to stand on, as a stool is.
    pub(super) is_small: bool,
}

/// A triangle in the world.
pub(super) struct Face {
    pub(super) corners: [Vec3; 3],
    /// Of unit length, towards the front.
    pub(super) normal: Vec3,
    pub(super) surface: Surface,
}

impl Piece {
    /// `None` for one that is scaled to nothing.
    pub(super) fn new(shape: &Arc<MeshShape>, to_world: Affine3A, owner: Owner) -> Option<Self> {
        let from_world = to_world.inverse();
        let bounds = shape.bounds.transformed(to_world);
        (from_world.is_finite() && bounds.size().is_finite()).then(|| Self {
            shape: Arc::clone(shape),
            to_world,
            from_world,
            bounds,
            owner,
            solidity: Solidity::Automatic,
            gives_way: false,
            is_small: false,
        })
    }

    fn face(&self, triangle: u32) -> Face {
        let [a, b, c] = self.shape.corners(triangle);
        // By the inverse transpose, which keeps the front of a mirrored mesh.
        let normal = self.from_world.matrix3.transpose() * (b - a).cross(c - a).normalize_or_zero();
        let mut surface = self.shape.surface(triangle);
        match self.solidity {
            Solidity::Automatic => {}
            Solidity::Solid => surface = Surface { is_solid: true, bears_weight: true, ..surface },
            Solidity::NotSolid => surface.is_solid = false,
        }
        let corners = [a, b, c].map(|corner| self.to_world.transform_point3(corner));
        Face { corners, normal: normal.normalize_or(Vec3::Y), surface }
    }

    pub(super) fn standing_firm(self) -> Self {
        Self { gives_way: false, ..self }
    }

    pub(super) fn is_solid(&self) -> bool {
        self.solidity != Solidity::NotSolid
    }

    pub(super) fn face_count(&self) -> usize {
        self.shape.triangle_count() as usize
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = Face> {
        (0..self.shape.triangle_count()).map(|triangle| self.face(triangle))
    }

    /// The nearest face within `reach` that a ray meets and that `accepts`, with its distance.
    pub(super) fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        accepts: &dyn Fn(&Self, &Face) -> bool,
    ) -> Option<(f32, Face)> {
        // The direction is not normalised again, so distances along it stay the world's.
        let origin = self.from_world.transform_point3(origin);
        let ray = Ray::new(to_vector(origin), to_vector(self.from_world.transform_vector3(direction)));
        let (triangle, distance) = self.shape.hierarchy.cast_ray(&ray, reach, |triangle, nearest| {
            let [a, b, c] = self.shape.corners(triangle).map(to_vector);
            Triangle::new(a, b, c).cast_local_ray(&ray, nearest, true).filter(|_| accepts(self, &self.face(triangle)))
        })?;
        Some((distance, self.face(triangle)))
    }

    /// Visits every face that may reach into a box.
    pub(super) fn visit_faces(&self, bounds: Bounds, visit: &mut dyn FnMut(&Self, &Face)) {
        for triangle in self.shape.hierarchy.intersect_aabb(&to_aabb(bounds.transformed(self.from_world))) {
            visit(self, &self.face(triangle));
        }
    }
}

impl Face {
    /// The normal of its upper side, if that can be stood on or have things put on it. It may still be too steep.
    pub(super) fn upper_normal(&self) -> Option<Vec3> {
        let Surface { is_solid, bears_weight, is_two_sided, .. } = self.surface;
        let normal = if is_two_sided && self.normal.y < 0.0 { -self.normal } else { self.normal };
        (is_solid && bears_weight && normal.y > 0.0).then_some(normal)
    }

    pub(super) fn is_walkable(&self) -> bool {
        self.upper_normal().is_some_and(|normal| normal.y >= super::MIN_GROUND_NORMAL)
    }

    pub(super) fn triangle(&self) -> Triangle {
        let [a, b, c] = self.corners.map(to_vector);
        Triangle::new(a, b, c)
    }
}
