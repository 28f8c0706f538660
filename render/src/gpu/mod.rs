//! The graphics device, its limits, and short ways to make things on it.

mod bindings;
mod pipelines;
mod textures;

pub(crate) use bindings::*;
pub(crate) use pipelines::PipelineDesc;
pub(crate) use textures::{TextureKind, view_of};

use crate::{RenderError, messages};
use koma_core::base::Message;

/// Bytes. Every buffer is a multiple of this, and so holds at least one element of any array that a shader binds it as.
const BUFFER_GRANULARITY: u64 = 256;
/// Bytes, from which an upload is worth flushing.
const LARGE_UPLOAD: usize = 1 << 20;

/// Sends the queue's uploads to the adapter, and lets go of their staging copies.
pub(crate) type UploadFlush = Box<dyn Fn() + Send + Sync>;

pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) info: wgpu::AdapterInfo,
    pub(crate) limits: wgpu::Limits,
    /// `None` on the caller's device, where only the caller may wait. Staging copies then last until its next submission.
    flush_uploads: Option<UploadFlush>,
}

impl Gpu {
    pub(crate) fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        flush_uploads: Option<UploadFlush>,
    ) -> Result<Self, RenderError> {
        let info = device.adapter_info();
        let limits = device.limits();
        if let Some(cause) = shortcoming(info.backend, &limits) {
            return Err(RenderError::Unusable { adapter: info.name, cause });
        }
        Ok(Self { device: device.clone(), queue: queue.clone(), info, limits, flush_uploads })
    }

    pub(crate) fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    /// Reversed depth wants floats, which nearly every adapter offers beside a stencil.
    pub(crate) fn depth_format(&self) -> wgpu::TextureFormat {
        if self.device.features().contains(wgpu::Features::DEPTH32FLOAT_STENCIL8) {
            wgpu::TextureFormat::Depth32FloatStencil8
        } else {
            wgpu::TextureFormat::Depth24PlusStencil8
        }
    }

    /// Keeps the staging copies of large uploads from piling up until the frame is drawn.
    pub(crate) fn after_upload(&self, bytes: usize) {
        if let Some(flush) = &self.flush_uploads
            && bytes >= LARGE_UPLOAD
        {
            flush();
        }
    }

    pub(crate) fn check_storage_size(&self, what: Message, bytes: u64) -> Result<(), RenderError> {
        let limit = self.limits.max_buffer_size.min(self.limits.max_storage_buffer_binding_size);
        if padded_size(bytes) > limit {
            return Err(RenderError::TooLarge { what, needed: bytes >> 20, most: limit >> 20 });
        }
        Ok(())
    }

    /// A buffer that starts with `content`, which must come to a multiple of four bytes.
    pub(crate) fn buffer<T: bytemuck::Pod>(&self, content: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        // wgpu's own helper panics where the buffer cannot be made, as on a device that is lost or full.
        let bytes: &[u8] = bytemuck::cast_slice(content);
        let buffer = self.blank_buffer(bytes.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, bytes);
        self.after_upload(bytes.len());
        buffer
    }

    /// A buffer of at least so many bytes.
    pub(crate) fn blank_buffer(&self, bytes: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let size = padded_size(bytes);
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }
}

fn padded_size(bytes: u64) -> u64 {
    bytes.max(1).next_multiple_of(BUFFER_GRANULARITY)
}

/// Why a device will not do. The limits named are those that lesser devices fall short of; WebGPU's defaults meet them all.
fn shortcoming(backend: wgpu::Backend, limits: &wgpu::Limits) -> Option<Message> {
    if backend == wgpu::Backend::Gl {
        return Some(messages::adapter_is_opengl());
    }
    let requirements = [
        ("max_storage_buffers_per_shader_stage", limits.max_storage_buffers_per_shader_stage, 5),
        ("max_sampled_textures_per_shader_stage", limits.max_sampled_textures_per_shader_stage, 16),
        ("max_samplers_per_shader_stage", limits.max_samplers_per_shader_stage, 12),
        ("max_compute_invocations_per_workgroup", limits.max_compute_invocations_per_workgroup, 128),
    ];
    let (name, actual, needed) = requirements.into_iter().find(|(_, actual, needed)| actual < needed)?;
    Some(messages::adapter_limit_too_low(name, actual, needed))
}
