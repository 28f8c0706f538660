//! The room and the curtains that a set's windows have unless it names its own, painted by code.

use glam::{Vec2, Vec4, vec2};

use crate::base::color::Color;
use crate::model::Image;

fn is_in(place: Vec2, [left, top, right, bottom]: [f32; 4]) -> bool {
    (left..right).contains(&place.x) && (top..bottom).contains(&place.y)
}

/// A wall's colour. Walls are numbered from the left one round by the far one.
fn wall(number: u32, place: Vec2) -> u32 {
    const BOOKS: [u32; 5] = [0xb8544c, 0x54809c, 0xd8b060, 0x64905c, 0x8c5c88];
    let case = if number == 1 { 0.56 } else { 0.12 };
    let shelf = (place.y - 0.3) / 0.15;
    let book = (place.x * 38.0) as usize * 7 + shelf as usize * 3;
    match number {
        1 if is_in(place - vec2(0.3, 0.0), [-0.004, 0.0, 0.004, 0.24]) => 0x5c4034,
        1 if place.distance(vec2(0.3, 0.3)) < 0.065 => 0xffffff,
        1 | 2 if is_in(place, [case + 0.02, 0.3, case + 0.3, 0.9]) && shelf.fract() < 0.86 => {
            if shelf.fract() > 0.15 + 0.1 * (book % 3) as f32 { BOOKS[book % 5] } else { 0x4c342c }
        }
        1 | 2 if is_in(place, [case, 0.28, case + 0.32, 1.0]) => 0x84583c,
        1 if is_in(place, [0.1, 0.66, 0.46, 0.69]) || is_in(place, [0.26, 0.69, 0.3, 1.0]) => 0x74492f,
        1 if place.distance(vec2(0.28, 0.56)) < 0.045 => 0xe06c78,
        1 if is_in(place, [0.26, 0.58, 0.3, 0.66]) => 0x5c88b0,
        0 if is_in(place, [0.38, 0.33, 0.72, 0.55]) => {
            if place.y > 0.46 + 0.03 * (place.x * 30.0).sin() {
                0x6c9c5c
            } else {
                0xa4cce0
            }
        }
        0 if is_in(place, [0.35, 0.3, 0.75, 0.58]) => 0x84583c,
        _ if place.y < 0.05 || (0.7..0.72).contains(&place.y) => 0x84583c,
        _ if place.y > 0.7 => 0xb88860,
        _ if (place.x * 12.0).fract() < 0.5 => 0xf4e2bc,
        _ => 0xecd4a8,
    }
}

/// The room's cube map, laid out as a cross.
pub(crate) fn room() -> Image {
    Image::painted([768, 576], |uv| {
        let tile = (uv * vec2(4.0, 3.0)).as_uvec2();
        let place = (uv * vec2(4.0, 3.0)).fract();
        let color = match tile.y {
            0 if (place.y * 4.0).fract() < 0.22 => 0x84583c,
            0 => 0xe4cca4,
            1 => wall(tile.x, place),
            _ if place.distance(Vec2::splat(0.5)) < 0.3 => 0xb05c50,
            _ => {
                if (place.x * 9.0).fract() < 0.08 {
                    0x74492f
                } else {
                    0xa87850
                }
            }
        };
        // Corners are darker, which is what makes a box of it.
        let corner = ((place - 0.5).abs() * 2.0).powf(4.0).element_sum();
        (Color::hex(color).to_linear() * (1.0 - 0.3 * corner)).extend(1.0)
    })
}

/// Curtains that are drawn back to either side.
pub(crate) fn curtains() -> Image {
    Image::painted([128; 2], |uv| {
        let from_side = uv.x.min(1.0 - uv.x);
        let width = 0.07 + 0.2 * (1.0 - uv.y / 0.7).abs().powf(0.8) * if uv.y < 0.7 { 1.0 } else { 0.3 };
        let fold = if (from_side / width * 3.0).fract() < 0.35 { 0xe0b8a0 } else { 0xfff0dc };
        Vec4::from((Color::hex(fold).to_linear(), f32::from(from_side < width)))
    })
}
