//! Particles, ready to draw.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

use crate::base::Loaded;
use crate::document::Mixing;
use crate::model::{Image, Model};

/// The particles of one part of an effect.
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleBatch {
    /// What each particle is a copy of.
    pub mesh: Loaded<Model>,
    /// How the particles are shaded and blended.
    pub material: ParticleMaterial,
    /// The picture, the mask, the matcap, and the noise that it dissolves by.
    pub textures: [Option<Loaded<Image>>; 4],
    /// The columns and rows of frames in the picture.
    pub sheet: Vec2,
    /// How far the picture's whitest parts are left white, and not coloured, from zero to one.
    pub heat: f32,
    /// The particles, farthest first.
    pub particles: Vec<Particle>,
}

/// The switches of the one effect shader, beside those that its textures give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParticleMaterial {
    /// How a particle is combined with what is behind it.
    pub mixing: Mixing,
    /// Whether the scene's light falls on it.
    pub lit: bool,
    /// Whether the mesh's back faces are drawn too.
    pub two_sided: bool,
    /// Whether the picture stays flat on the screen, with the mesh as a window on it.
    pub projected: bool,
    /// Whether a particle covers the whole picture, and has no place in the world.
    pub fills_screen: bool,
    /// A mesh that hides its own far side, and whatever is drawn behind it later.
    pub is_solid: bool,
    /// Whether it is drawn over the finished picture, titles and captions included.
    pub in_front: bool,
}

/// One particle, laid out as the effect shader reads it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    /// The rows of the transform from its mesh to the world, with positions measured from the eye.
    pub rows: [Vec4; 3],
    /// Its linear colour, with its opacity.
    pub color: Vec4,
    /// How far its picture has scrolled, in widths and heights.
    pub scroll: Vec2,
    /// The number of its frame in the sheet.
    pub cell: f32,
    /// Radians that its hues are turned by.
    pub hue: f32,
    /// Where the noise is under this, the particle is eaten away.
    pub threshold: f32,
    /// Its offset into the noise, so that no two dissolve alike.
    pub noise: [f32; 2],
    /// The height of the ground in the world, towards which a glow thins out.
    pub ground: f32,
}
