//! Scripts, sheets of lines and folders of voices, as they come into the editor.

use std::path::{Path, PathBuf};

use koma_authoring::formats::script::{self, Note, Screenplay};
use koma_authoring::lines::{Change, ChangeKind, VoiceFiles};
use koma_authoring::prelude::*;
use koma_core::document::{AssetPath, Project};

use super::chores::Outcome;
use super::dialogs::Dialog;
use super::layout::Tab;
use super::notices::Notice;
use super::worker::Report;
use super::{Editor, FileMode};
use crate::ui::{fill, tr};

const SHEETS: &[&str] = &["csv", "tsv", "xlsx"];

/// What to do to the project before its scenes are made.
#[derive(Clone)]
pub(super) enum Start {
    AsItIs,
    Afresh,
    From(PathBuf),
}

fn refusal(title: &'static str, cause: impl ToString) -> Outcome {
    let cause = cause.to_string();
    let report: Report = Box::new(move |editor| editor.report(title, cause));
    report.into()
}

impl Editor {
    pub(super) fn ask_for_script(&mut self) {
        self.ask("Open a script", FileMode::Open, script::EXTENSIONS, |editor, mut paths| {
            editor.make_scenes(Start::From(paths.remove(0)))
        });
    }

    /// A sheet that is dropped on a project with lines might be their translations.
    pub(super) fn import_script(&mut self, path: &Path) {
        let is_sheet =
            SHEETS.iter().any(|own| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(own)));
        if is_sheet && !self.session.project().lines().is_empty() {
            self.dialogs.push_back(Dialog::SheetUse(path.into()));
        } else {
            self.make_scenes(Start::From(path.into()));
        }
    }

    pub(super) fn reload_script(&mut self) {
        if let Some(AssetPath::File(file)) = &self.session.project().script.file {
            self.make_scenes(Start::From(file.clone()));
        }
    }

    pub(super) fn make_scenes(&mut self, start: Start) {
        let open = self.session.scene().id;
        self.start_chore("Make scenes from the script", move |project, library, _| {
            if let Start::From(file) = &start {
                let usable = |text: String| Screenplay::parse(&text).map(|_| text).map_err(|fault| fault.in_file(file));
                match script::read(file).and_then(usable) {
                    Ok(text) => {
                        (project.script.text, project.script.file) = (text.into(), Some(AssetPath::locate(file)))
                    }
                    Err(error) => return refusal("The script could not be read", error),
                }
            }
            let mut made = project.clone();
            // With no lines yet there is nothing to lose, and so nothing to review.
            let is_reviewed = project.every_line().next().is_some();
            let like = if matches!(start, Start::Afresh) { made.forget_drafts(open) } else { open };
            let is_first = made.script.drafts.is_empty();
            let notes = made.direct_script(like, library).inspect(|_| *project = made);
            let remark = |note: &Note| match note.line {
                0 => Change::remark(ChangeKind::Note, &note.message),
                line => Change::remark(ChangeKind::Note, format!("line {line}: {}", note.message)),
            };
            let remarks = notes.as_ref().ok().filter(|_| is_reviewed).map(|notes| notes.iter().map(remark).collect());
            Outcome { report: Box::new(move |editor| editor.show_made_scenes(notes, is_first)), remarks }
        });
    }

    fn show_made_scenes(&mut self, notes: Result<Vec<Note>, Note>, is_first: bool) {
        self.welcoming = false;
        self.show_tab(Tab::Script);
        let notes = match notes {
            Ok(notes) => notes,
            Err(fault) => return self.report("No scene could be made", crate::panels::script::wording(&fault)),
        };
        let project: Project = self.session.project().clone();
        let scenes: Vec<_> = project.script.drafts.iter().filter_map(|own| project.scene(own.scene)).collect();
        let cuts: usize = scenes.iter().map(|own| own.enabled_cuts().count()).sum();
        let kept = if is_first { tr("Press Space to play.") } else { tr("Whatever you had edited is kept.") };
        self.notify(Notice::new(
            tr(if is_first { "Scenes made" } else { "Scenes updated" }),
            fill("Scenes: {0}. Cuts: {1}. {2}", &[&scenes.len(), &cuts, &kept]),
        ));
        self.script.remember(&project.script.text, notes);
        if let Some(scene) = scenes.first().filter(|_| is_first) {
            self.session.open_scene(scene.id);
            self.viewport.look_through_camera();
            self.timeline.fit();
        }
    }

    pub(super) fn ask_for_sheet(&mut self) {
        self.ask("Import a sheet of lines", FileMode::Open, SHEETS, |editor, mut paths| {
            editor.import_sheet(paths.remove(0))
        });
    }

    pub(super) fn import_sheet(&mut self, path: PathBuf) {
        let home = self.session.folder();
        self.start_chore("Import a sheet of lines", move |project, library, options| {
            let before = project.clone();
            match project.take_lines_from(&path, home.as_deref(), options, library) {
                Ok(remarks) => {
                    let summary =
                        if *project == before { "It has nothing new." } else { "One undo takes it all back." };
                    let report: Report = Box::new(move |editor| editor.show_taken("Sheet imported", tr(summary)));
                    Outcome { report, remarks: Some(remarks) }
                }
                Err(error) => refusal("The sheet could not be imported", error),
            }
        });
    }

    pub(super) fn ask_for_voices(&mut self) {
        self.ask("Import a folder of voices", FileMode::Folder, &[], Self::import_voices);
    }

    pub(super) fn import_voices(&mut self, paths: Vec<PathBuf>) {
        let open = self.session.scene().id;
        self.start_chore("Import voices", move |project, library, options| match VoiceFiles::among(&paths) {
            Ok(_) if project.lines().is_empty() => {
                refusal("No voices were imported", "There are no lines to give them to. Open a script first.")
            }
            Ok(files) => {
                let voicing = project.take_voices(&files, Some(open), options, library);
                let report: Report = Box::new(move |editor| {
                    let counts = fill(
                        "Matched {0} by line id, {1} by VOICEVOX name and {2} by order, and fitted their cuts.",
                        &[&voicing.by_id, &voicing.by_voicevox_name, &voicing.by_order],
                    );
                    editor.show_taken("Voices imported", counts);
                });
                Outcome { report, remarks: Some(voicing.remarks) }
            }
            Err(error) => refusal("No voices were imported", error),
        });
    }

    fn show_taken(&mut self, title: &'static str, summary: String) {
        self.show_tab(Tab::Lines);
        self.notify(Notice::new(tr(title), summary));
    }
}
