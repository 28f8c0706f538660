//! Solves walks by intent as a cut is compiled. Each becomes ordinary keys and a clip in the compiled cut, so all that
//! reads a cut sees it without knowing of walks.

mod beside;
mod bystanders;
mod clips;
mod order;
mod pacing;
mod planning;
mod rerouting;
mod targets;

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::actions::PendingAction;
use super::compiled_cut::CompiledCut;
use super::resources::SceneResources;
use crate::animation::Mixer;
use crate::base::time::Ticks;
use crate::document::{Action, Actor, AnyTrack, Cut, Ease, Gait, Id, Key, Shared, Track, Walk};
use crate::geometry::Path;

pub(super) use clips::start_clips;
pub(super) use order::solve;
pub(super) use pacing::SHORT_WAY;

/// A walk as it is played.
#[derive(Clone, Debug, PartialEq)]
pub struct SolvedWalk {
    /// The cut that has the walk, which is an earlier one if it has run on.
    pub cut: Id<Cut>,
    /// The walk's id in that cut.
    pub id: Id<Walk>,
    /// Who walks.
    pub actor: Id<Actor>,
    /// The frame on which it starts, on the [`crate::document::ActionClock`] of the cut that is played.
    pub start: i32,
    /// The way that it takes, on the ground.
    pub path: Arc<Path>,
    /// Where the actor is on each frame. There is at least one.
    pub steps: Arc<[WalkStep]>,
    /// What it could not do as it was asked.
    pub fault: Option<WalkFault>,
    /// How the actor goes.
    pub gait: Gait,
    /// The action that it is a part of. It is then not in the document.
    pub action: Option<Id<Action>>,
    /// The legs go by the gait. They do not as someone sits down or falls.
    pub has_gait: bool,
    /// What was asked for, by which a later cut can find the rest of the way again.
    pub(super) asked: Arc<Walk>,
}

/// Where a walk has someone on one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WalkStep {
    /// Their feet, in the world.
    pub position: Vec3,
    /// Degrees round from +Z. It does not wrap round from one step to the next.
    pub heading: f32,
    /// Metres along the path.
    pub distance: f32,
}

/// Why a walk does not do as it was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WalkFault {
    /// There is no way to the goal, so it ends as near as can be got.
    NoPath,
    /// Its mark or its actor is not there.
    NoGoal,
    /// The actor whom it is beside does not walk.
    NoCompanion,
    /// The actor is attached to another.
    Carried,
    /// Its length is too short for its way, so that the actor's legs would blur.
    TooFast,
    /// Neither going round nor waiting keeps it from running into this actor.
    RunsInto(Id<Actor>),
}

impl SolvedWalk {
    /// The frame on which the actor has arrived.
    pub fn end(&self) -> i32 {
        self.start.saturating_add(self.steps.len() as i32 - 1)
    }

    /// The index of the step on a frame, or else of the nearer end.
    fn step_index(&self, frame: i32) -> usize {
        (frame.saturating_sub(self.start).max(0) as usize).min(self.steps.len() - 1)
    }

    fn step_at(&self, frame: i32) -> WalkStep {
        self.steps[self.step_index(frame)]
    }

    /// What is left of it after a cut of some length, timed from that cut's end.
    pub(super) fn running_on(&self, length: i32) -> Option<Self> {
        (self.end() > length).then(|| Self { start: self.start - length, ..self.clone() })
    }
}

/// A cut whose walks and actions are being solved.
pub(super) struct Solver<'a> {
    pub(super) compiled: &'a mut CompiledCut,
    pub(super) resources: &'a Arc<SceneResources>,
    /// The cut as the artist has it.
    pub(super) written: Shared<Cut>,
    /// The same with the keys of the actions so far, before any walk was keyed into it.
    pub(super) authored: Shared<Cut>,
    /// The actions that have yet to be solved, in order of start.
    pub(super) pending_actions: Vec<PendingAction>,
    /// The mixers before the cut's own clips were started.
    entry_mixers: Vec<Mixer>,
    /// The walks that have yet to be solved, in order of start.
    pending: Vec<PendingWalk>,
    /// Where the order of start is not to decide who yields.
    precedences: &'a [order::Precedence],
    /// Each walk that has been solved and that runs into someone, with that actor's index.
    collisions: Vec<(Id<Walk>, usize)>,
}

