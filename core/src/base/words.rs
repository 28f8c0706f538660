//! Names and sentences as people write them, made fit to search, compare and measure.

use unicode_normalization::UnicodeNormalization;

/// A name in lower case, with one space at each end and wherever a word ends: "F00_LFaceBrow" gives " f 00 l face brow
/// ".
pub fn spaced(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut spaced = String::from(" ");
    for (index, &letter) in letters.iter().enumerate() {
        let before = index.checked_sub(1).map_or(' ', |at| letters[at]);
        let after = letters.get(index + 1);
        let capital_starts_word = letter.is_uppercase()
            && (before.is_lowercase() || (before.is_uppercase() && after.is_some_and(|next| next.is_lowercase())));
        let breaks = !letter.is_alphanumeric() || capital_starts_word || letter.is_numeric() != before.is_numeric();
        if breaks && !spaced.ends_with(' ') {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphanumeric()));
    }
    if spaced.ends_with(' ') { spaced } else { spaced + " " }
}

/// A text made fit to compare with what people type: lower case, with letters in one width and one composition, and
/// single spaces between words.
pub fn folded(text: &str) -> String {
    let letters: String = text.nfkc().flat_map(char::to_lowercase).collect();
    letters.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether two texts say the same, whatever their ruby and their spacing.
pub fn are_same_words(first: &str, second: &str) -> bool {
    let said = |text: &str| -> String {
        crate::base::ruby::plain(text).nfc().filter(|letter| !letter.is_whitespace()).collect()
    };
    first == second || said(first) == said(second)
}

/// A text's letters and digits alone, as [`folded`] gives them.
pub fn letters(text: &str) -> String {
    folded(text).chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// Whether a letter is as wide as it is tall, as kana, kanji and hangul are.
pub fn is_wide(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{d7a3}' | '\u{f900}'..='\u{faff}' | '！'..='｠' | '\u{20000}'..)
}

/// How long a text takes to read, counted in Latin letters.
pub fn reading_length(text: &str) -> f64 {
    let plain = crate::base::ruby::plain(text);
    plain.trim().nfc().map(|letter| if is_wide(letter) && letter.is_alphanumeric() { 2.2 } else { 1.0 }).sum()
}

/// The start of a text on one row, for naming it in a message.
pub fn excerpt(text: &str, letters: usize) -> String {
    let row = crate::base::ruby::plain(text).split_whitespace().collect::<Vec<_>>().join(" ");
    match row.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", row[..end].trim_end()),
        None => row,
    }
}

/// Eight hexadecimal digits of FNV-1a, which unlike the standard hasher is the same in every build, and so may be
/// saved.
pub fn digest(content: impl AsRef<[u8]>) -> String {
    let step = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", content.as_ref().iter().fold(0x811c_9dc5, step))
}
