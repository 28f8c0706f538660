//! Applies the bones that an artist has posed by hand, as in [`crate::document::Turns`], over a motion.

use glam::{Affine3A, Quat, Vec3};

use super::{Poser, Sample, constrain};
use crate::model::{Bone, Model};

pub(super) fn to_quat(degrees: Vec3) -> Quat {
    Quat::from_scaled_axis(degrees.map(f32::to_radians))
}

/// A node's turn from its T-pose, given its transform.
pub(super) fn turn_from_t_pose(model: &Model, node: usize, transform: Affine3A) -> Quat {
    let moved = transform * model.rest.world[node].inverse();
    let (_, rotation, _) = moved.to_scale_rotation_translation();
    let turn = rotation * model.rest.rotations[node] * model.rest.t_pose[node].inverse();
    if turn.is_finite() { turn.normalize() } else { Quat::IDENTITY }
}

/// The key of the track that shifts the hips, in hundredths of a leg's length.
pub(super) const SHIFT: &str = crate::document::Turns::SHIFT.name;

/// Adds turns, and the shift of the hips, to what a motion gives.
pub(crate) fn apply<'a>(model: &Model, turns: impl Iterator<Item = (&'a str, Vec3)>, sample: &mut Sample) {
    let turn = |sample: &mut Sample, node: usize, turn: Quat| {
        let axes = model.rest.t_pose[node];
        sample.pose.locals[node].rotation *= axes.inverse() * turn * axes;
    };
    let mut shift = Vec3::ZERO;
    let mut is_posed = false;
    for (key, value) in turns {
        is_posed = true;
        if key == SHIFT {
            shift = value;
        }
        if let Some(node) = model.bone_with_key(key) {
            turn(sample, node, to_quat(value));
        }
    }
    if shift != Vec3::ZERO {
        let feet = [Bone::LeftFoot, Bone::RightFoot]
            .map(|foot| Some((foot, model.transform_of(Some(model.bone(foot)?), &sample.pose).translation)));
        sample.pose.shift(model, shift * model.rest.leg / 100.0);
        sample.pose.join_up(model);
        let mut constrained = sample.pose.clone();
        constrain(model, &mut constrained);
        let world = model.world_transforms(&constrained, Affine3A::IDENTITY);
        let poser = Poser { model, placement: Affine3A::IDENTITY, world: &world };
        for (node, by) in feet.into_iter().flatten().filter_map(|(foot, at)| poser.bend(foot, at.into())).flatten() {
            poser.turn_in_pose(node, by, &mut sample.pose);
        }
    }
    if is_posed {
        sample.pose.join_up(model);
    }
}
