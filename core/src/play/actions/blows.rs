//! Punches, kicks, slaps and slashes. The attacker stands where the motion itself would land, and a pin bends it the rest of
//! the way onto the target.

use glam::{Affine3A, Quat, Vec3};

use super::ActionFault;
use super::approach::Range;
use super::grasping::{gripping, without_scale};
use super::holding::Held;
use super::measuring::{FALL, REACHED};
use super::planner::{Outcome, Planner, Sight};
use super::spots::{Aim, Spot};
use crate::animation::StepClock;
use crate::base::time::Ticks;
use crate::document::{
    ActionKind, BodyPart, EffectCue, Ending, Group, HandShape, Handedness, Limb, MotionClip, Pin, Reaction, Target,
};
use crate::geometry::Blocking;
use crate::model::{Bone, Side, arc};
use crate::play::walks::{direction_of, heading_of, turn_between};

/// Seconds into the motion `block` at which it takes the blow.
const BLOCKING: f32 = 0.35;
/// The share of a blade's length from its grip at which it cuts.
const SWEET_SPOT: f32 = 0.7;
/// The degrees by which a blade is carried on past where its motion stops.
const FOLLOW_THROUGH: f32 = 60.0;

/// One of the built-in motions that strike. Each is made for the right side.
struct Strike {
    motion: &'static str,
    /// Seconds: until it lands, for which it stays there, and until the attacker can do something else.
    lands: f32,
    stays: f32,
    recovers: f32,
    shape: HandShape,
    /// Where it is aimed, in order of choice. The first that is in reach is taken.
    parts: &'static [BodyPart],
}

/// Where a strike lands by itself, counted from the attacker's feet and the way that they face.
#[derive(Clone, Copy)]
struct Landing {
    point: Vec3,
    /// The shoulder or the hip that it comes from.
    root: Vec3,
}

impl Strike {
    fn of(kind: ActionKind) -> Self {
        use BodyPart::*;
        let punch = Self {
            motion: "punch",
            lands: 0.5,
            stays: 0.08,
            recovers: 1.15,
            shape: HandShape::Fist,
            parts: &[Face, Chest, Stomach, Leg],
        };
        match kind {
            ActionKind::Kick => {
                Self { motion: "kick", recovers: 1.25, shape: HandShape::Motion, parts: &[Stomach, Leg], ..punch }
            }
            ActionKind::Slap => Self { motion: "slap", stays: 0.0, shape: HandShape::Open, parts: &[Face], ..punch },
            ActionKind::Slash => Self {
                motion: "slash",
                lands: 0.6,
                stays: 0.0,
                recovers: 1.45,
                shape: HandShape::Open,
                parts: &[Chest, Stomach, Leg],
            },
            _ => punch,
        }
    }
}

impl Landing {
    fn reach(self) -> f32 {
        self.point.distance(self.root)
    }

    /// The highest that it can be turned to.
    fn highest(self) -> f32 {
        (self.root.y + 0.6 * self.reach()).max(self.point.y)
    }

    /// The metres across the ground at which it lands at another height, with the limb as straight.
    fn distances(self, height: f32) -> [f32; 2] {
        let rise = (height - self.root.y).clamp(-0.6 * self.reach(), 0.8 * self.reach());
        let best =
            self.root.z + (self.reach().powi(2) - rise * rise - (self.point.x - self.root.x).powi(2)).max(0.0).sqrt();
        [0.96 * best, 1.2 * best]
    }
}

