//! Pictures, and the look-up tables that are stored as pictures.

use glam::Vec3;

use super::{Fault, Parsed};
use crate::look::{Lut, LutTable};
use crate::model::Image;

const MOST_STEPS: u32 = 129;
/// A harsh grade is about three times as rough as no grade, and an ordinary picture many times more.
const ROUGHEST: f32 = 6.0;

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

pub(super) fn encode(picture: &image::DynamicImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).map(|()| bytes.into_inner()).unwrap_or_default()
}

pub(super) fn to_png(image: &Image) -> Vec<u8> {
    encode(&image::RgbaImage::from_raw(image.width, image.height, image.pixels.clone()).unwrap_or_default().into())
}

/// Square tiles in reading order, one for each step of blue, with red across each and green down it; or a Hald picture,
/// which is the table's rows in reading order. A strip is one row or one column of tiles.
pub(super) fn to_lut(decoded: image::DynamicImage) -> Parsed<Lut> {
    let (width, height) = (decoded.width(), decoded.height());
    let fits = |size: &u32| {
        u64::from(size.pow(3)) == u64::from(width) * u64::from(height) && width % size == 0 && height % size == 0
    };
    let size = (2..=MOST_STEPS).find(fits).ok_or_else(|| Fault::new("", no_lut_shape(width, height)))?;
    let (pixels, across) = (decoded.into_rgb32f(), width / size);
    let tiles = Cube::from_fn(size, |[red, green, blue]| {
        pixels.get_pixel(blue % across * size + red, blue / across * size + green).0.into()
    });
    let hald = Cube { size, rows: pixels.pixels().map(|pixel| pixel.0.into()).collect() };
    let cube = if width == height && hald.roughness() < tiles.roughness() { hald } else { tiles };
    if cube.roughness() > ROUGHEST {
        let cause =
            format!("the picture is the size of a LUT of {size} steps, but its colours do not run as a LUT's do");
        return Err(Fault::new("", cause));
    }
    let table = LutTable { size: size as usize, domain: [Vec3::ZERO, Vec3::ONE], rows: cube.upright().rows };
    Ok(Lut { curves: None, cube: Some(table) })
}

struct Cube {
    size: u32,
    rows: Vec<Vec3>,
}

impl Cube {
    fn from_fn(size: u32, color: impl Fn([u32; 3]) -> Vec3) -> Self {
        Self {
            size,
            rows: (0..size.pow(3)).map(|row| color([row % size, row / size % size, row / size / size])).collect(),
        }
    }

    fn at(&self, [red, green, blue]: [u32; 3]) -> Vec3 {
        self.rows[(red + self.size * (green + self.size * blue)) as usize]
    }

    /// How far the colour travels on a line through the table, on average, along the worst axis. Unchanged, it is one.
    fn roughness(&self) -> f32 {
        let size = self.size as usize;
        let along = |stride: usize| -> f32 {
            let steps = (0..self.rows.len()).filter(|row| !(row / stride).is_multiple_of(size));
            steps.map(|row| (self.rows[row] - self.rows[row - stride]).abs().element_sum()).sum()
        };
        [1, size, size * size].map(along).into_iter().fold(0.0, f32::max) / (size * size) as f32
    }

    /// Some engines store green running up the tile, and some exchange red's axis with blue's.
    fn upright(&self) -> Self {
        let last = self.size - 1;
        let [red, green, blue] = [0, 1, 2].map(|axis: usize| {
            let end = |end: u32| self.at(std::array::from_fn(|own| if own == axis { end } else { self.size / 2 }));
            end(last) - end(0)
        });
        // A table that inverts green inverts red and blue with it.
        let green_runs_up = green.element_sum() < 0.0 && red.element_sum() >= 0.0 && blue.element_sum() >= 0.0;
        let is_exchanged = red.z > red.x.abs() + 0.05 && blue.x > blue.z.abs() + 0.05;
        Self::from_fn(self.size, |[red, green, blue]| {
            let green = if green_runs_up { last - green } else { green };
            self.at(if is_exchanged { [blue, green, red] } else { [red, green, blue] })
        })
    }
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
