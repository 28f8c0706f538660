//! Flattens the figures onto the ground along the light, into a mask that the ground reads.

use glam::{Mat4, Vec3, Vec4};
use koma_core::frame::Shot;
use koma_core::model::{AlphaMode, Bounds};

use super::globals::{self, Globals};
use super::skin::{Posed, VERTEX_BUFFERS};
use super::vat::{self, BAKED_BUFFERS};
use crate::gpu::{self, Gpu, Recipe, Shape, view_of};
use crate::recorder::Recorder;

const MASK_SIZE: u32 = 768;
const MASK_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;
/// How far a shadow runs along the ground for each metre of height, under a light on the horizon. Drawn shadows are
/// kept short: their job is to plant the feet.
const LONGEST: f32 = 0.8;
/// Metres. Nothing higher casts a shadow.
const HIGHEST: f32 = 1e4;

pub(crate) struct ShadowPass {
    pipeline: wgpu::RenderPipeline,
    baked_pipeline: wgpu::RenderPipeline,
    baked_layout: wgpu::BindGroupLayout,
    pub(super) mask: wgpu::TextureView,
}

/// From the world to the mask's clip space. Depth is height, so that what is under the ground is clipped.
pub(super) fn world_to_mask(shot: &Shot) -> Mat4 {
    let slide = -shot.lighting.direction.with_y(0.0) * LONGEST;
    let flatten = |point: Vec3| point.with_y(0.0) + slide * point.y.max(0.0);
    let corners = shot.figures.iter().flat_map(|figure| figure.bounds().corners());
    let bounds = Bounds::around(corners.map(flatten)).unwrap_or(Bounds::point(Vec3::ZERO));
    // The border stays clear, since the ground beyond it repeats it.
    let (center, scale) = (bounds.center(), (bounds.size() * 0.55 + 0.05).recip());
    Mat4::from_cols(
        Vec4::X * scale.x,
        Vec4::new(slide.x * scale.x, slide.z * scale.z, 1.0 / HIGHEST, 0.0),
        Vec4::Y * scale.z,
        Vec4::new(-center.x * scale.x, -center.z * scale.z, 1e-6, 1.0),
    )
}

impl ShadowPass {
    pub(crate) fn new(gpu: &Gpu, globals: &Globals) -> Self {
        let module = gpu.shader("shadow", &[globals::WGSL, vat::WGSL, include_str!("shadow.wgsl")]);
        let layout = gpu.pipeline_layout(&[&globals.layout]);
        let recipe = Recipe::new(&module, &layout, ["cast_onto_ground", "cover"], MASK_FORMAT);
        let baked_layout = gpu.layout(wgpu::ShaderStages::VERTEX, &[gpu::INTEGERS; 2]);
        let baked_groups = gpu.pipeline_layout(&[&globals.layout, &baked_layout]);
        let baked = Recipe::new(&module, &baked_groups, ["cast_baked", "cover"], MASK_FORMAT);
        Self {
            pipeline: gpu.pipeline(Recipe { buffers: &VERTEX_BUFFERS[..1], ..recipe }),
            baked_pipeline: gpu.pipeline(Recipe { buffers: &BAKED_BUFFERS, ..baked }),
            baked_layout,
            mask: view_of(&gpu.texture(MASK_FORMAT, [MASK_SIZE; 2], Shape::Drawn { samples: 1 })),
        }
    }

    pub(crate) fn run(&self, gpu: &Gpu, recorder: &mut Recorder, shot: &Shot, globals: &Globals, posed: &Posed) {
        if (shot.backdrop.ground.is_none() && shot.scenery.is_none()) || shot.lighting.shadow == 0.0 {
            return;
        }
        let mut pass = recorder.begin("shadow", &self.mask, None);
        pass.set_bind_group(0, &globals.group, &[]);
        let casting = posed.parts.iter().filter_map(|part| Some((part, shot.figures.get(part.figure)?)));
        for (part, figure) in casting.filter(|(_, figure)| figure.style.dissolve.w < 0.4) {
            pass.set_pipeline(if part.vat.is_some() { &self.baked_pipeline } else { &self.pipeline });
            if let Some(vat) = part.vat {
                pass.set_bind_group(
                    1,
                    &gpu.bind(&self.baked_layout, vat.textures.iter().map(wgpu::BindingResource::TextureView)),
                    &[],
                );
            }
            for primitive in &part.mesh.primitives {
                if !matches!(
                    figure.model.materials[primitive.material].alpha,
                    AlphaMode::Blend { writes_depth: false, .. }
                ) {
                    posed.draw(&mut pass, part, primitive);
                }
            }
        }
    }
}
