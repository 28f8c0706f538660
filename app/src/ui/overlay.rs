//! Words and lines that are painted over a picture, and must read against any.

use egui::{Align2, Color32, Painter, Pos2, Stroke, Ui, vec2};

use super::theme;

/// A few words that read over any picture.
pub(crate) fn badge(painter: &Painter, anchor: Align2, position: Pos2, text: String) {
    let text = painter.layout_no_wrap(text, theme::small_font(), theme::text_strong());
    let rect = anchor.anchor_size(position, text.size());
    painter.rect_filled(rect.expand2(vec2(7.0, 4.0)), theme::RADIUS, theme::scrim());
    painter.galley(rect.min, text, theme::text_strong());
}

/// A line with a dark edge, which shows over sky and shadow alike.
pub(crate) fn line(painter: &Painter, points: Vec<Pos2>, color: Color32) {
    painter.line(points.clone(), Stroke::new(3.0, Color32::from_black_alpha(70)));
    painter.line(points, Stroke::new(1.5, color));
}

fn drop_hint_id() -> egui::Id {
    egui::Id::new("drop action")
}

/// Has the label that follows a drag say what letting go would do, for this frame.
pub(crate) fn set_drop_hint(ui: &Ui, action: String) {
    ui.data_mut(|data| data.insert_temp(drop_hint_id(), action));
}

pub(crate) fn take_drop_hint(egui: &egui::Context) -> Option<String> {
    egui.data_mut(|data| data.remove_temp(drop_hint_id()))
}
