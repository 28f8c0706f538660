//! What a sheet's row held when Koma wrote it, so that a cell which nobody has touched changes nothing when it comes back.

use std::collections::BTreeMap;
use std::fmt;

use koma_core::base::words::digest;
use koma_core::document::{Id, Line};
use unicode_normalization::UnicodeNormalization;

pub(super) const TEXT: &str = "text";
pub(super) const VOICE: &str = "voice";
/// The speaker and the emotion, which a sheet of lines cannot change.
pub(super) const ACTING: &str = "acting";
const LINE: &str = "line";

/// A digest of each cell that was not empty, by column. It is written as `line=… text=… text:ja=…`.
#[derive(Debug, Default)]
pub(super) struct Fingerprint(BTreeMap<String, String>);

pub(super) fn translation_column(language: &str) -> String {
    format!("{TEXT}:{}", language.to_lowercase().replace([' ', '='], "_"))
}

/// A text as it is after its round trip, for comparing only: a sheet keeps neither the spaces round a cell nor its
/// kind of line end, and some programs take accents and voicing marks apart.
pub(super) fn as_a_cell(text: &str) -> String {
    text.trim().replace("\r\n", "\n").replace('\r', "\n").nfc().collect()
}

impl Fingerprint {
    pub(super) fn of_line(line: Id<Line>) -> Self {
        let mut fingerprint = Self::default();
        fingerprint.add(LINE, &line.to_string());
        fingerprint
    }

    /// Reads the fingerprint column's cell. `None` for a cell that is empty, or holds something else.
    pub(super) fn parse(cell: &str) -> Option<Self> {
        let entry = |entry: &str| {
            let (column, digest) = entry.split_once('=')?;
            (digest.len() == 8).then(|| (column.into(), digest.into()))
        };
        cell.split_whitespace()
            .map(entry)
            .collect::<Option<BTreeMap<_, _>>>()
            .filter(|cells| cells.contains_key(LINE))
            .map(Self)
    }

    pub(super) fn add(&mut self, column: &str, text: &str) {
        if !text.trim().is_empty() {
            self.0.insert(column.into(), digest(as_a_cell(text)));
        }
    }

    /// Whether a column held a text, which may be empty.
    pub(super) fn held(&self, column: &str, text: &str) -> bool {
        self.0.get(column).map_or(text.trim().is_empty(), |held| *held == digest(as_a_cell(text)))
    }

    /// Whether it was written for this very line, and not for one with the same id in another project.
    pub(super) fn is_of(&self, line: Id<Line>) -> bool {
        self.held(LINE, &line.to_string())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries: Vec<String> = self.0.iter().map(|(column, digest)| format!("{column}={digest}")).collect();
        formatter.write_str(&entries.join(" "))
    }
}

/// Stands for some words in a voice's file name, as in `L0012_w3fa9c.wav`.
pub(super) fn words_code(words: &str) -> String {
    format!("w{}", &digest(as_a_cell(words))[..5])
}

pub(super) fn is_a_words_code(word: &str) -> bool {
    word.len() == 6 && word.strip_prefix('w').is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
}
