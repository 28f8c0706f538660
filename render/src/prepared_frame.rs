//! A frame between being prepared and being recorded.

use crate::RenderError;
use crate::commands::Pass;
use crate::statistics::{FrameStatistics, PassTimer};

/// A frame with everything that it needs already made, by [`crate::FrameRenderer::prepare`].
///
/// It does not borrow its renderer. Any number may be prepared, and then recorded and submitted in any order.
#[must_use = "nothing is drawn until it is recorded"]
pub struct PreparedFrame {
    pub(crate) size: [u32; 2],
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) passes: Vec<Pass>,
    pub(crate) imposter_draws: usize,
    pub(crate) timer: Option<PassTimer>,
}

impl PreparedFrame {
    /// Records the frame's passes, which replace all that `target` holds with sRGB-encoded colour and premultiplied alpha.
    /// It creates nothing, submits nothing and waits for nothing.
    ///
    /// `target` views the whole of a single-sampled texture that has the prepared size and `RENDER_ATTACHMENT` usage. The
    /// view has the prepared format; its texture may be that format's sRGB twin.
    ///
    /// # Errors
    /// [`RenderError::Target`] if the texture is not such a one, in which case nothing is recorded.
    pub fn record(
        self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
    ) -> Result<FrameStatistics, RenderError> {
        self.check(target.texture()).map_err(RenderError::Target)?;
        for (index, pass) in self.passes.iter().enumerate() {
            pass.record(encoder, target, self.timer.as_ref().and_then(|timer| timer.timestamps(index)));
        }
        Ok(FrameStatistics {
            passes: self.passes.iter().map(Pass::statistics).collect(),
            imposter_draws: self.imposter_draws,
            times: self.timer.map(|timer| timer.finish(encoder)),
        })
    }

    /// wgpu would report most of these later, and by default with a panic.
    fn check(&self, texture: &wgpu::Texture) -> Result<(), String> {
        let size = [texture.width(), texture.height()];
        if size != self.size {
            return Err(format!("its size is {size:?}, and the frame was prepared for {:?}", self.size));
        }
        if texture.format().remove_srgb_suffix() != self.format {
            return Err(format!(
                "its format is {:?}, and the frame was prepared for {:?}",
                texture.format(),
                self.format
            ));
        }
        if texture.sample_count() != 1 || !texture.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
            return Err("it must have one sample and the RENDER_ATTACHMENT usage".into());
        }
        Ok(())
    }
}
