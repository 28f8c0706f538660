//! Takes a scene with no post effects straight to the picture.

use wgpu::BindingResource::TextureView;

use crate::gpu::{self, Gpu, Recipe};
use crate::recorder::Recorder;
use crate::targets::{PICTURE_FORMAT, Targets};

pub(crate) struct FinishPass {
    layout: wgpu::BindGroupLayout,
    /// For a scene with a sky, and for one that is clear.
    pipelines: [wgpu::RenderPipeline; 2],
}

impl FinishPass {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let layout = gpu.layout(wgpu::ShaderStages::FRAGMENT, &[gpu::COLOR_SAMPLES]);
        let module = gpu.shader("finish", &[super::COMMON_WGSL, include_str!("finish.wgsl")]);
        let groups = gpu.pipeline_layout(&[&layout]);
        let pipeline = |entry: &str| gpu.pipeline(Recipe::new(&module, &groups, ["corner", entry], PICTURE_FORMAT));
        Self { pipelines: ["resolve", "cut_out"].map(pipeline), layout }
    }

    pub(crate) fn resolve(&self, gpu: &Gpu, recorder: &mut Recorder, targets: &Targets, is_clear: bool) {
        let mut pass = recorder.begin("resolve", &targets.picture, None);
        pass.set_pipeline(&self.pipelines[usize::from(is_clear)]);
        pass.set_bind_group(0, &gpu.bind(&self.layout, [TextureView(&targets.scene)]), &[]);
        pass.draw(0..3, 0..1);
    }
}
