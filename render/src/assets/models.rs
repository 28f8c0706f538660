//! The models and vertex animations that are on the device.

use std::sync::Arc;

use koma_core::base::Loaded;
use koma_core::frame::{Figure, Shot};
use koma_core::model::{Model, Vat};

use super::geometry::Geometry;
use super::{AssetCache, GpuVat, TEXTURE_SLOTS, textures};
use crate::RenderError;
use crate::gpu::{self, Gpu};

pub(crate) struct GpuModel {
    pub(crate) geometry: Geometry,
    /// Binds the geometry as storage, for skinning.
    pub(crate) geometry_group: wgpu::BindGroup,
    /// The textures of each of the model's materials.
    pub(crate) material_groups: Vec<wgpu::BindGroup>,
}

/// A figure's model, and any vertex animation that it plays.
pub(crate) struct GpuFigure {
    pub(crate) model: Arc<GpuModel>,
    pub(crate) vat: Option<Arc<GpuVat>>,
}

pub(crate) struct ModelCache {
    pub(crate) geometry_layout: wgpu::BindGroupLayout,
    pub(crate) material_layout: wgpu::BindGroupLayout,
    models: AssetCache<Model, Arc<GpuModel>>,
    vats: AssetCache<Vat, AssetCache<Model, Arc<GpuVat>>>,
}

impl ModelCache {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let material_bindings = [gpu::TEXTURE, gpu::SAMPLER].repeat(TEXTURE_SLOTS);
        Self {
            geometry_layout: gpu.bind_group_layout(wgpu::ShaderStages::COMPUTE, &[gpu::STORAGE]),
            material_layout: gpu.bind_group_layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &material_bindings),
            models: AssetCache::default(),
            vats: AssetCache::default(),
        }
    }

    /// One for each of [`Shot::everything`], in its order.
    pub(crate) fn figures(&mut self, gpu: &Gpu, shot: &Shot) -> Result<Vec<GpuFigure>, RenderError> {
        self.models.forget_dropped();
        self.vats.forget_dropped();
        shot.everything()
            .map(|figure| Ok(GpuFigure { model: self.model(gpu, &figure.model)?, vat: self.vat(gpu, figure)? }))
            .collect()
    }

    pub(crate) fn model(&mut self, gpu: &Gpu, model: &Loaded<Model>) -> Result<Arc<GpuModel>, RenderError> {
        let upload = || {
            let geometry = Geometry::upload(gpu, model)?;
            let geometry_group = gpu.bind_group(&self.geometry_layout, [geometry.buffer.as_entire_binding()]);
            let material_groups = textures::upload_materials(gpu, model, &self.material_layout);
            Ok(Arc::new(GpuModel { geometry, geometry_group, material_groups }))
        };
        self.models.get_or_try_insert_with(model, upload).cloned()
    }

    /// `None` for a figure that has no vertex animation, or one that does not fit its model.
    pub(crate) fn vat(&mut self, gpu: &Gpu, figure: &Figure) -> Result<Option<Arc<GpuVat>>, RenderError> {
        let Some(baked) = &figure.baked else { return Ok(None) };
        if baked.vat.base.len() != figure.model.vertex_count() {
            return Ok(None);
        }
        let by_model = self.vats.get_or_insert_with(&baked.vat, AssetCache::default);
        by_model.forget_dropped();
        let upload = || GpuVat::upload(gpu, &baked.vat, &figure.model).map(Arc::new);
        Ok(Some(Arc::clone(by_model.get_or_try_insert_with(&figure.model, upload)?)))
    }
}
