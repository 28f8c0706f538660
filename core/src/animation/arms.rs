//! Brings a hand to its goal as an arm can: the shoulder gives, the elbow hangs, and the forearm shares the wrist's twist.

use std::f32::consts::PI;

use glam::{Quat, Vec3};

use super::anatomy::contact_offset;
use super::contacts::{Contacts, Tip};
use super::ik::{self, Chain, Joint, Pole, smoothstep};
use super::{hands, posture};
use crate::document::Posture;
use crate::model::{Bone, Model, Pose, arc};

/// In radians: how far a collar bone swings, a hand twists from a handshake, and a wrist bends.
const MAX_SHRUG: f32 = 0.4;
const MAX_TWIST: f32 = 2.1;
const MAX_WRIST_BEND: f32 = 1.45;
/// The share of a hand's twist that the forearm takes.
const FOREARM_SHARE: f32 = 0.5;

pub(super) fn apply(model: &Model, contacts: &Contacts, arm: &Chain, pose: &mut Pose) {
    let side = arm.limb.side();
    let Posture { seated, left_carry, right_carry, .. } = contacts.posture;
    if seated == 0.0 && [left_carry, right_carry][side as usize] == 0.0 && contacts.goals_of(arm.limb).next().is_none()
    {
        return;
    }
    let [Joint { position: shoulder, .. }, _, hand] = arm.joints(pose);
    let free = Tip::of(hand);
    let lift = posture::table_clearance(model, &contacts.posture, arm.limb, free.position);
    let mut wanted = Tip { position: free.position + Vec3::Y * lift, ..free };
    let mut offset = Vec3::ZERO;
    let mut weight = 0.0;
    // From the top down: a pin, a load, and a rest. What has all of the hand hides those under it.
    let ends = [shoulder, free.position];
    let is_pinned = contacts.goals_of(arm.limb).any(|goal| goal.weight >= 1.0);
    let carrying = (!is_pinned).then(|| posture::carrying_hand(model, &contacts.posture, arm, ends, pose)).flatten();
    let is_taken = is_pinned || carrying.is_some_and(|goal| goal.weight >= 1.0);
    let resting = (!is_taken).then(|| posture::resting_hand(model, &contacts.posture, arm, ends, pose)).flatten();
    for goal in resting.iter().chain(&carrying).chain(contacts.goals_of(arm.limb)) {
        let tip = goal.placed(model, pose).tip(model, shoulder, free.turn);
        wanted = wanted.towards(tip, goal.weight, goal.arc);
        offset = offset.lerp(contact_offset(model, arm.limb, goal.shape), goal.weight);
        weight += (1.0 - weight) * goal.weight;
        hands::blend_shape(model, side, goal.shape, goal.weight, pose);
    }
    if weight == 0.0 && lift == 0.0 {
        return;
    }

    // The motion's elbow serves for a small correction, and means nothing for a hand that is taken far from it.
    let departure = smoothstep(0.15, 0.7, free.position.distance(wanted.position) / arm.length());
    let shoulder = shrug(model, arm, shoulder, wanted.position, departure, pose);
    let pole = Pole { direction: hanging_elbow(model, arm, shoulder, wanted, pose), weight: departure };
    arm.solve(wanted.position, wanted.turn, Some(pole), pose);
    let wrist = Wrist::of(model, arm, wanted.turn, pose);
    let mut turn = wanted.turn;
    if wrist.is_strained {
        turn = wanted.turn.slerp(wrist.turn, (4.0 * weight).min(1.0));
        arm.solve(wanted.position + wanted.turn * offset - turn * offset, turn, None, pose);
    }
    let t_pose = model.rest.t_pose[arm.nodes[1]];
    let twist = t_pose.inverse() * Quat::from_rotation_x(wrist.twist * FOREARM_SHARE * weight) * t_pose;
    if twist.is_finite() {
        pose.locals[arm.nodes[1]].rotation *= twist;
        ik::set_turn(model, arm.nodes[2], turn, pose);
    }
}

/// Swings the collar bone towards a wrist's goal that is far or high. Returns where that takes the shoulder.
fn shrug(model: &Model, arm: &Chain, shoulder: Vec3, goal: Vec3, departure: f32, pose: &mut Pose) -> Vec3 {
    let (direction, distance) = (goal - shoulder).normalize_and_length();
    let stretch = distance / arm.length();
    let effort = smoothstep(0.95, 1.02, stretch).max(departure * smoothstep(0.7, 1.3, stretch + 0.4 * direction.y));
    let Some(collar) = model.bone(Bone::LeftShoulder.on(arm.limb.side())).filter(|_| effort > 0.0) else {
        return shoulder;
    };
    let joint = ik::position_of(model, collar, pose);
    let swing = Quat::from_scaled_axis((shoulder - joint).normalize_or_zero().cross(direction) * MAX_SHRUG * effort);
    ik::turn_further(model, collar, swing, pose);
    joint + swing * (shoulder - joint)
}

/// The way that an elbow points by itself: down and out, carried round with the reach, and away from where the fingers point.
fn hanging_elbow(model: &Model, arm: &Chain, shoulder: Vec3, wanted: Tip, pose: &Pose) -> Vec3 {
    let sign = arm.limb.side().sign();
    let chest = [Bone::UpperChest, Bone::Chest, Bone::Spine].into_iter().find_map(|bone| model.bone(bone));
    let chest = chest.map_or(Quat::IDENTITY, |node| ik::turn_of(model, node, pose));
    let ahead = chest * Vec3::new(0.3 * sign, -0.2, 1.0);
    let hanging = arc(ahead, wanted.position - shoulder) * chest * Vec3::new(0.6 * sign, -1.0, -0.38);
    hanging - wanted.turn * Vec3::X * sign * 0.6
}

/// A hand's turn as its wrist allows it.
struct Wrist {
    turn: Quat,
    /// Radians about the forearm.
    twist: f32,
    is_strained: bool,
}

impl Wrist {
    fn of(model: &Model, arm: &Chain, wanted: Quat, pose: &Pose) -> Self {
        let forearm = ik::turn_of(model, arm.nodes[1], pose);
        let relative = forearm.inverse() * wanted;
        let relative = if relative.w < 0.0 { -relative } else { relative };
        let asked = 2.0 * relative.x.atan2(relative.w);
        let swing = (Quat::from_rotation_x(-asked) * relative).to_scaled_axis();
        // Towards half a turn the twist lets go, and so does not flip from one limit to the other.
        let twist = asked.clamp(-MAX_TWIST, MAX_TWIST) * smoothstep(PI, PI - 0.6, asked.abs());
        let bend = swing.clamp_length_max(MAX_WRIST_BEND) * smoothstep(PI, PI - 0.6, swing.length());
        let turn = forearm * Quat::from_rotation_x(twist) * Quat::from_scaled_axis(bend);
        Self { turn, twist, is_strained: twist != asked || bend != swing }
    }
}
