//! The string table. English text is the key to its translation, so text that has none is shown as written.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;

const JAPANESE: [&str; 4] = [
    include_str!("../../strings/ja/editor.ron"),
    include_str!("../../strings/ja/fields.ron"),
    include_str!("../../strings/ja/messages.ron"),
    include_str!("../../strings/ja/names.ron"),
];
/// Phrases within phrases, in one message.
const DEEPEST: usize = 8;

#[derive(Default)]
struct Table {
    texts: HashMap<String, String>,
    /// The English texts that have places for values, those that say most first.
    patterns: Vec<String>,
}

thread_local! {
    static TABLE: RefCell<Table> = RefCell::default();
}

pub(crate) fn japanese() -> HashMap<String, String> {
    JAPANESE.iter().flat_map(|text| ron::from_str::<HashMap<String, String>>(text).unwrap_or_default()).collect()
}

/// Sets the table of the thread that runs the interface.
pub(crate) fn set_table(texts: HashMap<String, String>) {
    let letters = |text: &str| text.chars().filter(char::is_ascii_alphabetic).count();
    let mut patterns: Vec<String> =
        texts.keys().filter(|pattern| pattern.contains("{0}") && letters(pattern) > 2).cloned().collect();
    patterns.sort_by_cached_key(|pattern| (std::cmp::Reverse(letters(pattern)), pattern.clone()));
    TABLE.set(Table { texts, patterns });
}

pub(crate) fn tr(english: &str) -> String {
    TABLE.with_borrow(|table| table.texts.get(english).map_or(english, String::as_str).to_owned())
}

/// A built-in asset's name. One whose English has another meaning in the interface is keyed as `builtin:NAME`.
pub(crate) fn asset_name(asset: &koma_assets::Asset) -> String {
    TABLE
        .with_borrow(|table| table.texts.get(&format!("builtin:{}", asset.name)).cloned())
        .unwrap_or_else(|| tr(asset.label))
}

/// What stands in a text in the places of a pattern's `{0}`, `{1}` and so on, which come in order.
fn values_in<'a>(text: &'a str, pattern: &str) -> Option<Vec<&'a str>> {
    let mut pieces = pattern.split('{').peekable();
    let mut rest = text.strip_prefix(pieces.next()?)?;
    let mut values = Vec::new();
    while let Some(piece) = pieces.next() {
        let words = piece.split_once('}')?.1;
        let (value, after) =
            if pieces.peek().is_some() { rest.split_once(words)? } else { (rest.strip_suffix(words)?, "") };
        values.push(value);
        rest = after;
    }
    Some(values)
}

/// Translates a finished message of the library crates, which know only English, by finding the patterns that it was made
/// from. Names and paths stay as they are.
pub(crate) fn explain(message: impl Display) -> String {
    fn part(table: &Table, text: &str, depth: usize) -> String {
        // One word is more likely a name than a phrase.
        if depth == DEEPEST || !text.contains(' ') {
            return text.into();
        }
        let within = |text: &str| part(table, text, depth + 1);
        let filled = |pattern: &String| {
            let values: Vec<String> = values_in(text, pattern)?.into_iter().map(within).collect();
            Some(fill(pattern, &values.iter().map(|value| value as &dyn Display).collect::<Vec<_>>()))
        };
        // A pattern that starts with a value would take in the places that stand before the cause.
        let fits_whole = |pattern: &&String| !text.contains(": ") || pattern.contains(": ");
        (table.texts.get(text).cloned())
            .or_else(|| table.patterns.iter().filter(fits_whole).find_map(filled))
            .or_else(|| text.split_once(": ").map(|(place, cause)| format!("{}: {}", within(place), within(cause))))
            .or_else(|| text.strip_suffix('.').map(within).filter(|translated| !text.starts_with(translated)))
            .unwrap_or_else(|| text.into())
    }
    TABLE.with_borrow(|table| {
        message.to_string().split('\n').map(|line| part(table, line, 0)).collect::<Vec<_>>().join("\n")
    })
}

/// Translates a text, and then puts `values` in place of its `{0}`, `{1}` and so on.
pub(crate) fn fill(english: &str, values: &[&dyn Display]) -> String {
    let text = tr(english);
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let place =
            piece.split_once('}').and_then(|(index, rest)| Some((values.get(index.parse::<usize>().ok()?)?, rest)));
        filled += &place.map_or_else(|| format!("{{{piece}"), |(value, rest)| format!("{value}{rest}"));
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_translated_by_its_patterns_and_names_stay() {
        let table = [
            ("Cut {0}", "カット{0}"),
            ("Open", "開く"),
            ("{0} has no {1}", "{0}に{1}がありません"),
            ("left hand", "左手"),
        ];
        set_table(table.map(|(english, japanese)| (english.into(), japanese.into())).into());
        assert_eq!(
            explain("my file.ron: Cut 12: Open has no left hand"),
            "my file.ron: カット12: Openに左手がありません"
        );
        assert_eq!(explain("Something else.\nCut 3"), "Something else.\nカット3");
    }

    #[test]
    fn a_translation_may_reorder_values_and_values_stay_text() {
        set_table([("{0} of {1}".into(), "{1}の{0}".into())].into());
        assert_eq!(fill("{0} of {1}", &[&"{1}", &3]), "3の{1}");
    }
}
