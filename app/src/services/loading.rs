//! Reads assets in the background, reads them again when they change on disk, and hands over new ones once they are
//! known to be good.

use std::path::{Path, PathBuf};

use koma_authoring::prelude::*;
use koma_core::assets::{Asset, FolderSource};
use koma_core::document::{AssetKind, AssetPath, Value};
use koma_core::formats::{FileError, extensions};
use koma_core::geometry::prepare_shape;

use super::file_watcher::FileWatcher;
use super::host::FileMode;
use super::jobs::{Job, JobKind, JobLabel, Panicked};
use super::{EditorContext, Services, file_dialog, messages};
use crate::session::Session;
use crate::session::notices::Notice;
use crate::ui::{common, tr};

/// Puts a file that has been read to use.
type OnLoaded = Box<dyn FnOnce(&mut EditorContext, AssetPath, &Asset)>;

struct Load {
    kind: AssetKind,
    path: AssetPath,
    job: Job<Result<Asset, FileError>>,
    /// `None` for a file that the project already refers to, whose failure is a problem and not a refusal.
    then: Option<OnLoaded>,
}

pub(crate) struct AssetLoader {
    /// The loads, in the order that they were asked for.
    loads: Vec<Load>,
    /// All that the project uses, as of its last compilation in the background.
    assets: Vec<(AssetKind, AssetPath)>,
    watcher: FileWatcher,
}

impl AssetLoader {
    pub(super) fn new(egui: &egui::Context) -> Self {
        Self { loads: Vec::new(), assets: Vec::new(), watcher: FileWatcher::new(egui) }
    }

    pub(crate) fn is_loading(&self) -> bool {
        !self.loads.is_empty()
    }

    /// All that the project uses. For a moment after an edit, they are those from before it.
    pub(crate) fn assets(&self) -> &[(AssetKind, AssetPath)] {
        &self.assets
    }

    /// Whether any asset could not be read.
    pub(crate) fn has_unread_files(&self, session: &Session) -> bool {
        self.assets.iter().any(|(kind, path)| matches!(session.library().get(*kind, path), Some(Err(_))))
    }

    /// Whether any model names a texture or another file that was not found.
    pub(crate) fn has_incomplete_models(&self, session: &Session) -> bool {
        let files = self.assets.iter().filter(|(_, path)| matches!(path, AssetPath::File(_)));
        files.filter_map(|(_, path)| session.library().model(path)).any(|model| !model.missing_files.is_empty())
    }

    pub(super) fn cancel_all(&mut self) {
        self.loads.clear();
    }
}

fn start(services: &mut Services, session: &Session, kind: AssetKind, path: AssetPath, then: Option<OnLoaded>) {
    let label = JobLabel { title: tr(messages::loading_file(&path.short_name())), cancel: tr!("cancel-loading") };
    let source = path.clone();
    let relinks = session.project().relinks_of(&path);
    let mut sets = session.project().scenes.iter().flat_map(|scene| scene.variants.iter().chain([&scene.set]));
    let is_scenery = sets.any(|set| set.model.as_ref() == Some(&path));
    let job = services.jobs.start_labelled(JobKind::Load, label, move |progress| {
        let asset = Asset::read_relinked(&FolderSource, kind, &source, &relinks, progress);
        // The first frame that has a set or a standing prop needs its shape.
        if let Ok(Asset::Model(model)) = &asset
            && (is_scenery || !model.has_skeleton())
            && !progress.is_cancelled()
        {
            prepare_shape(model);
        }
        asset
    });
    services.loader.loads.push(Load { kind, path, job, then });
    services.egui.request_repaint();
}

/// Reads a file that is new to the project, and calls `then` if it is good.
pub(crate) fn load(
    context: &mut EditorContext,
    kind: AssetKind,
    path: &Path,
    then: impl FnOnce(&mut EditorContext, AssetPath, &Asset) + 'static,
) {
    start(&mut context.services, &context.session, kind, AssetPath::locate(path), Some(Box::new(then)));
}

