//! A line with a thickness, which stands in for a part of a body.

use glam::Vec3;
use parry3d::query::{Ray, RayCast};

use super::to_vector;
use crate::model::Bounds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Capsule {
    pub(crate) ends: [Vec3; 2],
    pub(crate) radius: f32,
}

impl Capsule {
    /// The capsule that lies along a box's longest side, and fills it.
    pub(crate) fn filling(bounds: Bounds) -> Self {
        let half = bounds.size() / 2.0;
        let radius = (half.element_sum() - half.max_element()) / 2.0;
        let along = Vec3::AXES[half.max_position()] * (half.max_element() - radius);
        Self { ends: [bounds.center() - along, bounds.center() + along], radius }
    }

    /// Whether the line between two points meets it.
    pub(crate) fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        let [a, b] = self.ends.map(to_vector);
        parry3d::shape::Capsule::new(a, b, self.radius)
            .intersects_local_ray(&Ray::new(to_vector(from), to_vector(to - from)), 1.0)
    }

    /// Metres from its surface to a point, which are negative inside.
    pub(crate) fn distance(&self, point: Vec3) -> f32 {
        let [a, b] = self.ends;
        let share = ((point - a).dot(b - a) / a.distance_squared(b).max(1e-12)).clamp(0.0, 1.0);
        a.lerp(b, share).distance(point) - self.radius
    }
}
