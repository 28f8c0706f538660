//! Reads back what the vertex shader makes of a vertex animation.

use glam::{Affine3A, Vec3};
use koma_core::frame::VatPlayback;
use koma_core::model::SurfacePoint;

use super::vat::{self, BAKED_BUFFERS, Replica};
use crate::assets::GpuVat;
use crate::gpu::{self, Gpu, Recipe, RenderError, Shape, view_of};
use crate::readback::Readback;
use crate::recorder::Recorder;

const WIDTH: u32 = 2048;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;

/// The first copy's vertices, placed.
pub(crate) fn probe(
    gpu: &Gpu,
    baked: &VatPlayback,
    own: &GpuVat,
    placement: Affine3A,
) -> Result<Vec<SurfacePoint>, RenderError> {
    let Some(replica): Option<Replica> = vat::replicas(baked, placement).next() else { return Ok(Vec::new()) };
    let (vertices, layout) =
        (baked.vat.layout.vertices as u32, gpu.layout(wgpu::ShaderStages::VERTEX, &[gpu::INTEGERS; 2]));
    let height = (2 * vertices).div_ceil(WIDTH);
    let (module, groups) = (
        gpu.shader("probe", &[super::COMMON_WGSL, vat::WGSL, include_str!("probe.wgsl")]),
        gpu.pipeline_layout(&[&layout]),
    );
    let [base, _, copies] = BAKED_BUFFERS;
    let pipeline = gpu.pipeline(Recipe {
        constants: &[("WIDTH", WIDTH.into()), ("HEIGHT", height.into())],
        buffers: &[base, copies],
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::PointList, ..Default::default() },
        ..Recipe::new(&module, &groups, ["place", "record"], FORMAT)
    });
    let (target, mut recorder) =
        (gpu.texture(FORMAT, [WIDTH, height], Shape::Drawn { samples: 1 }), Recorder::new(gpu, None));
    {
        let mut pass = recorder.begin("probe", &view_of(&target), None);
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &gpu.bind(&layout, own.textures.iter().map(wgpu::BindingResource::TextureView)), &[]);
        pass.set_vertex_buffer(0, own.base.slice(..));
        pass.set_vertex_buffer(1, gpu.buffer(&[replica; 2], wgpu::BufferUsages::VERTEX).slice(..));
        pass.draw(0..vertices, 0..2);
    }
    let mut readback = Readback::default();
    let rows = readback.start(gpu, recorder.encoder, &target)?;
    let bytes = readback.finish(gpu, rows)?;
    let point = |texels: &[u8]| {
        let [position, normal] =
            bytemuck::pod_read_unaligned::<[[f32; 4]; 2]>(texels).map(|own| Vec3::from_slice(&own));
        SurfacePoint { position, normal }
    };
    Ok(bytes.chunks(32).take(vertices as usize).map(point).collect())
}
