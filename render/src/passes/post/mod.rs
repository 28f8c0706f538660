//! Depth of field, bloom, and then every other effect in one pass. What is off is not run.

mod uniforms;

use koma_core::base::Loaded;
use koma_core::frame::Frame;
use koma_core::model::Lut;
use wgpu::BindingResource::{Sampler, TextureView};

use self::uniforms::ShotUniform;
use crate::buffers::Scratch;
use crate::gpu::{self, Gpu, Recipe, RenderError};
use crate::recorder::Recorder;
use crate::targets::{PICTURE_FORMAT, SCENE_FORMAT, Targets};

const WGSL: [&str; 5] = [
    super::COMMON_WGSL,
    include_str!("inputs.wgsl"),
    include_str!("depth_of_field.wgsl"),
    include_str!("bloom.wgsl"),
    include_str!("effects.wgsl"),
];
/// Pixels along the shorter side, whatever the picture's own size.
const BLUR_SIDE: u32 = 360;
const BLOOM_SIDES: [u32; 6] = [256, 128, 64, 32, 16, 8];

/// The fragment shaders, each of which is a pass.
const RESOLVE: &str = "resolve";
const EFFECTS: &str = "effects";
const ENTRIES: [&str; 8] = [RESOLVE, "shrink_for_blur", "blur", "mix_blur", "bright_parts", "halve", "widen", EFFECTS];

pub(crate) struct PostPass {
    module: wgpu::ShaderModule,
    shared_layout: wgpu::BindGroupLayout,
    samples_layout: wgpu::BindGroupLayout,
    pictures_layout: wgpu::BindGroupLayout,
    /// For each of `ENTRIES`, made at first use.
    pipelines: [Option<wgpu::RenderPipeline>; ENTRIES.len()],
    sampler: wgpu::Sampler,
    settings: Scratch,
    shot: Scratch,
    lut_rows: Scratch,
    /// What `lut_rows` holds.
    lut: Option<Loaded<Lut>>,
}

/// One frame's run of passes.
struct Chain<'a> {
    post: &'a mut PostPass,
    gpu: &'a Gpu,
    recorder: &'a mut Recorder,
    targets: &'a mut Targets,
    shared: wgpu::BindGroup,
}

impl PostPass {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let layout = |bindings: &[wgpu::BindingType]| gpu.layout(wgpu::ShaderStages::FRAGMENT, bindings);
        let uniform = || Scratch::new(gpu, wgpu::BufferUsages::UNIFORM);
        Self {
            module: gpu.shader("post", &[&uniforms::settings_struct(), &WGSL.concat()]),
            shared_layout: layout(&[gpu::uniform(false), gpu::uniform(false), gpu::storage(true), gpu::SAMPLER]),
            samples_layout: layout(&[gpu::COLOR_SAMPLES, gpu::DEPTH_SAMPLES]),
            pictures_layout: layout(&[gpu::TEXTURE; 2]),
            pipelines: Default::default(),
            sampler: gpu.linear_sampler(wgpu::AddressMode::ClampToEdge),
            settings: uniform(),
            shot: uniform(),
            lut_rows: Scratch::new(gpu, wgpu::BufferUsages::STORAGE),
            lut: None,
        }
    }

    /// Takes the scene's samples to the picture.
    pub(crate) fn run(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        frame: &Frame,
        targets: &mut Targets,
    ) -> Result<(), RenderError> {
        if let Some(lut) = frame.effects.active_lut().filter(|&lut| self.lut.as_ref() != Some(lut)) {
            let rows = uniforms::lut_rows(lut);
            gpu.check_storage_size("the LUT", size_of_val(&*rows) as u64)?;
            self.lut_rows.write(gpu, &rows);
            self.lut = Some(lut.clone());
        }
        self.settings.write(gpu, &uniforms::settings(&frame.effects));
        self.shot.write(gpu, &[ShotUniform::new(frame, targets.size)]);
        let buffers = [&self.settings, &self.shot, &self.lut_rows].map(|scratch| scratch.buffer.as_entire_binding());
        let shared = gpu.bind(&self.shared_layout, buffers.into_iter().chain([Sampler(&self.sampler)]));

        let (samples, picture) = ([targets.scene.clone(), targets.depth_only.clone()], targets.picture.clone());
        let mut chain = Chain { post: self, gpu, recorder, targets, shared };
        let mut scene = chain.step(RESOLVE, [&samples[0], &samples[1]], None);
        if frame.effects.settings.blur > 0.0 {
            scene = chain.depth_of_field(&scene);
        }
        let bloom = (frame.effects.settings.bloom > 0.0).then(|| chain.bloom(&scene));
        chain.draw(EFFECTS, [&scene, bloom.as_ref().unwrap_or(&scene)], &picture);
        Ok(())
    }
}

impl Chain<'_> {
    fn depth_of_field(&mut self, scene: &wgpu::TextureView) -> wgpu::TextureView {
        let small = self.step("shrink_for_blur", [scene; 2], Some(BLUR_SIDE));
        let blurred = self.step("blur", [&small; 2], Some(BLUR_SIDE));
        self.step("mix_blur", [scene, &blurred], None)
    }

    fn bloom(&mut self, scene: &wgpu::TextureView) -> wgpu::TextureView {
        let (mut glow, mut levels) = (self.step("bright_parts", [scene; 2], Some(BLOOM_SIDES[0])), Vec::new());
        for sides in BLOOM_SIDES.windows(2) {
            let smaller = self.step("halve", [&glow; 2], Some(sides[1]));
            levels.push((std::mem::replace(&mut glow, smaller), sides[0]));
        }
        levels.iter().rev().fold(glow, |wider, (own, side)| self.step("widen", [&wider, own], Some(*side)))
    }

    /// Runs a pass into a texture of its own: the picture's size, or its shape with a given shorter side.
    fn step(&mut self, entry: &'static str, inputs: [&wgpu::TextureView; 2], side: Option<u32>) -> wgpu::TextureView {
        let target = self.targets.working(self.gpu, entry, side);
        self.draw(entry, inputs, &target);
        target
    }

    fn draw(&mut self, entry: &'static str, inputs: [&wgpu::TextureView; 2], target: &wgpu::TextureView) {
        let (post, gpu) = (&mut *self.post, self.gpu);
        let inputs_layout = if entry == RESOLVE { &post.samples_layout } else { &post.pictures_layout };
        let slot = ENTRIES.iter().position(|known| *known == entry).unwrap_or_default();
        let pipeline = post.pipelines[slot].get_or_insert_with(|| {
            let (layout, format) = (
                gpu.pipeline_layout(&[&post.shared_layout, inputs_layout]),
                if entry == EFFECTS { PICTURE_FORMAT } else { SCENE_FORMAT },
            );
            gpu.pipeline(Recipe::new(&post.module, &layout, ["corner", entry], format))
        });
        let mut pass = self.recorder.begin(entry, target, None);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.shared, &[]);
        pass.set_bind_group(1, &gpu.bind(inputs_layout, inputs.map(TextureView)), &[]);
        pass.draw(0..3, 0..1);
    }
}
