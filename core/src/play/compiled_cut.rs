//! A cut made ready to play, with what it inherits from those before it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec3};

use super::Variables;
use super::action_time::ActionTiming;
use super::actions::{self, SolvedAction};
use super::dialogue::EMOTION_FADE_OUT;
use super::effects::LINGER_SECONDS;
use super::footing::Footing;
use super::pins::{self, PlayedPin};
use super::resources::SceneResources;
use super::stage::Stage;
use super::walks::{self, SolvedWalk};
use crate::animation::{Mixer, SpeedCurve};
use crate::base::time::{FrameRate, Ticks};
use crate::document::{
    Acting, Actor, AnyTrack, Body, Cut, EffectCue, Id, Lane, Line, Overlay, Performance, Shared, State, Track,
};
use crate::geometry::Path;

/// A cut, with all that it takes from the cuts before it. A frame needs no other cut.
#[derive(Clone, Debug)]
pub(super) struct CompiledCut {
    /// The cut without what is in silent lanes, with its events in order and its walks as keys. The keys and
    /// clips of its action are on the clock of `timing`, as are `mixers`, `effects` and `walks`.
    pub(super) cut: Shared<Cut>,
    pub(super) timing: ActionTiming,
    /// The scene's frame on which the cut starts.
    pub(super) start: i64,
    /// The value of every field as the cut is entered.
    pub(super) state: State,
    /// For each actor, the motions that carry on and then the cut's own.
    pub(super) mixers: Vec<Mixer>,
    /// The indices of the actors that are attached to another at some time in the cut.
    pub(super) attached_actors: Vec<usize>,
    /// Lines that run on into the cut, or whose emotions do, timed from its start.
    pub(super) lines: Vec<Line>,
    /// Overlays that run on into the cut, timed from its start.
    pub(super) overlays: Vec<Overlay>,
    /// Effects that may still show in the cut, timed from its start.
    pub(super) effects: Vec<EffectCue>,
    /// The variables as the events of all earlier cuts on the timeline leave them.
    pub(super) variables: Variables,
    /// The cut on whose first frame the actors are measured for the shot.
    pub(super) shot_set_in: Id<Cut>,
    /// The path that the shot's camera rides.
    pub(super) camera_path: Option<Arc<Path>>,
    /// The walks that run on into the cut, and then its own. `cut` has them as keys, and `mixers` their gaits.
    pub(super) walks: Vec<SolvedWalk>,
    /// The actions that run on into the cut, and then its own. Their walks come last among the cut's.
    pub(super) actions: Vec<SolvedAction>,
    /// The degrees by which actions have left props that are doors open.
    pub(super) open_doors: BTreeMap<Id<Actor>, f32>,
    /// The pins that run on into the cut, its own and its actions', in order of start.
    pub(super) pins: Vec<PlayedPin>,
    /// The metres by which the ground has raised an actor above their place as they enter, by their index.
    ground_offsets: BTreeMap<usize, f32>,
    stage: OnceLock<Arc<Stage>>,
}

fn without_silent_lanes(mut cut: Shared<Cut>, silent_lanes: impl Iterator<Item = Lane>) -> Shared<Cut> {
    if !cut.events.is_sorted_by_key(|event| event.start) {
        cut.events.sort_by_key(|event| event.start);
    }
    for lane in silent_lanes {
        match lane {
            Lane::Clips(_) => cut.clear_lane(lane),
            Lane::Tracks(group) => cut.clear(group),
            Lane::Walks(actor) => {
                if let Some(performance) = cut.actors.get_mut(&actor) {
                    performance.walks.clear();
                }
            }
            Lane::Actions(actor) => {
                if let Some(performance) = cut.actors.get_mut(&actor) {
                    performance.actions.clear();
                }
            }
            Lane::Pins(actor) => {
                if let Some(performance) = cut.actors.get_mut(&actor) {
                    performance.pins.clear();
                }
            }
            Lane::Holds(actor) => {
                if let Some(performance) = cut.actors.get_mut(&actor) {
                    performance.holds.clear();
                }
            }
            Lane::Layer(actor, layer) => {
                let clips = cut.actors.get_mut(&actor).into_iter().flat_map(|performance| &mut performance.motions);
                for clip in clips.filter(|clip| clip.layer() == layer) {
                    clip.weight = 0.0;
                }
            }
            Lane::Voices | Lane::Music | Lane::Actor(_) => {}
        }
    }
    cut
}

