//! Takes a scene with no post effects straight to the picture.

use wgpu::BindingResource::TextureView;

use super::FrameContext;
use super::fullscreen::FullscreenShader;
use crate::commands::{Draw, Group, RenderPass};
use crate::gpu::{self, Gpu};
use crate::targets::PictureTarget;

/// What the picture's alpha says.
#[derive(Clone, Copy)]
pub(super) enum AlphaOutput {
    Opaque,
    /// How to lay a transparent frame over another picture.
    Premultiplied,
    /// The share of the pixel that is covered. Colour is straight, as an imposter's atlas wants it.
    Cutout,
}

pub(super) struct ResolvePass {
    shader: FullscreenShader,
}

impl ResolvePass {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let bindings = [gpu::MULTISAMPLED_COLOR];
        Self { shader: FullscreenShader::new(gpu, "resolve", include_str!("resolve.wgsl"), &bindings, None) }
    }

    pub(super) fn prepare(&mut self, context: &mut FrameContext, alpha: AlphaOutput, picture: &PictureTarget) {
        let entry = match alpha {
            AlphaOutput::Opaque => "resolve_opaque",
            AlphaOutput::Premultiplied => "resolve_premultiplied",
            AlphaOutput::Cutout => "resolve_cutout",
        };
        let group = context.gpu.bind_group(&self.shader.group_layout, [TextureView(&context.targets.scene)]);
        let draw = Draw::fullscreen(self.shader.pipeline(context.gpu, entry, picture.format), vec![Group::new(&group)]);
        context.add(RenderPass::clearing("resolve", picture.color.clone(), vec![draw]));
    }
}
