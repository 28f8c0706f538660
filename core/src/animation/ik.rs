//! Two-bone IK for arms and legs, and the turning of single bones. All is in the model's space.
//!
//! A bone's *turn* is its rotation from a T-pose, which means the same on any humanoid.

use glam::{Affine3A, Quat, Vec3, Vec3A};

use crate::document::Limb;
use crate::model::{Model, Pose, Transform, arc};

/// The share of a limb's length at which it starts to slow, so that it does not snap straight.
const SOFT_STOP: f32 = 0.975;
/// The furthest that an elbow or a knee folds from straight, in radians.
const MAX_FLEXION: f32 = 2.7;

/// The way that an elbow or a knee is to point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pole {
    pub(crate) direction: Vec3,
    /// At zero, the joint stays on the side where the pose has it.
    pub(crate) weight: f32,
}

/// An arm or a leg of one model.
#[derive(Clone, Copy)]
pub(crate) struct Chain<'a> {
    model: &'a Model,
    pub(crate) limb: Limb,
    /// The upper bone's node, the lower's, and the hand's or foot's.
    pub(crate) nodes: [usize; 3],
}

/// Where a bone is, and its turn.
#[derive(Clone, Copy)]
pub(crate) struct Joint {
    pub(crate) position: Vec3,
    pub(crate) turn: Quat,
}

pub(crate) fn position_of(model: &Model, node: usize, pose: &Pose) -> Vec3 {
    // Carrying one point up the chain costs a third of multiplying its matrices.
    let point = model.ancestry(node).fold(Vec3A::ZERO, |point, node| in_parent(&pose.locals[node], point));
    (model.facing * point).into()
}

fn in_parent(local: &Transform, point: Vec3A) -> Vec3A {
    local.rotation * (point * Vec3A::from(local.scale)) + Vec3A::from(local.translation)
}

pub(crate) fn turn_of(model: &Model, node: usize, pose: &Pose) -> Quat {
    model.rotation_of(Some(node), pose) * model.rest.t_pose[node].inverse()
}

pub(crate) fn set_turn(model: &Model, node: usize, turn: Quat, pose: &mut Pose) {
    let parent = model.rotation_of(model.nodes[node].parent, pose);
    let local = (parent.inverse() * turn * model.rest.t_pose[node]).normalize();
    if local.is_finite() {
        pose.locals[node].rotation = local;
    }
}

/// As [`set_turn`], for a bone whose present turn is known, which saves going up the tree.
pub(super) fn turn_from(model: &Model, node: usize, from: Quat, to: Quat, pose: &mut Pose) {
    let t_pose = model.rest.t_pose[node];
    let local = (pose.locals[node].rotation * (from * t_pose).inverse() * to * t_pose).normalize();
    if local.is_finite() {
        pose.locals[node].rotation = local;
    }
}

/// Turns a bone further about its own axes, which are the model's while it is in a T-pose.
pub(super) fn turn_about_itself(model: &Model, node: usize, by: Quat, pose: &mut Pose) {
    turn_from(model, node, Quat::IDENTITY, by, pose);
}

/// Turns a bone further, with all that hangs under it.
pub(crate) fn turn_further(model: &Model, node: usize, by: Quat, pose: &mut Pose) {
    let parent = model.rotation_of(model.nodes[node].parent, pose);
    let local = (parent.inverse() * by * parent * pose.locals[node].rotation).normalize();
    if local.is_finite() {
        pose.locals[node].rotation = local;
    }
}

/// A bone's space: its origin is the joint, and its axes are the model's while the bone is in a T-pose.
pub(crate) fn bone_space(model: &Model, node: usize, pose: &Pose) -> Affine3A {
    Affine3A::from_rotation_translation(turn_of(model, node, pose).normalize(), position_of(model, node, pose))
}

/// The same, at rest.
pub(crate) fn rest_bone_space(model: &Model, node: usize) -> Affine3A {
    let turn = model.rest.rotations[node] * model.rest.t_pose[node].inverse();
    Affine3A::from_rotation_translation(turn.normalize(), model.rest.position(node))
}

