use glam::Vec3;

use super::AssetPath;
use crate::color::Color;
use crate::time::FrameRate;

/// The content of any described field, for code that handles all fields alike.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    Number(f32),
    Whole(i32),
    Flag(bool),
    Vector(Vec3),
    Color(Color),
    Text(String),
    Rate(FrameRate),
    File(Option<AssetPath>),
}

/// A type that a described field can have.
pub trait FieldType: Clone {
    fn to_value(&self) -> Value;

    /// `None` for a value of another type.
    fn from_value(value: Value) -> Option<Self>;

    /// The value between two keys. A type that has no in-between holds the first.
    fn between(&self, _next: &Self, _amount: f32) -> Self {
        self.clone()
    }
}

macro_rules! field_type {
    ($type:ty, $variant:ident $(, $between:expr)?) => {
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
            })?
        }
    };
}

field_type!(f32, Number, mix);
field_type!(i32, Whole);
field_type!(bool, Flag);
field_type!(Vec3, Vector, mix_vectors);
field_type!(Color, Color, mix_colors);
field_type!(String, Text);
field_type!(FrameRate, Rate);
field_type!(Option<AssetPath>, File);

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
