//! What a scene is played in front of.

use glam::Vec3;

use super::field::fields;
use super::{Actor, AssetKind, AssetPath, Id, Scene, SetLayout, Shared, Unit};
use crate::base::color::Color;

/// Metres that the rooms behind windows go back at a time of day, unless the set says.
const ROOM_DEPTH: f32 = 2.4;

fields! {
    /// The scenery, the sky and the ground.
    pub struct Set {
        /// A variant's name, by which cuts call for it.
        #[serde(skip_serializing_if = "String::is_empty")]
        name: String = String::new(),
        /// The props and crowds that it leaves out.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        without: Vec<Id<Actor>> = Vec::new(),
        #[serde(skip_serializing_if = "Option::is_none")]
        model: Option<AssetPath> = None
            => ("set-model", Unit::File(AssetKind::Model)),
        /// Where the scenery stands, and its marks. A variant with the scene's own scenery has the scene's layout.
        #[serde(skip_serializing_if = "super::field::is_default")]
        layout: Shared<SetLayout> = Shared::default(),
        daylight: Color = Color::WHITE => ("set-daylight"),
        tint: Color = Color::WHITE => ("set-tint"),
        lamps: f32 = 0.0 => ("set-lamps", Unit::Amount, 0.0..=1.0),
        sky: Color = Color::hex(0x3f8fe8) => ("set-sky"),
        haze: Color = Color::hex(0x93cbf7) => ("set-haze"),
        horizon: Color = Color::hex(0xe2f2fa) => ("set-horizon"),
        clouds: f32 = 0.5 => ("set-clouds", Unit::Amount, 0.0..=1.0),
        cloud_light: Color = Color::hex(0xfffdf8) => ("set-cloud-light"),
        cloud_shade: Color = Color::hex(0xbdd3f0) => ("set-cloud-shade"),
        stars: f32 = 0.0 => ("set-stars", Unit::Amount, 0.0..=1.0),
        orb: f32 = 0.0 => ("set-orb", Unit::Amount, 0.0..=1.0),
        orb_color: Color = Color::hex(0xfff6dc) => ("set-orb-color"),
        orb_heading: f32 = 169.0 => ("set-orb-heading", Unit::Degrees, -3600.0..=3600.0),
        orb_height: f32 = 8.0 => ("set-orb-height", Unit::Degrees, -10.0..=90.0),
        ground_shown: bool = true => ("set-ground-shown"),
        ground: Color = Color::hex(0xc9c3b4) => ("set-ground"),
        tiles: f32 = 0.4 => ("set-tiles", Unit::Amount, 0.0..=1.0),
        lut: Option<AssetPath> = None => ("set-lut", Unit::File(AssetKind::Lut)),
        lut_weight: f32 = 1.0 => ("set-lut-weight", Unit::Amount, 0.0..=1.0),
        fog: f32 = 0.0 => ("set-fog", Unit::Amount, 0.0..=0.99),
        fog_color: Color = Color::hex(0xdfeaf2) => ("set-fog-color"),
        fog_start: f32 = 6.0 => ("set-fog-start", Unit::Metres, 0.0..=1e4),
        fog_depth: f32 = 30.0 => ("set-fog-depth", Unit::Metres, 0.1..=1e4),
        cloud_shadows: f32 = 0.0 => ("set-cloud-shadows", Unit::Amount, 0.0..=1.0),
        cloud_shadow_color: Color = Color::hex(0xb4b9dc) => ("set-cloud-shadow-color"),
        cloud_size: f32 = 9.0 => ("set-cloud-size", Unit::Metres, 0.1..=1e4),
        cloud_speed: Vec3 = Vec3::new(0.9, 0.0, 0.3) => ("set-cloud-speed", Unit::None, -1e3..=1e3),
        room_depth: f32 = 0.0 => ("set-room-depth", Unit::Metres, 0.0..=1000.0),
        room: Option<AssetPath> = None => ("set-room", Unit::File(AssetKind::CubeMap)),
        window: Option<AssetPath> = None => ("set-window", Unit::File(AssetKind::Image)),
        picture: Option<AssetPath> = None => ("set-picture", Unit::File(AssetKind::Image)),
        panorama: bool = false => ("set-panorama"),
    }
}

