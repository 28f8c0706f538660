//! Gives actors their lines, motions, looks and keys.

use koma_authoring::prelude::*;
use koma_core::document::{
    Actor, Character, Group, Id, Item, Look, MotionClip, MotionLayer, MotionSource, Project, TrackId, Value,
};

use super::Editor;
use super::notices::Notice;
use crate::panels::names;
use crate::ui::{fill, texts, tr};

impl Editor {
    /// The actor that a command acts on: the one in hand, or else whoever speaks in this cut, or else the only one.
    pub(crate) fn subject(&self) -> Option<Id<Actor>> {
        let scene = self.session.scene();
        let speaker = || scene.cut(self.session.here().0)?.lines.iter().find_map(|line| scene.actor(line.speaker?));
        let people = || scene.actors.iter().filter(|actor| !actor.is_prop || scene.actors.len() == 1);
        let only = || people().next().filter(|_| people().count() == 1);
        self.session.actor_in_hand().or_else(|| speaker().or_else(only).map(|actor| actor.id))
    }

    pub(crate) fn delete(&mut self, item: &Item) {
        let scene = self.session.scene().id;
        self.session.edit("Delete", None, |project| project.remove(scene, item));
    }

    pub(crate) fn add_line(&mut self, speaker: Option<Id<Actor>>) {
        let (cut, frame) = self.session.here();
        if let Some(line) = self.session.edit_scene("Add line", None, |scene| scene.add_line(cut, speaker, frame)) {
            self.step_to(self.session.playhead());
            self.session.reveal(Item::Line(cut, line));
            texts::focus_next_paragraph(&self.context);
        }
    }

    /// Starts a motion at the playhead.
    pub(crate) fn start_motion(&mut self, actor: Id<Actor>, source: MotionSource) {
        self.start_layer(actor, source, MotionLayer::BASE);
    }

    pub(crate) fn start_layer(&mut self, actor: Id<Actor>, source: MotionSource, layer: MotionLayer) {
        let mut clip = self.session.scene().new_clip(self.session.here().1);
        (clip.mask, clip.additive) = (layer.mask, layer.additive);
        clip.set_source(source);
        self.add_clip(actor, clip, None);
    }

    /// Adds a copy of a clip at the playhead, and gives the actor a pose rate if there is one.
    pub(crate) fn add_clip(&mut self, actor: Id<Actor>, mut clip: MotionClip, pose_rate: Option<i32>) {
        let (cut, frame) = self.session.here();
        clip.start = frame;
        let own = self.session.scene().cut(cut).and_then(|cut| cut.actors.get(&actor)).map(|own| &own.motions);
        let replaced = own.into_iter().flatten().find(|own| (own.start, own.layer()) == (frame, clip.layer()));
        if let Some(name) = replaced.map(|own| names::motion_name(&self.session, actor, &own.source)) {
            let advice = tr("It started on the same frame. To play one after the other, undo and move the playhead.");
            self.notify(Notice::new(fill("Replaced {0}", &[&name]), advice));
        }
        let added = self.session.edit_scene("Add motion", None, |scene| {
            if let Some(rate) = pose_rate {
                scene.cut_mut(cut)?.set_value(&Group::Acting(actor).track("pose_rate"), frame, Value::Whole(rate));
            }
            scene.add_clip(cut, actor, clip)
        });
        added.into_iter().for_each(|clip| self.session.reveal(Item::Clip(cut, clip)));
    }

    /// Casts the character that `character` finds or adds, in one undo step.
    pub(crate) fn cast(&mut self, character: impl FnOnce(&mut Project) -> Id<Character>) -> Option<Id<Character>> {
        let (scene, library) = (self.session.scene().id, self.session.library().clone());
        let (character, actor) = self.session.edit("Add actor", None, |project| {
            let character = character(project);
            let name = project.character(character)?.name.clone();
            Some((character, koma_authoring::direct::add_actor(project, scene, character, &name, &library)?))
        })?;
        self.session.select(Some(Item::Actor(actor)));
        Some(character)
    }

    /// The new look is put on the actor in hand, so that it can be seen while it is made.
    pub(super) fn new_look(&mut self) {
        let look = Look { name: fill("Look {0}", &[&(self.session.project().looks.len() + 1)]), ..Look::default() };
        let (id, scene, (cut, frame)) = (look.id, self.session.scene().id, self.session.here());
        let track = self.subject().map(|actor| Group::Looks(actor).track(look.track_name()));
        self.session.edit("New look", None, |project| {
            project.looks.push(look);
            project.scene_mut(scene)?.cut_mut(cut)?.set_value(&track?, frame, Value::Number(1.0));
            Some(())
        });
        self.session.select(Some(Item::Look(id)));
    }

    pub(super) fn tracks_of_selection(&self) -> Vec<TrackId> {
        let has_bones = |actor: Id<Actor>| self.session.model_of(actor).is_some_and(|model| model.has_skeleton());
        let (group, names): (Group, &[&str]) = match self.session.selection() {
            Some(Item::Actor(actor)) if self.viewport.shows_bones && has_bones(*actor) => {
                return self.tracks_of_pose(*actor, None);
            }
            Some(Item::Actor(actor)) => (Group::Place(*actor), &["position", "rotation"]),
            Some(Item::Camera | Item::Cut(_)) => (Group::Camera, &["position", "target"]),
            Some(Item::Light) => (Group::Light, &["heading", "elevation"]),
            Some(Item::Wind) => (Group::Wind, &["strength", "heading"]),
            Some(Item::Gaze(actor)) => (Group::Gaze(*actor), &["target", "point"]),
            Some(Item::Bone(actor, key)) => return self.tracks_of_pose(*actor, Some(key)),
            Some(Item::Keys(_, tracks, _)) => return tracks.clone(),
            _ => return Vec::new(),
        };
        names.iter().map(|&name| group.track(name)).collect()
    }

    pub(super) fn key_selection(&mut self) {
        let (tracks, mut state) = (self.tracks_of_selection(), self.session.state());
        // Keys on a shot by intent would not show, so it is first placed by hand where it stands.
        let solved = self.solved_camera().filter(|_| tracks.iter().any(|own| *own == Group::Camera.track("position")));
        let frame = self.session.here().1;
        self.edit_cut("Add key", |cut| {
            if let Some(solved) = solved {
                cut.set_camera(frame, &solved, &state.camera);
                state.camera = solved;
            }
            tracks.iter().for_each(|track| cut.key_value(track, frame, state.value(track)))
        });
    }
}
