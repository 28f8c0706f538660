//! Morphs and skins each figure once, for every later pass.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use koma_core::frame::{Figure, Shot};
use koma_core::model::{Mesh, Part, Primitive, Vertex};

use super::vat::{self, GpuVatInstance};
use super::{COMMON_WGSL, FrameContext};
use crate::assets::{BaseVertex, GpuFigure, GpuModel, GpuVat, MeshOffsets, ModelCache};
use crate::buffers::{DynamicUniforms, rows_of, vertex_attribute};
use crate::commands::{BufferSlice, ComputePass, Dispatch, Draw, Group, Pass};
use crate::gpu::{self, Gpu};
use crate::{RenderError, messages};

/// As in `skin.wgsl`.
const WORKGROUP_SIZE: u32 = 128;
/// A position, a normal and a welded normal.
const POSED_VERTEX_BYTES: u64 = 36;
const POSED_USAGE: wgpu::BufferUsages = wgpu::BufferUsages::STORAGE.union(wgpu::BufferUsages::VERTEX);

const POSED_VERTICES: Option<wgpu::VertexBufferLayout> = Some(wgpu::VertexBufferLayout {
    array_stride: POSED_VERTEX_BYTES,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3],
});
/// The model's own vertices, for what posing does not change.
pub(super) const REST_VERTICES: Option<wgpu::VertexBufferLayout> = Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &[
        vertex_attribute(3, wgpu::VertexFormat::Float32x3, std::mem::offset_of!(Vertex, position)),
        vertex_attribute(4, wgpu::VertexFormat::Float32x4, std::mem::offset_of!(Vertex, uvs)),
        vertex_attribute(5, wgpu::VertexFormat::Unorm16x4, std::mem::offset_of!(Vertex, color)),
    ],
});
pub(super) const VERTEX_BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [POSED_VERTICES, REST_VERTICES];

/// As in `skin.wgsl`, which describes the members.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SkinningJob {
    side_plane: Vec4,
    lower_plane: Vec4,
    vertices: u32,
    welded_normals: u32,
    vertex_count: u32,
    influences: u32,
    influence_sets: u32,
    first_joint: u32,
    first_morph: u32,
    morph_count: u32,
    first_output: u32,
    first_swept_joint: u32,
    padding: [u32; 2],
}

/// As in `skin.wgsl`, which describes the members.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ActiveMorph {
    deltas: u32,
    first_vertex: u32,
    vertex_count: u32,
    weight: f32,
    left_weight: f32,
    lower_weight: f32,
}

/// One part of one figure, with its vertices posed and measured from the eye.
pub(super) struct PosedPart<'a> {
    /// Its figure's place in [`Shot::everything`].
    pub(super) figure_index: usize,
    /// Its index among its model's parts.
    pub(super) index: usize,
    /// Its node in the figure's model.
    pub(super) node: usize,
    pub(super) mesh: &'a Mesh,
    pub(super) model: &'a GpuModel,
    /// From the mesh's space to the eye's, by the part's first joint.
    pub(super) transform: Affine3A,
    /// A vertex animation is played in the vertex shader, in place of skinning.
    pub(super) vat: Option<&'a GpuVat>,
    offsets: &'a MeshOffsets,
    /// Among the vertex animation's base vertices if it has one, and otherwise among the posed ones.
    first_vertex: u64,
    instances: Range<u32>,
}

impl PosedPart<'_> {
    /// Roughly where a primitive is, from the eye.
    pub(super) fn center_of(&self, primitive: &Primitive) -> Vec3 {
        self.transform.transform_point3(primitive.center)
    }
}

/// Every part of a shot that is to be drawn, figure by figure.
pub(super) struct PosedShot<'a> {
    pub(super) parts: Vec<PosedPart<'a>>,
    posed_vertices: wgpu::Buffer,
    vat_instances: wgpu::Buffer,
}

impl PosedShot<'_> {
    /// The pipeline takes [`VERTEX_BUFFERS`], or for a vertex animation [`vat::VERTEX_BUFFERS`].
    pub(super) fn draw(
        &self,
        part: &PosedPart,
        primitive: &Primitive,
        pipeline: &wgpu::RenderPipeline,
        groups: Vec<Group>,
    ) -> Draw {
        let geometry = &part.model.geometry;
        let rest_vertices = geometry.vertex_buffer(part.offsets);
        let vertex_buffers = match part.vat {
            Some(vat) => vec![
                BufferSlice::new(&vat.base_vertices, part.first_vertex * size_of::<BaseVertex>() as u64),
                rest_vertices,
                BufferSlice::new(&self.vat_instances, 0),
            ],
            None => vec![BufferSlice::new(&self.posed_vertices, part.first_vertex * POSED_VERTEX_BYTES), rest_vertices],
        };
        Draw {
            vertex_buffers,
            index_buffer: Some(geometry.index_buffer(part.offsets)),
            instances: part.instances.clone(),
            ..Draw::new(pipeline, groups, primitive.indices.clone())
        }
    }
}

