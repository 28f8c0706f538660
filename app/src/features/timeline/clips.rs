//! The lanes that need nothing but a block or a flag for each clip. Each is there once the scene has such a clip.

use std::ops::Range;

use egui::{Align2, Rect, Stroke, Ui, vec2};
use koma_core::base::Label;
use koma_core::document::{Clip, ClipKind, EffectCue, Item, Lane, SoundClip};

use super::lane_index::LaneContent;
use super::lanes::Lanes;
use super::{TimelinePanel, blocks, sounds, timing};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::{Session, names};
use crate::ui::clip_style::ClipStyle;
use crate::ui::{rows, theme, tr};

/// The scene's frames that a clip takes up, given the one that it starts on. An instant takes up none.
pub(super) fn frames_of(session: &Session, clip: &dyn Clip, start: i64) -> Range<i64> {
    if let Some(sound) = clip.downcast() {
        return sounds::heard_during(session, sound, start);
    }
    let length = match clip.downcast::<EffectCue>() {
        Some(cue) if cue.length == 0 => {
            let seconds = session.project().effect_named(&cue.effect).map_or(1.0, |effect| effect.seconds);
            let frames = session.scene().rate.frames_in(seconds.into()).max(1);
            let player = session.player();
            let index = player.index_at(start);
            let cut = player.scene().cuts[index].id;
            let begin = player.clock(cut).action_frame((start - player.frames_of(index).start) as i32);
            return start..player.frame_of_action(cut, begin.saturating_add(frames)).max(start + 1);
        }
        _ => clip.length().unwrap_or(0),
    };
    start..start + i64::from(length)
}

struct ClipLaneView {
    lane: Lane,
    label: Label,
    style: ClipStyle,
    /// What to draw bands for in place of blocks, when too many cuts are in view to draw their clips.
    summarized: Option<LaneContent>,
}

struct PlacedClip<'a> {
    item: Item,
    clip: &'a dyn Clip,
    /// The scene's frames that it is drawn over.
    frames: Range<i64>,
}

/// Puts each clip in the first row that has room for it.
fn stack(mut clips: Vec<PlacedClip>) -> Vec<Vec<PlacedClip>> {
    clips.sort_by_key(|placed| placed.frames.start);
    let mut rows: Vec<Vec<PlacedClip>> = Vec::new();
    for placed in clips {
        match rows.iter_mut().find(|row| row.last().is_none_or(|last| last.frames.end <= placed.frames.start)) {
            Some(row) => row.push(placed),
            None => rows.push(vec![placed]),
        }
    }
    rows
}

