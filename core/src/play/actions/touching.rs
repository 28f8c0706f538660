//! Laying hands on someone or something: a touch, a grab, a pat and a hug.

use glam::{Quat, Vec3};

use super::ActionFault;
use super::approach::Range;
use super::holding::REACHING;
use super::measuring::REACHED;
use super::planner::{Outcome, Planner, Sight};
use super::spots::{Aim, Spot};
use crate::animation::posture::CROUCH_DEPTH;
use crate::document::{ActionKind, BodyPart, Ending, HandShape, Limb, MotionClip, Pin};
use crate::model::{Bone, Side};

/// Seconds that a hand takes to leave.
const LEAVING: f32 = 0.45;
/// The share of an arm's length above the shoulder that a hand gets to with ease.
const OVERHEAD: f32 = 0.62;

impl Planner<'_, '_> {
    /// Comes into range of a part of someone. Returns how far they must stoop for it.
    fn come_to_touch(&mut self, aim: Aim, side: Side, turns: bool) -> f32 {
        let index = self.index;
        if self.solver.is_seated(index, self.now) && self.can_reach(index, side, self.spot_on(aim, self.now).point) {
            return 0.0;
        }
        let build = self.build(index);
        let floor = self.step(aim.other, self.now).position.y;
        let stoop = self.stoop_needed(aim, floor + build.shoulder_height + OVERHEAD * build.arm);
        let turns = turns || stoop > 0.0;
        let range = self
            .while_stooping(aim.other, stoop, |planner| planner.range_of(aim, turns, |height| build.distances(height)));
        // With that shoulder turned towards it, the two can stand further apart.
        let range = Range { distances: range.distances.map(|distance| distance + 0.5 * build.shoulder_width), ..range };
        let aside = 0.45 * range.distances[0];
        let start = self.now;
        self.approach(&Range { aside: aside * side.sign(), ..range });
        if turns {
            self.face_each_other(aim.other, start);
        }
        stoop
    }

    /// Whether a spot on someone is higher than the actor reaches with ease.
    fn is_overhead(&self, aim: Aim) -> bool {
        let build = self.build(self.index);
        self.spot_in_front(aim).point.y - self.step(aim.other, self.now).position.y
            > build.shoulder_height + OVERHEAD * build.arm
    }

    /// Pins a hand on a spot, and notes if it does not get there.
    pub(super) fn lay_hand(&mut self, index: usize, spot: &Spot, pin: Pin) {
        self.add_pin(index, spot.carrying(pin.clone()));
        if self.miss(index, &pin, pin.point) > 1.5 * REACHED {
            self.note(ActionFault::OutOfReach);
        }
    }

