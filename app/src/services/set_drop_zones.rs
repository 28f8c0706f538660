//! The parts of the window that stand for a set. A model file that is let go on one becomes that set's scenery.

use egui::{Pos2, Rect, Ui};
use koma_core::document::Item;

#[derive(Clone)]
struct Zone {
    /// The pass of the interface in which it was drawn.
    pass: u64,
    rect: Rect,
    set: Item,
}

fn id() -> egui::Id {
    egui::Id::new("set drop zones")
}

/// Files are taken before the panels are drawn, so the zones of the pass before count too.
fn current(egui: &egui::Context) -> Vec<Zone> {
    let pass = egui.cumulative_pass_nr();
    let mut zones: Vec<Zone> = egui.data(|data| data.get_temp(id())).unwrap_or_default();
    zones.retain(|zone| zone.pass + 1 >= pass);
    zones
}

/// Call it on every frame that shows the zone.
pub(crate) fn add(ui: &Ui, rect: Rect, set: &Item) {
    let mut zones = current(ui.ctx());
    zones.push(Zone { pass: ui.ctx().cumulative_pass_nr(), rect: rect.intersect(ui.clip_rect()), set: set.clone() });
    ui.data_mut(|data| data.insert_temp(id(), zones));
}

pub(crate) fn set_at(egui: &egui::Context, pointer: Pos2) -> Option<Item> {
    current(egui).into_iter().rfind(|zone| zone.rect.contains(pointer)).map(|zone| zone.set)
}
