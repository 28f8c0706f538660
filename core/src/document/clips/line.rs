//! What is said, and the choices that it may offer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::clip::name_from;
use super::{Clip, ClipInfo, ClipLane, ClipList, SoundClip};
use crate::base::color::Color;
use crate::document::field::fields;
use crate::document::value::choice;
use crate::document::{Actor, AssetKind, AssetPath, Cut, Id, Lane, MouthCue, Recording, TextHistory, Unit};

/// A text in other languages, by code, such as `ja`.
pub type Translations = BTreeMap<String, String>;

fields! {
    /// Something said.
    pub struct Line {
        /// What the project calls the line. It stays the same in every take, and when the script moves the line.
        id: Id<Line> = Id::new(),
        #[serde(skip_serializing_if = "String::is_empty")]
        label: String = String::new() => ("Line id", "What sheets, voice files and games know the line by. Left empty, Koma makes one up."),
        /// Who says the line. `None` for narration.
        speaker: Option<Id<Actor>> = None,
        text: String = String::new() => ("Text", "What is said. ｜漢字《かんじ》 gives ruby, and {name} a variable's value.", Unit::Paragraph),
        /// The text in other languages.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        translations: Translations = BTreeMap::new(),
        /// The line's earlier words, and which of them each translation was made for.
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        history: TextHistory = TextHistory::default(),
        /// An expression, by its track's name, that the speaker takes on for the line.
        #[serde(skip_serializing_if = "String::is_empty")]
        emotion: String = String::new(),
        start: i32 = 0 => ("Start", "Counted from the start of the cut.", Unit::Frames),
        length: i32 = 48 => ("Length", "A line may run on into the next cut, until a line starts there.", Unit::Frames, 1.0..=1_000_000.0),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        unspoken: bool = false => ("Thought", "The speaker's mouth stays still."),
        #[serde(skip_serializing_if = "String::is_empty")]
        reading: String = String::new() => ("Reading", "The line in kana, for the mouth to follow where the text has kanji."),
        #[serde(skip_serializing_if = "Option::is_none")]
        voice: Option<AssetPath> = None => ("Voice", "A WAV, Ogg, MP3 or FLAC file, which is heard and which the mouth follows.", Unit::File(AssetKind::Sound)),
        /// What the voice was recorded for. With none, the voice says the present words.
        #[serde(skip_serializing_if = "Option::is_none")]
        recording: Option<Recording> = None,
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        gain: f32 = 0.0 => ("Gain", "How much louder than its file the voice is.", Unit::Decibels, -60.0..=24.0),
        #[serde(skip_serializing_if = "Option::is_none")]
        timing: Option<AssetPath> = None
            => ("Timing", "A VOICEVOX .lab or Rhubarb JSON file, which the mouth follows in place of the voice.", Unit::File(AssetKind::Timing)),
        /// The mouth as an artist has edited it, in place of all of the above.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        mouth: Vec<MouthCue> = Vec::new(),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        waits: bool = false => ("Waits", "The story stops at the end of the line. A line with choices always waits."),
        /// The answers that the player chooses from.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        choices: Vec<Choice> = Vec::new(),
    }
}

fields! {
    /// One answer to a line.
    pub struct Choice {
        text: String = String::new() => ("Answer", "What the player reads."),
        /// The answer in other languages.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        translations: Translations = BTreeMap::new(),
        /// The answer's earlier words, and which of them each translation was made for.
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        history: TextHistory = TextHistory::default(),
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        then: Destination = Destination::Onward => ("Leads to", "Where the story goes if this is chosen."),
        #[serde(skip_serializing_if = "String::is_empty")]
        variable: String = String::new() => ("Sets", "The name of a variable that this choice sets."),
        #[serde(skip_serializing_if = "String::is_empty")]
        value: String = String::new() => ("To", "The variable's new value. Left empty, it is `true`."),
    }
}

/// Where a story goes next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Destination {
    /// Along the timeline.
    #[default]
    Onward,
    /// To the start of a cut.
    Cut(Id<Cut>),
    /// To the end of the scene.
    End,
}

