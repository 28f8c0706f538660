//! The values of described fields.

use glam::Vec3;

use super::{Actor, AssetPath, Destination, FieldRange, Id, Target};
use crate::base::color::Color;
use crate::base::time::FrameRate;

/// The content of any described field, for code that handles all fields alike.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A real number.
    Number(f32),
    /// A whole number, such as a count or a frame.
    Whole(i32),
    /// On or off.
    Flag(bool),
    /// A position, a rotation in degrees or a size.
    Vector(Vec3),
    /// A colour in sRGB.
    Color(Color),
    /// Words, or the name of something.
    Text(String),
    /// A scene's frame rate.
    Rate(FrameRate),
    /// An asset's path, if one has been chosen.
    File(Option<AssetPath>),
    /// An index into the field's options.
    Choice(usize),
    /// An actor of the scene, or nobody.
    Actor(Option<Id<Actor>>),
    /// What an actor looks at.
    Target(Target),
    /// Where the story goes.
    Destination(Destination),
}

/// A type that a described field can have.
pub trait FieldType: Clone {
    /// The value as any field's.
    fn to_value(&self) -> Value;

    /// The reverse. `None` for a value of another type.
    fn from_value(value: Value) -> Option<Self>;

    /// The value between two keys. A type that has no in-between holds the first.
    fn between(&self, _next: &Self, _amount: f32) -> Self {
        self.clone()
    }

    /// An ease that overshoots must not take a value out of its field's range.
    fn within(self, _range: FieldRange) -> Self {
        self
    }
}

macro_rules! field_type {
    ($type:ty, $variant:ident $(, $between:expr $(, $within:expr)?)?) => {
        impl FieldType for $type {
            fn to_value(&self) -> Value {
                Value::$variant(self.clone())
            }

            fn from_value(value: Value) -> Option<Self> {
                match value {
                    Value::$variant(value) => Some(value),
                    _ => None,
                }
            }

            $(fn between(&self, next: &Self, amount: f32) -> Self {
                $between(*self, *next, amount)
            }

            $(fn within(self, range: FieldRange) -> Self {
                $within(self, range.min, range.max)
            })?)?
        }
    };
}

field_type!(f32, Number, mix, f32::clamp);
field_type!(i32, Whole);
field_type!(bool, Flag);
field_type!(Vec3, Vector, mix_vectors, |vector: Vec3, min, max| vector.map(|part| part.clamp(min, max)));
field_type!(Color, Color, mix_colors);
field_type!(String, Text);
field_type!(FrameRate, Rate);
field_type!(Option<AssetPath>, File);
field_type!(Option<Id<Actor>>, Actor);
field_type!(Target, Target);
field_type!(Destination, Destination);

/// Declares an enum that a described field can hold, with a label for each option.
macro_rules! choice {
    ($(#[$doc:meta])* pub enum $name:ident { $($option:ident $label:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(#[doc = concat!("\"", $label, "\" in the editor.")] $option,)*
        }

        impl $name {
            /// Every option, in order.
            pub const ALL: &[Self] = &[$(Self::$option,)*];
            /// Each option's name in the interface.
            pub const LABELS: &[crate::base::Label] = &[$(label!($label),)*];
            /// Each option's name in files.
            pub const NAMES: &[&str] = &[$(stringify!($option),)*];

            /// Its name in files.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// Its name in the interface.
            pub fn label(self) -> crate::base::Label {
                Self::LABELS[self as usize]
            }
        }

        impl crate::document::value::FieldType for $name {
            fn to_value(&self) -> crate::document::Value {
                crate::document::Value::Choice(*self as usize)
            }

            fn from_value(value: crate::document::Value) -> Option<Self> {
                let crate::document::Value::Choice(index) = value else { return None };
                Self::ALL.get(index).copied()
            }
        }
    };
}
pub(super) use choice;

/// Exact when both ends are equal, so that a value held between two keys does not shimmer.
fn mix(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

fn mix_vectors(from: Vec3, to: Vec3, amount: f32) -> Vec3 {
    from + (to - from) * amount
}

fn mix_colors(Color(from): Color, Color(to): Color, amount: f32) -> Color {
    Color(std::array::from_fn(|at| mix(from[at].into(), to[at].into(), amount).round() as u8))
}
