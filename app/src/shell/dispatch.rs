//! What each command does. An arm is one call, to the feature that owns the command.

use koma_authoring::direct::CameraMove;
use koma_core::document::Gait;
use koma_core::document::{ShotKind, ShotSize};

use super::layout::Workspace;
use super::panels::Tab;
use super::project::{self, AfterLeaving};
use super::{Editor, open, palette, preferences};
use crate::features::behavior::{self, play_mode};
use crate::features::export::bake::BakeKind;
use crate::features::script::commands::ScriptSource;
use crate::features::viewport::{self, Tool};
use crate::features::{
    actors, assets, camera, clipboard, cuts, effects, export, face, import, lines, playback, scenes, script, timeline,
};
use crate::services::commands::Command;
use crate::services::{loading, log};

pub(super) fn run(editor: &mut Editor, command: Command) {
    use Command::*;
    let Editor { context, features, layout, .. } = editor;
    let session = &mut context.session;
    match command {
        New => project::leave_for(context, AfterLeaving::New),
        Open => open::ask_for_project(context),
        OpenShowcase => project::leave_for(context, AfterLeaving::Sample("showcase")),
        OpenSample => project::leave_for(context, AfterLeaving::Sample(koma_authoring::samples::NAMES[0])),
        OpenFestival => project::leave_for(context, AfterLeaving::Sample("festival")),
        OpenGuard => project::leave_for(context, AfterLeaving::Sample("guard")),
        OpenTutorial => project::leave_for(context, AfterLeaving::Sample("tutorial")),
        Save => project::save(context, None),
        SaveAs => project::save_as(context, None),
        Revert => open::revert(context),
        OpenBackup => open::ask_for_backup(context),
        Import => open::ask_for_imports(context),
        ReloadAssets => loading::reload_all(context),
        Relink => import::relink(context),
        Export => export::video::open_dialog(&features.export, context),
        ExportData => export::interchange::open_dialog(context),
        Collect => export::collect::open_dialog(context),
        BakeVat => export::bake::open_dialog(context, BakeKind::Vat),
        BakeMelt => export::bake::open_dialog(context, BakeKind::Melt),
        BakeImposters => export::bake::open_dialog(context, BakeKind::Imposter),
        Quit => project::leave_for(context, AfterLeaving::Quit),

        Undo => face::undo(&mut features.face, context),
        Redo => face::redo(&mut features.face, context),
        CutOut => clipboard::cut(&mut features.clipboard, context),
        Copy => clipboard::copy(&mut features.clipboard, context),
        Paste => clipboard::paste(&features.clipboard, session),
        Delete => clipboard::delete_selection(context),
        SelectAll => clipboard::select_all(session, features.behavior.area(&context.services.egui).is_some()),
        Key => timeline::commands::key_selection(session, features.viewport.shows_bones),
        AutoKey => session.auto_key ^= true,
        Snap => features.timeline.is_snapping_off ^= true,
        NewLook => actors::new_look(session),
        NewEffect => effects::commands::new_effect(&features.effects, context, false),
        DuplicateEffect => effects::commands::new_effect(&features.effects, context, true),
        SavePose => actors::save_pose(session),
        ClearPose => actors::clear_pose(session),
        Palette => palette::open(context),
        Shortcuts => preferences::open_shortcuts_dialog(context),
        Preferences => preferences::open_dialog(context),

        OpenScript => script::commands::ask_for_script(context),
        ReloadScript => script::commands::reload_script(context),
        ChooseColumns => script::commands::choose_columns(context),
        MakeScenes => script::commands::make_scenes(context, ScriptSource::Current),
        StartAfresh => script::commands::ask_to_start_afresh(context),
        ImportVoices => lines::commands::ask_for_voices(context),
        ExportLines => export::interchange::export_lines(context),
        ImportLines => lines::commands::ask_for_sheet(context),
        ShowScript => layout.show_tab(Tab::Script),
        ShowLines => layout.show_tab(Tab::Lines),

        AddCut => cuts::add(session),
        AddLine => lines::commands::add_line(context),
        AddSound => timeline::commands::ask_for_sound(context),
        AddMusic => timeline::commands::ask_for_music(context),
        AddTitle => timeline::commands::add_title(context),
        AddPicture => timeline::commands::ask_for_picture(context),
        AddEvent => timeline::commands::add_event(context),
        AddMarker => timeline::commands::add_marker(session),
        AddEffect => assets::open_effect_gallery(context),
        AddCrowd => actors::add_crowd(session),
        NewVariant => scenes::new_variant(session),
        WalkHere => viewport::walking::walk(&mut features.viewport, session, Gait::Walk),
        RunHere => viewport::walking::walk(&mut features.viewport, session, Gait::Run),
        TurnToPartner => actors::turn_to_partner(session),
        NewScene => scenes::add(session),
        DuplicateScene => scenes::duplicate(session),
        DeleteScene => scenes::delete(session),

        DuplicateCut => cuts::duplicate(session),
        SplitCut => cuts::split(session),
        JoinCuts => cuts::join(context),
        FitCut => cuts::fit(session),
        NewTake => cuts::add_take(session),
        NextTake => cuts::next_take(session),
        DeleteTake => cuts::delete_take(session),
        MoveCutEarlier => cuts::move_by(session, -1),
        MoveCutLater => cuts::move_by(session, 1),
        DisableCut => cuts::disable(session),
        DeleteCut => cuts::delete(session),

        LookThroughCamera => session.view.toggle_camera(&session.camera()),
        BothViews => session.view.toggle_both(&session.camera()),
        CameraFromView => camera::set_from_view(session),
        CloseUp => camera::set_shot(session, ShotKind::Single, ShotSize::CloseUp),
        MediumShot => camera::set_shot(session, ShotKind::Single, ShotSize::Medium),
        FullShot => camera::set_shot(session, ShotKind::Single, ShotSize::Full),
        GroupShot => camera::set_shot(session, ShotKind::Group, ShotSize::Full),
        OverShoulder => camera::set_shot(session, ShotKind::OverShoulder, ShotSize::Medium),
        TwoShot => camera::set_shot(session, ShotKind::TwoShot, ShotSize::Knee),
        PointOfView => camera::set_shot(session, ShotKind::PointOfView, ShotSize::Bust),
        ExtremeCloseUp => camera::set_shot(session, ShotKind::Single, ShotSize::ExtremeCloseUp),
        WideShot => camera::set_shot(session, ShotKind::Group, ShotSize::Wide),
        PushIn => camera::add_move(session, CameraMove::PushIn),
        PullOut => camera::add_move(session, CameraMove::PullOut),
        Pan => camera::add_move(session, CameraMove::Pan),
        Orbit => camera::add_move(session, CameraMove::Orbit),
        CrashZoom => camera::add_move(session, CameraMove::CrashZoom),
        Shake => camera::add_move(session, CameraMove::Shake),
        RackFocus => camera::rack_focus(session),

        Play => playback::toggle_playing(session),
        PlayStory => viewport::story::toggle(&mut features.viewport, context),
        PlayBackwards => playback::shuttle(session, -1),
        Stop => playback::play(session, 0),
        PlayForwards => playback::shuttle(session, 1),
        Loop => playback::toggle_loop(session),
        LoopFrom => playback::loop_from_playhead(session),
        LoopTo => playback::loop_to_playhead(session),
        ClearLoop => session.set_loop_range(None),
        PreviousFrame => playback::step(session, -1),
        NextFrame => playback::step(session, 1),
        PreviousCut => playback::go_to_previous_cut(session),
        NextCut => playback::go_to_next_cut(session),
        ToStart => session.step_to(0),
        ToEnd => session.step_to(i64::MAX),

        NewTree => behavior::commands::new_tree(context),
        DeclareNode => behavior::commands::declare_node(session),
        ImportTrees => behavior::files::ask_for_trees(context),
        ExportTrees => behavior::files::export_trees(context),
        ExportPalette => behavior::files::export_palette(context),
        AddNode => behavior::commands::ask_for_node_at_selection(&features.behavior, context),
        WrapNode => behavior::commands::wrap_node(&features.behavior, context),
        UnwrapNode => behavior::commands::unwrap_node(session),
        ExtractSubtree => behavior::commands::extract_subtree(session),
        DuplicateNodes => behavior::commands::duplicate_nodes(session),
        MoveNodeEarlier => behavior::commands::move_node(session, -1),
        MoveNodeLater => behavior::commands::move_node(session, 1),
        DetachNode => behavior::commands::detach_node(session),
        MakeRoot => behavior::commands::make_root(session),
        DisableNode => behavior::commands::toggle_disabled(session),
        FoldNode => behavior::commands::toggle_folded(session),
        TidyTree => behavior::commands::tidy_tree(session),
        FrameTree => features.behavior.frame_tree(),
        FindNode => behavior::commands::find_node(&mut features.behavior, context),

        PlayMode => play_mode::toggle(context),
        PauseRun => play_mode::toggle_pause(session),
        PreviousTick => play_mode::step(context, -1),
        NextTick => play_mode::step(context, 1),
        PreviousDecision => play_mode::go_to_decision(session, false),
        NextDecision => play_mode::go_to_decision(session, true),
        Breakpoint => play_mode::toggle_breakpoints(session),
        ForceSuccess => play_mode::force(session, true),
        ForceFailure => play_mode::force(session, false),

        MoveTool => features.viewport.tool = Tool::Move,
        RotateTool => features.viewport.tool = Tool::Rotate,
        ScaleTool => features.viewport.tool = Tool::Scale,
        ShowBones => features.viewport.toggle_bones(session),
        FrameSelection => viewport::frame_selection(session),
        ComparePost => features.viewport.toggle_comparison(),
        Thirds => features.viewport.shows_thirds ^= true,
        SafeAreas => features.viewport.shows_safe_areas ^= true,
        Statistics => features.viewport.shows_statistics ^= true,
        FitTimeline => features.timeline.fit(),
        ShowViewport => layout.show_tab(Tab::Viewport),
        ShowStoryboard => layout.show_tab(Tab::Storyboard),
        ShowCharacter => layout.show_tab(Tab::Character),
        ShowFace => show_face(editor),
        ShowCastSheet => layout.show_tab(Tab::CastSheet),
        ShowEffects => layout.show_tab(Tab::Effects),
        ShowTimeline => layout.show_tab(Tab::Timeline),
        ShowCurves => layout.show_tab(Tab::Curves),
        ShowBehavior => layout.show_tab(Tab::Behavior),
        ShowProblems => layout.show_tab(Tab::Problems),

        ForDirecting => layout.enter_workspace(context, Workspace::Directing),
        ForFaces => layout.enter_workspace(context, Workspace::Faces),
        ForBehavior => layout.enter_workspace(context, Workspace::Behavior),
        ForLooks => layout.enter_workspace(context, Workspace::Looks),
        ResetLayout => layout.reset(&context.services.settings),
        Larger => preferences::scale_interface(&mut context.services, true),
        Smaller => preferences::scale_interface(&mut context.services, false),

        OpenLog => log::open(&mut context.services),
    }
}

fn show_face(editor: &mut Editor) {
    editor.features.face.follow_selection_again();
    editor.layout.show_tab(Tab::Face);
}
