//! Reads furniture from its triangles: the top of a seat, its edges, its back, and the table before it.

use glam::{Quat, Vec3};

use super::{Blocking, Solids};

/// Metres between the places at which a surface is felt for, and by which it may be uneven.
const STRIDE: f32 = 0.02;
const UNEVEN: f32 = 0.045;
/// Metres: the heights of seats, and the furthest that an edge is looked for.
const SEAT_HEIGHTS: std::ops::Range<f32> = 0.12..1.05;
const MAX_SPAN: f32 = 1.6;

/// Level directions at every eighth of a turn from one.
fn compass(first: Vec3) -> impl Iterator<Item = Vec3> {
    (0..8_u8).map(move |eighth| Quat::from_rotation_y(f32::from(eighth) * std::f32::consts::FRAC_PI_4) * first)
}

impl Solids {
    /// The height of the first level surface that is met going down from a point, within `depth` metres.
    pub fn top_under(&self, point: Vec3, depth: f32) -> Option<f32> {
        // A second try, so that the gap between two boards is not taken for an edge.
        let hits = [Vec3::new(7e-4, 0.0, 3e-4), Vec3::new(0.011, 0.0, 0.013)].into_iter().filter_map(|offset| {
            self.cast_ray(point + offset, Vec3::NEG_Y, depth, Blocking::Bodies).filter(|hit| hit.normal.y > 0.7)
        });
        hits.map(|hit| hit.point.y).reduce(f32::max)
    }

    /// Whether there is a surface at about a point's height, just there.
    pub(crate) fn is_on_top(&self, point: Vec3) -> bool {
        self.top_under(point + Vec3::Y * UNEVEN, 2.0 * UNEVEN).is_some()
    }

    /// The metres from a point on a surface to its edge, in a level direction.
    pub(crate) fn edge_distance(&self, point: Vec3, direction: Vec3) -> f32 {
        let steps = (1..(MAX_SPAN / STRIDE) as usize)
            .take_while(|step| self.is_on_top(point + direction * STRIDE * *step as f32));
        (steps.count() as f32 + 0.5) * STRIDE
    }

    /// The lowest surface over a point on the floor that is broad enough to sit on. A point on such a surface gives that one.
    pub(crate) fn seat_over(&self, point: Vec3) -> Option<Vec3> {
        let is_broad = |top: &Vec3| compass(Vec3::X).filter(|way| self.is_on_top(*top + *way * 0.07)).count() >= 6;
        let heights = (0..)
            .map(|step| SEAT_HEIGHTS.start + 0.05 * step as f32)
            .take_while(|height| SEAT_HEIGHTS.contains(height));
        let mut tops =
            heights.filter_map(|height| Some(point.with_y(self.top_under(point + Vec3::Y * (height + 0.05), 0.06)?)));
        let is_a_seat = self.is_on_top(point) && is_broad(&point) && self.is_above_a_floor(point);
        if is_a_seat { Some(point) } else { tops.find(is_broad) }
    }

    /// Whether a point is on a level surface that is broad enough to sit on, and at the height of a seat above a floor.
    pub fn is_a_seat(&self, point: Vec3) -> bool {
        self.seat_over(point) == Some(point)
    }

    /// Whether a floor lies at the height of a seat beneath one of the near edges of the surface that a point is on.
    fn is_above_a_floor(&self, point: Vec3) -> bool {
        compass(Vec3::X).any(|way| {
            let edge = self.edge_distance(point, way);
            let floor = self.top_under(point + way * (edge + 0.1), SEAT_HEIGHTS.end);
            edge < 0.6 && floor.is_some_and(|floor| SEAT_HEIGHTS.contains(&(point.y - floor)))
        })
    }

    /// Whether something rises from a seat within some metres of a point on it, as a back or an arm does.
    pub(crate) fn is_walled(&self, seat: Vec3, direction: Vec3, reach: f32) -> bool {
        let is_blocked = |height: f32| {
            let from = seat + Vec3::Y * height;
            self.sweep_ball(from, from + direction * reach, 0.045, Blocking::Bodies).is_some()
        };
        is_blocked(0.12) || is_blocked(0.4)
    }

    /// The middle of the place to sit at a point on a surface, and the level direction that one faces there: away from a back,
    /// and else over the nearest edge. `None` on a floor, or where there is no edge to hang the legs over.
    pub(crate) fn guess_seat(&self, point: Vec3, first: Vec3) -> Option<(Vec3, Vec3)> {
        let ways = compass(first).chain(compass(Quat::from_rotation_y(std::f32::consts::FRAC_PI_8) * first));
        let costs = ways.filter_map(|way| {
            let edge = self.edge_distance(point, way);
            let is_open = edge < 0.8 && !self.is_walled(point, way, edge + 0.05);
            let back = self.cast_ray(point + Vec3::Y * 0.2, -way, 0.7, Blocking::Bodies);
            let has_back = self.is_walled(point, -way, self.edge_distance(point, -way).min(0.7) + 0.05);
            // Of the ways that lead away from a back, the one square to it is best.
            let squareness = back.map_or(0.0, |hit| hit.normal.dot(way));
            let across = [way.cross(Vec3::Y), Vec3::Y.cross(way)].map(|side| self.edge_distance(point, side).min(0.3));
            let depth = edge + self.edge_distance(point, -way);
            let cost = 0.3 * edge + depth - f32::from(has_back) - 0.2 * squareness - 1e-3 * way.dot(first);
            is_open.then_some((cost, way, edge, depth, across))
        });
        let (_, way, edge, depth, [right, left]) = costs.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let inwards = 0.5 * (left.min(0.2) - right.min(0.2));
        Some((point + way * (edge - (0.5 * depth).min(0.22)) + Vec3::Y.cross(way) * inwards, way))
    }

    /// The metres to the near edge of a table that stands before a seat, and the height of its top.
    pub(crate) fn table_before(&self, seat: Vec3, direction: Vec3) -> Option<(f32, f32)> {
        let top_at = |distance: f32| self.top_under(seat + direction * distance + Vec3::Y * 0.55, 0.41);
        (3..32_u8).map(|step| STRIDE * f32::from(step)).find_map(|distance| {
            let top = top_at(distance)?;
            // The back of another chair is no table.
            let is_deep = [0.1, 0.16]
                .iter()
                .any(|further| top_at(distance + further).is_some_and(|far| (far - top).abs() < 0.02));
            is_deep.then_some((distance, top))
        })
    }
}
