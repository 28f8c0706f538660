//! Carries a pose between humanoids that both rest in a T-pose, by VRM animation's formula.

use glam::{Affine3A, Quat};

use super::Pose;
use crate::model::{Bone, Model};

/// Writes the humanoid bones of `out`. Does nothing unless both models are humanoids.
pub(super) fn retarget(source: &Model, pose: &Pose, target: &Model, out: &mut Pose) {
    let (Some(from), Some(to)) = (&source.humanoid, &target.humanoid) else { return };

    // A bone that the target lacks hands its turn down to its children.
    let mut handed_down = [Quat::IDENTITY; Bone::COUNT];
    for bone in Bone::ALL {
        let own = from.joint(bone).map_or(Quat::IDENTITY, |joint| {
            joint.parent_world * pose.locals[joint.node].rotation * joint.world.inverse()
        });
        let turn = bone.parent().map_or(own, |parent| handed_down[parent as usize] * own);
        match to.joint(bone) {
            Some(joint) => {
                out.locals[joint.node].rotation = (joint.parent_world.inverse() * turn * joint.world).normalize();
            }
            None => handed_down[bone as usize] = turn,
        }
    }

    let (Some(source_hips), Some(target_hips)) = (from.node(Bone::Hips), to.node(Bone::Hips)) else { return };
    let translation = pose.locals[source_hips].translation;
    // Hips that the clip leaves alone stay where the target rests them.
    if translation != source.nodes[source_hips].rest.translation && from.hips_position.y > f32::EPSILON {
        let position = rest_space(source, source_hips).transform_point3(translation);
        let scaled = position * (to.hips_position.y / from.hips_position.y);
        let local = rest_space(target, target_hips).inverse().transform_point3(scaled);
        if local.is_finite() {
            out.locals[target_hips].translation = local;
        }
    }
}

/// From the space that a node's transform is given in to the model's, at rest.
fn rest_space(model: &Model, node: usize) -> Affine3A {
    let ancestors = std::iter::successors(model.nodes[node].parent, |&node| model.nodes[node].parent);
    let above = ancestors.fold(Affine3A::IDENTITY, |below, node| model.nodes[node].rest.to_affine() * below);
    Affine3A::from_quat(model.facing) * above
}
