//! A character or a motion: its file, what is in it, and its licence.

use egui::Ui;
use koma_authoring::problems::Check;
use koma_core::document::{Character, Id, Item, Motion};
use koma_core::model::Model;

use super::field_rows::item_rows;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::{edits, widgets};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::forms::button_group;
use crate::ui::rows::{self, fact_row};
use crate::ui::{explain, icon, theme, tr};

pub(super) fn character(context: &mut EditorContext, ui: &mut Ui, id: Id<Character>) {
    file_rows(context, ui, &Item::Character(id));
    button_group(ui, |ui| {
        if ui
            .add(Button::icon(icon::USER_PLUS, tr("Add to the scene")).with_label().emphasis(Emphasis::Filled))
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
    rows::section(ui, "Licence", true, |ui| {
        licence(ui, &model);
        if model.forbids_redistribution() {
            permission_row(context, ui, id);
        }
    });
    if let Some(character) = context.session.project().character(id).cloned() {
        if model.has_skeleton() {
            rows::section(ui, "Springs", false, |ui| super::springs::show(context, ui, &character, &model));
        }
        super::look::of_character(context, ui, &character, &model);
    }
    rows::section(ui, "Contents", true, |ui| {
        fact_row(ui, &tr("Format"), model.format.name());
        for (label, count) in [
            ("Triangles", model.triangle_count()),
            ("Body bones", model.humanoid.as_ref().map_or(0, |humanoid| humanoid.bones().count())),
            ("Expressions", model.expressions.iter().filter(|expression| !expression.is_empty()).count()),
            ("Clips", model.clips.len()),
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
        fact_row(ui, &tr("Length"), &format!("{:.2} s", clip.duration));
    }
    let file = motion.file.clone();
    button_group(ui, |ui| super::bone_map::link(context, ui, file));
    rows::hint(ui, &tr("To use it, select an actor and choose it under Motion."));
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
        let color = theme::severity_badge(problem.severity).1;
        rows::padded(ui, |ui| {
            ui.add(
                egui::Label::new(egui::RichText::new(explain(&problem.message)).font(theme::small_font()).color(color))
                    .wrap(),
            )
        });
    }
}

/// The answer that an export asks for once.
fn permission_row(context: &mut EditorContext, ui: &mut Ui, id: Id<Character>) {
    let project = context.session.project();
    let Some(path) = project.character(id).and_then(|character| character.model.clone()) else { return };
    let label = tr("I may pass it on");
    let is_permitted = project.redistributable.contains(&path);
    if rows::property_row(ui, &label, theme::text(), |ui| crate::ui::fields::switch(ui, &label, is_permitted).clicked())
        .value
    {
        context.session.edit("Allow redistribution", None, |project| {
            project.redistributable.retain(|permitted| *permitted != path);
            project.redistributable.extend((!is_permitted).then_some(path));
        });
    }
}

pub(super) fn licence(ui: &mut Ui, model: &Model) {
    let Some(licence) = &model.licence else {
        return rows::hint(ui, &tr("The file states no licence. Check with its author before you publish."));
    };
    let authors = licence.authors.join(", ");
    let head = [("Licence", &licence.name), ("Author", &authors)].into_iter().filter(|(_, text)| !text.is_empty());
    for (subject, rule) in head.chain(licence.terms.iter().map(|(subject, rule)| (*subject, rule))) {
        rows::wide_fact_row(ui, &tr(subject), &tr(rule));
    }
}
