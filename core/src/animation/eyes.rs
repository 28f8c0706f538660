//! Where a model's eyes are, and how they are turned.

use glam::{Affine3A, Vec2, Vec3};

use super::Sample;
use super::gaze::turn_by;
use crate::model::{Bone, Model, Pose, Side};

/// The point between the eyes, in the head node's space: as the file says, or between the eye bones, or else a little
/// below the head's middle.
pub(super) fn eye_offset(model: &Model, head: usize) -> Vec3 {
    let eyes = model.bone(Bone::LeftEye).zip(model.bone(Bone::RightEye));
    let between = eyes.map(|(left, right)| model.rest.position(left).midpoint(model.rest.position(right)));
    let middle = || Some(model.head_bounds(&model.rest.world)?.center().lerp(model.rest.position(head), 0.2));
    let measured = || Some(model.rest.world[head].inverse().transform_point3(between.or_else(middle)?));
    model
        .eyes
        .offset
        .filter(|offset| *offset != Vec3::ZERO)
        .or_else(measured)
        .filter(|offset| offset.is_finite())
        .unwrap_or(Vec3::ZERO)
}

/// Where others look when they look at this model: its eyes, or the middle of one that has no head.
pub(crate) fn eye_position(model: &Model, pose: &Pose) -> Vec3 {
    match model.bone(Bone::Head) {
        Some(head) => model.transform_of(Some(head), pose).transform_point3(eye_offset(model, head)),
        None => {
            model.bounds(&model.world_transforms(pose, Affine3A::IDENTITY)).map_or(Vec3::ZERO, |bounds| bounds.center())
        }
    }
}

/// Turns a sample's gaze into bone rotations or expressions, by VRM's range maps.
pub(crate) fn turn_eyes(model: &Model, sample: &mut Sample) {
    let eyes = &model.eyes;
    let gaze = sample.gaze;
    let pitch = if gaze.y > 0.0 { eyes.down } else { eyes.up }.map(gaze.y);
    if eyes.by_expression {
        let yaw = eyes.outer.map(gaze.x);
        for (name, weight) in [("lookLeft", yaw), ("lookRight", -yaw), ("lookDown", pitch), ("lookUp", -pitch)] {
            if let Some(index) = model.expression_index(name) {
                sample.expressions[index] += weight.max(0.0);
            }
        }
    } else if gaze != Vec2::ZERO {
        for side in Side::BOTH {
            let Some(node) = model.bone(Bone::LeftEye.on(side)) else { continue };
            let yaw = if gaze.x * side.sign() > 0.0 { eyes.outer } else { eyes.inner }.map(gaze.x);
            sample.pose.locals[node].rotation = model.turned_from_rest(node, turn_by(Vec2::new(yaw, pitch)));
        }
    }
}
