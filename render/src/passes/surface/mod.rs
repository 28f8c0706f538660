//! Draws the figures' surfaces and outlines, in the order that transparency and see-through brows need.

mod figure;
mod material;
mod variant;

use std::cmp::Ordering;
use std::collections::HashMap;

use koma_core::frame::Shot;
use koma_core::model::Primitive;

use self::figure::{FigureUniform, StyleTextures};
use self::material::MaterialUniform;
use self::variant::{BodyPart, Coverage, Exposure, Lighting, Mask, Purpose, Variant};
use super::globals::{self, Globals};
use super::skin::{Posed, PosedPart};
use crate::assets::ModelCache;
use crate::buffers::Uniforms;
use crate::gpu::{self, Gpu};
use crate::recorder::Pass;

const WGSL: &[&str] = &[
    globals::WGSL,
    super::vat::WGSL,
    include_str!("inputs.wgsl"),
    include_str!("authored.wgsl"),
    include_str!("drawn.wgsl"),
    include_str!("looks.wgsl"),
    include_str!("extras.wgsl"),
    include_str!("interior.wgsl"),
    include_str!("surface.wgsl"),
];

pub(crate) struct SurfacePass {
    module: wgpu::ShaderModule,
    uniform_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    pipelines: HashMap<Variant, wgpu::RenderPipeline>,
    materials: Uniforms<MaterialUniform>,
    figures: Uniforms<FigureUniform>,
    styles: StyleTextures,
}

#[derive(Clone)]
struct Draw<'a> {
    part: &'a PosedPart<'a>,
    primitive: &'a Primitive,
    variant: Variant,
    /// The material's and the figure's.
    uniform_offsets: [u32; 2],
    style: wgpu::BindGroup,
    queue: i32,
    /// Metres from the eye, for ordering blended surfaces.
    distance: f32,
}

/// The stages of the scene, in order. The backdrop is drawn after the first, and before any feature is marked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Body,
    Marks,
    Hair,
    Blended,
}

/// A frame's draws, ready to be recorded.
pub(crate) struct Surfaces<'a> {
    posed: &'a Posed<'a>,
    pipelines: &'a HashMap<Variant, wgpu::RenderPipeline>,
    uniforms: wgpu::BindGroup,
    draws: Vec<Draw<'a>>,
}

