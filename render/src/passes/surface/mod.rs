//! Draws the figures' surfaces and outlines, in the order that transparency and see-through brows need.

mod cutaway;
mod figure;
mod material;
mod pipeline_key;
mod style_textures;

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Range;

use koma_core::frame::{Figure, Shot, is_called_sky};
use koma_core::model::Primitive;

use self::cutaway::Cutting;
use self::figure::FigureUniform;
use self::material::{MaterialUniform, PreparedMaterial};
use self::pipeline_key::{BodyPart, Coverage, DrawKind, FaceMask, PipelineKey, ShadingModel, WeatherLevel};
use self::style_textures::{SetTextures, StyleTextures};
use super::globals::{self, Globals};
use super::shadow::{self, Ground, ShadowMask};
use super::skin::{PosedPart, PosedShot};
use crate::assets::ModelCache;
use crate::buffers::DynamicUniforms;
use crate::commands::{Draw, Group};
use crate::gpu::{self, Gpu};

const WGSL: &[&str] = &[
    globals::WGSL,
    super::vat::WGSL,
    shadow::LOOKUP_WGSL,
    include_str!("inputs.wgsl"),
    include_str!("authored.wgsl"),
    include_str!("toon.wgsl"),
    include_str!("looks.wgsl"),
    include_str!("extras.wgsl"),
    include_str!("interior.wgsl"),
    include_str!("surface.wgsl"),
];

pub(super) struct SurfacePass {
    module: wgpu::ShaderModule,
    uniform_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    pipelines: HashMap<PipelineKey, wgpu::RenderPipeline>,
    styles: StyleTextures,
}

/// A shot's surfaces in order. The backdrop goes between, where opaque bodies hide most of it and nothing is blended yet.
#[derive(Default)]
pub(super) struct SurfaceDraws {
    pub(super) before_backdrop: Vec<Draw>,
    pub(super) after_backdrop: Vec<Draw>,
}

/// A shot's surfaces while they are gathered.
struct RenderQueue<'a> {
    items: Vec<QueueItem<'a>>,
    materials: DynamicUniforms<MaterialUniform>,
    figures: DynamicUniforms<FigureUniform>,
    /// The figures' shadows, if the scenery is to read them itself.
    shadow_mask: Option<&'a wgpu::TextureView>,
}

/// One draw of one primitive, before it is sorted.
#[derive(Clone)]
struct QueueItem<'a> {
    part: &'a PosedPart<'a>,
    primitive: &'a Primitive,
    /// The primitive's own, or some of them.
    indices: Range<u32>,
    key: PipelineKey,
    material_offset: u32,
    figure_offset: u32,
    style: wgpu::BindGroup,
    /// MToon's order for blended surfaces within a figure.
    queue: i32,
    /// Metres from the eye, for ordering blended surfaces.
    distance: f32,
}

/// One of a figure's materials, which all its primitives of that material share.
struct BoundMaterial {
    prepared: PreparedMaterial,
    offset: u32,
    style: wgpu::BindGroup,
}

/// The phases of the scene, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Body,
    StencilMarks,
    Hair,
    Blended,
}

