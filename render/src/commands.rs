//! Passes and draws as plain data.
//!
//! Preparing a frame makes these, and with them everything that they refer to. Recording then has nothing left to make.

use std::ops::Range;

use crate::statistics::{PassStatistics, Timestamps};

pub(crate) enum Pass {
    Render(Box<RenderPass>),
    Compute(ComputePass),
}

/// What a render pass draws on.
#[derive(Clone)]
pub(crate) enum ColorTarget {
    /// The texture that the caller gives when the frame is recorded.
    Output,
    Texture(wgpu::TextureView),
}

pub(crate) struct RenderPass {
    pub(crate) name: &'static str,
    pub(crate) color: ColorTarget,
    /// Takes the average of each pixel's samples when the pass ends.
    pub(crate) resolve: Option<wgpu::TextureView>,
    pub(crate) depth: Option<wgpu::TextureView>,
    /// With a colour, depth and stencil are cleared too. With none, the pass draws over what its targets hold.
    pub(crate) clear: Option<wgpu::Color>,
    pub(crate) scissor: Option<PixelRect>,
    pub(crate) draws: Vec<Draw>,
}

#[derive(Clone, Copy)]
pub(crate) struct PixelRect {
    pub(crate) top_left: [u32; 2],
    pub(crate) size: [u32; 2],
}

#[derive(Clone)]
pub(crate) struct Draw {
    pub(crate) pipeline: wgpu::RenderPipeline,
    /// In the order of their numbers, from zero.
    pub(crate) groups: Vec<Group>,
    /// In the order of their slots, from zero.
    pub(crate) vertex_buffers: Vec<BufferSlice>,
    pub(crate) index_buffer: Option<(BufferSlice, wgpu::IndexFormat)>,
    /// Indices if there is an index buffer, and otherwise vertices.
    pub(crate) elements: Range<u32>,
    pub(crate) instances: Range<u32>,
    /// For a pipeline that uses the stencil.
    pub(crate) stencil_reference: Option<u32>,
}

/// A bind group, with its dynamic offsets.
#[derive(Clone)]
pub(crate) struct Group {
    group: wgpu::BindGroup,
    offsets: Vec<u32>,
}

/// A buffer from an offset, in bytes, to its end.
#[derive(Clone)]
pub(crate) struct BufferSlice {
    buffer: wgpu::Buffer,
    offset: u64,
}

pub(crate) struct ComputePass {
    pub(crate) name: &'static str,
    pub(crate) pipeline: wgpu::ComputePipeline,
    pub(crate) dispatches: Vec<Dispatch>,
}

pub(crate) struct Dispatch {
    pub(crate) groups: Vec<Group>,
    pub(crate) workgroups: [u32; 2],
}

impl From<&wgpu::TextureView> for ColorTarget {
    fn from(view: &wgpu::TextureView) -> Self {
        Self::Texture(view.clone())
    }
}

impl From<RenderPass> for Pass {
    fn from(pass: RenderPass) -> Self {
        Self::Render(Box::new(pass))
    }
}

impl Group {
    pub(crate) fn new(group: &wgpu::BindGroup) -> Self {
        Self::with_offsets(group, &[])
    }

    pub(crate) fn with_offsets(group: &wgpu::BindGroup, offsets: &[u32]) -> Self {
        Self { group: group.clone(), offsets: offsets.into() }
    }
}

impl BufferSlice {
    pub(crate) fn new(buffer: &wgpu::Buffer, offset: u64) -> Self {
        Self { buffer: buffer.clone(), offset }
    }

    fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(self.offset..)
    }
}

impl Draw {
    /// One instance of so many vertices, with no buffers.
    pub(crate) fn new(pipeline: &wgpu::RenderPipeline, groups: Vec<Group>, elements: Range<u32>) -> Self {
        Self {
            pipeline: pipeline.clone(),
            groups,
            vertex_buffers: Vec::new(),
            index_buffer: None,
            elements,
            instances: 0..1,
            stencil_reference: None,
        }
    }

