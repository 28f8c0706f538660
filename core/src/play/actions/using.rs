//! Drinking, eating and reading.

use glam::{Affine3A, Quat, Vec3};

use super::grasping::{gripping, socket_at};
use super::holding::Held;
use super::planner::{Outcome, Planner, Sight};
use crate::animation::anatomy::Anatomy;
use crate::document::{Channel, FaceTrack, Group, HandShape, Limb, Pin};
use crate::model::Bone;

/// Seconds that a hand takes to come up with something, and to go down again.
const RAISING: f32 = 0.5;

impl Planner<'_, '_> {
    pub(super) fn drink(&mut self) -> Outcome {
        let held = self.in_hand()?;
        let sipping = self.after(RAISING);
        let tipped = sipping + self.frames(0.4);
        let drained = self.hold_end(tipped, 0.7, 0.3 + RAISING);
        let lowering = drained + self.frames(0.3);
        self.hold_to_lips(held, 20.0, 0.0, [sipping, lowering], [RAISING; 2]);
        self.hold_to_lips(held, 52.0, 0.0, [tipped, drained], [0.4, 0.3]);
        let end = lowering + self.frames(RAISING);
        self.borrow(
            self.posture(self.index, "head_tilt"),
            sipping,
            &[(tipped, -20.0_f32), (drained, -24.0)],
            lowering + 2,
        );
        self.borrow(
            self.posture(self.index, "lean"),
            self.now,
            &[(sipping, 4.0_f32), (tipped, -5.0), (drained, -6.0)],
            end,
        );
        self.make_face(
            Channel::EyesClosed,
            sipping,
            &[(sipping + self.frames(0.15), 1.0), (lowering, 1.0)],
            lowering + self.frames(0.15),
        );
        self.finish_using(held, sipping, lowering, end);
        Ok(())
    }

    pub(super) fn eat(&mut self) -> Outcome {
        const BITE: f32 = 0.9;
        let held = self.in_hand()?;
        let first = self.after(RAISING + 0.2);
        let last = self.hold_end(first, 2.0 * BITE - 0.2, RAISING);
        self.hold_to_lips(held, 15.0, 0.3 * self.build(self.index).arm, [self.after(RAISING), last], [RAISING; 2]);
        let mut mouth = Vec::new();
        for bite in (first..last).step_by(self.frames(BITE) as usize) {
            let bitten = (bite + self.frames(0.2)).min(last);
            self.hold_to_lips(held, 30.0, 0.0, [bite, bitten], [0.2, 0.25]);
            mouth.extend([
                (bite - self.frames(0.1), 0.9),
                (bitten, 0.0),
                (bitten + self.frames(0.15), 0.25),
                (bitten + self.frames(0.3), 0.0),
            ]);
        }
        let end = last + self.frames(RAISING);
        self.make_face(Channel::A, self.after(0.3), &mouth, end);
        self.finish_using(held, first, last, end);
        Ok(())
    }

    fn finish_using(&mut self, held: Held, contact: i32, done: i32, end: i32) {
        self.look(self.index, Sight::Ahead, self.now, done);
        self.solved.contact = contact;
        self.now = end;
        self.occupy(held.prop, end);
    }

    pub(super) fn make_face(&mut self, channel: Channel, from: i32, keys: &[(i32, f32)], until: i32) {
        let track = Group::Face(self.id_of(self.index)).track(FaceTrack::Channel(channel, None).to_string());
        self.borrow(track, from, keys, until);
    }

    /// Holds the near edge of a prop's top `gap` metres from the lips, tipped towards them by some degrees.
    fn hold_to_lips(&mut self, held: Held, degrees: f32, gap: f32, frames: [i32; 2], eases: [f32; 2]) {
        let scale = self.solver.body(self.index, self.now).place.scale;
        let bounds = self.bounds_of(held.prop).transformed(self.offset_in_hand(self.index, held, self.now));
        let fingers = Vec3::new(-0.9 * held.side.sign(), 0.0, 0.45);
        let level = socket_at(Vec3::ZERO, Vec3::Y, fingers);
        let radius = 0.5 * bounds.size().x.min(bounds.size().z);
        let top = Vec3::new(bounds.center().x, bounds.max.y - 0.4 * radius, bounds.max.z - radius);
        let rim = level.transform_point3(top) - Vec3::Z * 0.85 * radius;
        let tip = Quat::from_rotation_x(-degrees.to_radians());
        let lips = Anatomy::of(self.model(self.index)).mouth + Vec3::new(0.0, -0.3, 1.0) * gap / scale;
        let socket = Affine3A::from_rotation_translation(tip, lips - tip * rim / scale) * level;
        let pin = self.new_pin(Limb::hand(held.side), HandShape::Grip, frames, eases);
        let pin = Pin { target: Some(self.id_of(self.index)), bone: Bone::Head.name().into(), ..pin };
        self.add_pin(self.index, gripping(pin, socket));
    }

    pub(super) fn read(&mut self) -> Outcome {
        let held = self.in_hand()?;
        let index = self.index;
        let build = self.build(index);
        let posed = self.posed(index, self.now);
        let sign = held.side.sign();
        let raised = self.after(RAISING);
        let lowering = self.hold_end(raised, 2.0, RAISING);
        let end = lowering + self.frames(RAISING);

        // The page lies along the fingers, so they point across the body, and the palm faces the reader.
        let bounds = self.bounds_of(held.prop).transformed(self.offset_in_hand(index, held, self.now));
        let forwards = posed.forwards();
        let left = Vec3::Y.cross(forwards);
        let shoulders = posed.shoulder(held.side).midpoint(posed.shoulder(held.side.other()));
        let middle = shoulders + (forwards * 0.7 - Vec3::Y * 0.12) * build.arm;
        let facing = socket_at(middle, Vec3::Y + forwards * 0.65, left * -sign);
        let socket = facing * Affine3A::from_translation(-bounds.center().with_x(0.0));
        let to_chest = posed.space(Bone::UpperChest).inverse();
        let on_chest = |planner: &mut Self, limb: Limb, shape: HandShape, socket: Affine3A| {
            let pin = planner.new_pin(limb, shape, [raised, lowering], [RAISING; 2]);
            let pin = Pin { target: Some(planner.id_of(index)), bone: Bone::UpperChest.name().into(), ..pin };
            planner.add_pin(index, gripping(pin, to_chest * socket));
        };
        on_chest(self, Limb::hand(held.side), HandShape::Grip, socket);
        if self.is_free(index, held.side.other()) && bounds.size().z < 1.2 * build.arm {
            let edge =
                socket.transform_point3(Vec3::new(0.0, bounds.center().y - 0.15 * bounds.size().y, bounds.max.z));
            let other = socket_at(edge, Vec3::Y + forwards * 0.65, left * sign + forwards * 0.8);
            on_chest(self, Limb::hand(held.side.other()), HandShape::Relaxed, other);
        }
        self.borrow(self.posture(index, "head_tilt"), self.now, &[(raised, 16.0_f32), (lowering, 19.0)], end);
        self.make_face(Channel::LookDown, self.now, &[(raised, 0.8), (lowering, 0.8)], lowering + self.frames(0.2));
        self.finish_using(held, raised, lowering, end);
        Ok(())
    }
}
