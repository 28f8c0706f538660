//! Copy and paste, within a scene and between scenes.

use std::collections::{BTreeMap, BTreeSet};

use easy_ext::ext;
use koma_core::document::{Actor, Cut, Destination, Id, Item, Scene, Target, Value};

use super::cuts::{set_cut_length, set_unset_tracks, staging_of};
use super::retiming::{Retiming, change_cut_rate};
use super::timed_items::{TimedContent, TimedCopy, copy_timed, insert_timed};

/// Some cuts, or some of what lies on a scene's lanes.
#[derive(Clone, Debug)]
pub struct ClipboardItems {
    /// The scene as it was when they were copied.
    source: Scene,
    cuts: Vec<Id<Cut>>,
    /// The timed items, with their frames counted from the first of them.
    timed_copies: Vec<TimedCopy>,
}

type Recast<'a> = &'a dyn Fn(Id<Actor>) -> Id<Actor>;

fn recast_value(value: Value, recast: Recast) -> Value {
    match value {
        Value::Actor(actor) => Value::Actor(actor.map(recast)),
        Value::Target(Target::Actor(actor)) => Value::Target(Target::Actor(recast(actor))),
        other => other,
    }
}

/// Puts other actors in the place of those that a cut and its takes name.
pub(crate) fn recast_cut(cut: &mut Cut, recast: Recast) {
    cut.actors =
        std::mem::take(&mut cut.actors).into_iter().map(|(id, performance)| (recast(id), performance)).collect();
    cut.for_each_clip(|clip| clip.recast(recast));
    for id in cut.tracks().into_iter().map(|(id, _)| id).collect::<Vec<_>>() {
        cut.edit_track(&id, |track| track.map_values(&|value| recast_value(value, recast)));
    }
    for take in &mut cut.takes {
        recast_cut(take, recast);
    }
}

/// Has jumps to some cuts lead to their copies.
pub(super) fn redirect_cut(cut: &mut Cut, copies: &BTreeMap<Id<Cut>, Id<Cut>>) {
    let choices = cut.lines.iter_mut().flat_map(|line| &mut line.choices).map(|choice| &mut choice.then);
    for then in choices.chain([&mut cut.then]) {
        if let Destination::Cut(id) = then {
            *id = copies.get(id).copied().unwrap_or(*id);
        }
    }
    for take in &mut cut.takes {
        redirect_cut(take, copies);
    }
}

impl TimedContent {
    fn recast(&mut self, recast: Recast) {
        match self {
            Self::Clip { owner, clip } => {
                *owner = owner.map(recast);
                clip.recast(recast);
            }
            Self::Keys(keys) => {
                for key in keys {
                    key.track.group = key.track.group.recast(recast);
                    key.value = recast_value(key.value.clone(), recast);
                }
            }
            Self::Music(_) => {}
        }
    }

    fn actor(&self) -> Option<Id<Actor>> {
        match self {
            Self::Clip { owner, .. } => *owner,
            Self::Keys(keys) => keys.first()?.track.group.actor(),
            Self::Music(_) => None,
        }
    }
}

/// Copies and pastes.
#[ext(SceneClipboard)]
pub impl Scene {
    /// Copies the cuts among some items, or if there are none, the timed items. `None` when there is nothing to copy.
    fn copy(&self, items: &[Item]) -> Option<ClipboardItems> {
        let cuts: Vec<Id<Cut>> =
            self.cuts.iter().map(|cut| cut.id).filter(|&id| items.contains(&Item::Cut(id))).collect();
        let mut timed_copies: Vec<TimedCopy> =
            items.iter().filter(|_| cuts.is_empty()).filter_map(|item| copy_timed(self, item)).collect();
        let first = timed_copies.iter().map(|timed| timed.frame).min().or(cuts.first().map(|_| 0))?;
        for timed in timed_copies.iter_mut() {
            timed.frame -= first;
        }
        Some(ClipboardItems { source: self.clone(), cuts, timed_copies })
    }

