//! Draws effects: in the scene, and those that are in front over the finished picture.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use koma_core::frame::{Mixing, Particle, ParticleBatch, ParticleMaterial, Shot};
use koma_core::model::{Image, Vertex};
use wgpu::BindingResource::TextureView;
use wgpu::{BlendComponent, BlendFactor};

use super::globals::{self, Globals};
use super::skin::attribute;
use crate::assets::{Kept, ModelCache, upload_image, white};
use crate::buffers::{Scratch, Uniforms, rows_of};
use crate::gpu::{self, Gpu, Recipe, RenderError};
use crate::recorder::{Pass, Recorder};
use crate::targets::{PICTURE_FORMAT, SCENE_FORMAT, Targets, depth_test, multisampled};

const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &[
            attribute(0, wgpu::VertexFormat::Float32x3, std::mem::offset_of!(Vertex, position)),
            attribute(1, wgpu::VertexFormat::Float32x3, std::mem::offset_of!(Vertex, normal)),
            attribute(2, wgpu::VertexFormat::Float32x2, std::mem::offset_of!(Vertex, uvs)),
        ],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Particle>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x3
        ],
    }),
];

/// As `ParticleBatch` in `particles.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BatchUniform {
    rows: [Vec4; 3],
    sheet: Vec2,
    heat: [f32; 2],
}

/// A material, and which of a batch's textures there are.
type Switches = (ParticleMaterial, [bool; 4]);

pub(crate) struct ParticlePass {
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    groups: wgpu::PipelineLayout,
    pipelines: HashMap<Switches, wgpu::RenderPipeline>,
    uniforms: Uniforms<BatchUniform>,
    particles: Scratch,
    pictures: Kept<Image, wgpu::TextureView>,
    unused: wgpu::TextureView,
}

/// One mesh of one batch.
pub(crate) struct Spray {
    material: ParticleMaterial,
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    offset: u32,
    geometry: wgpu::Buffer,
    /// Bytes into the geometry.
    vertices: u64,
    indices: u64,
    index_count: u32,
    particles: std::ops::Range<u32>,
}

