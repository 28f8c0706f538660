//! The words on the picture.

use crate::base::Loaded;
use crate::document::Subtitles;
use crate::model::Font;

/// The lines being said, and how they are lettered.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Captions {
    /// The lines being said, in the order that they are shown.
    pub lines: Vec<Caption>,
    /// The text of each choice, which may have ruby.
    pub choices: Vec<String>,
    /// The index of the choice that is highlighted.
    pub pointed_at: Option<usize>,
    /// The story is waiting for a click.
    pub is_waiting: bool,
    /// The project's own font. `None` for the system's.
    pub font: Option<Loaded<Font>>,
    /// The sizes, colours and layout.
    pub style: Subtitles,
}

/// One line of dialogue, as it is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// The speaker's name. It is empty when no name is shown.
    pub speaker: String,
    /// The words, which may have ruby.
    pub text: String,
    /// How many of its characters a typewriter has shown, not counting ruby. `None` for all.
    pub typed: Option<usize>,
}

impl Captions {
    /// Whether there is neither a line nor a choice to draw.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.choices.is_empty()
    }
}
