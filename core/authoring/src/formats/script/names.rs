//! Telling a speaker's name from other words, and one speaker's spellings from two speakers.

use std::collections::HashMap;

use koma_core::base::words::{folded, is_wide};

use super::Screenplay;
use crate::formats::messages;

const NARRATORS: &[&str] =
    &["narrator", "narration", "n", "na", "ナレーション", "ナレーター", "ナレ", "語り", "地の文"];
/// What the rows of a title page start with.
const CREDITS: &[&str] = &[
    "title",
    "credit",
    "author",
    "authors",
    "source",
    "draft date",
    "date",
    "contact",
    "copyright",
    "notes",
    "note",
    "cast",
    "characters",
    "タイトル",
    "題名",
    "作者",
    "脚本",
    "登場人物",
];

pub(super) fn is_credit(name: &str) -> bool {
    CREDITS.contains(&folded(name).as_str())
}

pub(super) fn could_be_name(name: &str) -> bool {
    let is_unknown = name.chars().all(|letter| matches!(letter, '?' | '？'));
    let has_marks = name.contains(|letter| "!?,;\"<>=[]{}()/（）「」。、！？".contains(letter));
    let is_short = name.chars().count() <= 28 && name.split_whitespace().count() <= 4;
    !name.is_empty() && is_short && (is_unknown || (!has_marks && name.contains(char::is_alphabetic)))
}

/// "OLD MAN" and "old man" give "Old Man". A name in mixed case is left alone.
fn as_shown(name: &str) -> String {
    let words = name.split_whitespace();
    if name.contains(char::is_lowercase) && name.contains(char::is_uppercase) || name.contains(is_wide) {
        return words.collect::<Vec<_>>().join(" ");
    }
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters.flat_map(char::to_lowercase)).collect()
    };
    words.map(capitalised).collect::<Vec<String>>().join(" ")
}

/// Gives each speaker one spelling, and notes the names that may be slips.
pub(super) fn unify(screenplay: &mut Screenplay) {
    let mut spellings: HashMap<String, String> =
        NARRATORS.iter().map(|name| (name.to_string(), String::new())).collect();
    for entry in screenplay.scenes.iter_mut().flat_map(|scene| &mut scene.entries) {
        entry.speaker = spellings.entry(folded(&entry.speaker)).or_insert_with(|| as_shown(&entry.speaker)).clone();
    }
    let speakers: Vec<(String, usize)> =
        screenplay.speakers().into_iter().map(|(name, count)| (name.into(), count)).collect();
    for (name, _) in speakers.iter().filter(|(_, count)| *count == 1) {
        let line = screenplay.entries().find(|entry| entry.speaker == *name).map_or(0, |entry| entry.line);
        // "Guard A" and "Guard B" are two people.
        let is_numbered = |name: &str| name.ends_with(|letter: char| letter.is_numeric() || letter.is_uppercase());
        let is_alike = |(other, count): &&(String, usize)| {
            *count > 1
                && other.chars().count() > 2
                && !is_numbered(other)
                && strsim::damerau_levenshtein(name, other) == 1
        };
        if let Some((other, _)) = speakers.iter().find(is_alike) {
            screenplay.note(line, messages::script_speaker_misspelt(name, other));
        } else if name.split_whitespace().count() > 2 {
            screenplay.note(line, messages::script_speaker_doubtful(name));
        }
    }
}
