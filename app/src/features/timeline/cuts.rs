//! The row of cuts.

use egui::{Align2, Color32, Painter, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};
use koma_core::document::{Cut, Id, Item, TransitionStyle};
use koma_core::play::Player;

use super::drag::Grip;
use super::visible_cuts::{MIN_BLOCK_WIDTH, VisibleCuts};
use super::{LaneRow, TimelinePanel, blocks, messages, overview};
use crate::services::commands::Command;
use crate::services::commands::menus::CUT_MENU;
use crate::services::{EditorContext, thumbnails};
use crate::session::{edits, names};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::{icon, rows, theme, tr};

pub(super) fn show(
    panel: &mut TimelinePanel,
    context: &mut EditorContext,
    ui: &mut Ui,
    lane_row: LaneRow,
    visible: &VisibleCuts,
) {
    super::headers::label(ui, lane_row.label, icon::FILM_STRIP, &tr!("cuts"));
    let mut lane = lane_row.lane_ui(ui, "cuts".into());
    let player = &*visible.player;
    if visible.has_room(MIN_BLOCK_WIDTH) {
        for (start, cut) in visible.timed_cuts() {
            if let Some(rect) = lane_row.block(start, start + i64::from(cut.length)) {
                block(panel, context, &lane, rect, player, cut);
                transition(lane.painter(), rect, lane_row.scale.x_of(start + i64::from(cut.transition.length)), cut);
            }
        }
        rolls(panel, context, &lane, lane_row, visible);
        disabled_tabs(context, &lane, lane_row);
    } else {
        overview::show(panel, context, &lane, lane_row, visible);
    }
    let after = lane_row.lane.with_min_x(lane_row.scale.x_of(player.length()) + 4.0);
    let add = Button::icon(icon::PLUS, tr!("add-a-cut-at-the-end")).emphasis(Emphasis::Filled);
    if lane.put(Rect::from_min_size(after.min + vec2(0.0, 15.0), vec2(24.0, 24.0)), add).clicked() {
        context.session.step_to(i64::MAX);
        context.commands.push(Command::AddCut);
    }
    if let Some(gap) = panel.drag.as_ref().and_then(|drag| drag.gap) {
        let frame = player.frames_of(gap).start;
        lane.painter().vline(lane_row.scale.x_of(frame), lane_row.lane.y_range(), Stroke::new(3.0, theme::key()));
    }
}

/// Between two cuts, a handle that rolls them.
fn rolls(panel: &mut TimelinePanel, context: &mut EditorContext, ui: &Ui, lane_row: LaneRow, visible: &VisibleCuts) {
    for (start, cut) in visible.timed_cuts().filter(|(_, cut)| cut.length as f32 * lane_row.scale.frame_width() > 24.0)
    {
        let end = start + i64::from(cut.length);
        let x = lane_row.scale.x_of(start + i64::from(cut.length));
        if end == visible.player.length() || !lane_row.lane.x_range().contains(x) {
            continue;
        }
        let handle = Rect::from_center_size(pos2(x, lane_row.lane.bottom() - 8.0), vec2(16.0, 12.0));
        let name = tr(messages::roll_the_end_of(&names::cut_name(&context.session, cut.id)));
        let is_active = blocks::grip(panel, context, ui, handle, &Item::Cut(cut.id), Grip::Roll, name);
        if is_active || ui.rect_contains_pointer(lane_row.lane) {
            ui.painter().rect_filled(
                handle,
                theme::RADIUS,
                if is_active { theme::accent_fill() } else { theme::window() },
            );
            let font = theme::icon_font(11.0, false);
            ui.painter().text(
                handle.center(),
                Align2::CENTER_CENTER,
                icon::ARROWS_HORIZONTAL,
                font,
                theme::text_strong(),
            );
        }
    }
}

/// A tab for each disabled cut, where it lies.
fn disabled_tabs(context: &mut EditorContext, ui: &Ui, lane_row: LaneRow) {
    let whole = context.session.whole_scene();
    let mut frame = 0;
    let mut tabs = 0.0;
    let mut enabled = None;
    let has_any = whole.cuts.len() > context.session.scene().cuts.len();
    for cut in whole.cuts.iter().take_while(|_| has_any) {
        if !cut.disabled {
            frame += i64::from(cut.length);
            tabs = 0.0;
            continue;
        }
        let tab =
            Rect::from_min_size(pos2(lane_row.scale.x_of(frame) - 8.0 + tabs, lane_row.lane.top()), vec2(16.0, 15.0));
        tabs += 17.0;
        if tab.intersects(lane_row.lane) {
            let response = ui.interact(tab, ui.id().with(cut.id), Sense::CLICK);
            let name = tr(messages::enable_named_cut(&cut.name));
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name.trim_end()));
            ui.painter().rect_filled(
                tab,
                theme::RADIUS,
                if response.hovered() { theme::hover() } else { theme::window() },
            );
            let font = theme::icon_font(12.0, false);
            ui.painter().text(tab.center(), Align2::CENTER_CENTER, icon::PROHIBIT, font, theme::warning());
            enabled = enabled.or(response.on_hover_text(name).clicked().then_some(cut.id));
        }
    }
    if let Some(cut) = enabled {
        edits::enable_cut(&mut context.session, cut, true);
    }
}

