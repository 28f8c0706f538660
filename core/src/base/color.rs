//! Display colours, and the sRGB transfer curve.

use crate::base::Message;
use crate::base::message::common;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// An sRGB colour, saved as `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Color(pub [u8; 3]);

impl Color {
    /// Full red, green and blue.
    pub const WHITE: Self = Self([255; 3]);

    /// The colour that `0xrrggbb` spells.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// Red, green and blue as amounts of light, from zero to one.
    pub fn to_linear(self) -> Vec3 {
        Vec3::from(self.0.map(|channel| decode_srgb(f32::from(channel) / 255.0)))
    }
}

impl From<Color> for String {
    fn from(Color([red, green, blue]): Color) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl TryFrom<String> for Color {
    type Error = Message;

    fn try_from(text: String) -> Result<Self, Message> {
        text.strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self::hex)
            .ok_or_else(|| common::not_a_color(&text))
    }
}

/// An sRGB channel from zero to one, as an amount of light.
pub fn decode_srgb(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

/// An amount of light from zero to one, as an sRGB channel.
pub fn encode_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}