impl Lanes<'_> {
    pub(super) fn clip_lanes(&mut self, ui: &mut Ui) {
        // Lines are drawn with their voices and mouths, in `lines.rs`.
        for &kind in ClipKind::ALL.iter().filter(|kind| **kind != ClipKind::Line) {
            self.lane_of_kind(ui, kind);
            if kind == ClipKind::Sound {
                self.music_lane(ui);
            }
        }
    }

    fn lane_of_kind(&mut self, ui: &mut Ui, kind: ClipKind) {
        let Some(label) = kind.info().lane else { return };
        let content = LaneContent::Kind(kind);
        let cuts = self.visible.near(&content);
        let summarized = cuts.is_none().then_some(content);
        let mut clips = Vec::new();
        for (cut_start, cut) in cuts.into_iter().flatten() {
            for clip in cut.clips().filter(|clip| clip.kind() == kind && clip.start() < cut.length) {
                let frames = frames_of(&self.context.session, clip, cut_start + i64::from(clip.start()));
                let frames = match clip.length() {
                    None if clip.start() < 0 => continue,
                    None => frames.start..frames.start + 1,
                    Some(_) if kind == ClipKind::Ramp && frames.end <= cut_start => continue,
                    // A waveform is placed by its block's start.
                    Some(_) if kind == ClipKind::Sound => frames,
                    Some(_) => frames.start.max(cut_start)..frames.end,
                };
                clips.push(PlacedClip { item: Item::Clip(cut.id, clip.clip_id()), clip, frames });
            }
        }
        let view = ClipLaneView { lane: Lane::Clips(kind), label, style: ClipStyle::of(kind), summarized };
        self.clip_rows(ui, &view, clips);
    }

    fn music_lane(&mut self, ui: &mut Ui) {
        let pieces = self.player.scene().music.iter().map(|music| PlacedClip {
            item: Item::Music(music.id),
            clip: music,
            frames: frames_of(&self.context.session, music, music.start.into()),
        });
        let clips = pieces.collect();
        let view =
            ClipLaneView { lane: Lane::Music, label: label!("music"), style: ClipStyle::music(), summarized: None };
        self.clip_rows(ui, &view, clips);
    }

    /// Clips that overlap take a row each.
    fn clip_rows(&mut self, ui: &mut Ui, view: &ClipLaneView, clips: Vec<PlacedClip>) {
        let rows = if view.summarized.is_some() { vec![Vec::new()] } else { stack(clips) };
        for (index, row) in rows.iter().enumerate() {
            ui.push_id((view.lane, index), |ui| self.clip_row(ui, view, row, index == 0));
        }
    }

    fn clip_row(&mut self, ui: &mut Ui, view: &ClipLaneView, row: &[PlacedClip], is_first: bool) {
        let (icon, title) = if is_first { (view.style.icon, view.label) } else { ("", label!("overlapping")) };
        let Some((lane_row, lane, empty)) = self.begin_lane(ui, icon, &tr(title), None, view.lane, is_first) else {
            return;
        };
        empty.context_menu(|ui| {
            let adding: Vec<Command> =
                Command::ALL.iter().copied().filter(|command| command.adds_to() == Some(view.lane)).collect();
            self.context.commands.menu(ui, &[&adding, &[Command::Paste]]);
        });
        if let Some(content) = &view.summarized {
            self.visible.bands(&lane, lane_row, std::slice::from_ref(content), view.style.color, 1.0);
        }
        for (index, placed) in row.iter().enumerate() {
            let Some(rect) = lane_row.block(placed.frames.start, placed.frames.end) else { continue };
            if placed.clip.length().is_some() {
                self.clip_block(&lane, rect, placed, view.style);
            } else {
                let right = row.get(index + 1).map_or(f32::MAX, |next| self.scale.x_of(next.frames.start) - 4.0);
                flag(self.panel, self.context, &lane, rect.with_max_x(right), &placed.item, view.style);
            }
        }
    }

    fn clip_block(&mut self, lane: &Ui, rect: Rect, placed: &PlacedClip, style: ClipStyle) {
        let item = &placed.item;
        let name = names::item_name(&self.context.session, item);
        let sound = placed.clip.downcast::<SoundClip>();
        self.block(lane, rect, item, &name, style.color);
        if let Some(sound) = sound {
            sounds::waveform(&self.context.session, lane, rect, self.scale, sound, placed.frames.start);
        }
        if let Some(ramp) = placed.clip.downcast() {
            timing::speed_curve(lane, rect, self.scale, ramp, placed.frames.end);
        }
        blocks::caption(lane, rect, &name, None);
        blocks::trim_grips(self.panel, self.context, lane, rect, item, &name);
        if let Some(sound) = sound {
            self.fades(lane, rect, item, &name, sound, &placed.frames);
        }
    }
}

/// An instant: an icon at the left of `room`, and as much of its name as fits.
pub(super) fn flag(
    panel: &mut TimelinePanel,
    context: &mut EditorContext,
    ui: &Ui,
    room: Rect,
    item: &Item,
    style: ClipStyle,
) {
    let name = names::item_name(&context.session, item);
    let painter = ui.painter();
    let width = painter.layout_no_wrap(name.clone(), theme::small_font(), style.color).size().x.min(140.0);
    let rect = room.with_max_x((room.left() + 22.0 + width).min(room.right()).max(room.left() + 14.0));
    blocks::interact(panel, context, ui, rect, item, &name).on_hover_text(&name);
    painter.rect_filled(rect, theme::RADIUS, theme::raised());
    painter.vline(rect.left(), rect.y_range(), Stroke::new(1.5, style.color));
    let icon_center = rect.left_center() + vec2(8.0, 0.0);
    painter.text(icon_center, Align2::CENTER_CENTER, style.icon, theme::icon_font(11.0, true), style.color);
    rows::elided(painter, rect.with_min_x(rect.left() + 16.0), &name, theme::small_font(), theme::text());
    blocks::outline(ui, rect, context.session.is_selected(item));
}
