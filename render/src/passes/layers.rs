//! Lays flat things over the finished shot, in display colour: a transition's fade, then titles, then the dialogue.

use bytemuck::{Pod, Zeroable};
use koma_core::base::Loaded;
use koma_core::frame::{Captions, Frame, Title};
use koma_core::model::Font;
use koma_core::text::{TextImage, Typesetter};
use wgpu::BindingResource::TextureView;

use super::FrameContext;
use super::fullscreen::FullscreenShader;
use crate::commands::{Draw, Group, PixelRect, RenderPass};
use crate::gpu::{self, Gpu};
use crate::targets::{PICTURE_FORMAT, PictureTarget};

/// As `Layer` in `layers.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LayerUniform {
    top_left: [u32; 2],
    opacity: f32,
}

/// A texture with straight alpha, and the pixels of the picture that it covers.
#[derive(Clone)]
struct Sprite {
    texture: wgpu::TextureView,
    rect: PixelRect,
}

impl Sprite {
    fn of_text(gpu: &Gpu, text: &TextImage) -> Self {
        let size = [text.image.width, text.image.height];
        let rect = PixelRect { top_left: text.corner.map(|pixels| pixels as u32), size };
        Self { texture: gpu.texture_from(PICTURE_FORMAT, size, &text.image.pixels), rect }
    }
}

struct SpriteLayer {
    pass_name: &'static str,
    sprite: Sprite,
    opacity: f32,
}

#[derive(PartialEq)]
enum Text {
    /// At full opacity, so that a title is not typeset again while it fades.
    Title(Title, Option<Loaded<Font>>),
    Captions(Captions),
}

struct TypesetText {
    text: Text,
    picture_size: [u32; 2],
    sprites: Vec<Sprite>,
}

pub(super) struct LayerPass {
    shader: FullscreenShader,
    typesetter: Typesetter,
    /// Words stay up for many frames, so those of the last frame that had any are kept.
    last_texts: Vec<TypesetText>,
}

impl LayerPass {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let bindings = [gpu::UNIFORM, gpu::TEXTURE];
        let blend = Some(wgpu::BlendState::ALPHA_BLENDING);
        Self {
            shader: FullscreenShader::new(gpu, "layers", include_str!("layers.wgsl"), &bindings, blend),
            typesetter: Typesetter::default(),
            last_texts: Vec::new(),
        }
    }

    pub(super) fn prepare(&mut self, context: &mut FrameContext, frame: &Frame, picture: &PictureTarget) {
        let gpu = context.gpu;
        let size = context.targets.size;
        for layer in fade(gpu, frame, size).into_iter().chain(self.text_layers(gpu, frame, size)) {
            let uniform = LayerUniform { top_left: layer.sprite.rect.top_left, opacity: layer.opacity };
            let uniform = gpu.buffer(&[uniform], wgpu::BufferUsages::UNIFORM);
            let resources = [uniform.as_entire_binding(), TextureView(&layer.sprite.texture)];
            let group = gpu.bind_group(&self.shader.group_layout, resources);
            let pipeline = self.shader.pipeline(gpu, "draw_sprite", picture.format);
            let draws = vec![Draw::fullscreen(pipeline, vec![Group::new(&group)])];
            context.add(RenderPass {
                scissor: Some(layer.sprite.rect),
                ..RenderPass::over(layer.pass_name, picture.color.clone(), draws)
            });
        }
    }

    fn text_layers(&mut self, gpu: &Gpu, frame: &Frame, picture_size: [u32; 2]) -> Vec<SpriteLayer> {
        let mut layers = Vec::new();
        let mut texts = Vec::new();
        let mut add = |pass_name: &'static str, text: Text, opacity: f32| {
            let sprites = self.sprites(gpu, &text, picture_size);
            layers.extend(sprites.iter().map(|sprite| SpriteLayer { pass_name, sprite: sprite.clone(), opacity }));
            texts.push(TypesetText { text, picture_size, sprites });
        };
        for title in &frame.titles {
            let mut solid = title.clone();
            solid.opacity = 1.0;
            add("titles", Text::Title(solid, frame.captions.font.clone()), title.opacity);
        }
        if !frame.captions.is_empty() {
            add("subtitles", Text::Captions(frame.captions.clone()), 1.0);
        }
        if !texts.is_empty() {
            self.last_texts = texts;
        }
        layers
    }

    fn sprites(&mut self, gpu: &Gpu, text: &Text, picture_size: [u32; 2]) -> Vec<Sprite> {
        if let Some(kept) = self.last_texts.iter().find(|kept| kept.text == *text && kept.picture_size == picture_size)
        {
            return kept.sprites.clone();
        }
        let pieces = match text {
            Text::Title(title, font) => self.typesetter.title(title, font.as_ref(), picture_size),
            Text::Captions(captions) => self.typesetter.captions(captions, picture_size),
        };
        pieces.iter().map(|piece| Sprite::of_text(gpu, piece)).collect()
    }
}

/// The plain colour that a fade or a flash passes through.
fn fade(gpu: &Gpu, frame: &Frame, size: [u32; 2]) -> Option<SpriteLayer> {
    let transition = frame.transition.as_ref()?;
    let opacity = transition.fade_opacity;
    let [red, green, blue] = transition.fade_color.0;
    (opacity > 0.0).then(|| {
        let texture = gpu.texture_from(PICTURE_FORMAT, [1, 1], &[red, green, blue, 255]);
        let sprite = Sprite { texture, rect: PixelRect { top_left: [0, 0], size } };
        SpriteLayer { pass_name: "transition", sprite, opacity }
    })
}
