//! A texture's way back to memory. Several can be on their way at once.

use crate::gpu::{Gpu, RenderError};

/// An export has two pictures under way, and an editor draws a few sizes in turn.
const MOST_SPARE: usize = 4;

#[derive(Default)]
pub(crate) struct Readback {
    /// The most recently used comes last.
    spare: Vec<wgpu::Buffer>,
}

/// A texture's rows, which the adapter may not have drawn yet.
pub(crate) struct Rows {
    buffer: wgpu::Buffer,
    submission: wgpu::SubmissionIndex,
    /// Bytes in a row of the texture, and in one of the buffer.
    row: usize,
    padded_row: usize,
}

impl Readback {
    /// Has the adapter run the encoded passes, and does not wait.
    pub(crate) fn start(
        &mut self,
        gpu: &Gpu,
        mut encoder: wgpu::CommandEncoder,
        texture: &wgpu::Texture,
    ) -> Result<Rows, RenderError> {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or_default();
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = u64::from(padded_row) * u64::from(texture.height());
        let spare = self.spare.iter().position(|own| own.size() == size).map(|index| self.spare.remove(index));
        let buffer = spare
            .unwrap_or_else(|| gpu.blank_buffer(size, wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ));
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded_row), rows_per_image: None };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let commands = encoder.finish();
        gpu.check()?;
        let submission = gpu.queue.submit([commands]);
        // A failure to map shows when the mapping is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        Ok(Rows { buffer, submission, row: row as usize, padded_row: padded_row as usize })
    }

    /// Waits for the rows, and packs them tightly.
    pub(crate) fn finish(&mut self, gpu: &Gpu, rows: Rows) -> Result<Vec<u8>, RenderError> {
        let Rows { buffer, submission, row, padded_row } = rows;
        gpu.wait_for(Some(submission))?;
        let mapped = buffer.get_mapped_range(..).map_err(|error| RenderError::Device(error.to_string()))?;
        let mut bytes = Vec::with_capacity(mapped.len() / padded_row * row);
        mapped.chunks(padded_row).for_each(|own| bytes.extend_from_slice(&own[..row]));
        drop(mapped);
        buffer.unmap();
        self.spare.drain(..self.spare.len().saturating_sub(MOST_SPARE - 1));
        self.spare.push(buffer);
        Ok(bytes)
    }
}
