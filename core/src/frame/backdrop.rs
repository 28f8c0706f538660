//! What lies behind the actors: the sky, the ground and the scenery. Colours are linear.

use glam::Vec3;

use super::{Figure, Lighting, RoofMap};
use crate::animation::Sample;
use crate::assets::Library;
use crate::base::Loaded;
use crate::document::{AssetPath, Set};
use crate::geometry::NodePoses;
use crate::model::{Image, Lut, Model, Shading};

/// The painted sky and the plain ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backdrop {
    /// The colour overhead.
    pub sky: Vec3,
    /// The colour a little above the horizon.
    pub haze: Vec3,
    /// The colour at the horizon.
    pub horizon: Vec3,
    /// How high the clouds are banked, from zero to one.
    pub clouds: f32,
    /// The colour of a cloud's lit side.
    pub cloud_light: Vec3,
    /// The colour of a cloud's shaded side.
    pub cloud_shade: Vec3,
    /// How strongly the stars show, from zero to one.
    pub stars: f32,
    /// The size of the sun or the moon, from zero to one.
    pub sun_size: f32,
    /// The unit direction towards the sun or the moon.
    pub sun_direction: Vec3,
    /// The colour of the sun or the moon.
    pub sun_color: Vec3,
    /// The colour of the ground. `None` when there is none, and the sky goes on below the horizon.
    pub ground: Option<Vec3>,
    /// How strongly the ground's one-metre tiles show, from zero to one.
    pub tiles: f32,
    /// There is no sky, and the picture is transparent wherever nothing is drawn; see [`super::Frame::without_set`].
    pub is_clear: bool,
}

/// What a set does beyond its models and its sky. By default, nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weather {
    /// What hides the distance.
    pub fog: Fog,
    /// The shadows that drift over the set.
    pub cloud_shadows: CloudShadows,
    /// What keeps those shadows out. With none, they fall everywhere.
    pub roofs: Option<RoofMap>,
    /// The set's own colour grade. `None` unless its weight is above zero.
    pub lut: Option<Loaded<Lut>>,
    /// How much of that grade is applied, from zero to one. It is zero when there is none.
    pub lut_weight: f32,
    /// A picture in place of the sky, and whether it is a panorama.
    pub picture: Option<(Loaded<Image>, bool)>,
    /// The rooms behind the scenery's windows.
    pub interior: Option<Interior>,
}

/// Exponential fog.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fog {
    /// What the distance fades to.
    pub color: Vec3,
    /// Metres from the eye at which the fog starts.
    pub start: f32,
    /// How much of what is still visible each metre hides. Zero for no fog.
    pub density: f32,
}

/// The shadows of clouds on the set.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CloudShadows {
    /// The share of the set that is in shadow, from zero to one.
    pub cover: f32,
    /// Multiplies what is in shadow.
    pub color: Vec3,
    /// The width of one shadow, in metres.
    pub size: f32,
    /// How far the shadows have drifted in X and Z, in metres.
    pub drift: glam::Vec2,
}

/// What the scenery's windows show.
#[derive(Clone, Debug, PartialEq)]
pub struct Interior {
    /// The room's walls, laid out as a cross whose middle tile is the far wall.
    pub room: Loaded<Image>,
    /// What hangs in the window, such as curtains.
    pub window: Loaded<Image>,
    /// How far back the rooms go, in metres.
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
                .and_then(|path| library.cube_map(path))
                .or_else(|| library.cube_map(&AssetPath::Builtin("room".into())))?;
            let window = set.window.as_ref().and_then(|path| library.image(path));
            let window = window.or_else(|| library.image(&AssetPath::Builtin("curtains".into())))?;
            Some(Interior { room, window, depth: set.room_depth, lamps: set.lamps })
        };
        let lut = set.lut.as_ref().filter(|_| set.lut_weight > 0.0).and_then(|path| library.lut(path));
        Self {
            fog: Fog {
                color: set.fog_color.to_linear(),
                start: set.fog_start,
                density: -(1.0 - set.fog).ln() / set.fog_depth,
            },
            cloud_shadows: CloudShadows {
                cover: set.cloud_shadows,
                color: set.cloud_shadow_color.to_linear(),
                size: set.cloud_size,
                drift: glam::vec2(set.cloud_speed.x, set.cloud_speed.z) * seconds as f32,
            },
            roofs: None,
            lut_weight: if lut.is_some() { set.lut_weight } else { 0.0 },
            lut,
            picture: set.picture.as_ref().and_then(|path| Some((library.image(path)?, set.panorama))),
            interior: (set.room_depth > 0.0).then(interior).flatten(),
        }
    }
}

/// The unit direction at so many degrees round from the front of the stage, and up.
pub(crate) fn direction(heading: f32, elevation: f32) -> Vec3 {
    let heading = heading.to_radians();
    let elevation = elevation.to_radians();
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
            sun_size: set.orb,
            sun_direction: direction(set.orb_heading, set.orb_height),
            sun_color: set.orb_color.to_linear(),
            ground: set.ground_shown.then(|| set.ground.to_linear() * set.tint.to_linear()),
            tiles: set.tiles,
            is_clear: false,
        }
    }
}

/// A set's model, drawn as authored. An unlit material has its light painted on, so it takes only the colour of the
/// scene's.
pub(crate) fn scenery(model: &Loaded<Model>, set: &Set, poses: &NodePoses, lighting: &Lighting) -> Figure {
    let mut figure = Figure::new(model, Sample::rest(model), set.layout.to_affine());
    poses.apply(model, &set.layout, &mut figure.world);
    figure.hidden_nodes = poses.hidden(model, &set.layout);
    for (colors, material) in figure.colors.iter_mut().zip(&model.materials) {
        let is_unlit = matches!(material.shading, Shading::Unlit);
        let is_lamp = material.name.starts_with("Lamp");
        let tint = set.tint.to_linear() * if is_unlit { lighting.color + lighting.sky } else { Vec3::ONE };
        let base =
            (colors.base.truncate() * tint).lerp(colors.emission, if is_lamp && is_unlit { set.lamps } else { 0.0 });
        colors.base = base.extend(colors.base.w);
        colors.shade *= tint;
        colors.emission *= if is_lamp { set.lamps } else { 1.0 };
    }
    figure
}
