//! From a pose's controls to the rotations of bones.

use glam::{Mat3, Quat, Vec3, vec3};
use koma_generator::smoothstep;

use crate::pose::{Arm, Foot, Hand, Pose};
use crate::skeleton::*;

/// The farthest an ankle gets from its hip. A knee that straightened fully would snap.
const LEG_REACH: f32 = 0.998 * (THIGH + SHIN);

/// A position and a rotation in the model's space.
pub(crate) struct Transform {
    pub(crate) position: Vec3,
    pub(crate) rotation: Quat,
}

/// A pose as a skeleton plays it.
pub(crate) struct SolvedPose {
    pub(crate) hips: Vec3,
    /// Each bone's rotation in its parent's space.
    pub(crate) rotations: [Quat; BONE_COUNT],
}

fn rotation_about(axis: Vec3, degrees: f32) -> Quat {
    Quat::from_axis_angle(axis, degrees.to_radians())
}

/// Turns a rotation of the left side into this side's, and back.
pub(crate) fn rotation_mirrored_to(side: Side, rotation: Quat) -> Quat {
    let sign = side_sign(side);
    Quat::from_xyzw(rotation.x, rotation.y * sign, rotation.z * sign, rotation.w)
}

/// A left upper arm in the middle of its range, from where no natural pose is near a half turn.
pub(crate) fn middle_of_swing() -> Quat {
    rotation_about(Vec3::X, -50.0) * rotation_about(Vec3::Z, -55.0)
}

/// The direction of the first of two bones that reach `span`, with their joint bent towards `pole`.
pub(crate) fn two_bone_ik([first, second]: [f32; 2], span: Vec3, pole: Vec3) -> Vec3 {
    let (along, length) = span.normalize_and_length();
    let cosine = ((first * first + length * length - second * second) / (2.0 * first * length)).clamp(-1.0, 0.9995);
    along * cosine + pole.reject_from(along).normalize() * (1.0 - cosine * cosine).sqrt()
}

/// The lesser number, rounded off where the two are within `width`.
fn soft_min(a: f32, b: f32, width: f32) -> f32 {
    a.min(b) - (width - (a - b).abs()).max(0.0).powi(2) / (4.0 * width)
}

/// Where a foot puts its ankle, and its rotation in the model's space.
fn ankle(foot: &Foot) -> Transform {
    let heading = rotation_about(Vec3::Y, foot.yaw);
    let roll = rotation_about(Vec3::X, foot.roll);
    let pivot = if foot.roll > 0.0 { TOE_JOINT } else { HEEL };
    Transform { position: foot.position + heading * (pivot + roll * (ANKLE - pivot)), rotation: heading * roll }
}

impl SolvedPose {
    pub(crate) fn new(pose: &Pose) -> Self {
        let ceiling = |side: Side| {
            let joint = pose.hips.rotation() * BONES[LimbBone::UpperLeg.on(side)].offset;
            let ankle = ankle(&pose.feet[side]).position;
            let level = (pose.position + joint - ankle).with_y(0.0).length_squared();
            ankle.y + (LEG_REACH * LEG_REACH - level).max(0.0).sqrt() - joint.y
        };
        let height = soft_min(pose.position.y, soft_min(ceiling(LEFT), ceiling(RIGHT), 0.006), 0.012);
        let mut solved = Self { hips: pose.position.with_y(height), rotations: [Quat::IDENTITY; BONE_COUNT] };
        solved.solve_trunk(pose);
        for side in SIDES {
            solved.solve_leg(side, &pose.feet[side]);
            solved.solve_arm(side, &pose.arms[side]);
            solved.solve_hand(side, &pose.arms[side].hand);
        }
        solved
    }

    /// A bone's position and rotation in the model's space.
    pub(crate) fn world(&self, bone: usize) -> Transform {
        let Some(parent) = BONES[bone].parent else {
            return Transform { position: self.hips, rotation: self.rotations[bone] };
        };
        let Transform { position, rotation } = self.world(parent);
        Transform { position: position + rotation * BONES[bone].offset, rotation: rotation * self.rotations[bone] }
    }

    fn set_world_rotation(&mut self, bone: usize, rotation: Quat) {
        let above = BONES[bone].parent.map_or(Quat::IDENTITY, |parent| self.world(parent).rotation);
        self.rotations[bone] = (above.inverse() * rotation).normalize();
    }