impl CompiledCut {
    /// `previous` is the cut before, unless this is a scene's first.
    pub(super) fn new(resources: &Arc<SceneResources>, previous: Option<&Self>, cut: &Shared<Cut>) -> Self {
        let mut cut = without_silent_lanes(cut.clone(), resources.silent_lanes.iter().copied());
        let timing = ActionTiming::apply(previous, &mut cut);
        let mut compiled = match previous {
            Some(previous) => Self::following(previous, resources, &cut, timing),
            None => Self::opening(resources, &cut, timing),
        };
        // What is solved below knows only the action's frames.
        compiled.set_length(compiled.timing.length);
        compiled.state.enter_at(&cut, compiled.timing.clock.on_frame(0));
        if cut.sets_a_shot() {
            compiled.shot_set_in = cut.id;
            compiled.camera_path = None;
            // The change of shot hides the end of an emotion.
            compiled.lines.retain(|line| line.end() > 0);
        }
        if cut.camera_path.len() > 1 {
            compiled.camera_path = Path::through(&cut.camera_path).map(Arc::new);
        }
        for actor_index in 0..resources.scene.actors.len() {
            compiled.enter_actor(resources, actor_index);
        }
        pins::start_pins(&mut compiled, resources);
        let has_intents = |performance: &Performance| !performance.walks.is_empty() || !performance.actions.is_empty();
        let needs_solving =
            !compiled.walks.is_empty() || !compiled.actions.is_empty() || cut.actors.values().any(has_intents);
        let entry_mixers = needs_solving.then(|| compiled.mixers.clone());
        for (actor_index, actor) in resources.scene.actors.iter().enumerate() {
            walks::start_clips(&mut compiled, resources, actor_index);
            let enters_attached =
                compiled.state.actors.get(&actor.id).is_some_and(|state| state.attachment.holder.is_some());
            let sets_holder =
                cut.actors.get(&actor.id).is_some_and(|performance| performance.attachment.holder != Track::Unset);
            if enters_attached || sets_holder || compiled.actions.iter().any(|action| action.involves(actor.id)) {
                compiled.attached_actors.push(actor_index);
            }
        }
        if let Some(entry_mixers) = entry_mixers {
            walks::solve(&mut compiled, resources, &entry_mixers);
        }
        compiled.set_length(cut.length);
        compiled
    }

    /// It copies the cut only if that has another length.
    fn set_length(&mut self, length: i32) {
        if self.cut.length != length {
            self.cut.length = length;
        }
    }

    /// Travel and turning so far become the actor's place. A cut that sets a place starts afresh from it, unless its keys only
    /// go on with the previous cut's path, as they do after a split.
    fn enter_actor(&mut self, resources: &SceneResources, actor_index: usize) {
        let actor = resources.scene.actors[actor_index].id;
        let model = resources.cast[actor_index].rig.model();
        let entered = self.state.actors.get(&actor).map(|state| state.place.clone()).unwrap_or_default();
        let opening = self.timing.clock.on_frame(0);
        let is_placed =
            self.cut.actors.get(&actor).is_some_and(|performance| performance.places_afresh(&entered, opening));
        if is_placed {
            actions::interrupt(self, actor);
        }
        let mixer = &mut self.mixers[actor_index];
        let speed = self.cut.actors.get(&actor).map_or(&Track::Unset, |performance| &performance.acting.speed);
        let entered_speed = self.state.actors.get(&actor).map_or(1.0, |state| state.acting.speed);
        mixer.set_speed(SpeedCurve::new(speed, entered_speed, Acting::MAX_SPEED));
        let tracks = self.cut.actors.get(&actor).map(|performance| &performance.place);
        let continues = |track: &Track<Vec3>, value: Vec3| track.is_keyed() && track.sample(opening) == Some(value);
        let continues_path = tracks.is_some_and(|tracks| continues(&tracks.position, entered.position));
        if is_placed {
            self.open_doors.remove(&actor);
            mixer.stop_action();
            self.pins.retain(|pin| pin.actor != actor);
            self.ground_offsets.remove(&actor_index);
            if self.walks.extract_if(.., |walk| walk.actor == actor).count() > 0 {
                mixer.stop_gait(model);
            }
        }

        let travel = mixer.travel(model, Ticks(0));
        let turn = mixer.turn(Ticks(0));
        let continues_turn = turn != 0.0 && tracks.is_some_and(|tracks| continues(&tracks.rotation, entered.rotation));
        if (travel != Vec3::ZERO || turn != 0.0) && !continues_path && !continues_turn {
            let place = &mut self.state.actors.entry(actor).or_default().place;
            place.position = place.to_affine().transform_point3(travel);
            place.rotation.y += turn.to_degrees();
            mixer.restart_root(model, Ticks(0));
        }
    }

