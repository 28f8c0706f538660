//! Takes files that are chosen or dropped, and hands each to the feature that reads its kind.

use std::path::{Path, PathBuf};

use egui::{Align2, Ui};
use koma_authoring::prelude::*;
use koma_authoring::project::backup_path;
use koma_core::document::AssetKind;
use koma_core::formats::extensions;

use super::FileMode;
use super::project::{self, AfterLeaving};
use crate::features::script::commands::ScriptSource;
use crate::features::{behavior, import, lines, script};
use crate::services::dialogs::Dialog;
use crate::services::file_kind::FileKind;
use crate::services::{EditorContext, file_dialog};
use crate::session::edits;
use crate::ui::prompts::question;
use crate::ui::{common, theme, tr};

pub(super) fn ask_for_project(context: &mut EditorContext) {
    file_dialog::ask(context, label!("open-a-project"), FileMode::Open, &["ron"], open_files);
}

pub(super) fn ask_for_backup(context: &mut EditorContext) {
    let Some(newest) = context.session.path().map(|path| backup_path(path, 1)).filter(|backup| backup.exists()) else {
        return context.services.dialogs.error(label!("there-is-no-backup-yet"), label!("backups-help"));
    };
    let usual = context.services.settings.last_folder.replace(newest.with_file_name(""));
    let restored = usual.clone();
    file_dialog::ask(context, label!("open-a-backup"), FileMode::Open, &["ron"], move |context, paths| {
        context.services.settings.last_folder = restored;
        open_files(context, paths);
    });
    context.services.settings.last_folder = usual;
}

pub(super) fn ask_for_imports(context: &mut EditorContext) {
    let kinds =
        [AssetKind::Model, AssetKind::Sound, AssetKind::Timing, AssetKind::Image, AssetKind::Lut, AssetKind::Font];
    let extensions = [&kinds.map(extensions).concat()[..], &["ron"]].concat();
    file_dialog::ask(context, label!("import-dialog-title"), FileMode::OpenMany, &extensions, open_files);
}

pub(super) fn revert(context: &mut EditorContext) {
    open_files(context, context.session.path().map(Into::into).into_iter().collect());
}

/// Opens a project among the files, and imports the rest.
pub(super) fn open_files(context: &mut EditorContext, paths: Vec<PathBuf>) {
    let is_voice = |path: &PathBuf| FileKind::of(path) == FileKind::Asset(AssetKind::Sound);
    // In a project made from a script, several voices are matched as a folder of them is.
    let are_matched =
        paths.iter().filter(|path| is_voice(path)).count() > 1 && !context.session.project().script.drafts.is_empty();
    let voices: Vec<PathBuf> = paths.iter().filter(|path| is_voice(path)).cloned().collect();
    let (matched, paths): (Vec<PathBuf>, Vec<PathBuf>) =
        paths.into_iter().partition(|path| path.is_dir() || (are_matched && is_voice(path)));
    let kinds: Vec<(FileKind, PathBuf)> = paths.into_iter().map(|path| (FileKind::of(&path), path)).collect();
    if let Some((_, path)) = kinds.iter().find(|(kind, _)| *kind == FileKind::Project) {
        // Nobody is asked to give up their work for a file that will not open.
        if !context.session.document().is_modified() || project::read_project(context, path).is_some() {
            project::leave_for(context, AfterLeaving::Open(path.clone()));
        }
    }
    // VOICEVOX writes each voice's text beside it too.
    let paired: Vec<PathBuf> =
        voices.iter().flat_map(|voice| edits::timing_beside(voice).chain([voice.with_extension("txt")])).collect();
    for (file_kind, path) in kinds.iter().filter(|(_, path)| !paired.contains(path)) {
        match file_kind {
            FileKind::Asset(kind) => import::import_asset(
                context,
                *kind,
                path,
                kinds.iter().filter(|(other, _)| other == file_kind).count() == 1,
            ),
            FileKind::Trees => behavior::files::import_trees(context, path),
            FileKind::Script => open_script(context, path),
            FileKind::Project => {}
        }
    }
    if !matched.is_empty() {
        lines::commands::import_voices(context, matched);
    }
}

/// A sheet that is dropped on a project with lines might be their translations.
fn open_script(context: &mut EditorContext, path: &Path) {
    let path = path.to_owned();
    if lines::commands::is_sheet(&path) && !context.session.project().lines().is_empty() {
        context.services.dialogs.open(Dialog::new("sheet_use", move |context, ui| sheet_dialog(context, ui, &path)));
    } else {
        script::commands::make_scenes(context, ScriptSource::From(path));
    }
}

fn sheet_dialog(context: &mut EditorContext, ui: &mut Ui, path: &Path) -> bool {
    let title = tr(common::what_is_file(&path.file_name().unwrap_or_default().to_string_lossy()));
    let text = tr!("sheet-use-help");
    let answer = question(ui, &title, &text, &[label!("translations-or-voices"), label!("a-script"), label!("cancel")]);
    match answer {
        Some("translations-or-voices") => lines::commands::import_sheet(context, path.into()),
        Some("a-script") => script::commands::make_scenes(context, ScriptSource::From(path.into())),
        _ => {}
    }
    answer.is_some()
}

pub(super) fn show_drop_target(egui: &egui::Context) {
    if egui.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let painter = egui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new("drop target")));
    let window = egui.content_rect();
    painter.rect_filled(window, 0.0, theme::scrim());
    painter.rect_stroke(window.shrink(14.0), 10.0, (2.0, theme::accent()), egui::StrokeKind::Inside);
    let text = tr!("drop-target-hint");
    painter.text(window.center(), Align2::CENTER_CENTER, text, theme::strong_font(20.0), theme::text_strong());
}
