//! Draws the figures' surfaces and outlines, in the order that transparency needs.

use std::cmp::Ordering;
use std::collections::HashMap;

use koma_core::model::Primitive;
use koma_core::play::Shot;

use super::globals::{self, Globals};
use super::skin::{Posed, PosedPart, VERTEX_BUFFERS};
use super::surface_material::{self, Coverage, MaterialUniform, Variant};
use crate::assets::ModelCache;
use crate::buffers::Uniforms;
use crate::gpu::{self, Gpu, Recipe};
use crate::targets::{SCENE_FORMAT, depth_test, multisampled};

pub(crate) struct SurfacePass {
    module: wgpu::ShaderModule,
    uniform_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    pipelines: HashMap<Variant, wgpu::RenderPipeline>,
    uniforms: Uniforms<MaterialUniform>,
}

struct Draw<'a> {
    part: &'a PosedPart<'a>,
    primitive: &'a Primitive,
    variant: Variant,
    uniform_offset: u32,
    queue: i32,
    /// Metres from the eye, for ordering blended surfaces.
    distance: f32,
}

/// A frame's draws, ready to be recorded.
pub(crate) struct Surfaces<'a> {
    posed: &'a Posed<'a>,
    pipelines: &'a HashMap<Variant, wgpu::RenderPipeline>,
    uniforms: wgpu::BindGroup,
    opaque: Vec<Draw<'a>>,
    blended: Vec<Draw<'a>>,
}

impl SurfacePass {
    pub(crate) fn new(gpu: &Gpu, globals: &Globals, models: &ModelCache) -> Self {
        let uniform_layout = gpu.layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[gpu::uniform(true)]);
        Self {
            module: gpu.shader("surface", &[super::COMMON_WGSL, globals::WGSL, include_str!("surface.wgsl")]),
            layout: gpu.pipeline_layout(&[&globals.layout, &uniform_layout, &models.material_layout]),
            uniform_layout,
            pipelines: HashMap::new(),
            uniforms: Uniforms::new(gpu),
        }
    }

    pub(crate) fn prepare<'a>(&'a mut self, gpu: &Gpu, shot: &Shot, posed: &'a Posed<'a>) -> Surfaces<'a> {
        let draws = self.draws(shot, posed);
        for draw in &draws {
            if !self.pipelines.contains_key(&draw.variant) {
                self.pipelines.insert(draw.variant, self.pipeline(gpu, draw.variant));
            }
        }
        let (mut opaque, mut blended): (Vec<_>, Vec<_>) =
            draws.into_iter().partition(|draw| draw.variant.coverage <= Coverage::Masked);
        // Outlines come last, when most of each hull is already hidden.
        opaque.sort_by_key(|draw| (draw.variant.outline, draw.variant.coverage));
        blended.sort_by(blended_order);
        let uniforms = gpu.bind(&self.uniform_layout, [self.uniforms.flush(gpu)]);
        Surfaces { posed, pipelines: &self.pipelines, uniforms, opaque, blended }
    }

    fn draws<'a>(&mut self, shot: &Shot, posed: &'a Posed<'a>) -> Vec<Draw<'a>> {
        let mut prepared = HashMap::new();
        let mut draws = Vec::new();
        let distances: Vec<f32> =
            shot.figures.iter().map(|figure| figure.bounds().center().distance(shot.view.eye)).collect();
        for part in &posed.parts {
            let figure = &shot.figures[part.figure];
            for primitive in &part.mesh.primitives {
                let (material, uniform_offset) =
                    &*prepared.entry((part.figure, primitive.material)).or_insert_with(|| {
                        let material = surface_material::prepare(figure, primitive.material, shot.seconds);
                        let offset = self.uniforms.push(&material.uniform);
                        (material, offset)
                    });
                // A toon model's author orders its layers by queue, so it sorts as one thing; other surfaces sort alone.
                let distance = match figure.model.materials[primitive.material].toon().is_some()
                    || figure.model.humanoid.is_some()
                {
                    true => distances[part.figure],
                    false => part.center_of(primitive).length(),
                };
                let mut variant = material.variant;
                (variant.flat, variant.mirrored) = (primitive.flat, part.transform.matrix3.determinant() < 0.0);
                let mut push = |variant: Variant| {
                    draws.push(Draw {
                        part,
                        primitive,
                        variant,
                        uniform_offset: *uniform_offset,
                        queue: material.queue,
                        distance,
                    });
                };
                push(variant);
                if material.has_outline && !primitive.flat {
                    (variant.outline, variant.double_sided) = (true, false);
                    push(variant);
                }
            }
        }
        draws
    }

    fn pipeline(&self, gpu: &Gpu, variant: Variant) -> wgpu::RenderPipeline {
        let blend = (variant.coverage > Coverage::Masked).then_some(wgpu::BlendState::ALPHA_BLENDING);
        let culled = if variant.outline { wgpu::Face::Front } else { wgpu::Face::Back };
        gpu.pipeline(Recipe {
            target: wgpu::ColorTargetState { blend, ..SCENE_FORMAT.into() },
            constants: &variant.constants(),
            buffers: &VERTEX_BUFFERS,
            primitive: wgpu::PrimitiveState {
                front_face: if variant.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
                cull_mode: (!variant.double_sided).then_some(culled),
                ..Default::default()
            },
            depth: depth_test(variant.coverage != Coverage::Blended),
            multisample: multisampled(variant.coverage == Coverage::Masked),
            ..Recipe::new(&self.module, &self.layout, ["place", "shade"], SCENE_FORMAT)
        })
    }
}

/// Farthest first; within a figure, MToon's order.
fn blended_order(a: &Draw, b: &Draw) -> Ordering {
    let within = |draw: &Draw| (draw.part.figure, draw.variant.coverage, draw.queue);
    b.distance.total_cmp(&a.distance).then_with(|| within(a).cmp(&within(b)))
}

impl Surfaces<'_> {
    pub(crate) fn draw_opaque(&self, pass: &mut wgpu::RenderPass) {
        self.draw(pass, &self.opaque);
    }

    pub(crate) fn draw_blended(&self, pass: &mut wgpu::RenderPass) {
        self.draw(pass, &self.blended);
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, draws: &[Draw]) {
        for draw in draws {
            pass.set_pipeline(&self.pipelines[&draw.variant]);
            pass.set_bind_group(1, &self.uniforms, &[draw.uniform_offset]);
            pass.set_bind_group(2, &draw.part.model.material_groups[draw.primitive.material], &[]);
            self.posed.bind(pass, draw.part);
            pass.draw_indexed(draw.primitive.indices.clone(), 0, 0..1);
        }
    }
}
