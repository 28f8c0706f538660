//! Runs a bake behind the editor.

use std::path::PathBuf;

use koma_authoring::prelude::*;
use koma_core::base::{Loaded, Progress, ToMessage};
use koma_core::document::{AssetKind, Character};
use koma_core::model::Model;

use super::preflight;
use crate::features::export::messages;
use crate::services::export::bake::{Bake, BakeOutput};
use crate::services::export::preflight::Requirements;
use crate::services::export::{Sources, error_message};
use crate::services::host::FileMode;
use crate::services::jobs::{JobKind, JobLabel, Panicked};
use crate::services::{EditorContext, file_dialog, loading};
use crate::session::edits;
use crate::session::notices::Notice;
use crate::ui::tr;

/// `model` is the one that is baked. What `imports_result` is then imported as a motion.
pub(crate) fn ask_where_to_bake(context: &mut EditorContext, bake: Bake, model: &Loaded<Model>, imports_result: bool) {
    let project = context.session.project();
    let library = context.session.library();
    let mut part = project.subset_for(&[]);
    let is_baked =
        |character: &&Character| library.character_model(project, Some(character.id)).as_ref() == Some(model);
    part.characters = project.characters.iter().filter(is_baked).cloned().collect();
    let requirements = Requirements { kinds: &[AssetKind::Model], copies_models: matches!(bake, Bake::Vat(..)) };
    preflight::check(context, &part, requirements, move |context, sources| {
        file_dialog::ask(
            context,
            label!("bake-to-a-folder"),
            FileMode::Folder,
            &[],
            move |context, mut paths: Vec<PathBuf>| {
                start(context, bake, paths.remove(0), sources, imports_result);
            },
        );
    });
}

fn start(context: &mut EditorContext, bake: Bake, folder: PathBuf, sources: Sources, imports_result: bool) {
    let limits = context.services.render_thread.limits();
    let label = JobLabel { title: tr!("baking"), cancel: tr!("cancel-the-bake") };
    let work = move |progress: &Progress| bake.run(limits, &folder, &sources, progress);
    context.services.jobs.start_then(JobKind::Bake, label, work, move |context, result, progress| match result {
        Ok(Ok(output)) => finish(context, output, imports_result),
        Ok(Err(_)) if progress.is_cancelled() => {
            context.session.notify(Notice::new(tr!("bake-cancelled-label"), tr!("nothing-was-written")));
        }
        Ok(Err(error)) => context.services.dialogs.error(label!("the-bake-failed"), error_message(&error)),
        Err(Panicked) => context.services.dialogs.error(label!("the-bake-failed"), label!("it-stopped-unexpectedly")),
    });
}

fn finish(context: &mut EditorContext, BakeOutput { path, accuracy }: BakeOutput, imports_result: bool) {
    let accuracy = accuracy.map(|accuracy| tr(messages::bake_accuracy(accuracy.to_message()))).unwrap_or_default();
    context.session.notify(Notice::new(tr!("bake-finished"), format!("{}{accuracy}", path.display())));
    if imports_result {
        loading::load(context, AssetKind::Model, &path, |context, path, _| {
            edits::import_motions(&mut context.session, &path)
        });
    }
}
