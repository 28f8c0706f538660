//! What surfaces are painted with, and the paints that several models share.

use glam::{Vec2, Vec3};
use koma_generator::linear;

use crate::patterns;
use crate::sprites::Sprite;

/// A place on a patch.
#[derive(Clone, Copy)]
pub(crate) struct SurfacePoint {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    /// Metres across and up from the patch's first corner.
    pub(crate) along: Vec2,
    pub(crate) size: Vec2,
    /// A seed for patterns, which is the same all over a patch.
    pub(crate) seed: i32,
}

/// Varies a paint's linear colour over a patch.
pub(crate) type Pattern = fn(Vec3, &SurfacePoint) -> Vec3;

/// How a patch of a set gets its colours. Props take only a paint's name and plain colour.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shading {
    /// Lit at its vertices.
    Plain,
    /// Lit in the atlas, unless it is only a few texels wide.
    Detailed,
    /// In the atlas, with whatever light its pattern paints.
    Backdrop,
    /// Cut to a sprite's outline, and lit as a whole.
    Cutout(Sprite),
    /// Glows in this sRGB colour once the lamps are lit.
    Lamp(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub(crate) name: &'static str,
    /// The base colour, in sRGB.
    pub(crate) color: u32,
    pub(crate) pattern: Pattern,
    pub(crate) shading: Shading,
}

impl Paint {
    pub(crate) const fn plain(name: &'static str, color: u32) -> Self {
        Self { name, color, pattern: patterns::mottled, shading: Shading::Plain }
    }

    pub(crate) const fn detailed(name: &'static str, color: u32, pattern: Pattern) -> Self {
        Self { name, color, pattern, shading: Shading::Detailed }
    }

    pub(crate) const fn colored(self, color: u32) -> Self {
        Self { color, ..self }
    }

    pub(crate) const fn with_shading(self, shading: Shading) -> Self {
        Self { shading, ..self }
    }

    pub(crate) fn at(&self, surface: &SurfacePoint) -> Vec3 {
        (self.pattern)(linear(self.color), surface)
    }
}

pub(crate) const WOOD: Paint = Paint::detailed("Wood", 0xb98555, patterns::grain);
pub(crate) const PALE_WOOD: Paint = Paint::detailed("Pale wood", 0xd6ac78, patterns::grain);
pub(crate) const DARK_WOOD: Paint = Paint::detailed("Dark wood", 0x7d5540, patterns::grain);
pub(crate) const BOARDS: Paint = Paint::detailed("Boards", 0xb07c50, patterns::boards);
pub(crate) const MASONRY: Paint = Paint::detailed("Masonry", 0xcdbfae, patterns::masonry);
pub(crate) const STONE: Paint = Paint::detailed("Stone", 0xd5cab9, patterns::weathered);
pub(crate) const IRON: Paint = Paint::plain("Iron", 0x505669);
pub(crate) const STEEL: Paint = Paint::plain("Steel", 0xcfd9e6);
pub(crate) const BRASS: Paint = Paint::plain("Brass", 0xe5b650);
pub(crate) const LEATHER: Paint = Paint::plain("Leather", 0x7a4636);
pub(crate) const CREAM: Paint = Paint::plain("Cream", 0xf7edd6);
pub(crate) const CLOTH: Paint = Paint::plain("Cloth", 0xc95a52);
pub(crate) const CLAY: Paint = Paint::plain("Clay", 0xc9825c);
pub(crate) const LAMP_GLASS: Paint =
    Paint::detailed("Lamp glass", 0xfff0c4, patterns::even).with_shading(Shading::Lamp(0xffd488));
