//! Subtitles as a script: a line for each cue, at the cue's own time.

use super::plain::{bracketed, name_and_manner};
use super::{Screenplay, ScreenplayEntry};
use crate::formats::messages;
use crate::formats::subtitles::{self, Cue};

const UNNAMED: &str = "Speaker";

/// A cue as an entry. Its speaker may stand before a colon, or in full-width brackets as Japanese broadcasts give it.
fn entry_of(line: usize, cue: Cue) -> ScreenplayEntry {
    let before_colon = || {
        cue.text
            .split_once([':', '：'])
            .filter(|(_, said)| !said.starts_with(|letter: char| letter.is_ascii_digit() || letter == '/'))
    };
    let in_brackets = || cue.text.strip_prefix('（')?.split_once('）');
    let named = |(label, said): (&str, &str)| {
        let (name, manner) = name_and_manner(label).filter(|_| !label.contains('\n') && !said.trim().is_empty())?;
        (name.split_whitespace().count() <= 2).then(|| ScreenplayEntry {
            speaker: name.into(),
            manner,
            text: said.trim().into(),
            ..ScreenplayEntry::default()
        })
    };
    let found = before_colon().and_then(named).or_else(|| in_brackets().and_then(named));
    let entry = match found {
        Some(entry) if cue.speaker.is_empty() => entry,
        _ => ScreenplayEntry { speaker: cue.speaker, text: cue.text, ..ScreenplayEntry::default() },
    };
    ScreenplayEntry { line, times: Some(cue.seconds), ..entry }
}

pub(super) fn read(text: &str, screenplay: &mut Screenplay) {
    let cues = subtitles::parse(text, &mut screenplay.notes);
    let mut entries: Vec<ScreenplayEntry> = cues.into_iter().map(|(line, cue)| entry_of(line, cue)).collect();
    entries.sort_by(|a, b| a.times.unwrap_or_default()[0].total_cmp(&b.times.unwrap_or_default()[0]));
    // Where nearly every cue has a name, the others are narration. Elsewhere a name is given only when it changes.
    let all_are_named = entries.iter().filter(|entry| !entry.speaker.is_empty()).count() * 4 >= entries.len() * 3;
    let mut speaker = String::new();
    for mut entry in entries {
        if !entry.speaker.is_empty() {
            speaker.clone_from(&entry.speaker);
        } else if !all_are_named && bracketed(&entry.text).is_none() && !entry.text.starts_with('♪') {
            if speaker.is_empty() {
                screenplay.note(entry.line, messages::cues_have_no_speaker(UNNAMED));
                speaker = UNNAMED.into();
            }
            entry.speaker.clone_from(&speaker);
        }
        screenplay.push(entry);
    }
}
