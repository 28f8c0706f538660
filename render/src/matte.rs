//! Frames with a transparent background, from the difference between a black and a white one. Glows, glass, dissolves
//! and subtitles all get the alpha that they show.

use glam::Vec3;
use koma_core::frame::Frame;
use koma_core::model::Image;

use crate::{RenderError, Renderer};

impl Renderer {
    /// As [`Self::render`], without the sky, the ground and the scenery. Alpha is straight.
    pub fn render_transparent(&mut self, frame: &Frame, size: [u32; 2]) -> Result<Image, RenderError> {
        let (plain, graded) = (frame.against(0.0, false), frame.against(0.0, true));
        let (black, white) = (self.render(&plain, size)?, self.render(&frame.against(1.0, false), size)?);
        let mut picture = if graded == plain { black.clone() } else { self.render(&graded, size)? };
        let pairs = black.pixels.as_chunks::<4>().0.iter().zip(white.pixels.as_chunks::<4>().0);
        // The sky is dithered by a level or two.
        let alpha = |(black, white): (&[u8; 4], &[u8; 4])| {
            (0..3).map(|own| 255 - white[own].saturating_sub(black[own])).max().filter(|own| *own > 2)
        };
        let alphas: Vec<Option<u8>> = pairs.map(alpha).collect();
        let pixels = picture.pixels.as_chunks_mut::<4>().0;
        // Grading may lift black, and bloom spills beyond what is covered.
        let clear = pixels.iter().zip(&alphas).filter(|own| own.1.is_none()).map(|(own, _)| [own[0], own[1], own[2]]);
        let floor = Vec3::from(clear.min().unwrap_or_default().map(f32::from));
        for (pixel, alpha) in pixels.iter_mut().zip(alphas) {
            let covered = f32::from(alpha.unwrap_or(0)) / 255.0;
            let light =
                (Vec3::from([pixel[0], pixel[1], pixel[2]].map(f32::from)) - floor * (1.0 - covered)).max(Vec3::ZERO);
            let alpha = covered.max(if light.max_element() > 2.5 { light.max_element() / 255.0 } else { 0.0 });
            *pixel = if alpha > 0.0 {
                (light / alpha).extend(alpha * 255.0).to_array().map(|own| own.round() as u8)
            } else {
                [0; 4]
            };
        }
        Ok(picture)
    }
}
