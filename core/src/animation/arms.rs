//! Brings a hand to its goal as an arm can: the shoulder gives, the elbow hangs, and the forearm shares the wrist's twist.

use std::f32::consts::PI;

use glam::{Quat, Vec3};

use super::anatomy::contact_offset;
use super::contacts::{Contacts, Tip};
use super::ik::{self, Chain, Pole, smoothstep};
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
    let shoulder = arm.root(pose);
    let free = Tip::of(arm, pose);
    let lift = posture::table_clearance(model, &contacts.posture, arm.limb, free.position);
    let mut wanted = Tip { position: free.position + Vec3::Y * lift, ..free };
    let mut offset = Vec3::ZERO;
    let mut weight = 0.0;
    let rests = [posture::resting_hand, posture::carrying_hand].map(|rest| rest(model, &contacts.posture, arm, pose));
    let is_hidden = contacts.goals_of(arm.limb).any(|goal| goal.weight >= 1.0);
    for goal in rests.iter().flatten().filter(|_| !is_hidden).chain(contacts.goals_of(arm.limb)) {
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
    shrug(model, arm, wanted.position, departure, pose);
    let pole = Pole { direction: hanging_elbow(model, arm, wanted, pose), weight: departure };
    arm.solve(wanted.position, wanted.turn, Some(pole), pose);
    let wrist = Wrist::of(model, arm, wanted.turn, pose);
    if wrist.is_strained {
        let turn = wanted.turn.slerp(wrist.turn, (4.0 * weight).min(1.0));
        arm.solve(wanted.position + wanted.turn * offset - turn * offset, turn, None, pose);
    }
    let turn = arm.tip_turn(pose);
    let along = ik::turn_of(model, arm.nodes[1], pose) * Vec3::X;
    ik::turn_further(model, arm.nodes[1], Quat::from_axis_angle(along, wrist.twist * FOREARM_SHARE * weight), pose);
    ik::set_turn(model, arm.nodes[2], turn, pose);
}

/// Swings the collar bone towards a wrist's goal that is far or high.
fn shrug(model: &Model, arm: &Chain, goal: Vec3, departure: f32, pose: &mut Pose) {
    let Some(collar) = model.bone(Bone::LeftShoulder.on(arm.limb.side())) else { return };
    let joint = ik::position_of(model, collar, pose);
    let shoulder = arm.root(pose);
    let (direction, distance) = (goal - shoulder).normalize_and_length();
    let stretch = distance / arm.length();
    let effort = smoothstep(0.95, 1.02, stretch).max(departure * smoothstep(0.7, 1.3, stretch + 0.4 * direction.y));
    if effort > 0.0 {
        let axis = (shoulder - joint).normalize_or_zero().cross(direction);
        ik::turn_further(model, collar, Quat::from_scaled_axis(axis * MAX_SHRUG * effort), pose);
    }
}

/// The way that an elbow points by itself: down and out, carried round with the reach, and away from where the fingers point.
fn hanging_elbow(model: &Model, arm: &Chain, wanted: Tip, pose: &Pose) -> Vec3 {
    let sign = arm.limb.side().sign();
    let chest = [Bone::UpperChest, Bone::Chest, Bone::Spine].into_iter().find_map(|bone| model.bone(bone));
    let chest = chest.map_or(Quat::IDENTITY, |node| ik::turn_of(model, node, pose));
    let ahead = chest * Vec3::new(0.3 * sign, -0.2, 1.0);
    let hanging = arc(ahead, wanted.position - arm.root(pose)) * chest * Vec3::new(0.6 * sign, -1.0, -0.38);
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
