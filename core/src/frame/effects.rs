//! The post effects of a frame.

use glam::Vec3;

use crate::base::Loaded;
use crate::document::{Fields, Post, Value};
use crate::model::Lut;

/// Texels across and down the noise that scratches are read from.
pub const FILM_NOISE_SIZE: usize = 64;

/// The post effects of one frame. By default, none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PostEffects {
    /// The amount and the parameters of each effect.
    pub settings: Post,
    /// The colour grade. `None` when there is none, or it could not be read.
    pub lut: Option<Loaded<Lut>>,
    /// The point that stays sharp.
    pub focus: Vec3,
    /// Seeds the grain.
    pub frame: i64,
}

impl PostEffects {
    /// Whether the picture is changed at all.
    pub fn any(&self) -> bool {
        let mut amounts = Post::FIELDS.iter().filter(|field| (field.default)() == Value::Number(0.0));
        amounts.any(|field| self.settings.get(field.name) != Some(Value::Number(0.0))) || self.active_lut().is_some()
    }

    /// The colour grade, if it has any weight.
    pub fn active_lut(&self) -> Option<&Loaded<Lut>> {
        self.lut.as_ref().filter(|_| self.settings.lut_weight > 0.0)
    }

    /// Each number and colour of the settings by name, in a fixed order: one component, or three in sRGB.
    pub fn parameters(&self) -> impl Iterator<Item = (&'static str, Vec<f32>)> + '_ {
        Post::FIELDS.iter().filter_map(|field| match self.settings.get(field.name)? {
            Value::Number(number) => Some((field.name, vec![number])),
            Value::Color(color) => Some((field.name, color.0.map(|channel| f32::from(channel) / 255.0).into())),
            _ => None,
        })
    }
}

/// A texel of the repeating noise that scratches are read from, from zero to one.
pub fn film_noise(column: i64, row: i64) -> f32 {
    let texel = (row.rem_euclid(FILM_NOISE_SIZE as i64) * FILM_NOISE_SIZE as i64
        + column.rem_euclid(FILM_NOISE_SIZE as i64)) as u32;
    let bits = (0..3).fold(texel + 1, |bits, _| (bits ^ (bits >> 15)).wrapping_mul(0x9e37_79b1));
    (bits >> 16) as f32 / 65535.0
}
