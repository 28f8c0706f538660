//! Whether two pictures look the same.
//!
//! Adapters disagree about single pixels along edges, in texture filtering and in rounding. Damage either covers an area,
//! or shifts the whole picture one way. So there are two measures, and neither looks at a pixel alone.

use glam::Vec4;
use image::{Rgba, RgbaImage, imageops};

/// Pixels on a side of the squares in which local damage is looked for.
const TILE: u32 = 8;
/// The most that a channel may differ, out of 255, on average over a square of the blurred pictures.
const LOCAL_TOLERANCE: f32 = 10.0;
/// The most that a channel's mean over the whole picture may move, out of 255.
const TINT_TOLERANCE: f32 = 1.0;

/// Colour is premultiplied, since that of a clear pixel is never seen.
fn premultiplied(pixel: &Rgba<u8>) -> Vec4 {
    let color = Vec4::from(pixel.0.map(f32::from));
    (color.truncate() * color.w / 255.0).extend(color.w)
}

/// One picture minus another of the same size.
pub(super) struct Difference {
    width: u32,
    height: u32,
    pixels: Vec<Vec4>,
}

impl Difference {
    pub(super) fn between(reference: &RgbaImage, picture: &RgbaImage) -> Self {
        assert_eq!(reference.dimensions(), picture.dimensions());
        let pairs = picture.pixels().zip(reference.pixels());
        let pixels = pairs.map(|(new, old)| premultiplied(new) - premultiplied(old)).collect();
        Self { width: picture.width(), height: picture.height(), pixels }
    }

    /// Says what is wrong, if the difference is more than another adapter would make.
    pub(super) fn damage(&self) -> Option<String> {
        let tint = (self.pixels.iter().sum::<Vec4>() / self.pixels.len() as f32).abs().max_element();
        let ([x, y], local) = self.worst_tile();
        let is_damaged = tint > TINT_TOLERANCE || local > LOCAL_TOLERANCE;
        is_damaged.then(|| {
            format!(
                "it differs by {local:.1} near {x}, {y} ({LOCAL_TOLERANCE} is allowed), \
                 and by {tint:.1} all over ({TINT_TOLERANCE} is allowed)"
            )
        })
    }

    /// Black where the pictures agree, and brighter where they do not.
    pub(super) fn picture(&self) -> RgbaImage {
        const GAIN: f32 = 6.0;
        RgbaImage::from_fn(self.width, self.height, |x, y| {
            let difference = self.at(x, y).abs();
            let [red, green, blue] = ((difference.truncate() + difference.w) * GAIN).to_array();
            Rgba([red as u8, green as u8, blue as u8, 255])
        })
    }

    fn at(&self, x: u32, y: u32) -> Vec4 {
        self.pixels[(y.min(self.height - 1) * self.width + x.min(self.width - 1)) as usize]
    }

    /// The mean over two by two pixels, in which a slightly moved edge or another dither largely cancels.
    fn blurred(&self, x: u32, y: u32) -> Vec4 {
        (self.at(x, y) + self.at(x + 1, y) + self.at(x, y + 1) + self.at(x + 1, y + 1)) / 4.0
    }

    /// The corner of the square that differs most, and by how much.
    fn worst_tile(&self) -> ([u32; 2], f32) {
        let mut worst = ([0, 0], 0.0);
        for top in (0..self.height).step_by(TILE as usize) {
            for left in (0..self.width).step_by(TILE as usize) {
                let total: Vec4 =
                    (0..TILE * TILE).map(|index| self.blurred(left + index % TILE, top + index / TILE).abs()).sum();
                let mean = total.max_element() / (TILE * TILE) as f32;
                if mean > worst.1 {
                    worst = ([left, top], mean);
                }
            }
        }
        worst
    }
}

fn reference(name: &str) -> RgbaImage {
    image::open(super::gallery::references().join(name)).unwrap().into_rgba8()
}

/// Whether the comparison notices a change, which is given each pixel's place and its channels.
fn notices(reference: &RgbaImage, mut change: impl FnMut(u32, u32, &mut [u8; 4])) -> bool {
    let mut picture = reference.clone();
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        change(x, y, &mut pixel.0);
    }
    Difference::between(reference, &picture).damage().is_some()
}

#[test]
fn a_small_patch_a_slight_tint_lost_alpha_and_another_expression_are_all_damage() {
    let wide = reference("samples/conversation-wide.png");
    let patch = |x, y, pixel: &mut [u8; 4]| {
        if (100..112).contains(&x) && (60..72).contains(&y) {
            pixel[1] = pixel[1].saturating_sub(24);
        }
    };
    assert!(notices(&wide, patch), "a patch the size of a distant face");
    assert!(notices(&wide, |_, _, pixel| pixel[2] = pixel[2].saturating_sub(2)), "a tint of two levels");
    assert!(notices(&reference("samples/greeting-transparent.png"), |_, _, pixel| pixel[3] = 255), "lost alpha");

    let sheet = reference("faces/hina.png");
    let side = super::faces::SIDE;
    let [neutral, smile] = [0, side].map(|left| imageops::crop_imm(&sheet, left, 0, side, side).to_image());
    assert!(Difference::between(&neutral, &smile).damage().is_some(), "a smile");
}

#[test]
fn rounding_stray_pixels_and_slightly_moved_edges_are_not_damage() {
    let wide = reference("samples/conversation-wide.png");
    let mut random = fastrand::Rng::with_seed(1);
    let rounding = |_, _, pixel: &mut [u8; 4]| {
        for channel in &mut pixel[..3] {
            *channel = channel.saturating_add_signed(random.i8(-3..=3));
        }
    };
    assert!(!notices(&wide, rounding));
    let strays = |x: u32, y: u32, pixel: &mut [u8; 4]| {
        if x.is_multiple_of(23) && y.is_multiple_of(17) {
            *pixel = [0, 0, 0, 255];
        }
    };
    assert!(!notices(&wide, strays));
    let moved_by_an_eighth = |x: u32, y, pixel: &mut [u8; 4]| {
        for (channel, neighbor) in pixel.iter_mut().zip(wide[(x.saturating_sub(1), y)].0) {
            *channel = ((7 * u32::from(*channel) + u32::from(neighbor) + 4) / 8) as u8;
        }
    };
    assert!(!notices(&wide, moved_by_an_eighth));
}
