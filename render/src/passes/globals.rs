//! The camera, light, backdrop and weather, as every pass that draws the scene sees them.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};
use half::f16;
use koma_core::base::color::{decode_srgb, encode_srgb};
use koma_core::frame::{Cutaway, RoofMap, Shot};
use koma_core::model::Lut;
use wgpu::BindingResource::{Sampler, TextureView};

use super::clouds::CloudNoise;
use super::shadow;
use crate::assets::{AssetCache, white_texture};
use crate::gpu::{self, Gpu, TextureKind, view_of};

pub(super) const WGSL: &str =
    concat!(include_str!("common.wgsl"), include_str!("globals.wgsl"), include_str!("weather.wgsl"));
/// Widths of the cloud texture a second.
const SKY_DRIFT_SPEED: f64 = 0.0015;
/// Along each axis of a set's LUT, whatever its own size.
const LUT_STEPS: u32 = 48;
/// Metres by which a floor's image lies over whatever ground is outside a cut wall.
const FLOOR_LIFT: f32 = 0.005;

/// As `Globals` in `globals.wgsl`, which describes the members. A `Vec4` here is a `vec3f` there, with its padding.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GlobalsUniform {
    eye_to_clip: Mat4,
    eye_to_shadow: Mat4,
    eye: Vec3,
    sky_drift: f32,
    right: Vec4,
    up: Vec4,
    forward: Vec4,
    light_direction: Vec3,
    shadow: f32,
    light_color: Vec4,
    ambient_sky: Vec4,
    ambient_ground: Vec4,
    sky: Vec3,
    clouds: f32,
    horizon: Vec3,
    stars: f32,
    ground: Vec3,
    tiles: f32,
    haze: Vec4,
    cloud_light: Vec4,
    cloud_shade: Vec4,
    sun_color: Vec4,
    sun_direction: Vec3,
    sun_size: f32,
    fog_color: Vec3,
    fog_start: f32,
    cloud_shadow: Vec3,
    cloud_threshold: f32,
    cloud_drift: Vec2,
    cloud_scale: f32,
    fog_density: f32,
    picture_size: Vec2,
    room_depth: f32,
    room_lamps: f32,
    lut_weight: f32,
    cutaway_floor: f32,
    shadow_heights: Vec2,
    cutaway_plane: Vec4,
    floor_mirror: Vec3,
    floor_lift: f32,
    roof_origin: Vec3,
    roof_scale: f32,
}

impl GlobalsUniform {
    fn new(shot: &Shot, [width, height]: [u32; 2], cloud_noise: &CloudNoise) -> Self {
        let Shot { view, lighting, backdrop, weather, .. } = shot;
        let picture_size = Vec2::new(width as f32, height as f32);
        let aspect = picture_size.x / picture_size.y;
        let half_extent = view.half_extent(aspect);
        let cloud_shadows = &weather.cloud_shadows;
        let cloud_scale = CloudNoise::CLOUD_WIDTH / cloud_shadows.size.max(1e-3);
        let padded = |vector: Vec3| vector.extend(0.0);
        let floor_extension = shot.cutaway_fit().and_then(|fitted| Some((fitted.cutaway, fitted.floor.as_ref()?)));
        let floor_mirror = floor_extension.map_or(Vec3::ZERO, |(cutaway, floor)| {
            let outwards = cutaway.normal.with_y(0.0);
            -outwards / outwards.length_squared() * (1.0 + floor.stretch)
        });
        // The foot of the wall would stand up through the floor's image.
        let lowered = if floor_extension.is_some() { Cutaway::FLOOR_MARGIN - 0.25 * FLOOR_LIFT } else { 0.0 };
        Self {
            eye_to_clip: view.view_to_clip(aspect) * Mat4::from_quat(view.rotation.inverse()),
            eye_to_shadow: shadow::world_to_mask(shot) * Mat4::from_translation(view.eye),
            eye: view.eye,
            sky_drift: (shot.seconds * SKY_DRIFT_SPEED).rem_euclid(1.0) as f32,
            right: padded(view.rotation * (Vec3::X * half_extent.x)),
            up: padded(view.rotation * (Vec3::Y * half_extent.y)),
            forward: padded(view.rotation * Vec3::NEG_Z),
            light_direction: lighting.direction,
            shadow: lighting.shadow,
            light_color: padded(lighting.color),
            ambient_sky: padded(lighting.sky),
            ambient_ground: padded(lighting.ground),
            sky: backdrop.sky,
            clouds: backdrop.clouds,
            horizon: backdrop.horizon,
            stars: backdrop.stars,
            ground: backdrop.ground.unwrap_or_default(),
            tiles: backdrop.tiles,
            haze: padded(backdrop.haze),
            cloud_light: padded(backdrop.cloud_light),
            cloud_shade: padded(backdrop.cloud_shade),
            sun_color: padded(backdrop.sun_color),
            sun_direction: backdrop.sun_direction,
            sun_size: backdrop.sun_size,
            fog_color: weather.fog.color,
            fog_start: weather.fog.start,
            cloud_shadow: cloud_shadows.color,
            cloud_threshold: cloud_noise.threshold_for(cloud_shadows.cover),
            cloud_drift: (cloud_shadows.drift * cloud_scale).fract(),
            cloud_scale,
            fog_density: weather.fog.density,
            picture_size,
            room_depth: weather.interior.as_ref().map_or(0.0, |interior| interior.depth),
            room_lamps: weather.interior.as_ref().map_or(0.0, |interior| interior.lamps),
            lut_weight: weather.lut_weight,
            cutaway_floor: shot.cutaway.map_or(0.0, |cutaway| cutaway.floor - lowered - view.eye.y),
            shadow_heights: shadow::height_range(shot) - view.eye.y,
            cutaway_plane: shot
                .cutaway
                .map_or(Vec4::ZERO, |cutaway| cutaway.normal.extend(cutaway.normal.dot(view.eye - cutaway.point))),
            floor_mirror,
            floor_lift: FLOOR_LIFT,
            roof_origin: weather
                .roofs
                .as_ref()
                .map_or(Vec3::ZERO, |roofs| Vec3::new(roofs.center.x, roofs.base, roofs.center.y) - view.eye),
            roof_scale: RoofMap::WIDTH.recip(),
        }
    }
}