impl SurfacePass {
    pub(crate) fn new(gpu: &Gpu, globals: &Globals, models: &ModelCache) -> Self {
        let (uniform_layout, styles) =
            (gpu.layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[gpu::uniform(true); 2]), StyleTextures::new(gpu));
        Self {
            module: gpu.shader("surface", WGSL),
            layout: gpu.pipeline_layout(&[&globals.layout, &uniform_layout, &models.material_layout, &styles.layout]),
            uniform_layout,
            pipelines: HashMap::new(),
            materials: Uniforms::new(gpu),
            figures: Uniforms::new(gpu),
            styles,
        }
    }

    pub(crate) fn prepare<'a>(&'a mut self, gpu: &Gpu, shot: &Shot, posed: &'a Posed<'a>) -> Surfaces<'a> {
        self.styles.next_frame();
        let mut draws = Vec::new();
        for parts in posed.parts.chunk_by(|a, b| a.figure == b.figure) {
            self.add_figure(gpu, shot, parts, &mut draws);
        }
        for draw in &draws {
            self.pipelines
                .entry(draw.variant)
                .or_insert_with(|| draw.variant.pipeline(gpu, &self.module, &self.layout));
        }
        draws.sort_by(Draw::order);
        let uniforms = gpu.bind(&self.uniform_layout, [self.materials.flush(gpu), self.figures.flush(gpu)]);
        Surfaces { posed, pipelines: &self.pipelines, uniforms, draws }
    }

    fn add_figure<'a>(&mut self, gpu: &Gpu, shot: &Shot, parts: &'a [PosedPart<'a>], draws: &mut Vec<Draw<'a>>) {
        let Some(figure) = shot.everything().nth(parts[0].figure) else { return };
        let (weather, is_cast) = (&shot.weather, parts[0].figure < shot.figures.len());
        let is_scenery = parts[0].figure == shot.figures.len() + shot.extras.len();
        let exposure = match () {
            () if is_scenery && weather.lut.is_some() => Exposure::Grade,
            () if !is_cast && weather.cloud_shadows.cover > 0.0 => Exposure::Clouds,
            () if weather.fog.density > 0.0 => Exposure::Fog,
            () => Exposure::None,
        };
        let (figure_offset, figure_distance) =
            (self.figures.push(&FigureUniform::new(figure, shot)), figure.bounds().center().distance(shot.view.eye));
        let mut prepared = HashMap::new();
        for (part, primitive) in
            parts.iter().flat_map(|part| part.mesh.primitives.iter().map(move |primitive| (part, primitive)))
        {
            let (material, offset, style) = &*prepared.entry(primitive.material).or_insert_with(|| {
                let mut material = material::prepare(figure, primitive.material, shot.seconds);
                let interior = weather
                    .interior
                    .as_ref()
                    .filter(|_| is_scenery && figure.model.materials[primitive.material].is_a_window());
                material.variant =
                    Variant { exposure, baked: part.vat.is_some(), interior: interior.is_some(), ..material.variant };
                let offset = self.materials.push(&material.uniform);
                (material, offset, self.styles.bind(gpu, figure, primitive.material, part.vat, interior))
            });
            // A toon model's author orders its layers by queue, so it sorts as one thing; other surfaces sort alone.
            let sorts_as_one = figure.model.materials[primitive.material].toon().is_some()
                || figure.model.humanoid.is_some()
                || material.shows_through_hair;
            let distance = if sorts_as_one { figure_distance } else { part.center_of(primitive).length() };
            let mut variant = Variant {
                flat: primitive.flat,
                mirrored: part.transform.matrix3.determinant() < 0.0,
                ..material.variant
            };
            // On glass, vertex alpha means what it says.
            if variant.lighting == Lighting::Drawn
                && primitive.has_vertex_alpha
                && !(variant.takes_vertex_color && variant.is_blended())
            {
                variant.mask = Mask::Painted;
            }
            let draw = Draw {
                part,
                primitive,
                variant,
                uniform_offsets: [*offset, figure_offset],
                style: style.clone(),
                queue: material.queue,
                distance,
            };
            let outlined = material.has_outline && (!primitive.flat || variant.lighting == Lighting::Drawn);
            let through = material.shows_through_hair;
            let purposes = [
                (Purpose::Surface, true),
                (Purpose::Outline, outlined),
                (Purpose::Mark, through),
                (Purpose::ThroughHair, through),
            ];
            let wanted = purposes.into_iter().filter(|(_, wanted)| *wanted);
            draws.extend(wanted.map(|(purpose, _)| Draw { variant: Variant { purpose, ..variant }, ..draw.clone() }));
        }
    }
}

impl Draw<'_> {
    fn stage(&self) -> Stage {
        match (self.variant.purpose, self.variant.part) {
            (Purpose::Mark, _) => Stage::Marks,
            _ if self.variant.is_blended() => Stage::Blended,
            (_, BodyPart::Hair) => Stage::Hair,
            _ => Stage::Body,
        }
    }

    fn order(&self, other: &Self) -> Ordering {
        // Blended surfaces go farthest first, and within a figure in MToon's order. An outline comes after the
        // opaque surfaces, when most of its hull is already hidden.
        let blended = |draw: &Self| {
            (draw.part.figure, draw.variant.purpose == Purpose::ThroughHair, draw.variant.coverage, draw.queue)
        };
        let opaque =
            |draw: &Self| (draw.variant.purpose == Purpose::Outline, draw.variant.coverage == Coverage::Masked);
        self.stage().cmp(&other.stage()).then_with(|| match self.stage() {
            Stage::Blended => other.distance.total_cmp(&self.distance).then_with(|| blended(self).cmp(&blended(other))),
            _ => opaque(self).cmp(&opaque(other)),
        })
    }
}

impl Surfaces<'_> {
    pub(crate) fn draw(&self, pass: &mut Pass, backdrop: impl FnOnce(&mut Pass)) {
        let (bodies, rest) = self.draws.split_at(self.draws.partition_point(|draw| draw.stage() == Stage::Body));
        bodies.iter().for_each(|draw| self.record(pass, draw));
        backdrop(pass);
        rest.iter().for_each(|draw| self.record(pass, draw));
    }

    fn record(&self, pass: &mut Pass, draw: &Draw) {
        pass.set_pipeline(&self.pipelines[&draw.variant]);
        pass.set_stencil_reference(variant::stencil_of(draw.part.figure));
        pass.set_bind_group(1, &self.uniforms, &draw.uniform_offsets);
        pass.set_bind_group(2, &draw.part.model.material_groups[draw.primitive.material], &[]);
        pass.set_bind_group(3, &draw.style, &[]);
        self.posed.draw(pass, draw.part, draw.primitive);
    }
}
