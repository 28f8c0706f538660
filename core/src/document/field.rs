//! Each field is described once, by [`fields!`]. That gives its inspector row, its keys and its checks.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Visitor};

use super::{AssetKind, Value, messages};
use crate::base::Label;
use crate::base::message::refuse;

/// What a number measures, or what a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A number with no unit to show, or no number.
    None,
    /// A whole number of things.
    Count,
    /// Times a second.
    Hertz,
    /// A length in the world.
    Metres,
    /// A lens's focal length.
    Millimetres,
    /// An angle.
    Degrees,
    /// A time in the scene's frames, which is converted when the frame rate changes.
    Frames,
    /// A time that does not depend on the frame rate.
    Seconds,
    /// A size of a picture.
    Pixels,
    /// A whole number of poses a second.
    PerSecond,
    /// A speed of turning.
    DegreesPerSecond,
    /// Hundredths of some length.
    Percent,
    /// A gain in loudness.
    Decibels,
    /// A multiplier.
    Times,
    /// A share of the field's range, best set with a slider.
    Amount,
    /// Text of several lines.
    Paragraph,
    /// The path of an asset of that kind.
    File(AssetKind),
    /// A share of the picture's height.
    Share,
    /// The labels of the options.
    Choice(&'static [Label]),
}

/// The values that a number, or each of a vector's, may have. Unlike a `RangeInclusive`, it is `Copy`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldRange {
    /// The least.
    pub min: f32,
    /// The most.
    pub max: f32,
}

/// The description of one field of a saved type.
#[derive(Debug)]
pub struct Field {
    /// The field's name, as in the project file.
    pub name: &'static str,
    /// Its name in the inspector.
    pub label: Label,
    /// Its tooltip.
    pub help: Label,
    /// What it measures or holds.
    pub unit: Unit,
    /// What it is clamped to.
    pub range: FieldRange,
    /// Makes the value that it has when a file leaves it out.
    pub default: fn() -> Value,
}

impl Field {
    /// The nearest value that the field may hold. What is not a number gives the default.
    pub fn clamp(&self, value: Value) -> Value {
        let FieldRange { min, max } = self.range;
        match value {
            Value::Number(number) if !number.is_nan() => Value::Number(number.clamp(min, max)),
            Value::Vector(vector) if !vector.is_nan() => Value::Vector(vector.map(|part| part.clamp(min, max))),
            Value::Whole(number) => Value::Whole(number.clamp(min as i32, max as i32)),
            Value::Rate(rate) if (min..=max).contains(&(rate.per_second() as f32)) => value,
            Value::Number(_) | Value::Vector(_) | Value::Rate(_) => (self.default)(),
            other => other,
        }
    }

    pub(crate) fn check<E: de::Error>(&self, value: Value) -> Result<(), E> {
        if self.clamp(value.clone()) == value {
            return Ok(());
        }
        Err(E::custom(refuse(messages::field_out_of_range(self.name, self.range.min, self.range.max))))
    }
}

/// A saved type with described fields.
pub trait Fields {
    /// The described fields, in the order of their declaration.
    fn fields(&self) -> &'static [Field];

    /// A field's value. `None` for an unknown name.
    fn get(&self, name: &str) -> Option<Value>;

    /// Sets a field, clamped to its range. An unknown name or a value of another type changes nothing.
    fn set(&mut self, name: &str, value: Value);

    /// A field's description, by its name.
    fn field(&self, name: &str) -> Option<&'static Field> {
        self.fields().iter().find(|field| field.name == name)
    }
}

