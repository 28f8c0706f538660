//! Lettering: fonts, the layout of lines, and their pixels.

mod dialogue;
mod fonts;
mod inset;
mod paragraph;
pub mod ruby;
mod stencil;
mod typesetter;

pub use fonts::{Font, FontData, system_font};
pub use typesetter::{Lettering, Typesetter};
