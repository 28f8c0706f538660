//! Takes a scene with no post effects straight to the picture, and lays the subtitles over any picture.

use koma_core::play::Captions;
use koma_core::text::Typesetter;
use wgpu::BindingResource::TextureView;

use crate::gpu::{self, Gpu, Recipe, Shape, view_of};
use crate::recorder::Recorder;
use crate::targets::{PICTURE_FORMAT, Targets};

pub(crate) struct FinishPass {
    scene_layout: wgpu::BindGroupLayout,
    lettering_layout: wgpu::BindGroupLayout,
    resolve: wgpu::RenderPipeline,
    letter: wgpu::RenderPipeline,
    typesetter: Typesetter,
    /// A line stays up for many frames, so its pixels are kept.
    band: Option<Band>,
}

struct Band {
    captions: Captions,
    picture_size: [u32; 2],
    top: u32,
    height: u32,
    group: wgpu::BindGroup,
}

impl FinishPass {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let [scene_layout, lettering_layout] =
            [gpu::COLOR_SAMPLES, gpu::TEXTURE].map(|binding| gpu.layout(wgpu::ShaderStages::FRAGMENT, &[binding]));
        let module = gpu.shader("finish", &[super::COMMON_WGSL, include_str!("finish.wgsl")]);
        let pipeline = |group: &wgpu::BindGroupLayout, entry: &str, blend: Option<wgpu::BlendState>| {
            let (layout, target) =
                (gpu.pipeline_layout(&[group]), wgpu::ColorTargetState { blend, ..PICTURE_FORMAT.into() });
            gpu.pipeline(Recipe { target, ..Recipe::new(&module, &layout, ["corner", entry], PICTURE_FORMAT) })
        };
        Self {
            resolve: pipeline(&scene_layout, "resolve", None),
            letter: pipeline(&lettering_layout, "letter", Some(wgpu::BlendState::ALPHA_BLENDING)),
            scene_layout,
            lettering_layout,
            typesetter: Typesetter::default(),
            band: None,
        }
    }

    pub(crate) fn resolve(&self, gpu: &Gpu, recorder: &mut Recorder, targets: &Targets) {
        let mut pass = recorder.begin("resolve", &targets.picture, None);
        pass.set_pipeline(&self.resolve);
        pass.set_bind_group(0, &gpu.bind(&self.scene_layout, [TextureView(&targets.scene)]), &[]);
        pass.draw(0..3, 0..1);
    }

    pub(crate) fn subtitle(&mut self, gpu: &Gpu, recorder: &mut Recorder, captions: &Captions, targets: &Targets) {
        if captions.lines.is_empty() {
            return;
        }
        if !self.band.as_ref().is_some_and(|band| band.captions == *captions && band.picture_size == targets.size) {
            self.band = self.letter(gpu, captions, targets.size);
        }
        if let Some(band) = &self.band {
            let mut pass = recorder.begin_over("subtitles", &targets.picture);
            pass.set_viewport(0.0, band.top as f32, targets.size[0] as f32, band.height as f32, 0.0, 1.0);
            pass.set_pipeline(&self.letter);
            pass.set_bind_group(0, &band.group, &[]);
            pass.draw(0..3, 0..1);
        }
    }

    fn letter(&mut self, gpu: &Gpu, captions: &Captions, picture_size: [u32; 2]) -> Option<Band> {
        let lettering = self.typesetter.letter(captions, picture_size)?;
        let image = &lettering.image;
        let texture = gpu.texture(PICTURE_FORMAT, [image.width, image.height], Shape::Uploaded { levels: 1 });
        gpu.upload(&texture, 0, &image.pixels);
        let group = gpu.bind(&self.lettering_layout, [TextureView(&view_of(&texture))]);
        Some(Band { captions: captions.clone(), picture_size, top: lettering.top, height: image.height, group })
    }
}
