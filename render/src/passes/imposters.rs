//! Draws crowds' imposters: one call for each atlas, from members that were uploaded once.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec4};
use koma_core::frame::Imposter;
use koma_core::frame::{CrowdLayout, CrowdMember, Shot};
use wgpu::BindingResource::TextureView;

use super::globals::{self, Globals};
use crate::assets::{Kept, upload_image};
use crate::buffers::{Uniforms, rows_of};
use crate::gpu::{self, Gpu, Recipe};
use crate::recorder::Pass;
use crate::targets::{SCENE_FORMAT, depth_test, multisampled};

/// An octagon as a fan, and then a square.
const INDICES: [u16; 24] = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7, 8, 9, 10, 9, 11, 10];

/// As `Troupe` in `imposters.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct TroupeUniform {
    rows: [Vec4; 3],
    eye: Vec3,
    beyond: f32,
    tint: Vec3,
    seconds: f32,
    middle: Vec3,
    metres: f32,
    tiles: Vec2,
    pitch: [f32; 2],
}

pub(crate) struct ImposterPass {
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    groups: wgpu::PipelineLayout,
    /// Made at first use.
    pipeline: Option<wgpu::RenderPipeline>,
    indices: wgpu::Buffer,
    uniforms: Uniforms<TroupeUniform>,
    members: Kept<CrowdLayout, wgpu::Buffer>,
    /// With their polygons.
    atlases: Kept<Imposter, (wgpu::TextureView, wgpu::Buffer)>,
}

impl ImposterPass {
    pub(crate) fn new(gpu: &Gpu, globals: &Globals) -> Self {
        let layout =
            gpu.layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[gpu::uniform(true), gpu::storage(true), gpu::TEXTURE]);
        Self {
            module: gpu.shader("imposters", &[globals::WGSL, include_str!("imposters.wgsl")]),
            groups: gpu.pipeline_layout(&[&globals.layout, &layout]),
            layout,
            pipeline: None,
            indices: gpu.buffer(&INDICES, wgpu::BufferUsages::INDEX),
            uniforms: Uniforms::new(gpu),
            members: Kept::default(),
            atlases: Kept::default(),
        }
    }

    /// Returns the number of draw calls. An imposter whose atlas has not been baked is left out.
    pub(crate) fn draw(&mut self, gpu: &Gpu, pass: &mut Pass, shot: &Shot) -> usize {
        self.members.forget_dropped();
        self.atlases.forget_dropped();
        let mut draws = Vec::new();
        for cards in &shot.crowds {
            for (imposter, group) in cards.imposters.iter().zip(&cards.layout.groups).filter(|own| !own.1.is_empty()) {
                let Some(atlas) = imposter.atlas() else { continue };
                let offset = self.uniforms.push(&TroupeUniform {
                    rows: rows_of(Affine3A::from_translation(-shot.view.eye) * cards.placement),
                    eye: cards.placement.inverse().transform_point3(shot.view.eye),
                    beyond: cards.min_distance,
                    tint: cards.tint,
                    seconds: shot.seconds as f32,
                    middle: atlas.middle,
                    metres: atlas.metres,
                    tiles: Vec2::new(atlas.views as f32, atlas.poses as f32),
                    pitch: [atlas.pitch.to_radians(); 2],
                });
                let upload = || {
                    (upload_image(gpu, &atlas.image, true), gpu.buffer(&atlas.polygons, wgpu::BufferUsages::STORAGE))
                };
                let members =
                    self.members.get(&cards.layout, || gpu.buffer(&cards.layout.members, wgpu::BufferUsages::VERTEX));
                draws.push((offset, self.atlases.get(imposter, upload).clone(), members.clone(), group.clone()));
            }
        }
        if draws.is_empty() {
            return 0;
        }
        pass.set_pipeline(self.pipeline.get_or_insert_with(|| {
            gpu.pipeline(Recipe {
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<CrowdMember>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4],
                })],
                depth: Some(depth_test(gpu, true)),
                multisample: multisampled(true),
                ..Recipe::new(&self.module, &self.groups, ["place", "paint"], SCENE_FORMAT)
            })
        }));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        let uniforms = self.uniforms.flush(gpu);
        for (offset, (atlas, polygons), members, group) in &draws {
            let resources = [uniforms.clone(), polygons.as_entire_binding(), TextureView(atlas)];
            pass.set_bind_group(1, &gpu.bind(&self.layout, resources), &[*offset]);
            pass.set_vertex_buffer(0, members.slice(..));
            pass.draw_indexed(0..INDICES.len() as u32, group.clone());
        }
        draws.len()
    }
}
