//! Directing by intent: where actors stand and where the camera goes.

mod framing;
mod staging;

pub use framing::{ShotSize, frame_bounds, frame_figure, frame_group, three_quarter};
pub use staging::{add_actor, rounded};
