//! What a story remembers: named texts that choices and events set, and that cuts and lines read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Condition;

/// A story's variables by name. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variables(Arc<BTreeMap<String, String>>);

/// Signs that would do something in an expression, in either width.
const OPERATORS: &str = "<>=!+*/%&|()＜＞＝！＋＊／％＆｜（）≠≤≥≦≧×÷";

/// Whether a text joins or compares things, where a single name or value is expected.
fn has_connective(text: &str) -> bool {
    let is_connective =
        |word: &str| ["and", "or", "&&", "||", "かつ", "または"].contains(&word.to_lowercase().as_str());
    text.split_whitespace().any(is_connective) || text.contains("&&") || text.contains("||")
}

impl Variables {
    /// Whether a name is only a name. An expression in its place would be taken for one.
    pub fn is_a_name(name: &str) -> bool {
        !(name.contains(|letter| OPERATORS.contains(letter))
            || has_connective(name)
            || name.split_whitespace().any(|word| word == "-"))
    }

    /// Whether a condition is one of the four forms that are understood.
    pub fn is_a_condition(condition: &str) -> bool {
        let Some(Condition { variable, value, .. }) = Condition::parse(condition) else {
            return condition.trim().is_empty();
        };
        let is_quoted = condition.trim_end().ends_with('"') && condition.matches('"').count() == 2;
        let is_plain = |value: &str| {
            is_quoted
                || !(has_connective(value)
                    || value.contains(|letter| "<>=＜＞＝≠".contains(letter))
                    || Self::is_arithmetic(value, |_| false))
        };
        Self::is_a_name(variable) && value.is_none_or(is_plain)
    }

    /// Whether a value reads as a sum, which would be stored as its text. `is_a_variable` knows the story's names.
    pub fn is_arithmetic(value: &str, is_a_variable: impl Fn(&str) -> bool) -> bool {
        let is_a_sign = |letter: char| "+-*/%＋－＊／×÷".contains(letter);
        let value = value.trim();
        let terms: Vec<&str> =
            value.split(is_a_sign).map(|term| term.trim_matches([' ', '=', '(', ')', '{', '}', '$'])).collect();
        let is_a_number = |term: &&str| term.parse::<f64>().is_ok_and(f64::is_finite);
        let is_spaced = value.split_whitespace().any(|word| word.chars().all(is_a_sign));
        let is_a_step = value.starts_with(['+', '＋', '*', '＊']) || value.starts_with("-=");
        // A date, a negative number and a word with a hyphen are values.
        terms.len() > 1
            && (terms.iter().any(|term| is_a_variable(term))
                || (terms.iter().any(is_a_number)
                    && (is_spaced || is_a_step || value.contains(['+', '＋', '*', '＊']))))
    }

    /// A variable's value. `None` if it has not been set.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name.trim()).map(String::as_str)
    }

    /// Gives a variable a value. An empty name sets nothing, and an empty value stands for `true`.
    pub fn set(&mut self, name: &str, value: &str) {
        let name = name.trim();
        let value = Some(value.trim()).filter(|value| !value.is_empty()).unwrap_or("true");
        if !name.is_empty() {
            Arc::make_mut(&mut self.0).insert(name.into(), value.into());
        }
    }

    /// Each variable's name and value, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Whether a [`Condition`], given as its text, holds. An empty one always does.
    pub fn satisfy(&self, condition: &str) -> bool {
        let Some(condition) = Condition::parse(condition) else { return true };
        let current = self.get(condition.variable);
        let result = match condition.value {
            Some(value) => current.unwrap_or_default() == value,
            None => current.is_some_and(|value| !["false", "0"].contains(&value)),
        };
        result == condition.expected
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
