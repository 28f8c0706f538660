//! A shader whose fragment entry points each cover the whole target, and read one bind group.

use std::collections::HashMap;

use super::COMMON_WGSL;
use crate::gpu::{Gpu, PipelineDesc};

pub(super) struct FullscreenShader {
    pub(super) group_layout: wgpu::BindGroupLayout,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    blend: Option<wgpu::BlendState>,
    /// By entry point and target format, made at first use.
    pipelines: HashMap<(&'static str, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl FullscreenShader {
    pub(super) fn new(
        gpu: &Gpu,
        label: &str,
        wgsl: &str,
        bindings: &[wgpu::BindingType],
        blend: Option<wgpu::BlendState>,
    ) -> Self {
        let group_layout = gpu.bind_group_layout(wgpu::ShaderStages::FRAGMENT, bindings);
        Self {
            module: gpu.shader(label, &[COMMON_WGSL, wgsl]),
            layout: gpu.pipeline_layout(&[&group_layout]),
            group_layout,
            blend,
            pipelines: HashMap::new(),
        }
    }

    pub(super) fn pipeline(
        &mut self,
        gpu: &Gpu,
        entry: &'static str,
        format: wgpu::TextureFormat,
    ) -> &wgpu::RenderPipeline {
        self.pipelines.entry((entry, format)).or_insert_with(|| {
            gpu.pipeline(PipelineDesc {
                blend: self.blend,
                ..PipelineDesc::fullscreen(&self.module, &self.layout, entry, format)
            })
        })
    }
}
