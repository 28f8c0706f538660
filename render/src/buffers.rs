//! Buffers that are written anew for each frame.

use std::marker::PhantomData;

use bytemuck::Pod;
use glam::{Affine3A, Mat4, Vec4};

use crate::gpu::Gpu;

/// A transform as shaders take it.
pub(crate) fn rows_of(transform: Affine3A) -> [Vec4; 3] {
    [0, 1, 2].map(|row| Mat4::from(transform).row(row))
}

/// A buffer that grows to fit.
pub(crate) struct Scratch {
    pub(crate) buffer: wgpu::Buffer,
}

impl Scratch {
    pub(crate) fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self { buffer: gpu.blank_buffer(4096, usage | wgpu::BufferUsages::COPY_DST) }
    }

    /// Growing loses the content, and outdates any bind group that holds the buffer.
    pub(crate) fn reserve(&mut self, gpu: &Gpu, bytes: u64) {
        if bytes > self.buffer.size() {
            self.buffer = gpu.blank_buffer(bytes.next_multiple_of(4096), self.buffer.usage());
        }
    }

    pub(crate) fn write<T: Pod>(&mut self, gpu: &Gpu, content: &[T]) {
        self.reserve(gpu, size_of_val(content) as u64);
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(content));
    }
}

/// A uniform for each draw or dispatch, chosen by a dynamic offset.
pub(crate) struct Uniforms<T> {
    scratch: Scratch,
    bytes: Vec<u8>,
    alignment: usize,
    content: PhantomData<T>,
}

impl<T: Pod> Uniforms<T> {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let limits = gpu.device.limits();
        let alignment =
            limits.min_uniform_buffer_offset_alignment.max(limits.min_storage_buffer_offset_alignment) as usize;
        Self {
            scratch: Scratch::new(gpu, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE),
            bytes: Vec::new(),
            alignment,
            content: PhantomData,
        }
    }

    /// Returns the uniform's dynamic offset.
    pub(crate) fn push(&mut self, uniform: &T) -> u32 {
        let offset = self.bytes.len();
        self.bytes.extend(bytemuck::bytes_of(uniform));
        self.bytes.resize(self.bytes.len().next_multiple_of(self.alignment), 0);
        offset as u32
    }

    /// Uploads what has been pushed, and starts again.
    pub(crate) fn flush(&mut self, gpu: &Gpu) -> wgpu::BindingResource<'_> {
        self.scratch.write(gpu, &self.bytes);
        self.bytes.clear();
        let size = wgpu::BufferSize::new(size_of::<T>() as u64);
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.scratch.buffer, offset: 0, size })
    }
}
