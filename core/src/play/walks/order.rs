//! The order in which a cut's walks are solved. Each yields to those before it, and knows where those end.

use std::sync::Arc;

use super::{PendingWalk, SolvedWalk, Solver};
use crate::animation::Mixer;
use crate::document::{Actor, Id, Walk, WalkGoal};
use crate::play::actions::PendingAction;
use crate::play::compiled_cut::CompiledCut;
use crate::play::resources::SceneResources;

/// Seconds by which two who walk together may set off apart.
const COMPANION_LEAD: f64 = 2.0;
/// How many times a cut is solved again in another order.
const MAX_REORDERINGS: usize = 3;

/// A walk that is solved before one that starts earlier.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Precedence {
    first: Id<Walk>,
    second: Id<Walk>,
}

/// Solves a cut's walks. Whoever sets off later yields, unless they cannot and the other can.
pub(in crate::play) fn solve(compiled: &mut CompiledCut, resources: &Arc<SceneResources>, entry_mixers: &[Mixer]) {
    let unsolved = compiled.clone();
    let mut precedences = Vec::new();
    let mut collisions = solve_in_order(compiled, resources, entry_mixers, &precedences);
    let mut tried = Vec::new();
    while tried.len() < MAX_REORDERINGS {
        let mut swaps = collisions.iter().filter_map(|&(walk, other)| {
            let other = resources.scene.actors[other].id;
            let earlier = compiled.walks.iter().take_while(|solved| solved.id != walk);
            let second = earlier.filter(|solved| solved.actor == other && solved.cut == compiled.cut.id).last()?;
            Some(Precedence { first: walk, second: second.id })
        });
        let Some(swap) = swaps.find(|swap| !tried.contains(swap)) else { break };
        tried.push(swap);
        let reordered = [&precedences[..], &[swap]].concat();
        let mut attempt = unsolved.clone();
        let left = solve_in_order(&mut attempt, resources, entry_mixers, &reordered);
        let faults = |cut: &CompiledCut| cut.walks.iter().filter(|walk| walk.fault.is_some()).count();
        if left.len() < collisions.len() && faults(&attempt) <= faults(compiled) {
            *compiled = attempt;
            precedences = reordered;
            collisions = left;
        }
    }
}

/// Returns the [`Solver::collisions`].
fn solve_in_order(
    compiled: &mut CompiledCut,
    resources: &Arc<SceneResources>,
    entry_mixers: &[Mixer],
    precedences: &[Precedence],
) -> Vec<(Id<Walk>, usize)> {
    let written = compiled.cut.clone();
    for action in &compiled.actions {
        action.lay_into(&mut compiled.cut);
    }
    let authored = compiled.cut.clone();
    let mut pending = Vec::new();
    let mut pending_actions = Vec::new();
    for (actor, performance) in &authored.actors {
        if let Some(&actor_index) = resources.actor_indices.get(actor) {
            let actions = performance.actions.iter().filter(|action| action.start < authored.length);
            pending_actions.extend(actions.map(|action| PendingAction::new(actor_index, action, resources.scene.rate)));
            let walks = performance.walks.iter().filter(|walk| walk.start < authored.length);
            pending.extend(walks.map(|walk| PendingWalk {
                actor_index,
                walk: Arc::new(walk.clone()),
                is_waiting: false,
            }));
        }
    }
    pending.sort_by_key(|pending| (pending.walk.start, pending.actor_index));
    pending_actions.sort_by_key(|pending| (pending.action.start, pending.actor_index));

    let entry_mixers = entry_mixers.to_vec();
    let mut solver = Solver {
        compiled,
        resources,
        written,
        authored,
        pending_actions,
        entry_mixers,
        pending,
        precedences,
        collisions: Vec::new(),
    };
    solver.carry_on();
    loop {
        let action_start = solver.pending_actions.first().map(|pending| pending.action.start);
        match solver.pending.first() {
            Some(first) if action_start.is_none_or(|start| first.walk.start < start) => {
                solver.solve_next_of(first.actor_index)
            }
            _ if action_start.is_some() => solver.solve_action(0),
            _ => break,
        }
    }
    solver.compiled.walks.sort_by_key(|walk| walk.action.is_some());
    solver.collisions
}