pub(super) struct SkinPass {
    group_layout: wgpu::BindGroupLayout,
    pipeline: wgpu::ComputePipeline,
    /// It grows to fit. Shots can share it because only commands write it, each shot's before it draws.
    posed_vertices: wgpu::Buffer,
}

impl SkinPass {
    pub(super) fn new(gpu: &Gpu, models: &ModelCache) -> Self {
        let bindings = [gpu::DYNAMIC_STORAGE, gpu::STORAGE, gpu::STORAGE, gpu::WRITABLE_STORAGE];
        let group_layout = gpu.bind_group_layout(wgpu::ShaderStages::COMPUTE, &bindings);
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("skin"),
            layout: Some(&gpu.pipeline_layout(&[&group_layout, &models.geometry_layout])),
            module: &gpu.shader("skin", &[COMMON_WGSL, include_str!("skin.wgsl")]),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        Self { group_layout, pipeline, posed_vertices: gpu.blank_buffer(0, POSED_USAGE) }
    }

    /// `figures` has one for each of [`Shot::everything`].
    pub(super) fn prepare<'a>(
        &mut self,
        context: &mut FrameContext,
        shot: &'a Shot,
        figures: &'a [GpuFigure],
    ) -> Result<PosedShot<'a>, RenderError> {
        let gpu = context.gpu;
        let mut plan = SkinningPlan::default();
        let to_eye = Affine3A::from_translation(-shot.view.eye);
        for (index, (figure, uploaded)) in shot.everything().zip(figures).enumerate() {
            if figure.style.dissolve.w < 1.0 {
                plan.add_figure(index, figure, uploaded, to_eye);
            }
        }

        let posed_bytes = plan.posed_vertex_count * POSED_VERTEX_BYTES;
        gpu.check_storage_size(messages::buffer_geometry(), posed_bytes)?;
        gpu.check_storage_size(messages::buffer_joints(), size_of_val(&*plan.joints) as u64)?;
        if posed_bytes > self.posed_vertices.size() {
            self.posed_vertices = gpu.blank_buffer(posed_bytes, POSED_USAGE);
        }
        let dispatches = self.dispatches(gpu, &plan);
        context.add(Pass::Compute(ComputePass { name: "skinning", pipeline: self.pipeline.clone(), dispatches }));
        Ok(PosedShot {
            parts: plan.parts,
            posed_vertices: self.posed_vertices.clone(),
            vat_instances: gpu.buffer(&plan.vat_instances, wgpu::BufferUsages::VERTEX),
        })
    }

    fn dispatches(&self, gpu: &Gpu, plan: &SkinningPlan) -> Vec<Dispatch> {
        let mut jobs = DynamicUniforms::new(gpu);
        let offsets: Vec<u32> = plan.jobs.iter().map(|(job, _)| jobs.push(job)).collect();
        let jobs = jobs.upload(gpu);
        let joints = gpu.buffer(&plan.joints, wgpu::BufferUsages::STORAGE);
        let morphs = gpu.buffer(&plan.morphs, wgpu::BufferUsages::STORAGE);
        let storage = [&joints, &morphs, &self.posed_vertices].map(wgpu::Buffer::as_entire_binding);
        let group = gpu.bind_group(&self.group_layout, [jobs.binding()].into_iter().chain(storage));

        let max_across = gpu.limits.max_compute_workgroups_per_dimension;
        let mut dispatches = Vec::with_capacity(offsets.len());
        for ((job, model), offset) in plan.jobs.iter().zip(offsets) {
            let workgroups = job.vertex_count.div_ceil(WORKGROUP_SIZE);
            dispatches.push(Dispatch {
                groups: vec![Group::with_offsets(&group, &[offset]), Group::new(&model.geometry_group)],
                workgroups: [workgroups.min(max_across), workgroups.div_ceil(max_across)],
            });
        }
        dispatches
    }
}

/// The shader's input for a whole shot, gathered part by part.
#[derive(Default)]
struct SkinningPlan<'a> {
    parts: Vec<PosedPart<'a>>,
    /// One for each part that has no vertex animation, with the model that it reads.
    jobs: Vec<(SkinningJob, &'a GpuModel)>,
    joints: Vec<[Vec4; 3]>,
    morphs: Vec<ActiveMorph>,
    vat_instances: Vec<GpuVatInstance>,
    posed_vertex_count: u64,
}