impl SurfacePass {
    pub(super) fn new(gpu: &Gpu, globals: &Globals, models: &ModelCache) -> Self {
        let uniform_layout = gpu.bind_group_layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[gpu::DYNAMIC_UNIFORM; 2]);
        let styles = StyleTextures::new(gpu);
        Self {
            module: gpu.shader("surface", WGSL),
            layout: gpu.pipeline_layout(&[&globals.layout, &uniform_layout, &models.material_layout, &styles.layout]),
            uniform_layout,
            pipelines: HashMap::new(),
            styles,
        }
    }

    pub(super) fn draws(
        &mut self,
        gpu: &Gpu,
        shot: &Shot,
        globals: &wgpu::BindGroup,
        posed: &PosedShot,
        shadows: Option<&ShadowMask>,
    ) -> SurfaceDraws {
        self.styles.next_frame();
        let mut queue = RenderQueue {
            items: Vec::new(),
            materials: DynamicUniforms::new(gpu),
            figures: DynamicUniforms::new(gpu),
            shadow_mask: shadows.filter(|shadows| shadows.ground == Ground::Uneven).map(|shadows| &shadows.texture),
        };
        for parts in posed.parts.chunk_by(|a, b| a.figure_index == b.figure_index) {
            self.enqueue_figure(gpu, shot, parts, &mut queue);
        }
        queue.items.sort_by(QueueItem::order);

        let materials = queue.materials.upload(gpu);
        let figures = queue.figures.upload(gpu);
        let uniforms = gpu.bind_group(&self.uniform_layout, [materials.binding(), figures.binding()]);
        let mut draws = SurfaceDraws::default();
        for item in &queue.items {
            let pipeline =
                self.pipelines.entry(item.key).or_insert_with(|| item.key.pipeline(gpu, &self.module, &self.layout));
            let groups = vec![
                Group::new(globals),
                Group::with_offsets(&uniforms, &[item.material_offset, item.figure_offset]),
                Group::new(&item.part.model.material_groups[item.primitive.material]),
                Group::new(&item.style),
            ];
            let draw = Draw {
                stencil_reference: Some(pipeline_key::stencil_reference(item.part.figure_index)),
                elements: item.indices.clone(),
                ..posed.draw(item.part, item.primitive, pipeline, groups)
            };
            match item.phase() {
                Phase::Body => draws.before_backdrop.push(draw),
                _ => draws.after_backdrop.push(draw),
            }
        }
        draws
    }

    /// `parts` are all of one figure's, and there is at least one.
    fn enqueue_figure<'a>(&mut self, gpu: &Gpu, shot: &Shot, parts: &'a [PosedPart<'a>], queue: &mut RenderQueue<'a>) {
        let figure_index = parts[0].figure_index;
        let Some(figure) = shot.everything().nth(figure_index) else { return };
        let figure_offset = queue.figures.push(&FigureUniform::new(figure, shot));
        let figure_distance = figure.bounds().center().distance(shot.view.eye);
        let mut materials = HashMap::new();
        let is_sheltered_set = is_scenery(shot, figure_index) && shot.weather.roofs.is_some();
        let fitted_cutaway = shot.cutaway_fit().filter(|_| is_scenery(shot, figure_index));
        for part in parts {
            let is_sky = is_sheltered_set && is_called_sky(&figure.model.nodes[part.node].name);
            for primitive in &part.mesh.primitives {
                let BoundMaterial { prepared, offset, style } = &*materials
                    .entry(primitive.material)
                    .or_insert_with(|| self.bind_material(gpu, shot, figure, part, primitive.material, queue));
                // A toon model's author orders its layers by queue, so it sorts as one thing; other surfaces sort alone.
                let sorts_as_one = figure.model.materials[primitive.material].toon().is_some()
                    || figure.model.humanoid.is_some()
                    || prepared.shows_through_hair;
                let item = QueueItem {
                    part,
                    primitive,
                    indices: primitive.indices.clone(),
                    key: PipelineKey { is_sky, ..primitive_key(prepared.key, part, primitive) },
                    material_offset: *offset,
                    figure_offset,
                    style: style.clone(),
                    queue: prepared.queue,
                    distance: if sorts_as_one { figure_distance } else { part.center_of(primitive).length() },
                };
                let first = queue.items.len();
                queue.items.push(item.clone());
                if prepared.has_outline && (!primitive.flat || item.key.shading == ShadingModel::Toon) {
                    queue.items.push(item.as_kind(DrawKind::Outline));
                }
                if prepared.shows_through_hair {
                    queue.items.extend([item.as_kind(DrawKind::StencilMark), item.as_kind(DrawKind::ThroughHair)]);
                }
                if let Some(fitted) = fitted_cutaway {
                    let whole = queue.items.split_off(first);
                    for (indices, cutting) in cutaway::draws(fitted, part.index, &primitive.indices) {
                        queue.items.extend(whole.iter().map(|item| item.as_cut(indices.clone(), cutting)));
                    }
                }
            }
        }
    }

    fn bind_material(
        &mut self,
        gpu: &Gpu,
        shot: &Shot,
        figure: &Figure,
        part: &PosedPart,
        index: usize,
        queue: &mut RenderQueue,
    ) -> BoundMaterial {
        let is_scenery = is_scenery(shot, part.figure_index);
        let is_window = is_scenery && figure.model.materials[index].is_a_window();
        let set = SetTextures {
            interior: shot.weather.interior.as_ref().filter(|_| is_window),
            shadow_mask: queue.shadow_mask.filter(|_| is_scenery),
        };
        let mut prepared = PreparedMaterial::new(figure, index, shot.seconds);
        prepared.key.weather = weather_level(shot, part.figure_index);
        prepared.key.plays_vat = part.vat.is_some();
        prepared.key.has_interior = set.interior.is_some();
        prepared.key.has_roofs = shot.weather.roofs.is_some() && !is_cast(shot, part.figure_index);
        prepared.key.cutting = if is_scenery && shot.cutaway.is_some() { Cutting::Slices } else { Cutting::Nothing };
        prepared.key.takes_shadows = set.shadow_mask.is_some();
        BoundMaterial {
            offset: queue.materials.push(&prepared.uniform),
            style: self.styles.bind_group(gpu, figure, index, part.vat, set),
            prepared,
        }
    }
}

