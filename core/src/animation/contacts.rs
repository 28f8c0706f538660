//! Posture and pins, over a pose whose feet are on the ground. All is in the model's space.
//!
//! The trunk and the legs come first, and the arms last, since look-at turns the body in between.

use glam::{Mat3, Quat, Vec3};

use super::anatomy::{Anatomy, contact_offset};
use super::ik::{self, Chain, Joint, Pole};
use super::{arms, posture, reach};
use crate::base::Pooled;
use crate::document::{HandShape, Limb, Posture};
use crate::model::{Model, Pose, Side};

/// The shares of its length that a leg is straightened to, and folded to, before the hips give instead.
const STRAIGHT: f32 = 0.975;
const FOLDED: f32 = 0.27;

/// What a body is to keep to at one instant.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contacts {
    /// With its lengths in the model's own units.
    pub(crate) posture: Posture,
    /// Of two for one limb, the later lies over the earlier.
    pub(crate) goals: Pooled<LimbGoal>,
}

/// One pin at one instant. See [`crate::document::Pin`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LimbGoal {
    pub(crate) limb: Limb,
    pub(crate) weight: f32,
    /// The body's own node in whose [`ik::bone_space`] the vectors are, if they are not in the model's.
    pub(crate) on: Option<usize>,
    pub(crate) point: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) direction: Vec3,
    pub(crate) shape: HandShape,
    pub(crate) arc: f32,
}

/// Where a wrist or an ankle is to be, and the turn of its hand or foot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tip {
    pub(super) position: Vec3,
    pub(super) turn: Quat,
}

impl Tip {
    pub(super) fn of(joint: Joint) -> Self {
        Self { position: joint.position, turn: joint.turn }
    }

    /// As [`Self::towards`] for a foot, which is lifted clear before it goes anywhere. `leg` is the length of its leg.
    fn stepping_towards(self, other: Self, weight: f32, arc: f32, leg: f32) -> Self {
        let way =
            (other.position - self.position).with_y(0.0).length() + 0.15 * leg * self.turn.angle_between(other.turn);
        let arc = arc.max(0.06 * leg).min(1.5 * way);
        let across = self.towards(other, ik::smoothstep(0.08, 0.92, weight), 0.0);
        Self { position: across.position.with_y(self.towards(other, weight, arc).position.y), ..across }
    }

    /// Part of the way to another, lifted by `arc` halfway.
    pub(super) fn towards(self, other: Self, weight: f32, arc: f32) -> Self {
        let lift = Vec3::Y * arc * 4.0 * weight * (1.0 - weight);
        Self { position: self.position.lerp(other.position, weight) + lift, turn: self.turn.slerp(other.turn, weight) }
    }
}

impl LimbGoal {
    /// A goal with all of its weight, in the model's space.
    pub(crate) fn new(limb: Limb, shape: HandShape, point: Vec3, normal: Vec3, direction: Vec3) -> Self {
        Self { limb, weight: 1.0, on: None, point, normal, direction, shape, arc: 0.0 }
    }

    /// The same with its vectors in the model's space.
    pub(super) fn placed(self, model: &Model, pose: &Pose) -> Self {
        let Some(space) = self.on.map(|node| ik::bone_space(model, node, pose)) else { return self };
        let [normal, direction] = [self.normal, self.direction].map(|vector| space.transform_vector3(vector));
        Self { on: None, point: space.transform_point3(self.point), normal, direction, ..self }
    }

    /// The wrist or the ankle that meets it, for a limb that comes from `root` and whose motion turns it by `free`.
    pub(super) fn tip(&self, model: &Model, root: Vec3, free: Quat) -> Tip {
        let sign = self.limb.side().sign();
        let onwards = (self.point - root).normalize_or(Vec3::Z);
        let turn = match (self.normal.try_normalize(), self.direction.try_normalize()) {
            (Some(up), direction) => {
                // On a wall, fingers and toes point up.
                let lead = if self.limb.is_hand() { onwards } else { free * Vec3::Z };
                let direction = direction.unwrap_or(lead + Vec3::Y * 1.1 * (1.0 - up.y.abs()));
                let along = direction.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
                let across = if self.limb.is_hand() { along * sign } else { up.cross(along) };
                Quat::from_mat3(&Mat3::from_cols(across, up, across.cross(up)))
            }
            (None, direction) if self.limb.is_hand() => {
                crate::model::arc(free * Vec3::X * sign, direction.unwrap_or(onwards)) * free
            }
            (None, _) => free,
        };
        Tip { position: self.point - turn * contact_offset(model, self.limb, self.shape), turn }
    }
}

