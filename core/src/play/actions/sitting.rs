//! Sitting down, standing up, and getting up from a fall.

use glam::Vec3;

use super::ActionFault;
use super::planner::{Outcome, Planner};
use super::seats::{Seat, WayIn};
use crate::animation::ik::smoothstep;
use crate::document::{HandShape, Limb, Pin};
use crate::model::Side;
use crate::play::walks::{WalkFault, WalkStep, direction_of, heading_of, turn_between};

/// Seconds from standing to the seat, and then until the back is straight.
const DESCENT: f32 = 0.8;
const SETTLING: f32 = 0.35;
/// The degrees of the lean that keeps the weight over the feet.
const BALANCE: f32 = 34.0;
/// In leg lengths, above the sole.
const ANKLE_HEIGHT: f32 = 0.12;

impl Planner<'_, '_> {
    pub(super) fn sit(&mut self) -> Outcome {
        let seat = self.find_seat()?;
        self.get_up(Some(seat.point));
        let way = self.way_in(seat, self.step(self.index, self.now).position).ok_or(ActionFault::NoSeat)?;
        let walk = self.walk_to(way.standing, way.heading, None);
        let arrives = walk.fault != Some(WalkFault::NoPath);
        self.go(walk);
        if !arrives {
            return Err(ActionFault::NoPath);
        }

        let index = self.index;
        let arrived = self.now;
        self.now = self.when_feet_rest();
        let (place, table) = self.place_on(seat);
        let from = self.step(index, self.now);
        let turn = turn_between(from.heading, heading_of(seat.facing));
        let settled = WalkStep { position: place.with_y(from.position.y), heading: from.heading + turn, ..from };
        let perched = if turn.abs() < 5.0 { settled } else { WalkStep { position: way.perch, ..from } };
        let sliding = sliding_seconds(perched, settled);
        self.fit(DESCENT + SETTLING.max(sliding + 0.15));

        let height = seat.point.y - from.position.y;
        let start = self.now;
        let landing = self.after(DESCENT);
        let is_a_hop = self.is_a_hop(height);
        self.animate(self.posture(index, "seat_height"), start - 1, &[(start, height)]);
        // A seat that is higher than the hips is risen to first, and then moved onto.
        self.animate(
            self.posture(index, "seated"),
            start,
            &[(self.after(if is_a_hop { 0.55 } else { DESCENT }), 1.0_f32)],
        );
        let lean = if is_a_hop { 0.4 * BALANCE } else { BALANCE };
        self.borrow(self.posture(index, "lean"), arrived, &[(self.after(0.45), lean)], self.after(DESCENT + SETTLING));
        let moving = if is_a_hop { self.after(0.25) } else { start };
        self.glide_between(from, perched, moving, landing);
        self.plant_feet(index, start, [start, if is_a_hop { self.after(0.1) } else { landing }], [0.0, 0.4]);
        self.solved.contact = landing;

        let slid = if sliding > 0.0 { landing + self.frames(sliding) } else { landing };
        if sliding > 0.0 {
            self.slide_on_seat(perched, settled, height, [landing, slid]);
        }
        self.now = self.after(DESCENT + SETTLING).max(slid + self.frames(0.15));
        if let Some((distance, top)) = table {
            self.animate(self.posture(index, "table_distance"), start - 1, &[(start, distance)]);
            self.animate(self.posture(index, "table_height"), start - 1, &[(start, top - from.position.y)]);
            self.animate(self.posture(index, "at_table"), self.now - self.frames(0.5), &[(self.now, 1.0_f32)]);
        }
        Ok(())
    }

    /// Where on a seat the actor's hips go, and the distance and the top of any table that their hands can rest on.
    /// Short thighs bring them to the front of it, so that their shins hang clear.
    fn place_on(&self, seat: Seat) -> (Vec3, Option<(f32, f32)>) {
        let build = self.build(self.index);
        let solids = self.solids();
        let edge = solids.edge_distance(seat.point, seat.facing);
        let mut forwards = (edge - 0.7 * build.thigh).max(0.0);
        let table = solids.table_before(seat.point, seat.facing);
        if let Some((distance, _)) = table {
            forwards = forwards.max((distance - 0.5 * build.arm).min(edge - 0.3 * build.thigh));
            forwards = forwards.min(distance - build.chest_depth - 0.03).max(0.0);
        }
        let shoulders = seat.point.y + build.seat_depth + build.trunk;
        let is_in_reach = |(distance, top): &(f32, f32)| {
            *top < shoulders + 0.1 * build.arm && (distance + build.palm).hypot(shoulders - top) < 0.97 * build.arm
        };
        let table = table.map(|(distance, top)| (distance - forwards, top)).filter(is_in_reach);
        (seat.point + seat.facing * forwards, table)
    }

    /// Whether the actor's feet leave the floor on a seat of some height.
    fn is_a_hop(&self, height: f32) -> bool {
        let build = self.build(self.index);
        height + build.seat_depth > 0.74 * (build.shoulder_height - build.trunk)
    }

    /// Keeps both feet where they are on the frame `measured`, for some frames. They come and go one after the other.
    pub(super) fn plant_feet(&mut self, index: usize, measured: i32, frames: [i32; 2], eases: [f32; 2]) {
        let posed = self.posed_on_their_prints(index, measured);
        for limb in Side::BOTH.map(Limb::foot) {
            let space = posed.space(limb.bone());
            let lag = if limb.side() == Side::Left { 0 } else { self.frames(0.08) };
            let pin = Pin {
                point: posed.contact(limb, HandShape::Motion),
                normal: space.transform_vector3(Vec3::Y),
                direction: space.transform_vector3(Vec3::Z),
                arc: 0.07 * self.build(index).leg,
                ..self.new_pin(limb, HandShape::Motion, [frames[0], frames[1] + lag], eases)
            };
            self.add_pin(index, pin);
        }
    }

