//! Fountain, the plain-text screenplay format.

use super::names::is_credit;
use super::plain::{self, bracketed, is_scene_heading, name_and_manner};
use super::{Screenplay, ScreenplayEntry};

/// The speaker and manner of a row that names who speaks next: in capitals, or after an `@`.
fn character_cue(row: &str) -> Option<(&str, String)> {
    let forced = row.strip_prefix(['@', '＠']);
    let (name, manner) = name_and_manner(forced.unwrap_or(row).trim_end_matches('^'))?;
    let is_capitals = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    let is_plain =
        is_capitals && !name.contains([':', '：']) && !name.starts_with(['.', '#', '~']) && !is_scene_heading(row);
    (forced.is_some() || is_plain).then_some((name, manner))
}

/// Whether more speakers stand over their lines than before them.
pub(super) fn is_fountain(text: &str) -> bool {
    let rows: Vec<&str> = [""].into_iter().chain(text.lines().map(str::trim)).collect();
    let is_cue = |window: &&[&str]| window[0].is_empty() && character_cue(window[1]).is_some() && !window[2].is_empty();
    let is_speech =
        |row: &&&str| plain::speech(row).is_some_and(|(name, _, said)| !is_credit(name) && !said.is_empty());
    rows.windows(3).filter(is_cue).count() > rows.iter().filter(is_speech).count()
}

/// Takes out what lies between two marks, but for its line ends, so that lines keep their numbers.
fn without(text: &str, open: &str, close: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some((before, (inner, after))) =
        rest.split_once(open).and_then(|(before, rest)| Some((before, rest.split_once(close)?)))
    {
        kept.extend([before, &"\n".repeat(inner.matches('\n').count())]);
        rest = after;
    }
    kept + rest
}

/// A row without the marks for italics, bold and underlining, which come in pairs.
fn unstyled(row: &str) -> String {
    let mut text = row.to_owned();
    for mark in ["*", "_"] {
        let pieces: Vec<&str> = text.split(&format!("\\{mark}")).collect();
        let is_paired = pieces.iter().map(|piece| piece.matches(mark).count()).sum::<usize>() % 2 == 0;
        text = pieces
            .iter()
            .map(|piece| piece.replace(mark, if is_paired { "" } else { mark }))
            .collect::<Vec<_>>()
            .join(mark);
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn read(text: &str, screenplay: &mut Screenplay) {
    let text = without(&without(text, "/*", "*/"), "[[", "]]");
    let rows: Vec<(usize, &str)> = (1..).zip(text.lines().map(str::trim)).collect();
    for (index, block) in rows.split(|(_, row)| row.is_empty()).filter(|block| !block.is_empty()).enumerate() {
        let first = block[0].1;
        if index == 0 && first.split_once(':').is_some_and(|(key, _)| is_credit(key)) {
            continue;
        }
        match character_cue(first).filter(|_| block.len() > 1) {
            Some((speaker, manner)) => read_dialogue(speaker, &manner, &block[1..], screenplay),
            None => {
                for &(line, row) in block.iter() {
                    read_action(line, row, screenplay);
                }
            }
        }
    }
}

/// A parenthetical in the middle of a speech starts a new line, since the manner changes there.
fn read_dialogue(speaker: &str, extension: &str, rows: &[(usize, &str)], screenplay: &mut Screenplay) {
    let opening = ScreenplayEntry {
        line: rows[0].0,
        speaker: speaker.into(),
        manner: extension.into(),
        ..ScreenplayEntry::default()
    };
    let mut entries = vec![opening.clone()];
    for &(line, row) in rows {
        if bracketed(row).is_some() && entries.last().is_some_and(|entry| !entry.text.is_empty()) {
            entries.push(ScreenplayEntry { line, ..opening.clone() });
        }
        let Some(entry) = entries.last_mut() else { return };
        match bracketed(row) {
            Some(manner) => entry.manner = format!("{}, {manner}", entry.manner).trim_start_matches(", ").into(),
            None => plain::join(&mut entry.text, &unstyled(row.trim_start_matches('~'))),
        }
    }
    for entry in entries {
        if entry.text.is_empty() {
            screenplay.add_direction(entry.line, &format!("{speaker}: {}", entry.manner));
        } else {
            screenplay.push(entry);
        }
    }
}

fn read_action(line: usize, row: &str, screenplay: &mut Screenplay) {
    let forced = row.strip_prefix('.').filter(|rest| rest.starts_with(char::is_alphanumeric));
    let is_transition = row.starts_with('>') || (!row.contains(char::is_lowercase) && row.ends_with(':'));
    if let Some(heading) = forced.or(is_scene_heading(row).then_some(row)) {
        // A scene's number stands between two hashes.
        screenplay.start_scene(
            heading.strip_suffix('#').and_then(|rest| rest.rsplit_once('#')).map_or(heading, |(title, _)| title),
        );
    } else if !(is_transition || row.starts_with(['#', '='])) {
        screenplay.add_direction(line, &unstyled(row.trim_start_matches('!')));
    }
}
