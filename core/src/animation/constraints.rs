//! VRM's node constraints. Each sets its node from rest, so applying them twice changes nothing.

use glam::{Quat, Vec3};

use crate::model::{ConstraintKind, Model, Pose, arc};

pub(crate) fn constrain(model: &Model, pose: &mut Pose) {
    for constraint in &model.constraints {
        let node = constraint.node;
        let source = constraint.source;
        let rest = model.nodes[node].rest.rotation;
        let source_rest = model.nodes[source].rest.rotation;
        let change = source_rest.inverse() * pose.locals[source].rotation;
        let goal = match constraint.kind {
            ConstraintKind::Rotation => rest * change,
            ConstraintKind::Roll(axis) => {
                let in_own_space = rest.inverse() * source_rest * change * source_rest.inverse() * rest;
                rest * arc(axis, in_own_space * axis).inverse() * in_own_space
            }
            ConstraintKind::Aim(axis) => {
                let parent = model.rotation_of(model.nodes[node].parent, pose);
                let [from, to] = [node, source].map(|end| Vec3::from(model.transform_of(Some(end), pose).translation));
                parent.inverse() * arc(parent * rest * axis, to - from) * parent * rest
            }
        };
        pose.locals[node].rotation = Quat::normalize(rest.slerp(goal, constraint.weight));
    }
}
