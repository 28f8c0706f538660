//! Randomness that depends only on a place.

use glam::{IVec3, Vec2, Vec3};

/// From zero to one.
pub(crate) fn hash(x: i32, y: i32, z: i32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x8da6_b343)
        ^ (y as u32).wrapping_mul(0xd816_3841)
        ^ (z as u32).wrapping_mul(0xcb1a_b31f);
    bits = (bits ^ (bits >> 15)).wrapping_add(0x9e37_79b9).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / 16_777_216.0
}

/// From -1 to 1, in swells about one unit wide.
pub(crate) fn noise(place: Vec3) -> f32 {
    let floor = place.floor();
    let (IVec3 { x, y, z }, share) = (floor.as_ivec3(), place - floor);
    let eased = share * share * (3.0 - 2.0 * share);
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    let row = |y, z| mix(hash(x, y, z), hash(x + 1, y, z), eased.x);
    let layer = |z| mix(row(y, z), row(y + 1, z), eased.y);
    mix(layer(z), layer(z + 1), eased.z) * 2.0 - 1.0
}

/// Noise with ragged edges, which hides its lattice.
pub(crate) fn ragged(place: Vec3) -> f32 {
    let turned = |p: Vec3| Vec3::new(0.8 * p.x + 0.6 * p.z, p.y + 0.2 * p.x, 0.8 * p.z - 0.6 * p.x) * 2.3 + 7.1;
    0.62 * noise(place) + 0.3 * noise(turned(place)) + 0.17 * noise(turned(turned(place)))
}

/// The irregular cell, about one unit wide, that a place lies in.
pub(crate) struct Cell {
    /// From zero to one, and the same all over the cell.
    pub(crate) lot: f32,
    /// Roughly the distance to the nearest neighbour.
    pub(crate) edge: f32,
}

pub(crate) fn cell(place: Vec2) -> Cell {
    let home = place.floor().as_ivec2();
    let (mut nearest, mut second, mut lot) = (f32::MAX, f32::MAX, 0.0);
    for index in 0..9 {
        let (x, y) = (home.x + index % 3 - 1, home.y + index / 3 - 1);
        let distance = place.distance(Vec2::new(x as f32 + hash(x, y, 1), y as f32 + hash(x, y, 2)));
        second = second.min(distance.max(nearest));
        if distance < nearest {
            (nearest, lot) = (distance, hash(x, y, 3));
        }
    }
    Cell { lot, edge: (second - nearest) / 2.0 }
}
