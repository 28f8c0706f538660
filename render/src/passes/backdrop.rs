//! The ground and the sky, drawn where no opaque surface is nearer.

use std::collections::HashMap;

use koma_core::frame::Shot;
use koma_core::model::Image;
use wgpu::BindingResource::TextureView;

use super::ShadowPass;
use super::globals::{self, Globals};
use crate::assets::{Kept, upload_image, white};
use crate::gpu::{self, Gpu, Recipe};
use crate::recorder::Pass;
use crate::targets::{SCENE_FORMAT, depth_test, multisampled};

const FLOOR_SHADOW: [&str; 2] = ["floor_corner", "floor_shadow"];

pub(crate) struct BackdropPass {
    module: wgpu::ShaderModule,
    textures: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    /// By their entry points and features, made at first use.
    pipelines: HashMap<([&'static str; 2], u32), wgpu::RenderPipeline>,
    shadow_mask: wgpu::TextureView,
    pictures: Kept<Image, wgpu::TextureView>,
    unused: wgpu::TextureView,
}

/// A bit for each, as in `backdrop.wgsl`. A software rasteriser would pay for those that a set lacks.
fn features_of(Shot { backdrop: sky, weather, .. }: &Shot) -> u32 {
    let amounts = [
        sky.stars,
        sky.sun_size,
        sky.clouds,
        weather.cloud_shadows.cover,
        weather.fog.density,
        weather.lut.is_some().into(),
    ];
    (0..).zip(amounts).map(|(bit, amount)| u32::from(amount > 0.0) << bit).sum()
}

impl BackdropPass {
    /// The scene's colour for a sky that is the same all over, which clearing to it draws.
    pub(crate) fn plain_sky(shot: &Shot) -> Option<wgpu::Color> {
        let sky = &shot.backdrop;
        let is_plain =
            [sky.haze, sky.horizon] == [sky.sky; 2] && features_of(shot) == 0 && shot.weather.picture.is_none();
        let [r, g, b] = sky.sky.to_array().map(|light| light.max(0.0).sqrt().into());
        (is_plain && !sky.is_clear).then_some(wgpu::Color { r, g, b, a: 1.0 })
    }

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

    fn cover(&mut self, gpu: &Gpu, pass: &mut Pass, entries: [&'static str; 2], features: u32) {
        pass.set_pipeline(self.pipelines.entry((entries, features)).or_insert_with(|| {
            let multiply = wgpu::BlendComponent {
                src_factor: wgpu::BlendFactor::Dst,
                dst_factor: wgpu::BlendFactor::Zero,
                operation: wgpu::BlendOperation::Add,
            };
            let mut recipe = Recipe::new(&self.module, &self.layout, entries, SCENE_FORMAT);
            recipe.target.blend =
                (entries == FLOOR_SHADOW).then_some(wgpu::BlendState { color: multiply, alpha: multiply });
            gpu.pipeline(Recipe {
                constants: &[("FEATURES", features.into())],
                depth: Some(depth_test(gpu, entries != FLOOR_SHADOW)),
                multisample: multisampled(false),
                ..recipe
            })
        }));
        pass.draw(0..3, 0..1);
    }

    pub(crate) fn draw(&mut self, gpu: &Gpu, pass: &mut Pass, shot: &Shot) {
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
            self.cover(gpu, pass, FLOOR_SHADOW, 0);
        }
        // From below, the ground is not there.
        if shot.backdrop.ground.is_some() && shot.view.eye.y > 0.0 {
            self.cover(gpu, pass, ["ground_corner", "ground"], features_of(shot));
        }
        if !shot.backdrop.is_clear && Self::plain_sky(shot).is_none() {
            self.cover(gpu, pass, ["sky_corner", sky], features_of(shot));
        }
    }
}
