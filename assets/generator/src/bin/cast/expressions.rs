//! What a face can do. Morphs have the plain names that Koma's face channels are found by.

use glam::Vec2;

/// The controls of a face. Each is a change from neutral, at about one for a full change.
/// Pairs are for the left and the right.
#[derive(Clone, Copy, Default)]
pub(crate) struct Expression {
    pub(crate) brows_up: f32,
    pub(crate) brows_angry: f32,
    pub(crate) brows_sad: f32,
    pub(crate) shut: [f32; 2],
    pub(crate) smiling: f32,
    pub(crate) wide: f32,
    pub(crate) narrow: f32,
    pub(crate) glaring: f32,
    pub(crate) drooping: f32,
    pub(crate) small_pupils: f32,
    pub(crate) dull: f32,
    /// Where the irises look: to the left, and up.
    pub(crate) gaze: Vec2,
    pub(crate) smile: f32,
    pub(crate) mouth_wide: f32,
    pub(crate) open: f32,
    /// How far the upper lip rises.
    pub(crate) round: f32,
    pub(crate) teeth: f32,
}

type Change = fn(&mut Expression);

pub(crate) const MORPHS: [(&str, Change); 26] = [
    ("BrowsUp", |expression| expression.brows_up = 1.0),
    ("BrowsAngry", |expression| expression.brows_angry = 1.0),
    ("BrowsSad", |expression| expression.brows_sad = 1.0),
    ("EyesClosed", |expression| expression.shut = [1.0; 2]),
    ("BlinkLeft", |expression| expression.shut[0] = 1.0),
    ("BlinkRight", |expression| expression.shut[1] = 1.0),
    ("EyesSmile", |expression| expression.smiling = 1.0),
    ("EyesWide", |expression| expression.wide = 1.0),
    ("EyesNarrow", |expression| expression.narrow = 1.0),
    ("EyesAngry", |expression| expression.glaring = 1.0),
    ("EyesSad", |expression| expression.drooping = 1.0),
    ("PupilsSmall", |expression| expression.small_pupils = 1.0),
    ("EyesDull", |expression| expression.dull = 1.0),
    ("LookLeft", |expression| expression.gaze = Vec2::X),
    ("LookRight", |expression| expression.gaze = Vec2::NEG_X),
    ("LookUp", |expression| expression.gaze = Vec2::Y),
    ("LookDown", |expression| expression.gaze = Vec2::NEG_Y),
    ("MouthSmile", |expression| {
        expression.smile = 1.0;
        expression.mouth_wide = 0.6;
    }),
    ("MouthFrown", |expression| {
        expression.smile = -1.15;
        expression.mouth_wide = 0.3;
    }),
    ("MouthWide", |expression| expression.mouth_wide = 0.7),
    ("MouthSmall", |expression| expression.mouth_wide = -0.55),
    ("A", |expression| {
        expression.open = 1.0;
        expression.round = 0.7;
        expression.mouth_wide = 0.55;
    }),
    ("I", |expression| {
        expression.open = 0.34;
        expression.teeth = 1.0;
        expression.mouth_wide = 0.6;
    }),
    ("U", |expression| {
        expression.open = 0.3;
        expression.round = 0.55;
        expression.mouth_wide = -0.45;
    }),
    ("E", |expression| {
        expression.open = 0.6;
        expression.round = 0.15;
        expression.teeth = 0.35;
        expression.mouth_wide = 0.45;
    }),
    ("O", |expression| {
        expression.open = 0.72;
        expression.round = 0.9;
        expression.mouth_wide = 0.0;
    }),
];

/// VRM's presets, for other programs.
pub(crate) const PRESETS: [(&str, &[(&str, f32)]); 17] = [
    ("happy", &[("BrowsUp", 0.5), ("EyesSmile", 1.0), ("MouthSmile", 1.0), ("A", 0.7)]),
    ("relaxed", &[("BrowsUp", 0.3), ("EyesNarrow", 0.5), ("MouthSmile", 1.0)]),
    ("angry", &[("BrowsAngry", 1.0), ("EyesAngry", 1.0), ("MouthFrown", 0.9)]),
    ("sad", &[("BrowsSad", 1.0), ("EyesSad", 1.0), ("MouthFrown", 0.7)]),
    ("surprised", &[("BrowsUp", 1.0), ("EyesWide", 1.0), ("PupilsSmall", 0.5), ("O", 0.8)]),
    ("blink", &[("EyesClosed", 1.0)]),
    ("blinkLeft", &[("BlinkLeft", 1.0)]),
    ("blinkRight", &[("BlinkRight", 1.0)]),
    ("lookLeft", &[("LookLeft", 1.0)]),
    ("lookRight", &[("LookRight", 1.0)]),
    ("lookUp", &[("LookUp", 1.0)]),
    ("lookDown", &[("LookDown", 1.0)]),
    ("aa", &[("A", 1.0)]),
    ("ih", &[("I", 1.0)]),
    ("ou", &[("U", 1.0)]),
    ("ee", &[("E", 1.0)]),
    ("oh", &[("O", 1.0)]),
];
