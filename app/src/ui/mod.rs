//! The theme, the string table and the widgets that every panel is built from.

pub(crate) mod buttons;
pub(crate) mod choices;
pub(crate) mod fields;
pub(crate) mod finder;
mod fonts;
pub(crate) mod life_curve;
pub(crate) mod rows;
pub(crate) mod strings;
pub(crate) mod texts;
pub(crate) mod theme;

pub(crate) use egui_phosphor::regular as icon;
pub(crate) use strings::{explain, fill, tr};
