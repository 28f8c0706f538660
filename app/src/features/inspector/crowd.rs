//! A crowd: who is in it, what it fills, and how it is drawn.

use egui::Ui;
use koma_core::document::{Actor, Crowd, CrowdShape, Group, Id, Item};

use super::field_rows::{item_rows, name_list, named_item_rows, named_track_rows, track_rows};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::names;
use crate::ui::buttons::Emphasis;
use crate::ui::forms::{button_group, choice_row};
use crate::ui::strings::asset_name;
use crate::ui::{icon, rows};

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>, crowd: &Crowd) {
    let fields = |context: &mut EditorContext, ui: &mut Ui, names: &[&str]| {
        named_item_rows(context, ui, &Item::Crowd(actor), names)
    };
    named_item_rows(context, ui, &Item::Actor(actor), &["name"]);
    fields(context, ui, &["shape", "count", "width", "depth"]);
    fields(context, ui, if crowd.shape == CrowdShape::Stand { &["rise"] } else { &["round", "clearing"] });
    fields(context, ui, &["facing", "seed"]);
    super::assets::problems(context, ui, &Item::Actor(actor));
    rows::section(ui, label!("members"), true, |ui| {
        members(context, ui, actor, crowd);
        fields(context, ui, &["tints", "dyes", "speed", "tempo", "spread", "stagger"]);
    });
    rows::section(ui, label!("transform"), true, |ui| {
        track_rows(context, ui, Group::Place(actor));
        named_track_rows(context, ui, Group::Shading(actor), &["tint"]);
    });
    rows::section(ui, label!("level-of-detail"), false, |ui| {
        fields(context, ui, &["full_within", "reduced_within", "baked_within", "most_models"])
    });
    rows::section(ui, label!("imposters"), false, |ui| {
        item_rows(context, ui, &Item::Imposters(actor));
        button_group(ui, |ui| context.commands.labelled_button(ui, Command::BakeImposters, Emphasis::Filled));
    });
}

fn members(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>, crowd: &Crowd) {
    let project = context.session.project();
    let mut changed = crowd.clone();
    name_list(
        ui,
        label!("characters"),
        icon::USER,
        &mut changed.characters,
        project.characters.iter().map(|character| (character.id, character.name.clone())).collect(),
    );
    let models = crowd.characters.iter().filter_map(|id| context.session.library().character_model(project, Some(*id)));
    let clips = models.flat_map(|model| model.clips.iter().map(|clip| clip.name.clone()).collect::<Vec<_>>());
    let named = project.motions.iter().map(|motion| motion.name.clone()).chain(clips).filter(|name| !name.is_empty());
    let builtin = koma_assets::MOTIONS.iter().map(|asset| (asset.name.to_owned(), asset_name(asset)));
    let mut motions: Vec<(String, String)> = named.map(|name| (name.clone(), name)).collect();
    motions.sort();
    motions.dedup();
    name_list(
        ui,
        label!("motions"),
        icon::PERSON_SIMPLE_RUN,
        &mut changed.motions,
        motions.into_iter().chain(builtin).collect(),
    );
    let name = |expression: &str| {
        if expression.is_empty() { tr!("none") } else { names::face_track_name(&context.session, expression) }
    };
    let expressions = std::iter::once(String::new()).chain(project.all_expressions().map(|(track, _)| track));
    let picked = choice_row(
        ui,
        label!("expression"),
        &name(&crowd.expression),
        expressions.map(|expression| (expression.clone(), name(&expression))),
    );
    changed.expression = picked.unwrap_or(changed.expression);
    if changed != *crowd {
        context.session.edit_scene(label!("change-the-crowd"), None, |scene| {
            *scene.crowd_mut(actor)? = changed;
            Some(())
        });
    }
}
