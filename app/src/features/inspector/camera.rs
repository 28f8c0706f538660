//! The camera of the cut at the playhead: its shot and its moves.

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::document::{Group, Item, ShotKind, ShotSize};

use super::field_rows::{named_item_rows, named_track_rows, track_rows};
use super::points;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::services::commands::menus::CAMERA_MOVES_MENU;
use crate::session::edits;
use crate::ui::buttons::Emphasis;
use crate::ui::forms::{action_button, button_group, choice_row};
use crate::ui::{icon, rows, tr};

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui) {
    shot(context, ui);
    rows::section(ui, label!("path"), true, |ui| path(context, ui));
    rows::section(ui, label!("moves"), true, |ui| {
        let names: Vec<&str> =
            Group::Moves.fields().iter().map(|field| field.name).filter(|name| *name != "ride").collect();
        named_track_rows(context, ui, Group::Moves, &names);
    });
    rows::section(ui, label!("focus"), true, |ui| {
        named_track_rows(context, ui, Group::Post, &["focus", "blur", "focus_depth"])
    });
}

/// The points of the path that the camera rides, and how far along it is.
fn path(context: &mut EditorContext, ui: &mut Ui) {
    let path = edits::camera_path_cut(&context.session).map(|cut| cut.camera_path.clone());
    if let Some(path) = &path {
        named_track_rows(context, ui, Group::Moves, &["ride"]);
        if let Some(change) = points::show(ui, context.session.scene(), path) {
            edits::edit_camera_path(&mut context.session, change.label(), change.gesture(), |path| change.apply(path));
        }
    }
    button_group(ui, |ui| {
        let first = if path.is_some() { Command::RemoveCameraPath } else { Command::AddCameraPath };
        for command in [first, Command::AddCameraPoint] {
            context.commands.labelled_button(ui, command, Emphasis::Filled);
        }
    });
    if path.is_some() {
        rows::hint(ui, &tr!("camera-path-hint"));
    }
}

/// Only the fields that the kind of shot uses.
pub(super) fn shot(context: &mut EditorContext, ui: &mut Ui) {
    let kind = context.session.state().framing.kind;
    if let Some(chosen) =
        choice_row(ui, label!("shot"), &tr(kind.label()), ShotKind::ALL.iter().map(|kind| (*kind, tr(kind.label()))))
    {
        change_kind(context, kind, chosen);
    }
    if kind == ShotKind::Free && edits::camera_path_cut(&context.session).is_some() {
        named_track_rows(context, ui, Group::Camera, &["target", "roll", "lens"]);
    } else if kind == ShotKind::Free {
        track_rows(context, ui, Group::Camera);
    } else {
        let is_used = |name: &&str| match *name {
            "kind" => false,
            "clear" => context.session.can_find_clear_view(),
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
    named_item_rows(context, ui, &Item::Cut(context.session.current_cut()), &["cutaway"]);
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
    // Props come after people.
    let mut cast: Vec<_> = context.session.scene().actors.iter().filter(|actor| actor.crowd.is_none()).collect();
    cast.sort_by_key(|actor| actor.is_prop);
    let candidates = || cast.iter().map(|actor| actor.id);
    framing.subject = framing.subject.or(context.session.subject()).or(candidates().next());
    framing.partner = framing
        .partner
        .into_iter()
        .chain(context.session.partner())
        .chain(candidates())
        .find(|other| Some(*other) != framing.subject);
    if to != from {
        framing.kind = to;
        framing.side = 0.0;
        context.session.edit_cut(label!("set-shot"), |cut| cut.set_framing(&framing));
    }
}
