//! When a line's sounds are said: phoneme labels, as VOICEVOX writes them, and Rhubarb's mouth cues.

use serde::Deserialize;

use super::{ParseError, ParseResult, messages};
use crate::audio::Speech;
use crate::base::Message;
use crate::base::message::common;
use crate::document::MouthShape::*;
use crate::document::{MouthCue, MouthShape};

/// Seconds.
const LATEST: f64 = 36_000.0;
/// Labels count in these, unless they have a decimal point.
const UNITS_A_SECOND: f64 = 1e7;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "Rhubarb's JSON, with its mouthCues")]
struct Rhubarb {
    mouth_cues: Vec<RhubarbCue>,
}

#[derive(Deserialize)]
struct RhubarbCue {
    start: f64,
    end: f64,
    value: String,
}

pub(super) fn parse(text: &str) -> ParseResult<Speech> {
    let spans = if text.trim_start().starts_with(['{', '[']) || text.contains("mouthCues") {
        rhubarb(text)?
    } else {
        labels(text)?
    };
    // A gap between two spans is silence.
    let ends = spans.iter().map(|span| MouthCue::new(span.end, Closed, 0));
    Ok(Speech::tidy(ends.chain(spans.iter().map(|span| MouthCue::new(span.start, span.shape, span.amount))).collect()))
}

/// A mouth shape, and when it is held.
struct Span {
    /// In milliseconds, as `end` is.
    start: u32,
    end: u32,
    shape: MouthShape,
    /// A percentage.
    amount: u8,
}

fn milliseconds(start: f64, end: f64) -> Result<[u32; 2], Message> {
    let is_sound = 0.0 <= start && start <= end && end <= LATEST;
    is_sound
        .then(|| [start, end].map(|seconds| (seconds * 1000.0).round() as u32))
        .ok_or_else(|| messages::timing_bad_span(start, end))
}

fn rhubarb(text: &str) -> ParseResult<Vec<Span>> {
    let file: Rhubarb =
        serde_json::from_str(text).map_err(|error| ParseError::new(messages::not_rhubarb(&error.to_string())))?;
    let span = |(index, cue): (usize, &RhubarbCue)| {
        let at = |cause: Message| ParseError::at(format!("mouthCues[{index}]"), cause);
        let (shape, amount) = match cue.value.to_ascii_uppercase().as_str() {
            "A" | "X" => (Closed, 0),
            "B" => (I, 60),
            "C" => (E, 90),
            "D" => (A, 100),
            "E" => (O, 80),
            "F" => (U, 90),
            "G" => (I, 25),
            "H" => (A, 50),
            other => return Err(at(messages::rhubarb_unknown_shape(other))),
        };
        let [start, end] = milliseconds(cue.start, cue.end).map_err(at)?;
        Ok(Span { start, end, shape, amount })
    };
    file.mouth_cues.iter().enumerate().map(span).collect()
}

fn labels(text: &str) -> ParseResult<Vec<Span>> {
    let rows = || {
        (1..)
            .zip(text.lines())
            .map(|(number, line)| (number, line.split_whitespace().collect::<Vec<_>>()))
            .filter(|(_, words)| !words.is_empty())
    };
    let in_seconds = rows().any(|(_, words)| words.iter().take(2).any(|word| word.contains('.')));
    let mut phonemes = Vec::new();
    for (number, words) in rows() {
        let at = |cause: Message| ParseError::at(common::line(number), cause);
        let time = |word: &str| word.parse::<f64>().map(|time| if in_seconds { time } else { time / UNITS_A_SECOND });
        let (Some(Ok(start)), Some(Ok(end)), Some(label)) =
            (words.first().map(|word| time(word)), words.get(1).map(|word| time(word)), words.get(2))
        else {
            return Err(at(messages::timing_bad_label()));
        };
        // A full-context label has its own phoneme between a minus and a plus.
        let phoneme =
            label.split_once('-').and_then(|(_, rest)| rest.split_once('+')).map_or(*label, |(middle, _)| middle);
        phonemes.push((milliseconds(start, end).map_err(at)?, phoneme));
    }
    if phonemes.is_empty() {
        return Err(ParseError::new(messages::timing_no_labels()));
    }
    let vowel = |phoneme: &str| {
        ["a", "i", "u", "e", "o"]
            .iter()
            .position(|letter| letter.eq_ignore_ascii_case(phoneme))
            .map(|index| MouthShape::ALL[index])
    };
    let span = |(index, &([start, end], phoneme)): (usize, &([u32; 2], &str))| {
        let (shape, amount) = match (vowel(phoneme), phoneme) {
            // A capital is a whispered vowel.
            (Some(shape), _) => (shape, if phoneme.starts_with(char::is_uppercase) { 40 } else { 100 }),
            (_, "N" | "cl" | "pau" | "sil" | "sp" | "br" | "m" | "my" | "b" | "by" | "p" | "py") => (Closed, 0),
            _ => (phonemes.get(index + 1).and_then(|(_, next)| vowel(next)).unwrap_or(I), 30),
        };
        Span { start, end, shape, amount }
    };
    Ok(phonemes.iter().enumerate().map(span).collect())
}
