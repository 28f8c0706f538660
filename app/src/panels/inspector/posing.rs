//! Posing by hand: an actor's hands and posed bones, one bone, and saved poses.

use egui::Ui;
use glam::Vec3;
use koma_core::document::{Actor, Group, Id, Item, SavedPose, Turns};
use koma_core::model::{Bone, Model};

use super::field_rows::{action, button_cloud, choice_row, item_rows, labelled_track_row, named_track_rows, track_row};
use crate::editor::{Command, Editor};
use crate::panels::{body_guides, names};
use crate::ui::buttons::Emphasis;
use crate::ui::{choices, icon, rows, tr};

pub(super) fn of_actor(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>, model: &Model) {
    if model.humanoid.is_some() {
        named_track_rows(editor, ui, Group::Acting(actor), &["left_hand", "right_hand"]);
    }
    named_track_rows(editor, ui, Group::Acting(actor), &["sway"]);
    let (state, (cut, _)) = (editor.session.state(), editor.session.here());
    for (key, turn) in state.actor(actor).pose {
        let track = Group::Pose(actor).track(key);
        if turn != Vec3::ZERO || editor.session.scene().cut(cut).is_some_and(|cut| cut.track(&track).is_some()) {
            track_row(editor, ui, &track, &state);
        }
    }
    buttons(editor, ui, actor);
}

fn buttons(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>) {
    button_cloud(ui, |ui| {
        [Command::ShowBones, Command::SavePose, Command::ClearPose]
            .into_iter()
            .for_each(|own| editor.labelled_button(ui, own, Emphasis::Filled));
        let poses = editor.session.project().poses.clone();
        let take = ui.add_enabled(!poses.is_empty(), action(icon::PERSON_ARMS_SPREAD, "Take a pose"));
        if let Some(pose) = choices::menu(&take, "", poses.iter().map(|pose| (pose, pose.name.clone()))) {
            editor.take_pose(actor, pose);
        }
    });
}

pub(super) fn bone(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>, key: &str) {
    let model = editor.session.model_of(actor);
    if let Some(other) =
        choice_row(ui, "Bone", &names::bone_name(key), model.iter().flat_map(|model| names::bones_of(model)))
    {
        editor.session.select(Some(Item::Bone(actor, other)));
    }
    let state = editor.session.state();
    labelled_track_row(editor, ui, &Group::Pose(actor).track(key), &state, &tr("Turn"));
    match Bone::from_name(key) {
        Some(Bone::LeftHand) => named_track_rows(editor, ui, Group::Acting(actor), &["left_hand"]),
        Some(Bone::RightHand) => named_track_rows(editor, ui, Group::Acting(actor), &["right_hand"]),
        Some(Bone::Hips) => named_track_rows(editor, ui, Group::Pose(actor), &[Turns::SHIFT.name]),
        _ => {}
    }
    let advice = match Bone::from_name(key).filter(|bone| body_guides::is_movable(*bone)) {
        Some(_) => {
            "With the move tool (W), drag it and the limbs follow; with the rotate tool (E), turn it. I keys the pose."
        }
        None => {
            "Drag a ring in the viewport to turn it. The turn is added to whatever motion is playing. I keys the pose."
        }
    };
    rows::hint(ui, &tr(advice));
    buttons(editor, ui, actor);
    super::body::back_to(editor, ui, actor);
}

pub(super) fn saved_pose(editor: &mut Editor, ui: &mut Ui, id: Id<SavedPose>) {
    let Some(pose) = editor.session.project().pose(id).cloned() else { return };
    item_rows(editor, ui, &Item::Pose(id));
    rows::fact_row(ui, &tr("Bones"), &pose.bones.len().to_string());
    let player = editor.session.player();
    let actors =
        player.scene().actors.iter().filter(|actor| !actor.is_prop).map(|actor| (actor.id, actor.name.clone()));
    if let Some(actor) = choice_row(ui, "Give it to", &tr("Choose an actor"), actors) {
        editor.take_pose(actor, &pose);
    }
    rows::hint(ui, &tr("The pose is set in the cut at the playhead, and fits any humanoid."));
}
