//! A character's pictures from a ring of cameras, and the polygons that hug them.

use glam::{UVec2, Vec2, Vec3};

use crate::document::Imposters;
use crate::model::Image;

/// Texels that colour is spread under the clear surround, and that a polygon stands off its figure.
const DILATION: usize = 6;
const MARGIN: f32 = 1.5;

/// A column of tiles for each view and a row for each pose.
#[derive(Clone, Debug, PartialEq)]
pub struct Atlas {
    pub image: Image,
    pub views: u32,
    pub poses: u32,
    /// The point of the model that is in the middle of each tile, and the metres that a tile is wide and high there.
    pub middle: Vec3,
    pub metres: f32,
    /// Degrees that the cameras looked down by.
    pub pitch: f32,
    /// For each tile in reading order: a convex polygon, from (0, 0) at the tile's top left to (1, 1).
    pub polygons: Vec<[Vec2; 8]>,
}

impl Atlas {
    /// `tiles` are square, of one size and in reading order.
    pub(crate) fn new(settings: &Imposters, (middle, metres): (Vec3, f32), mut tiles: Vec<Image>) -> Self {
        let (views, poses, side) =
            (settings.cameras.unsigned_abs(), settings.poses.unsigned_abs(), settings.tile.unsigned_abs());
        let polygons = tiles.iter().map(polygon).collect();
        tiles.iter_mut().for_each(dilate);
        let line = side as usize * 4;
        let rows = tiles.chunks(views as usize).flat_map(|row| (0..side as usize).map(move |y| (row, y)));
        let pixels = rows
            .flat_map(|(row, y)| row.iter().flat_map(move |tile| &tile.pixels[y * line..][..line]))
            .copied()
            .collect();
        let image = Image { width: views * side, height: poses * side, pixels };
        Self { image, views, poses, middle, metres, pitch: settings.pitch, polygons }
    }
}

/// The octagon whose level, upright and slanting sides each just clear the figure.
fn polygon(tile: &Image) -> [Vec2; 8] {
    let ways: [Vec2; 8] = std::array::from_fn(|side| Vec2::from_angle(side as f32 * std::f32::consts::FRAC_PI_4));
    let (mut reach, side) = ([f32::NEG_INFINITY; 8], tile.width as f32);
    for (index, _) in (0..).zip(tile.pixels.chunks(4)).filter(|(_, texel)| texel[3] > 0) {
        let place = UVec2::new(index % tile.width, index / tile.width).as_vec2() + 0.5;
        reach.iter_mut().zip(ways).for_each(|(own, way)| *own = own.max(place.dot(way) + MARGIN));
    }
    std::array::from_fn(|own| {
        let sides = glam::Mat2::from_cols(ways[own], ways[(own + 1) % 8]).transpose();
        let corner = sides.inverse() * Vec2::new(reach[own], reach[(own + 1) % 8]) / side;
        if corner.is_finite() { corner.clamp(Vec2::ZERO, Vec2::ONE) } else { Vec2::ZERO }
    })
}

/// Gives clear texels the colour of their neighbours, so that filtering makes no dark fringe.
fn dilate(tile: &mut Image) {
    let (side, texels) = (tile.width as usize, tile.pixels.as_chunks_mut::<4>().0);
    let mut is_coloured: Vec<bool> = texels.iter().map(|own| own[3] > 0).collect();
    for _ in 0..DILATION {
        let known = is_coloured.clone();
        for index in (0..texels.len()).filter(|own| !known[*own]) {
            let across = [(index % side > 0).then(|| index - 1), (index % side + 1 < side).then_some(index + 1)];
            let neighbours = across.into_iter().chain([index.checked_sub(side), Some(index + side)]).flatten();
            if let Some([red, green, blue, _]) =
                neighbours.into_iter().find(|own| known.get(*own) == Some(&true)).map(|own| texels[own])
            {
                (texels[index], is_coloured[index]) = ([red, green, blue, 0], true);
            }
        }
    }
}
