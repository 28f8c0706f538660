//! What is worked out once for a scene: who plays each actor, and what each cut inherits.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;

use super::{Library, builtin_model};
use crate::document::{Actor, Character, Cut, Id, Line, Project, Scene, State, Track};
use crate::look::Stylist;
use crate::motion::{Mixer, Rig};
use crate::time::Ticks;

#[derive(Debug)]
pub(super) struct Casting {
    pub(super) rig: Rig,
    pub(super) is_placeholder: bool,
    pub(super) stylist: Stylist,
}

/// What a cut inherits from those before it.
#[derive(Debug)]
pub(super) struct Entry {
    /// The scene's frame on which the cut starts.
    pub(super) start: i64,
    pub(super) state: State,
    /// For each actor, the motions that carry on and then the cut's own.
    pub(super) mixers: Vec<Mixer>,
    /// The seats of whatever is attached to anyone at some time in the cut.
    pub(super) carried: Vec<usize>,
    /// Lines that run on into the cut, timed from its start.
    lines: Vec<Line>,
}

/// For each actor. Those who play one character share its casting.
pub(super) fn cast(project: &Project, scene: &Scene, library: &Library) -> Vec<Arc<Casting>> {
    let mut known: HashMap<Option<Id<Character>>, Arc<Casting>> = HashMap::new();
    let casting = |actor: &Actor| {
        Arc::clone(
            known.entry(actor.character).or_insert_with(|| Casting::new(project, actor.character, library).into()),
        )
    };
    scene.actors.iter().map(casting).collect()
}

/// For each cut.
pub(super) fn entries(project: &Project, scene: &Scene, cast: &[Arc<Casting>], library: &Library) -> Vec<Entry> {
    let mixers = vec![Mixer::new(scene.rate); cast.len()];
    let mut entry =
        Entry { start: 0, state: State::opening(project, scene), mixers, carried: Vec::new(), lines: Vec::new() };
    let mut entries = Vec::with_capacity(scene.cuts.len());
    for cut in &scene.cuts {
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
            }
        }
        let is_carried = |actor: &Actor| {
            entry.state.actors.get(&actor.id).is_some_and(|own| own.attachment.holder.is_some())
                || cut.actors.get(&actor.id).is_some_and(|own| own.attachment.holder != Track::Unset)
        };
        entry.carried = (0..scene.actors.len()).filter(|&seat| is_carried(&scene.actors[seat])).collect();
        let next = entry.after(cut);
        entries.push(std::mem::replace(&mut entry, next));
    }
    entries
}

impl Casting {
    fn new(project: &Project, character: Option<Id<Character>>, library: &Library) -> Self {
        let own = library.character_model(project, character);
        let is_placeholder = own.is_none();
        let model = own.or_else(|| builtin_model(koma_assets::PLACEHOLDER)).expect("the placeholder is built in");
        let character = character.and_then(|id| project.character(id)).cloned().unwrap_or_default();
        Self {
            stylist: Stylist::new(project, &character, &model, library),
            rig: Rig::of_character(project, &character, &model),
            is_placeholder,
        }
    }
}

impl Entry {
    /// The entry of the cut that follows `cut`, before that cut's own motions are added.
    fn after(&self, cut: &Cut) -> Self {
        let (end, mut mixers) = (Ticks::from_frames(cut.length), self.mixers.clone());
        mixers.iter_mut().for_each(|mixer| mixer.carry_on_from(end));
        let running_on =
            self.lines_at(cut, end).map(|line| Line { start: line.start.saturating_sub(cut.length), ..line.clone() });
        Self {
            start: self.start + i64::from(cut.length),
            state: self.state.during(cut, end),
            mixers,
            carried: Vec::new(),
            lines: running_on.collect(),
        }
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