    /// One triangle, which the vertex shader stretches over the whole target.
    pub(crate) fn fullscreen(pipeline: &wgpu::RenderPipeline, groups: Vec<Group>) -> Self {
        Self::new(pipeline, groups, 0..3)
    }

    fn triangles(&self) -> u64 {
        self.elements.len() as u64 / 3 * self.instances.len() as u64
    }

    fn record(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        if let Some(reference) = self.stencil_reference {
            pass.set_stencil_reference(reference);
        }
        for (index, Group { group, offsets }) in (0..).zip(&self.groups) {
            pass.set_bind_group(index, group, offsets);
        }
        for (slot, buffer) in (0..).zip(&self.vertex_buffers) {
            pass.set_vertex_buffer(slot, buffer.slice());
        }
        if let Some((buffer, format)) = &self.index_buffer {
            pass.set_index_buffer(buffer.slice(), *format);
            pass.draw_indexed(self.elements.clone(), 0, self.instances.clone());
        } else {
            pass.draw(self.elements.clone(), self.instances.clone());
        }
    }
}

impl RenderPass {
    /// A pass that starts by clearing its target to zero.
    pub(crate) fn clearing(name: &'static str, color: impl Into<ColorTarget>, draws: Vec<Draw>) -> Self {
        Self { clear: Some(wgpu::Color::TRANSPARENT), ..Self::over(name, color, draws) }
    }

    /// A pass that draws over what its target holds.
    pub(crate) fn over(name: &'static str, color: impl Into<ColorTarget>, draws: Vec<Draw>) -> Self {
        Self { name, color: color.into(), resolve: None, depth: None, clear: None, scissor: None, draws }
    }

    fn record(&self, encoder: &mut wgpu::CommandEncoder, output: &wgpu::TextureView, timestamps: Option<Timestamps>) {
        let view = match &self.color {
            ColorTarget::Output => output,
            ColorTarget::Texture(view) => view,
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(self.name),
            timestamp_writes: timestamps.map(Into::into),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: self.resolve.as_ref(),
                ops: clear_or_load(self.clear),
            })],
            depth_stencil_attachment: self.depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(clear_or_load(self.clear.map(|_| 0.0))),
                stencil_ops: Some(clear_or_load(self.clear.map(|_| 0))),
            }),
            ..Default::default()
        });
        if let Some(PixelRect { top_left: [x, y], size: [width, height] }) = self.scissor {
            pass.set_scissor_rect(x, y, width, height);
        }
        for draw in &self.draws {
            draw.record(&mut pass);
        }
    }
}

fn clear_or_load<V>(clear: Option<V>) -> wgpu::Operations<V> {
    wgpu::Operations { load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear), store: wgpu::StoreOp::Store }
}

impl ComputePass {
    fn record(&self, encoder: &mut wgpu::CommandEncoder, timestamps: Option<Timestamps>) {
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(self.name),
            timestamp_writes: timestamps.map(Into::into),
        });
        pass.set_pipeline(&self.pipeline);
        for dispatch in &self.dispatches {
            for (index, Group { group, offsets }) in (0..).zip(&dispatch.groups) {
                pass.set_bind_group(index, group, offsets);
            }
            let [across, down] = dispatch.workgroups;
            pass.dispatch_workgroups(across, down, 1);
        }
    }
}

impl Pass {
    pub(crate) fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        output: &wgpu::TextureView,
        timestamps: Option<Timestamps>,
    ) {
        match self {
            Self::Render(pass) => pass.record(encoder, output, timestamps),
            Self::Compute(pass) => pass.record(encoder, timestamps),
        }
    }

    /// Its counts, with no time.
    pub(crate) fn statistics(&self) -> PassStatistics {
        match self {
            Self::Render(pass) => PassStatistics {
                name: pass.name,
                draw_calls: pass.draws.len(),
                triangles: pass.draws.iter().map(Draw::triangles).sum(),
                time: None,
            },
            Self::Compute(pass) => PassStatistics { name: pass.name, ..PassStatistics::default() },
        }
    }
}
