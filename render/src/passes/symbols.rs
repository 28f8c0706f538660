//! The sweat drop and the anger mark, which float beside a head and face the camera.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};
use koma_core::frame::{Figure, Shot};

use super::globals::{self, Globals};
use crate::commands::{BufferSlice, Draw, Group};
use crate::gpu::{Gpu, PipelineDesc};
use crate::targets::{SCENE_FORMAT, SCENE_OVER, depth_test, multisampled};

/// A kind of symbol. Lengths are in the face's space.
struct SymbolKind {
    /// As `symbols.wgsl` knows it.
    id: f32,
    /// Across the picture, from between the eyes.
    offset: Vec2,
    half_size: f32,
}

const SWEAT_DROP: SymbolKind = SymbolKind { id: 0.0, offset: Vec2::new(1.95, 0.95), half_size: 0.62 };
const ANGER_MARK: SymbolKind = SymbolKind { id: 1.0, offset: Vec2::new(-1.55, 1.75), half_size: 0.85 };
/// How far towards the camera they stand, in the face's space, which clears most hair.
const CLEARANCE: f32 = 4.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SymbolInstance {
    /// From the eye.
    center: Vec3,
    half_size: f32,
    kind: f32,
    opacity: f32,
}

/// From the space that a face's extras are drawn in to the eye's. `None` for a head of no size.
pub(super) fn extras_to_eye(figure: &Figure, shot: &Shot) -> Option<Affine3A> {
    let face = figure.face.as_ref()?;
    let adjusted = Affine3A::from_translation(Vec3::Y * face.extras_place.x)
        * Affine3A::from_scale(Vec3::splat(face.extras_place.y));
    let head = Affine3A::from_translation(-shot.view.eye) * figure.world[face.landmarks.node];
    let to_eye = head * face.landmarks.from_node.inverse() * adjusted;
    to_eye.inverse().is_finite().then_some(to_eye)
}

fn add_symbols(figure: &Figure, shot: &Shot, symbols: &mut Vec<SymbolInstance>) {
    let Some(face) = &figure.face else { return };
    let Some(to_eye) = extras_to_eye(figure, shot) else { return };
    let metres_per_unit = to_eye.matrix3.x_axis.length();
    // Counted from inside the head, so that in profile they lie on it and not in front of the nose.
    let head_center = to_eye.transform_point3(Vec3::NEG_Z);
    let [_, _, sweat, anger, _] = face.extras;
    for (kind, weight) in [(SWEAT_DROP, sweat), (ANGER_MARK, anger)] {
        if weight > 0.0 {
            let center = head_center + shot.view.rotation * kind.offset.extend(0.0) * metres_per_unit;
            // It is brought nearer along the line of sight, and shrunk to look the same.
            let nearness = (1.0 - CLEARANCE * metres_per_unit / center.length()).max(0.3);
            symbols.push(SymbolInstance {
                center: center * nearness,
                half_size: kind.half_size * metres_per_unit * nearness * (0.45 + 0.55 * weight),
                kind: kind.id,
                opacity: (weight * 4.0).min(1.0),
            });
        }
    }
}

pub(super) struct SymbolPass {
    pipeline: wgpu::RenderPipeline,
}

impl SymbolPass {
    pub(super) fn new(gpu: &Gpu, globals: &Globals) -> Self {
        let module = gpu.shader("symbols", &[globals::WGSL, include_str!("symbols.wgsl")]);
        let layout = gpu.pipeline_layout(&[&globals.layout]);
        let pipeline = gpu.pipeline(PipelineDesc {
            blend: Some(SCENE_OVER),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<SymbolInstance>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2],
            })],
            // It writes depth so that depth of field keeps it as sharp as the head.
            depth: Some(depth_test(gpu, true)),
            multisample: multisampled(false),
            ..PipelineDesc::new(&module, &layout, "symbol_vertex", "symbol_fragment", SCENE_FORMAT)
        });
        Self { pipeline }
    }

    /// All of a shot's symbols, if it has any.
    pub(super) fn draw(&self, gpu: &Gpu, shot: &Shot, globals: &wgpu::BindGroup) -> Option<Draw> {
        let mut symbols = Vec::new();
        for figure in &shot.figures {
            add_symbols(figure, shot, &mut symbols);
        }
        (!symbols.is_empty()).then(|| Draw {
            vertex_buffers: vec![BufferSlice::new(&gpu.buffer(&symbols, wgpu::BufferUsages::VERTEX), 0)],
            instances: 0..symbols.len() as u32,
            ..Draw::new(&self.pipeline, vec![Group::new(globals)], 0..6)
        })
    }
}
