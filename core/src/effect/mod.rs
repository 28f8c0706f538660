//! Effects as functions of time: nothing is simulated, so any moment can be asked for.

mod particles;
pub(crate) mod pictures;
mod shapes;

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

pub use particles::{BUDGET, DEEPEST, Launch, Show};
pub use pictures::{PICTURES, sheet_side};

pub use crate::document::Mixing;
use crate::document::{Effect, Id, Shared};
use crate::model::{Image, Model};
use crate::play::Loaded;

/// Their ids come of their names, so that a project's changed copy of one goes on standing for it.
pub static PRESETS: LazyLock<Vec<Effect>> = LazyLock::new(|| {
    let mut presets: Vec<Effect> = ron::from_str(include_str!("presets.ron")).expect("the presets are valid");
    let bits = |name: &str| {
        name.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |own, byte| (own ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    };
    presets.iter_mut().for_each(|own| own.id = Id::from_bits(bits(&own.name)));
    presets
});

/// One of a project's effects, or else a preset, by its name in any letter case.
pub(crate) fn find<'a>(own: &'a [Shared<Effect>], name: &str) -> Option<&'a Effect> {
    own.iter().map(|own| &**own).chain(&*PRESETS).find(|own| own.name.eq_ignore_ascii_case(name))
}

/// The particles of one part of an effect.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Batch {
    pub mesh: Loaded<Model>,
    pub finish: Finish,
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
#[non_exhaustive]
pub struct Finish {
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
