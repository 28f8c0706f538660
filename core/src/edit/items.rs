//! Adding, moving and removing the things in a scene.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use crate::document::{
    Actor, Cut, Ease, Field, Fields, Group, Id, Item, Line, MotionClip, MotionSource, Project, Scene, TrackId, Value,
};

/// How long a motion that starts inside a cut takes to fade in, in seconds.
const FADE: f64 = 0.25;
/// Seconds that a line stays after its voice has ended.
const BREATH: f64 = 0.25;

impl Scene {
    /// Starts a motion on the whole body at a frame of a cut, in place of any that starts there.
    pub fn start_motion(
        &mut self,
        cut: Id<Cut>,
        actor: Id<Actor>,
        frame: i32,
        source: MotionSource,
    ) -> Option<Id<MotionClip>> {
        let mut clip = self.new_clip(frame);
        clip.set_source(source);
        self.add_clip(cut, actor, clip)
    }

    /// A clip with the usual fades for a frame.
    pub fn new_clip(&self, frame: i32) -> MotionClip {
        let fade_out = self.rate.frames_in(FADE);
        // On a cut's first frame the change of shot hides the change of pose.
        MotionClip { start: frame, fade: if frame == 0 { 0 } else { fade_out }, fade_out, ..MotionClip::default() }
    }

    /// Adds a copy of a clip, in place of any that starts with it on its layer.
    pub fn add_clip(&mut self, cut: Id<Cut>, actor: Id<Actor>, clip: MotionClip) -> Option<Id<MotionClip>> {
        let (id, motions) = (Id::new(), &mut self.cut_mut(cut)?.actors.entry(actor).or_default().motions);
        motions.retain(|other| (other.start, other.layer()) != (clip.start, clip.layer()));
        motions.insert(motions.partition_point(|other| other.start <= clip.start), MotionClip { id, ..clip });
        Some(id)
    }

    /// Adds an empty line that lasts from a frame of a cut until the cut's next line or its end.
    ///
    /// It ends the line being said there. If that one starts on the same frame, the two share its time.
    pub fn add_line(&mut self, cut: Id<Cut>, speaker: Option<Id<Actor>>, frame: i32) -> Option<Id<Line>> {
        let cut = self.cut_mut(cut)?;
        let running =
            cut.lines.iter_mut().rfind(|line| line.start <= frame && frame < line.start.saturating_add(line.length));
        let frame = running.map_or(frame, |line| {
            let shown = line.length.min(cut.length.saturating_sub(line.start));
            line.length = if line.start == frame { shown / 2 } else { frame.saturating_sub(line.start) }.max(1);
            line.start.saturating_add(line.length).min(cut.length - 1)
        });
        let end = cut.lines.iter().map(|line| line.start).filter(|&start| start > frame).fold(cut.length, i32::min);
        let line = Line { speaker, start: frame, length: end.saturating_sub(frame).max(1), ..Line::default() };
        let id = line.id;
        cut.lines.insert(cut.lines.partition_point(|other| other.start <= frame), line);
        Some(id)
    }

    /// Makes a line last as long as its voice, and a breath. The lines after it make way, and the cut grows to hold them.
    pub fn fit_line(&mut self, cut: Id<Cut>, line: Id<Line>, seconds: f64) -> Option<()> {
        let length = self.rate.frames_in(seconds + BREATH);
        let cut = self.cut_mut(cut)?;
        let line = cut.line_mut(line)?;
        let old_end = line.start.saturating_add(line.length);
        line.set("length", Value::Whole(length));
        let (id, mut end, length) = (line.id, line.start.saturating_add(line.length), cut.length);
        let follows = |other: &&mut Line| other.id != id && (old_end..length).contains(&other.start);
        let push = cut.lines.iter_mut().filter(follows).map(|next| end.saturating_sub(next.start)).fold(0, i32::max);
        for next in cut.lines.iter_mut().filter(follows).filter(|_| push > 0) {
            next.start = next.start.saturating_add(push);
            end = end.max(next.start.saturating_add(next.length));
        }
        cut.set("length", Value::Whole(length.max(end)));
        Some(())
    }

    /// Moves a clip, a line or keys to a frame of any cut, and returns what the item is called there.
    ///
    /// Keys stay in their own cut, and do not move onto other keys.
    pub fn move_item(&mut self, item: &Item, cut: Id<Cut>, frame: i32) -> Option<Item> {
        self.cut(cut)?;
        match item {
            Item::Clip(from, id) => {
                let (actor, clip) = self.cut(*from)?.clip(*id).map(|(actor, clip)| (actor, clip.clone()))?;
                self.remove(item);
                let motions = &mut self.cut_mut(cut)?.actors.entry(actor).or_default().motions;
                motions
                    .insert(motions.partition_point(|other| other.start <= frame), MotionClip { start: frame, ..clip });
                Some(Item::Clip(cut, *id))
            }
            Item::Line(from, id) => {
                let line = self.cut(*from)?.line(*id)?.clone();
                self.remove(item);
                let lines = &mut self.cut_mut(cut)?.lines;
                lines.insert(lines.partition_point(|other| other.start <= frame), Line { start: frame, ..line });
                Some(Item::Line(cut, *id))
            }
            Item::Keys(own, tracks, from) if *own == cut => {
                let cut = self.cut_mut(cut)?;
                let moved = cut.keyed_with(tracks, *from);
                let mut keys = moved.iter().filter_map(|track| cut.track(track)).flat_map(|track| track.keys());
                if frame != *from && keys.any(|key| key.0 == frame) {
                    return None;
                }
                moved.iter().for_each(|id| cut.edit_track(id, |track| track.move_key(*from, frame)));
                Some(Item::Keys(*own, tracks.clone(), frame))
            }
            _ => None,
        }
    }

