//! Reads assets on other threads, and brings them into the project once they are known to be good.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::Duration;

use koma_authoring::prelude::*;
use koma_core::assets::Asset;
use koma_core::base::Progress;
use koma_core::document::{AssetKind, AssetPath, Group, Item, Value};
use koma_core::formats::FileError;

use super::dialogs::Dialog;
use super::notices::Notice;
use super::{Editor, FileMode};
use crate::ui::{fill, tr};

/// How often the interface looks at work in progress.
pub(super) const POLL: Duration = Duration::from_millis(60);

/// Seconds. A longer sound that is dropped on the window is taken for music.
const LONGEST_LINE: f64 = 30.0;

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
    pub(super) fn read_changed_assets(&mut self) {
        let changed = self.watcher.take_changed();
        if changed.iter().any(|own| Some(&**own) == self.session.path()) && self.session.has_changed_on_disk() {
            let advice = tr("To take the other program's changes, choose File > Read the project's file again.");
            self.notify(Notice::new(fill("{0} has changed on disk", &[&self.session.name()]), advice));
        }
        if !changed.is_empty() {
            self.read_assets(&changed);
        }
    }

    /// Reads those that are new, and watches them all.
    pub(super) fn set_assets(&mut self, assets: Vec<(AssetKind, AssetPath)>) {
        self.listed_assets = assets;
        self.read_assets(&[]);
    }

    fn read_assets(&mut self, changed: &[PathBuf]) {
        let mut watched = Vec::new();
        for (kind, path) in self.listed_assets.clone() {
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
        self.watcher.watch(watched.into_iter().chain(self.session.path().map(Into::into)));
    }

    /// Whether any asset could not be read.
    pub(crate) fn has_unread_files(&self) -> bool {
        self.listed_assets.iter().any(|(kind, path)| matches!(self.session.library().get(*kind, path), Some(Err(_))))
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
        let kinds =
            [AssetKind::Model, AssetKind::Sound, AssetKind::Timing, AssetKind::Image, AssetKind::Lut, AssetKind::Font];
        let extensions = [&kinds.map(AssetKind::extensions).concat()[..], &["ron"]].concat();
        self.ask(
            "Import characters, motions, sounds, pictures or LUTs",
            FileMode::OpenMany,
            &extensions,
            Self::open_files,
        );
    }

    /// Asks for a file, and if it can be read hands it to `set` as a field's value.
    pub(crate) fn browse(&mut self, kind: AssetKind, set: impl FnOnce(&mut Self, Value) + 'static) {
        self.ask("Choose a file", FileMode::Open, kind.extensions(), move |editor, paths| {
            editor.load_into(kind, &paths[0], set)
        });
    }

    pub(super) fn load_into(&mut self, kind: AssetKind, path: &Path, set: impl FnOnce(&mut Self, Value) + 'static) {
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

    pub(super) fn show_imported(&mut self, item: Item) {
        self.welcoming = false;
        self.session.select(Some(item));
    }

    /// `is_alone` says that no other file of its kind came with it.
    pub(super) fn import(&mut self, kind: AssetKind, path: &Path, is_alone: bool) {
        if kind == AssetKind::Image {
            return self.dialogs.push_back(Dialog::PictureUse(path.into()));
        }
        let then: Then = Box::new(move |editor, path, asset| match asset {
            Asset::Sound(sound)
                if sound.seconds() > LONGEST_LINE && !matches!(editor.session.selection(), Some(Item::Line(..))) =>
            {
                let title = fill("Imported {0} as music", &[&path.short_name()]);
                editor.add_music(Value::File(Some(path)));
                editor.notify(Notice::new(title, tr("To use it as a voice, undo, select a line and drop it again.")));
            }
            Asset::Sound(_) | Asset::Timing(_) => editor.import_speech(kind, path, is_alone),
            Asset::Model(_) => editor.import_model(path),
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

    /// Sets a field that does not change through the scene.
    pub(crate) fn set_field(&mut self, item: &Item, field: &str, value: Value, gesture: Option<egui::Id>) {
        let scene = self.session.scene().id;
        if let (Item::Line(cut, line), Value::File(Some(path))) = (item, &value) {
            let kind = if field == "voice" { AssetKind::Sound } else { AssetKind::Timing };
            return self.give_speech(Some((*cut, *line)), kind, path.clone());
        }
        if let ("model", Value::File(path), Item::Set | Item::Variant(_)) = (field, &value, item) {
            self.session
                .edit_scene("Change the set", None, |scene| scene.set_mut(item).map(|own| own.set_model(path.clone())));
            return;
        }
        if let (Item::Scene, &Value::Rate(rate)) = (item, &value) {
            let merged =
                self.session.edit("Change the frame rate", None, |project| project.set_frame_rate(scene, rate));
            if let Some(merged) = merged.filter(|merged| *merged > 0) {
                let text = fill(
                    "{0} keys fell on the same frames as others, and were merged. Undo brings them back.",
                    &[&merged],
                );
                self.notify(Notice::new(tr("Keys were merged"), text));
            }
            return;
        }
        self.session.edit("Change a value", gesture, |project| {
            project.fields_of_mut(scene, item).map(|fields| fields.set(field, value))
        });
    }
}
