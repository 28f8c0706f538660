//! Look-at: the eyes lead, and the head, neck and chest follow within their limits.
//!
//! All is in the model's space. A pair of angles is in degrees: to the character's left, and down.

use glam::{Affine3A, EulerRot, Mat3, Quat, Vec2, Vec3};

use super::eyes::{eye_offset, eye_position};
use super::face::{BLINK_SECONDS, blink_shape};
use super::{STEP_SECONDS, Sample};
use crate::document::Gaze;
use crate::model::{Bone, Model, Pose};

/// Seconds over which the motion's own head direction is averaged. Anything quicker, such as a nod, shows through.
const STANCE_SECONDS: f32 = 0.6;
/// The share of the remaining angle that a step of the head covers, and the least that it covers, in degrees.
const EASING_SHARE: f32 = 0.14;
const MIN_STEP_DEGREES: f32 = 0.1;
/// How fast the eyes turn, in degrees a second.
const EYE_SPEED: f32 = 1200.0;
/// Degrees past straight behind that a target goes before the head comes round the other way.
const WRAP_MARGIN: f32 = 45.0;
/// A head that gets this many degrees ahead of its own trail, which lags by these seconds, blinks.
const LARGE_TURN: f32 = 22.0;
const TRAIL_SECONDS: f32 = 0.25;
/// The shares of a tilt that head, neck and chest take.
const TILT_SHARES: Vec3 = Vec3::new(0.6, 0.3, 0.1);

/// What look-at's limits are measured from: Y runs from the pelvis to the shoulders, and X along them to the left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyFrame {
    /// A point in the head, level with the eyes.
    pub origin: Vec3,
    /// From the body's axes to those of the space that `origin` is in.
    pub rotation: Quat,
}

impl BodyFrame {
    pub(crate) fn from_nodes(model: &Model, transform: impl Fn(usize) -> Affine3A) -> Option<Self> {
        let at = |bone: Bone| Some(Vec3::from(transform(model.bone(bone)?).translation));
        let left = at(Bone::LeftUpperArm)?;
        let right = at(Bone::RightUpperArm)?;
        let head = model.bone(Bone::Head)?;
        let up = (left.midpoint(right) - at(Bone::Hips)?).try_normalize()?;
        let across = (left - right).reject_from_normalized(up).try_normalize()?;
        // On the axis that the head turns about, so that turning does not move it.
        let height = model.rest.world[head].transform_vector3(eye_offset(model, head)).y;
        let origin =
            transform(head).transform_point3(model.rest.world[head].inverse().transform_vector3(Vec3::Y * height));
        origin
            .is_finite()
            .then(|| Self { origin, rotation: Quat::from_mat3(&Mat3::from_cols(across, up, across.cross(up))) })
    }

    /// The unit direction at angles to the left and down, in degrees.
    pub fn direction(&self, angles: Vec2) -> Vec3 {
        self.rotation * turn_by(angles) * Vec3::Z
    }
}

/// A direction's angles from +Z.
pub(crate) fn angles(direction: Vec3) -> Vec2 {
    Vec2::new(direction.x.atan2(direction.z), (-direction.y).atan2(direction.x.hypot(direction.z))).map(f32::to_degrees)
}

/// The rotation that takes +Z to some angles.
pub(super) fn turn_by(angles: Vec2) -> Quat {
    Quat::from_euler(EulerRot::YXZ, angles.x.to_radians(), angles.y.to_radians(), 0.0)
}

/// How the head, the neck and the chest share a turn to the side. Past all their limits, the rest is the head's.
fn yaw_shares(yaw: f32, settings: &Gaze) -> Vec3 {
    let limits = Vec3::new(settings.head, settings.neck, settings.chest);
    let before = Vec3::new(0.0, limits.x, limits.x + limits.y);
    let in_order = (yaw.abs() - before).clamp(Vec3::ZERO, limits);
    let evenly = limits * (yaw.abs() / limits.element_sum().max(1e-6)).min(1.0);
    let within = in_order.lerp(evenly, settings.softness);
    (within + Vec3::X * (yaw.abs() - within.element_sum())) * yaw.signum()
}

