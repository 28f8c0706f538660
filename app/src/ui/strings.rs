//! The string table. English text is the key to its translation, so text that has none is shown as written.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;

thread_local! {
    static TABLE: RefCell<HashMap<String, String>> = RefCell::default();
}

/// Sets the table of the thread that runs the interface.
pub(crate) fn set_table(table: HashMap<String, String>) {
    TABLE.set(table);
}

pub(crate) fn tr(english: &str) -> String {
    TABLE.with_borrow(|table| table.get(english).map_or(english, String::as_str).to_owned())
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
    fn a_translation_may_reorder_values_and_values_stay_text() {
        set_table([("{0} of {1}".into(), "{1}の{0}".into())].into());
        assert_eq!(fill("{0} of {1}", &[&"{1}", &3]), "3の{1}");
    }
}
