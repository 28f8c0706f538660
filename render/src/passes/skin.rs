//! Morphs and skins each figure once, for every later pass.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3, Vec4};
use koma_core::frame::{Figure, Shot};
use koma_core::model::{Mesh, Part, Primitive, Vertex};

use super::vat::{self, Replica};
use crate::assets::{BaseVertex, GpuModel, GpuVat, MeshPlace, ModelCache, Uploaded};
use crate::buffers::{Scratch, Uniforms, rows_of};
use crate::gpu::{self, Gpu, RenderError};
use crate::recorder::{Pass, Recorder};

const WORKGROUP: u32 = 128;
/// A position, a normal and a welded normal.
const POSED_VERTEX_BYTES: u64 = 36;

/// The posed vertices, and beside them the model's own, for what posing does not change.
pub(super) const VERTEX_BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: POSED_VERTEX_BYTES,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3],
    }),
    OWN_VERTICES,
];
pub(super) const OWN_VERTICES: Option<wgpu::VertexBufferLayout> = Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &[
        attribute(3, wgpu::VertexFormat::Float32x3, std::mem::offset_of!(Vertex, position)),
        attribute(4, wgpu::VertexFormat::Float32x4, std::mem::offset_of!(Vertex, uvs)),
        attribute(5, wgpu::VertexFormat::Unorm16x4, std::mem::offset_of!(Vertex, color)),
    ],
});

pub(super) const fn attribute(
    shader_location: u32,
    format: wgpu::VertexFormat,
    offset: usize,
) -> wgpu::VertexAttribute {
    wgpu::VertexAttribute { shader_location, format, offset: offset as u64 }
}

/// As in `skin.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Job {
    /// Planes in the mesh's space, whose distances run from -1 to 1 across the face's middle and from 0 to 1 down its divide.
    side: Vec4,
    lower: Vec4,
    vertices: u32,
    welded: u32,
    vertex_count: u32,
    influences: u32,
    influence_sets: u32,
    first_joint: u32,
    first_morph: u32,
    morph_count: u32,
    first_output: u32,
    padding: [u32; 3],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ActiveMorph {
    deltas: u32,
    first_vertex: u32,
    vertex_count: u32,
    /// Everywhere, to the left, and on the lower face.
    weights: [f32; 3],
}

/// One part of one figure, with its vertices posed and measured from the eye.
pub(crate) struct PosedPart<'a> {
    pub(super) figure: usize,
    pub(super) mesh: &'a Mesh,
    pub(super) model: &'a GpuModel,
    /// From the mesh's space to the eye's, by the part's first joint.
    pub(super) transform: Affine3A,
    /// A vertex animation is played in the vertex shader instead.
    pub(super) vat: Option<&'a GpuVat>,
    replicas: Range<u32>,
    place: &'a MeshPlace,
    job: Job,
}

pub(crate) struct Posed<'a> {
    pub(super) parts: Vec<PosedPart<'a>>,
    vertices: wgpu::Buffer,
    replicas: wgpu::Buffer,
}

impl Posed<'_> {
    pub(super) fn draw(&self, pass: &mut Pass, part: &PosedPart, primitive: &Primitive) {
        let from_word = |word: u32| part.model.geometry.buffer.slice(u64::from(word) * 4..);
        let first = u64::from(part.job.first_output);
        if let Some(vat) = part.vat {
            pass.set_vertex_buffer(0, vat.base.slice(first * size_of::<BaseVertex>() as u64..));
            pass.set_vertex_buffer(2, self.replicas.slice(..));
        } else {
            pass.set_vertex_buffer(0, self.vertices.slice(first * POSED_VERTEX_BYTES..));
        }
        pass.set_vertex_buffer(1, from_word(part.place.vertices));
        pass.set_index_buffer(from_word(part.place.indices), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(primitive.indices.clone(), part.replicas.clone());
    }
}

impl PosedPart<'_> {
    /// Roughly where a primitive is, from the eye.
    pub(super) fn center_of(&self, primitive: &Primitive) -> Vec3 {
        self.transform.transform_point3(primitive.center)
    }
}

pub(crate) struct SkinPass {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::ComputePipeline,
    jobs: Uniforms<Job>,
    joints: Scratch,
    morphs: Scratch,
    posed: Scratch,
    replicas: Scratch,
}

impl SkinPass {
    pub(crate) fn new(gpu: &Gpu, models: &ModelCache) -> Self {
        let ty = wgpu::BufferBindingType::Storage { read_only: true };
        let job = wgpu::BindingType::Buffer { ty, has_dynamic_offset: true, min_binding_size: None };
        let bindings = [job, gpu::storage(true), gpu::storage(true), gpu::storage(false)];
        let layout = gpu.layout(wgpu::ShaderStages::COMPUTE, &bindings);
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("skin"),
            layout: Some(&gpu.pipeline_layout(&[&layout, &models.geometry_layout])),
            module: &gpu.shader("skin", &[super::COMMON_WGSL, include_str!("skin.wgsl")]),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let storage = || Scratch::new(gpu, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::VERTEX);
        Self {
            layout,
            pipeline,
            jobs: Uniforms::new(gpu),
            joints: storage(),
            morphs: storage(),
            posed: storage(),
            replicas: storage(),
        }
    }

