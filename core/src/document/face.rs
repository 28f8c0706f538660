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
        Brows "Brows",
        Eyes "Eyes",
        Mouth "Mouth",
        Extras "Extras",
    }
}

choice! {
    /// One thing that a face can do. Each character maps it to morphs of its own, except extras, which Koma draws.
    pub enum Channel {
        BrowsUp "Brows up",
        BrowsAngry "Brows angry",
        BrowsSad "Brows sad",
        EyesClosed "Eyes closed",
        EyesSmile "Eyes smiling",
        EyesWide "Eyes wide",
        EyesNarrow "Eyes narrow",
        EyesAngry "Eyes angry",
        EyesSad "Eyes sad",
        PupilsSmall "Pupils small",
        EyesDull "Eyes dull",
        LookLeft "Look left",
        LookRight "Look right",
        LookUp "Look up",
        LookDown "Look down",
        MouthSmile "Mouth smiling",
        MouthFrown "Mouth frowning",
        MouthWide "Mouth wide",
        MouthSmall "Mouth small",
        A "Mouth A",
        I "Mouth I",
        U "Mouth U",
        E "Mouth E",
        O "Mouth O",
        Blush "Blush",
        Tears "Tears",
        Sweat "Sweat drop",
        Anger "Anger mark",
        Gloom "Gloom",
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
        Smooth "Smooth",
        Stepped "Stepped",
    }
}

choice! {
    /// What the mouth shows while someone talks.
    pub enum MouthShape {
        A "A",
        I "I",
        U "U",
        E "E",
        O "O",
        Closed "Closed",
    }
}

/// From so many milliseconds into a line, a shape, opened by a percentage. It lasts until the next cue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MouthCue(pub u32, pub MouthShape, pub u8);

fields! {
    /// How a face lives, whatever it expresses.
    pub struct Features keyed as FeaturesTracks {
        blinks: f32 = 16.0 => ("Blinks", "Blinks a minute, with more on large turns of the head. At zero, key Eyes closed to blink by hand.", Unit::Amount, 0.0..=60.0),
        darts: f32 = 0.4 => ("Eye darts", "Small, quick shifts of the eyes.", Unit::Amount, 0.0..=1.0),
        mouth_style: MouthStyle = MouthStyle::Smooth
            => ("Talking", "Stepped mouths are shut, half open or open, and change twelve times a second at most.", Unit::Choice(MouthStyle::LABELS)),
        mouth_size: f32 = 0.8 => ("Opening", "How wide the mouth opens to talk.", Unit::Amount, 0.0..=1.0),
        duck: f32 = 0.7 => ("Duck", "How far talking holds down the expression's own mouth.", Unit::Amount, 0.0..=1.0),
        brows_side: f32 = 0.0 => ("Brows side", "At one only the character's left brow acts, and at minus one only the right.", Unit::Amount, -1.0..=1.0),
        eyes_side: f32 = 0.0 => ("Eyes side", "At one only the character's left eye acts, and at minus one only the right.", Unit::Amount, -1.0..=1.0),
        mouth_side: f32 = 0.0 => ("Mouth side", "At one only the left of the mouth acts, and at minus one only the right.", Unit::Amount, -1.0..=1.0),
    }
}

fields! {
    /// An expression that works on every character.
    pub struct FaceExpression {
        /// What its tracks are named by.
        id: Id<FaceExpression> = Id::new(),
        name: String = String::new() => ("Name", "What the expression is called."),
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
        format!("{:?}", self.id)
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
        weight: f32 = 1.0 => ("Weight", "How far it goes when the channel is at one.", Unit::Amount, -3.0..=3.0),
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
        extras_height: f32 = 0.0 => ("Extras height", "Moves blush, tears and the other extras up the face.", Unit::Amount, -2.0..=2.0),
        extras_size: f32 = 1.0 => ("Extras size", "Spreads or gathers them.", Unit::Amount, 0.3..=3.0),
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
