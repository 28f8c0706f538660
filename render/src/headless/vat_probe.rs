//! Reads back what the vertex shader makes of a vertex animation, so that a bake can be checked against its source.

use glam::{Affine3A, Vec3};
use koma_core::frame::VatPlayback;
use koma_core::model::SurfacePoint;

use super::device::OwnedDevice;
use crate::RenderError;
use crate::assets::GpuVat;
use crate::commands::{BufferSlice, Draw, Group, Pass, RenderPass};
use crate::gpu::{self, Gpu, PipelineDesc};
use crate::passes::{COMMON_WGSL, vat};
use crate::readback::ReadbackPool;

const WIDTH: u32 = 2048;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;

/// A vertex's position and normal, as the two texels that the shader writes.
type Texels = [[f32; 4]; 2];

/// The first instance's vertices, placed.
pub(super) fn played_points(
    device: &OwnedDevice,
    gpu: &Gpu,
    baked: &VatPlayback,
    uploaded: &GpuVat,
    placement: Affine3A,
) -> Result<Vec<SurfacePoint>, RenderError> {
    let Some(instance) = vat::instances(baked, placement).next() else { return Ok(Vec::new()) };
    let vertex_count = baked.vat.layout.vertices as u32;
    let height = (2 * vertex_count).div_ceil(WIDTH);

    let module = gpu.shader("vat probe", &[COMMON_WGSL, vat::WGSL, include_str!("vat_probe.wgsl")]);
    let group_layout = gpu.bind_group_layout(wgpu::ShaderStages::VERTEX, &[gpu::INTEGER_TEXTURE; 2]);
    let layout = gpu.pipeline_layout(&[&group_layout]);
    let pipeline = gpu.pipeline(PipelineDesc {
        constants: &[("WIDTH", WIDTH.into()), ("HEIGHT", height.into())],
        buffers: &[vat::BASE_VERTICES, vat::INSTANCES],
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::PointList, ..Default::default() },
        ..PipelineDesc::new(&module, &layout, "probe_vertex", "probe_fragment", FORMAT)
    });
    let textures = gpu.bind_group(&group_layout, uploaded.bindings());
    let instances = gpu.buffer(&[instance; 2], wgpu::BufferUsages::VERTEX);
    let draw = Draw {
        vertex_buffers: vec![BufferSlice::new(&uploaded.base_vertices, 0), BufferSlice::new(&instances, 0)],
        instances: 0..2,
        ..Draw::new(&pipeline, vec![Group::new(&textures)], 0..vertex_count)
    };

    let target = gpu.render_target(FORMAT, [WIDTH, height], 1);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    Pass::from(RenderPass::clearing("vat probe", &target, vec![draw])).record(&mut encoder, &target, None);
    let mut pool = ReadbackPool::default();
    let readback = pool.start(gpu, &mut encoder, target.texture());
    device.wait_for(Some(device.submit(encoder)?))?;

    let bytes = pool.finish(readback)?;
    let point = |texels: &[u8]| {
        let [position, normal] = bytemuck::pod_read_unaligned::<Texels>(texels).map(|texel| Vec3::from_slice(&texel));
        SurfacePoint { position, normal }
    };
    Ok(bytes.chunks(size_of::<Texels>()).take(vertex_count as usize).map(point).collect())
}
