//! Texts that have no arguments.

use std::fmt;
use std::hash::{Hash, Hasher};

use fluent_bundle::FluentArgs;

use super::{Catalog, Locale, Message, ToMessage};

/// A text with no arguments, such as a field's name, by its id in a catalogue. `Display` gives it in English.
#[derive(Clone, Copy)]
pub struct Label {
    catalog: &'static Catalog,
    id: &'static str,
}

impl Label {
    /// `id` is a Fluent message's, or `message.attribute`.
    pub const fn new(catalog: &'static Catalog, id: &'static str) -> Self {
        Self { catalog, id }
    }

    /// What the catalogue knows it by.
    pub fn id(self) -> &'static str {
        self.id
    }

    /// The label in words, with nothing formatted or allocated. An id that the catalogue lacks is shown as it is.
    pub fn text(self, locale: Locale) -> &'static str {
        self.catalog.plain(self.id, locale).unwrap_or(self.id)
    }

    /// For files and reports that are always in English.
    pub fn english(self) -> &'static str {
        self.text(Locale::English)
    }

    pub(super) fn format(self, locale: Locale, arguments: &FluentArgs) -> String {
        self.catalog.phrasebook(locale).format(self.id, arguments).unwrap_or_else(|| self.id.into())
    }
}

impl ToMessage for Label {
    fn to_message(&self) -> Message {
        Message::from(*self)
    }

    fn localized(&self, locale: Locale) -> String {
        self.text(locale).into()
    }
}

// No two catalogues share an id, so the id alone tells labels apart.
impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Label {}

impl Hash for Label {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.id)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.english())
    }
}
