//! A vertex animation's base mesh and textures.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use koma_core::model::{Model, SurfacePoint, Vat};

use super::welding::welded_normals;
use crate::RenderError;
use crate::gpu::Gpu;

/// A vertex of the mesh that the animation's offsets are counted from.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BaseVertex {
    position: Vec3,
    normal: Vec3,
    welded_normal: Vec3,
    /// The vertex's place in a frame of the textures.
    column: u32,
}

/// A vertex animation on one model.
pub(crate) struct GpuVat {
    pub(crate) base_vertices: wgpu::Buffer,
    positions: wgpu::TextureView,
    normals: wgpu::TextureView,
}

impl GpuVat {
    pub(super) fn upload(gpu: &Gpu, vat: &Vat, model: &Model) -> Result<Self, RenderError> {
        let [width, height] = vat.layout.size();
        let max_side = gpu.limits.max_texture_dimension_2d;
        if width.max(height) > max_side {
            return Err(RenderError::PictureSize { width, height, most: max_side });
        }
        let texture = |format: wgpu::TextureFormat, bytes: &[u8]| {
            let view = gpu.texture_from(format, [width, height], bytes);
            gpu.after_upload(bytes.len());
            view
        };
        Ok(Self {
            positions: texture(wgpu::TextureFormat::Rgba16Uint, bytemuck::cast_slice(&vat.positions)),
            normals: texture(wgpu::TextureFormat::Rgba8Uint, vat.normals.as_flattened()),
            base_vertices: gpu.buffer(&base_vertices(vat, model), wgpu::BufferUsages::VERTEX),
        })
    }

    /// The positions, and then the normals.
    pub(crate) fn bindings(&self) -> [wgpu::BindingResource<'_>; 2] {
        [&self.positions, &self.normals].map(wgpu::BindingResource::TextureView)
    }
}

fn base_vertices(vat: &Vat, model: &Model) -> Vec<BaseVertex> {
    let mut vertices: Vec<BaseVertex> = Vec::with_capacity(vat.base.len());
    for part in &model.parts {
        let mesh = &model.meshes[part.mesh];
        let points = &vat.base[vertices.len()..][..mesh.vertices.len()];
        let positions: Vec<Vec3> = points.iter().map(|point| point.position).collect();
        for (&SurfacePoint { position, normal }, welded) in points.iter().zip(welded_normals(&positions, &mesh.indices))
        {
            // A mirrored part's triangles are wound the other way.
            let welded_normal = if welded.dot(normal) < -0.5 { -welded } else { welded };
            vertices.push(BaseVertex { position, normal, welded_normal, column: vertices.len() as u32 });
        }
    }
    vertices
}
