//! What each command does, and when it is available.

use glam::Vec3;
use koma_core::direct::{CameraMove, Gait};
use koma_core::document::{
    Actor, AssetKind, Character, Group, Id, Item, Lane, Look, MotionClip, MotionLayer, MotionSource, Project, ShotKind,
    ShotSize, TrackId, Value,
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
            Key | Delete | CutOut if session.selected().iter().any(|item| scene.is_locked(item)) => false,
            Key => !self.tracks_of_selection().is_empty(),
            Delete => selection.is_some_and(Item::is_removable),
            CutOut | Copy => selection.is_some_and(|item| item.is_timed() || matches!(item, Item::Cut(_))),
            Paste => self.clipboard.is_some(),
            AddLine => !scene.lanes.locks(Lane::Lines),
            SplitCut => frame > 0,
            JoinCuts | MoveCutLater => scene.cut_after(cut).is_some(),
            MoveCutEarlier => scene.cut_index(cut) != Some(0),
            FitCut => scene.cut(cut).is_some_and(|own| !own.lines.is_empty()),
            NextTake | DeleteTake => scene.cut(cut).is_some_and(|own| !own.takes.is_empty()),
            DisableCut => scene.cuts.len() > 1,
            DeleteScene => session.project().scenes.len() > 1,
            ClearLoop => session.loop_range().is_some(),
            TurnToPartner => self.can_run(WalkHere) && self.partner().is_some(),
            WalkHere | RunHere => {
                self.subject().is_some_and(|actor| self.is_humanoid(actor) && !scene.is_locked(&Item::Actor(actor)))
            }
            CameraFromView | CloseUp | MediumShot | FullShot | GroupShot | OverShoulder | TwoShot | PointOfView
            | ExtremeCloseUp | WideShot | PushIn | PullOut | Pan | Orbit | CrashZoom | Shake
                if scene.lanes.locks(Lane::CAMERA) =>
            {
                false
            }
            CameraFromView => !self.viewport.is_through_camera(),
            ExtremeCloseUp | CloseUp | MediumShot => {
                self.can_run(FullShot) && self.subject().is_some_and(|actor| self.is_humanoid(actor))
            }
            OverShoulder | TwoShot | PointOfView | RackFocus => self.can_run(FullShot) && self.partner().is_some(),
            FullShot => self.subject().is_some_and(|actor| session.state().actor(actor).place.visible),
            GroupShot | WideShot => !scene.actors.is_empty(),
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
            Command::BothViews => self.viewport.shows_both,
            Command::Thirds => self.viewport.shows_thirds,
            Command::SafeAreas => self.viewport.shows_safe_areas,
            Command::Loop => self.session.loops(),
            Command::PlayStory => self.session.rehearsal.is_some(),
            Command::AutoKey => self.session.keys_itself,
            Command::Snap => !self.timeline.ignores_snaps,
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
            AutoKey => self.session.keys_itself ^= true,
            Snap => self.timeline.ignores_snaps ^= true,
            CutOut => self.cut_out(),
            Copy => self.copy(),
            Paste => self.paste(),
            Delete => self.delete_selection(),
            SelectAll => self.select_all(),
            Palette => self.dialogs.push_back(Dialog::Palette(Default::default())),
            AddCut => self.insert_cut("Add cut", |scene, cut, _| Some(scene.insert_cut(scene.cut_index(cut)? + 1))),
            AddLine => self.add_line(self.subject()),
            DuplicateCut => self.insert_cut("Duplicate cut", |scene, cut, _| scene.duplicate_cut(cut)),
            SplitCut => self.insert_cut("Split cut", |scene, cut, frame| scene.split_cut(cut, frame)),
            MoveCutEarlier => self.move_cut(-1),
            MoveCutLater => self.move_cut(1),
            DeleteCut => self.delete(&Item::Cut(cut)),
            JoinCuts => self.join_cuts(),
            FitCut => self.fit_cut(),
            DisableCut => self.enable_cut(cut, false),
            NewTake => self.edit_cut("New take", |cut| cut.add_take()),
            NextTake => self.edit_cut("Change take", |cut| cut.use_take((cut.take + 1) % (cut.takes.len() as u32 + 1))),
            DeleteTake => self.edit_cut("Delete take", |cut| cut.remove_take()),
            NewScene => self.insert_scene("Add scene", Project::add_scene),
            DuplicateScene => self.insert_scene("Duplicate scene", Project::duplicate_scene),
            DeleteScene => self.delete_scene(),
            AddSound => self.browse(AssetKind::Sound, Self::add_sound),
            AddMusic => self.browse(AssetKind::Sound, Self::add_music),
            AddPicture => self.browse(AssetKind::Image, Self::add_overlay),
            AddTitle => self.add_overlay(Value::File(None)),
            AddEvent => self.add_event(),
            AddMarker => self.add_marker(),
            WalkHere => self.walk(Gait::Walk),
            RunHere => self.walk(Gait::Run),
            TurnToPartner => self.turn_to_partner(),
            LookThroughCamera => self.viewport.toggle_camera(&self.session.camera()),
            BothViews => self.viewport.toggle_both(&self.session.camera()),
            CameraFromView => self.set_camera(self.viewport.free_camera()),
            ExtremeCloseUp => self.shoot(ShotKind::Single, ShotSize::ExtremeCloseUp),
            CloseUp => self.shoot(ShotKind::Single, ShotSize::CloseUp),
            MediumShot => self.shoot(ShotKind::Single, ShotSize::Medium),
            FullShot => self.shoot(ShotKind::Single, ShotSize::Full),
            GroupShot => self.shoot(ShotKind::Group, ShotSize::Full),
            WideShot => self.shoot(ShotKind::Group, ShotSize::Wide),
            OverShoulder => self.shoot(ShotKind::OverShoulder, ShotSize::Medium),
            TwoShot => self.shoot(ShotKind::TwoShot, ShotSize::Knee),
            PointOfView => self.shoot(ShotKind::PointOfView, ShotSize::Bust),
            PushIn => self.move_camera(CameraMove::PushIn),
            PullOut => self.move_camera(CameraMove::PullOut),
            Pan => self.move_camera(CameraMove::Pan),
            Orbit => self.move_camera(CameraMove::Orbit),
            CrashZoom => self.move_camera(CameraMove::CrashZoom),
            Shake => self.move_camera(CameraMove::Shake),
            RackFocus => self.rack_focus(),
            Play => self.toggle_playing(),
            PlayStory => self.toggle_story(),
            LoopFrom => self.loop_between(Some(playhead), None),
            LoopTo => self.loop_between(None, Some(playhead + 1)),
            ClearLoop => self.session.set_loop_range(None),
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
            Thirds => self.viewport.shows_thirds ^= true,
            SafeAreas => self.viewport.shows_safe_areas ^= true,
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
            ShowStoryboard => self.show_tab(Tab::Storyboard),
            ShowCurves => self.show_tab(Tab::Curves),
            ShowProblems => self.show_tab(Tab::Problems),
            ResetLayout => self.reset_layout(),
        }
    }

    fn toggle_playing(&mut self) {
        let speed = i32::from(!self.session.is_playing());
        self.session.steer(|transport, length| transport.play(speed, length));
    }

    fn toggle_story(&mut self) {
        self.session.toggle_rehearsal();
        (self.audio.mixed, self.viewport.sending) = (None, None);
        self.viewport.look_through_camera();
        self.show_tab(Tab::Viewport);
    }

    /// An end that is not given stays where it is, unless the other would pass it.
    fn loop_between(&mut self, start: Option<i64>, end: Option<i64>) {
        let (length, old) = (self.session.scene().length(), self.session.loop_range());
        let old = old.filter(|own| start.unwrap_or(own.start) < end.unwrap_or(own.end)).unwrap_or(0..length);
        self.session.set_loop_range(Some(start.unwrap_or(old.start)..end.unwrap_or(old.end)));
    }

    fn is_humanoid(&self, actor: Id<Actor>) -> bool {
        self.session.model_of(actor).is_none_or(|model| model.humanoid.is_some())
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
        self.audio.is_scrubbed = true;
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
            Some((character, koma_core::direct::add_actor(project, scene, character, &name, &library)?))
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
