//! The scene in time: transport, ruler, the row of cuts, and a lane for each thing that they hold.

mod actions;
mod blocks;
mod box_selection;
mod clips;
pub(crate) mod commands;
mod cuts;
mod drag;
mod headers;
mod keys;
mod lane_index;
mod lanes;
mod lines;
mod messages;
mod motions;
mod mouth;
mod overview;
mod poses;
mod ruler;
mod scale;
mod sounds;
mod summary;
pub(crate) mod timing;
mod trimming;
mod visible_cuts;
mod walks;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use egui::{Align, Layout, PointerButton, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use koma_core::document::{Item, Lane};

use self::drag::Drag;
use self::lane_index::LaneIndex;
use self::scale::TimeScale;
use self::visible_cuts::VisibleCuts;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::{icon, theme, tr};

const LABELS_WIDTH: f32 = 202.0;
const RULER_HEIGHT: f32 = 26.0;
const CUTS_HEIGHT: f32 = 54.0;

#[derive(Default)]
pub(crate) struct TimelinePanel {
    scale: TimeScale,
    /// Until the artist zooms or pans, the whole scene is kept in view.
    is_view_manual: bool,
    drag: Option<Drag>,
    last_playhead: i64,
    /// The selection whose lane was last brought into sight.
    scrolled_to: Option<Item>,
    folded: HashSet<Lane>,
    pub(crate) is_snapping_off: bool,
    /// Where each timed item in sight was last drawn.
    drawn: Vec<(Rect, Item)>,
    /// The same items, as of the last frame of the interface that was drawn whole.
    in_view: Vec<Item>,
    box_selection: Option<box_selection::BoxSelection>,
    lane_index: Arc<LaneIndex>,
    /// The session's version that the lane index is of.
    indexed_version: Option<u64>,
}

impl TimelinePanel {
    pub(crate) fn fit(&mut self) {
        self.is_view_manual = false;
    }

    fn zoom_to(&mut self, frames: Range<i64>, width: f32) {
        self.scale.show(frames, width);
        self.is_view_manual = true;
    }

    pub(crate) fn cancel_drag(&mut self) {
        self.drag = None;
        self.box_selection = None;
    }
}

/// One row of the timeline, split into its label and its stretch of time.
#[derive(Clone, Copy)]
struct LaneRow {
    label: Rect,
    lane: Rect,
    scale: TimeScale,
}

impl LaneRow {
    fn next(ui: &mut Ui, height: f32, scale: TimeScale) -> Self {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let (label, lane) = row.split_left_right_at_x(row.left() + LABELS_WIDTH);
        ui.painter().hline(row.x_range(), row.bottom() - 0.5, theme::divider());
        Self { label, lane, scale }
    }

    /// A child that neither paints nor takes clicks outside the lane.
    fn lane_ui(&self, ui: &mut Ui, name: egui::Id) -> Ui {
        let mut lane = ui.new_child(UiBuilder::new().id_salt(name).max_rect(self.lane));
        lane.shrink_clip_rect(self.lane);
        lane
    }

