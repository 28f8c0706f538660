//! Brings models, sounds, pictures and fonts into the project, and finds its files again when they have moved.

use std::path::Path;

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::animation::can_play;
use koma_core::assets::Asset;
use koma_core::document::{Actor, AssetKind, AssetPath, ClipId, Group, Item, Value};

use crate::services::dialogs::Dialog;
use crate::services::edit_jobs::{self, EditOutcome};
use crate::services::host::FileMode;
use crate::services::{EditorContext, file_dialog, loading};
use crate::session::edits;
use crate::session::notices::Notice;
use crate::ui::prompts::question;
use crate::ui::{fill, tr};

/// Seconds. A longer sound that is dropped on the window is taken for music.
const LONGEST_LINE: f64 = 30.0;

/// `is_alone` says that no other file of its kind came with it.
pub(crate) fn import_asset(context: &mut EditorContext, kind: AssetKind, path: &Path, is_alone: bool) {
    if kind == AssetKind::Image {
        let path = path.to_owned();
        let dialog = Dialog::new("picture_use", move |context, ui| picture_dialog(context, ui, &path));
        context.services.dialogs.open(dialog.with_width(480.0));
        return;
    }
    loading::load(context, kind, path, move |context, path, asset| match asset {
        Asset::Sound(sound)
            if sound.seconds() > LONGEST_LINE
                && !matches!(context.session.selection(), Some(Item::Clip(_, ClipId::Line(_)))) =>
        {
            let title = fill("Imported {0} as music", &[&path.short_name()]);
            edits::add_music(&mut context.session, Value::File(Some(path)));
            context
                .session
                .notify(Notice::new(title, tr("To use it as a voice, undo, select a line and drop it again.")));
        }
        Asset::Sound(_) | Asset::Timing(_) => edits::import_speech(&mut context.session, kind, path, is_alone),
        Asset::Model(_) => import_model(context, path),
        Asset::Font(_) => {
            edits::set_field(&mut context.session, &Item::Subtitles, "font", Value::File(Some(path)), None);
            context.session.select([Item::Subtitles]);
        }
        Asset::Lut(_) => {
            context.session.edit_at_playhead("Set LUT", None, |cut, frame| {
                cut.set_value(&Group::Post.track("lut"), frame, Value::File(Some(path)))
            });
            context.session.select([Item::Post]);
        }
        _ => {}
    });
}

/// Gives a picture to the characters' light as its matcap.
fn import_matcap(context: &mut EditorContext, path: &Path) {
    loading::load_into(context, AssetKind::Image, path, |context, file| {
        edits::set_field(&mut context.session, &Item::Matcap, "picture", file, None);
        context.session.select([Item::Matcap]);
    });
}

fn import_model(context: &mut EditorContext, path: AssetPath) {
    let Some(model) = context.session.library().mapped_model(context.session.project(), &path) else { return };
    let could_play_it =
        |actor: &Actor| context.session.model_of(actor.id).is_some_and(|actor_model| can_play(&actor_model, &model));
    if !model.has_geometry() && model.clips.is_empty() {
        context
            .services
            .dialogs
            .error("The file could not be imported", fill("{0}: the file has neither a mesh nor a motion", &[&path]));
    } else if !model.has_geometry() {
        edits::import_motions(&mut context.session, &path);
    } else if !model.clips.is_empty()
        && edits::lends_its_clips(&model)
        && context.session.scene().actors.iter().any(could_play_it)
    {
        // Libraries of motion come with a mannequin that nobody wants in their scene.
        context.services.dialogs.open(Dialog::new("model_use", move |context, ui| model_dialog(context, ui, &path)));
    } else {
        edits::import_character(&mut context.session, &path);
    }
}

/// A picture might be an overlay, a LUT, a matcap or a backdrop.
fn picture_dialog(context: &mut EditorContext, ui: &mut Ui, path: &Path) -> bool {
    let title = fill("What is {0}?", &[&path.file_name().unwrap_or_default().display()]);
    let text = tr(
        "An overlay is laid over the shot at the playhead. A LUT grades the picture from this cut on. A matcap becomes the characters' light. A backdrop takes the place of the sky.",
    );
    let answer = question(ui, &title, &text, &["An overlay", "A LUT", "A matcap", "A backdrop", "Cancel"]);
    match answer {
        Some("An overlay") => loading::load_into(context, AssetKind::Image, path, |context, file| {
            edits::add_overlay(&mut context.session, file)
        }),
        Some("A LUT") => import_asset(context, AssetKind::Lut, path, true),
        Some("A matcap") => import_matcap(context, path),
        Some("A backdrop") => loading::load_into(context, AssetKind::Image, path, |context, file| {
            let set = context.session.set_in_use();
            edits::set_field(&mut context.session, &set, "picture", file, None);
            context.session.select([set]);
        }),
        _ => {}
    }
    answer.is_some()
}

/// A humanoid with clips might be wanted for those alone.
fn model_dialog(context: &mut EditorContext, ui: &mut Ui, path: &AssetPath) -> bool {
    let text = tr("It has both a character and motions. Either way, whoever they fit can play the motions.");
    let answer = question(
        ui,
        &fill("What should come from {0}?", &[&path.short_name()]),
        &text,
        &["Motions only", "The character too", "Cancel"],
    );
    match answer {
        Some("Motions only") => edits::import_motions(&mut context.session, path),
        Some("The character too") => edits::import_character(&mut context.session, path),
        _ => {}
    }
    answer.is_some()
}

pub(crate) fn relink(context: &mut EditorContext) {
    if context.session.project().missing_files().is_empty() {
        return context.session.notify(Notice::new(
            tr("No file is missing"),
            tr("Every file that the project uses is where it should be."),
        ));
    }
    file_dialog::ask(context, "Look for the missing files in a folder", FileMode::Folder, &[], |context, paths| {
        edit_jobs::start(context, "Find missing files", move |project, _, _| {
            let outcomes = project.relink(&paths[0]);
            EditOutcome::new(move |context| {
                let left = outcomes
                    .iter()
                    .filter_map(|(old, outcome)| Some((old.file_name()?.display(), *outcome.as_ref().err()?)));
                let lines = left.take(6).map(|(name, count)| match count {
                    0 => fill("{0} is not there.", &[&name]),
                    _ => fill("{0} could be any of {1} files. Choose a folder with only one.", &[&name, &count]),
                });
                let title = fill("Found {0} of {1} files", &[&outcomes.values().flatten().count(), &outcomes.len()]);
                let text = lines.reduce(|all, line| format!("{all}\n{line}"));
                context
                    .session
                    .notify(Notice::new(title, text.unwrap_or_else(|| tr("Every file is back in its place."))));
            })
        });
    });
}
