//! The lanes of effects, sounds, music, titles and events. Each is there once the scene has any.

use std::ops::Range;

use egui::{Align2, Color32, Rect, Stroke, Ui, pos2, vec2};
use koma_core::base::time::Ticks;
use koma_core::document::{Cut, Item, Lane, SoundClip};

use super::drag::Handle;
use super::lane_index::LaneContent;
use super::lanes::Lanes;
use super::scale::TimeScale;
use super::{TimelinePanel, blocks};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::{Session, names};
use crate::ui::{fill, icon, theme, tr};

/// An item, the scene's frames that it takes up, and its sound if it is one.
type Cue<'a> = (Item, Range<i64>, Option<&'a SoundClip>);

/// The scene's frames through which a sound that starts on one of them is heard.
pub(super) fn heard_during(session: &Session, clip: &SoundClip, start: i64) -> Range<i64> {
    let scene = session.scene();
    let sound = clip.file.as_ref().and_then(|path| session.library().sound(path));
    let natural = match clip.loops {
        true => session.length() - start,
        false => scene.rate.frames_in(sound.map_or(1.0, |own| own.seconds() - f64::from(clip.offset))).into(),
    };
    start..(start + if clip.length > 0 { clip.length.into() } else { natural }).min(session.length()).max(start + 1)
}

/// `start` is the scene's frame on which the clip starts.
pub(super) fn waveform(session: &Session, lane: &Ui, (rect, scale): (Rect, TimeScale), clip: &SoundClip, start: i64) {
    let Some(sound) = clip.file.as_ref().and_then(|path| session.library().sound(path)) else { return };
    let per_point = session.scene().rate.seconds(Ticks::from_frames(1)) / f64::from(scale.frame_width());
    let (shown, mut bars) = (rect.shrink(1.0).intersect(lane.clip_rect()), egui::Mesh::default());
    for x in (shown.left() as i32..shown.right() as i32).map(|x| x as f32).filter(|_| shown.is_positive()) {
        let at = f64::from(x - scale.x_of(start)) * per_point + f64::from(clip.offset);
        let at = if clip.loops { at.rem_euclid(sound.seconds().max(1e-3)) } else { at };
        // The root brings quiet sound into sight.
        let height = (sound.peak(at..at + per_point) * clip.level()).min(1.0).sqrt() * (rect.height() - 2.0);
        bars.add_colored_rect(
            Rect::from_center_size(pos2(x + 0.5, rect.center().y), vec2(1.0, height)),
            theme::shading(120),
        );
    }
    lane.painter().add(bars);
}

/// Those of one lane in a cut that starts on one of the scene's frames.
fn cues_in<'a>(session: &Session, kind: Lane, (start, cut): (i64, &'a Cut)) -> Vec<Cue<'a>> {
    let at = |frame: i32| start + i64::from(frame);
    let during = |first: i32, length: i32| at(first.max(0))..at(first) + i64::from(length);
    match kind {
        Lane::Sounds => (cut.sounds.iter().filter(|own| own.start < cut.length))
            .map(|own| (Item::Sound(cut.id, own.id), heard_during(session, own, at(own.start)), Some(own)))
            .collect(),
        Lane::Overlays => (cut.overlays.iter().filter(|own| own.start < cut.length))
            .map(|own| (Item::Overlay(cut.id, own.id), during(own.start, own.length), None))
            .collect(),
        Lane::Effects => (cut.effects.iter().filter(|own| own.start < cut.length))
            .map(|own| {
                let natural = session.project().effect_named(&own.effect).map_or(1.0, |own| own.seconds);
                let length =
                    if own.length > 0 { own.length } else { session.scene().rate.frames_in(natural.into()).max(1) };
                (Item::Cue(cut.id, own.id), during(own.start, length), None)
            })
            .collect(),
        Lane::Events => (cut.events.iter().filter(|own| (0..cut.length).contains(&own.start)))
            .map(|own| (Item::Event(cut.id, own.id), during(own.start, 1), None))
            .collect(),
        _ => Vec::new(),
    }
}

