//! What hangs on the tavern's walls and beams, and stands in its corners.

use glam::{Vec3, vec3};
use koma_generator::{linear, smoothstep};

use super::bar::{jug, shelf};
use super::room::{BACK, FRONT, HALF_WIDTH, woven};
use crate::furniture::{barrel, chair, chest, packing_crate};
use crate::model::{Model, on_circle, on_ground};
use crate::noise::{fractal_noise, noise};
use crate::paint::{BOARDS, CLOTH, CREAM, DARK_WOOD, LEATHER, Paint, SurfacePoint};
use crate::patterns::stroke;
use crate::plants::{LEAVES, bush, card};

/// Three ranges of hills under a cloudy sky.
fn landscape(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let clouds =
        smoothstep(0.0, 0.3, fractal_noise(vec3(surface.along.x * 4.0, surface.along.y * 9.0, surface.seed as f32)));
    let sky = linear(0x9cc4e8).lerp(linear(0xfff4dc), clouds);
    [(0.38, linear(0x8098c4)), (0.26, linear(0x64988c)), (0.14, color)].into_iter().fold(
        sky,
        |behind, (height, hill)| {
            let crest = height + 0.1 * noise(vec3(surface.along.x * 4.0, height * 50.0, surface.seed as f32));
            hill.lerp(behind, smoothstep(-0.01, 0.01, surface.along.y - crest))
        },
    )
}

fn handwriting(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let inset = surface.along.min(surface.size - surface.along).min_element();
    let words = smoothstep(-0.4, -0.2, noise(surface.position * 25.0)) * smoothstep(0.025, 0.04, inset);
    color.lerp(linear(0x705048), stroke(surface.along.y % 0.05 - 0.025, 0.004) * words)
}

fn picture(model: &mut Model) {
    model.block(DARK_WOOD.colored(0xb08848), vec3(0.0, 1.75, 0.02), [1.1, 0.8, 0.05]);
    model.panel(Paint::detailed("Picture", 0x88b872, landscape), vec3(0.0, 1.75, 0.05), 0.96, 0.66);
}

fn notice_board(model: &mut Model) {
    model.panel(BOARDS, vec3(0.0, 1.6, 0.04), 1.25, 0.95);
    for (x, height) in [(-0.4, 1.78), (-0.02, 1.82), (0.38, 1.74), (-0.3, 1.36), (0.14, 1.38)] {
        let tilt = model.random_between(-0.15, 0.15);
        let tall = model.random_between(0.28, 0.38);
        model.aimed(vec3(x, height, 0.05), vec3(tilt, 1.0, 0.0), |model| {
            model.panel(Paint::detailed("Paper", 0xfaf0d8, handwriting), Vec3::ZERO, 0.27, tall);
        });
    }
}

/// Onions or dried herbs on a string from the origin.
fn provisions(model: &mut Model) {
    let length = model.random_between(0.3, 0.5);
    model.tube(LEATHER, 3, &[(Vec3::ZERO, 0.006), (Vec3::NEG_Y * length, 0.006)]);
    let color = model.random_choice(&[0xf0e4cc, 0xd89850, 0xc05848]);
    for bulb in 0..7 {
        model.ball(
            CREAM.colored(color),
            6,
            on_circle(bulb as f32 * 0.382, 0.035, bulb as f32 * 0.04 - length - 0.06),
            0.042,
        );
    }
}

fn ivy(model: &mut Model, from: Vec3, to: Vec3) {
    let count = (from.distance(to) / 0.045) as usize;
    for step in 0..count {
        let fraction = step as f32 / count as f32;
        let out = model.random_direction();
        let size = model.random_between(0.12, 0.2) * (1.15 - 0.5 * fraction);
        let place = from.lerp(to, fraction) + out * 0.045 + Vec3::Y * 0.04 * (fraction * 11.0).sin();
        card(model, LEAVES.colored(0x5c9460), place, (out + Vec3::Z * 1.5).normalize(), size);
    }
}

fn sack(model: &mut Model) {
    let outline = [(0.17, 0.0), (0.25, 0.1), (0.24, 0.3), (0.16, 0.44), (0.06, 0.52), (0.11, 0.61)];
    model.lathe(CLOTH.colored(0xd0b890), 9, &outline);
}

pub(super) fn build(model: &mut Model) {
    model.at(on_ground(-HALF_WIDTH, 1.2), 90.0, |model| {
        model.at(Vec3::Y * 1.25, 0.0, |model| shelf(model, 1.7));
        model.at(Vec3::Y * 0.4, 0.0, picture);
    });
    model.at(on_ground(HALF_WIDTH, 1.2), -90.0, |model| {
        model.panel(Paint::detailed("Hanging", 0xa84c4c, woven), vec3(0.0, 1.75, 0.07), 1.4, 1.3);
        model.block(DARK_WOOD, vec3(0.0, 2.42, 0.08), [1.6, 0.05, 0.05]);
    });
    model.at(on_ground(HALF_WIDTH, -4.4), -90.0, picture);
    model.at(on_ground(-HALF_WIDTH, 6.8), 90.0, picture);
    model.at(on_ground(-HALF_WIDTH, -4.1), 90.0, notice_board);
    model.at(on_ground(-4.6, FRONT), 180.0, notice_board);
    model.at(vec3(HALF_WIDTH, 1.6, 6.8), -90.0, |model| shelf(model, 1.6));
    model.at(on_ground(1.35, -4.3), 125.0, chair);
    model.at(on_ground(5.15, -3.6), -90.0, chest);
    for (x, z) in [(5.1, -5.3), (0.1, -5.3), (-5.1, 7.7), (-4.45, 7.8), (5.1, 3.2)] {
        model.at(on_ground(x, z), x * 20.0, barrel);
    }
    for (x, z) in [(0.66, -5.35), (5.2, 3.8), (-5.2, -2.5), (4.4, 7.8)] {
        model.at(on_ground(x, z), 0.0, sack);
    }
    for (place, turn) in [(on_ground(5.0, 7.6), 10.0), (vec3(5.0, 0.565, 7.6), 35.0), (on_ground(-5.15, -3.1), 5.0)] {
        model.at(place, turn, packing_crate);
    }
    model.at(vec3(0.9, 1.05, BACK + 0.12), 0.0, |model| {
        model.scaled(Vec3::ZERO, 0.0, 0.6, jug);
        bush(model, Vec3::Y * 0.18, 0.07, Some(0xffd95e));
    });
    for x in [-4.5, -4.2, -3.9, 3.6, 3.9, 4.2] {
        model.at(vec3(x, 2.78, -3.0), 0.0, provisions);
    }
    let on_shelves = |x: f32, height: f32| vec3(x, height, BACK + 0.5);
    for ((from_x, from_height), (to_x, to_height)) in [
        ((-3.1, 2.42), (-1.7, 2.42)),
        ((-3.08, 2.4), (-3.06, 1.6)),
        ((-2.7, 2.4), (-2.72, 2.05)),
        ((-0.4, 2.42), (-1.2, 2.42)),
        ((-0.44, 2.4), (-0.45, 1.85)),
    ] {
        ivy(model, on_shelves(from_x, from_height), on_shelves(to_x, to_height));
    }
}