    fn glide_between(&mut self, from: WalkStep, to: WalkStep, start: i32, end: i32) {
        let step = |frame: i32| {
            let share = smoothstep(start as f32, end.max(start + 1) as f32, frame as f32);
            let heading = from.heading + (to.heading - from.heading) * share;
            WalkStep { position: from.position.lerp(to.position, share), heading, distance: 0.0 }
        };
        self.glide(self.index, start, (start..=end.max(start + 1)).map(step).collect());
    }

    /// Turns and slides on a seat, with the feet lifted.
    fn slide_on_seat(&mut self, from: WalkStep, to: WalkStep, height: f32, frames: [i32; 2]) {
        let [start, end] = frames;
        if !self.is_a_hop(height) {
            let build = self.build(self.index);
            let scale = self.solver.body(self.index, start).place.scale;
            // Long shins go forwards, or the knees would come up through a table.
            let lift = 0.06 * build.leg;
            let drop = height + build.seat_depth - lift - ANKLE_HEIGHT * build.leg;
            let ahead = 0.95 * build.thigh + ((build.leg - build.thigh).powi(2) - drop * drop).max(0.0).sqrt();
            for side in Side::BOTH {
                let lifted = Vec3::new(0.55 * build.shoulder_width * side.sign(), lift, ahead);
                let whole = [start + self.frames(0.12), (end - self.frames(0.05)).max(start + self.frames(0.12))];
                let pin = Pin {
                    target: Some(self.id_of(self.index)),
                    point: lifted / scale,
                    arc: 0.04 * build.leg,
                    ..self.new_pin(Limb::foot(side), HandShape::Motion, whole, [0.12, 0.2])
                };
                self.add_pin(self.index, pin);
            }
        }
        self.glide_between(from, to, start, end);
    }

    pub(super) fn stand_up(&mut self) -> Outcome {
        self.rise(self.action.point, true);
        Ok(())
    }

    /// Brings the actor to their feet, if they are not on them. `towards` is where they are going next.
    pub(super) fn get_up(&mut self, towards: Option<Vec3>) {
        self.rise(towards, false);
    }

    /// The same for someone else. The action goes on once they have.
    pub(super) fn get_other_up(&mut self, other: usize) {
        let index = std::mem::replace(&mut self.index, other);
        self.get_up(Some(self.step(index, self.now).position));
        self.index = index;
    }

    fn rise(&mut self, towards: Option<Vec3>, fills_the_action: bool) {
        let index = self.index;
        if self.solver.has_fallen(index, self.now) {
            if fills_the_action {
                self.fit(2.0);
            }
            let clip = self.new_clip("get-up", self.now);
            self.now = self.play(index, clip, None);
            return;
        }
        if !self.solver.is_seated(index, self.now) {
            return;
        }
        let seated = self.step(index, self.now);
        let height = self.solver.body(index, self.now).posture.seat_height;
        let seat = Seat { point: seated.position + Vec3::Y * height, facing: direction_of(seated.heading) };
        let way = self.way_in(seat, towards.unwrap_or(seated.position)).unwrap_or_else(|| {
            self.note(ActionFault::NoPath);
            let standing = seated.position + seat.facing * self.build(index).thigh;
            WayIn { standing, perch: seated.position, heading: seated.heading }
        });
        let turn = turn_between(seated.heading, way.heading);
        let standing = WalkStep { position: way.standing, heading: seated.heading + turn, ..seated };
        let perched = if turn.abs() < 5.0 {
            seated
        } else {
            WalkStep { position: way.perch.with_y(seated.position.y), ..standing }
        };
        let sliding = sliding_seconds(seated, perched);
        if fills_the_action {
            self.fit(sliding + 0.25 + DESCENT);
        }

        self.animate(self.posture(index, "at_table"), self.now, &[(self.after(0.35), 0.0_f32)]);
        if sliding > 0.0 {
            self.slide_on_seat(seated, perched, height, [self.now, self.after(sliding)]);
            self.now = self.after(sliding);
        }
        let is_a_hop = self.is_a_hop(height);
        let leaving = self.after(0.25);
        let end = self.after(0.25 + DESCENT);
        let lean = if is_a_hop { 0.4 * BALANCE } else { BALANCE };
        self.borrow(self.posture(index, "lean"), self.now, &[(self.after(0.42), lean)], end);
        self.animate(
            self.posture(index, "seated"),
            if is_a_hop { self.after(0.45) } else { leaving },
            &[(end - 1, 0.0_f32)],
        );
        self.glide_between(perched, standing, leaving, if is_a_hop { self.after(0.75) } else { end - 1 });
        self.glide_between(standing, standing, end - 1, end);
        let planted = if is_a_hop { self.after(0.95) } else { leaving };
        self.plant_feet(index, end, [planted, end - self.frames(0.08)], [if is_a_hop { 0.45 } else { 0.25 }, 0.0]);
        if fills_the_action {
            self.solved.contact = leaving;
        }
        self.now = end;
    }
}

/// The time that it takes to turn and slide on a seat, which is zero if there is no need.
fn sliding_seconds(from: WalkStep, to: WalkStep) -> f32 {
    let effort = (to.heading - from.heading).abs() / 250.0 + 0.9 * from.position.distance(to.position);
    if effort < 0.02 { 0.0 } else { 0.25 + effort }
}
