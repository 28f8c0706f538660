//! What lies behind the actors: the sky, the ground and the scenery. Colours are linear.

use glam::{Affine3A, Vec3};

use super::{Figure, Lighting, Loaded};
use crate::document::Set;
use crate::model::{Model, Shading};
use crate::motion::Sample;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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
}

/// From degrees round from the front of the stage, and up.
pub(super) fn direction(heading: f32, elevation: f32) -> Vec3 {
    let (heading, elevation) = (heading.to_radians(), elevation.to_radians());
    Vec3::new(heading.sin() * elevation.cos(), elevation.sin(), heading.cos() * elevation.cos())
}

impl Backdrop {
    pub(super) fn new(set: &Set) -> Self {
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
        }
    }
}

/// Drawn as authored. An unlit material has its light painted on, so it takes only the colour of the scene's.
pub(super) fn scenery(model: &Loaded<Model>, set: &Set, lighting: &Lighting) -> Figure {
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
