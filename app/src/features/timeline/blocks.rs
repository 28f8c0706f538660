//! The rectangles that stand for cuts, clips, lines and the like.

use egui::{Align2, Color32, CursorIcon, Rect, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use koma_core::document::Item;

use super::drag::{self, Grip};
use super::{TimelinePanel, messages};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::ui::{rows, theme, tr};

const GRIP_WIDTH: f32 = 7.0;
const SIGN_WIDTH: f32 = 22.0;

/// Makes a block clickable and draggable, and gives a timed item its menu. `name` is its accessible name.
pub(super) fn interact(
    panel: &mut TimelinePanel,
    context: &mut EditorContext,
    ui: &Ui,
    rect: Rect,
    item: &Item,
    name: &str,
) -> Response {
    let response = ui.interact(rect, ui.id().with(item), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, context.session.is_selected(item), name));
    drag::grab(panel, context, &response, item, Grip::Body);
    if item.is_timed() {
        response.context_menu(|ui| {
            context.commands.menu(ui, &[&[Command::CutOut, Command::Copy, Command::Paste], &[Command::Delete]])
        });
        if ui.is_rect_visible(rect) {
            panel.drawn.push((rect.intersect(ui.clip_rect()), item.clone()));
        }
    }
    response
}

/// A part of an item that is dragged sideways. Returns whether it is pointed at or held.
pub(super) fn grip(
    panel: &mut TimelinePanel,
    context: &mut EditorContext,
    ui: &Ui,
    area: Rect,
    item: &Item,
    grip: Grip,
    name: String,
) -> bool {
    let response = ui.interact(area, ui.id().with((item, grip)), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ResizeHandle, true, &name));
    drag::grab(panel, context, &response, item, grip);
    let is_active = response.hovered() || response.dragged();
    response.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text(name);
    is_active
}

/// Makes a block's ends trim it. Call it after painting, as it highlights the end under the pointer.
pub(super) fn trim_grips(
    panel: &mut TimelinePanel,
    context: &mut EditorContext,
    ui: &Ui,
    rect: Rect,
    item: &Item,
    name: &str,
) {
    let width = GRIP_WIDTH.min(rect.width() / 3.0);
    let ends = [
        (Grip::Start, messages::start_of_name(name), rect.with_max_x(rect.left() + width)),
        (Grip::End, messages::end_of_name(name), rect.with_min_x(rect.right() - width)),
    ];
    for (end, label, area) in ends {
        if !context.session.scene().is_locked(item) && grip(panel, context, ui, area, item, end, tr(label)) {
            ui.painter().rect_filled(area.shrink2(vec2(width / 2.0 - 1.5, 3.0)), 1.5, theme::text_strong());
        }
    }
}

/// Widens a block that takes next to no time, so that it can show a fault.
pub(super) fn at_least_a_sign(rect: Rect) -> Rect {
    rect.with_max_x(rect.right().max(rect.left() + SIGN_WIDTH))
}

/// Words that show while a part of a block is pointed at.
pub(super) fn note(ui: &Ui, rect: Rect, id: impl std::hash::Hash + std::fmt::Debug, text: &str) {
    let response = ui.interact(rect, ui.id().with(id), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    response.on_hover_text(text);
}

/// A block that cannot be selected or dragged.
pub(super) fn paint(ui: &Ui, rect: Rect, fill: Color32, label: &str) {
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
    caption(ui, rect, label, None);
}

/// The label stays in sight while any of the block is. `mark` is an icon for its right end.
pub(super) fn caption(ui: &Ui, rect: Rect, label: &str, mark: Option<&str>) {
    let mut text =
        rect.intersect(ui.clip_rect().with_min_y(rect.top()).with_max_y(rect.bottom())).shrink2(vec2(6.0, 0.0));
    if let Some(mark) = mark {
        ui.painter().text(
            rect.right_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            mark,
            theme::icon_font(13.0, true),
            theme::key(),
        );
        text.max.x -= 14.0;
    }
    rows::elided(ui.painter(), text, label, theme::small_font(), theme::text_strong());
}

pub(super) fn outline(ui: &Ui, rect: Rect, selected: bool) {
    if selected {
        ui.painter().rect_stroke(rect, theme::RADIUS, Stroke::new(1.5, theme::accent()), StrokeKind::Inside);
    }
}