impl<'a> SkinningPlan<'a> {
    fn add_figure(&mut self, figure_index: usize, figure: &'a Figure, uploaded: &'a GpuFigure, to_eye: Affine3A) {
        let model = &*uploaded.model;
        let vat = uploaded.vat.as_deref();
        let mut instances = 0..1;
        if let Some(baked) = figure.baked.as_ref().filter(|_| vat.is_some()) {
            let first = self.vat_instances.len() as u32;
            self.vat_instances.extend(vat::instances(baked, to_eye * figure.placement));
            instances = first..self.vat_instances.len() as u32;
        }

        let mut vertices_before = 0;
        for (index, part) in figure.model.parts.iter().enumerate() {
            let mesh = &figure.model.meshes[part.mesh];
            if !mesh.indices.is_empty() && figure.shows(part) {
                let palette = figure.model.palette(part, &figure.world);
                let first_vertex = match vat {
                    Some(_) => vertices_before,
                    None => self.add_job(figure, part, model, &palette, to_eye),
                };
                self.parts.push(PosedPart {
                    figure_index,
                    index,
                    node: part.node,
                    mesh,
                    model,
                    transform: to_eye * palette[0],
                    vat,
                    offsets: &model.geometry.meshes[part.mesh],
                    first_vertex,
                    instances: instances.clone(),
                });
            }
            vertices_before += mesh.vertices.len() as u64;
        }
    }

    /// Returns where the part's posed vertices will start.
    fn add_job(
        &mut self,
        figure: &Figure,
        part: &Part,
        model: &'a GpuModel,
        palette: &[Affine3A],
        to_eye: Affine3A,
    ) -> u64 {
        let mesh = &figure.model.meshes[part.mesh];
        let offsets = &model.geometry.meshes[part.mesh];
        let first_joint = self.joints.len() as u32;
        self.joints.extend(palette.iter().map(|&joint| rows_of(to_eye * joint)));
        let mut first_swept_joint = first_joint;
        if figure.swept_to.len() == figure.world.len() {
            first_swept_joint = self.joints.len() as u32;
            let swept = figure.model.palette(part, &figure.swept_to);
            self.joints.extend(swept.into_iter().map(|joint| rows_of(to_eye * joint)));
        }
        let first_morph = self.morphs.len() as u32;
        self.add_active_morphs(figure, part, offsets);
        let first_output = self.posed_vertex_count;
        self.posed_vertex_count += mesh.vertices.len() as u64;

        let [side_plane, lower_plane] = face_planes(figure, part).unwrap_or_default();
        let job = SkinningJob {
            side_plane,
            lower_plane,
            vertices: offsets.vertices,
            welded_normals: offsets.welded_normals,
            vertex_count: mesh.vertices.len() as u32,
            influences: offsets.influences,
            influence_sets: if part.skin.is_some() { mesh.influence_sets as u32 } else { 0 },
            first_joint,
            first_morph,
            morph_count: self.morphs.len() as u32 - first_morph,
            first_output: first_output as u32,
            first_swept_joint,
            padding: [0; 2],
        };
        self.jobs.push((job, model));
        first_output
    }

    fn add_active_morphs(&mut self, figure: &Figure, part: &Part, offsets: &MeshOffsets) {
        let morphs = &figure.model.meshes[part.mesh].morphs;
        for ((morph, &deltas), slot) in morphs.iter().zip(&offsets.morphs).zip(part.weights.clone()) {
            let mut spreads = figure.face.iter().flat_map(|face| &face.spreads);
            let spread =
                spreads.find(|(spread_slot, _)| *spread_slot == slot).map_or(Vec2::ZERO, |(_, spread)| *spread);
            let weight = figure.weights[slot];
            if weight != 0.0 || spread != Vec2::ZERO {
                self.morphs.push(ActiveMorph {
                    deltas,
                    first_vertex: morph.first_vertex as u32,
                    vertex_count: morph.deltas.len() as u32,
                    weight,
                    left_weight: spread.x,
                    lower_weight: spread.y,
                });
            }
        }
    }
}

/// A job's `side_plane` and `lower_plane`. `None` where no morph is spread unevenly over the face.
fn face_planes(figure: &Figure, part: &Part) -> Option<[Vec4; 2]> {
    /// In the face's space. One side gives way to the other over about the width of the mouth.
    const SIDE_BLEND_HALF_WIDTH: f32 = 0.35;
    let landmarks = figure.face.as_ref().filter(|face| !face.spreads.is_empty())?.landmarks;
    let to_face = Mat4::from(landmarks.from_model * figure.model.rest_transform(part));
    let [top, bottom] = landmarks.lower_face_blend();
    Some([to_face.row(0) / SIDE_BLEND_HALF_WIDTH, (to_face.row(1) - Vec4::W * top) / (bottom - top)])
}
