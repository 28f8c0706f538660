//! When each command is available, and whether it is switched on. It is worked out for all of them on every frame.

use koma_core::document::Lane;

use super::Editor;
use super::layout::Workspace;
use crate::features::behavior::play_mode;
use crate::features::viewport::{Tool, walking};
use crate::features::{arrange, camera, clipboard, cuts, import, posing, script, timeline};
use crate::services::commands::{Command, CommandState};
use crate::services::jobs::JobKind;
use crate::session::{SubjectStatus, edits};
use crate::ui::icon;

/// The state of each of [`Command::ALL`].
pub(super) fn all(editor: &Editor) -> Vec<CommandState> {
    // Evaluating the scene for each command that asks about the subject would cost more than the rest of a frame.
    let subject = editor.context.session.subject_status();
    Command::ALL.iter().map(|&command| state(editor, subject, command)).collect()
}

pub(super) fn can_run(editor: &Editor, command: Command) -> bool {
    is_available(editor, editor.context.session.subject_status(), command)
}

fn state(editor: &Editor, subject: SubjectStatus, command: Command) -> CommandState {
    let session = &editor.context.session;
    let face_history = &editor.features.face.history;
    let icon = match command {
        Command::Play if session.is_playing() => icon::PAUSE,
        Command::PauseRun if session.play_mode.as_ref().is_some_and(|run| run.is_paused) => icon::PLAY,
        _ => command.icon(),
    };
    let detail = match command {
        Command::Undo => face_history.next_undo(&editor.context),
        Command::Redo => face_history.next_redo(&editor.context),
        _ => None,
    };
    CommandState { can_run: is_available(editor, subject, command), is_on: is_on(editor, command), icon, detail }
}

fn is_available(editor: &Editor, subject: SubjectStatus, command: Command) -> bool {
    use Command::*;
    let Editor { context, features, .. } = editor;
    let session = &context.session;
    let services = &context.services;
    let project = session.project();
    let scene = session.scene();
    let is_camera_unlocked = !scene.lanes.locks(Lane::CAMERA);
    let can_frame = is_camera_unlocked && subject.is_visible;
    let can_move = subject.is_humanoid && !subject.is_locked;
    match command {
        New | OpenSample | OpenFestival | OpenGuard | OpenTutorial | OpenShowcase | Open | OpenScript | Import
        | ChooseSet | ImportTrees | Quit | Palette | Preferences | Shortcuts | Larger | Smaller => true,
        OpenLog => services.log.path().is_some(),
        _ if session.is_welcome() => false,
        _ if command.adds_to().is_some_and(|lane| scene.lanes.locks(lane)) => false,
        Export | ExportData | ExportLines => !services.jobs.is_running(JobKind::Export),
        Collect => !services.jobs.is_running(JobKind::Export) && !services.loader.is_loading(),
        BakeVat | BakeMelt | BakeImposters => {
            !services.jobs.is_running(JobKind::Bake) && !project.characters.is_empty()
        }
        Revert | OpenBackup => session.path().is_some(),
        Relink => services.edit_jobs.is_empty(),
        MakeScenes => script::commands::can_make_scenes(context),
        StartAfresh => script::commands::can_make_scenes(context) && !project.script.drafts.is_empty(),
        ChooseColumns => !project.script.text.is_empty(),
        ReloadScript => project.script.file.is_some(),
        Undo => features.face.history.next_undo(context).is_some(),
        Redo => features.face.history.next_redo(context).is_some(),
        Key => {
            !timeline::commands::tracks_of_selection(session, features.viewport.shows_bones).is_empty()
                && !clipboard::is_selection_locked(session)
        }
        Delete if features.viewport.has_chosen_point(session) => !clipboard::is_selection_locked(session),
        Delete => clipboard::can_delete(session),
        Duplicate => clipboard::can_duplicate(session),
        GroupSelection => arrange::can_group(session),
        Ungroup => !arrange::selected_groups(session).is_empty(),
        StandHere | ProposeLayout | SelectSetNode => session.shown_scenery().is_some(),
        PutOnMark => arrange::can_put_on_mark(session),
        PropToSet => import::selected_prop(session).is_some(),
        SetToProp => import::scenery_file(session).is_some(),
        Copy => clipboard::can_copy(session) || clipboard::is_a_bone_selected(session),
        CutOut => clipboard::can_copy(session) && !clipboard::is_selection_locked(session),
        Paste if features.clipboard.pose().is_some() => subject.can_be_posed,
        Paste => !features.clipboard.is_empty(),
        SplitCut => session.frame_in_cut() > 0,
        JoinCuts | MoveCutLater => !cuts::is_last(session),
        MoveCutEarlier => !cuts::is_first(session),
        FitCut => cuts::has_lines(session),
        NextTake | DeleteTake => cuts::has_takes(session),
        DisableCut => scene.cuts.len() > 1,
        DeleteScene => project.scenes.len() > 1,
        ClearLoop => session.loop_range().is_some(),
        WalkHere | RunHere | WalkTo | RunTo => walking::can_walk(session),
        AddAction => session.subject().is_some_and(|actor| session.can_act(actor)),
        WalkBeside => walking::can_walk(session) && subject.has_partner,
        TurnToPartner => can_move && subject.has_partner,
        SavePose | CopyPose => subject.has_skeleton,
        PastePose | PasteMirroredPose => subject.can_be_posed && features.clipboard.pose().is_some(),
        FlipPose | MirrorLeftToRight | MirrorRightToLeft | KeepPoseToCut => subject.can_be_posed,
        EndPose => subject.can_be_posed && subject.has_pose,
        EndCarriedPose => subject.can_be_posed && subject.has_carried_pose,
        ClearPose => subject.is_posed,
        HoldPose => session.subject().is_some_and(|actor| !session.scene().lanes.locks(Lane::Holds(actor))),
        TopView => session.play_mode.is_none(),
        CameraFromView | AddCameraPoint => is_camera_unlocked && session.view.free_camera().is_some(),
        AddCameraPath => {
            is_camera_unlocked && edits::camera_path_cut(session).is_none_or(|cut| cut.id != session.current_cut())
        }
        RemoveCameraPath => is_camera_unlocked && edits::camera_path_cut(session).is_some(),
        ClearView => is_camera_unlocked && session.can_find_clear_view(),
        CutAwayWall => is_camera_unlocked,
        PushIn | PullOut | Pan | Orbit | CrashZoom | Shake => is_camera_unlocked,
        GroupShot | WideShot => is_camera_unlocked && !scene.actors.is_empty(),
        FullShot => can_frame,
        ExtremeCloseUp | CloseUp | MediumShot => can_frame && !camera::is_subject_a_crowd(session),
        OverShoulder | TwoShot | PointOfView | RackFocus => {
            can_frame && (subject.has_partner || camera::has_props(session))
        }
        ExportTrees | AddNode | TidyTree | FrameTree | FindNode => session.shown_tree().is_some(),
        WrapNode | ExtractSubtree | DuplicateNodes | MoveNodeEarlier | MoveNodeLater | DetachNode | MakeRoot
        | DisableNode | Breakpoint => session.selected_node().is_some(),
        UnwrapNode => session.selected_node().is_some_and(|node| node.children.len() == 1),
        FoldNode => session.selected_node().is_some_and(|node| !node.children.is_empty()),
        PauseRun | PreviousTick | NextTick | PreviousDecision | NextDecision => session.play_mode.is_some(),
        ForceSuccess | ForceFailure => session.play_mode.is_some() && session.selected_node().is_some(),
        _ => true,
    }
}

