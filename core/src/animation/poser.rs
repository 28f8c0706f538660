//! From what an artist drags to the turns that a cut stores.
//!
//! Turns are as in [`crate::document::Turns`]. A [`Poser`] is made of the figure as it is with `turns` applied.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};

use super::posing::{SHIFT, to_quat, turn_from_t_pose};
use crate::document::{Acting, SavedPose};
use crate::model::{Bone, Model, Pose, Side, arc};

type Turns = BTreeMap<String, Vec3>;

/// A turn as a track stores it: its axis, scaled by its degrees the short way round.
pub(super) fn to_degrees(turn: Quat) -> Vec3 {
    if turn.w < 0.0 { -turn } else { turn }.normalize().to_scaled_axis().map(f32::to_degrees)
}

/// A posed skeleton, from which the turns that pose it further are worked out.
#[derive(Clone, Copy, Debug)]
pub struct Poser<'a> {
    pub(crate) model: &'a Model,
    /// From the model's space to the world.
    pub(crate) placement: Affine3A,
    /// Each node's transform in the world.
    pub(crate) world: &'a [Affine3A],
}

impl Poser<'_> {
    pub(super) fn axes(&self, node: usize) -> Quat {
        turn_from_t_pose(self.model, node, self.world[node])
    }

    /// Turns a node of the pose that the skeleton is in further by `by`, which is in the world's axes.
    pub(super) fn turn_in_pose(&self, node: usize, by: Quat, pose: &mut Pose) {
        let axes = self.axes(node) * self.model.rest.t_pose[node];
        pose.locals[node].rotation *= (axes.inverse() * by * axes).normalize();
    }

    /// A node's key and its new turn, once it is turned further by `by`, which is in the world's axes.
    pub fn turn_bone(&self, turns: &Turns, node: usize, by: Quat) -> (String, Vec3) {
        let key = self.model.bone_key(node);
        let axes = self.axes(node);
        let turn = to_quat(turns.get(&key).copied().unwrap_or_default()) * axes.inverse() * by * axes;
        (key, to_degrees(turn))
    }

    /// The track that shifts the hips, and its new value once they are moved further by `by`, which is in the world.
    pub fn shift_hips(&self, turns: &Turns, by: Vec3) -> (String, Vec3) {
        let by = self.placement.inverse().transform_vector3(by) * 100.0 / self.model.rest.leg;
        (SHIFT.into(), turns.get(SHIFT).copied().unwrap_or_default() + by)
    }

    /// Two-bone IK: the new turns that bring a hand or a foot to a point in the world, or as near as the limb reaches.
    ///
    /// The elbow or knee bends only about its hinge, a hand goes with its forearm, and a foot keeps its direction.
    pub fn reach(&self, turns: &Turns, end: Bone, goal: Vec3) -> Option<[(String, Vec3); 3]> {
        Some(self.bend(end, goal)?.map(|(node, by)| self.turn_bone(turns, node, by)))
    }

    /// The limb's nodes, each with its further turn in the world's axes.
    pub(super) fn bend(&self, end: Bone, goal: Vec3) -> Option<[(usize, Quat); 3]> {
        let [upper, lower, tip] = end.limb()?.map(|bone| self.model.bone(bone));
        let nodes = [upper?, lower?, tip?];
        let [root, middle, tip] = nodes.map(|node| Vec3::from(self.world[node].translation));
        let first = middle - root;
        let second = tip - middle;
        let a = first.length();
        let b = second.length();
        if a * b < 1e-12 || !goal.is_finite() {
            return None;
        }
        // A straight limb shows no hinge: elbows fold forwards, and knees backwards.
        let is_leg = end.on(Side::Left) == Bone::LeftFoot;
        let natural = if is_leg { Vec3::X } else { Vec3::NEG_Y * end.side()?.sign() };
        let natural = (self.axes(nodes[0]) * natural).reject_from(first).try_normalize()?;
        let bent = first.cross(second) / (a * b);
        let hinge = if bent.length() > 0.15 { bent.normalize() } else { natural };
        let bend = ((root.distance_squared(goal) - a * a - b * b) / (2.0 * a * b)).clamp(-0.95, 1.0).acos();
        let fold = arc(second, Quat::from_axis_angle(hinge, bend) * first);
        let swing = arc(first + fold * second, goal - root);
        let turns_by = [swing, fold, if is_leg { (swing * fold).inverse() } else { Quat::IDENTITY }];
        Some(std::array::from_fn(|index| (nodes[index], turns_by[index])))
    }

    /// A node's whole turn from a T-pose, counted from the bone above it.
    fn whole_turn(&self, node: usize) -> Quat {
        let above = match self.model.humanoid.as_ref().and_then(|humanoid| humanoid.bone(node)) {
            Some(bone) => bone.ancestors().find_map(|bone| self.model.bone(bone)),
            None => self.model.nodes[node].parent,
        };
        let (_, facing, _) = self.placement.to_scale_rotation_translation();
        above.map_or(facing, |above| self.axes(above)).inverse() * self.axes(node)
    }

    /// The bones that have been posed, or the whole body if none has.
    pub fn save_pose(&self, turns: &Turns, acting: &Acting) -> SavedPose {
        let posed =
            turns.iter().filter(|(_, turn)| **turn != Vec3::ZERO).filter_map(|(key, _)| self.model.bone_with_key(key));
        let mut nodes: Vec<usize> = posed.collect();
        let shift = turns.get(SHIFT).filter(|shift| **shift != Vec3::ZERO).map(|shift| (SHIFT.into(), *shift));
        if nodes.is_empty() && shift.is_none() {
            let bones = self.model.humanoid.iter().flat_map(|humanoid| humanoid.bones());
            nodes.extend(bones.filter(|(bone, _)| bone.parent() != Some(Bone::Head)).map(|(_, node)| node));
        }
        let whole =
            |node: usize| (self.model.bone_key(node), to_degrees(self.whole_turn(node)).map(crate::base::rounded));
        SavedPose {
            bones: nodes.into_iter().map(whole).chain(shift).collect(),
            left_hand: acting.left_hand,
            right_hand: acting.right_hand,
            ..SavedPose::default()
        }
    }

    /// The new turns that give the figure a saved pose, whatever motion is under it.
    pub fn take_pose(&self, turns: &Turns, pose: &SavedPose) -> Vec<(String, Vec3)> {
        let turn = |(key, whole): (&String, &Vec3)| {
            let now = self.whole_turn(self.model.bone_with_key(key)?);
            let turn = to_quat(turns.get(key).copied().unwrap_or_default()) * now.inverse() * to_quat(*whole);
            Some((key.clone(), to_degrees(turn)))
        };
        pose.bones.iter().filter_map(turn).chain(pose.bones.get(SHIFT).map(|shift| (SHIFT.into(), *shift))).collect()
    }
}
