//! Mouths that talk: from text, from a voice, or from a file of timings, all as one list of cues.

use crate::document::{MouthCue, MouthShape, MouthStyle};

/// Milliseconds that one shape takes to become the next, and that talking takes to duck an expression.
const BLEND: f64 = 70.0;
const DUCKING: f64 = 120.0;
/// Milliseconds. A shorter closure is a consonant, which must be seen even if it falls between two drawings.
const CONSONANT: f64 = 150.0;
/// Stepped mouths change at most this often in a second.
const STEPS: f64 = 12.0;

/// A mouth at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mouth {
    /// A, I, U, E and O. At most two are above zero, and they sum to at most one.
    pub vowels: [f32; 5],
    /// One from the first sound to the last, pauses included.
    pub talking: f32,
}

/// Cues in order, of which the last shuts the mouth.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Speech(Vec<MouthCue>);

/// What a line's mouth follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpeechSource {
    Edited,
    Timing,
    Voice,
    Text,
}

impl Speech {
    /// Puts cues in order. Of two at one time the later is kept, and a mouth left open is shut soon after.
    pub fn new(mut cues: Vec<MouthCue>) -> Self {
        cues.reverse();
        cues.sort_by_key(|cue| cue.0);
        cues.dedup_by_key(|cue| cue.0);
        cues.iter_mut().for_each(|MouthCue(_, shape, amount)| {
            *amount = if *shape == MouthShape::Closed { 0 } else { (*amount).min(100) }
        });
        if let Some(MouthCue(at, ..)) = cues.last_mut().filter(|last| last.1 != MouthShape::Closed).copied() {
            cues.push(MouthCue(at.saturating_add(150), MouthShape::Closed, 0));
        }
        Self(cues)
    }

    /// The same, with cues that change nothing left out.
    pub(crate) fn tidy(cues: Vec<MouthCue>) -> Self {
        let mut speech = Self::new(cues);
        speech.0.dedup_by_key(|cue| (cue.1, cue.2));
        speech
    }

    /// Says a text at a natural pace, or as fast as it takes to fit.
    pub fn of_text(text: &str, seconds: f64) -> Self {
        super::text::speak(text, seconds)
    }

    pub fn cues(&self) -> &[MouthCue] {
        &self.0
    }

    /// The place of the cue that is showing so many milliseconds in.
    pub fn cue_at(&self, milliseconds: u32) -> Option<usize> {
        self.0.partition_point(|cue| cue.0 <= milliseconds).checked_sub(1)
    }

    /// Until the last cue.
    pub fn seconds(&self) -> f64 {
        self.0.last().map_or(0.0, |cue| f64::from(cue.0) / 1000.0)
    }

    /// Each cue's start and end in milliseconds, its shape and its amount, with the silence before and after.
    fn spans(&self) -> impl Iterator<Item = (f64, f64, MouthShape, f32)> + '_ {
        let starts = [(f64::NEG_INFINITY, MouthShape::Closed, 0)]
            .into_iter()
            .chain(self.0.iter().map(|cue| (cue.0.into(), cue.1, cue.2)));
        let ends = self.0.iter().map(|cue| f64::from(cue.0)).chain([f64::INFINITY]);
        starts.zip(ends).map(|((start, shape, amount), end)| (start, end, shape, f32::from(amount) / 100.0))
    }

    /// The mouth in a drawing that is shown from `seconds` for `shown_for`, which is a frame or, if `is_held`, a held pose.
    pub fn mouth(&self, seconds: f64, shown_for: f64, is_held: bool, style: MouthStyle) -> Mouth {
        let is_stepped = style == MouthStyle::Stepped;
        let (from, length) = match is_stepped && shown_for < 1.0 / STEPS {
            true => (((seconds + 1e-6) * STEPS).floor() / STEPS * 1000.0, 1000.0 / STEPS),
            false => (seconds * 1000.0, shown_for * 1000.0),
        };
        let open = || self.spans().filter(|span| span.2 != MouthShape::Closed);
        let within = open()
            .next()
            .zip(open().last())
            .map_or(0.0, |(first, last)| (from - first.0).min(last.1 - from) / DUCKING + 1.0);
        let mut mouth = Mouth { vowels: [0.0; 5], talking: within.clamp(0.0, 1.0) as f32 };
        let window = if is_held || is_stepped { from..from + length } else { from - length / 2.0..from + length / 2.0 };
        let is_consonant = |&(start, end, shape, _): &(f64, f64, MouthShape, f32)| {
            shape == MouthShape::Closed && end - start < CONSONANT
        };
        if self.spans().filter(is_consonant).any(|(start, end, ..)| window.contains(&start.midpoint(end))) {
            return mouth;
        }
        let shapes =
            if is_held || is_stepped { self.longest(window).into_iter().collect() } else { self.blended(from) };
        for (shape, amount) in
            shapes.into_iter().filter(|(shape, amount)| *shape != MouthShape::Closed && *amount > 0.0)
        {
            mouth.vowels[shape as usize] += if is_stepped { (amount * 2.0).round().max(1.0) / 2.0 } else { amount };
        }
        mouth
    }

    /// The cue that fills most of a window, counting an open mouth for more than a shut one so that no onset is late.
    fn longest(&self, window: std::ops::Range<f64>) -> Option<(MouthShape, f32)> {
        let score = |&(start, end, _, amount): &(f64, f64, MouthShape, f32)| {
            (end.min(window.end) - start.max(window.start)) * f64::from(0.6 + amount)
        };
        self.spans().max_by(|a, b| score(a).total_cmp(&score(b))).map(|(.., shape, amount)| (shape, amount))
    }

    /// Only neighbours mix, and never past the middle of either, so each shape is reached in full.
    fn blended(&self, at: f64) -> Vec<(MouthShape, f32)> {
        for (before, after) in self.spans().zip(self.spans().skip(1)) {
            let reach = BLEND.min(before.1 - before.0).min(after.1 - after.0) / 2.0;
            if at < before.1 + reach {
                let share = crate::document::Ease::Smooth
                    .apply(((at - before.1) / reach.max(1e-9) * 0.5 + 0.5).clamp(0.0, 1.0) as f32);
                return vec![(before.2, before.3 * (1.0 - share)), (after.2, after.3 * share)];
            }
        }
        Vec::new()
    }
}