    fn remove(&mut self, item: &Item) {
        match item {
            Item::Actor(id) => {
                self.actors.retain(|actor| actor.id != *id);
                for cut in self.cuts.iter_mut().filter(|cut| cut.actors.contains_key(id)) {
                    cut.actors.remove(id);
                }
            }
            Item::Cut(id) => self.remove_cut(*id),
            _ => {}
        }
        let Some(cut) = item.cut().and_then(|cut| self.cut_mut(cut)) else { return };
        match item {
            Item::Clip(_, id) => cut.actors.values_mut().for_each(|own| own.motions.retain(|clip| clip.id != *id)),
            Item::Line(_, id) => cut.lines.retain(|line| line.id != *id),
            Item::Keys(_, tracks, frame) => cut
                .keyed_with(tracks, *frame)
                .iter()
                .for_each(|id| cut.edit_track(id, |track| track.remove_key(*frame))),
            _ => {}
        }
        cut.drop_empty_performances();
    }
}

impl Cut {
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

    /// Sets each field of a group that differs from `current`, its value at that frame; see [`Self::set_together`].
    pub fn set_fields(&mut self, group: Group, frame: i32, values: &dyn Fields, current: &dyn Fields) {
        let change = |field: &Field| Some((group.track(field.name), current.get(field.name)?, values.get(field.name)?));
        self.set_together(frame, group.fields().iter().filter_map(change).filter(|(_, old, new)| old != new).collect());
    }

    /// Gives an actor's face exactly these weights, by [`crate::document::FaceTrack`]. `current` is what it has at that frame.
    pub fn set_face(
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
    }

    /// As [`Self::set_face`], with a key on that frame. The face stays as it was until `lead` frames before, unless it has
    /// a key nearer than that.
    pub fn key_face(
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
    pub fn set_turns(
        &mut self,
        actor: Id<Actor>,
        frame: i32,
        current: &BTreeMap<String, Vec3>,
        turns: Vec<(String, Vec3)>,
    ) {
        let is_keyed =
            |name: &String| self.track(&Group::Pose(actor).track(name)).is_some_and(|own| !own.keys().is_empty());
        let mut all: BTreeMap<String, Vec3> = current.clone().into_iter().filter(|(name, _)| is_keyed(name)).collect();
        all.extend(turns.into_iter().map(|(name, turn)| (name, turn.map(crate::direct::rounded))));
        let change = |(name, turn): (String, Vec3)| {
            let old = current.get(&name).copied().unwrap_or_default();
            (Group::Pose(actor).track(name), Value::Vector(old), Value::Vector(turn))
        };
        self.set_together(frame, all.into_iter().map(change).collect());
    }

    /// As [`Self::set_together`], for changes that happen all at once on that frame, such as picking something up.
    pub fn switch_together(&mut self, frame: i32, changes: Vec<(TrackId, Value, Value)>) {
        let tracks: Vec<TrackId> = changes.iter().map(|(id, ..)| id.clone()).collect();
        self.set_together(frame, changes);
        for id in &tracks {
            self.edit_track(id, |track| {
                let before = track.keys().into_iter().rfind(|key| key.0 < frame);
                before.into_iter().for_each(|key| track.set_ease(key.0, Ease::Hold));
            });
        }
    }

    /// Makes changes that belong together, each a track with its value at that frame and its new one.
    ///
    /// If any of the tracks has keys, the others are keyed beside them, so that what those keys show does not change.
    pub fn set_together(&mut self, frame: i32, changes: Vec<(TrackId, Value, Value)>) {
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

impl Project {
    /// Removes an item. Whatever still refers to it is kept, and becomes a problem.
    ///
    /// A scene's only cut is replaced by an empty one. What a scene always has, such as its camera, stays.
    pub fn remove(&mut self, scene: Id<Scene>, item: &Item) {
        match item {
            Item::Character(id) => self.characters.retain(|character| character.id != *id),
            Item::Motion(id) => self.motions.retain(|motion| motion.id != *id),
            Item::Look(id) => self.looks.retain(|look| look.id != *id),
            Item::Expression(id) => self.expressions.retain(|expression| expression.id != *id),
            Item::Pose(id) => self.poses.retain(|pose| pose.id != *id),
            _ => self.scene_mut(scene).into_iter().for_each(|scene| scene.remove(item)),
        }
    }
}
