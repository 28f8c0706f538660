//! Draws a [`koma_core::frame::Frame`] with wgpu, on a GPU or on a software adapter.
//!
//! There are two ways in:
//!
//! - [`FrameRenderer`] works on a device that the caller has opened, and records into the caller's command encoder and
//!   texture. It never waits for the device, and builds for the web.
//! - [`Renderer`] opens a device of its own and returns pixels. It needs no window, and does not exist on the web.
//!
//! Neither keeps any history: their caches change how long a frame takes, never how it looks.

#![deny(missing_docs)]

mod assets;
mod atlas_bake;
mod buffers;
mod commands;
mod error;
mod frame_renderer;
mod gpu;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod messages;
mod passes;
mod prepared_frame;
mod readback;
mod statistics;
mod targets;

use koma_core::base::message::Catalog;

pub use error::RenderError;
pub use frame_renderer::FrameRenderer;
pub use prepared_frame::PreparedFrame;
pub use statistics::{FrameStatistics, PassStatistics};

#[cfg(not(target_family = "wasm"))]
pub use headless::{PendingImage, Renderer};
/// The version of wgpu whose devices [`FrameRenderer`] takes.
pub use wgpu;

/// The words of this crate's messages.
static CATALOG: Catalog =
    Catalog::new(include_str!("../locales/en/messages.ftl"), include_str!("../locales/ja/messages.ftl"));
