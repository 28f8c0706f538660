//! Sets a humanoid's feet on uneven ground. Motions are made on a level floor, so each foot is raised or lowered by as much
//! as the ground under it differs from that floor, and tilted with it.

use glam::{Affine3A, Quat, Vec3};

use super::{Poser, Sample};
use crate::model::{Bone, Model, arc};

/// In leg lengths: ground that is nearer than this to the floor is level.
const LEVEL: f32 = 0.002;
/// In leg lengths: how far a foot goes down or up for the ground.
const MAX_OFFSET: f32 = 0.4;
/// In leg lengths: from the ankle to the ball of the foot.
const FOOT_LENGTH: f32 = 0.14;

/// The ground at a point, in the model's space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GroundSample {
    pub(crate) height: f32,
    /// Of unit length.
    pub(crate) normal: Vec3,
}

struct FootGoal {
    bone: Bone,
    ankle: Vec3,
    /// How far the foot is raised.
    offset: f32,
    tilt: Quat,
}

/// `ground` is asked about points on the model's floor. A foot with no ground under it stays where the motion has it.
pub(crate) fn set_on_ground(model: &Model, ground: impl Fn(Vec3) -> Option<GroundSample>, sample: &mut Sample) {
    let [Some(left), Some(right)] =
        [Bone::LeftFoot, Bone::RightFoot].map(|bone| foot_goal(model, bone, &ground, sample))
    else {
        return;
    };
    let is_level = |foot: &FootGoal| foot.offset.abs() < LEVEL * model.rest.leg && foot.tilt.is_near_identity();
    if is_level(&left) && is_level(&right) {
        return;
    }

    // The lower foot decides, since a leg can bend but not stretch.
    sample.pose.shift(model, Vec3::Y * left.offset.min(right.offset));
    sample.pose.join_up(model);
    let world = model.world_transforms(&sample.pose, Affine3A::IDENTITY);
    let poser = Poser { model, placement: Affine3A::IDENTITY, world: &world };
    for foot in [left, right] {
        let Some([thigh, shin, (ankle, level)]) = poser.bend(foot.bone, foot.ankle + Vec3::Y * foot.offset) else {
            continue;
        };
        for (node, turn) in [thigh, shin, (ankle, level * foot.tilt)] {
            poser.turn_in_pose(node, turn, &mut sample.pose);
        }
    }
    sample.pose.join_up(model);
}

fn foot_goal(
    model: &Model,
    bone: Bone,
    ground: &impl Fn(Vec3) -> Option<GroundSample>,
    sample: &Sample,
) -> Option<FootGoal> {
    let node = model.bone(bone)?;
    let leg = model.rest.leg;
    let transform = model.transform_of(Some(node), &sample.pose);
    let ankle = Vec3::from(transform.translation);
    let forwards =
        (transform * model.rest.world[node].inverse()).transform_vector3(Vec3::Z).with_y(0.0).normalize_or(Vec3::Z);
    // The height under the ankle, by the plane of the ground at a distance ahead.
    let plane_at = |ahead: f32| {
        let GroundSample { height, normal } = ground(ankle.with_y(0.0) + forwards * ahead)?;
        Some(GroundSample { height: height + ahead * forwards.dot(normal) / normal.y, normal })
    };
    // A foot that is half on a step stands on it.
    let under_foot = |ahead: f32| {
        let planes = [ahead, ahead + FOOT_LENGTH * leg].into_iter().filter_map(plane_at);
        planes.max_by(|a, b| a.height.total_cmp(&b.height))
    };
    let Some(under) = under_foot(0.0) else { return Some(FootGoal { bone, ankle, offset: 0.0, tilt: Quat::IDENTITY }) };

    // A foot in the air rises towards a step before it gets there, and sinks from one, so that it does not jump at the edge.
    let lift = (ankle.y - model.rest.position(node).y - 0.02 * leg).clamp(0.0, 0.08 * leg);
    let mut height = under.height;
    for share in [-0.75_f32, -0.5, -0.25, 0.25, 0.5, 0.75].into_iter().filter(|_| lift > 0.0) {
        let ahead = 5.0 * lift * share + if share > 0.0 { FOOT_LENGTH * leg } else { 0.0 };
        let step = plane_at(ahead).map_or(0.0, |ground| ground.height - under.height);
        height = height.max(under.height + step * (1.0 - share.abs()));
    }
    Some(FootGoal {
        bone,
        ankle,
        offset: height.clamp(-MAX_OFFSET * leg, MAX_OFFSET * leg),
        tilt: arc(Vec3::Y, under.normal),
    })
}
