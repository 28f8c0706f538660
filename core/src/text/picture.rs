//! Scales and places the picture of an overlay.

use glam::Vec2;

use super::TextImage;
use crate::model::Image;

/// The part of a picture that is in sight, at a share of the size at which it just fits.
pub(super) fn placed(source: &Image, middle: Vec2, size: f32, picture: Vec2) -> Option<TextImage> {
    let natural = Vec2::new(source.width as f32, source.height as f32);
    let scaled = (natural * (picture / natural).min_element() * size).round().max(Vec2::ONE);
    let corner = (middle - scaled / 2.0).round();
    let near = corner.max(Vec2::ZERO);
    let far = (corner + scaled).min(picture);
    // Weighted by alpha while it is scaled, or what is clear would tint the edges.
    let weighted = source.pixels.chunks(4).flat_map(|pixel| {
        let alpha = u16::from(pixel[3]);
        [0, 1, 2].map(|channel| u16::from(pixel[channel]) * alpha).into_iter().chain([alpha * 255])
    });
    let whole =
        image::ImageBuffer::<image::Rgba<u16>, _>::from_raw(source.width, source.height, weighted.collect::<Vec<_>>())?;
    let resized =
        image::imageops::resize(&whole, scaled.x as u32, scaled.y as u32, image::imageops::FilterType::Triangle);
    let from = (near - corner).as_uvec2();
    let [width, height] = (far - near).as_uvec2().into();
    let places = (from.y..from.y + height).flat_map(|y| (from.x..from.x + width).map(move |x| (x, y)));
    let pixels = places.flat_map(|(x, y)| {
        let [red, green, blue, alpha] = resized[(x, y)].0.map(f32::from);
        let straight = |channel: f32| channel * 255.0 / alpha.max(1.0);
        [straight(red), straight(green), straight(blue), alpha / 255.0].map(|channel| channel.round() as u8)
    });
    (width * height > 0)
        .then(|| TextImage { image: Image { width, height, pixels: pixels.collect() }, corner: near.as_ivec2().into() })
}
