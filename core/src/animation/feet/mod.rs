//! Plants a humanoid's feet. Each clip's [`Plants`] are found once for a model, a mixer blends them into a [`Stance`],
//! `motion::footwork` works out the [`Corrections`] that keep that still on the ground, and [`plant`] bends the legs to it.

mod plant_times;
mod plants;
mod soles;
mod stance;

use glam::{FloatExt, Quat, Vec3};

pub(crate) use self::plants::Plants;
pub(crate) use self::soles::{Footprint, Sole, shorter_turn};
pub(crate) use self::stance::Stance;
use super::ik::{self, Chain};
use crate::document::Limb;
use crate::model::{Bone, Model, Pose, Side, arc};

/// A foot is wholly held from this share of its clips on, so that it is by the time that it counts as planted.
const WHOLE_HOLD: f32 = 0.8;
/// The share of its length that a leg is straightened to before the hips come down instead.
const STRAIGHT: f32 = 0.98;
/// The share of a foot's turn that its knee makes with it.
const KNEE_TURN: f32 = 0.7;
/// In leg lengths: how far the hips come down for a foot that is out of reach.
const MAX_DROP: f32 = 0.25;
/// In leg lengths: a foot that is this high no longer brings the hips down.
const CLEAR: f32 = 0.12;

/// How one foot differs from its [`FootStance`], in the model's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FootCorrection {
    /// Of its print. The height is that of the ground.
    pub(crate) offset: Vec3,
    /// Radians to the left.
    pub(crate) turn: f32,
    /// Metres further above the ground.
    pub(crate) lift: f32,
    /// The way that is up for the sole.
    pub(crate) normal: Vec3,
}

/// How a body's feet and hips differ from what its clips give.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Corrections {
    /// Left, then right.
    pub(crate) feet: [FootCorrection; 2],
    pub(crate) hips: Vec3,
}

impl Default for FootCorrection {
    fn default() -> Self {
        Self { offset: Vec3::ZERO, turn: 0.0, lift: 0.0, normal: Vec3::Y }
    }
}

impl Corrections {
    pub(crate) fn lerp(&self, other: &Self, share: f32) -> Self {
        let foot = |side: usize| {
            let from = self.feet[side];
            let to = other.feet[side];
            FootCorrection {
                offset: from.offset.lerp(to.offset, share),
                turn: from.turn.lerp(to.turn, share),
                lift: from.lift.lerp(to.lift, share),
                normal: from.normal.lerp(to.normal, share),
            }
        };
        Self { feet: [0, 1].map(foot), hips: self.hips.lerp(other.hips, share) }
    }
}

/// Where one foot is to go, in the model's space.
struct FootGoal {
    ankle: Vec3,
    /// Its turn from how the pose has it.
    turn: Quat,
    /// Radians of that which are to the left.
    heading: f32,
    /// How far the hips must come down for the leg to reach.
    drop: f32,
}

/// Moves the hips, and bends the legs so that the soles are where `stance` and `corrections` have them.
pub(crate) fn plant(model: &Model, soles: &[Sole; 2], stance: &Stance, corrections: &Corrections, pose: &mut Pose) {
    if *corrections == Corrections::default() && stance.feet.iter().all(|foot| foot.hold == 0.0) {
        return;
    }
    let goal = |side: usize| foot_goal(model, pose, &soles[side], Side::BOTH[side], stance, corrections);
    let (Some(left), Some(right)) = (goal(0), goal(1)) else { return };
    let drop = left.drop.max(right.drop).min(MAX_DROP * model.rest.leg);
    pose.shift(model, corrections.hips - Vec3::Y * drop);
    pose.join_up(model);
    for (side, goal) in Side::BOTH.into_iter().zip([left, right]) {
        let Some(leg) = Chain::of(model, Limb::foot(side)) else { continue };
        let foot_turn = goal.turn * leg.tip_turn(pose);
        if goal.heading.abs() > 1e-3 {
            let axis = (leg.root(pose) - leg.tip(pose)).normalize_or(Vec3::Y);
            ik::turn_further(model, leg.nodes[0], Quat::from_axis_angle(axis, KNEE_TURN * goal.heading * axis.y), pose);
        }
        leg.solve(goal.ankle, foot_turn, None, pose);
    }
}

/// `None` if the pose is not made of numbers.
fn foot_goal(
    model: &Model,
    pose: &Pose,
    sole: &Sole,
    side: Side,
    stance: &Stance,
    corrections: &Corrections,
) -> Option<FootGoal> {
    let wanted = &stance.feet[side as usize];
    let correction = &corrections.feet[side as usize];
    let posed = sole.posed(model, pose);
    let hold = (wanted.hold / WHOLE_HOLD).min(1.0);
    let ball = posed.print.position.lerp(wanted.print.position, hold) + correction.offset;
    let heading = hold * shorter_turn(wanted.print.heading + wanted.twist - posed.print.heading) + correction.turn;
    let height = posed.height.lerp(wanted.height, hold) + correction.lift;
    let tilt = arc(Vec3::Y, correction.normal);
    let turn = tilt * Quat::from_rotation_y(heading);
    let posed_ankle = Vec3::from(posed.ankle.translation);
    let ankle = ball + turn * (posed_ankle - posed.print.position.with_y(posed.height)) + Vec3::Y * height;

    let hip = ik::position_of(model, model.bone(Bone::LeftUpperLeg.on(side))?, pose);
    let reach = hip.distance(posed_ankle).max(STRAIGHT * model.rest.leg);
    let span = hip + corrections.hips - ankle;
    let highest = (reach * reach - span.with_y(0.0).length_squared()).max(0.0).sqrt();
    let bearing = (1.0 - height / (CLEAR * model.rest.leg)).clamp(0.0, 1.0);
    ankle.is_finite().then_some(FootGoal { ankle, turn, heading, drop: (span.y - highest).max(0.0) * bearing })
}
