//! Makes an image's smaller mip levels.

use std::sync::LazyLock;

use koma_core::base::color::{decode_srgb, encode_srgb};
use koma_core::model::Image;

use super::TexelMeaning;

/// Linear light is averaged at this many steps, enough to tell the darkest encoded values apart.
const STEPS: u32 = 16_383;

static TO_LINEAR: LazyLock<[u32; 256]> =
    LazyLock::new(|| std::array::from_fn(|code| (decode_srgb(code as f32 / 255.0) * STEPS as f32).round() as u32));
static TO_ENCODED: LazyLock<Vec<u8>> =
    LazyLock::new(|| (0..=STEPS).map(|step| (encode_srgb(step as f32 / STEPS as f32) * 255.0).round() as u8).collect());

/// The next smaller level. Colour is averaged as light and by alpha, so what hides under clear texels makes no fringe.
pub(super) fn downsample(image: &Image, meaning: TexelMeaning) -> Image {
    let width = image.width as usize;
    let height = image.height as usize;
    let half_width = (width / 2).max(1);
    let half_height = (height / 2).max(1);
    let texels = image.pixels.as_chunks::<4>().0;
    let to_linear = &*TO_LINEAR;
    let to_encoded = &*TO_ENCODED;

    let mut pixels = Vec::with_capacity(half_width * half_height * 4);
    for y in 0..half_height {
        let upper = &texels[2 * y * width..];
        let lower = &texels[(2 * y + 1).min(height - 1) * width..];
        for x in 0..half_width {
            let left = 2 * x;
            let right = (2 * x + 1).min(width - 1);
            let block = [upper[left], upper[right], lower[left], lower[right]];
            let mut average = plain_average(block);
            if meaning == TexelMeaning::Color {
                average[..3].copy_from_slice(&light_average(block, to_linear).map(|light| to_encoded[light as usize]));
            }
            pixels.extend_from_slice(&average);
        }
    }
    Image { width: half_width as u32, height: half_height as u32, pixels }
}

fn plain_average(block: [[u8; 4]; 4]) -> [u8; 4] {
    // Starting from two rounds to the nearest.
    let mut sums = [2_u32; 4];
    for texel in block {
        for channel in 0..4 {
            sums[channel] += u32::from(texel[channel]);
        }
    }
    sums.map(|sum| (sum / 4) as u8)
}

/// In [`STEPS`], with each texel weighted by its alpha.
fn light_average(block: [[u8; 4]; 4], to_linear: &[u32; 256]) -> [u32; 3] {
    let mut sums = [0_u32; 3];
    let mut total_weight = 0;
    for texel in block {
        let weight = u32::from(texel[3]) + 1;
        for channel in 0..3 {
            sums[channel] += to_linear[usize::from(texel[channel])] * weight;
        }
        total_weight += weight;
    }
    sums.map(|sum| (sum + total_weight / 2) / total_weight)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pair(left: [u8; 4], right: [u8; 4]) -> Image {
        Image { width: 2, height: 1, pixels: [left, right].concat() }
    }

    #[test]
    fn colour_is_averaged_as_light_and_data_is_not() {
        let stripes = pair([0, 0, 0, 255], [255; 4]);
        assert_eq!(downsample(&stripes, TexelMeaning::Color).pixels, [188, 188, 188, 255]);
        assert_eq!(downsample(&stripes, TexelMeaning::Data).pixels, [128, 128, 128, 255]);
    }

    #[test]
    fn clear_texels_do_not_darken_their_neighbours() {
        assert_eq!(downsample(&pair([0; 4], [255; 4]), TexelMeaning::Color).pixels, [255, 255, 255, 128]);
    }

    #[test]
    fn a_plain_colour_stays_exact() {
        for code in 0..=255 {
            assert_eq!(downsample(&pair([code; 4], [code; 4]), TexelMeaning::Color).pixels, [code; 4]);
        }
    }
}