/// `None` for a command that is not a switch.
fn is_on(editor: &Editor, command: Command) -> Option<bool> {
    use Command::*;
    let session = &editor.context.session;
    let viewport = &editor.features.viewport;
    let workspace = editor.layout.workspace;
    Some(match command {
        LookThroughCamera => session.view.is_through_camera(),
        BothViews => session.view.shows_both,
        TopView => session.view.top().is_some(),
        ClearView => session.can_find_clear_view() && session.framing().clear,
        CutAwayWall => session.cut(session.current_cut()).is_some_and(|(_, cut)| cut.cutaway),
        ShowNavigation => viewport.shows_navigation,
        ComparePost => viewport.split.is_some(),
        ShowBones => viewport.shows_bones,
        OnionSkins => viewport.shows_onion_skins,
        MotionTrails => viewport.shows_trails,
        ShowPropMarks => viewport.shows_prop_marks,
        KeepPoseToCut => posing::is_kept_to_cut(session),
        ShowMarks => !viewport.hides_marks,
        Thirds => viewport.shows_thirds,
        SafeAreas => viewport.shows_safe_areas,
        Statistics => viewport.shows_statistics,
        MoveTool => viewport.tool == Tool::Move,
        RotateTool => viewport.tool == Tool::Rotate,
        ScaleTool => viewport.tool == Tool::Scale,
        ForDirecting => workspace == Workspace::Directing,
        ForFaces => workspace == Workspace::Faces,
        ForBehavior => workspace == Workspace::Behavior,
        ForLooks => workspace == Workspace::Looks,
        Loop => session.loops(),
        PlayStory => session.story_preview.is_some(),
        PlayMode => session.play_mode.is_some(),
        DisableNode => session.selected_node().is_some_and(|node| node.disabled),
        FoldNode => session.selected_node().is_some_and(|node| node.folded),
        Breakpoint => play_mode::has_breakpoint(session),
        ForceSuccess => play_mode::forced_result(session) == Some(true),
        ForceFailure => play_mode::forced_result(session) == Some(false),
        AutoKey => session.auto_key,
        Snap => !editor.features.timeline.is_snapping_off,
        _ => return None,
    })
}
