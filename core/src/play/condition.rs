//! The conditions that decide whether a story plays a cut.

/// A test of one variable, in one of four forms: `name`, `not name`, `name = value` and `name != value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition<'a> {
    /// The name of the variable that is tested.
    pub variable: &'a str,
    /// What the variable is compared with. `None` tests whether it is set, to anything but `false` or `0`.
    pub value: Option<&'a str>,
    /// The result of the test for which the condition holds: false for the two negated forms.
    pub expected: bool,
}

impl<'a> Condition<'a> {
    /// Reads a condition, with its signs in either width. `None` if it names no variable, and so always holds.
    pub fn parse(text: &'a str) -> Option<Self> {
        let text = text.trim();
        let condition = if let Some((name, value)) = text.split_once(['=', '＝', '≠']) {
            let is_negated = name.trim_end().ends_with(['!', '！']) || text.contains('≠');
            Self {
                variable: name.trim_end().trim_end_matches(['!', '！']).trim(),
                value: Some(value.trim_start_matches(['=', '＝']).trim().trim_matches('"')),
                expected: !is_negated,
            }
        } else {
            let negated = ["not ", "!", "！"].into_iter().find_map(|word| text.strip_prefix(word));
            Self { variable: negated.unwrap_or(text).trim(), value: None, expected: negated.is_none() }
        };
        (!condition.variable.is_empty()).then_some(condition)
    }
}
