//! The camera of the cut at the playhead: its shot and its moves.

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::document::{Group, ShotKind, ShotSize};

use super::field_rows::{named_track_rows, track_rows};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::services::commands::menus::CAMERA_MOVES_MENU;
use crate::ui::buttons::Emphasis;
use crate::ui::forms::{action_button, button_group, choice_row};
use crate::ui::{icon, rows, tr};

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui) {
    shot(context, ui);
    rows::section(ui, label!("moves"), true, |ui| track_rows(context, ui, Group::Moves));
    rows::section(ui, label!("focus"), true, |ui| {
        named_track_rows(context, ui, Group::Post, &["focus", "blur", "focus_depth"])
    });
}

/// Only the fields that the kind of shot uses.
pub(super) fn shot(context: &mut EditorContext, ui: &mut Ui) {
    let kind = context.session.state().framing.kind;
    if let Some(chosen) =
        choice_row(ui, label!("shot"), &tr(kind.label()), ShotKind::ALL.iter().map(|kind| (*kind, tr(kind.label()))))
    {
        change_kind(context, kind, chosen);
    }
    if kind == ShotKind::Free {
        track_rows(context, ui, Group::Camera);
    } else {
        let is_used = |name: &&str| match *name {
            "kind" => false,
            "subject" => kind != ShotKind::Group,
            "partner" => kind.has_partner(),
            "crossed" => matches!(kind, ShotKind::OverShoulder | ShotKind::TwoShot),
            _ => true,
        };
        let names: Vec<&str> = Group::Framing.fields().iter().map(|field| field.name).filter(is_used).collect();
        named_track_rows(context, ui, Group::Framing, &names);
        named_track_rows(
            context,
            ui,
            Group::Camera,
            if kind.solves_its_lens() { &["roll"] } else { &["lens", "roll"] },
        );
    }
    button_group(ui, |ui| {
        context.commands.menu_button(
            ui,
            action_button(icon::ARROWS_OUT_CARDINAL, label!("add-a-move")),
            CAMERA_MOVES_MENU,
        );
        context.commands.labelled_button(ui, Command::CameraFromView, Emphasis::Filled);
    });
}

/// The picture stays as it is when the camera becomes free, and the subject and size when the kind changes.
fn change_kind(context: &mut EditorContext, from: ShotKind, to: ShotKind) {
    let mut framing = context.session.state().framing;
    if to == ShotKind::Free {
        let solved = context.session.solved_camera();
        let current = context.session.state().camera;
        let frame = context.session.frame_in_cut();
        if let Some(solved) = solved {
            context.session.edit_cut(label!("set-shot"), |cut| cut.set_camera(frame, &solved, &current));
        }
        return;
    }
    if from == ShotKind::Free {
        framing = Default::default();
        framing.size = if to == ShotKind::Group { ShotSize::Full } else { ShotSize::Medium };
    }
    let people = || context.session.scene().actors.iter().filter(|actor| !actor.is_prop).map(|actor| actor.id);
    framing.subject = framing.subject.or(context.session.subject()).or(people().next());
    framing.partner = framing
        .partner
        .into_iter()
        .chain(context.session.partner())
        .chain(people())
        .find(|other| Some(*other) != framing.subject);
    if to != from {
        framing.kind = to;
        framing.side = 0.0;
        context.session.edit_cut(label!("set-shot"), |cut| cut.set_framing(&framing));
    }
}
