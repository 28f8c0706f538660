//! An actor in the cut at the playhead, and one of their motion clips.

use egui::Ui;
use koma_core::document::{Actor, Cut, Group, Id, Item, MotionClip, MotionSource, State, Value};
use koma_core::model::{Expression, ExpressionKind, Model};

use super::field_rows::{button_cloud, choice_row, item_rows, track_row, track_rows};
use crate::editor::{Command, Editor};
use crate::panels::names;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::{fields, icon, rows, tr};

pub(super) fn show(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>) {
    item_rows(editor, ui, &Item::Actor(actor));
    character(editor, ui, actor);
    button_cloud(ui, |ui| {
        for command in [Command::CloseUp, Command::MediumShot, Command::AddLine] {
            editor.labelled_button(ui, command, Emphasis::Filled);
        }
    });
    rows::section(ui, "Place", true, |ui| track_rows(editor, ui, Group::Place(actor)));
    let Some(model) = editor.session.model_of(actor) else {
        return rows::hint(
            ui,
            &tr("This actor's model has not been read, so a placeholder stands in. See the Problems panel."),
        );
    };
    rows::section(ui, "Body", true, |ui| motion(editor, ui, actor, &model));
    face(editor, ui, actor, &model);
    super::look::of_actor(editor, ui, actor);
    rows::section(ui, "Licence", false, |ui| super::assets::licence(ui, &model));
}

fn character(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>) {
    let project = editor.session.project();
    let current = editor.session.scene().actor(actor).and_then(|actor| project.character(actor.character?));
    let options = project.characters.iter().map(|character| (character.id, character.name.clone()));
    if let Some(character) =
        choice_row(ui, "Character", &current.map_or_else(|| tr("None"), |own| own.name.clone()), options)
    {
        editor.session.edit_scene("Recast", None, |scene| {
            scene.actors.iter_mut().find(|own| own.id == actor).map(|own| own.character = Some(character))
        });
    }
}

/// Choosing a motion changes the one that this cut is playing, or gives the cut one from its start.
fn motion(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>, model: &Model) {
    let (player, (cut, _), options) =
        (editor.session.player(), editor.session.here(), names::motions_for(&editor.session, actor));
    if options.is_empty() {
        return rows::hint(ui, &tr("This model has no clips of its own, and no VRM skeleton to play others on."));
    }
    let playing = player.motion(&editor.session.moment(), actor);
    let own = playing.and_then(|clip| player.scene().cut(cut)?.clip(clip.id)).map(|(_, clip)| clip);
    let current = playing.map_or_else(
        || tr(if model.humanoid.is_some() { "None (stands at ease)" } else { "None (rest pose)" }),
        |clip| names::motion_name(&editor.session, actor, &clip.source),
    );
    if let Some(source) = choice_row(ui, "Motion", &current, options.clone()) {
        set_motion(editor, cut, actor, own, source);
    }
    button_cloud(ui, |ui| {
        let add = ui.add(Button::icon(icon::PLUS, tr("Add at the playhead")).with_label().emphasis(Emphasis::Filled));
        if let Some(source) =
            egui::Popup::menu(&add).show(|ui| fields::options_menu(ui, "", options)).and_then(|menu| menu.inner)
        {
            editor.start_motion(actor, source);
        }
        let timing = Button::icon(icon::SLIDERS_HORIZONTAL, tr("Timing")).with_label().emphasis(Emphasis::Filled);
        if ui.add_enabled(own.is_some(), timing.tooltip(tr("The speed, loop and fade of this cut's motion"))).clicked()
        {
            editor.session.select(own.map(|clip| Item::Clip(cut, clip.id)));
        }
    });
}

fn set_motion(editor: &mut Editor, cut: Id<Cut>, actor: Id<Actor>, clip: Option<&MotionClip>, source: MotionSource) {
    editor.session.edit_scene("Set motion", None, |scene| match clip {
        Some(clip) => scene.cut_mut(cut)?.clip_mut(clip.id).map(|clip| clip.set_source(source)),
        None => scene.start_motion(cut, actor, 0, source).map(drop),
    });
}

pub(super) fn clip(editor: &mut Editor, ui: &mut Ui, cut: Id<Cut>, id: Id<MotionClip>) {
    let player = editor.session.player();
    let Some((actor, clip)) = player.scene().cut(cut).and_then(|cut| cut.clip(id)) else { return };
    rows::fact_row(ui, &tr("Actor"), &names::item_name(&editor.session, &Item::Actor(actor)));
    let current = names::motion_name(&editor.session, actor, &clip.source);
    if let Some(source) = choice_row(ui, "Motion", &current, names::motions_for(&editor.session, actor)) {
        set_motion(editor, cut, actor, Some(clip), source);
    }
    item_rows(editor, ui, &Item::Clip(cut, id));
    rows::hint(ui, &tr("A motion plays until the actor's next one starts, in this cut or a later one."));
}

fn face(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>, model: &Model) {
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
