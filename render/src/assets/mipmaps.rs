use std::sync::LazyLock;

use koma_core::base::color::{decode_srgb, encode_srgb};
use koma_core::model::Image;

/// Linear light is averaged at this many steps, enough to tell the darkest encoded values apart.
const STEPS: u32 = 16_383;

static TO_LINEAR: LazyLock<[u32; 256]> =
    LazyLock::new(|| std::array::from_fn(|code| (decode_srgb(code as f32 / 255.0) * STEPS as f32).round() as u32));
static TO_ENCODED: LazyLock<Vec<u8>> =
    LazyLock::new(|| (0..=STEPS).map(|step| (encode_srgb(step as f32 / STEPS as f32) * 255.0).round() as u8).collect());

/// The next smaller level. Colour is averaged as light and by alpha, so what hides under clear texels makes no fringe.
pub(super) fn halve(image: &Image, is_color: bool) -> Image {
    let (width, height) = (image.width as usize, image.height as usize);
    let (half_width, half_height) = ((width / 2).max(1), (height / 2).max(1));
    let (texels, to_linear, to_encoded) = (image.pixels.as_chunks::<4>().0, &*TO_LINEAR, &*TO_ENCODED);
    let mut pixels = Vec::with_capacity(half_width * half_height * 4);
    for y in 0..half_height {
        let (upper, lower) = (&texels[2 * y * width..], &texels[(2 * y + 1).min(height - 1) * width..]);
        for x in 0..half_width {
            let (left, right) = (2 * x, (2 * x + 1).min(width - 1));
            let block = [upper[left], upper[right], lower[left], lower[right]];
            let (mut plain, mut light, mut weight) = ([2_u32; 4], [0_u32; 3], 0);
            for texel in block {
                let share = u32::from(texel[3]) + 1;
                (0..4).for_each(|at| plain[at] += u32::from(texel[at]));
                (0..3).for_each(|at| light[at] += to_linear[usize::from(texel[at])] * share);
                weight += share;
            }
            let mut texel = plain.map(|sum| (sum / 4) as u8);
            if is_color {
                (0..3).for_each(|at| texel[at] = to_encoded[((light[at] + weight / 2) / weight) as usize]);
            }
            pixels.extend_from_slice(&texel);
        }
    }
    Image { width: half_width as u32, height: half_height as u32, pixels }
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
        assert_eq!(halve(&stripes, true).pixels, [188, 188, 188, 255]);
        assert_eq!(halve(&stripes, false).pixels, [128, 128, 128, 255]);
    }

    #[test]
    fn clear_texels_do_not_darken_their_neighbours() {
        assert_eq!(halve(&pair([0; 4], [255; 4]), true).pixels, [255, 255, 255, 128]);
    }

    #[test]
    fn a_plain_colour_stays_exact() {
        for code in 0..=255 {
            assert_eq!(halve(&pair([code; 4], [code; 4]), true).pixels, [code; 4]);
        }
    }
}
