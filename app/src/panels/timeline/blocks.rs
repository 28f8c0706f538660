//! The rectangles that stand for cuts, clips and lines.

use egui::{Color32, CursorIcon, Rect, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use koma_core::document::Item;

use super::drag::{self, Grip};
use crate::editor::Editor;
use crate::ui::{fill, rows, theme};

const GRIP_WIDTH: f32 = 7.0;

/// Makes a block clickable and draggable. `name` is its accessible name.
pub(super) fn interact(editor: &mut Editor, ui: &Ui, rect: Rect, item: &Item, name: &str) -> Response {
    let response = ui.interact(rect, ui.id().with(item), Sense::CLICK | Sense::DRAG);
    response
        .widget_info(|| WidgetInfo::selected(WidgetType::Button, true, editor.session.selection() == Some(item), name));
    drag::grab(editor, &response, item, Grip::Body);
    response
}

/// Makes a block's ends trim it. Call it after painting, as it highlights the end under the pointer.
pub(super) fn trim_grips(editor: &mut Editor, ui: &Ui, rect: Rect, item: &Item, name: &str) {
    let width = GRIP_WIDTH.min(rect.width() / 3.0);
    let ends = [
        (Grip::Start, "Start of {0}", rect.with_max_x(rect.left() + width)),
        (Grip::End, "End of {0}", rect.with_min_x(rect.right() - width)),
    ];
    for (grip, label, area) in ends {
        let response = ui.interact(area, ui.id().with((item, grip)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::ResizeHandle, true, fill(label, &[&name])));
        drag::grab(editor, &response, item, grip);
        if response.hovered() || response.dragged() {
            ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
            ui.painter().rect_filled(area.shrink2(vec2(width / 2.0 - 1.5, 3.0)), 1.5, theme::TEXT_STRONG);
        }
    }
}

/// The label stays in sight while any of the block is.
pub(super) fn paint(ui: &Ui, rect: Rect, fill: Color32, label: &str, selected: bool) {
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
    let text = rect.intersect(ui.clip_rect().with_min_y(rect.top()).with_max_y(rect.bottom())).shrink2(vec2(6.0, 0.0));
    rows::elided(ui.painter(), text, label, theme::small_font(), theme::TEXT_STRONG);
    outline(ui, rect, selected);
}

pub(super) fn outline(ui: &Ui, rect: Rect, selected: bool) {
    if selected {
        ui.painter().rect_stroke(rect, theme::RADIUS, Stroke::new(1.5, theme::ACCENT), StrokeKind::Inside);
    }
}
