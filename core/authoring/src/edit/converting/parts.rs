//! Writes into a scene the keys, clips and effects that actions and walks are played as.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use koma_core::document::{
    Actor, Clip, ClipId, Cut, Group, Id, Key, MotionClip, MotionLayer, MotionSource, Pin, Posture, Scene, TrackId,
    Unit, Value,
};
use koma_core::play::{Player, SolvedWalk, WalkFault};

use super::splicing::{splice, thinned};
use super::{Chosen, clip_of};
use crate::edit::SceneItems;
use crate::edit::cuts::set_unset_tracks;

/// How far the keys may stray, in metres and in degrees.
const POSITION_TOLERANCE: f32 = 0.002;
const ROTATION_TOLERANCE: f32 = 0.15;

/// One of the cuts that a scene plays. The frames that its methods take are on its action's clock.
#[derive(Clone, Copy)]
struct PlayedCut<'a> {
    player: &'a Player,
    cut: &'a Cut,
    /// Its first frame in the scene.
    start: i64,
}

fn played_cuts(player: &Player) -> impl Iterator<Item = PlayedCut<'_>> {
    player.scene().timed_cuts().map(move |(start, cut)| PlayedCut { player, cut, start })
}

/// A scene with the chosen actions and walks replaced by all that they come to, apart from their pins.
pub(super) fn without_intents(scene: &Scene, player: &Player, chosen: &Chosen) -> Scene {
    let mut keyed = scene.clone();
    let mut tracks = BTreeSet::new();
    let mut clips = Vec::new();
    for played in played_cuts(player) {
        let spans = played.spans(chosen);
        // The cut after the last may have interrupted them.
        let earlier = std::mem::replace(&mut tracks, spans.keys().cloned().collect());
        if let Some(cut) = played.has_any(chosen).then(|| keyed.cut_mut(played.cut.id)).flatten() {
            cut.retain_clips(|clip| !chosen.0.contains(&clip.clip_id()));
            for (id, spans) in &spans {
                played.copy_keys(cut, id, spans);
            }
        }
        played.keep_opening(&mut keyed, &earlier);
        played.end_stopped_clips(&mut keyed, &mut clips);
        if played.has_any(chosen) {
            clips.extend(played.add_clips(&mut keyed, chosen));
            played.fix_starts(&mut keyed, chosen);
        }
    }
    keyed
}

/// Adds the chosen actions' pins, and returns their ids.
pub(super) fn add_pins(scene: &mut Scene, player: &Player, chosen: &Chosen) -> Vec<Id<Pin>> {
    let mut ids = Vec::new();
    for played in played_cuts(player) {
        for action in chosen.actions(player, played.cut.id) {
            for (actor, pin) in &action.parts.pins {
                ids.extend(played.add(scene, Some(*actor), pin.clone(), action.elapsed).map(|()| pin.id));
            }
        }
    }
    ids
}

