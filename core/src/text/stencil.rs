//! Paints letters with a dark edge, so that they read over any picture.

use crate::color::Color;
use crate::model::Image;

const EDGE_COLOR: Color = Color::hex(0x16141f);

pub(super) struct Stencil {
    width: usize,
    height: usize,
    /// Each pixel's colour, and how much of it the letters cover.
    letters: Vec<[u8; 4]>,
}

impl Stencil {
    pub(super) fn new(width: u32, height: u32) -> Self {
        let (width, height) = (width as usize, height as usize);
        Self { width, height, letters: vec![[0; 4]; width * height] }
    }

    pub(super) fn mark(&mut self, x: i32, y: i32, pixel: [u8; 4]) {
        if let Some(at) = self.index(x, y).filter(|&at| pixel[3] > self.letters[at][3]) {
            self.letters[at] = pixel;
        }
    }

    /// `edge` is the edge's width in pixels.
    pub(super) fn paint(&self, edge: f32) -> Image {
        let mut pixels = Vec::with_capacity(self.letters.len() * 4);
        for (&[red, green, blue, cover], under) in self.letters.iter().zip(self.edge_cover(edge)) {
            let cover = f32::from(cover) / 255.0;
            let alpha = cover + under * (1.0 - cover);
            let share = if alpha > 0.0 { cover / alpha } else { 0.0 };
            let mixed = [red, green, blue].into_iter().zip(EDGE_COLOR.0);
            pixels.extend(
                mixed.map(|(letter, edge)| (f32::from(letter) * share + f32::from(edge) * (1.0 - share)).round() as u8),
            );
            pixels.push((alpha * 255.0).round() as u8);
        }
        Image { width: self.width as u32, height: self.height as u32, pixels }
    }

    /// Stamps a soft disc on each pixel at a letter's rim. A half-covered pixel's disc is half a pixel smaller.
    fn edge_cover(&self, edge: f32) -> Vec<f32> {
        let reach = edge.ceil() as i32 + 1;
        let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y, (x as f32).hypot(y as f32))));
        let disc: Vec<(i32, i32, f32)> = offsets.filter(|offset| offset.2 < edge + 1.0).collect();
        let mut cover = vec![0.0_f32; self.letters.len()];
        for (at, pixel) in self.letters.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let (x, y) = ((at % self.width) as i32, (at / self.width) as i32);
            let solid = |(dx, dy): (i32, i32)| self.index(x + dx, y + dy).is_some_and(|at| self.letters[at][3] == 255);
            if [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().all(solid) {
                continue;
            }
            let radius = edge + f32::from(pixel[3]) / 255.0;
            for &(dx, dy, distance) in &disc {
                if let Some(at) = self.index(x + dx, y + dy) {
                    cover[at] = cover[at].max((radius - distance).min(1.0));
                }
            }
        }
        cover
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height).then_some(y * self.width + x)
    }
}