    /// `models` has an entry for each figure.
    pub(crate) fn run<'a>(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        shot: &'a Shot,
        models: &'a [Uploaded],
    ) -> Result<Posed<'a>, RenderError> {
        let (mut joints, mut morphs, mut replicas) = (Vec::new(), Vec::new(), Vec::new());
        let (parts, vertex_count) = plan(shot, models, &mut joints, &mut morphs, &mut replicas);
        gpu.check_storage_size("the scene's geometry", vertex_count * POSED_VERTEX_BYTES)?;
        gpu.check_storage_size("the scene's joints", size_of_val(&*joints) as u64)?;
        self.posed.reserve(gpu, vertex_count * POSED_VERTEX_BYTES);
        self.joints.write(gpu, &joints);
        self.morphs.write(gpu, &morphs);
        self.replicas.write(gpu, &replicas);
        let offsets: Vec<u32> = parts.iter().map(|part| self.jobs.push(&part.job)).collect();
        let storage = [&self.joints, &self.morphs, &self.posed].map(|scratch| scratch.buffer.as_entire_binding());
        let group = gpu.bind(&self.layout, [self.jobs.flush(gpu)].into_iter().chain(storage));

        let widest = gpu.device.limits().max_compute_workgroups_per_dimension;
        let mut pass = recorder.begin_compute("skinning");
        pass.set_pipeline(&self.pipeline);
        for (part, offset) in parts.iter().zip(offsets).filter(|(part, _)| part.vat.is_none()) {
            let groups = part.job.vertex_count.div_ceil(WORKGROUP);
            pass.set_bind_group(0, &group, &[offset]);
            pass.set_bind_group(1, &part.model.geometry_group, &[]);
            pass.dispatch_workgroups(groups.min(widest), groups.div_ceil(widest), 1);
        }
        Ok(Posed { parts, vertices: self.posed.buffer.clone(), replicas: self.replicas.buffer.clone() })
    }
}

fn face_planes(figure: &Figure, part: &Part) -> Option<[Vec4; 2]> {
    /// In the face's space. One side gives way to the other over about the width of the mouth.
    const MIDDLE: f32 = 0.35;
    let face = figure.face.as_ref().filter(|face| !face.spreads.is_empty())?.landmarks;
    let (to_face, [top, bottom]) =
        (Mat4::from(face.from_model * figure.model.rest_transform(part)), face.lower_face_blend());
    Some([to_face.row(0) / MIDDLE, (to_face.row(1) - Vec4::W * top) / (bottom - top)])
}

/// Gathers each part's joints and active morphs, and counts the vertices of all.
fn plan<'a>(
    shot: &'a Shot,
    models: &'a [Uploaded],
    joints: &mut Vec<[Vec4; 3]>,
    morphs: &mut Vec<ActiveMorph>,
    replicas: &mut Vec<Replica>,
) -> (Vec<PosedPart<'a>>, u64) {
    let to_eye = Affine3A::from_translation(-shot.view.eye);
    let (mut parts, mut vertex_count) = (Vec::new(), 0);
    for (index, (figure, (model, vat))) in
        shot.everything().zip(models).enumerate().filter(|own| own.1.0.style.dissolve.w < 1.0)
    {
        let (first_replica, mut columns) = (replicas.len() as u32, 0);
        replicas.extend(figure.baked.iter().flat_map(|own| vat::replicas(own, to_eye * figure.placement)));
        for part in &figure.model.parts {
            let (mesh, place) = (&figure.model.meshes[part.mesh], &model.geometry.meshes[part.mesh]);
            let first_column = columns;
            columns += mesh.vertices.len() as u32;
            if mesh.indices.is_empty() {
                continue;
            }
            let (first_joint, first_morph) = (joints.len() as u32, morphs.len() as u32);
            let palette = figure.model.palette(part, &figure.world);
            joints.extend(palette.iter().map(|&joint| rows_of(to_eye * joint)));
            for ((morph, &deltas), slot) in mesh.morphs.iter().zip(&place.morphs).zip(part.weights.clone()) {
                let spread = figure.face.iter().flat_map(|face| &face.spreads).find(|(own, _)| *own == slot);
                let weights =
                    spread.map_or([figure.weights[slot], 0.0, 0.0], |(_, own)| [figure.weights[slot], own.x, own.y]);
                let (first_vertex, vertex_count) = (morph.first_vertex as u32, morph.deltas.len() as u32);
                morphs.extend((weights != [0.0; 3]).then_some(ActiveMorph {
                    deltas,
                    first_vertex,
                    vertex_count,
                    weights,
                }));
            }
            let [side, lower] = face_planes(figure, part).unwrap_or_default();
            let job = Job {
                side,
                lower,
                padding: [0; 3],
                vertices: place.vertices,
                welded: place.welded,
                vertex_count: mesh.vertices.len() as u32,
                influences: place.influences,
                influence_sets: part.skin.map_or(0, |_| mesh.influence_sets as u32),
                first_joint,
                first_morph,
                morph_count: morphs.len() as u32 - first_morph,
                first_output: if vat.is_some() { first_column } else { vertex_count as u32 },
            };
            vertex_count += if vat.is_some() { 0 } else { mesh.vertices.len() as u64 };
            let (vat, replicas) =
                (vat.as_deref(), if vat.is_some() { first_replica..replicas.len() as u32 } else { 0..1 });
            parts.push(PosedPart {
                figure: index,
                mesh,
                model,
                transform: to_eye * palette[0],
                vat,
                replicas,
                place,
                job,
            });
        }
    }
    (parts, vertex_count)
}
