//! Draws a [`koma_core::frame::Frame`] with wgpu, on a GPU or on a software adapter.
//!
//! The renderer keeps no history: its caches change how long a frame takes, never how it looks.

mod assets;
mod buffers;
mod gpu;
mod matte;
mod passes;
mod readback;
mod recorder;
mod renderer;
mod statistics;
mod targets;

pub use gpu::RenderError;
pub use renderer::{Drawing, Renderer};
pub use statistics::PassStatistics;
