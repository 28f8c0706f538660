//! The row of cuts.

use egui::{Rect, Stroke, Ui, vec2};
use koma_core::document::{Cut, Item};
use koma_core::play::Player;

use super::drag::Grip;
use super::{Strip, blocks};
use crate::editor::{Command, Editor};
use crate::panels::names;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::{icon, rows, theme, tr};

const MENU: &[&[Command]] = &[
    &[Command::AddCut, Command::DuplicateCut, Command::SplitCut],
    &[Command::MoveCutEarlier, Command::MoveCutLater],
    &[Command::DeleteCut],
];

pub(super) fn show(editor: &mut Editor, ui: &mut Ui, strip: Strip) {
    super::lanes::label(ui, strip.label, icon::FILM_STRIP, &tr("Cuts"), 0);
    let (mut lane, player) = (strip.lane_ui(ui, "cuts".into()), editor.session.player());
    let scene = player.scene();
    for (start, cut) in scene.timed_cuts() {
        if let Some(rect) = strip.block(start, start + i64::from(cut.length)) {
            block(editor, &lane, rect, &player, start, cut);
        }
    }
    let after = strip.lane.with_min_x(strip.scale.x_of(scene.length()) + 4.0);
    let add = Button::icon(icon::PLUS, tr("Add a cut at the end")).emphasis(Emphasis::Filled);
    if lane.put(Rect::from_min_size(after.min + vec2(0.0, 15.0), vec2(24.0, 24.0)), add).clicked() {
        editor.step_to(i64::MAX);
        editor.request(Command::AddCut);
    }
    if let Some(gap) = editor.timeline.drag.as_ref().and_then(|drag| drag.gap) {
        let frame = scene.timed_cuts().nth(gap).map_or(scene.length(), |(start, _)| start);
        lane.painter().vline(strip.scale.x_of(frame), strip.lane.y_range(), Stroke::new(3.0, theme::KEY));
    }
}

fn block(editor: &mut Editor, ui: &Ui, rect: Rect, player: &Player, start: i64, cut: &Cut) {
    let (item, name) = (Item::Cut(cut.id), names::cut_name(&editor.session, cut.id));
    let response = blocks::interact(editor, ui, rect, &item, &name);
    response.context_menu(|ui| editor.command_menu(ui, MENU));
    let is_lifted = editor.timeline.drag.as_ref().is_some_and(|drag| drag.item == item && drag.grip == Grip::Body);
    let mut painter = ui.painter().clone();
    painter.multiply_opacity(if is_lifted { 0.5 } else { 1.0 });
    let fill = match (editor.session.here().0 == cut.id, response.hovered()) {
        (true, _) => theme::SELECTED,
        (false, true) => theme::HOVER,
        (false, false) => theme::CONTROL,
    };
    painter.rect_filled(rect, theme::RADIUS, fill);

    let mut inside = rect.with_min_x(rect.left().max(ui.clip_rect().left())).shrink(4.0);
    let width = inside.height() * player.scene().aspect();
    if inside.width() > width + 38.0 {
        let frame = inside.with_max_x(inside.left() + width);
        painter.rect_filled(frame, 2.0, theme::WELL);
        let middle = || player.frame(&player.moment_at(start + i64::from(cut.length) / 2));
        let thumbnail =
            editor.scene_thumbnail(egui::Id::new(("cut thumbnail", cut.id)), editor.session.version(), |_| middle());
        thumbnail.into_iter().for_each(|texture| rows::picture(&painter, frame, texture, 2.0));
        inside.min.x = frame.right() + 3.0;
    }
    let (upper, lower) = inside.shrink2(vec2(3.0, 2.0)).split_top_bottom_at_fraction(0.5);
    let number = (player.scene().cut_index(cut.id).unwrap_or(0) + 1).to_string();
    let used = rows::elided(&painter, upper, &number, theme::strong_font(12.5), theme::TEXT_STRONG);
    rows::elided(&painter, upper.with_min_x(upper.left() + used + 6.0), &cut.name, theme::body_font(), theme::TEXT);
    rows::elided(
        &painter,
        lower,
        &player.scene().rate.timecode(cut.length.into()),
        theme::time_font(10.5),
        theme::TEXT,
    );
    blocks::outline(ui, rect, editor.session.selection() == Some(&item));
    blocks::trim_grips(editor, ui, rect, &item, &name);
}