impl Planner<'_, '_> {
    pub(super) fn strike(&mut self) -> Outcome {
        let index = self.index;
        let strike = Strike::of(self.action.kind);
        let other = self.action.target.map(|target| self.present(Some(target))).transpose()?;
        let victim = other.filter(|other| self.is_person(*other));
        let towards = match victim {
            Some(victim) => self.step(victim, self.now).position,
            None => self.spot_on_a_thing()?.point,
        };
        let is_armed =
            self.action.kind == ActionKind::Slash && (self.action.prop.is_some() || !self.held_by(index).is_empty());
        let weapon = is_armed.then(|| self.in_hand()).transpose()?;
        let limb = match (self.action.kind, weapon) {
            (ActionKind::Kick, _) => {
                Limb::foot(if self.action.hand == Handedness::Left { Side::Left } else { Side::Right })
            }
            (_, Some(weapon)) => Limb::hand(weapon.side),
            _ => Limb::hand(self.free_hand(towards)?),
        };
        self.solved.limb = Some(limb);
        self.get_up(Some(towards));
        let landing = self.trial(|planner| planner.landing(&strike, limb, weapon));

        let start = self.now;
        let reaction =
            victim.filter(|victim| self.can_act(*victim).is_ok() && !self.solver.has_fallen(*victim, self.now));
        let blocks = reaction.is_some() && self.action.reaction == Reaction::Block;
        let aim = victim.map(|victim| self.aim_blow(&strike, limb, landing, victim, blocks));
        let range = match aim {
            Some((aim, stoop)) => self.while_stooping(aim.other, stoop, |planner| {
                if blocks {
                    planner.block(aim.other, planner.now);
                }
                planner.range_of(aim, true, |height| landing.distances(height))
            }),
            None => {
                let floor = self.floor_for(towards);
                Range {
                    distances: landing.distances(towards.y - floor),
                    ..self.build(index).range(limb.side(), towards, floor)
                }
            }
        };
        self.approach(&Range { aside: landing.point.x, slack: (0.07, 10.0), ..range });
        if let Some(victim) = victim {
            self.face_each_other(victim, start);
        }

        self.fit(strike.recovers);
        self.wait_for_a_drawing(strike.lands);
        let contact = self.after(strike.lands);
        self.swing(&strike, limb, weapon);
        if let Some((aim, stoop)) = aim {
            self.stoop(
                aim.other,
                stoop,
                [self.now, contact - 1, contact + self.frames(0.2), contact + self.frames(0.7)],
            );
            if blocks {
                let end = self.block(aim.other, contact);
                self.occupy(aim.other, end);
            }
            self.look(index, Sight::Actor(aim.other), self.now, self.after(strike.recovers));
            self.look(aim.other, Sight::Actor(index), self.now, contact + 1);
        }
        let spot = aim.map_or_else(|| self.spot_on_a_thing(), |(aim, _)| Ok(self.spot_on(aim, contact)))?;
        if weapon.is_some() {
            self.follow_through(limb, contact, self.after(strike.recovers));
        }
        let lands = self.land(&strike, limb, weapon, &spot, contact);
        self.solved.contact = contact;
        let end = self.after(strike.recovers);
        if lands {
            self.spark(spot.point, contact, blocks);
            if let Some((victim, (aim, _))) = reaction.zip(aim).filter(|_| !blocks) {
                self.react(victim, aim.part, limb.side(), contact);
            }
        }
        self.now = end;
        if lands { Ok(()) } else { Err(ActionFault::OutOfReach) }
    }

    /// Plays the strike from now.
    fn swing(&mut self, strike: &Strike, limb: Limb, weapon: Option<Held>) {
        let clip = MotionClip { mirror: limb.side() == Side::Left, ..self.new_clip(strike.motion, self.now) };
        let end = self.play(self.index, clip, None);
        if let Some(weapon) = weapon {
            let name = if weapon.side == Side::Left { "left_carry" } else { "right_carry" };
            let track = self.posture(self.index, name);
            self.borrow(track, self.now, &[(self.after(0.2), 0.0_f32), (end - self.frames(0.4), 0.0)], end);
        }
    }

    /// The point that strikes on a frame: the limb's own, or one on a weapon's blade.
    fn striking_point(&self, strike: &Strike, limb: Limb, weapon: Option<Held>, frame: i32) -> Vec3 {
        let posed = self.posed(self.index, frame);
        let Some(weapon) = weapon else { return posed.contact(limb, strike.shape) };
        let blade = self.bounds_of(weapon.prop).transformed(self.offset_in_hand(self.index, weapon, frame));
        without_scale(posed.socket(weapon.side)).transform_point3(Vec3::Y * SWEET_SPOT * blade.max.y)
    }

