//! Lettering: fonts, the layout of lines, and their pixels.

mod dialogue;
mod fonts;
mod inset;
mod paragraph;
mod stencil;
mod typesetter;

pub use dialogue::{choice_areas, subtitle_room};
pub use fonts::{FontData, system_font};
pub use typesetter::{TextImage, Typesetter};