/// Declares a saved type. A field followed by `=> (id, unit, range)` is described; unit and range are optional.
/// `id` is its entry in `locales/*/fields.ftl`, which gives its label and its `.help`. The English help is its doc comment too.
///
/// With `keyed as Name`, it also declares a type with a [`super::Track`] for each field.
macro_rules! fields {
    ($(#[$doc:meta])* pub struct $name:ident keyed as $tracks:ident {
        $($field:ident: $type:ty = $default:expr => $description:tt,)*
    }) => {
        fields! { $(#[$doc])* pub struct $name { $($field: $type = $default => $description,)* } }

        #[doc = concat!("What a cut sets of a [`", stringify!($name), "`].")]
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
        pub struct $tracks {
            $(#[serde(skip_serializing_if = "crate::document::field::is_default")]
            #[doc = concat!("The track of [`", stringify!($name), "::", stringify!($field), "`].")]
            pub $field: crate::document::Track<$type>,)*
        }

        impl $tracks {
            /// Overwrites the fields that these tracks set.
            pub(crate) fn apply(&self, time: crate::base::time::Ticks, values: &mut $name) {
                let mut ranges = $name::FIELDS.iter().map(|field| field.range);
                $(if let (Some(value), Some(range)) = (self.$field.sample(time), ranges.next()) {
                    values.$field = crate::document::value::FieldType::within(value, range);
                })*
            }
        }

        impl crate::document::track::Tracks for $tracks {
            fn tracks(&self) -> Vec<(&str, &dyn crate::document::AnyTrack)> {
                vec![$((stringify!($field), &self.$field),)*]
            }

            fn edit(&mut self, name: &str, change: &mut dyn FnMut(&mut dyn crate::document::AnyTrack)) {
                $(if name == stringify!($field) {
                    change(&mut self.$field);
                })*
            }
        }

        fields!(@read $tracks, $name, |tracks, field| { $($field => {
            for value in crate::document::AnyTrack::values(&tracks.$field) {
                field.map_or(Ok(()), |field| field.check(value))?;
            }
        })* });
    };

    ($(#[$doc:meta])* $visibility:vis struct $name:ident {
        $($(#[$attribute:meta])* $field:ident: $type:ty = $default:expr
            $(=> ($id:literal $(, $unit:expr $(, $range:expr)?)?))?,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        $visibility struct $name {
            $($(#[doc = include_str!(concat!(env!("OUT_DIR"), "/", $id, ".help"))])? $(#[$attribute])* $visibility $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            /// The described fields, in the order of their declaration.
            $visibility const FIELDS: &'static [crate::document::Field] = &[$($(crate::document::Field {
                name: stringify!($field),
                label: label!($id),
                help: label!(concat!($id, ".help")),
                unit: fields!(@or crate::document::Unit::None $(, $unit)?),
                range: {
                    let range: std::ops::RangeInclusive<f32> = fields!(@or f32::MIN..=f32::MAX $($(, $range)?)?);
                    crate::document::FieldRange { min: *range.start(), max: *range.end() }
                },
                default: || <$type as crate::document::value::FieldType>::to_value(&$default),
            },)?)*];
        }

        #[allow(unused_variables, reason = "a type may have no described field")]
        impl crate::document::Fields for $name {
            fn fields(&self) -> &'static [crate::document::Field] {
                Self::FIELDS
            }

            fn get(&self, name: &str) -> Option<crate::document::Value> {
                $($(if name == fields!(@or $id, stringify!($field)) {
                    return Some(crate::document::value::FieldType::to_value(&self.$field));
                })?)*
                None
            }

            fn set(&mut self, name: &str, value: crate::document::Value) {
                let Some(value) = self.field(name).map(|field| field.clamp(value)) else { return };
                $($(if name == fields!(@or $id, stringify!($field))
                    && let Some(value) = crate::document::value::FieldType::from_value(value.clone())
                {
                    self.$field = value;
                })?)*
            }
        }

        fields!(@read $name, $name, |values, field| { $($field => {
            if let Some((field, value)) = field.zip(crate::document::Fields::get(values, stringify!($field))) {
                field.check(value)?;
            }
        })* });
    };

    // Each field is checked as it is read, so that an error has the field's own line.
    (@read $name:ident, $described:ident, |$this:ident, $description:ident| { $($field:ident => $check:block)* }) => {
        impl crate::document::field::ReadFields for $name {
            const NAME: &'static str = stringify!($name);
            const NAMES: &'static [&'static str] = &[$(stringify!($field),)*];

            fn read<'de, A: serde::de::MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<(), A::Error> {
                let $this = self;
                let $description = $described::FIELDS.iter().find(|field| field.name == name);
                $(if name == stringify!($field) {
                    $this.$field = map.next_value()?;
                    $check
                })*
                Ok(())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                crate::document::field::read_fields(deserializer)
            }
        }
    };

    (@or $fallback:expr) => { $fallback };
    (@or $fallback:expr, $given:expr) => { $given };
}
pub(crate) use fields;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn is_true(flag: &bool) -> bool {
    *flag
}

pub(crate) trait ReadFields: Default {
    const NAME: &'static str;
    const NAMES: &'static [&'static str];

    fn read<'de, A: MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<(), A::Error>;
}

/// Absent fields keep their defaults. Unknown and repeated ones are refused, since saving would drop them.
pub(crate) fn read_fields<'de, T: ReadFields, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_struct(T::NAME, T::NAMES, StructVisitor(PhantomData))
}

struct StructVisitor<T>(PhantomData<T>);

impl<'de, T: ReadFields> Visitor<'de> for StructVisitor<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "struct {}", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let mut value = T::default();
        let mut seen = Vec::with_capacity(T::NAMES.len());
        while let Some(name) = map.next_key_seed(OneOf(T::NAMES))? {
            if seen.contains(&name) {
                return Err(de::Error::duplicate_field(name));
            }
            seen.push(name);
            value.read(name, &mut map)?;
        }
        Ok(value)
    }
}

/// Reads a field's name.
struct OneOf(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for OneOf {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for OneOf {
    type Value = &'static str;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a field's name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        self.0.iter().copied().find(|known| *known == name).ok_or_else(|| E::unknown_field(name, self.0))
    }
}
