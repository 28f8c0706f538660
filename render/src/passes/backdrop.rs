//! The ground and the sky, drawn where no opaque surface is nearer.

use std::collections::HashMap;

use koma_core::model::Image;
use koma_core::play::Shot;
use wgpu::BindingResource::TextureView;

use super::ShadowPass;
use super::globals::{self, Globals};
use crate::assets::{Kept, upload_image, white};
use crate::gpu::{self, Gpu, Recipe};
use crate::targets::{SCENE_FORMAT, depth_test, multisampled};

const FLOOR_SHADOW: [&str; 2] = ["floor_corner", "floor_shadow"];

pub(crate) struct BackdropPass {
    module: wgpu::ShaderModule,
    textures: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    /// By their entry points, made at first use.
    pipelines: HashMap<[&'static str; 2], wgpu::RenderPipeline>,
    shadow_mask: wgpu::TextureView,
    pictures: Kept<Image, wgpu::TextureView>,
    unused: wgpu::TextureView,
}

impl BackdropPass {
    pub(crate) fn new(gpu: &Gpu, globals: &Globals, shadow: &ShadowPass) -> Self {
        let textures = gpu.layout(wgpu::ShaderStages::FRAGMENT, &[gpu::TEXTURE; 2]);
        Self {
            module: gpu.shader("backdrop", &[globals::WGSL, include_str!("backdrop.wgsl"), include_str!("sky.wgsl")]),
            layout: gpu.pipeline_layout(&[&globals.layout, &textures]),
            textures,
            pipelines: HashMap::new(),
            shadow_mask: shadow.mask.clone(),
            pictures: Kept::default(),
            unused: white(gpu),
        }
    }

    fn cover(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, entries: [&'static str; 2]) {
        pass.set_pipeline(self.pipelines.entry(entries).or_insert_with(|| {
            let multiply = wgpu::BlendComponent {
                src_factor: wgpu::BlendFactor::Dst,
                dst_factor: wgpu::BlendFactor::Zero,
                operation: wgpu::BlendOperation::Add,
            };
            let mut recipe = Recipe::new(&self.module, &self.layout, entries, SCENE_FORMAT);
            recipe.target.blend =
                (entries == FLOOR_SHADOW).then_some(wgpu::BlendState { color: multiply, alpha: multiply });
            gpu.pipeline(Recipe {
                depth: Some(depth_test(gpu, entries != FLOOR_SHADOW)),
                multisample: multisampled(false),
                ..recipe
            })
        }));
        pass.draw(0..3, 0..1);
    }

    pub(crate) fn draw(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, shot: &Shot) {
        self.pictures.forget_dropped();
        let (picture, sky) = match &shot.weather.picture {
            Some((image, goes_round)) => (
                &*self.pictures.get(image, || upload_image(gpu, image, true)),
                if *goes_round { "panorama" } else { "flat_picture" },
            ),
            None => (&self.unused, "sky"),
        };
        pass.set_bind_group(1, &gpu.bind(&self.textures, [&self.shadow_mask, picture].map(TextureView)), &[]);
        if shot.scenery.is_some() && shot.lighting.shadow > 0.0 && shot.view.eye.y > 0.0 {
            self.cover(gpu, pass, FLOOR_SHADOW);
        }
        // From below, the ground is not there.
        if shot.backdrop.ground.is_some() && shot.view.eye.y > 0.0 {
            self.cover(gpu, pass, ["ground_corner", "ground"]);
        }
        if !shot.backdrop.is_clear {
            self.cover(gpu, pass, ["sky_corner", sky]);
        }
    }
}
