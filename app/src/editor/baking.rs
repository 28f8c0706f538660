//! The bake that runs behind the editor.

use std::path::PathBuf;
use std::thread::JoinHandle;

use koma_authoring::prelude::*;
use koma_core::base::{Loaded, Progress};
use koma_core::document::{AssetKind, Character, Value};
use koma_core::model::Model;

use super::importing::POLL;
use super::notices::Notice;
use super::{Editor, FileMode};
use crate::services::export::bake::{Bake, BakeOutput};
use crate::services::export::preflight::Requirements;
use crate::ui::{fill, tr};

pub(super) struct Baking {
    pub(super) progress: Progress,
    /// What it writes is then imported as a motion.
    is_wanted_here: bool,
    thread: Option<JoinHandle<anyhow::Result<BakeOutput>>>,
}

impl Drop for Baking {
    /// Waits, so that no file is left half written when the editor closes.
    fn drop(&mut self) {
        self.progress.cancel();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Editor {
    /// `model` is the one that is baked.
    pub(super) fn ask_where_to_bake(&mut self, bake: Bake, model: &Loaded<Model>, is_wanted_here: bool) {
        let (project, library) = (self.session.project(), self.session.library());
        let mut part = project.part_for(&[]);
        let is_baked =
            |character: &&Character| library.character_model(project, Some(character.id)).as_ref() == Some(model);
        part.characters = project.characters.iter().filter(is_baked).cloned().collect();
        let requirements = Requirements { kinds: &[AssetKind::Model], copies_models: matches!(bake, Bake::Vat(..)) };
        self.clear_export(&part, requirements, move |editor, sources| {
            editor.ask("Bake to a folder", FileMode::Folder, &[], move |editor, mut paths: Vec<PathBuf>| {
                let (folder, progress, limits) = (paths.remove(0), Progress::default(), editor.render_thread.limits());
                let shared = progress.clone();
                let thread = Some(std::thread::spawn(move || bake.run(limits, &folder, &sources, &shared)));
                editor.baking = Some(Baking { progress, is_wanted_here, thread });
            });
        });
    }

    pub(super) fn poll_bake(&mut self) {
        if let Some(mut baking) = self.baking.take_if(|own| own.thread.as_ref().is_none_or(JoinHandle::is_finished)) {
            match baking.thread.take().and_then(|thread| thread.join().ok()) {
                Some(Ok(BakeOutput { path, accuracy })) => {
                    let accuracy = accuracy.map(|own| fill("\nIt is {0}.", &[&own])).unwrap_or_default();
                    self.notify(Notice::new(tr("Bake finished"), format!("{}{accuracy}", path.display())));
                    if baking.is_wanted_here {
                        self.load_into(AssetKind::Model, &path, |editor, file| {
                            if let Value::File(Some(path)) = file {
                                editor.import_motions(&path);
                            }
                        });
                    }
                }
                _ if baking.progress.is_cancelled() => {
                    self.notify(Notice::new(tr("Bake cancelled"), tr("Nothing was written.")))
                }
                Some(Err(error)) => self.report("The bake failed", error),
                None => self.report("The bake failed", tr("It stopped unexpectedly.")),
            }
        }
        if self.baking.is_some() || self.render_thread.baking().is_some() {
            self.context.request_repaint_after(POLL * 3);
        }
    }
}
