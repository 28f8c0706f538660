//! The built-in pictures of effects, painted by code. Most are grey, for a part's colour to tint, and have a white core.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec4, vec2};

use crate::model::Image;

/// The names that follow `builtin:`.
pub const PICTURES: &[&str] = &[
    "glow", "dot", "star", "streak", "ring", "slash", "puff", "flame", "petal", "lines", "circle", "wisps", "band",
    "noise", "stars", "sheen",
];

/// How many columns of frames a built-in picture has, which is also how many rows.
pub fn sheet_side(name: &str) -> i32 {
    match name {
        "puff" | "flame" => 4,
        "lines" => 2,
        _ => 1,
    }
}

/// A random number from zero to one, which is always the same for one pair.
fn chance(a: i32, b: i32) -> f32 {
    fastrand::Rng::with_seed(((a as u64) << 32) ^ u64::from(b as u32)).f32()
}

/// Value noise from zero to one, which repeats after `cells` each way.
fn noise(uv: Vec2, cells: [i32; 2]) -> f32 {
    let place = uv * vec2(cells[0] as f32, cells[1] as f32);
    let cell = place.floor().as_ivec2();
    let along = place.fract_gl().map(|share| share * share * (3.0 - 2.0 * share));
    let row = |y: i32| {
        let [left, right] = [0, 1]
            .map(|x| chance((cell.x + x).rem_euclid(cells[0]), (cell.y + y).rem_euclid(cells[1]) + 97 * cells[0]));
        left + (right - left) * along.x
    };
    row(0) + (row(1) - row(0)) * along.y
}

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn grey(tone: f32, alpha: f32) -> Vec4 {
    Vec4::new(tone, tone, tone, alpha)
}

/// Flat tones, as on a cel: by how far inside a shape a place is.
fn cel(inside: f32, [middle, core]: [f32; 2]) -> Vec4 {
    grey(
        if inside > core {
            1.0
        } else if inside > middle {
            0.72
        } else {
            0.4
        },
        f32::from(inside > 0.0),
    )
}

/// A frame's number, and the place in it from -1 to 1.
fn framed(uv: Vec2, side: f32) -> (f32, Vec2) {
    ((uv.y * side).floor() * side + (uv.x * side).floor(), (uv * side).fract() * 2.0 - 1.0)
}

/// A heap of balls that swells, and is then hollowed out from below.
fn puff(uv: Vec2) -> Vec4 {
    let (frame, place) = framed(uv, 4.0);
    let age = frame / 15.0;
    let inside = |place: Vec2| {
        let ball = |ball: i32| {
            let middle =
                Vec2::from_angle(ball as f32 * TAU / 7.0 + 0.4) * (0.3 + 0.26 * age.sqrt()) * f32::from(ball < 7);
            (0.3 + 0.16 * chance(ball, 3)) * (1.0 - 0.75 * age.powi(3)) - place.distance(middle)
        };
        (0..8).map(ball).fold(f32::MIN, f32::max)
    };
    let hollow = place.distance(vec2(0.1, 0.2)) - 1.15 * (age - 0.35) + 0.12 * (noise(place / 2.0, [5, 5]) - 0.5);
    grey(if inside(place + vec2(0.1, 0.16)) > 0.0 { 1.0 } else { 0.58 }, f32::from(inside(place) > 0.0 && hollow > 0.0))
}

/// A drop of fire whose tongues rise through a loop.
fn flame(uv: Vec2) -> Vec4 {
    let (frame, place) = framed(uv, 4.0);
    let height = (0.45 - place.y).max(0.0);
    let rising = place / 2.0 + vec2(0.0, frame / 16.0);
    let bent = place.x + 0.45 * height * (noise(rising, [2, 3]) - 0.5);
    let body =
        0.5 - vec2(bent * (1.0 + 0.35 * height), (place.y - 0.42) * if place.y < 0.42 { 0.4 } else { 1.0 }).length();
    cel((body - 0.42 * height * (noise(rising, [7, 3]) - 0.3)).min(0.95 - place.abs().max_element()), [0.1, 0.25])
}

/// Wedges that point in at the middle, and leave it clear.
fn lines(uv: Vec2) -> Vec4 {
    let (frame, place) = framed(uv, 2.0);
    let round = (place.to_angle() / TAU + 0.5) * 110.0;
    let thickness = chance(round as i32, frame as i32);
    let reach = chance(frame as i32 + 50, round as i32);
    let width = (place.length() - 0.42 - 0.45 * reach) * (0.15 + 0.75 * thickness * thickness);
    grey(1.0, f32::from((round.fract() - 0.5).abs() < width))
}

