//! Reads assets on other threads, and brings them into the project once they are known to be good.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::Duration;

use koma_core::Progress;
use koma_core::document::{Actor, AssetKind, AssetPath, Group, Id, Item, MotionSource, Value};
use koma_core::formats::{FileError, MODEL_EXTENSIONS};
use koma_core::model::Model;
use koma_core::motion::can_play;
use koma_core::play::Asset;

use super::dialogs::Dialog;
use super::notices::Notice;
use super::{Editor, FileMode};
use crate::ui::{fill, tr};

/// How often the interface looks at work in progress.
pub(super) const POLL: Duration = Duration::from_millis(60);

/// Metres. A model outside them was probably made in other units.
const USUAL_HEIGHTS: std::ops::Range<f32> = 0.2..4.0;

/// Puts a file that has been read to use.
type Then = Box<dyn FnOnce(&mut Editor, AssetPath, &Asset)>;

pub(super) struct Load {
    kind: AssetKind,
    pub(super) path: AssetPath,
    pub(super) progress: Progress,
    thread: Option<JoinHandle<Result<Asset, FileError>>>,
    /// `None` for a file that the project already refers to, whose failure is a problem and not a refusal.
    then: Option<Then>,
}

impl Drop for Load {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Editor {
    fn load(&mut self, kind: AssetKind, path: AssetPath, then: Option<Then>) {
        let progress = Progress::default();
        let (source, shared) = (path.clone(), progress.clone());
        let thread = Some(std::thread::spawn(move || Asset::read(kind, &source, &shared)));
        self.loads.push(Load { kind, path, progress, thread, then });
        self.context.request_repaint();
    }

    /// Reads the assets that the project has come to need, and again those that have changed on disk.
    pub(super) fn keep_assets_current(&mut self) {
        let (changed, version) = (self.watcher.take_changed(), Some(self.session.version()));
        if std::mem::replace(&mut self.listed_assets, version) == version && changed.is_empty() {
            return;
        }
        let mut watched = Vec::new();
        for (kind, path) in self.session.project().assets() {
            let library = self.session.library();
            let own = if let AssetPath::File(file) = &path { Some(file.clone()) } else { None };
            let files: Vec<PathBuf> = own
                .into_iter()
                .chain(library.model(&path).iter().flat_map(|model| model.linked_files.clone()))
                .collect();
            let untried = library.get(kind, &path).is_none()
                && !self.loads.iter().any(|load| load.kind == kind && load.path == path);
            if untried || files.iter().any(|file| changed.contains(file)) {
                self.load(kind, path, None);
            }
            watched.extend(files);
        }
        self.watcher.watch(watched);
    }

    pub(super) fn reload_assets(&mut self) {
        self.session.project().assets().into_iter().for_each(|(kind, path)| self.load(kind, path, None));
    }

    /// Files join the project in the order that they were given, whichever is read first.
    pub(super) fn poll_loads(&mut self) {
        while self.loads.first().is_some_and(|load| load.thread.as_ref().is_none_or(JoinHandle::is_finished)) {
            let mut load = self.loads.remove(0);
            let crashed = || {
                FileError::new(
                    Path::new(&load.path.to_string()),
                    "the file is damaged in a way that stopped its reader",
                )
            };
            let result = load.thread.take().and_then(|thread| thread.join().ok()).unwrap_or_else(|| Err(crashed()));
            match (load.then.take(), result) {
                (None, result) => self.session.add_asset(load.kind, load.path.clone(), result),
                (Some(_), _) if load.progress.is_cancelled() => {}
                (Some(_), Err(error)) => self.report("The file could not be imported", error),
                (Some(then), Ok(asset)) => {
                    self.session.add_asset(load.kind, load.path.clone(), Ok(asset.clone()));
                    then(self, load.path.clone(), &asset);
                }
            }
        }
        if !self.loads.is_empty() {
            self.context.request_repaint_after(POLL);
        }
    }

    pub(super) fn ask_for_imports(&mut self) {
        self.ask("Import characters or motions", FileMode::OpenMany, MODEL_EXTENSIONS, Self::open_files);
    }

    /// Asks for a file, and if it can be read hands it to `set` as a field's value.
    pub(crate) fn browse(&mut self, kind: AssetKind, set: impl FnOnce(&mut Self, Value) + 'static) {
        self.ask("Choose a file", FileMode::Open, kind.extensions(), move |editor, paths| {
            editor.load_into(kind, &paths[0], set)
        });
    }

