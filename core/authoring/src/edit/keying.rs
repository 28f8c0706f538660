//! Setting several tracks of a cut as one change.

use std::collections::{BTreeMap, BTreeSet};

use easy_ext::ext;
use glam::Vec3;
use koma_core::document::{Actor, Cut, Ease, Field, Fields, Group, Id, State, TrackId, Value};

/// Sets several tracks as one change.
#[ext(CutKeying)]
pub impl Cut {
    /// Sets each field of a group that differs from `current`, its value at that frame; see [`Self::set_together`].
    fn set_fields(&mut self, group: Group, frame: i32, values: &dyn Fields, current: &dyn Fields) {
        let change = |field: &Field| Some((group.track(field.name), current.get(field.name)?, values.get(field.name)?));
        self.set_together(frame, group.fields().iter().filter_map(change).filter(|(_, old, new)| old != new).collect());
    }

    /// Gives an actor's face exactly these weights, by [`koma_core::document::FaceTrack`]. `current` is what it has at that frame.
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
        let change = |name: &String| (Group::Face(actor).track(name), value(current, name), value(weights, name));
        self.set_together(frame, showing.collect::<BTreeSet<_>>().into_iter().map(change).collect());
        self.actors.get_mut(&actor).into_iter().for_each(|own| own.new_face = !own.expressions.0.is_empty());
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
        let mut keys = tracks.values().filter_map(|track| self.track(track)).flat_map(|track| track.keys());
        if !keys.any(|key| (from..=frame).contains(&key.0)) {
            let held = |(name, track): (&&String, &TrackId)| (track.clone(), Value::Number(weight(current, name)));
            self.set_together(
                from,
                tracks.iter().map(held).map(|(track, value)| (track, value.clone(), value)).collect(),
            );
            tracks.iter().map(held).for_each(|(track, value)| self.key_value(&track, from, value));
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
            |name: &String| self.track(&Group::Pose(actor).track(name)).is_some_and(|own| !own.keys().is_empty());
        let mut all: BTreeMap<String, Vec3> = current.clone().into_iter().filter(|(name, _)| is_keyed(name)).collect();
        all.extend(turns.into_iter().map(|(name, turn)| (name, turn.map(koma_core::base::rounded))));
        let change = |(name, turn): (String, Vec3)| {
            let old = current.get(&name).copied().unwrap_or_default();
            (Group::Pose(actor).track(name), Value::Vector(old), Value::Vector(turn))
        };
        self.set_together(frame, all.into_iter().map(change).collect());
    }

    /// As [`Self::set_together`], for changes that happen all at once on that frame, such as picking something up.
    fn switch_together(&mut self, frame: i32, changes: Vec<(TrackId, Value, Value)>) {
        let tracks: Vec<TrackId> = changes.iter().map(|(id, ..)| id.clone()).collect();
        self.set_together(frame, changes);
        for id in &tracks {
            self.edit_track(id, |track| {
                let before = track.keys().into_iter().rfind(|key| key.0 < frame);
                before.into_iter().for_each(|key| track.set_ease(key.0, Ease::Hold));
            });
        }
    }

    /// Turns what an edit set for the whole cut into keys: the old value on the cut's first frame, and the new one on
    /// `frame`. `before` is the cut as the edit found it, and `old` its state on that frame.
    fn key_changes(&mut self, before: &Self, old: &State, frame: i32) {
        let fixed = self.tracks().into_iter().filter(|(_, track)| track.keys().is_empty());
        let values = fixed.filter_map(|(id, track)| Some((track.values().pop()?, id)));
        let had_no_keys = |id: &TrackId| before.track(id).is_none_or(|track| track.keys().is_empty());
        for (value, id) in values.filter(|(value, id)| *value != old.value(id) && had_no_keys(id)).collect::<Vec<_>>() {
            self.key_value(&id, 0, old.value(&id));
            self.key_value(&id, frame, value);
        }
    }
}

#[ext(CutKeyingInternal)]
pub(super) impl Cut {
    /// Some tracks, and any whose keys on a frame make no sense without theirs: a place is counted from its holder.
    fn keyed_with(&self, tracks: &[TrackId], frame: i32) -> BTreeSet<TrackId> {
        let places = tracks.iter().flat_map(|track| match track.group {
            Group::Attachment(actor) if track.name == "holder" => {
                ["position", "rotation"].map(|name| Group::Place(actor).track(name)).into()
            }
            _ => Vec::new(),
        });
        let is_keyed = |id: &TrackId| self.track(id).is_some_and(|own| own.keys().iter().any(|key| key.0 == frame));
        places.filter(is_keyed).chain(tracks.iter().cloned()).collect()
    }

    /// Makes changes that belong together, each a track with its value at that frame and its new one.
    ///
    /// If any of the tracks has keys, the others are keyed beside them, so that what those keys show does not change.
    fn set_together(&mut self, frame: i32, changes: Vec<(TrackId, Value, Value)>) {
        let keys_of = |cut: &Self, id: &TrackId| cut.track(id).map(|track| track.keys()).unwrap_or_default();
        let keyed: Vec<i32> = changes.iter().flat_map(|(id, ..)| keys_of(self, id)).map(|key| key.0).collect();
        let neighbours =
            [keyed.iter().filter(|&&key| key < frame).max(), keyed.iter().filter(|&&key| key > frame).min()];
        for (id, old, new) in changes {
            if keys_of(self, &id).is_empty() {
                neighbours.into_iter().flatten().for_each(|&key| self.key_value(&id, key, old.clone()));
            }
            self.set_value(&id, frame, new);
        }
    }
}
