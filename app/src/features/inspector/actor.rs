//! An actor or a prop in the cut at the playhead.

use egui::Ui;
use koma_core::document::{Actor, Group, Id, Item};

use super::field_rows::{item_rows, named_track_rows, track_rows};
use super::{body, face, motion, posing};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::ui::buttons::Emphasis;
use crate::ui::forms::{button_group, choice_row};
use crate::ui::rows;

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    if let Some(crowd) = context.session.scene().actor(actor).and_then(|actor| actor.crowd.clone()) {
        return super::crowd::show(context, ui, actor, &crowd);
    }
    let is_prop = context.session.scene().actor(actor).is_some_and(|actor| actor.is_prop);
    item_rows(context, ui, &Item::Actor(actor));
    character(context, ui, actor);
    super::tree::behavior_row(context, ui, Some(actor));
    let commands = [Command::CloseUp, Command::MediumShot, Command::AddLine, Command::WalkHere, Command::AddAction];
    button_group(ui, |ui| {
        for &command in if is_prop { &commands[..2] } else { &commands } {
            context.commands.labelled_button(ui, command, Emphasis::Filled);
        }
    });
    posing::carried(context, ui, actor);
    rows::section(ui, label!("transform"), true, |ui| {
        body::attachment(context, ui, actor);
        track_rows(context, ui, Group::Place(actor));
        button_group(ui, |ui| {
            context.commands.labelled_button(ui, Command::PutOnMark, Emphasis::Filled);
            if context.commands.can_run(Command::PropToSet) {
                context.commands.labelled_button(ui, Command::PropToSet, Emphasis::Filled);
            }
        });
    });
    let Some(model) = context.session.model_of(actor) else {
        return rows::hint(ui, &tr!("actor-model-unread"));
    };
    if model.has_skeleton() || !model.clips.is_empty() {
        rows::section(ui, label!("body"), true, |ui| {
            motion::of_actor(context, ui, actor, &model);
            named_track_rows(context, ui, Group::Acting(actor), &["speed"]);
            body::pose_rate(context, ui, actor);
            body::smears(context, ui, actor);
            button_group(ui, |ui| context.commands.labelled_button(ui, Command::HoldPose, Emphasis::Filled));
        });
    } else {
        body::smears(context, ui, actor);
    }
    if is_prop {
        rows::section(ui, label!("seats-and-grip"), false, |ui| super::prop_marks::show(context, ui, actor));
    }
    if model.humanoid.is_some() {
        rows::section(ui, label!("gaze"), true, |ui| body::gaze(context, ui, actor));
    }
    if !is_prop || !model.expressions.is_empty() {
        face::show(context, ui, actor);
    }
    if model.has_skeleton() {
        rows::section(ui, label!("pose-and-hands"), false, |ui| posing::of_actor(context, ui, actor, &model));
    }
    if model.humanoid.is_some() {
        rows::section(ui, label!("posture"), false, |ui| track_rows(context, ui, Group::Posture(actor)));
        rows::section(ui, label!("pin-weights"), false, |ui| {
            track_rows(context, ui, Group::PinWeights(actor));
            rows::hint(ui, &tr!("pin-weights-hint"));
        });
    }
    super::look::of_actor(context, ui, actor);
    rows::section(ui, label!("licence"), false, |ui| super::assets::licence(ui, &model));
}

fn character(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    let project = context.session.project();
    let current = context.session.scene().actor(actor).and_then(|actor| project.character(actor.character?));
    let options = project.characters.iter().map(|character| (character.id, character.name.clone()));
    if let Some(character) = choice_row(
        ui,
        label!("character"),
        &current.map_or_else(|| tr!("none"), |character| character.name.clone()),
        options,
    ) {
        context.session.edit_scene(label!("recast"), None, |scene| {
            let cast = scene.actors.iter_mut().find(|cast| cast.id == actor)?;
            cast.character = Some(character);
            Some(())
        });
    }
}
