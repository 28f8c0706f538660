//! A cut made ready to play, with what it inherits from those before it.

use glam::Vec3;

use super::Variables;
use super::dialogue::EMOTION_FADE_OUT;
use super::effects::LINGER_SECONDS;
use super::resources::SceneResources;
use crate::animation::Mixer;
use crate::base::time::{FrameRate, Ticks};
use crate::document::{
    AnyTrack, Cut, EffectCue, Id, Lane, Line, MotionClip, Overlay, Performance, Shared, State, Track,
};

/// A cut, with all that it takes from the cuts before it. A frame needs no other cut.
#[derive(Debug)]
pub(super) struct CompiledCut {
    /// The cut without what is in silent lanes, and with its events in order.
    pub(super) cut: Shared<Cut>,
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
}

fn without_silent_lanes(mut cut: Shared<Cut>, silent_lanes: impl Iterator<Item = Lane>) -> Shared<Cut> {
    if !cut.events.is_sorted_by_key(|event| event.start) {
        cut.events.sort_by_key(|event| event.start);
    }
    for lane in silent_lanes {
        match lane {
            Lane::Clips(_) => cut.clear_lane(lane),
            Lane::Tracks(group) => cut.clear(group),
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

/// How far an actor's position keys have taken them by each frame of a clip, in metres at their model's own size.
fn ground_covered(performance: &Performance, clip: &MotionClip, scale: f32) -> Vec<f32> {
    const MAX_FRAMES: usize = 100_000;
    let place = &performance.place;
    let frames = place.position.key_frames().last().map_or(0..0, |frame| clip.start..frame.saturating_add(1));
    let scale = place.scale.sample(Ticks::from_frames(clip.start)).unwrap_or(scale).max(1e-3);
    let mut covered = Vec::new();
    let mut total = 0.0;
    let mut previous = None;
    for position in frames.take(MAX_FRAMES).filter_map(|frame| place.position.sample(Ticks::from_frames(frame))) {
        total += position.distance(previous.unwrap_or(position)) / scale;
        covered.push(total);
        previous = Some(position);
    }
    covered
}

impl CompiledCut {
    /// `previous` is the cut before, unless this is a scene's first.
    pub(super) fn new(resources: &SceneResources, previous: Option<&Self>, cut: &Shared<Cut>) -> Self {
        let cut = without_silent_lanes(cut.clone(), resources.silent_lanes.iter().copied());
        let mut compiled = match previous {
            Some(previous) => Self::following(previous, resources, &cut),
            None => Self::opening(resources, &cut),
        };
        compiled.state.enter(&cut);
        if cut.sets_a_shot() {
            compiled.shot_set_in = cut.id;
            // The change of shot hides the end of an emotion.
            compiled.lines.retain(|line| line.end() > 0);
        }
        for (actor_index, actor) in resources.scene.actors.iter().enumerate() {
            compiled.fold_travel_into_place(resources, actor_index);
            compiled.start_clips(resources, actor_index);
            let enters_attached =
                compiled.state.actors.get(&actor.id).is_some_and(|state| state.attachment.holder.is_some());
            let sets_holder =
                cut.actors.get(&actor.id).is_some_and(|performance| performance.attachment.holder != Track::Unset);
            if enters_attached || sets_holder {
                compiled.attached_actors.push(actor_index);
            }
        }
        compiled
    }

    /// Travel so far becomes the actor's place. A cut that sets a place starts afresh from it, unless its keys only go on
    /// with the previous cut's path, as they do after a split.
    fn fold_travel_into_place(&mut self, resources: &SceneResources, actor_index: usize) {
        let actor = resources.scene.actors[actor_index].id;
        let model = resources.cast[actor_index].rig.model();
        let mixer = &mut self.mixers[actor_index];
        if mixer.travel(model, Ticks(0)) == Vec3::ZERO {
            return;
        }
        let place = &mut self.state.actors.entry(actor).or_default().place;
        let track = self.cut.actors.get(&actor).map(|performance| &performance.place.position);
        let continues_path =
            matches!(track, Some(keys @ Track::Keys(_)) if keys.sample(Ticks(0)) == Some(place.position));
        if !continues_path {
            place.position = place.to_affine().transform_point3(mixer.take_travel(model, Ticks(0)));
        }
    }

    /// Adds the cut's clips to an actor's mixer, after those that carry on.
    fn start_clips(&mut self, resources: &SceneResources, actor_index: usize) {
        let actor = resources.scene.actors[actor_index].id;
        let Some(performance) = self.cut.actors.get(&actor) else { return };
        let model = resources.cast[actor_index].rig.model();
        let mixer = &mut self.mixers[actor_index];
        let mut clips: Vec<_> = performance.motions.iter().filter(|clip| clip.start < self.cut.length).collect();
        clips.sort_by_key(|clip| clip.start);
        for clip in clips {
            let source = resources.library.clip(&resources.project, &clip.source, model);
            mixer.start(model, clip, source, Ticks::from_frames(clip.start));
            if clip.match_stride {
                let scale = self.state.actor(actor).place.scale;
                mixer.match_stride(model, clip.layer(), &ground_covered(performance, clip, scale));
            }
        }
    }

    /// What a scene's first cut starts from.
    fn opening(resources: &SceneResources, cut: &Shared<Cut>) -> Self {
        Self {
            cut: cut.clone(),
            start: 0,
            state: State::opening(&resources.project, &resources.scene),
            mixers: vec![Mixer::new(resources.scene.rate); resources.cast.len()],
            attached_actors: Vec::new(),
            lines: Vec::new(),
            overlays: Vec::new(),
            effects: Vec::new(),
            variables: Variables::default(),
            shot_set_in: cut.id,
        }
    }

    /// What a cut inherits from the one before, without its own motions.
    fn following(previous: &Self, resources: &SceneResources, cut: &Shared<Cut>) -> Self {
        let end = Ticks::from_frames(previous.cut.length);
        let mut mixers = previous.mixers.clone();
        for mixer in &mut mixers {
            mixer.carry_on_from(end);
        }
        Self {
            cut: cut.clone(),
            start: previous.start + i64::from(previous.cut.length),
            state: previous.state.during(&previous.cut, end),
            mixers,
            attached_actors: Vec::new(),
            lines: previous.lines_running_on(resources.scene.rate),
            overlays: previous.overlays_running_on(),
            effects: previous.effects_running_on(resources),
            variables: previous.variables_at(&previous.cut, end),
            shot_set_in: previous.shot_set_in,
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
        let end = self.cut.length;
        let rate = resources.scene.rate;
        let may_show = |cue: &EffectCue| {
            let natural_seconds =
                resources.project.effect_named(&cue.effect).map_or(0.0, |effect| effect.seconds.into());
            let frames = if cue.length > 0 { cue.length } else { rate.frames_in(natural_seconds) };
            cue.start.saturating_add(frames).saturating_add(rate.frames_in(LINGER_SECONDS)) > 0
        };
        let cues = self.effects.iter().chain(&self.cut.effects);
        cues.filter(|cue| cue.start < end)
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
