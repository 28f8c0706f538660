//! The camera, light, backdrop and weather, as every pass that draws the scene sees them.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use half::f16;
use koma_core::base::color::{decode_srgb, encode_srgb};
use koma_core::frame::Shot;
use koma_core::model::Lut;
use wgpu::BindingResource::{Sampler, TextureView};

use super::clouds::Billows;
use super::shadow;
use crate::assets::Kept;
use crate::buffers::Scratch;
use crate::gpu::{self, Gpu, Shape, view_of};

pub(super) const WGSL: &str =
    concat!(include_str!("common.wgsl"), include_str!("globals.wgsl"), include_str!("weather.wgsl"));
/// Widths of the cloud texture a second.
const CLOUD_SPEED: f64 = 0.0015;
/// Along each axis of a set's LUT, whatever its own size.
const LUT_STEPS: u32 = 48;

/// As in `globals.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniform {
    eye_to_clip: Mat4,
    eye_to_shadow: Mat4,
    eye_and_drift: Vec4,
    right_up_forward: [Vec4; 3],
    lighting: [Vec4; 4],
    backdrop: [Vec4; 8],
    weather: [Vec4; 5],
}

pub(crate) struct Globals {
    pub(super) layout: wgpu::BindGroupLayout,
    pub(crate) group: wgpu::BindGroup,
    /// The group of a shot with no LUT.
    plain: wgpu::BindGroup,
    graded: Kept<Lut, wgpu::BindGroup>,
    uniform: Scratch,
    billows: Billows,
}

/// From the scene's colour to the scene's colour. A LUT itself works on display colour.
fn lut_texture(gpu: &Gpu, steps: u32, graded: impl Fn(Vec3) -> Vec3) -> wgpu::TextureView {
    let texel = |index: u32| {
        let stored =
            glam::uvec3(index % steps, index / steps % steps, index / steps / steps).as_vec3() / (steps - 1) as f32;
        let result = graded((stored * stored).map(encode_srgb)).map(|own| decode_srgb(own).sqrt());
        result.extend(1.0).to_array().map(|own| f16::from_f32(own).to_bits())
    };
    let texture = gpu.texture(wgpu::TextureFormat::Rgba16Float, [steps; 2], Shape::Cube);
    gpu.upload(&texture, 0, bytemuck::cast_slice(&(0..steps.pow(3)).map(texel).collect::<Vec<_>>()));
    view_of(&texture)
}

fn group(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    uniform: &Scratch,
    billows: &Billows,
    lut: &wgpu::TextureView,
) -> wgpu::BindGroup {
    let [repeating, clamped] =
        [wgpu::AddressMode::Repeat, wgpu::AddressMode::ClampToEdge].map(|wrap| gpu.linear_sampler(wrap));
    let textures = [TextureView(&billows.texture), TextureView(lut), Sampler(&repeating), Sampler(&clamped)];
    gpu.bind(layout, [uniform.buffer.as_entire_binding()].into_iter().chain(textures))
}

impl Globals {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let textures = [gpu::TEXTURE, gpu::VOLUME, gpu::SAMPLER, gpu::SAMPLER];
        let layout = gpu.staged_layout(&[
            (wgpu::ShaderStages::VERTEX_FRAGMENT, &[gpu::uniform(false)]),
            (wgpu::ShaderStages::FRAGMENT, &textures),
        ]);
        let (uniform, billows) = (Scratch::new(gpu, wgpu::BufferUsages::UNIFORM), Billows::new(gpu));
        let plain = group(gpu, &layout, &uniform, &billows, &lut_texture(gpu, 2, |own| own));
        Self { group: plain.clone(), plain, graded: Kept::default(), layout, uniform, billows }
    }

    pub(crate) fn write(&mut self, gpu: &Gpu, shot: &Shot, [width, height]: [u32; 2]) {
        let (view, light, backdrop, aspect) =
            (&shot.view, &shot.lighting, &shot.backdrop, width as f32 / height as f32);
        let (half, weather) = (view.half_extent(aspect), &shot.weather);
        let (interior, cloud_scale) =
            (weather.interior.as_ref(), Billows::WIDTH / weather.cloud_shadows.size.max(1e-3));
        let uniform = Uniform {
            eye_to_clip: view.view_to_clip(aspect) * Mat4::from_quat(view.rotation.inverse()),
            eye_to_shadow: shadow::world_to_mask(shot) * Mat4::from_translation(view.eye),
            eye_and_drift: view.eye.extend((shot.seconds * CLOUD_SPEED).rem_euclid(1.0) as f32),
            right_up_forward: [Vec3::X * half.x, Vec3::Y * half.y, Vec3::NEG_Z]
                .map(|axis| (view.rotation * axis).extend(0.0)),
            lighting: [
                light.direction.extend(light.shadow),
                light.color.extend(0.0),
                light.sky.extend(0.0),
                light.ground.extend(0.0),
            ],
            backdrop: [
                backdrop.sky.extend(backdrop.clouds),
                backdrop.horizon.extend(backdrop.stars),
                backdrop.ground.unwrap_or_default().extend(backdrop.tiles),
                backdrop.haze.extend(0.0),
                backdrop.cloud_light.extend(0.0),
                backdrop.cloud_shade.extend(0.0),
                backdrop.sun_color.extend(0.0),
                backdrop.sun_direction.extend(backdrop.sun_size),
            ],
            weather: [
                weather.fog.color.extend(weather.fog.start),
                weather.cloud_shadows.color.extend(self.billows.edge_for(weather.cloud_shadows.cover)),
                (weather.cloud_shadows.drift * cloud_scale).fract().extend(cloud_scale).extend(weather.fog.density),
                Vec4::new(
                    width as f32,
                    height as f32,
                    interior.map_or(0.0, |own| own.depth),
                    interior.map_or(0.0, |own| own.lamps),
                ),
                Vec4::X * weather.lut_weight,
            ],
        };
        self.uniform.write(gpu, &[uniform]);
        self.graded.forget_dropped();
        self.group = weather.lut.as_ref().map_or(self.plain.clone(), |lut| {
            let texture = || lut_texture(gpu, LUT_STEPS, |own| lut.apply(own));
            self.graded.get(lut, || group(gpu, &self.layout, &self.uniform, &self.billows, &texture())).clone()
        });
    }
}
