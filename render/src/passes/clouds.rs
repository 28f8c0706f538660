//! The cellular noise that the sky's clouds, and their shadows, are cut from.

use glam::{IVec2, Vec2};
use half::f16;

use crate::gpu::Gpu;

/// Texels on a side.
const SIZE: usize = 512;

struct Octave {
    /// Across the texture.
    cells: i32,
    /// Its share of the height.
    amplitude: f32,
}

const OCTAVES: [Octave; 4] = [
    Octave { cells: 4, amplitude: 0.5 },
    Octave { cells: 9, amplitude: 0.27 },
    Octave { cells: 21, amplitude: 0.15 },
    Octave { cells: 47, amplitude: 0.08 },
];

pub(super) struct CloudNoise {
    pub(super) texture: wgpu::TextureView,
    /// A sample of its heights as half floats, lowest first.
    sorted_heights: Vec<u16>,
}

impl CloudNoise {
    /// The width of one cloud, as a share of the texture's.
    pub(super) const CLOUD_WIDTH: f32 = 1.0 / OCTAVES[0].cells as f32;

    pub(super) fn new(gpu: &Gpu) -> Self {
        let heights = heights();
        let texture = gpu.texture_from(wgpu::TextureFormat::R16Float, [SIZE as u32; 2], bytemuck::cast_slice(&heights));
        let mut sorted_heights: Vec<u16> = heights.into_iter().step_by(61).collect();
        // Half floats above zero sort as their bits do.
        sorted_heights.sort_unstable();
        Self { texture, sorted_heights }
    }

    /// The height that a share of the texture, from zero to one, is above.
    pub(super) fn threshold_for(&self, cover: f32) -> f32 {
        if cover >= 1.0 {
            return 0.0;
        }
        let rank = ((1.0 - cover) * self.sorted_heights.len() as f32) as usize;
        self.sorted_heights.get(rank).map_or(1.0, |&height| f16::from_bits(height).to_f32())
    }
}

/// A square of heights, as half floats, that tiles in both directions.
fn heights() -> Vec<u16> {
    let centers: [Vec<Vec2>; 4] = OCTAVES.map(|Octave { cells, .. }| {
        (0..cells * cells).map(|cell| hashed_point((cell + cells * 4096) as u32)).collect()
    });
    let height = |texel: usize| {
        let uv = Vec2::new((texel % SIZE) as f32, (texel / SIZE) as f32) / SIZE as f32;
        let octaves = OCTAVES.iter().zip(&centers);
        f16::from_f32(octaves.map(|(octave, centers)| octave.amplitude * dome(uv, octave.cells, centers)).sum())
            .to_bits()
    };
    (0..SIZE * SIZE).map(height).collect()
}

/// One at the nearest cell's centre, and rounding off to zero a cell away.
fn dome(uv: Vec2, cells: i32, centers: &[Vec2]) -> f32 {
    let position = uv * cells as f32;
    let mut nearest = 1.0_f32;
    for neighbor in 0..9 {
        let cell = position.as_ivec2() + IVec2::new(neighbor % 3 - 1, neighbor / 3 - 1);
        let center = centers[(cell.y.rem_euclid(cells) * cells + cell.x.rem_euclid(cells)) as usize];
        nearest = nearest.min((cell.as_vec2() + center).distance_squared(position));
    }
    1.0 - nearest
}

/// A fixed point in the unit square for each seed.
fn hashed_point(seed: u32) -> Vec2 {
    let bits = (0..3).fold(seed, |bits, _| (bits ^ (bits >> 15)).wrapping_mul(0x9e37_79b1));
    Vec2::new((bits >> 20) as f32, ((bits >> 8) & 0xfff) as f32) / 4096.0
}