    /// An actor's place and travel, in the space of whatever they are attached to, and before they are set on the ground.
    pub(super) fn local_placement(
        &self,
        resources: &SceneResources,
        actor_index: usize,
        action_time: Ticks,
        body: &Body,
    ) -> Affine3A {
        body.place.to_affine() * self.mixers[actor_index].root(resources.cast[actor_index].rig.model(), action_time)
    }

    /// Whether keys, a walk or a motion may take an actor anywhere during the cut.
    pub(super) fn moves(&self, resources: &SceneResources, actor_index: usize) -> bool {
        let performance = self.cut.actors.get(&resources.scene.actors[actor_index].id);
        let is_keyed = |tracks: &Performance| {
            tracks.place.position.is_keyed() || tracks.place.grounded.is_keyed() || tracks.attachment.holder.is_keyed()
        };
        performance.is_some_and(is_keyed) || self.mixers[actor_index].travels()
    }

    /// What stands still in the cut. It is worked out at first use, which a cut with no walks may never have.
    pub(super) fn stage(&self, resources: &SceneResources) -> &Arc<Stage> {
        self.stage.get_or_init(|| Stage::of(self, resources))
    }

    /// Has the stage worked out again, once an action has moved a prop or a door.
    pub(super) fn forget_stage(&mut self) {
        self.stage.take();
    }

    /// [`Self::stage`], unless the scene's set is only a picture.
    pub(super) fn solid_stage(&self, resources: &SceneResources) -> Option<&Arc<Stage>> {
        resources.scene.solid.then(|| self.stage(resources))
    }

    pub(super) fn ground_offset(&self, actor_index: usize) -> f32 {
        self.ground_offsets.get(&actor_index).copied().unwrap_or(0.0)
    }

    /// The offsets that actors take on into the next cut. Only those who have moved, and whom it does not put somewhere
    /// else, need the ground to be traced.
    fn ground_offsets_into(&self, next: &Cut, opening: Ticks, resources: &SceneResources) -> BTreeMap<usize, f32> {
        let mut offsets = self.ground_offsets.clone();
        let end = self.timing.clock.on_frame(self.cut.length);
        for actor_index in (0..self.mixers.len()).filter(|&index| resources.scene.solid && self.moves(resources, index))
        {
            let actor = resources.scene.actors[actor_index].id;
            let placed = next.actors.get(&actor).and_then(|performance| performance.place.position.sample(opening));
            let is_placed =
                placed.is_some_and(|placed| placed != self.state.body_during(actor, &self.cut, end).place.position);
            // A walk's keys lie on the ground already.
            let is_walking = self.walks.iter().any(|walk| walk.actor == actor && walk.end() >= self.timing.passed);
            if is_placed || is_walking || self.stage(resources).solids.is_flat() {
                offsets.remove(&actor_index);
            } else {
                offsets.insert(actor_index, Footing::of(self, resources, actor_index).at(end).offset);
            }
        }
        offsets.retain(|_, offset| *offset != 0.0);
        offsets
    }

    /// What a scene's first cut starts from.
    fn opening(resources: &SceneResources, cut: &Shared<Cut>, timing: ActionTiming) -> Self {
        Self {
            cut: cut.clone(),
            timing,
            start: 0,
            state: State::opening(&resources.project, &resources.scene),
            mixers: vec![Mixer::new(resources.scene.rate); resources.cast.len()],
            attached_actors: Vec::new(),
            lines: Vec::new(),
            overlays: Vec::new(),
            effects: Vec::new(),
            variables: Variables::default(),
            shot_set_in: cut.id,
            camera_path: None,
            walks: Vec::new(),
            actions: Vec::new(),
            open_doors: BTreeMap::new(),
            pins: Vec::new(),
            ground_offsets: BTreeMap::new(),
            stage: OnceLock::new(),
        }
    }

