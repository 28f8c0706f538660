//! Where a cut keeps its clips, and how they are found there.

use super::{Clip, ClipId};
use crate::document::{Actor, Cut, Id, Item, Lane, Performance, Scene};

/// The field that holds the clips of one kind, as a function to read it and one to change it.
pub enum ClipList<Kind> {
    /// A cut has one list.
    OfCut(fn(&Cut) -> &Vec<Kind>, fn(&mut Cut) -> &mut Vec<Kind>),
    /// Each actor in a cut has a list, and owns the clips in it.
    OfActor(fn(&Performance) -> &Vec<Kind>, fn(&mut Performance) -> &mut Vec<Kind>),
}

impl<Kind: Clip> ClipList<Kind> {
    /// Each clip, with its owner.
    pub(super) fn iter(self, cut: &Cut) -> impl Iterator<Item = (Option<Id<Actor>>, &Kind)> {
        let (of_cut, of_actor) = match self {
            Self::OfCut(read, _) => (read(cut).as_slice(), None),
            Self::OfActor(read, _) => (&[][..], Some(read)),
        };
        let owned = of_actor.into_iter().flat_map(move |read| {
            cut.actors
                .iter()
                .flat_map(move |(actor, performance)| read(performance).iter().map(move |clip| (Some(*actor), clip)))
        });
        of_cut.iter().map(|clip| (None, clip)).chain(owned)
    }

    /// Each list, with its owner.
    pub(super) fn all_mut(self, cut: &mut Cut) -> Vec<(Option<Id<Actor>>, &mut Vec<Kind>)> {
        match self {
            Self::OfCut(_, write) => vec![(None, write(cut))],
            Self::OfActor(_, write) => {
                cut.actors.iter_mut().map(|(actor, performance)| (Some(*actor), write(performance))).collect()
            }
        }
    }

    /// `None` if the kind needs an owner, and none is given.
    pub(super) fn of_owner(self, cut: &mut Cut, owner: Option<Id<Actor>>) -> Option<&mut Vec<Kind>> {
        match self {
            Self::OfCut(_, write) => Some(write(cut)),
            Self::OfActor(_, write) => Some(write(cut.actors.entry(owner?).or_default())),
        }
    }
}

impl Cut {
    /// Its clips of every kind, also those that start outside it.
    pub fn clips(&self) -> impl Iterator<Item = &dyn Clip> {
        self.owned_clips().map(|(_, clip)| clip)
    }

    /// A clip of any kind.
    pub fn clip(&self, id: ClipId) -> Option<&dyn Clip> {
        self.clips().find(|clip| clip.clip_id() == id)
    }

    /// The actor whose list a clip is in, if its kind has one for each.
    pub fn owner_of(&self, id: ClipId) -> Option<Id<Actor>> {
        self.owned_clips().find(|(_, clip)| clip.clip_id() == id)?.0
    }

    /// A clip of a known kind.
    pub fn find<Kind: Clip>(&self, id: Id<Kind>) -> Option<&Kind> {
        Kind::list().iter(self).map(|(_, clip)| clip).find(|clip| clip.clip_id().bits() == id.bits())
    }

    /// A clip of a known kind, to change.
    pub fn find_mut<Kind: Clip>(&mut self, id: Id<Kind>) -> Option<&mut Kind> {
        let mut clips = Kind::list().all_mut(self).into_iter().flat_map(|(_, list)| list);
        clips.find(|clip| clip.clip_id().bits() == id.bits())
    }

    /// Keeps the clips that pass `keep`.
    pub fn retain_clips(&mut self, mut keep: impl FnMut(&dyn Clip) -> bool) {
        self.edit_clips(&mut |clip| keep(clip));
        self.drop_empty_performances();
    }

    /// Removes the clips of a lane that one kind has to itself.
    pub fn clear_lane(&mut self, lane: Lane) {
        self.retain_clips(|clip| clip.lane(None) != Some(lane));
    }

    /// Changes every clip, in the order of [`Self::clips`].
    pub fn for_each_clip(&mut self, mut change: impl FnMut(&mut dyn Clip)) {
        self.edit_clips(&mut |clip| {
            change(clip);
            true
        });
    }
}

impl Scene {
    /// The clip or the piece of music that an item names.
    pub fn clip(&self, item: &Item) -> Option<&dyn Clip> {
        match *item {
            Item::Clip(cut, id) => self.cut(cut)?.clip(id),
            Item::Music(id) => Some(self.music.iter().find(|music| music.id == id)?),
            _ => None,
        }
    }

    /// The clip or the piece of music that an item names, to change.
    pub fn clip_mut(&mut self, item: &Item) -> Option<&mut dyn Clip> {
        match *item {
            Item::Clip(cut, id) => self.cut_mut(cut)?.clip_mut(id),
            Item::Music(id) => Some(self.music.iter_mut().find(|music| music.id == id)?),
            _ => None,
        }
    }
}