/// Rises smoothly from zero at `from` to one at `to`.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl<'a> Chain<'a> {
    /// `None` for a model that lacks one of the limb's bones.
    pub(crate) fn of(model: &'a Model, limb: Limb) -> Option<Self> {
        let [upper, lower, tip] = limb.bone().limb()?.map(|bone| model.bone(bone));
        Some(Self { model, limb, nodes: [upper?, lower?, tip?] })
    }

    /// The lengths of its two bones, at rest.
    pub(crate) fn lengths(&self) -> [f32; 2] {
        let [root, middle, tip] = self.nodes.map(|node| self.model.rest.position(node));
        [root.distance(middle), middle.distance(tip)]
    }

    /// From the shoulder to the wrist, or from the hip to the ankle, when straight.
    pub(crate) fn length(&self) -> f32 {
        self.lengths().iter().sum()
    }

    pub(crate) fn root(&self, pose: &Pose) -> Vec3 {
        position_of(self.model, self.nodes[0], pose)
    }

    pub(crate) fn tip(&self, pose: &Pose) -> Vec3 {
        position_of(self.model, self.nodes[2], pose)
    }

    pub(crate) fn tip_turn(&self, pose: &Pose) -> Quat {
        turn_of(self.model, self.nodes[2], pose)
    }

    /// Its three joints. They go up the tree together, which takes hardly longer than one alone.
    pub(crate) fn joints(&self, pose: &Pose) -> [Joint; 3] {
        let model = self.model;
        let [upper, lower, tip] = self.nodes;
        if model.nodes[tip].parent != Some(lower) || model.nodes[lower].parent != Some(upper) {
            let joint = |node| Joint { position: position_of(model, node, pose), turn: turn_of(model, node, pose) };
            return self.nodes.map(joint);
        }
        let to_middle = &pose.locals[lower];
        let to_tip = &pose.locals[tip];
        let mut points = [Vec3A::ZERO, to_middle.translation.into(), in_parent(to_middle, to_tip.translation.into())];
        let mut rotation = Quat::IDENTITY;
        for node in model.ancestry(upper) {
            let local = &pose.locals[node];
            for point in &mut points {
                *point = in_parent(local, *point);
            }
            rotation = local.rotation * rotation;
        }
        let joint = |node: usize, point: Vec3A, rotation: Quat| Joint {
            position: (model.facing * point).into(),
            turn: model.facing * rotation * model.rest.t_pose[node].inverse(),
        };
        [
            joint(upper, points[0], rotation),
            joint(lower, points[1], rotation * to_middle.rotation),
            joint(tip, points[2], rotation * to_middle.rotation * to_tip.rotation),
        ]
    }

    /// Brings the wrist or the ankle to a point, or as near as it reaches, and gives the hand or the foot a turn.
    ///
    /// The middle joint only folds the way that it can. A goal where the tip is already changes nothing above the tip,
    /// and neither does one that is not finite.
    pub(crate) fn solve(&self, goal: Vec3, tip_turn: Quat, pole: Option<Pole>, pose: &mut Pose) {
        self.solve_from(self.joints(pose), goal, tip_turn, pole, pose);
    }

    /// As [`Self::solve`], for a caller who has the [`Self::joints`] already. Returns them as they are afterwards.
    pub(crate) fn solve_from(
        &self,
        joints: [Joint; 3],
        goal: Vec3,
        tip_turn: Quat,
        pole: Option<Pole>,
        pose: &mut Pose,
    ) -> [Joint; 3] {
        let model = self.model;
        let [root, middle, tip] = joints.map(|joint| joint.position);
        let upper = middle - root;
        let lower = tip - middle;
        if upper.length() * lower.length() < 1e-12 || !goal.is_finite() {
            return joints;
        }
        let [upper_turn, lower_turn, _] = joints.map(|joint| joint.turn);
        // Elbows fold forwards, and knees backwards. A bent limb shows its own hinge, which a capture may have askew.
        let natural = upper_turn * if self.limb.is_hand() { Vec3::NEG_Y * self.limb.side().sign() } else { Vec3::X };
        let shown = upper.normalize().cross(lower.normalize());
        let trust = smoothstep(0.0, 0.3, shown.dot(natural));
        let hinge = (natural.reject_from(upper) * (1.05 - trust) + shown * trust * 4.0).normalize_or(natural);

        let distance = softened(root.distance(goal), root.distance(tip), upper.length() + lower.length());
        let fold = Quat::from_axis_angle(hinge, fold_angle(upper, lower, hinge, distance));
        let mut swing = arc(upper + fold * lower, goal - root);
        if let Some((pole, axis)) = pole.filter(|pole| pole.weight > 0.0).zip((goal - root).try_normalize()) {
            let joint_side = axis.cross(swing * hinge);
            let wanted = pole.direction.reject_from_normalized(axis);
            let angle = axis.dot(joint_side.cross(wanted)).atan2(joint_side.dot(wanted));
            swing = Quat::from_axis_angle(axis, angle * pole.weight) * swing;
        }
        let solved = [
            Joint { position: root, turn: swing * upper_turn },
            Joint { position: root + swing * upper, turn: swing * fold * lower_turn },
            Joint { position: root + swing * (upper + fold * lower), turn: tip_turn },
        ];
        if model.rest.unjoined.is_empty() {
            // Each bone is carried along by the one above, and is turned on from there.
            let carried = [upper_turn, swing * lower_turn, swing * fold * joints[2].turn];
            for index in 0..3 {
                turn_from(model, self.nodes[index], carried[index], solved[index].turn, pose);
            }
        } else {
            for (node, joint) in self.nodes.into_iter().zip(solved) {
                set_turn(model, node, joint.turn, pose);
            }
            pose.join_up(model);
        }
        solved
    }
}

