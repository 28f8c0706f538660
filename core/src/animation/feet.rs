//! Sets a humanoid's feet on uneven ground. Motions are made on a level floor, so each foot is raised or lowered by as much
//! as the ground under it differs from that floor, and tilted with it.

use glam::{Affine3A, IVec3, Quat, Vec3};

use super::{Poser, Sample};
use crate::model::{Bone, Model, arc};

/// In leg lengths: ground that is nearer than this to the floor is level.
const LEVEL: f32 = 0.002;
/// In leg lengths: the lowest step that is smoothed over.
const MIN_STEP: f32 = 0.02;
/// In leg lengths: how far a foot goes down or up for the ground.
const MAX_OFFSET: f32 = 0.4;
/// In leg lengths: from the ankle to the ball of the foot.
const FOOT_LENGTH: f32 = 0.14;

/// Seconds between the times over which heights on steps are averaged.
const SAMPLE_SECONDS: f64 = 1.0 / 24.0;
/// How many of those times it takes for their weight to fall to nothing, for a foot and for the hips.
const FOOT_SAMPLES: i32 = 3;
const HIP_SAMPLES: i32 = 7;
/// Metres that nobody covers on foot within those times.
const LEAP: f32 = 1.5;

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

/// A body's placements at the times over which heights are averaged, with the present in the middle.
#[derive(Clone, Copy)]
pub(crate) struct Trail([Affine3A; 2 * HIP_SAMPLES as usize - 1]);

impl Trail {
    /// `placement_at` is given seconds from now.
    pub(crate) fn new(placement_at: impl Fn(f64) -> Affine3A) -> Self {
        Self(std::array::from_fn(|index| placement_at(f64::from(Self::step(index)) * SAMPLE_SECONDS)))
    }

    /// The furthest that a foot may soon get, in the model's space.
    pub(crate) fn reach(&self, model: &Model) -> Vec3 {
        let last = self.moves().next_back().map_or(Vec3::ZERO, |(_, moved)| moved.translation.into());
        last + last.normalize_or(Vec3::Z) * 0.6 * model.rest.leg
    }

    fn step(index: usize) -> i32 {
        index as i32 + 1 - HIP_SAMPLES
    }

    /// Each time's number, with the way from the body's present space to where it is then. A leap elsewhere is left out.
    fn moves(&self) -> impl DoubleEndedIterator<Item = (i32, Affine3A)> {
        let to_body = self.0[self.0.len() / 2].inverse();
        let moves = self.0.iter().enumerate().map(move |(index, placement)| (Self::step(index), to_body * *placement));
        moves.filter(|(_, moved)| moved.translation.length() < LEAP).map(|(step, mut moved)| {
            moved.translation.y = 0.0;
            (step, moved)
        })
    }
}

