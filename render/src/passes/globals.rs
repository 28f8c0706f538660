//! The camera, light and backdrop, as every pass that draws the scene sees them.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use koma_core::play::Shot;

use super::shadow;
use crate::buffers::Scratch;
use crate::gpu::{self, Gpu};

pub(super) const WGSL: &str = include_str!("globals.wgsl");
/// Widths of the cloud texture a second.
const CLOUD_SPEED: f64 = 0.0015;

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
}

pub(crate) struct Globals {
    pub(super) layout: wgpu::BindGroupLayout,
    pub(crate) group: wgpu::BindGroup,
    uniform: Scratch,
}

impl Globals {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let layout = gpu.layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[gpu::uniform(false)]);
        let uniform = Scratch::new(gpu, wgpu::BufferUsages::UNIFORM);
        Self { group: gpu.bind(&layout, [uniform.buffer.as_entire_binding()]), layout, uniform }
    }

    pub(crate) fn write(&mut self, gpu: &Gpu, shot: &Shot, [width, height]: [u32; 2]) {
        let (view, light, backdrop, aspect) =
            (&shot.view, &shot.lighting, &shot.backdrop, width as f32 / height as f32);
        let half = view.half_extent(aspect);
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
                backdrop.orb_color.extend(0.0),
                backdrop.orb.1.extend(backdrop.orb.0),
            ],
        };
        self.uniform.write(gpu, &[uniform]);
    }
}
