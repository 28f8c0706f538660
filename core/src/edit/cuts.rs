//! Operations on a scene's row of cuts.

use std::collections::BTreeSet;

use crate::document::{Cut, Fields, Group, Id, Scene, State, Track, TrackId, Value};
use crate::time::Ticks;

impl Scene {
    /// Adds a two-second cut that carries everything on from the one before it.
    pub fn insert_cut(&mut self, index: usize) -> Id<Cut> {
        self.insert(index, Cut { length: self.rate.frames_in(2.0), ..Cut::default() })
    }

    /// Puts a copy after the cut.
    pub fn duplicate_cut(&mut self, id: Id<Cut>) -> Option<Id<Cut>> {
        let index = self.cut_index(id)?;
        let mut copy = Cut { id: Id::new(), ..Cut::clone(&self.cuts[index]) };
        copy.lines.iter_mut().for_each(|line| line.id = Id::new());
        copy.actors.values_mut().flat_map(|own| &mut own.motions).for_each(|clip| clip.id = Id::new());
        Some(self.insert(index + 1, copy))
    }

    /// Makes `index` the cut's place in the row.
    pub fn move_cut(&mut self, id: Id<Cut>, index: usize) {
        if let Some(from) = self.cut_index(id) {
            let to = index.min(self.cuts.len() - 1);
            if from != to && from.min(to) == 0 {
                self.make_able_to_open(from.max(1));
            }
            let cut = self.cuts.remove(from);
            self.cuts.insert(to, cut);
        }
    }

    pub(super) fn remove_cut(&mut self, id: Id<Cut>) {
        let Some(index) = self.cut_index(id) else { return };
        if self.cuts.len() == 1 {
            self.insert_cut(1);
        }
        if index == 0 {
            self.make_able_to_open(1);
        }
        self.cuts.remove(index);
    }

    /// Writes into a cut the places, camera and light that it has been carrying on. As the scene's first it will have
    /// nothing to carry them from, and everyone would stand in one spot.
    fn make_able_to_open(&mut self, index: usize) {
        let earlier = &self.cuts[..index];
        let entry =
            earlier.iter().fold(State::default(), |state, cut| state.during(cut, Ticks::from_frames(cut.length)));
        let set_earlier = earlier.iter().flat_map(|cut| cut.tracks()).map(|(id, _)| id);
        let staging: BTreeSet<TrackId> = set_earlier
            .filter(|id| matches!(id.group, Group::Place(_) | Group::Attachment(_) | Group::Camera | Group::Light))
            .collect();
        for id in staging {
            if self.cuts[index].track(&id).is_none() {
                self.cuts[index].set_value(&id, 0, entry.value(&id));
            }
        }
    }

    /// Splits a cut in two before one of its frames, and returns the second. What is seen does not change.
    pub fn split_cut(&mut self, id: Id<Cut>, frame: i32) -> Option<Id<Cut>> {
        let index = self.cut_index(id).filter(|&index| (1..self.cuts[index].length).contains(&frame))?;
        let first = &mut *self.cuts[index];
        let mut second = Cut { id: Id::new(), name: String::new(), ..first.clone() };
        // Both halves keep every key, which keeps the curves' shapes. Clips and lines carry on by themselves.
        first.length = frame;
        first.keep_starting(|start| start < frame);
        second.keep_starting(|start| start >= frame);
        // A place that is set afresh would take back what a motion has travelled.
        for position in second.actors.values_mut().map(|own| &mut own.place.position) {
            if matches!(position, Track::Fixed(_)) {
                *position = Track::Unset;
            }
        }
        second.drop_empty_performances();
        second.trim_start(frame);
        Some(self.insert(index + 1, second))
    }

    fn insert(&mut self, index: usize, cut: Cut) -> Id<Cut> {
        let id = cut.id;
        self.cuts.insert(index.min(self.cuts.len()), cut.into());
        id
    }
}

impl Cut {
    /// Takes frames off the cut's start, or adds them if negative. What it holds stays put against its end.
    pub fn trim_start(&mut self, frames: i32) {
        let before = self.length;
        self.set("length", Value::Whole(before.saturating_sub(frames)));
        let shift = self.length - before;
        let tracks: Vec<TrackId> = self.tracks().into_iter().map(|(id, _)| id).collect();
        for id in tracks {
            self.edit_track(&id, |track| track.shift(shift));
        }
        let clips = self.actors.values_mut().flat_map(|own| &mut own.motions).map(|clip| &mut clip.start);
        for start in clips.chain(self.lines.iter_mut().map(|line| &mut line.start)) {
            *start = start.saturating_add(shift);
        }
    }

    /// Keeps the clips and lines whose first frame passes `keep`.
    fn keep_starting(&mut self, keep: impl Fn(i32) -> bool) {
        self.lines.retain(|line| keep(line.start));
        self.actors.values_mut().for_each(|own| own.motions.retain(|clip| keep(clip.start)));
        self.drop_empty_performances();
    }
}
