//! What each command does, and when it is available.

use glam::Vec3;
use koma_core::direct::{self, ShotSize};
use koma_core::document::{
    Actor, Camera, Character, Cut, Group, Id, Item, Look, MotionClip, MotionLayer, MotionSource, Project, Scene,
    TrackId, Value,
};

use super::dialogs::Dialog;
use super::files::Next;
use super::layout::{self, Tab};
use super::notices::Notice;
use super::{Command, Editor};
use crate::panels::names;
use crate::panels::viewport::Tool;
use crate::ui::{fields, fill, tr};

impl Editor {
    pub(crate) fn can_run(&self, command: Command) -> bool {
        use Command::*;
        let (session, (cut, frame)) = (&self.session, self.session.here());
        let (scene, selection) = (session.scene(), session.selection());
        match command {
            New | OpenSample | Open | Import | Quit | Palette => true,
            _ if self.welcoming => false,
            Export => self.export.is_none(),
            Undo => session.document().next_undo().is_some() || self.face.can_undo(self),
            Redo => session.document().next_redo().is_some(),
            Key => !self.tracks_of_selection().is_empty(),
            Delete => selection.is_some_and(Item::is_removable),
            SplitCut => frame > 0,
            MoveCutEarlier => scene.cut_index(cut) != Some(0),
            MoveCutLater => scene.cut_index(cut) != Some(scene.cuts.len() - 1),
            CameraFromView => !self.viewport.is_through_camera(),
            CloseUp | MediumShot => {
                self.can_run(FullShot)
                    && self
                        .subject()
                        .and_then(|actor| session.model_of(actor))
                        .is_none_or(|model| model.humanoid.is_some())
            }
            FullShot => self.subject().is_some_and(|actor| session.state().actor(actor).place.visible),
            GroupShot => !scene.actors.is_empty(),
            SavePose => {
                self.subject().and_then(|actor| session.model_of(actor)).is_some_and(|model| model.has_skeleton())
            }
            ClearPose => self
                .subject()
                .is_some_and(|actor| session.state().actor(actor).pose.values().any(|turn| *turn != Vec3::ZERO)),
            _ => true,
        }
    }

