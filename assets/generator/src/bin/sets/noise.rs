//! Randomness that depends only on a place.

use glam::{IVec3, Vec2, Vec3};

/// A pseudo-random number from zero to one.
pub(crate) fn hash(x: i32, y: i32, z: i32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x8da6_b343)
        ^ (y as u32).wrapping_mul(0xd816_3841)
        ^ (z as u32).wrapping_mul(0xcb1a_b31f);
    bits = (bits ^ (bits >> 15)).wrapping_add(0x9e37_79b9).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / 16_777_216.0
}

/// Value noise from -1 to 1, in swells about one unit wide.
pub(crate) fn noise(place: Vec3) -> f32 {
    let floor = place.floor();
    let IVec3 { x, y, z } = floor.as_ivec3();
    let fraction = place - floor;
    let eased = fraction * fraction * (3.0 - 2.0 * fraction);
    let mix = |from: f32, to: f32, fraction: f32| from + (to - from) * fraction;
    let row = |y, z| mix(hash(x, y, z), hash(x + 1, y, z), eased.x);
    let layer = |z| mix(row(y, z), row(y + 1, z), eased.y);
    mix(layer(z), layer(z + 1), eased.z) * 2.0 - 1.0
}

/// Noise with ragged edges, which hides its lattice.
pub(crate) fn fractal_noise(place: Vec3) -> f32 {
    let turned = |point: Vec3| {
        Vec3::new(0.8 * point.x + 0.6 * point.z, point.y + 0.2 * point.x, 0.8 * point.z - 0.6 * point.x) * 2.3 + 7.1
    };
    0.62 * noise(place) + 0.3 * noise(turned(place)) + 0.17 * noise(turned(turned(place)))
}

/// The irregular cell, about one unit wide, that a place lies in.
pub(crate) struct VoronoiCell {
    /// A random number from zero to one, which is the same all over the cell.
    pub(crate) random: f32,
    /// Roughly the distance to the nearest neighbour.
    pub(crate) edge: f32,
}

pub(crate) fn voronoi(place: Vec2) -> VoronoiCell {
    let home = place.floor().as_ivec2();
    let mut nearest = f32::MAX;
    let mut second = f32::MAX;
    let mut random = 0.0;
    for index in 0..9 {
        let x = home.x + index % 3 - 1;
        let y = home.y + index / 3 - 1;
        let distance = place.distance(Vec2::new(x as f32 + hash(x, y, 1), y as f32 + hash(x, y, 2)));
        second = second.min(distance.max(nearest));
        if distance < nearest {
            nearest = distance;
            random = hash(x, y, 3);
        }
    }
    VoronoiCell { random, edge: (second - nearest) / 2.0 }
}
