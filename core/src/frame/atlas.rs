//! A character's pictures from a ring of cameras, and the polygons that hug them.

use glam::{UVec2, Vec2, Vec3};

use crate::document::Imposters;
use crate::model::Image;

/// Texels that colour is spread under the clear surround, and that a polygon stands off its figure.
const DILATION: usize = 6;
const MARGIN: f32 = 1.5;

/// An imposter's pictures: a column of tiles for each view and a row for each pose.
#[derive(Clone, Debug, PartialEq)]
pub struct Atlas {
    /// All the tiles, with straight alpha.
    pub image: Image,
    /// The number of columns.
    pub views: u32,
    /// The number of rows.
    pub poses: u32,
    /// The point of the model that is in the middle of each tile.
    pub middle: Vec3,
    /// The width and the height that a tile takes in at that point.
    pub metres: f32,
    /// Degrees that the cameras looked down by.
    pub pitch: f32,
    /// For each tile in reading order: a convex polygon, from (0, 0) at the tile's top left to (1, 1).
    pub polygons: Vec<[Vec2; 8]>,
}

/// The square that each tile shows; see [`Atlas::middle`] and [`Atlas::metres`].
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) middle: Vec3,
    pub(super) metres: f32,
}

impl Atlas {
    /// `tiles` are square, of one size and in reading order.
    pub(super) fn new(settings: &Imposters, window: Window, mut tiles: Vec<Image>) -> Self {
        let views = settings.cameras.unsigned_abs();
        let poses = settings.poses.unsigned_abs();
        let side = settings.tile.unsigned_abs();
        let polygons = tiles.iter().map(polygon).collect();
        for tile in &mut tiles {
            dilate(tile);
        }
        let line = side as usize * 4;
        let rows = tiles.chunks(views as usize).flat_map(|row| (0..side as usize).map(move |y| (row, y)));
        let pixels = rows
            .flat_map(|(row, y)| row.iter().flat_map(move |tile| &tile.pixels[y * line..][..line]))
            .copied()
            .collect();
        let image = Image { width: views * side, height: poses * side, pixels };
        Self { image, views, poses, middle: window.middle, metres: window.metres, pitch: settings.pitch, polygons }
    }
}

/// The octagon whose level, upright and slanting sides each just clear the figure.
fn polygon(tile: &Image) -> [Vec2; 8] {
    let normals: [Vec2; 8] = std::array::from_fn(|side| Vec2::from_angle(side as f32 * std::f32::consts::FRAC_PI_4));
    let mut reach = [f32::NEG_INFINITY; 8];
    let side = tile.width as f32;
    for (index, _) in (0..).zip(tile.pixels.chunks(4)).filter(|(_, texel)| texel[3] > 0) {
        let place = UVec2::new(index % tile.width, index / tile.width).as_vec2() + 0.5;
        for (reach, normal) in reach.iter_mut().zip(normals) {
            *reach = reach.max(place.dot(normal) + MARGIN);
        }
    }
    std::array::from_fn(|index| {
        let sides = glam::Mat2::from_cols(normals[index], normals[(index + 1) % 8]).transpose();
        let corner = sides.inverse() * Vec2::new(reach[index], reach[(index + 1) % 8]) / side;
        if corner.is_finite() { corner.clamp(Vec2::ZERO, Vec2::ONE) } else { Vec2::ZERO }
    })
}

/// Gives clear texels the colour of their neighbours, so that filtering makes no dark fringe.
fn dilate(tile: &mut Image) {
    let side = tile.width as usize;
    let (texels, _) = tile.pixels.as_chunks_mut::<4>();
    let mut is_coloured: Vec<bool> = texels.iter().map(|texel| texel[3] > 0).collect();
    for _ in 0..DILATION {
        let known = is_coloured.clone();
        for index in (0..texels.len()).filter(|index| !known[*index]) {
            let across = [(index % side > 0).then(|| index - 1), (index % side + 1 < side).then_some(index + 1)];
            let neighbours = across.into_iter().chain([index.checked_sub(side), Some(index + side)]).flatten();
            if let Some([red, green, blue, _]) =
                neighbours.into_iter().find(|texel| known.get(*texel) == Some(&true)).map(|texel| texels[texel])
            {
                texels[index] = [red, green, blue, 0];
                is_coloured[index] = true;
            }
        }
    }
}
