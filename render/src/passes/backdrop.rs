//! The ground and the sky, drawn where no opaque surface is nearer.

use koma_core::play::Shot;
use wgpu::BindingResource::{Sampler, TextureView};

use super::globals::{self, Globals};
use super::{ShadowPass, clouds};
use crate::gpu::{self, Gpu, Recipe, Shape, view_of};
use crate::targets::{SCENE_FORMAT, depth_test, multisampled};

pub(crate) struct BackdropPass {
    group: wgpu::BindGroup,
    ground: wgpu::RenderPipeline,
    floor_shadow: wgpu::RenderPipeline,
    sky: wgpu::RenderPipeline,
}

impl BackdropPass {
    pub(crate) fn new(gpu: &Gpu, globals: &Globals, shadow: &ShadowPass) -> Self {
        let billows =
            gpu.texture(wgpu::TextureFormat::R16Float, [clouds::SIZE as u32; 2], Shape::Uploaded { levels: 1 });
        gpu.upload(&billows, 0, bytemuck::cast_slice(&clouds::billows()));
        let [repeating, clamped] =
            [wgpu::AddressMode::Repeat, wgpu::AddressMode::ClampToEdge].map(|wrap| gpu.linear_sampler(wrap));
        let textures = gpu.layout(wgpu::ShaderStages::FRAGMENT, &[gpu::TEXTURE, gpu::SAMPLER].repeat(2));
        let resources =
            [TextureView(&view_of(&billows)), Sampler(&repeating), TextureView(&shadow.mask), Sampler(&clamped)];

        let module = gpu.shader(
            "backdrop",
            &[super::COMMON_WGSL, globals::WGSL, include_str!("backdrop.wgsl"), include_str!("sky.wgsl")],
        );
        let layout = gpu.pipeline_layout(&[&globals.layout, &textures]);
        let pipeline = |entries: [&str; 2]| {
            let recipe = Recipe::new(&module, &layout, entries, SCENE_FORMAT);
            gpu.pipeline(Recipe { depth: Some(depth_test(gpu, true)), multisample: multisampled(false), ..recipe })
        };
        let multiply = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::Dst,
            dst_factor: wgpu::BlendFactor::Zero,
            operation: wgpu::BlendOperation::Add,
        };
        let mut floor_shadow = Recipe::new(&module, &layout, ["floor_corner", "floor_shadow"], SCENE_FORMAT);
        floor_shadow.target.blend = Some(wgpu::BlendState { color: multiply, alpha: multiply });
        Self {
            floor_shadow: gpu.pipeline(Recipe {
                depth: Some(depth_test(gpu, false)),
                multisample: multisampled(false),
                ..floor_shadow
            }),
            group: gpu.bind(&textures, resources),
            ground: pipeline(["ground_corner", "ground"]),
            sky: pipeline(["sky_corner", "sky"]),
        }
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, shot: &Shot) {
        pass.set_bind_group(1, &self.group, &[]);
        if shot.scenery.is_some() && shot.lighting.shadow > 0.0 && shot.view.eye.y > 0.0 {
            pass.set_pipeline(&self.floor_shadow);
            pass.draw(0..3, 0..1);
        }
        // From below, the ground is not there.
        if shot.backdrop.ground.is_some() && shot.view.eye.y > 0.0 {
            pass.set_pipeline(&self.ground);
            pass.draw(0..3, 0..1);
        }
        pass.set_pipeline(&self.sky);
        pass.draw(0..3, 0..1);
    }
}