    /// The rectangle of some of the scene's frames, a little inside the lane. `None` when it is out of sight.
    fn block(&self, from: i64, to: i64) -> Option<Rect> {
        let left = self.scale.x_of(from);
        let right = self.scale.x_of(to);
        // Far past the edges, sizes would lose their precision.
        let reach = self.lane.x_range().expand(40.0);
        let rect = Rect::from_x_y_ranges(
            reach.clamp(left + 0.5)..=reach.clamp((right - 1.0).max(left + 2.0)),
            self.lane.y_range(),
        );
        (right > self.lane.left() && left < self.lane.right()).then(|| rect.shrink2(vec2(0.0, 2.5)))
    }
}

pub(crate) fn show(panel: &mut TimelinePanel, context: &mut EditorContext, ui: &mut Ui) {
    toolbar(context, ui);
    ui.spacing_mut().item_spacing.y = 0.0;
    let whole = ui.available_rect_before_wrap();
    let time = whole.with_min_x(whole.left() + LABELS_WIDTH);
    if time.width() < 20.0 {
        return;
    }
    navigate(panel, context, ui, time);
    drag::follow(panel, context, ui);
    let timeline = &mut *panel;
    let version = context.session.version();
    let player = context.session.player();
    if timeline.indexed_version.replace(version) != Some(version) {
        Arc::make_mut(&mut timeline.lane_index).update(&player.scene().cuts);
    }
    let scale = timeline.scale;
    let visible = &VisibleCuts::new(player, Arc::clone(&timeline.lane_index), timeline.scale, time.x_range());
    ui.painter().rect_filled(time, 0.0, theme::well());

    panel.in_view = panel.drawn.drain(..).map(|(_, item)| item).collect();

    let ruler = LaneRow::next(ui, RULER_HEIGHT, scale);
    ruler::show(panel, context, ui, ruler, visible);
    let cuts = LaneRow::next(ui, CUTS_HEIGHT, scale);
    cuts::show(panel, context, ui, cuts, visible);
    // Under the last lane too, a drag draws a box and a click lets go of the selection.
    let below = ui.interact(time.with_min_y(cuts.lane.bottom()), ui.id().with("below"), Sense::CLICK | Sense::DRAG);
    box_selection::watch(panel, context, &below);
    if below.clicked() {
        context.session.select(None);
    }
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .scroll_source(egui::scroll_area::ScrollSource::MOUSE_WHEEL | egui::scroll_area::ScrollSource::SCROLL_BAR)
        .show(ui, |ui| lanes::show(panel, context, ui, visible));
    let painter = ui.painter_at(time);
    box_selection::follow(panel, context, &painter);
    ruler::over_the_lanes(panel, context, &painter, ruler);
}

fn toolbar(context: &mut EditorContext, ui: &mut Ui) {
    use Command::*;
    buttons::toolbar(ui, |ui| {
        context.commands.icon_buttons(ui, &[ToStart, PreviousFrame]);
        context.commands.button(ui, Play, |button| button.tint(theme::text_strong(), true));
        context.commands.icon_buttons(ui, &[NextFrame, ToEnd, Loop, PlayStory]);
        buttons::gap(ui);
        let scene = context.session.scene();
        let playhead = context.session.playhead();
        let length = scene.rate.timecode(context.session.length());
        // Padded with spaces as wide as a digit, so that the buttons beside it stay put.
        let now = format!("{:\u{2007}>1$}", scene.rate.timecode(playhead), length.len());
        let help = tr(messages::timecode_help(playhead, context.session.length()));
        ui.label(RichText::new(now).font(theme::time_font(13.0)).color(theme::text_strong())).on_hover_text(help);
        ui.label(RichText::new(format!(" / {length}")).font(theme::time_font(13.0)).weak());
        buttons::gap(ui);
        context.commands.labelled_button(ui, AddCut, Emphasis::Quiet);
        context.commands.labelled_button(ui, AddLine, Emphasis::Quiet);
        let more: &[&[Command]] = &[
            &[AddEffect, AddCrowd],
            &[AddSound, AddMusic],
            &[AddTitle, AddPicture],
            &[AddEvent, AddMarker],
            &[HitStop, SlowMotion, HoldPose],
        ];
        context.commands.menu_button(ui, Button::icon(icon::CARET_DOWN, tr!("add-to-lane")).with_label(), more);
        buttons::gap(ui);
        context.commands.icon_buttons(ui, &[SplitCut, JoinCuts, DuplicateCut, FitCut]);
        buttons::gap(ui);
        context.commands.icon_buttons(ui, &[Key, AutoKey, Snap]);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| context.commands.icon_buttons(ui, &[FitTimeline]));
    });
}

/// The wheel zooms at the pointer; a sideways wheel or a middle drag pans. Over the labels, the wheel scrolls.
fn navigate(panel: &mut TimelinePanel, context: &mut EditorContext, ui: &mut Ui, time: Rect) {
    let timeline = &mut *panel;
    let length = context.session.length();
    let playhead = context.session.playhead();
    timeline.scale.left = time.left();
    let before = timeline.scale;
    if ui.rect_contains_pointer(time) {
        ui.input_mut(|input| {
            let scroll = std::mem::take(&mut input.smooth_scroll_delta);
            let panned = if input.pointer.button_down(PointerButton::Middle) { input.pointer.delta().x } else { 0.0 };
            let pointer = input.pointer.hover_pos().map_or(time.left(), |pointer| pointer.x);
            timeline.scale.zoom((scroll.y * 0.003).exp() * input.zoom_delta(), pointer);
            timeline.scale.pan(scroll.x + panned, length);
        });
    }
    timeline.is_view_manual |= timeline.scale != before;
    let moved = std::mem::replace(&mut timeline.last_playhead, playhead) != playhead;
    // The scale must not change under a drag.
    if timeline.drag.is_some() {
        return;
    }
    if !timeline.is_view_manual {
        timeline.scale.fit(length, time.width());
    } else if moved && !time.x_range().contains(timeline.scale.x_of(playhead)) {
        timeline.scale.pan(time.left() + time.width() * 0.1 - timeline.scale.x_of(playhead), length);
    }
}
