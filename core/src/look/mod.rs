//! The anime look, worked out for a renderer: roles, faces, matcaps, status looks and post effects.

mod effects;
mod face_shape;
mod lut;
mod paint;
pub mod presets;
mod roles;
pub(crate) mod rooms;
mod style;

pub use effects::{Effects, FILM_NOISE_SIZE, film_noise};
pub use face_shape::FaceShape;
pub use lut::{Lut, LutTable};
pub use paint::Paint;
pub use roles::{guess_role, material_key};
pub use style::{Drawn, Layer, MaterialStyle, Style, Stylist};

pub use crate::document::Role;
