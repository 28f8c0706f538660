//! Lettering: fonts, the layout of lines, and their pixels.

mod fonts;
mod stencil;
mod typesetter;

pub use fonts::{Font, FontData, system_font};
pub use typesetter::{Lettering, Typesetter};
