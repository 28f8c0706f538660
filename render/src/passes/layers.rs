//! Lays flat things over the finished shot, in display colour: a transition, then titles, then the dialogue.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use koma_core::base::Loaded;
use koma_core::frame::{Captions, Frame, Reveal, Title};
use koma_core::model::{Font, Image};
use koma_core::text::{TextImage, Typesetter};
use wgpu::BindingResource::TextureView;

use crate::buffers::Uniforms;
use crate::gpu::{self, Gpu, Recipe, Shape, view_of};
use crate::recorder::Recorder;
use crate::targets::{PICTURE_FORMAT, Targets};

/// The width of a wipe's soft edge, as a share of the way that it goes.
const WIPE_EDGE: f32 = 0.06;
const KEEP_ALL: [f32; 4] = [0.0, 0.0, 1.0, 0.0];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LayerUniform {
    corner: [i32; 2],
    opacity: [f32; 2],
    keep: [f32; 4],
}

/// A texture, and the pixels of the picture that it covers.
#[derive(Clone)]
struct Sprite {
    texture: wgpu::TextureView,
    corner: [i32; 2],
    size: [u32; 2],
}

/// The name of its pass, what it draws, and its opacity with the plane that it is kept behind.
type Layer = (&'static str, Sprite, (f32, [f32; 4]));

/// What some sprites were made from.
#[derive(PartialEq)]
enum Source {
    /// At full opacity.
    Title(Title, Option<Loaded<Font>>),
    Captions(Captions),
}

pub(crate) struct LayerPass {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    uniforms: Uniforms<LayerUniform>,
    typesetter: Typesetter,
    /// Words stay up for many frames, so those of the last frame that had any are kept, with its size.
    kept: Vec<(Source, [u32; 2], Vec<Sprite>)>,
}

impl Sprite {
    fn new(gpu: &Gpu, image: &Image, corner: [i32; 2]) -> Self {
        let size = [image.width, image.height];
        let texture = gpu.texture(PICTURE_FORMAT, size, Shape::Uploaded { levels: 1 });
        gpu.upload(&texture, 0, &image.pixels);
        Self { texture: view_of(&texture), corner, size }
    }
}

/// The outgoing picture's opacity, and the plane that a wipe keeps it behind.
fn remaining(reveal: Reveal, size: [u32; 2]) -> (f32, [f32; 4]) {
    let Some(direction) = reveal.direction else { return (1.0 - reveal.amount, KEEP_ALL) };
    let size = UVec2::from(size).as_vec2();
    let (start, way) = ((direction * size).min(Vec2::ZERO).element_sum(), (direction * size).abs().element_sum());
    let (edge, front) = (WIPE_EDGE * way, start + reveal.amount * way * (1.0 + WIPE_EDGE));
    (1.0, [direction.x / edge, direction.y / edge, 1.0 - front / edge, 0.0])
}

impl LayerPass {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let layout = gpu.layout(wgpu::ShaderStages::FRAGMENT, &[gpu::uniform(true), gpu::TEXTURE]);
        let (module, groups) =
            (gpu.shader("layers", &[super::COMMON_WGSL, include_str!("layers.wgsl")]), gpu.pipeline_layout(&[&layout]));
        let target = wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..PICTURE_FORMAT.into() };
        let pipeline =
            gpu.pipeline(Recipe { target, ..Recipe::new(&module, &groups, ["corner", "lay"], PICTURE_FORMAT) });
        Self { layout, pipeline, uniforms: Uniforms::new(gpu), typesetter: Typesetter::default(), kept: Vec::new() }
    }

    /// `outgoing` is the picture of the frame that `frame` is crossing from.
    pub(crate) fn run(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        frame: &Frame,
        outgoing: Option<&Image>,
        targets: &Targets,
    ) {
        let (size, mut layers) = (targets.size, Vec::new());
        if let Some(crossing) = &frame.transition {
            if let Some((image, (_, reveal))) = outgoing.zip(crossing.outgoing.as_ref()) {
                layers.push(("transition", Sprite::new(gpu, image, [0; 2]), remaining(*reveal, size)));
            }
            if crossing.fade_opacity >= f32::MIN_POSITIVE {
                let texel = Image { width: 1, height: 1, pixels: [&crossing.fade_color.0[..], &[255]].concat() };
                layers.push((
                    "transition",
                    Sprite { size, ..Sprite::new(gpu, &texel, [0; 2]) },
                    (crossing.fade_opacity, KEEP_ALL),
                ));
            }
        }
        layers.extend(self.words(gpu, frame, size));

        let uniform = |(_, sprite, (opacity, keep)): &Layer| LayerUniform {
            corner: sprite.corner,
            opacity: [*opacity; 2],
            keep: *keep,
        };
        let offsets: Vec<u32> = layers.iter().map(|layer| self.uniforms.push(&uniform(layer))).collect();
        let uniforms = self.uniforms.flush(gpu);
        for ((name, sprite, _), offset) in layers.iter().zip(offsets) {
            let mut pass = recorder.begin_over(name, &targets.picture, None);
            pass.set_scissor_rect(sprite.corner[0] as u32, sprite.corner[1] as u32, sprite.size[0], sprite.size[1]);
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(
                0,
                &gpu.bind(&self.layout, [uniforms.clone(), TextureView(&sprite.texture)]),
                &[offset],
            );
            pass.draw(0..3, 0..1);
        }
    }

    fn words(&mut self, gpu: &Gpu, frame: &Frame, size: [u32; 2]) -> Vec<Layer> {
        let titles = frame.titles.iter().map(|title| {
            let mut solid = title.clone();
            solid.opacity = 1.0;
            ("titles", Source::Title(solid, frame.captions.font.clone()), title.opacity)
        });
        let captions =
            (!frame.captions.is_empty()).then(|| ("subtitles", Source::Captions(frame.captions.clone()), 1.0));
        let (mut layers, mut used) = (Vec::new(), Vec::new());
        for (name, source, opacity) in titles.chain(captions) {
            let known = self.kept.iter().find(|(own, own_size, _)| (own, *own_size) == (&source, size));
            let sprites: Vec<Sprite> = known.map(|(.., sprites)| sprites.clone()).unwrap_or_else(|| {
                let pieces: Vec<TextImage> = match &source {
                    Source::Title(title, font) => self.typesetter.title(title, font.as_ref(), size),
                    Source::Captions(captions) => self.typesetter.captions(captions, size),
                };
                pieces.iter().map(|piece| Sprite::new(gpu, &piece.image, piece.corner)).collect()
            });
            layers.extend(sprites.iter().map(|sprite| (name, sprite.clone(), (opacity, KEEP_ALL))));
            used.push((source, size, sprites));
        }
        if !used.is_empty() {
            self.kept = used;
        }
        layers
    }
}
