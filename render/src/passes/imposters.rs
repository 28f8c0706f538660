//! Draws crowds' imposters: one call for each atlas, from members that were uploaded once.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec4};
use koma_core::frame::{Atlas, CrowdLayout, CrowdMember, Imposter, ImposterBatch, Shot};
use wgpu::BindingResource::TextureView;

use super::globals::{self, Globals};
use crate::assets::{AssetCache, TexelMeaning, upload_image};
use crate::buffers::rows_of;
use crate::commands::{BufferSlice, Draw, Group};
use crate::gpu::{self, Gpu, PipelineDesc};
use crate::targets::{SCENE_CUTOUT, SCENE_FORMAT, depth_test, multisampled};

/// The billboard, an octagon as a fan, and then its shadow, a square.
const INDICES: [u16; 24] = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7, 8, 9, 10, 9, 11, 10];
const ALL_INDICES: Range<u32> = 0..INDICES.len() as u32;

const MEMBERS: Option<wgpu::VertexBufferLayout> = Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<CrowdMember>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4],
});

/// As `ImposterBatch` in `imposters.wgsl`, which describes the members.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BatchUniform {
    crowd_to_eye: [Vec4; 3],
    eye: Vec3,
    min_distance: f32,
    tint: Vec3,
    seconds: f32,
    tile_center: Vec3,
    tile_metres: f32,
    tiles: Vec2,
    pitch: f32,
    padding: f32,
}

impl BatchUniform {
    fn new(shot: &Shot, crowd: &ImposterBatch, atlas: &Atlas) -> Self {
        Self {
            crowd_to_eye: rows_of(Affine3A::from_translation(-shot.view.eye) * crowd.placement),
            eye: crowd.placement.inverse().transform_point3(shot.view.eye),
            min_distance: crowd.min_distance,
            tint: crowd.tint,
            seconds: shot.seconds as f32,
            tile_center: atlas.middle,
            tile_metres: atlas.metres,
            tiles: Vec2::new(atlas.views as f32, atlas.poses as f32),
            pitch: atlas.pitch.to_radians(),
            padding: 0.0,
        }
    }
}

struct GpuAtlas {
    texture: wgpu::TextureView,
    polygons: wgpu::Buffer,
}

pub(super) struct ImposterPass {
    module: wgpu::ShaderModule,
    group_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    /// For a set without roofs and for one with them, made at first use.
    pipelines: [Option<wgpu::RenderPipeline>; 2],
    indices: wgpu::Buffer,
    members: AssetCache<CrowdLayout, wgpu::Buffer>,
    atlases: AssetCache<Imposter, GpuAtlas>,
}

impl ImposterPass {
    pub(super) fn new(gpu: &Gpu, globals: &Globals) -> Self {
        let bindings = [gpu::UNIFORM, gpu::STORAGE, gpu::TEXTURE];
        let group_layout = gpu.bind_group_layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &bindings);
        Self {
            module: gpu.shader("imposters", &[globals::WGSL, include_str!("imposters.wgsl")]),
            layout: gpu.pipeline_layout(&[&globals.layout, &group_layout]),
            group_layout,
            pipelines: [None, None],
            indices: gpu.buffer(&INDICES, wgpu::BufferUsages::INDEX),
            members: AssetCache::default(),
            atlases: AssetCache::default(),
        }
    }

    /// An imposter whose atlas has not been baked is left out.
    pub(super) fn draws(&mut self, gpu: &Gpu, shot: &Shot, globals: &wgpu::BindGroup) -> Vec<Draw> {
        self.members.forget_dropped();
        self.atlases.forget_dropped();
        let mut draws = Vec::new();
        for crowd in &shot.crowds {
            for (imposter, instances) in crowd.imposters.iter().zip(&crowd.layout.groups) {
                let Some(atlas) = imposter.atlas().filter(|_| !instances.is_empty()) else { continue };
                let uploaded = self.atlases.get_or_insert_with(imposter, || GpuAtlas {
                    texture: upload_image(gpu, &atlas.image, TexelMeaning::Color),
                    polygons: gpu.buffer(&atlas.polygons, wgpu::BufferUsages::STORAGE),
                });
                let uniform = gpu.buffer(&[BatchUniform::new(shot, crowd, atlas)], wgpu::BufferUsages::UNIFORM);
                let resources = [
                    uniform.as_entire_binding(),
                    uploaded.polygons.as_entire_binding(),
                    TextureView(&uploaded.texture),
                ];
                let groups = vec![Group::new(globals), Group::new(&gpu.bind_group(&self.group_layout, resources))];
                let upload_members = || gpu.buffer(&crowd.layout.members, wgpu::BufferUsages::VERTEX);
                let members = self.members.get_or_insert_with(&crowd.layout, upload_members);
                draws.push(Draw {
                    vertex_buffers: vec![BufferSlice::new(members, 0)],
                    index_buffer: Some((BufferSlice::new(&self.indices, 0), wgpu::IndexFormat::Uint16)),
                    instances: instances.clone(),
                    ..Draw::new(self.pipeline(gpu, shot.weather.roofs.is_some()), groups, ALL_INDICES)
                });
            }
        }
        draws
    }

    fn pipeline(&mut self, gpu: &Gpu, has_roofs: bool) -> &wgpu::RenderPipeline {
        self.pipelines[usize::from(has_roofs)].get_or_insert_with(|| {
            gpu.pipeline(PipelineDesc {
                blend: Some(SCENE_CUTOUT),
                constants: &[("HAS_ROOFS", has_roofs.into())],
                buffers: &[MEMBERS],
                depth: Some(depth_test(gpu, true)),
                multisample: multisampled(true),
                ..PipelineDesc::new(&self.module, &self.layout, "imposter_vertex", "imposter_fragment", SCENE_FORMAT)
            })
        })
    }
}
