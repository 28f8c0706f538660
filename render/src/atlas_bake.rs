//! Bakes an imposter's atlas a few tiles at a time, without waiting for the device.
//!
//! The tiles come back to memory because an atlas's outlines, padding and mipmaps are made there, and so that every
//! renderer, and an export of the atlas, can share the one bake.

use std::collections::VecDeque;

use koma_core::frame::{Atlas, Imposter};
use koma_core::model::Image;

use crate::readback::{ReadbackPool, TextureReadback};
use crate::targets::{PICTURE_FORMAT, PictureUse};
use crate::{FrameRenderer, RenderError};

/// Few enough that a step does not hold up a game's frame, or a cancelled bake.
const MAX_TILES_IN_FLIGHT: usize = 4;

/// One imposter's bake, part of the way through.
#[derive(Default)]
pub(crate) struct AtlasBake {
    tiles: Vec<Image>,
    /// The tiles after those, which the device is drawing.
    in_flight: VecDeque<TextureReadback>,
    readback: ReadbackPool,
}

impl AtlasBake {
    /// How many tiles have come back.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn tiles_done(&self) -> usize {
        self.tiles.len()
    }

    /// Collects the tiles that are ready and submits more. Returns the atlas once it is whole.
    pub(crate) fn step<'a>(
        &mut self,
        renderer: &mut FrameRenderer,
        imposter: &'a Imposter,
    ) -> Result<Option<&'a Atlas>, RenderError> {
        let side = imposter.settings().tile.unsigned_abs();
        while let Some(tile) = self.in_flight.pop_front_if(|tile| tile.is_ready()) {
            self.tiles.push(Image { width: side, height: side, pixels: self.readback.finish(tile)? });
        }
        if self.tiles.len() == imposter.tile_count() {
            return Ok(Some(imposter.assemble_atlas(std::mem::take(&mut self.tiles))));
        }

        let next = self.tiles.len() + self.in_flight.len();
        let end = imposter.tile_count().min(self.tiles.len() + MAX_TILES_IN_FLIGHT);
        let mut encoder = renderer.gpu.device.create_command_encoder(&Default::default());
        for index in next..end {
            let shot = imposter.tile(index).shot;
            let prepared = renderer
                .prepare_with([side; 2], PICTURE_FORMAT, |passes, context| passes.atlas_tile(context, &shot))?;
            let picture = renderer.targets.get(&renderer.gpu, [side; 2]).picture(&renderer.gpu, PictureUse::Readback);
            prepared.record(&mut encoder, &picture)?;
            self.in_flight.push_back(self.readback.start(&renderer.gpu, &mut encoder, picture.texture()));
        }
        // Even an empty submission has wgpu look for the read-backs that are ready.
        renderer.gpu.queue.submit([encoder.finish()]);
        Ok(None)
    }
}
