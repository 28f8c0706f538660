//! SubRip and WebVTT.

use std::fmt::Write;

use koma_core::base::words::folded;
use quick_xml::escape::partial_escape;

use super::messages;
use super::script::Note;

/// The latest that a cue may end, in seconds. A later one is a slip of the pen, and would make a cut longer than any
/// may be.
const LATEST: f64 = 4.0 * 3600.0;
/// SubRip has no escapes, so a word joiner, which cannot be seen, keeps text from being read as markup.
const JOINER: char = '\u{2060}';
const TAGS: &[&str] = &["b", "i", "u", "s", "c", "v", "font", "lang", "span", "ruby", "rt", "br"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cue {
    pub(crate) seconds: [f64; 2],
    pub(crate) speaker: String,
    pub(crate) text: String,
}

/// Reads a time stamp. Hours may be left out, and the fraction may be short, missing, or set off by a comma.
fn seconds(stamp: &str) -> Option<f64> {
    let stamp = folded(stamp).replace(',', ".");
    let parts: Vec<&str> = stamp.split(':').collect();
    let number = |part: &&str| {
        part.parse::<f64>().ok().filter(|_| part.chars().all(|letter| letter.is_ascii_digit() || letter == '.'))
    };
    let total = parts.iter().try_fold(0.0, |total, part| Some(total * 60.0 + number(part)?));
    total.filter(|_| (2..=3).contains(&parts.len()))
}

fn times(row: &str) -> Option<[f64; 2]> {
    let (start, rest) = row.split_once("-->")?;
    Some([seconds(start)?, seconds(rest.split_whitespace().next()?)?])
}

pub(super) fn are_subtitles(text: &str) -> bool {
    text.trim_start().starts_with("WEBVTT") || text.lines().take(200).any(|row| times(row).is_some())
}

/// Each cue, with the number of the line that has its times.
pub(super) fn parse(text: &str, notes: &mut Vec<Note>) -> Vec<(usize, Cue)> {
    let rows: Vec<&str> = text.lines().map(str::trim).collect();
    let mut cues = Vec::new();
    let is_timing = |row: &str| row.contains("-->") && row.starts_with(char::is_numeric);
    let is_vtt = text.trim_start().get(..6).is_some_and(|start| start.eq_ignore_ascii_case("WEBVTT"));
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| is_timing(row)) {
        let mut body: Vec<&str> = rows[index + 1..].iter().copied().take_while(|row| !is_timing(row)).collect();
        if index + 1 + body.len() < rows.len() {
            body.pop_if(|last| last.chars().all(char::is_numeric));
        }
        // In WebVTT an empty row ends the cue, and notes or the next one's name follow.
        let body = body.into_iter().skip_while(|row| row.is_empty()).take_while(|row| !(is_vtt && row.is_empty()));
        let (speaker, text) = unmarked(&body.collect::<Vec<_>>().join("\n"));
        let fault = match times(row) {
            None => messages::cue_times_unreadable(),
            Some([start, end]) if end < start => messages::cue_ends_before_start(),
            Some([_, end]) if end > LATEST => messages::cue_too_late(),
            Some(_) if text.is_empty() => messages::cue_empty(),
            Some(seconds) => {
                cues.push((index + 1, Cue { seconds, speaker, text }));
                continue;
            }
        };
        notes.push(Note::new(index + 1, messages::cue_left_out(fault)));
    }
    cues
}

/// The name in a voice tag, and the text without its tags. Angle brackets that hold no known tag are text.
fn unmarked(marked: &str) -> (String, String) {
    let mut speaker = String::new();
    let mut text = String::new();
    let mut rest = marked;
    while let Some(at) = rest.find(['<', '{']) {
        text.push_str(&rest[..at]);
        let (open, after) = rest[at..].split_at(1);
        let tag = after.split_once(if open == "<" { '>' } else { '}' });
        let name = |inner: &str| inner.trim_matches('/').split([' ', '.']).next().unwrap_or_default().to_lowercase();
        let is_known = |(inner, _): &(&str, &str)| match open {
            "<" => TAGS.contains(&name(inner).as_str()) || seconds(inner).is_some(),
            _ => inner.starts_with('\\'),
        };
        rest = tag.filter(is_known).map_or(after, |(_, after)| after);
        match tag.filter(is_known).map(|(inner, _)| (name(inner), inner)) {
            Some((name, inner)) => match (name.as_str(), inner.starts_with('/')) {
                ("v", false) if speaker.is_empty() => speaker = inner.split_once(' ').unwrap_or_default().1.into(),
                ("ruby", false) => text.push('｜'),
                ("rt", is_closing) => text.push(if is_closing { '》' } else { '《' }),
                ("br", _) => text.push('\n'),
                _ => {}
            },
            None => text.push_str(open),
        }
    }
    let text = unescaped(&(text + rest)).replace(JOINER, "");
    let rows: Vec<&str> = text.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
    (unescaped(speaker.trim()), rows.join("\n"))
}

fn unescaped(text: &str) -> String {
    let named = |name: &str| match name {
        "nbsp" => Some(" "),
        "lrm" | "rlm" => Some(""),
        _ => quick_xml::escape::resolve_predefined_entity(name),
    };
    let mut pieces = text.split('&');
    let first = pieces.next().unwrap_or_default().to_owned();
    // One at a time, since a bare ampersand is common and must not spoil the rest.
    pieces.map(|piece| format!("&{piece}")).fold(first, |text, piece| {
        text + &quick_xml::escape::unescape_with(&piece, named).unwrap_or(piece.as_str().into())
    })
}

fn stamp(seconds: f64, point: char) -> String {
    let whole = (seconds * 1000.0).round() as u64;
    format!("{:02}:{:02}:{:02}{point}{:03}", whole / 3_600_000, whole / 60_000 % 60, whole / 1000 % 60, whole % 1000)
}

/// A text without its empty rows, one of which would end the cue.
fn rows(text: &str) -> String {
    text.split(['\n', '\r']).map(str::trim).filter(|row| !row.is_empty()).collect::<Vec<_>>().join("\n")
}

pub(crate) fn to_srt(cues: &[Cue]) -> String {
    let mut file = String::new();
    for (number, Cue { seconds: [start, end], speaker, text }) in (1..).zip(cues) {
        let mut said = rows(&if speaker.is_empty() { text.clone() } else { format!("{speaker}: {text}") });
        for (mark, rest) in [("<", ""), ("{", ""), ("--", ">")] {
            said = said.replace(&format!("{mark}{rest}"), &format!("{mark}{JOINER}{rest}"));
        }
        if unescaped(&said) != said {
            said = said.replace('&', &format!("&{JOINER}"));
        }
        _ = writeln!(file, "{number}\n{} --> {}\n{said}\n", stamp(*start, ','), stamp(*end, ','));
    }
    file
}

pub(crate) fn to_vtt(cues: &[Cue]) -> String {
    let mut file = String::from("WEBVTT\n\n");
    for Cue { seconds: [start, end], speaker, text } in cues {
        let voice = if speaker.is_empty() {
            String::new()
        } else {
            format!("<v {}>", partial_escape(rows(speaker).replace('\n', " ")))
        };
        _ = writeln!(file, "{} --> {}\n{voice}{}\n", stamp(*start, '.'), stamp(*end, '.'), partial_escape(rows(text)));
    }
    file
}