    pub(super) fn touch(&mut self) -> Outcome {
        let index = self.index;
        let grabs = self.action.kind == ActionKind::Grab;
        let person = self
            .action
            .target
            .map(|target| self.present(Some(target)))
            .transpose()?
            .filter(|other| self.is_person(*other));
        let reaching = if grabs { 0.3 } else { REACHING };
        let shape = if grabs { HandShape::Grip } else { HandShape::Relaxed };
        let Some(other) = person else {
            let side = self.free_hand(self.spot_on_a_thing()?.point)?;
            self.get_within_reach(side, self.spot_on_a_thing()?.point, 0.0);
            let spot = self.spot_on_a_thing()?;
            let contact = self.after(reaching);
            let end = self.hold_end(contact, 1.0, LEAVING);
            let pin = self.new_pin(Limb::hand(side), shape, [contact, end], [reaching, LEAVING]);
            self.lay_hand(
                index,
                &spot,
                Pin { point: spot.point, normal: spot.normal, arc: 0.15 * self.build(index).arm, ..pin },
            );
            self.look(index, Sight::Point(spot.point), self.now, end);
            self.solved.contact = contact;
            self.now = end + self.frames(LEAVING);
            return Ok(());
        };

        let part = match self.action.part {
            BodyPart::Automatic if grabs => BodyPart::Collar,
            BodyPart::Automatic if self.is_overhead(Aim::at(other, BodyPart::Shoulder, Side::Left)) => BodyPart::Arm,
            BodyPart::Automatic => BodyPart::Shoulder,
            part => part,
        };
        let theirs = self.posed(other, self.now);
        let side = self.free_hand(theirs.feet())?;
        let is_by_the_collar = grabs && part == BodyPart::Collar;
        let turns = !matches!(part, BodyPart::Shoulder | BodyPart::Head | BodyPart::Arm);
        let nearer_side = |planner: &Self| {
            let hand = planner.posed(index, planner.now).shoulder(side);
            let theirs = planner.posed(other, planner.now);
            let [left, right] = Side::BOTH.map(|side| theirs.shoulder(side).distance(hand));
            if left < right { Side::Left } else { Side::Right }
        };
        let stoop = self.come_to_touch(Aim::at(other, part, nearer_side(self)), side, turns);
        let aim = Aim::at(other, part, nearer_side(self));
        if stoop > 0.0 {
            self.now = self.after(0.25);
        }
        let contact = self.after(reaching);
        let end = self.hold_end(contact, if grabs { 1.6 } else { 1.0 }, LEAVING);
        let over = end + self.frames(LEAVING);
        self.stoop(other, stoop, [contact - self.frames(0.55), contact, end, over]);
        if is_by_the_collar {
            self.keep_still(other, self.now, end);
        }
        let spot = self.spot_on(aim, contact);
        let pin = self.new_pin(Limb::hand(side), shape, [contact, end], [reaching, LEAVING]);
        let pin = if is_by_the_collar {
            Pin {
                point: spot.point,
                shape: HandShape::Fist,
                normal: Vec3::ZERO,
                direction: Vec3::Y * 0.5 - spot.normal,
                ..pin
            }
        } else {
            Pin { point: spot.point, normal: spot.normal, arc: 0.12 * self.build(index).arm, ..pin }
        };
        self.lay_hand(index, &spot, pin);
        if is_by_the_collar {
            self.haul(other, side, stoop, [contact, end, over]);
        }
        self.look(index, Sight::Actor(other), self.now, end);
        self.look(other, Sight::Actor(index), contact, end);
        self.finish_with(other, contact, over);
        Ok(())
    }

    /// Stops someone's gestures for some frames, which would go through the arm that is laid on them.
    fn keep_still(&mut self, other: usize, from: i32, until: i32) {
        if !self.solver.has_fallen(other, from) {
            let clip = self.new_clip(koma_assets::IDLE, from);
            let fade = self.frames(0.3);
            self.play(other, MotionClip { length: until - from, fade, ending: Ending::Loop, ..clip }, None);
        }
    }

    pub(super) fn finish_with(&mut self, other: usize, contact: i32, end: i32) {
        self.solved.contact = contact;
        self.now = end;
        self.occupy(other, end);
    }