impl ParticlePass {
    pub(crate) fn new(gpu: &Gpu, globals: &Globals) -> Self {
        let layout =
            gpu.layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[&[gpu::uniform(true)], &[gpu::TEXTURE; 5][..]].concat());
        Self {
            module: gpu.shader("particles", &[globals::WGSL, include_str!("particles.wgsl")]),
            groups: gpu.pipeline_layout(&[&globals.layout, &layout]),
            layout,
            pipelines: HashMap::new(),
            uniforms: Uniforms::new(gpu),
            particles: Scratch::new(gpu, wgpu::BufferUsages::VERTEX),
            pictures: Kept::default(),
            unused: white(gpu),
        }
    }

    fn pipeline(&mut self, gpu: &Gpu, batch: &ParticleBatch) -> wgpu::RenderPipeline {
        let (material, has) = (batch.material, batch.textures.each_ref().map(Option::is_some));
        let make = || {
            let (src_factor, dst_factor) = match material.mixing {
                Mixing::Add => (BlendFactor::SrcAlpha, BlendFactor::One),
                Mixing::Invert => (BlendFactor::OneMinusDst, BlendFactor::OneMinusSrcAlpha),
                _ => (BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha),
            };
            let color = BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
            let format = if material.in_front { PICTURE_FORMAT } else { SCENE_FORMAT };
            gpu.pipeline(Recipe {
                target: wgpu::ColorTargetState {
                    blend: Some(wgpu::BlendState { color, alpha: BlendComponent::OVER }),
                    ..format.into()
                },
                constants: &[
                    ("MIXING", (material.mixing as u8).into()),
                    ("HAS_PICTURE", has[0].into()),
                    ("HAS_MASK", has[1].into()),
                    ("HAS_MATCAP", has[2].into()),
                    ("DISSOLVES", has[3].into()),
                    ("LIT", material.lit.into()),
                    ("PROJECTED", material.projected.into()),
                    ("FILLS_SCREEN", material.fills_screen.into()),
                    ("IN_FRONT", material.in_front.into()),
                ],
                buffers: &BUFFERS,
                primitive: wgpu::PrimitiveState {
                    cull_mode: (!material.two_sided).then_some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth: (!material.in_front).then(|| depth_test(gpu, material.is_solid)),
                multisample: if material.in_front { Default::default() } else { multisampled(false) },
                ..Recipe::new(&self.module, &self.groups, ["place", "paint"], format)
            })
        };
        self.pipelines.entry((material, has)).or_insert_with(make).clone()
    }

    pub(crate) fn prepare(
        &mut self,
        gpu: &Gpu,
        shot: &Shot,
        models: &mut ModelCache,
        targets: &mut Targets,
    ) -> Result<Vec<Spray>, RenderError> {
        self.pictures.forget_dropped();
        let (mut planned, mut particles) = (Vec::new(), Vec::new());
        for batch in &shot.particles {
            let range = particles.len() as u32..(particles.len() + batch.particles.len()) as u32;
            particles.extend_from_slice(&batch.particles);
            for part in batch.mesh.parts.iter().filter(|part| !batch.mesh.meshes[part.mesh].indices.is_empty()) {
                let uniform = BatchUniform {
                    rows: rows_of(batch.mesh.rest_transform(part)),
                    sheet: batch.sheet,
                    heat: [batch.heat; 2],
                };
                planned.push((
                    batch,
                    part.mesh,
                    range.clone(),
                    self.uniforms.push(&uniform),
                    self.pipeline(gpu, batch),
                ));
            }
        }
        self.particles.write(gpu, &particles);
        let (uniforms, mut sprays) = (self.uniforms.flush(gpu), Vec::new());
        for (batch, mesh, particles, offset, pipeline) in planned {
            let textures = batch.textures.each_ref().map(|own| match own {
                Some(image) => self.pictures.get(image, || upload_image(gpu, image, true)).clone(),
                None => self.unused.clone(),
            });
            let behind = if batch.material.mixing == Mixing::Distort {
                targets.working(gpu, "behind", None)
            } else {
                self.unused.clone()
            };
            let resources = [uniforms.clone()].into_iter().chain(textures.iter().chain([&behind]).map(TextureView));
            let geometry = &models.model(gpu, &batch.mesh)?.geometry;
            sprays.push(Spray {
                material: batch.material,
                pipeline,
                group: gpu.bind(&self.layout, resources),
                offset,
                geometry: geometry.buffer.clone(),
                vertices: u64::from(geometry.meshes[mesh].vertices) * 4,
                indices: u64::from(geometry.meshes[mesh].indices) * 4,
                index_count: batch.mesh.meshes[mesh].indices.len() as u32,
                particles,
            });
        }
        // A distortion shows the scene alone, so it would hide any effect that came before it.
        sprays.sort_by_key(|own| own.material.mixing != Mixing::Distort);
        Ok(sprays)
    }

    pub(crate) fn draw_in_scene(
        &self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        sprays: &[Spray],
        globals: &Globals,
        targets: &mut Targets,
    ) {
        if sprays.iter().any(|own| own.material.mixing == Mixing::Distort) {
            let behind = targets.working(gpu, "behind", None);
            recorder.resolve("behind", &targets.scene, &behind);
        }
        if sprays.iter().any(|own| !own.material.in_front) {
            let pass = recorder.begin_over("particles", &targets.scene, Some(&targets.depth));
            self.record(pass, globals, sprays.iter().filter(|own| !own.material.in_front));
        }
    }

    pub(crate) fn draw_in_front(
        &self,
        recorder: &mut Recorder,
        sprays: &[Spray],
        globals: &Globals,
        targets: &Targets,
    ) {
        if sprays.iter().any(|own| own.material.in_front) {
            let pass = recorder.begin_over("particles in front", &targets.picture, None);
            self.record(pass, globals, sprays.iter().filter(|own| own.material.in_front));
        }
    }

    fn record<'a>(&self, mut pass: Pass, globals: &Globals, sprays: impl Iterator<Item = &'a Spray>) {
        pass.set_bind_group(0, &globals.group, &[]);
        pass.set_vertex_buffer(1, self.particles.buffer.slice(..));
        for spray in sprays {
            pass.set_pipeline(&spray.pipeline);
            pass.set_bind_group(1, &spray.group, &[spray.offset]);
            pass.set_vertex_buffer(0, spray.geometry.slice(spray.vertices..));
            pass.set_index_buffer(spray.geometry.slice(spray.indices..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..spray.index_count, spray.particles.clone());
        }
    }
}
