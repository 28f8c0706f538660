//! The row of cuts.

use egui::{Align2, Color32, Painter, Rect, Sense, Stroke, TextureId, Ui, WidgetInfo, WidgetType, pos2, vec2};
use koma_authoring::prelude::*;
use koma_core::document::{Cut, Destination, Id, Item, TransitionStyle};
use koma_core::play::Player;

use super::drag::Grip;
use super::sight::{ROOM_FOR_BLOCKS, Sight};
use super::{Strip, blocks, overview};
use crate::editor::{Command, Editor};
use crate::panels::names;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::{fields, fill, icon, rows, theme, tr};

pub(crate) const MENU: &[&[Command]] = &[
    &[Command::AddCut, Command::DuplicateCut, Command::SplitCut, Command::JoinCuts, Command::FitCut],
    &[Command::NewTake, Command::NextTake],
    &[Command::Copy, Command::Paste, Command::MoveCutEarlier, Command::MoveCutLater],
    &[Command::DisableCut, Command::DeleteCut],
];

/// The middle of a cut, which may be disabled. The timeline and the storyboard share it.
pub(crate) fn thumbnail(editor: &mut Editor, cut: Id<Cut>) -> Option<TextureId> {
    editor.scene_thumbnail((egui::Id::new(("cut thumbnail", cut)), 288.0), editor.session.version(), |session| {
        let mut player = session.player();
        if player.index_of(cut).is_none() {
            let mut scene = session.whole_scene().clone();
            scene.enable_cut(cut, true);
            player = player.recompiled(session.project(), &scene, session.library()).into();
        }
        move || {
            let frames = player.frames_of(player.index_of(cut).unwrap_or(0));
            player.sketch(&player.moment_at(frames.start.midpoint(frames.end)))
        }
    })
}

/// What sets a cut apart, as icons with their words.
pub(crate) fn marks(editor: &Editor, cut: &Cut) -> Vec<(&'static str, String)> {
    let place = |then: Destination| fields::destination_name(editor.session.scene(), then);
    let jumps = cut
        .destinations()
        .filter(|own| *own != Destination::Onward)
        .map(|own| (icon::ARROW_BEND_DOWN_RIGHT, place(own)));
    let marks = [
        (cut.transition.style != TransitionStyle::Cut)
            .then(|| (icon::INTERSECT_SQUARE, tr(cut.transition.style.label()))),
        (!cut.takes.is_empty())
            .then(|| (icon::CARDS, fill("Take {0} of {1}", &[&(cut.take + 1), &(cut.takes.len() + 1)]))),
        (!cut.condition.trim().is_empty()).then(|| (icon::QUESTION, fill("Only if {0}", &[&cut.condition]))),
    ];
    marks.into_iter().flatten().chain(jumps).collect()
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui, strip: Strip, sight: &Sight) {
    super::heads::label(ui, strip.label, icon::FILM_STRIP, &tr("Cuts"));
    let (mut lane, player) = (strip.lane_ui(ui, "cuts".into()), &*sight.player);
    if sight.has_room(ROOM_FOR_BLOCKS) {
        for (start, cut) in sight.timed_cuts() {
            if let Some(rect) = strip.block(start, start + i64::from(cut.length)) {
                block(editor, &lane, rect, player, cut);
                transition(lane.painter(), rect, strip.scale.x_of(start + i64::from(cut.transition.length)), cut);
            }
        }
        rolls(editor, &lane, strip, sight);
        disabled_tabs(editor, &lane, strip);
    } else {
        overview::show(editor, &lane, strip, sight);
    }
    let after = strip.lane.with_min_x(strip.scale.x_of(player.length()) + 4.0);
    let add = Button::icon(icon::PLUS, tr("Add a cut at the end")).emphasis(Emphasis::Filled);
    if lane.put(Rect::from_min_size(after.min + vec2(0.0, 15.0), vec2(24.0, 24.0)), add).clicked() {
        editor.step_to(i64::MAX);
        editor.request(Command::AddCut);
    }
    if let Some(gap) = editor.timeline.drag.as_ref().and_then(|drag| drag.gap) {
        let frame = player.frames_of(gap).start;
        lane.painter().vline(strip.scale.x_of(frame), strip.lane.y_range(), Stroke::new(3.0, theme::key()));
    }
}