fields! {
    /// How a cut has its scene's set.
    pub struct Scenery keyed as SceneryTracks {
        variant: String = String::new() => ("scenery-variant"),
        fog: f32 = 1.0 => ("scenery-fog", Unit::Amount, 0.0..=2.0),
        cloud_shadows: f32 = 1.0 => ("scenery-cloud-shadows", Unit::Amount, 0.0..=2.0),
        lamps: f32 = 1.0 => ("scenery-lamps", Unit::Amount, 0.0..=1.0),
        grade: f32 = 1.0 => ("scenery-grade", Unit::Amount, 0.0..=1.0),
    }
}

impl Scene {
    /// The set as a cut has it. A variant that is neither the scene's nor a time of day gives the scene's own set.
    pub fn set_for(&self, scenery: &Scenery) -> Set {
        let variant = self.variants.iter().find(|variant| variant.name == scenery.variant).cloned();
        let time = || {
            let mut set = Set::TIMES.contains(&scenery.variant.as_str()).then(|| self.set.at(&scenery.variant))?;
            // Scenery that is only a picture is taken to be seen from outside.
            if !self.solid && set.room_depth == 0.0 && matches!(set.model, Some(AssetPath::File(_))) {
                set.room_depth = ROOM_DEPTH;
            }
            Some(set)
        };
        let set = variant.or_else(time).unwrap_or_else(|| self.set.clone());
        Set {
            layout: if set.model == self.set.model { self.set.layout.clone() } else { set.layout },
            fog: (set.fog * scenery.fog).min(0.99),
            cloud_shadows: (set.cloud_shadows * scenery.cloud_shadows).min(1.0),
            lamps: set.lamps * scenery.lamps,
            lut_weight: set.lut_weight * scenery.grade,
            ..set
        }
    }
}

impl Set {
    /// The times of day that have presets, in English.
    pub const TIMES: [&str; 3] = ["Noon", "Dusk", "Night"];

    /// The same place with the sky and the light of one of [`Self::TIMES`].
    #[must_use]
    pub fn at(&self, time: &str) -> Self {
        let Self { name, without, model, layout, ground_shown, ground, tiles, room, window, picture, panorama, .. } =
            self.clone();
        // Plain ground has no windows, and the tavern no sky.
        let is_outdoors = model.is_some() && model != Some(AssetPath::Builtin("tavern".into()));
        // A model from elsewhere may be an interior, whose windows and sills must not show rooms.
        let is_built_in = matches!(model, Some(AssetPath::Builtin(_)));
        let room_depth =
            if self.room_depth == 0.0 && is_outdoors && is_built_in { ROOM_DEPTH } else { self.room_depth };
        let noon = Self {
            name,
            without,
            model,
            layout,
            ground_shown,
            ground,
            tiles,
            room,
            room_depth,
            window,
            picture,
            panorama,
            ..Self::default()
        };
        let share = f32::from(is_outdoors);
        let lut = Some(AssetPath::Builtin(time.to_lowercase()));
        let painted = |colors: [u32; 8]| {
            let [daylight, tint, sky, haze, horizon, cloud_light, cloud_shade, orb_color] = colors.map(Color::hex);
            Self { daylight, tint, sky, haze, horizon, cloud_light, cloud_shade, orb_color, ..noon.clone() }
        };
        match time {
            "Dusk" => Self {
                lamps: 0.75,
                lut,
                fog: 0.22 * share,
                fog_color: Color::hex(0xf0ae9c),
                cloud_shadows: 0.25 * share,
                clouds: 0.35,
                orb: 0.6,
                orb_height: 6.5,
                ..painted([0xffecdc, 0xecd0d2, 0x4d56a8, 0xe892a0, 0xffcf8a, 0xffc99c, 0x9a6c9e, 0xfff0c0])
            },
            "Night" => Self {
                lamps: 1.0,
                lut,
                fog: 0.25 * share,
                fog_color: Color::hex(0x35467e),
                clouds: 0.25,
                stars: 1.0,
                orb: 0.45,
                orb_height: 9.5,
                ..painted([0xd0d6f4, 0x8492c4, 0x0b1436, 0x1b2c62, 0x3d5590, 0x5468a4, 0x22305e, 0xf2f4ff])
            },
            _ => Self { cloud_shadows: 0.4 * share, ..noon },
        }
    }

    /// Changes the scenery. It brings its own ground, and without it the plain ground returns. Other scenery starts
    /// with a fresh layout.
    pub fn set_model(&mut self, model: Option<AssetPath>) {
        if model != self.model {
            self.layout = Shared::default();
        }
        self.ground_shown = model.is_none();
        self.model = model;
    }
}