pub(super) fn fill_of(is_here: bool, is_hovered: bool) -> Color32 {
    match (is_here, is_hovered) {
        (true, _) => theme::selected(),
        (false, true) => theme::hover(),
        (false, false) => theme::control(),
    }
}

/// Paints a cut's thumbnail at the left of `room`, cropped if that is narrow. Returns where.
pub(super) fn picture(context: &mut EditorContext, painter: &Painter, room: Rect, cut: Id<Cut>) -> Rect {
    let width = room.height() * context.session.scene().aspect();
    let frame = room.with_max_x(room.left() + width.min(room.width()));
    painter.rect_filled(frame, 2.0, theme::well());
    let whole = Rect::from_center_size(frame.center(), vec2(width, frame.height()));
    if let Some(texture) = thumbnails::cut_thumbnail(context, cut) {
        rows::picture(&painter.with_clip_rect(frame), whole, texture, 2.0);
    }
    frame
}

/// A wedge along the top of the frames that it takes, which end at `x`.
fn transition(painter: &Painter, rect: Rect, x: f32, cut: &Cut) {
    if cut.transition.style != TransitionStyle::Cut {
        let wedge = vec![
            rect.left_top(),
            pos2(x.clamp(rect.left(), rect.right()), rect.top()),
            rect.left_top() + vec2(0.0, 14.0),
        ];
        painter.add(egui::Shape::convex_polygon(
            wedge,
            Color32::from_white_alpha(190),
            Stroke::new(1.0, theme::well()),
        ));
    }
}

fn block(panel: &mut TimelinePanel, context: &mut EditorContext, ui: &Ui, rect: Rect, player: &Player, cut: &Cut) {
    let item = Item::Cut(cut.id);
    let name = names::cut_name(&context.session, cut.id);
    let marks = names::cut_badges(&context.session, cut);
    let about = [&name, &cut.name, &cut.notes]
        .into_iter()
        .chain(marks.iter().map(|(_, words)| words))
        .filter(|words| !words.is_empty());
    let response = blocks::interact(panel, context, ui, rect, &item, &name)
        .on_hover_text(about.cloned().collect::<Vec<_>>().join("\n"));
    response.context_menu(|ui| context.commands.menu(ui, CUT_MENU));
    let is_lifted = panel.drag.as_ref().is_some_and(|drag| drag.item == item && drag.grip == Grip::Body);
    let mut painter = ui.painter().clone();
    painter.multiply_opacity(if is_lifted { 0.5 } else { 1.0 });
    painter.rect_filled(rect, theme::RADIUS, fill_of(context.session.current_cut() == cut.id, response.hovered()));

    let mut inside = rect.with_min_x(rect.left().max(ui.clip_rect().left())).shrink(3.0);
    if inside.width() > 20.0 {
        let frame = picture(context, &painter, inside, cut.id);
        // In a short cut the words lie over the picture.
        let is_short = inside.width() < frame.width() + 38.0;
        if is_short {
            inside.min.y = inside.bottom() - 15.0;
            painter.rect_filled(inside.with_max_x(frame.right()), 0.0, theme::scrim());
        } else {
            inside.min.x = frame.right() + 3.0;
        }
    }
    let text = inside.shrink2(vec2(3.0, 0.0));
    let has_two_rows = inside.height() > 30.0;
    let (upper, mut lower) =
        if has_two_rows { text.shrink2(vec2(0.0, 3.0)).split_top_bottom_at_fraction(0.5) } else { (text, text) };
    let number = (player.index_of(cut.id).unwrap_or(0) + 1).to_string();
    let beside =
        upper.left() + rows::elided(&painter, upper, &number, theme::strong_font(12.5), theme::text_strong()) + 6.0;
    if has_two_rows {
        rows::elided(&painter, upper.with_min_x(beside), &cut.name, theme::body_font(), theme::text());
    } else {
        lower.min.x = beside;
    }
    lower.min.x += rows::elided(
        &painter,
        lower,
        &player.scene().rate.timecode(cut.length.into()),
        theme::time_font(10.5),
        theme::text(),
    ) + 5.0;
    let icons: String = marks
        .iter()
        .map(|(icon, _)| *icon)
        .chain((!cut.notes.is_empty()).then_some(icon::NOTE))
        .take((lower.width() / 12.0) as usize)
        .collect();
    rows::elided(&painter, lower, &icons, theme::icon_font(12.0, false), theme::key());
    blocks::outline(ui, rect, context.session.is_selected(&item));
    blocks::trim_grips(panel, context, ui, rect, &item, &name);
}
