//! The ruler, which scrubs, and the playhead.

use egui::{Align2, Painter, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::Strip;
use crate::editor::Editor;
use crate::panels::names;
use crate::ui::{fill, rows, theme, tr};

/// Points between labels, and between ticks, at the least.
const LABEL_ROOM: f32 = 56.0;
const TICK_ROOM: f32 = 7.0;

pub(super) fn show(editor: &mut Editor, ui: &mut Ui, strip: Strip) {
    let (scale, lane, rate) = (strip.scale, strip.lane, editor.session.scene().rate);
    let response = ui.interact(lane, ui.id().with("ruler"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(true, editor.session.playhead() as f64, tr("Playhead")));
    if let Some(pointer) =
        response.interact_pointer_pos().filter(|_| response.clicked() || ui.input(|input| input.pointer.primary_down()))
    {
        editor.step_to(scale.frame_at(pointer.x));
    }
    let (cut, frame) = editor.session.here();
    let place = fill("{0}, frame {1}", &[&names::cut_name(&editor.session, cut), &frame]);
    rows::elided(
        ui.painter(),
        strip.label.shrink2(vec2(theme::PADDING, 0.0)),
        &place,
        theme::small_font(),
        theme::TEXT_WEAK,
    );

    // Steps divide a second, and then are whole seconds.
    let second = (rate.per_second().round() as i64).max(1);
    let seconds = [1, 2, 10, 30, 60, 300, 600, 3600, 36_000, 360_000].map(|seconds| seconds * second);
    let steps: Vec<i64> = (1..second).filter(|step| second % step == 0).chain(seconds).collect();
    let roomy = |step: i64, room: f32| step as f32 * scale.frame_width() >= room;
    let label_step = steps.iter().copied().find(|&step| roomy(step, LABEL_ROOM)).unwrap_or(seconds[seconds.len() - 1]);
    let tick_step =
        steps.iter().copied().find(|&step| label_step % step == 0 && roomy(step, TICK_ROOM)).unwrap_or(label_step);
    let painter = ui.painter_at(lane);
    painter.rect_filled(lane.with_max_y(lane.bottom() - 1.0), 0.0, theme::PANEL);
    let first = (scale.frame_at(lane.left()).max(0) / label_step) * label_step;
    for frame in (first..=scale.frame_at(lane.right())).step_by(tick_step as usize) {
        let (x, labelled) = (scale.x_of(frame), frame % label_step == 0);
        painter.vline(
            x,
            lane.bottom() - if labelled { 16.0 } else { 5.0 }..=lane.bottom(),
            Stroke::new(1.0, theme::HOVER),
        );
        if labelled {
            painter.text(
                pos2(x + 4.0, lane.top() + 9.0),
                Align2::LEFT_CENTER,
                rate.timecode(frame),
                theme::time_font(10.0),
                theme::TEXT_WEAK,
            );
        }
    }
}

pub(super) fn playhead(editor: &Editor, painter: &Painter, ruler: Strip) {
    let (x, tip) = (ruler.scale.x_of(editor.session.playhead()), ruler.lane.bottom());
    painter.vline(x, tip - 2.0..=painter.clip_rect().bottom(), Stroke::new(1.5, theme::ACCENT));
    let head =
        [(-5.0, -11.0), (5.0, -11.0), (5.0, -5.0), (0.0, 0.0), (-5.0, -5.0)].map(|(dx, dy)| pos2(x + dx, tip + dy));
    painter.add(egui::Shape::convex_polygon(head.into(), theme::ACCENT, Stroke::NONE));
}
