//! A row for each described field, made from its description alone.

use egui::{Response, Ui};
use koma_core::base::Label;
use koma_core::document::{AssetPath, Field, Fields, Group, Item, State, TrackId, Unit, Value};

use super::messages;
use crate::services::{EditorContext, loading};
use crate::session::{edits, names};
use crate::ui::buttons::Button;
use crate::ui::fields::{self, Change};
use crate::ui::forms::choice_row;
use crate::ui::strings::asset_name;
use crate::ui::{choices, common, icon, rows, texts, theme, tr};

/// The fields of an item that do not change through the scene.
pub(super) fn item_rows(context: &mut EditorContext, ui: &mut Ui, item: &Item) {
    some_item_rows(context, ui, item, |_| true);
}

/// The rows of the fields whose names pass `is_shown`.
pub(super) fn some_item_rows(context: &mut EditorContext, ui: &mut Ui, item: &Item, is_shown: impl Fn(&str) -> bool) {
    let Some(described) = context.session.project().fields_of(context.session.scene().id, item) else { return };
    let mut values = values_of(described);
    values.retain(|(field, _)| is_shown(field.name));
    value_rows(context, ui, item, values);
}

/// As [`item_rows`], for an item whose fields the caller has found.
pub(super) fn described_rows(context: &mut EditorContext, ui: &mut Ui, item: &Item, described: &dyn Fields) {
    value_rows(context, ui, item, values_of(described));
}

fn values_of(described: &dyn Fields) -> Vec<(&'static Field, Value)> {
    described.fields().iter().filter_map(|field| Some((field, described.get(field.name)?))).collect()
}

