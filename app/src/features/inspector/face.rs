//! An actor's face in the cut at the playhead, and the project's own expressions.

use std::collections::BTreeMap;

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::base::message::Decimal;
use koma_core::document::{Actor, Channel, FaceExpression, FaceTrack, Group, Id, Item};

use super::field_rows::{item_rows, named_track_rows, track_row};
use super::messages;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::{edits, names};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::forms::{BLINK_AND_TALK_FIELDS, action_button, button_group};
use crate::ui::strings::BuiltIn;
use crate::ui::{choices, icon, rows, tr};

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    let state = context.session.state();
    let cut = context.session.current_cut();
    rows::section(ui, label!("expression"), true, |ui| {
        expression_buttons(context, ui, actor);
        // A row must outlast its weight being dragged to zero, so all that the cut sets are listed.
        let is_set = |context: &EditorContext, track: &_| {
            context.session.scene().cut(cut).is_some_and(|cut| cut.track(track).is_some())
        };
        for (track, weight) in
            state.actor(actor).expressions.into_iter().map(|(name, weight)| (Group::Face(actor).track(name), weight))
        {
            if weight > 0.0 || is_set(context, &track) {
                track_row(context, ui, &track, &state);
            }
        }
        for track in ["brows_side", "eyes_side", "mouth_side"].map(|name| Group::Features(actor).track(name)) {
            if state.value(&track) != (track.field().default)() || is_set(context, &track) {
                track_row(context, ui, &track, &state);
            }
        }
        button_group(ui, |ui| {
            add_menu(context, ui, actor);
            context.commands.labelled_button(ui, Command::ShowFace, Emphasis::Filled);
        });
    });
    rows::section(ui, label!("blinks-and-talking"), false, |ui| {
        named_track_rows(context, ui, Group::Features(actor), &BLINK_AND_TALK_FIELDS)
    });
}

/// For the whole cut, or if the face has keys there, as a quick change at the playhead.
fn change_to(context: &mut EditorContext, actor: Id<Actor>, weights: &BTreeMap<String, f32>) {
    let current = context.session.state().actor(actor).expressions;
    let lead = context.session.scene().rate.frames_in(edits::FACE_CHANGE_SECONDS);
    context.session.edit_at_playhead(label!("set-expression"), None, |cut, frame| {
        if cut.tracks().iter().any(|(id, track)| id.group == Group::Face(actor) && track.is_keyed()) {
            cut.key_face(actor, [frame, lead], &current, weights)
        } else {
            cut.set_face(actor, frame, &current, weights)
        }
    });
}

/// One click shows one expression and clears the rest of the face.
fn expression_buttons(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    let project = context.session.project().clone();
    let current = context.session.state().actor(actor).expressions;
    let showing = || current.iter().filter(|(_, weight)| **weight > 0.0).map(|(name, _)| name);
    button_group(ui, |ui| {
        for (index, (track, expression)) in project.all_expressions().enumerate() {
            let track = (index > 0).then_some(track);
            if ui
                .add(Button::text(BuiltIn::Expression.name(&expression.name)).selected(Some(showing().eq(&track))))
                .clicked()
            {
                let weights = track.into_iter().map(|track| (track, 1.0)).collect();
                change_to(context, actor, &weights);
            }
        }
    });
}

/// Lays one more thing over the face.
fn add_menu(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    let button = ui.add(action_button(icon::PLUS, label!("mix-in")).tooltip(tr!("face-mix-in-help")));
    let session = &context.session;
    let model = context.session.model_of(actor);
    let channels =
        Channel::EXTRAS.iter().chain(Channel::ALL.iter().filter(|channel| !Channel::EXTRAS.contains(channel)));
    let authored = model
        .iter()
        .flat_map(|model| &model.expressions)
        .filter(|expression| !expression.is_empty() && !expression.is_morph);
    let tracks = (channels.map(|&channel| FaceTrack::Channel(channel, None).to_string()))
        .chain(session.project().all_expressions().skip(1).map(|(track, _)| track))
        .chain(authored.map(|expression| FaceTrack::Own(expression.name.clone()).into()));
    let Some(track) =
        choices::menu(&button, "", tracks.map(|track| (track.clone(), names::face_track_name(session, &track))))
    else {
        return;
    };
    let weights = session.state().actor(actor).expressions.into_iter().chain([(track, 1.0)]).collect();
    change_to(context, actor, &weights);
}

pub(super) fn expression(context: &mut EditorContext, ui: &mut Ui, id: Id<FaceExpression>) {
    item_rows(context, ui, &Item::Expression(id));
    let Some(expression) = context.session.project().expression(id).cloned() else { return };
    button_group(ui, |ui| context.commands.labelled_button(ui, Command::ShowFace, Emphasis::Filled));
    rows::section(ui, label!("made-of"), true, |ui| {
        for (channel, [left, right]) in expression.channels {
            let weight = if left == right {
                format!("{left:.2}")
            } else {
                crate::ui::tr(messages::left_and_right_weights(Decimal::new(left, 2), Decimal::new(right, 2)))
            };
            rows::wide_fact_row(ui, &tr(channel.label()), &weight);
        }
        for (track, weight) in &expression.others {
            rows::wide_fact_row(ui, &names::face_track_name(&context.session, track), &format!("{weight:.2}"));
        }
    });
    if !expression.others.is_empty() {
        rows::hint(ui, &tr!("expression-morphs-hint"));
    }
}
