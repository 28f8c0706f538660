//! Bakes a figure's light, and all its looks together, into textures.

use glam::{Vec2, Vec4};
use half::f16;
use koma_core::frame::{LookLayer, MatcapSampler};

use crate::gpu::{Gpu, Shape, view_of};

const LIGHT_SIZE: usize = 512;
/// Looks are baked again whenever a weight moves, so theirs are smaller.
const LOOKS_SIZE: usize = 256;

pub(crate) fn light(gpu: &Gpu, paint: &MatcapSampler) -> wgpu::TextureView {
    upload(gpu, LIGHT_SIZE, normals(LIGHT_SIZE).map(|across| paint.sample(across)).collect())
}

/// What a colour is multiplied by, and what is then added. Any run of looks comes down to those two.
pub(crate) fn looks(gpu: &Gpu, layers: &[LookLayer]) -> [wgpu::TextureView; 2] {
    let compose = |across: Vec2| {
        layers.iter().fold((Vec4::ONE, Vec4::ZERO), |(factor, glow), layer| {
            let sample = layer.matcap.sample(across);
            let (tone, added) =
                if layer.adds { (Vec4::ONE, sample + sample.w) } else { (sample, Vec4::splat(sample.w)) };
            let tone = Vec4::ONE.lerp(tone * layer.dim.extend(1.0), layer.weight);
            (factor * tone, glow * tone + added * layer.weight)
        })
    };
    let (factors, glows): (Vec<Vec4>, Vec<Vec4>) = normals(LOOKS_SIZE).map(compose).unzip();
    [factors, glows].map(|texels| upload(gpu, LOOKS_SIZE, texels))
}

/// The X and Y of the normal at each texel, top row first.
fn normals(size: usize) -> impl Iterator<Item = Vec2> {
    let coordinate = move |index: usize| (index as f32 + 0.5) / size as f32 * 2.0 - 1.0;
    (0..size * size).map(move |texel| Vec2::new(coordinate(texel % size), -coordinate(texel / size)))
}

/// `size` is a power of two.
fn upload(gpu: &Gpu, size: usize, mut texels: Vec<Vec4>) -> wgpu::TextureView {
    let levels = size.ilog2() + 1;
    let texture = gpu.texture(wgpu::TextureFormat::Rgba16Float, [size as u32; 2], Shape::Uploaded { levels });
    for level in 0..levels {
        let halves: Vec<[u16; 4]> =
            texels.iter().map(|texel| texel.to_array().map(|part| f16::from_f32(part.min(1e3)).to_bits())).collect();
        gpu.upload(&texture, level, bytemuck::cast_slice(&halves));
        let (side, half) = (size >> level, size >> (level + 1));
        let corner = |texel: usize| texel / half * 2 * side + texel % half * 2;
        texels = (0..half * half)
            .map(|texel| [0, 1, side, side + 1].map(|step| texels[corner(texel) + step]).iter().sum::<Vec4>() / 4.0)
            .collect();
    }
    view_of(&texture)
}
