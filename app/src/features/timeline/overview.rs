//! The row of cuts when they are too many to tell apart: a block for each run of them, which a click zooms in on.

use std::ops::Range;

use egui::{Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::visible_cuts::VisibleCuts;
use super::{LaneRow, TimelinePanel, cuts, messages};
use crate::services::EditorContext;
use crate::ui::{rows, theme, tr};

/// The least width of a run's block, in points on average.
const MIN_RUN_WIDTH: f32 = 64.0;

pub(super) fn show(
    panel: &mut TimelinePanel,
    context: &mut EditorContext,
    lane: &Ui,
    lane_row: LaneRow,
    visible: &VisibleCuts,
) {
    let player = &visible.player;
    let most = (lane_row.lane.width() / MIN_RUN_WIDTH).max(1.0) as usize;
    let mut round = (0..9).flat_map(|power| [1, 2, 5].map(|factor| factor * 10_usize.pow(power)));
    let step = round.find(|step| step * most >= visible.cuts.len()).unwrap_or(usize::MAX);
    for first in (visible.cuts.start / step * step..visible.cuts.end).step_by(step) {
        let run = first..first.saturating_add(step).min(player.scene().cuts.len());
        let frames = player.frames_of(first).start..player.frames_of(run.end).start;
        if lane_row.block(frames.start, frames.end).is_some_and(|rect| block(context, lane, rect, run)) {
            panel.zoom_to(frames, lane_row.lane.width());
        }
    }
}

/// Returns whether it was clicked.
fn block(context: &mut EditorContext, lane: &Ui, rect: Rect, run: Range<usize>) -> bool {
    let player = context.session.player();
    let name = tr(messages::cuts_first_to_last(run.start + 1, run.end));
    let response = lane.interact(rect, lane.id().with(&run), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
    let is_here = run.contains(&player.index_at(context.session.playhead()));
    lane.painter().rect_filled(rect, theme::RADIUS, cuts::fill_of(is_here, response.hovered()));
    let inside = rect.with_min_x(rect.left().max(lane.clip_rect().left())).shrink(3.0);
    if inside.width() > 20.0 {
        let frame = cuts::picture(context, lane.painter(), inside, player.scene().cuts[run.start].id);
        let caption = inside.with_min_y(inside.bottom() - 15.0);
        lane.painter().rect_filled(caption.with_max_x(frame.right()), 0.0, theme::scrim());
        let numbers = format!("{}–{}", run.start + 1, run.end);
        rows::elided(
            lane.painter(),
            caption.shrink2(vec2(3.0, 0.0)),
            &numbers,
            theme::strong_font(11.0),
            theme::text_strong(),
        );
    }
    response.on_hover_text(format!("{name}\n{}", tr!("click-to-zoom-in"))).clicked()
}
