//! Faces: the channels that all characters share, expressions made of them, and how a character plays them.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::field::fields;
use super::value::choice;
use super::{Id, Unit};
use crate::model::Side;

choice! {
    /// A group of channels that can be weighted by itself.
    pub enum FacePart {
        Brows "face-part-brows",
        Eyes "face-part-eyes",
        Mouth "face-part-mouth",
        Extras "face-part-extras",
    }
}

choice! {
    /// One thing that a face can do. Each character maps it to morphs of its own, except extras, which Koma draws.
    pub enum Channel {
        BrowsUp "channel-brows-up",
        BrowsAngry "channel-brows-angry",
        BrowsSad "channel-brows-sad",
        EyesClosed "channel-eyes-closed",
        EyesSmile "channel-eyes-smile",
        EyesWide "channel-eyes-wide",
        EyesNarrow "channel-eyes-narrow",
        EyesAngry "channel-eyes-angry",
        EyesSad "channel-eyes-sad",
        PupilsSmall "channel-pupils-small",
        EyesDull "channel-eyes-dull",
        LookLeft "channel-look-left",
        LookRight "channel-look-right",
        LookUp "channel-look-up",
        LookDown "channel-look-down",
        MouthSmile "channel-mouth-smile",
        MouthFrown "channel-mouth-frown",
        MouthWide "channel-mouth-wide",
        MouthSmall "channel-mouth-small",
        A "channel-a",
        I "channel-i",
        U "channel-u",
        E "channel-e",
        O "channel-o",
        Blush "channel-blush",
        Tears "channel-tears",
        Sweat "channel-sweat",
        Anger "channel-anger",
        Gloom "channel-gloom",
    }
}

impl Channel {
    pub(crate) const VOWELS: [Self; 5] = [Self::A, Self::I, Self::U, Self::E, Self::O];
    /// The channels that Koma draws on the face, and that need no morph.
    pub const EXTRAS: [Self; 5] = [Self::Blush, Self::Tears, Self::Sweat, Self::Anger, Self::Gloom];

    /// The part of the face that the channel moves.
    pub fn part(self) -> FacePart {
        let firsts = [Self::BrowsUp, Self::EyesClosed, Self::MouthSmile, Self::Blush];
        FacePart::ALL[firsts.iter().rposition(|first| *first <= self).unwrap_or(0)]
    }
}

choice! {
    /// How a talking mouth goes from shape to shape.
    pub enum MouthStyle {
        Smooth "mouth-style-smooth",
        Stepped "mouth-style-stepped",
    }
}

choice! {
    /// What the mouth shows while someone talks.
    pub enum MouthShape {
        A "mouth-shape-a",
        I "mouth-shape-i",
        U "mouth-shape-u",
        E "mouth-shape-e",
        O "mouth-shape-o",
        Closed "mouth-shape-closed",
    }
}

/// A shape that the mouth takes, and keeps until the next cue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedMouthCue", into = "SavedMouthCue")]
pub struct MouthCue {
    /// When it starts, in milliseconds from the start of its line.
    pub start: u32,
    /// A vowel, or a shut mouth.
    pub shape: MouthShape,
    /// How far the mouth is opened.
    pub percent: u8,
}

/// A line may have hundreds of cues, so each is saved without the names of its fields.
type SavedMouthCue = (u32, MouthShape, u8);

impl MouthCue {
    /// A shape from so many milliseconds in, opened by a percentage.
    pub fn new(start: u32, shape: MouthShape, percent: u8) -> Self {
        Self { start, shape, percent }
    }
}

impl From<SavedMouthCue> for MouthCue {
    fn from((start, shape, percent): SavedMouthCue) -> Self {
        Self { start, shape, percent }
    }
}

impl From<MouthCue> for SavedMouthCue {
    fn from(cue: MouthCue) -> Self {
        (cue.start, cue.shape, cue.percent)
    }
}

fields! {
    /// How a face lives, whatever it expresses.
    pub struct Features keyed as FeaturesTracks {
        blinks: f32 = 16.0 => ("features-blinks", Unit::Amount, 0.0..=60.0),
        darts: f32 = 0.4 => ("features-darts", Unit::Amount, 0.0..=1.0),
        mouth_style: MouthStyle = MouthStyle::Smooth
            => ("features-mouth-style", Unit::Choice(MouthStyle::LABELS)),
        mouth_size: f32 = 0.8 => ("features-mouth-size", Unit::Amount, 0.0..=1.0),
        duck: f32 = 0.7 => ("features-duck", Unit::Amount, 0.0..=1.0),
        brows_side: f32 = 0.0 => ("features-brows-side", Unit::Amount, -1.0..=1.0),
        eyes_side: f32 = 0.0 => ("features-eyes-side", Unit::Amount, -1.0..=1.0),
        mouth_side: f32 = 0.0 => ("features-mouth-side", Unit::Amount, -1.0..=1.0),
    }
}