/// `ground` is asked about points on the model's floor. A foot with no ground under it stays where the motion has it.
///
/// On steps, each height is averaged over the ground that the foot covers just before and after, so that nothing jumps at an edge.
/// `pose_at` gives the motion's pose so many seconds from now.
pub(crate) fn set_on_ground(
    model: &Model,
    ground: impl Fn(Vec3) -> Option<GroundSample>,
    trail: &Trail,
    pose_at: impl Fn(f64) -> Sample,
    sample: &mut Sample,
) {
    let goals_of = |sample: &Sample, moved: Affine3A| {
        let [left, right] =
            [Bone::LeftFoot, Bone::RightFoot].map(|bone| foot_goal(model, bone, &ground, sample, moved));
        Some([left?, right?])
    };
    let Some([mut left, mut right]) = goals_of(sample, Affine3A::IDENTITY) else { return };
    // The lower foot decides, since a leg can bend but not stretch.
    let mut hips = left.offset.min(right.offset);
    if is_among_steps(model, &ground, trail) {
        let mut sums = Vec3::ZERO;
        let mut weights = Vec3::ZERO;
        for (step, moved) in trail.moves() {
            if let Some([left, right]) = goals_of(&pose_at(f64::from(step) * SAMPLE_SECONDS), moved) {
                let weight =
                    (IVec3::new(FOOT_SAMPLES, FOOT_SAMPLES, HIP_SAMPLES) - step.abs()).max(IVec3::ZERO).as_vec3();
                sums += weight * Vec3::new(left.offset, right.offset, left.offset.min(right.offset));
                weights += weight;
            }
        }
        [left.offset, right.offset, hips] = (sums / weights).to_array();
    }
    let is_level = |foot: &FootGoal| foot.offset.abs() < LEVEL * model.rest.leg && foot.tilt.is_near_identity();
    if is_level(&left) && is_level(&right) && hips.abs() < LEVEL * model.rest.leg {
        return;
    }

    let limit = MAX_OFFSET * model.rest.leg;
    sample.pose.shift(model, Vec3::Y * hips.clamp(-limit, limit));
    sample.pose.join_up(model);
    let world = model.world_transforms(&sample.pose, Affine3A::IDENTITY);
    let poser = Poser { model, placement: Affine3A::IDENTITY, world: &world };
    for foot in [left, right] {
        let Some([thigh, shin, (ankle, level)]) =
            poser.bend(foot.bone, foot.ankle + Vec3::Y * foot.offset.clamp(-limit, limit))
        else {
            continue;
        };
        for (node, turn) in [thigh, shin, (ankle, level * foot.tilt)] {
            poser.turn_in_pose(node, turn, &mut sample.pose);
        }
    }
    sample.pose.join_up(model);
}

/// Whether the ground that a body's feet may soon be on, or have just been on, is not all in one plane.
fn is_among_steps(model: &Model, ground: &impl Fn(Vec3) -> Option<GroundSample>, trail: &Trail) -> bool {
    let leg = model.rest.leg;
    let far = trail.reach(model);
    let aside = far.normalize_or_zero().cross(Vec3::Y) * 0.35 * leg;
    let offsets = [Vec3::ZERO, far, -far, 0.5 * far, -0.5 * far, aside, -aside];
    let mut planes = offsets.into_iter().filter_map(|offset| plane_at(ground, Vec3::ZERO, offset));
    planes.any(|plane| plane.height.abs() > MIN_STEP * leg)
}

/// The ground at a point, by the plane of the ground at an offset from it.
fn plane_at(ground: &impl Fn(Vec3) -> Option<GroundSample>, point: Vec3, offset: Vec3) -> Option<GroundSample> {
    let GroundSample { height, normal } = ground(point + offset)?;
    Some(GroundSample { height: height + offset.dot(normal) / normal.y, normal })
}

/// `moved` takes the body from where it is now to where it has the sample's pose.
fn foot_goal(
    model: &Model,
    bone: Bone,
    ground: &impl Fn(Vec3) -> Option<GroundSample>,
    sample: &Sample,
    moved: Affine3A,
) -> Option<FootGoal> {
    let node = model.bone(bone)?;
    let transform = moved * model.transform_of(Some(node), &sample.pose);
    let ankle = Vec3::from(transform.translation);
    // From the foot's side, which stays level as it rolls from heel to toe.
    let side = (transform * model.rest.world[node].inverse()).transform_vector3(Vec3::X);
    let toe = side.cross(Vec3::Y).normalize_or(Vec3::Z) * FOOT_LENGTH * model.rest.leg;
    // A foot that is half on a step stands on it.
    let planes = [-0.3 * toe, toe].into_iter().filter_map(|offset| plane_at(ground, ankle.with_y(0.0), offset));
    let under =
        planes.max_by(|a, b| a.height.total_cmp(&b.height)).unwrap_or(GroundSample { height: 0.0, normal: Vec3::Y });
    Some(FootGoal { bone, ankle, offset: under.height, tilt: arc(Vec3::Y, under.normal) })
}
