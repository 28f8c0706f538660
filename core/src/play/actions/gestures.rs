//! Pointing, shaking hands and holding hands.

use glam::Vec3;

use super::ActionFault;
use super::approach::Range;
use super::grasping::{gripping, socket_at};
use super::holding::REACHING;
use super::measuring::REACHED;
use super::planner::{Outcome, Planner, Sight};
use super::spots::Spot;
use crate::document::{HandShape, Handedness, Limb, Pin};
use crate::model::{Bone, Side};
use crate::play::walks::heading_of;

/// Seconds that a hand takes to leave.
const LEAVING: f32 = 0.4;

impl Planner<'_, '_> {
    pub(super) fn point(&mut self) -> Outcome {
        let index = self.index;
        let other = self.action.target.map(|target| self.present(Some(target))).transpose()?;
        let goal = match other {
            Some(other) if self.is_person(other) => self.posed(other, self.after(0.4)).joint(Bone::Neck),
            Some(prop) => {
                let point = self.action.point.unwrap_or(self.bounds_of(prop).center());
                self.posed(prop, self.now).placement.transform_point3(point)
            }
            None => self.point_on_the_set()?,
        };
        let side = self.free_hand(goal)?;
        let heading = heading_of(goal - self.step(index, self.now).position) - 15.0 * side.sign();
        let start = self.now;
        self.now = self.turn_to(index, heading, 40.0, self.now);
        let contact = (start + self.frames(0.35)).max(self.after(0.15));
        let end = self.hold_end(contact, 1.1, LEAVING);
        let build = self.build(index);
        let posed = self.posed(index, contact);
        let shoulder = posed.shoulder(side);
        let (direction, distance) = (goal - shoulder).normalize_and_length();
        let point = shoulder + direction * (1.05 * build.arm + 1.15 * build.palm).min(distance - build.palm);
        let outwards = Vec3::Y.cross(direction) * side.sign();
        let pin = self.new_pin(Limb::hand(side), HandShape::Point, [contact, end], [0.35, LEAVING]);
        let normal = (Vec3::Y + outwards * 0.7).reject_from_normalized(direction);
        // It goes with the chest, so that the arm is straight without the body stretching after it.
        let chest = Spot::on(Some(self.id_of(index)), Bone::UpperChest.name(), posed.space(Bone::UpperChest));
        self.add_pin(index, chest.carrying(Pin { point, normal, direction, arc: 0.2 * build.arm, ..pin }));
        self.look(index, other.map_or(Sight::Point(goal), Sight::Actor), start, end);
        self.solved.contact = contact;
        self.now = end + self.frames(LEAVING);
        Ok(())
    }

    pub(super) fn shake_hands(&mut self) -> Outcome {
        const BEAT: f32 = 0.34;
        let index = self.index;
        let other = self.partner()?;
        let is_free = |side: &Side| self.is_free(index, *side) && self.is_free(other, *side);
        let side = match self.action.hand {
            Handedness::Automatic => [Side::Right, Side::Left].into_iter().find(is_free),
            _ => Some(self.free_hand(Vec3::ZERO)?).filter(|side| self.is_free(other, *side)),
        };
        let side = side.ok_or(ActionFault::HandsFull)?;
        let limb = Limb::hand(side);
        self.solved.limb = Some(limb);
        let middle = self.come_to_meet(other, [side; 2], 0.0);
        let contact = self.after(REACHING + 0.1);
        let end = self.hold_end(contact, 3.0 * BEAT + 0.2, LEAVING);
        let [from, to] = [index, other].map(|person| self.posed(person, contact).shoulder(side));
        let onwards = (to - from).with_y(0.0);
        let swing = 0.09 * self.build(index).arm.min(self.build(other).arm);
        for (person, partner, fingers, reaching) in
            [(index, other, onwards, REACHING + 0.1), (other, index, -onwards, 0.4)]
        {
            let socket =
                |rise: f32| socket_at(middle + Vec3::Y * rise, Vec3::Y + fingers.normalize_or_zero() * 0.3, fingers);
            let pin = gripping(self.new_pin(limb, HandShape::Grip, [contact, end], [reaching, LEAVING]), socket(0.0));
            self.add_pin(person, pin.clone());
            if self.miss(person, &pin, middle) > REACHED {
                self.note(ActionFault::OutOfReach);
            }
            let half = self.frames(0.5 * BEAT);
            for (beat, frame) in (contact + half..=end - half).step_by(half as usize).enumerate() {
                let pin = self.new_pin(limb, HandShape::Grip, [frame, frame], [0.5 * BEAT; 2]);
                self.add_pin(person, gripping(pin, socket(if beat % 2 == 0 { -swing } else { swing })));
            }
            self.look(person, Sight::Actor(partner), self.now, end);
        }
        self.finish_with(other, contact, end + self.frames(LEAVING));
        Ok(())
    }

    /// Neither is kept from walking once their hands have met, so that they can go off together.
    pub(super) fn hold_hands(&mut self) -> Outcome {
        let index = self.index;
        let other = self.partner()?;
        let theirs = self.posed(other, self.now);
        let left = Vec3::Y.cross(theirs.forwards());
        let here = self.step(index, self.now).position;
        // Whoever is on the other's left gives their right hand.
        let nearer = if (here - theirs.feet()).dot(left) >= 0.0 { Side::Right } else { Side::Left };
        let is_free = |side: &Side| self.is_free(index, *side) && self.is_free(other, side.other());
        let side = match self.action.hand {
            Handedness::Automatic => [nearer, nearer.other()].into_iter().find(is_free),
            _ => Some(self.free_hand(Vec3::ZERO)?).filter(|side| self.is_free(other, side.other())),
        };
        let side = side.ok_or(ActionFault::HandsFull)?;
        self.solved.limb = Some(Limb::hand(side));
        let hand = theirs.contact(Limb::hand(side.other()), HandShape::Grip);
        if !(self.solver.is_seated(index, self.now)
            && self.can_reach(index, side, hand.midpoint(self.posed(index, self.now).shoulder(side))))
        {
            let [ours, others] = [index, other].map(|person| self.build(person));
            let distance = ours.shoulder_width + others.shoulder_width + 0.42 * (ours.arm + others.arm);
            let distance = distance.max(ours.head_radius + others.head_radius + 0.12);
            self.approach(&Range {
                target: theirs.feet() + Vec3::Y * others.leg,
                distances: [distance, 1.15 * distance],
                aside: distance * side.sign(),
                side: left * -side.sign() * 3.0,
                slack: (0.2, 20.0),
                partner: Some(other),
                accepts: &|_| true,
            });
        }
        let contact = self.after(REACHING);
        let end = self.hold_end(contact, 3.0, LEAVING);
        for (person, partner, side) in [(index, other, side), (other, index, side.other())] {
            let pin = self.new_pin(Limb::hand(side), HandShape::Grip, [contact, end], [REACHING, LEAVING]);
            let bone = Limb::hand(side.other()).bone().name().into();
            self.add_pin(person, Pin { target: Some(self.id_of(partner)), bone, ..pin });
            self.look(person, Sight::Actor(partner), self.now, contact + self.frames(0.8));
        }
        let [ours, theirs] = [(index, side), (other, side.other())]
            .map(|(person, side)| self.posed(person, contact).contact(Limb::hand(side), HandShape::Grip));
        if ours.distance(theirs) > 2.0 * REACHED {
            self.note(ActionFault::OutOfReach);
        }
        self.solved.end = end + self.frames(LEAVING);
        self.finish_with(other, contact, contact);
        Ok(())
    }
}
