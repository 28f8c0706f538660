//! Gives an actor a whole pose, and ends one. A pose is an actor's turned bones and their hand shapes.

use std::collections::{BTreeMap, BTreeSet};

use easy_ext::ext;
use glam::Vec3;
use koma_core::base::time::Ticks;
use koma_core::document::{Actor, ActorState, Cut, Group, HandShape, Id, TrackId, Value};

use super::CutKeying;
use super::cuts::set_unset_tracks;

/// The tracks of the hand shapes: left, then right.
const HANDS: [&str; 2] = ["left_hand", "right_hand"];

/// A track that holds part of a pose.
#[derive(Clone, Debug, PartialEq)]
pub struct PosedTrack {
    /// The track.
    pub track: TrackId,
    /// The value that it has.
    pub value: Value,
}

impl PosedTrack {
    /// The tracks by which an actor differs from their motions.
    pub fn all(actor: Id<Actor>, state: &ActorState) -> Vec<Self> {
        let bones = state.pose.iter().map(|(key, turn)| (Group::Pose(actor).track(key), Value::Vector(*turn)));
        let hands = hand_tracks(actor, [state.acting.left_hand, state.acting.right_hand]);
        let tracks = bones.chain(hands).map(|(track, value)| Self { track, value });
        tracks.filter(|posed| posed.value != posed.unposed()).collect()
    }

    /// Those of them that carry on into a cut from an earlier one. `state` is the actor's on any frame of the cut.
    pub fn carried_into(cut: &Cut, actor: Id<Actor>, state: &ActorState) -> Vec<Self> {
        let mut tracks = Self::all(actor, state);
        tracks.retain(|posed| cut.track(&posed.track).is_none());
        tracks
    }

    /// Whether a cut sets the track.
    pub fn is_set_in(&self, cut: &Cut) -> bool {
        match self.track.group {
            // It is asked of cut after cut, and this allocates nothing.
            Group::Pose(actor) => {
                cut.actors.get(&actor).is_some_and(|performance| performance.pose.0.contains_key(&self.track.name))
            }
            _ => cut.track(&self.track).is_some(),
        }
    }

    /// The value that leaves the body to its motions.
    fn unposed(&self) -> Value {
        (self.track.field().default)()
    }
}

fn hand_tracks(actor: Id<Actor>, shapes: [HandShape; 2]) -> impl Iterator<Item = (TrackId, Value)> {
    let tracks = HANDS.map(|name| Group::Acting(actor).track(name));
    tracks.into_iter().zip(shapes.map(|shape| Value::Choice(shape as usize)))
}

/// Sets and ends whole poses.
#[ext(CutPosing)]
pub impl Cut {
    /// The frames of an actor's pose keys, in order.
    fn pose_key_frames(&self, actor: Id<Actor>) -> Vec<i32> {
        let mut frames: Vec<i32> =
            self.tracks_of(Group::Pose(actor)).flat_map(|(_, track)| track.key_frames()).collect();
        frames.sort_unstable();
        frames.dedup();
        frames
    }

    /// Turns bones and shapes both hands. `current` is the actor on that frame. If the pose has keys, all of it is keyed.
    fn set_pose(
        &mut self,
        actor: Id<Actor>,
        frame: i32,
        current: &ActorState,
        turns: Vec<(String, Vec3)>,
        hand_shapes: [HandShape; 2],
    ) {
        let keys = self.pose_key_frames(actor);
        let before = keys.iter().rfind(|key| **key < frame);
        let after = keys.iter().find(|key| **key > frame);
        self.set_turns(actor, frame, &current.pose, turns);
        let old_hands = hand_tracks(actor, [current.acting.left_hand, current.acting.right_hand]);
        for ((track, old), (_, new)) in old_hands.zip(hand_tracks(actor, hand_shapes)) {
            if old == new {
                continue;
            }
            // The poses on the keys to either side keep their hands.
            for &key in before.into_iter().chain(after) {
                let there = self.track(&track).and_then(|hand| hand.value_at(Ticks::from_frames(key)));
                self.key_value(&track, key, there.unwrap_or_else(|| old.clone()));
            }
            self.set_value(&track, frame, new);
        }
    }

    /// Ends what carries on into the cut of an earlier cut's pose, from its first frame. `state` is the actor's in the cut.
    fn end_carried_pose(&mut self, actor: Id<Actor>, state: &ActorState) {
        let carried = PosedTrack::carried_into(self, actor, state);
        set_unset_tracks(self, carried.into_iter().map(|posed| (posed.track.clone(), posed.unposed())).collect());
    }

    /// Eases a pose back to the motion over some frames, and returns the frame on which it is gone. `state` is the actor's on `frame`.
    ///
    /// It is gone on `frame`, unless it has a key there, from which the ease then starts. Keys after the ease stay.
    fn end_pose(&mut self, actor: Id<Actor>, frame: i32, ease_frames: i32, state: &ActorState) -> i32 {
        let keys = self.pose_key_frames(actor);
        let (from, to) = if keys.contains(&frame) {
            let next = keys.iter().find(|key| **key > frame).map_or(self.length, |next| (next - 1).min(self.length));
            (frame, frame.saturating_add(ease_frames).min(next).max(frame + 1))
        } else {
            let last = keys.iter().rfind(|key| **key < frame).copied().unwrap_or(0);
            (frame.saturating_sub(ease_frames).max(last).max(0), frame)
        };
        let mut tracks: BTreeMap<TrackId, Value> =
            PosedTrack::all(actor, state).into_iter().map(|posed| (posed.track, posed.value)).collect();
        // A bone that is only passing through its motion's pose must stay there too.
        for (name, _) in self.tracks_of(Group::Pose(actor)).filter(|(_, track)| track.is_keyed()) {
            tracks.entry(Group::Pose(actor).track(name)).or_insert(Value::Vector(Vec3::ZERO));
        }
        set_unset_tracks(self, tracks.clone().into_iter().collect());
        for id in tracks.keys() {
            if from < to {
                self.edit_track(id, |track| track.pin(from, id.field().range));
            }
            self.set_value(id, to, (id.field().default)());
        }
        to
    }

    /// Sets whether an actor's pose ends with the cut.
    fn keep_pose_to_cut(&mut self, actor: Id<Actor>, is_kept: bool) {
        self.actors.entry(actor).or_default().pose_ends = is_kept;
        self.drop_empty_performances();
    }
}

/// Has `second` end by its tracks the poses that end with `first`, so that the two can be one cut. `last` gives an actor as
/// `first` ends.
pub(super) fn end_poses_at_seam(first: &mut Cut, second: &mut Cut, last: impl Fn(Id<Actor>) -> ActorState) {
    for actor in first.actors.keys().chain(second.actors.keys()).copied().collect::<BTreeSet<_>>() {
        if first.ends_pose_of(actor) {
            second.end_carried_pose(actor, &last(actor));
        }
        first.keep_pose_to_cut(actor, second.ends_pose_of(actor));
    }
}