impl Solver<'_> {
    /// An actor's first walk that is not solved yet.
    pub(super) fn next_of(&self, actor_index: usize) -> Option<&PendingWalk> {
        self.pending.iter().find(|pending| pending.actor_index == actor_index)
    }

    /// Solves an actor's walks that start no later than a frame.
    pub(in crate::play) fn solve_walks_of(&mut self, actor: Id<Actor>, frame: i32) {
        let Some(&actor_index) = self.resources.actor_indices.get(&actor) else { return };
        while self.next_of(actor_index).is_some_and(|next| !next.is_waiting && next.walk.start <= frame) {
            self.solve_next_of(actor_index);
        }
    }

    /// Solves an actor's next walk, after those that it depends on and before those of its companions.
    fn solve_next_of(&mut self, actor_index: usize) {
        let Some(next) = self.pending.iter_mut().find(|pending| pending.actor_index == actor_index) else { return };
        next.is_waiting = true;
        let walk = Arc::clone(&next.walk);
        while let Some(other) = self.awaited(actor_index, &walk) {
            self.solve_next_of(other);
        }
        self.solve_actions_of(self.resources.scene.actors[actor_index].id, walk.start);
        self.pending.retain(|pending| !Arc::ptr_eq(&pending.walk, &walk));
        let walk = self.when_free(actor_index, walk);
        let solved = self.plan(actor_index, &walk);
        self.add(actor_index, solved.clone());
        // Those who set off later then yield to the whole party.
        while let Some(companion) = self.companion_of(&solved) {
            self.solve_next_of(companion);
        }
    }

    /// The index of an actor whose next walk must be solved before this one. Two who wait for each other go in order.
    fn awaited(&self, actor_index: usize, walk: &Walk) -> Option<usize> {
        let free = |other: usize| self.next_of(other).filter(|next| !next.is_waiting);
        let goal = walk.actor.and_then(|actor| free(*self.resources.actor_indices.get(&actor)?));
        let goal = goal.filter(|next| match walk.goal {
            WalkGoal::Beside => {
                let is_under_way = |led: &SolvedWalk| Some(led.actor) == walk.actor && led.end() > walk.start;
                let lead = if self.compiled.walks.iter().any(is_under_way) { 0 } else { self.companion_lead() };
                next.walk.start <= walk.start.saturating_add(lead)
            }
            WalkGoal::Actor => {
                !self.leads_to(&next.walk, actor_index)
                    && next.walk.start < self.earliest_arrival(actor_index, walk, next.actor_index)
            }
            WalkGoal::Point | WalkGoal::Mark => false,
        });
        let precedes = |other: &&PendingWalk| {
            self.precedences.contains(&Precedence { first: other.walk.id, second: walk.id })
                && free(other.actor_index).is_some()
        };
        goal.or_else(|| self.pending.iter().find(precedes)).map(|next| next.actor_index)
    }

    /// The index of an actor whose next walk sets off beside one.
    fn companion_of(&self, led: &SolvedWalk) -> Option<usize> {
        let nexts = self.pending.iter().filter_map(|pending| self.next_of(pending.actor_index));
        let mut companions = nexts.filter(|next| !next.is_waiting && next.walk.is_beside(led.actor));
        let latest = led.start.saturating_add(self.companion_lead()).min(led.end() - 1);
        companions.find(|next| next.walk.start <= latest).map(|next| next.actor_index)
    }

    /// Whether a walk's goal is an actor.
    pub(super) fn leads_to(&self, walk: &Walk, actor_index: usize) -> bool {
        walk.goal == WalkGoal::Actor && walk.actor == Some(self.resources.scene.actors[actor_index].id)
    }

    fn companion_lead(&self) -> i32 {
        self.resources.scene.rate.frames_in(COMPANION_LEAD)
    }
}
