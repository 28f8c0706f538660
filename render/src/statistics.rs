//! What a frame took to draw.

use std::time::Duration;

use crate::gpu::Gpu;
use crate::readback::{BufferReadback, READBACK_USAGE};

/// Any further passes go untimed.
const MAX_TIMED_PASSES: usize = 64;

/// One pass of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassStatistics {
    /// In lower case. The steps of a chain, such as the bloom's, share names.
    pub name: &'static str,
    /// Zero for a compute pass.
    pub draw_calls: usize,
    /// Counted before any are culled.
    pub triangles: u64,
    /// By the adapter's clock; see [`crate::FrameRenderer::time_passes`].
    pub time: Option<Duration>,
}

/// What a recorded frame draws and, once the device has run it, how long that took.
#[derive(Debug, Default)]
pub struct FrameStatistics {
    pub(crate) passes: Vec<PassStatistics>,
    pub(crate) imposter_draws: usize,
    pub(crate) times: Option<PassTimes>,
}

impl FrameStatistics {
    /// The frame's passes in order, starting with those of a transition's outgoing picture. They have times only if
    /// they were timed and the device has reported back.
    pub fn passes(&self) -> Vec<PassStatistics> {
        let mut passes = self.passes.clone();
        let times = self.times.as_ref().and_then(PassTimes::read).unwrap_or_default();
        for (pass, time) in passes.iter_mut().zip(times) {
            pass.time = Some(time);
        }
        passes
    }

    /// Whether times are still to come. They arrive when the device is next polled or submitted to after running the frame.
    pub fn is_waiting_for_times(&self) -> bool {
        self.times.as_ref().is_some_and(|times| !times.readback.is_ready())
    }

    /// The draw calls that the frame's imposters take.
    pub fn imposter_draws(&self) -> usize {
        self.imposter_draws
    }
}

/// Reads the adapter's clock at the start and the end of each of one frame's passes.
pub(crate) struct PassTimer {
    queries: wgpu::QuerySet,
    query_count: u32,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    nanoseconds_per_tick: f32,
}

impl PassTimer {
    /// `None` on a device that has no clock.
    pub(crate) fn new(gpu: &Gpu, pass_count: usize) -> Option<Self> {
        if !gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return None;
        }
        let count = 2 * pass_count.min(MAX_TIMED_PASSES) as u32;
        let bytes = u64::from(count * wgpu::QUERY_SIZE);
        let desc = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count };
        Some(Self {
            queries: gpu.device.create_query_set(&desc),
            query_count: count,
            resolved: gpu.blank_buffer(bytes, wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC),
            readable: gpu.blank_buffer(bytes, READBACK_USAGE),
            nanoseconds_per_tick: gpu.queue.get_timestamp_period(),
        })
    }

    pub(crate) fn timestamps(&self, pass_index: usize) -> Option<Timestamps<'_>> {
        let first = 2 * pass_index as u32;
        (first < self.query_count).then_some(Timestamps { queries: &self.queries, first })
    }

    /// Records the readings' way back, after the last pass.
    pub(crate) fn finish(self, encoder: &mut wgpu::CommandEncoder) -> PassTimes {
        encoder.resolve_query_set(&self.queries, 0..self.query_count, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        PassTimes {
            readback: BufferReadback::after(encoder, self.readable),
            pass_count: self.query_count as usize / 2,
            nanoseconds_per_tick: self.nanoseconds_per_tick,
        }
    }
}

/// Where one pass writes its two readings.
pub(crate) struct Timestamps<'a> {
    queries: &'a wgpu::QuerySet,
    first: u32,
}

impl<'a> From<Timestamps<'a>> for wgpu::RenderPassTimestampWrites<'a> {
    fn from(Timestamps { queries, first }: Timestamps<'a>) -> Self {
        Self {
            query_set: queries,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        }
    }
}

impl<'a> From<Timestamps<'a>> for wgpu::ComputePassTimestampWrites<'a> {
    fn from(Timestamps { queries, first }: Timestamps<'a>) -> Self {
        Self {
            query_set: queries,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        }
    }
}

/// A [`PassTimer`]'s readings, on their way back.
#[derive(Debug)]
pub(crate) struct PassTimes {
    readback: BufferReadback,
    pass_count: usize,
    nanoseconds_per_tick: f32,
}

impl PassTimes {
    /// `None` until they have arrived. A device that has failed gives none, and reports that through the frame itself.
    fn read(&self) -> Option<Vec<Duration>> {
        if !self.readback.is_ready() {
            return None;
        }
        let duration = |readings: &[u8]| {
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(readings);
            Duration::from_nanos((end.saturating_sub(start) as f64 * f64::from(self.nanoseconds_per_tick)) as u64)
        };
        let bytes = self.readback.bytes().ok()?;
        Some(bytes.chunks(2 * wgpu::QUERY_SIZE as usize).take(self.pass_count).map(duration).collect())
    }
}
