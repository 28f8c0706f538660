//! Painted textures, each with its cartoon map.

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};
use koma_generator::{smoothstep, srgb};

/// The side of the atlas, in pixels.
const SIDE: u32 = 1024;
/// The side of a garment's cell, in pixels.
const CELL: u32 = 256;
/// The side of a flat colour's swatch, in pixels.
const SWATCH: u32 = 64;
/// Pixels round a cell that keep its mipmaps from bleeding.
const MARGIN: f32 = 8.0;

/// One point of a texture. The amounts run from zero to one.
#[derive(Clone, Copy)]
pub(crate) struct Texel {
    /// The base colour, in sRGB.
    pub(crate) color: Vec3,
    pub(crate) shade: f32,
    pub(crate) matt: f32,
    pub(crate) ink: f32,
}

impl Texel {
    pub(crate) fn flat(hex: u32) -> Self {
        Self { color: srgb(hex), shade: 0.0, matt: 0.0, ink: 0.0 }
    }

    pub(crate) fn mixed(self, hex: u32, fraction: f32) -> Self {
        Self { color: self.color.lerp(srgb(hex), fraction), ..self }
    }

    pub(crate) fn colored_if(self, hex: u32, applies: bool) -> Self {
        self.mixed(hex, applies.into())
    }

    pub(crate) fn shaded_if(self, applies: bool) -> Self {
        Self { shade: self.shade.max(applies.into()), ..self }
    }

    pub(crate) fn inked_if(self, applies: bool) -> Self {
        Self { ink: self.ink.max(0.8 * f32::from(applies)), ..self }
    }

    /// A fold: a line with shade beside it, which taper together. `across` is the distance from it and `along` runs
    /// from zero to one down it.
    pub(crate) fn creased(self, across: f32, along: f32, width: f32) -> Self {
        let taper = smoothstep(0.0, 0.7, along) * f32::from(along <= 1.0);
        self.shaded_if((0.0..width * taper).contains(&across)).inked_if(across.abs() < 0.0022 * taper)
    }
}

/// A colour texture and its cartoon map, which holds the shade, matt and ink amounts, inverted.
pub(crate) struct ToonTexture {
    pub(crate) color: RgbaImage,
    pub(crate) cartoon: RgbaImage,
}

impl ToonTexture {
    /// A square texture of `side` pixels. `paint` is given UVs.
    pub(crate) fn painted(side: u32, paint: impl Fn(Vec2) -> Texel) -> Self {
        let mut canvas = Self::blank(side);
        canvas.fill([0, 0], side, |pixel| paint(pixel / side as f32));
        canvas
    }

    fn blank(side: u32) -> Self {
        let white = RgbaImage::from_pixel(side, side, Rgba([255; 4]));
        Self { color: white.clone(), cartoon: white }
    }

    /// Paints a square with four samples to a pixel. `paint` is given pixels from the square's corner.
    fn fill(&mut self, [left, top]: [u32; 2], side: u32, paint: impl Fn(Vec2) -> Texel) {
        const SAMPLES: [[f32; 2]; 4] = [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]];
        for y in 0..side {
            for x in 0..side {
                let samples = SAMPLES.map(|[across, down]| paint(Vec2::new(x as f32 + across, y as f32 + down)));
                let mean_pixel = |channels: fn(&Texel) -> Vec3| {
                    let mean = samples.iter().map(channels).sum::<Vec3>() / 4.0;
                    Rgba(mean.extend(1.0).to_array().map(|channel| (channel * 255.0).round() as u8))
                };
                let cartoon = mean_pixel(|texel| 1.0 - Vec3::new(texel.shade, texel.matt, texel.ink));
                self.color.put_pixel(left + x, top + y, mean_pixel(|texel| texel.color));
                self.cartoon.put_pixel(left + x, top + y, cartoon);
            }
        }
    }
}

/// All of a character's clothes in one texture.
pub(crate) struct Atlas {
    pub(crate) canvas: ToonTexture,
    cells: u32,
    swatches: Vec<u32>,
}

impl Atlas {
    pub(crate) fn new() -> Self {
        Self { canvas: ToonTexture::blank(SIDE), cells: 0, swatches: Vec::new() }
    }

    /// Paints a garment, and returns what takes its own UVs to the atlas's.
    pub(crate) fn cell(&mut self, paint: &dyn Fn(Vec2) -> Texel) -> impl Fn(Vec2) -> Vec2 + use<> {
        let corner = [self.cells % (SIDE / CELL), self.cells / (SIDE / CELL)].map(|cells| cells * CELL);
        assert!(corner[1] < SIDE - CELL, "the last row is for swatches");
        self.cells += 1;
        let inner = CELL as f32 - 2.0 * MARGIN;
        self.canvas.fill(corner, CELL, |pixel| paint(((pixel - MARGIN) / inner).clamp(Vec2::ZERO, Vec2::ONE)));
        move |uv| (Vec2::from(corner.map(|pixels| pixels as f32)) + MARGIN + uv * inner) / SIDE as f32
    }

    /// The UV of a flat colour.
    pub(crate) fn swatch(&mut self, hex: u32) -> Vec2 {
        if !self.swatches.contains(&hex) {
            self.swatches.push(hex);
        }
        let index = self.swatches.iter().take_while(|swatch| **swatch != hex).count() as u32;
        let corner = [index % (SIDE / SWATCH) * SWATCH, SIDE - SWATCH * (1 + index / (SIDE / SWATCH))];
        self.canvas.fill(corner, SWATCH, |_| Texel::flat(hex));
        (Vec2::from(corner.map(|pixels| pixels as f32)) + SWATCH as f32 / 2.0) / SIDE as f32
    }
}
