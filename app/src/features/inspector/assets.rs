//! A character or a motion: its file, what is in it, and its licence.

use egui::Ui;
use koma_authoring::problems::Check;
use koma_core::base::message::Decimal;
use koma_core::document::{Character, Id, Item, Motion};
use koma_core::model::Model;

use super::field_rows::item_rows;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::{edits, widgets};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::forms::button_group;
use crate::ui::rows::{self, fact_row};
use crate::ui::{common, icon, theme, tr};

pub(super) fn character(context: &mut EditorContext, ui: &mut Ui, id: Id<Character>) {
    file_rows(context, ui, &Item::Character(id));
    button_group(ui, |ui| {
        if ui
            .add(Button::icon(icon::USER_PLUS, tr!("add-to-the-scene")).with_label().emphasis(Emphasis::Filled))
            .clicked()
        {
            edits::add_actor(&mut context.session, |_| id);
        }
        super::bone_map::link(
            context,
            ui,
            context.session.project().character(id).and_then(|character| character.model.clone()),
        );
        widgets::face_map_link(&mut context.session, ui, id);
        context.commands.icon_buttons(ui, &[Command::ShowCharacter]);
    });
    let Some(model) = context.session.library().character_model(context.session.project(), Some(id)) else { return };
    rows::section(ui, label!("licence"), true, |ui| {
        licence(ui, &model);
        if model.forbids_redistribution() {
            permission_row(context, ui, id);
        }
    });
    if let Some(character) = context.session.project().character(id).cloned() {
        if model.has_skeleton() {
            rows::section(ui, label!("springs"), false, |ui| super::springs::show(context, ui, &character, &model));
        }
        super::look::of_character(context, ui, &character, &model);
    }
    rows::section(ui, label!("contents"), true, |ui| {
        fact_row(ui, &tr!("format"), model.format.name());
        for (label, count) in [
            (label!("triangles"), model.triangle_count()),
            (label!("body-bones"), model.humanoid.as_ref().map_or(0, |humanoid| humanoid.bones().count())),
            (label!("expressions"), model.expressions.iter().filter(|expression| !expression.is_empty()).count()),
            (label!("clips"), model.clips.len()),
        ] {
            fact_row(ui, &tr(label), &count.to_string());
        }
    });
}

pub(super) fn motion(context: &mut EditorContext, ui: &mut Ui, id: Id<Motion>) {
    file_rows(context, ui, &Item::Motion(id));
    let Some(motion) = context.session.project().motion(id) else { return };
    let model = motion.file.as_ref().and_then(|path| context.session.library().model(path));
    if let Some(clip) = model.as_ref().and_then(|model| model.clips.get(motion.clip)) {
        fact_row(ui, &tr!("length"), &tr(common::seconds_value(Decimal::new(clip.duration, 2))));
    }
    let file = motion.file.clone();
    button_group(ui, |ui| super::bone_map::link(context, ui, file));
    rows::hint(ui, &tr!("motion-asset-hint"));
}

/// An asset's fields, and under them whatever is wrong with its file.
pub(super) fn file_rows(context: &mut EditorContext, ui: &mut Ui, item: &Item) {
    item_rows(context, ui, item);
    problems(context, ui, item);
}

pub(super) fn problems(context: &mut EditorContext, ui: &mut Ui, item: &Item) {
    let has_its_own_row = |check: Check| matches!(check, Check::OutOfDate | Check::Unconfirmed);
    for problem in
        context.session.problems().iter().filter(|problem| problem.item == *item && !has_its_own_row(problem.check))
    {
        let color = theme::severity_color(problem.severity);
        rows::padded(ui, |ui| {
            ui.add(
                egui::Label::new(egui::RichText::new(tr(&problem.message)).font(theme::small_font()).color(color))
                    .wrap(),
            )
        });
    }
}

/// The answer that an export asks for once.
fn permission_row(context: &mut EditorContext, ui: &mut Ui, id: Id<Character>) {
    let project = context.session.project();
    let Some(path) = project.character(id).and_then(|character| character.model.clone()) else { return };
    let label = tr!("redistribution-permitted");
    let is_permitted = project.redistributable.contains(&path);
    if rows::property_row(ui, &label, theme::text(), |ui| crate::ui::fields::switch(ui, &label, is_permitted).clicked())
        .value
    {
        context.session.edit(label!("allow-redistribution"), None, |project| {
            project.redistributable.retain(|permitted| *permitted != path);
            project.redistributable.extend((!is_permitted).then_some(path));
        });
    }
}

pub(super) fn licence(ui: &mut Ui, model: &Model) {
    let Some(licence) = &model.licence else {
        return rows::hint(ui, &tr!("licence-unstated-help"));
    };
    let authors = licence.authors.join(", ");
    if let Some(name) = &licence.name {
        rows::wide_fact_row(ui, &tr!("licence"), &tr(name));
    }
    if !authors.is_empty() {
        rows::wide_fact_row(ui, &tr!("author"), &authors);
    }
    for (subject, rule) in &licence.terms {
        rows::wide_fact_row(ui, &tr(subject), &tr(rule));
    }
}
