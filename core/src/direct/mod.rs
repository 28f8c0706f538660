//! Directing by intent: where actors stand and where the camera goes.

mod framing;
mod moves;
mod portrait;
mod script;
mod shots;
mod staging;
mod trial;
mod walking;

pub(crate) use framing::frame_group;
pub use framing::{frame_bounds, frame_figure, three_quarter};
pub use moves::CameraMove;
pub use portrait::Sitter;
pub use shots::clear_side;
pub(crate) use shots::{Mark, solve};
pub use staging::{add_actor, rounded};
pub use trial::Trial;
pub use walking::Gait;

pub use crate::document::ShotSize;
