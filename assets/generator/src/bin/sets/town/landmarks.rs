//! What stands in the square and above it.

use glam::{Vec3, vec3};
use koma_generator::{linear, smoothstep};

use super::house::{PANE, TILES, awning, walls};
use crate::marks::MarkKind;
use crate::model::{Model, on_circle};
use crate::paint::{BOARDS, BRASS, CLOTH, CREAM, DARK_WOOD, IRON, MASONRY, Paint, STONE, Shading, SurfacePoint};
use crate::patterns::{half_timber, washes};
use crate::plants::{LEAVES, PETALS, bush, tree};
use crate::shapes::bezier;

fn ripples(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    color.lerp(linear(0xf0fbff), smoothstep(0.1, 0.7, washes(surface.position * 4.0)))
}

/// A stream that breaks into drops as it falls, and splashes.
fn jet(model: &mut Model, path: [Vec3; 3]) {
    let spray = Paint::plain("Spray", 0xdcf4ff);
    let unbroken = model.random_between(0.6, 0.8);
    model.curve(spray, [3, 4], |fraction| (bezier(path, fraction * unbroken), 0.03 * (1.0 - fraction * fraction)));
    for start in [0.03, 0.13] {
        let drop = [(0.0, 0.0), (0.04, 0.02), (0.06, 0.0)];
        model.tube(spray, 3, &drop.map(|(fraction, radius)| (bezier(path, unbroken + start + fraction), radius)));
    }
    model.at(path[2], 0.0, |model| model.lathe(spray, 4, &[(0.1, 0.0), (0.0, 0.12)]));
}

pub(super) fn fountain(model: &mut Model) {
    let water = Paint::detailed("Water", 0x7cc8e0, ripples);
    model.mark(MarkKind::Interest, "Fountain", Vec3::Z * 2.35, 180.0);
    model.faceted(STONE, 10, &[(1.95, 0.0), (1.95, 0.09), (1.6, 0.09)]);
    model.faceted(MASONRY.colored(0xc4c8d0), 10, &[(1.6, 0.09), (1.6, 0.44)]);
    model.faceted(STONE, 10, &[(1.6, 0.44), (1.69, 0.44), (1.69, 0.55), (1.42, 0.55), (1.42, 0.4)]);
    model.aimed(Vec3::Y * 0.49, Vec3::NEG_Z, |model| model.disc(water, Vec3::ZERO, 1.45));
    let bowl = [(0.36, 0.45), (0.2, 0.68), (0.15, 0.95), (0.24, 1.08), (0.62, 1.2), (0.82, 1.4), (0.74, 1.41)];
    let marble = STONE.colored(0xf4f2ee);
    model.lathe(marble, 14, &bowl);
    model.lathe(water, 14, &[(0.76, 1.4), (0.0, 1.41)]);
    model.lathe(marble, 10, &[(0.17, 1.4), (0.08, 1.62), (0.12, 1.8), (0.32, 1.88), (0.42, 2.02), (0.0, 2.02)]);
    model.lathe(BRASS, 8, &[(0.05, 2.02), (0.11, 2.14), (0.1, 2.22), (0.0, 2.38)]);
    for (count, radius, top, fall) in [(13, 0.78, 1.4, 0.92), (7, 0.38, 2.02, 0.62)] {
        for index in 0..count {
            let turns = (index as f32 + model.random_between(0.1, 0.5)) / count as f32;
            let throw = model.random_between(0.2, 0.36);
            let path = [(0.0, 0.0), (0.8, 0.03), (1.0, -1.0)];
            jet(model, path.map(|(out, up)| on_circle(turns, radius + out * throw * fall, top + up * fall)));
        }
    }
}