impl Contacts {
    pub(crate) fn is_empty(&self) -> bool {
        self.goals.is_empty() && !self.posture.has_effect()
    }

    /// A limb's goals, without those that a later one hides.
    pub(super) fn goals_of(&self, limb: Limb) -> impl Iterator<Item = &LimbGoal> {
        let first = self.goals.iter().rposition(|goal| goal.limb == limb && goal.weight >= 1.0).unwrap_or(0);
        self.goals[first..].iter().filter(move |goal| goal.limb == limb)
    }

    /// How firmly a hand is held to something, from zero to one.
    pub(crate) fn grip(&self) -> f32 {
        self.goals.iter().filter(|goal| goal.limb.is_hand()).map(|goal| goal.weight).fold(0.0, f32::max)
    }

    /// Seats or stoops the body, bends it as far as the hands need, and puts the feet where they belong.
    pub(crate) fn pose_trunk_and_legs(&self, model: &Model, pose: &mut Pose) {
        if self.is_empty() {
            return;
        }
        let [Some(left), Some(right)] = Side::BOTH.map(|side| Chain::of(model, Limb::foot(side))) else { return };
        let legs = [left, right];
        let anatomy = Anatomy::of(model);
        let joints = [left.joints(pose), right.joints(pose)];
        let mut feet = joints.map(|[.., ankle]| Tip::of(ankle));
        let spans = joints.map(|[hip, _, ankle]| hip.position.distance(ankle.position));
        let is_held = posture::apply(model, &anatomy, &self.posture, &legs, &mut feet, pose);
        let is_bent = reach::apply(model, &anatomy, self, &mut feet, pose);
        if (is_held || is_bent) && self.posture.seated == 0.0 {
            keep_feet_in_reach(model, &legs, &feet, spans, pose);
        }
        for (leg, mut foot) in legs.into_iter().zip(feet) {
            let mut is_moved = is_held || is_bent;
            for goal in self.goals_of(leg.limb) {
                let pinned = goal.placed(model, pose).tip(model, leg.root(pose), foot.turn);
                foot = foot.stepping_towards(pinned, goal.weight, goal.arc, model.rest.leg);
                is_moved = true;
            }
            if is_moved {
                // Knees come together on a seat, and part in a crouch.
                let Posture { seated, crouch, .. } = self.posture;
                let direction =
                    Vec3::new((0.06 + 0.6 * crouch * (1.0 - seated)) * leg.limb.side().sign(), 0.6 * seated, 1.0);
                leg.solve(foot.position, foot.turn, Some(Pole { direction, weight: seated.max(crouch) }), pose);
            }
        }
    }

    /// Brings the hands to their rests and their pins, from a trunk that stays as it is.
    pub(crate) fn pose_arms(&self, model: &Model, pose: &mut Pose) {
        if !self.is_empty() {
            for arm in Side::BOTH.into_iter().filter_map(|side| Chain::of(model, Limb::hand(side))) {
                arms::apply(model, self, &arm, pose);
            }
        }
    }
}

/// Moves the hips up or down until no leg is straighter than it was at its `spans`, or more folded than a knee gets.
fn keep_feet_in_reach(model: &Model, legs: &[Chain; 2], feet: &[Tip; 2], spans: [f32; 2], pose: &mut Pose) {
    let hips = legs.map(|leg| leg.root(pose));
    let excess = |side: usize, length: f32| {
        let span = hips[side] - feet[side].position;
        span.y - (length * length - span.with_y(0.0).length_squared()).max(0.0).sqrt()
    };
    let [most, least] = [0, 1]
        .map(|side| {
            let length = legs[side].length();
            [excess(side, spans[side].max(STRAIGHT * length)), excess(side, FOLDED * length)]
        })
        .into_iter()
        .fold([0.0_f32; 2], |[most, least], [high, low]| [most.max(high), least.min(low)]);
    pose.shift(model, Vec3::NEG_Y * (most.min(0.1 * model.rest.leg) + least));
    pose.join_up(model);
}
