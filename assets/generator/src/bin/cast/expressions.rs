//! What a face can do. Morphs have the plain names that Koma's face channels are found by.

use glam::Vec2;

/// Each is a change from a neutral face, at about one for a full change. Pairs are for the left and the right.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mood {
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
    /// To the left and up.
    pub(crate) gaze: Vec2,
    pub(crate) smile: f32,
    pub(crate) mouth_wide: f32,
    pub(crate) open: f32,
    /// The upper lip rises too.
    pub(crate) round: f32,
    pub(crate) teeth: f32,
}

type Change = fn(&mut Mood);

pub(crate) const MORPHS: [(&str, Change); 26] = [
    ("BrowsUp", |mood| mood.brows_up = 1.0),
    ("BrowsAngry", |mood| mood.brows_angry = 1.0),
    ("BrowsSad", |mood| mood.brows_sad = 1.0),
    ("EyesClosed", |mood| mood.shut = [1.0; 2]),
    ("BlinkLeft", |mood| mood.shut[0] = 1.0),
    ("BlinkRight", |mood| mood.shut[1] = 1.0),
    ("EyesSmile", |mood| mood.smiling = 1.0),
    ("EyesWide", |mood| mood.wide = 1.0),
    ("EyesNarrow", |mood| mood.narrow = 1.0),
    ("EyesAngry", |mood| mood.glaring = 1.0),
    ("EyesSad", |mood| mood.drooping = 1.0),
    ("PupilsSmall", |mood| mood.small_pupils = 1.0),
    ("EyesDull", |mood| mood.dull = 1.0),
    ("LookLeft", |mood| mood.gaze = Vec2::X),
    ("LookRight", |mood| mood.gaze = Vec2::NEG_X),
    ("LookUp", |mood| mood.gaze = Vec2::Y),
    ("LookDown", |mood| mood.gaze = Vec2::NEG_Y),
    ("MouthSmile", |mood| (mood.smile, mood.mouth_wide) = (1.0, 0.6)),
    ("MouthFrown", |mood| (mood.smile, mood.mouth_wide) = (-1.15, 0.3)),
    ("MouthWide", |mood| mood.mouth_wide = 0.7),
    ("MouthSmall", |mood| mood.mouth_wide = -0.55),
    ("A", |mood| (mood.open, mood.round, mood.mouth_wide) = (1.0, 0.7, 0.55)),
    ("I", |mood| (mood.open, mood.teeth, mood.mouth_wide) = (0.34, 1.0, 0.6)),
    ("U", |mood| (mood.open, mood.round, mood.mouth_wide) = (0.3, 0.55, -0.45)),
    ("E", |mood| (mood.open, mood.round, mood.teeth, mood.mouth_wide) = (0.6, 0.15, 0.35, 0.45)),
    ("O", |mood| (mood.open, mood.round, mood.mouth_wide) = (0.72, 0.9, 0.0)),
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
