//! The camera of the cut at the playhead: its shot and its moves.

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::document::{Group, ShotKind, ShotSize};

use super::field_rows::{action, button_cloud, choice_row, named_track_rows, track_rows};
use crate::editor::{Command, Editor};
use crate::ui::buttons::Emphasis;
use crate::ui::{icon, rows, tr};

pub(crate) const MOVES: &[&[Command]] = &[
    &[Command::PushIn, Command::PullOut, Command::Pan, Command::Orbit],
    &[Command::CrashZoom, Command::Shake, Command::RackFocus],
];

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    shot(editor, ui);
    rows::section(ui, "Moves", true, |ui| track_rows(editor, ui, Group::Moves));
    rows::section(ui, "Focus", true, |ui| named_track_rows(editor, ui, Group::Post, &["focus", "blur", "focus_depth"]));
}

/// Only the fields that the kind of shot uses.
pub(super) fn shot(editor: &mut Editor, ui: &mut Ui) {
    let kind = editor.session.state().framing.kind;
    if let Some(chosen) =
        choice_row(ui, "Shot", &tr(kind.label()), ShotKind::ALL.iter().map(|own| (*own, tr(own.label()))))
    {
        change_kind(editor, kind, chosen);
    }
    if kind == ShotKind::Free {
        track_rows(editor, ui, Group::Camera);
    } else {
        let is_used = |name: &&str| match *name {
            "kind" => false,
            "subject" => kind != ShotKind::Group,
            "partner" => kind.has_partner(),
            "crossed" => matches!(kind, ShotKind::OverShoulder | ShotKind::TwoShot),
            _ => true,
        };
        let names: Vec<&str> = Group::Framing.fields().iter().map(|field| field.name).filter(is_used).collect();
        named_track_rows(editor, ui, Group::Framing, &names);
        named_track_rows(editor, ui, Group::Camera, if kind.solves_its_lens() { &["roll"] } else { &["lens", "roll"] });
    }
    button_cloud(ui, |ui| {
        editor.menu_button(ui, action(icon::ARROWS_OUT_CARDINAL, "Add a move"), MOVES);
        editor.labelled_button(ui, Command::CameraFromView, Emphasis::Filled);
    });
}

/// The picture stays as it is when the camera is taken in hand, and the subject and size when the kind changes.
fn change_kind(editor: &mut Editor, from: ShotKind, to: ShotKind) {
    let mut framing = editor.session.state().framing;
    if to == ShotKind::Free {
        let (solved, current, frame) = (editor.solved_camera(), editor.session.state().camera, editor.session.here().1);
        return solved
            .into_iter()
            .for_each(|own| editor.edit_cut("Set shot", |cut| cut.set_camera(frame, &own, &current)));
    }
    if from == ShotKind::Free {
        framing = Default::default();
        framing.size = if to == ShotKind::Group { ShotSize::Full } else { ShotSize::Medium };
    }
    let people = || editor.session.scene().actors.iter().filter(|own| !own.is_prop).map(|own| own.id);
    framing.subject = framing.subject.or(editor.subject()).or(people().next());
    framing.partner =
        framing.partner.into_iter().chain(editor.partner()).chain(people()).find(|own| Some(*own) != framing.subject);
    if to != from {
        (framing.kind, framing.side) = (to, 0.0);
        editor.edit_cut("Set shot", |cut| cut.set_framing(&framing));
    }
}