/// The tower is 13.5 m tall to the tip of its vane.
pub(super) fn clock_tower(model: &mut Model) {
    walls(model, MASONRY.colored(0xe6d6bc), [3.3, 5.6, 3.3], |model, _, _| {
        model.arch(STONE, vec3(0.0, 1.3, 0.03), 1.9, 2.6);
        model.arch(BOARDS, vec3(0.0, 1.15, 0.06), 1.5, 2.3);
        model.arch(PANE, vec3(0.0, 4.1, 0.04), 0.5, 1.1);
    });
    model.mark(MarkKind::Door, "Clock tower", Vec3::Z * 2.5, 180.0);
    model.block(STONE, Vec3::Y * 5.6, [3.9, 0.3, 3.9]);
    model.at(Vec3::Y * 5.7, 0.0, |model| {
        walls(model, Paint::detailed("Framing", 0xfaefd6, half_timber), [3.6, 2.9, 3.6], |model, _, _| {
            let middle = vec3(0.0, 1.4, 0.1);
            model.disc(IRON, middle, 1.2);
            model.disc(BRASS, middle + Vec3::Z * 0.03, 1.12);
            model.disc(CREAM.colored(0xfffaec), middle + Vec3::Z * 0.06, 0.98);
            let mut mark = |hour: f32, from: f32, to: f32, width: f32| {
                let dial = on_circle(hour / 12.0, 1.0, 0.0);
                let out = vec3(dial.x, dial.z, 0.0);
                let side = vec3(dial.z, -dial.x, 0.0) * width / 2.0;
                let corners = [out * from - side, out * from + side, out * to + side, out * to - side];
                model.quad(IRON, corners.map(|corner| middle + corner + Vec3::Z * 0.07));
            };
            for hour in 0..12 {
                mark(hour as f32, 0.72, 0.9, 0.08);
            }
            mark(10.15, -0.1, 0.5, 0.12);
            mark(2.0, -0.1, 0.7, 0.09);
        });
    });
    model.faceted(DARK_WOOD, 4, &[(2.4, 8.55), (3.2, 8.45)]);
    model.faceted(TILES.colored(0x5c94a4), 4, &[(3.2, 8.45), (1.9, 9.3), (0.9, 10.7), (0.0, 12.6)]);
    model.tube(BRASS, 4, &[(Vec3::Y * 12.4, 0.07), (Vec3::Y * 13.5, 0.03)]);
    model.sheet(CLOTH, [vec3(0.0, 12.95, 0.0), vec3(1.1, 13.1, 0.0), vec3(1.1, 13.1, 0.0), vec3(0.0, 13.4, 0.0)]);
}

pub(super) fn bunting(model: &mut Model, from: Vec3, to: Vec3) {
    let length = from.distance(to);
    let path = [from, from.midpoint(to) - Vec3::Y * length * 0.11, to];
    model.curve(DARK_WOOD.with_shading(Shading::Plain), [3, 10], |fraction| (bezier(path, fraction), 0.01));
    let count = (length / 0.42) as usize;
    for flag in 1..count {
        let [left, right] = [-0.33, 0.33].map(|side| bezier(path, (flag as f32 + side) / count as f32));
        let tip = left.midpoint(right) - Vec3::Y * 0.32 + model.random_direction() * 0.06;
        model.sheet(
            CLOTH.colored([0xec7a70, 0xfad672, 0x74b8d0, 0xfff4e0, 0x8cc484][flag % 5]),
            [tip, tip, right, left],
        );
    }
}

pub(super) fn stall(model: &mut Model, color: u32) {
    model.mark(MarkKind::Interest, "Stall", Vec3::Z * 1.15, 180.0);
    model.block(BOARDS, Vec3::Y * 0.33, [2.0, 0.66, 0.8]);
    for (x, z, height) in [(-1.0, 0.5, 1.75), (1.0, 0.5, 1.75), (-1.0, -0.5, 2.15), (1.0, -0.5, 2.15)] {
        model.block(DARK_WOOD, vec3(x, height / 2.0, z), [0.07, height, 0.07]);
    }
    awning(model, vec3(0.0, 2.22, -0.6), 2.4, 1.3, color);
    for (x, fruit) in [(-0.64, 0xe4584a), (0.0, 0xf6b648), (0.64, 0xa4c85c)] {
        model.block(BOARDS.colored(0xd6ac78), vec3(x, 0.71, 0.1), [0.56, 0.1, 0.55]);
        for index in 0..7 {
            let place = vec3(
                x + (index as f32 - 3.0) * 0.065,
                0.81 + (index % 2) as f32 * 0.09,
                0.28 - (index % 2) as f32 * 0.12,
            );
            model.ball(CLOTH.colored(fruit), 5, place, 0.078);
        }
    }
}

/// A tree in a raised bed of flowers.
pub(super) fn planted_tree(model: &mut Model, leaves: u32) {
    model.faceted(STONE, 8, &[(1.0, 0.0), (1.0, 0.28), (0.85, 0.28)]);
    model.lathe(Paint::plain("Grass", 0x7aa858), 8, &[(0.93, 0.25), (0.0, 0.33)]);
    for turns in [0.1, 0.35, 0.6, 0.85] {
        let petals = model.random_choice(&PETALS);
        bush(model, on_circle(turns, 0.55, 0.25), 0.24, Some(petals));
    }
    tree(model, LEAVES.colored(leaves), 0.66);
}
