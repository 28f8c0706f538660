//! Text files in any common encoding.

use std::borrow::Cow;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Text however an editor saved it, with any line ends made `\n`.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_of(bytes).decode(bytes).0;
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    }
}

/// For bytes with no byte-order mark, which has the last word.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let count = |high: usize| {
        let pairs = bytes.chunks_exact(2).take(4096);
        // A full-width space, U+3000, has a zero in its other half.
        pairs.filter(|pair| pair[high] == 0 && !matches!(pair[1 - high], 0 | 0x30)).count()
    };
    let little = count(1);
    let big = count(0);
    if little.max(big) * 100 > bytes.len().min(8192) / 2 && little.max(big) > 1 {
        return if little >= big { UTF_16LE } else { UTF_16BE };
    }
    if std::str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut sound = 0;
    let mut damaged = 0;
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
        damaged += chunk.invalid().len();
    }
    if damaged <= sound {
        return UTF_8;
    }
    // A Western accent or apostrophe, with the letter after it, reads as a kanji within a Latin word.
    let stands_apart = |text: Cow<'_, str>| {
        [' ']
            .into_iter()
            .chain(text.chars())
            .zip(text.chars())
            .any(|(before, letter)| !letter.is_ascii() && !before.is_ascii_alphabetic())
    };
    let is_japanese = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(bytes).is_some_and(stands_apart);
    let is_dense = bytes.iter().filter(|byte| !byte.is_ascii()).count() * 3 > bytes.len();
    if is_japanese || is_dense { SHIFT_JIS } else { WINDOWS_1252 }
}
