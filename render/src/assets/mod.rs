//! Assets as the device holds them, uploaded at first use and dropped with their source.

mod asset_cache;
mod geometry;
pub(crate) mod matcaps;
mod mipmaps;
mod models;
mod recent_cache;
mod textures;
mod vats;
mod welding;

pub(crate) use asset_cache::AssetCache;
pub(crate) use geometry::MeshOffsets;
pub(crate) use models::{GpuFigure, GpuModel, ModelCache};
pub(crate) use recent_cache::RecentCache;
pub(crate) use textures::{ImageCache, TEXTURE_SLOTS, TexelMeaning, texture_slots, upload_image, white_texture};
pub(crate) use vats::{BaseVertex, GpuVat};