fields! {
    /// An expression that works on every character.
    pub struct FaceExpression {
        /// What its tracks are named by.
        id: Id<FaceExpression> = Id::new(),
        name: String = String::new() => ("face-expression-name"),
        /// Each channel's weights for the character's left and right, from zero to one.
        channels: BTreeMap<Channel, [f32; 2]> = BTreeMap::new(),
        /// The weights of [`FaceTrack::Own`] and [`FaceTrack::Morph`] tracks, for the characters that have them.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        others: BTreeMap<String, f32> = BTreeMap::new(),
    }
}

impl FaceExpression {
    /// What a cut's track calls an expression of the project's. A base one is called by its name in lower case.
    pub fn track_name(&self) -> String {
        self.id.to_string()
    }
}

/// Something of a model's own that moves its face.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FaceSource {
    /// A morph target, by its name.
    Morph(String),
    /// A VRM expression.
    Own(String),
}

fields! {
    /// One of the things that a channel moves on a character.
    pub struct FaceBind {
        /// The morph or the expression that is moved.
        source: FaceSource = FaceSource::Morph(String::new()),
        weight: f32 = 1.0 => ("face-bind-weight", Unit::Amount, -3.0..=3.0),
        /// The side of the face, for a source that moves only one.
        #[serde(skip_serializing_if = "Option::is_none")]
        side: Option<Side> = None,
    }
}

fields! {
    /// What an artist has changed of how a character plays the channels.
    pub struct FaceMap {
        /// What each channel moves, in place of what was found for it.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        channels: BTreeMap<Channel, Vec<FaceBind>> = BTreeMap::new(),
        extras_height: f32 = 0.0 => ("face-map-extras-height", Unit::Amount, -2.0..=2.0),
        extras_size: f32 = 1.0 => ("face-map-extras-size", Unit::Amount, 0.3..=3.0),
    }
}

/// What one of an actor's expression tracks is the weight of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FaceTrack {
    /// `angry`, or `angry/brows` for one part, which adds to the whole. A name that is no expression of Koma's or the
    /// project's is tried as the model's own, and then as one of VRM's.
    Expression(String, Option<FacePart>),
    /// `channel:EyesClosed`, or `channel:EyesClosed/left`.
    Channel(Channel, Option<Side>),
    /// `own:happy`: the model's own expression.
    Own(String),
    /// `morph:Fang`.
    Morph(String),
}

impl From<&str> for FaceTrack {
    fn from(name: &str) -> Self {
        fn named<T: Copy + fmt::Debug>(all: &[T], word: &str) -> Option<T> {
            all.iter().copied().find(|option| !word.is_empty() && format!("{option:?}").eq_ignore_ascii_case(word))
        }
        let (head, tail) = name.rsplit_once('/').unwrap_or((name, ""));
        match name.split_once(':') {
            Some(("own", expression)) => return Self::Own(expression.into()),
            Some(("morph", morph)) => return Self::Morph(morph.into()),
            _ => {}
        }
        match (head.strip_prefix("channel:").and_then(|word| named(Channel::ALL, word)), named(FacePart::ALL, tail)) {
            (Some(channel), _) => Self::Channel(channel, named(&Side::BOTH, tail)),
            (None, Some(part)) => Self::Expression(head.into(), Some(part)),
            (None, None) => Self::Expression(name.into(), None),
        }
    }
}

impl fmt::Display for FaceTrack {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, detail) = match self {
            Self::Expression(name, part) => (name.clone(), part.map(|part| format!("{part:?}"))),
            Self::Channel(channel, side) => (format!("channel:{channel:?}"), side.map(|side| format!("{side:?}"))),
            Self::Own(name) => (format!("own:{name}"), None),
            Self::Morph(name) => (format!("morph:{name}"), None),
        };
        write!(formatter, "{name}{}", detail.map(|word| format!("/{}", word.to_lowercase())).unwrap_or_default())
    }
}

impl From<FaceTrack> for String {
    fn from(track: FaceTrack) -> Self {
        track.to_string()
    }
}
