//! Fits lines to their voices, and cuts to their lines. Fitting never cuts off what was made by hand.

use easy_ext::ext;
use koma_core::assets::Library;
use koma_core::base::time::FrameRate;
use koma_core::document::{ClipKind, Cut, Fields, Group, Id, Line, Scene, Value};

use super::CutLengthInternal;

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
        self.cut_mut(cut)?.fit_line(line, length)
    }

    /// Fits each line of a cut that has a voice to it, and ends the cut with its last line, or with whatever comes later.
    fn fit_cut(&mut self, id: Id<Cut>, voice_seconds: impl Fn(&Line) -> Option<f64>) -> Option<()> {
        let rate = self.rate;
        self.cut_mut(id)?.fit(rate, 0, voice_seconds)
    }
}

#[ext(CutFitting)]
pub(crate) impl Cut {
    /// As [`Scene::fit_cut`], for voices that have just come. A pause that the cut had after its last line is kept.
    fn fit_to_voices(&mut self, rate: FrameRate, library: &Library) -> Option<()> {
        let silence = self.length.saturating_sub(self.end_of_lines()?);
        let pause = if silence > rate.frames_in(BREATH) + 1 { silence } else { 0 };
        self.fit(rate, pause, |line| Some(library.sound(line.voice.as_ref()?)?.seconds()))
    }

    fn fit(&mut self, rate: FrameRate, pause: i32, voice_seconds: impl Fn(&Line) -> Option<f64>) -> Option<()> {
        let least = self.handmade_length();
        let mut voiced: Vec<(i32, Id<Line>, f64)> =
            self.lines.iter().filter_map(|line| Some((line.start, line.id, voice_seconds(line)?))).collect();
        voiced.sort_by_key(|(start, ..)| *start);
        for (_, line, seconds) in voiced {
            self.fit_line(line, fitted_length(seconds, rate))?;
        }
        self.stretch_to(self.end_of_lines()?.saturating_add(pause).max(least));
        Some(())
    }

    fn end_of_lines(&self) -> Option<i32> {
        self.lines.iter().filter(|line| line.start < self.length).map(Line::end).max()
    }

    fn fit_line(&mut self, id: Id<Line>, length: i32) -> Option<()> {
        let cut_length = self.length;
        let line = self.line_mut(id)?;
        let old_end = line.end();
        line.set("length", Value::Whole(length));
        let mut end = line.end();
        let follows = |other: &&mut Line| other.id != id && (old_end..cut_length).contains(&other.start);
        let push = self.lines.iter_mut().filter(follows).map(|next| end.saturating_sub(next.start)).fold(0, i32::max);
        for next in self.lines.iter_mut().filter(follows).filter(|_| push > 0) {
            next.start = next.start.saturating_add(push);
            end = end.max(next.end());
        }
        self.stretch_to(cut_length.max(end));
        Some(())
    }

    /// The least length that still shows every key that the cut shows now, and every clip but its lines.
    fn handmade_length(&self) -> i32 {
        let last = self.length - 1;
        let mut ends: Vec<i32> = Vec::new();
        for (id, track) in self.tracks() {
            // A camera move that runs to the cut's end follows it; see `stretch_to`.
            let keys = track
                .keys()
                .into_iter()
                .map(|(frame, _)| frame)
                .filter(|&frame| !(id.group == Group::Moves && frame == last));
            // A key beyond the end still shapes what leads up to it.
            ends.extend(keys.map(|frame| frame.saturating_add(1)));
        }
        for clip in self.clips().filter(|clip| clip.kind() != ClipKind::Line && clip.start() < self.length) {
            let length = clip.length().unwrap_or(0);
            // A motion that is started within the cut and given no length is meant to be seen for all the rest of it.
            let fills_the_cut = clip.kind() == ClipKind::Motion && length == 0 && clip.start() > 0;
            ends.push(if fills_the_cut { self.length } else { clip.start().saturating_add(length.max(1)) });
        }
        ends.into_iter().fold(1, i32::max).min(self.length)
    }
}
