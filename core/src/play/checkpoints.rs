//! States of look-at and springs, from which a seek goes on. A player hands them on when it is recompiled, and forgetting
//! any of them changes no frame.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::compiled_cut::CompiledCut;
use super::resources::SceneResources;
use crate::base::time::Ticks;
use crate::camera::Adjustment;
use crate::document::{Actor, Id, ShotKind, Target, Track};
use crate::geometry::NodePoses;
use crate::motion::Dynamics;

/// Steps between checkpoints.
pub(super) const CHECKPOINT_SPACING: i64 = 30;
const MAX_BYTES: usize = 64 << 20;
/// So few that playing a film does not fill the memory, and enough to go back and forth between cuts, or edits.
const MAX_SOURCES: usize = 8;

/// All that look-at and springs depend on in one cut.
#[derive(Debug)]
pub(super) struct DynamicsSource {
    pub(super) compiled: Arc<CompiledCut>,
    /// The cuts just before, which leave the feet where this one finds them.
    pub(super) earlier: Arc<[Arc<CompiledCut>]>,
    pub(super) resources: Arc<SceneResources>,
    /// These three move the camera, which an actor may be looking at.
    pub(super) adjustment: Adjustment,
    pub(super) shake_seed: u64,
    pub(super) picture_size: [u32; 2],
}

/// Names one actor's simulation through one source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RunKey {
    /// See [`Checkpoints::register`].
    pub(super) source: u64,
    pub(super) actor: Id<Actor>,
    /// Ambient time at the cut's start.
    pub(super) ambient_start: Ticks,
    /// See [`super::Moment::pauses_hash`].
    pub(super) pauses_hash: u64,
    /// The step at which the run was settled.
    pub(super) first_step: i64,
}

#[derive(Debug, Default)]
struct RunStates {
    by_step: BTreeMap<i64, Dynamics>,
    /// The last step that was reached, which is all that playing forwards needs.
    newest: Option<(i64, Dynamics)>,
    last_used: u64,
}

#[derive(Debug, Default)]
pub(super) struct Checkpoints {
    /// Each source with its number. The most recently used comes last.
    sources: VecDeque<(DynamicsSource, u64)>,
    runs: HashMap<RunKey, RunStates>,
    bytes: usize,
    /// Counts calls, to number sources and to tell which run was used longest ago.
    uses: u64,
}

impl DynamicsSource {
    fn is_identical(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.compiled, &other.compiled) && self.has_same_picture(other)
    }

    fn has_same_picture(&self, other: &Self) -> bool {
        self.adjustment == other.adjustment
            && self.shake_seed == other.shake_seed
            && self.picture_size == other.picture_size
    }

    fn has_same_lead_in(&self, other: &Self) -> bool {
        let is_alike = |(a, b): (&Arc<CompiledCut>, &Arc<CompiledCut>)| {
            let mut actors = self.resources.scene.actors.iter().enumerate();
            let stages = || a.solid_stage(&self.resources).zip(b.solid_stage(&other.resources));
            Arc::ptr_eq(a, b)
                || (a.cut.length == b.cut.length
                    && a.mixers == b.mixers
                    && stages().is_none_or(|(a, b)| Arc::ptr_eq(a, b))
                    && actors.all(|(index, actor)| {
                        have_same_body(a, b, actor.id) && a.ground_offset(index) == b.ground_offset(index)
                    }))
        };
        self.earlier.len() == other.earlier.len() && self.earlier.iter().zip(other.earlier.iter()).all(is_alike)
    }

    /// Whether look-at and springs would run just as they do from another source.
    fn is_equivalent(&self, other: &Self) -> bool {
        let a = &*self.compiled;
        let b = &*other.compiled;
        let scene = &self.resources.scene;
        let mut casts = self.resources.cast.iter().zip(&other.resources.cast);
        let is_filmed_alike = self.has_same_picture(other) && have_same_camera(a, b);
        a.cut.id == b.cut.id
            && scene.rate == other.resources.scene.rate
            && scene.actors == other.resources.scene.actors
            && a.state.wind == b.state.wind
            && a.cut.wind == b.cut.wind
            && a.mixers == b.mixers
            && a.pins == b.pins
            && (a.pins.is_empty() || have_same_nodes(a, b))
            && a.timing == b.timing
            && self.has_same_lead_in(other)
            && scene.solid == other.resources.scene.solid
            && a.solid_stage(&self.resources)
                .zip(b.solid_stage(&other.resources))
                .is_none_or(|(a, b)| Arc::ptr_eq(a, b))
            && (0..scene.actors.len()).all(|actor_index| a.ground_offset(actor_index) == b.ground_offset(actor_index))
            && casts.all(|(ours, theirs)| ours.rig.has_same_dynamics(&theirs.rig))
            && scene
                .actors
                .iter()
                .all(|actor| have_same_body(a, b, actor.id) && (is_filmed_alike || !may_look_at_camera(a, actor.id)))
    }
}

/// Whether an actor enters two cuts alike, and has the same tracks in both for all that moves the body.
fn have_same_body(a: &CompiledCut, b: &CompiledCut, actor: Id<Actor>) -> bool {
    let [entering_a, entering_b] = [a, b].map(|compiled| {
        let state = compiled.state.actors.get(&actor)?;
        Some((
            &state.place,
            &state.attachment,
            &state.acting,
            &state.pose,
            &state.gaze,
            &state.posture,
            &state.pin_weights,
        ))
    });
    let [tracks_a, tracks_b] = [a, b].map(|compiled| {
        let tracks = compiled.cut.actors.get(&actor)?;
        Some((
            &tracks.place,
            &tracks.attachment,
            &tracks.acting,
            &tracks.pose,
            &tracks.gaze,
            &tracks.posture,
            &tracks.pin_weights,
        ))
    });
    entering_a == entering_b && tracks_a == tracks_b
}

