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

/// A stroke that is pointed at its tip, in fractions of the picture with +Y up.
struct Stroke {
    root: Vec2,
    tip: Vec2,
    half_width: f32,
    /// How far the tip curls to one side.
    curl: f32,
    brightness: f32,
}

impl Stroke {
    fn covers(&self, place: Vec2) -> bool {
        let axis = self.tip - self.root;
        let offset = place - self.root;
        let fraction = offset.dot(axis) / axis.length_squared();
        let aside = axis.normalize().perp_dot(offset) - self.curl * fraction * fraction;
        aside.abs() < self.half_width * (4.0 * fraction * (1.0 - fraction)).max(0.0).powf(0.7)
    }
}

impl Sprite {
    fn strokes(self) -> Vec<Stroke> {
        let mut random = fastrand::Rng::with_seed(3);
        let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
        let spiral =
            |index: u32, count: f32| Vec2::from_angle(index as f32 * 2.4) * ((index as f32 + 0.3) / count).sqrt();
        let mut strokes = Vec::new();
        match self {
            Self::Leaves => {
                for index in 0..46 {
                    let out = spiral(index, 46.0);
                    let heading = Vec2::from_angle(between(-0.7, 0.7)).rotate(out - vec2(0.0, 0.4)).normalize();
                    let root = 0.5 + out * between(0.26, 0.33);
                    let brightness = between(0.93, 1.0);
                    strokes.push(Stroke {
                        root,
                        tip: root + heading * 0.165,
                        half_width: 0.044,
                        curl: 0.0,
                        brightness,
                    });
                }
            }
            Self::Grass => {
                for index in 0..15 {
                    let aside = index as f32 / 14.0 - 0.5;
                    let tip = vec2(0.5 + aside * 0.7 + between(-0.06, 0.06), between(0.5, 1.0) - aside.abs() * 0.4);
                    let curl = between(-0.06, 0.1) - aside * 0.1;
                    let brightness = between(0.95, 1.0);
                    strokes.push(Stroke {
                        root: vec2(0.5 + aside * 0.4, -0.4),
                        tip,
                        half_width: 0.019,
                        curl,
                        brightness,
                    });
                }
            }
            Self::Blossoms => {
                for index in 0..35 {
                    let middle = 0.5 + spiral(index / 5, 7.0) * 0.39;
                    let heading = Vec2::from_angle(index as f32 * 1.257 + (index / 5) as f32);
                    let root = middle - heading * 0.01;
                    let tip = middle + heading * 0.115;
                    strokes.push(Stroke { root, tip, half_width: 0.042, curl: 0.0, brightness: between(0.92, 1.0) });
                }
            }
        }
        strokes
    }

    pub(crate) fn picture(self) -> RgbaImage {
        let strokes = self.strokes();
        RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            let values: Vec<f32> = (0..9)
                .map(|sample| {
                    vec2((x * 3 + sample % 3) as f32, ((SIDE - y) * 3 - sample / 3) as f32) / (SIDE * 3) as f32
                })
                // The texture repeats, so a clear bottom row keeps roots from showing along the top.
                .filter(|_| y + 2 < SIDE)
                .filter_map(|place| strokes.iter().find(|stroke| stroke.covers(place)).map(|stroke| stroke.brightness))
                .collect();
            let brightness = (values.first().unwrap_or(&0.97) * 255.0) as u8;
            Rgba([brightness, brightness, brightness, (values.len() * 255 / 9) as u8])
        })
    }
}
