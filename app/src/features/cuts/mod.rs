//! Commands on the cut at the playhead, and its takes.

use koma_authoring::edit::JoinLoss;
use koma_authoring::prelude::*;
use koma_core::base::Label;
use koma_core::document::{Cut, Id, Item, Scene};

use crate::services::EditorContext;
use crate::services::dialogs::Dialog;
use crate::session::{Session, edits};
use crate::ui::prompts::question;
use crate::ui::tr;

pub(crate) fn is_first(session: &Session) -> bool {
    session.scene().cuts[0].id == session.current_cut()
}

pub(crate) fn is_last(session: &Session) -> bool {
    session.scene().cuts.last().is_none_or(|last| last.id == session.current_cut())
}

pub(crate) fn has_lines(session: &Session) -> bool {
    session.cut(session.current_cut()).is_some_and(|(_, cut)| !cut.lines.is_empty())
}

pub(crate) fn has_takes(session: &Session) -> bool {
    session.cut(session.current_cut()).is_some_and(|(_, cut)| !cut.takes.is_empty())
}

pub(crate) fn add(session: &mut Session) {
    insert_cut(session, label!("add-cut"), |scene, cut, _| Some(scene.insert_cut(scene.cut_index(cut)? + 1)));
}

pub(crate) fn duplicate(session: &mut Session) {
    insert_cut(session, label!("duplicate-cut"), |scene, cut, _| scene.duplicate_cut(cut));
}

pub(crate) fn split(session: &mut Session) {
    let player = session.unmuted_player();
    insert_cut(session, label!("split-cut"), |scene, cut, frame| scene.split_played_cut(cut, frame, &player));
}

pub(crate) fn delete(session: &mut Session) {
    edits::delete(session, &Item::Cut(session.current_cut()));
}

pub(crate) fn disable(session: &mut Session) {
    edits::enable_cut(session, session.current_cut(), false);
}

pub(crate) fn add_take(session: &mut Session) {
    session.edit_cut(label!("new-take"), |cut| cut.add_take());
}

pub(crate) fn next_take(session: &mut Session) {
    session.edit_cut(label!("change-take"), |cut| cut.use_take((cut.take + 1) % (cut.takes.len() as u32 + 1)));
}

pub(crate) fn delete_take(session: &mut Session) {
    session.edit_cut(label!("delete-take"), |cut| cut.remove_take());
}

/// `insert` is given the cut and frame at the playhead, and returns the new cut.
fn insert_cut(session: &mut Session, label: Label, insert: impl FnOnce(&mut Scene, Id<Cut>, i32) -> Option<Id<Cut>>) {
    let (cut, frame) = session.cut_and_frame();
    if let Some(new) = session.edit_scene(label, None, |scene| insert(scene, cut, frame)) {
        session.reveal(Item::Cut(new));
    }
}

/// Moves the cut at the playhead past the next enabled cut, in either direction.
pub(crate) fn move_by(session: &mut Session, by: isize) {
    let cut = session.current_cut();
    let scene = session.scene();
    let neighbour = scene
        .cut_index(cut)
        .and_then(|index| scene.cuts.get(index.checked_add_signed(by)?))
        .map(|neighbour| neighbour.id);
    session.edit_scene(label!("move-cut"), None, |scene| {
        let index = scene.cut_index(neighbour?)?;
        scene.move_cut(cut, index);
        Some(())
    });
}

pub(crate) fn fit(session: &mut Session) {
    let cut = session.current_cut();
    let library = session.library().clone();
    session.edit_scene(label!("fit-cut"), None, |scene| {
        scene.fit_cut(cut, |line| Some(library.sound(line.voice.as_ref()?)?.seconds()))
    });
}

pub(crate) fn join(context: &mut EditorContext) {
    let cut = context.session.current_cut();
    if context.session.whole_scene().join_losses(cut).is_empty() {
        join_with_next(&mut context.session, cut);
    } else {
        context.services.dialogs.open(Dialog::new("join", move |context, ui| join_dialog(context, ui, cut)));
    }
}

fn join_with_next(session: &mut Session, cut: Id<Cut>) {
    let player = session.unmuted_player();
    session.edit_scene(label!("join-cuts"), None, |scene| scene.join_cuts(cut, &player));
}

/// Returns whether the dialog is done with.
fn join_dialog(context: &mut EditorContext, ui: &mut egui::Ui, cut: Id<Cut>) -> bool {
    let describe = |loss: JoinLoss| {
        tr(match loss {
            JoinLoss::Transition => label!("join-drops-transition"),
            JoinLoss::Condition => label!("join-drops-condition"),
            JoinLoss::Destination => label!("join-drops-destination"),
            JoinLoss::Camera => label!("join-drops-camera"),
            JoinLoss::Jumps => label!("join-moves-jumps"),
        })
    };
    let losses: Vec<String> = context.session.whole_scene().join_losses(cut).into_iter().map(describe).collect();
    let answer = question(ui, &tr!("join-these-cuts"), &losses.join("\n"), &[label!("join-cuts"), label!("cancel")]);
    if answer == Some("join-cuts") {
        join_with_next(&mut context.session, cut);
    }
    answer.is_some()
}
