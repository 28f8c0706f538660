//! Who plays each speaker, and the shape of picture that shots are chosen for.

use egui::Ui;
use koma_authoring::formats::script::Screenplay;
use koma_authoring::prelude::*;
use koma_core::base::Label;
use koma_core::document::{AssetKind, AssetPath, Value};

use super::messages;
use crate::services::commands::Command;
use crate::services::{EditorContext, loading};
use crate::session::edits;
use crate::ui::{choices, rows, theme, tr};

const SHAPES: [([i32; 2], Label); 3] =
    [([1920, 1080], label!("landscape")), ([1080, 1920], label!("portrait")), ([1080, 1080], label!("square"))];

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, screenplay: &Screenplay) {
    ui.add_space(4.0);
    shape_row(context, ui);
    super::set::row(context, ui);
    rows::section(ui, label!("cast"), true, |ui| {
        if screenplay.speakers().is_empty() {
            rows::hint(ui, &tr!("script-cast-empty"));
        }
        for (speaker, lines) in screenplay.speakers() {
            speaker_row(context, ui, speaker, lines);
        }
    });
}

fn shape_row(context: &mut EditorContext, ui: &mut Ui) {
    let label = tr!("aspect-ratio");
    let scene = context.session.scene();
    let name = |[width, height]: [i32; 2]| {
        let shape = SHAPES.iter().find(|(size, _)| *size == [width, height]).map(|&(_, label)| tr(label) + ", ");
        format!("{}{width} × {height}", shape.unwrap_or_default())
    };
    let open = scene.id;
    let current = name([scene.width, scene.height]);
    let options = SHAPES.map(|(size, _)| (size, name(size)));
    let Some([width, height]) =
        rows::property_row(ui, &label, theme::text(), |ui| choices::choice(ui, &label, &current, options)).value
    else {
        return;
    };
    context.session.edit(label!("change-the-aspect-ratio"), None, |project| {
        for id in project.script.drafts.iter().map(|draft| draft.scene).chain([open]).collect::<Vec<_>>() {
            if let Some(scene) = project.scene_mut(id) {
                scene.width = width;
                scene.height = height;
            }
        }
    });
    if !context.session.project().script.drafts.is_empty() {
        context.commands.push(Command::MakeScenes);
    }
}

fn speaker_row(context: &mut EditorContext, ui: &mut Ui, speaker: &str, lines: usize) {
    let project = context.session.project();
    let current = project.cast_as(speaker).map_or_else(|| tr!("automatic-casting"), |character| character.name.clone());
    let built_in =
        koma_assets::CHARACTERS.iter().map(|asset| (AssetPath::Builtin(asset.name.into()), asset.label.to_owned()));
    let is_person = |path: &AssetPath| matches!(path, AssetPath::File(_));
    let imported = project
        .characters
        .iter()
        .filter_map(|character| Some((character.model.clone().filter(is_person)?, character.name.clone())));
    let options =
        imported.chain(built_in).map(|(path, name)| (Some((path, name.clone())), name)).chain([(None, tr!("a-file"))]);
    let row = rows::property_row(ui, speaker, theme::text(), |ui| {
        choices::choice(ui, &tr(messages::who_plays_speaker(speaker)), &current, options)
    });
    row.label.on_hover_text(tr(messages::line_count(lines)));
    let speaker = speaker.to_owned();
    match row.value {
        Some(Some((path, name))) => context.session.edit(label!("cast-a-speaker"), None, |project| {
            let character = project.import_character(&path, &name);
            project.cast_speaker(&speaker, character);
        }),
        Some(None) => loading::browse(context, AssetKind::Model, move |context, file| {
            let Value::File(Some(path)) = file else { return };
            let Some(model) = context.session.library().model(&path) else { return };
            let character = context.session.edit(label!("cast-a-speaker"), None, |project| {
                let character = project.import_rigged_character(&path, &model);
                project.cast_speaker(&speaker, character);
                character
            });
            edits::announce_character(&mut context.session, character, &path, &model);
        }),
        None => {}
    }
}
