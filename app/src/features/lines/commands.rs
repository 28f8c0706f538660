//! Adds lines, and imports sheets of them and folders of their voices.

use std::path::{Path, PathBuf};

use koma_authoring::lines::VoiceFiles;
use koma_authoring::prelude::*;
use koma_core::document::{ClipId, Item};

use crate::services::commands::Command;
use crate::services::edit_jobs::{self, EditOutcome};
use crate::services::host::FileMode;
use crate::services::{EditorContext, file_dialog};
use crate::session::notices::Notice;
use crate::ui::{fill, texts, tr};

const SHEETS: &[&str] = &["csv", "tsv", "xlsx"];

pub(crate) fn is_sheet(path: &Path) -> bool {
    SHEETS.iter().any(|sheet| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(sheet)))
}

/// The subject speaks it, and its text is typed next.
pub(crate) fn add_line(context: &mut EditorContext) {
    let speaker = context.session.subject();
    let (cut, frame) = context.session.cut_and_frame();
    if let Some(line) = context.session.edit_scene("Add line", None, |scene| scene.add_line(cut, speaker, frame)) {
        context.session.step_to(context.session.playhead());
        context.session.reveal(Item::Clip(cut, ClipId::Line(line)));
        texts::focus_next_paragraph(&context.services.egui);
    }
}

pub(crate) fn ask_for_sheet(context: &mut EditorContext) {
    file_dialog::ask(context, "Import a sheet of lines", FileMode::Open, SHEETS, |context, mut paths| {
        import_sheet(context, paths.remove(0))
    });
}

pub(crate) fn import_sheet(context: &mut EditorContext, path: PathBuf) {
    let home = context.session.folder();
    edit_jobs::start(context, "Import a sheet of lines", move |project, library, options| {
        let before = project.clone();
        match project.import_sheet(&path, home.as_deref(), options, library) {
            Ok(remarks) => {
                let summary = if *project == before { "It has nothing new." } else { "One undo takes it all back." };
                EditOutcome::new(move |context| show_imported_lines(context, "Sheet imported", tr(summary)))
                    .reviewed(remarks)
            }
            Err(error) => EditOutcome::refusal("The sheet could not be imported", error),
        }
    });
}

pub(crate) fn ask_for_voices(context: &mut EditorContext) {
    file_dialog::ask(context, "Import a folder of voices", FileMode::Folder, &[], import_voices);
}

pub(crate) fn import_voices(context: &mut EditorContext, paths: Vec<PathBuf>) {
    let open = context.session.scene().id;
    edit_jobs::start(context, "Import voices", move |project, library, options| match VoiceFiles::among(&paths) {
        Ok(_) if project.lines().is_empty() => {
            EditOutcome::refusal("No voices were imported", "There are no lines to give them to. Open a script first.")
        }
        Ok(files) => {
            let voicing = project.import_voices(&files, Some(open), options, library);
            let outcome = EditOutcome::new(move |context| {
                let counts = fill(
                    "Matched {0} by line id, {1} by VOICEVOX name and {2} by order, and fitted their cuts.",
                    &[&voicing.by_id, &voicing.by_voicevox_name, &voicing.by_order],
                );
                show_imported_lines(context, "Voices imported", counts);
            });
            outcome.reviewed(voicing.remarks)
        }
        Err(error) => EditOutcome::refusal("No voices were imported", error),
    });
}

fn show_imported_lines(context: &mut EditorContext, title: &'static str, summary: String) {
    context.commands.push(Command::ShowLines);
    context.session.notify(Notice::new(tr(title), summary));
}
