//! Bones as places to attach things.

use glam::{Affine3A, Quat};

use super::anatomy::contact_offset;
use super::posing::turn_from_t_pose;
use crate::document::{HandShape, Limb};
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
    let grip = Quat::from_rotation_z(side.sign() * std::f32::consts::FRAC_PI_2)
        * Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    // What is held stays in the palm of a hand that is scaled, and keeps its own size.
    let scale = transform.x_axis.length() / model.rest.world[node].x_axis.length();
    let scale = if scale.is_finite() && (scale - 1.0).abs() > 1e-3 { scale } else { 1.0 };
    joint * Affine3A::from_rotation_translation(grip, contact_offset(model, Limb::hand(side), HandShape::Grip) * scale)
}
