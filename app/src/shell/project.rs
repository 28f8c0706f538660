//! Opens, saves and leaves projects, asking first wherever work would be lost.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Ui;
use koma_authoring::prelude::*;
use koma_authoring::project::{self, FileVersion, Replacing};
use koma_authoring::samples;
use koma_core::document::{AssetPath, Project};

use super::messages;
use crate::services::commands::open_tree;
use crate::services::dialogs::Dialog;
use crate::services::jobs::JobKind;
use crate::services::recovery::AbandonedCopy;
use crate::services::{EditorContext, file_dialog, loading};
use crate::session::{Session, project_name};
use crate::ui::prompts::question;
use crate::ui::{common, tr};

/// What happens once the open project may be left.
#[derive(Clone)]
pub(super) enum AfterLeaving {
    New,
    Sample(&'static str),
    Open(PathBuf),
    Recover(Arc<AbandonedCopy>),
    Quit,
}

pub(super) fn read_project(context: &mut EditorContext, path: &Path) -> Option<Project> {
    project::load(path)
        .map_err(|error| context.services.dialogs.error(label!("the-project-could-not-be-opened"), error))
        .ok()
}

/// Asks first if there is unsaved work.
pub(super) fn leave_for(context: &mut EditorContext, next: AfterLeaving) {
    if context.session.document().is_modified() {
        context.services.dialogs.close_all_but_messages();
        context.services.dialogs.open(Dialog::new("unsaved", move |context, ui| unsaved_dialog(context, ui, &next)));
    } else {
        proceed(context, next);
    }
}

pub(super) fn proceed(context: &mut EditorContext, next: AfterLeaving) {
    match next {
        AfterLeaving::New => replace_project(context, Project::default(), None),
        AfterLeaving::Sample(name) => {
            replace_project(context, samples::sample(name).unwrap_or_default(), None);
            context.session.language = context
                .services
                .settings
                .preferred_language()
                .filter(|_| !context.session.project().lines().is_empty());
            let tree = context.session.shown_tree().map(|tree| tree.id);
            if let Some(tree) = tree {
                open_tree(context, tree);
            }
        }
        AfterLeaving::Open(path) => {
            let version = FileVersion::of_file(&path);
            if let Some(project) = read_project(context, &path) {
                // A backup opens as a copy, so that saving it overwrites nothing unasked.
                let path = Some(path).filter(|path| !project::is_a_backup(path));
                if let Some(path) = &path {
                    context.services.settings.remember_project(path);
                }
                replace_project(context, project, path);
                context.session.file_version = version;
            }
        }
        AfterLeaving::Recover(abandoned) => recover(context, &abandoned),
        AfterLeaving::Quit if context.services.jobs.is_running(JobKind::Export) => {
            context.services.dialogs.open(Dialog::new("quit", quit_dialog))
        }
        AfterLeaving::Quit => {
            context.session.is_quitting = true;
            context.services.egui.send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }
}

fn replace_project(context: &mut EditorContext, project: Project, path: Option<PathBuf>) {
    context.services.close_project();
    context.session = Session::new(project, path);
    loading::set_assets(context, context.session.project().assets());
}

/// Goes on to `next` only if the project was saved.
pub(super) fn save(context: &mut EditorContext, next: Option<AfterLeaving>) {
    match context.session.path().map(Path::to_owned) {
        Some(_) if context.session.has_changed_on_disk() => context
            .services
            .dialogs
            .open(Dialog::new("overwrite", move |context, ui| overwrite_dialog(context, ui, next.clone()))),
        Some(path) => save_to(context, &path, Replacing::Only(context.session.file_version), next),
        None => save_as(context, next),
    }
}

pub(super) fn save_as(context: &mut EditorContext, next: Option<AfterLeaving>) {
    let mut name = context.session.name();
    // A first save goes beside the script, and not wherever a voice was last fetched from.
    if let (None, Some(AssetPath::File(script))) = (context.session.path(), &context.session.project().script.file) {
        context.services.settings.last_folder = script.parent().map(Path::to_owned);
        name = script.file_stem().map_or(name, |stem| stem.to_string_lossy().into());
    }
    file_dialog::ask_where_to_save(context, label!("save-the-project"), &name, project::EXTENSION, |context, path| {
        save_to(context, &path, Replacing::Anything, next)
    });
}

fn save_to(context: &mut EditorContext, path: &Path, replacing: Replacing, next: Option<AfterLeaving>) {
    if let Err(error) = context.session.save(path, replacing) {
        return context.services.dialogs.error(label!("the-project-could-not-be-saved"), error);
    }
    context.services.settings.remember_project(path);
    loading::read_and_watch(context, &[]);
    if let Some(next) = next {
        proceed(context, next);
    }
}

fn unsaved_dialog(context: &mut EditorContext, ui: &mut Ui, next: &AfterLeaving) -> bool {
    let title = tr(messages::project_save_changes(&context.session.name()));
    let answer =
        question(ui, &title, &tr!("unsaved-changes-help"), &[label!("save"), label!("cancel"), label!("discard")]);
    match answer {
        Some("save") => save(context, Some(next.clone())),
        Some("discard") => proceed(context, next.clone()),
        _ => {}
    }
    answer.is_some()
}

fn overwrite_dialog(context: &mut EditorContext, ui: &mut Ui, next: Option<AfterLeaving>) -> bool {
    let title = tr(common::has_changed_on_disk(&context.session.name()));
    let text = tr!("overwrite-changed-file-help");
    let answer = question(ui, &title, &text, &[label!("save-as"), label!("cancel"), label!("overwrite")]);
    match (answer, context.session.path().map(Path::to_owned)) {
        (Some("save-as"), _) => save_as(context, next),
        (Some("overwrite"), Some(path)) => save_to(context, &path, Replacing::Anything, next),
        _ => {}
    }
    answer.is_some()
}

fn quit_dialog(context: &mut EditorContext, ui: &mut Ui) -> bool {
    let answer = question(
        ui,
        &tr!("an-export-is-running"),
        &tr!("quit-cancels-export"),
        &[label!("keep-exporting"), label!("quit")],
    );
    if answer == Some("quit") {
        context.services.jobs.abandon(JobKind::Export);
        proceed(context, AfterLeaving::Quit);
    }
    answer.is_some()
}

/// Asks about each copy of unsaved work that an editor has left behind.
pub(super) fn offer_recovery(context: &mut EditorContext) {
    for copy in context.services.recovery.abandoned_copies() {
        let copy = Arc::new(copy);
        context.services.dialogs.open(Dialog::new("recover", move |context, ui| recovery_dialog(context, ui, &copy)));
    }
}

/// Returns whether the dialog is done with.
fn recovery_dialog(context: &mut EditorContext, ui: &mut Ui, abandoned: &Arc<AbandonedCopy>) -> bool {
    let name = abandoned.original.as_deref().map_or_else(|| tr!("untitled"), project_name);
    let age = match abandoned.age().unwrap_or_default().as_secs() / 60 {
        0..2 => tr!("a-moment-ago"),
        minutes @ 2..120 => tr(messages::minutes_ago(minutes)),
        minutes @ 120..2880 => tr(messages::hours_ago(minutes / 60)),
        minutes => tr(messages::days_ago(minutes / 1440)),
    };
    let text = tr(messages::recovery_help(&age));
    let answer = question(
        ui,
        &tr(messages::recover_name(&name)),
        &text,
        &[label!("recover"), label!("later"), label!("discard")],
    );
    match answer {
        Some("recover") => leave_for(context, AfterLeaving::Recover(Arc::clone(abandoned))),
        Some("discard") => abandoned.remove(),
        _ => {}
    }
    answer.is_some()
}

fn recover(context: &mut EditorContext, abandoned: &AbandonedCopy) {
    let Some(project) = read_project(context, &abandoned.copy) else { return };
    replace_project(context, project, abandoned.original.clone());
    context.session.mark_unsaved(abandoned.is_outdated());
    // The old copy goes only once this editor has its own.
    context.services.recovery.keep_copy(&mut context.session);
    if context.services.recovery.write_now() {
        abandoned.remove();
    }
}