/// Whether the scenery's nodes, which hands may be pinned to, move alike.
fn have_same_nodes(a: &CompiledCut, b: &CompiledCut) -> bool {
    NodePoses::of(&a.state) == NodePoses::of(&b.state)
        && a.cut.node_moves == b.cut.node_moves
        && a.cut.node_turns == b.cut.node_turns
        && a.cut.nodes_shown == b.cut.nodes_shown
}

fn have_same_camera(a: &CompiledCut, b: &CompiledCut) -> bool {
    // A shot that is solved in an earlier cut depends on more than is compared here.
    let is_solved_here = |compiled: &CompiledCut| {
        compiled.shot_set_in == compiled.cut.id
            || (compiled.state.framing.kind == ShotKind::Free && compiled.cut.framing == Default::default())
    };
    a.start == b.start
        && a.state.camera == b.state.camera
        && a.state.framing == b.state.framing
        && a.state.moves == b.state.moves
        && a.cut.camera == b.cut.camera
        && a.cut.framing == b.cut.framing
        && a.cut.moves == b.cut.moves
        && a.camera_path == b.camera_path
        && a.cut.cutaway == b.cut.cutaway
        && is_solved_here(a)
        && is_solved_here(b)
}

fn may_look_at_camera(compiled: &CompiledCut, actor: Id<Actor>) -> bool {
    compiled.state.body_during(actor, &compiled.cut, Ticks(0)).gaze.target == Target::Camera
        || compiled.cut.actors.get(&actor).is_some_and(|tracks| matches!(tracks.gaze.target, Track::Keys(_)))
}

impl RunStates {
    fn bytes(&self) -> usize {
        self.by_step.values().chain(self.newest.iter().map(|(_, state)| state)).map(Dynamics::bytes).sum()
    }
}

impl Checkpoints {
    /// Returns a number for a source. Equivalent sources share one, for as long as any of them is remembered.
    pub(super) fn register(&mut self, source: DynamicsSource) -> u64 {
        let identical = self.sources.iter().rposition(|(known, _)| known.is_identical(&source));
        let position = identical.or_else(|| self.sources.iter().rposition(|(known, _)| known.is_equivalent(&source)));
        self.uses += 1;
        let number = match position.and_then(|position| self.sources.remove(position)) {
            Some((_, number)) => number,
            None => self.uses,
        };
        if self.sources.len() == MAX_SOURCES
            && let Some((_, oldest)) = self.sources.pop_front()
        {
            for (_, states) in self.runs.extract_if(|run, _| run.source == oldest) {
                self.bytes -= states.bytes();
            }
        }
        self.sources.push_back((source, number));
        number
    }

    /// The latest state of a run within some steps.
    pub(super) fn latest(&self, run: &RunKey, steps: RangeInclusive<i64>) -> Option<(i64, Dynamics)> {
        let RunStates { by_step, newest, .. } = self.runs.get(run)?;
        let newest = newest.iter().map(|(step, state)| (step, state)).filter(|(step, _)| steps.contains(*step));
        let latest = by_step.range(steps.clone()).next_back().into_iter().chain(newest).max_by_key(|(step, _)| *step);
        latest.map(|(step, state)| (*step, state.clone()))
    }

    pub(super) fn is_due(step: i64) -> bool {
        step % CHECKPOINT_SPACING == 0
    }

    pub(super) fn save(&mut self, run: RunKey, step: i64, state: &Dynamics) {
        // Another thread may have had the run's source forgotten meanwhile.
        if self.sources.iter().any(|(_, number)| *number == run.source) {
            self.insert(run, step, state);
            self.shrink_to(MAX_BYTES);
        }
    }

    fn insert(&mut self, run: RunKey, step: i64, state: &Dynamics) {
        self.uses += 1;
        let states = self.runs.entry(run).or_default();
        self.bytes -= states.bytes();
        if Self::is_due(step) {
            states.by_step.insert(step, state.clone());
        } else {
            states.newest = Some((step, state.clone()));
        }
        states.last_used = self.uses;
        self.bytes += states.bytes();
    }

    fn shrink_to(&mut self, max_bytes: usize) {
        while self.bytes > max_bytes {
            let Some(oldest) = self.runs.iter().min_by_key(|(_, states)| states.last_used).map(|(run, _)| *run) else {
                return;
            };
            self.bytes -= self.runs.remove(&oldest).map_or(0, |states| states.bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_its_cap_it_forgets_the_runs_used_longest_ago() {
        let mut checkpoints = Checkpoints::default();
        let one = Dynamics::default().bytes();
        let runs = [0, 1, 2].map(|source| RunKey {
            source,
            actor: Id::new(),
            ambient_start: Ticks(0),
            pauses_hash: 0,
            first_step: 0,
        });
        for (index, step) in [(0, 0), (1, 0), (2, 0), (0, 7), (0, 8)] {
            checkpoints.insert(runs[index], step, &Dynamics::default());
        }
        assert_eq!(checkpoints.bytes, 4 * one);
        checkpoints.shrink_to(3 * one);
        assert_eq!(runs.map(|run| checkpoints.latest(&run, 0..=9).map(|(step, _)| step)), [Some(8), None, Some(0)]);
    }
}
