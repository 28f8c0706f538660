//! All of a model's vertices, skin weights, morph deltas and indices, in one buffer.

use glam::Vec3;
use koma_core::base::Message;
use koma_core::model::Model;

use super::welding::welded_normals;
use crate::RenderError;
use crate::commands::BufferSlice;
use crate::gpu::Gpu;

pub(crate) struct Geometry {
    pub(crate) buffer: wgpu::Buffer,
    /// For each of the model's meshes.
    pub(crate) meshes: Vec<MeshOffsets>,
}

/// Where a mesh's arrays start, in 32-bit words.
pub(crate) struct MeshOffsets {
    pub(crate) vertices: u32,
    pub(crate) welded_normals: u32,
    pub(crate) influences: u32,
    pub(crate) indices: u32,
    pub(crate) morphs: Vec<u32>,
}

impl Geometry {
    pub(super) fn upload(gpu: &Gpu, model: &Model) -> Result<Self, RenderError> {
        let mut words: Vec<u32> = Vec::new();
        let mut append = |array: &[u32]| {
            let offset = words.len() as u32;
            words.extend_from_slice(array);
            offset
        };
        let mut meshes = Vec::with_capacity(model.meshes.len());
        for mesh in &model.meshes {
            let positions: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
            meshes.push(MeshOffsets {
                vertices: append(bytemuck::cast_slice(&mesh.vertices)),
                welded_normals: append(bytemuck::cast_slice(&welded_normals(&positions, &mesh.indices))),
                influences: append(bytemuck::cast_slice(&mesh.influences)),
                indices: append(&mesh.indices),
                morphs: mesh.morphs.iter().map(|morph| append(bytemuck::cast_slice(&morph.deltas))).collect(),
            });
        }
        // A slice may start at the end of the last array, and must not be empty.
        append(&[0; 4]);
        gpu.check_storage_size(Message::verbatim(&model.name), size_of_val(&*words) as u64)?;
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::INDEX;
        Ok(Self { buffer: gpu.buffer(&words, usage), meshes })
    }

    pub(crate) fn vertex_buffer(&self, mesh: &MeshOffsets) -> BufferSlice {
        BufferSlice::new(&self.buffer, u64::from(mesh.vertices) * 4)
    }

    pub(crate) fn index_buffer(&self, mesh: &MeshOffsets) -> (BufferSlice, wgpu::IndexFormat) {
        (BufferSlice::new(&self.buffer, u64::from(mesh.indices) * 4), wgpu::IndexFormat::Uint32)
    }
}
