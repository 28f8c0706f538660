//! The instances of vertex animations that a frame draws. `vat.wgsl` plays them, in any pass's vertex stage.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec4};
use koma_core::frame::VatPlayback;

use super::skin::REST_VERTICES;
use crate::assets::BaseVertex;
use crate::buffers::rows_of;

pub(crate) const WGSL: &str = include_str!("vat.wgsl");

pub(crate) const BASE_VERTICES: Option<wgpu::VertexBufferLayout> = Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<BaseVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 6 => Uint32],
});
pub(crate) const INSTANCES: Option<wgpu::VertexBufferLayout> = Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<GpuVatInstance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        7 => Float32x4, 8 => Float32x4, 9 => Float32x4,
        10 => Float32x3, 11 => Float32x4, 12 => Float32x3, 13 => Float32x3
    ],
});
pub(super) const VERTEX_BUFFERS: [Option<wgpu::VertexBufferLayout>; 3] = [BASE_VERTICES, REST_VERTICES, INSTANCES];

/// As the later members of `VatVertex` in `vat.wgsl`, which describes them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GpuVatInstance {
    rows: [[f32; 4]; 3],
    frames: Vec3,
    tint: [f32; 4],
    offset_min: Vec3,
    offset_step: Vec3,
}

/// `to_eye` goes from the figure's own space to the eye's.
pub(crate) fn instances(baked: &VatPlayback, to_eye: Affine3A) -> impl Iterator<Item = GpuVatInstance> {
    baked.instances.iter().map(move |instance| {
        let (frames, blend) = baked.vat.frames_at(instance.seconds);
        let [first_row, second_row] = frames.map(|frame| baked.vat.layout.texel(0, frame)[1] as f32);
        GpuVatInstance {
            rows: rows_of(to_eye * instance.placement).map(Vec4::into),
            frames: Vec3::new(first_row, second_row, if baked.blends { blend } else { 0.0 }),
            tint: instance.tint.extend(instance.dye).into(),
            offset_min: baked.vat.range.min,
            offset_step: baked.vat.range.size() / 65535.0,
        }
    })
}
