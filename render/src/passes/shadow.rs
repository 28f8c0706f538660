//! Flattens the figures along the light, into a mask that the ground and the scenery read.
//!
//! While every figure stands over a level floor at a height of zero, the mask is only coverage, and one plane lays it on that
//! floor. Otherwise it holds heights too, and the scenery's own shader reads it, which a software rasteriser pays more for.

use std::collections::HashMap;

use glam::{Mat4, Vec2, Vec3, Vec4};
use koma_core::frame::{ShadowReach, Shot};
use koma_core::model::{AlphaMode, Bounds};

use super::globals::{self, Globals};
use super::skin::{self, PosedShot};
use super::{FrameContext, vat};
use crate::buffers::DynamicUniforms;
use crate::commands::{Group, RenderPass};
use crate::gpu::{self, Gpu, PipelineDesc};

pub(super) const LOOKUP_WGSL: &str = include_str!("shadow_lookup.wgsl");
const MASK_SIZE: u32 = 768;
/// Metres. Nothing higher casts a shadow.
const MAX_HEIGHT: f32 = 1e4;
/// A figure stops casting a shadow once this much of it has dissolved.
const MAX_DISSOLVE: f32 = 0.4;

/// What a shot's shadows fall on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Ground {
    Level,
    Uneven,
}

impl Ground {
    fn of(shot: &Shot) -> Self {
        let is_level = shot.figures.iter().all(|figure| figure.shadow_reach == ShadowReach::LEVEL);
        if is_level { Self::Level } else { Self::Uneven }
    }

    fn mask_format(self) -> wgpu::TextureFormat {
        match self {
            Self::Level => wgpu::TextureFormat::R8Unorm,
            Self::Uneven => wgpu::TextureFormat::Rgba16Float,
        }
    }
}

/// A shot's shadows, for the passes that lay them on things.
pub(super) struct ShadowMask {
    pub(super) texture: wgpu::TextureView,
    pub(super) ground: Ground,
}

pub(super) struct ShadowPass {
    module: wgpu::ShaderModule,
    reach_layout: wgpu::BindGroupLayout,
    vat_group_layout: wgpu::BindGroupLayout,
    skinned_layout: wgpu::PipelineLayout,
    vat_layout: wgpu::PipelineLayout,
    /// By ground and by whether a vertex animation is played. These and the masks are made at first use.
    pipelines: HashMap<(Ground, bool), wgpu::RenderPipeline>,
    masks: HashMap<Ground, wgpu::TextureView>,
}

/// The lowest and the highest that any of a shot's shadows falls.
pub(super) fn height_range(shot: &Shot) -> Vec2 {
    let reaches = shot.figures.iter().map(|figure| Vec2::new(figure.shadow_reach.bottom, figure.shadow_reach.top));
    reaches.reduce(|all, reach| Vec2::new(all.x.min(reach.x), all.y.max(reach.y))).unwrap_or_default()
}

/// From the world to the mask's clip space. Depth is height, so that what is under the lowest ground is clipped.
pub(super) fn world_to_mask(shot: &Shot) -> Mat4 {
    let floor = if Ground::of(shot) == Ground::Level { 0.0 } else { height_range(shot).x };
    let slide = shot.lighting.shadow_slide();
    let flatten = |point: Vec3| point.with_y(0.0) + slide * point.y.max(floor);
    let corners = shot.figures.iter().flat_map(|figure| figure.bounds().corners());
    let bounds = Bounds::around(corners.map(flatten)).unwrap_or(Bounds::point(Vec3::ZERO));
    let center = bounds.center();
    // The border stays clear, since the ground beyond it repeats it.
    let scale = (bounds.size() * 0.55 + 0.05).recip();
    Mat4::from_cols(
        Vec4::X * scale.x,
        Vec4::new(slide.x * scale.x, slide.z * scale.z, 1.0 / MAX_HEIGHT, 0.0),
        Vec4::Y * scale.z,
        Vec4::new(-center.x * scale.x, -center.z * scale.z, 1e-6 - floor / MAX_HEIGHT, 1.0),
    )
}

