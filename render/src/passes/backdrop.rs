//! The ground and the sky, drawn where no opaque surface is nearer.

use std::collections::HashMap;

use koma_core::frame::Shot;
use wgpu::BindingResource::TextureView;
use wgpu::BlendFactor;

use super::globals::{self, Globals};
use super::shadow::{self, Ground, ShadowMask};
use crate::assets::{ImageCache, white_texture};
use crate::commands::{Draw, Group};
use crate::gpu::{self, Gpu, PipelineDesc};
use crate::targets::{SCENE_FORMAT, blend, depth_test, multisampled};

/// The feature bits that only the ground has, after those of [`feature_bits`].
const UNEVEN_GROUND: u32 = 1 << 6;
const ROOFS: u32 = 1 << 7;

/// Each is one triangle over the whole picture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Plane {
    /// The figures' shadows on the scenery's floor, where that is level and at a height of zero.
    FloorShadow,
    Ground,
    PaintedSky,
    FlatPicture,
    Panorama,
}

pub(super) struct BackdropPass {
    module: wgpu::ShaderModule,
    group_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    /// By plane and feature bits, made at first use.
    pipelines: HashMap<(Plane, u32), wgpu::RenderPipeline>,
    pictures: ImageCache,
    no_picture: wgpu::TextureView,
}

/// A bit for each thing that the set has, as in `backdrop.wgsl`. A software rasteriser would pay for those that it lacks.
fn feature_bits(shot: &Shot) -> u32 {
    let Shot { backdrop, weather, .. } = shot;
    let features = [
        backdrop.stars > 0.0,
        backdrop.sun_size > 0.0,
        backdrop.clouds > 0.0,
        weather.cloud_shadows.cover > 0.0,
        weather.fog.density > 0.0,
        weather.lut.is_some(),
    ];
    (0..).zip(features).map(|(bit, is_present)| u32::from(is_present) << bit).sum()
}

/// Whether the sky is the same all over, so that clearing the scene draws it.
fn is_plain_sky(shot: &Shot) -> bool {
    let backdrop = &shot.backdrop;
    [backdrop.haze, backdrop.horizon] == [backdrop.sky; 2] && feature_bits(shot) == 0 && shot.weather.picture.is_none()
}

/// What the scene's target starts as: a plain sky, or else nothing, which lets everything through.
pub(super) fn clear_color(shot: &Shot) -> wgpu::Color {
    if shot.backdrop.is_clear || !is_plain_sky(shot) {
        return wgpu::Color { r: 0.0, g: 0.0, b: 0.0, a: 1.0 };
    }
    let [r, g, b] = shot.backdrop.sky.to_array().map(|light| light.max(0.0).sqrt().into());
    wgpu::Color { r, g, b, a: 0.0 }
}

impl BackdropPass {
    pub(super) fn new(gpu: &Gpu, globals: &Globals) -> Self {
        let group_layout = gpu.bind_group_layout(wgpu::ShaderStages::FRAGMENT, &[gpu::TEXTURE; 2]);
        Self {
            module: gpu.shader(
                "backdrop",
                &[globals::WGSL, shadow::LOOKUP_WGSL, include_str!("backdrop.wgsl"), include_str!("sky.wgsl")],
            ),
            layout: gpu.pipeline_layout(&[&globals.layout, &group_layout]),
            group_layout,
            pipelines: HashMap::new(),
            pictures: ImageCache::default(),
            no_picture: white_texture(gpu),
        }
    }

    pub(super) fn draws(
        &mut self,
        gpu: &Gpu,
        shot: &Shot,
        globals: &wgpu::BindGroup,
        shadows: Option<&ShadowMask>,
    ) -> Vec<Draw> {
        self.pictures.forget_dropped();
        let (sky, picture) = match &shot.weather.picture {
            Some((image, true)) => (Plane::Panorama, self.pictures.texture(gpu, image)),
            Some((image, false)) => (Plane::FlatPicture, self.pictures.texture(gpu, image)),
            None => (Plane::PaintedSky, self.no_picture.clone()),
        };
        let shadow_mask = shadows.map_or(&self.no_picture, |shadows| &shadows.texture);
        let textures = gpu.bind_group(&self.group_layout, [shadow_mask, &picture].map(TextureView));
        let mut draws = Vec::new();
        let mut add = |plane: Plane, features: u32| {
            let groups = vec![Group::new(globals), Group::new(&textures)];
            draws.push(Draw::fullscreen(self.pipeline(gpu, plane, features), groups));
        };

        // From below, the ground is not there.
        let is_above_ground = shot.view.eye.y > 0.0;
        let ground = shadows.map(|shadows| shadows.ground);
        if is_above_ground && shot.scenery.is_some() && ground == Some(Ground::Level) {
            add(Plane::FloorShadow, 0);
        }
        if is_above_ground && shot.backdrop.ground.is_some() {
            let uneven = if ground == Some(Ground::Uneven) { UNEVEN_GROUND } else { 0 };
            let roofs = if shot.weather.roofs.is_some() { ROOFS } else { 0 };
            add(Plane::Ground, feature_bits(shot) | uneven | roofs);
        }
        if !shot.backdrop.is_clear && !is_plain_sky(shot) {
            add(sky, feature_bits(shot));
        }
        draws
    }

    fn pipeline(&mut self, gpu: &Gpu, plane: Plane, features: u32) -> &wgpu::RenderPipeline {
        self.pipelines.entry((plane, features)).or_insert_with(|| {
            let (vertex_entry, fragment_entry) = match plane {
                Plane::FloorShadow => ("floor_vertex", "floor_shadow"),
                Plane::Ground => ("ground_vertex", "ground"),
                Plane::PaintedSky => ("sky_vertex", "sky"),
                Plane::FlatPicture => ("sky_vertex", "flat_picture"),
                Plane::Panorama => ("sky_vertex", "panorama"),
            };
            let is_shadow = plane == Plane::FloorShadow;
            let multiply = blend(BlendFactor::Dst, BlendFactor::Zero);
            gpu.pipeline(PipelineDesc {
                blend: is_shadow.then_some(wgpu::BlendState { color: multiply, alpha: multiply }),
                constants: &[("FEATURES", features.into()), ("HAS_ROOFS", (features & ROOFS != 0).into())],
                depth: Some(depth_test(gpu, !is_shadow)),
                multisample: multisampled(false),
                ..PipelineDesc::new(&self.module, &self.layout, vertex_entry, fragment_entry, SCENE_FORMAT)
            })
        })
    }
}
