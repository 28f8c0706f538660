//! What lies behind the actors: the sky, the ground and the scenery. Colours are linear.

use glam::{Affine3A, Vec3};

use super::{Figure, Lighting};
use crate::animation::Sample;
use crate::assets::Library;
use crate::base::Loaded;
use crate::document::{AssetPath, Set};
use crate::model::{Image, Lut, Model, Shading};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backdrop {
    pub sky: Vec3,
    pub haze: Vec3,
    pub horizon: Vec3,
    pub clouds: f32,
    pub cloud_light: Vec3,
    pub cloud_shade: Vec3,
    pub stars: f32,
    /// The size of the sun or the moon, from zero to one, and the direction towards it.
    pub orb: (f32, Vec3),
    pub orb_color: Vec3,
    pub ground: Option<Vec3>,
    pub tiles: f32,
    /// There is no sky, and the picture's alpha says what the figures cover.
    pub is_clear: bool,
}

/// What a set does beyond its models and its sky. By default, nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weather {
    /// Its colour, the metres at which it starts, and how much of what is left each metre hides.
    pub fog: (Vec3, f32, f32),
    /// The share of the set under clouds' shadows, and their colour.
    pub cloud_shadows: (f32, Vec3),
    /// The metres that one is wide, and how far they have drifted in X and Z.
    pub clouds: (f32, glam::Vec2),
    /// With its weight, which is above zero.
    pub lut: Option<(Loaded<Lut>, f32)>,
    /// In place of the sky, and whether it is a panorama.
    pub picture: Option<(Loaded<Image>, bool)>,
    pub interior: Option<Interior>,
}

/// What the scenery's windows show.
#[derive(Clone, Debug, PartialEq)]
pub struct Interior {
    /// A cross, whose middle tile is the far wall.
    pub room: Loaded<Image>,
    pub window: Loaded<Image>,
    pub depth: f32,
    /// How far the rooms' lamps are lit.
    pub lamps: f32,
}

impl Weather {
    pub(crate) fn new(set: &Set, library: &Library, seconds: f64) -> Self {
        let interior = || {
            let room = set
                .room
                .as_ref()
                .and_then(|own| library.room(own))
                .or_else(|| library.room(&AssetPath::Builtin("room".into())))?;
            let window = set.window.as_ref().and_then(|own| library.image(own));
            let window = window.or_else(|| library.image(&AssetPath::Builtin("curtains".into())))?;
            Some(Interior { room, window, depth: set.room_depth, lamps: set.lamps })
        };
        Self {
            fog: (set.fog_color.to_linear(), set.fog_start, -(1.0 - set.fog).ln() / set.fog_depth),
            cloud_shadows: (set.cloud_shadows, set.cloud_shadow_color.to_linear()),
            clouds: (set.cloud_size, glam::vec2(set.cloud_speed.x, set.cloud_speed.z) * seconds as f32),
            lut: set
                .lut
                .as_ref()
                .filter(|_| set.lut_weight > 0.0)
                .and_then(|own| Some((library.lut(own)?, set.lut_weight))),
            picture: set.picture.as_ref().and_then(|own| Some((library.image(own)?, set.panorama))),
            interior: (set.room_depth > 0.0).then(interior).flatten(),
        }
    }
}

/// From degrees round from the front of the stage, and up.
pub(crate) fn direction(heading: f32, elevation: f32) -> Vec3 {
    let (heading, elevation) = (heading.to_radians(), elevation.to_radians());
    Vec3::new(heading.sin() * elevation.cos(), elevation.sin(), heading.cos() * elevation.cos())
}

impl Backdrop {
    pub(crate) fn new(set: &Set) -> Self {
        Self {
            sky: set.sky.to_linear(),
            haze: set.haze.to_linear(),
            horizon: set.horizon.to_linear(),
            clouds: set.clouds,
            cloud_light: set.cloud_light.to_linear(),
            cloud_shade: set.cloud_shade.to_linear(),
            stars: set.stars,
            orb: (set.orb, direction(set.orb_heading, set.orb_height)),
            orb_color: set.orb_color.to_linear(),
            ground: set.ground_shown.then(|| set.ground.to_linear() * set.tint.to_linear()),
            tiles: set.tiles,
            is_clear: false,
        }
    }
}

/// Drawn as authored. An unlit material has its light painted on, so it takes only the colour of the scene's.
pub(crate) fn scenery(model: &Loaded<Model>, set: &Set, lighting: &Lighting) -> Figure {
    let mut figure = Figure::new(model, Sample::rest(model), Affine3A::IDENTITY);
    for (colors, material) in figure.colors.iter_mut().zip(&model.materials) {
        let (is_unlit, is_lamp) = (matches!(material.shading, Shading::Unlit), material.name.starts_with("Lamp"));
        let tint = set.tint.to_linear() * if is_unlit { lighting.color + lighting.sky } else { Vec3::ONE };
        let base =
            (colors.base.truncate() * tint).lerp(colors.emission, if is_lamp && is_unlit { set.lamps } else { 0.0 });
        (colors.base, colors.shade) = (base.extend(colors.base.w), colors.shade * tint);
        colors.emission *= if is_lamp { set.lamps } else { 1.0 };
    }
    figure
}
