//! When each command is available, and whether it is switched on.

use glam::Vec3;
use koma_core::document::{Item, Lane};

use super::layout::Workspace;
use super::{Command, Editor};
use crate::panels::viewport::Tool;

impl Editor {
    pub(crate) fn can_run(&self, command: Command) -> bool {
        use Command::*;
        let (session, (cut, frame)) = (&self.session, self.session.here());
        let (scene, selection) = (session.scene(), session.selection());
        match command {
            New | OpenSample | OpenFestival | OpenGuard | OpenTutorial | Open | OpenScript | Import | ImportTrees
            | Quit | Palette | OpenShowcase | Preferences | Shortcuts | Larger | Smaller => true,
            _ if self.welcoming => false,
            Export | ExportData | ExportLines => self.export.is_none(),
            Revert | OpenBackup => session.path().is_some(),
            Relink => self.chores.is_empty(),
            Collect => self.export.is_none() && self.loads.is_empty(),
            MakeScenes => self.chores.is_empty() && !session.project().script.text.trim().is_empty(),
            StartAfresh => self.can_run(MakeScenes) && !session.project().script.drafts.is_empty(),
            ReloadScript => session.project().script.file.is_some(),
            BakeVat | BakeMelt | BakeImposters => self.baking.is_none() && !session.project().characters.is_empty(),
            AddEffect => !scene.lanes.locks(Lane::Effects),
            Undo => self.undo_steps() > 0,
            Redo => session.document().next_redo().is_some() || self.face.history.can_redo(self),
            Key | Delete | CutOut if session.selected().iter().any(|item| scene.is_locked(item)) => false,
            Key => !self.tracks_of_selection().is_empty(),
            Delete => selection.is_some_and(Item::is_removable),
            CutOut | Copy => {
                selection.is_some_and(|item| item.is_timed() || matches!(item, Item::Cut(_) | Item::Node(..)))
            }
            Paste => self.clipboard.is_some(),
            AddLine => !scene.lanes.locks(Lane::Lines),
            SplitCut => frame > 0,
            JoinCuts | MoveCutLater => scene.cuts.last().is_some_and(|last| last.id != cut),
            MoveCutEarlier => scene.cuts[0].id != cut,
            FitCut => session.cut(cut).is_some_and(|(_, own)| !own.lines.is_empty()),
            NextTake | DeleteTake => session.cut(cut).is_some_and(|(_, own)| !own.takes.is_empty()),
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
            ExportTrees | AddNode | TidyTree | FrameTree | FindNode => self.tree().is_some(),
            WrapNode | ExtractSubtree | DuplicateNodes | MoveNodeEarlier | MoveNodeLater | DetachNode | MakeRoot
            | DisableNode | Breakpoint => self.node_in_hand().is_some(),
            UnwrapNode => self.node_in_hand().is_some_and(|node| node.children.len() == 1),
            FoldNode => self.node_in_hand().is_some_and(|node| !node.children.is_empty()),
            PauseRun | PreviousTick | NextTick | PreviousDecision | NextDecision => session.live.is_some(),
            ForceSuccess | ForceFailure => session.live.is_some() && self.node_in_hand().is_some(),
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
            Command::ForDirecting => self.workspace == Workspace::Directing,
            Command::ForFaces => self.workspace == Workspace::Faces,
            Command::ForBehavior => self.workspace == Workspace::Behavior,
            Command::ForLooks => self.workspace == Workspace::Looks,
            Command::Statistics => self.viewport.shows_statistics,
            Command::Loop => self.session.loops(),
            Command::PlayStory => self.session.rehearsal.is_some(),
            Command::PlayMode => self.session.live.is_some(),
            Command::DisableNode => self.node_in_hand().is_some_and(|node| node.disabled),
            Command::FoldNode => self.node_in_hand().is_some_and(|node| node.folded),
            Command::Breakpoint => self.node_in_hand().is_some_and(|node| self.session.breakpoints.contains(&node.id)),
            Command::ForceSuccess => self.forced_result() == Some(true),
            Command::ForceFailure => self.forced_result() == Some(false),
            Command::AutoKey => self.session.keys_itself,
            Command::Snap => !self.timeline.ignores_snaps,
            Command::MoveTool => self.viewport.tool == Tool::Move,
            Command::RotateTool => self.viewport.tool == Tool::Rotate,
            Command::ScaleTool => self.viewport.tool == Tool::Scale,
            _ => return None,
        })
    }
}
