//! Takes on the walks that run into a cut from the one before, and finds the rest of a way again if this cut has changed
//! what lies on it.

use std::sync::Arc;

use glam::Vec3;

use super::planning::{Planned, Walker};
use super::{SolvedWalk, Solver, WalkFault, WalkStep};
use crate::base::time::Ticks;
use crate::document::{Actor, Id, Walk};

/// The steps between two places at which a way is tried against the set.
const SWEEP_STEPS: usize = 4;

impl Solver<'_> {
    pub(super) fn carry_on(&mut self) {
        let indices = &self.resources.actor_indices;
        let actor_indices: Vec<usize> = self.compiled.walks.iter().map(|walk| indices[&walk.actor]).collect();
        for &actor_index in &actor_indices {
            self.apply(actor_index);
        }
        let mut rerouted: Vec<Id<Actor>> = Vec::new();
        for (index, actor_index) in actor_indices.into_iter().enumerate() {
            let old = self.compiled.walks[index].clone();
            let has_lost_its_leader = rerouted.iter().any(|leader| old.asked.is_beside(*leader));
            if let Some(new) = self.rerouted(actor_index, &old, has_lost_its_leader) {
                let scale = self.compiled.state.body_during(old.actor, &self.authored, Ticks(0)).place.scale.max(1e-3);
                let covered = |start: i32| new.strides_from(start).iter().map(|metres| metres / scale).collect();
                let model = self.resources.cast[actor_index].rig.model();
                self.entry_mixers[actor_index].retime_gait(model, covered, new.end() - old.end());
                self.compiled.walks[index] = new;
                self.apply(actor_index);
                rerouted.push(old.actor);
            }
        }
    }

    /// `None` if the old way is still good, or no better one is found.
    fn rerouted(&self, actor_index: usize, old: &SolvedWalk, has_lost_its_leader: bool) -> Option<SolvedWalk> {
        // An action is timed to its walks, and a walk that waits for one has not begun.
        if old.action.is_some() || old.start > 0 {
            return None;
        }
        let rest = old.rest();
        let walker = Walker { is_under_way: old.step_at(0) != old.step_at(1), ..self.walker(actor_index, &rest) };
        let steps = &old.steps[old.step_index(0)..];
        let is_blocked = || {
            let places: Vec<&WalkStep> = steps.iter().step_by(SWEEP_STEPS).chain(steps.last()).collect();
            places
                .windows(2)
                .any(|pair| walker.solids.sweep_body(pair[0].position, pair[1].position, walker.body).is_some())
        };
        let needs_a_way = has_lost_its_leader
            || old.fault == Some(WalkFault::NoPath)
            || is_blocked()
            || self.misses_its_actor(&walker, &rest, old.path.end())
            || self.first_collision(&walker, 0, steps, &self.bystanders(&walker, &rest)).is_some();
        let planned = needs_a_way.then(|| self.find_way(&walker, &rest))?.ok()?;
        let is_better = planned.fault.is_none() || old.fault.is_none() || has_lost_its_leader;
        is_better.then(|| old.continued_by(&planned))
    }
}

impl SolvedWalk {
    /// What is left to do from frame zero on.
    fn rest(&self) -> Walk {
        let is_ahead = |point: &Vec3| {
            let distance = |step: &&WalkStep| step.position.distance(*point);
            let nearest = self.steps.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            nearest.is_some_and(|nearest| nearest.distance > self.step_at(0).distance)
        };
        let length = if self.asked.length > 0 { self.end() } else { 0 };
        let via = self.asked.via.iter().copied().filter(is_ahead).collect();
        Walk { start: 0, length, via, ..Walk::clone(&self.asked) }
    }

    /// The same up to frame zero, and then another way.
    fn continued_by(&self, rest: &Planned) -> Self {
        let walked = self.step_at(0).distance;
        let mut path = (*self.path).clone();
        path.truncate(walked);
        for point in rest.path.points() {
            path.push(*point);
        }
        let later = rest.steps.iter().map(|step| WalkStep { distance: walked + step.distance, ..*step });
        let steps = self.steps[..self.step_index(0)].iter().copied().chain(later).collect();
        Self { path: Arc::new(path), steps, fault: rest.fault, ..self.clone() }
    }
}
