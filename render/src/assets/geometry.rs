use koma_core::model::Model;

use crate::gpu::{Gpu, RenderError};

/// All of a model's vertices, skin weights, morph offsets and indices, in one buffer.
pub(crate) struct Geometry {
    pub(crate) buffer: wgpu::Buffer,
    pub(crate) meshes: Vec<MeshPlace>,
}

/// Where a mesh's arrays start, in 32-bit words.
pub(crate) struct MeshPlace {
    pub(crate) vertices: u32,
    pub(crate) welded: u32,
    pub(crate) influences: u32,
    pub(crate) indices: u32,
    pub(crate) morphs: Vec<u32>,
}

impl Geometry {
    pub(super) fn upload(gpu: &Gpu, model: &Model) -> Result<Self, RenderError> {
        // Never empty, and a slice may start at the end of the last array.
        const PADDING: [u32; 4] = [0; 4];
        let mut words: Vec<u32> = Vec::new();
        let mut append = |array: &[u32]| {
            words.extend_from_slice(array);
            (words.len() - array.len()) as u32
        };
        let meshes = (model.meshes.iter())
            .map(|mesh| MeshPlace {
                vertices: append(bytemuck::cast_slice(&mesh.vertices)),
                welded: append(bytemuck::cast_slice(&super::welding::welded_normals(
                    &mesh.vertices.iter().map(|own| own.position).collect::<Vec<_>>(),
                    &mesh.indices,
                ))),
                influences: append(bytemuck::cast_slice(&mesh.influences)),
                indices: append(&mesh.indices),
                morphs: mesh.morphs.iter().map(|morph| append(bytemuck::cast_slice(&morph.deltas))).collect(),
            })
            .collect();
        append(&PADDING);
        gpu.check_storage_size(&model.name, size_of_val(&*words) as u64)?;
        let buffer =
            gpu.buffer(&words, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::INDEX);
        Ok(Self { buffer, meshes })
    }
}