impl Lanes<'_> {
    pub(super) fn cues(&mut self, ui: &mut Ui) {
        use Command::*;
        self.stack(ui, (icon::FIRE, "Effects", theme::effect_clip()), Lane::Effects, &[AddEffect]);
        self.stack(ui, (icon::WAVEFORM, "Sounds", theme::sound_clip()), Lane::Sounds, &[AddSound]);
        self.stack(ui, (icon::MUSIC_NOTES, "Music", theme::sound_clip()), Lane::Music, &[AddMusic]);
        self.stack(ui, (icon::TEXT_T, "Titles", theme::title_clip()), Lane::Overlays, &[AddTitle, AddPicture]);
        self.stack(ui, (icon::LIGHTNING, "Events", theme::event()), Lane::Events, &[AddEvent]);
    }

    /// Cues that overlap take a row each.
    fn stack(&mut self, ui: &mut Ui, (icon, title, color): (&str, &str, Color32), kind: Lane, commands: &[Command]) {
        let (session, near) = (&self.context.session, self.visible.near(&LaneContent::Cues(kind)));
        let (is_crowded, music) = (near.is_none(), self.player.scene().music.iter().filter(|_| kind == Lane::Music));
        let music = music.map(|own| (Item::Music(own.id), heard_during(session, own, own.start.into()), Some(own)));
        let mut cues: Vec<Cue> =
            near.into_iter().flatten().flat_map(|cut| cues_in(session, kind, cut)).chain(music).collect();
        cues.sort_by_key(|cue| cue.1.start);
        let mut rows: Vec<Vec<Cue>> = vec![Vec::new(); usize::from(is_crowded)];
        for cue in cues {
            match rows.iter_mut().find(|row| row.last().is_none_or(|last| last.1.end <= cue.1.start)) {
                Some(row) => row.push(cue),
                None => rows.push(vec![cue]),
            }
        }
        for (index, row) in rows.into_iter().enumerate() {
            ui.push_id((kind, index), |ui| {
                let (icon, title) = if index == 0 { (icon, title) } else { ("", "At the same time") };
                let Some((strip, lane, empty)) = self.begin(ui, (icon, &tr(title)), None, (kind, index == 0)) else {
                    return;
                };
                empty.context_menu(|ui| self.context.commands.menu(ui, &[commands, &[Command::Paste]]));
                if is_crowded {
                    self.visible.bands(&lane, strip, &[LaneContent::Cues(kind)], (color, 1.0));
                }
                for (place, (item, frames, sound)) in row.iter().enumerate() {
                    let Some(rect) = strip.block(frames.start, frames.end) else { continue };
                    let name = names::item_name(&self.context.session, item);
                    if kind == Lane::Events {
                        let next = row.get(place + 1).map_or(f32::MAX, |next| self.scale.x_of(next.1.start) - 4.0);
                        flag(self.panel, self.context, &lane, rect.with_max_x(next), item, (icon::LIGHTNING, color));
                        continue;
                    }
                    self.block(&lane, rect, item, &name, color);
                    sound.iter().for_each(|clip| {
                        waveform(&self.context.session, &lane, (rect, self.scale), clip, frames.start)
                    });
                    blocks::caption(&lane, rect, &name, None);
                    blocks::trim_grips(self.panel, self.context, &lane, rect, item, &name);
                    sound.iter().for_each(|clip| self.fades(&lane, rect, (item, &name), clip, frames));
                }
            });
        }
    }

    /// The slopes of a sound's fades, each with a knob at its top.
    fn fades(&mut self, lane: &Ui, rect: Rect, (item, name): (&Item, &str), clip: &SoundClip, frames: &Range<i64>) {
        let end = frames.end.min(self.player.length());
        for (grip, label, silent, full) in [
            (Handle::FadeIn, "Fade in of {0}", frames.start, frames.start + i64::from(clip.fade_in)),
            (Handle::FadeOut, "Fade out of {0}", end, end - i64::from(clip.fade_out)),
        ] {
            let [silent, full] = [silent, full].map(|frame| rect.x_range().clamp(self.scale.x_of(frame)));
            let slope = vec![pos2(silent, rect.bottom()), pos2(silent, rect.top()), pos2(full, rect.top())];
            lane.painter().add(egui::Shape::convex_polygon(slope, theme::shading(110), Stroke::NONE));
            let knob = Rect::from_center_size(pos2(full, rect.top() + 3.0), vec2(10.0, 8.0));
            if self.context.session.is_selected(item) && !self.player.scene().is_locked(item) {
                let is_hot = blocks::grip(self.panel, self.context, lane, knob, (item, grip), fill(label, &[&name]));
                lane.painter().circle_filled(knob.center(), if is_hot { 4.0 } else { 3.0 }, theme::text_strong());
            }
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
    (icon, color): (&str, Color32),
) {
    let name = names::item_name(&context.session, item);
    let width = ui.painter().layout_no_wrap(name.clone(), theme::small_font(), color).size().x.min(140.0);
    let rect = room.with_max_x((room.left() + 22.0 + width).min(room.right()).max(room.left() + 14.0));
    blocks::interact(panel, context, ui, rect, item, &name).on_hover_text(&name);
    ui.painter().rect_filled(rect, theme::RADIUS, theme::raised());
    ui.painter().vline(rect.left(), rect.y_range(), Stroke::new(1.5, color));
    ui.painter().text(
        rect.left_center() + vec2(8.0, 0.0),
        Align2::CENTER_CENTER,
        icon,
        theme::icon_font(11.0, true),
        color,
    );
    crate::ui::rows::elided(
        ui.painter(),
        rect.with_min_x(rect.left() + 16.0),
        &name,
        theme::small_font(),
        theme::text(),
    );
    blocks::outline(ui, rect, context.session.is_selected(item));
}
