//! What lies over a shot: the shot that it is taking over from, and titles.

use glam::Vec2;

use super::Frame;
use crate::base::Loaded;
use crate::base::color::Color;
use crate::model::Image;

/// A transition, part of the way through.
#[derive(Clone, Debug, PartialEq)]
pub struct TransitionState {
    /// The previous cut's picture, which has no titles or captions, and how this cut's shows through it.
    pub outgoing: Option<(Box<Frame>, Reveal)>,
    /// The colour that a fade or a flash lays over both pictures.
    pub fade_color: Color,
    /// The opacity of that colour, from zero to one.
    pub fade_opacity: f32,
}

/// How far the incoming picture of a transition shows through the outgoing one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reveal {
    /// From zero, where only the outgoing picture shows, to one.
    pub amount: f32,
    /// The way that a wipe goes, with Y down the picture. `None` for a dissolve.
    pub direction: Option<Vec2>,
}

/// An overlay, as it is at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Title {
    /// The words, which may be empty.
    pub text: String,
    /// A picture, which lies under the words.
    pub picture: Option<Loaded<Image>>,
    /// Where its middle is, from (-1, -1) at the picture's bottom left to (1, 1).
    pub place: Vec2,
    /// As [`crate::document::Overlay::size`].
    pub size: f32,
    /// The colour of the words.
    pub color: Color,
    /// From zero to one, with the overlay's fades applied.
    pub opacity: f32,
    /// Whether the words lie on a dark band, as a hint's do.
    pub is_banded: bool,
}
