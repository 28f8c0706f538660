//! A way along the ground, or through the air, measured so that it can be followed at any pace.

use glam::Vec3;

/// Points on each span of a curve.
const CURVE_STEPS: usize = 24;

/// A line through at least one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    points: Vec<Vec3>,
    /// Metres from the start to each point.
    distances: Vec<f32>,
}

impl Path {
    /// A path that has gone nowhere yet.
    pub(crate) fn starting_at(start: Vec3) -> Self {
        Self { points: vec![start], distances: vec![0.0] }
    }

    /// A smooth curve through some points. `None` for no points.
    pub fn through(points: &[Vec3]) -> Option<Self> {
        let mut path = Self::starting_at(*points.first()?);
        for span in 0..points.len() - 1 {
            let handle = points[span].distance(points[span + 1]) / 3.0;
            for step in 1..=CURVE_STEPS {
                let point = curve_point(points, span, handle, step as f32 / CURVE_STEPS as f32);
                path.extend(point, point.distance(path.end()));
            }
        }
        Some(path)
    }

    /// Adds a point on the ground. Only the level distance counts, or a walk would falter at each step of a stair.
    pub(crate) fn push(&mut self, point: Vec3) {
        self.extend(point, (point - self.end()).with_y(0.0).length());
    }

    fn extend(&mut self, point: Vec3, step: f32) {
        if step > 0.0 {
            self.distances.push(self.length() + step);
            self.points.push(point);
        }
    }

    /// Drops all that lies beyond so many metres.
    pub(crate) fn truncate(&mut self, length: f32) {
        let end = self.at(length);
        let kept = self.distances.partition_point(|distance| *distance <= length).max(1);
        self.points.truncate(kept);
        self.distances.truncate(kept);
        self.push(end);
    }

    /// Its points, in order.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// Its length in metres.
    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    /// Its last point.
    pub fn end(&self) -> Vec3 {
        self.points[self.points.len() - 1]
    }

    /// The point so many metres along it, or else its nearer end.
    pub fn at(&self, distance: f32) -> Vec3 {
        let next = self.distances.partition_point(|known| *known <= distance);
        if next == 0 || next == self.points.len() {
            return self.points[next.saturating_sub(1)];
        }
        let share = (distance - self.distances[next - 1]) / (self.distances[next] - self.distances[next - 1]);
        self.points[next - 1].lerp(self.points[next], share)
    }

    /// The level unit direction of the stretch within `reach` of a distance. `None` where it goes nowhere.
    pub(crate) fn direction(&self, distance: f32, reach: f32) -> Option<Vec3> {
        (self.at(distance + reach) - self.at(distance - reach)).with_y(0.0).try_normalize()
    }
}

/// A point of the cubic Bézier curve from one of some points to the next. Its handles, of a length in metres, halve the
/// angle at each point, so that the curve swings wide of a corner and does not cut it.
pub(super) fn curve_point(points: &[Vec3], span: usize, handle: f32, share: f32) -> Vec3 {
    let tangent = |index: usize| {
        let before = points[index] - points[index.saturating_sub(1)];
        let after = points[(index + 1).min(points.len() - 1)] - points[index];
        (before.normalize_or_zero() + after.normalize_or_zero()).normalize_or_zero() * handle
    };
    let start = points[span];
    let end = points[span + 1];
    let rest = 1.0 - share;
    start * rest.powi(3)
        + (start + tangent(span)) * 3.0 * rest * rest * share
        + (end - tangent(span + 1)) * 3.0 * rest * share * share
        + end * share.powi(3)
}
