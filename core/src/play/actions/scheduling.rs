//! When actions are solved, and when they and walks begin: in order of start, and each once those in it are free.

use std::sync::Arc;

use super::SolvedAction;
use super::planner::Planner;
use crate::base::time::FrameRate;
use crate::document::{Action, ActionKind, Actor, Id, Walk};
use crate::play::walks::Solver;

/// Seconds before its cut at which an action that is already done begins: enough for several, with long walks.
const HEAD_START: f64 = 120.0;

/// An action that has yet to be solved.
#[derive(Clone)]
pub(in crate::play) struct PendingAction {
    pub(in crate::play) actor_index: usize,
    pub(in crate::play) action: Action,
}

impl PendingAction {
    pub(in crate::play) fn new(actor_index: usize, action: &Action, rate: FrameRate) -> Self {
        let start = if action.is_done_already() { -rate.frames_in(HEAD_START) } else { action.start };
        Self { actor_index, action: Action { start, ..action.clone() } }
    }
}

impl Solver<'_> {
    /// Those whom an action must wait for.
    fn participants(&self, pending: &PendingAction) -> Vec<Id<Actor>> {
        let Action { kind, target, prop, .. } = pending.action;
        let target = target.filter(|_| kind != ActionKind::Point);
        [self.resources.scene.actors[pending.actor_index].id].into_iter().chain(target).chain(prop).collect()
    }

    /// Solves the actions that an actor takes part in and that start no later than a frame.
    pub(in crate::play) fn solve_actions_of(&mut self, actor: Id<Actor>, frame: i32) {
        let is_due = |solver: &Self, pending: &PendingAction| {
            pending.action.start <= frame && solver.participants(pending).contains(&actor)
        };
        while let Some(place) = self.pending_actions.iter().position(|pending| is_due(self, pending)) {
            self.solve_action(place);
        }
    }

    /// Solves one of the pending actions, after all that those in it do before.
    pub(in crate::play) fn solve_action(&mut self, place: usize) {
        let pending = self.pending_actions.remove(place);
        let participants = self.participants(&pending);
        let PendingAction { actor_index, action } = pending;
        for &actor in &participants {
            self.solve_actions_of(actor, action.start.saturating_sub(1));
            self.solve_walks_of(actor, action.start.saturating_sub(1));
        }
        // On a tie, what its target does alone comes first, and is not put off by the whole approach.
        while let Some(place) = self.own_action_of(action.target, action.start, participants[0]) {
            self.solve_action(place);
        }
        let walks = self.compiled.walks.iter().filter(|walk| participants.contains(&walk.actor));
        let free = participants.iter().map(|actor| self.free_from(*actor)).chain(walks.map(|walk| walk.end()));
        // Two who hold hands are free to walk, but to do nothing else.
        let is_theirs = |other: &&SolvedAction| participants.iter().any(|actor| other.involves(*actor));
        let holding =
            self.compiled.actions.iter().filter(is_theirs).filter(|other| other.kind == ActionKind::HoldHands);
        let start = free.chain(holding.map(|other| other.end)).fold(action.start, i32::max);
        Planner::new(self, actor_index, action, start).solve();
    }

    /// The place of someone's next pending action, if it starts on a frame and leaves another actor out.
    fn own_action_of(&self, actor: Option<Id<Actor>>, frame: i32, other: Id<Actor>) -> Option<usize> {
        let index = *self.resources.actor_indices.get(&actor?)?;
        let place = self.pending_actions.iter().position(|pending| pending.actor_index == index)?;
        let next = &self.pending_actions[place];
        (next.action.start == frame && !self.participants(next).contains(&other)).then_some(place)
    }

    /// The frame from which no action takes up an actor or a prop.
    fn free_from(&self, actor: Id<Actor>) -> i32 {
        let busy = self.compiled.actions.iter().flat_map(|action| &action.busy);
        busy.filter(|(other, _)| *other == actor).map(|(_, until)| *until).fold(i32::MIN, i32::max)
    }

    /// A walk that waits until its actor is free, and on their feet.
    pub(in crate::play) fn when_free(&mut self, actor_index: usize, walk: Arc<Walk>) -> Arc<Walk> {
        let mut start = walk.start.max(self.free_from(self.resources.scene.actors[actor_index].id));
        if self.is_down(actor_index, start) {
            let id = Id::from_bits(walk.id.bits());
            let action = Action { id, kind: ActionKind::StandUp, start, point: Some(walk.point), ..Action::default() };
            let mut planner = Planner::new(self, actor_index, action, start);
            planner.solved.for_walk = Some(walk.id);
            start = planner.solve();
        }
        if start == walk.start { walk } else { Arc::new(Walk { start, ..Walk::clone(&walk) }) }
    }
}
