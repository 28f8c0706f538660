//! The ruler, which scrubs, with the playhead, the loop range, markers and the bar that scales a selection.

use egui::{Align2, Painter, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};
use koma_authoring::prelude::*;
use koma_core::document::{ClipId, ClipKind, Item};

use super::drag::Grip;
use super::lane_index::LaneContent;
use super::visible_cuts::VisibleCuts;
use super::{LaneRow, TimelinePanel, blocks, clips, messages};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::names;
use crate::ui::clip_style::ClipStyle;
use crate::ui::{rows, theme, tr};

/// Points between labels, and between ticks, at the least.
const MIN_LABEL_SPACING: f32 = 56.0;
const MIN_TICK_SPACING: f32 = 7.0;

pub(super) fn show(
    panel: &mut TimelinePanel,
    context: &mut EditorContext,
    ui: &mut Ui,
    lane_row: LaneRow,
    visible: &VisibleCuts,
) {
    let scale = lane_row.scale;
    let lane = lane_row.lane;
    let rate = context.session.scene().rate;
    let response = ui.interact(lane, ui.id().with("ruler"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(true, context.session.playhead() as f64, tr!("playhead")));
    let (origin, held, marks_a_range) =
        ui.input(|input| (input.pointer.press_origin(), input.pointer.primary_down(), input.modifiers.shift));
    match response.interact_pointer_pos().map(|pointer| scale.frame_at(pointer.x)) {
        Some(frame) if marks_a_range => {
            if let Some(other) = origin.map(|origin| scale.frame_at(origin.x)).filter(|other| held && *other != frame) {
                context.session.set_loop_range(Some(frame.min(other)..frame.max(other)));
            }
        }
        Some(frame) if held || response.clicked() || response.secondary_clicked() => context.session.step_to(frame),
        _ => {}
    }
    response.context_menu(|ui| {
        context.commands.menu(
            ui,
            &[
                &[Command::AddMarker, Command::HitStop, Command::SlowMotion],
                &[Command::LoopFrom, Command::LoopTo, Command::ClearLoop],
            ],
        )
    });
    let (cut, frame) = context.session.cut_and_frame();
    let place = tr(messages::cut_and_frame(&names::cut_name(&context.session, cut), frame));
    rows::elided(
        ui.painter(),
        lane_row.label.shrink2(vec2(theme::PADDING, 0.0)),
        &place,
        theme::small_font(),
        theme::text_weak(),
    );

    // Steps divide a second, and then are whole seconds.
    let second = (rate.per_second().round() as i64).max(1);
    let seconds = [1, 2, 10, 30, 60, 300, 600, 3600, 36_000, 360_000].map(|seconds| seconds * second);
    let steps: Vec<i64> = (1..second).filter(|step| second % step == 0).chain(seconds).collect();
    let roomy = |step: i64, room: f32| step as f32 * scale.frame_width() >= room;
    let label_step =
        steps.iter().copied().find(|&step| roomy(step, MIN_LABEL_SPACING)).unwrap_or(seconds[seconds.len() - 1]);
    let tick_step = steps
        .iter()
        .copied()
        .find(|&step| label_step % step == 0 && roomy(step, MIN_TICK_SPACING))
        .unwrap_or(label_step);
    let painter = ui.painter_at(lane);
    painter.rect_filled(lane.with_max_y(lane.bottom() - 1.0), 0.0, theme::panel());
    let first = (scale.frame_at(lane.left()).max(0) / label_step) * label_step;
    for frame in (first..=scale.frame_at(lane.right())).step_by(tick_step as usize) {
        let x = scale.x_of(frame);
        let labelled = frame % label_step == 0;
        painter.vline(
            x,
            lane.bottom() - if labelled { 16.0 } else { 5.0 }..=lane.bottom(),
            Stroke::new(1.0, theme::hover()),
        );
        if labelled {
            painter.text(
                pos2(x + 4.0, lane.top() + 9.0),
                Align2::LEFT_CENTER,
                rate.timecode(frame),
                theme::time_font(10.0),
                theme::text_weak(),
            );
        }
    }
    let over = lane_row.lane_ui(ui, "ruler".into());
    loop_range(context, &over, lane_row);
    markers(panel, context, &over, lane_row, visible);
    scale_bar(panel, context, &over, lane_row);
}

fn loop_range(context: &mut EditorContext, ui: &Ui, lane_row: LaneRow) {
    let Some(mut range) = context.session.loop_range() else { return };
    let before = range.clone();
    let color = if context.session.loops() { theme::accent() } else { theme::text_weak() };
    let [left, right] = [range.start, range.end].map(|frame| lane_row.scale.x_of(frame));
    ui.painter().rect_filled(
        Rect::from_x_y_ranges(left..=right, lane_row.lane.y_range()),
        0.0,
        color.gamma_multiply(0.2),
    );
    for (name, x, end) in
        [(label!("start-of-the-loop"), left, &mut range.start), (label!("end-of-the-loop"), right, &mut range.end)]
    {
        let area = Rect::from_center_size(pos2(x, lane_row.lane.top() + 7.0), vec2(9.0, 14.0));
        let response =
            ui.interact(area, ui.id().with(name), Sense::DRAG).on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::ResizeHandle, true, tr(name)));
        ui.painter().rect_filled(area.shrink2(vec2(3.0, 0.0)), 1.0, color);
        *end = response
            .interact_pointer_pos()
            .map_or(*end, |pointer| lane_row.scale.frame_at(pointer.x).clamp(0, context.session.length()));
    }
    if range != before && !range.is_empty() {
        context.session.set_loop_range(Some(range));
    }
}

