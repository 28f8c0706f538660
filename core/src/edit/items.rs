//! Adding, moving and removing the things in a scene.

use std::collections::BTreeMap;

use crate::document::{
    Actor, Cut, Fields, Group, Id, Item, Line, MotionClip, MotionSource, Project, Scene, TrackId, Value,
};

/// How long a motion that starts inside a cut takes to fade in, in seconds.
const FADE: f64 = 0.25;

impl Scene {
    /// Starts a motion at a frame of a cut, in place of any that starts there.
    pub fn start_motion(
        &mut self,
        cut: Id<Cut>,
        actor: Id<Actor>,
        frame: i32,
        source: MotionSource,
    ) -> Option<Id<MotionClip>> {
        // On a cut's first frame the change of shot hides the change of pose.
        let fade = if frame == 0 { 0 } else { self.rate.frames_in(FADE) };
        let mut clip = MotionClip { start: frame, fade, ..MotionClip::default() };
        clip.set_source(source);
        let id = clip.id;
        let motions = &mut self.cut_mut(cut)?.actors.entry(actor).or_default().motions;
        motions.retain(|other| other.start != frame);
        motions.insert(motions.partition_point(|other| other.start < frame), clip);
        Some(id)
    }

    /// Adds an empty line that lasts from a frame of a cut until the cut's next line or its end.
    pub fn add_line(&mut self, cut: Id<Cut>, speaker: Option<Id<Actor>>, frame: i32) -> Option<Id<Line>> {
        let cut = self.cut_mut(cut)?;
        let end = cut.lines.iter().map(|line| line.start).filter(|&start| start > frame).fold(cut.length, i32::min);
        let line = Line { speaker, start: frame, length: end.saturating_sub(frame).max(1), ..Line::default() };
        let id = line.id;
        cut.lines.insert(cut.lines.partition_point(|other| other.start <= frame), line);
        Some(id)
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
                let mut keys = tracks.iter().filter_map(|track| cut.track(track)).flat_map(|track| track.keys());
                if frame != *from && keys.any(|key| key.0 == frame) {
                    return None;
                }
                tracks.iter().for_each(|id| cut.edit_track(id, |track| track.move_key(*from, frame)));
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
            Item::Cut(id) => {
                self.cuts.retain(|cut| cut.id != *id);
                if self.cuts.is_empty() {
                    self.insert_cut(0);
                }
            }
            _ => {}
        }
        let Some(cut) = item.cut().and_then(|cut| self.cut_mut(cut)) else { return };
        match item {
            Item::Clip(_, id) => cut.actors.values_mut().for_each(|own| own.motions.retain(|clip| clip.id != *id)),
            Item::Line(_, id) => cut.lines.retain(|line| line.id != *id),
            Item::Keys(_, tracks, frame) => {
                tracks.iter().for_each(|id| cut.edit_track(id, |track| track.remove_key(*frame)))
            }
            _ => {}
        }
        cut.drop_empty_performances();
    }
}

impl MotionClip {
    /// A built-in gesture is set to play once, and anything else to loop.
    pub fn set_source(&mut self, source: MotionSource) {
        if source != self.source {
            let is_gesture =
                |name: &str| koma_assets::MOTIONS.iter().any(|motion| motion.name == name && !motion.loops);
            self.looped = !matches!(&source, MotionSource::Builtin(name) if is_gesture(name));
            self.source = source;
        }
    }
}

impl Cut {
    /// Sets each field of a group that differs from `current`, its value at that frame.
    pub fn set_fields(&mut self, group: Group, frame: i32, values: &dyn Fields, current: &dyn Fields) {
        for field in group.fields() {
            if let Some(value) = values.get(field.name).filter(|value| current.get(field.name).as_ref() != Some(value))
            {
                self.set_value(&group.track(field.name), frame, value);
            }
        }
    }

    /// Sets some of an actor's expression weights together. `current` is their face at that frame.
    ///
    /// If any of them has keys, all are keyed here and keep their earlier look before it, so that one gives way to another.
    pub fn set_expressions<'a>(
        &mut self,
        actor: Id<Actor>,
        frame: i32,
        weights: impl IntoIterator<Item = (&'a String, f32)>,
        current: &BTreeMap<String, f32>,
    ) {
        let weights: Vec<(TrackId, f32)> =
            weights.into_iter().map(|(name, weight)| (Group::Face(actor).track(name), weight)).collect();
        let key_frames = |cut: &Self, id: &TrackId| cut.track(id).map(|track| track.keys()).unwrap_or_default();
        let keyed: Vec<i32> = weights.iter().flat_map(|(id, _)| key_frames(self, id)).map(|key| key.0).collect();
        let previous = keyed.iter().copied().filter(|&key| key < frame).max();
        for (id, weight) in weights {
            if !keyed.is_empty() && key_frames(self, &id).is_empty() {
                let held = Value::Number(current.get(&id.name).copied().unwrap_or(0.0));
                self.key_value(&id, previous.unwrap_or(frame), held);
            }
            self.set_value(&id, frame, Value::Number(weight));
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
            _ => self.scene_mut(scene).into_iter().for_each(|scene| scene.remove(item)),
        }
    }
}
