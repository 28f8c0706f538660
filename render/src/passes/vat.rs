//! The copies of vertex animations that a frame draws. `vat.wgsl` plays them, in any pass's vertex stage.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec4};
use koma_core::frame::VatPlayback;

use super::skin::OWN_VERTICES;
use crate::assets::BaseVertex;
use crate::buffers::rows_of;

pub(super) const WGSL: &str = include_str!("vat.wgsl");

/// The base mesh, the model's own vertices, and the copies.
pub(super) const BAKED_BUFFERS: [Option<wgpu::VertexBufferLayout>; 3] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<BaseVertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 6 => Uint32],
    }),
    OWN_VERTICES,
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Replica>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            7 => Float32x4, 8 => Float32x4, 9 => Float32x4,
            10 => Float32x3, 11 => Float32x4, 12 => Float32x3, 13 => Float32x3
        ],
    }),
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Replica {
    rows: [[f32; 4]; 3],
    frames: Vec3,
    tint: [f32; 4],
    least: Vec3,
    step: Vec3,
}

/// `to_eye` takes the figure's own space to the eye's place.
pub(super) fn replicas(baked: &VatPlayback, to_eye: Affine3A) -> impl Iterator<Item = Replica> {
    baked.instances.iter().map(move |own| {
        let (frames, amount) = baked.vat.frames_at(own.seconds);
        let [first, second] = frames.map(|frame| baked.vat.layout.texel(0, frame)[1] as f32);
        Replica {
            rows: rows_of(to_eye * own.placement).map(Vec4::into),
            frames: Vec3::new(first, second, if baked.blends { amount } else { 0.0 }),
            tint: own.tint.extend(own.dye).into(),
            least: baked.vat.range.min,
            step: baked.vat.range.size() / 65535.0,
        }
    })
}
