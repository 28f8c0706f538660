//! What Koma has to say, as values. A [`Message`] is a stable code with named arguments, and becomes words only when it
//! is shown, through a crate's Fluent [`Catalog`].

mod argument;
mod catalog;
pub mod common;
mod label;
mod refusal;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

pub use argument::{Argument, Decimal};
pub use catalog::{Catalog, Locale, Phrasebook};
pub use label::Label;
pub(crate) use refusal::refuse;
pub use refusal::take_refusal;

/// Declares messages, each as a function that makes it from typed arguments.
///
/// The literal is the message's code, and its id in the crate's catalogues. The parameters are its variables there.
///
/// ```
/// use koma_core::base::message::Catalog;
///
/// static CATALOG: Catalog = Catalog::new("no-cut = there is no cut { $number }", "no-cut = カット{ $number }がありません");
///
/// koma_core::messages! {
///     in CATALOG;
///     fn no_cut(number: usize) = "no-cut";
/// }
///
/// assert_eq!(no_cut(3).to_string(), "there is no cut 3");
/// ```
#[macro_export]
macro_rules! messages {
    (in $catalog:path; $($(#[$attribute:meta])* $visibility:vis fn $name:ident($($parameter:ident: $type:ty),*) = $code:literal;)*) => {
        $($(#[$attribute])* $visibility fn $name($($parameter: $type),*) -> $crate::base::Message {
            let arguments = vec![$((stringify!($parameter), $parameter.into())),*];
            $crate::base::Message::new($crate::base::Label::new(&$catalog, $code), arguments)
        })*
    };
}

/// Something to tell a user, in no language yet. `Display` gives it in English. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message(Arc<Parts>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Parts {
    label: Label,
    arguments: Vec<(&'static str, Argument)>,
    /// Innermost first.
    places: Vec<Argument>,
}

impl Message {
    /// Prefer [`messages!`], whose declarations the compiler and the tests check.
    pub fn new(label: Label, arguments: Vec<(&'static str, Argument)>) -> Self {
        Self(Arc::new(Parts { label, arguments, places: Vec::new() }))
    }

    /// Words that are not Koma's, such as another library's error. They are the same in every language.
    pub fn verbatim(text: impl fmt::Display) -> Self {
        common::verbatim(&text.to_string())
    }

    /// Names the kind of message, whatever its arguments, places and wording.
    pub fn code(&self) -> &'static str {
        self.0.label.id()
    }

    /// The value of one of the message's variables.
    pub fn argument(&self, name: &str) -> Option<&Argument> {
        self.0.arguments.iter().find(|(known, _)| *known == name).map(|(_, argument)| argument)
    }

    /// Says where the message applies, as in "line 3: …". The place that is added last is shown first.
    pub fn at(mut self, place: impl Into<Argument>) -> Self {
        Arc::make_mut(&mut self.0).places.push(place.into());
        self
    }

    /// Undoes the last [`Self::at`].
    pub fn without_outer_place(mut self) -> Self {
        Arc::make_mut(&mut self.0).places.pop();
        self
    }

    /// Replaces control characters, since words quoted from a file must not reach a terminal as a control sequence.
    pub fn printable(mut self) -> Self {
        let parts = Arc::make_mut(&mut self.0);
        for argument in parts.arguments.iter_mut().map(|(_, argument)| argument).chain(&mut parts.places) {
            argument.make_printable();
        }
        self
    }

    /// The message in words.
    pub fn text(&self, locale: Locale) -> String {
        self.format(locale, None)
    }

    /// The same, with the wording of `overrides` for the message and its parts wherever that has one.
    pub fn text_with(&self, locale: Locale, overrides: &Phrasebook) -> String {
        self.format(locale, Some(overrides))
    }

    fn format(&self, locale: Locale, overrides: Option<&Phrasebook>) -> String {
        let Parts { label, arguments, places } = &*self.0;
        let mut values = fluent_bundle::FluentArgs::with_capacity(arguments.len());
        for (name, argument) in arguments {
            values.set(*name, argument.to_fluent(locale, overrides));
        }
        let mut text = String::new();
        for place in places.iter().rev() {
            text += &place.format(locale, overrides);
            text += ": ";
        }
        let overridden = overrides.and_then(|phrasebook| phrasebook.format(label.id(), &values));
        text + &overridden.unwrap_or_else(|| label.format(locale, &values))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text(Locale::English))
    }
}

impl std::error::Error for Message {}

impl From<Label> for Message {
    fn from(label: Label) -> Self {
        Self::new(label, Vec::new())
    }
}

/// An error, or anything else that can be told to a user in their own language.
pub trait ToMessage {
    /// What to tell them.
    fn to_message(&self) -> Message;

    /// The same in words.
    fn localized(&self, locale: Locale) -> String {
        self.to_message().text(locale)
    }
}

impl ToMessage for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }
}

impl<T: ToMessage + ?Sized> ToMessage for &T {
    fn to_message(&self) -> Message {
        T::to_message(self)
    }

    fn localized(&self, locale: Locale) -> String {
        T::localized(self, locale)
    }
}
