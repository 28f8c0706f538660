//! Matcaps: the colour of a surface by the way that it faces, worked out on the CPU.

use glam::{Quat, Vec2, Vec3, Vec4};

use crate::assets::Library;
use crate::base::Loaded;
use crate::base::color::Color;
use crate::document::Matcap;
use crate::model::Image;

/// The least half-width of an edge between tones: about a texel of the renderer's matcap.
const CRISPEST: f32 = 0.004;

/// A matcap, ready to be sampled. Directions are in view space: +X right, +Y up and +Z towards the camera.
#[derive(Clone, Debug, PartialEq)]
pub struct MatcapSampler {
    light: Vec3,
    /// The linear colours of the lit side, the shade and the deep shade.
    tones: [Vec3; 3],
    edges: [f32; 2],
    softness: f32,
    gain: f32,
    highlight: f32,
    highlight_radii: Vec2,
    picture: Option<Loaded<Image>>,
    /// How the picture's sphere has been turned by a cheat.
    picture_turn: Quat,
}

/// The turn that takes a light `turn` degrees round the picture and `tilt` degrees further from the camera.
pub(super) fn cheat(light: Vec3, turn: f32, tilt: f32) -> Quat {
    Quat::from_rotation_z(turn.to_radians())
        * Quat::from_axis_angle(Vec3::Z.cross(light).normalize_or(Vec3::Y), tilt.to_radians())
}

impl MatcapSampler {
    /// A picture that the library lacks leaves the tones in its place.
    pub fn new(matcap: &Matcap, library: &Library) -> Self {
        let size = matcap.highlight_size * 0.6;
        Self {
            light: matcap.light(),
            tones: [matcap.lit, matcap.shade, matcap.deep].map(Color::to_linear),
            edges: [matcap.shade_edge, matcap.deep_edge],
            softness: matcap.softness.max(CRISPEST),
            gain: matcap.gain,
            highlight: if size > 0.0 { matcap.highlight } else { 0.0 },
            highlight_radii: Vec2::new(size + matcap.highlight_stretch * 0.8, size).max(Vec2::splat(1e-4)),
            picture: matcap.picture.as_ref().and_then(|path| library.image(path)),
            picture_turn: Quat::IDENTITY,
        }
    }

    /// A copy with its light moved; see [`cheat`].
    pub(super) fn cheated(&self, turn: f32, tilt: f32) -> Self {
        let cheat = cheat(self.light, turn, tilt);
        Self { light: cheat * self.light, picture_turn: cheat, ..self.clone() }
    }

    /// The unit direction towards the light, in view space.
    pub fn light(&self) -> Vec3 {
        self.light
    }

    /// Rises from zero to one as the shade nears what faces the camera. A face that stayed flat would then turn from
    /// light to shade all at once, so it is given back its roundness and the shade crosses it.
    pub fn side_light(&self) -> f32 {
        if self.picture.is_some() { 0.0 } else { rise(0.2 - (self.light.z - self.edges[0]), 0.12) }
    }

    /// The tone of a surface that is forced into shade.
    pub fn shade(&self) -> Vec3 {
        let away = -self.light.truncate().normalize_or(Vec2::Y) * 0.8;
        if self.picture.is_some() { self.sample(away).truncate() } else { self.tones[1] * self.gain }
    }

    /// The linear tone, and in `w` the highlight, for a unit normal's X and Y. Past the sphere its rim carries on.
    pub fn sample(&self, across: Vec2) -> Vec4 {
        let across = across.clamp_length_max(1.0);
        let normal = across.extend((1.0 - across.length_squared()).max(0.0).sqrt());
        if let Some(picture) = &self.picture {
            let turned = self.picture_turn.inverse() * normal;
            let across = if turned.z < 0.0 { turned.truncate().normalize_or_zero() } else { turned.truncate() };
            // The outermost texels of a painted sphere are mixed with its background.
            return (picture.sample(Vec2::new(0.5, -0.5) * across.clamp_length_max(0.98) + 0.5) * self.gain)
                .extend(0.0);
        }
        let facing = normal.dot(self.light);
        let [shade, deep] = self.edges.map(|edge| rise(edge - facing, self.softness));
        let tone = self.tones[0].lerp(self.tones[1], shade).lerp(self.tones[2], deep * shade);
        // The ring sags at its ends, as a band round a head does when seen from a little above.
        let center = (self.light + Vec3::Z * 0.4).normalize_or_zero().truncate() * Vec2::new(0.6, 1.25);
        let offset = across - center - Vec2::Y * 0.18 * (across.x * across.x - center.x * center.x);
        let inside = (1.0 - (offset / self.highlight_radii).length()) * self.highlight_radii.y;
        (tone * self.gain).extend(self.highlight * rise(inside, CRISPEST + 0.2 * self.softness))
    }
}

/// Smoothly from zero at `-half_width` to one at `half_width`.
fn rise(value: f32, half_width: f32) -> f32 {
    crate::document::Ease::Smooth.apply((value / half_width * 0.5 + 0.5).clamp(0.0, 1.0))
}
