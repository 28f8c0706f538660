//! Operations on a scene's row of cuts.

use std::collections::BTreeSet;

use easy_ext::ext;
use koma_core::base::time::Ticks;
use koma_core::document::{
    AnyTrack, Cut, Destination, Fields, Framing, Group, Id, Line, Scene, State, Track, TrackId, Value,
};

/// Changes a scene's row of cuts.
#[ext(SceneCuts)]
pub impl Scene {
    /// Puts a copy after the cut.
    fn duplicate_cut(&mut self, id: Id<Cut>) -> Option<Id<Cut>> {
        let index = self.cut_index(id)?;
        Some(self.insert(index + 1, self.cuts[index].renewed()))
    }

    /// Makes `index` the cut's place in the row, in which disabled cuts count too.
    fn move_cut(&mut self, id: Id<Cut>, index: usize) {
        let Some(from) = self.cut_index(id) else { return };
        self.rearrange(|scene| {
            let cut = scene.cuts.remove(from);
            scene.cuts.insert(index.min(scene.cuts.len()), cut);
        });
    }

    /// A scene's only enabled cut cannot be disabled.
    fn enable_cut(&mut self, id: Id<Cut>, is_enabled: bool) {
        if is_enabled || self.enabled_cuts().any(|cut| cut.id != id) {
            self.rearrange(|scene| scene.cut_mut(id).into_iter().for_each(|cut| cut.disabled = !is_enabled));
        }
    }

    /// The enabled cut after one.
    fn cut_after(&self, id: Id<Cut>) -> Option<Id<Cut>> {
        self.enabled_cuts().skip_while(|cut| cut.id != id).nth(1).map(|cut| cut.id)
    }

    /// Moves the end of a cut later, and with it the start of the next, so that all that they hold stays put.
    fn roll_cut(&mut self, id: Id<Cut>, frames: i32) -> Option<()> {
        let next = self.cut_after(id)?;
        let (length, frames) = (self.cut(id)?.length, frames.min(self.cut(next)?.length - 1));
        let cut = self.cut_mut(id)?;
        cut.set_length(i64::from(length) + i64::from(frames));
        let rolled = cut.length - length;
        self.cut_mut(next)?.trim_start(rolled);
        Some(())
    }

    /// Splits a cut in two before one of its frames, and returns the second. What is seen does not change.
    fn split_cut(&mut self, id: Id<Cut>, frame: i32) -> Option<Id<Cut>> {
        let index = self.cut_index(id).filter(|&index| (1..self.cuts[index].length).contains(&frame))?;
        let first = &mut *self.cuts[index];
        let mut second = first.clone();
        // What tells of the whole cut, or of the way into it, stays with the first half.
        (second.id, second.name, second.notes, second.transition, second.take, second.takes) = Default::default();
        first.then = Destination::Onward;
        // Both halves keep every key, which keeps the curves' shapes. Clips and lines carry on by themselves.
        let lines = &second.lines;
        let mut straddling: Vec<Line> =
            lines.iter().filter(|line| line.start < frame && line.end() > frame).cloned().collect();
        // But a line waits in its own cut, and one that runs on gives way to the next. Where either would change what
        // is said, the second half gets the lines too.
        let is_talked_over =
            |line: &Line| lines.iter().any(|own| (frame..line.end().min(second.length)).contains(&own.start));
        if !straddling.iter().any(|line| is_talked_over(line) || line.wait_in(&second).is_some_and(|wait| wait > frame))
        {
            straddling.clear();
        }
        first.length = frame;
        first.retain_clips(|clip| clip.start() < frame);
        second.retain_clips(|clip| clip.start() >= frame);
        for line in straddling.into_iter().rev() {
            if let Some(own) = first.line_mut(line.id) {
                (own.waits, own.choices) = (false, Vec::new());
            }
            second.lines.insert(0, Line { id: Id::new(), ..line });
        }
        // A place that is set afresh would take back what a motion has travelled.
        for position in second.actors.values_mut().map(|own| &mut own.place.position) {
            if matches!(position, Track::Fixed(_)) {
                *position = Track::Unset;
            }
        }
        // A shot that is set afresh would be solved from where the actors have got to.
        for id in Framing::FIELDS.iter().map(|field| Group::Framing.track(field.name)) {
            if second.camera.position.is_unset() && second.track(&id).is_some_and(|own| own.keys().is_empty()) {
                second.edit_track(&id, |own| own.unset());
            }
        }
        second.drop_empty_performances();
        second.trim_start(frame);
        Some(self.insert(index + 1, second))
    }
}

