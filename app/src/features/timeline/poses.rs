//! What an actor's pose lane says of where a pose comes from and where it ends.

use egui::{Align2, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, vec2};
use koma_core::document::{Actor, Group, Id};

use super::lane_index::LaneContent;
use super::visible_cuts::{MIN_DETAIL_WIDTH, VisibleCuts};
use super::{LaneRow, summary};
use crate::session::{Session, names};
use crate::ui::{common, icon, theme, tr};

/// The lane's blocks. One whose pose carries on from an earlier cut has a dashed edge, and names that cut.
pub(super) fn show(session: &Session, lane: &Ui, lane_row: LaneRow, visible: &VisibleCuts, actor: Id<Actor>) {
    let group = Group::Pose(actor);
    let posed_cuts = visible.lane_index.cuts_with(&LaneContent::Set(group));
    let carried_words = |index: usize| {
        let earlier = &posed_cuts[..posed_cuts.partition_point(|posed| *posed < index)];
        let carried = session.pose_carried_into(index, actor, earlier.iter().copied())?;
        Some(tr(common::pose_carried_from(&names::cut_name(session, carried.from))))
    };
    summary::show_with_origins(session, lane, lane_row, visible, group, carried_words);
    for index in visible.cuts.clone().take_while(|_| visible.has_room(MIN_DETAIL_WIDTH)) {
        let (start, cut) = visible.timed(index);
        let Some(rect) = lane_row.block(start, start + i64::from(cut.length)) else { continue };
        if let Some(words) = carried_words(index) {
            let edge = rect.shrink(0.5);
            let corners = [edge.left_top(), edge.right_top(), edge.right_bottom(), edge.left_bottom(), edge.left_top()];
            lane.painter().extend(Shape::dashed_line(&corners, Stroke::new(1.0, theme::warning()), 4.0, 3.0));
            let response = lane.interact(rect, lane.id().with(("carried", cut.id)), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, &words));
            response.on_hover_text(format!("{words}\n{}", tr!("carried-pose-help")));
        }
        if cut.ends_pose_of(actor) {
            let mark = rect.with_min_x(rect.right() - 18.0);
            let font = theme::icon_font(13.0, false);
            let place = mark.right_center() - vec2(2.0, 0.0);
            lane.painter().text(place, Align2::RIGHT_CENTER, icon::ARROW_LINE_RIGHT, font, theme::key());
            let response = lane.interact(mark, lane.id().with(("ends", cut.id)), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr!("pose-ends-with-the-cut")));
            response.on_hover_text(tr!("pose-ends-with-the-cut"));
        }
    }
}
