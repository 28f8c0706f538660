//! Small controls of the session's own state, which several panels and dialogs show.

use std::collections::BTreeSet;

use egui::Ui;
use koma_core::document::{Character, Id, Item};

use super::Session;
use super::names::language_name;
use crate::ui::forms::{action_button, choice_row};
use crate::ui::icon;

/// The language that the viewport shows and an export uses. Nothing is shown until some line has a translation.
pub(crate) fn language_row(session: &mut Session, ui: &mut Ui) {
    let lines = session.scene().cuts.iter().flat_map(|cut| &cut.lines);
    let codes: BTreeSet<String> =
        lines.flat_map(|line| line.translations.keys()).chain(&session.language).cloned().collect();
    if codes.is_empty() {
        return;
    }
    let name = |code: &Option<String>| code.as_deref().map_or_else(|| tr!("as-written"), language_name);
    let options = std::iter::once(None).chain(codes.into_iter().map(Some)).map(|code| (code.clone(), name(&code)));
    if let Some(language) = choice_row(ui, label!("show-lines"), &name(&session.language), options) {
        session.language = language;
        ui.ctx().request_repaint();
    }
}

pub(crate) fn face_map_link(session: &mut Session, ui: &mut Ui, character: Id<Character>) {
    if ui.add(action_button(icon::SMILEY, label!("face-map"))).clicked() {
        session.select(Some(Item::FaceMap(character)));
    }
}