    /// Someone who is seized by the collar is jerked forwards with their chin up, and takes hold of the arm.
    fn haul(&mut self, other: usize, side: Side, stoop: f32, frames: [i32; 3]) {
        let [contact, end, over] = frames;
        let index = self.index;
        let jerked = (contact + self.frames(0.2)).min(end);
        let [ours, theirs] = [index, other].map(|person| self.posed(person, contact));
        let is_in_front = (ours.feet() - theirs.feet()).normalize_or_zero().dot(theirs.forwards()) > 0.6;
        let heads = ours.joint(Bone::Head).distance(theirs.joint(Bone::Head));
        let room = heads - self.build(index).head_radius - self.build(other).head_radius - 0.03;
        let pull = (room / (1.4 * self.build(other).trunk)).clamp(0.0, 0.2).to_degrees();
        if stoop == 0.0 && is_in_front {
            self.borrow(self.posture(other, "lean"), contact, &[(jerked, pull), (end, 0.8 * pull)], over);
        }
        self.borrow(
            self.posture(index, "lean"),
            contact - self.frames(0.2),
            &[(contact, 7.0_f32), (jerked, -4.0), (end, 2.0)],
            over,
        );
        self.borrow(self.posture(other, "head_tilt"), contact, &[(jerked, -16.0_f32), (end, -12.0)], over);
        let Ok(their_side) = self.hand_of(other, ours.shoulder(side), Some(side.other())) else { return };
        let holding = jerked + self.frames(0.15);
        if holding < end {
            let aim = Aim { rise: 1.0, swing: 70.0 * side.sign(), ..Aim::at(index, BodyPart::Arm, side) };
            let spot = self.spot_from(aim, -ours.forwards(), holding);
            let pin = self.new_pin(Limb::hand(their_side), HandShape::Relaxed, [holding, end], [0.3, 0.3]);
            let pin = Pin { point: spot.point, normal: spot.normal, ..pin };
            let reaches = self.trial(|planner| {
                planner.add_pin(other, spot.carrying(pin.clone()));
                planner.miss(other, &pin, pin.point) < REACHED
            });
            if reaches {
                self.add_pin(other, spot.carrying(pin));
            }
        }
    }

    pub(super) fn pat(&mut self) -> Outcome {
        const BEAT: f32 = 0.36;
        let index = self.index;
        let other = self.partner()?;
        let side = self.free_hand(self.step(other, self.now).position)?;
        let aim = Aim::at(other, BodyPart::Head, side);
        let stoop = self.come_to_touch(aim, side, true);
        let contact = self.after(0.6);
        let end = self.hold_end(contact, 3.0 * BEAT + 0.15, LEAVING);
        let over = end + self.frames(LEAVING);
        self.stoop(other, stoop, [self.now, contact - 1, end, over]);
        self.keep_still(other, self.now, end);
        self.borrow(self.posture(other, "head_tilt"), self.after(0.3), &[(contact, 12.0_f32), (end, 12.0)], over);
        let spot = self.spot_on(aim, contact);
        let build = self.build(index);
        let limb = Limb::hand(side);
        let pin = self.new_pin(limb, HandShape::Open, [contact, end], [0.6, LEAVING]);
        let pin = Pin { point: spot.point, normal: spot.normal, arc: 0.4 * build.arm, ..pin };
        self.lay_hand(index, &spot, pin.clone());
        let beat = self.frames(BEAT);
        for top in (contact + beat * 2 / 3..end - beat / 3).step_by(beat as usize) {
            let lifted = self.new_pin(limb, HandShape::Open, [top, top], [0.4 * BEAT; 2]);
            let point = spot.point + spot.normal * 0.7 * build.palm;
            self.add_pin(index, spot.carrying(Pin { point, normal: pin.normal, ..lifted }));
        }
        self.look(index, Sight::Actor(other), self.now, end);
        self.look(other, Sight::Ahead, self.after(0.3), end);
        self.finish_with(other, contact, over);
        Ok(())
    }

