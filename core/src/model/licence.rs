use serde::Serialize;

/// Who made a model and what they allow, in words to show to the user.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Licence {
    pub authors: Vec<String>,
    /// The licence's name or address.
    pub name: String,
    /// Pairs of a subject and its rule, such as "Commercial use" and "Not allowed".
    pub terms: Vec<(&'static str, String)>,
}