    fn load_into(&mut self, kind: AssetKind, path: &Path, set: impl FnOnce(&mut Self, Value) + 'static) {
        self.load(
            kind,
            AssetPath::locate(path),
            Some(Box::new(|editor, path, _| set(editor, Value::File(Some(path))))),
        );
    }

    /// Gives a picture to the characters' light as its matcap.
    pub(super) fn import_matcap(&mut self, path: &Path) {
        self.load_into(AssetKind::Image, path, |editor, file| {
            editor.set_field(&Item::Matcap, "picture", file, None);
            editor.show_imported(Item::Matcap);
        });
    }

    fn show_imported(&mut self, item: Item) {
        self.welcoming = false;
        self.session.select(Some(item));
    }

    pub(super) fn import(&mut self, kind: AssetKind, path: &Path) {
        if kind == AssetKind::Image {
            return self.dialogs.push_back(Dialog::PictureUse(path.into()));
        }
        let then: Then = Box::new(|editor, path, asset| match asset {
            Asset::Model(model) if model.has_geometry() => editor.import_character(&path, model),
            Asset::Model(model) => editor.import_motions(&path, model),
            Asset::Font(_) => {
                editor.set_field(&Item::Subtitles, "font", Value::File(Some(path)), None);
                editor.show_imported(Item::Subtitles);
            }
            Asset::Lut(_) => {
                editor.session.edit_here("Set LUT", None, |cut, frame| {
                    cut.set_value(&Group::Post.track("lut"), frame, Value::File(Some(path)))
                });
                editor.show_imported(Item::Post);
            }
            _ => {}
        });
        self.load(kind, AssetPath::locate(path), Some(then));
    }

    fn import_character(&mut self, path: &AssetPath, model: &Model) {
        self.welcoming = false;
        let Some(character) = self.cast(|project| project.import_character(path, &model.name)) else { return };
        let licence = model
            .licence
            .as_ref()
            .map_or_else(|| tr("The file states no licence."), crate::panels::inspector::licence_summary);
        let height = model
            .bounds(&model.world_transforms(&model.rest_pose(), Default::default()))
            .map_or(1.0, |bounds| bounds.size().y);
        let odd_size = (!USUAL_HEIGHTS.contains(&height))
            .then(|| fill("It is {0} m tall. Scale, under Place, changes that.", &[&format!("{height:.2}")]));
        let text = std::iter::once(licence)
            .chain(odd_size)
            .chain(model.warnings.iter().take(3).cloned())
            .collect::<Vec<_>>()
            .join("\n");
        self.notify(
            Notice::new(fill("Imported {0}", &[&model.name]), text)
                .leading_to("Show the licence", Item::Character(character)),
        );
    }

    fn import_motions(&mut self, path: &AssetPath, model: &Model) {
        if model.clips.is_empty() {
            return self.report(
                "The file could not be imported",
                fill("{0}: the file has neither a mesh nor a motion", &[path]),
            );
        }
        self.welcoming = false;
        let fits = |actor: &Id<Actor>| self.session.model_of(*actor).is_some_and(|own| can_play(&own, model));
        let (scene, (cut, frame), actor) =
            (self.session.scene().id, self.session.here(), self.session.actor_in_hand().filter(fits));
        let first = self.session.edit("Import motion", None, |project| {
            let first = project.import_motions(path, model)[0];
            actor
                .zip(project.scene_mut(scene))
                .and_then(|(actor, scene)| scene.start_motion(cut, actor, frame, MotionSource::Imported(first)));
            first
        });
        let text = match actor.and_then(|actor| self.session.scene().actor(actor)) {
            Some(actor) => fill("{0} plays it from the playhead.", &[&actor.name]),
            None => tr("Select a VRM actor and choose it under Motion."),
        };
        if actor.is_none() {
            self.session.select(Some(Item::Motion(first)));
        }
        self.notify(Notice::new(fill("Imported {0}", &[&model.name]), text));
    }

    /// Sets a field that does not change through the scene.
    pub(crate) fn set_field(&mut self, item: &Item, field: &str, value: Value, gesture: Option<egui::Id>) {
        let scene = self.session.scene().id;
        self.session.edit("Change a value", gesture, |project| {
            project.fields_of_mut(scene, item).map(|fields| fields.set(field, value))
        });
    }
}
