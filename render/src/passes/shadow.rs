//! Flattens the figures onto the ground along the light, into a mask that the ground reads.

use glam::{Mat4, Vec3, Vec4};
use koma_core::frame::Shot;
use koma_core::model::{AlphaMode, Bounds};

use super::globals::{self, Globals};
use super::skin::{self, PosedShot};
use super::{FrameContext, vat};
use crate::commands::{Group, RenderPass};
use crate::gpu::{self, Gpu, PipelineDesc};

const MASK_SIZE: u32 = 768;
const MASK_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;
/// How far a shadow runs along the ground for each metre of height, under a light on the horizon. Drawn shadows are
/// kept short: their job is to plant the feet.
const MAX_LENGTH: f32 = 0.8;
/// Metres. Nothing higher casts a shadow.
const MAX_HEIGHT: f32 = 1e4;
/// A figure stops casting a shadow once this much of it has dissolved.
const MAX_DISSOLVE: f32 = 0.4;

pub(super) struct ShadowPass {
    skinned_pipeline: wgpu::RenderPipeline,
    vat_pipeline: wgpu::RenderPipeline,
    vat_group_layout: wgpu::BindGroupLayout,
    pub(super) mask: wgpu::TextureView,
}

/// From the world to the mask's clip space. Depth is height, so that what is under the ground is clipped.
pub(super) fn world_to_mask(shot: &Shot) -> Mat4 {
    let slide = -shot.lighting.direction.with_y(0.0) * MAX_LENGTH;
    let flatten = |point: Vec3| point.with_y(0.0) + slide * point.y.max(0.0);
    let corners = shot.figures.iter().flat_map(|figure| figure.bounds().corners());
    let bounds = Bounds::around(corners.map(flatten)).unwrap_or(Bounds::point(Vec3::ZERO));
    let center = bounds.center();
    // The border stays clear, since the ground beyond it repeats it.
    let scale = (bounds.size() * 0.55 + 0.05).recip();
    Mat4::from_cols(
        Vec4::X * scale.x,
        Vec4::new(slide.x * scale.x, slide.z * scale.z, 1.0 / MAX_HEIGHT, 0.0),
        Vec4::Y * scale.z,
        Vec4::new(-center.x * scale.x, -center.z * scale.z, 1e-6, 1.0),
    )
}

impl ShadowPass {
    pub(super) fn new(gpu: &Gpu, globals: &Globals) -> Self {
        let module = gpu.shader("shadow", &[globals::WGSL, vat::WGSL, include_str!("shadow.wgsl")]);
        let skinned_layout = gpu.pipeline_layout(&[&globals.layout]);
        let vat_group_layout = gpu.bind_group_layout(wgpu::ShaderStages::VERTEX, &[gpu::INTEGER_TEXTURE; 2]);
        let vat_layout = gpu.pipeline_layout(&[&globals.layout, &vat_group_layout]);
        Self {
            skinned_pipeline: gpu.pipeline(PipelineDesc {
                buffers: &skin::VERTEX_BUFFERS[..1],
                ..PipelineDesc::new(&module, &skinned_layout, "skinned_vertex", "shadow_fragment", MASK_FORMAT)
            }),
            vat_pipeline: gpu.pipeline(PipelineDesc {
                buffers: &vat::VERTEX_BUFFERS,
                ..PipelineDesc::new(&module, &vat_layout, "vat_vertex", "shadow_fragment", MASK_FORMAT)
            }),
            vat_group_layout,
            mask: gpu.render_target(MASK_FORMAT, [MASK_SIZE; 2], 1),
        }
    }

    pub(super) fn prepare(
        &self,
        context: &mut FrameContext,
        shot: &Shot,
        globals: &wgpu::BindGroup,
        posed: &PosedShot,
    ) {
        let has_floor = shot.backdrop.ground.is_some() || shot.scenery.is_some();
        if !has_floor || shot.lighting.shadow == 0.0 {
            return;
        }
        let mut draws = Vec::new();
        for part in &posed.parts {
            // Extras and scenery come after the figures, and cast no shadow.
            let Some(figure) = shot.figures.get(part.figure_index) else { continue };
            if figure.style.dissolve.w >= MAX_DISSOLVE {
                continue;
            }
            let vat_group = part.vat.map(|vat| context.gpu.bind_group(&self.vat_group_layout, vat.bindings()));
            let pipeline = if vat_group.is_some() { &self.vat_pipeline } else { &self.skinned_pipeline };
            for primitive in &part.mesh.primitives {
                let alpha = &figure.model.materials[primitive.material].alpha;
                if !matches!(alpha, AlphaMode::Blend { writes_depth: false, .. }) {
                    let groups = [globals].into_iter().chain(&vat_group).map(Group::new).collect();
                    draws.push(posed.draw(part, primitive, pipeline, groups));
                }
            }
        }
        context.add(RenderPass::clearing("shadow", &self.mask, draws));
    }
}