fn markers(panel: &mut TimelinePanel, context: &mut EditorContext, ui: &Ui, lane_row: LaneRow, visible: &VisibleCuts) {
    let Some(cuts) = visible.near(&LaneContent::Kind(ClipKind::Marker)) else {
        let foot = LaneRow { lane: lane_row.lane.with_min_y(lane_row.lane.bottom() - 9.0), ..lane_row };
        return visible.bands(ui, foot, &[LaneContent::Kind(ClipKind::Marker)], theme::marker(), 1.0);
    };
    for (start, cut) in cuts {
        for marker in cut.markers.iter().filter(|marker| (0..cut.length).contains(&marker.start)) {
            let x = lane_row.scale.x_of(start + i64::from(marker.start));
            let room = Rect::from_x_y_ranges(x..=x + 120.0, lane_row.lane.top() + 1.0..=lane_row.lane.top() + 16.0);
            if room.intersects(lane_row.lane) {
                clips::flag(
                    panel,
                    context,
                    ui,
                    room,
                    &Item::Clip(cut.id, ClipId::Marker(marker.id)),
                    ClipStyle::of(ClipKind::Marker),
                );
            }
        }
    }
}

fn scale_bar(panel: &mut TimelinePanel, context: &mut EditorContext, ui: &Ui, lane_row: LaneRow) {
    let items = context.session.selected();
    let Some((extent, item)) =
        context.session.scene().extent(items).zip(items.get(1).cloned()).filter(|(extent, _)| !extent.is_empty())
    else {
        return;
    };
    let [left, right] = [extent.start, extent.end].map(|frame| lane_row.scale.x_of(frame));
    let y = lane_row.lane.bottom() - 5.0;
    ui.painter().hline(left..=right, y, Stroke::new(3.0, theme::key()));
    for (grip, name, x) in [
        (Grip::ScaleStart, label!("start-of-the-selection"), left),
        (Grip::ScaleEnd, label!("end-of-the-selection"), right),
    ] {
        let area = Rect::from_center_size(pos2(x, y), vec2(11.0, 11.0));
        let is_active = blocks::grip(panel, context, ui, area, &item, grip, tr(name));
        ui.painter().rect_filled(area.shrink(1.5), 2.0, if is_active { theme::text_strong() } else { theme::key() });
    }
}

/// A shade past the scene's end, the playhead, and the line that a drag has snapped to.
pub(super) fn over_the_lanes(panel: &TimelinePanel, context: &EditorContext, painter: &Painter, ruler: LaneRow) {
    let lanes = painter.clip_rect().with_min_y(ruler.lane.bottom() + super::CUTS_HEIGHT);
    painter.rect_filled(
        lanes.with_min_x(ruler.scale.x_of(context.session.length()) + 6.0),
        0.0,
        theme::well().gamma_multiply(0.65),
    );
    if let Some(frame) = panel.drag.as_ref().and_then(|drag| drag.snapped) {
        painter.vline(ruler.scale.x_of(frame), painter.clip_rect().y_range(), Stroke::new(1.0, theme::key()));
    }
    let x = ruler.scale.x_of(context.session.playhead());
    let tip = ruler.lane.bottom();
    painter.vline(x, tip - 2.0..=painter.clip_rect().bottom(), Stroke::new(1.5, theme::accent()));
    let head =
        [(-5.0, -11.0), (5.0, -11.0), (5.0, -5.0), (0.0, 0.0), (-5.0, -5.0)].map(|(dx, dy)| pos2(x + dx, tip + dy));
    painter.add(egui::Shape::convex_polygon(head.into(), theme::accent(), Stroke::NONE));
}
