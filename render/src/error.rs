//! Why a picture could not be drawn.

use crate::messages;
use koma_core::base::{Message, ToMessage};
use koma_core::model::BakeError;

/// Why a renderer could not be made, or a picture drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.to_message())]
#[non_exhaustive]
pub enum RenderError {
    /// The machine has neither a GPU nor a software adapter.
    NoAdapter,
    /// The adapter or its device lacks something that the renderer needs.
    Unusable {
        /// The adapter's name.
        adapter: String,
        /// What it lacks, or how it failed.
        cause: Message,
    },
    /// A picture or a texture is empty, or too large for the device.
    PictureSize {
        /// The width that was asked for, in pixels.
        width: u32,
        /// The height that was asked for, in pixels.
        height: u32,
        /// The longest side that is allowed, in pixels.
        most: u32,
    },
    /// The caller's target has a format that is not supported, or is not the texture that the frame was prepared for.
    Target(String),
    /// Something does not fit in one of the device's buffers.
    TooLarge {
        /// A model's name, or the part of the scene.
        what: Message,
        /// Its size, in megabytes.
        needed: u64,
        /// The device's limit, in megabytes.
        most: u64,
    },
    /// The device failed. Drop the renderer and make a new one, since the device may have been lost.
    Device(Message),
    /// An imposter's atlas is too large, or its bake was cancelled.
    Bake(#[from] BakeError),
}

impl ToMessage for RenderError {
    fn to_message(&self) -> Message {
        match self {
            Self::NoAdapter => messages::no_adapter(),
            Self::Unusable { adapter, cause } => messages::adapter_unusable(adapter, cause.clone()),
            Self::PictureSize { width, height, most } => messages::picture_size_undrawable(*width, *height, *most),
            Self::Target(detail) => messages::target_unusable(detail),
            Self::TooLarge { what, needed, most } => messages::buffer_too_large(what.clone(), *needed, *most),
            Self::Device(cause) => messages::adapter_failed(cause.clone()),
            Self::Bake(error) => error.to_message(),
        }
    }
}
