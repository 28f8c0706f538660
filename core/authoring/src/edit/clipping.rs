//! Copy and paste, within a scene and between scenes.

use std::collections::{BTreeMap, BTreeSet};

use easy_ext::ext;
use koma_core::document::{Actor, Cut, Destination, Id, Item, Scene, Target, Value};

use super::CutLengthInternal;
use super::CutRetiming;
use super::blocks::SceneBlocksInternal;
use super::blocks::{Block, Content};
use super::cuts::SceneCutsInternal;
use super::retiming::Retiming;

/// Some cuts, or some of what lies on a scene's lanes.
#[derive(Clone, Debug)]
pub struct Clipping {
    /// The scene as it was when they were copied.
    source: Scene,
    cuts: Vec<Id<Cut>>,
    /// Timed from the first of them.
    blocks: Vec<Block>,
}

type Recast<'a> = &'a dyn Fn(Id<Actor>) -> Id<Actor>;

fn recast_value(value: Value, recast: Recast) -> Value {
    match value {
        Value::Actor(actor) => Value::Actor(actor.map(recast)),
        Value::Target(Target::Actor(actor)) => Value::Target(Target::Actor(recast(actor))),
        other => other,
    }
}

#[ext(CutClipboard)]
pub(crate) impl Cut {
    fn recast(&mut self, recast: Recast) {
        self.actors =
            std::mem::take(&mut self.actors).into_iter().map(|(id, performance)| (recast(id), performance)).collect();
        self.for_each_clip(|clip| clip.recast(recast));
        for id in self.tracks().into_iter().map(|(id, _)| id).collect::<Vec<_>>() {
            self.edit_track(&id, |track| track.map_values(&|value| recast_value(value, recast)));
        }
        self.takes.iter_mut().for_each(|take| take.recast(recast));
    }

    /// Has jumps to some cuts lead to their copies.
    fn redirect(&mut self, copies: &BTreeMap<Id<Cut>, Id<Cut>>) {
        let choices = self.lines.iter_mut().flat_map(|line| &mut line.choices).map(|choice| &mut choice.then);
        for then in choices.chain([&mut self.then]) {
            if let Destination::Cut(id) = then {
                *id = copies.get(id).copied().unwrap_or(*id);
            }
        }
        self.takes.iter_mut().for_each(|take| take.redirect(copies));
    }
}

impl Content {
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
    fn copy(&self, items: &[Item]) -> Option<Clipping> {
        let cuts: Vec<Id<Cut>> =
            self.cuts.iter().map(|cut| cut.id).filter(|&id| items.contains(&Item::Cut(id))).collect();
        let mut blocks: Vec<Block> =
            items.iter().filter(|_| cuts.is_empty()).filter_map(|item| self.lift(item)).collect();
        let first = blocks.iter().map(|block| block.frame).min().or(cuts.first().map(|_| 0))?;
        blocks.iter_mut().for_each(|block| block.frame -= first);
        Some(Clipping { source: self.clone(), cuts, blocks })
    }

    /// Puts cuts after the one at a frame of the scene, and all else at that frame. Returns the new items.
    ///
    /// Clips and keys that were all one actor's go to `onto`, if it is given. In another scene, each actor's part goes to
    /// the actor of the same name or else of the same character, and one who has neither is cast.
    fn paste(&mut self, clipping: &Clipping, frame: i64, onto: Option<Id<Actor>>) -> Option<Vec<Item>> {
        let Clipping { source, cuts, blocks } = clipping;
        let blocks: Vec<Block> =
            blocks.iter().map(|block| block.retimed(Retiming::new(source.rate, self.rate))).collect();
        let (here, mut parts) = (self.cut_at(frame)?.0, source.parts_in(self));
        let owners: BTreeSet<Id<Actor>> = blocks.iter().filter_map(|block| block.content.actor()).collect();
        parts.extend(owners.first().copied().filter(|_| owners.len() == 1).zip(onto));
        let needed = std::cell::RefCell::new(BTreeSet::new());
        let recast = |id: Id<Actor>| parts.get(&id).copied().unwrap_or_else(|| (needed.borrow_mut().insert(id), id).1);

        let (mut pasted, copies) = (Vec::new(), cuts.iter().map(|&id| (id, Id::new())).collect::<BTreeMap<_, _>>());
        for (index, id) in (self.cut_index(here)? + 1..).zip(cuts) {
            let mut cut = Cut { id: copies[id], ..source.cut(*id)?.renewed() };
            if source.id != self.id && pasted.is_empty() {
                cut.take_on(source.staging_of(*id));
            }
            cut.change_rate(source.rate, self.rate);
            cut.recast(&recast);
            cut.redirect(&copies);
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
            (self.set, self.variants) = (source.set.clone(), source.variants.clone());
            self.cuts.remove(0);
        }
        // The last cut grows to hold whatever would start after the scene's end.
        let lacking = blocks.iter().map(|block| frame + block.frame + 1 - self.length()).fold(0, i64::max);
        let last = self.enabled_cuts().next_back().map(|cut| cut.id).filter(|_| lacking > 0);
        if let Some(cut) = last.and_then(|id| self.cut_mut(id)) {
            cut.set_length(i64::from(cut.length) + lacking);
        }
        for Block { frame: later, mut content } in blocks {
            if let Some(clip) = content.clip_mut() {
                clip.renew();
            }
            content.recast(&recast);
            let (cut, start) = self.cut_at(frame + later)?;
            pasted.extend(self.put(content, cut, start));
        }
        self.actors.extend(source.actors.iter().filter(|actor| needed.borrow().contains(&actor.id)).cloned());
        Some(pasted)
    }
}

#[ext]
impl Scene {
    /// For each actor who has one, their counterpart in another scene. No two share one.
    fn parts_in(&self, other: &Self) -> BTreeMap<Id<Actor>, Id<Actor>> {
        let tests: [fn(&Actor, &Actor) -> bool; 3] =
            [|a, b| a.id == b.id, |a, b| a.name == b.name, |a, b| a.character.is_some() && a.character == b.character];
        let mut parts = BTreeMap::new();
        for (matches, actor) in tests.iter().flat_map(|test| self.actors.iter().map(move |actor| (test, actor))) {
            let is_free = |part: &&Actor| parts.values().all(|taken| *taken != part.id);
            if let Some(part) = other.actors.iter().filter(is_free).find(|part| matches(actor, part)) {
                parts.entry(actor.id).or_insert(part.id);
            }
        }
        parts
    }
}
