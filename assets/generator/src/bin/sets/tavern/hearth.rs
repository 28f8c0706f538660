//! The fireplace, against a wall at z = 0.

use glam::{Vec3, vec3};

use super::bar::{bottle, jug};
use crate::bake::Lamp;
use crate::handheld::sword;
use crate::marks::MarkKind;
use crate::model::{BuildFn, Model, on_ground};
use crate::paint::{BRASS, CLOTH, CREAM, DARK_WOOD, IRON, MASONRY, PALE_WOOD, Paint, STONE, Shading, SurfacePoint};
use crate::plants::BARK;

const FIRE: Paint = Paint::detailed("Lamp fire", 0xffe890, flame_colors).with_shading(Shading::Lamp(0xffdc80));

fn flame_colors(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    color * Vec3::ONE.lerp(vec3(1.0, 0.16, 0.06), (surface.along.y / 0.42).min(1.0))
}

fn flame(model: &mut Model, root: Vec3, height: f32) {
    let sway = model.random_between(0.0, 6.0);
    model.curve(FIRE, [5, 6], |fraction| {
        let girth = (fraction * 3.0 + 0.5).min(1.0) * (1.0 - fraction).powf(1.1);
        (root + vec3((fraction * 6.0 + sway).sin() * 0.09 * fraction, fraction, 0.0) * height, girth * height * 0.27)
    });
}

pub(super) fn candle(model: &mut Model) {
    model.lathe(BRASS, 7, &[(0.055, 0.0), (0.015, 0.025), (0.03, 0.06)]);
    model.lathe(CREAM, 6, &[(0.02, 0.05), (0.02, 0.17), (0.0, 0.17)]);
    flame(model, Vec3::Y * 0.175, 0.07);
}

fn log(model: &mut Model, from: Vec3, to: Vec3) {
    model.aimed(from, to - from, |model| {
        let length = from.distance(to);
        model.lathe(BARK.colored(0x745440), 7, &[(0.07, 0.0), (0.065, length)]);
        model.lathe(PALE_WOOD, 7, &[(0.065, length), (0.0, length)]);
    });
}

pub(super) fn build(model: &mut Model, lamps: &mut Vec<Lamp>) {
    let stone = MASONRY.colored(0xbcb0a8);
    model.block(STONE.colored(0xa89c98), vec3(0.0, 0.04, 0.55), [2.3, 0.08, 1.1]);
    model.panel(stone.colored(0x50382f), vec3(0.0, 0.6, 0.08), 1.3, 1.2);
    for side in [-1.0, 1.0] {
        model.block(stone, vec3(side * 0.8, 0.53, 0.35), [0.44, 0.9, 0.7]);
    }
    model.block(stone, vec3(0.0, 1.17, 0.35), [2.04, 0.38, 0.7]);
    for block in -3..=3 {
        let out = vec3((block as f32 * 0.17).sin(), (block as f32 * 0.17).cos(), 0.0);
        let middle = vec3(0.0, -0.17, 0.68 + (block % 2) as f32 * 0.004);
        model.aimed(middle + out * 1.2, out, |model| {
            model.block(STONE.colored(0xc8b8a8), Vec3::ZERO, [0.19, 0.27, 0.12])
        });
    }
    model.block(DARK_WOOD, vec3(0.0, 1.41, 0.41), [2.3, 0.12, 0.84]);
    model.block(stone, vec3(0.0, 2.28, 0.25), [1.6, 1.64, 0.5]);
    let items: [(f32, BuildFn); 5] = [(-0.95, jug), (-0.65, candle), (0.55, bottle), (0.72, bottle), (0.98, candle)];
    for (x, item) in items {
        model.at(vec3(x, 1.47, 0.68), 0.0, item);
    }
    for side in [-1.0, 1.0] {
        model.aimed(vec3(side * 0.3, 1.76, 0.53), vec3(-side, 1.0, 0.0), |model| {
            model.scaled(Vec3::ZERO, 0.0, 1.2, sword)
        });
        log(model, vec3(side * 0.4, 0.14, 0.62), vec3(side * -0.15, 0.24, 0.35));
    }
    model.aimed(vec3(0.0, 2.05, 0.55), Vec3::Z, |model| {
        model.lathe(BRASS, 16, &[(0.27, 0.0), (0.24, 0.03)]);
        model.lathe(CLOTH.colored(0x4c6c9c), 16, &[(0.24, 0.03), (0.07, 0.06)]);
        model.ball(BRASS, 8, Vec3::Y * 0.04, 0.075);
    });
    for (x, z, height) in [
        (0.0, 0.4, 0.66),
        (-0.17, 0.44, 0.48),
        (0.16, 0.45, 0.54),
        (-0.3, 0.46, 0.28),
        (0.3, 0.48, 0.3),
        (0.04, 0.58, 0.3),
        (-0.1, 0.6, 0.2),
    ] {
        flame(model, vec3(x, 0.15, z), height);
    }
    for (x, height) in [(1.3, 0.07), (1.44, 0.07), (1.58, 0.07), (1.37, 0.19), (1.51, 0.19), (1.44, 0.31)] {
        let length = model.random_between(0.55, 0.68);
        log(model, vec3(x, height, 0.1), vec3(x, height, length));
    }
    model.at(on_ground(-0.85, 0.9) + Vec3::Y * 0.08, 0.0, |model| {
        model.lathe(IRON, 10, &[(0.08, 0.0), (0.16, 0.07), (0.16, 0.16), (0.12, 0.22), (0.14, 0.24), (0.0, 0.22)]);
    });
    model.mark(MarkKind::Interest, "Hearth", on_ground(0.0, 1.55), 180.0);
    lamps.push(Lamp {
        position: model.placement.transform_point3(vec3(0.0, 0.45, 0.84)),
        color: vec3(2.2, 0.95, 0.22),
        reach: 1.15,
    });
}
