//! What a frame took to draw.

use std::time::Duration;

use crate::gpu::{Gpu, RenderError};

/// Any further passes go untimed.
const MOST_TIMED: u32 = 64;

/// One pass of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassStatistics {
    pub name: &'static str,
    pub draw_calls: usize,
    /// Before any are culled.
    pub triangles: u64,
    /// By the adapter's clock. `None` unless [`crate::Renderer::time_passes`] is on, and the adapter has a clock.
    pub time: Option<Duration>,
}

/// The adapter's clock, read at the start and the end of each pass.
pub(crate) struct Stopwatch {
    pub(crate) readings: wgpu::QuerySet,
}

impl Stopwatch {
    pub(crate) fn new(gpu: &Gpu) -> Option<Self> {
        let wanted = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 * MOST_TIMED };
        let has_clock = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        has_clock.then(|| Self { readings: gpu.device.create_query_set(&wanted) })
    }

    /// The places of a pass's two readings.
    pub(crate) fn places(pass: usize) -> Option<[Option<u32>; 2]> {
        Some(pass as u32).filter(|own| *own < MOST_TIMED).map(|own| [Some(2 * own), Some(2 * own + 1)])
    }

    /// Gives their times to the passes that were last run.
    pub(crate) fn read(&self, gpu: &Gpu, passes: &mut [PassStatistics]) -> Result<(), RenderError> {
        use wgpu::BufferUsages as Usage;
        let count = 2 * (passes.len() as u32).min(MOST_TIMED);
        let [resolved, readable] = [Usage::QUERY_RESOLVE | Usage::COPY_SRC, Usage::COPY_DST | Usage::MAP_READ]
            .map(|usage| gpu.blank_buffer(u64::from(count * wgpu::QUERY_SIZE), usage));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&self.readings, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
        gpu.queue.submit([encoder.finish()]);
        readable.map_async(wgpu::MapMode::Read, .., drop);
        gpu.wait_for(None)?;
        let bytes = readable.get_mapped_range(..).map_err(|error| RenderError::Device(error.to_string()))?;
        for (pass, pair) in passes.iter_mut().zip(bytes.chunks(2 * wgpu::QUERY_SIZE as usize)) {
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(pair);
            let nanoseconds = end.saturating_sub(start) as f64 * f64::from(gpu.queue.get_timestamp_period());
            pass.time = Some(Duration::from_nanos(nanoseconds as u64));
        }
        Ok(())
    }
}
