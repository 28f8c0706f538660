//! Why a picture could not be drawn.

use koma_core::model::BakeError;

/// Why a renderer could not be made, or a picture drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The machine has neither a GPU nor a software adapter.
    #[error(
        "no graphics adapter was found. Install or update your graphics driver; on Linux with no GPU, install \
         Mesa's software Vulkan (on Debian: apt install mesa-vulkan-drivers libvulkan1)"
    )]
    NoAdapter,
    /// The adapter or its device lacks something that the renderer needs.
    #[error("the graphics adapter \"{adapter}\" cannot be used: {cause}")]
    Unusable {
        /// The adapter's name.
        adapter: String,
        /// What it lacks, or how it failed.
        cause: String,
    },
    /// A picture or a texture is empty, or too large for the device.
    #[error("a picture of {width}x{height} cannot be drawn: each side must be from 1 to {most} pixels")]
    PictureSize {
        /// The width that was asked for, in pixels.
        width: u32,
        /// The height that was asked for, in pixels.
        height: u32,
        /// The longest side that is allowed, in pixels.
        most: u32,
    },
    /// The caller's target has a format that is not supported, or is not the texture that the frame was prepared for.
    #[error("the target texture cannot be drawn on: {0}")]
    Target(String),
    /// Something does not fit in one of the device's buffers.
    #[error("{what} needs {needed} MB in one buffer, and the graphics adapter allows {most} MB")]
    TooLarge {
        /// A model's name, or the part of the scene.
        what: String,
        /// Its size, in megabytes.
        needed: u64,
        /// The device's limit, in megabytes.
        most: u64,
    },
    /// The device failed. Drop the renderer and make a new one, since the device may have been lost.
    #[error("the graphics adapter failed: {0}")]
    Device(String),
    /// An imposter's atlas is too large, or its bake was cancelled.
    #[error(transparent)]
    Bake(#[from] BakeError),
}
