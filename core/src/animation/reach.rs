//! Bends a body towards what its hands cannot reach: the chest turns and leans, the knees bend, and the heels rise.

use glam::{Quat, Vec3};

use super::anatomy::Anatomy;
use super::contacts::{Contacts, Tip};
use super::ik::{self, Chain, Joint, smoothstep};
use crate::document::Limb;
use crate::model::{Bone, Model, Pose, Side};

/// The share of an arm's length past which the body helps. An arm that hangs is nearly straight without strain.
const COMFORTABLE: f32 = 0.94;
const HANGING: f32 = 0.97;
/// In radians.
const MAX_LEAN: f32 = 1.35;
const MAX_SEATED_LEAN: f32 = 0.85;
const MAX_TWIST: f32 = 0.65;
/// In leg lengths: how far the hips go down, up on tiptoe, and along.
const MAX_SQUAT: f32 = 0.72;
const MAX_RISE: f32 = 0.09;
const MAX_SWAY: f32 = 0.14;
/// The bones that share a bend, from the top down.
const SPINE: [Bone; 3] = [Bone::Chest, Bone::Spine, Bone::Hips];

/// A change to the trunk.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bend {
    /// A level axis, times radians.
    pub(super) lean: Vec3,
    /// Radians to the left.
    pub(super) twist: f32,
    /// The movement of the hips.
    pub(super) shift: Vec3,
}

impl Bend {
    fn lerp(self, other: Self, amount: f32) -> Self {
        Self {
            lean: self.lean.lerp(other.lean, amount),
            twist: self.twist + (other.twist - self.twist) * amount,
            shift: self.shift.lerp(other.shift, amount),
        }
    }

    /// The turns of the bones in [`SPINE`]. Seated hips give less.
    fn turns(self, seated: f32) -> [Quat; 3] {
        let hips = 0.5 - 0.15 * seated;
        let shares = [(0.2, 0.5), (0.8 - hips, 0.5), (hips, 0.0)];
        shares.map(|(lean, twist)| slight_turn(self.lean * lean + Vec3::Y * self.twist * twist))
    }

    /// Raises the heels on tiptoe and in a deep squat.
    pub(super) fn raise_heels(self, model: &Model, anatomy: &Anatomy, feet: &mut [Tip; 2], pose: &mut Pose) {
        let lift = self.shift.y / model.rest.leg;
        let radians = lift.max(0.0) / 0.14 + 0.5 * smoothstep(0.35, 0.75, -lift);
        for (foot, sole) in feet.iter_mut().zip(anatomy.soles.iter().flatten()).filter(|_| radians > 0.0) {
            let (position, turn) = sole.raise_heel(model, (foot.position, foot.turn), radians, pose);
            *foot = Tip { position, turn };
        }
    }

    /// The head stays more level than the chest, and the arms go on hanging.
    pub(super) fn apply(self, model: &Model, seated: f32, pose: &mut Pose) {
        for (bone, turn) in SPINE.into_iter().zip(self.turns(seated)) {
            if let Some(node) = spine_node(model, bone) {
                ik::turn_further(model, node, turn, pose);
            }
        }
        let head = slight_turn(-0.45 * self.lean - Vec3::Y * 0.7 * self.twist);
        let arms = Quat::from_scaled_axis(-0.75 * self.lean);
        for (bone, turn) in [(Bone::Head, head), (Bone::LeftUpperArm, arms), (Bone::RightUpperArm, arms)] {
            if let Some(node) = model.bone(bone) {
                ik::turn_further(model, node, turn, pose);
            }
        }
        pose.shift(model, self.shift);
        pose.join_up(model);
    }
}

/// A turn of under a radian about a scaled axis, right to half a degree. The search for a bend needs a dozen, and sines are dear.
fn slight_turn(scaled_axis: Vec3) -> Quat {
    let tangent = 0.5 * scaled_axis * (1.0 + scaled_axis.length_squared() / 12.0);
    Quat::from_vec4(tangent.extend(1.0)).normalize()
}

fn spine_node(model: &Model, bone: Bone) -> Option<usize> {
    model.bone(bone).or(model.bone(Bone::Spine))
}

/// A trunk before it is bent.
struct Trunk {
    /// The joints of [`SPINE`].
    joints: [Vec3; 3],
    leg: f32,
    height: f32,
    seated: f32,
}

impl Trunk {
    fn moved(&self, point: Vec3, bend: Bend) -> Vec3 {
        let turns = self.joints.into_iter().zip(bend.turns(self.seated));
        turns.fold(point, |point, (joint, turn)| joint + turn * (point - joint)) + bend.shift
    }

