//! The renderer on the caller's device.

use koma_core::frame::{Frame, Imposter};
use koma_core::model::BakeLimits;

use crate::assets::AssetCache;
use crate::atlas_bake::AtlasBake;
use crate::commands::ColorTarget;
use crate::gpu::{Gpu, UploadFlush};
use crate::passes::{FrameContext, Passes};
use crate::statistics::PassTimer;
use crate::targets::{PictureTarget, TargetCache};
use crate::{PreparedFrame, RenderError};

/// Pixels on a side. Past this the targets alone take several gigabytes.
const MAX_PICTURE_SIDE: u32 = 8192;

/// Draws frames on a device that the caller owns, into the caller's command encoder and texture.
///
/// It never waits for the device, and leaves the device's error handling as the caller set it.
///
/// ```no_run
/// # use koma_render::{FrameRenderer, RenderError, wgpu};
/// # fn draw(device: &wgpu::Device, queue: &wgpu::Queue, target: &wgpu::TextureView, frame: &koma_core::frame::Frame)
/// # -> Result<(), RenderError> {
/// let mut renderer = FrameRenderer::new(device, queue)?;
///
/// // For each frame:
/// renderer.bake_atlases(frame)?;
/// let prepared = renderer.prepare(frame, [1280, 720], wgpu::TextureFormat::Rgba8Unorm)?;
/// let mut encoder = device.create_command_encoder(&Default::default());
/// prepared.record(&mut encoder, target)?;
/// queue.submit([encoder.finish()]);
/// # Ok(())
/// # }
/// ```
pub struct FrameRenderer {
    pub(crate) gpu: Gpu,
    pub(crate) passes: Passes,
    pub(crate) targets: TargetCache,
    bakes: AssetCache<Imposter, AtlasBake>,
    times_passes: bool,
}

impl FrameRenderer {
    /// The formats that a target's view may have. Neither is an sRGB format: the renderer encodes colour itself, because
    /// transitions and lettering are blended in display colour.
    pub const TARGET_FORMATS: [wgpu::TextureFormat; 2] =
        [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Bgra8Unorm];

    /// The features that are used where the device has them: more precise depth, and [`Self::time_passes`].
    pub const OPTIONAL_FEATURES: wgpu::Features =
        wgpu::Features::DEPTH32FLOAT_STENCIL8.union(wgpu::Features::TIMESTAMP_QUERY);

    /// Needs no features, and no limits above `wgpu::Limits::default()`. Higher ones allow larger models and textures.
    ///
    /// # Errors
    /// [`RenderError::Unusable`] for an OpenGL or WebGL device, or one whose limits are too low.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, RenderError> {
        Self::with_upload_flush(device, queue, None)
    }

    pub(crate) fn with_upload_flush(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        flush_uploads: Option<UploadFlush>,
    ) -> Result<Self, RenderError> {
        let gpu = Gpu::new(device, queue, flush_uploads)?;
        Ok(Self {
            passes: Passes::new(&gpu),
            targets: TargetCache::default(),
            bakes: AssetCache::default(),
            times_passes: false,
            gpu,
        })
    }

    /// The name that the driver gives its adapter.
    pub fn adapter_name(&self) -> &str {
        &self.gpu.info.name
    }

    /// Whether frames are drawn by the CPU.
    pub fn is_software(&self) -> bool {
        self.gpu.is_software()
    }

    /// The largest atlases and vertex animations that this device can draw.
    pub fn limits(&self) -> BakeLimits {
        BakeLimits::with_side(self.gpu.limits.max_texture_dimension_2d)
    }

    /// Has the frames that are prepared from now on time their passes, if the device has `TIMESTAMP_QUERY`.
    pub fn time_passes(&mut self, is_on: bool) {
        self.times_passes = is_on;
    }

    /// Takes one step in baking the atlases that a frame's crowds need, and returns whether they are all there.
    /// An imposter is left out of any frame that is prepared before its atlas is. One that is too large is never baked.
    ///
    /// A step submits a few tiles to the queue, and collects those that the device has drawn since the last. Call it
    /// once a frame; or to bake ahead, in a loop with `Device::poll`.
    ///
    /// # Errors
    /// As [`Self::prepare`], or [`RenderError::Device`] if a tile cannot be read back.
    pub fn bake_atlases(&mut self, frame: &Frame) -> Result<bool, RenderError> {
        self.bakes.forget_dropped();
        let limits = self.limits();
        let Some(imposter) = frame.imposters().into_iter().find(|imposter| imposter.needs_baking(limits)) else {
            return Ok(true);
        };
        let mut bake = self.bakes.take(imposter).unwrap_or_default();
        if bake.step(self, imposter)?.is_none() {
            self.bakes.get_or_insert_with(imposter, || bake);
        }
        Ok(false)
    }

    /// Makes all that a frame needs: models, textures, vertex animations, matcaps, lettering and pipelines at their first
    /// use, and the frame's own buffers. The uploads go with the queue's next submission.
    ///
    /// `size` is in pixels, and `format` is one of [`Self::TARGET_FORMATS`].
    ///
    /// # Errors
    /// [`RenderError::PictureSize`], [`RenderError::Target`] for another format, or [`RenderError::TooLarge`].
    pub fn prepare(
        &mut self,
        frame: &Frame,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Result<PreparedFrame, RenderError> {
        if !Self::TARGET_FORMATS.contains(&format) {
            return Err(RenderError::Target(format!(
                "its format is {format:?}, not one of {:?}",
                Self::TARGET_FORMATS
            )));
        }
        let output = PictureTarget { color: ColorTarget::Output, format };
        let mut prepared = self.prepare_with(size, format, |passes, context| passes.frame(context, frame, &output))?;
        if self.times_passes {
            prepared.timer = PassTimer::new(&self.gpu, prepared.passes.len());
        }
        Ok(prepared)
    }

    /// A frame of whatever passes `add_passes` adds.
    pub(crate) fn prepare_with(
        &mut self,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        add_passes: impl FnOnce(&mut Passes, &mut FrameContext) -> Result<(), RenderError>,
    ) -> Result<PreparedFrame, RenderError> {
        let max_side = self.gpu.limits.max_texture_dimension_2d.min(MAX_PICTURE_SIDE);
        if size.iter().any(|side| !(1..=max_side).contains(side)) {
            return Err(RenderError::PictureSize { width: size[0], height: size[1], most: max_side });
        }
        let targets = self.targets.get(&self.gpu, size);
        let mut context = FrameContext { gpu: &self.gpu, targets, passes: Vec::new(), imposter_draws: 0 };
        add_passes(&mut self.passes, &mut context)?;
        Ok(PreparedFrame { size, format, passes: context.passes, imposter_draws: context.imposter_draws, timer: None })
    }
}
