//! Gives the detailed patches of a set their places in one picture.

use glam::{Vec2, vec2, vec3};

use crate::model::Patch;
use crate::paint::Shading;

pub(super) const WIDTH: usize = 4096;
/// Texels round a chart that repeat its edge, so that the first mipmaps do not mix charts.
pub(super) const MARGIN: usize = 4;

/// The rectangle of the atlas that holds one patch.
#[derive(Clone, Copy)]
pub(super) struct Chart {
    /// The top left texel of the chart's margin.
    pub(super) corner: [usize; 2],
    /// The chart's size in texels, without the margin.
    pub(super) size: [usize; 2],
}

impl Chart {
    pub(super) fn texel(&self, fraction: Vec2) -> Vec2 {
        let [corner, size] = [self.corner, self.size].map(|[x, y]| vec2(x as f32, y as f32));
        corner + MARGIN as f32 + 0.5 + fraction * (size - 1.0)
    }
}

/// Spends texels on what is near the actors, faces them, and lies in the usual view.
fn size_of(patch: &Patch) -> Option<[usize; 2]> {
    if patch.texels.is_some() || !matches!(patch.paint.shading, Shading::Detailed | Shading::Backdrop) {
        return patch.texels;
    }
    let surface = patch.point_at(Vec2::splat(0.5));
    let (heading, distance) = (surface.position - vec3(0.0, 1.3, 1.0)).normalize_and_length();
    let facing = if surface.normal.dot(heading) < 0.03 { 1.0 } else { 0.2 };
    let in_view = if heading.z < -0.75 { 1.0 } else { 0.56 };
    let size = patch.size * facing * in_view * 2100.0 / (distance + 10.0);
    (size.min_element() > 7.0).then(|| size.to_array().map(|side| (side as usize).min(WIDTH / 2)))
}

/// Each patch's chart, if it has one, and the picture's height.
pub(super) fn arrange(patches: &[Patch]) -> (Vec<Option<Chart>>, usize) {
    let mut sizes: Vec<_> =
        patches.iter().enumerate().filter_map(|(index, patch)| Some((index, size_of(patch)?))).collect();
    sizes.sort_by_key(|(_, [_, height])| std::cmp::Reverse(*height));
    // Charts start on JPEG's blocks of eight texels, and each drops to the lowest place on the skyline.
    let mut charts = vec![None; patches.len()];
    let mut skyline = [0; WIDTH / 8];
    for (index, size) in sizes {
        let [width, height] = size.map(|side| (side + 2 * MARGIN).div_ceil(8));
        let tops = skyline.windows(width).map(|columns| columns.iter().copied().max().unwrap_or(0));
        let (top, left) = tops.zip(0..).min().expect("no chart is wider than the atlas");
        skyline[left..left + width].fill(top + height);
        let size = [width, height].map(|blocks| blocks * 8 - 2 * MARGIN);
        charts[index] = Some(Chart { corner: [left * 8, top * 8], size });
    }
    (charts, (skyline.into_iter().max().unwrap_or(1) * 8).next_multiple_of(128))
}
