//! Getting a prop to someone else: from hand to hand, or across a table.

use glam::{Affine3A, Quat, Vec3};

use super::ActionFault;
use super::approach::Range;
use super::grasping::{Grasp, gripping, socket_at, without_scale};
use super::holding::{DWELL, Held, REACHING};
use super::measuring::REACHED;
use super::planner::{Outcome, Planner, Sight};
use crate::document::{HandShape, Limb, Pin};
use crate::geometry::{Blocking, Owner};
use crate::model::Side;
use crate::play::prop_base;
use crate::play::walks::heading_of;

/// Seconds for which a sliding prop is pushed.
const PUSHING: f32 = 0.2;

impl Planner<'_, '_> {
    /// Brings the actor to where their hand and another's meet with `gap` metres between, and has the other face them.
    /// Returns the point in the middle.
    pub(super) fn come_to_meet(&mut self, other: usize, sides: [Side; 2], gap: f32) -> Vec3 {
        let index = self.index;
        let [ours, theirs] = [index, other].map(|person| self.build(person));
        let meeting = |planner: &Self| {
            let [from, to] = [(index, sides[0]), (other, sides[1])]
                .map(|(person, side)| planner.posed(person, planner.now).shoulder(side));
            let point = from.lerp(to, ours.arm / (ours.arm + theirs.arm));
            let (lower, arm) = if from.y < to.y { (from.y, ours.arm) } else { (to.y, theirs.arm) };
            let height = (point.y - 0.22 * (ours.arm + theirs.arm)).min(lower + 0.25 * arm);
            let table = planner.solids().top_under(point.with_y(lower + 0.4 * arm), arm);
            point.with_y(table.map_or(height, |top| height.max(top + 0.12)))
        };
        let point = meeting(self);
        let stays = self.solver.is_seated(index, self.now)
            && self.can_reach(index, sides[0], point)
            && self.can_reach(other, sides[1], point);
        if !stays {
            let posed = self.posed(other, self.now);
            let is_down = self.solver.is_down(other, self.now);
            let best = (0.76 * (ours.arm + theirs.arm) + gap).max(ours.head_radius + theirs.head_radius + 0.2);
            let start = self.now;
            self.approach(&Range {
                target: posed.feet() + Vec3::Y * theirs.leg,
                distances: [best, best + 0.25 * (ours.arm + theirs.arm) + 0.4 * ours.trunk],
                aside: 0.0,
                side: if is_down { posed.forwards() * 1.5 } else { Vec3::ZERO },
                slack: (0.12, 25.0),
                partner: Some(other),
                accepts: &|_| true,
            });
            self.face_each_other(other, start);
        }
        meeting(self)
    }

    /// Has someone on their feet turn to the actor as the actor arrives, who set off at `start`.
    pub(super) fn face_each_other(&mut self, other: usize, start: i32) {
        let way = self.step(self.index, self.now).position - self.step(other, self.now).position;
        let turning = start.max(self.now - self.frames(0.7));
        self.now = self.now.max(self.turn_to(other, heading_of(way), 12.0, turning));
    }

    pub(super) fn hand_over(&mut self) -> Outcome {
        let other = self.partner()?;
        let held = self.in_hand()?;
        let index = self.index;
        let side = self.hand_of(other, self.step(index, self.now).position, None)?;
        let width = self.solver.body(index, self.now).posture.carry_width;
        if width > 0.0 && !self.is_free(other, side.other()) {
            return Err(ActionFault::HandsFull);
        }
        let offset = self.offset_in_hand(index, held, self.now);
        let depth = self.bounds_of(held.prop).transformed(offset).max.z.max(0.0);
        let middle = self.come_to_meet(other, [held.side, side], depth);
        self.fit(1.6);

        let posed = self.posed(index, self.now);
        let onwards = (self.posed(other, self.now).feet() - posed.feet()).with_y(0.0).normalize_or(posed.forwards());
        let aside = Vec3::Y.cross(onwards) * held.side.sign() * 0.5 * width;
        let socket = socket_at(middle - onwards * 0.5 * depth + aside, Vec3::Y, onwards);
        let offered = self.after(REACHING);
        let frame = self.after(REACHING + 0.35 + DWELL);
        let grasp = Grasp { socket, in_hand: offset, width };
        self.pin_grasp(index, held.side, grasp, [offered, frame + self.frames(DWELL)], false);
        let placement = self.posed(held.prop, frame).placement;
        let taken = self.take(other, Held { prop: held.prop, side }, placement, frame);
        if taken.is_ok() {
            self.carry(index, held.side, width, frame, 0.0);
        }
        self.look(index, Sight::Actor(other), self.now, frame + self.frames(0.4));
        self.look(other, Sight::Point(middle), self.after(0.2), frame + self.frames(DWELL));
        self.solved.contact = frame;
        self.now = self.after(1.6);
        self.occupy(other, self.now);
        self.occupy(held.prop, self.now);
        taken
    }

