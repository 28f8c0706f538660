//! Mixes the outgoing cut's finished picture with the incoming one's, in display colour.

use glam::{UVec2, Vec2, Vec3};
use koma_core::frame::Reveal;
use wgpu::BindingResource::TextureView;

use super::FrameContext;
use super::fullscreen::FullscreenShader;
use crate::commands::{Draw, Group, Pass, RenderPass};
use crate::gpu::{self, Gpu};
use crate::targets::PictureTarget;

/// The width of a wipe's soft edge, as a share of the way that it goes.
const WIPE_EDGE: f32 = 0.06;

/// As `Transition` in `transition.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct TransitionUniform {
    wipe: Vec3,
    opacity: f32,
}

impl TransitionUniform {
    fn new(reveal: Reveal, size: [u32; 2]) -> Self {
        let Some(direction) = reveal.direction else { return Self { wipe: Vec3::Z, opacity: 1.0 - reveal.amount } };
        // All of these are in pixels along the wipe's direction.
        let extent = direction * UVec2::from(size).as_vec2();
        let start = extent.min(Vec2::ZERO).element_sum();
        let length = extent.abs().element_sum();
        let edge = WIPE_EDGE * length;
        let front = start + reveal.amount * length * (1.0 + WIPE_EDGE);
        Self { wipe: (direction / edge).extend(1.0 - front / edge), opacity: 1.0 }
    }
}

pub(super) struct TransitionPass {
    shader: FullscreenShader,
}

impl TransitionPass {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let bindings = [gpu::UNIFORM, gpu::TEXTURE, gpu::TEXTURE];
        Self { shader: FullscreenShader::new(gpu, "transition", include_str!("transition.wgsl"), &bindings, None) }
    }

    /// The pass to run once both pictures have been drawn.
    pub(super) fn prepare(
        &mut self,
        context: &FrameContext,
        reveal: Reveal,
        outgoing: &wgpu::TextureView,
        incoming: &wgpu::TextureView,
        output: &PictureTarget,
    ) -> Pass {
        let gpu = context.gpu;
        let uniform = gpu.buffer(&[TransitionUniform::new(reveal, context.targets.size)], wgpu::BufferUsages::UNIFORM);
        let resources = [uniform.as_entire_binding(), TextureView(outgoing), TextureView(incoming)];
        let group = gpu.bind_group(&self.shader.group_layout, resources);
        let draw = Draw::fullscreen(self.shader.pipeline(gpu, "mix_pictures", output.format), vec![Group::new(&group)]);
        RenderPass::clearing("transition", output.color.clone(), vec![draw]).into()
    }
}
