//! What each command does.

use koma_authoring::direct::{CameraMove, Gait};
use koma_authoring::prelude::*;
use koma_core::document::{Actor, AssetKind, Behaviors, Id, Item, Project, ShotKind, ShotSize, Value};

use super::dialogs::Dialog;
use super::files::Next;
use super::handing::HandoffOptions;
use super::layout::{Tab, Workspace};
use super::scripts::Start;
use super::{Command, Editor, bake_dialog};
use crate::panels::viewport::Tool;
use crate::services::export::interchange::InterchangeFormat;

impl Editor {
    pub fn run(&mut self, command: Command) {
        use Command::*;
        if !self.can_run(command) {
            return;
        }
        self.context.request_repaint();
        let (cut, playhead) = (self.session.here().0, self.session.playhead());
        match command {
            New => self.leave_for(Next::New),
            OpenSample => self.leave_for(Next::Sample(koma_authoring::samples::NAMES[0])),
            OpenFestival => self.leave_for(Next::Sample("festival")),
            OpenGuard => self.leave_for(Next::Sample("guard")),
            OpenTutorial => self.leave_for(Next::Sample("tutorial")),
            OpenShowcase => self.leave_for(Next::Sample("showcase")),
            Open => self.ask_for_project(),
            Revert => self.open_files(self.session.path().map(Into::into).into_iter().collect()),
            OpenBackup => self.ask_for_backup(),
            Relink => self.ask_where_files_are(),
            Save => self.save(None),
            SaveAs => self.save_as(None),
            Import => self.ask_for_imports(),
            ReloadAssets => self.reload_assets(),
            Export => self.open_export_dialog(),
            ExportData => self.dialogs.push_back(Dialog::Handoff(HandoffOptions::default())),
            Collect => self.open_collect_dialog(),
            OpenScript => self.ask_for_script(),
            ReloadScript => self.reload_script(),
            MakeScenes => self.make_scenes(Start::AsItIs),
            StartAfresh => self.dialogs.push_back(Dialog::StartAfresh),
            ImportVoices => self.ask_for_voices(),
            ExportLines => self.hand_off(HandoffOptions { handoff: InterchangeFormat::Lines, has_notes: false }),
            ImportLines => self.ask_for_sheet(),
            ShowScript => self.show_tab(Tab::Script),
            ShowLines => self.show_tab(Tab::Lines),
            BakeVat => self.open_bake_dialog(bake_dialog::Kind::Vat),
            BakeMelt => self.open_bake_dialog(bake_dialog::Kind::Melt),
            BakeImposters => self.open_bake_dialog(bake_dialog::Kind::Imposter),
            Quit => self.leave_for(Next::Quit),
            Undo if self.face.history.undo_steps(self) > 0 => self.face.undo(),
            Redo if self.face.history.can_redo(self) => self.face.redo(),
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
            AddEffect => self.dialogs.push_back(Dialog::AddEffect),
            AddCrowd => self.add_crowd(),
            NewVariant => self.new_variant(),
            NewEffect => self.new_effect(false),
            DuplicateEffect => self.new_effect(true),
            ShowEffects => self.show_tab(Tab::Effects),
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
            NewTree => self.new_tree(),
            DeclareNode => self.declare_node(),
            ImportTrees => self.ask_for_trees(),
            ExportTrees => self.export_trees(),
            ExportPalette => {
                self.write_trees("Export Koma's nodes", "koma-nodes", koma_authoring::formats::trees::palette())
            }
            AddNode => self.ask_for_node(self.spot_for_node(), String::new()),
            WrapNode => self.wrap_node(),
            UnwrapNode => self.reshape_node("Unwrap", |all, tree, node| all.tree_mut(tree)?.unwrap_node(node)),
            ExtractSubtree => self.reshape_node("Extract a subtree", Behaviors::extract),
            DuplicateNodes => self.duplicate_nodes(),
            MoveNodeEarlier => self.move_node(-1),
            MoveNodeLater => self.move_node(1),
            DetachNode => self.reshape_node("Disconnect", |all, tree, node| {
                all.tree_mut(tree).map(|own| own.detach(node)).and(Some(node))
            }),
            MakeRoot => self.reshape_node("Make the root", |all, tree, node| {
                all.tree_mut(tree).map(|own| own.make_root(node)).and(Some(node))
            }),
            DisableNode => self.switch_nodes("Disable nodes", |node| &mut node.disabled),
            FoldNode => self.switch_nodes("Fold nodes", |node| &mut node.folded),
            TidyTree => self.tidy_tree(),
            FrameTree => self.graph.shows_all = true,
            FindNode => self.find_node(),
            PlayMode => self.toggle_play_mode(),
            PauseRun => self.pause_run(),
            PreviousTick => self.step_run(-1),
            NextTick => self.step_run(1),
            PreviousDecision => self.go_to_decision(false),
            NextDecision => self.go_to_decision(true),
            Breakpoint => self.toggle_breakpoints(),
            ForceSuccess => self.force(true),
            ForceFailure => self.force(false),
            ShowBehavior => self.show_tab(Tab::Behavior),
            MoveTool => self.viewport.tool = Tool::Move,
            RotateTool => self.viewport.tool = Tool::Rotate,
            ScaleTool => self.viewport.tool = Tool::Scale,
            FrameSelection => self.viewport.frame_selection(&self.session),
            ComparePost => self.viewport.split = self.viewport.split.xor(Some(0.5)),
            Thirds => self.viewport.shows_thirds ^= true,
            SafeAreas => self.viewport.shows_safe_areas ^= true,
            Statistics => self.viewport.shows_statistics ^= true,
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
            ForDirecting => self.enter_workspace(Workspace::Directing),
            ForFaces => self.enter_workspace(Workspace::Faces),
            ForBehavior => self.enter_workspace(Workspace::Behavior),
            ForLooks => self.enter_workspace(Workspace::Looks),
            Larger => self.scale_interface(true),
            Smaller => self.scale_interface(false),
            Preferences => self.dialogs.push_back(Dialog::Preferences),
            Shortcuts => self.dialogs.push_back(Dialog::Shortcuts(String::new())),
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
        let (length, old) = (self.session.length(), self.session.loop_range());
        let old = old.filter(|own| start.unwrap_or(own.start) < end.unwrap_or(own.end)).unwrap_or(0..length);
        self.session.set_loop_range(Some(start.unwrap_or(old.start)..end.unwrap_or(old.end)));
    }

    pub(super) fn is_humanoid(&self, actor: Id<Actor>) -> bool {
        let is_a_crowd = self.session.scene().actor(actor).is_some_and(|own| own.crowd.is_some());
        !is_a_crowd && self.session.model_of(actor).is_none_or(|model| model.humanoid.is_some())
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

    fn cut_starts(&self) -> impl Iterator<Item = i64> + use<> {
        self.session.scene().timed_cuts().map(|(start, _)| start).collect::<Vec<_>>().into_iter()
    }

    pub fn step_to(&mut self, frame: i64) {
        self.audio.is_scrubbed = true;
        self.session.steer(|transport, length| {
            transport.play(0, length);
            transport.seek(frame, length);
        });
    }
}