#[derive(Clone)]
struct PendingWalk {
    actor_index: usize,
    walk: Arc<Walk>,
    /// It is waiting for another walk to be solved first.
    is_waiting: bool,
}

impl Solver<'_> {
    /// Adds a walk to the cut, where it takes over from any of the actor's that is under way.
    pub(super) fn add(&mut self, actor_index: usize, solved: SolvedWalk) {
        for earlier in self.compiled.walks.iter_mut().filter(|earlier| earlier.actor == solved.actor) {
            earlier.steps = earlier.steps[..=earlier.step_index(solved.start)].into();
        }
        self.compiled.walks.push(solved);
        self.apply(actor_index);
    }

    /// Starts everyone's clips again in a copy of the cut.
    pub(super) fn restart_all_clips(&self, copy: &mut CompiledCut) {
        copy.mixers.clone_from(&self.entry_mixers);
        for actor_index in 0..self.entry_mixers.len() {
            start_clips(copy, self.resources, actor_index);
        }
    }

    /// Starts an actor's clips again with the gaits of their walks so far, and keys those walks into their place.
    pub(super) fn apply(&mut self, actor_index: usize) {
        let actor = self.resources.scene.actors[actor_index].id;
        let compiled = &mut *self.compiled;
        let performance = self.authored.actors.get(&actor).cloned().unwrap_or_default();
        compiled.cut.actors.insert(actor, performance.clone());
        compiled.mixers[actor_index] = self.entry_mixers[actor_index].clone();
        start_clips(compiled, self.resources, actor_index);

        let entered = compiled.state.actor(actor).place;
        let model = self.resources.cast[actor_index].rig.model();
        let mixer = &compiled.mixers[actor_index];
        let mut tracks = performance.place.clone();
        let is_played = |walk: &&SolvedWalk| walk.actor == actor && walk.fault != Some(WalkFault::Carried);
        let mut walks: Vec<&SolvedWalk> = compiled.walks.iter().filter(is_played).collect();
        walks.sort_by_key(|walk| walk.start);
        for walk in walks {
            let mut positions = Vec::new();
            let mut rotations = Vec::new();
            for (frame, step) in (walk.start..).zip(walk.steps.iter()) {
                let time = Ticks::from_frames(frame);
                let mut place = entered.clone();
                performance.place.apply(time, &mut place);
                // What motions have travelled and turned is counted from the place, and so is taken off it.
                place.rotation.y = step.heading - mixer.turn(time).to_degrees();
                let travel = place.orientation() * mixer.travel(model, time) * place.scale;
                positions.push(Key::new(frame, step.position - travel, Ease::Linear));
                rotations.push(Key::new(frame, place.rotation, Ease::Linear));
            }
            splice(&mut tracks.position, positions, entered.position);
            splice(&mut tracks.rotation, rotations, entered.rotation);
        }
        compiled.cut.actors.entry(actor).or_default().place = tracks;
    }
}

/// Puts a run of keys, one for each frame, in the place of what a track does then. What it does before stays as it was.
fn splice(track: &mut Track<Vec3>, run: Vec<Key<Vec3>>, entered: Vec3) {
    let (Some(first), Some(last)) = (run.first().map(|key| key.frame), run.last().map(|key| key.frame)) else { return };
    let before = first.saturating_sub(1);
    let value_before = track.sample(Ticks::from_frames(before)).unwrap_or(entered);
    track.pin(before, crate::document::FieldRange { min: f32::MIN, max: f32::MAX });
    let mut keys = match std::mem::take(track) {
        Track::Keys(keys) => keys,
        _ => vec![Key::new(before, value_before, Ease::Linear)],
    };
    let replaced = keys.partition_point(|key| key.frame < first)..keys.partition_point(|key| key.frame <= last);
    keys.splice(replaced, run);
    *track = Track::Keys(keys);
}

/// The degrees round from +Z of a direction.
pub(super) fn heading_of(direction: Vec3) -> f32 {
    direction.x.atan2(direction.z).to_degrees()
}

/// The shorter way round from one heading to another, in degrees.
pub(super) fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

pub(super) fn direction_of(heading: f32) -> Vec3 {
    Quat::from_rotation_y(heading.to_radians()) * Vec3::Z
}
