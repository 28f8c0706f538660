//! Finds what is stood on.

use std::sync::PoisonError;

use glam::Vec3;

use super::piece::{Face, Piece};
use super::{Hit, Owner, STEP_HEIGHT, Solids};
use crate::model::Bounds;

/// Where the ground is felt for round a point, in turn, so that nobody falls through the gap between two boards. The first
/// is just off the point, as round numbers lie on the edges of triangles.
const PROBES: [Vec3; 3] = [Vec3::new(7e-4, 0.0, 3e-4), Vec3::new(0.05, 0.0, 0.04), Vec3::new(-0.04, 0.0, 0.06)];
/// Metres up or down within which any ground at all is looked for.
const FAR: f32 = 1e5;
/// Metres: the side of a square of ground, and the height within which it is level.
const LEVEL_CELL: Vec3 = Vec3::new(0.4, 0.01, 0.4);
const MAX_LEVEL_SQUARES: usize = 100_000;

impl Solids {
    /// The highest walkable surface within a step of someone's feet.
    pub fn ground(&self, feet: Vec3) -> Option<Hit> {
        self.ground_within(feet, STEP_HEIGHT, STEP_HEIGHT)
    }

    /// The highest walkable surface that is no more than a step above a point, however far below it.
    pub fn ground_below(&self, point: Vec3) -> Option<Hit> {
        self.ground_within(point, STEP_HEIGHT, FAR)
    }

    /// The walkable surface that is nearest to a point, straight above or below it.
    pub fn nearest_ground(&self, point: Vec3) -> Option<Hit> {
        self.ground(point).or_else(|| self.nearest_surface(point, FAR, &bears_people))
    }

    /// The nearest surface within a step that a thing can be put on. That includes furniture, if `counts` its owner.
    pub fn support(&self, base: Vec3, counts: impl Fn(Owner) -> bool) -> Option<Hit> {
        let bears = |piece: &Piece, face: &Face| face.is_walkable() && counts(piece.owner);
        let nearest = self.nearest_surface(base, STEP_HEIGHT, &bears)?;
        // In a model that is drawn from both sides, that may be the underside of a table top.
        let faces_up = |piece: &Piece, face: &Face| bears(piece, face) && face.normal.y > 0.0;
        let top = self.first_hit(nearest.point + PROBES[0] - Vec3::Y * 1e-3, Vec3::Y, STEP_HEIGHT, &faces_up);
        Some(top.map_or(nearest, |top| straight_under(base, top)))
    }

    /// Whether all the ground within some metres of someone's feet is at their height. Answers are kept, by square, since
    /// every pose asks and one costs as much as dozens of rays.
    pub(crate) fn is_level_around(&self, feet: Vec3, reach: f32) -> bool {
        let square = (feet / LEVEL_CELL).round();
        let squares = (reach / LEVEL_CELL.x).ceil();
        let measure = || {
            let middle = square * LEVEL_CELL;
            let extent = (LEVEL_CELL * (squares + 0.5)).with_y(STEP_HEIGHT);
            let is_step = |height: f32| (LEVEL_CELL.y..=STEP_HEIGHT).contains(&(height - middle.y).abs());
            let mut is_level = !self.floor.is_some_and(is_step);
            self.visit_faces(Bounds { min: middle - extent, max: middle + extent }, &mut |piece, face| {
                let is_off = |corner: &Vec3| (corner.y - middle.y).abs() >= LEVEL_CELL.y;
                is_level &= !(bears_people(piece, face) && face.corners.iter().any(is_off));
            });
            is_level
        };
        let mut known = self.level_squares.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() > MAX_LEVEL_SQUARES {
            known.clear();
        }
        *known.entry(square.extend(squares).as_ivec4()).or_insert_with(measure)
    }

    pub(super) fn ground_within(&self, point: Vec3, above: f32, below: f32) -> Option<Hit> {
        PROBES.iter().find_map(|probe| {
            let hit = self.first_hit(point + *probe + Vec3::Y * above, Vec3::NEG_Y, above + below, &bears_people)?;
            Some(straight_under(point, hit))
        })
    }

    fn nearest_surface(&self, point: Vec3, reach: f32, accepts: &dyn Fn(&Piece, &Face) -> bool) -> Option<Hit> {
        let rays = PROBES.into_iter().flat_map(|probe| [Vec3::NEG_Y, Vec3::Y].map(|way| (probe, way)));
        // Each ray starts a little behind the point, so that a surface that is just there is met.
        let hits = rays.filter_map(|(probe, way)| self.first_hit(point + probe - way * 1e-3, way, reach, accepts));
        let rise = |hit: &Hit| (hit.point.y - point.y).abs();
        hits.map(|hit| straight_under(point, hit)).min_by(|a, b| rise(a).total_cmp(&rise(b)))
    }
}

/// A probe's hit, moved along its surface to where it was asked for, and with its normal up.
fn straight_under(point: Vec3, hit: Hit) -> Hit {
    let normal = hit.normal * hit.normal.y.signum();
    let height = hit.point.y - normal.with_y(0.0).dot(point - hit.point) / normal.y;
    // To a tenth of a millimetre, so that a level floor has one height, and what stands on it is left just where it was put.
    Hit { point: point.with_y((height * 1e4).round() / 1e4 + 0.0), normal, ..hit }
}

fn bears_people(piece: &Piece, face: &Face) -> bool {
    !piece.is_small && face.is_walkable()
}