    fn landing(&mut self, strike: &Strike, limb: Limb, weapon: Option<Held>) -> Landing {
        let from = self.step(self.index, self.now);
        let to_local =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(from.heading.to_radians()), from.position)
                .inverse();
        self.swing(strike, limb, weapon);
        let contact = self.after(strike.lands);
        let root = if limb.is_hand() { Bone::LeftUpperArm } else { Bone::LeftUpperLeg }.on(limb.side());
        Landing {
            point: to_local.transform_point3(self.striking_point(strike, limb, weapon, contact)),
            root: to_local.transform_point3(self.posed(self.index, contact).joint(root)),
        }
    }

    /// Where a blow lands on someone, and how far they stoop for it if that is over the attacker's head.
    fn aim_blow(&mut self, strike: &Strike, limb: Limb, landing: Landing, victim: usize, blocks: bool) -> (Aim, f32) {
        let side = limb.side();
        let swing = if self.action.kind == ActionKind::Slap { 55.0 } else { 12.0 } * side.sign();
        let aim_at = |part: BodyPart| Aim { swing, ..Aim::at(victim, part, side.other()) };
        let highest = self.step(victim, self.now).position.y + landing.highest();
        if blocks {
            let aim = Aim { swing: 0.0, ..aim_at(BodyPart::Arm) };
            let stoop = self.trial(|planner| {
                planner.block(victim, planner.now);
                planner.stoop_needed(aim, highest)
            });
            return (aim, stoop);
        }
        let parts = if self.action.part == BodyPart::Automatic { strike.parts } else { &[self.action.part] };
        let mut aims = parts.iter().map(|part| aim_at(*part));
        let aim =
            aims.find(|aim| self.spot_in_front(*aim).point.y <= highest).unwrap_or(aim_at(parts[parts.len() - 1]));
        (aim, self.stoop_needed(aim, highest))
    }

    /// Puts the strike off until its landing falls on a frame that an attacker who is on twos or threes is drawn afresh on.
    fn wait_for_a_drawing(&mut self, lands: f32) {
        let pose_rate = self.solver.body(self.index, self.now).acting.pose_rate;
        if pose_rate > 0 {
            let rate = self.solver.resources.scene.rate;
            let is_drawn = |frame: i32| {
                StepClock::new(pose_rate).quantize(Ticks::from_frames(frame), rate) == Ticks::from_frames(frame)
            };
            self.now += (0..self.frames(0.2)).find(|wait| is_drawn(self.after(lands) + wait)).unwrap_or(0);
        }
    }

    /// Takes a blade on out of the far side of what it has cut, where the motion would leave it pointing ahead.
    fn follow_through(&mut self, limb: Limb, contact: i32, end: i32) {
        let clear = contact + self.frames(0.2);
        let socket = self.posed(self.index, clear).socket(limb.side());
        let hand = Vec3::from(socket.translation);
        let turn = Quat::from_rotation_y(-FOLLOW_THROUGH.to_radians() * limb.side().sign());
        let pin = self.new_pin(limb, HandShape::Grip, [clear, end - self.frames(0.2)], [0.2, 0.4]);
        self.add_pin(self.index, gripping(pin, Affine3A::from_rotation_translation(turn, hand - turn * hand) * socket));
    }

    /// Bends the strike onto a spot. Returns whether it gets there.
    fn land(&mut self, strike: &Strike, limb: Limb, weapon: Option<Held>, spot: &Spot, contact: i32) -> bool {
        let stays = if strike.stays > 0.0 { self.frames(strike.stays) } else { 0 };
        let shape = if weapon.is_some() { HandShape::Grip } else { strike.shape };
        let pin = Pin { point: spot.point, ..self.new_pin(limb, shape, [contact, contact + stays], [0.15, 0.22]) };
        let posed = self.posed(self.index, contact);
        let pin = match self.action.kind {
            ActionKind::Kick | ActionKind::Slap => Pin { normal: spot.normal, ..pin },
            _ if weapon.is_some() => {
                // The blade turns about the shoulder, and the hand makes up what is left.
                let shoulder = posed.shoulder(limb.side());
                let blade = self.striking_point(strike, limb, weapon, contact);
                let turn = Affine3A::from_quat(arc(blade - shoulder, spot.point - shoulder));
                let moved = Affine3A::from_translation(spot.point) * turn * Affine3A::from_translation(-blade);
                gripping(pin, moved * posed.socket(limb.side()))
            }
            _ => pin,
        };
        // On the frame itself it goes with the target, who may have shifted during a wait. Then the target flies off without it.
        let on_the_target = spot.carrying(Pin { id: self.new_id(), length: 0, ease_in: 1, ease_out: 1, ..pin.clone() });
        self.add_pin(self.index, pin);
        self.add_pin(self.index, on_the_target);
        self.striking_point(strike, limb, weapon, contact).distance(spot.point) <= 1.5 * REACHED
    }

    fn spark(&mut self, position: Vec3, start: i32, is_blocked: bool) {
        if !self.action.effect.is_empty() {
            let scale = self.build(self.index).size.height * if is_blocked { 0.11 } else { 0.17 };
            let cue = EffectCue {
                id: self.new_id(),
                effect: self.action.effect.clone(),
                start,
                position,
                scale,
                ..EffectCue::default()
            };
            self.add_effect(cue);
        }
    }

    /// Has someone take a blow on their arms on a frame. Returns the frame from which they are free.
    fn block(&mut self, victim: usize, contact: i32) -> i32 {
        let clip = self.new_clip("block", contact - self.frames(BLOCKING));
        self.play(victim, clip, None) - self.frames(0.3)
    }

    fn react(&mut self, victim: usize, part: BodyPart, side: Side, contact: i32) {
        let end = match self.action.reaction {
            Reaction::Nothing | Reaction::Block => contact,
            Reaction::Flinch => {
                let motion = if matches!(part, BodyPart::Face | BodyPart::Head) { "hit-face" } else { "hit-body" };
                let clip = MotionClip {
                    fade: self.frames(0.06),
                    mirror: side == Side::Left,
                    ..self.new_clip(motion, contact)
                };
                let end = self.play(victim, clip, None) - self.frames(0.2);
                self.look(victim, Sight::Ahead, contact + 2, contact + self.frames(0.7));
                end
            }
            Reaction::Fall => {
                let clip = MotionClip { fade: self.frames(0.06), ending: Ending::Hold, ..self.new_clip(FALL, contact) };
                let heading = self.falling_heading(victim, contact);
                for name in ["seated", "at_table"]
                    .into_iter()
                    .filter(|_| self.solver.is_seated(victim, contact))
                    .collect::<Vec<_>>()
                {
                    self.animate(self.posture(victim, name), contact, &[(contact + self.frames(0.35), 0.0_f32)]);
                }
                let track = Group::Gaze(self.id_of(victim)).track("target");
                self.animate(track, contact + 1, &[(contact + 2, Target::Nothing)]);
                self.play(victim, clip, Some(heading)) - self.frames(0.4)
            }
        };
        self.occupy(victim, end);
    }

    /// The way that someone faces as they fall backwards: away from the blow, or as near to that as they have room.
    fn falling_heading(&mut self, victim: usize, frame: i32) -> f32 {
        let from = self.step(victim, frame);
        let size = self.build(victim).size;
        let solids = self.ground_of(victim);
        let people = self.people(Some(victim));
        let facing = heading_of(self.step(self.index, frame).position - from.position);
        let room = |heading: f32| {
            let way = -direction_of(heading);
            let places = (3..=12_u8).map(|step| from.position + way * size.height * 0.1 * f32::from(step));
            let is_clear = |place: &Vec3| {
                let body = *place + Vec3::Y * (0.05 + 0.8 * size.radius);
                solids.ground(*place).is_some_and(|ground| (ground.point.y - from.position.y).abs() < 0.1)
                    && solids
                        .sweep_ball(body, body + Vec3::Y * 0.3 * size.height, 0.8 * size.radius, Blocking::Bodies)
                        .is_none()
                    && people.iter().all(|(feet, radius)| feet.distance(*place) > radius + 0.5 * size.radius)
            };
            places.take_while(is_clear).count()
        };
        let headings = [0.0, 20.0, -20.0, 40.0, -40.0, 60.0, -60.0, 85.0, -85.0].map(|degrees| facing + degrees);
        // Of equals, the last is taken.
        let best = headings.into_iter().rev().max_by_key(|heading| room(*heading)).unwrap_or(facing);
        if room(best) < 8 {
            self.note(ActionFault::Blocked);
        }
        from.heading + turn_between(from.heading, best)
    }
}
