//! Scripts as people type them: `Name (manner): line`, `名前（様子）「台詞」`, headings, and directions.

use koma_core::base::words::{folded, is_wide};

use super::names::{could_be_name, is_credit};
use super::{Screenplay, ScreenplayEntry};
use crate::formats::messages;

const BRACKETS: [(char, char); 6] = [('(', ')'), ('（', '）'), ('[', ']'), ('［', '］'), ('〔', '〕'), ('＜', '＞')];
const QUOTES: [(char, char); 3] = [('「', '」'), ('『', '』'), ('｢', '｣')];
const SENTENCE_ENDS: [char; 12] = ['.', '!', '?', '…', '"', '”', ')', '。', '！', '？', '」', '）'];

/// Where the bracket that `text` starts with is closed, as the text inside and the text after.
fn closed(text: &str, (open, close): (char, char)) -> Option<(&str, &str)> {
    let inner = text.strip_prefix(open)?;
    let mut depth = 1;
    let is_last = |letter: char| {
        depth += i32::from(letter == open) - i32::from(letter == close);
        depth == 0
    };
    inner.split_once(is_last)
}

fn leading_bracket(text: &str) -> Option<(&str, &str)> {
    // An input method makes it easy to open in one width and close in the other.
    BRACKETS.into_iter().chain([('(', '）'), ('（', ')')]).find_map(|pair| closed(text, pair))
}

/// What is inside, if the whole text is in one pair of brackets.
pub(super) fn bracketed(text: &str) -> Option<&str> {
    leading_bracket(text.trim()).filter(|(_, rest)| rest.is_empty()).map(|(inner, _)| inner)
}

/// A name, and whatever follows it in brackets.
pub(super) fn name_and_manner(label: &str) -> Option<(&str, String)> {
    let (name, mut rest) = label.split_at(label.find(BRACKETS.map(|pair| pair.0)).unwrap_or(label.len()));
    let mut name = name.trim().trim_matches(['*', '【', '】']).trim();
    let mut manners = Vec::new();
    while let Some((inner, after)) = leading_bracket(rest.trim_start()) {
        manners.push(inner.trim());
        rest = after;
    }
    // Japanese scripts mark a monologue or narration with a letter after the name.
    if let Some(stem) = name.strip_suffix(['M', 'Ｍ', 'N', 'Ｎ']).filter(|stem| stem.ends_with(is_wide)) {
        name = stem;
        manners.push("心の声");
    }
    (rest.trim().is_empty() && could_be_name(name)).then(|| (name, manners.join(", ")))
}

pub(super) fn is_scene_heading(row: &str) -> bool {
    let row = folded(row);
    ["int.", "ext.", "est.", "int/ext", "i/e ", "i/e.", "int ", "ext "].iter().any(|start| row.starts_with(start))
}

pub(super) fn heading(row: &str) -> Option<&str> {
    const MARKS: [char; 9] = ['#', '＃', '○', '◯', '〇', '●', '■', '□', '◆'];
    let plain = folded(row);
    let is_numbered =
        |start: &&str| plain.strip_prefix(*start).is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric));
    let is_act = plain.starts_with('第') && plain.chars().take(5).any(|letter| "場幕章話".contains(letter));
    if row.starts_with(MARKS) {
        Some(row.trim_matches(|letter: char| MARKS.contains(&letter) || letter.is_whitespace()))
    } else if let Some((inner, "")) = closed(row, ('【', '】')) {
        Some(inner)
    } else {
        (is_scene_heading(row) || is_act || ["scene", "シーン", "場面"].iter().any(is_numbered)).then_some(row)
    }
}

/// The speaker, their manner, and the rest of a row on which someone starts to speak.
pub(super) fn speech(row: &str) -> Option<(&str, String, &str)> {
    let mut depth = 0;
    let is_end = |letter: char| {
        depth += i32::from(BRACKETS.iter().any(|pair| pair.0 == letter))
            - i32::from(BRACKETS.iter().any(|pair| pair.1 == letter));
        depth <= 0 && (matches!(letter, ':' | '：' | '\t') || QUOTES.iter().any(|pair| pair.0 == letter))
    };
    let (label, rest) = row.split_at(row.find(is_end)?);
    let said = rest.trim_start().strip_prefix([':', '：']).unwrap_or(rest);
    let is_time = label.ends_with(char::is_numeric) && said.starts_with(char::is_numeric);
    let (name, manner) = name_and_manner(label).filter(|_| !is_time && !said.starts_with("//"))?;
    Some((name, manner, if label.starts_with("**") { said.trim_start_matches('*') } else { said }.trim()))
}

