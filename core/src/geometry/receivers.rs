//! The surfaces that shadows fall on, and those that keep them off.

use glam::Vec3;

use super::{Owner, STEP_HEIGHT, Solids};
use crate::model::Bounds;

impl Solids {
    /// The height of the scenery's highest level surface, or of the plain ground, from a step above a point to `depth` metres
    /// below it.
    pub(crate) fn floor_height(&self, point: Vec3, depth: f32) -> Option<f32> {
        // Just off the point, as round numbers lie on the edges of triangles.
        let origin = point + Vec3::new(7e-4, STEP_HEIGHT, 3e-4);
        let hit = self.first_hit(origin, Vec3::NEG_Y, STEP_HEIGHT + depth, &|piece, face| {
            matches!(piece.owner, Owner::Scenery(_)) && face.is_walkable()
        })?;
        Some(self.floor.filter(|_| hit.owner == Owner::Floor).unwrap_or(hit.point.y))
    }

    /// The height of the endless plain ground, if there is one.
    pub(crate) fn plain_ground(&self) -> Option<f32> {
        self.floor
    }

    /// Visits the scenery's triangles that keep light out and may reach into a box, each with its node. Leaves and glass let light in.
    pub(crate) fn visit_opaque_scenery(&self, bounds: Bounds, mut visit: impl FnMut(usize, [Vec3; 3])) {
        self.visit_faces(bounds, &mut |piece, face| {
            let is_leaf = piece.is_solid() && !face.surface.is_solid;
            if let Owner::Scenery(node) = piece.owner
                && face.surface.hides
                && !is_leaf
            {
                visit(node, face.corners);
            }
        });
    }
}
