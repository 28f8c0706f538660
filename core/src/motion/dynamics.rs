//! All of a body that depends on what came before: look-at and springs, in one state that can be copied.

use glam::{Affine3A, Vec3};

use super::Rig;
use crate::animation::gaze::GazeState;
use crate::animation::springs::{Settling, SpringInput, SpringState};
use crate::animation::{Sample, StepClock, constrain};
use crate::document::{Gaze, Wind};
use crate::model::Bone;

/// VRM's springs have no time in their drag, so another rate would change their look.
pub(crate) const STEP_CLOCK: StepClock = StepClock::new(60);
pub const STEP_SECONDS: f32 = 1.0 / 60.0;

/// What is asked of a body at one instant, by a timeline or by a game.
pub(crate) struct DynamicsInput {
    /// The pure pose.
    pub(crate) sample: Sample,
    pub(crate) placement: Affine3A,
    pub(crate) gaze: Gaze,
    /// In the world.
    pub(crate) target: Option<Vec3>,
    pub(crate) wind: Wind,
    /// Ambient time.
    pub(crate) seconds: f64,
}

/// By default, looking nowhere and with no springs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dynamics {
    looking: GazeState,
    tails: SpringState,
}

impl Dynamics {
    /// As if the body had been so for long.
    pub(crate) fn settled(rig: &Rig, mut direction: DynamicsInput, settling: Settling) -> Self {
        let mut settled = Self::default();
        settled.tails = SpringState::settled(&rig.springs, &settled.look(rig, &mut direction, true), settling);
        settled
    }

    /// The same for a distant body, which has no springs.
    pub(crate) fn looking_only(rig: &Rig, mut direction: DynamicsInput) -> Self {
        let mut settled = Self::default();
        settled.look(rig, &mut direction, true);
        settled
    }

    pub(crate) fn step(&mut self, rig: &Rig, mut direction: DynamicsInput) {
        let around = self.look(rig, &mut direction, false);
        self.tails.step(&rig.springs, &around);
    }

    fn look<'a>(&mut self, rig: &'a Rig, direction: &'a mut DynamicsInput, at_once: bool) -> SpringInput<'a> {
        let DynamicsInput { sample: Sample { pose, .. }, placement, gaze, target, wind, seconds } = direction;
        let target = target.map(|target| placement.inverse().transform_point3(target));
        self.looking.step(rig.model(), pose, gaze, target, at_once);
        if let Some(head) = rig.model().bone(Bone::Head).filter(|_| rig.face().can_blink()) {
            let turn = rig.model().rotation_of(Some(head), pose) * rig.model().rest.t_pose[head].inverse();
            self.looking.watch_for_a_turn(placement.transform_vector3(turn * Vec3::Z).normalize_or(Vec3::Z), at_once);
        }
        constrain(rig.model(), pose);
        SpringInput { model: rig.model(), pose, placement: *placement, wind, seconds: *seconds }
    }

    /// Adds look-at and springs to a pure pose. `between` runs from the step before the last to the last.
    pub(crate) fn show(&self, rig: &Rig, between: f32, gaze: &Gaze, sway: f32, sample: &mut Sample) {
        self.looking.show(rig.model(), between, gaze, sample);
        self.tails.show(&rig.springs, between, sway, &mut sample.pose);
    }

    /// How far a turn of the head has made the eyes blink.
    pub(crate) fn blink(&self, between: f32) -> f32 {
        self.looking.blink(between)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.tails.bytes()
    }
}
