//! Titles and pictures over the shot.

use std::collections::BTreeMap;

use super::clip::name_from;
use super::{Clip, ClipInfo, ClipLane, ClipList, Translations};
use crate::base::color::Color;
use crate::document::field::fields;
use crate::document::{AssetKind, AssetPath, Id, Lane, TextHistory, Unit};

fields! {
    /// A title, a picture or both, laid over the shot and under the dialogue. It may run on across cuts.
    pub struct Overlay {
        /// What selections and problems call the overlay.
        id: Id<Overlay> = Id::new(),
        text: String = String::new() => ("Text", "A title. ｜漢字《かんじ》 gives ruby.", Unit::Paragraph),
        /// The title in other languages.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        translations: Translations = BTreeMap::new(),
        /// The title's earlier words, and which of them each translation was made for.
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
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

impl Clip for Overlay {
    fn info() -> ClipInfo {
        ClipInfo {
            key: "overlay",
            label: "Overlay",
            lane: Some(ClipLane { id: Lane::Overlays, key: "overlays", label: "Titles" }),
        }
    }

    fn list() -> ClipList<Self> {
        ClipList::OfCut(|cut| &cut.overlays, |cut| &mut cut.overlays)
    }

    fn length(&self) -> Option<i32> {
        Some(self.length)
    }

    fn name(&self) -> Option<String> {
        name_from(&self.text).or_else(|| self.picture.as_ref().map(AssetPath::short_name))
    }
}
