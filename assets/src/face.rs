//! The mannequins' faces: flat shapes laid on the head, which morphs redraw.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use crate::shapes::Surface;

pub(crate) const HEAD_CENTER: Vec3 = Vec3::new(0.0, 1.225, 0.0);
pub(crate) const HEAD_RADII: Vec3 = Vec3::new(0.175, 0.17, 0.165);

/// Each is a change from a neutral face, at about one for a full change.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    eyes_shut: f32,
    /// Shut eyes arch upwards.
    eyes_smile: f32,
    brows_raised: f32,
    /// The inner ends go down.
    brows_knit: f32,
    mouth_open: f32,
    mouth_wide: f32,
    mouth_smile: f32,
}

pub(crate) const NEUTRAL: Face = Face {
    eyes_shut: 0.0,
    eyes_smile: 0.0,
    brows_raised: 0.0,
    brows_knit: 0.0,
    mouth_open: 0.0,
    mouth_wide: 0.0,
    mouth_smile: 0.0,
};

/// By VRM preset.
pub(crate) const EXPRESSIONS: [(&str, Face); 11] = [
    (
        "happy",
        Face {
            eyes_shut: 1.0,
            eyes_smile: 1.0,
            brows_raised: 0.4,
            mouth_open: 0.7,
            mouth_wide: 0.5,
            mouth_smile: 1.0,
            ..NEUTRAL
        },
    ),
    ("angry", Face { eyes_shut: 0.25, brows_raised: -0.6, brows_knit: 1.0, mouth_smile: -1.2, ..NEUTRAL }),
    ("sad", Face { eyes_shut: 0.25, brows_knit: -0.9, mouth_wide: -0.2, mouth_smile: -1.2, ..NEUTRAL }),
    ("relaxed", Face { eyes_shut: 0.2, brows_raised: 0.2, mouth_wide: 0.4, mouth_smile: 1.0, ..NEUTRAL }),
    (
        "surprised",
        Face { eyes_shut: -0.15, brows_raised: 1.0, mouth_open: 0.9, mouth_wide: -0.4, mouth_smile: -0.3, ..NEUTRAL },
    ),
    ("blink", Face { eyes_shut: 1.0, ..NEUTRAL }),
    ("aa", Face { mouth_open: 1.0, ..NEUTRAL }),
    ("ih", Face { mouth_open: 0.3, mouth_wide: 0.4, ..NEUTRAL }),
    ("ou", Face { mouth_open: 0.45, mouth_wide: -0.55, ..NEUTRAL }),
    ("ee", Face { mouth_open: 0.55, mouth_wide: 0.3, ..NEUTRAL }),
    ("oh", Face { mouth_open: 0.9, mouth_wide: -0.35, ..NEUTRAL }),
];

/// By the plain names that Koma's face channels are found by.
pub(crate) const PARTS: [(&str, Face); 11] = [
    ("BrowsUp", Face { brows_raised: 1.0, ..NEUTRAL }),
    ("BrowsAngry", Face { brows_raised: -0.6, brows_knit: 1.0, ..NEUTRAL }),
    ("BrowsSad", Face { brows_knit: -0.9, ..NEUTRAL }),
    ("EyesSmile", Face { eyes_shut: 1.0, eyes_smile: 1.0, ..NEUTRAL }),
    ("EyesWide", Face { eyes_shut: -0.15, ..NEUTRAL }),
    ("EyesAngry", Face { eyes_shut: 0.25, ..NEUTRAL }),
    ("EyesSad", Face { eyes_shut: 0.2, ..NEUTRAL }),
    ("MouthSmile", Face { mouth_wide: 0.3, mouth_smile: 1.0, ..NEUTRAL }),
    ("MouthFrown", Face { mouth_smile: -1.2, ..NEUTRAL }),
    ("MouthWide", Face { mouth_wide: 0.6, ..NEUTRAL }),
    ("MouthSmall", Face { mouth_wide: -0.5, ..NEUTRAL }),
];

/// A lens-shaped patch on the face, in metres from the middle of the head.
struct Patch {
    center: Vec2,
    half_size: Vec2,
    /// How far the middle stands above the ends.
    arch: f32,
    /// Rise over run.
    slope: f32,
    /// How far it floats above the skin, which orders the patches.
    lift: f32,
}

impl Patch {
    fn lay(&self, bone: usize, surface: &mut Surface) {
        surface.grid(bone, [16, 4], |across, up| {
            let (x, fullness) = (-(across * PI).cos() * self.half_size.x, (across * PI).sin());
            let y = (2.0 * up - 1.0) * fullness * self.half_size.y + self.arch * fullness * fullness + self.slope * x;
            let unit = (self.center + Vec2::new(x, y)) / HEAD_RADII.truncate();
            let unit = unit.extend((1.0 - unit.length_squared()).max(0.0).sqrt());
            (HEAD_CENTER + unit * (HEAD_RADII + self.lift), Vec3::Z)
        });
    }
}

/// The eyes, their highlights, the brows and the mouth.
pub(crate) fn draw(face: Face, head: usize) -> [Surface; 4] {
    let [mut eyes, mut highlights, mut brows, mut mouth] = <[Surface; 4]>::default();
    let open = 1.0 - face.eyes_shut;
    for side in [-1.0, 1.0] {
        let eye = Vec2::new(side * 0.068, -0.028 - 0.008 * face.eyes_shut);
        let arch = face.eyes_shut * (0.022 * face.eyes_smile - 0.006);
        let half_size = Vec2::new(0.021 + 0.006 * face.eyes_shut, 0.004 + 0.03 * open);
        Patch { center: eye, half_size, arch, slope: 0.0, lift: 0.002 }.lay(head, &mut eyes);
        let (center, half_size) = (eye + Vec2::new(0.006, 0.014 * open), Vec2::new(0.008, 0.009) * open);
        Patch { center, half_size, arch: 0.0, slope: 0.0, lift: 0.003 }.lay(head, &mut highlights);
        let (center, slope) =
            (Vec2::new(side * 0.068, 0.026 + 0.012 * face.brows_raised), side * 0.4 * face.brows_knit);
        Patch { center, half_size: Vec2::new(0.026, 0.0035), arch: 0.004, slope, lift: 0.002 }.lay(head, &mut brows);
    }
    let half_size = Vec2::new(0.019 * (1.0 + face.mouth_wide), 0.0025 + 0.015 * face.mouth_open);
    let arch = -0.002 - 0.008 * face.mouth_smile;
    Patch { center: Vec2::new(0.0, -0.092), half_size, arch, slope: 0.0, lift: 0.002 }.lay(head, &mut mouth);
    [eyes, highlights, brows, mouth]
}
