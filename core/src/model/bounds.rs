//! Axis-aligned bounding boxes.

use glam::{Affine3A, BVec3, Vec3};

/// An axis-aligned box that holds at least one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner that is lowest on every axis.
    pub min: Vec3,
    /// The corner that is highest on every axis.
    pub max: Vec3,
}

impl Bounds {
    /// The smallest box that holds some points. `None` for no points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(Self::point).reduce(Self::union)
    }

    /// A box of no size.
    pub fn point(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box with a margin on every side.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the two have a point in common.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The point halfway between the corners.
    pub fn center(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    /// The box's length along each axis.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// All eight corners. Bits 0, 1 and 2 of an index choose the maximum in X, Y and Z.
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|bits| {
            Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), self.max, self.min)
        })
    }

    /// The box round this one's transformed corners.
    pub fn transformed(self, transform: Affine3A) -> Self {
        let center = transform.transform_point3(self.center());
        let half = transform.matrix3.abs() * (self.size() / 2.0);
        Self { min: center - half, max: center + half }
    }
}