/// Rings round a six-pointed star, with a row of marks between them.
fn circle(place: Vec2) -> Vec4 {
    let away = place.length();
    let round = place.to_angle() / TAU + 0.5;
    let sides =
        (0..6).map(|side| (place.dot(Vec2::from_angle(side as f32 * TAU / 6.0)) - 0.37).abs()).fold(1.0, f32::min);
    let rings = [0.95, 0.91, 0.74, 0.35]
        .map(|radius| (away - radius).abs())
        .into_iter()
        .fold(if away < 0.74 { sides } else { 1.0 }, f32::min);
    let mark = (0.77..0.88).contains(&away)
        && (round * 30.0).fract() < 0.75
        && chance((round * 120.0) as i32, (away * 27.3) as i32) > 0.45;
    grey(0.75, f32::from(rings < 0.011 || mark).max(0.3 * (1.0 - smoothstep(0.0, 0.06, rings))))
}

pub(crate) fn paint(name: &str) -> Option<Image> {
    let centred = |color: fn(Vec2) -> Vec4| Image::painted([128; 2], |uv| color(uv * 2.0 - 1.0));
    Some(match name {
        "glow" => centred(|place| {
            grey(0.6 + 0.4 * smoothstep(0.45, 0.1, place.length()), smoothstep(1.0, 0.0, place.length()).powf(1.5))
        }),
        "dot" => centred(|place| cel(0.9 - place.length(), [0.0, 0.4])),
        "star" => {
            Image::painted([256; 2], |uv| cel(0.98 - (uv * 2.0 - 1.0).abs().powf(0.48).element_sum(), [0.0, 0.14]))
        }
        "streak" => {
            centred(|place| cel((1.0 - place.y * place.y) * (0.6 - 0.35 * place.y) - place.x.abs(), [0.0, 0.3]))
        }
        "ring" => Image::painted([256; 2], |uv| {
            let place = uv * 2.0 - 1.0;
            cel(
                0.018 + 0.03 * noise(vec2(place.to_angle() / TAU, 0.0), [9, 1]) - (place.length() - 0.9).abs(),
                [0.0, 0.018],
            )
        }),
        "slash" => Image::painted([512, 128], |uv| {
            let thickness = (PI * uv.x.powf(1.7)).sin() * (0.55 + 0.45 * noise(uv, [2, 14]));
            let inside = thickness - (uv.y - 0.03) / 0.97;
            grey(
                if inside > 0.62 * thickness {
                    1.0
                } else if inside > 0.25 * thickness {
                    0.7
                } else {
                    0.35
                },
                f32::from(inside > 0.0 && uv.y > 0.03),
            )
        }),
        "puff" => Image::painted([640; 2], puff),
        "flame" => Image::painted([512; 2], flame),
        "petal" => centred(|place| {
            let inside = (0.62 * (1.0 - place.y * place.y).max(0.0).sqrt() * (1.0 - 0.35 * place.y) - place.x.abs())
                .min(place.y + 0.68 + 1.4 * place.x.abs());
            grey(0.86 - 0.14 * place.y, f32::from(inside > 0.0))
        }),
        "lines" => Image::painted([1536; 2], lines),
        "circle" => Image::painted([512; 2], |uv| circle(uv * 2.0 - 1.0)),
        "wisps" => Image::painted([256; 2], |uv| {
            cel(0.65 * noise(uv, [14, 2]) + 0.35 * noise(uv, [27, 5]) - 0.52, [0.1, 0.22])
        }),
        "band" => Image::painted([4, 64], |uv| grey(1.0, smoothstep(0.0, 0.75, uv.y) * smoothstep(1.0, 0.93, uv.y))),
        "noise" => Image::painted([128; 2], |uv| {
            grey(1.0, smoothstep(0.05, 0.95, 0.65 * noise(uv, [5, 5]) + 0.35 * noise(uv, [13, 13])))
        }),
        "stars" => Image::painted([256; 2], |uv| {
            let cell = (uv * 14.0).as_ivec2();
            let place = (uv * 14.0).fract() - 0.5;
            let away = (place - 0.6 * vec2(chance(cell.x, cell.y) - 0.5, chance(cell.y, cell.x + 40) - 0.5)).length();
            grey(
                if away < 0.16 * chance(cell.x + 80, cell.y).powi(2) {
                    1.0
                } else {
                    0.08 + 0.3 * noise(uv, [4, 4]).powi(2)
                },
                1.0,
            )
        }),
        "sheen" => Image::painted([384; 2], |uv| {
            let place = uv * 2.0 - 1.0;
            let glint =
                f32::from((0.76..0.84).contains(&place.length()) && place.normalize().dot(vec2(-0.66, -0.75)) > 0.95);
            grey(
                (0.55 + 0.45 * smoothstep(0.8, 0.95, place.length())).max(glint),
                (0.05 + 0.25 * smoothstep(0.6, 0.95, place.length()) + 0.7 * smoothstep(0.94, 0.96, place.length()))
                    .max(0.6 * glint),
            )
        }),
        _ => return None,
    })
}
