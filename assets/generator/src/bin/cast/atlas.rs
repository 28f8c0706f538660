//! Painted textures, each with its cartoon map.

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};
use koma_generator::{smoothstep, srgb};

/// Pixels: the atlas's side, a garment's cell, a flat colour's swatch, and the margin that keeps mipmaps from bleeding.
const SIDE: u32 = 1024;
const CELL: u32 = 256;
const SWATCH: u32 = 64;
const MARGIN: f32 = 8.0;

/// One point of a texture. The amounts run from zero to one.
#[derive(Clone, Copy)]
pub(crate) struct Paint {
    /// In sRGB.
    pub(crate) color: Vec3,
    pub(crate) shade: f32,
    pub(crate) matt: f32,
    pub(crate) ink: f32,
}

impl Paint {
    pub(crate) fn flat(hex: u32) -> Self {
        Self { color: srgb(hex), shade: 0.0, matt: 0.0, ink: 0.0 }
    }

    pub(crate) fn mixed(self, hex: u32, share: f32) -> Self {
        Self { color: self.color.lerp(srgb(hex), share), ..self }
    }

    pub(crate) fn or(self, hex: u32, is_there: bool) -> Self {
        self.mixed(hex, is_there.into())
    }

    pub(crate) fn shaded(self, is_there: bool) -> Self {
        Self { shade: self.shade.max(is_there.into()), ..self }
    }

    pub(crate) fn inked(self, is_there: bool) -> Self {
        Self { ink: self.ink.max(0.8 * f32::from(is_there)), ..self }
    }

    /// A fold: a line with shade beside it, which taper together. `across` is the distance from it and `along` runs
    /// from zero to one down it.
    pub(crate) fn creased(self, across: f32, along: f32, width: f32) -> Self {
        let taper = smoothstep(0.0, 0.7, along) * f32::from(along <= 1.0);
        self.shaded((0.0..width * taper).contains(&across)).inked(across.abs() < 0.0022 * taper)
    }
}

pub(crate) struct Canvas {
    pub(crate) color: RgbaImage,
    pub(crate) cartoon: RgbaImage,
}

impl Canvas {
    /// `paint` is given UVs.
    pub(crate) fn painted(side: u32, paint: impl Fn(Vec2) -> Paint) -> Self {
        let mut canvas = Self::blank(side);
        canvas.fill([0, 0], side, |pixel| paint(pixel / side as f32));
        canvas
    }

    fn blank(side: u32) -> Self {
        let white = RgbaImage::from_pixel(side, side, Rgba([255; 4]));
        Self { color: white.clone(), cartoon: white }
    }

    /// `paint` is given pixels from the square's corner.
    fn fill(&mut self, [left, top]: [u32; 2], side: u32, paint: impl Fn(Vec2) -> Paint) {
        const SAMPLES: [[f32; 2]; 4] = [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]];
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            let samples = SAMPLES.map(|[across, down]| paint(Vec2::new(x as f32 + across, y as f32 + down)));
            let mean = |part: fn(&Paint) -> Vec3| {
                Rgba(
                    (samples.iter().map(part).sum::<Vec3>() / 4.0)
                        .extend(1.0)
                        .to_array()
                        .map(|own| (own * 255.0).round() as u8),
                )
            };
            self.color.put_pixel(left + x, top + y, mean(|own| own.color));
            self.cartoon.put_pixel(left + x, top + y, mean(|own| 1.0 - Vec3::new(own.shade, own.matt, own.ink)));
        }
    }
}

/// All of a figure's clothes in one texture.
pub(crate) struct Atlas {
    pub(crate) canvas: Canvas,
    cells: u32,
    swatches: Vec<u32>,
}

impl Atlas {
    pub(crate) fn new() -> Self {
        Self { canvas: Canvas::blank(SIDE), cells: 0, swatches: Vec::new() }
    }

    /// Paints a garment, and returns what takes its own UVs to the atlas's.
    pub(crate) fn cell(&mut self, paint: &dyn Fn(Vec2) -> Paint) -> impl Fn(Vec2) -> Vec2 + use<> {
        let corner = [self.cells % (SIDE / CELL), self.cells / (SIDE / CELL)].map(|own| own * CELL);
        assert!(corner[1] < SIDE - CELL, "the last row is for swatches");
        self.cells += 1;
        let inner = CELL as f32 - 2.0 * MARGIN;
        self.canvas.fill(corner, CELL, |pixel| paint(((pixel - MARGIN) / inner).clamp(Vec2::ZERO, Vec2::ONE)));
        move |uv| (Vec2::from(corner.map(|own| own as f32)) + MARGIN + uv * inner) / SIDE as f32
    }

    /// The UV of a flat colour.
    pub(crate) fn swatch(&mut self, hex: u32) -> Vec2 {
        if !self.swatches.contains(&hex) {
            self.swatches.push(hex);
        }
        let index = self.swatches.iter().take_while(|own| **own != hex).count() as u32;
        let corner = [index % (SIDE / SWATCH) * SWATCH, SIDE - SWATCH * (1 + index / (SIDE / SWATCH))];
        self.canvas.fill(corner, SWATCH, |_| Paint::flat(hex));
        (Vec2::from(corner.map(|own| own as f32)) + SWATCH as f32 / 2.0) / SIDE as f32
    }
}