choice! {
    /// How a line is laid over the picture.
    pub enum DialogueStyle {
        Subtitle "Subtitle",
        Box "Dialogue box",
    }
}

fields! {
    /// How lines are shown.
    pub struct Subtitles {
        shown: bool = true => ("Show lines", "Draws each line at the foot of the picture. Choices are always drawn."),
        style: DialogueStyle = DialogueStyle::Subtitle => ("Style", "Edged letters over the picture, or a box with a name plate.", Unit::Choice(DialogueStyle::LABELS)),
        names: bool = true => ("Show speakers", "Puts the speaker's name above the line."),
        typewriter: f32 = 0.0 => ("Typewriter", "Letters a second, or faster if the line is short. At zero a line appears whole.", Unit::Amount, 0.0..=100.0),
        font: Option<AssetPath> = None
            => ("Font", "A font file. The system's fonts draw whatever it lacks.", Unit::File(AssetKind::Font)),
        size: f32 = 1.0 => ("Text size", "At one, a letter is a twentieth of the picture's shorter side.", Unit::Times, 0.25..=3.0),
        color: Color = Color::WHITE => ("Text colour", "The colour of the line's letters."),
        accent: Color = Color::hex(0xffe08a) => ("Accent", "The colour of the speaker's name or plate, and of the choice in hand."),
        box_color: Color = Color::hex(0x171a33) => ("Box colour", "The colour of the dialogue box and of choices."),
        box_opacity: f32 = 0.84 => ("Box opacity", "How much of the picture the box hides.", Unit::Amount, 0.0..=1.0),
        choices_across: f32 = 1.0 => ("Choices at", "Minus one is the left of the picture and one the right, clear of a face in the middle.", Unit::Amount, -1.0..=1.0),
        pause: f32 = 1.0 => ("Video pause", "How long a video waits in place of a click. A choice is shown for a second and a half more.", Unit::Seconds, 0.0..=60.0),
    }
}

/// The translation for `language` where there is one, and otherwise the text as written.
pub fn translated<'a>(text: &'a str, translations: &'a Translations, language: Option<&str>) -> &'a str {
    language
        .and_then(|language| translations.get(language))
        .filter(|text| !text.is_empty())
        .map_or(text, String::as_str)
}

impl Clip for Line {
    fn info() -> ClipInfo {
        ClipInfo { key: "line", label: "Line", lane: Some(ClipLane { id: Lane::Lines, key: "lines", label: "Lines" }) }
    }

    fn list() -> ClipList<Self> {
        ClipList::OfCut(|cut| &cut.lines, |cut| &mut cut.lines)
    }

    fn length(&self) -> Option<i32> {
        Some(self.length)
    }

    fn name(&self) -> Option<String> {
        name_from(&self.text)
    }

    fn actor(&self) -> Option<Id<Actor>> {
        self.speaker
    }

    fn recast(&mut self, recast: &dyn Fn(Id<Actor>) -> Id<Actor>) {
        self.speaker = self.speaker.map(recast);
    }
}

impl Line {
    /// The translation for `language` where there is one, and otherwise the text as written.
    pub fn text_in(&self, language: Option<&str>) -> &str {
        translated(&self.text, &self.translations, language)
    }

    /// Its voice, which is heard for as long as the line lasts.
    pub fn voice_clip(&self) -> SoundClip {
        let Self { start, length, gain, .. } = *self;
        SoundClip {
            id: Id::from_bits(self.id.bits()),
            file: self.voice.clone(),
            start,
            length,
            gain,
            ..SoundClip::default()
        }
    }

    /// The first frame after it.
    pub fn end(&self) -> i32 {
        self.start.saturating_add(self.length)
    }

    /// The frame of its cut on which the story stops for it: its end, or the cut's if that comes first.
    pub fn wait_in(&self, cut: &Cut) -> Option<i32> {
        let is_said = self.start < cut.length && self.end() > 0;
        (is_said && (self.waits || !self.choices.is_empty())).then(|| self.end().min(cut.length))
    }
}
