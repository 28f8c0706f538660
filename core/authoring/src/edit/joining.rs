//! Makes one cut of two.

use std::collections::BTreeSet;

use easy_ext::ext;
use koma_core::base::time::Ticks;
use koma_core::document::{
    ClipId, Cut, Destination, Ease, Group, Id, Moves, Scene, State, Track, TrackId, TransitionStyle, Value,
};
use koma_core::play::{Player, SolvedAction};

use super::branching::redirect_jumps;
use super::converting::{clip_of, convert};
use super::cuts::{set_cut_length, set_unset_tracks, shift_cut};
use super::poses::end_poses_at_seam;
use super::splitting::tracks_of_actions;
use super::{CutTakes, SceneCuts, SceneWalkKeys};

/// What one cut cannot hold of two, and joining them would drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinLoss {
    /// The second cut's transition.
    Transition,
    /// The second cut's condition, where it is not the first's.
    Condition,
    /// Where the first leads.
    Destination,
    /// Jumps to the second would lead to the start of the first.
    Jumps,
    /// The second's camera path or cut-away wall, where it is not the first's.
    Camera,
}

/// Makes one cut of two.
#[ext(SceneJoining)]
pub impl Scene {
    /// What joining a cut with the next would lose.
    fn join_losses(&self, id: Id<Cut>) -> Vec<JoinLoss> {
        let Some((first, second)) = self.cut(id).zip(self.cut_after(id).and_then(|next| self.cut(next))) else {
            return Vec::new();
        };
        let is_jumped_to =
            self.enabled_cuts().flat_map(Cut::destinations).any(|then| then == Destination::Cut(second.id));
        let has_other_path =
            (second.sets_a_shot() || !second.camera_path.is_empty()) && second.camera_path != first.camera_path;
        let losses = [
            (JoinLoss::Transition, second.transition.style != TransitionStyle::Cut),
            (JoinLoss::Condition, second.condition.trim() != first.condition.trim()),
            (JoinLoss::Destination, first.then != Destination::Onward),
            (JoinLoss::Jumps, is_jumped_to),
            (JoinLoss::Camera, has_other_path || second.cutaway != first.cutaway),
        ];
        losses.into_iter().filter(|(_, is_lost)| *is_lost).map(|(loss, _)| loss).collect()
    }

    /// Adds the next cut to the end of a cut, with keys wherever the two differ. `player` is compiled from the scene.
    ///
    /// Each other take of either is joined with the other's take in use, as a take of the whole. See also [`JoinLoss`].
    fn join_cuts(&mut self, id: Id<Cut>, player: &Player) -> Option<()> {
        let next = self.cut_after(id)?;
        let mut takes = Vec::new();
        for cut in [id, next] {
            for take in self.cut(cut)?.takes.iter().map(|take| take.take) {
                let mut trial = self.clone();
                trial.cut_mut(cut)?.use_take(take);
                let joined = joined_cut(&trial, id, next, &player.of_edited_scene(&trial))?;
                takes.push(Cut { lines: joined.lines.clone(), ..joined.renewed() });
            }
        }
        let mut whole = joined_cut(self, id, next, player)?;
        // The first's takes keep their numbers, and the second's come after them.
        for (number, take) in (0..).zip(&mut takes) {
            take.take = number + u32::from(number >= whole.take);
        }
        whole.takes = takes;
        *self.cut_mut(id)? = whole;
        self.cuts.remove(self.cut_index(next)?);
        redirect_jumps(self, next, id);
        Some(())
    }
}

