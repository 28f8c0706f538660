//! The textures that one size of picture is drawn in, and its way back to memory.

use koma_core::model::Image;

use crate::gpu::{Gpu, RenderError, Shape, view_of};

pub(crate) const SAMPLES: u32 = 4;
/// The square root of light; see `to_scene` in `common.wgsl`.
pub(crate) const SCENE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// Encoded for display by the last pass.
pub(crate) const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) struct Targets {
    pub(crate) size: [u32; 2],
    pub(crate) scene: wgpu::TextureView,
    pub(crate) depth: wgpu::TextureView,
    pub(crate) picture: wgpu::TextureView,
    readback: wgpu::Buffer,
}

/// Depth is reversed, so nearer is greater.
pub(crate) fn depth_test(writes: bool) -> Option<wgpu::DepthStencilState> {
    Some(wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
        stencil: Default::default(),
        bias: Default::default(),
    })
}

pub(crate) fn multisampled(alpha_to_coverage_enabled: bool) -> wgpu::MultisampleState {
    wgpu::MultisampleState { count: SAMPLES, mask: !0, alpha_to_coverage_enabled }
}

fn padded_row(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Targets {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let target = |format, samples| view_of(&gpu.texture(format, size, Shape::Drawn { samples }));
        let readback = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(padded_row(size[0])) * u64::from(size[1]),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        Self {
            size,
            scene: target(SCENE_FORMAT, SAMPLES),
            depth: target(DEPTH_FORMAT, SAMPLES),
            picture: target(PICTURE_FORMAT, 1),
            readback,
        }
    }

    /// Runs the encoded passes and waits for the picture.
    pub(crate) fn read(&self, gpu: &Gpu, mut encoder: wgpu::CommandEncoder) -> Result<Image, RenderError> {
        let ([width, height], picture) = (self.size, self.picture.texture());
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded_row(width)), rows_per_image: None };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout };
        encoder.copy_texture_to_buffer(picture.as_image_copy(), destination, picture.size());
        let commands = encoder.finish();
        gpu.check()?;
        gpu.queue.submit([commands]);
        // A failure to map shows below, when the mapping is asked for.
        self.readback.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| RenderError::Device(error.to_string()))?;
        gpu.check()?;

        let mut pixels = Vec::with_capacity(width as usize * height as usize * 4);
        let rows = self.readback.get_mapped_range(..).map_err(|error| RenderError::Device(error.to_string()))?;
        rows.chunks(padded_row(width) as usize).for_each(|row| pixels.extend_from_slice(&row[..width as usize * 4]));
        drop(rows);
        self.readback.unmap();
        Ok(Image { width, height, pixels })
    }
}
