//! Takes a scene with no post effects straight to the picture.

use wgpu::BindingResource::TextureView;

use crate::gpu::{self, Gpu, Recipe};
use crate::recorder::Recorder;
use crate::targets::{PICTURE_FORMAT, Targets};

pub(crate) struct FinishPass {
    layout: wgpu::BindGroupLayout,
    resolve: wgpu::RenderPipeline,
}

impl FinishPass {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let layout = gpu.layout(wgpu::ShaderStages::FRAGMENT, &[gpu::COLOR_SAMPLES]);
        let module = gpu.shader("finish", &[super::COMMON_WGSL, include_str!("finish.wgsl")]);
        let groups = gpu.pipeline_layout(&[&layout]);
        Self { resolve: gpu.pipeline(Recipe::new(&module, &groups, ["corner", "resolve"], PICTURE_FORMAT)), layout }
    }

    pub(crate) fn resolve(&self, gpu: &Gpu, recorder: &mut Recorder, targets: &Targets) {
        let mut pass = recorder.begin("resolve", &targets.picture, None);
        pass.set_pipeline(&self.resolve);
        pass.set_bind_group(0, &gpu.bind(&self.layout, [TextureView(&targets.scene)]), &[]);
        pass.draw(0..3, 0..1);
    }
}