    /// The most that the body would do to bring a shoulder towards a point.
    fn utmost(&self, shoulder: Vec3, goal: Vec3) -> Bend {
        let hips = self.joints[2];
        let offset = goal - hips;
        let level = offset.with_y(0.0);
        // Nearly overhead or underfoot, a point gives no way to lean but forwards.
        let towards = (level + Vec3::Z * 0.1 * self.height).normalize_or(Vec3::Z);
        let standing = 1.0 - self.seated;
        let limit = (MAX_SEATED_LEAN + (MAX_LEAN - MAX_SEATED_LEAN) * standing) * (0.65 + 0.35 * towards.z);
        let already = (shoulder - hips).dot(towards).atan2(shoulder.y - hips.y).max(0.0);
        let lean = (level.length().atan2(offset.y) - 0.6 * already).clamp(0.0, limit);
        let twist = (shoulder - hips).with_y(0.0).normalize_or_zero().cross(towards).y * MAX_TWIST;
        let low = ((0.2 * self.height - offset.y) / self.leg).clamp(0.0, 1.0);
        let high = smoothstep(0.7, 1.3, offset.y / self.height);
        let lift = MAX_RISE * high - (1.1 * low).min(MAX_SQUAT);
        let sway = towards * MAX_SWAY * (1.0 - 2.4 * low.min(0.7)) * smoothstep(0.0, self.height, level.length());
        Bend { lean: Vec3::Y.cross(towards) * lean, twist, shift: (sway + Vec3::Y * lift) * self.leg * standing }
    }

    /// The least share of [`Self::utmost`] that brings a wrist's goal within an arm's comfortable reach, and that bend.
    fn effort(&self, shoulder: Vec3, goal: Vec3, arm: f32) -> (f32, Bend) {
        let downwards = (-(goal - shoulder).normalize_or_zero().y).max(0.0);
        let comfortable = arm * (COMFORTABLE + (HANGING - COMFORTABLE) * downwards * downwards);
        let mut near = (0.0, shoulder.distance(goal) - comfortable);
        if near.1 <= 0.0 {
            return (0.0, Bend::default());
        }
        let utmost = self.utmost(shoulder, goal);
        // The chest turns first and then leans, and the knees bend last.
        let bend = |effort: f32| Bend {
            lean: utmost.lean * effort,
            twist: utmost.twist * (1.0 - (1.0 - effort).powi(4)),
            shift: (utmost.shift * effort)
                .with_y(utmost.shift.y * if utmost.shift.y < 0.0 { effort * effort } else { effort.sqrt() }),
        };
        let excess = |effort: f32| (effort, self.moved(shoulder, bend(effort)).distance(goal) - comfortable);
        let mut far = excess(1.0);
        if far.1 >= 0.0 {
            return (1.0, utmost);
        }
        // By false position, whose answer moves smoothly with the goal, as a bisection's would not.
        let between = |(low, over): (f32, f32), (high, under): (f32, f32)| low + (high - low) * over / (over - under);
        for _ in 0..2 {
            let tried = excess(between(near, far));
            if tried.1 > 0.0 { near = tried } else { far = tried }
        }
        let effort = between(near, far);
        (effort, bend(effort))
    }
}

/// Bends the trunk for the hands' goals, and raises the heels of `feet` if it must. Returns whether it changed anything.
pub(super) fn apply(
    model: &Model,
    anatomy: &Anatomy,
    contacts: &Contacts,
    feet: &mut [Tip; 2],
    pose: &mut Pose,
) -> bool {
    if contacts.grip() == 0.0 {
        return false;
    }
    let Some((bend, shared)) = bend_for(model, anatomy, contacts, pose) else { return false };
    let mut shift = bend.shift;
    bend.apply(model, contacts.posture.seated, pose);
    // What two hands ask for partly cancels out, and is asked for again.
    if let Some((more, _)) = (shared > 0.0).then(|| bend_for(model, anatomy, contacts, pose)).flatten() {
        let more = Bend::default().lerp(more, shared);
        more.apply(model, contacts.posture.seated, pose);
        shift += more.shift;
    }
    Bend { shift, ..bend }.raise_heels(model, anatomy, feet, pose);
    true
}

/// The bend that the hands ask for, with how evenly they both do, from zero to one.
fn bend_for(model: &Model, anatomy: &Anatomy, contacts: &Contacts, pose: &Pose) -> Option<(Bend, f32)> {
    let joints =
        SPINE.map(|bone| spine_node(model, bone).map_or(Vec3::ZERO, |node| ik::position_of(model, node, pose)));
    let trunk = Trunk { joints, leg: model.rest.leg, height: anatomy.trunk, seated: contacts.posture.seated };
    let [(left_effort, left), (right_effort, right)] = Side::BOTH.map(|side| {
        let mut total = (0.0, Bend::default());
        let Some(arm) = Chain::of(model, Limb::hand(side)) else { return total };
        for goal in contacts.goals_of(arm.limb) {
            // What is on the body itself would only move away as the body bent.
            let (effort, bend) = if goal.on.is_some() {
                (0.0, Bend::default())
            } else {
                let [Joint { position: shoulder, .. }, _, hand] = arm.joints(pose);
                trunk.effort(shoulder, goal.tip(model, shoulder, hand.turn).position, arm.length())
            };
            total = (total.0 + (effort - total.0) * goal.weight, total.1.lerp(bend, goal.weight));
        }
        total
    });
    let efforts = left_effort.powi(2) + right_effort.powi(2);
    let bend = || (left.lerp(right, right_effort.powi(2) / efforts), 2.0 * left_effort * right_effort / efforts);
    (efforts > 0.0 && efforts.is_finite()).then(bend)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slight_turn_is_within_half_a_degree_of_the_true_one() {
        for tenths in 0..10 {
            let scaled_axis = Vec3::new(0.6, 0.0, -0.8) * tenths as f32 / 10.0;
            let error = slight_turn(scaled_axis).angle_between(Quat::from_scaled_axis(scaled_axis));
            assert!(error.to_degrees() < 0.5, "{error} at {tenths}");
        }
    }
}
