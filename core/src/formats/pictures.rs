//! Pictures, and the look-up tables that are stored as pictures.

use glam::Vec3;

use super::{Fault, Parsed};
use crate::look::{Lut, LutTable};
use crate::model::Image;

const MOST_STEPS: u32 = 129;

pub(super) fn decode(bytes: &[u8]) -> Result<image::DynamicImage, String> {
    image::load_from_memory(bytes).map_err(|error| match error {
        image::ImageError::Unsupported(_) => "this is not a PNG, JPEG or WebP picture".into(),
        image::ImageError::Limits(_) => "the picture is too large".into(),
        other => format!("the picture is damaged or cut short ({other})"),
    })
}

pub(super) fn to_image(decoded: image::DynamicImage) -> Image {
    let pixels = decoded.into_rgba8();
    Image { width: pixels.width(), height: pixels.height(), pixels: pixels.into_raw() }
}

/// Square tiles in reading order, one for each step of blue, with red across each and green down it.
///
/// A strip is one row or one column of them.
pub(super) fn to_lut(decoded: image::DynamicImage) -> Parsed<Lut> {
    let (width, height) = (decoded.width(), decoded.height());
    let fits = |size: &u32| {
        u64::from(size.pow(3)) == u64::from(width) * u64::from(height) && width % size == 0 && height % size == 0
    };
    let size = (2..=MOST_STEPS).find(fits).ok_or_else(|| Fault::new("", no_lut_shape(width, height)))?;
    let (pixels, tiles_across) = (decoded.into_rgb32f(), width / size);
    let texel = |[red, green, blue]: [u32; 3]| {
        Vec3::from(pixels.get_pixel(blue % tiles_across * size + red, blue / tiles_across * size + green).0)
    };

    // Some engines store green running up the tile. A table that inverts green inverts red and blue with it.
    let rises = |axis: usize| {
        let corner = |end: u32| std::array::from_fn(|own| if own == axis { end } else { size / 2 });
        texel(corner(size - 1)).element_sum() >= texel(corner(0)).element_sum()
    };
    let green_runs_up = !rises(1) && rises(0) && rises(2);
    let row = |index: u32| {
        let green = index / size % size;
        texel([index % size, if green_runs_up { size - 1 - green } else { green }, index / size / size])
    };
    Ok(Lut {
        curves: None,
        cube: Some(LutTable {
            size: size as usize,
            domain: [Vec3::ZERO, Vec3::ONE],
            rows: (0..size.pow(3)).map(row).collect(),
        }),
    })
}

fn no_lut_shape(width: u32, height: u32) -> String {
    let side = width.min(height).clamp(2, MOST_STEPS);
    let nearest = match (width.max(height) / width.min(height).max(1) < 4, width > height) {
        (true, _) => "512x512 for a grid of 64 steps".into(),
        (false, true) => format!("{}x{side} for a strip of {side} steps", side * side),
        (false, false) => format!("{side}x{} for a strip of {side} steps", side * side),
    };
    format!("a picture of {width}x{height} is not a LUT, which is N tiles of NxN: expected a size such as {nearest}")
}