impl PlayedCut<'_> {
    fn has_any(self, chosen: &Chosen) -> bool {
        chosen.actions(self.player, self.cut.id).next().is_some() || !chosen.walks(self.player, self.cut.id).is_empty()
    }

    /// The frames through which the chosen have each track, in order and apart.
    fn spans(self, chosen: &Chosen) -> BTreeMap<TrackId, Vec<RangeInclusive<i32>>> {
        let mut all: Vec<(i32, i32, TrackId)> = Vec::new();
        for action in chosen.actions(self.player, self.cut.id) {
            all.extend(action.parts.keys.iter().filter_map(|run| {
                let (first, last) = run.keys.first().zip(run.keys.last())?;
                Some((first.frame - action.elapsed, last.frame - action.elapsed, run.track.clone()))
            }));
        }
        for walk in chosen.walks(self.player, self.cut.id).iter().filter(|walk| walk.fault != Some(WalkFault::Carried))
        {
            let tracks = ["position", "rotation"].map(|name| Group::Place(walk.actor).track(name));
            all.extend(tracks.map(|track| (walk.start.saturating_sub(1), walk.end(), track)));
        }
        all.sort();
        let mut spans: BTreeMap<TrackId, Vec<RangeInclusive<i32>>> = BTreeMap::new();
        for (first, last, track) in all.into_iter().filter(|(_, last, _)| *last >= 0) {
            let spans = spans.entry(track).or_default();
            match spans.last_mut().filter(|span| *span.end() >= first) {
                Some(span) => *span = *span.start()..=last.max(*span.end()),
                None => spans.push(first.max(0)..=last),
            }
        }
        spans
    }

    /// Gives a cut the keys that a track is played with through some spans.
    fn copy_keys(self, cut: &mut Cut, id: &TrackId, spans: &[RangeInclusive<i32>]) {
        let clock = self.player.clock(cut.id);
        let seam = clock.action_frame(cut.length);
        let mut played = self.player.played(cut.id).clone();
        let opening = self.player.state_of(id.group.actor(), self.start).value(id);
        let tolerance = if id.field().unit == Unit::Degrees { ROTATION_TOLERANCE } else { POSITION_TOLERANCE };
        for span in spans {
            // The next cut goes on from the very value that this one ends with.
            let edges = [*span.start(), seam.clamp(*span.start(), *span.end()), *span.end()];
            played.edit_track(id, |track| {
                for edge in edges {
                    track.pin(edge, id.field().range);
                }
            });
            let Some(all) = played.track(id).map(|track| track.keys()) else { return };
            let mut keys: Vec<Key<Value>> = Vec::new();
            for half in edges.windows(2) {
                let within: Vec<_> =
                    all.iter().filter(|key| (half[0]..=half[1]).contains(&key.frame)).cloned().collect();
                keys.extend(thinned(&within, tolerance));
            }
            let real = |frame: i32| if id.group.is_action() { clock.real_frame(frame) } else { frame };
            let keys: Vec<_> = keys.into_iter().map(|key| Key::new(real(key.frame), key.value, key.ease)).collect();
            splice(cut, id, &keys, Some(opening.clone()));
        }
    }

    /// Has the cut open as it did, in some tracks and in their actors' postures. An action that it interrupted was finished at once.
    fn keep_opening(self, scene: &mut Scene, tracks: &BTreeSet<TrackId>) {
        let actors = tracks.iter().filter_map(|track| track.group.actor());
        let postures =
            actors.flat_map(|actor| Posture::FIELDS.iter().map(move |field| Group::Posture(actor).track(field.name)));
        // Postures come second, since setting a place stands an actor up.
        for tracks in [tracks.clone(), postures.collect()].into_iter().filter(|tracks| !tracks.is_empty()) {
            let [old, new] = [self.player, &self.player.of_edited_scene(scene)]
                .map(|player| player.state(&player.moment_at(self.start)));
            let has_changed = |id: &TrackId| match (old.value(id), new.value(id)) {
                (Value::Vector(old), Value::Vector(new)) => old.distance(new) > POSITION_TOLERANCE,
                (old, new) => old != new,
            };
            let lost: Vec<_> = tracks.into_iter().filter(has_changed).map(|id| (id.clone(), old.value(&id))).collect();
            if let Some(cut) = (!lost.is_empty()).then(|| scene.cut_mut(self.cut.id)).flatten() {
                set_unset_tracks(cut, lost);
            }
        }
    }

    /// Ends those of the added clips that the cut stopped by placing their actor afresh, and forgets all that are over.
    fn end_stopped_clips(self, scene: &mut Scene, clips: &mut Vec<(Id<Actor>, MotionClip)>) {
        if clips.is_empty() {
            return;
        }
        let keyed = self.player.of_edited_scene(scene);
        clips.retain(|(actor, clip)| {
            let [was_playing, is_playing] = [self.player, &keyed].map(|player| {
                player.playing(&player.moment_at(self.start), *actor).iter().any(|playing| playing.clip.id == clip.id)
            });
            if let Some(cut) = (is_playing && !was_playing).then(|| scene.cut_mut(self.cut.id)).flatten() {
                let end = MotionClip { source: MotionSource::Nothing, mask: clip.mask, ..MotionClip::default() };
                cut.actors.entry(*actor).or_default().motions.insert(0, end);
            }
            was_playing
        });
    }

    /// A clip's start and length on the timeline.
    fn retime(self, clip: &mut dyn Clip, start: i32) {
        let clock = self.player.clock(self.cut.id);
        clip.set_start(clock.real_frame(start));
        if let Some(length) = clip.length().filter(|length| *length > 0) {
            clip.set_length(clock.real_frame(start.saturating_add(length)).saturating_sub(clip.start()).max(1));
        }
    }

    /// Adds a clip that is timed from `elapsed` frames before the cut, unless it is another cut's to start.
    fn add(self, scene: &mut Scene, owner: Option<Id<Actor>>, mut clip: impl Clip, elapsed: i32) -> Option<()> {
        let start = clip.start().saturating_sub(elapsed);
        let first = clip.first_frame().saturating_sub(elapsed);
        self.retime(&mut clip, start);
        let is_last = self.start + i64::from(self.cut.length) == self.player.length();
        let is_ours = (elapsed == 0 || first >= 0) && (clip.first_frame() < self.cut.length || is_last);
        clip.insert_into(is_ours.then(|| scene.cut_mut(self.cut.id))??, owner)
    }

    /// Adds the clips, the gaits and the effects that start in the cut. Returns the clips and the gaits.
    fn add_clips(self, scene: &mut Scene, chosen: &Chosen) -> Vec<(Id<Actor>, MotionClip)> {
        let mut added = Vec::new();
        for walk in chosen.walks(self.player, self.cut.id) {
            let can_walk = self.player.rig(walk.actor).is_some_and(|rig| rig.model().humanoid.is_some());
            if can_walk && walk.has_gait && walk.steps.len() > 1 {
                let gait = walk.gait_clip(scene.new_clip(0).fade_out);
                if gait.start >= 0 || walk.cut == self.cut.id {
                    added.extend(self.add(scene, Some(walk.actor), gait.clone(), 0).map(|()| (walk.actor, gait)));
                }
                self.keep_put_off(scene, walk);
            }
        }
        for action in chosen.actions(self.player, self.cut.id) {
            for (actor, clip) in &action.parts.clips {
                added.extend(
                    self.add(scene, Some(*actor), clip.clone(), action.elapsed).map(|()| (*actor, clip.clone())),
                );
            }
            for cue in &action.parts.effects {
                self.add(scene, None, cue.clone(), action.elapsed);
            }
        }
        added
    }

    /// The artist's clips that start during a walk are played as it leaves room for them, and now stay so.
    fn keep_put_off(self, scene: &mut Scene, walk: &SolvedWalk) {
        let played = self.player.played(self.cut.id).actors.get(&walk.actor);
        let during =
            |clip: &&MotionClip| clip.layer() == MotionLayer::BASE && (walk.start..walk.end()).contains(&clip.start);
        let spans = self.player.clip_spans(self.cut.id, walk.actor);
        for id in played.iter().flat_map(|performance| &performance.motions).filter(during).map(|clip| clip.id) {
            let Some(mut clip) = spans.iter().find(|span| span.clip.id == id).map(|span| span.clip.clone()) else {
                continue;
            };
            let start = clip.start;
            self.retime(&mut clip, start);
            self.move_clip(scene, &clip, self.start + i64::from(clip.start));
        }
    }

    /// Puts a clip in the place of the one with its id, on a frame of the scene.
    fn move_clip(self, scene: &mut Scene, clip: &dyn Clip, frame: i64) -> Option<()> {
        let (cut, start) = scene.cut_at(frame.max(self.start))?;
        let home = scene.cut_mut(self.cut.id)?;
        let owner = home.owner_of(clip.clip_id())?;
        home.retain_clips(|other| other.clip_id() != clip.clip_id());
        let mut moved = clip.boxed();
        moved.set_start(start + (frame - self.start).min(0) as i32);
        moved.insert_into(scene.cut_mut(cut)?, Some(owner))
    }

    /// Moves the cut's actions and walks that waited for the chosen, or for those in turn, to the frames on which they began.
    fn fix_starts(self, scene: &mut Scene, chosen: &Chosen) {
        let cast = || self.player.scene().actors.iter().map(|actor| actor.id);
        let actions = self.player.actions(self.cut.id).iter();
        let mut intents: Vec<(i32, ClipId, Vec<Id<Actor>>)> = actions
            .map(|action| (action.start, clip_of(action), cast().filter(|actor| action.involves(*actor)).collect()))
            .collect();
        let walks = self.player.walks(self.cut.id).iter();
        intents.extend(walks.map(|walk| (walk.start, ClipId::Walk(walk.id), vec![walk.actor])));
        intents.sort_by_key(|(start, ..)| *start);

        let mut waited_for = BTreeSet::new();
        let mut seen = Vec::new();
        for (start, id, actors) in intents {
            if chosen.0.contains(&id) {
                waited_for.extend(actors);
            } else if !seen.contains(&id) && actors.iter().any(|actor| waited_for.contains(actor)) {
                waited_for.extend(actors);
                let frame = self.player.frame_of_action(self.cut.id, start);
                if let Some(clip) = self.cut.clip(id).filter(|clip| self.start + i64::from(clip.start()) < frame) {
                    self.move_clip(scene, clip, frame);
                }
            }
            // A walk that someone gets up for comes twice.
            seen.push(id);
        }
    }
}