fn is_scenery(shot: &Shot, figure_index: usize) -> bool {
    figure_index == shot.figures.len() + shot.smears.len() + shot.extras.len()
}

fn is_cast(shot: &Shot, figure_index: usize) -> bool {
    figure_index < shot.figures.len() + shot.smears.len()
}

/// The cast take only fog. Crowds take clouds' shadows as well, and the scenery the set's LUT too.
fn weather_level(shot: &Shot, figure_index: usize) -> WeatherLevel {
    if is_scenery(shot, figure_index) && shot.weather.lut.is_some() {
        WeatherLevel::Lut
    } else if !is_cast(shot, figure_index) && shot.weather.cloud_shadows.cover > 0.0 {
        WeatherLevel::CloudShadows
    } else if shot.weather.fog.density > 0.0 {
        WeatherLevel::Fog
    } else {
        WeatherLevel::None
    }
}

/// A material's key, with what its primitive adds.
fn primitive_key(mut key: PipelineKey, part: &PosedPart, primitive: &Primitive) -> PipelineKey {
    key.is_flat = primitive.flat;
    key.is_mirrored = part.transform.matrix3.determinant() < 0.0;
    // On glass, vertex alpha means what it says.
    let is_glass = key.takes_vertex_color && key.is_blended();
    if key.shading == ShadingModel::Toon && primitive.has_vertex_alpha && !is_glass {
        key.face_mask = FaceMask::Painted;
    }
    key
}

impl QueueItem<'_> {
    fn as_kind(&self, kind: DrawKind) -> Self {
        Self { key: PipelineKey { kind, ..self.key }, ..self.clone() }
    }

    fn as_cut(&self, indices: Range<u32>, cutting: Cutting) -> Self {
        Self { indices, key: PipelineKey { cutting, ..self.key }, ..self.clone() }
    }

    fn phase(&self) -> Phase {
        if self.key.kind == DrawKind::StencilMark {
            Phase::StencilMarks
        } else if self.key.is_blended() {
            Phase::Blended
        } else if self.key.body_part == BodyPart::Hair {
            Phase::Hair
        } else {
            Phase::Body
        }
    }

    fn order(&self, other: &Self) -> Ordering {
        // Blended surfaces go farthest first, and within a figure in MToon's order. An outline comes after the
        // opaque surfaces, when most of its hull is already hidden.
        let blended = |item: &Self| {
            (item.part.figure_index, item.key.kind == DrawKind::ThroughHair, item.key.coverage, item.queue)
        };
        let opaque = |item: &Self| (item.key.kind == DrawKind::Outline, item.key.coverage == Coverage::Masked);
        self.phase().cmp(&other.phase()).then_with(|| match self.phase() {
            Phase::Blended => other.distance.total_cmp(&self.distance).then_with(|| blended(self).cmp(&blended(other))),
            _ => opaque(self).cmp(&opaque(other)),
        })
    }
}
