//! Titles and pictures over the shot.

use std::collections::BTreeMap;

use super::clip::name_from;
use super::{Clip, ClipInfo, ClipList, Translations};
use crate::base::color::Color;
use crate::document::field::fields;
use crate::document::{AssetKind, AssetPath, Id, TextHistory, Unit};

fields! {
    /// A title, a picture or both, laid over the shot and under the dialogue. It may run on across cuts.
    pub struct Overlay {
        /// The overlay's unique id.
        id: Id<Overlay> = Id::new(),
        text: String = String::new() => ("overlay-text", Unit::Paragraph),
        /// The title in other languages.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        translations: Translations = BTreeMap::new(),
        /// The title's earlier words, and which of them each translation was made for.
        #[serde(skip_serializing_if = "crate::document::field::is_default")]
        history: TextHistory = TextHistory::default(),
        #[serde(skip_serializing_if = "Option::is_none")]
        picture: Option<AssetPath> = None => ("overlay-picture", Unit::File(AssetKind::Image)),
        start: i32 = 0 => ("overlay-start", Unit::Frames),
        length: i32 = 48 => ("overlay-length", Unit::Frames, 1.0..=1_000_000.0),
        across: f32 = 0.0 => ("overlay-across", Unit::Amount, -1.0..=1.0),
        up: f32 = 0.0 => ("overlay-up", Unit::Amount, -1.0..=1.0),
        size: f32 = 1.0 => ("overlay-size", Unit::Amount, 0.05..=2.0),
        color: Color = Color::WHITE => ("overlay-color"),
        opacity: f32 = 1.0 => ("overlay-opacity", Unit::Amount, 0.0..=1.0),
        fade_in: i32 = 6 => ("overlay-fade-in", Unit::Frames, 0.0..=10_000.0),
        fade_out: i32 = 6 => ("overlay-fade-out", Unit::Frames, 0.0..=10_000.0),
    }
}

impl Clip for Overlay {
    fn info() -> ClipInfo {
        ClipInfo { key: "overlay", label: label!("clip-kind-overlay"), lane: Some(label!("clip-lane-titles")) }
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
