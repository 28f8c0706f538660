//! What a cut holds beside its actors, camera and lines: a way in, sounds, titles, events and markers.

use std::collections::BTreeMap;

use super::field::fields;
use super::value::choice;
use super::{AssetKind, AssetPath, Id, TextHistory, Translations, Unit};
use crate::base::color::Color;
use crate::base::time::{FrameRate, Ticks};

choice! {
    pub enum TransitionStyle {
        Cut "Straight cut",
        Dissolve "Dissolve",
        Fade "Fade",
        Wipe "Wipe",
        Flash "Flash",
    }
}

fields! {
    /// How a cut takes over the picture. It takes up the cut's first frames, while the cut before plays on past its end.
    pub struct Transition {
        style: TransitionStyle = TransitionStyle::Cut => ("Way in", "How this cut takes over from the one before.", Unit::Choice(TransitionStyle::LABELS)),
        length: i32 = 12 => ("Takes", "How long the transition lasts.", Unit::Frames, 1.0..=10_000.0),
        angle: f32 = 0.0 => ("Direction", "At zero the wipe goes from left to right, and at 90 downwards.", Unit::Degrees, -360.0..=360.0),
        color: Color = Color::hex(0) => ("Through", "The colour that the fade passes through."),
    }
}

fields! {
    /// Music, timed from its scene's start, or an effect, timed from its cut's. Either plays on across cuts.
    pub struct SoundClip {
        id: Id<SoundClip> = Id::new(),
        file: Option<AssetPath> = None => ("File", "A WAV, Ogg, MP3 or FLAC file.", Unit::File(AssetKind::Sound)),
        start: i32 = 0 => ("Start", "Counted from the start of the cut, or for music of the scene.", Unit::Frames),
        length: i32 = 0 => ("Length", "At zero it lasts until its file ends, or if it loops, until the scene does.", Unit::Frames, 0.0..=10_000_000.0),
        offset: f32 = 0.0 => ("Skip", "Starts this far into the file.", Unit::Seconds, 0.0..=100_000.0),
        gain: f32 = 0.0 => ("Gain", "How much louder than its file it is. Minus six is half the level.", Unit::Decibels, -60.0..=24.0),
        fade_in: i32 = 0 => ("Fade in", "How long it takes to reach its level.", Unit::Frames, 0.0..=100_000.0),
        fade_out: i32 = 0 => ("Fade out", "How long it takes to die away, before its own end or the scene's.", Unit::Frames, 0.0..=100_000.0),
        loops: bool = false => ("Loop", "Starts again when the file runs out."),
    }
}

fields! {
    /// A title, a picture or both, laid over the shot and under the dialogue. It may run on across cuts.
    pub struct Overlay {
        id: Id<Overlay> = Id::new(),
        text: String = String::new() => ("Text", "A title. ｜漢字《かんじ》 gives ruby.", Unit::Paragraph),
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        translations: Translations = BTreeMap::new(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        history: TextHistory = TextHistory::default(),
        #[serde(skip_serializing_if = "Option::is_none")]
        picture: Option<AssetPath> = None => ("Picture", "A PNG, JPEG or WebP file, which lies under the text.", Unit::File(AssetKind::Image)),
        start: i32 = 0 => ("Start", "Counted from the start of the cut.", Unit::Frames),
        length: i32 = 48 => ("Length", "It may run on into later cuts.", Unit::Frames, 1.0..=1_000_000.0),
        across: f32 = 0.0 => ("Across", "Where its middle is: minus one is the left edge, and one the right.", Unit::Amount, -1.0..=1.0),
        up: f32 = 0.0 => ("Up", "Where its middle is: minus one is the foot, and one the top.", Unit::Amount, -1.0..=1.0),
        size: f32 = 1.0 => ("Size", "At one, a letter is a tenth of the picture's shorter side and a picture just fits.", Unit::Amount, 0.05..=2.0),
        color: Color = Color::WHITE => ("Text colour", "The colour of the letters."),
        opacity: f32 = 1.0 => ("Opacity", "How much of the shot it hides.", Unit::Amount, 0.0..=1.0),
        fade_in: i32 = 6 => ("Fade in", "How long it takes to appear.", Unit::Frames, 0.0..=10_000.0),
        fade_out: i32 = 6 => ("Fade out", "How long it takes to go.", Unit::Frames, 0.0..=10_000.0),
    }
}

fields! {
    /// Something that a game is told of as the story passes it.
    pub struct Event {
        id: Id<Event> = Id::new(),
        name: String = String::new() => ("Name", "What the game knows the event by."),
        start: i32 = 0 => ("Frame", "Counted from the start of the cut.", Unit::Frames),
        #[serde(skip_serializing_if = "String::is_empty")]
        variable: String = String::new() => ("Sets", "The name of a variable that the event sets, even when the scene is skipped."),
        #[serde(skip_serializing_if = "String::is_empty")]
        value: String = String::new() => ("To", "The variable's new value. Left empty, it is `true`."),
    }
}

fields! {
    /// A note on the ruler, which drags snap to. It changes nothing that is played.
    pub struct Marker {
        id: Id<Marker> = Id::new(),
        name: String = String::new() => ("Name", "What the marker marks."),
        start: i32 = 0 => ("Frame", "Counted from the start of the cut.", Unit::Frames),
    }
}

impl SoundClip {
    /// Its gain as a factor.
    pub fn level(&self) -> f32 {
        10_f32.powf(self.gain / 20.0)
    }

    /// Takes frames off its start, or gives them back, while the rest is heard when it was.
    pub fn trim_start(&mut self, frames: i32, rate: FrameRate) {
        let frames = frames.max(-rate.frames_in(self.offset.into())).min(if self.length > 0 {
            self.length - 1
        } else {
            i32::MAX
        });
        self.offset = (self.offset + rate.seconds(Ticks::from_frames(frames)) as f32).clamp(0.0, 100_000.0);
        (self.start, self.length) =
            (self.start.saturating_add(frames), if self.length > 0 { self.length - frames } else { 0 });
    }
}
