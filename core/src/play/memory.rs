//! Work that a player keeps so as not to do it again. Forgetting any of it changes no frame.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use super::Figure;
use crate::direct::Mark;
use crate::document::{Actor, Cut, Id};
use crate::motion::{Beat, Dynamics};
use crate::time::Ticks;

/// Steps between checkpoints.
const SPACING: i64 = 30;
const MOST_BYTES: usize = 64 << 20;

/// One actor's way through one cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Run {
    pub(super) cut: Id<Cut>,
    pub(super) actor: Id<Actor>,
    /// Ambient time at the cut's start.
    pub(super) ambient: Ticks,
    /// See [`super::Moment::pacing`].
    pub(super) pacing: u64,
    /// The step that it was settled at.
    pub(super) first_step: i64,
}

#[derive(Clone, Debug, Default)]
struct Checkpoints {
    by_step: BTreeMap<i64, Dynamics>,
    last_used: u64,
}

/// What tells one held pose from the next.
pub(super) type PoseKey = (Id<Cut>, Ticks, (Ticks, u64), (Option<Beat>, bool), Option<String>);

#[derive(Debug, Default)]
pub(super) struct Memory {
    runs: HashMap<Run, Checkpoints>,
    bytes: usize,
    uses: u64,
    /// Each actor's last pose, in their model's space.
    poses: HashMap<Id<Actor>, (PoseKey, Figure)>,
    pub(super) pose_updates: u64,
    /// By cut and seat.
    pub(super) marks: HashMap<(Id<Cut>, usize), Mark>,
}

impl Checkpoints {
    fn bytes(&self) -> usize {
        self.by_step.values().map(Dynamics::bytes).sum()
    }
}

impl Memory {
    pub(super) fn pose(&self, actor: Id<Actor>, key: &PoseKey) -> Option<&Figure> {
        self.poses.get(&actor).filter(|(own, _)| own == key).map(|(_, figure)| figure)
    }

    pub(super) fn keep_pose(&mut self, actor: Id<Actor>, key: PoseKey, figure: Figure) {
        self.poses.insert(actor, (key, figure));
        self.pose_updates += 1;
    }

    /// The latest state of a run within some steps.
    pub(super) fn latest(&self, run: &Run, steps: RangeInclusive<i64>) -> Option<(i64, Dynamics)> {
        self.runs.get(run)?.by_step.range(steps).next_back().map(|(step, state)| (*step, state.clone()))
    }

    pub(super) fn is_checkpoint(step: i64) -> bool {
        step % SPACING == 0
    }

    /// Of the states between checkpoints only the newest is kept, which is all that playing forwards needs.
    pub(super) fn keep(&mut self, run: Run, states: Vec<(i64, Dynamics)>) {
        self.uses += 1;
        let own = self.runs.entry(run).or_default();
        self.bytes -= own.bytes();
        own.by_step.retain(|step, _| Self::is_checkpoint(*step));
        own.by_step.extend(states);
        (own.last_used, self.bytes) = (self.uses, self.bytes + own.bytes());
        self.shrink_to(MOST_BYTES);
    }

    fn shrink_to(&mut self, most: usize) {
        while self.bytes > most {
            let Some(oldest) = self.runs.iter().min_by_key(|(_, own)| own.last_used).map(|(run, _)| *run) else {
                return;
            };
            self.bytes -= self.runs.remove(&oldest).map_or(0, |own| own.bytes());
        }
    }

    /// The checkpoints of the cuts that pass `is_unchanged`.
    pub(super) fn part(&self, mut is_unchanged: impl FnMut(Id<Cut>) -> bool) -> Self {
        let mut verdicts = HashMap::new();
        let kept =
            self.runs.iter().filter(|(run, _)| *verdicts.entry(run.cut).or_insert_with(|| is_unchanged(run.cut)));
        let runs: HashMap<Run, Checkpoints> = kept.map(|(run, own)| (*run, own.clone())).collect();
        Self { bytes: runs.values().map(Checkpoints::bytes).sum(), runs, uses: self.uses, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_its_cap_the_memory_forgets_the_runs_used_longest_ago() {
        let (mut memory, one) = (Memory::default(), Dynamics::default().bytes());
        let runs =
            [(); 3].map(|()| Run { cut: Id::new(), actor: Id::new(), ambient: Ticks(0), pacing: 0, first_step: 0 });
        for (index, step) in [(0, 0), (1, 0), (2, 0), (0, 7), (0, 8)] {
            memory.keep(runs[index], vec![(step, Dynamics::default())]);
        }
        assert_eq!(memory.bytes, 4 * one);
        memory.shrink_to(3 * one);
        assert_eq!(runs.map(|run| memory.latest(&run, 0..=9).map(|(step, _)| step)), [Some(8), None, Some(0)]);
    }
}
