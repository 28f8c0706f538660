use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use koma_core::model::{Model, SurfacePoint, Vat};

use super::welding::welded_normals;
use crate::gpu::{Gpu, RenderError, Shape, view_of};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BaseVertex {
    position: Vec3,
    normal: Vec3,
    welded: Vec3,
    column: u32,
}

/// A vertex animation on one model.
pub(crate) struct GpuVat {
    pub(crate) base: wgpu::Buffer,
    /// Positions and normals.
    pub(crate) textures: [wgpu::TextureView; 2],
}

impl GpuVat {
    pub(super) fn upload(gpu: &Gpu, vat: &Vat, model: &Model) -> Result<Self, RenderError> {
        let ([width, height], most) = (vat.layout.size(), gpu.device.limits().max_texture_dimension_2d);
        if width.max(height) > most {
            return Err(RenderError::PictureSize { width, height, most });
        }
        let mut base: Vec<BaseVertex> = Vec::with_capacity(vat.base.len());
        for mesh in model.parts.iter().map(|part| &model.meshes[part.mesh]) {
            let points = &vat.base[base.len()..][..mesh.vertices.len()];
            let welded = welded_normals(&points.iter().map(|point| point.position).collect::<Vec<_>>(), &mesh.indices);
            for (&SurfacePoint { position, normal }, welded) in points.iter().zip(welded) {
                // A mirrored part's triangles are wound the other way.
                let welded = if welded.dot(normal) < -0.5 { -welded } else { welded };
                base.push(BaseVertex { position, normal, welded, column: base.len() as u32 });
            }
        }
        let texture = |format: wgpu::TextureFormat, bytes: &[u8]| {
            let texture = gpu.texture(format, [width, height], Shape::Uploaded { levels: 1 });
            gpu.upload(&texture, 0, bytes);
            gpu.send_uploads(bytes.len());
            view_of(&texture)
        };
        let textures = [
            texture(wgpu::TextureFormat::Rgba16Uint, bytemuck::cast_slice(&vat.positions)),
            texture(wgpu::TextureFormat::Rgba8Uint, vat.normals.as_flattened()),
        ];
        Ok(Self { base: gpu.buffer(&base, wgpu::BufferUsages::VERTEX), textures })
    }
}
