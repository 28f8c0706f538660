//! Brings a hand to its goal as an arm can: the shoulder gives, the elbow hangs, and the forearm shares the wrist's twist.

use std::f32::consts::PI;

use glam::{Quat, Vec3};

use super::anatomy::contact_offset;
use super::contacts::{Contacts, Tip};
use super::ik::{self, Chain, Joint, Pole, smoothstep};
use super::{hands, posture};
use crate::model::{Bone, Model, Pose, arc};

/// In radians: how far a collar bone swings, a hand twists from a handshake, and a wrist bends.
const MAX_SHRUG: f32 = 0.4;
const MAX_TWIST: f32 = 2.1;
const MAX_WRIST_BEND: f32 = 1.45;
/// The share of a hand's twist that the forearm takes.
const FOREARM_SHARE: f32 = 0.5;

pub(super) fn apply(model: &Model, contacts: &Contacts, arm: &Chain, pose: &mut Pose) {
    let side = arm.limb.side();
    let posture = &contacts.posture;
    if posture.seated == 0.0 && posture.carry(side) == 0.0 && contacts.goals_of(arm.limb).next().is_none() {
        return;
    }
    let mut joints = arm.joints(pose);
    let shoulder = joints[0].position;
    let free = Tip::of(joints[2]);
    let lift = posture::table_clearance(model, posture, arm.limb, free.position);
    let mut wanted = Tip { position: free.position + Vec3::Y * lift, ..free };
    let mut offset = Vec3::ZERO;
    let mut weight = 0.0;
    // From the top down: a pin, a load, and a rest. What has all of the hand hides those under it.
    let is_pinned = contacts.goals_of(arm.limb).any(|goal| goal.weight >= 1.0);
    let carrying = (!is_pinned).then(|| posture::carrying_hand(model, posture, arm, &joints, pose)).flatten();
    let is_taken = is_pinned || carrying.is_some_and(|goal| goal.weight >= 1.0);
    let resting = (!is_taken).then(|| posture::resting_hand(model, posture, arm, &joints, pose)).flatten();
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
    shrug(model, arm, &mut joints, wanted.position, departure, pose);
    let pole = Pole { direction: hanging_elbow(model, arm, joints[0].position, wanted, pose), weight: departure };
    joints = arm.solve_from(joints, wanted.position, wanted.turn, Some(pole), pose);
    let wrist = Wrist::of(joints[1].turn, wanted.turn);
    if wrist.is_strained {
        let turn = wanted.turn.slerp(wrist.turn, (4.0 * weight).min(1.0));
        joints = arm.solve_from(joints, wanted.position + wanted.turn * offset - turn * offset, turn, None, pose);
    }
    let [_, forearm, hand] = joints.map(|joint| joint.turn);
    let twisted = forearm * Quat::from_rotation_x(wrist.twist * FOREARM_SHARE * weight);
    ik::turn_from(model, arm.nodes[1], forearm, twisted, pose);
    // The hand has gone round with its forearm, in a rig where it hangs from it.
    let carried = if model.rest.unjoined.is_empty() { twisted * forearm.inverse() * hand } else { arm.tip_turn(pose) };
    ik::turn_from(model, arm.nodes[2], carried, hand, pose);
}

/// Swings the collar bone towards a wrist's goal that is far or high, and the arm's `joints` with it.
fn shrug(model: &Model, arm: &Chain, joints: &mut [Joint; 3], goal: Vec3, departure: f32, pose: &mut Pose) {
    let shoulder = joints[0].position;
    let (direction, distance) = (goal - shoulder).normalize_and_length();
    let stretch = distance / arm.length();
    let effort = smoothstep(0.95, 1.02, stretch).max(departure * smoothstep(0.7, 1.3, stretch + 0.4 * direction.y));
    let Some(collar) = model.bone(Bone::LeftShoulder.on(arm.limb.side())).filter(|_| effort > 0.0) else { return };
    let pivot = ik::position_of(model, collar, pose);
    let swing = Quat::from_scaled_axis((shoulder - pivot).normalize_or_zero().cross(direction) * MAX_SHRUG * effort);
    ik::turn_further(model, collar, swing, pose);
    if !model.rest.unjoined.is_empty() {
        // In such a rig the arm may not hang from its collar bone.
        *joints = arm.joints(pose);
        return;
    }
    for joint in joints {
        *joint = Joint { position: pivot + swing * (joint.position - pivot), turn: swing * joint.turn };
    }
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
    fn of(forearm: Quat, wanted: Quat) -> Self {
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
