//! What a story remembers: named texts that choices and events set, and that cuts and lines read.

use std::collections::BTreeMap;
use std::sync::Arc;

/// Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variables(Arc<BTreeMap<String, String>>);

/// A condition's variable, the value that it is compared with, and whether the two should be the same.
fn parse(condition: &str) -> (&str, Option<&str>, bool) {
    let condition = condition.trim();
    if let Some((name, value)) = condition.split_once(['=', '＝', '≠']) {
        let differs = name.trim_end().ends_with(['!', '！']) || condition.contains('≠');
        let value = value.trim_start_matches(['=', '＝']).trim().trim_matches('"');
        return (name.trim_end().trim_end_matches(['!', '！']).trim(), Some(value), !differs);
    }
    let denied = ["not ", "!", "！"].into_iter().find_map(|word| condition.strip_prefix(word));
    (denied.unwrap_or(condition).trim(), None, denied.is_none())
}

impl Variables {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name.trim()).map(String::as_str)
    }

    /// An empty name sets nothing, and an empty value stands for `true`.
    pub fn set(&mut self, name: &str, value: &str) {
        let (name, value) = (name.trim(), Some(value.trim()).filter(|own| !own.is_empty()).unwrap_or("true"));
        if !name.is_empty() {
            Arc::make_mut(&mut self.0).insert(name.into(), value.into());
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// An empty condition always holds. A variable alone holds if it is set, to anything but `false` or `0`.
    pub fn satisfy(&self, condition: &str) -> bool {
        match parse(condition) {
            ("", ..) => true,
            (name, Some(value), same) => (self.get(name).unwrap_or_default() == value) == same,
            (name, None, wanted) => self.get(name).is_some_and(|own| !["false", "0"].contains(&own)) == wanted,
        }
    }

    /// A condition's variable, the value that it is compared with, and whether the test should pass. `None` for none.
    pub(crate) fn spelled_out(condition: &str) -> Option<(&str, Option<&str>, bool)> {
        Some(parse(condition)).filter(|own| !own.0.is_empty())
    }

    /// Puts each variable's value in place of its `{name}`. Other braces stay.
    pub(super) fn fill(&self, text: &str) -> String {
        let mut pieces = text.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('}').and_then(|(name, rest)| Some([self.get(name)?, rest])) {
                Some(parts) => filled.extend(parts),
                None => filled.extend(["{", piece]),
            }
        }
        filled
    }
}
