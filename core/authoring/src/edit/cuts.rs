//! Operations on a scene's row of cuts.

use std::collections::BTreeSet;

use easy_ext::ext;
use koma_core::document::{
    AnyTrack, Cut, Destination, Fields, Framing, Group, Id, Line, PoseHold, Scene, State, Track, TrackId, Value,
};

use super::arrivals::state_after;
use super::ramps::ramps_beyond;
use super::splitting::tracks_of_actions;

/// Changes a scene's row of cuts.
#[ext(SceneCuts)]
pub impl Scene {
    /// Puts a copy after the cut.
    fn duplicate_cut(&mut self, id: Id<Cut>) -> Option<Id<Cut>> {
        let index = self.cut_index(id)?;
        Some(insert_cut_at(self, index + 1, self.cuts[index].renewed()))
    }

    /// Makes `index` the cut's place in the row, in which disabled cuts count too.
    fn move_cut(&mut self, id: Id<Cut>, index: usize) {
        let Some(from) = self.cut_index(id) else { return };
        rearrange(self, |scene| {
            let cut = scene.cuts.remove(from);
            scene.cuts.insert(index.min(scene.cuts.len()), cut);
        });
    }

    /// A scene's only enabled cut cannot be disabled.
    fn enable_cut(&mut self, id: Id<Cut>, is_enabled: bool) {
        if is_enabled || self.enabled_cuts().any(|cut| cut.id != id) {
            rearrange(self, |scene| {
                if let Some(cut) = scene.cut_mut(id) {
                    cut.disabled = !is_enabled;
                }
            });
        }
    }

    /// The enabled cut after one.
    fn cut_after(&self, id: Id<Cut>) -> Option<Id<Cut>> {
        self.enabled_cuts().skip_while(|cut| cut.id != id).nth(1).map(|cut| cut.id)
    }

    /// Moves the end of a cut later, and with it the start of the next, so that all that they hold stays put.
    fn roll_cut(&mut self, id: Id<Cut>, frames: i32) -> Option<()> {
        let next = self.cut_after(id)?;
        let length = self.cut(id)?.length;
        let frames = frames.min(self.cut(next)?.length - 1);
        let cut = self.cut_mut(id)?;
        set_cut_length(cut, i64::from(length) + i64::from(frames));
        let rolled = cut.length - length;
        self.cut_mut(next)?.trim_start(rolled);
        Some(())
    }

    /// Splits a cut in two before one of its frames, and returns the second. What is seen does not change.
    fn split_cut(&mut self, id: Id<Cut>, frame: i32) -> Option<Id<Cut>> {
        let index = self.cut_index(id).filter(|&index| (1..self.cuts[index].length).contains(&frame))?;
        let performances = self.cuts[..=index].iter().flat_map(|cut| cut.actors.values());
        let has_actions = performances.into_iter().any(|performance| !performance.actions.is_empty());
        let first = &mut *self.cuts[index];
        let mut second = first.clone();
        // What tells of the whole cut, or of the way into it, stays with the first half.
        second.id = Id::new();
        second.name.clear();
        second.notes.clear();
        second.transition = Default::default();
        second.take = 0;
        second.takes.clear();
        first.then = Destination::Onward;
        // Both halves keep every key, which keeps the curves' shapes. Clips and lines carry on by themselves.
        let lines = &second.lines;
        let mut straddling: Vec<Line> =
            lines.iter().filter(|line| line.start < frame && line.end() > frame).cloned().collect();
        // But a line waits in its own cut, and one that runs on gives way to the next. Where either would change what
        // is said, the second half gets the lines too.
        let is_talked_over =
            |line: &Line| lines.iter().any(|other| (frame..line.end().min(second.length)).contains(&other.start));
        if !straddling.iter().any(|line| is_talked_over(line) || line.wait_in(&second).is_some_and(|wait| wait > frame))
        {
            straddling.clear();
        }
        first.length = frame;
        for performance in first.actors.values_mut() {
            performance.pose_ends = false;
        }
        let ramps = ramps_beyond(first, frame);
        first.retain_clips(|clip| clip.first_frame() < frame);
        first.ramps.extend(ramps);
        second.retain_clips(|clip| clip.first_frame() >= frame);
        // A hold ends with its cut, so both halves get it.
        for (actor, performance) in &first.actors {
            for hold in performance.holds.iter().filter(|hold| hold.end() > frame) {
                second.actors.entry(*actor).or_default().holds.insert(0, PoseHold { id: Id::new(), ..hold.clone() });
            }
        }
        for line in straddling.into_iter().rev() {
            if let Some(head) = first.line_mut(line.id) {
                head.waits = false;
                head.choices = Vec::new();
            }
            second.lines.insert(0, Line { id: Id::new(), ..line });
        }
        // A place that is set afresh would take back what a motion has travelled and turned, and would end a walk.
        for (actor, performance) in &mut second.actors {
            let has_walked = first.actors.get(actor).is_some_and(|earlier| !earlier.walks.is_empty());
            for track in [&mut performance.place.position, &mut performance.place.rotation] {
                if !track.is_keyed() || (has_walked && track.key_frames().iter().all(|key| *key < frame)) {
                    *track = Track::Unset;
                }
            }
        }
        // So would all else that an action has changed, such as who holds a prop.
        for id in tracks_of_actions(&second).into_iter().filter(|_| has_actions) {
            second.edit_track(&id, |track| {
                if track.key_frames().iter().all(|key| *key < frame) {
                    track.unset();
                }
            });
        }
        // A shot that is set afresh would be solved from where the actors have got to.
        for id in Framing::FIELDS.iter().map(|field| Group::Framing.track(field.name)) {
            if second.camera.position.is_unset() && second.track(&id).is_some_and(|track| !track.is_keyed()) {
                second.edit_track(&id, |track| track.unset());
            }
        }
        first.drop_empty_performances();
        second.drop_empty_performances();
        second.trim_start(frame);
        Some(insert_cut_at(self, index + 1, second))
    }
}