/// Between two cuts, a handle that rolls them.
fn rolls(editor: &mut Editor, ui: &Ui, strip: Strip, sight: &Sight) {
    for (start, cut) in sight.timed_cuts().filter(|(_, cut)| cut.length as f32 * strip.scale.frame_width() > 24.0) {
        let (end, x) = (start + i64::from(cut.length), strip.scale.x_of(start + i64::from(cut.length)));
        if end == sight.player.length() || !strip.lane.x_range().contains(x) {
            continue;
        }
        let handle = Rect::from_center_size(pos2(x, strip.lane.bottom() - 8.0), vec2(16.0, 12.0));
        let name = fill("Roll the end of {0}", &[&names::cut_name(&editor.session, cut.id)]);
        let is_hot = blocks::grip(editor, ui, handle, (&Item::Cut(cut.id), Grip::Roll), name);
        if is_hot || ui.rect_contains_pointer(strip.lane) {
            ui.painter().rect_filled(
                handle,
                theme::RADIUS,
                if is_hot { theme::accent_fill() } else { theme::window() },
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
fn disabled_tabs(editor: &mut Editor, ui: &Ui, strip: Strip) {
    let (whole, mut frame, mut tabs) = (editor.session.whole_scene(), 0, 0.0);
    let (mut enabled, has_any) = (None, whole.cuts.len() > editor.session.scene().cuts.len());
    for cut in whole.cuts.iter().take_while(|_| has_any) {
        if !cut.disabled {
            (frame, tabs) = (frame + i64::from(cut.length), 0.0);
            continue;
        }
        let tab = Rect::from_min_size(pos2(strip.scale.x_of(frame) - 8.0 + tabs, strip.lane.top()), vec2(16.0, 15.0));
        tabs += 17.0;
        if tab.intersects(strip.lane) {
            let (response, name) =
                (ui.interact(tab, ui.id().with(cut.id), Sense::CLICK), fill("Enable the cut {0}", &[&cut.name]));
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
    enabled.into_iter().for_each(|cut| editor.enable_cut(cut, true));
}

pub(super) fn fill_of(is_here: bool, is_hovered: bool) -> Color32 {
    match (is_here, is_hovered) {
        (true, _) => theme::selected(),
        (false, true) => theme::hover(),
        (false, false) => theme::control(),
    }
}

/// Paints a cut's thumbnail at the left of `room`, cropped if that is narrow. Returns where.
pub(super) fn picture(editor: &mut Editor, painter: &Painter, room: Rect, cut: Id<Cut>) -> Rect {
    let width = room.height() * editor.session.scene().aspect();
    let frame = room.with_max_x(room.left() + width.min(room.width()));
    painter.rect_filled(frame, 2.0, theme::well());
    let whole = Rect::from_center_size(frame.center(), vec2(width, frame.height()));
    thumbnail(editor, cut)
        .into_iter()
        .for_each(|texture| rows::picture(&painter.with_clip_rect(frame), whole, texture, 2.0));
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

fn block(editor: &mut Editor, ui: &Ui, rect: Rect, player: &Player, cut: &Cut) {
    let (item, name, marks) = (Item::Cut(cut.id), names::cut_name(&editor.session, cut.id), marks(editor, cut));
    let about = [&name, &cut.name, &cut.notes]
        .into_iter()
        .chain(marks.iter().map(|(_, words)| words))
        .filter(|own| !own.is_empty());
    let response =
        blocks::interact(editor, ui, rect, &item, &name).on_hover_text(about.cloned().collect::<Vec<_>>().join("\n"));
    response.context_menu(|ui| editor.command_menu(ui, MENU));
    let is_lifted = editor.timeline.drag.as_ref().is_some_and(|drag| drag.item == item && drag.grip == Grip::Body);
    let mut painter = ui.painter().clone();
    painter.multiply_opacity(if is_lifted { 0.5 } else { 1.0 });
    painter.rect_filled(rect, theme::RADIUS, fill_of(editor.session.here().0 == cut.id, response.hovered()));

    let mut inside = rect.with_min_x(rect.left().max(ui.clip_rect().left())).shrink(3.0);
    if inside.width() > 20.0 {
        let frame = picture(editor, &painter, inside, cut.id);
        // In a short cut the words lie over the picture.
        let is_short = inside.width() < frame.width() + 38.0;
        if is_short {
            inside.min.y = inside.bottom() - 15.0;
            painter.rect_filled(inside.with_max_x(frame.right()), 0.0, theme::scrim());
        } else {
            inside.min.x = frame.right() + 3.0;
        }
    }
    let (text, has_two_rows) = (inside.shrink2(vec2(3.0, 0.0)), inside.height() > 30.0);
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
    blocks::outline(ui, rect, editor.session.is_selected(&item));
    blocks::trim_grips(editor, ui, rect, &item, &name);
}
