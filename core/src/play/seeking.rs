//! Brings look-at and springs to a step from the nearest checkpoint, or makes do where that would keep an artist waiting.

use super::checkpoints::{Action, Checkpoints, Run, SPACING};
use super::{Moment, Player};
use crate::animation::Settling;
use crate::base::{Progress, parallel};
use crate::frame::Frame;
use crate::motion::{Dynamics, STEP_CLOCK};
use super::evaluator::CutEvaluator;

/// Steps run before a cut's first frame, over the cut's own action extended backwards.
const PRE_ROLL: i64 = 60;
/// A long cut is settled afresh after so many steps, with a pre-roll, so that no seek has further to go.
const LONGEST_RUN: i64 = 1800;
/// The steps that all actors together may take for a prompt frame, which is a few milliseconds' worth.
const PROMPT_STEPS: i64 = 400;

/// How far a stage will step look-at and springs. Past that, they are shown as if the body had long been still.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum SeekBudget {
    None,
    Little,
    #[default]
    Endless,
}

impl Player {
    /// As [`Self::frame`], with whether it is exact. Where hair and gaze would take long to reach the moment, they are
    /// shown at rest instead, until [`Self::settle`] has been run.
    pub fn prompt_frame(&self, moment: &Moment) -> (Frame, bool) {
        let stage = CutEvaluator { budget: SeekBudget::Little, ..self.evaluator(moment) };
        (stage.frame(), !stage.is_rough.get())
    }

    /// As [`Self::bare_frame`], with hair and gaze always at rest. It takes as long at any moment, which suits thumbnails.
    pub fn sketch(&self, moment: &Moment) -> Frame {
        CutEvaluator { budget: SeekBudget::None, ..self.evaluator(moment) }.picture()
    }

    /// Runs hair and gaze up to a moment on all cores, so that it and the cut's earlier ones are quick to show exactly.
    pub fn settle(&self, moment: &Moment) {
        let outgoing = self.evaluator(moment).outgoing_moment();
        for moment in [moment].into_iter().chain(&outgoing) {
            parallel::for_each(self.scene().actors.len(), |actor_index| {
                let (stage, now) = (self.evaluator(moment), moment.elapsed());
                let timing = stage.timing(actor_index, now, &stage.body(actor_index, now));
                stage.dynamics(actor_index, &timing, &stage.body(actor_index, timing.pose));
            });
        }
    }

    /// Works out what every cut inherits, which the first frame of a late one would otherwise wait for. It can be cancelled,
    /// and then goes on from there the next time.
    pub fn compile_all(&self, progress: &Progress) {
        (0..self.scene().cuts.len()).take_while(|_| !progress.is_cancelled()).for_each(|index| _ = self.entry(index));
    }
}

impl CutEvaluator<'_> {
    pub(super) fn run_to(&self, actor_index: usize, step: i64) -> Dynamics {
        let (player, rig, scene) = (self.player, self.rig(actor_index), self.player.scene());
        let direction = |step: i64| self.direction(actor_index, STEP_CLOCK.start(step, scene.rate));
        let first_step = step.max(0) / LONGEST_RUN * LONGEST_RUN - PRE_ROLL;
        let step = step.max(first_step);
        let most_steps = match self.budget {
            SeekBudget::None => return Dynamics::settled(rig, direction(step), Settling::HASTY),
            SeekBudget::Little => (PROMPT_STEPS / scene.actors.len() as i64).max(SPACING),
            SeekBudget::Endless => i64::MAX,
        };
        let picture = (scene.id.bits(), scene.size());
        let action = Action { entry: self.entry.clone(), resources: player.resources.clone(), picture };
        let (action, actor) = (player.checkpoints().number_of(action), scene.actors[actor_index].id);
        let run = Run { action, actor, ambient: self.ambient, pacing: self.moment.pacing(), first_step };
        let latest = player.checkpoints().latest(&run, first_step..=step);
        if step - latest.as_ref().map_or(first_step, |own| own.0) > most_steps {
            self.is_rough.set(true);
            return Dynamics::settled(rig, direction(step), Settling::HASTY);
        }
        let (from, mut dynamics) =
            latest.unwrap_or_else(|| (first_step, Dynamics::settled(rig, direction(first_step), Settling::THOROUGH)));
        for own in from + 1..=step {
            dynamics.step(rig, direction(own));
            if own == step || Checkpoints::is_due(own) {
                player.checkpoints().keep(run, own, &dynamics);
            }
        }
        dynamics
    }
}
