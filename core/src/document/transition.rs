//! How one cut gives way to the next.

use super::Unit;
use super::field::fields;
use super::value::choice;
use crate::base::color::Color;

choice! {
    /// How one cut's picture gives way to the next's.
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
