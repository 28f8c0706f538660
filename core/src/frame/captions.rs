//! The words on the picture.

use crate::base::Loaded;
use crate::document::Subtitles;
use crate::model::Font;

/// The lines being said, and how they are lettered.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Captions {
    pub lines: Vec<Caption>,
    /// Texts, which may have ruby.
    pub choices: Vec<String>,
    pub pointed_at: Option<usize>,
    /// The story is waiting for a click.
    pub is_waiting: bool,
    pub font: Option<Loaded<Font>>,
    pub style: Subtitles,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// Empty when no name is shown.
    pub speaker: String,
    /// It may have ruby.
    pub text: String,
    /// How many of its characters a typewriter has shown, not counting ruby. `None` for all.
    pub typed: Option<usize>,
}

impl Captions {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.choices.is_empty()
    }
}
