//! Clips. A kind needs code here only for what its described fields do not give.

use egui::Ui;
use koma_core::document::{ClipId, Cut, Id, Item, Overlay};

use super::field_rows::item_rows;
use super::{action, assets, effect, line, motion, pin, walk};
use crate::services::EditorContext;
use crate::ui::rows;

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, cut: Id<Cut>, id: ClipId) {
    let item = Item::Clip(cut, id);
    match id {
        ClipId::Motion(id) => motion::clip(context, ui, cut, id),
        ClipId::Walk(id) => walk::show(context, ui, cut, id),
        ClipId::Action(id) => action::show(context, ui, cut, id),
        ClipId::Pin(id) => pin::show(context, ui, cut, id),
        ClipId::Line(id) => line::show(context, ui, cut, id),
        ClipId::Effect(id) => effect::cue(context, ui, cut, id),
        ClipId::Sound(_) => {
            default_rows(context, ui, &item);
            rows::hint(ui, &tr!("sound-clip-hint"));
        }
        ClipId::Ramp(_) => {
            default_rows(context, ui, &item);
            rows::hint(ui, &tr!("speed-ramp-hint"));
        }
        ClipId::Overlay(id) => {
            default_rows(context, ui, &item);
            overlay_translations(context, ui, cut, id);
        }
        _ => default_rows(context, ui, &item),
    }
}

pub(super) fn music(context: &mut EditorContext, ui: &mut Ui, item: &Item) {
    default_rows(context, ui, item);
    rows::hint(ui, &tr!("music-clip-hint"));
}

/// A row for each described field, and the clip's problems.
fn default_rows(context: &mut EditorContext, ui: &mut Ui, item: &Item) {
    item_rows(context, ui, item);
    assets::problems(context, ui, item);
}

fn overlay_translations(context: &mut EditorContext, ui: &mut Ui, cut: Id<Cut>, id: Id<Overlay>) {
    let player = context.session.player();
    let Some(overlay) = player.scene().cut(cut).and_then(|cut| cut.find(id)) else { return };
    if let Some(edit) = line::translations(context, ui, overlay) {
        context.session.edit_scene(label!("change-a-title"), edit.gesture(), |scene| {
            let overlay = scene.cut_mut(cut)?.find_mut(id)?;
            edit.apply(overlay);
            Some(())
        });
    }
}
