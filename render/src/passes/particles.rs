//! Draws effects: in the scene, and those that are in front over the finished picture.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use koma_core::frame::{Mixing, Particle, ParticleBatch, ParticleMaterial, Shot};
use koma_core::model::Vertex;
use wgpu::BindingResource::TextureView;
use wgpu::BlendFactor::{One, OneMinusDst, OneMinusSrcAlpha, SrcAlpha, Zero};
use wgpu::{BlendComponent, BlendState};

use super::FrameContext;
use super::globals::{self, Globals};
use crate::RenderError;
use crate::assets::{ImageCache, ModelCache, white_texture};
use crate::buffers::{rows_of, vertex_attribute};
use crate::commands::{BufferSlice, Draw, Group, Pass, RenderPass};
use crate::gpu::{self, Gpu, PipelineDesc};
use crate::targets::{PictureTarget, SCENE_FORMAT, SCENE_OVER, blend, depth_test, multisampled};

/// A mesh's vertices, and the particles.
const VERTEX_BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &[
            vertex_attribute(0, wgpu::VertexFormat::Float32x3, std::mem::offset_of!(Vertex, position)),
            vertex_attribute(1, wgpu::VertexFormat::Float32x3, std::mem::offset_of!(Vertex, normal)),
            vertex_attribute(2, wgpu::VertexFormat::Float32x2, std::mem::offset_of!(Vertex, uvs)),
        ],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Particle>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4
        ],
    }),
];

/// As `ParticleBatch` in `particles.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BatchUniform {
    mesh_to_particle: [Vec4; 3],
    sheet: Vec2,
    heat: f32,
    padding: f32,
}

/// All that tells one particle pipeline from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PipelineKey {
    material: ParticleMaterial,
    /// For each of [`ParticleBatch::textures`].
    has_texture: [bool; 4],
    /// The second draw of a distortion in a transparent frame, which moves alpha as the first has moved colour.
    distorts_alpha: bool,
    format: wgpu::TextureFormat,
}

impl PipelineKey {
    fn new(batch: &ParticleBatch, output: &PictureTarget) -> Self {
        Self {
            material: batch.material,
            has_texture: batch.textures.each_ref().map(Option::is_some),
            distorts_alpha: false,
            format: if batch.material.in_front { output.format } else { SCENE_FORMAT },
        }
    }

    /// The scene's alpha is transmittance, and the finished picture's is opacity.
    fn blend(&self) -> Option<BlendState> {
        let invert = blend(OneMinusDst, OneMinusSrcAlpha);
        if self.material.in_front {
            return Some(match self.material.mixing {
                Mixing::Add => BlendState { color: blend(One, One), alpha: blend(One, One) },
                Mixing::Invert => BlendState { color: invert, alpha: BlendComponent::OVER },
                _ => BlendState::ALPHA_BLENDING,
            });
        }
        match self.material.mixing {
            Mixing::Add => Some(BlendState { color: blend(SrcAlpha, One), alpha: blend(Zero, One) }),
            Mixing::Invert => Some(BlendState { color: invert, ..SCENE_OVER }),
            // Alpha cannot both weigh a blend and be written, so it is added in a draw of its own.
            _ if self.distorts_alpha => Some(BlendState { color: blend(Zero, One), alpha: blend(One, One) }),
            _ => Some(SCENE_OVER),
        }
    }

