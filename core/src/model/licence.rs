//! The terms of use that a model's file states.

use serde::Serialize;

use super::Model;

/// Who made a model and what they allow, in words to show to the user.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Licence {
    /// The model's makers.
    pub authors: Vec<String>,
    /// The licence's name or address.
    pub name: String,
    /// Pairs of a subject and its rule, such as "Commercial use" and "Not allowed".
    pub terms: Vec<(&'static str, String)>,
    /// Whether a work that shows the model must credit its makers.
    pub needs_credit: bool,
    /// Whether the model's file may not be passed on.
    pub forbids_redistribution: bool,
    /// What a credit must give beside the authors and the licence: a copyright notice, third parties, addresses.
    pub notices: Vec<String>,
}

impl Model {
    /// The model's credit as one row of text, if its licence asks for one.
    pub fn credit(&self) -> Option<String> {
        let licence = self.licence.as_ref().filter(|licence| licence.needs_credit)?;
        let title = match licence.authors.join(", ") {
            authors if authors.is_empty() => self.name.clone(),
            authors => format!("{} / {authors}", self.name),
        };
        let parts = [&title, &licence.name].into_iter().chain(&licence.notices).filter(|part| !part.is_empty());
        let row = parts.map(String::as_str).collect::<Vec<_>>().join(" / ");
        Some(row.replace(char::is_control, " "))
    }

    /// Whether the model states that its file may not be passed on.
    pub fn forbids_redistribution(&self) -> bool {
        self.licence.as_ref().is_some_and(|licence| licence.forbids_redistribution)
    }
}
