//! What keeps skirts and coats out of the legs, the seat and the floor, beyond the colliders of their springs.

use glam::{Affine3A, Quat, Vec3};

use super::ik::smoothstep;
use crate::document::Posture;
use crate::model::{Bone, Model, Side, SkirtPanel, arc};

/// In leg lengths: how far in front of the hips a seat is taken to end.
const SEAT_DEPTH: f32 = 0.36;
/// How steeply cloth may fall beyond that.
const EDGE_SLOPE: f32 = 2.0;

/// What cloth lies on, in the model's space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Support {
    /// It rises from the floor as the body sits down.
    seat_height: f32,
}

impl Support {
    pub(crate) fn of(posture: &Posture) -> Self {
        Self { seat_height: posture.seat_height * smoothstep(0.5, 1.0, posture.seated) }
    }

    /// Turns a bone from `head` up until its `tail` is `radius` above the seat or the floor. One that hangs straight down
    /// goes `outwards`.
    pub(super) fn lift(&self, model: &Model, head: Vec3, tail: Vec3, radius: f32, outwards: Vec3) -> Vec3 {
        let overhang = (tail.z - SEAT_DEPTH * model.rest.leg).max(0.0);
        let lowest = (self.seat_height - EDGE_SLOPE * overhang).max(0.0) + radius;
        // A body that is sunk in the floor, or modelled below its origin, does not lie on it.
        if tail.y >= lowest || (self.seat_height == 0.0 && head.y < -radius) {
            return tail;
        }
        let length = head.distance(tail);
        let rise = (lowest - head.y).min(0.5 * length);
        let way = ((tail - head).with_y(0.0) + outwards * 0.05 * length).normalize_or_zero();
        head + way * (length * length - rise * rise).max(0.0).sqrt() + Vec3::Y * rise
    }
}

/// The turn that the thighs give a panel by swinging into it, in the space of `world`. A collider alone would let a
/// thigh pass through the panel above its tail, and leave the cloth on the wrong side.
pub(super) fn turn_by_thighs(model: &Model, panel: &SkirtPanel, world: &[Affine3A]) -> Quat {
    let Some(hips) = model.bone(Bone::Hips).filter(|_| panel.thighs != [0.0; 2]) else { return Quat::IDENTITY };
    let from_rest = world[hips] * model.rest.world[hips].inverse();
    let down = from_rest.transform_vector3(Vec3::NEG_Y).normalize_or_zero();
    let outwards = from_rest.transform_vector3(panel.outwards).normalize_or_zero();
    let mut sum = Vec3::ZERO;
    let mut total = 0.0;
    for (side, share) in Side::BOTH.into_iter().zip(panel.thighs) {
        let Some((hip, knee)) = model.bone(Bone::LeftUpperLeg.on(side)).zip(model.bone(Bone::LeftLowerLeg.on(side)))
        else {
            continue;
        };
        let thigh = Vec3::from(world[knee].translation - world[hip].translation);
        let (axis, angle) = arc(down, thigh).to_axis_angle();
        let towards = axis.cross(down).dot(outwards);
        let turn = (angle - panel.flare).max(0.0) * share * smoothstep(-0.5, 0.4, towards);
        // The thigh that pushes further decides.
        sum += axis * turn * turn;
        total += turn;
    }
    if total > 1e-4 { Quat::from_scaled_axis(sum / total) } else { Quat::IDENTITY }
}
