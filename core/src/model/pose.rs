//! A model's nodes and morphs at one instant, and the blending of two poses.

use glam::{Quat, Vec3};

use super::slerp::{ANY_TURN, Slerp};
use super::{Bone, Model, Transform};
use crate::base::Pooled;

/// A model's nodes and morphs at one instant.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    /// Each node's transform, relative to its parent.
    pub locals: Pooled<Transform>,
    /// The morph weights of all parts, end to end.
    pub weights: Pooled<f32>,
}

impl Pose {
    /// Moves `amount` of the way, from zero to one, towards another pose of the same model. Rotations take the short way
    /// round. Bones are exact at both ends, and between equals.
    pub fn blend(&mut self, other: &Self, amount: f32) {
        for (weight, target) in self.weights.iter_mut().zip(&other.weights) {
            *weight += (target - *weight) * amount;
        }
        if amount <= 0.0 {
            return;
        }
        if amount >= 1.0 {
            for (local, target) in self.locals.iter_mut().zip(&other.locals) {
                *local = *target;
            }
            return;
        }
        let slerp = Slerp::<ANY_TURN>::new(amount);
        let (fours, last) = self.locals.as_chunks_mut();
        let (others, last_others) = other.locals.as_chunks();
        for (four, targets) in fours.iter_mut().zip(others) {
            slerp.blend(four, targets);
        }
        let mut padded = Transform::padded(last);
        slerp.blend(&mut padded, &Transform::padded(last_others));
        last.copy_from_slice(&padded[..last.len()]);
    }

    /// Moves a humanoid's hips, and so all of it, in the model's space.
    pub(crate) fn shift(&mut self, model: &Model, by: Vec3) {
        let Some(hips) = model.bone(Bone::Hips).filter(|_| by != Vec3::ZERO) else { return };
        let local = model.transform_of(model.nodes[hips].parent, self).inverse().transform_vector3(by);
        if local.is_finite() {
            self.locals[hips].translation += local;
        }
    }

    /// Turns a humanoid's hips, and so all of it, by radians about the model's upright axis.
    pub(crate) fn turn(&mut self, model: &Model, radians: f32) {
        let Some(hips) = model.bone(Bone::Hips).filter(|_| radians != 0.0) else { return };
        let turn = Quat::from_rotation_y(radians);
        let position = Vec3::from(model.transform_of(Some(hips), self).translation);
        let parent = model.rotation_of(model.nodes[hips].parent, self);
        self.locals[hips].rotation = (parent.inverse() * turn * parent * self.locals[hips].rotation).normalize();
        self.shift(model, turn * position - position);
        self.join_up(model);
    }

    /// Brings the bones that do not hang from the ones above them to where they would be if they did.
    pub(crate) fn join_up(&mut self, model: &Model) {
        let nodes = model.rest.unjoined.iter().filter_map(|(bone, above)| model.bone(*bone).zip(model.bone(*above)));
        for (node, above) in nodes {
            let carried = model.transform_of(Some(above), self) * model.rest.world[above].inverse();
            let local = (model.transform_of(model.nodes[node].parent, self).inverse() * carried)
                .transform_point3(model.rest.position(node));
            if local.is_finite() {
                self.locals[node].translation = local;
            }
        }
    }

    /// The height of the lowest point of a humanoid's feet.
    pub(crate) fn sole_height(&self, model: &Model) -> Option<f32> {
        let heights = model.rest.soles.iter().flat_map(|(node, points)| {
            let transform = model.transform_of(Some(*node), self);
            points.iter().map(move |&point| transform.transform_point3(point).y)
        });
        heights.reduce(f32::min)
    }
}
