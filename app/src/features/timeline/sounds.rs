//! What a sound's block has that others lack: a length that comes of its file, a waveform and fades.

use std::ops::Range;

use egui::{Rect, Stroke, Ui, pos2, vec2};
use koma_core::base::time::Ticks;
use koma_core::document::{Item, SoundClip};

use super::drag::Grip;
use super::lanes::Lanes;
use super::scale::TimeScale;
use super::{blocks, messages};
use crate::session::Session;
use crate::ui::{theme, tr};

/// The scene's frames through which a sound that starts on one of them is heard.
pub(super) fn heard_during(session: &Session, clip: &SoundClip, start: i64) -> Range<i64> {
    let length = if clip.length > 0 {
        clip.length.into()
    } else if clip.loops {
        session.length() - start
    } else {
        let sound = clip.file.as_ref().and_then(|path| session.library().sound(path));
        session.scene().rate.frames_in(sound.map_or(1.0, |sound| sound.seconds() - f64::from(clip.offset))).into()
    };
    start..(start + length).min(session.length()).max(start + 1)
}

/// `start` is the scene's frame on which the clip starts.
pub(super) fn waveform(session: &Session, lane: &Ui, rect: Rect, scale: TimeScale, clip: &SoundClip, start: i64) {
    let Some(sound) = clip.file.as_ref().and_then(|path| session.library().sound(path)) else { return };
    let seconds_per_point = session.scene().rate.seconds(Ticks::from_frames(1)) / f64::from(scale.frame_width());
    let shown = rect.shrink(1.0).intersect(lane.clip_rect());
    let mut bars = egui::Mesh::default();
    for x in (shown.left() as i32..shown.right() as i32).map(|x| x as f32).filter(|_| shown.is_positive()) {
        let seconds = f64::from(x - scale.x_of(start)) * seconds_per_point + f64::from(clip.offset);
        let seconds = if clip.loops { seconds.rem_euclid(sound.seconds().max(1e-3)) } else { seconds };
        let level = (sound.peak(seconds..seconds + seconds_per_point) * clip.level()).min(1.0);
        // The root brings quiet sound into sight.
        let size = vec2(1.0, level.sqrt() * (rect.height() - 2.0));
        bars.add_colored_rect(Rect::from_center_size(pos2(x + 0.5, rect.center().y), size), theme::shading(120));
    }
    lane.painter().add(bars);
}

impl Lanes<'_> {
    /// The slopes of a sound's fades, each with a knob at its top.
    pub(super) fn fades(
        &mut self,
        lane: &Ui,
        rect: Rect,
        item: &Item,
        name: &str,
        clip: &SoundClip,
        frames: &Range<i64>,
    ) {
        let end = frames.end.min(self.player.length());
        for (handle, label, silent, full) in [
            (Grip::FadeIn, messages::fade_in_of_name(name), frames.start, frames.start + i64::from(clip.fade_in)),
            (Grip::FadeOut, messages::fade_out_of_name(name), end, end - i64::from(clip.fade_out)),
        ] {
            let [silent, full] = [silent, full].map(|frame| rect.x_range().clamp(self.scale.x_of(frame)));
            let slope = vec![pos2(silent, rect.bottom()), pos2(silent, rect.top()), pos2(full, rect.top())];
            lane.painter().add(egui::Shape::convex_polygon(slope, theme::shading(110), Stroke::NONE));
            let knob = Rect::from_center_size(pos2(full, rect.top() + 3.0), vec2(10.0, 8.0));
            if self.context.session.is_selected(item) && !self.player.scene().is_locked(item) {
                let is_active = blocks::grip(self.panel, self.context, lane, knob, item, handle, tr(label));
                lane.painter().circle_filled(knob.center(), if is_active { 4.0 } else { 3.0 }, theme::text_strong());
            }
        }
    }
}
