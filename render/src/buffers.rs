//! Data that is made anew for each frame.
//!
//! Every frame gets buffers of its own. A write to a shared one would take effect before the whole submission, and so
//! would spoil any other frame in it, such as a transition's outgoing picture.

use std::marker::PhantomData;

use bytemuck::Pod;
use glam::{Affine3A, Mat4, Vec4};

use crate::gpu::Gpu;

/// A transform as shaders take it.
pub(crate) fn rows_of(transform: Affine3A) -> [Vec4; 3] {
    [0, 1, 2].map(|row| Mat4::from(transform).row(row))
}

pub(crate) const fn vertex_attribute(
    shader_location: u32,
    format: wgpu::VertexFormat,
    offset: usize,
) -> wgpu::VertexAttribute {
    wgpu::VertexAttribute { shader_location, format, offset: offset as u64 }
}

/// Gathers a uniform for each draw or dispatch, to be chosen by a dynamic offset.
pub(crate) struct DynamicUniforms<T> {
    bytes: Vec<u8>,
    alignment: usize,
    content: PhantomData<T>,
}

impl<T: Pod> DynamicUniforms<T> {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let limits = &gpu.limits;
        let alignment = limits.min_uniform_buffer_offset_alignment.max(limits.min_storage_buffer_offset_alignment);
        Self { bytes: Vec::new(), alignment: alignment as usize, content: PhantomData }
    }

    /// Returns the uniform's dynamic offset.
    pub(crate) fn push(&mut self, uniform: &T) -> u32 {
        let offset = self.bytes.len();
        self.bytes.extend(bytemuck::bytes_of(uniform));
        self.bytes.resize(self.bytes.len().next_multiple_of(self.alignment), 0);
        offset as u32
    }

    pub(crate) fn upload(mut self, gpu: &Gpu) -> UniformBuffer {
        // The binding must fit even if nothing was pushed.
        self.bytes.resize(self.bytes.len().max(size_of::<T>()), 0);
        let buffer = gpu.buffer(&self.bytes, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE);
        UniformBuffer { buffer, uniform_size: size_of::<T>() as u64 }
    }
}

/// [`DynamicUniforms`], on the device.
pub(crate) struct UniformBuffer {
    buffer: wgpu::Buffer,
    uniform_size: u64,
}

impl UniformBuffer {
    pub(crate) fn binding(&self) -> wgpu::BindingResource<'_> {
        let size = wgpu::BufferSize::new(self.uniform_size);
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.buffer, offset: 0, size })
    }
}
