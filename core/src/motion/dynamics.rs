//! The part of a body's motion that depends on earlier frames: look-at and springs, in one state that can be copied.

use glam::{Affine3A, Vec3};

use super::Rig;
use crate::animation::gaze::GazeState;
use crate::animation::skirts::Support;
use crate::animation::springs::{Settling, SpringInput, SpringState};
use crate::animation::{Sample, constrain};
use crate::document::{Gaze, Wind};
use crate::model::Bone;

/// What look-at and springs read in one step.
pub(crate) struct DynamicsInput {
    pub(crate) pure_pose: Sample,
    /// From the model's space to the world.
    pub(crate) placement: Affine3A,
    pub(crate) support: Support,
    pub(crate) gaze: Gaze,
    /// The point to look at, in the world.
    pub(crate) target: Option<Vec3>,
    pub(crate) wind: Wind,
    /// Gusts go by this time.
    pub(crate) ambient_seconds: f64,
}

/// The state of one body's look-at and springs. By default it looks nowhere and has no springs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dynamics {
    gaze: GazeState,
    springs: SpringState,
}

impl Dynamics {
    /// The state of a body that has had the same input for a long time.
    pub(crate) fn settled(rig: &Rig, mut input: DynamicsInput, settling: Settling) -> Self {
        let mut dynamics = Self::default();
        let spring_input = dynamics.step_gaze(rig, &mut input, true);
        dynamics.springs = SpringState::settled(&rig.springs, &spring_input, settling);
        dynamics
    }

    /// As [`Self::settled`], with no springs.
    pub(super) fn gaze_only(rig: &Rig, mut input: DynamicsInput) -> Self {
        let mut dynamics = Self::default();
        dynamics.step_gaze(rig, &mut input, true);
        dynamics
    }

    /// Advances by one step of [`crate::animation::STEP_CLOCK`].
    pub(crate) fn step(&mut self, rig: &Rig, mut input: DynamicsInput) {
        let spring_input = self.step_gaze(rig, &mut input, false);
        self.springs.step(&rig.springs, &spring_input);
    }

    /// Turns the input's pose towards its target and constrains it, and returns that for the springs to hang from.
    fn step_gaze<'a>(&mut self, rig: &'a Rig, input: &'a mut DynamicsInput, at_once: bool) -> SpringInput<'a> {
        let model = rig.model();
        let placement = input.placement;
        let pose = &mut input.pure_pose.pose;
        let target = input.target.map(|target| placement.inverse().transform_point3(target));
        self.gaze.step(model, pose, &input.gaze, target, at_once);
        if let Some(head) = model.bone(Bone::Head)
            && rig.face().can_blink()
        {
            let turn = model.rotation_of(Some(head), pose) * model.rest.t_pose[head].inverse();
            self.gaze.track_head_turn(placement.transform_vector3(turn * Vec3::Z).normalize_or(Vec3::Z), at_once);
        }
        constrain(model, pose);
        SpringInput {
            model,
            pose,
            placement,
            support: input.support,
            wind: &input.wind,
            seconds: input.ambient_seconds,
        }
    }

    /// Adds look-at and springs to a pure pose. `step_fraction` runs from the step before the last to the last.
    pub(super) fn apply(&self, rig: &Rig, step_fraction: f32, gaze: &Gaze, sway: f32, sample: &mut Sample) {
        self.gaze.apply(rig.model(), step_fraction, gaze, sample);
        self.springs.apply(&rig.springs, step_fraction, sway, &mut sample.pose);
    }

    /// How far a turn of the head has made the eyes blink.
    pub(super) fn blink(&self, step_fraction: f32) -> f32 {
        self.gaze.blink(step_fraction)
    }

    /// The memory that a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.springs.bytes()
    }
}
