//! Fits lines to their voices, and cuts to their lines. Fitting never cuts off what was made by hand.

use easy_ext::ext;
use koma_core::assets::Library;
use koma_core::base::time::FrameRate;
use koma_core::document::{ClipKind, Cut, Fields, Group, Id, Line, Scene, Value};

use super::cuts::stretch_cut;

/// Seconds that a line stays after its voice has ended.
const BREATH: f64 = 0.25;

/// The frames that a line lasts with a voice of so many seconds.
pub(crate) fn fitted_length(seconds: f64, rate: FrameRate) -> i32 {
    rate.frames_in(seconds + BREATH)
}

/// Fits lines to their voices, and cuts to their lines.
#[ext(SceneFitting)]
pub impl Scene {
    /// Makes a line last as long as its voice, and a breath. The lines after it make way, and the cut grows to hold them.
    fn fit_line(&mut self, cut: Id<Cut>, line: Id<Line>, seconds: f64) -> Option<()> {
        let length = fitted_length(seconds, self.rate);
        resize_line(self.cut_mut(cut)?, line, length)
    }

    /// Fits each line of a cut that has a voice to it, and ends the cut with its last line, or with whatever comes later.
    fn fit_cut(&mut self, id: Id<Cut>, voice_seconds: impl Fn(&Line) -> Option<f64>) -> Option<()> {
        let rate = self.rate;
        fit_to_lines(self.cut_mut(id)?, rate, 0, voice_seconds)
    }
}

/// As [`SceneFitting::fit_cut`], for voices that have just come. A pause that the cut had after its last line is kept.
pub(crate) fn fit_to_voices(cut: &mut Cut, rate: FrameRate, library: &Library) -> Option<()> {
    let silence = cut.length.saturating_sub(end_of_lines(cut)?);
    let pause = if silence > rate.frames_in(BREATH) + 1 { silence } else { 0 };
    fit_to_lines(cut, rate, pause, |line| Some(library.sound(line.voice.as_ref()?)?.seconds()))
}

fn fit_to_lines(
    cut: &mut Cut,
    rate: FrameRate,
    pause: i32,
    voice_seconds: impl Fn(&Line) -> Option<f64>,
) -> Option<()> {
    let least = handmade_length(cut);
    let mut lines: Vec<&Line> = cut.lines.iter().collect();
    lines.sort_by_key(|line| line.start);
    let voiced: Vec<(Id<Line>, f64)> = lines.iter().filter_map(|line| Some((line.id, voice_seconds(line)?))).collect();
    for (line, seconds) in voiced {
        resize_line(cut, line, fitted_length(seconds, rate))?;
    }
    stretch_cut(cut, end_of_lines(cut)?.saturating_add(pause).max(least));
    Some(())
}

fn end_of_lines(cut: &Cut) -> Option<i32> {
    cut.lines.iter().filter(|line| line.start < cut.length).map(Line::end).max()
}

fn resize_line(cut: &mut Cut, id: Id<Line>, length: i32) -> Option<()> {
    let cut_length = cut.length;
    let line = cut.line_mut(id)?;
    let old_end = line.end();
    line.set("length", Value::Whole(length));
    let mut end = line.end();
    let follows = |other: &&mut Line| other.id != id && (old_end..cut_length).contains(&other.start);
    let push = cut.lines.iter_mut().filter(follows).map(|next| end.saturating_sub(next.start)).fold(0, i32::max);
    for next in cut.lines.iter_mut().filter(follows).filter(|_| push > 0) {
        next.start = next.start.saturating_add(push);
        end = end.max(next.end());
    }
    stretch_cut(cut, cut_length.max(end));
    Some(())
}

/// The least length that still shows every key that the cut shows now, and every clip but its lines.
pub(crate) fn handmade_length(cut: &Cut) -> i32 {
    let last = cut.length - 1;
    let mut ends: Vec<i32> = Vec::new();
    for (id, track) in cut.tracks() {
        // A camera move that runs to the cut's end follows it; see `stretch_cut`.
        let keys = track.key_frames().into_iter().filter(|&frame| !(id.group == Group::Moves && frame == last));
        // A key beyond the end still shapes what leads up to it.
        ends.extend(keys.map(|frame| frame.saturating_add(1)));
    }
    for clip in cut.clips().filter(|clip| clip.kind() != ClipKind::Line && clip.start() < cut.length) {
        let length = clip.length().unwrap_or(0);
        // A motion that is started within the cut and given no length is meant to be seen for all the rest of it.
        // A walk or an action at its own pace may need all of it too.
        let fills_the_cut = length == 0
            && (matches!(clip.kind(), ClipKind::Walk | ClipKind::Action)
                || (clip.kind() == ClipKind::Motion && clip.start() > 0));
        ends.push(if fills_the_cut { cut.length } else { clip.start().saturating_add(length.max(1)) });
    }
    ends.into_iter().fold(1, i32::max).min(cut.length)
}
