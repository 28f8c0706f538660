//! Posing by hand: an actor's hands and posed bones, one bone, and saved poses.

use egui::{RichText, Ui};
use glam::Vec3;
use koma_core::document::{Actor, Group, Id, Item, SavedPose, Turns};
use koma_core::model::{Bone, Model};

use super::field_rows::{item_rows, labelled_track_row, named_track_rows, track_row};
use super::messages;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::{edits, names};
use crate::ui::bone_names::{bone_name, bones_of};
use crate::ui::buttons::Emphasis;
use crate::ui::forms::{action_button, button_group, choice_row};
use crate::ui::{body_guides, choices, common, icon, rows, theme, tr};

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
    for key in state.actor(actor).bone_scales.into_keys() {
        track_row(context, ui, &Group::BoneScales(actor).track(key), &state);
    }
    buttons(context, ui, actor);
}

/// Says so if some of an actor's pose carries on from an earlier cut, and offers to end it.
pub(super) fn carried(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    let session = &context.session;
    let Some(carried) = session.carried_pose(actor) else { return };
    let cut = names::cut_name(session, carried.from);
    let parts: Vec<String> = carried.tracks.iter().map(|posed| names::track_name(session, &posed.track)).collect();
    let words = RichText::new(tr(common::pose_carried_from(&cut))).color(theme::warning());
    rows::padded(ui, |ui| ui.add(egui::Label::new(words).wrap()).on_hover_text(parts.join(", ")));
    button_group(ui, |ui| {
        for command in [Command::EndPose, Command::EndCarriedPose] {
            context.commands.labelled_button(ui, command, Emphasis::Filled);
        }
        if ui.add(action_button(icon::CARET_DOUBLE_LEFT, messages::go_to_cut(&cut))).clicked()
            && let Some(frames) = context.session.scene().span_of(&Item::Cut(carried.from))
        {
            context.session.step_to(frames.end - 1);
        }
    });
}

fn buttons(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>) {
    use Command::*;
    button_group(ui, |ui| {
        let icons = [OnionSkins, MotionTrails, CopyPose, PastePose, PasteMirroredPose];
        context.commands.icon_buttons(ui, &icons);
        context.commands.icon_buttons(ui, &[FlipPose, MirrorLeftToRight, MirrorRightToLeft]);
    });
    button_group(ui, |ui| {
        for command in [ShowBones, SavePose, EndPose, KeepPoseToCut, ClearPose] {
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
    let scale = Group::BoneScales(actor).track(key);
    labelled_track_row(context, ui, &scale, &state, &tr(scale.field().label));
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
    // It goes when the bone is changed, which must not move the row that is being dragged.
    carried(context, ui, actor);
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
