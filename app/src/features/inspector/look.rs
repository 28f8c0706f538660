//! How characters are drawn: an actor's shading and looks in a cut, a character's usual ones, and a look itself.

use egui::Ui;
use koma_core::document::{Actor, Character, Group, Id, Item, Look, Role, guess_role, material_key};
use koma_core::model::Model;

use super::field_rows::{item_rows, track_row, track_rows};
use super::{matcap, messages};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::forms::{button_group, choice_row};
use crate::ui::strings::BuiltIn;
use crate::ui::{choices, fields, icon, rows, theme, tr};

pub(super) fn of_actor(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    rows::section(ui, label!("status-and-light-effects"), false, |ui| {
        let state = context.session.state();
        let mut names: Vec<String> = context.session.project().all_looks().map(|(name, _)| name).collect();
        // A look that has been removed is listed too, so that it can be cleared.
        let removed: Vec<String> = state.actor(actor).looks.into_keys().filter(|name| !names.contains(name)).collect();
        names.extend(removed);
        for name in names {
            track_row(context, ui, &Group::Looks(actor).track(name), &state);
        }
        button_group(ui, |ui| context.commands.labelled_button(ui, Command::NewLook, Emphasis::Filled));
    });
    rows::section(ui, label!("shading"), false, |ui| {
        track_rows(context, ui, Group::Shading(actor));
        let character = context
            .session
            .scene()
            .actor(actor)
            .and_then(|actor| context.session.project().character(actor.character?))
            .map(|character| character.id);
        button_group(ui, |ui| {
            let button = Button::icon(icon::PALETTE, tr!("materials-and-default-shading"))
                .with_label()
                .emphasis(Emphasis::Filled);
            if ui.add_enabled(character.is_some(), button).clicked() {
                context.session.select(character.map(Item::Character));
            }
        });
    });
}

pub(super) fn of_character(context: &mut EditorContext, ui: &mut Ui, character: &Character, model: &Model) {
    rows::section(ui, label!("materials"), true, |ui| {
        for index in 0..model.materials.len() {
            material(context, ui, character, model, index);
        }
    });
    rows::section(ui, label!("default-shading"), false, |ui| {
        item_rows(context, ui, &Item::Shading(character.id));
        rows::hint(ui, &tr!("default-shading-hint"));
    });
    rows::section(ui, label!("custom-light"), character.own_matcap.is_some(), |ui| {
        let label = tr!("custom-matcap");
        if rows::property_row(ui, &label, theme::text(), |ui| {
            fields::switch(ui, &label, character.own_matcap.is_some())
        })
        .value
        .clicked()
        {
            context.session.edit(label!("change-a-value"), None, |project| {
                let matcap = character.own_matcap.is_none().then(|| project.matcap.clone());
                project.character_mut(character.id)?.own_matcap = matcap;
                Some(())
            });
        }
        match &character.own_matcap {
            Some(matcap) => matcap::show(context, ui, &Item::OwnMatcap(character.id), matcap),
            None => rows::hint(ui, &tr!("shared-light-hint")),
        }
    });
}

/// A material's role, and behind its button the rest of its settings.
fn material(context: &mut EditorContext, ui: &mut Ui, character: &Character, model: &Model, index: usize) {
    let key = material_key(model, index);
    let chosen = character.materials.get(&key).and_then(|material| material.role);
    let guess = guess_role(&model.materials[index].name);
    let name = |role: Option<Role>| {
        role.map_or_else(|| tr(messages::role_guessed(&tr(guess.label()))), |role| tr(role.label()))
    };
    let options = std::iter::once(None).chain(Role::ALL.iter().copied().map(Some)).map(|role| (role, name(role)));
    let color = if chosen.is_some() { theme::text_strong() } else { theme::text() };
    let row = rows::property_row(ui, &key, color, |ui| {
        choices::choice(ui, &tr(messages::role_of_key(&key)), &name(chosen), options)
    });
    row.label.on_hover_text(&key);
    if let Some(role) = row.value.filter(|role| *role != chosen) {
        context.session.edit(label!("set-role"), None, |project| {
            project.character_mut(character.id)?.materials.entry(key.clone()).or_default().role = role;
            Some(())
        });
    }

    let memory = ui.id().with("open material");
    let is_open = ui.data(|data| data.get_temp(memory)) == Some(index);
    let button =
        Button::icon(icon::SLIDERS_HORIZONTAL, tr(messages::outline_and_cartoon_map_of(&key))).selected(Some(is_open));
    if rows::row_buttons(ui, row.key.translate(egui::vec2(2.0, 0.0)), |ui| ui.add(button)).clicked() {
        ui.data_mut(|data| data.insert_temp(memory, if is_open { usize::MAX } else { index }));
    }
    if is_open {
        egui::Frame::new().fill(theme::well()).inner_margin(egui::vec2(0.0, 4.0)).show(ui, |ui| {
            ui.push_id(index, |ui| item_rows(context, ui, &Item::Material(character.id, key)));
        });
    }
}

pub(super) fn look(context: &mut EditorContext, ui: &mut Ui, id: Id<Look>) {
    let Some(look) = context.session.project().look(id).cloned() else { return };
    super::assets::file_rows(context, ui, &Item::Look(id));
    let builtin = koma_core::document::presets::LOOKS.iter().map(|look| (look, BuiltIn::Look.name(&look.name)));
    if let Some(source) = choice_row(ui, label!("start-from"), &tr!("a-built-in-look"), builtin) {
        let mut copy = source.clone();
        copy.id = id;
        copy.name = look.name.clone();
        context.session.edit(label!("copy-look"), None, |project| {
            *project.look_mut(id)? = copy;
            Some(())
        });
    }
    rows::section(ui, label!("matcap"), true, |ui| matcap::show(context, ui, &Item::LookMatcap(id), &look.matcap));
    rows::section(ui, label!("weight-in-this-cut"), true, |ui| {
        let state = context.session.state();
        let player = context.session.player();
        for actor in &player.scene().actors {
            let track = Group::Looks(actor.id).track(look.track_name());
            ui.push_id(actor.id, |ui| super::field_rows::labelled_track_row(context, ui, &track, &state, &actor.name));
        }
    });
}

pub(super) fn shared_light(context: &mut EditorContext, ui: &mut Ui) {
    let shared = context.session.project().matcap.clone();
    matcap::show(context, ui, &Item::Matcap, &shared);
    rows::hint(ui, &tr!("character-light-hint"));
}
