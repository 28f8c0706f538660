//! A renderer that owns its device and returns pixels. Everything in the crate that waits is in this folder.

mod device;
mod vat_probe;

use koma_core::base::Progress;
use koma_core::frame::{Atlas, Figure, Frame, Imposter};
use koma_core::model::{BakeError, BakeLimits, Image, SurfacePoint};

use self::device::OwnedDevice;
use crate::atlas_bake::AtlasBake;
use crate::readback::{ReadbackPool, TextureReadback};
use crate::targets::{PICTURE_FORMAT, PictureUse};
use crate::{FrameRenderer, FrameStatistics, PassStatistics, RenderError};
use koma_core::base::Message;

/// Draws frames on a graphics device of its own, and reads them back. It may be moved to another thread.
pub struct Renderer {
    device: OwnedDevice,
    frames: FrameRenderer,
    readback: ReadbackPool,
    last_passes: Vec<PassStatistics>,
    last_imposter_draws: usize,
}

/// A picture that the adapter may still be drawing; see [`Renderer::start`].
#[must_use]
pub struct PendingImage {
    submission: wgpu::SubmissionIndex,
    pixels: TextureReadback,
    size: [u32; 2],
    is_transparent: bool,
    statistics: FrameStatistics,
}

impl Renderer {
    /// Opens the fastest adapter, or a software one where there is no GPU. No display is needed.
    ///
    /// # Errors
    /// [`RenderError::NoAdapter`] or [`RenderError::Unusable`].
    pub fn new() -> Result<Self, RenderError> {
        let device = OwnedDevice::open()?;
        let uploader = device.clone();
        let flush_uploads = Box::new(move || uploader.flush_uploads());
        let frames = FrameRenderer::with_upload_flush(&device.device, &device.queue, Some(flush_uploads))?;
        if let Err(error) = device.check() {
            return Err(RenderError::Unusable {
                adapter: frames.adapter_name().into(),
                cause: Message::verbatim(error),
            });
        }
        Ok(Self { device, frames, readback: ReadbackPool::default(), last_passes: Vec::new(), last_imposter_draws: 0 })
    }

    /// The name that the driver gives its adapter.
    pub fn adapter_name(&self) -> &str {
        self.frames.adapter_name()
    }

    /// Whether frames are drawn by the CPU.
    pub fn is_software(&self) -> bool {
        self.frames.is_software()
    }

    /// The largest atlases and vertex animations that it can draw.
    pub fn limits(&self) -> BakeLimits {
        self.frames.limits()
    }

    /// Draws a frame at a width and height, and returns it in sRGB with straight alpha. Any atlases that its crowds lack
    /// are baked first.
    ///
    /// # Errors
    /// [`RenderError::PictureSize`], [`RenderError::TooLarge`] or [`RenderError::Device`].
    pub fn render(&mut self, frame: &Frame, size: [u32; 2]) -> Result<Image, RenderError> {
        let pending = self.start(frame, size)?;
        self.finish(pending)
    }

    /// The first half of [`Self::render`]. Starting the next frame before finishing this one keeps the adapter busy.
    pub fn start(&mut self, frame: &Frame, size: [u32; 2]) -> Result<PendingImage, RenderError> {
        // An atlas that is too large is among the project's problems, and its imposters are left out.
        for imposter in frame.imposters() {
            if imposter.needs_baking(self.limits()) {
                self.atlas(imposter, &Progress::default())?;
            }
        }
        let prepared = self.frames.prepare(frame, size, PICTURE_FORMAT)?;
        let gpu = &self.frames.gpu;
        let picture = self.frames.targets.get(gpu, size).picture(gpu, PictureUse::Readback);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let statistics = prepared.record(&mut encoder, &picture)?;
        let pixels = self.readback.start(gpu, &mut encoder, picture.texture());
        let submission = self.device.submit(encoder)?;
        Ok(PendingImage { submission, pixels, size, is_transparent: frame.shot.backdrop.is_clear, statistics })
    }

    /// Waits for a picture that this renderer started.
    pub fn finish(&mut self, pending: PendingImage) -> Result<Image, RenderError> {
        self.device.wait_for(Some(pending.submission))?;
        self.last_passes = pending.statistics.passes();
        self.last_imposter_draws = pending.statistics.imposter_draws();
        let mut pixels = self.readback.finish(pending.pixels)?;
        if pending.is_transparent {
            unpremultiply(&mut pixels);
        }
        let [width, height] = pending.size;
        Ok(Image { width, height, pixels })
    }

    /// The passes that drew the last finished picture, as [`FrameStatistics::passes`] gives them.
    pub fn passes(&self) -> &[PassStatistics] {
        &self.last_passes
    }

    /// Has [`Self::passes`] give their times, where the adapter has a clock.
    pub fn time_passes(&mut self, is_on: bool) {
        self.frames.time_passes(is_on);
    }

    /// The draw calls that the last finished picture's imposters took.
    pub fn imposter_draws(&self) -> usize {
        self.last_imposter_draws
    }

    /// Bakes an imposter's atlas, unless it has one. Every renderer then draws with it.
    ///
    /// # Errors
    /// [`RenderError::Bake`] if it is too large or `progress` is cancelled, and otherwise as [`Self::render`].
    pub fn atlas<'a>(&mut self, imposter: &'a Imposter, progress: &Progress) -> Result<&'a Atlas, RenderError> {
        if let Some(atlas) = imposter.atlas() {
            return Ok(atlas);
        }
        imposter.settings().atlas_size(self.limits())?;
        let mut bake = AtlasBake::default();
        while !progress.is_cancelled() {
            if let Some(atlas) = bake.step(&mut self.frames, imposter)? {
                return Ok(atlas);
            }
            progress.advance_to(bake.tiles_done() as f32 / imposter.tile_count() as f32);
            self.device.wait_for(None)?;
        }
        Err(BakeError::Cancelled.into())
    }

    /// A figure's vertices in the world as the vertex shader plays its vertex animation. Without one, there are none.
    pub fn played_points(&mut self, figure: &Figure) -> Result<Vec<SurfacePoint>, RenderError> {
        let gpu = &self.frames.gpu;
        match figure.baked.as_ref().zip(self.frames.passes.models.vat(gpu, figure)?) {
            Some((baked, vat)) => vat_probe::played_points(&self.device, gpu, baked, &vat, figure.placement),
            None => Ok(Vec::new()),
        }
    }
}

fn unpremultiply(pixels: &mut [u8]) {
    for [color @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        let alpha = u32::from(*alpha);
        for channel in color {
            *channel = (u32::from(*channel) * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255) as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_is_an_error_at_every_step_and_never_a_panic() {
        let frame = koma_core::Runtime::new(koma_authoring::samples::default_sample()).frame();
        for steps_before in 0..3 {
            let mut renderer = match Renderer::new() {
                Err(RenderError::NoAdapter) if std::env::var_os("CI").is_none() => {
                    return eprintln!("skipped: it needs a graphics adapter");
                }
                other => other.unwrap(),
            };
            renderer.time_passes(steps_before == 1);
            let mut started: Vec<_> = (0..steps_before).map(|_| renderer.start(&frame, [64, 36]).unwrap()).collect();
            renderer.device.device.destroy();
            let finished = started.pop().map(|pending| renderer.finish(pending));
            for result in finished.into_iter().chain([64, 32].map(|side| renderer.render(&frame, [side, 36]))) {
                assert!(matches!(result, Err(RenderError::Device(_))), "{result:?}");
            }
        }
    }
}