/// Moves towards a goal by at most `most`, easing in but never overshooting.
fn approach(from: Vec2, goal: Vec2, most: f32) -> Vec2 {
    from.move_towards(goal, (from.distance(goal) * EASING_SHARE).max(MIN_STEP_DEGREES).min(most))
}

/// What look-at remembers from step to step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GazeState {
    /// The motion's own head direction in the body frame, averaged.
    stance: Vec2,
    /// How far the motion holds the chin down, averaged.
    attitude: f32,
    /// The target's last yaw, which may lie past 180.
    yaw: f32,
    /// What is added to the head's direction, and the eyes' direction in the head: at the step before last, and the last.
    turn: [Vec2; 2],
    eyes: [Vec2; 2],
    /// Where the head has lately faced, and the seconds since it left that far behind, until it has come to rest.
    trail: Vec3,
    since_turn: Option<f32>,
}

/// A humanoid's frame and head in one pose.
struct HeadPose {
    frame: BodyFrame,
    /// The head's turn from its T-pose.
    head: Quat,
    eyes: Vec3,
}

impl HeadPose {
    fn of(model: &Model, pose: &Pose) -> Option<Self> {
        let frame = BodyFrame::from_nodes(model, |node| model.transform_of(Some(node), pose))?;
        let head = model.bone(Bone::Head)?;
        let turn = model.rotation_of(Some(head), pose) * model.rest.t_pose[head].inverse();
        Some(Self { frame, head: turn, eyes: eye_position(model, pose) })
    }

    /// The angles from the head's direction to a target.
    fn eye_angles(&self, target: Vec3) -> Vec2 {
        // Eyes are measured from their own place only while that is nearer the head than the target is.
        let is_clear = target.distance(self.frame.origin) > 2.0 * self.eyes.distance(self.frame.origin);
        let from = if is_clear { self.eyes } else { self.frame.origin };
        angles(self.head.inverse() * (target - from)).clamp(Vec2::splat(-90.0), Vec2::splat(90.0))
    }
}

impl GazeState {
    /// Advances one step, or with `at_once` arrives. Leaves the turn in `pose`, for springs to hang from.
    pub(crate) fn step(
        &mut self,
        model: &Model,
        pose: &mut Pose,
        settings: &Gaze,
        target: Option<Vec3>,
        at_once: bool,
    ) {
        let Some(body) = HeadPose::of(model, pose) else { return };
        let motion_angles = angles(body.frame.rotation.inverse() * body.head * Vec3::Z);
        // A runner's head is level though it is tilted on the body, and a sleeper's is straight though it faces the sky.
        let level = angles(body.head * Vec3::Z).y;
        let attitude = 0.0_f32.clamp(motion_angles.y.min(level), motion_angles.y.max(level));
        let follow = if at_once { 1.0 } else { STEP_SECONDS / STANCE_SECONDS };
        self.stance = self.stance.lerp(motion_angles, follow);
        self.attitude = self.attitude + (attitude - self.attitude) * follow;

        // A target inside the head has no direction worth turning to.
        let head_size = 0.1 * model.rest.leg;
        let nearness = |target: Vec3| (target.distance(body.frame.origin) / head_size - 1.0).clamp(0.0, 1.0);
        let target =
            target.filter(|target| target.is_finite()).map(|target| (target, settings.weight * nearness(target)));
        let goal = target.map_or(Vec2::ZERO, |(target, weight)| self.goal(&body.frame, target, settings) * weight);
        let turn = if at_once { goal } else { approach(self.turn[1], goal, settings.speed * STEP_SECONDS) };
        self.turn = [if at_once { turn } else { self.turn[1] }, turn];
        self.turn_body(model, &body.frame, turn, settings, pose);

        let goal = match target.zip(HeadPose::of(model, pose)) {
            Some(((target, weight), turned)) => turned.eye_angles(target) * weight * settings.eyes,
            None => Vec2::ZERO,
        };
        let eyes = if at_once { goal } else { self.eyes[1].move_towards(goal, EYE_SPEED * STEP_SECONDS) };
        self.eyes = [if at_once { eyes } else { self.eyes[1] }, eyes];
    }

