//! Bones as places to attach things.

use glam::{Affine3A, Quat, Vec3};

use super::posing::turn_from_t_pose;
use crate::model::{Bone, Model, Side};

/// Where something attached to a node goes, in the model's space. It has the axes that the model has in a T-pose, except
/// that a hand's lies in the palm, with Y out past the thumb and Z along the fingers.
pub(crate) fn socket(model: &Model, node: usize, transform: Affine3A, upright: bool) -> Affine3A {
    if upright {
        return Affine3A::from_translation(socket(model, node, transform, false).translation.into());
    }
    let joint =
        Affine3A::from_rotation_translation(turn_from_t_pose(model, node, transform), transform.translation.into());
    let Some(side) = Side::BOTH.into_iter().find(|&side| model.bone(Bone::LeftHand.on(side)) == Some(node)) else {
        return joint;
    };
    let reach = |bone: Bone| Some(model.rest.position(model.bone(bone.on(side))?).distance(model.rest.position(node)));
    let palm =
        reach(Bone::LeftMiddleProximal).or(reach(Bone::LeftLowerArm).map(|forearm| 0.3 * forearm)).unwrap_or(0.0);
    let grip = Quat::from_rotation_z(side.sign() * std::f32::consts::FRAC_PI_2)
        * Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    joint * Affine3A::from_rotation_translation(grip, Vec3::new(0.9 * side.sign(), -0.3, 0.0) * palm)
}
