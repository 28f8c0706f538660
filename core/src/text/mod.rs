//! Lettering: fonts, the layout of lines, and their pixels.

mod canvas;
mod dialogue;
mod fonts;
mod paragraph;
mod picture;
mod shaper;
mod typesetter;

pub use dialogue::{choice_areas, subtitle_room};
pub use fonts::{FontData, system_font};
pub use typesetter::{TextImage, Typesetter};