/// Adds a row to a text that was wrapped. Japanese has no space between its words.
pub(super) fn join(text: &mut String, row: &str) {
    if !(text.is_empty() || text.ends_with(is_wide) || row.starts_with(is_wide)) {
        text.push(' ');
    }
    text.push_str(row);
}

fn add_manner(manner: &mut String, more: &str) {
    *manner = [manner.as_str(), more.trim()].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
}

pub(super) fn read(text: &str, screenplay: &mut Screenplay) {
    let rows: Vec<&str> = text.lines().map(str::trim).collect();
    let mut next: usize = 0;
    while let Some(&row) = rows.get(next) {
        next += 1;
        let line = next;
        let following = &rows[next..];
        let is_quoted = |row: &&str| row.starts_with(QUOTES.map(|pair| pair.0));
        // A name may stand alone over its line, as in a visual novel.
        let above = || name_and_manner(row).filter(|_| following.first().is_some_and(is_quoted));
        let tagged = || closed(row, ('【', '】')).and_then(|(name, said)| Some((name_and_manner(name)?, said.trim())));
        if row.is_empty() || row.starts_with("//") {
            continue;
        }
        let title = heading(row).filter(|_| !(row.starts_with('【') && above().is_some()));
        let spoken = (speech(row).or_else(|| above().map(|(name, manner)| (name, manner, ""))))
            .or_else(|| tagged().map(|((name, manner), said)| (name, manner, said)))
            .or_else(|| is_quoted(&row).then(|| ("", String::new(), row)));
        match (title, spoken) {
            (Some(title), _) => screenplay.start_scene(title),
            (_, Some((name, ..))) if is_credit(name) && screenplay.line_count() == 0 => {}
            (_, Some((name, manner, said))) => {
                let entry = ScreenplayEntry { line, speaker: name.into(), manner, ..ScreenplayEntry::default() };
                next += read_speech(entry, (row, said), following, screenplay);
            }
            _ => screenplay.add_direction(line, row),
        }
    }
}

/// `said` is what follows the name on its `row`. Returns how many of the `following` rows the speech takes up.
fn read_speech(
    mut entry: ScreenplayEntry,
    (row, said): (&str, &str),
    following: &[&str],
    screenplay: &mut Screenplay,
) -> usize {
    let is_free = |row: &&&str| !row.is_empty() && speech(row).is_none() && heading(row).is_none();
    let mut more = following.iter().take_while(is_free);
    let mut taken = 0;
    let mut text = said.to_owned();
    if text.is_empty()
        && let Some(row) = more.next()
    {
        text = row.to_string();
        taken = 1;
    }
    if let Some((manner, rest)) = leading_bracket(&text).filter(|(_, rest)| !rest.trim().is_empty()) {
        add_manner(&mut entry.manner, manner);
        text = rest.trim().to_owned();
    }
    if let Some(pair) = QUOTES.into_iter().find(|pair| text.starts_with(pair.0)) {
        let first = text.clone();
        let before = taken;
        while let Some(row) = more.next().filter(|_| closed(&text, pair).is_none()) {
            join(&mut text, row);
            taken += 1;
        }
        let has_colon = row.split(pair.0).next().is_some_and(|label| label.contains([':', '：']));
        match closed(&text, pair).map(|(inner, rest)| (inner.trim().to_owned(), rest.trim())) {
            Some((inner, "" | "。")) => text = inner,
            Some((inner, rest)) if bracketed(rest).is_some() => {
                add_manner(&mut entry.manner, bracketed(rest).unwrap_or_default());
                text = inner;
            }
            Some(_) if has_colon => {}
            Some(_) => {
                screenplay.note(entry.line, messages::script_words_after_quote(pair.1));
                screenplay.add_direction(entry.line, row);
                return 0;
            }
            None => {
                screenplay.note(entry.line, messages::script_quote_unclosed(pair.0));
                text = first[pair.0.len_utf8()..].trim().to_owned();
                taken = before;
            }
        }
    } else {
        while let Some(row) = more.next().filter(|row| !text.ends_with(SENTENCE_ENDS) && bracketed(row).is_none()) {
            if !row.starts_with(char::is_lowercase) && !text.ends_with([',', '、']) {
                screenplay.note(entry.line + taken + 1, messages::script_direction_doubtful());
                break;
            }
            join(&mut text, row);
            taken += 1;
        }
    }
    if text.is_empty() {
        screenplay.note(entry.line, messages::script_speaker_silent(&entry.speaker));
    } else {
        if entry.speaker.is_empty() {
            screenplay.note(entry.line, messages::script_narration());
        }
        screenplay.push(ScreenplayEntry { text, ..entry });
    }
    taken
}
