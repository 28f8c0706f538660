//! Models as the GPU holds them, uploaded at first use and dropped with their source.

mod geometry;
mod kept;
pub(crate) mod matcaps;
mod mipmaps;
mod recent;
mod textures;
mod vats;
mod welding;

use std::sync::Arc;

use koma_core::base::Loaded;
use koma_core::frame::{Figure, Shot};
use koma_core::model::{Model, Vat};

use crate::gpu::{self, Gpu, RenderError};

pub(crate) use geometry::{Geometry, MeshPlace};
pub(crate) use kept::Kept;
pub(crate) use recent::Recent;
pub(crate) use textures::{SLOTS, slots, upload_image, white};
pub(crate) use vats::{BaseVertex, GpuVat};

/// A figure's model, and any vertex animation that it plays.
pub(crate) type Uploaded = (Arc<GpuModel>, Option<Arc<GpuVat>>);

pub(crate) struct GpuModel {
    pub(crate) geometry: Geometry,
    /// Binds the geometry as storage, for skinning.
    pub(crate) geometry_group: wgpu::BindGroup,
    pub(crate) material_groups: Vec<wgpu::BindGroup>,
}

pub(crate) struct ModelCache {
    pub(crate) geometry_layout: wgpu::BindGroupLayout,
    pub(crate) material_layout: wgpu::BindGroupLayout,
    models: Kept<Model, Arc<GpuModel>>,
    vats: Kept<Vat, Kept<Model, Arc<GpuVat>>>,
}

impl ModelCache {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            geometry_layout: gpu.layout(wgpu::ShaderStages::COMPUTE, &[gpu::storage(true)]),
            material_layout: gpu
                .layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[gpu::TEXTURE, gpu::SAMPLER].repeat(SLOTS)),
            models: Kept::default(),
            vats: Kept::default(),
        }
    }

    /// For each figure.
    pub(crate) fn prepare(&mut self, gpu: &Gpu, shot: &Shot) -> Result<Vec<Uploaded>, RenderError> {
        self.models.forget_dropped();
        self.vats.forget_dropped();
        shot.everything().map(|figure| Ok((self.model(gpu, &figure.model)?, self.vat(gpu, figure)?))).collect()
    }

    pub(crate) fn model(&mut self, gpu: &Gpu, model: &Loaded<Model>) -> Result<Arc<GpuModel>, RenderError> {
        let upload = || {
            let geometry = Geometry::upload(gpu, model)?;
            let geometry_group = gpu.bind(&self.geometry_layout, [geometry.buffer.as_entire_binding()]);
            let material_groups = textures::upload(gpu, model, &self.material_layout);
            gpu.check()?;
            Ok(Arc::new(GpuModel { geometry, geometry_group, material_groups }))
        };
        self.models.get_or_try(model, upload).cloned()
    }

    /// One that does not fit its model is not played.
    pub(crate) fn vat(&mut self, gpu: &Gpu, figure: &Figure) -> Result<Option<Arc<GpuVat>>, RenderError> {
        let Some(baked) = figure.baked.as_ref().filter(|own| own.vat.base.len() == figure.model.vertex_count()) else {
            return Ok(None);
        };
        let by_model = self.vats.get(&baked.vat, Kept::default);
        by_model.forget_dropped();
        by_model
            .get_or_try(&figure.model, || GpuVat::upload(gpu, &baked.vat, &figure.model).map(Arc::new))
            .cloned()
            .map(Some)
    }
}
