//! A cut made ready to play, with what it inherits from those before it.

use glam::Vec3;

use super::Variables;
use super::dialogue::AFTERGLOW;
use super::resources::SceneResources;
use crate::animation::Mixer;
use crate::base::time::Ticks;
use crate::document::{
    Actor, AnyTrack, Cut, EffectCue, Id, Lane, Line, MotionClip, Overlay, Performance, Shared, State, Track,
};

#[derive(Debug)]
pub(super) struct CompiledCut {
    /// Without what is in silent lanes, and with its events in order.
    pub(super) cut: Shared<Cut>,
    /// The scene's frame on which the cut starts.
    pub(super) start: i64,
    pub(super) state: State,
    /// For each actor, the motions that carry on and then the cut's own.
    pub(super) mixers: Vec<Mixer>,
    /// The seats of whatever is attached to anyone at some time in the cut.
    pub(super) carried: Vec<usize>,
    /// Lines that run on into the cut, or whose emotions do, timed from its start.
    pub(super) lines: Vec<Line>,
    pub(super) overlays: Vec<Overlay>,
    pub(super) effects: Vec<EffectCue>,
    /// As the events of all earlier cuts on the timeline leave them.
    pub(super) variables: Variables,
    /// The cut on whose first frame the actors are measured for the shot.
    pub(super) shot_set_in: Id<Cut>,
}

fn played(mut cut: Shared<Cut>, silent_lanes: impl Iterator<Item = Lane>) -> Shared<Cut> {
    if !cut.events.is_sorted_by_key(|event| event.start) {
        cut.events.sort_by_key(|event| event.start);
    }
    for lane in silent_lanes {
        match lane {
            Lane::Lines => cut.lines.clear(),
            Lane::Overlays => cut.overlays.clear(),
            Lane::Effects => cut.effects.clear(),
            Lane::Events => cut.events.clear(),
            Lane::Tracks(group) => cut.clear(group),
            Lane::Layer(actor, layer) => {
                let clips = cut.actors.get_mut(&actor).into_iter().flat_map(|own| &mut own.motions);
                clips.filter(|clip| clip.layer() == layer).for_each(|clip| clip.weight = 0.0);
            }
            Lane::Voices | Lane::Music | Lane::Sounds | Lane::Actor(_) => {}
        }
    }
    cut
}

/// How far an actor's position keys have taken them by each frame of a clip, in metres at their model's own size.
fn ground_covered(own: &Performance, clip: &MotionClip, scale: f32) -> Vec<f32> {
    const MOST_FRAMES: usize = 100_000;
    let frames = own.place.position.keys().last().map_or(0..0, |key| clip.start..key.0.saturating_add(1));
    let places: Vec<Vec3> =
        frames.take(MOST_FRAMES).filter_map(|frame| own.place.position.sample(Ticks::from_frames(frame))).collect();
    let scale = own.place.scale.sample(Ticks::from_frames(clip.start)).unwrap_or(scale).max(1e-3);
    let steps =
        places.iter().zip(places.first().into_iter().chain(&places)).map(|(to, from)| to.distance(*from) / scale);
    let mut sum = 0.0;
    steps
        .map(|step| {
            sum += step;
            sum
        })
        .collect()
}

impl CompiledCut {
    /// `previous` is that of the cut before, unless this is a scene's first.
    pub(super) fn new(resources: &SceneResources, previous: Option<&Self>, cut: &Shared<Cut>) -> Self {
        let (SceneResources { project, scene, library, cast, .. }, cut) =
            (resources, &played(cut.clone(), resources.silent_lanes.iter().copied()));
        let mut entry = previous.map_or_else(|| Self::opening(resources, cut), |own| own.handed_on(resources, cut));
        entry.state.enter(cut);
        if cut.sets_a_shot() {
            entry.shot_set_in = cut.id;
            // The change of shot hides the end of an emotion.
            entry.lines.retain(|line| line.end() > 0);
        }
        for ((actor, casting), mixer) in scene.actors.iter().zip(cast).zip(&mut entry.mixers) {
            let (model, own) = (casting.rig.model(), cut.actors.get(&actor.id));
            if mixer.travel(model, Ticks(0)) != Vec3::ZERO {
                // Travel so far becomes the actor's place. A cut that sets a place starts afresh from it, unless its keys
                // only go on with the previous cut's path, as they do after a split.
                let place = &mut entry.state.actors.entry(actor.id).or_default().place;
                let position = own.map(|own| &own.place.position);
                if !matches!(position, Some(keys @ Track::Keys(_)) if keys.sample(Ticks(0)) == Some(place.position)) {
                    place.position = place.to_affine().transform_point3(mixer.take_travel(model, Ticks(0)));
                }
            }
            let mut clips: Vec<_> =
                own.iter().flat_map(|own| &own.motions).filter(|clip| clip.start < cut.length).collect();
            clips.sort_by_key(|clip| clip.start);
            for clip in clips {
                mixer.start(model, clip, library.clip(project, &clip.source, model), Ticks::from_frames(clip.start));
                if let Some(own) = own.filter(|_| clip.match_stride) {
                    let scale = entry.state.actor(actor.id).place.scale;
                    mixer.match_stride(model, clip.layer(), &ground_covered(own, clip, scale));
                }
            }
        }
        let is_carried = |actor: &Actor| {
            entry.state.actors.get(&actor.id).is_some_and(|own| own.attachment.holder.is_some())
                || cut.actors.get(&actor.id).is_some_and(|own| own.attachment.holder != Track::Unset)
        };
        entry.carried = (0..scene.actors.len()).filter(|&actor_index| is_carried(&scene.actors[actor_index])).collect();
        entry
    }

