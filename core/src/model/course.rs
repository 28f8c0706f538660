//! Where a clip takes a humanoid across the ground, and where that ground is.

use glam::{Quat, Vec3};

use super::{Bone, Clip, Model};

const SAMPLES_A_SECOND: f32 = 30.0;
const MOST_SAMPLES: usize = 4096;
/// In leg lengths. A clip that ends nearer its start than the first, and never strays past the second, only sways.
const SWAY: (f32, f32) = (0.15, 0.6);
/// The share of a capture's frames in which a foot is taken to be under the true floor.
const UNDER_THE_FLOOR: f32 = 0.1;
/// Radians. Hips that start nearer the front than this are in a stance.
const STANCE: f32 = 1.2;

/// In the space and the units of the clip's own model.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    /// The hips' level offset from their rest, at even times. One point for a clip that stays on a spot.
    path: Vec<Vec3>,
    duration: f32,
    pub(crate) floor: f32,
    /// Turns a capture that starts with its side or its back to the front. The path has been turned by it.
    pub(crate) heading: Quat,
}

impl Course {
    pub(crate) fn of<'a>(model: &Model, clip: &'a Clip) -> &'a Self {
        clip.course.get_or_init(|| Self::measure(model, clip))
    }

    fn measure(model: &Model, clip: &Clip) -> Self {
        let mut course = Self { path: vec![Vec3::ZERO], duration: clip.duration, floor: 0.0, heading: Quat::IDENTITY };
        let Some(hips) = model.bone(Bone::Hips) else { return course };
        let last = ((clip.duration * SAMPLES_A_SECOND).ceil() as usize).clamp(1, MOST_SAMPLES);
        let (mut pose, mut path, mut soles) = (model.rest_pose(), Vec::new(), Vec::new());
        let is_capture = !model.has_geometry() && !model.format.is_vrm();
        pose.sample(clip, 0.0);
        let left = model.rotation_of(Some(hips), &pose) * model.rest.t_pose[hips].inverse() * Vec3::X;
        if let Some(away) = Some(left.z.atan2(left.x)).filter(|away| is_capture && away.abs() > STANCE) {
            course.heading = Quat::from_rotation_y(away);
        }
        for index in 0..=last {
            pose.sample(clip, clip.duration * index as f32 / last as f32);
            let position = Vec3::from(model.transform_of(Some(hips), &pose).translation);
            path.push(course.heading * (position - model.rest.position(hips)).with_y(0.0));
            soles.extend(pose.sole_height(model));
        }
        // A modelled character was animated on a floor at zero. A capture's floor is wherever its feet keep returning.
        if is_capture {
            soles.sort_by(f32::total_cmp);
            course.floor = soles.get((soles.len() as f32 * UNDER_THE_FLOOR) as usize).copied().unwrap_or(0.0);
        }
        let beyond = |point: Vec3, legs: f32| point.length() > legs * model.rest.leg;
        if beyond(path[last] - path[0], SWAY.0) || path.iter().any(|point| beyond(point - path[0], SWAY.1)) {
            course.path = path;
        } else if beyond(path[0], SWAY.0) {
            course.path = vec![path[0]];
        }
        course
    }

    pub(crate) fn at(&self, seconds: f32) -> Vec3 {
        let last = self.path.len() - 1;
        let place = if last == 0 { 0.0 } else { (seconds / self.duration).clamp(0.0, 1.0) * last as f32 };
        let index = (place as usize).min(last);
        self.path[index].lerp(self.path[(index + 1).min(last)], place - index as f32)
    }
}
