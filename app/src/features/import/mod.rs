//! Brings models, sounds, pictures and fonts into the project, and finds its files again when they have moved.

mod messages;
mod sets;

use std::path::Path;

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::animation::can_play;
use koma_core::assets::Asset;
use koma_core::document::{Actor, AssetKind, AssetPath, ClipId, Group, Item, Value};

use crate::services::dialogs::Dialog;
use crate::services::edit_jobs::{self, EditOutcome};
use crate::services::host::FileMode;
use crate::services::scenery::{self, SceneryChange};
use crate::services::{EditorContext, file_dialog, loading, set_drop_zones};
use crate::session::edits;
use crate::session::notices::Notice;
use crate::session::surfaces::{PointerRay, Support};
use crate::ui::prompts::question;
use crate::ui::{common, tr};

pub(crate) use sets::{ask_for_set, change_role, prop_to_set, scenery_file, selected_prop, set_to_prop};

/// A sound of more seconds that is dropped on the window is taken for music.
const LONGEST_LINE: f64 = 30.0;

/// What a model's file was let go on.
#[derive(Default)]
struct ModelDrop {
    /// The set whose row or inspector it was.
    set: Option<Item>,
    /// The place in the viewport.
    ray: Option<PointerRay>,
}

impl ModelDrop {
    /// `None` while the pointer is not known to be in the window.
    fn under_pointer(context: &EditorContext) -> Option<Self> {
        let egui = &context.services.egui;
        Some(Self { set: set_drop_zones::set_at(egui, egui.pointer_hover_pos()?), ray: context.session.pointer_ray })
    }
}

/// `is_alone` says that no other file of its kind came with it.
pub(crate) fn import_asset(context: &mut EditorContext, kind: AssetKind, path: &Path, is_alone: bool) {
    if kind == AssetKind::Image {
        let path = path.to_owned();
        let dialog = Dialog::new("picture_use", move |context, ui| picture_dialog(context, ui, &path));
        context.services.dialogs.open(dialog.with_width(480.0));
        return;
    }
    let is_dropped_alone = is_alone && context.services.egui.input(|input| !input.raw.dropped_files.is_empty());
    let target = ModelDrop::under_pointer(context).filter(|_| is_dropped_alone);
    loading::load(context, kind, path, move |context, path, asset| match asset {
        Asset::Sound(sound)
            if sound.seconds() > LONGEST_LINE
                && !matches!(context.session.selection(), Some(Item::Clip(_, ClipId::Line(_)))) =>
        {
            let title = tr(messages::imported_file_as_music(&path.short_name()));
            if edits::add_music(&mut context.session, Value::File(Some(path))).is_some() {
                context.session.notify(Notice::new(title, tr!("imported-as-music-help")));
            }
        }
        Asset::Sound(_) | Asset::Timing(_) => edits::import_speech(&mut context.session, kind, path, is_alone),
        Asset::Model(_) => {
            // Most systems say where the pointer is only once the files have been let go.
            let target = target.or_else(|| ModelDrop::under_pointer(context).filter(|_| is_dropped_alone));
            import_model(context, path, target.unwrap_or_default());
        }
        Asset::Font(_) => {
            edits::set_field(&mut context.session, &Item::Subtitles, "font", Value::File(Some(path)), None);
            context.session.select([Item::Subtitles]);
        }
        Asset::Lut(_) => {
            context.session.edit_at_playhead(label!("set-lut-label"), None, |cut, frame| {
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

fn import_model(context: &mut EditorContext, path: AssetPath, target: ModelDrop) {
    let Some(model) = context.session.library().mapped_model(context.session.project(), &path) else { return };
    let could_play_it =
        |actor: &Actor| context.session.model_of(actor.id).is_some_and(|actor_model| can_play(&actor_model, &model));
    if !model.has_geometry() && model.clips.is_empty() {
        context
            .services
            .dialogs
            .error(label!("the-file-could-not-be-imported"), messages::import_no_mesh_or_motion(&path.to_string()));
    } else if !model.has_geometry() {
        edits::import_motions(&mut context.session, &path);
    } else if let Some(set) = target.set {
        scenery::use_model(context, &set, path);
    } else if sets::looks_like_a_set(&model) && !context.services.edit_jobs.is_waiting(scenery::CHANGE) {
        // Of several large models that come together, the first is the set and the others stand in it.
        let mut change = SceneryChange::new(&context.session, &context.session.set_in_use(), path);
        change.is_guess = true;
        change.start(context);
    } else if !model.clips.is_empty()
        && edits::has_shareable_clips(&model)
        && context.session.scene().actors.iter().any(could_play_it)
    {
        // Libraries of motion come with a mannequin that nobody wants in their scene.
        context.services.dialogs.open(Dialog::new("model_use", move |context, ui| model_dialog(context, ui, &path)));
    } else {
        let ray = target.ray.filter(|_| !model.has_skeleton());
        let surface = ray.and_then(|ray| context.session.surfaces().resting_place(ray, Support::AnySurface));
        edits::import_character(&mut context.session, &path, surface);
    }
}

/// A picture might be an overlay, a LUT, a matcap or a backdrop.
fn picture_dialog(context: &mut EditorContext, ui: &mut Ui, path: &Path) -> bool {
    let title = tr(common::what_is_file(&path.file_name().unwrap_or_default().to_string_lossy()));
    let text = tr!("import-picture-question-help");
    let answer = question(
        ui,
        &title,
        &text,
        &[label!("an-overlay"), label!("a-lut"), label!("a-matcap"), label!("a-backdrop"), label!("cancel")],
    );
    match answer {
        Some("an-overlay") => loading::load_into(context, AssetKind::Image, path, |context, file| {
            edits::add_overlay(&mut context.session, file)
        }),
        Some("a-lut") => import_asset(context, AssetKind::Lut, path, true),
        Some("a-matcap") => import_matcap(context, path),
        Some("a-backdrop") => loading::load_into(context, AssetKind::Image, path, |context, file| {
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
    let text = tr!("import-model-question-help");
    let answer = question(
        ui,
        &tr(messages::import_model_question(&path.short_name())),
        &text,
        &[label!("motions-only"), label!("the-character-too"), label!("cancel")],
    );
    match answer {
        Some("motions-only") => edits::import_motions(&mut context.session, path),
        Some("the-character-too") => edits::import_character(&mut context.session, path, None),
        _ => {}
    }
    answer.is_some()
}

pub(crate) fn relink(context: &mut EditorContext) {
    if context.session.project().missing_files().is_empty()
        && !context.services.loader.has_incomplete_models(&context.session)
    {
        return context.session.notify(Notice::new(tr!("no-file-is-missing"), tr!("relink-nothing-missing")));
    }
    file_dialog::ask(context, label!("relink-choose-folder"), FileMode::Folder, &[], |context, paths| {
        edit_jobs::start(context, label!("find-missing-files-label"), move |project, library, _| {
            let outcomes = project.relink(&paths[0], library);
            EditOutcome::new(move |context| {
                let left = outcomes
                    .iter()
                    .filter_map(|(old, outcome)| Some((old.file_name()?.display(), *outcome.as_ref().err()?)));
                let lines = left.take(6).map(|(name, count)| match count {
                    0 => tr(messages::relink_not_found(&name.to_string())),
                    _ => tr(messages::relink_ambiguous(&name.to_string(), count)),
                });
                let title = tr(messages::relink_found(outcomes.values().flatten().count(), outcomes.len()));
                let text = lines.reduce(|all, line| format!("{all}\n{line}"));
                context.session.notify(Notice::new(title, text.unwrap_or_else(|| tr!("relink-all-found"))));
            })
        });
    });
}