    fn pipeline(&self, gpu: &Gpu, module: &wgpu::ShaderModule, layout: &wgpu::PipelineLayout) -> wgpu::RenderPipeline {
        let material = self.material;
        let [has_picture, has_mask, has_matcap, dissolves] = self.has_texture;
        gpu.pipeline(PipelineDesc {
            blend: self.blend(),
            constants: &[
                ("MIXING", (material.mixing as u8).into()),
                ("HAS_PICTURE", has_picture.into()),
                ("HAS_MASK", has_mask.into()),
                ("HAS_MATCAP", has_matcap.into()),
                ("DISSOLVES", dissolves.into()),
                ("LIT", material.lit.into()),
                ("PROJECTED", material.projected.into()),
                ("FILLS_SCREEN", material.fills_screen.into()),
                ("IN_FRONT", material.in_front.into()),
                ("DISTORTS_ALPHA", self.distorts_alpha.into()),
            ],
            buffers: &VERTEX_BUFFERS,
            primitive: wgpu::PrimitiveState {
                cull_mode: (!material.two_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth: (!material.in_front).then(|| depth_test(gpu, material.is_solid)),
            multisample: if material.in_front { Default::default() } else { multisampled(false) },
            ..PipelineDesc::new(module, layout, "particle_vertex", "particle_fragment", self.format)
        })
    }
}

/// A shot's particles, as the passes to run at two points of its frame.
pub(super) struct PreparedParticles {
    pub(super) in_scene: Vec<Pass>,
    pub(super) in_front: Option<Pass>,
}

pub(super) struct ParticlePass {
    module: wgpu::ShaderModule,
    group_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    pipelines: HashMap<PipelineKey, wgpu::RenderPipeline>,
    pictures: ImageCache,
    no_texture: wgpu::TextureView,
}

impl ParticlePass {
    pub(super) fn new(gpu: &Gpu, globals: &Globals) -> Self {
        let bindings = [&[gpu::UNIFORM], &[gpu::TEXTURE; 5][..]].concat();
        let group_layout = gpu.bind_group_layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &bindings);
        Self {
            module: gpu.shader("particles", &[globals::WGSL, include_str!("particles.wgsl")]),
            layout: gpu.pipeline_layout(&[&globals.layout, &group_layout]),
            group_layout,
            pipelines: HashMap::new(),
            pictures: ImageCache::default(),
            no_texture: white_texture(gpu),
        }
    }

    pub(super) fn prepare(
        &mut self,
        context: &mut FrameContext,
        shot: &Shot,
        models: &mut ModelCache,
        globals: &wgpu::BindGroup,
        output: &PictureTarget,
    ) -> Result<PreparedParticles, RenderError> {
        self.pictures.forget_dropped();
        let gpu = context.gpu;
        let distorts = |batch: &ParticleBatch| batch.material.mixing == Mixing::Distort;
        let scene_copy = shot.particles.iter().any(distorts).then(|| context.targets.intermediate(gpu, "behind", None));

        // A distortion shows the scene alone, so it would hide any effect that came before it.
        let mut batches: Vec<&ParticleBatch> = shot.particles.iter().collect();
        batches.sort_by_key(|batch| !distorts(batch));
        let mut scene_draws = Vec::new();
        let mut front_draws = Vec::new();
        for batch in batches {
            let key = PipelineKey::new(batch, output);
            let draws = self.batch_draws(gpu, batch, key, models, globals, scene_copy.as_ref())?;
            if batch.material.in_front {
                front_draws.extend(draws);
            } else if distorts(batch) && shot.backdrop.is_clear {
                let alpha_key = PipelineKey { distorts_alpha: true, ..key };
                let alpha_draws = self.batch_draws(gpu, batch, alpha_key, models, globals, scene_copy.as_ref())?;
                scene_draws.extend(particle_by_particle(&draws, &alpha_draws));
            } else {
                scene_draws.extend(draws);
            }
        }

        let scene = &context.targets.scene;
        let mut in_scene = Vec::new();
        if scene_copy.is_some() {
            in_scene.push(RenderPass { resolve: scene_copy, ..RenderPass::over("behind", scene, Vec::new()) }.into());
        }
        if !scene_draws.is_empty() {
            let depth = Some(context.targets.depth.clone());
            in_scene.push(RenderPass { depth, ..RenderPass::over("particles", scene, scene_draws) }.into());
        }
        let in_front = (!front_draws.is_empty())
            .then(|| RenderPass::over("particles in front", output.color.clone(), front_draws).into());
        Ok(PreparedParticles { in_scene, in_front })
    }

    /// One draw for each part of the batch's model.
    fn batch_draws(
        &mut self,
        gpu: &Gpu,
        batch: &ParticleBatch,
        key: PipelineKey,
        models: &mut ModelCache,
        globals: &wgpu::BindGroup,
        scene_copy: Option<&wgpu::TextureView>,
    ) -> Result<Vec<Draw>, RenderError> {
        let pipeline = self.pipelines.entry(key).or_insert_with(|| key.pipeline(gpu, &self.module, &self.layout));
        let geometry = &models.model(gpu, &batch.mesh)?.geometry;
        let particles = gpu.buffer(&batch.particles, wgpu::BufferUsages::VERTEX);
        let textures = batch.textures.each_ref().map(|image| match image {
            Some(image) => self.pictures.texture(gpu, image),
            None => self.no_texture.clone(),
        });
        let scene_copy = scene_copy.unwrap_or(&self.no_texture);

        let mut draws = Vec::new();
        for part in &batch.mesh.parts {
            let index_count = batch.mesh.meshes[part.mesh].indices.len() as u32;
            if index_count == 0 {
                continue;
            }
            let mesh_to_particle = rows_of(batch.mesh.rest_transform(part));
            let uniform = BatchUniform { mesh_to_particle, sheet: batch.sheet, heat: batch.heat, padding: 0.0 };
            let uniform = gpu.buffer(&[uniform], wgpu::BufferUsages::UNIFORM);
            let views = textures.iter().chain([scene_copy]).map(TextureView);
            let group = gpu.bind_group(&self.group_layout, [uniform.as_entire_binding()].into_iter().chain(views));
            let mesh = &geometry.meshes[part.mesh];
            draws.push(Draw {
                vertex_buffers: vec![geometry.vertex_buffer(mesh), BufferSlice::new(&particles, 0)],
                index_buffer: Some(geometry.index_buffer(mesh)),
                instances: 0..batch.particles.len() as u32,
                ..Draw::new(pipeline, vec![Group::new(globals), Group::new(&group)], 0..index_count)
            });
        }
        Ok(draws)
    }
}

/// Both draws of each particle before the next particle's, so that those which overlap blend in order.
fn particle_by_particle(color_draws: &[Draw], alpha_draws: &[Draw]) -> Vec<Draw> {
    let mut draws = Vec::new();
    for (color, alpha) in color_draws.iter().zip(alpha_draws) {
        for particle in color.instances.clone() {
            draws.extend([color, alpha].map(|draw| Draw { instances: particle..particle + 1, ..draw.clone() }));
        }
    }
    draws
}
