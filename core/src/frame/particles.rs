//! Particles, ready to draw.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

use crate::base::Loaded;
use crate::document::Mixing;
use crate::model::{Image, Model};

/// The particles of one part of an effect.
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleBatch {
    pub mesh: Loaded<Model>,
    pub material: ParticleMaterial,
    /// The picture, the mask, the matcap, and the noise that it dissolves by.
    pub textures: [Option<Loaded<Image>>; 4],
    /// Columns and rows.
    pub sheet: Vec2,
    pub heat: f32,
    /// Those that are blended come farthest first.
    pub particles: Vec<Particle>,
}

/// The switches of the one effect shader, beside those that its textures give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParticleMaterial {
    pub mixing: Mixing,
    pub lit: bool,
    pub two_sided: bool,
    pub projected: bool,
    pub fills_screen: bool,
    /// A mesh that hides its own far side, and whatever is drawn behind it later.
    pub is_solid: bool,
    pub in_front: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    /// The rows of its transform, from its mesh to the eye's place.
    pub rows: [Vec4; 3],
    /// Linear, with its opacity.
    pub color: Vec4,
    /// How far its picture has scrolled, and its frame of the sheet.
    pub scroll: Vec2,
    pub cell: f32,
    /// Radians.
    pub hue: f32,
    /// Noise under this is eaten away, and where in the noise it lies.
    pub threshold: f32,
    pub noise: [f32; 3],
}
