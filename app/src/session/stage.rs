//! Who and what is on stage at the playhead, as commands and panels need to know it.

use std::collections::BTreeMap;

use glam::Vec3;
use koma_authoring::edit::PosedTrack;
use koma_core::audio::{Speech, SpeechSource};
use koma_core::document::{Actor, Camera, Framing, Group, Id, Item, Lane, Line, ShotKind, Target};

use super::Session;

/// What decides which commands can act on [`Session::subject`]. With no subject, all of it is false.
#[derive(Clone, Copy, Default)]
pub(crate) struct SubjectStatus {
    pub(crate) is_visible: bool,
    pub(crate) is_humanoid: bool,
    pub(crate) is_locked: bool,
    /// Whether any of its bones is rotated by hand.
    pub(crate) is_posed: bool,
    /// Whether it has a posed bone or a shaped hand, and whether any such comes from an earlier cut.
    pub(crate) has_pose: bool,
    pub(crate) has_carried_pose: bool,
    /// Whether it is one body with bones, and the lanes of its pose and its hands are unlocked.
    pub(crate) can_be_posed: bool,
    pub(crate) has_skeleton: bool,
    /// Whether there is a [`Session::partner`], which is quicker to tell than who it is.
    pub(crate) has_partner: bool,
}

impl Session {
    /// The actor that a command acts on: the selected one, or else whoever speaks in this cut, or else the only one.
    pub(crate) fn subject(&self) -> Option<Id<Actor>> {
        let scene = self.scene();
        let speaker = || {
            let (_, cut) = self.cut(self.current_cut())?;
            cut.lines.iter().find_map(|line| scene.actor(line.speaker?))
        };
        let people = || scene.actors.iter().filter(|actor| !actor.is_prop || scene.actors.len() == 1);
        let only = || people().next().filter(|_| people().count() == 1);
        self.selected_actor().or_else(|| speaker().or_else(only).map(|actor| actor.id))
    }

    /// Who the subject is with.
    pub(crate) fn partner(&self) -> Option<Id<Actor>> {
        self.partner_of(self.subject()?)
    }

    /// Whom an actor looks at, or else who last spoke, or else the nearest.
    pub(crate) fn partner_of(&self, subject: Id<Actor>) -> Option<Id<Actor>> {
        let state = self.state();
        let scene = self.scene();
        let is_other = |id: &Id<Actor>| {
            *id != subject && scene.actor(*id).is_some_and(|actor| !actor.is_prop) && state.actor(*id).place.visible
        };
        let watched = if let Target::Actor(other) = state.actor(subject).gaze.target { Some(other) } else { None };
        let earlier = &scene.cuts[..=scene.cut_index(self.current_cut())?];
        let speakers = earlier.iter().flat_map(|cut| &cut.lines).rev().filter_map(|line| line.speaker);
        watched.into_iter().chain(speakers).find(is_other).or_else(|| {
            let player = self.unmuted_player();
            let place = |id: Id<Actor>| player.position(&self.moment(), id).unwrap_or_default();
            let subject_place = place(subject);
            let others = scene.actors.iter().map(|actor| actor.id).filter(is_other);
            others
                .map(|id| (place(id).distance(subject_place), id))
                .min_by(|(a, _), (b, _)| a.total_cmp(b))
                .map(|(_, id)| id)
        })
    }

    /// The shot by intent at the playhead. It is quicker than the whole state.
    pub(crate) fn framing(&self) -> Framing {
        self.player.state_of(None, self.playhead()).framing
    }

    /// Whether [`Framing::clear`] has any effect at the playhead.
    pub(crate) fn can_find_clear_view(&self) -> bool {
        self.scene().solid && self.framing().kind != ShotKind::Free && self.player.camera_path(&self.moment()).is_none()
    }

    /// The camera before its moves, if its shot is by intent.
    pub(crate) fn solved_camera(&self) -> Option<Camera> {
        (self.state().framing.kind != ShotKind::Free).then(|| self.unmuted_player().placed_camera(&self.moment()))
    }

    pub(crate) fn is_humanoid(&self, actor: Id<Actor>) -> bool {
        let is_a_crowd = self.scene().actor(actor).is_some_and(|actor| actor.crowd.is_some());
        !is_a_crowd && self.model_of(actor).is_none_or(|model| model.humanoid.is_some())
    }

    /// The frame whose pose an actor is holding, and their bones' turns there.
    pub(crate) fn held_pose(&self, actor: Id<Actor>) -> (i32, BTreeMap<String, Vec3>) {
        let player = self.player();
        let held = self.player().held(&self.moment(), actor);
        (held.time.frame().max(0) as i32, player.state(&held).actor(actor).pose)
    }

    pub(crate) fn speech_of(&self, line: &Line) -> (Speech, SpeechSource) {
        self.library().speech_of(line, self.language.as_deref(), self.scene().rate)
    }

    /// The scene's own set, or the variant that the playhead shows.
    pub(crate) fn set_in_use(&self) -> Item {
        let name = self.player.state_of(None, self.playhead()).scenery.variant;
        self.scene().variants.iter().position(|variant| variant.name == name).map_or(Item::Set, Item::Variant)
    }

    pub(crate) fn subject_status(&self) -> SubjectStatus {
        let Some(subject) = self.subject() else { return SubjectStatus::default() };
        let state = self.state();
        let subject_state = state.actor(subject);
        let mut others = self.scene().actors.iter().filter(|actor| actor.id != subject && !actor.is_prop);
        let has_skeleton = self.model_of(subject).is_some_and(|model| model.has_skeleton());
        let is_a_crowd = self.scene().actor(subject).is_some_and(|actor| actor.crowd.is_some());
        let is_pose_locked = [Group::Pose(subject), Group::Acting(subject)]
            .iter()
            .any(|&group| self.scene().lanes.locks(Lane::Tracks(group)));
        let posed = PosedTrack::all(subject, &subject_state);
        let cut = self.cut(self.current_cut());
        SubjectStatus {
            is_visible: subject_state.place.visible,
            is_humanoid: self.is_humanoid(subject),
            is_locked: self.scene().is_locked(&Item::Actor(subject)),
            is_posed: subject_state.pose.values().any(|rotation| *rotation != Vec3::ZERO),
            has_pose: !posed.is_empty(),
            has_carried_pose: posed.iter().any(|posed| cut.is_some_and(|(_, cut)| !posed.is_set_in(cut))),
            can_be_posed: has_skeleton && !is_a_crowd && !is_pose_locked,
            has_skeleton,
            has_partner: others.any(|actor| state.actor(actor.id).place.visible),
        }
    }
}