#[ext(SceneCutsInternal)]
pub(super) impl Scene {
    fn remove_cut(&mut self, id: Id<Cut>) {
        let Some(index) = self.cut_index(id) else { return };
        if self.enabled_cuts().all(|cut| cut.id == id) {
            self.insert_cut(index + 1);
        }
        self.rearrange(|scene| _ = scene.cuts.remove(index));
    }

    /// A cut that a change makes the scene's first keeps the staging that it was carrying on. It has nothing to carry it
    /// from now, and everyone would stand in one spot.
    fn rearrange(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.clone();
        change(self);
        let Some(first) = self.enabled_cuts().next().map(|cut| cut.id) else { return };
        let staging = before.staging_of(first);
        self.cut_mut(first).into_iter().for_each(|cut| cut.take_on(staging.clone()));
    }

    /// The places, camera and light that earlier cuts pass on to a cut.
    fn staging_of(&self, id: Id<Cut>) -> Vec<(TrackId, Value)> {
        let earlier = || self.cuts.iter().take_while(|cut| cut.id != id).filter(|cut| !cut.disabled);
        let mut entry = State::default();
        for cut in earlier() {
            entry.enter(cut);
            entry = entry.during(cut, Ticks::from_frames(cut.length));
        }
        self.cut(id).into_iter().for_each(|cut| entry.enter(cut));
        let is_staging = |id: &TrackId| {
            use Group::*;
            matches!(id.group, Place(_) | Attachment(_) | Framing | Camera | Light)
                || (id.group == Moves && entry.moves != Default::default())
        };
        let tracks: BTreeSet<TrackId> =
            earlier().flat_map(|cut| cut.tracks()).map(|(id, _)| id).filter(is_staging).collect();
        tracks.into_iter().map(|id| (id.clone(), entry.value(&id))).collect()
    }

    fn insert(&mut self, index: usize, cut: Cut) -> Id<Cut> {
        let id = cut.id;
        self.cuts.insert(index.min(self.cuts.len()), cut.into());
        id
    }
}

/// Trims and lengthens a cut.
#[ext(CutLength)]
pub impl Cut {
    /// Takes frames off the cut's start, or adds them if negative. What it holds stays put against its end.
    fn trim_start(&mut self, frames: i32) {
        let before = self.length;
        self.set("length", Value::Whole(before.saturating_sub(frames)));
        self.shift(self.length - before);
    }
}

#[ext(CutLengthInternal)]
pub(crate) impl Cut {
    /// Sets the length. A camera move that ran to the cut's last frame runs to its new one.
    fn stretch_to(&mut self, frames: i32) {
        let last = self.length - 1;
        self.set_length(frames.into());
        let to = self.length - 1;
        for track in koma_core::document::Moves::FIELDS.iter().map(|field| Group::Moves.track(field.name)) {
            self.edit_track(&track, |own| {
                if matches!(own.keys()[..], [.., (before, _), (end, _)] if end == last && before < to) {
                    own.move_key(last, to);
                }
            });
        }
    }

    /// As near as a cut's length may be.
    fn set_length(&mut self, frames: i64) {
        self.set("length", Value::Whole(frames.clamp(0, i32::MAX.into()) as i32));
    }

    /// Moves all that the cut holds later.
    fn shift(&mut self, frames: i32) {
        for id in self.tracks().into_iter().map(|(id, _)| id).collect::<Vec<_>>() {
            self.edit_track(&id, |track| track.shift(frames));
        }
        self.for_each_clip(|clip| clip.set_start(clip.start().saturating_add(frames)));
    }

    /// Sets those of some tracks that the cut leaves alone.
    fn take_on(&mut self, values: Vec<(TrackId, Value)>) {
        for (id, value) in values {
            if self.track(&id).is_none() {
                self.set_value(&id, 0, value);
            }
        }
    }
}