/// Makes bind group zero of the scene's pipelines.
pub(super) struct Globals {
    pub(super) layout: wgpu::BindGroupLayout,
    cloud_noise: CloudNoise,
    identity_lut: wgpu::TextureView,
    luts: AssetCache<Lut, wgpu::TextureView>,
    no_roofs: wgpu::TextureView,
    roofs: AssetCache<Vec<f32>, wgpu::TextureView>,
    repeat_sampler: wgpu::Sampler,
    clamp_sampler: wgpu::Sampler,
}

impl Globals {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            layout: gpu.bind_group_layout_by_stage(&[
                (wgpu::ShaderStages::VERTEX_FRAGMENT, &[gpu::UNIFORM]),
                (
                    wgpu::ShaderStages::FRAGMENT,
                    &[gpu::TEXTURE, gpu::VOLUME_TEXTURE, gpu::TEXTURE, gpu::SAMPLER, gpu::SAMPLER],
                ),
            ]),
            cloud_noise: CloudNoise::new(gpu),
            identity_lut: lut_texture(gpu, 2, |color| color),
            luts: AssetCache::default(),
            no_roofs: white_texture(gpu),
            roofs: AssetCache::default(),
            repeat_sampler: gpu.linear_sampler(wgpu::AddressMode::Repeat),
            clamp_sampler: gpu.linear_sampler(wgpu::AddressMode::ClampToEdge),
        }
    }

    pub(super) fn bind_group(&mut self, gpu: &Gpu, shot: &Shot, size: [u32; 2]) -> wgpu::BindGroup {
        self.luts.forget_dropped();
        let lut = match &shot.weather.lut {
            Some(lut) => self.luts.get_or_insert_with(lut, || lut_texture(gpu, LUT_STEPS, |color| lut.apply(color))),
            None => &self.identity_lut,
        };
        self.roofs.forget_dropped();
        let roofs = match &shot.weather.roofs {
            Some(roofs) => self.roofs.get_or_insert_with(&roofs.heights, || roof_texture(gpu, roofs)),
            None => &self.no_roofs,
        };
        let uniform = gpu.buffer(&[GlobalsUniform::new(shot, size, &self.cloud_noise)], wgpu::BufferUsages::UNIFORM);
        let resources = [
            uniform.as_entire_binding(),
            TextureView(&self.cloud_noise.texture),
            TextureView(lut),
            TextureView(roofs),
            Sampler(&self.repeat_sampler),
            Sampler(&self.clamp_sampler),
        ];
        gpu.bind_group(&self.layout, resources)
    }
}

fn roof_texture(gpu: &Gpu, roofs: &RoofMap) -> wgpu::TextureView {
    let texel =
        |&height: &f32| [height, f32::from(height > 0.0)].map(|value| f16::from_f32(value).min(f16::MAX).to_bits());
    let texels: Vec<[u16; 2]> = roofs.heights.iter().map(texel).collect();
    gpu.texture_from(wgpu::TextureFormat::Rg16Float, [RoofMap::SIDE as u32; 2], bytemuck::cast_slice(&texels))
}

/// A table from the scene's colour to the scene's colour. `grade` itself works on display colour, as a LUT does.
fn lut_texture(gpu: &Gpu, steps: u32, grade: impl Fn(Vec3) -> Vec3) -> wgpu::TextureView {
    let texel = |index: u32| {
        let cell = glam::uvec3(index % steps, index / steps % steps, index / steps / steps);
        let stored = cell.as_vec3() / (steps - 1) as f32;
        let graded = grade((stored * stored).map(encode_srgb)).map(|channel| decode_srgb(channel).sqrt());
        graded.extend(1.0).to_array().map(|channel| f16::from_f32(channel).to_bits())
    };
    let texels: Vec<[u16; 4]> = (0..steps.pow(3)).map(texel).collect();
    let texture = gpu.texture(wgpu::TextureFormat::Rgba16Float, [steps; 2], TextureKind::Volume);
    gpu.upload(&texture, 0, bytemuck::cast_slice(&texels));
    view_of(&texture)
}
