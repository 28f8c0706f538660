//! Directing by intent: where actors stand and where the camera goes.

mod framing;
mod portrait;
mod staging;

pub use framing::{ShotSize, frame_bounds, frame_figure, frame_group, three_quarter};
pub use portrait::Sitter;
pub use staging::{add_actor, rounded};
