//! Opening and saving projects, and the file dialogs of the whole editor.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use koma_core::document::{AssetKind, Project};
use koma_core::formats::project;
use koma_core::samples;

use super::dialogs::Dialog;
use super::session::Session;
use super::{Editor, FileMode, FileRequest};
use crate::files::FileKind;
use crate::ui::{fill, tr};

/// What happens once the open project may be left.
#[derive(Clone)]
pub(super) enum Next {
    New,
    Sample(&'static str),
    Open(PathBuf),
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

    /// Opens a project among the files, and imports the rest.
    pub(crate) fn open_files(&mut self, paths: Vec<PathBuf>) {
        let kinds: Vec<(FileKind, PathBuf)> = paths.into_iter().map(|path| (FileKind::of(&path), path)).collect();
        if let Some((_, path)) = kinds.iter().find(|(kind, _)| *kind == FileKind::Project) {
            // Nobody is asked to give up their work for a file that will not open.
            if self.read_project(path).is_some() {
                self.leave_for(Next::Open(path.clone()));
            }
        }
        let voices = kinds.iter().filter(|(kind, _)| *kind == FileKind::Asset(AssetKind::Sound));
        let paired: Vec<PathBuf> = voices.flat_map(|(_, voice)| super::voices::timing_beside(voice)).collect();
        for (own, path) in kinds.iter().filter(|(_, path)| !paired.contains(path)) {
            match own {
                FileKind::Asset(kind) => {
                    self.import(*kind, path, kinds.iter().filter(|(other, _)| other == own).count() == 1)
                }
                FileKind::Trees => self.import_trees(path),
                FileKind::Project => {}
            }
        }
    }

    fn read_project(&mut self, path: &Path) -> Option<Project> {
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
                let tree = self.tree().map(|own| own.id);
                tree.into_iter().for_each(|own| self.open_tree(own));
            }
            Next::Open(path) => {
                if let Some(project) = self.read_project(&path) {
                    self.settings.remember_project(&path);
                    self.replace_project(project, Some(path));
                }
            }
            Next::Quit if self.export.is_some() => self.dialogs.push_back(Dialog::QuitDuringExport),
            Next::Quit => {
                self.quitting = true;
                self.settings.remember_layout(&self.dock);
                self.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    fn replace_project(&mut self, project: Project, path: Option<PathBuf>) {
        self.session = Session::new(project, path);
        (self.viewport, self.timeline, self.export_options) = Default::default();
        (self.preview, self.face, self.cast_sheet, self.assets, self.welcome) = Default::default();
        (self.curves, self.graph, self.audio.mixed, self.clipboard) = Default::default();
        self.loads.clear();
        self.listed_assets = None;
        self.notices.clear();
        self.painter.forget_all();
        self.welcoming = false;
    }

    /// Goes on to `next` only if the project was saved.
    pub(super) fn save(&mut self, next: Option<Next>) {
        match self.session.path().map(Path::to_owned) {
            Some(_) if self.session.has_changed_on_disk() => self.dialogs.push_back(Dialog::ChangedOnDisk(next)),
            Some(path) => self.save_to(&path, next),
            None => self.save_as(next),
        }
    }

    pub(super) fn save_as(&mut self, next: Option<Next>) {
        self.ask_where("Save the project", &self.session.name(), project::EXTENSION, |editor, path| {
            editor.save_to(&path, next)
        });
    }

    pub(super) fn save_to(&mut self, path: &Path, next: Option<Next>) {
        if let Err(error) = self.session.save(path) {
            return self.report("The project could not be saved", error);
        }
        self.settings.remember_project(path);
        next.into_iter().for_each(|next| self.go_on(next));
    }
}