    /// What to add to the stance so that the head faces a target, as far as it can.
    fn goal(&mut self, frame: &BodyFrame, target: Vec3, settings: &Gaze) -> Vec2 {
        let mut wanted = angles(frame.rotation.inverse() * (target - frame.origin));
        let same_side = wanted.x + 360.0 * ((self.yaw - wanted.x) / 360.0).round();
        if same_side.abs() < 180.0 + WRAP_MARGIN {
            wanted.x = same_side;
        }
        self.yaw = wanted.x;
        wanted.y += self.attitude - settings.chin;
        let limit = Vec2::new(settings.head + settings.neck + settings.chest, settings.tilt);
        // The limits never take back what the motion itself does.
        wanted.clamp((-limit).min(self.stance), limit.max(self.stance)) - self.stance
    }

    /// Each bone turns about the body's up and then tilts; the shortest arc would roll the head.
    fn turn_body(&self, model: &Model, frame: &BodyFrame, turn: Vec2, settings: &Gaze, pose: &mut Pose) {
        if turn == Vec2::ZERO {
            return;
        }
        let yaws = yaw_shares(self.stance.x + turn.x, settings) - yaw_shares(self.stance.x, settings);
        let facing = frame.rotation * Quat::from_rotation_y(self.stance.x.to_radians());
        let chest = [Bone::UpperChest, Bone::Chest, Bone::Spine].into_iter().find_map(|bone| model.bone(bone));
        let mut so_far = Vec2::ZERO;
        let mut applied = Quat::IDENTITY;
        for (index, node) in [model.bone(Bone::Head), model.bone(Bone::Neck), chest].into_iter().enumerate().rev() {
            so_far += Vec2::new(yaws[index], turn.y * TILT_SHARES[index]);
            let Some(node) = node else { continue };
            let whole = facing * turn_by(so_far) * facing.inverse();
            let parent = model.rotation_of(model.nodes[node].parent, pose);
            let local = &mut pose.locals[node].rotation;
            *local = (parent.inverse() * whole * applied.inverse() * parent * *local).normalize();
            applied = whole;
        }
    }

    /// Adds the turn of the head and of the eyes to a sample. `step_fraction` runs from the step before the last to
    /// the last.
    pub(crate) fn apply(&self, model: &Model, step_fraction: f32, settings: &Gaze, sample: &mut Sample) {
        let [turn, eyes] = [self.turn, self.eyes].map(|[before, last]| before.lerp(last, step_fraction));
        if turn != Vec2::ZERO
            && let Some(body) = HeadPose::of(model, &sample.pose)
        {
            self.turn_body(model, &body.frame, turn, settings, &mut sample.pose);
        }
        // The motion's own glances give way to a target.
        let is_free = settings.target == crate::document::Target::Nothing;
        sample.gaze = eyes + sample.gaze * if is_free { 1.0 } else { 1.0 - settings.weight };
    }

    /// How far a blink that a turn of the head set off has shut the eyes.
    pub(crate) fn blink(&self, step_fraction: f32) -> f32 {
        self.since_turn.map_or(0.0, |seconds| blink_shape(seconds - (1.0 - step_fraction) * STEP_SECONDS))
    }

    /// Starts a blink when the head turns far. `facing` is the head's direction in the world.
    pub(crate) fn track_head_turn(&mut self, facing: Vec3, at_once: bool) {
        self.trail = if at_once { facing } else { self.trail.lerp(facing, STEP_SECONDS / TRAIL_SECONDS) };
        let ahead = self.trail.angle_between(facing).to_degrees();
        let since = self.since_turn.map(|seconds| seconds + STEP_SECONDS);
        self.since_turn = match since {
            None => (ahead > LARGE_TURN).then_some(0.0),
            Some(seconds) => (seconds < BLINK_SECONDS || ahead > LARGE_TURN / 3.0).then_some(seconds),
        };
    }
}
