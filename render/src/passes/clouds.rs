//! The billows that the sky's clouds, and their shadows, are cut from.

use glam::{IVec2, Vec2};
use half::f16;

use crate::gpu::{Gpu, Shape, view_of};

const SIZE: usize = 512;
/// Cells across the texture, and each octave's share of the height.
const OCTAVES: [(i32, f32); 4] = [(4, 0.5), (9, 0.27), (21, 0.15), (47, 0.08)];

pub(super) struct Billows {
    pub(super) texture: wgpu::TextureView,
    /// Some of its heights, lowest first.
    ranked: Vec<u16>,
}

impl Billows {
    /// Of one billow, as a share of the texture's.
    pub(super) const WIDTH: f32 = 1.0 / OCTAVES[0].0 as f32;

    pub(super) fn new(gpu: &Gpu) -> Self {
        let (texture, heights) =
            (gpu.texture(wgpu::TextureFormat::R16Float, [SIZE as u32; 2], Shape::Uploaded { levels: 1 }), billows());
        gpu.upload(&texture, 0, bytemuck::cast_slice(&heights));
        // Half floats above zero sort as their bits do.
        let mut ranked: Vec<u16> = heights.into_iter().step_by(61).collect();
        ranked.sort_unstable();
        Self { texture: view_of(&texture), ranked }
    }

    /// The height that a share of the texture is above.
    pub(super) fn edge_for(&self, cover: f32) -> f32 {
        match cover {
            1.0.. => 0.0,
            _ => self
                .ranked
                .get(((1.0 - cover) * self.ranked.len() as f32) as usize)
                .map_or(1.0, |own| f16::from_bits(*own).to_f32()),
        }
    }
}

/// A square of heights, as half floats, that tiles in both directions.
fn billows() -> Vec<u16> {
    let centers = OCTAVES
        .map(|(cells, _)| (0..cells * cells).map(|cell| scatter((cell + cells * 4096) as u32)).collect::<Vec<_>>());
    let height = |texel: usize| {
        let place = Vec2::new((texel % SIZE) as f32, (texel / SIZE) as f32) / SIZE as f32;
        let octaves =
            OCTAVES.iter().zip(&centers).map(|(&(cells, share), centers)| share * dome(place, cells, centers));
        f16::from_f32(octaves.sum()).to_bits()
    };
    (0..SIZE * SIZE).map(height).collect()
}

/// One at the nearest cell's centre, and rounding off to zero a cell away.
fn dome(place: Vec2, cells: i32, centers: &[Vec2]) -> f32 {
    let place = place * cells as f32;
    let mut nearest = 1.0_f32;
    for neighbour in 0..9 {
        let cell = place.as_ivec2() + IVec2::new(neighbour % 3 - 1, neighbour / 3 - 1);
        let center = centers[(cell.y.rem_euclid(cells) * cells + cell.x.rem_euclid(cells)) as usize];
        nearest = nearest.min((cell.as_vec2() + center).distance_squared(place));
    }
    1.0 - nearest
}

/// A fixed place in the unit square for each number.
fn scatter(number: u32) -> Vec2 {
    let bits = (0..3).fold(number, |bits, _| (bits ^ (bits >> 15)).wrapping_mul(0x9e37_79b1));
    Vec2::new((bits >> 20) as f32, ((bits >> 8) & 0xfff) as f32) / 4096.0
}
