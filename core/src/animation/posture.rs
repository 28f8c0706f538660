//! Sitting, crouching, leaning and carrying, as in [`Posture`], on any proportions and under any motion.

use glam::{Quat, Vec3};

use super::anatomy::{Anatomy, contact_offset, palm_length};
use super::contacts::{LimbGoal, Tip};
use super::ik::{self, Chain, Joint, smoothstep};
use super::reach::Bend;
use crate::document::{HandShape, Limb, Posture};
use crate::model::{Bone, Model, Pose};

/// In leg lengths: how far a whole crouch lowers the hips.
pub(crate) const CROUCH_DEPTH: f32 = 0.7;
/// The degrees by which a whole crouch leans, to keep its balance.
const CROUCH_LEAN: f32 = 16.0;

/// Poses the hips and the spine, and moves the `feet` that the legs are then to reach. Returns whether it changed anything.
pub(super) fn apply(
    model: &Model,
    anatomy: &Anatomy,
    posture: &Posture,
    legs: &[Chain; 2],
    feet: &mut [Tip; 2],
    pose: &mut Pose,
) -> bool {
    let standing = 1.0 - posture.seated;
    let crouch = posture.crouch * standing;
    let lean = (posture.lean + CROUCH_LEAN * crouch).to_radians();
    if posture.seated > 0.0 {
        seat(model, anatomy, posture, legs, pose);
        for (leg, foot) in legs.iter().zip(feet.iter_mut()) {
            *foot = foot.towards(seated_foot(model, anatomy, posture, leg), posture.seated, 0.0);
        }
    }
    if crouch != 0.0 || lean != 0.0 {
        let shift = Vec3::new(0.0, -CROUCH_DEPTH * crouch, -0.1 * crouch - 0.14 * lean.sin() * standing);
        let bend = Bend { lean: Vec3::X * lean, twist: 0.0, shift: shift * model.rest.leg };
        bend.apply(model, posture.seated, pose);
        bend.raise_heels(model, anatomy, feet, pose);
    }
    if let Some(head) = model.bone(Bone::Head).filter(|_| posture.head_tilt != 0.0) {
        ik::turn_further(model, head, Quat::from_rotation_x(posture.head_tilt.to_radians()), pose);
    }
    posture.seated > 0.0 || crouch != 0.0 || lean != 0.0
}

/// The metres by which a seat takes the hips of a body at some scale above where they stand: below zero, unless it is high.
pub(crate) fn seat_rise(model: &Model, posture: &Posture, scale: f32) -> f32 {
    let Some(hip) = model.bone(Bone::LeftUpperLeg).filter(|_| posture.seated > 0.0) else { return 0.0 };
    (posture.seat_height + (Anatomy::of(model).seat_depth - model.rest.position(hip).y) * scale) * posture.seated
}

/// The hips come to rest square on the seat, while the chest goes on turning as the motion has it.
fn seat(model: &Model, anatomy: &Anatomy, posture: &Posture, legs: &[Chain; 2], pose: &mut Pose) {
    let Some((hips, spine)) = model.bone(Bone::Hips).zip(model.bone(Bone::Spine)) else { return };
    let pelvis = |pose: &Pose| legs[0].root(pose).midpoint(legs[1].root(pose));
    let wanted = pelvis(pose).lerp(Vec3::Y * (posture.seat_height + anatomy.seat_depth), posture.seated);
    let spine_turn = ik::turn_of(model, spine, pose);
    ik::set_turn(model, hips, ik::turn_of(model, hips, pose).slerp(Quat::IDENTITY, posture.seated), pose);
    ik::set_turn(model, spine, spine_turn, pose);
    pose.join_up(model);
    pose.shift(model, wanted - pelvis(pose));
    pose.join_up(model);
}

/// On the floor under the knee, or dangling if the shin is too short. A low seat sends the feet further out.
fn seated_foot(model: &Model, anatomy: &Anatomy, posture: &Posture, leg: &Chain) -> Tip {
    let [thigh, shin] = leg.lengths();
    let sign = leg.limb.side().sign();
    let hip = posture.seat_height + anatomy.seat_depth;
    let on_floor = -contact_offset(model, leg.limb, HandShape::Motion).y;
    let height = on_floor.max(hip - shin - 0.04 * thigh);
    let spare = (shin * shin - (hip - height).powi(2)).max(0.0).sqrt();
    let across = model.rest.position(leg.nodes[0]).x - model.rest.position(model.bone(Bone::Hips).unwrap_or(0)).x;
    let dangle = smoothstep(0.0, 0.2 * shin, height - on_floor);
    Tip {
        position: Vec3::new(1.1 * across, height, thigh * (1.0 - 0.06 * sign) + 0.7 * spare),
        turn: Quat::from_rotation_y(0.12 * sign) * Quat::from_rotation_x(0.3 * dangle),
    }
}

