//! Posing by hand: an actor's hands and posed bones, one bone, and saved poses.

use egui::Ui;
use glam::Vec3;
use koma_core::document::{Actor, Group, Id, Item, SavedPose, Turns};
use koma_core::model::{Bone, Model};

use super::field_rows::{item_rows, labelled_track_row, named_track_rows, track_row};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::edits;
use crate::ui::bone_names::{bone_name, bones_of};
use crate::ui::buttons::Emphasis;
use crate::ui::forms::{action_button, button_group, choice_row};
use crate::ui::{body_guides, choices, icon, rows, tr};

pub(super) fn of_actor(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>, model: &Model) {
    if model.humanoid.is_some() {
        named_track_rows(context, ui, Group::Acting(actor), &["left_hand", "right_hand"]);
    }
    named_track_rows(context, ui, Group::Acting(actor), &["sway"]);
    let state = context.session.state();
    let cut = context.session.current_cut();
    for (key, turn) in state.actor(actor).pose {
        let track = Group::Pose(actor).track(key);
        if turn != Vec3::ZERO || context.session.scene().cut(cut).is_some_and(|cut| cut.track(&track).is_some()) {
            track_row(context, ui, &track, &state);
        }
    }
    buttons(context, ui, actor);
}

fn buttons(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    button_group(ui, |ui| {
        for command in [Command::ShowBones, Command::SavePose, Command::ClearPose] {
            context.commands.labelled_button(ui, command, Emphasis::Filled);
        }
        let poses = context.session.project().poses.clone();
        let take = ui.add_enabled(!poses.is_empty(), action_button(icon::PERSON_ARMS_SPREAD, label!("apply-a-pose")));
        if let Some(pose) = choices::menu(&take, "", poses.iter().map(|pose| (pose, pose.name.clone()))) {
            edits::apply_pose(&mut context.session, actor, pose);
        }
    });
}

pub(super) fn bone(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>, key: &str) {
    let model = context.session.model_of(actor);
    if let Some(other) = choice_row(ui, label!("bone"), &bone_name(key), model.iter().flat_map(|model| bones_of(model)))
    {
        context.session.select(Some(Item::Bone(actor, other)));
    }
    let state = context.session.state();
    labelled_track_row(context, ui, &Group::Pose(actor).track(key), &state, &tr!("turn"));
    match Bone::from_name(key) {
        Some(Bone::LeftHand) => named_track_rows(context, ui, Group::Acting(actor), &["left_hand"]),
        Some(Bone::RightHand) => named_track_rows(context, ui, Group::Acting(actor), &["right_hand"]),
        Some(Bone::Hips) => named_track_rows(context, ui, Group::Pose(actor), &[Turns::SHIFT.name]),
        _ => {}
    }
    let advice = match Bone::from_name(key).filter(|bone| body_guides::is_movable(*bone)) {
        Some(_) => {
            label!("move-bone-hint")
        }
        None => {
            label!("rotate-bone-hint")
        }
    };
    rows::hint(ui, &tr(advice));
    buttons(context, ui, actor);
    super::body::back_to(context, ui, actor);
}

pub(super) fn saved_pose(context: &mut EditorContext, ui: &mut Ui, id: Id<SavedPose>) {
    let Some(pose) = context.session.project().pose(id).cloned() else { return };
    item_rows(context, ui, &Item::Pose(id));
    rows::fact_row(ui, &tr!("bones"), &pose.bones.len().to_string());
    let player = context.session.player();
    let actors =
        player.scene().actors.iter().filter(|actor| !actor.is_prop).map(|actor| (actor.id, actor.name.clone()));
    if let Some(actor) = choice_row(ui, label!("apply-to"), &tr!("choose-an-actor"), actors) {
        edits::apply_pose(&mut context.session, actor, &pose);
    }
    rows::hint(ui, &tr!("saved-pose-hint"));
}
