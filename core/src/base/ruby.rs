//! Readings over words, written as Japanese novels online write them: `｜漢字《かんじ》`.
//!
//! The bar may be left out before a word that is all kanji, if the reading is no title: Chinese puts those in the same
//! brackets. Brackets that follow no word stay as they are.

use std::ops::Range;

fn is_kanji(letter: char) -> bool {
    matches!(letter, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
        || matches!(letter, '々' | '〆' | '〇' | 'ヶ')
}

fn is_kana(letter: char) -> bool {
    matches!(letter, 'ぁ'..='ヿ' | 'ｦ'..='ﾟ')
}

/// Whether what stands in brackets after kanji, with no bar before them, is their reading. Kana, bopomofo and marks
/// are, and so in a Japanese text is anything else that has no kanji.
fn is_a_reading(reading: &str, text: &str) -> bool {
    let is_phonetic =
        |letter: char| is_kana(letter) || matches!(letter, 'ㄅ'..='ㄯ' | 'ˇ' | 'ˊ' | 'ˋ') || !letter.is_alphanumeric();
    reading.chars().all(is_phonetic) || (!reading.contains(is_kanji) && text.contains(is_kana))
}

/// A reading, and the word that it stands over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading<'a> {
    /// The word's bytes in the text without its markup.
    pub word: Range<usize>,
    /// What is written over the word.
    pub text: &'a str,
}

/// A text without its markup, and its readings in order.
pub fn parse(text: &str) -> (String, Vec<Reading<'_>>) {
    let mut plain = String::new();
    let mut readings = Vec::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('《') {
        let closed =
            after.split_once('》').filter(|(reading, _)| !reading.is_empty() && !reading.contains(['《', '\n']));
        let (lead, word) = match before.rsplit_once(['｜', '|']).filter(|(_, word)| !word.contains('\n')) {
            Some(parts) => parts,
            None if closed.is_some_and(|(reading, _)| is_a_reading(reading, text)) => {
                before.split_at(before.trim_end_matches(is_kanji).len())
            }
            None => (before, ""),
        };
        match closed.filter(|_| !word.is_empty()) {
            Some((reading, after)) => {
                plain.extend([lead, word]);
                readings.push(Reading { word: plain.len() - word.len()..plain.len(), text: reading });
                rest = after;
            }
            // A bar just before the bracket says that it is only a bracket.
            None => {
                plain.extend([if word.is_empty() { lead } else { before }, "《"]);
                rest = after;
            }
        }
    }
    (plain + rest, readings)
}

/// A text without its readings.
pub fn plain(text: &str) -> String {
    parse(text).0
}

/// A text with each reading in place of its word. Dots that only stress a word are no reading.
pub fn spoken(text: &str) -> String {
    let (mut spoken, readings) = parse(text);
    for Reading { word, text } in readings.into_iter().rev() {
        if text.chars().any(char::is_alphanumeric) {
            spoken.replace_range(word, text);
        }
    }
    spoken
}
