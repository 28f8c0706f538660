//! The context in which one moment of one cut is evaluated. Its methods are in the modules beside this one, by subject.
//!
//! An actor is named by their index in the scene's list. Times are stage times, in which waits count; see [`Moment`].
//! What belongs to the action is read at [`CutEvaluator::action_time`], which hit-stops and speed ramps bend.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use super::compiled_cut::CompiledCut;
use super::foot_plans::FootPlans;
use super::footing::Footing;
use super::recent_poses::RecentPoses;
use super::seeking::SeekBudget;
use super::{Moment, Player};
use crate::base::time::Ticks;
use crate::document::{Actor, ActorState, Body, Camera, Cut, CutTime, Id, State};
use crate::frame::Frame;
use crate::motion::Rig;

pub(super) struct CutEvaluator<'a> {
    pub(super) player: &'a Player,
    pub(super) compiled: &'a Arc<CompiledCut>,
    /// The compiled cut's content.
    pub(super) cut: &'a Cut,
    pub(super) moment: &'a Moment,
    /// Ambient time at the cut's start.
    pub(super) ambient_start: Ticks,
    /// The camera that was last solved, and its time. Every actor asks for the same one.
    pub(super) last_camera: RefCell<Option<(Ticks, Camera)>>,
    pub(super) recent_poses: RefCell<RecentPoses>,
    /// Every actor's, once any has been asked for.
    pub(super) footings: OnceCell<Arc<[Footing]>>,
    pub(super) foot_plans: OnceCell<Arc<FootPlans>>,
    /// The last frame for which footwork is run, where a measurement needs no more. It is not run at all if that is negative.
    pub(super) plans_feet_until: Option<i32>,
    pub(super) budget: SeekBudget,
    /// Whether any actor's look-at and springs were over the budget, and are shown at rest.
    pub(super) is_approximate: Cell<bool>,
}

impl Player {
    /// An evaluator whose results are exact. A moment in a cut that the scene lacks is taken in its first.
    pub(super) fn evaluator<'a>(&'a self, moment: &'a Moment) -> CutEvaluator<'a> {
        self.evaluator_of(self.compiled_cut(self.index_of(moment.cut).unwrap_or(0)), moment)
    }

    /// The same for a cut that need not be one of the player's.
    pub(super) fn evaluator_of<'a>(&'a self, compiled: &'a Arc<CompiledCut>, moment: &'a Moment) -> CutEvaluator<'a> {
        CutEvaluator {
            player: self,
            compiled,
            cut: &compiled.cut,
            moment,
            ambient_start: moment.ambient - moment.stage_time(),
            last_camera: RefCell::new(None),
            recent_poses: RefCell::default(),
            footings: OnceCell::new(),
            foot_plans: OnceCell::new(),
            plans_feet_until: None,
            budget: SeekBudget::Unlimited,
            is_approximate: Cell::new(false),
        }
    }
}

impl CutEvaluator<'_> {
    /// The whole picture: the shot, and all that lies over it.
    pub(super) fn frame(&self) -> Frame {
        Frame { transition: self.transition(), titles: self.titles(), captions: self.captions(), ..self.bare_frame() }
    }

    pub(super) fn actor_id(&self, actor_index: usize) -> Id<Actor> {
        self.player.scene().actors[actor_index].id
    }

    pub(super) fn rig(&self, actor_index: usize) -> &Rig {
        &self.player.resources.cast[actor_index].rig
    }

    /// The value of all of an actor's fields.
    pub(super) fn actor_state(&self, actor_index: usize, time: Ticks) -> ActorState {
        self.compiled.state.actor_during(self.actor_id(actor_index), self.cut, self.cut_time(time))
    }

    /// The value of those that move the body, with no allocation.
    pub(super) fn body(&self, actor_index: usize, time: Ticks) -> Body<'_> {
        self.compiled.state.body_during(self.actor_id(actor_index), self.cut, self.action_time(time))
    }

    /// The value of all fields but the actors'.
    pub(super) fn scene_state(&self, time: Ticks) -> State {
        self.compiled.state.shared_during(self.cut, self.cut_time(time))
    }

    fn cut_time(&self, time: Ticks) -> CutTime {
        self.compiled.timing.clock.both(self.moment.story_time_at(time))
    }

    /// Ambient time, less what hit-stops and ramps have taken from it.
    pub(super) fn ambient_seconds(&self, time: Ticks) -> f64 {
        self.player
            .scene()
            .rate
            .seconds(self.ambient_start - Ticks::from_frames(self.compiled.timing.lag) + self.running_time(time))
    }
}
