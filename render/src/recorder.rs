use std::ops::{Deref, DerefMut, Range};

use crate::gpu::Gpu;
use crate::statistics::{PassStatistics, Stopwatch};

/// Records one frame's passes, and counts what they draw.
pub(crate) struct Recorder {
    pub(crate) encoder: wgpu::CommandEncoder,
    pub(crate) passes: Vec<PassStatistics>,
    readings: Option<wgpu::QuerySet>,
}

/// A render pass that counts its draws.
pub(crate) struct Pass<'a> {
    pass: wgpu::RenderPass<'a>,
    counts: &'a mut PassStatistics,
}

impl Pass<'_> {
    pub(crate) fn draw(&mut self, vertices: Range<u32>, instances: Range<u32>) {
        self.count(vertices.len(), instances.len());
        self.pass.draw(vertices, instances);
    }

    pub(crate) fn draw_indexed(&mut self, indices: Range<u32>, instances: Range<u32>) {
        self.count(indices.len(), instances.len());
        self.pass.draw_indexed(indices, 0, instances);
    }

    fn count(&mut self, corners: usize, instances: usize) {
        self.counts.draw_calls += 1;
        self.counts.triangles += corners as u64 / 3 * instances as u64;
    }
}

impl<'a> Deref for Pass<'a> {
    type Target = wgpu::RenderPass<'a>;

    fn deref(&self) -> &Self::Target {
        &self.pass
    }
}

impl DerefMut for Pass<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.pass
    }
}

impl Recorder {
    pub(crate) fn new(gpu: &Gpu, stopwatch: Option<&Stopwatch>) -> Self {
        let encoder = gpu.device.create_command_encoder(&Default::default());
        Self { encoder, passes: Vec::new(), readings: stopwatch.map(|own| own.readings.clone()) }
    }

    /// Returns its place.
    fn add(&mut self, name: &'static str) -> usize {
        self.passes.push(PassStatistics { name, ..PassStatistics::default() });
        self.passes.len() - 1
    }

    /// Starts a pass that clears its targets.
    pub(crate) fn begin(
        &mut self,
        name: &'static str,
        color: &wgpu::TextureView,
        depth: Option<&wgpu::TextureView>,
    ) -> Pass<'_> {
        self.render_pass(name, (color, None), depth, Some(wgpu::Color::TRANSPARENT))
    }

    /// The same, clearing to a colour.
    pub(crate) fn begin_on(
        &mut self,
        name: &'static str,
        (color, depth): (&wgpu::TextureView, &wgpu::TextureView),
        ground: wgpu::Color,
    ) -> Pass<'_> {
        self.render_pass(name, (color, None), Some(depth), Some(ground))
    }

    /// Starts a pass that draws over what its targets hold.
    pub(crate) fn begin_over(
        &mut self,
        name: &'static str,
        color: &wgpu::TextureView,
        depth: Option<&wgpu::TextureView>,
    ) -> Pass<'_> {
        self.render_pass(name, (color, None), depth, None)
    }

    /// Averages each pixel's samples into another texture.
    pub(crate) fn resolve(&mut self, name: &'static str, samples: &wgpu::TextureView, target: &wgpu::TextureView) {
        self.render_pass(name, (samples, Some(target)), None, None);
    }

    pub(crate) fn begin_compute(&mut self, name: &'static str) -> wgpu::ComputePass<'_> {
        let place = self.add(name);
        let timestamp_writes = self.readings.as_ref().zip(Stopwatch::places(place)).map(|(query_set, [start, end])| {
            wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: start,
                end_of_pass_write_index: end,
            }
        });
        self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(name), timestamp_writes })
    }

    fn render_pass(
        &mut self,
        name: &'static str,
        (view, resolve_target): (&wgpu::TextureView, Option<&wgpu::TextureView>),
        depth: Option<&wgpu::TextureView>,
        clear: Option<wgpu::Color>,
    ) -> Pass<'_> {
        fn operations<V>(clear: Option<V>) -> wgpu::Operations<V> {
            wgpu::Operations {
                load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
                store: wgpu::StoreOp::Store,
            }
        }
        let place = self.add(name);
        let timestamp_writes = self.readings.as_ref().zip(Stopwatch::places(place)).map(|(query_set, [start, end])| {
            wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: start,
                end_of_pass_write_index: end,
            }
        });
        let pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            timestamp_writes,
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops: operations(clear),
            })],
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations(clear.map(|_| 0.0))),
                stencil_ops: Some(operations(clear.map(|_| 0))),
            }),
            ..Default::default()
        });
        Pass { pass, counts: &mut self.passes[place] }
    }
}
