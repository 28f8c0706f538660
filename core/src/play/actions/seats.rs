//! Finds the seat that an action means, and the way onto it or off it.

use glam::{Quat, Vec3};

use super::ActionFault;
use super::planner::{Outcome, Planner};
use crate::document::{PropMark, PropMarkKind, SetMark};
use crate::geometry::{Solids, set_marks};
use crate::play::walks::{direction_of, heading_of};

/// The degrees from the way that a seat faces at which it may be got onto, and the metres of walking that each is worth.
const WAYS_IN: [(f32, f32); 8] =
    [(0.0, 0.0), (45.0, 0.5), (-45.0, 0.5), (90.0, 0.6), (-90.0, 0.6), (135.0, 2.0), (-135.0, 2.0), (180.0, 2.0)];

#[derive(Clone, Copy, Debug)]
pub(super) struct Seat {
    /// On its surface.
    pub(super) point: Vec3,
    /// Level, and of unit length.
    pub(super) facing: Vec3,
}

/// Someone stands beside a seat with their back to it, sits on its edge, and then turns and slides into place.
#[derive(Clone, Copy, Debug)]
pub(super) struct WayIn {
    /// On the floor.
    pub(super) standing: Vec3,
    /// On the floor too, under the edge that is sat on.
    pub(super) perch: Vec3,
    pub(super) heading: f32,
}

impl Planner<'_, '_> {
    /// The action's seat. Of a prop's, it is the free one that is nearest to the action's point, or else to the actor.
    pub(super) fn find_seat(&self) -> Outcome<Seat> {
        let solids = self.solids();
        let here = self.step(self.index, self.now).position;
        let (mut seats, wanted) = if self.action.target.is_some() {
            let prop = self.present(self.action.target)?;
            let placement = self.posed(prop, self.now).placement;
            let seat = |mark: &PropMark| Seat {
                point: placement.transform_point3(mark.position),
                facing: placement
                    .transform_vector3(mark.place().orientation() * Vec3::Z)
                    .with_y(0.0)
                    .normalize_or(Vec3::Z),
            };
            let (marks, _) = self.marks_of(prop, PropMarkKind::Seat);
            let seats = marks.iter().map(|mark| facing_a_table(&solids, seat(mark)));
            (seats.collect(), self.action.point.map_or(here, |point| placement.transform_point3(point)))
        } else if !self.action.mark.is_empty() {
            let mark = self.set_mark()?;
            let seat = solids.seat_over(mark.position).map(|point| Seat { point, facing: direction_of(mark.heading) });
            (Vec::from_iter(seat), here)
        } else {
            let point = self.point_on_the_set()?;
            let seat = solids.guess_seat(point, self.set().layout.place().orientation() * Vec3::Z);
            (Vec::from_iter(seat.map(|(point, facing)| facing_a_table(&solids, Seat { point, facing }))), here)
        };
        seats.sort_by(|a, b| a.point.distance(wanted).total_cmp(&b.point.distance(wanted)));
        let nearest = seats.first().ok_or(ActionFault::NoSeat)?;
        let free = seats.iter().find(|seat| self.sitter(seat).is_none()).copied();
        free.ok_or_else(|| {
            self.sitter(nearest).map_or(ActionFault::NoSeat, |other| ActionFault::Taken(self.id_of(other)))
        })
    }

    pub(super) fn set_mark(&self) -> Outcome<SetMark> {
        let set = self.set();
        let scenery = set.model.as_ref().and_then(|path| self.solver.resources.library.model(path));
        let mut marks = set_marks(scenery.as_deref(), &set.layout).into_iter();
        marks.find(|mark| mark.name == self.action.mark).ok_or(ActionFault::NoTarget)
    }

    /// The index of someone else who is on a seat, or will be once all that has been solved is over.
    fn sitter(&self, seat: &Seat) -> Option<usize> {
        let last = self.solver.horizon();
        (0..self.solver.resources.cast.len()).filter(|other| *other != self.index).find(|&other| {
            let is_on_it = || {
                let hips =
                    self.step(other, last).position + Vec3::Y * self.solver.body(other, last).posture.seat_height;
                hips.distance(seat.point) < 0.7 * (self.build(other).size.radius + self.build(self.index).size.radius)
            };
            self.solver.is_seated(other, last) && self.solver.body(other, last).place.visible && is_on_it()
        })
    }

    /// The easiest way between a seat and the floor, for someone who comes from a point or is going to it.
    pub(super) fn way_in(&self, seat: Seat, towards: Vec3) -> Option<WayIn> {
        let build = self.build(self.index);
        let solids = self.solids();
        let people = self.people(None);
        let ways = WAYS_IN.into_iter().filter_map(|(degrees, effort)| {
            let way = Quat::from_rotation_y(degrees.to_radians()) * seat.facing;
            let edge = solids.edge_distance(seat.point, way);
            let gaps = [0.0, 0.05, 0.1].map(|extra| (0.45 * build.thigh).max(0.62 * build.size.radius) + extra);
            let standing = gaps.into_iter().find_map(|gap| {
                let floor = solids.ground_below((seat.point + way * (edge + gap)) - Vec3::Y * 0.36)?;
                self.room_at(&solids, floor.point, &people)
                    .filter(|feet| seat.point.y - feet.y < 1.2 * build.size.height)
            })?;
            let slide = (edge - 0.55 * build.thigh).max(0.0);
            let perch = (seat.point + way * slide).with_y(standing.y);
            let cost = effort + 2.0 * slide + 0.4 * standing.distance(towards);
            (!solids.is_walled(seat.point, way, edge + 0.04))
                .then_some((cost, WayIn { standing, perch, heading: heading_of(way) }))
        });
        ways.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, way)| way)
    }
}

/// A seat with no back is sat on facing any table beside it.
fn facing_a_table(solids: &Solids, seat: Seat) -> Seat {
    if solids.is_walled(seat.point, -seat.facing, solids.edge_distance(seat.point, -seat.facing) + 0.03) {
        return seat;
    }
    let ways = (0..24_u8).map(|step| Quat::from_rotation_y(f32::from(step) * 15_f32.to_radians()) * seat.facing);
    let tables = ways.filter_map(|way| {
        let (distance, _) = solids.table_before(seat.point, way)?;
        (solids.edge_distance(seat.point, way) < 0.35).then_some((distance, way))
    });
    let tables: Vec<(f32, Vec3)> = tables.collect();
    // Distances are found in steps, so several ways tie, and the one square to the table is their mean.
    let nearest = tables.iter().map(|(distance, _)| *distance).fold(f32::MAX, f32::min);
    let mean: Vec3 = tables.iter().filter(|(distance, _)| *distance < nearest + 0.03).map(|(_, way)| *way).sum();
    Seat { facing: mean.normalize_or(seat.facing), ..seat }
}
