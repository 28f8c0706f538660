//! Finds flights of stairs in a set whose unit is not known, since their steps tell it.

use glam::Vec3;

use super::Detail;
use crate::geometry::{Hit, Solids};

/// The fewest equal steps that make a flight.
const MIN_STEPS: u8 = 8;
/// The least share of a model's height that those climb. Less is a moulding or a toy.
const MIN_CLIMB: f32 = 0.03;
/// The most faces that are tried as a flight's first tread.
const MAX_TREADS: usize = 2000;

/// The usual rise of a step, in the file's units. `None` without stairs that run along an axis and have risers.
pub(super) fn step_rise(solids: &Solids, detail: &Detail) -> Option<f32> {
    let least_rise = MIN_CLIMB * detail.bounds.size().y / f32::from(MIN_STEPS);
    let treads = detail.points.iter().step_by(detail.points.len().div_ceil(MAX_TREADS));
    let flights = treads.flat_map(|&tread| [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|way| (tread, way)));
    let mut rises: Vec<f32> =
        flights.filter_map(|(tread, way)| rise_of_flight(solids, tread, way, least_rise)).collect();
    rises.sort_by(f32::total_cmp);
    rises.get(rises.len() / 2).copied()
}

/// The mean rise of the flight that goes up from a point, along a level unit direction.
fn rise_of_flight(solids: &Solids, tread: Vec3, way: Vec3, least_rise: f32) -> Option<f32> {
    let clearance = 0.2 * least_rise;
    let cast = |from: Vec3, direction: Vec3, reach: f32| {
        let hit = solids.first_hit(from, direction, reach, &|_, face| face.surface.is_solid);
        hit.filter(|hit: &Hit| hit.normal.dot(direction) < -0.98)
    };
    let riser_after = |tread: Vec3| cast(tread + Vec3::Y * clearance, way, 200.0 * least_rise).map(|hit| hit.point);
    // The top of a riser is looked for from no higher than a step could be, so that the floor above is not met instead.
    let tread_over = |riser: Vec3, highest: f32| {
        cast(riser + way * clearance + Vec3::Y * highest, Vec3::NEG_Y, highest).map(|hit| hit.point)
    };

    let foot = riser_after(tread)?;
    let first = [2.0, 6.0, 18.0].into_iter().find_map(|rises| tread_over(foot, rises * least_rise))?;
    let rise = first.y - tread.y;
    let mut top = first;
    for _ in 1..MIN_STEPS {
        let next = tread_over(riser_after(top)?, 1.5 * rise)?;
        let step = next - top;
        if !((0.7..1.4).contains(&(step.y / rise)) && (0.8..4.0).contains(&(step.dot(way) / rise))) {
            return None;
        }
        top = next;
    }
    Some((top.y - tread.y) / f32::from(MIN_STEPS)).filter(|rise| *rise >= least_rise)
}
