//! The way from the device back to memory. Nothing here waits: the device says when a buffer is ready.

use std::sync::{Arc, OnceLock};

use koma_core::base::Message;

use crate::RenderError;
use crate::gpu::Gpu;

/// An export has two pictures under way, and an editor draws a few sizes in turn.
const MAX_SPARE_BUFFERS: usize = 4;

pub(crate) const READBACK_USAGE: wgpu::BufferUsages = wgpu::BufferUsages::COPY_DST.union(wgpu::BufferUsages::MAP_READ);

/// A buffer that can be read once the commands that fill it have run.
#[derive(Debug)]
pub(crate) struct BufferReadback {
    buffer: wgpu::Buffer,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl BufferReadback {
    /// Has `buffer` mapped when `encoder`'s commands have been submitted and run.
    pub(crate) fn after(encoder: &wgpu::CommandEncoder, buffer: wgpu::Buffer) -> Self {
        let mapped = Arc::new(OnceLock::new());
        let outcome = Arc::clone(&mapped);
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            outcome.get_or_init(|| result);
        });
        Self { buffer, mapped }
    }

    /// Whether the device has answered, with the buffer or with a failure.
    pub(crate) fn is_ready(&self) -> bool {
        self.mapped.get().is_some()
    }

    pub(crate) fn bytes(&self) -> Result<wgpu::BufferView, RenderError> {
        if let Some(Err(error)) = self.mapped.get() {
            return Err(RenderError::Device(Message::verbatim(error)));
        }
        self.buffer.get_mapped_range(..).map_err(|error| RenderError::Device(Message::verbatim(error)))
    }
}

/// A texture's rows, which the device may not have drawn yet.
pub(crate) struct TextureReadback {
    rows: BufferReadback,
    /// Bytes in a row of the texture.
    row_length: usize,
    /// Bytes from one row of the buffer to the next.
    row_stride: usize,
}

impl TextureReadback {
    pub(crate) fn is_ready(&self) -> bool {
        self.rows.is_ready()
    }
}

/// Reads textures back, several at once, and uses its buffers again.
#[derive(Default)]
pub(crate) struct ReadbackPool {
    /// The most recently used comes last.
    spare: Vec<wgpu::Buffer>,
}

impl ReadbackPool {
    /// Records a copy of `texture`, as the commands so far will leave it.
    pub(crate) fn start(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::Texture,
    ) -> TextureReadback {
        let row_length = texture.width() * texture.format().block_copy_size(None).unwrap_or_default();
        let row_stride = row_length.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = u64::from(row_stride) * u64::from(texture.height());
        let buffer = match self.spare.iter().position(|buffer| buffer.size() == size) {
            Some(index) => self.spare.remove(index),
            None => gpu.blank_buffer(size, READBACK_USAGE),
        };
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_stride), rows_per_image: None };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        TextureReadback {
            rows: BufferReadback::after(encoder, buffer),
            row_length: row_length as usize,
            row_stride: row_stride as usize,
        }
    }

    /// The rows of a read-back that is ready, packed tightly.
    pub(crate) fn finish(&mut self, readback: TextureReadback) -> Result<Vec<u8>, RenderError> {
        let TextureReadback { rows, row_length, row_stride } = readback;
        let padded = rows.bytes()?;
        let mut packed = Vec::with_capacity(padded.len() / row_stride * row_length);
        for row in padded.chunks(row_stride) {
            packed.extend_from_slice(&row[..row_length]);
        }
        drop(padded);
        rows.buffer.unmap();
        if self.spare.len() == MAX_SPARE_BUFFERS {
            self.spare.remove(0);
        }
        self.spare.push(rows.buffer);
        Ok(packed)
    }
}