    fn solve_trunk(&mut self, pose: &Pose) {
        let [hips, chest, head] = [pose.hips, pose.chest, pose.head].map(|turn| turn.rotation());
        self.set_world_rotation(HIPS, hips);
        for (bone, fraction, arch) in [(SPINE, 0.35, 0.4), (CHEST, 0.72, -0.3), (UPPER_CHEST, 1.0, -1.0)] {
            self.set_world_rotation(bone, hips.slerp(chest, fraction) * rotation_about(Vec3::X, arch * pose.arch));
        }
        self.set_world_rotation(NECK, chest.slerp(head, 0.45));
        self.set_world_rotation(HEAD, head);
    }

    fn solve_leg(&mut self, side: Side, foot: &Foot) {
        let hip = self.world(LimbBone::UpperLeg.on(side)).position;
        let Transform { position: ankle, rotation: sole } = ankle(foot);
        // A knee is set by its hinge: a forward pole would be lost when the leg itself points forwards.
        let across = (rotation_about(Vec3::Y, foot.yaw) * Vec3::X).lerp(self.rotations[HIPS] * Vec3::X, 0.25);
        let span = ankle - hip;
        let pole = rotation_about(span.normalize(), -foot.knee * side_sign(side)) * span.cross(across);
        let hinge = pole.cross(span).normalize();
        let thigh = two_bone_ik([THIGH, SHIN], span, pole);
        let hanging = |down: Vec3| Quat::from_mat3(&Mat3::from_cols(hinge, -down, down.cross(hinge)));
        self.set_world_rotation(LimbBone::UpperLeg.on(side), hanging(thigh));
        self.set_world_rotation(LimbBone::LowerLeg.on(side), hanging((span - thigh * THIGH).normalize()));
        self.set_world_rotation(LimbBone::Foot.on(side), sole);
        let pressed = 1.0 - smoothstep(0.0, 0.1, foot.position.y);
        self.rotations[LimbBone::Toes.on(side)] = rotation_about(Vec3::X, -foot.roll.max(0.0) * pressed);
    }

    fn solve_arm(&mut self, side: Side, arm: &Arm) {
        let upper = Quat::from_scaled_axis(arm.swing) * middle_of_swing();
        // A collar bone follows its arm up and forwards.
        let along = upper * Vec3::X;
        let shrug = arm.shrug - 5.0 + 22.0 * smoothstep(-0.8, 1.0, along.y);
        let hunch = arm.hunch + 10.0 * along.z;
        let shoulder = rotation_about(Vec3::Y, -hunch) * rotation_about(Vec3::Z, shrug);
        // Few models have twist bones, so the elbow and the wrist share the twist.
        let half_twist = rotation_about(Vec3::X, arm.twist / 2.0);
        for (limb, rotation) in [
            (LimbBone::Shoulder, shoulder),
            (LimbBone::UpperArm, shoulder.inverse() * upper),
            (LimbBone::LowerArm, rotation_about(Vec3::Y, -arm.elbow.clamp(0.0, 150.0)) * half_twist),
            (LimbBone::Hand, half_twist * rotation_about(Vec3::Z, -arm.flex) * rotation_about(Vec3::Y, -arm.tilt)),
        ] {
            self.rotations[limb.on(side)] = rotation_mirrored_to(side, rotation);
        }
    }

    fn solve_hand(&mut self, side: Side, hand: &Hand) {
        let mut set = |first: usize, joints: [Quat; 3]| {
            self.rotations[first..first + 3].copy_from_slice(&joints.map(|joint| rotation_mirrored_to(side, joint)));
        };
        let curl = hand.thumb;
        let hinge = vec3(0.35, 0.87, -0.35).normalize();
        let root =
            rotation_about(Vec3::X, 8.0 + 36.0 * curl) * rotation_about(Vec3::Y, 38.0 * curl - 20.0 * curl * curl);
        set(
            LimbBone::Thumb.on(side),
            [root, rotation_about(hinge, 30.0 * curl), rotation_about(hinge, 50.0 * curl * curl)],
        );
        for (finger, (curl, fan)) in hand.fingers.into_iter().zip([-1.0, -0.1, 0.8, 1.8]).enumerate() {
            let [knuckle, middle, tip] = [80.0, 98.0, 60.0].map(|full| rotation_about(Vec3::Z, -full * curl.min(1.03)));
            set(
                LimbBone::Fingers.on(side) + 3 * finger,
                [rotation_about(Vec3::Y, fan * hand.spread) * knuckle, middle, tip],
            );
        }
    }
}
