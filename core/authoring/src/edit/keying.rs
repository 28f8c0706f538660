//! Setting several tracks of a cut as one change.

use std::collections::{BTreeMap, BTreeSet};

use easy_ext::ext;
use glam::Vec3;
use koma_core::base::rounded;
use koma_core::document::{Actor, Cut, Ease, Field, Fields, Group, Id, State, TrackId, Value};

/// A change of one track's value at some frame.
#[derive(Clone, Debug)]
pub struct TrackChange {
    /// The track that changes.
    pub track: TrackId,
    /// The value that it has at that frame.
    pub old: Value,
    /// The value that it is to have.
    pub new: Value,
}

/// Sets several tracks as one change.
#[ext(CutKeying)]
pub impl Cut {
    /// Sets each field of a group that differs from `current`, its value at that frame. If any has keys, all are keyed.
    fn set_fields(&mut self, group: Group, frame: i32, values: &dyn Fields, current: &dyn Fields) {
        let change = |field: &Field| {
            Some(TrackChange {
                track: group.track(field.name),
                old: current.get(field.name)?,
                new: values.get(field.name)?,
            })
        };
        set_together(
            self,
            frame,
            group.fields().iter().filter_map(change).filter(|change| change.old != change.new).collect(),
        );
    }

    /// Gives an actor's face exactly these weights, by [`koma_core::document::FaceTrack`]. `current` is what it has at
    /// that frame.
    fn set_face(
        &mut self,
        actor: Id<Actor>,
        frame: i32,
        current: &BTreeMap<String, f32>,
        weights: &BTreeMap<String, f32>,
    ) {
        let value =
            |weights: &BTreeMap<String, f32>, name: &String| Value::Number(weights.get(name).copied().unwrap_or(0.0));
        let showing = current.iter().chain(weights).filter(|(_, weight)| **weight != 0.0).map(|(name, _)| name);
        let change = |name: &String| TrackChange {
            track: Group::Face(actor).track(name),
            old: value(current, name),
            new: value(weights, name),
        };
        set_together(self, frame, showing.collect::<BTreeSet<_>>().into_iter().map(change).collect());
        if let Some(performance) = self.actors.get_mut(&actor) {
            performance.new_face = !performance.expressions.0.is_empty();
        }
    }

    /// As [`Self::set_face`], with a key on that frame. The face stays as it was until `lead` frames before, unless it has
    /// a key nearer than that.
    fn key_face(
        &mut self,
        actor: Id<Actor>,
        [frame, lead]: [i32; 2],
        current: &BTreeMap<String, f32>,
        weights: &BTreeMap<String, f32>,
    ) {
        let weight = |weights: &BTreeMap<String, f32>, name: &String| weights.get(name).copied().unwrap_or(0.0);
        let showing = current.iter().chain(weights).filter(|(_, weight)| **weight != 0.0).map(|(name, _)| name);
        let tracks: BTreeMap<&String, TrackId> = showing.map(|name| (name, Group::Face(actor).track(name))).collect();
        let from = frame.saturating_sub(lead).max(0);
        let mut keys = tracks.values().filter_map(|track| self.track(track)).flat_map(|track| track.key_frames());
        if !keys.any(|at| (from..=frame).contains(&at)) {
            let held = |(name, track): (&&String, &TrackId)| (track.clone(), Value::Number(weight(current, name)));
            set_together(
                self,
                from,
                tracks
                    .iter()
                    .map(held)
                    .map(|(track, value)| TrackChange { track, old: value.clone(), new: value })
                    .collect(),
            );
            for (track, value) in tracks.iter().map(held) {
                self.key_value(&track, from, value);
            }
        }
        self.set_face(actor, frame, current, weights);
    }

    /// Turns some of an actor's bones. `current` is all their turns at that frame. If the pose has keys, it is keyed whole.
    fn set_turns(
        &mut self,
        actor: Id<Actor>,
        frame: i32,
        current: &BTreeMap<String, Vec3>,
        turns: Vec<(String, Vec3)>,
    ) {
        let is_keyed =
            |name: &String| self.track(&Group::Pose(actor).track(name)).is_some_and(|track| track.is_keyed());
        let mut all: BTreeMap<String, Vec3> = current.clone().into_iter().filter(|(name, _)| is_keyed(name)).collect();
        all.extend(turns.into_iter().map(|(name, turn)| (name, turn.map(rounded))));
        let change = |(name, turn): (String, Vec3)| {
            let old = current.get(&name).copied().unwrap_or_default();
            TrackChange { track: Group::Pose(actor).track(name), old: Value::Vector(old), new: Value::Vector(turn) }
        };
        set_together(self, frame, all.into_iter().map(change).collect());
    }

    /// Makes changes that happen all at once on a frame, such as picking something up. If any of the tracks has keys,
    /// all are keyed, and hold until then.
    fn switch_together(&mut self, frame: i32, changes: Vec<TrackChange>) {
        let tracks: Vec<TrackId> = changes.iter().map(|change| change.track.clone()).collect();
        set_together(self, frame, changes);
        for id in &tracks {
            self.edit_track(id, |track| {
                if let Some(before) = track.key_frames().into_iter().rfind(|at| *at < frame) {
                    track.set_ease(before, Ease::Hold);
                }
            });
        }
    }

    /// Turns what an edit set for the whole cut into keys: the old value on the cut's first frame, and the new one on
    /// `frame`. `before` is the cut as the edit found it, and `old` its state on that frame.
    fn key_changes(&mut self, before: &Self, old: &State, frame: i32) {
        let fixed = self.tracks().into_iter().filter(|(_, track)| !track.is_keyed());
        let values = fixed.filter_map(|(id, track)| Some((track.values().pop()?, id)));
        let had_no_keys = |id: &TrackId| before.track(id).is_none_or(|track| !track.is_keyed());
        for (value, id) in values.filter(|(value, id)| *value != old.value(id) && had_no_keys(id)).collect::<Vec<_>>() {
            self.key_value(&id, 0, old.value(&id));
            self.key_value(&id, frame, value);
        }
    }
}

/// Some tracks, and any whose keys on a frame make no sense without theirs: a place is counted from its holder.
pub(super) fn keyed_with(cut: &Cut, tracks: &[TrackId], frame: i32) -> BTreeSet<TrackId> {
    let places = tracks.iter().flat_map(|track| match track.group {
        Group::Attachment(actor) if track.name == "holder" => {
            ["position", "rotation"].map(|name| Group::Place(actor).track(name)).into()
        }
        _ => Vec::new(),
    });
    let is_keyed = |id: &TrackId| cut.track(id).is_some_and(|track| track.key_frames().contains(&frame));
    places.filter(is_keyed).chain(tracks.iter().cloned()).collect()
}

/// Makes changes that belong together.
///
/// If any of the tracks has keys, the others are keyed beside them, so that what those keys show does not change.
fn set_together(cut: &mut Cut, frame: i32, changes: Vec<TrackChange>) {
    let keys_of = |cut: &Cut, id: &TrackId| cut.track(id).map(|track| track.key_frames()).unwrap_or_default();
    let keyed: Vec<i32> = changes.iter().flat_map(|change| keys_of(cut, &change.track)).collect();
    let neighbours = [keyed.iter().filter(|&&key| key < frame).max(), keyed.iter().filter(|&&key| key > frame).min()];
    for TrackChange { track: id, old, new } in changes {
        if keys_of(cut, &id).is_empty() {
            for &key in neighbours.into_iter().flatten() {
                cut.key_value(&id, key, old.clone());
            }
        }
        cut.set_value(&id, frame, new);
    }
}
