//! What a scene is played in front of.

use super::field::fields;
use super::{AssetKind, AssetPath, Unit};
use crate::color::Color;

fields! {
    /// The scenery, the sky and the ground.
    pub struct Set {
        #[serde(skip_serializing_if = "Option::is_none")]
        model: Option<AssetPath> = None
            => ("Scenery", "A model that stands round the actors, with its floor at a height of zero.", Unit::File(AssetKind::Model)),
        daylight: Color = Color::WHITE => ("Daylight", "Tints every cut's light, on the actors and the scenery alike."),
        tint: Color = Color::WHITE => ("Set tint", "Tints the scenery and the ground alone, so that the actors stand out."),
        lamps: f32 = 0.0 => ("Lamps", "Lights the scenery's materials whose names start with Lamp.", Unit::Amount, 0.0..=1.0),
        sky: Color = Color::hex(0x3f8fe8) => ("Sky", "The sky's colour overhead."),
        haze: Color = Color::hex(0x93cbf7) => ("Low sky", "The sky's colour a little above the horizon."),
        horizon: Color = Color::hex(0xe2f2fa) => ("Horizon", "The colour of the sky, and of distant ground, at the horizon."),
        clouds: f32 = 0.5 => ("Clouds", "How high the clouds are banked.", Unit::Amount, 0.0..=1.0),
        cloud_light: Color = Color::hex(0xfffdf8) => ("Cloud light", "The colour of the clouds' sunlit sides."),
        cloud_shade: Color = Color::hex(0xbdd3f0) => ("Cloud shade", "The colour of their other sides."),
        stars: f32 = 0.0 => ("Stars", "How bright the stars are.", Unit::Amount, 0.0..=1.0),
        orb: f32 = 0.0 => ("Sun or moon", "The size of a disc in the sky, with a glow round it.", Unit::Amount, 0.0..=1.0),
        orb_color: Color = Color::hex(0xfff6dc) => ("Its colour", "The colour of the sun or the moon."),
        orb_heading: f32 = 169.0 => ("Its heading", "Where it stands: 180 is behind the stage.", Unit::Degrees, -3600.0..=3600.0),
        orb_height: f32 = 8.0 => ("Its height", "How far it stands above the horizon.", Unit::Degrees, -10.0..=90.0),
        ground_shown: bool = true => ("Show ground", "Draws level ground at a height of zero."),
        ground: Color = Color::hex(0xc9c3b4) => ("Ground", "The ground's colour."),
        tiles: f32 = 0.4 => ("Tiles", "How clearly the ground shows its one-metre tiles.", Unit::Amount, 0.0..=1.0),
    }
}

impl Set {
    /// The times of day that have presets, in English.
    pub const TIMES: [&str; 3] = ["Noon", "Dusk", "Night"];

    /// The same place with the sky and the light of one of [`Self::TIMES`].
    #[must_use]
    pub fn at(&self, time: &str) -> Self {
        let Self { ground_shown, ground, tiles, .. } = *self;
        let noon = Self { model: self.model.clone(), ground_shown, ground, tiles, ..Self::default() };
        let painted = |colors: [u32; 8]| {
            let [daylight, tint, sky, haze, horizon, cloud_light, cloud_shade, orb_color] = colors.map(Color::hex);
            Self { daylight, tint, sky, haze, horizon, cloud_light, cloud_shade, orb_color, ..noon.clone() }
        };
        match time {
            "Dusk" => Self {
                lamps: 0.75,
                clouds: 0.35,
                orb: 0.6,
                orb_height: 6.5,
                ..painted([0xffecdc, 0xecd0d2, 0x4d56a8, 0xe892a0, 0xffcf8a, 0xffc99c, 0x9a6c9e, 0xfff0c0])
            },
            "Night" => Self {
                lamps: 1.0,
                clouds: 0.25,
                stars: 1.0,
                orb: 0.45,
                orb_height: 9.5,
                ..painted([0xd0d6f4, 0x8492c4, 0x0b1436, 0x1b2c62, 0x3d5590, 0x5468a4, 0x22305e, 0xf2f4ff])
            },
            _ => noon,
        }
    }

    /// Changes the scenery. It brings its own ground, and without it the plain ground returns.
    pub fn set_model(&mut self, model: Option<AssetPath>) {
        (self.ground_shown, self.model) = (model.is_none(), model);
    }
}