    /// `None` for a command that is not a switch.
    pub(crate) fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::LookThroughCamera => self.viewport.is_through_camera(),
            Command::ComparePost => self.viewport.split.is_some(),
            Command::ShowBones => self.viewport.shows_bones,
            Command::Loop => self.session.loops(),
            Command::MoveTool => self.viewport.tool == Tool::Move,
            Command::RotateTool => self.viewport.tool == Tool::Rotate,
            Command::ScaleTool => self.viewport.tool == Tool::Scale,
            _ => return None,
        })
    }

    pub(super) fn run(&mut self, command: Command) {
        use Command::*;
        if !self.can_run(command) {
            return;
        }
        self.context.request_repaint();
        let (cut, playhead) = (self.session.here().0, self.session.playhead());
        match command {
            New => self.leave_for(Next::New),
            OpenSample => self.leave_for(Next::Sample),
            Open => self.ask_for_project(),
            Save => self.save(None),
            SaveAs => self.save_as(None),
            Import => self.ask_for_imports(),
            ReloadAssets => self.reload_assets(),
            Export => self.open_export_dialog(),
            Quit => self.leave_for(Next::Quit),
            Undo if self.face.can_undo(self) => self.face.undo(),
            Undo => self.session.undo(),
            Redo => self.session.redo(),
            Key => self.key_selection(),
            Delete => self.session.selection().cloned().into_iter().for_each(|item| self.delete(&item)),
            Palette => self.dialogs.push_back(Dialog::Palette(Default::default())),
            AddCut => self.insert_cut("Add cut", |scene, cut, _| Some(scene.insert_cut(scene.cut_index(cut)? + 1))),
            AddLine => self.add_line(self.subject()),
            DuplicateCut => self.insert_cut("Duplicate cut", |scene, cut, _| scene.duplicate_cut(cut)),
            SplitCut => self.insert_cut("Split cut", |scene, cut, frame| scene.split_cut(cut, frame)),
            MoveCutEarlier => self.move_cut(-1),
            MoveCutLater => self.move_cut(1),
            DeleteCut => self.delete(&Item::Cut(cut)),
            LookThroughCamera => self.viewport.toggle_camera(&self.session.state().camera),
            CameraFromView => self.set_camera(self.viewport.free_camera()),
            CloseUp => self.shoot(Some(ShotSize::CloseUp)),
            MediumShot => self.shoot(Some(ShotSize::Medium)),
            FullShot => self.shoot(Some(ShotSize::Full)),
            GroupShot => self.shoot(None),
            Play => self.session.steer(|transport, length| transport.play(i32::from(transport.speed == 0), length)),
            PlayBackwards => self.session.steer(|transport, length| transport.shuttle(-1, length)),
            Stop => self.session.steer(|transport, length| transport.play(0, length)),
            PlayForwards => self.session.steer(|transport, length| transport.shuttle(1, length)),
            Loop => self.session.steer(|transport, _| transport.loops ^= true),
            PreviousFrame => self.step_to(playhead - 1),
            NextFrame => self.step_to(playhead + 1),
            PreviousCut => self.step_to(self.cut_starts().filter(|&start| start < playhead).last().unwrap_or(0)),
            NextCut => self.step_to(self.cut_starts().find(|&start| start > playhead).unwrap_or(i64::MAX)),
            ToStart => self.step_to(0),
            ToEnd => self.step_to(i64::MAX),
            MoveTool => self.viewport.tool = Tool::Move,
            RotateTool => self.viewport.tool = Tool::Rotate,
            ScaleTool => self.viewport.tool = Tool::Scale,
            FrameSelection => self.viewport.frame_selection(&self.session),
            ComparePost => self.viewport.split = self.viewport.split.xor(Some(0.5)),
            NewLook => self.new_look(),
            SavePose => self.subject().into_iter().for_each(|actor| self.save_pose(actor)),
            ClearPose => self.subject().into_iter().for_each(|actor| self.clear_pose(actor)),
            ShowBones => self.toggle_bones(),
            ShowViewport => self.show_tab(Tab::Viewport),
            ShowCharacter => self.show_tab(Tab::Character),
            ShowFace => self.show_face(),
            ShowCastSheet => self.show_tab(Tab::CastSheet),
            FitTimeline => self.timeline.fit(),
            ShowTimeline => self.show_tab(Tab::Timeline),
            ShowProblems => self.show_tab(Tab::Problems),
            ResetLayout => self.reset_layout(),
        }
    }

    fn show_face(&mut self) {
        self.face.follow_afresh();
        self.show_tab(Tab::Face);
    }

    fn toggle_bones(&mut self) {
        self.viewport.shows_bones ^= true;
        if self.viewport.shows_bones || matches!(self.session.selection(), Some(Item::Bone(..))) {
            self.session.select(self.subject().map(Item::Actor));
        }
    }

    fn reset_layout(&mut self) {
        self.dock = layout::default_layout();
        self.settings.remember_layout(&self.dock);
    }

    fn cut_starts(&self) -> impl Iterator<Item = i64> + use<> {
        self.session.scene().timed_cuts().map(|(start, _)| start).collect::<Vec<_>>().into_iter()
    }

    pub(crate) fn step_to(&mut self, frame: i64) {
        self.session.steer(|transport, length| {
            transport.play(0, length);
            transport.seek(frame, length);
        });
    }

    /// The actor that a command acts on: the one in hand, or else whoever speaks in this cut, or else the only one.
    pub(crate) fn subject(&self) -> Option<Id<Actor>> {
        let scene = self.session.scene();
        let speaker = || scene.cut(self.session.here().0)?.lines.iter().find_map(|line| scene.actor(line.speaker?));
        let people = || scene.actors.iter().filter(|actor| !actor.is_prop || scene.actors.len() == 1);
        let only = || people().next().filter(|_| people().count() == 1);
        self.session.actor_in_hand().or_else(|| speaker().or_else(only).map(|actor| actor.id))
    }

    /// `insert` is given the cut and frame at the playhead, and returns the new cut.
    fn insert_cut(&mut self, label: &'static str, insert: impl FnOnce(&mut Scene, Id<Cut>, i32) -> Option<Id<Cut>>) {
        let (cut, frame) = self.session.here();
        if let Some(new) = self.session.edit_scene(label, None, |scene| insert(scene, cut, frame)) {
            self.session.reveal(Item::Cut(new));
        }
    }

    fn move_cut(&mut self, by: isize) {
        let cut = self.session.here().0;
        self.session.edit_scene("Move cut", None, |scene| {
            scene.cut_index(cut).map(|index| scene.move_cut(cut, index.saturating_add_signed(by)))
        });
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
            fields::focus_next_paragraph(&self.context);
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
            Some((character, direct::add_actor(project, scene, character, &name, &library)?))
        })?;
        self.session.select(Some(Item::Actor(actor)));
        Some(character)
    }

    /// The new look is put on the actor in hand, so that it can be seen while it is made.
    fn new_look(&mut self) {
        let mut look = Look::default();
        look.name = fill("Look {0}", &[&(self.session.project().looks.len() + 1)]);
        let (id, scene, (cut, frame)) = (look.id, self.session.scene().id, self.session.here());
        let track = self.subject().map(|actor| Group::Looks(actor).track(look.track_name()));
        self.session.edit("New look", None, |project| {
            project.looks.push(look);
            project.scene_mut(scene)?.cut_mut(cut)?.set_value(&track?, frame, Value::Number(1.0));
            Some(())
        });
        self.session.select(Some(Item::Look(id)));
    }

    fn tracks_of_selection(&self) -> Vec<TrackId> {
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

    fn key_selection(&mut self) {
        let (tracks, state) = (self.tracks_of_selection(), self.session.state());
        self.session.edit_here("Add key", None, |cut, frame| {
            tracks.iter().for_each(|track| cut.key_value(track, frame, state.value(track)))
        });
    }

    fn set_camera(&mut self, camera: Option<Camera>) {
        let (Some(camera), current) = (camera, self.session.state().camera) else { return };
        self.session.edit_here("Set camera", None, |cut, frame| cut.set_camera(frame, &camera, &current));
        self.viewport.look_through_camera();
    }

    /// Frames the subject at a size, or everyone.
    fn shoot(&mut self, size: Option<ShotSize>) {
        let (figures, aspect) = (self.session.frame().shot.figures, self.session.scene().aspect());
        let (subject, free) = (self.subject(), self.viewport.free_camera());
        // With no view of the artist's to go by, every shot is taken from the front of the stage, on one side of the line.
        let side = free.map_or(Vec3::new(0.0, 0.08, 1.0), |free| free.position - free.target);
        self.set_camera(match size {
            Some(size) => (figures.iter().find(|figure| figure.actor == subject))
                .map(|figure| direct::frame_figure(figure, size, direct::three_quarter(figure, side), aspect)),
            None => direct::frame_group(&figures, side, aspect),
        });
    }
}
