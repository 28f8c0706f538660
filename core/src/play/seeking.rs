//! Brings look-at and springs to a step from the nearest checkpoint, or makes do where that would keep an artist waiting.

use std::sync::Arc;

use super::checkpoints::{CHECKPOINT_SPACING, Checkpoints, DynamicsSource, RunKey};
use super::evaluator::CutEvaluator;
use super::{Moment, Player};
use crate::animation::{STEP_CLOCK, Settling};
use crate::base::time::Ticks;
use crate::base::{Progress, parallel};
use crate::frame::Frame;
use crate::motion::Dynamics;

/// Steps run before a cut's first frame, over the cut's own action extended backwards.
const PRE_ROLL: i64 = 60;
/// A long cut is settled afresh after so many steps, with a pre-roll, so that no seek has further to go.
const LONGEST_RUN: i64 = 1800;
/// The steps that all actors together may take for a prompt frame, which is a few milliseconds' worth.
const PROMPT_STEPS: i64 = 400;

/// How far an evaluator will step look-at and springs. Past that, they are shown as if the body had long been still.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SeekBudget {
    None,
    /// [`PROMPT_STEPS`], shared by all actors.
    Prompt,
    Unlimited,
}

impl Player {
    /// As [`Self::frame`], with whether it is exact. Where hair and gaze would take long to reach the moment, they are
    /// shown at rest instead, until [`Self::settle`] has been run.
    pub fn prompt_frame(&self, moment: &Moment) -> (Frame, bool) {
        let evaluator = CutEvaluator { budget: SeekBudget::Prompt, ..self.evaluator(moment) };
        (evaluator.frame(), !evaluator.is_approximate.get())
    }

    /// As [`Self::bare_frame`], with hair and gaze always at rest. It takes as long at any moment, which suits thumbnails.
    pub fn sketch(&self, moment: &Moment) -> Frame {
        CutEvaluator { budget: SeekBudget::None, ..self.evaluator(moment) }.bare_frame()
    }

    /// Runs hair and gaze up to a moment on all cores, so that it and the cut's earlier ones are quick to show exactly.
    pub fn settle(&self, moment: &Moment) {
        let outgoing = self.evaluator(moment).outgoing_moment();
        for moment in [moment].into_iter().chain(&outgoing) {
            parallel::for_each(self.scene().actors.len(), |actor_index| {
                let evaluator = self.evaluator(moment);
                let now = moment.stage_time();
                let hold = evaluator.timing(actor_index, now, &evaluator.body(actor_index, now)).hold;
                // Only the checkpoints that this leaves are wanted.
                evaluator.dynamics(actor_index, hold, &evaluator.body(actor_index, hold.time));
            });
        }
    }

    /// Works out what every cut inherits, which the first frame of a late one would otherwise wait for. It can be cancelled,
    /// and then goes on from there the next time.
    pub fn compile_all(&self, progress: &Progress) {
        for index in 0..self.scene().cuts.len() {
            if progress.is_cancelled() {
                return;
            }
            self.compiled_cut(index);
        }
    }
}

impl CutEvaluator<'_> {
    /// An actor's look-at and springs at a step of [`STEP_CLOCK`], counted in [`Self::running_time`].
    pub(super) fn seek(&self, actor_index: usize, step: i64) -> Dynamics {
        let player = self.player;
        let scene = player.scene();
        let rig = self.rig(actor_index);
        let input = |step: i64| {
            self.dynamics_input(actor_index, self.stage_time_reaching(STEP_CLOCK.start_of(step, scene.rate)))
        };
        let first_step = step.max(0) / LONGEST_RUN * LONGEST_RUN - PRE_ROLL;
        let step = step.max(first_step);
        let max_steps = match self.budget {
            SeekBudget::None => return Dynamics::settled(rig, input(step), Settling::HASTY),
            SeekBudget::Prompt => (PROMPT_STEPS / scene.actors.len() as i64).max(CHECKPOINT_SPACING),
            SeekBudget::Unlimited => i64::MAX,
        };
        let source = DynamicsSource {
            compiled: self.compiled.clone(),
            earlier: Arc::clone(&self.foot_plans().earlier),
            resources: player.resources.clone(),
            adjustment: self.adjustment(&self.scene_state(Ticks(0)).framing),
            shake_seed: scene.id.bits(),
            picture_size: scene.size(),
        };
        let run = RunKey {
            source: player.checkpoints().register(source),
            actor: self.actor_id(actor_index),
            ambient_start: self.ambient_start,
            pauses_hash: self.moment.pauses_hash(),
            first_step,
        };
        let (from, checkpoint) = player.checkpoints().latest(&run, first_step..=step).unzip();
        let from = from.unwrap_or(first_step);
        if step - from > max_steps {
            self.is_approximate.set(true);
            return Dynamics::settled(rig, input(step), Settling::HASTY);
        }
        let mut dynamics = checkpoint.unwrap_or_else(|| Dynamics::settled(rig, input(first_step), Settling::THOROUGH));
        for next in from + 1..=step {
            dynamics.step(rig, input(next));
            if next == step || Checkpoints::is_due(next) {
                player.checkpoints().save(run, next, &dynamics);
            }
        }
        dynamics
    }
}
