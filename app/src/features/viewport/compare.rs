//! The before and after split: left of a line that can be dragged, the picture has no post effects.

use egui::{Align2, Rect, Sense, Stroke, Ui, WidgetInfo, vec2};
use koma_core::frame::Frame;

use super::ViewportPanel;
use crate::services::EditorContext;
use crate::services::render_thread::Urgency;
use crate::ui::overlay::badge;
use crate::ui::{icon, rows, theme};

/// `rect` is where `frame` has just been painted, at `size` pixels.
pub(super) fn show(
    panel: &mut ViewportPanel,
    context: &mut EditorContext,
    ui: &Ui,
    rect: Rect,
    size: [u32; 2],
    frame: &Frame,
) {
    let Some(split) = &mut panel.split else { return };
    let grip = Rect::from_center_size(rect.lerp_inside(vec2(*split, 0.5)), vec2(18.0, rect.height()));
    let response =
        ui.interact(grip, ui.id().with("split"), Sense::DRAG).on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
    response.widget_info(|| WidgetInfo::slider(true, (*split).into(), tr!("split-between-before-and-after")));
    if let Some(pointer) = response.interact_pointer_pos() {
        *split = ((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0);
    }
    let middle = rect.lerp_inside(vec2(*split, 0.5));
    let (before, after) = rect.split_left_right_at_x(middle.x);

    let plain = || {
        let mut plain = frame.clone();
        plain.effects = Default::default();
        plain
    };
    let texture = context.services.render_thread.picture(
        egui::Id::new("before"),
        Urgency::Viewport,
        ui.ctx().cumulative_pass_nr(),
        size,
        plain,
    );
    if let Some(texture) = texture {
        rows::picture(&ui.painter_at(before), rect, texture, 0.0);
    }
    let top = egui::pos2(middle.x, rect.top() + 12.0);
    badge(&ui.painter_at(before), Align2::RIGHT_TOP, top - vec2(16.0, 0.0), tr!("before"));
    badge(&ui.painter_at(after), Align2::LEFT_TOP, top + vec2(16.0, 0.0), tr!("after"));
    ui.painter().vline(middle.x, rect.y_range(), Stroke::new(1.5, theme::text_strong()));
    ui.painter().circle_filled(middle, 11.0, theme::text_strong());
    ui.painter().text(
        middle,
        Align2::CENTER_CENTER,
        icon::ARROWS_LEFT_RIGHT,
        theme::icon_font(13.0, false),
        theme::window(),
    );
}
