//! Paints letters over panels, or with a dark edge so that they read over any picture.

use glam::{IVec2, Vec2};

use super::TextImage;
use crate::base::color::Color;
use crate::model::Image;

pub(super) const INK: Color = Color::hex(0x16141f);

/// A part of a picture. Places are given in the picture's pixels, and what falls outside is dropped.
pub(super) struct Canvas {
    corner: IVec2,
    width: usize,
    height: usize,
    /// Each pixel's colour, and how much of it the letters cover.
    letters: Vec<[u8; 4]>,
    /// What lies under them, with straight alpha.
    panels: Vec<[u8; 4]>,
}

/// The colours of a rounded rectangle.
#[derive(Clone, Copy)]
pub(super) struct PanelStyle {
    pub(super) fill: Color,
    pub(super) opacity: f32,
    pub(super) rim: Color,
    /// In pixels.
    pub(super) rim_width: f32,
}

impl PanelStyle {
    /// A fill with no rim.
    pub(super) fn plain(fill: Color, opacity: f32) -> Self {
        Self { fill, opacity, rim: fill, rim_width: 0.0 }
    }
}

/// Lays a colour, at an opacity, over a pixel with straight alpha.
fn blend_over(under: &mut [u8; 4], color: [u8; 3], opacity: f32) {
    if opacity > 0.0 {
        let alpha = opacity + f32::from(under[3]) / 255.0 * (1.0 - opacity);
        for (channel, new) in under.iter_mut().zip(color) {
            let old = f32::from(*channel);
            *channel = (old + (f32::from(new) - old) * opacity / alpha + 0.5) as u8;
        }
        under[3] = (alpha * 255.0 + 0.5) as u8;
    }
}

impl Canvas {
    /// The part of a picture between two corners, and at least a pixel.
    pub(super) fn over([near, far]: [Vec2; 2], picture: Vec2) -> Self {
        let corner = near.floor().min(picture - 1.0).max(Vec2::ZERO).as_ivec2();
        let [width, height] =
            (far.ceil().min(picture).as_ivec2() - corner).max(IVec2::ONE).to_array().map(|side| side as usize);
        Self { corner, width, height, letters: vec![[0; 4]; width * height], panels: vec![[0; 4]; width * height] }
    }

    /// Where letters overlap, the one that covers more of the pixel is kept.
    pub(super) fn put_letter_pixel(&mut self, x: i32, y: i32, pixel: [u8; 4]) {
        let at = self.index(x.saturating_sub(self.corner.x), y.saturating_sub(self.corner.y));
        if let Some(at) = at.filter(|&at| pixel[3] > self.letters[at][3]) {
            self.letters[at] = pixel;
        }
    }

    /// The middles of the canvas's pixels between two corners.
    fn pixels(&self, [near, far]: [Vec2; 2]) -> impl Iterator<Item = Vec2> + use<> {
        let from = near.floor().as_ivec2().max(self.corner);
        let to = far.ceil().as_ivec2().min(self.corner + IVec2::new(self.width as i32, self.height as i32));
        (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| IVec2::new(x, y).as_vec2() + 0.5))
    }

    /// Paints a rounded rectangle between two corners, under the letters.
    pub(super) fn panel(&mut self, [near, far]: [Vec2; 2], radius: f32, style: PanelStyle) {
        let middle = near.midpoint(far);
        let half = (far - near) / 2.0;
        for pixel in self.pixels([near, far]) {
            let beyond = (pixel - middle).abs() - half + radius;
            let inside = radius - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0);
            let [cover, within_rim] = [inside, inside - style.rim_width].map(|depth| (depth + 0.5).clamp(0.0, 1.0));
            if let Some(at) = self.index(pixel.x as i32 - self.corner.x, pixel.y as i32 - self.corner.y) {
                blend_over(&mut self.panels[at], style.fill.0, style.opacity * cover);
                blend_over(&mut self.panels[at], style.rim.0, cover - within_rim);
            }
        }
    }

    /// A triangle that points down, as a letter.
    pub(super) fn arrow(&mut self, middle: Vec2, reach: f32, Color([red, green, blue]): Color) {
        for pixel in self.pixels([middle - reach, middle + reach]) {
            let offset = pixel - middle;
            let inside = (offset.y + 0.6 * reach).min((0.7 * reach - offset.y - 1.3 * offset.x.abs()) * 0.61);
            self.put_letter_pixel(pixel.x as i32, pixel.y as i32, [red, green, blue, ((inside + 0.5) * 255.0) as u8]);
        }
    }

    /// Lays the letters over the panels. `edge` is the width of the letters' dark edge, in pixels.
    pub(super) fn paint(mut self, edge: f32) -> TextImage {
        if edge > 0.0 {
            let cover = self.edge_cover(edge);
            for (pixel, cover) in self.panels.iter_mut().zip(cover) {
                blend_over(pixel, INK.0, cover);
            }
        }
        for (pixel, &[red, green, blue, cover]) in self.panels.iter_mut().zip(&self.letters) {
            blend_over(pixel, [red, green, blue], f32::from(cover) / 255.0);
        }
        let image =
            Image { width: self.width as u32, height: self.height as u32, pixels: self.panels.into_flattened() };
        TextImage { image, corner: self.corner.into() }
    }

    /// Stamps a soft disc on each pixel at a letter's rim. A half-covered pixel's disc is half a pixel smaller.
    fn edge_cover(&self, edge: f32) -> Vec<f32> {
        let reach = edge.ceil() as i32 + 1;
        let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y)));
        let measured = offsets.map(|offset| (offset, (offset.x as f32).hypot(offset.y as f32)));
        let disc: Vec<(IVec2, f32)> = measured.filter(|(_, distance)| *distance < edge + 1.0).collect();
        let mut cover = vec![0.0_f32; self.letters.len()];
        for (at, pixel) in self.letters.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let x = (at % self.width) as i32;
            let y = (at / self.width) as i32;
            let solid = |(dx, dy): (i32, i32)| self.index(x + dx, y + dy).is_some_and(|at| self.letters[at][3] == 255);
            if [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().all(solid) {
                continue;
            }
            let radius = edge + f32::from(pixel[3]) / 255.0;
            for &(offset, distance) in &disc {
                if let Some(at) = self.index(x + offset.x, y + offset.y) {
                    cover[at] = cover[at].max((radius - distance).min(1.0));
                }
            }
        }
        cover
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let x = usize::try_from(x).ok()?;
        let y = usize::try_from(y).ok()?;
        (x < self.width && y < self.height).then_some(y * self.width + x)
    }
}