    /// Puts cuts after the one at a frame of the scene, and all else at that frame. Returns the new items.
    ///
    /// Clips and keys that were all one actor's go to `onto`, if it is given. In another scene, each actor's part goes to
    /// the actor of the same name or else of the same character, and one who has neither is cast.
    fn paste(&mut self, clipping: &ClipboardItems, frame: i64, onto: Option<Id<Actor>>) -> Option<Vec<Item>> {
        let ClipboardItems { source, cuts, timed_copies } = clipping;
        let timed_copies: Vec<TimedCopy> =
            timed_copies.iter().map(|timed| timed.retimed(Retiming::new(source.rate, self.rate))).collect();
        let here = self.cut_at(frame)?.0;
        let mut parts = counterparts(source, self);
        let owners: BTreeSet<Id<Actor>> = timed_copies.iter().filter_map(|timed| timed.content.actor()).collect();
        parts.extend(owners.first().copied().filter(|_| owners.len() == 1).zip(onto));
        let needed = std::cell::RefCell::new(BTreeSet::new());
        let recast = |id: Id<Actor>| {
            parts.get(&id).copied().unwrap_or_else(|| {
                needed.borrow_mut().insert(id);
                id
            })
        };

        let mut pasted = Vec::new();
        let copies = cuts.iter().map(|&id| (id, Id::new())).collect::<BTreeMap<_, _>>();
        for (index, id) in (self.cut_index(here)? + 1..).zip(cuts) {
            let mut cut = Cut { id: copies[id], ..source.cut(*id)?.renewed() };
            if source.id != self.id && pasted.is_empty() {
                set_unset_tracks(&mut cut, staging_of(source, *id));
            }
            change_cut_rate(&mut cut, source.rate, self.rate);
            recast_cut(&mut cut, &recast);
            redirect_cut(&mut cut, &copies);
            pasted.push(Item::Cut(cut.id));
            self.cuts.insert(index, cut.into());
        }
        // A scene with nothing in it yet takes the place that the cuts come from.
        let is_blank = |cut: &Cut| *cut == Cut { id: cut.id, length: cut.length, ..Cut::default() };
        if self.actors.is_empty()
            && self.set == Default::default()
            && !cuts.is_empty()
            && self.cuts.len() == cuts.len() + 1
            && is_blank(&self.cuts[0])
        {
            self.set = source.set.clone();
            self.solid = source.solid;
            self.variants = source.variants.clone();
            self.cuts.remove(0);
        }
        // The last cut grows to hold whatever would start after the scene's end.
        let lacking = timed_copies.iter().map(|timed| frame + timed.frame + 1 - self.length()).fold(0, i64::max);
        let last = self.enabled_cuts().next_back().map(|cut| cut.id).filter(|_| lacking > 0);
        if let Some(cut) = last.and_then(|id| self.cut_mut(id)) {
            set_cut_length(cut, i64::from(cut.length) + lacking);
        }
        for TimedCopy { frame: later, mut content } in timed_copies {
            if let Some(clip) = content.clip_mut() {
                clip.renew();
            }
            content.recast(&recast);
            let (cut, start) = self.cut_at(frame + later)?;
            pasted.extend(insert_timed(self, content, cut, start));
        }
        self.actors.extend(source.actors.iter().filter(|actor| needed.borrow().contains(&actor.id)).cloned());
        Some(pasted)
    }
}

/// For each actor of `scene` who has one, their counterpart in `other`. No two share one.
fn counterparts(scene: &Scene, other: &Scene) -> BTreeMap<Id<Actor>, Id<Actor>> {
    let tests: [fn(&Actor, &Actor) -> bool; 3] =
        [|a, b| a.id == b.id, |a, b| a.name == b.name, |a, b| a.character.is_some() && a.character == b.character];
    let mut parts = BTreeMap::new();
    for (matches, actor) in tests.iter().flat_map(|test| scene.actors.iter().map(move |actor| (test, actor))) {
        let is_free = |part: &&Actor| parts.values().all(|taken| *taken != part.id);
        if let Some(part) = other.actors.iter().filter(is_free).find(|part| matches(actor, part)) {
            parts.entry(actor.id).or_insert(part.id);
        }
    }
    parts
}
