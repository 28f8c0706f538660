use std::fmt;
use std::sync::Arc;

use glam::Vec3;

use crate::document::{Actor, Id, KeyType};

/// One value of a blackboard. Cloning it never allocates.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Datum {
    /// Nothing has been written, or a sum had no meaning. It equals nothing, and is false.
    #[default]
    Unset,
    Flag(bool),
    Number(f64),
    Text(Arc<str>),
    Vector(Vec3),
    /// With where they are, which the world keeps up to date.
    Actor(Id<Actor>, Vec3),
}

/// Three numbers, parted by semicolons as BehaviorTree.CPP has them, or by commas or spaces.
pub(crate) fn vector(text: &str) -> Option<Vec3> {
    let parts = text.trim_matches(['(', ')', ' ']).split([';', ',', ' ']).filter(|part| !part.is_empty());
    let numbers: Vec<f32> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
    Some(Vec3::from(<[f32; 3]>::try_from(numbers).ok()?)).filter(|own| own.is_finite())
}

impl Datum {
    /// Reads a value as a designer writes it. An actor is read as their name, for the world to find.
    pub fn parse(text: &str, holds: KeyType) -> Option<Self> {
        let word = super::tokens::narrowed(text.trim());
        let flag =
            || ["false", "true"].iter().position(|own| word.eq_ignore_ascii_case(own)).map(|at| Self::Flag(at == 1));
        let number = || word.parse().ok().filter(|own: &f64| own.is_finite());
        match holds {
            KeyType::Text => Some(Self::Text(text.into())),
            KeyType::Any | KeyType::Actor if word.is_empty() => Some(Self::Unset),
            KeyType::Any => flag().or_else(|| number().map(Self::Number)).or_else(|| Some(Self::Text(text.into()))),
            KeyType::Actor => Some(Self::Text(text.trim().into())),
            KeyType::Flag if ["", "0", "1"].contains(&word.as_str()) => Some(Self::Flag(word == "1")),
            KeyType::Flag => flag(),
            KeyType::Number => number().or(word.is_empty().then_some(0.0)).map(Self::Number),
            KeyType::Vector => vector(&word).or(word.is_empty().then_some(Vec3::ZERO)).map(Self::Vector),
        }
    }

    pub fn is_true(&self) -> bool {
        match self {
            Self::Flag(flag) => *flag,
            Self::Number(number) => *number != 0.0 && !number.is_nan(),
            _ => false,
        }
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Flag(flag) => Some(f64::from(*flag)),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    /// A vector, or where an actor is.
    pub fn place(&self) -> Option<Vec3> {
        if let Self::Vector(place) | Self::Actor(_, place) = self { Some(*place) } else { None }
    }

    pub fn actor(&self) -> Option<Id<Actor>> {
        if let Self::Actor(actor, _) = self { Some(*actor) } else { None }
    }

    /// Empty unless it is a text.
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    /// As `==` in a script has it.
    pub(crate) fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Actor(a, _), Self::Actor(b, _)) => a == b,
            (Self::Text(_), Self::Text(_)) | (Self::Vector(_), _) => self == other,
            _ => self.number().zip(other.number()).is_some_and(|(a, b)| (a - b).abs() < f64::from(f32::EPSILON)),
        }
    }

    pub(crate) fn fits(&self, holds: KeyType) -> bool {
        matches!(
            (self, holds),
            (_, KeyType::Any)
                | (Self::Unset | Self::Text(_) | Self::Actor(..), KeyType::Actor)
                | (Self::Flag(_), KeyType::Flag)
                | (Self::Number(_), KeyType::Number)
                | (Self::Text(_), KeyType::Text)
                | (Self::Vector(_), KeyType::Vector)
        )
    }
}

impl fmt::Display for Datum {
    /// To three decimals. An actor is shown by where they are, since only the world knows names.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => Ok(()),
            Self::Flag(flag) => flag.fmt(formatter),
            Self::Number(number) => ((number * 1000.0).round() / 1000.0 + 0.0).fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
            Self::Vector(place) | Self::Actor(_, place) => {
                let [x, y, z] = place.to_array().map(crate::base::rounded);
                write!(formatter, "{x};{y};{z}")
            }
        }
    }
}
