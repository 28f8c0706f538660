//! Opening and saving projects, and the file dialogs of the whole editor.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use koma_authoring::prelude::*;
use koma_authoring::project::{self, FileVersion, Replacing};
use koma_authoring::samples;
use koma_core::document::{AssetKind, AssetPath, Project};

use super::dialogs::Dialog;
use super::notices::Notice;
use super::session::Session;
use super::worker::Report;
use super::{Editor, FileMode, FileRequest};
use crate::services::file_kind::FileKind;
use crate::ui::{fill, tr};

/// What happens once the open project may be left.
#[derive(Clone)]
pub(super) enum Next {
    New,
    Sample(&'static str),
    Open(PathBuf),
    Recover(std::sync::Arc<super::recovery::Orphan>),
    Quit,
}

type Then = Box<dyn FnOnce(&mut Editor, Vec<PathBuf>)>;

pub(super) struct PendingDialog {
    answer: Receiver<Result<Vec<PathBuf>, String>>,
    then: Then,
}

impl Editor {
    /// Shows a file dialog, unless one is showing. `then` runs only if something is chosen.
    pub(super) fn ask(
        &mut self,
        title: &str,
        mode: FileMode,
        extensions: &[&'static str],
        then: impl FnOnce(&mut Self, Vec<PathBuf>) + 'static,
    ) {
        if self.file_dialog.is_some() {
            return;
        }
        let project_folder = self.session.path().and_then(Path::parent).map(Path::to_owned);
        let folder = self.settings.last_folder.clone().or(project_folder).or_else(|| std::env::current_dir().ok());
        let ((sender, answer), context) = (channel(), self.context.clone());
        let reply = Box::new(move |paths| {
            _ = sender.send(paths);
            context.request_repaint();
        });
        self.host.choose_files(FileRequest { title: tr(title), mode, extensions: extensions.into(), folder }, reply);
        self.file_dialog = Some(PendingDialog { answer, then: Box::new(then) });
    }

    /// Asks where to write a file, and gives its name the extension if it lacks it.
    pub(super) fn ask_where(
        &mut self,
        title: &str,
        stem: &str,
        extension: &'static str,
        then: impl FnOnce(&mut Self, PathBuf) + 'static,
    ) {
        let last = extension.rsplit('.').next().unwrap_or(extension);
        self.ask(title, FileMode::Save(format!("{stem}.{extension}")), &[last], move |editor, mut paths| {
            let mut path = paths.remove(0);
            if !path.extension().is_some_and(|own| own.eq_ignore_ascii_case(last)) {
                let missing =
                    if path.extension().is_some_and(|own| extension.starts_with(&format!("{}.", own.display()))) {
                        last
                    } else {
                        extension
                    };
                path.as_mut_os_string().push(format!(".{missing}"));
                // The dialog asked about overwriting another name.
                if path.exists() {
                    let advice =
                        fill("{0} already exists. To replace it, choose it by its full name.", &[&path.display()]);
                    return editor.report("Nothing was written", advice);
                }
            }
            then(editor, path);
        });
    }

    pub(super) fn poll_file_dialog(&mut self) {
        let Some(pending) = self.file_dialog.take() else { return };
        match pending.answer.try_recv() {
            Err(TryRecvError::Empty) => self.file_dialog = Some(pending),
            Ok(Ok(paths)) if !paths.is_empty() => {
                self.settings.last_folder = paths[0].parent().map(Path::to_owned);
                (pending.then)(self, paths);
            }
            Ok(Err(advice)) => self.report("No file dialog could be opened", advice),
            Ok(Ok(_)) | Err(TryRecvError::Disconnected) => {}
        }
    }

    pub(super) fn ask_for_project(&mut self) {
        self.ask("Open a project", FileMode::Open, &["ron"], Self::open_files);
    }

    pub(super) fn ask_for_backup(&mut self) {
        let Some(newest) = self.session.path().map(|own| project::backup_path(own, 1)).filter(|own| own.exists())
        else {
            return self.report("There is no backup yet", tr("Each save keeps the one before it."));
        };
        let usual = self.settings.last_folder.replace(newest.with_file_name(""));
        let restored = usual.clone();
        self.ask("Open a backup", FileMode::Open, &["ron"], move |editor, paths| {
            editor.settings.last_folder = restored;
            editor.open_files(paths);
        });
        self.settings.last_folder = usual;
    }

    pub(super) fn ask_where_files_are(&mut self) {
        if self.session.project().missing_files().is_empty() {
            return self.notify(Notice::new(
                tr("No file is missing"),
                tr("Every file that the project uses is where it should be."),
            ));
        }
        self.ask("Look for the missing files in a folder", FileMode::Folder, &[], |editor, paths| {
            editor.start_chore("Find missing files", move |project, _, _| {
                let outcomes = project.relink(&paths[0]);
                let report: Report = Box::new(move |editor| {
                    let left = outcomes
                        .iter()
                        .filter_map(|(old, outcome)| Some((old.file_name()?.display(), *outcome.as_ref().err()?)));
                    let lines = left.take(6).map(|(name, count)| match count {
                        0 => fill("{0} is not there.", &[&name]),
                        _ => fill("{0} could be any of {1} files. Choose a folder with only one.", &[&name, &count]),
                    });
                    let title =
                        fill("Found {0} of {1} files", &[&outcomes.values().flatten().count(), &outcomes.len()]);
                    let text = lines.reduce(|all, own| format!("{all}\n{own}"));
                    editor.notify(Notice::new(title, text.unwrap_or_else(|| tr("Every file is back in its place."))));
                });
                report.into()
            });
        });
    }

    /// Opens a project among the files, and imports the rest.
    pub fn open_files(&mut self, paths: Vec<PathBuf>) {
        let is_voice = |path: &PathBuf| FileKind::of(path) == FileKind::Asset(AssetKind::Sound);
        // In a project made from a script, several voices are matched as a folder of them is.
        let are_matched =
            paths.iter().filter(|own| is_voice(own)).count() > 1 && !self.session.project().script.drafts.is_empty();
        let voices: Vec<PathBuf> = paths.iter().filter(|own| is_voice(own)).cloned().collect();
        let (matched, paths): (Vec<PathBuf>, Vec<PathBuf>) =
            paths.into_iter().partition(|own| own.is_dir() || (are_matched && is_voice(own)));
        let kinds: Vec<(FileKind, PathBuf)> = paths.into_iter().map(|path| (FileKind::of(&path), path)).collect();
        if let Some((_, path)) = kinds.iter().find(|(kind, _)| *kind == FileKind::Project) {
            // Nobody is asked to give up their work for a file that will not open.
            if !self.document().is_modified() || self.read_project(path).is_some() {
                self.leave_for(Next::Open(path.clone()));
            }
        }
        // VOICEVOX writes each voice's text beside it too.
        let paired: Vec<PathBuf> = voices
            .iter()
            .flat_map(|own| super::voices::timing_beside(own).chain([own.with_extension("txt")]))
            .collect();
        for (own, path) in kinds.iter().filter(|(_, path)| !paired.contains(path)) {
            match own {
                FileKind::Asset(kind) => {
                    self.import(*kind, path, kinds.iter().filter(|(other, _)| other == own).count() == 1)
                }
                FileKind::Trees => self.import_trees(path),
                FileKind::Script => self.import_script(path),
                FileKind::Project => {}
            }
        }
        if !matched.is_empty() {
            self.import_voices(matched);
        }
    }

    pub(super) fn read_project(&mut self, path: &Path) -> Option<Project> {
        project::load(path).map_err(|error| self.report("The project could not be opened", error)).ok()
    }

    /// Asks first if there is unsaved work.
    pub(super) fn leave_for(&mut self, next: Next) {
        if self.document().is_modified() {
            self.dialogs.retain(|dialog| matches!(dialog, Dialog::Message { .. }));
            self.dialogs.push_back(Dialog::Unsaved(next));
        } else {
            self.go_on(next);
        }
    }

    pub(super) fn go_on(&mut self, next: Next) {
        match next {
            Next::New => self.replace_project(Project::default(), None),
            Next::Sample(name) => {
                self.replace_project(samples::sample(name).unwrap_or_default(), None);
                self.session.language =
                    self.preferred_language().filter(|_| !self.session.project().lines().is_empty());
                let tree = self.tree().map(|own| own.id);
                tree.into_iter().for_each(|own| self.open_tree(own));
            }
            Next::Open(path) => {
                let version = FileVersion::of_file(&path);
                if let Some(project) = self.read_project(&path) {
                    // A backup opens as a copy, so that saving it overwrites nothing unasked.
                    let path = Some(path).filter(|own| !project::is_a_backup(own));
                    path.iter().for_each(|own| self.settings.remember_project(own));
                    self.replace_project(project, path);
                    self.session.file_version = version;
                }
            }
            Next::Recover(orphan) => self.recover(&orphan),
            Next::Quit if self.export.is_some() => self.dialogs.push_back(Dialog::QuitDuringExport),
            Next::Quit => {
                self.quitting = true;
                self.remember_layout();
                self.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    pub(super) fn replace_project(&mut self, project: Project, path: Option<PathBuf>) {
        self.recovery.clear();
        self.session = Session::new(project, path);
        (self.viewport, self.timeline, self.export_options) = Default::default();
        (self.preview, self.face, self.cast_sheet, self.assets, self.welcome) = Default::default();
        (self.curves, self.graph, self.clipboard) = Default::default();
        (self.script, self.lines, self.chores) = Default::default();
        self.loads.clear();
        self.background = super::background::Background::new(&self.context);
        self.audio.set_timeline(Default::default());
        self.set_assets(self.session.project().assets());
        self.notices.clear();
        self.render_thread.forget_all();
        self.welcoming = false;
    }

    /// Goes on to `next` only if the project was saved.
    pub(super) fn save(&mut self, next: Option<Next>) {
        match self.session.path().map(Path::to_owned) {
            Some(_) if self.session.has_changed_on_disk() => self.dialogs.push_back(Dialog::ChangedOnDisk(next)),
            Some(path) => self.save_to(&path, Replacing::Only(self.session.file_version), next),
            None => self.save_as(next),
        }
    }

    pub(super) fn save_as(&mut self, next: Option<Next>) {
        let mut name = self.session.name();
        // A first save goes beside the script, and not wherever a voice was last fetched from.
        if let (None, Some(AssetPath::File(script))) = (self.session.path(), &self.session.project().script.file) {
            self.settings.last_folder = script.parent().map(Path::to_owned);
            name = script.file_stem().map_or(name, |own| own.to_string_lossy().into());
        }
        self.ask_where("Save the project", &name, project::EXTENSION, |editor, path| {
            editor.save_to(&path, Replacing::Anything, next)
        });
    }

    pub(super) fn save_to(&mut self, path: &Path, replacing: Replacing, next: Option<Next>) {
        if let Err(error) = self.session.save(path, replacing) {
            return self.report("The project could not be saved", error);
        }
        self.settings.remember_project(path);
        self.set_assets(self.listed_assets.clone());
        next.into_iter().for_each(|next| self.go_on(next));
    }
}