impl ShadowPass {
    pub(super) fn new(gpu: &Gpu, globals: &Globals) -> Self {
        let reach_layout = gpu.bind_group_layout(wgpu::ShaderStages::FRAGMENT, &[gpu::DYNAMIC_UNIFORM]);
        let vat_group_layout = gpu.bind_group_layout(wgpu::ShaderStages::VERTEX, &[gpu::INTEGER_TEXTURE; 2]);
        Self {
            module: gpu.shader("shadow", &[globals::WGSL, vat::WGSL, include_str!("shadow.wgsl")]),
            skinned_layout: gpu.pipeline_layout(&[&globals.layout, &reach_layout]),
            vat_layout: gpu.pipeline_layout(&[&globals.layout, &reach_layout, &vat_group_layout]),
            reach_layout,
            vat_group_layout,
            pipelines: HashMap::new(),
            masks: HashMap::new(),
        }
    }

    /// `None` for a shot that has no shadows, or nothing for them to fall on.
    pub(super) fn prepare(
        &mut self,
        context: &mut FrameContext,
        shot: &Shot,
        globals: &wgpu::BindGroup,
        posed: &PosedShot,
    ) -> Option<ShadowMask> {
        let has_floor = shot.backdrop.ground.is_some() || shot.scenery.is_some();
        if !has_floor || shot.lighting.shadow == 0.0 {
            return None;
        }
        let gpu = context.gpu;
        let ground = Ground::of(shot);
        let mut reaches = DynamicUniforms::new(gpu);
        let from_eye = |reach: ShadowReach| Vec4::new(reach.bottom, reach.top, 0.0, 0.0) - shot.view.eye.y;
        let offsets: Vec<u32> =
            shot.figures.iter().map(|figure| reaches.push(&from_eye(figure.shadow_reach))).collect();
        let reaches = gpu.bind_group(&self.reach_layout, [reaches.upload(gpu).binding()]);

        let mut draws = Vec::new();
        for part in &posed.parts {
            // Extras and scenery come after the figures, and cast no shadow.
            let Some(figure) = shot.figures.get(part.figure_index) else { continue };
            if figure.style.dissolve.w >= MAX_DISSOLVE {
                continue;
            }
            let mut groups = vec![Group::new(globals), Group::with_offsets(&reaches, &[offsets[part.figure_index]])];
            groups.extend(part.vat.map(|vat| Group::new(&gpu.bind_group(&self.vat_group_layout, vat.bindings()))));
            let pipeline = self.pipeline(gpu, ground, part.vat.is_some());
            for primitive in &part.mesh.primitives {
                let alpha = &figure.model.materials[primitive.material].alpha;
                if !matches!(alpha, AlphaMode::Blend { writes_depth: false, .. }) {
                    draws.push(posed.draw(part, primitive, &pipeline, groups.clone()));
                }
            }
        }
        let mask =
            self.masks.entry(ground).or_insert_with(|| gpu.render_target(ground.mask_format(), [MASK_SIZE; 2], 1));
        context.add(RenderPass::clearing("shadow", &*mask, draws));
        Some(ShadowMask { texture: mask.clone(), ground })
    }

    fn pipeline(&mut self, gpu: &Gpu, ground: Ground, plays_vat: bool) -> wgpu::RenderPipeline {
        let make = || {
            let greatest = wgpu::BlendComponent {
                src_factor: wgpu::BlendFactor::One,
                dst_factor: wgpu::BlendFactor::One,
                operation: wgpu::BlendOperation::Max,
            };
            let (fragment_entry, blend) = match ground {
                Ground::Level => ("level_fragment", None),
                Ground::Uneven => ("uneven_fragment", Some(wgpu::BlendState { color: greatest, alpha: greatest })),
            };
            let (layout, vertex_entry, buffers) = if plays_vat {
                (&self.vat_layout, "vat_vertex", &vat::VERTEX_BUFFERS[..])
            } else {
                (&self.skinned_layout, "skinned_vertex", &skin::VERTEX_BUFFERS[..1])
            };
            gpu.pipeline(PipelineDesc {
                blend,
                buffers,
                ..PipelineDesc::new(&self.module, layout, vertex_entry, fragment_entry, ground.mask_format())
            })
        };
        self.pipelines.entry((ground, plays_vat)).or_insert_with(make).clone()
    }
}
