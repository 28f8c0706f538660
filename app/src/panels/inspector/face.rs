//! An actor's expressions in the cut at the playhead.

use egui::Ui;
use koma_core::document::{Actor, Group, Id, State, Value};
use koma_core::model::{Expression, ExpressionKind, Model};

use super::field_rows::{button_cloud, track_row};
use crate::editor::Editor;
use crate::panels::names;
use crate::ui::buttons::Button;
use crate::ui::{rows, tr};

pub(super) fn show(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>, model: &Model) {
    let state = editor.session.state();
    let mut expressions: Vec<&Expression> = model.expressions.iter().filter(|own| !own.is_empty()).collect();
    expressions.sort_by_key(|expression| expression.rank());
    let (moods, details): (Vec<_>, Vec<_>) = expressions.iter().partition(|own| own.kind() <= ExpressionKind::Custom);
    let names_of = |list: Vec<&&Expression>| -> Vec<String> { list.iter().map(|own| own.name.clone()).collect() };
    let (mut moods, details) = (names_of(moods), names_of(details));
    // What the cut sets and the model lacks is listed too, so that it can be cleared.
    let lacks = |name: &&String| model.expression_index(name).is_none();
    moods.extend(state.actor(actor).expressions.keys().filter(lacks).cloned());

    let weights = |editor: &mut Editor, ui: &mut Ui, names: &[String]| {
        names.iter().for_each(|name| track_row(editor, ui, &Group::Face(actor).track(name), &state));
    };
    rows::section(ui, "Expression", true, |ui| {
        if moods.is_empty() {
            return rows::hint(ui, &tr("This model has no expressions for emotions."));
        }
        mood_buttons(editor, ui, actor, &moods, &state);
        weights(editor, ui, &moods);
    });
    if !details.is_empty() {
        rows::section(ui, "Mouth and eyes", false, |ui| weights(editor, ui, &details));
    }
}

/// One click shows one emotion and clears the others.
fn mood_buttons(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>, moods: &[String], state: &State) {
    const MOST_BUTTONS: usize = 12;
    let weights = state.actor(actor).expressions;
    let showing: Vec<&String> =
        moods.iter().filter(|name| weights.get(*name).is_some_and(|&weight| weight > 0.0)).collect();
    let choices = moods.iter().filter(|name| *name != "neutral").take(MOST_BUTTONS).map(Some);
    button_cloud(ui, |ui| {
        for mood in std::iter::once(None).chain(choices) {
            let label = names::expression_name(mood.map_or("neutral", String::as_str));
            if ui.add(Button::text(label).selected(Some(showing.iter().copied().eq(mood)))).clicked() {
                let weights = showing
                    .iter()
                    .filter(|&&name| Some(name) != mood)
                    .map(|&name| (name, 0.0))
                    .chain(mood.map(|name| (name, 1.0)));
                let changes = weights.map(|(name, weight)| {
                    let track = Group::Face(actor).track(name);
                    (track.clone(), state.value(&track), Value::Number(weight))
                });
                editor
                    .session
                    .edit_here("Set expression", None, |cut, frame| cut.set_together(frame, changes.collect()));
            }
        }
    });
}
