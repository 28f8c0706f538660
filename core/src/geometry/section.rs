//! The outline of the scenery where a level plane cuts it, as a floor plan shows walls.

use glam::Vec3;

use super::{Owner, Solids};
use crate::model::Bounds;

impl Solids {
    /// The segments in which the scenery's solid surfaces cross a height.
    pub fn section(&self, height: f32) -> Vec<[Vec3; 2]> {
        let mut segments = Vec::new();
        let Some(bounds) = self.bounds() else { return segments };
        let plane = Bounds { min: bounds.min.with_y(height), max: bounds.max.with_y(height) };
        self.visit_faces(plane.grown(1e-3), &mut |piece, face| {
            let [a, b, c] = face.corners;
            let mut crossings = [[a, b], [b, c], [c, a]]
                .into_iter()
                .filter(|[from, to]| (from.y < height) != (to.y < height))
                .map(|[from, to]| from.lerp(to, (height - from.y) / (to.y - from.y)));
            if face.surface.is_solid
                && matches!(piece.owner, Owner::Scenery(_))
                && let Some((from, to)) = crossings.next().zip(crossings.next())
            {
                segments.push([from, to]);
            }
        });
        segments
    }
}
