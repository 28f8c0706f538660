//! Random numbers that depend only on a seed. The order in which they are drawn decides how a saved effect looks.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, Vec3, vec3};

/// One of a seed's independent streams.
pub(super) fn stream(seed: u64, number: u64) -> Rng {
    Rng::with_seed(Rng::with_seed(seed ^ number.wrapping_mul(0x9e37_79b9_7f4a_7c15)).u64(..))
}

/// A point in the unit cube around the origin.
pub(super) fn point(rng: &mut Rng) -> Vec3 {
    vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5
}

/// A unit vector, with all directions equally likely.
pub(super) fn direction(rng: &mut Rng) -> Vec3 {
    let height = 2.0 * rng.f32() - 1.0;
    let around = Vec2::from_angle(TAU * rng.f32());
    (around * (1.0 - height * height).sqrt()).extend(height)
}

/// A factor within `variety` of one.
pub(super) fn variation(rng: &mut Rng, variety: f32) -> f32 {
    1.0 + variety * (2.0 * rng.f32() - 1.0)
}