    pub(super) fn hug(&mut self) -> Outcome {
        const CLOSING: f32 = 0.75;
        let index = self.index;
        let other = self.partner()?;
        self.get_other_up(other);
        self.get_up(Some(self.step(other, self.now).position));
        let people = [index, other];
        let [ours, theirs] = people.map(|person| self.build(person));
        let [taller, shorter] = if ours.shoulder_height > theirs.shoulder_height { [0, 1] } else { [1, 0] };
        let [tall, short] = [taller, shorter].map(|place| [ours, theirs][place]);

        // The taller crouches most of the way, and the heads pass each other on the left.
        let excess = (tall.shoulder_height - short.shoulder_height - 0.45 * short.arm).max(0.0);
        let crouch = (excess / (CROUCH_DEPTH * tall.leg)).min(1.0);
        let apart = tall.head_height - CROUCH_DEPTH * tall.leg * crouch - short.head_height;
        let clearance = (0.95 * (ours.head_radius + theirs.head_radius)).powi(2) - apart * apart;
        let depth = (ours.chest_depth + theirs.chest_depth + 0.04).max(0.8 * clearance.max(0.0).sqrt());
        let aside = (clearance - depth * depth).max(0.0).sqrt();
        let distance = depth.hypot(aside) + 0.3 * tall.trunk * crouch;
        let start = self.now;
        self.approach(&Range {
            target: self.step(other, self.now).position + Vec3::Y * theirs.leg,
            distances: [distance, distance + 0.04],
            aside: -aside,
            side: Vec3::ZERO,
            slack: (0.05, 8.0),
            partner: Some(other),
            accepts: &|_| true,
        });
        let facing = self.step(index, self.now).heading + 180.0;
        self.now = self.now.max(self.turn_to(other, facing, 8.0, start.max(self.now - self.frames(0.7))));

        let contact = self.after(0.6 * CLOSING);
        let end = self.hold_end(contact, 1.8, 0.6);
        let over = end + self.frames(0.6);
        if crouch > 0.0 {
            self.borrow(
                self.posture(people[taller], "crouch"),
                self.now - self.frames(0.2),
                &[(contact, crouch), (end, crouch)],
                over,
            );
        }
        for (person, partner) in [(index, other), (other, index)] {
            let lag = if person == index { 0 } else { self.frames(0.2) };
            for side in Side::BOTH {
                if self.is_free(person, side) {
                    self.embrace(
                        person,
                        partner,
                        side,
                        person == people[taller],
                        [contact + lag, end.max(contact + lag)],
                    );
                }
            }
            self.look(person, Sight::Ahead, self.now, end);
        }
        self.solved.limb = Some(Limb::RightHand);
        self.finish_with(other, contact, over);
        Ok(())
    }

    /// Puts an arm as far round someone as it gets. It opens wide on its way there and back.
    fn embrace(&mut self, index: usize, other: usize, side: Side, is_above: bool, frames: [i32; 2]) {
        let [contact, end] = frames;
        let limb = Limb::hand(side);
        let posed = self.posed(index, contact);
        let build = self.build(index);
        let outwards = Vec3::Y.cross(posed.forwards()) * side.sign();
        let wide = posed.shoulder(side) + (outwards * 0.62 + posed.forwards() * 0.5 - Vec3::Y * 0.25) * build.arm;
        let whole = [contact - self.frames(0.3), end + self.frames(0.3)];
        let open = self.new_pin(limb, HandShape::Open, whole, [0.4, 0.35]);
        let to_place = posed.placement.inverse();
        let open = Pin {
            target: Some(self.id_of(index)),
            point: to_place.transform_point3(wide),
            normal: Vec3::new(side.sign(), 0.0, -0.5),
            ..open
        };
        self.add_pin(index, open);

        let part = if is_above { BodyPart::Chest } else { BodyPart::Stomach };
        let pin = self.new_pin(limb, HandShape::Open, [contact, end], [0.3, 0.3]);
        let round = |planner: &Self, degrees: f32| {
            let way = Quat::from_rotation_y((degrees * side.sign()).to_radians()) * posed.forwards();
            let spot = planner.spot_from(Aim::at(other, part, side), way, contact);
            let direction = Quat::from_rotation_y(-side.sign() * std::f32::consts::FRAC_PI_2) * way + Vec3::Y * 0.3;
            (Pin { point: spot.point, normal: spot.normal, direction, ..pin.clone() }, spot)
        };
        let is_easy = |degrees: &f32| round(self, *degrees).0.point.distance(posed.shoulder(side)) < 0.88 * build.arm;
        let degrees = [30.0, 50.0, 70.0, 90.0, 110.0, 130.0].into_iter().find(is_easy).unwrap_or(150.0);
        let (pin, spot) = round(self, degrees);
        self.add_pin(index, spot.carrying(pin));
    }
}
