//! Bakes a figure's light, and all its looks together, into textures.

use glam::{Vec2, Vec4};
use half::f16;
use koma_core::frame::{LookLayer, MatcapSampler};

use crate::gpu::{Gpu, TextureKind, view_of};

const LIGHT_SIZE: usize = 512;
/// Looks are baked again whenever a weight moves, so theirs are smaller.
const LOOKS_SIZE: usize = 256;

/// Any run of looks comes down to one multiplication and one addition.
#[derive(Clone)]
pub(crate) struct LookMatcaps {
    pub(crate) factors: wgpu::TextureView,
    pub(crate) glows: wgpu::TextureView,
}

pub(crate) fn bake_light(gpu: &Gpu, paint: &MatcapSampler) -> wgpu::TextureView {
    upload(gpu, LIGHT_SIZE, normals(LIGHT_SIZE).map(|normal| paint.sample(normal)).collect())
}

pub(crate) fn bake_looks(gpu: &Gpu, layers: &[LookLayer]) -> LookMatcaps {
    let (factors, glows) = normals(LOOKS_SIZE).map(|normal| factor_and_glow(layers, normal)).unzip();
    LookMatcaps { factors: upload(gpu, LOOKS_SIZE, factors), glows: upload(gpu, LOOKS_SIZE, glows) }
}

fn factor_and_glow(layers: &[LookLayer], normal: Vec2) -> (Vec4, Vec4) {
    let mut factor = Vec4::ONE;
    let mut glow = Vec4::ZERO;
    for layer in layers {
        let sample = layer.matcap.sample(normal);
        let (tone, added) = if layer.adds { (Vec4::ONE, sample + sample.w) } else { (sample, Vec4::splat(sample.w)) };
        let tone = Vec4::ONE.lerp(tone * layer.dim.extend(1.0), layer.weight);
        factor *= tone;
        glow = glow * tone + added * layer.weight;
    }
    (factor, glow)
}

/// The X and Y of the normal at each texel, top row first.
fn normals(size: usize) -> impl Iterator<Item = Vec2> {
    let coordinate = move |index: usize| (index as f32 + 0.5) / size as f32 * 2.0 - 1.0;
    (0..size * size).map(move |texel| Vec2::new(coordinate(texel % size), -coordinate(texel / size)))
}

/// Uploads a square of texels with its mipmaps. `size` is a power of two.
fn upload(gpu: &Gpu, size: usize, mut texels: Vec<Vec4>) -> wgpu::TextureView {
    let mip_levels = size.ilog2() + 1;
    let texture = gpu.texture(wgpu::TextureFormat::Rgba16Float, [size as u32; 2], TextureKind::Uploaded { mip_levels });
    let to_half_floats = |texel: &Vec4| texel.to_array().map(|channel| f16::from_f32(channel.min(1e3)).to_bits());
    for level in 0..mip_levels {
        let half_floats: Vec<[u16; 4]> = texels.iter().map(to_half_floats).collect();
        gpu.upload(&texture, level, bytemuck::cast_slice(&half_floats));
        texels = downsample(&texels, size >> level);
    }
    view_of(&texture)
}

/// The next smaller mip level of a square.
fn downsample(texels: &[Vec4], side: usize) -> Vec<Vec4> {
    let half = side / 2;
    let average = |texel: usize| {
        let top_left = texel / half * 2 * side + texel % half * 2;
        [0, 1, side, side + 1].map(|step| texels[top_left + step]).iter().sum::<Vec4>() / 4.0
    };
    (0..half * half).map(average).collect()
}
