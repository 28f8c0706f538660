//! Sounds and overlays.

use egui::Ui;
use koma_core::document::{Cut, Id, Item, Overlay};

use super::field_rows::item_rows;
use super::{assets, line};
use crate::services::EditorContext;
use crate::ui::{rows, tr};

pub(super) fn sound(context: &mut EditorContext, ui: &mut Ui, item: &Item) {
    item_rows(context, ui, item);
    assets::problems(context, ui, item);
    rows::hint(
        ui,
        &tr(match item {
            Item::Music(_) => "Music stays where it is when cuts move, and plays on through waits and jumps.",
            _ => "A sound effect moves with its cut.",
        }),
    );
}

pub(super) fn overlay(context: &mut EditorContext, ui: &mut Ui, cut: Id<Cut>, id: Id<Overlay>) {
    let (player, item) = (context.session.player(), Item::Overlay(cut, id));
    item_rows(context, ui, &item);
    assets::problems(context, ui, &item);
    let Some(overlay) = player.scene().cut(cut).and_then(|cut| cut.overlays.iter().find(|own| own.id == id)) else {
        return;
    };
    if let Some(edit) = line::translations(context, ui, overlay) {
        context.session.edit_scene("Change a title", edit.gesture(), |scene| {
            scene.cut_mut(cut)?.overlays.iter_mut().find(|overlay| overlay.id == id).map(|overlay| edit.apply(overlay))
        });
    }
}