    fn opening(SceneResources { project, scene, cast, .. }: &SceneResources, cut: &Shared<Cut>) -> Self {
        let (state, mixers) = (State::opening(project, scene), vec![Mixer::new(scene.rate); cast.len()]);
        let (carried, lines, overlays, effects, variables) = Default::default();
        Self {
            cut: cut.clone(),
            start: 0,
            state,
            mixers,
            carried,
            lines,
            overlays,
            effects,
            variables,
            shot_set_in: cut.id,
        }
    }

    /// What the next cut inherits, before its own motions are added.
    fn handed_on(&self, SceneResources { project, scene, .. }: &SceneResources, next: &Shared<Cut>) -> Self {
        let (cut, afterglow) = (&*self.cut, scene.rate.frames_in(AFTERGLOW));
        let (end, mut mixers) = (Ticks::from_frames(cut.length), self.mixers.clone());
        mixers.iter_mut().for_each(|mixer| mixer.carry_on_from(end));
        let (own, earlier) =
            (cut.lines.iter().filter(|line| line.start < cut.length), |start: i32| start.saturating_sub(cut.length));
        let lines = self.lines.iter().filter(|_| own.clone().next().is_none()).chain(own.clone()).map(|line| {
            // A line that has been waited on is over.
            let length = line.wait_in(cut).map_or(line.length, |wait| wait.saturating_sub(line.start));
            (
                line,
                length,
                line.start.saturating_add(length).saturating_add(if line.emotion.is_empty() { 0 } else { afterglow }),
            )
        });
        let lines = lines.filter(|(.., end)| *end > cut.length).map(|(line, length, _)| Line {
            start: earlier(line.start),
            length,
            waits: false,
            choices: Vec::new(),
            ..line.clone()
        });
        let overlays = self.overlays.iter().chain(&cut.overlays);
        let overlays =
            overlays.filter(|own| own.start < cut.length && own.start.saturating_add(own.length) > cut.length);
        let lingers = |own: &EffectCue| {
            let natural = project.effect_named(&own.effect).map_or(0.0, |own| own.seconds.into());
            let frames = if own.length > 0 { own.length } else { scene.rate.frames_in(natural) };
            own.start.saturating_add(frames).saturating_add(scene.rate.frames_in(super::effects::LINGER_SECONDS)) > 0
        };
        Self {
            cut: next.clone(),
            start: self.start + i64::from(cut.length),
            state: self.state.during(cut, end),
            mixers,
            carried: Vec::new(),
            lines: lines.collect(),
            overlays: overlays.map(|own| Overlay { start: earlier(own.start), ..own.clone() }).collect(),
            effects: (self.effects.iter().chain(&cut.effects).filter(|own| own.start < cut.length))
                .map(|own| EffectCue { start: earlier(own.start), ..own.clone() })
                .filter(lingers)
                .collect(),
            variables: self.variables_at(cut, end),
            shot_set_in: self.shot_set_in,
        }
    }

    pub(super) fn variables_at(&self, cut: &Cut, time: Ticks) -> Variables {
        let mut variables = self.variables.clone();
        let passed = cut
            .events
            .iter()
            .filter(|own| (0..cut.length).contains(&own.start) && i64::from(own.start) <= time.frame());
        passed.for_each(|event| variables.set(&event.variable, &event.value));
        variables
    }

    /// The lines being said. One that runs on from an earlier cut gives way to this cut's first.
    pub(super) fn lines_at<'a>(&'a self, cut: &'a Cut, time: Ticks) -> impl Iterator<Item = &'a Line> {
        let begun = move |line: &&Line| line.start < cut.length && Ticks::from_frames(line.start) <= time;
        let interrupted = cut.lines.iter().any(|line| begun(&line));
        let carried = self.lines.iter().filter(move |_| !interrupted);
        carried
            .chain(cut.lines.iter().filter(begun))
            .filter(move |line| time.frame() < i64::from(line.start) + i64::from(line.length))
    }
}
