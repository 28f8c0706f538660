//! The outlines that cards of foliage are cut to. They are nearly white, and take their colour from the card.

use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};

const SIDE: u32 = 128;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Sprite {
    Leaves,
    Grass,
    Blossoms,
}

/// A stroke that is pointed at its tip, in shares of the picture with +Y up.
struct Dab {
    root: Vec2,
    tip: Vec2,
    half_width: f32,
    /// How far the tip curls to one side.
    curl: f32,
    value: f32,
}

impl Dab {
    fn covers(&self, place: Vec2) -> bool {
        let (axis, offset) = (self.tip - self.root, place - self.root);
        let share = offset.dot(axis) / axis.length_squared();
        let aside = axis.normalize().perp_dot(offset) - self.curl * share * share;
        aside.abs() < self.half_width * (4.0 * share * (1.0 - share)).max(0.0).powf(0.7)
    }
}

impl Sprite {
    fn dabs(self) -> Vec<Dab> {
        let mut random = fastrand::Rng::with_seed(3);
        let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
        let spiral =
            |index: u32, count: f32| Vec2::from_angle(index as f32 * 2.4) * ((index as f32 + 0.3) / count).sqrt();
        match self {
            Self::Leaves => (0..46)
                .map(|index| {
                    let out = spiral(index, 46.0);
                    let heading = Vec2::from_angle(between(-0.7, 0.7)).rotate(out - vec2(0.0, 0.4)).normalize();
                    let root = 0.5 + out * between(0.26, 0.33);
                    Dab { root, tip: root + heading * 0.165, half_width: 0.044, curl: 0.0, value: between(0.93, 1.0) }
                })
                .collect(),
            Self::Grass => (0..15)
                .map(|index| {
                    let aside = index as f32 / 14.0 - 0.5;
                    let tip = vec2(0.5 + aside * 0.7 + between(-0.06, 0.06), between(0.5, 1.0) - aside.abs() * 0.4);
                    let curl = between(-0.06, 0.1) - aside * 0.1;
                    Dab { root: vec2(0.5 + aside * 0.4, -0.4), tip, half_width: 0.019, curl, value: between(0.95, 1.0) }
                })
                .collect(),
            Self::Blossoms => (0..35)
                .map(|index| {
                    let middle = 0.5 + spiral(index / 5, 7.0) * 0.39;
                    let heading = Vec2::from_angle(index as f32 * 1.257 + (index / 5) as f32);
                    let (root, tip) = (middle - heading * 0.01, middle + heading * 0.115);
                    Dab { root, tip, half_width: 0.042, curl: 0.0, value: between(0.92, 1.0) }
                })
                .collect(),
        }
    }

    pub(crate) fn picture(self) -> RgbaImage {
        let dabs = self.dabs();
        RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            let values: Vec<f32> = (0..9)
                .map(|sample| {
                    vec2((x * 3 + sample % 3) as f32, ((SIDE - y) * 3 - sample / 3) as f32) / (SIDE * 3) as f32
                })
                // The texture repeats, so a clear bottom row keeps roots from showing along the top.
                .filter(|_| y + 2 < SIDE)
                .filter_map(|place| dabs.iter().find(|dab| dab.covers(place)).map(|dab| dab.value))
                .collect();
            let value = (values.first().unwrap_or(&0.97) * 255.0) as u8;
            Rgba([value, value, value, (values.len() * 255 / 9) as u8])
        })
    }
}
