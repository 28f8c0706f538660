//! A map of the scenery's roofs and ceilings, which keep clouds' shadows out.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::base::Loaded;
use crate::base::words::spaced;
use crate::geometry::Solids;
use crate::model::{Bounds, Model};

/// Metres along the side of a cell.
const CELL: f32 = 0.25;
/// Metres between the places that a map can be centred on. It is a whole number of cells, so maps agree where they overlap.
const SPACING: f32 = 32.0;
/// Metres. Surfaces that are closer together than this are one roof or one floor.
const THICKNESS: f32 = 1.0;
/// Metres. What has nothing under it for further than this is a painted sky, and no roof.
const MAX_HEADROOM: f32 = 15.0;
/// Cells either side of its middle that a cover must reach to be a roof, and not a beam, a sign or the top of a wall.
const MIN_HALF_WIDTH: usize = 2;

/// The height of the highest roof over each cell of a square of the world.
#[derive(Clone)]
pub struct RoofMap {
    /// The X and Z of the square's middle.
    pub center: Vec2,
    /// The height that the others are measured from.
    pub base: f32,
    /// Metres, in rows along X. Zero under the open sky.
    pub heights: Loaded<Vec<f32>>,
}

impl PartialEq for RoofMap {
    /// Two libraries each build their own, and frames from both must still be equal.
    fn eq(&self, other: &Self) -> bool {
        (self.center, self.base) == (other.center, other.base)
            && (self.heights == other.heights || *self.heights == *other.heights)
    }
}

impl std::fmt::Debug for RoofMap {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("RoofMap").field("center", &self.center).finish_non_exhaustive()
    }
}

/// The highest surfaces over a cell, from the top down: enough for layers of sky, a roof and a floor.
#[derive(Clone, Copy)]
struct Column([f32; 5]);

impl Column {
    const NOTHING: f32 = f32::MIN;

    fn add(&mut self, mut height: f32) {
        for surface in &mut self.0 {
            let lower = surface.min(height);
            *surface = surface.max(height);
            if *surface - lower <= THICKNESS {
                return;
            }
            height = lower;
        }
    }

    /// The highest surface that has another a room's height under it.
    fn roof(self) -> Option<f32> {
        let has_room = |pair: &&[f32]| pair[1] > Self::NOTHING && pair[0] - pair[1] <= MAX_HEADROOM;
        self.0.windows(2).find(has_room).map(|pair| pair[0])
    }
}

impl RoofMap {
    /// Cells along a side.
    pub const SIDE: usize = 512;
    /// Metres along a side.
    pub const WIDTH: f32 = Self::SIDE as f32 * CELL;

    /// The middle of the map that serves an eye.
    pub(crate) fn center_for(eye: Vec3) -> Vec2 {
        (eye.xz() / SPACING).round() * SPACING
    }

    pub(crate) fn new(scenery: &Model, solids: &Solids, center: Vec2) -> Self {
        let corner = center - Self::WIDTH / 2.0;
        let mut open = Column([Column::NOTHING; 5]);
        if let Some(ground) = solids.plain_ground() {
            open.add(ground);
        }
        let mut columns = vec![open; Self::SIDE * Self::SIDE];
        let all = solids.bounds().unwrap_or(Bounds::point(Vec3::ZERO));
        let min = Vec3::new(corner.x, all.min.y, corner.y);
        let max = (min + Self::WIDTH).with_y(all.max.y);
        let skies: Vec<bool> = scenery.nodes.iter().map(|node| is_called_sky(&node.name)).collect();
        solids.visit_opaque_scenery(Bounds { min, max }, |node, triangle| {
            if !skies[node] {
                rasterize(triangle, corner, &mut columns);
            }
        });

        let roofs: Vec<Option<f32>> = columns.into_iter().map(Column::roof).collect();
        let base = roofs.iter().flatten().copied().reduce(f32::min).unwrap_or(0.0) - MAX_HEADROOM;
        let mut heights: Vec<f32> = roofs.into_iter().map(|roof| roof.map_or(0.0, |roof| roof - base)).collect();
        // A morphological opening: what is too narrow shrinks to nothing, and the rest grows back.
        for pick in [f32::min, f32::min, f32::max, f32::max] {
            heights = filtered_and_transposed(&heights, pick);
        }
        Self { center, base, heights: heights.into() }
    }
}

/// Whether a node's name says that it is a painted sky, which neither keeps clouds' shadows off nor takes them.
pub fn is_called_sky(name: &str) -> bool {
    const WORDS: [&str; 7] = [" sky ", " skybox ", " skydome ", " skysphere ", " cloud ", " clouds ", "天球"];
    let name = spaced(name);
    WORDS.iter().any(|word| name.contains(word)) && !name.contains(" light")
}

/// Adds a triangle to the columns whose middles it covers. `corner` is the map's least X and Z.
fn rasterize(triangle: [Vec3; 3], corner: Vec2, columns: &mut [Column]) {
    let [a, b, c] = triangle.map(|point| (point.xz() - corner) / CELL - 0.5);
    let area = (b - a).perp_dot(c - a);
    if area.abs() < 1e-6 {
        return;
    }
    let first = a.min(b).min(c).ceil().as_ivec2().max(IVec2::ZERO);
    let last = a.max(b).max(c).floor().as_ivec2().min(IVec2::splat(RoofMap::SIDE as i32 - 1));
    for row in first.y..=last.y {
        for column in first.x..=last.x {
            let offset = Vec2::new(column as f32, row as f32) - a;
            let towards_b = offset.perp_dot(c - a) / area;
            let towards_c = (b - a).perp_dot(offset) / area;
            let towards_a = 1.0 - towards_b - towards_c;
            // A middle that lies on an edge belongs to both its triangles.
            if towards_a.min(towards_b).min(towards_c) > -1e-4 {
                let height = triangle[0].y * towards_a + triangle[1].y * towards_b + triangle[2].y * towards_c;
                columns[row as usize * RoofMap::SIDE + column as usize].add(height);
            }
        }
    }
}

/// Picks from each cell's neighbours in its row, and turns rows into columns, so that doing it twice covers a square.
fn filtered_and_transposed(heights: &[f32], pick: fn(f32, f32) -> f32) -> Vec<f32> {
    let mut filtered = vec![0.0; heights.len()];
    for (row_index, row) in heights.chunks(RoofMap::SIDE).enumerate() {
        for (index, height) in row.iter().enumerate() {
            let neighbors = &row[index.saturating_sub(MIN_HALF_WIDTH)..(index + MIN_HALF_WIDTH + 1).min(row.len())];
            filtered[index * RoofMap::SIDE + row_index] = neighbors.iter().copied().fold(*height, pick);
        }
    }
    filtered
}