/// A distance that nears a limb's `length` and never gets there. It is left alone up to the limb's `present` span.
fn softened(distance: f32, present: f32, length: f32) -> f32 {
    let start = present.max(SOFT_STOP * length);
    let room = length - start;
    match distance - start {
        ..=0.0 => distance,
        beyond if room > 1e-6 => start + room * (1.0 - (-beyond / room).exp()),
        _ => start,
    }
}

/// The radians to fold `lower` further about a hinge that is square to `upper`, for the two to span a distance.
fn fold_angle(upper: Vec3, lower: Vec3, hinge: Vec3, distance: f32) -> f32 {
    let in_plane = lower.reject_from_normalized(hinge);
    let flexion = hinge.dot(upper.cross(in_plane)).atan2(upper.dot(in_plane));
    let excess = distance * distance - upper.length_squared() - lower.length_squared();
    let cosine = excess / (2.0 * upper.length() * in_plane.length()).max(1e-12);
    cosine.clamp(-1.0, 1.0).acos().min(MAX_FLEXION.max(flexion)) - flexion
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bones_of_equal_length_meet_at_the_angles_of_the_law_of_cosines() {
        let bone = Vec3::X * 0.3;
        for (distance, degrees) in [(0.3, 60.0), (0.424_264, 90.0), (0.6, 180.0)] {
            let inner = 180.0 - fold_angle(bone, bone, Vec3::Y, distance).to_degrees();
            assert!((inner - degrees).abs() < 0.1, "{inner} at {distance}");
        }
    }

    #[test]
    fn a_joint_that_is_bent_backwards_is_folded_forwards() {
        let backwards = Quat::from_rotation_y(-0.2) * Vec3::X;
        let flexion = fold_angle(Vec3::X, backwards, Vec3::Y, 2.0_f32.sqrt()) - 0.2;
        assert!((flexion.to_degrees() - 90.0).abs() < 0.1, "{flexion}");
    }

    #[test]
    fn a_limb_slows_before_it_is_straight() {
        assert_eq!(softened(0.9, 0.5, 1.0), 0.9);
        assert!((0.98..0.995).contains(&softened(1.0, 0.5, 1.0)));
        assert!(softened(9.0, 0.5, 1.0) <= 1.0);
    }
}
