//! The brushwork of building materials. Each pattern varies a linear colour, and lengths are in metres.

use glam::{Vec2, Vec3, vec2, vec3};
use koma_generator::{linear, smoothstep};

use crate::noise::{fractal_noise, hash, noise};
use crate::paint::SurfacePoint;

/// Makes a colour lighter and warmer for an amount above zero, and darker and cooler for one below.
pub(crate) fn toned(color: Vec3, amount: f32) -> Vec3 {
    color * (1.0 + amount * vec3(1.0, 0.92, 0.62)).max(Vec3::splat(0.05))
}

/// One within `half_width` of a line and zero outside it, with a soft edge.
pub(crate) fn stroke(distance: f32, half_width: f32) -> f32 {
    smoothstep(half_width + 0.012, half_width - 0.012, distance.abs())
}

/// Noise from -1 to 1 like overlapping washes of colour, each with a visible edge.
pub(crate) fn washes(place: Vec3) -> f32 {
    let wet = fractal_noise(place);
    0.5 * wet + 0.4 * (smoothstep(0.14, 0.22, wet) - smoothstep(-0.2, -0.28, wet))
}

pub(crate) fn even(color: Vec3, _: &SurfacePoint) -> Vec3 {
    color
}

pub(crate) fn mottled(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    toned(color, 0.14 * noise(surface.position * 2.3))
}

fn to_border(surface: &SurfacePoint) -> f32 {
    surface.along.min(surface.size - surface.along).min_element()
}

pub(crate) fn weathered(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    toned(color, 0.16 * washes(surface.position * 2.5) + 0.14 * stroke(to_border(surface), 0.02))
}

/// Streaks along the longer side, and worn edges that catch the light.
pub(crate) fn grain(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let along = if surface.size.x > surface.size.y { surface.along } else { vec2(surface.along.y, surface.along.x) };
    let streaks = washes(vec3(along.x * 1.1, along.y * 17.0, surface.seed as f32));
    toned(color, 0.2 * streaks + 0.25 * stroke(to_border(surface), 0.01) - 0.04)
}

/// Upright boards.
pub(crate) fn boards(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let width = surface.size.x / (surface.size.x / 0.19).round().max(1.0);
    let board = (surface.along.x / width) as i32;
    let across = surface.along.x % width;
    let streaks = washes(vec3(surface.along.x * 20.0, surface.along.y * 1.3, board as f32 * 3.0));
    let joint = stroke(across.min(width - across), 0.005);
    toned(color, 0.34 * (hash(board, surface.seed, 0) - 0.5) + 0.15 * streaks - 0.6 * joint)
}

pub(crate) fn plaster(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let stains = washes(surface.position * vec3(1.1, 0.7, 1.1));
    let damp = smoothstep(1.0, -0.2, surface.along.y + 0.5 * stains);
    toned(color, 0.09 * stains - 0.03).lerp(color * vec3(0.78, 0.68, 0.58), 0.45 * damp)
}

/// Courses of rounded blocks, whose joints are only drawn here and there.
pub(crate) fn masonry(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    const COURSE: f32 = 0.24;
    let up = surface.along.y / COURSE + 0.14 * noise(surface.position * 2.5) + 1.0;
    let row = up as i32;
    let across = surface.along.x / 0.44 + hash(row, surface.seed, 0) * 5.0 + 1.0;
    let across = across + 0.3 * noise(vec3(across, row as f32, 0.0));
    let inset = (0.5 - (vec2(across, up).fract() - 0.5).abs()) * vec2(0.44, COURSE);
    let joint = stroke(0.06 - (0.06 - inset).max(Vec2::ZERO).length(), 0.01);
    let random = |kind| hash(across as i32, row, surface.seed + kind) - 0.5;
    let block = toned(color, 0.36 * random(0) + 0.2 * (up.fract() - 0.5)) * (1.0 + random(1) * vec3(0.14, 0.0, -0.2));
    let strength = 0.65 + 0.45 * noise(surface.position * 1.2);
    toned(block, 0.1 * washes(surface.position * 3.0)).lerp(color * vec3(0.42, 0.4, 0.46), joint * strength)
}

