//! Depth of field, bloom, and then every other effect in one pass. What is off is not run.

mod uniforms;

use std::collections::HashMap;

use koma_core::frame::Frame;
use koma_core::model::Lut;
use wgpu::BindingResource::{Sampler, TextureView};

use self::uniforms::ShotUniform;
use super::{COMMON_WGSL, FrameContext};
use crate::assets::AssetCache;
use crate::commands::{Draw, Group, RenderPass};
use crate::gpu::{self, Gpu, PipelineDesc};
use crate::targets::PictureTarget;
use crate::{RenderError, messages};

const WGSL: [&str; 5] = [
    COMMON_WGSL,
    include_str!("inputs.wgsl"),
    include_str!("depth_of_field.wgsl"),
    include_str!("bloom.wgsl"),
    include_str!("effects.wgsl"),
];
/// Pixels along the shorter side, whatever the picture's own size.
const BLUR_SIDE: u32 = 360;
const BLOOM_SIDES: [u32; 6] = [256, 128, 64, 32, 16, 8];

/// The one step that reads the scene's samples. Each step's name is that of its fragment shader.
const RESOLVE: &str = "resolve";

/// All that tells one post pipeline from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PipelineKey {
    step: &'static str,
    is_transparent: bool,
    format: wgpu::TextureFormat,
}

pub(super) struct PostPass {
    module: wgpu::ShaderModule,
    settings_layout: wgpu::BindGroupLayout,
    samples_layout: wgpu::BindGroupLayout,
    pictures_layout: wgpu::BindGroupLayout,
    /// Made at first use.
    pipelines: HashMap<PipelineKey, wgpu::RenderPipeline>,
    sampler: wgpu::Sampler,
    luts: AssetCache<Lut, wgpu::Buffer>,
    no_lut: wgpu::Buffer,
}

impl PostPass {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let layout = |bindings: &[wgpu::BindingType]| gpu.bind_group_layout(wgpu::ShaderStages::FRAGMENT, bindings);
        Self {
            module: gpu.shader("post", &[&uniforms::settings_struct(), &WGSL.concat()]),
            settings_layout: layout(&[gpu::UNIFORM, gpu::UNIFORM, gpu::STORAGE, gpu::SAMPLER]),
            samples_layout: layout(&[gpu::MULTISAMPLED_COLOR, gpu::MULTISAMPLED_DEPTH]),
            pictures_layout: layout(&[gpu::TEXTURE; 2]),
            pipelines: HashMap::new(),
            sampler: gpu.linear_sampler(wgpu::AddressMode::ClampToEdge),
            luts: AssetCache::default(),
            no_lut: gpu.blank_buffer(0, wgpu::BufferUsages::STORAGE),
        }
    }

    /// Takes the scene's samples to the picture.
    pub(super) fn prepare(
        &mut self,
        context: &mut FrameContext,
        frame: &Frame,
        picture: &PictureTarget,
    ) -> Result<(), RenderError> {
        let settings = self.settings_group(context.gpu, frame, context.targets.size)?;
        let color_samples = context.targets.scene.clone();
        let depth_samples = context.targets.depth_only.clone();
        let is_transparent = frame.shot.backdrop.is_clear;
        let mut chain = Chain { post: self, context, settings, is_transparent };

        let mut scene = chain.step(RESOLVE, [&color_samples, &depth_samples], None);
        // Depth of field keeps its amount in alpha, which a transparent frame needs for itself.
        if frame.effects.settings.blur > 0.0 && !is_transparent {
            scene = chain.depth_of_field(&scene);
        }
        let bloom = (frame.effects.settings.bloom > 0.0).then(|| chain.bloom(&scene));
        chain.step_into("effects", [&scene, bloom.as_ref().unwrap_or(&scene)], picture);
        Ok(())
    }

    fn settings_group(&mut self, gpu: &Gpu, frame: &Frame, size: [u32; 2]) -> Result<wgpu::BindGroup, RenderError> {
        self.luts.forget_dropped();
        let lut_rows = match frame.effects.active_lut() {
            Some(lut) => self.luts.get_or_try_insert_with(lut, || upload_lut(gpu, lut))?,
            None => &self.no_lut,
        };
        let settings = gpu.buffer(&uniforms::settings(&frame.effects), wgpu::BufferUsages::UNIFORM);
        let shot = gpu.buffer(&[ShotUniform::new(frame, size)], wgpu::BufferUsages::UNIFORM);
        let buffers = [&settings, &shot, lut_rows].map(wgpu::Buffer::as_entire_binding);
        Ok(gpu.bind_group(&self.settings_layout, buffers.into_iter().chain([Sampler(&self.sampler)])))
    }
}

