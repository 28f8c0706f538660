//! The sweat drop and the anger mark, which float beside a head and face the camera.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3};
use koma_core::frame::{Figure, Shot};

use super::globals::{self, Globals};
use crate::buffers::Scratch;
use crate::gpu::{Gpu, Recipe};
use crate::recorder::Pass;
use crate::targets::{SCENE_FORMAT, depth_test, multisampled};

/// For the drop and then the mark: its place among a face's extras, where it is across the picture from between the
/// eyes, and its half-size, in the face's space.
const SYMBOLS: [(usize, [f32; 2], f32); 2] = [(2, [1.95, 0.95], 0.62), (3, [-1.55, 1.75], 0.85)];
/// How far towards the camera they stand, in the face's space, which clears most hair.
const CLEARANCE: f32 = 4.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Symbol {
    center: Vec3,
    size: f32,
    kind: f32,
    opacity: f32,
}

pub(crate) struct SymbolPass {
    pipeline: wgpu::RenderPipeline,
    symbols: Scratch,
}

/// From the space that a face's extras are drawn in to the eye's. `None` for a head of no size.
pub(super) fn extras_to_eye(figure: &Figure, shot: &Shot) -> Option<Affine3A> {
    let face = figure.face.as_ref()?;
    let adjusted = Affine3A::from_translation(Vec3::Y * face.extras_place.x)
        * Affine3A::from_scale(Vec3::splat(face.extras_place.y));
    let head = Affine3A::from_translation(-shot.view.eye) * figure.world[face.landmarks.node];
    Some(head * face.landmarks.from_node.inverse() * adjusted).filter(|own| own.inverse().is_finite())
}

fn symbols_of(figure: &Figure, shot: &Shot) -> Option<impl Iterator<Item = Symbol>> {
    let (extras, to_eye, camera) = (figure.face.as_ref()?.extras, extras_to_eye(figure, shot)?, shot.view.rotation);
    let unit = to_eye.matrix3.x_axis.length();
    // Counted from inside the head, so that in profile they lie on it and not in front of the nose.
    let middle = to_eye.transform_point3(Vec3::NEG_Z);
    let shown = SYMBOLS.into_iter().enumerate().filter(move |(_, (extra, ..))| extras[*extra] > 0.0);
    Some(shown.map(move |(kind, (extra, [x, y], size))| {
        let (place, weight) = (middle + camera * Vec3::new(x, y, 0.0) * unit, extras[extra]);
        // Brought nearer along the line of sight, and shrunk to look the same.
        let nearer = (1.0 - CLEARANCE * unit / place.length()).max(0.3);
        Symbol {
            center: place * nearer,
            size: size * unit * nearer * (0.45 + 0.55 * weight),
            kind: kind as f32,
            opacity: (weight * 4.0).min(1.0),
        }
    }))
}

impl SymbolPass {
    pub(crate) fn new(gpu: &Gpu, globals: &Globals) -> Self {
        let module = gpu.shader("symbols", &[globals::WGSL, include_str!("symbols.wgsl")]);
        let layout = gpu.pipeline_layout(&[&globals.layout]);
        let pipeline = gpu.pipeline(Recipe {
            target: wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..SCENE_FORMAT.into() },
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Symbol>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2],
            })],
            // It writes depth so that depth of field keeps it as sharp as the head.
            depth: Some(depth_test(gpu, true)),
            multisample: multisampled(false),
            ..Recipe::new(&module, &layout, ["place", "paint"], SCENE_FORMAT)
        });
        Self { pipeline, symbols: Scratch::new(gpu, wgpu::BufferUsages::VERTEX) }
    }

    pub(crate) fn draw(&mut self, gpu: &Gpu, pass: &mut Pass, shot: &Shot) {
        let symbols: Vec<Symbol> =
            shot.figures.iter().filter_map(|figure| symbols_of(figure, shot)).flatten().collect();
        if !symbols.is_empty() {
            self.symbols.write(gpu, &symbols);
            pass.set_pipeline(&self.pipeline);
            pass.set_vertex_buffer(0, self.symbols.buffer.slice(..));
            pass.draw(0..6, 0..symbols.len() as u32);
        }
    }
}