/// The one cut that two cuts' takes in use make.
fn joined_cut(scene: &Scene, id: Id<Cut>, next: Id<Cut>, player: &Player) -> Option<Cut> {
    let scene = &without_interrupted_intents(scene, id, next, player)?;
    let [before, after] = [id, next].map(|id| player.state(&player.moment_at(scene.cut_start(id).unwrap_or(0))));
    let mut first = Cut { takes: Vec::new(), ..scene.cut(id)?.clone() };
    let mut second = scene.cut(next)?.clone();
    let seam = first.length;
    shift_cut(&mut second, seam);
    // A new shot ends these without setting them.
    let ended = Moves::FIELDS.iter().map(|field| Group::Moves.track(field.name)).chain([
        Group::Framing.track("kind"),
        Group::Framing.track("clear"),
        Group::Camera.track("roll"),
    ]);
    if second.sets_a_shot() {
        let is_used = |id: &TrackId| first.track(id).is_some() || before.value(id) != after.value(id);
        set_unset_tracks(&mut second, ended.filter(is_used).map(|id| (id.clone(), after.value(&id))).collect());
    }
    for actor in
        second.actors.iter().filter(|(_, performance)| performance.new_face).map(|(id, _)| *id).collect::<Vec<_>>()
    {
        let shown = before.actor(actor).expressions.into_keys().chain(
            first.actors.get(&actor).into_iter().flat_map(|performance| performance.expressions.0.keys().cloned()),
        );
        set_unset_tracks(&mut second, shown.map(|name| (Group::Face(actor).track(name), Value::Number(0.0))).collect());
    }
    let last = before.during(&first, Ticks::from_frames(seam));
    end_poses_at_seam(&mut first, &mut second, |actor| last.actor(actor));
    let tracks: BTreeSet<TrackId> = first.tracks().into_iter().chain(second.tracks()).map(|(id, _)| id).collect();
    for track in tracks.iter() {
        continue_track(&mut first, track, &second, &before);
    }

    // What was trimmed away on either side of the seam would come back into the middle.
    first.retain_clips(|clip| clip.first_frame() < seam);
    // A hold ended with its cut, unless the second had the rest of it.
    for (actor, performance) in &mut first.actors {
        for hold in &mut performance.holds {
            hold.length = hold.length.min(seam.saturating_sub(hold.start));
            let later = second.actors.get_mut(actor).map(|later| &mut later.holds);
            if let Some(rest) = later.and_then(|holds| holds.extract_if(.., |rest| rest.start == hold.start).next()) {
                hold.length = rest.length;
            }
        }
    }
    second.ramps.retain(|ramp| ramp.end() > seam);
    second.for_each_clip(|clip| clip.set_start(clip.start().max(seam)));
    // A line that ran on gave way to the next cut's first.
    let next_line = second.lines.iter().map(|line| line.start).fold(i32::MAX, i32::min);
    for line in &mut first.lines {
        line.length = line.length.min(next_line.saturating_sub(line.start));
    }
    first.append_clips(&mut second);
    set_cut_length(&mut first, i64::from(seam) + i64::from(second.length));
    first.notes = [first.notes.as_str(), &second.notes].join("\n").trim().into();
    first.then = second.then;
    Some(first)
}

/// A scene in which those walks and actions of a cut are keys whose tracks the next cut sets. In one cut, keys before and
/// after them would be joined up through them.
fn without_interrupted_intents(scene: &Scene, id: Id<Cut>, next: Id<Cut>, player: &Player) -> Option<Scene> {
    let mut keyed = scene.clone();
    let set_later = tracks_of_actions(scene.cut(next)?);
    let is_overruled = |action: &&SolvedAction| {
        let is_its = |track: &TrackId| match track.group {
            Group::Place(actor) => action.involves(actor),
            _ => action.parts.keys.iter().any(|run| run.track == *track && !run.gives_back),
        };
        action.cut == id && set_later.iter().any(is_its)
    };
    let overruled: Vec<ClipId> = player.actions(id).iter().filter(is_overruled).map(clip_of).collect();
    if !overruled.is_empty() {
        convert(&mut keyed, player, overruled);
    }
    let player = &player.of_edited_scene(&keyed);
    for (actor, performance) in &scene.cut(id)?.actors {
        let later = scene.cut(next)?.actors.get(actor).map(|later| &later.place);
        if later.is_some_and(|place| place.position != Track::Unset || place.rotation != Track::Unset) {
            for walk in &performance.walks {
                keyed.walk_to_keys(player, id, walk.id);
            }
        }
    }
    keyed.cuts[scene.cut_index(next)?] = scene.cuts[scene.cut_index(next)?].clone();
    Some(keyed)
}

/// Has a track go on, from this cut's end, as it does in `second`, which is timed from this cut's start.
fn continue_track(cut: &mut Cut, id: &TrackId, second: &Cut, opening: &State) {
    let seam = cut.length;
    let range = id.field().range;
    let content = |half: &Cut| half.track(id).map(|track| (track.keys(), track.values()));
    let is_constant = |half: &Cut| half.track(id).is_none_or(|track| !track.is_keyed());
    let same_value = second.track(id).is_none_or(|track| track.values() == [opening.value(id)]);
    if content(cut) == content(second) || (is_constant(cut) && is_constant(second) && same_value) {
        return;
    }
    let mut later = second.clone();
    later.edit_track(id, |track| track.pin(seam, range));
    let keys = later.track(id).map(|track| track.keys()).unwrap_or_default();
    let last = seam - i32::from(!keys.is_empty());
    set_unset_tracks(cut, vec![(id.clone(), opening.value(id))]);
    cut.edit_track(id, |track| {
        if keys.is_empty() && track.key_frames().iter().all(|frame| *frame <= last) {
            return;
        }
        track.pin(last, range);
        track.set_ease(last, Ease::Hold);
        for frame in track.key_frames() {
            if frame > last {
                track.remove_key(frame);
            }
        }
        for key in keys.iter().filter(|key| key.frame >= seam) {
            track.key(key.frame, key.value.clone());
            track.set_ease(key.frame, key.ease);
        }
    });
}