/// Where a seated body lays a hand that its motion lets hang: on the table, or else on the thigh.
pub(super) fn resting_hand(
    model: &Model,
    posture: &Posture,
    arm: &Chain,
    joints: &[Joint; 3],
    pose: &Pose,
) -> Option<LimbGoal> {
    let side = arm.limb.side();
    let [shoulder, _, wrist] = joints.map(|joint| joint.position);
    let hangs = smoothstep(0.7, 0.9, (shoulder.y - wrist.y) / arm.length());
    let weight = smoothstep(0.0, 0.6, posture.seated) * hangs;
    let leg = Chain::of(model, Limb::foot(side)).filter(|_| weight > 0.0)?;
    let [hip, knee, _] = leg.joints(pose).map(|joint| joint.position);
    let on_thigh = hip.lerp(knee, 0.55) + Vec3::new(0.25 * side.sign(), 1.0, 0.0) * Anatomy::of(model).seat_depth;
    let past_edge = posture.table_distance + 0.9 * palm_length(model, side);
    let on_table = Vec3::new(0.9 * model.rest.position(arm.nodes[0]).x, posture.table_height, past_edge);
    // Up first and then forwards, so that it goes round the table's edge.
    let rise = on_thigh.y + (on_table.y - on_thigh.y) * smoothstep(0.0, 0.6, posture.at_table);
    let point = on_thigh.lerp(on_table, smoothstep(0.3, 1.0, posture.at_table)).with_y(rise);
    let direction = Vec3::new(-0.45 * side.sign(), 0.0, 1.0);
    Some(LimbGoal { weight, ..LimbGoal::new(arm.limb, HandShape::Relaxed, point, Vec3::Y, direction) })
}

/// How far a wrist must be lifted for its hand to gesture over the table, and not through it.
pub(super) fn table_clearance(model: &Model, posture: &Posture, limb: Limb, wrist: Vec3) -> f32 {
    let palm = palm_length(model, limb.side());
    let is_over = smoothstep(-3.0 * palm, -1.5 * palm, wrist.z - posture.table_distance);
    (posture.table_height + 0.9 * palm - wrist.y).max(0.0) * is_over * posture.at_table * posture.seated
}

/// Where a hand carries something level. One that its motion raises takes its load along.
pub(super) fn carrying_hand(
    model: &Model,
    posture: &Posture,
    arm: &Chain,
    joints: &[Joint; 3],
    pose: &Pose,
) -> Option<LimbGoal> {
    let weight = Some(posture.carry(arm.limb.side())).filter(|carry| *carry > 0.0)?;
    let [shoulder, _, wrist] = joints.map(|joint| joint.position);
    let sign = arm.limb.side().sign();
    let length = arm.length();
    let other = Chain::of(model, Limb::hand(arm.limb.side().other()))?.root(pose);
    let left = ((shoulder - other) * sign).with_y(0.0).normalize_or(Vec3::X);
    let forwards = left.cross(Vec3::Y);
    let mut point = shoulder + (left * 0.16 * sign + Vec3::NEG_Y * 0.5 + forwards * 0.66) * length;
    let mut direction = forwards - left * 0.15 * sign;
    if posture.carry_width > 0.0 {
        point += left * (0.5 * posture.carry_width * sign - (point - shoulder.midpoint(other)).dot(left));
        direction = forwards;
    } else {
        let gesture = wrist + forwards * 0.2 * length;
        point = point.lerp(gesture, 0.6 * smoothstep(0.0, 0.4 * length, gesture.y - point.y));
    }
    let above_table = posture.table_height + 0.3 * length;
    point.y += (above_table - point.y).max(0.0) * posture.at_table * posture.seated;
    Some(LimbGoal { weight, ..LimbGoal::new(arm.limb, HandShape::Grip, point, left * sign, direction) })
}