fn upload_lut(gpu: &Gpu, lut: &Lut) -> Result<wgpu::Buffer, RenderError> {
    let rows = uniforms::lut_rows(lut);
    gpu.check_storage_size(messages::buffer_lut(), size_of_val(&*rows) as u64)?;
    Ok(gpu.buffer(&rows, wgpu::BufferUsages::STORAGE))
}

/// One frame's run of post passes, each of which reads two textures.
struct Chain<'a, 'frame> {
    post: &'a mut PostPass,
    context: &'a mut FrameContext<'frame>,
    settings: wgpu::BindGroup,
    is_transparent: bool,
}

impl Chain<'_, '_> {
    fn depth_of_field(&mut self, scene: &wgpu::TextureView) -> wgpu::TextureView {
        let small = self.step("shrink_for_blur", [scene; 2], Some(BLUR_SIDE));
        let blurred = self.step("blur", [&small; 2], Some(BLUR_SIDE));
        self.step("mix_blur", [scene, &blurred], None)
    }

    /// Halves the bright parts again and again, and then mixes each level into the next larger one.
    fn bloom(&mut self, scene: &wgpu::TextureView) -> wgpu::TextureView {
        let mut glow = self.step("bright_parts", [scene; 2], Some(BLOOM_SIDES[0]));
        let mut larger_levels = Vec::new();
        for &[side, half_side] in BLOOM_SIDES.array_windows() {
            let smaller = self.step("halve", [&glow; 2], Some(half_side));
            larger_levels.push((glow, side));
            glow = smaller;
        }
        for (level, side) in larger_levels.into_iter().rev() {
            glow = self.step("widen", [&glow, &level], Some(side));
        }
        glow
    }

    /// Runs a step into a texture of its own: the picture's size, or its shape with a given shorter side.
    fn step(&mut self, step: &'static str, inputs: [&wgpu::TextureView; 2], side: Option<u32>) -> wgpu::TextureView {
        let target = self.context.targets.intermediate(self.context.gpu, step, side);
        self.step_into(step, inputs, &PictureTarget::from(&target));
        target
    }

    fn step_into(&mut self, step: &'static str, inputs: [&wgpu::TextureView; 2], target: &PictureTarget) {
        let gpu = self.context.gpu;
        let post = &mut *self.post;
        let inputs_layout = if step == RESOLVE { &post.samples_layout } else { &post.pictures_layout };
        let key = PipelineKey { step, is_transparent: self.is_transparent, format: target.format };
        let pipeline = post.pipelines.entry(key).or_insert_with(|| {
            let layout = gpu.pipeline_layout(&[&post.settings_layout, inputs_layout]);
            gpu.pipeline(PipelineDesc {
                constants: &[("TRANSPARENT", key.is_transparent.into())],
                ..PipelineDesc::fullscreen(&post.module, &layout, step, key.format)
            })
        });
        let inputs = gpu.bind_group(inputs_layout, inputs.map(TextureView));
        let draw = Draw::fullscreen(pipeline, vec![Group::new(&self.settings), Group::new(&inputs)]);
        self.context.add(RenderPass::clearing(step, target.color.clone(), vec![draw]));
    }
}