fn value_rows(context: &mut EditorContext, ui: &mut Ui, item: &Item, values: Vec<(&'static Field, Value)>) {
    for (field, value) in values {
        let label = tr(field.label);
        let row = rows::property_row(ui, &label, theme::text(), |ui| {
            fields::value_editor(ui, field, &label, &value, context.session.scene())
        });
        let label = row.label.on_hover_text(tr(field.help));
        match row.value {
            Some(Change::Set(value, gesture)) => {
                edits::set_field(&mut context.session, item, field.name, value, Some(gesture))
            }
            Some(Change::Browse(kind)) => {
                let item = item.clone();
                loading::browse(context, kind, move |context, file| {
                    edits::set_field(&mut context.session, &item, field.name, file, None)
                });
            }
            None if !matches!(value, Value::File(_) | Value::Text(_)) => {
                label.context_menu(|ui| {
                    if ui.button(tr!("reset-to-the-default")).clicked() {
                        edits::set_field(&mut context.session, item, field.name, (field.default)(), None);
                    }
                });
            }
            None => {}
        }
    }
}

/// The rows of the fields that are named, in that order.
pub(super) fn named_item_rows(context: &mut EditorContext, ui: &mut Ui, item: &Item, names: &[&str]) {
    for name in names.iter() {
        some_item_rows(context, ui, item, |field| field == *name);
    }
}

/// A name that others refer to, and so is given up only once it has been typed.
pub(super) fn name_row(ui: &mut Ui, name: &str) -> Option<String> {
    rows::property_row(ui, &tr!("name"), theme::text(), |ui| texts::settled_text(ui, &tr!("name"), name, false)).value
}

/// A file field that also offers built-in assets. Returns one of those, or none, if it was picked; a file is set when it has been read.
pub(super) fn file_choice(
    context: &mut EditorContext,
    ui: &mut Ui,
    item: &Item,
    name: &'static str,
    builtin: &[&str],
) -> Option<Option<AssetPath>> {
    let owner = item.clone();
    custom_file_choice(context, ui, item, name, builtin, move |context, file| {
        edits::set_field(&mut context.session, &owner, name, file, None)
    })
}

/// The same, where `take_file` does what is to be done with a file that has been read.
pub(super) fn custom_file_choice(
    context: &mut EditorContext,
    ui: &mut Ui,
    item: &Item,
    name: &str,
    builtin: &[&str],
    take_file: impl FnOnce(&mut EditorContext, Value) + 'static,
) -> Option<Option<AssetPath>> {
    let described = context.session.project().fields_of(context.session.scene().id, item)?;
    let (field, Value::File(current)) = described.field(name).zip(described.get(name))? else { return None };
    let named = |path: &Option<AssetPath>| match path {
        Some(AssetPath::Builtin(name)) => koma_assets::find(name).map_or_else(|| name.to_string(), asset_name),
        Some(file) => file.short_name(),
        None => tr!("none"),
    };
    let options = [None].into_iter().chain(builtin.iter().map(|name| Some(AssetPath::Builtin((*name).into()))));
    let options = options.map(|path| (Some(path.clone()), named(&path))).chain([(None, tr!("a-file"))]);
    let label = tr(field.label);
    let row =
        rows::property_row(ui, &label, theme::text(), |ui| choices::choice(ui, &label, &named(&current), options));
    row.label.on_hover_text(tr(field.help));
    if let (Some(None), Unit::File(kind)) = (&row.value, field.unit) {
        loading::browse(context, kind, take_file);
    }
    row.value.flatten()
}

/// A drop-down that adds to a list, and under it a row for each that is there. `all` gives their names.
pub(super) fn name_list<T: PartialEq + Clone>(
    ui: &mut Ui,
    label: Label,
    icon: &str,
    list: &mut Vec<T>,
    all: Vec<(T, String)>,
) {
    let added = choice_row(ui, label, &tr!("add"), all.iter().filter(|(member, _)| !list.contains(member)).cloned());
    list.retain(|member| {
        let name =
            all.iter().find(|(known, _)| *known == *member).map_or_else(|| tr!("missing"), |(_, name)| name.clone());
        let row = ui.add(rows::ListRow { depth: 1, buttons: 1, ..rows::ListRow::new(icon, &name) });
        !rows::row_buttons(ui, row.rect, |ui| ui.add(Button::icon(icon::X, tr(common::remove_name(&name))))).clicked()
    });
    list.extend(added);
}

/// Some of a group's fields, by name.
pub(super) fn named_track_rows(context: &mut EditorContext, ui: &mut Ui, group: Group, names: &[&str]) {
    let state = context.session.state();
    for &name in names.iter() {
        track_row(context, ui, &group.track(name), &state);
    }
}

/// The animatable fields of a group, at the playhead.
pub(super) fn track_rows(context: &mut EditorContext, ui: &mut Ui, group: Group) {
    let state = context.session.state();
    for field in group.fields().iter() {
        track_row(context, ui, &group.track(field.name), &state);
    }
}

pub(super) fn track_row(context: &mut EditorContext, ui: &mut Ui, track: &TrackId, state: &State) {
    let label = names::track_name(&context.session, track);
    ui.push_id(track, |ui| labelled_track_row(context, ui, track, state, &label));
}

pub(super) fn labelled_track_row(
    context: &mut EditorContext,
    ui: &mut Ui,
    track: &TrackId,
    state: &State,
    label: &str,
) {
    custom_track_row(context, ui, track, state, label, |context, ui, value| {
        fields::value_editor(ui, track.field(), label, value, context.session.scene())
    });
}

/// A track's row with another widget than its field's own.
pub(super) fn custom_track_row(
    context: &mut EditorContext,
    ui: &mut Ui,
    track: &TrackId,
    state: &State,
    label: &str,
    widget: impl FnOnce(&mut EditorContext, &mut Ui, &Value) -> Option<Change>,
) {
    let (cut, frame) = context.session.cut_and_frame();
    let field = track.field();
    let value = state.value(track);
    let keys = context.session.scene().cut(cut).and_then(|cut| cut.track(track)).map(|track| track.key_frames());
    let is_set = keys.is_some();
    let color = if is_set { theme::text_strong() } else { theme::text_weak() };
    let row = rows::property_row(ui, label, color, |ui| widget(context, ui, &value));
    match row.value {
        Some(Change::Set(value, gesture)) => edits::set_track(&mut context.session, track, value, gesture),
        Some(Change::Browse(kind)) => {
            let track = track.clone();
            loading::browse(context, kind, move |context, file| {
                context.session.edit_scene(label!("change-a-value"), None, |scene| {
                    scene.cut_mut(cut)?.set_value(&track, frame, file);
                    Some(())
                });
            });
        }
        None => {}
    }
    let origin = tr(if is_set { label!("field-set-in-cut") } else { label!("field-inherited") });
    track_menu(context, &row.label.on_hover_text(format!("{label}\n{} {origin}", tr(field.help))), track, is_set);

    let keys = keys.unwrap_or_default();
    let keyed_here = keys.contains(&frame);
    let name = tr(if keyed_here { messages::remove_the_key_of(label) } else { messages::key_label(label) });
    let button = Button::icon(icon::DIAMOND, name)
        .tint(if keys.is_empty() { theme::text_disabled() } else { theme::key() }, keyed_here);
    if rows::row_buttons(ui, row.key.translate(egui::vec2(2.0, 0.0)), |ui| ui.add(button)).clicked() {
        if keyed_here {
            context.session.edit_at_playhead(label!("remove-key"), None, |cut, frame| {
                cut.edit_track(track, |track| track.remove_key(frame))
            })
        } else {
            context.session.edit_at_playhead(label!("add-key"), None, |cut, frame| cut.key_value(track, frame, value))
        }
    }
}

fn track_menu(context: &mut EditorContext, label: &Response, track: &TrackId, is_set: bool) {
    label.context_menu(|ui| {
        if ui.add_enabled(is_set, egui::Button::new(tr!("inherit-from-earlier-cuts"))).clicked() {
            context
                .session
                .edit_at_playhead(label!("clear-a-value"), None, |cut, _| cut.edit_track(track, |track| track.unset()));
        }
        if ui.button(tr!("reset-to-the-default")).clicked() {
            context.session.edit_at_playhead(label!("change-a-value"), None, |cut, frame| {
                cut.set_value(track, frame, (track.field().default)())
            });
        }
    });
}
