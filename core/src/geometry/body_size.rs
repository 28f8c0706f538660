//! The room that a body needs.

use crate::model::Model;

/// An upright cylinder round a body, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodySize {
    /// From its middle to its shoulder.
    pub radius: f32,
    /// From its feet to the top of its head.
    pub height: f32,
}

impl BodySize {
    /// An ordinary adult.
    pub const PERSON: Self = Self { radius: 0.25, height: 1.6 };

    /// The size of a model at a scale. A humanoid rests with its arms out, so its width is taken from its height.
    pub fn of(model: &Model, scale: f32) -> Self {
        let Some(bounds) = model.bounds(&model.rest.world) else { return Self::PERSON };
        let size = bounds.size() * scale;
        let radius = if model.humanoid.is_some() { 0.16 * size.y } else { size.x.min(size.z) / 2.0 };
        Self { radius: radius.clamp(0.05, 5.0), height: size.y.clamp(0.2, 12.0) }
    }

    /// The metres over the ground that it needs. Hair and hats may brush a lintel.
    pub(super) fn headroom(self) -> f32 {
        0.9 * self.height
    }
}
