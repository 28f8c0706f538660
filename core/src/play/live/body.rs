//! The animation of one actor.

use std::collections::BTreeMap;
use std::time::Duration;

use super::pawn::Pawn;
use super::{Context, STEP, STEP_SECONDS};
use crate::assets::builtin_model;
use crate::audio::Speech;
use crate::base::ruby;
use crate::base::time::FrameRate;
use crate::document::{Ending, Mask, MotionClip, MotionSource};
use crate::model::Side;
use crate::motion::{Controller, setting_off};

/// The share of an expression or a look that can come or go in a second.
const BLEND_SPEED: f32 = 6.0;
/// Cross-fades, in ticks.
const MOTION_FADE: i32 = 6;
const FLINCH_FADE: i32 = 2;

/// It follows a pawn and nothing else, so it can be run again from any checkpoint.
#[derive(Clone, Debug)]
pub(super) struct Body {
    pub(super) controller: Controller,
    /// Weights on their way to the pawn's.
    pub(super) looks: BTreeMap<String, f32>,
    /// The pawn as it was in the tick before, since only a change starts a motion or a line.
    previous: Pawn,
}

impl Body {
    /// A body for each pawn, acting as on the scene's first frame.
    pub(super) fn opening(context: &Context, pawns: &[Pawn]) -> Vec<Self> {
        let player = &context.player;
        let state = player.state(&player.moment_at(0));
        let body = |(index, pawn): (usize, &Pawn)| {
            let actor = state.actor(context.scene().actors[index].id);
            let mut controller = Controller::new(player.resources.cast[index].rig.clone(), FrameRate::PRESETS[5]);
            controller.seat = index;
            controller.wind = state.wind.clone();
            controller.acting = actor.acting;
            controller.gaze = actor.gaze;
            controller.face.features = actor.features;
            controller.face.weights = BTreeMap::clone(&pawn.expressions);
            controller.placement = pawn.placement();
            controller.ground = context.solids().filter(|_| pawn.is_grounded || pawn.is_down()).cloned();
            controller.posture = pawn.posture.clone();
            controller.is_afoot = true;
            controller.advance(Duration::ZERO);
            Self { controller, looks: BTreeMap::clone(&pawn.looks), previous: pawn.clone() }
        };
        pawns.iter().enumerate().map(body).collect()
    }

    /// Moves on by one tick.
    pub(super) fn follow(&mut self, pawn: &Pawn) {
        self.follow_motion(pawn);
        if pawn.last_hit != self.previous.last_hit
            && let Some(flinch) = builtin_model("hit")
        {
            let options =
                MotionClip { mask: Mask::UpperBody, ending: Ending::Release, fade: FLINCH_FADE, ..in_place() };
            self.controller.play(&flinch, 0, &options);
        }
        if pawn.line != self.previous.line {
            let speech = pawn.line.as_ref().map(|line| Speech::of_text(&ruby::spoken(&line.text), line.seconds));
            self.controller.say(speech.unwrap_or_default());
        }
        blend_towards(&mut self.controller.face.weights, &pawn.expressions);
        self.follow_action(pawn);
        blend_towards(&mut self.looks, &pawn.looks);
        let moved = pawn.placement().translation - self.controller.placement.translation;
        self.controller.velocity = (moved / STEP.as_secs_f32()).into();
        self.controller.placement = pawn.placement();
        self.controller.target = pawn.gaze_point;
        self.controller.advance(STEP);
        self.previous = pawn.clone();
    }

    fn follow_action(&mut self, pawn: &Pawn) {
        self.controller.posture = pawn.posture.clone();
        self.controller.goals = pawn.acted.iter().flat_map(|acted| acted.goals.iter().copied()).collect();
        if let Some(acted) = &pawn.acted {
            self.controller.face.weights.extend(acted.face.clone());
        }
        if let Some(clip) = pawn.over.as_ref().filter(|_| pawn.over != self.previous.over)
            && let MotionSource::Builtin(name) = &clip.source
            && let Some(motion) = builtin_model(name)
        {
            self.controller.play(
                &motion,
                0,
                &MotionClip { fade: FLINCH_FADE, fade_out: MOTION_FADE, ..MotionClip::clone(clip) },
            );
        }
    }

    /// Walking comes before a motion that a parallel branch is playing.
    fn follow_motion(&mut self, pawn: &Pawn) {
        let previous = &self.previous;
        if pawn.gait == previous.gait && (pawn.gait.is_some() || pawn.motion == previous.motion) {
            return;
        }
        let options = MotionClip { keep_phase: pawn.gait.is_some() && previous.gait.is_some(), ..in_place() };
        let gait = pawn.gait.and_then(|active| Some((builtin_model(active.gait.motion())?, active)));
        match (gait, &pawn.motion) {
            (Some((cycle, active)), _) => {
                let offset = setting_off(active.gait, Side::Right);
                self.controller.play(&cycle, 0, &MotionClip { speed: active.tempo, offset, ..options });
            }
            (None, Some(motion)) => {
                let ending = if motion.loops { Ending::Loop } else { Ending::Hold };
                self.controller.play(&motion.clip.model, motion.clip.index, &MotionClip { ending, ..options });
            }
            (None, None) => self.controller.stop(options.layer(), MOTION_FADE),
        }
    }
}

/// The options of a motion that leaves the moving to the pawn.
fn in_place() -> MotionClip {
    MotionClip { fade: MOTION_FADE, travel: false, ..MotionClip::default() }
}

/// One tick's change. A weight that reaches zero is dropped.
fn blend_towards(weights: &mut BTreeMap<String, f32>, wanted: &BTreeMap<String, f32>) {
    for name in wanted.keys() {
        if !weights.contains_key(name) {
            weights.insert(name.clone(), 0.0);
        }
    }
    let max_change = BLEND_SPEED * STEP_SECONDS;
    weights.retain(|name, weight| {
        *weight += (wanted.get(name).unwrap_or(&0.0) - *weight).clamp(-max_change, max_change);
        *weight > 0.0
    });
}
