//! A model's facial expressions, as VRM 1.0 describes them.

use glam::{Vec2, Vec4};

/// A named change of face: morph weights, material colours and texture offsets.
#[derive(Clone, Debug, Default)]
pub struct Expression {
    /// VRM 1.0's name where the expression is a preset.
    pub name: String,
    /// Whether the expression is fully on above one half, and otherwise off.
    pub binary: bool,
    /// Whether the expression is only a named morph, offered by a model that has no expressions.
    pub is_morph: bool,
    pub(crate) overrides_mouth: Override,
    pub(crate) overrides_blink: Override,
    pub(crate) overrides_gaze: Override,
    pub(crate) morphs: Vec<MorphBind>,
    pub(crate) colors: Vec<ColorBind>,
    pub(crate) uvs: Vec<UvBind>,
}

/// The group that an expression belongs to, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExpressionKind {
    /// Neutral, happy, angry, sad, relaxed or surprised.
    Emotion,
    /// Any expression that is not one of VRM's presets.
    Custom,
    /// One of the five vowels.
    Mouth,
    /// Both eyes shut, or either.
    Blink,
    /// The eyes turned up, down, left or right.
    Gaze,
}

/// How an expression holds down a group of others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Override {
    #[default]
    None,
    Block,
    Blend,
}

#[derive(Clone, Debug)]
pub(crate) struct MorphBind {
    /// An index into a pose's morph weights.
    pub(crate) slot: usize,
    pub(crate) weight: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct ColorBind {
    pub(crate) material: usize,
    pub(crate) slot: ColorSlot,
    pub(crate) target: Vec4,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ColorSlot {
    Base,
    Shade,
    Emission,
    Matcap,
    Rim,
    Outline,
}

#[derive(Clone, Debug)]
pub(crate) struct UvBind {
    pub(crate) material: usize,
    pub(crate) scale: Vec2,
    pub(crate) offset: Vec2,
}

const PRESETS: [(ExpressionKind, &[&str]); 4] = [
    (ExpressionKind::Emotion, &["neutral", "happy", "angry", "sad", "relaxed", "surprised"]),
    (ExpressionKind::Mouth, &["aa", "ih", "ou", "ee", "oh"]),
    (ExpressionKind::Blink, &["blink", "blinkLeft", "blinkRight"]),
    (ExpressionKind::Gaze, &["lookUp", "lookDown", "lookLeft", "lookRight"]),
];

impl Expression {
    /// The group that the expression's name puts it in.
    pub fn kind(&self) -> ExpressionKind {
        let (kind, _) = self.rank();
        kind
    }

    /// Sorts expressions by kind, and presets in the specification's order, which is the same for every model.
    pub fn rank(&self) -> (ExpressionKind, usize) {
        let preset =
            PRESETS.iter().find_map(|(kind, names)| Some((*kind, names.iter().position(|name| *name == self.name)?)));
        preset.unwrap_or((ExpressionKind::Custom, 0))
    }

    /// Whether the expression changes nothing. Exporters write every preset, whether or not the author filled it in.
    pub fn is_empty(&self) -> bool {
        self.morphs.is_empty() && self.colors.is_empty() && self.uvs.is_empty()
    }
}