pub(super) fn remove_cut(scene: &mut Scene, id: Id<Cut>) {
    let Some(index) = scene.cut_index(id) else { return };
    if scene.enabled_cuts().all(|cut| cut.id == id) {
        scene.insert_cut(index + 1);
    }
    rearrange(scene, |scene| _ = scene.cuts.remove(index));
}

/// Changes the row of cuts. A cut that a change makes the scene's first keeps the staging that it was carrying on.
/// It has nothing to carry it from now, and everyone would stand in one spot.
fn rearrange(scene: &mut Scene, change: impl FnOnce(&mut Scene)) {
    let before = scene.clone();
    change(scene);
    let Some(first) = scene.enabled_cuts().next().map(|cut| cut.id) else { return };
    let staging = staging_of(&before, first);
    if let Some(cut) = scene.cut_mut(first) {
        set_unset_tracks(cut, staging);
    }
}

/// The places, camera and light that earlier cuts pass on to a cut.
pub(super) fn staging_of(scene: &Scene, id: Id<Cut>) -> Vec<(TrackId, Value)> {
    let earlier = || scene.cuts.iter().take_while(|cut| cut.id != id).filter(|cut| !cut.disabled);
    let mut entry = State::default();
    for cut in earlier() {
        entry.enter(cut);
        entry = state_after(scene, &entry, cut);
    }
    if let Some(cut) = scene.cut(id) {
        entry.enter(cut);
    }
    let is_staging = |id: &TrackId| {
        use Group::*;
        matches!(id.group, Place(_) | Attachment(_) | Posture(_) | Framing | Camera | Light)
            || (id.group == Moves && entry.moves != Default::default())
    };
    let mut tracks: BTreeSet<TrackId> =
        earlier().flat_map(|cut| cut.tracks()).map(|(id, _)| id).filter(is_staging).collect();
    for (actor, _) in earlier().flat_map(|cut| &cut.actors).filter(|(_, performance)| !performance.walks.is_empty()) {
        tracks.extend(["position", "rotation"].map(|name| Group::Place(*actor).track(name)));
    }
    tracks.into_iter().map(|id| (id.clone(), entry.value(&id))).collect()
}

fn insert_cut_at(scene: &mut Scene, index: usize, cut: Cut) -> Id<Cut> {
    let id = cut.id;
    scene.cuts.insert(index.min(scene.cuts.len()), cut.into());
    id
}

/// Trims and lengthens a cut.
#[ext(CutLength)]
pub impl Cut {
    /// Takes frames off the cut's start, or adds them if negative. What it holds stays put against its end.
    fn trim_start(&mut self, frames: i32) {
        let before = self.length;
        self.set("length", Value::Whole(before.saturating_sub(frames)));
        shift_cut(self, self.length - before);
    }
}

/// Sets a cut's length. A camera move that ran to the cut's last frame runs to its new one.
pub(crate) fn stretch_cut(cut: &mut Cut, frames: i32) {
    let last = cut.length - 1;
    set_cut_length(cut, frames.into());
    let to = cut.length - 1;
    for track in koma_core::document::Moves::FIELDS.iter().map(|field| Group::Moves.track(field.name)) {
        cut.edit_track(&track, |track| {
            if matches!(track.key_frames()[..], [.., before, end] if end == last && before < to) {
                track.move_key(last, to);
            }
        });
    }
}

/// Sets a cut's length, as nearly as its field allows.
pub(crate) fn set_cut_length(cut: &mut Cut, frames: i64) {
    cut.set("length", Value::Whole(frames.clamp(0, i32::MAX.into()) as i32));
}

/// Moves all that the cut holds later.
pub(super) fn shift_cut(cut: &mut Cut, frames: i32) {
    for id in cut.tracks().into_iter().map(|(id, _)| id).collect::<Vec<_>>() {
        cut.edit_track(&id, |track| track.shift(frames));
    }
    cut.for_each_clip(|clip| clip.set_start(clip.start().saturating_add(frames)));
}

/// Sets those of some tracks that the cut leaves alone.
pub(super) fn set_unset_tracks(cut: &mut Cut, values: Vec<(TrackId, Value)>) {
    for (id, value) in values {
        if cut.track(&id).is_none() {
            cut.set_value(&id, 0, value);
        }
    }
}