    pub(super) fn slide(&mut self) -> Outcome {
        let index = self.index;
        let held = self
            .held_by(index)
            .into_iter()
            .find(|held| self.action.prop.is_none_or(|prop| prop == self.id_of(held.prop)));
        let prop = match held {
            Some(held) => held.prop,
            None if self.action.prop.is_none() => return Err(ActionFault::NotHolding),
            None => self.present(self.action.prop)?,
        };
        let (goal, short_by) = self.slide_goal()?;
        if let Some(held) = held {
            self.set_down(held, self.nearest_top(held));
        }
        if let Some(holder) = self.solver.body(prop, self.now).holder {
            return Err(ActionFault::Taken(holder));
        }
        let placement = self.posed(prop, self.now).placement;
        let bounds = self.bounds_of(prop).transformed(placement);
        let side = self.free_hand(bounds.center())?;
        self.get_within_reach(side, bounds.center(), 0.0);
        let base = bounds.center().with_y(prop_base(self.model(prop), placement).y);
        let radius = 0.5 * bounds.size().x.min(bounds.size().z);
        // The prop must not stand in its own way.
        self.place_prop(
            prop,
            [(self.now, placement), (self.now + 1, Affine3A::from_translation(Vec3::Y * 1e-5) * placement)],
        );
        let (way, distance) = self.slide_way(prop, base, radius, goal, short_by).normalize_and_length();
        let gliding = 0.35 + 0.7 * distance;
        self.fit(REACHING + 0.1 + PUSHING + gliding);

        // It speeds up evenly while it is pushed, and slows evenly after.
        let [pushing, gliding] = [PUSHING, gliding].map(|seconds| self.frames(seconds));
        let pushed = (distance * pushing as f32 / (pushing + gliding) as f32).min(0.3 * self.build(index).arm);
        let gone = |frame: i32| match frame - pushing {
            ..=0 => pushed * (frame as f32 / pushing as f32).powi(2),
            since => distance - (distance - pushed) * (1.0 - since as f32 / gliding as f32).powi(2),
        };
        let start = self.after(REACHING + 0.1);
        let at = |frame: i32| Affine3A::from_translation(way * gone(frame));
        self.place_prop(prop, (0..=pushing + gliding).map(|frame| (start + frame, at(frame) * placement)));

        let limb = Limb::hand(side);
        let fingers = Quat::from_rotation_y(-0.7 * side.sign()) * way.normalize_or(Vec3::Z);
        let facing = socket_at(bounds.center(), Vec3::Y, fingers);
        let socket = facing * Affine3A::from_translation(Vec3::new(side.sign(), 0.0, -0.3) * radius.min(0.08));
        let arc = 0.15 * self.build(index).arm;
        let pin = self.new_pin(limb, HandShape::Relaxed, [self.after(REACHING), start + pushing], [REACHING, 0.0]);
        let on_the_prop = gripping(Pin { target: Some(self.id_of(prop)), arc, ..pin }, placement.inverse() * socket);
        self.add_pin(index, on_the_prop.clone());
        if self.miss(index, &on_the_prop, socket.translation.into()) > REACHED {
            self.note(ActionFault::OutOfReach);
        }
        let pin =
            self.new_pin(limb, HandShape::Open, [start + pushing, start + pushing + self.frames(0.25)], [0.0, 0.4]);
        self.add_pin(index, gripping(pin, without_scale(at(pushing) * socket)));
        let end = start + pushing + gliding;
        self.look(index, Sight::Actor(prop), self.now, start + pushing + gliding / 2);
        self.solved.contact = start;
        self.now = end.max(start + pushing + self.frames(0.5));
        self.occupy(prop, end);
        Ok(())
    }

    /// Where a prop is slid towards, and the metres short of that at which it stops.
    fn slide_goal(&self) -> Outcome<(Vec3, f32)> {
        let Some(other) = self.action.target.map(|target| self.present(Some(target))).transpose()? else {
            return Ok((self.point_on_the_set()?, 0.0));
        };
        let posed = self.posed(other, self.now);
        if self.is_person(other) {
            return Ok((posed.shoulder(Side::Right), 0.62 * self.build(other).arm));
        }
        Ok((posed.placement.transform_point3(self.action.point.unwrap_or(self.bounds_of(other).center())), 0.0))
    }

    /// The level offset by which a prop slides towards a goal, without meeting anything or leaving its surface. It goes a little
    /// to one side to miss what is in the way.
    fn slide_way(&mut self, prop: usize, base: Vec3, radius: f32, goal: Vec3, short_by: f32) -> Vec3 {
        let solids = self.solids();
        let straight = (goal - base).with_y(0.0);
        let ways = [0.0, 8.0, -8.0, 16.0, -16.0, 26.0, -26.0].map(|degrees: f32| {
            let way = Quat::from_rotation_y(degrees.to_radians()) * straight.normalize_or(Vec3::Z);
            let wanted = (straight.length() - short_by).min(solids.edge_distance(base, way) - radius - 0.02).max(0.0);
            let middle = base + Vec3::Y * (radius + 0.005);
            let hit = solids.sweep_ball(middle, middle + way * wanted, radius, Blocking::Bodies);
            let hit = hit.filter(|hit| hit.owner != Owner::Prop(self.id_of(prop)));
            (way * hit.map_or(wanted, |hit| hit.distance), hit.is_none())
        });
        let clear = ways.iter().find(|(_, is_clear)| *is_clear).map(|(way, _)| *way);
        clear.filter(|way| way.length() > 0.02 || straight.length() < short_by + 0.05).unwrap_or_else(|| {
            self.note(ActionFault::Blocked);
            ways.iter().map(|(way, _)| *way).max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
        })
    }
}
