//! How one cut gives way to the next.

use super::Unit;
use super::field::fields;
use super::value::choice;
use crate::base::color::Color;

choice! {
    /// How one cut's picture gives way to the next's.
    pub enum TransitionStyle {
        Cut "transition-style-cut",
        Dissolve "transition-style-dissolve",
        Fade "transition-style-fade",
        Wipe "transition-style-wipe",
        Flash "transition-style-flash",
    }
}

fields! {
    /// How a cut takes over the picture. It takes up the cut's first frames, while the cut before plays on past its end.
    pub struct Transition {
        style: TransitionStyle = TransitionStyle::Cut => ("transition-style", Unit::Choice(TransitionStyle::LABELS)),
        length: i32 = 12 => ("transition-length", Unit::Frames, 1.0..=10_000.0),
        angle: f32 = 0.0 => ("transition-angle", Unit::Degrees, -360.0..=360.0),
        color: Color = Color::hex(0) => ("transition-color"),
    }
}
