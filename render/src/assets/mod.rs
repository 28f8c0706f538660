//! Models as the GPU holds them, uploaded at first use and dropped with their source.

mod geometry;
pub(crate) mod matcaps;
mod mipmaps;
mod recent;
mod textures;
mod welding;

use std::sync::{Arc, Weak};

use koma_core::model::Model;
use koma_core::play::Shot;

pub(crate) use geometry::{Geometry, MeshPlace};
pub(crate) use recent::Recent;
pub(crate) use textures::{SLOTS, slots, upload_image};

use crate::gpu::{self, Gpu, RenderError};

pub(crate) struct GpuModel {
    pub(crate) geometry: Geometry,
    /// Binds the geometry as storage, for skinning.
    pub(crate) geometry_group: wgpu::BindGroup,
    pub(crate) material_groups: Vec<wgpu::BindGroup>,
}

pub(crate) struct ModelCache {
    pub(crate) geometry_layout: wgpu::BindGroupLayout,
    pub(crate) material_layout: wgpu::BindGroupLayout,
    models: Vec<(Weak<Model>, Arc<GpuModel>)>,
}

impl ModelCache {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            geometry_layout: gpu.layout(wgpu::ShaderStages::COMPUTE, &[gpu::storage(true)]),
            material_layout: gpu
                .layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[gpu::TEXTURE, gpu::SAMPLER].repeat(SLOTS)),
            models: Vec::new(),
        }
    }

    /// The model of each figure.
    pub(crate) fn prepare(&mut self, gpu: &Gpu, shot: &Shot) -> Result<Vec<Arc<GpuModel>>, RenderError> {
        self.models.retain(|(source, _)| source.strong_count() > 0);
        let mut prepared = Vec::new();
        for figure in shot.everything() {
            let source = figure.model.downgrade();
            let model = match self.models.iter().find(|(known, _)| known.ptr_eq(&source)) {
                Some((_, model)) => Arc::clone(model),
                None => {
                    let model = Arc::new(self.upload(gpu, &figure.model)?);
                    self.models.push((source, Arc::clone(&model)));
                    model
                }
            };
            prepared.push(model);
        }
        Ok(prepared)
    }

    fn upload(&self, gpu: &Gpu, model: &Model) -> Result<GpuModel, RenderError> {
        let geometry = Geometry::upload(gpu, model)?;
        let geometry_group = gpu.bind(&self.geometry_layout, [geometry.buffer.as_entire_binding()]);
        let material_groups = textures::upload(gpu, model, &self.material_layout);
        gpu.check()?;
        Ok(GpuModel { geometry, geometry_group, material_groups })
    }
}
