//! The bar and the crockery on it.

use glam::{Vec3, vec3};

use super::room::{BACK, PANELLING};
use crate::furniture::{barrel, stool};
use crate::handheld;
use crate::marks::MarkKind;
use crate::model::{BuildFn, Model, on_ground};
use crate::paint::{BOARDS, BRASS, CLAY, CREAM, DARK_WOOD, Paint, SurfacePoint, WOOD};
use crate::patterns::toned;

const COUNTER: f32 = 0.86;

/// A painted gleam on the side towards the room.
fn glossy(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let gleam = surface.normal.dot(vec3(0.5, 0.45, 0.74)).max(0.0).powi(8);
    toned(color, 0.5 * surface.along.y / surface.size.y - 0.3) + gleam * 0.3
}

pub(super) fn bottle(model: &mut Model) {
    let color = model.random_choice(&[0x4c9468, 0x4c9468, 0xc07c34, 0x9c4454, 0x5888b8, 0xa8c8b0]);
    let glass = Paint { pattern: glossy, ..Paint::plain("Glass", color) };
    let (radius, height) = model.random_choice(&[(0.042, 0.31), (0.048, 0.27), (0.066, 0.22)]);
    let outline = [(radius * 0.9, 0.0), (radius, height * 0.52), (0.016, height * 0.74), (0.017, height)];
    model.lathe(glass, 7, &outline);
    if radius < 0.05 {
        model.lathe(CREAM, 7, &[(radius * 0.94 + 0.003, height * 0.16), (radius + 0.002, height * 0.4)]);
    }
}

pub(super) fn jug(model: &mut Model) {
    let paint = Paint { pattern: glossy, ..CLAY.colored(model.random_choice(&[0xc9825c, 0xe4d4b4, 0x7c9cb0])) };
    model.lathe(paint, 8, &[(0.055, 0.0), (0.095, 0.08), (0.085, 0.15), (0.045, 0.21), (0.06, 0.26), (0.0, 0.25)]);
}

pub(super) fn mug(model: &mut Model) {
    model.at(Vec3::Y * 0.065, 90.0, handheld::mug);
}

/// A shelf on a wall at z = 0, with its top's middle at the origin.
pub(super) fn shelf(model: &mut Model, length: f32) {
    model.block(WOOD, vec3(0.0, -0.025, 0.15), [length, 0.05, 0.3]);
    for side in [-1.0, 1.0] {
        let x = side * (length / 2.0 - 0.15);
        model.beam(DARK_WOOD, vec3(x, -0.22, 0.0), vec3(x, -0.04, 0.22), [0.04, 0.04]);
    }
    let mut x = 0.14 - length / 2.0;
    while x < length / 2.0 - 0.1 {
        let (item, room): (BuildFn, f32) =
            if model.random_between(0.0, 1.0) < 0.8 { (bottle, 0.06) } else { (jug, 0.1) };
        let z = model.random_between(0.12, 0.2);
        model.at(on_ground(x + room / 2.0, z), 0.0, item);
        x += room * 2.0 + model.random_choice(&[0.0, 0.01, 0.03, 0.14]);
    }
}

/// A barrel on its side, with a tap towards +Z.
fn keg(model: &mut Model) {
    model.aimed(Vec3::ZERO, Vec3::Z, barrel);
    model.tube(
        BRASS,
        5,
        &[(vec3(0.0, -0.1, 0.75), 0.02), (vec3(0.0, -0.1, 0.86), 0.02), (vec3(0.0, -0.18, 0.88), 0.015)],
    );
}

pub(super) fn build(model: &mut Model) {
    model.at(on_ground(-2.75, -4.3), 0.0, |model| {
        model.block(PANELLING, Vec3::Y * 0.4, [4.0, 0.8, 0.5]);
        model.block(WOOD.colored(0xc89460), Vec3::Y * (COUNTER - 0.035), [4.2, 0.07, 0.72]);
        model.block(DARK_WOOD, Vec3::Y * 0.06, [4.06, 0.12, 0.56]);
        for x in [-1.96, -0.98, 0.0, 0.98, 1.96] {
            model.block(DARK_WOOD, vec3(x, 0.4, 0.24), [0.11, 0.8, 0.1]);
        }
        model.tube(BRASS, 6, &[(vec3(-2.0, 0.2, 0.37), 0.018), (vec3(2.0, 0.2, 0.37), 0.018)]);
        for x in [-1.3, -0.4, 0.5, 1.4] {
            let out = model.random_between(0.7, 0.85);
            model.scaled(on_ground(x, out), x * 50.0, 1.25, stool);
            model.mark(MarkKind::Seat, "Bar stool", on_ground(x, out), 180.0);
        }
        model.mark(MarkKind::Interest, "Bar", on_ground(2.0, 0.8), 180.0);
        model.mark(MarkKind::Place, "Behind the bar", on_ground(1.2, -0.75), 0.0);
        let items: [(f32, BuildFn); 6] =
            [(-1.2, jug), (-0.3, mug), (0.35, bottle), (0.5, mug), (1.55, mug), (1.8, jug)];
        for (x, item) in items {
            model.at(vec3(x, COUNTER, 0.1), x * 40.0, item);
        }
    });
    model.at(on_ground(-1.75, BACK), 0.0, |model| {
        model.panel(BOARDS.colored(0x8a6248), vec3(0.0, 1.55, 0.065), 2.5, 1.5);
        for height in [1.05, 1.5, 1.95] {
            model.at(vec3(0.0, height, 0.06), 0.0, |model| shelf(model, 2.5));
        }
        for x in [-1.28, 1.28] {
            model.block(DARK_WOOD, vec3(x, 1.17, 0.18), [0.08, 2.34, 0.38]);
        }
        model.block(DARK_WOOD, vec3(0.0, 2.37, 0.2), [2.76, 0.09, 0.44]);
    });
    model.block(DARK_WOOD, vec3(-4.2, 0.42, BACK + 0.4), [2.1, 0.84, 0.7]);
    for (x, height) in [(-4.85, 1.15), (-4.2, 1.15), (-3.55, 1.15), (-4.52, 1.7), (-3.87, 1.7)] {
        model.at(vec3(x, height, BACK + 0.05), 0.0, keg);
    }
}
