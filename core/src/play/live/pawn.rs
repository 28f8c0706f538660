//! What trees and the player have asked of one actor. It is small, and a [`super::body::Body`] animates it.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::STEP_SECONDS;
use super::acting::Acted;
use super::state::Owner;
use super::steering::Itinerary;
use crate::base::Loaded;
use crate::behavior::Pace;
use crate::document::{Gait, MotionClip, Posture};
use crate::expression::Datum;
use crate::model::Model;
use crate::motion::gait_speed;
use crate::play::actions::is_a_fall;

/// Radians a second.
const TURN_SPEED: f32 = 9.0;

/// One of a model's clips.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ModelClip {
    pub(super) model: Loaded<Model>,
    pub(super) index: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct ActiveMotion {
    /// `None` for the player's own strike.
    pub(super) owner: Option<Owner>,
    pub(super) clip: ModelClip,
    pub(super) loops: bool,
    /// The tick that it began on, which tells it from the same motion played again.
    pub(super) since: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct ActiveLine {
    pub(super) owner: Owner,
    pub(super) text: Arc<str>,
    pub(super) seconds: f64,
    /// The tick that it began on, which tells it from the same line said again.
    pub(super) since: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Pawn {
    pub(super) position: Vec3,
    /// Radians round from +Z.
    pub(super) heading: f32,
    pub(super) scale: f32,
    /// `None` if it has not travelled in this tick.
    pub(super) gait: Option<ActiveGait>,
    /// The way to the goal that it last went towards.
    pub(super) itinerary: Option<Itinerary>,
    /// It keeps to the ground, and is stopped by the set.
    pub(super) is_grounded: bool,
    /// Metres by which its body lags above its feet, so that it glides up stairs.
    pub(super) lag: f32,
    pub(super) motion: Option<ActiveMotion>,
    pub(super) line: Option<ActiveLine>,
    /// The tick that it was last hit on.
    pub(super) last_hit: Option<u64>,
    /// Weights, by the names of their tracks.
    pub(super) expressions: Arc<BTreeMap<String, f32>>,
    pub(super) looks: Arc<BTreeMap<String, f32>>,
    /// The actor or the point that it is looking at.
    pub(super) gaze_target: Datum,
    /// Where that is. For an actor it is their eyes.
    pub(super) gaze_point: Option<Vec3>,
    /// With its lengths in the model's own units.
    pub(super) posture: Posture,
    /// The motion of a blow or a fall, which lies over all others.
    pub(super) over: Option<Arc<MotionClip>>,
    /// `None` unless an action has it, which then moves it.
    pub(super) acted: Option<Arc<Acted>>,
    /// Where it has been sent in this tick, while it was down.
    pub(super) rises_towards: Option<Vec3>,
}

/// A gait, as it is being played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ActiveGait {
    pub(super) gait: Gait,
    /// Multiplies the speed of its motion, so that the feet keep up with the ground.
    pub(super) tempo: f32,
}

impl Pawn {
    pub(super) fn placement(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.scale),
            Quat::from_rotation_y(self.heading),
            self.position + Vec3::Y * self.lag,
        )
    }

    /// Whether it is seated or has fallen.
    pub(super) fn is_down(&self) -> bool {
        self.posture.seated > 0.0 || self.over.as_deref().is_some_and(is_a_fall)
    }

    /// Whether it can set off for a point now. One that is down gets up for it.
    pub(super) fn is_ready_for(&mut self, goal: Vec3) -> bool {
        self.rises_towards = (self.is_down() && self.acted.is_none()).then_some(goal);
        !self.is_down() && self.acted.is_none()
    }

    /// Turns for one tick, and returns the radians that are left. One that is down, or in an action, does not turn.
    pub(super) fn turn_towards(&mut self, direction: Vec3) -> f32 {
        let is_free = !self.is_down() && self.acted.is_none();
        let Some(direction) = direction.with_y(0.0).try_normalize().filter(|_| is_free) else { return 0.0 };
        let angle = (direction.x.atan2(direction.z) - self.heading + PI).rem_euclid(TAU) - PI;
        let turn = angle.clamp(-TURN_SPEED * STEP_SECONDS, TURN_SPEED * STEP_SECONDS);
        self.heading += turn;
        (angle - turn).abs()
    }

    /// Turns and strides for one tick along an offset, and returns how far that goes: no further than the offset does.
    pub(super) fn stride(&mut self, model: &Model, offset: Vec3, pace: Pace) -> Vec3 {
        let natural = gait_speed(model, pace.gait) * self.scale;
        let speed = pace.speed.unwrap_or(natural);
        // It sets off once it is facing roughly the right way.
        let alignment = self.turn_towards(offset).cos().max(0.0);
        self.gait = Some(ActiveGait { gait: pace.gait, tempo: speed / natural.max(1e-6) });
        offset.with_y(0.0).clamp_length_max(speed * alignment * STEP_SECONDS)
    }

    /// Whether it is in the middle of the player's own strike.
    pub(super) fn is_striking(&self) -> bool {
        self.motion.as_ref().is_some_and(|motion| motion.owner.is_none())
    }
}
