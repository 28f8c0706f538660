//! The terms of use that a model's file states.

use super::Model;
use crate::base::{Label, Message};

/// Who made a model and what they allow, in words to show to the user.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Licence {
    /// The model's makers.
    pub authors: Vec<String>,
    /// The licence's name or address.
    pub name: Option<Message>,
    /// Pairs of a subject and its rule, such as "Commercial use" and "Not allowed".
    pub terms: Vec<(Label, Message)>,
    /// Whether a work that shows the model must credit its makers.
    pub needs_credit: bool,
    /// Whether the model's file may not be passed on.
    pub forbids_redistribution: bool,
    /// What a credit must give beside the authors and the licence: a copyright notice, third parties, addresses.
    pub notices: Vec<String>,
}

impl Licence {
    /// The terms that decide whether a model can be used at all.
    pub fn decisive_terms(&self) -> impl Iterator<Item = &(Label, Message)> {
        self.terms.iter().filter(|(subject, rule)| {
            let limits_users =
                *subject == label!("licence-who-may-use-it") && *rule != label!("licence-everyone").into();
            limits_users || [label!("licence-commercial-use"), label!("licence-credit")].contains(subject)
        })
    }
}

impl Model {
    /// The model's credit as one row of text, if its licence asks for one.
    pub fn credit(&self) -> Option<String> {
        let licence = self.licence.as_ref().filter(|licence| licence.needs_credit)?;
        let title = match licence.authors.join(", ") {
            authors if authors.is_empty() => self.name.clone(),
            authors => format!("{} / {authors}", self.name),
        };
        let name = licence.name.as_ref().map(Message::to_string).unwrap_or_default();
        let parts = [&title, &name].into_iter().chain(&licence.notices).filter(|part| !part.is_empty());
        let row = parts.map(String::as_str).collect::<Vec<_>>().join(" / ");
        Some(row.replace(char::is_control, " "))
    }

    /// Whether the model states that its file may not be passed on.
    pub fn forbids_redistribution(&self) -> bool {
        self.licence.as_ref().is_some_and(|licence| licence.forbids_redistribution)
    }
}
