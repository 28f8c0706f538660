//! Tells what one unit of a set's file is, from the sizes of things that people build for themselves.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Detail, stairs};
use crate::geometry::Solids;

/// Metres in each usual unit, with how unlikely it is that a file in it says nothing of that. A file whose units were
/// converted twice needs the last.
const UNITS: [(f32, f32); 6] = [(1.0, 0.0), (0.01, 1.0), (0.001, 2.0), (0.0254, 2.2), (0.1, 2.2), (100.0, 1.5)];
/// How unlikely it is that a model was made to no unit at all, as dioramas are.
const NO_UNIT: f32 = 2.8;
/// Columns along each side of the grid that is probed.
const COLUMNS: u8 = 28;

/// A length that was measured in the file, and the metres between which such a length usually lies.
struct Evidence {
    length: f32,
    usual: [f32; 2],
    /// How unlikely it is to be twice as long or half as long as that.
    weight: f32,
}

impl Evidence {
    fn surprise(&self, scale: f32) -> f32 {
        let metres = self.length * scale;
        let [least, most] = self.usual;
        self.weight * (metres / metres.clamp(least, most)).log2().abs()
    }
}

/// The metres in one unit of a set.
pub(super) fn scale_of(solids: &Solids, detail: &Detail) -> f32 {
    let size = detail.bounds.size();
    let width = size.xz().max_element();
    let mut evidence = Vec::new();
    match headroom(solids, detail) {
        Some(length) => {
            evidence.push(Evidence { length, usual: [2.2, 7.0], weight: 6.0 });
            evidence.push(Evidence { length: width, usual: [3.0, 150.0], weight: 1.5 });
        }
        None => {
            evidence.push(Evidence { length: width, usual: [4.0, 400.0], weight: 3.0 });
            // Something tall and narrow is a room with no ceiling, or one building.
            let tallest = if size.y > 0.6 * width { 15.0 } else { 80.0 };
            evidence.extend((size.y > 0.02 * width).then_some(Evidence {
                length: size.y,
                usual: [2.0, tallest],
                weight: 3.0,
            }));
        }
    }
    // A hall can be of any height, but a step cannot be much lower than usual. In games they may be much higher.
    evidence.extend(stairs::step_rise(solids, detail).map(|length| Evidence {
        length,
        usual: [0.09, 1.0],
        weight: 12.0,
    }));
    let surprise = |(scale, unlikeliness): &(f32, f32)| {
        unlikeliness + evidence.iter().map(|evidence| evidence.surprise(*scale)).sum::<f32>()
    };
    // With no unit, a model is made just large enough for each of its sizes to be a little over its usual least.
    let exact = evidence.iter().map(|evidence| 1.3 * evidence.usual[0] / evidence.length).fold(0.0, f32::max);
    // Two digits are enough.
    let free = format!("{exact:.1e}").parse::<f32>().ok().filter(|scale| (1e-5..=1e4).contains(scale));
    let scales = UNITS.into_iter().chain(free.map(|scale| (scale, NO_UNIT)));
    scales.min_by(|a, b| surprise(a).total_cmp(&surprise(b))).map_or(1.0, |(scale, _)| scale)
}

/// The usual height from a floor to the ceiling over it. `None` unless much of the model is under a roof.
fn headroom(solids: &Solids, detail: &Detail) -> Option<f32> {
    let bounds = detail.bounds;
    let mut heights = Vec::new();
    let mut floors = 0;
    let mut detail_heights: Vec<f32> = detail.points.iter().map(|point| point.y).collect();
    detail_heights.sort_by(f32::total_cmp);
    for cell in 0..u16::from(COLUMNS).pow(2) {
        let place = Vec2::new((cell % u16::from(COLUMNS)).into(), (cell / u16::from(COLUMNS)).into()) + 0.487;
        let place = bounds.min.xz() + bounds.size().xz() * place / f32::from(COLUMNS);
        let levels = solids.levels(Vec3::new(place.x, bounds.max.y, place.y), bounds.size().y);
        floors += usize::from(levels.iter().any(|level| level.is_walkable));
        // The room is the tallest gap with things in it. The others are under tables, floors and roofs.
        let count_within = |pair: &&[Level]| {
            let below =
                |level: &Level, margin: f32| detail_heights.partition_point(|height| *height < level.height + margin);
            let margin = 0.03 * (pair[0].height - pair[1].height);
            below(&pair[0], -margin).saturating_sub(below(&pair[1], margin))
        };
        let gaps = levels
            .windows(2)
            .filter(|pair| pair[1].is_walkable && pair[0].height - pair[1].height > 0.15 * bounds.size().y);
        let tallest = gaps
            .filter(|pair| 10 * count_within(pair) > detail_heights.len())
            .map(|pair| pair[0].height - pair[1].height);
        heights.extend(tallest.reduce(f32::max));
    }
    let middle = heights.len() / 2;
    (2 * heights.len() > floors).then(|| *heights.select_nth_unstable_by(middle, f32::total_cmp).1)
}

/// A solid surface in a column.
pub(super) struct Level {
    pub(super) height: f32,
    pub(super) is_walkable: bool,
}

impl Solids {
    /// The solid surfaces under a point and within a depth, from the top down.
    pub(super) fn levels(&self, top: Vec3, depth: f32) -> Vec<Level> {
        const MAX_LEVELS: usize = 24;
        let gap = (2e-3 * depth).max(1e-5 * top.abs().max_element()).max(1e-6);
        let bottom = top.y - depth - gap;
        let mut from = top + Vec3::Y * gap;
        let mut levels = Vec::new();
        while levels.len() < MAX_LEVELS
            && let Some(hit) = self.first_hit(from, Vec3::NEG_Y, from.y - bottom, &|_, face| face.surface.is_solid)
        {
            let reach = hit.distance + gap;
            let is_walkable = self.first_hit(from, Vec3::NEG_Y, reach, &|_, face| face.is_walkable()).is_some();
            levels.push(Level { height: hit.point.y, is_walkable });
            from.y = hit.point.y - gap;
        }
        levels
    }
}