/// Rows of scalloped tiles, from the eaves upwards.
pub(crate) fn tiles(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let up = surface.along.y / 0.3 + 0.1 * noise(surface.position * 1.3) + 2.0;
    let across_in = |row: f32| surface.along.x / 0.27 + row * 0.5;
    let lip_in = |row: f32| row + 1.5 * (across_in(row).fract() - 0.5).powi(2);
    let row = if up < lip_in(up.floor()) { up.floor() - 1.0 } else { up.floor() };
    let random = hash(across_in(row) as i32, row as i32, surface.seed);
    let overlapped = smoothstep(0.32, 0.08, lip_in(up.floor().max(row + 1.0)) - up);
    let odd_one = smoothstep(0.86, 0.9, random) * 0.3 - smoothstep(0.12, 0.08, random) * 0.2;
    let fading = 0.2 * washes(surface.position * 0.7) + 0.3 * (surface.along.y / surface.size.y - 0.5);
    let tile = toned(color, 0.18 * (random - 0.5) + odd_one + fading - 0.42 * overlapped + 0.08);
    tile.lerp(linear(0x9aa062), 0.4 * smoothstep(0.35, 0.7, fractal_noise(surface.position * 0.9 + 9.0)))
}

/// How many bays a timber frame has. It is odd, so that windows take every other one.
pub(crate) fn bays(width: f32) -> usize {
    (width / 1.9).floor().max(1.0) as usize * 2 + 1
}

/// Plaster between timbers, given the distance from any place to the nearest timber's middle.
fn framed(color: Vec3, surface: &SurfacePoint, to_timber: impl Fn(Vec2) -> f32) -> Vec3 {
    let along = surface.along + 0.022 * vec2(noise(surface.position * 1.4), noise(surface.position * 1.4 + 5.0));
    let timber = stroke(to_timber(along), 0.066);
    let beside = stroke(to_timber(along + vec2(0.025, 0.04)), 0.066);
    let wall = toned(plaster(color, surface), -0.12 * smoothstep(0.25, 0.05, to_timber(along)));
    let wood = toned(linear(0x946c56), 0.25 * washes(surface.position * 3.0) + 0.4 * (1.0 - beside));
    wall.lerp(wall * vec3(0.55, 0.54, 0.68), beside).lerp(wood, timber)
}

pub(crate) fn half_timber(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    const SILL: f32 = 0.6;
    let count = bays(surface.size.x);
    let height = surface.size.y;
    let width = (surface.size.x - 0.12) / count as f32;
    framed(color, surface, |along| {
        let x = (along.x - 0.06).max(0.0);
        let bay = (x / width) as usize;
        let across = x % width;
        let frame = across.min(width - across).min((along.y - 0.06).abs()).min((height - 0.1 - along.y).abs());
        let outwards = if bay * 2 < count { across } else { width - across } / width;
        let brace = match (bay % 2, surface.seed % 3) {
            (0, 0) => (outwards - (along.y / height).max(0.0).powf(1.5)).abs() * width,
            (0, 1) => (outwards - (along.y / height * 2.0 - 1.0).abs()).abs() * width * 0.85,
            _ if along.y < SILL => {
                (((outwards - 0.5).abs() - (along.y / SILL - 0.5).abs()).abs() * 0.6 + 0.02).min(SILL - along.y)
            }
            _ => along.y - SILL,
        };
        frame.min(brace)
    })
}

/// The framing of a triangular wall.
pub(crate) fn gable(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    framed(color, surface, |along| {
        let out = (along.x - surface.size.x / 2.0).abs();
        let collar = surface.size.y * 0.55;
        let struts = if along.y > collar {
            out
        } else {
            (out - 0.5).abs().min((out + along.y - 1.6).abs() * 0.7 + smoothstep(0.55, 0.45, out))
        };
        struts.min((along.y - collar).abs()).min((along.y - 0.05).abs())
    })
}

/// Glass that is brighter towards its top, as a multiple of its material's colour.
pub(crate) fn glazing(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let rise = surface.along.y / surface.size.y * 0.7 + surface.along.x / surface.size.x * 0.3;
    color * vec3(0.38, 0.46, 0.58).lerp(Vec3::ONE, rise) * (0.8 + 0.2 * hash(surface.seed, 0, 0))
}
