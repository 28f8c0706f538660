//! All that decides what happens next, small enough to keep for every tick.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use super::acting::ActionRun;
use super::action_timeline::ActionTimeline;
use super::pawn::Pawn;
use super::{Agent, Context, STEP_SECONDS};
use crate::behavior::EffectRequest;
use crate::document::{Actor, Button, Id, Node};
use crate::play::effects::LINGER_SECONDS;
use crate::play::{Player, Story, Variables};

/// A tree that starts an effect on every tick has its oldest dropped.
const MAX_EFFECTS: usize = 64;

/// The simulation after one tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Snapshot {
    pub(super) world: WorldState,
    pub(super) agents: Vec<Agent>,
}

impl Snapshot {
    /// Roughly the memory that it takes in the record.
    pub(super) fn bytes(&self) -> usize {
        let agents = self.agents.iter().map(|agent| agent.instance.bytes() + size_of_val(&*agent.activity));
        size_of::<Self>() + size_of_val(&*self.world.pawns) + agents.sum::<usize>()
    }
}

/// All but the agents, so that those can be ticked against it.
#[derive(Clone, Debug, Default)]
pub(super) struct WorldState {
    pub(super) tick: u64,
    /// For each actor.
    pub(super) pawns: Vec<Pawn>,
    /// Where the steered actor is going by themselves.
    pub(super) goal: Option<Vec3>,
    pub(super) held: Vec<Button>,
    /// The buttons that went down in this tick, and that no leaf has taken yet.
    pub(super) pressed: Vec<Button>,
    pub(super) hint: Option<Arc<str>>,
    pub(super) highlighted: Option<Id<Actor>>,
    pub(super) cutscene: Option<Cutscene>,
    /// Each cutscene starts with those that the last one left.
    pub(super) variables: Variables,
    pub(super) effects: Vec<Arc<ActiveEffect>>,
    /// `None` until the first action.
    pub(super) timeline: Option<ActionTimeline>,
    pub(super) action_runs: Vec<ActionRun>,
    /// Those dealt in this tick, which land in the next.
    pub(super) hits: Vec<Hit>,
    /// Those emitted in this tick.
    pub(super) events: Vec<String>,
}

impl WorldState {
    /// `None` if the project has no effect of that name.
    pub(super) fn start_effect(
        &mut self,
        context: &Context,
        name: &str,
        request: EffectRequest,
        scale: f32,
    ) -> Option<()> {
        let effect = context.project.effect_named(name)?;
        let length = ((effect.seconds + LINGER_SECONDS as f32) / STEP_SECONDS) as u64;
        let ticks = self.tick..self.tick + length;
        self.effects.drain(..self.effects.len().saturating_sub(MAX_EFFECTS - 1));
        self.effects.push(ActiveEffect { name: effect.name.clone(), ticks, request, scale }.into());
        Some(())
    }

    /// Ends whatever a leaf has under way, and nothing that another has started since.
    pub(super) fn release(&mut self, owner: Owner) {
        self.cutscene.take_if(|cutscene| cutscene.owner == owner);
        self.action_runs.retain(|run| run.owner != owner);
        for pawn in &mut self.pawns {
            pawn.motion.take_if(|motion| motion.owner == Some(owner));
            pawn.line.take_if(|line| line.owner == owner);
        }
    }
}

/// The leaf that started something. Only it can stop that, so a halted action leaves its successor's work alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Owner {
    /// An index into the agents.
    pub(super) agent: usize,
    /// An index into that agent's program.
    pub(super) step: usize,
    pub(super) node: Id<Node>,
}

/// A blow that changes a number on its target's blackboard. The actors are given by their indices.
#[derive(Clone, Debug)]
pub(super) struct Hit {
    pub(super) attacker: usize,
    pub(super) target: usize,
    pub(super) key: Arc<str>,
    pub(super) amount: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Cutscene {
    pub(super) player: Arc<Player>,
    pub(super) story: Story,
    /// Its agent alone goes on being ticked.
    pub(super) owner: Owner,
    pub(super) timing: CutsceneTiming,
}

/// The ticks at which a cutscene's course was settled. Its sound has to be planned anew whenever this changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CutsceneTiming {
    /// When it began.
    pub start: u64,
    /// When the player last answered or skipped, or else when it began.
    pub latest: u64,
}

/// An effect that a tree has started.
#[derive(Debug)]
pub(super) struct ActiveEffect {
    pub(super) name: String,
    /// The ticks through which it may be seen.
    pub(super) ticks: Range<u64>,
    pub(super) request: EffectRequest,
    pub(super) scale: f32,
}
