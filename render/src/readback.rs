//! A texture's way back to memory.

use crate::gpu::{Gpu, RenderError};

pub(crate) struct Readback {
    texture: wgpu::Texture,
    buffer: wgpu::Buffer,
    /// Bytes in a row of the texture, and in one of the buffer.
    row: u32,
    padded_row: u32,
}

impl Readback {
    pub(crate) fn new(gpu: &Gpu, texture: &wgpu::Texture) -> Self {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or_default();
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(padded_row) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        Self { texture: texture.clone(), buffer, row, padded_row }
    }

    /// Runs the encoded passes and waits for the texture's rows, tightly packed.
    pub(crate) fn read(&self, gpu: &Gpu, mut encoder: wgpu::CommandEncoder) -> Result<Vec<u8>, RenderError> {
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(self.padded_row), rows_per_image: None };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout };
        encoder.copy_texture_to_buffer(self.texture.as_image_copy(), destination, self.texture.size());
        let commands = encoder.finish();
        gpu.check()?;
        gpu.queue.submit([commands]);
        // A failure to map shows below, when the mapping is asked for.
        self.buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| RenderError::Device(error.to_string()))?;
        gpu.check()?;
        let mut bytes = Vec::with_capacity(self.row as usize * self.texture.height() as usize);
        let rows = self.buffer.get_mapped_range(..).map_err(|error| RenderError::Device(error.to_string()))?;
        rows.chunks(self.padded_row as usize).for_each(|row| bytes.extend_from_slice(&row[..self.row as usize]));
        drop(rows);
        self.buffer.unmap();
        Ok(bytes)
    }
}
