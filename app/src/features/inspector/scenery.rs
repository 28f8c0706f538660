//! Where a set's scenery stands, one of its nodes, or one of its marks.

use egui::Ui;
use koma_core::document::{Fields, Group, Item, MarkKind, Place, SetMark, Value, Walk};

use super::field_rows::{described_rows, item_rows, labelled_track_row, name_row, named_item_rows};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::edits;
use crate::ui::buttons::Emphasis;
use crate::ui::fields::{self, Change};
use crate::ui::forms::{button_group, choice_row};
use crate::ui::strings::BuiltIn;
use crate::ui::{rows, theme, tr};

/// The rows under a set's scenery.
pub(super) fn placement(context: &mut EditorContext, ui: &mut Ui, set: &Item) {
    let variant = context.session.layout_owner(set);
    named_item_rows(context, ui, &Item::Scene, &["solid"]);
    if !context.session.scene().solid {
        rows::hint(ui, &tr!("set-not-solid-hint"));
    }
    if context.session.set_of(variant).model.is_none() {
        return;
    }
    rows::section(ui, label!("set-placement"), true, |ui| {
        item_rows(context, ui, &Item::SetLayout(variant));
        button_group(ui, |ui| {
            // The floor that is pointed at is the one in the picture.
            if variant == context.session.layout_in_use() {
                context.commands.labelled_button(ui, Command::StandHere, Emphasis::Filled);
            }
            for command in [Command::ProposeLayout, Command::PlaceMark, Command::SelectSetNode] {
                context.commands.labelled_button(ui, command, Emphasis::Filled);
            }
        });
    });
}

pub(super) fn node(context: &mut EditorContext, ui: &mut Ui, key: &str) {
    let item = Item::SetNode(key.into());
    let Some(scenery) = context.session.shown_scenery() else { return rows::hint(ui, &tr!("set-node-missing")) };
    let node = scenery.model.node_with_key(key);
    if node.is_none() {
        rows::hint(ui, &tr!("set-node-missing"));
    }
    // A click finds the door's leaf, and it is often the node above that has the handle too.
    let parent = node.and_then(|node| scenery.model.nodes[node].parent);
    if let Some(parent) = parent.filter(|parent| !scenery.model.nodes[*parent].name.is_empty()) {
        let parent = scenery.model.node_key(parent);
        if rows::property_row(ui, &tr!("set-node-parent"), theme::text(), |ui| ui.link(&parent)).value.clicked() {
            context.session.select([Item::SetNode(parent)]);
        }
    }
    described_rows(context, ui, &item, &scenery.layout.nodes.get(key).cloned().unwrap_or_default());
    rows::section(ui, label!("in-this-cut"), true, |ui| {
        let state = context.session.state();
        for track in Group::OF_NODES.map(|group| group.track(key)) {
            ui.push_id(&track, |ui| labelled_track_row(context, ui, &track, &state, &tr(track.field().label)));
        }
    });
    rows::hint(ui, &tr!("set-node-hint"));
}

/// The mark is shown in the world, in metres, whatever the scenery's units are.
pub(super) fn mark(context: &mut EditorContext, ui: &mut Ui, name: &str) {
    let Some(mut mark) = context.session.mark(name) else { return rows::hint(ui, &tr!("mark-missing")) };
    if let Some(name) = name_row(ui, &BuiltIn::Mark.name(name)) {
        return edits::rename_mark(&mut context.session, &mark, &name);
    }
    let kinds = MarkKind::ALL.iter().map(|kind| (*kind, tr(kind.label())));
    if let Some(kind) = choice_row(ui, label!("kind"), &tr(mark.kind.label()), kinds) {
        edits::change_mark(&mut context.session, &SetMark { kind, ..mark.clone() }, None);
    }
    // A mark's own fields are in the file's units, so its rows are described by those that are in the world's.
    let rows = [
        (Place::default().field("position"), Value::Vector(mark.position)),
        (Walk::default().field("heading"), Value::Number(mark.heading)),
    ];
    for (field, value) in rows.into_iter().filter_map(|(field, value)| Some((field?, value))) {
        let label = tr(field.label);
        let row = rows::property_row(ui, &label, theme::text(), |ui| {
            fields::value_editor(ui, field, &label, &value, context.session.scene())
        });
        let Some(Change::Set(value, gesture)) = row.value else { continue };
        match value {
            Value::Vector(position) => mark.position = position,
            Value::Number(heading) => mark.heading = heading,
            _ => {}
        }
        edits::change_mark(&mut context.session, &mark, Some(gesture));
    }
    let actors = context
        .session
        .scene()
        .actors
        .iter()
        .filter(|actor| !context.session.scene().is_locked(&Item::Actor(actor.id)));
    if let Some(actor) =
        choice_row(ui, label!("mark-put-here"), &tr!("choose"), actors.map(|actor| (actor.id, actor.name.clone())))
    {
        edits::put_on_mark(&mut context.session, actor, &mark);
    }
    if context.session.is_mark_in_file(name) {
        let is_saved = context.session.is_mark_saved(name);
        rows::hint(ui, &if is_saved { tr!("mark-replaces-files-hint") } else { tr!("mark-from-file-hint") });
    }
}
