//! Where a clip takes a humanoid across the ground, and where that ground is.

use glam::{Quat, Vec2, Vec3};

use super::{Bone, Clip, Model};

const SAMPLES_A_SECOND: f32 = 30.0;
const MOST_SAMPLES: usize = 4096;
/// In leg lengths. A clip that ends nearer its start than this, and never strays past [`SWAY_REACH`], only sways.
const SWAY_DRIFT: f32 = 0.15;
const SWAY_REACH: f32 = 0.6;
/// The share of a capture's frames in which a foot is taken to be under the true floor.
const UNDER_THE_FLOOR: f32 = 0.1;
/// Radians. Hips that start nearer the front than this are in a stance.
const STANCE: f32 = 1.2;

/// Radians. A clip that ends facing further than this from how it began has turned.
const TURN: f32 = 0.7;

/// A clip's root motion, in the space and the units of the clip's own model.
#[derive(Clone, Debug)]
pub(crate) struct RootMotion {
    /// The hips' level offset from their rest, at even times. One point for a clip that stays on a spot.
    path: Vec<Vec3>,
    /// Radians that the hips have turned since the start, at the same times. One zero for a clip that does not turn.
    turns: Vec<f32>,
    duration: f32,
    /// The height of the ground that the clip was made on.
    pub(crate) floor: f32,
    /// Turns a capture that starts with its side or its back to the front. The path has been turned by it.
    pub(crate) heading: Quat,
}

impl RootMotion {
    pub(crate) fn of<'a>(model: &Model, clip: &'a Clip) -> &'a Self {
        clip.root_motion.get_or_init(|| Self::measure(model, clip))
    }

    fn measure(model: &Model, clip: &Clip) -> Self {
        let mut root_motion = Self {
            path: vec![Vec3::ZERO],
            turns: vec![0.0],
            duration: clip.duration,
            floor: 0.0,
            heading: Quat::IDENTITY,
        };
        let Some(hips) = model.bone(Bone::Hips) else { return root_motion };
        let last = ((clip.duration * SAMPLES_A_SECOND).ceil() as usize).clamp(1, MOST_SAMPLES);
        let mut pose = model.rest_pose();
        let mut path = Vec::new();
        let mut soles = Vec::new();
        let mut attitudes = Vec::new();
        let is_capture = model.is_capture();
        pose.sample(clip, 0.0);
        let left = model.rotation_of(Some(hips), &pose) * model.rest.t_pose[hips].inverse() * Vec3::X;
        if let Some(away) = Some(left.z.atan2(left.x)).filter(|away| is_capture && away.abs() > STANCE) {
            root_motion.heading = Quat::from_rotation_y(away);
        }
        for index in 0..=last {
            pose.sample(clip, clip.duration * index as f32 / last as f32);
            let position = Vec3::from(model.transform_of(Some(hips), &pose).translation);
            path.push(root_motion.heading * (position - model.rest.position(hips)).with_y(0.0));
            attitudes.push(model.rotation_of(Some(hips), &pose) * model.rest.t_pose[hips].inverse());
            soles.extend(pose.sole_height(model));
        }
        // A modelled character was animated on a floor at zero. A capture's floor is wherever its feet keep returning.
        if is_capture {
            soles.sort_by(f32::total_cmp);
            root_motion.floor = soles.get((soles.len() as f32 * UNDER_THE_FLOOR) as usize).copied().unwrap_or(0.0);
        }
        if let Some(turns) = turns_of(&attitudes) {
            root_motion.turns = turns;
        }
        let beyond = |point: Vec3, legs: f32| point.length() > legs * model.rest.leg;
        if beyond(path[last] - path[0], SWAY_DRIFT) || path.iter().any(|point| beyond(point - path[0], SWAY_REACH)) {
            root_motion.path = path;
        } else if beyond(path[0], SWAY_DRIFT) {
            root_motion.path = vec![path[0]];
        }
        root_motion
    }

    pub(crate) fn at(&self, seconds: f32) -> Vec3 {
        self.sample(&self.path, seconds, Vec3::lerp)
    }

    /// Radians that the body has turned to its left since the start.
    pub(crate) fn turn_at(&self, seconds: f32) -> f32 {
        self.sample(&self.turns, seconds, |from, to, share| from + (to - from) * share)
    }

    /// Whether the clip takes the body anywhere, or turns it.
    pub(crate) fn moves(&self) -> bool {
        self.path.len() > 1 || self.turns.len() > 1
    }

    fn sample<T: Copy>(&self, values: &[T], seconds: f32, mix: impl Fn(T, T, f32) -> T) -> T {
        let last = values.len() - 1;
        let place = if last == 0 { 0.0 } else { (seconds / self.duration).clamp(0.0, 1.0) * last as f32 };
        let index = (place as usize).min(last);
        mix(values[index], values[(index + 1).min(last)], place - index as f32)
    }
}

/// The turn so far at each of the hips' rotations from a T-pose. `None` unless the body starts and ends upright and facing
/// different ways: a spin or a fall stays in the pose.
fn turns_of(attitudes: &[Quat]) -> Option<Vec<f32>> {
    let side = |attitude: &Quat| {
        let left = *attitude * Vec3::X;
        Vec2::new(left.x, -left.z)
    };
    let ends = [attitudes.first()?, attitudes.last()?];
    let is_upright = ends.iter().all(|attitude| (**attitude * Vec3::Y).y > 0.7);
    let angle = |from: &Quat, to: &Quat| side(from).perp_dot(side(to)).atan2(side(from).dot(side(to)));
    if !is_upright || angle(ends[0], ends[1]).abs() < TURN {
        return None;
    }
    let mut total = 0.0;
    let turns = attitudes.windows(2).map(|pair| {
        total += angle(&pair[0], &pair[1]);
        total
    });
    Some([0.0].into_iter().chain(turns).collect())
}