/// Reads a file that is new to the project, and hands it to `set` as a field's value.
pub(crate) fn load_into(
    context: &mut EditorContext,
    kind: AssetKind,
    path: &Path,
    set: impl FnOnce(&mut EditorContext, Value) + 'static,
) {
    load(context, kind, path, |context, path, _| set(context, Value::File(Some(path))));
}

/// Asks for a file, and if it can be read hands it to `set` as a field's value.
pub(crate) fn browse(
    context: &mut EditorContext,
    kind: AssetKind,
    set: impl FnOnce(&mut EditorContext, Value) + 'static,
) {
    file_dialog::ask(context, label!("choose-a-file"), FileMode::Open, extensions(kind), move |context, paths| {
        load_into(context, kind, &paths[0], set)
    });
}

/// Reads again the assets that have changed on disk, and says so if the project's own file has.
pub(crate) fn read_changed_files(context: &mut EditorContext) {
    let changed = context.services.loader.watcher.take_changed();
    let session = &mut context.session;
    if changed.iter().any(|file| Some(&**file) == session.path()) && session.has_changed_on_disk() {
        let advice = tr!("changed-on-disk-help");
        session.notify(Notice::new(tr(common::has_changed_on_disk(&session.name())), advice));
    }
    if !changed.is_empty() {
        read_and_watch(context, &changed);
    }
}

/// Takes the list of the project's assets: reads those that are new, and watches them all.
pub(crate) fn set_assets(context: &mut EditorContext, assets: Vec<(AssetKind, AssetPath)>) {
    context.services.loader.assets = assets;
    read_and_watch(context, &[]);
}

/// Reads the assets that are new or use a `changed` file, and watches the files of all, and the project's own.
pub(crate) fn read_and_watch(context: &mut EditorContext, changed: &[PathBuf]) {
    let EditorContext { session, services, .. } = context;
    let library = session.library();
    let mut watched = Vec::new();
    for (kind, path) in services.loader.assets.clone() {
        let mut files = if let AssetPath::File(file) = &path { vec![file.clone()] } else { Vec::new() };
        if let Some(model) = library.model(&path) {
            files.extend(model.linked_files.iter().cloned());
        }
        let is_loading = services.loader.loads.iter().any(|load| load.kind == kind && load.path == path);
        let is_untried = library.is_untried(session.project(), kind, &path) && !is_loading;
        if is_untried || files.iter().any(|file| changed.contains(file)) {
            start(services, session, kind, path, None);
        }
        watched.extend(files);
    }
    watched.extend(session.path().map(Path::to_owned));
    services.loader.watcher.watch(watched);
}

pub(crate) fn reload_all(context: &mut EditorContext) {
    for (kind, path) in context.session.project().assets() {
        start(&mut context.services, &context.session, kind, path, None);
    }
}

/// Files join the project in the order that they were given, whichever is read first.
pub(crate) fn poll(context: &mut EditorContext) {
    while let Some(result) = context.services.loader.loads.first().and_then(|load| load.job.poll()) {
        let Load { kind, path, job, then } = context.services.loader.loads.remove(0);
        let result = result.unwrap_or_else(|Panicked| {
            let cause = label!("reader-panicked");
            Err(FileError::new(Path::new(&path.to_string()), cause.into()))
        });
        match (then, result) {
            (None, result) => {
                if let Err(error) = &result {
                    tracing::warn!("{error}");
                }
                context.session.add_asset(kind, path, result);
            }
            (Some(_), _) if job.progress().is_cancelled() => {}
            (Some(_), Err(error)) => context.services.dialogs.error(label!("the-file-could-not-be-imported"), error),
            (Some(then), Ok(asset)) => {
                context.session.add_asset(kind, path.clone(), Ok(asset.clone()));
                then(context, path, &asset);
            }
        }
    }
}
