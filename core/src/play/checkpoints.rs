//! States of look-at and springs, from which a seek goes on. A player hands them on when it is recompiled, and forgetting
//! any of them changes no frame.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::compiled_cut::CompiledCut;
use super::resources::SceneResources;
use crate::base::time::Ticks;
use crate::document::{Actor, Id, ShotKind, Target, Track};
use crate::motion::Dynamics;

/// Steps between checkpoints.
pub(super) const SPACING: i64 = 30;
const MOST_BYTES: usize = 64 << 20;
/// So few that playing a film does not fill the memory, and enough to go back and forth between cuts, or edits.
const MOST_ACTIONS: usize = 8;

/// All that bodies move by in one cut.
#[derive(Debug)]
pub(super) struct Action {
    pub(super) entry: Arc<CompiledCut>,
    pub(super) resources: Arc<SceneResources>,
    /// The scene's id, which seeds the camera's shake, and its size.
    pub(super) picture: (u64, [u32; 2]),
}

/// One actor's way through one action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Run {
    /// See [`Checkpoints::number_of`].
    pub(super) action: u64,
    pub(super) actor: Id<Actor>,
    /// Ambient time at the cut's start.
    pub(super) ambient: Ticks,
    /// See [`super::Moment::pacing`].
    pub(super) pacing: u64,
    /// The step that it was settled at.
    pub(super) first_step: i64,
}

#[derive(Debug, Default)]
struct States {
    by_step: BTreeMap<i64, Dynamics>,
    /// The last that was reached, which is all that playing forwards needs.
    newest: Option<(i64, Dynamics)>,
    last_used: u64,
}

#[derive(Debug, Default)]
pub(super) struct Checkpoints {
    /// With their numbers. The most recently used comes last.
    actions: VecDeque<(Action, u64)>,
    runs: HashMap<Run, States>,
    bytes: usize,
    uses: u64,
}

impl Action {
    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entry, &other.entry) && self.picture == other.picture
    }

    /// Whether look-at and springs would run just as they do in another.
    fn moves_as(&self, other: &Self) -> bool {
        let ([a, b], actors) = ([&*self.entry, &*other.entry], &self.resources.scene.actors);
        let same_body = |id: Id<Actor>| {
            let entered = [a, b].map(|entry| {
                entry.state.actors.get(&id).map(|own| (&own.place, &own.attachment, &own.acting, &own.pose, &own.gaze))
            });
            let own = [a, b].map(|entry| {
                entry.cut.actors.get(&id).map(|own| (&own.place, &own.attachment, &own.acting, &own.pose, &own.gaze))
            });
            entered[0] == entered[1] && own[0] == own[1]
        };
        let looks_at_the_camera = |id: Id<Actor>| {
            a.state.body_during(id, &a.cut, Ticks(0)).gaze.target == Target::Camera
                || a.cut.actors.get(&id).is_some_and(|own| matches!(own.gaze.target, Track::Keys(_)))
        };
        let cameras = [a, b].map(|CompiledCut { state, start, cut, .. }| {
            ((&state.camera, &state.framing, &state.moves, start), (&cut.camera, &cut.framing, &cut.moves))
        });
        // A shot that is solved in an earlier cut depends on more than is compared here.
        let is_solved_here = |entry: &CompiledCut| {
            entry.shot_set_in == entry.cut.id
                || (entry.state.framing.kind == ShotKind::Free && entry.cut.framing == Default::default())
        };
        let same_camera =
            cameras[0] == cameras[1] && self.picture == other.picture && [a, b].into_iter().all(is_solved_here);
        let rigs = self.resources.cast.iter().zip(&other.resources.cast);
        (a.cut.id, self.resources.scene.rate, actors)
            == (b.cut.id, other.resources.scene.rate, &other.resources.scene.actors)
            && (&a.state.wind, &a.cut.wind, &a.mixers) == (&b.state.wind, &b.cut.wind, &b.mixers)
            && rigs.into_iter().all(|(a, b)| a.rig.moves_as(&b.rig))
            && actors.iter().all(|own| same_body(own.id) && (same_camera || !looks_at_the_camera(own.id)))
    }
}

impl States {
    fn bytes(&self) -> usize {
        self.by_step.values().chain(self.newest.iter().map(|own| &own.1)).map(Dynamics::bytes).sum()
    }
}

impl Checkpoints {
    /// The same for all actions in which bodies move alike, for as long as one of them is remembered.
    pub(super) fn number_of(&mut self, action: Action) -> u64 {
        let place =
            |is_alike: fn(&Action, &Action) -> bool| self.actions.iter().rposition(|own| is_alike(&own.0, &action));
        let known = place(Action::is).or_else(|| place(Action::moves_as)).and_then(|own| self.actions.remove(own));
        self.uses += 1;
        let number = known.map_or(self.uses, |(_, number)| number);
        if self.actions.len() == MOST_ACTIONS {
            let oldest = self.actions.pop_front().map(|(_, number)| number);
            self.bytes -=
                self.runs.extract_if(|run, _| Some(run.action) == oldest).map(|own| own.1.bytes()).sum::<usize>();
        }
        self.actions.push_back((action, number));
        number
    }

    /// The latest state of a run within some steps.
    pub(super) fn latest(&self, run: &Run, steps: RangeInclusive<i64>) -> Option<(i64, Dynamics)> {
        let States { by_step, newest, .. } = self.runs.get(run)?;
        let newest = newest.iter().map(|(step, state)| (step, state)).filter(|own| steps.contains(own.0));
        let latest = by_step.range(steps.clone()).next_back().into_iter().chain(newest).max_by_key(|own| own.0);
        latest.map(|(step, state)| (*step, state.clone()))
    }

    pub(super) fn is_due(step: i64) -> bool {
        step % SPACING == 0
    }

    pub(super) fn keep(&mut self, run: Run, step: i64, state: &Dynamics) {
        // Another thread may have had its action forgotten meanwhile.
        if self.actions.iter().any(|(_, number)| *number == run.action) {
            self.insert(run, step, state);
            self.shrink_to(MOST_BYTES);
        }
    }

    fn insert(&mut self, run: Run, step: i64, state: &Dynamics) {
        self.uses += 1;
        let own = self.runs.entry(run).or_default();
        self.bytes -= own.bytes();
        match Self::is_due(step) {
            true => _ = own.by_step.insert(step, state.clone()),
            false => own.newest = Some((step, state.clone())),
        }
        (own.last_used, self.bytes) = (self.uses, self.bytes + own.bytes());
    }

    fn shrink_to(&mut self, most: usize) {
        while self.bytes > most {
            let Some(oldest) = self.runs.iter().min_by_key(|(_, own)| own.last_used).map(|(run, _)| *run) else {
                return;
            };
            self.bytes -= self.runs.remove(&oldest).map_or(0, |own| own.bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_its_cap_it_forgets_the_runs_used_longest_ago() {
        let (mut kept, one) = (Checkpoints::default(), Dynamics::default().bytes());
        let runs =
            [0, 1, 2].map(|action| Run { action, actor: Id::new(), ambient: Ticks(0), pacing: 0, first_step: 0 });
        for (index, step) in [(0, 0), (1, 0), (2, 0), (0, 7), (0, 8)] {
            kept.insert(runs[index], step, &Dynamics::default());
        }
        assert_eq!(kept.bytes, 4 * one);
        kept.shrink_to(3 * one);
        assert_eq!(runs.map(|run| kept.latest(&run, 0..=9).map(|(step, _)| step)), [Some(8), None, Some(0)]);
    }
}
