//! The values that a message holds.

use std::fmt;
use std::path::{Path, PathBuf};

use fluent_bundle::FluentValue;
use fluent_bundle::types::FluentNumber;

use super::{Label, Locale, Message, Phrasebook};

/// A value in a message. `Display` gives it in English.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    /// A user's words or another library's, which are never translated.
    Text(String),
    /// The digits that are shown. A catalogue may choose a plural by them.
    Number(String),
    /// A file or a folder.
    Path(PathBuf),
    /// A phrase, which is shown in the language of the message around it.
    Message(Message),
    /// Shown with the language's comma between its items.
    List(Vec<Argument>),
}

/// A number to show with a fixed count of decimals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    value: f64,
    decimals: usize,
}

impl Decimal {
    /// `value` is rounded, or padded with zeros, to `decimals` places.
    pub fn new(value: impl Into<f64>, decimals: usize) -> Self {
        Self { value: value.into(), decimals }
    }
}

impl Argument {
    /// The value in words.
    pub fn text(&self, locale: Locale) -> String {
        self.format(locale, None)
    }

    /// See [`Message::printable`].
    pub(crate) fn make_printable(&mut self) {
        match self {
            Self::Text(text) => *text = text.replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}"),
            Self::Path(path) => {
                *self = Self::Text(path.display().to_string());
                self.make_printable();
            }
            Self::Message(message) => *message = message.clone().printable(),
            Self::List(items) => items.iter_mut().for_each(Self::make_printable),
            Self::Number(_) => {}
        }
    }

    pub(super) fn format(&self, locale: Locale, overrides: Option<&Phrasebook>) -> String {
        match self {
            Self::Text(text) | Self::Number(text) => text.clone(),
            Self::Path(path) => path.display().to_string(),
            Self::Message(message) => message.format(locale, overrides),
            Self::List(items) => {
                let texts: Vec<String> = items.iter().map(|item| item.format(locale, overrides)).collect();
                texts.join(locale.comma())
            }
        }
    }

    pub(super) fn to_fluent(&self, locale: Locale, overrides: Option<&Phrasebook>) -> FluentValue<'static> {
        // Fluent holds a number as an `f64`, and its plural rules as two `u64`s. One that would not fit goes as text.
        const MOST_DIGITS: usize = 15;
        if let Self::Number(digits) = self
            && digits.len() <= MOST_DIGITS
            && let Ok(number) = digits.parse::<FluentNumber>()
            && number.value.is_finite()
        {
            return number.into();
        }
        self.format(locale, overrides).into()
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text(Locale::English))
    }
}

macro_rules! arguments_from {
    ($($($type:ty),+ => |$value:ident| $argument:expr;)*) => {
        $($(impl From<$type> for Argument {
            fn from($value: $type) -> Self {
                $argument
            }
        })+)*
    };
}

arguments_from! {
    &str, &String, char => |text| Self::Text(text.to_string());
    String => |text| Self::Text(text);
    u8, u16, u32, u64, usize, i32, i64, f32, f64 => |number| Self::Number(number.to_string());
    Decimal => |number| Self::Number(format!("{:.*}", number.decimals, number.value));
    &Path => |path| Self::Path(path.to_owned());
    Message => |message| Self::Message(message);
    &Message => |message| Self::Message(message.clone());
    Label => |label| Self::Message(label.into());
}

impl<T: Into<Argument>> From<Vec<T>> for Argument {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