    /// What a cut inherits from the one before, without its own motions.
    fn following(previous: &Self, resources: &SceneResources, cut: &Shared<Cut>, timing: ActionTiming) -> Self {
        let end = Ticks::from_frames(previous.cut.length);
        let mut mixers = previous.mixers.clone();
        for mixer in &mut mixers {
            mixer.carry_on_from(Ticks::from_frames(previous.timing.passed));
        }
        Self {
            cut: cut.clone(),
            start: previous.start + i64::from(previous.cut.length),
            state: previous.state.during(&previous.cut, previous.timing.clock.both(end)).leaving(&previous.cut),
            mixers,
            attached_actors: Vec::new(),
            lines: previous.lines_running_on(resources.scene.rate),
            overlays: previous.overlays_running_on(),
            effects: previous.effects_running_on(resources),
            variables: previous.variables_at(&previous.cut, end),
            shot_set_in: previous.shot_set_in,
            camera_path: previous.camera_path.clone(),
            walks: previous.walks.iter().filter_map(|walk| walk.running_on(previous.timing.passed)).collect(),
            pins: previous.pins.iter().filter_map(|pin| pin.running_on(previous.timing.passed)).collect(),
            actions: previous.actions.iter().filter_map(|action| action.running_on(previous.timing.passed)).collect(),
            open_doors: previous.open_doors.clone(),
            ground_offsets: previous.ground_offsets_into(cut, timing.clock.on_frame(0), resources),
            timing,
            stage: OnceLock::new(),
        }
    }

    /// The lines that outlast the cut, or whose emotions do, timed from its end. Any line of its own ends inherited ones.
    fn lines_running_on(&self, rate: FrameRate) -> Vec<Line> {
        let cut = &*self.cut;
        let has_lines = cut.lines.iter().any(|line| line.start < cut.length);
        let inherited = self.lines.iter().filter(|_| !has_lines);
        let run_on = |line: &Line| {
            // A line that has been waited on is over.
            let length = line.wait_in(cut).map_or(line.length, |wait| wait.saturating_sub(line.start));
            let fade_out = if line.emotion.is_empty() { 0 } else { rate.frames_in(EMOTION_FADE_OUT) };
            let end = line.start.saturating_add(length).saturating_add(fade_out);
            let start = line.start.saturating_sub(cut.length);
            (end > cut.length).then(|| Line { start, length, waits: false, choices: Vec::new(), ..line.clone() })
        };
        inherited.chain(cut.lines.iter().filter(|line| line.start < cut.length)).filter_map(run_on).collect()
    }

    /// The overlays that outlast the cut, timed from its end.
    fn overlays_running_on(&self) -> Vec<Overlay> {
        let end = self.cut.length;
        let overlays = self.overlays.iter().chain(&self.cut.overlays);
        overlays
            .filter(|overlay| overlay.start < end && overlay.start.saturating_add(overlay.length) > end)
            .map(|overlay| Overlay { start: overlay.start.saturating_sub(end), ..overlay.clone() })
            .collect()
    }

    /// The effects whose particles may outlast the cut, timed from its end.
    fn effects_running_on(&self, resources: &SceneResources) -> Vec<EffectCue> {
        let end = self.timing.passed;
        let rate = resources.scene.rate;
        let may_show = |cue: &EffectCue| {
            let natural_seconds =
                resources.project.effect_named(&cue.effect).map_or(0.0, |effect| effect.seconds.into());
            let frames = if cue.length > 0 { cue.length } else { rate.frames_in(natural_seconds) };
            cue.start.saturating_add(frames).saturating_add(rate.frames_in(LINGER_SECONDS)) > 0
        };
        let cues = self.effects.iter().chain(&self.cut.effects);
        cues.filter(|cue| cue.start < self.timing.length)
            .map(|cue| EffectCue { start: cue.start.saturating_sub(end), ..cue.clone() })
            .filter(may_show)
            .collect()
    }

    pub(super) fn variables_at(&self, cut: &Cut, time: Ticks) -> Variables {
        let mut variables = self.variables.clone();
        let passed = cut
            .events
            .iter()
            .filter(|event| (0..cut.length).contains(&event.start) && i64::from(event.start) <= time.frame());
        for event in passed {
            variables.set(&event.variable, &event.value);
        }
        variables
    }

    /// The lines being said. One that runs on from an earlier cut gives way to this cut's first.
    pub(super) fn lines_at<'a>(&'a self, cut: &'a Cut, time: Ticks) -> impl Iterator<Item = &'a Line> {
        let begun = move |line: &&Line| line.start < cut.length && Ticks::from_frames(line.start) <= time;
        let interrupted = cut.lines.iter().any(|line| begun(&line));
        let inherited = self.lines.iter().filter(move |_| !interrupted);
        inherited
            .chain(cut.lines.iter().filter(begun))
            .filter(move |line| time.frame() < i64::from(line.start) + i64::from(line.length))
    }
}
