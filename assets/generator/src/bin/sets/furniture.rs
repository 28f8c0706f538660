//! Things that stand on the ground, facing +Z. They are props, and they also dress the sets.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use crate::model::{Model, on_circle, on_ground};
use crate::paint::{BOARDS, BRASS, CREAM, DARK_WOOD, IRON, LAMP_GLASS, PALE_WOOD, WOOD};

const SEAT: f32 = 0.38;
pub(crate) const TABLE_TOP: f32 = 0.66;
const CORNERS: [(f32, f32); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

pub(crate) fn table(model: &mut Model) {
    for (z, paint) in [(-0.26, WOOD), (0.0, WOOD.colored(0xc4915e)), (0.26, WOOD)] {
        let length = model.random_between(1.28, 1.32);
        model.block(paint, vec3(0.0, TABLE_TOP - 0.025, z), [length, 0.05, 0.254]);
    }
    model.block(DARK_WOOD, Vec3::Y * 0.57, [1.08, 0.08, 0.58]);
    for (x, z) in CORNERS {
        let outline = [(0.025, 0.0), (0.04, 0.3), (0.052, 0.42), (0.032, 0.48), (0.048, 0.61)];
        model.at(on_ground(x * 0.52, z * 0.27), 0.0, |model| model.lathe(DARK_WOOD, 7, &outline));
    }
}

pub(crate) fn chair(model: &mut Model) {
    model.mark_seat("Chair", Vec3::Y * SEAT);
    model.block(WOOD, Vec3::Y * (SEAT - 0.02), [0.4, 0.04, 0.38]);
    for (x, z) in CORNERS {
        model.tube(DARK_WOOD, 6, &[(on_ground(x * 0.18, z * 0.17), 0.018), (vec3(x * 0.155, 0.35, z * 0.145), 0.026)]);
    }
    for x in [-0.165, 0.165] {
        model.tube(DARK_WOOD, 5, &[(vec3(x, 0.16, -0.16), 0.012), (vec3(x, 0.16, 0.16), 0.012)]);
    }
    for (x, radius) in [(-0.16, 0.021), (-0.055, 0.012), (0.055, 0.012), (0.16, 0.021)] {
        model.tube(DARK_WOOD, 6, &[(vec3(x, 0.37, -0.16), radius), (vec3(x * 1.1, 0.74, -0.21), radius * 0.8)]);
    }
    model.block(WOOD, vec3(0.0, 0.76, -0.212), [0.43, 0.1, 0.04]);
}

pub(crate) fn stool(model: &mut Model) {
    model.mark_seat("Stool", Vec3::Y * SEAT);
    model.lathe(WOOD, 14, &[(0.0, 0.335), (0.172, 0.335), (0.178, SEAT), (0.0, SEAT)]);
    for turns in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
        model.tube(DARK_WOOD, 6, &[(on_circle(turns, 0.18, 0.0), 0.02), (on_circle(turns, 0.1, 0.34), 0.027)]);
        model.tube(DARK_WOOD, 5, &[turns, turns + 1.0 / 3.0].map(|turns| (on_circle(turns, 0.148, 0.14), 0.012)));
    }
}

pub(crate) fn bench(model: &mut Model) {
    for x in [-0.35, 0.35] {
        model.mark_seat("Bench", vec3(x, SEAT, 0.0));
    }
    for z in [-0.09, 0.09] {
        model.block(WOOD, vec3(0.0, SEAT - 0.025, z), [1.4, 0.05, 0.174]);
    }
    for x in [-0.54, 0.54] {
        for z in [-1.0, 1.0] {
            model.beam(DARK_WOOD, vec3(x, 0.005, z * 0.15), vec3(x, 0.33, z * 0.09), [0.06, 0.07]);
        }
        model.block(DARK_WOOD, vec3(x, 0.17, 0.0), [0.04, 0.05, 0.26]);
    }
    model.block(DARK_WOOD, Vec3::Y * 0.17, [1.2, 0.04, 0.05]);
}

pub(crate) fn barrel(model: &mut Model) {
    let staves = |height: f32, proud: f32| (0.31 - 0.42 * (height - 0.39).powi(2) + proud, height);
    let outline = [0.0, 0.13, 0.26, 0.39, 0.52, 0.65, 0.78].map(|height| staves(height, 0.0));
    model.lathe(BOARDS, 14, &outline);
    if model.is_prop {
        for joint in 0..14 {
            model.tube(
                DARK_WOOD,
                3,
                &outline.map(|(radius, height)| (on_circle(joint as f32 / 14.0, radius, height), 0.003)),
            );
        }
    }
    model.lathe(DARK_WOOD, 14, &[staves(0.78, 0.0), (0.22, 0.78), (0.22, 0.75)]);
    model.aimed(Vec3::Y * 0.752, Vec3::NEG_Z, |model| model.disc(BOARDS.colored(0xcd9f6c), Vec3::ZERO, 0.226));
    model.lathe(DARK_WOOD, 14, &[(0.0, 0.0), staves(0.0, 0.0)]);
    for height in [0.06, 0.23, 0.5, 0.67] {
        model.lathe(IRON, 14, &[staves(height, 0.007), staves(height + 0.05, 0.007)]);
    }
}

pub(crate) fn packing_crate(model: &mut Model) {
    model.mark_seat("Crate", Vec3::Y * 0.545);
    model.block(BOARDS, Vec3::Y * 0.28, [0.52, 0.53, 0.52]);
    for (side, (x, z)) in CORNERS.into_iter().enumerate() {
        model.block(PALE_WOOD, vec3(x * 0.25, 0.282, z * 0.25), [0.07, 0.564, 0.07]);
        model.at(Vec3::ZERO, side as f32 * 90.0, |model| {
            for height in [0.035, 0.525] {
                model.block(PALE_WOOD, vec3(0.0, height, 0.255), [0.43, 0.07, 0.05]);
            }
            model.beam(PALE_WOOD, vec3(-0.22, 0.06, 0.262), vec3(0.22, 0.5, 0.262), [0.024, 0.065]);
        });
    }
}

pub(crate) fn chest(model: &mut Model) {
    model.mark_seat("Chest", Vec3::Y * 0.48);
    let lid = |x: f32, fraction: f32, proud: f32| {
        vec3(x, 0.32 + (0.16 + proud) * (fraction * PI).sin(), (0.22 + proud) * (fraction * PI).cos())
    };
    let wood = BOARDS.colored(0xa4603f);
    model.block(wood, Vec3::Y * 0.165, [0.72, 0.31, 0.44]);
    model.surface(wood, [1, 8], |u, v| lid((u - 0.5) * 0.72, v, 0.0));
    for turn in [0.0, 180.0] {
        model.at(Vec3::ZERO, turn, |model| {
            model.surface(wood, [8, 1], |u, v| lid(0.36, 1.0 - u, 0.0).lerp(vec3(0.36, 0.32, 0.0), v));
            model.curve(IRON, [5, 8], |fraction| {
                (vec3(0.372, 0.24 - 0.07 * (fraction * PI).sin(), 0.07 * (fraction * PI).cos()), 0.01)
            });
        });
    }
    for x in [-0.25, 0.25] {
        model.surface(BRASS, [1, 8], |u, v| lid(x + (u - 0.5) * 0.07, v, 0.008));
        model.block(BRASS, vec3(x, 0.17, 0.0), [0.07, 0.3, 0.456]);
    }
    for height in [0.025, 0.315] {
        model.block(IRON, Vec3::Y * height, [0.75, 0.05, 0.47]);
    }
    model.block(BRASS, vec3(0.0, 0.28, 0.235), [0.11, 0.13, 0.03]);
    model.arch(IRON, vec3(0.0, 0.275, 0.253), 0.024, 0.055);
}

/// A six-sided lamp, 0.46 m tall, with its flame at the origin.
pub(crate) fn lamp(model: &mut Model) {
    model.lathe(LAMP_GLASS, 6, &[(0.085, -0.14), (0.135, 0.12)]);
    model.lathe(IRON, 6, &[(0.0, -0.19), (0.1, -0.16), (0.1, -0.135), (0.0, -0.135)]);
    model.lathe(IRON, 6, &[(0.0, 0.11), (0.185, 0.11), (0.07, 0.2), (0.0, 0.3)]);
    for bar in 0..6 {
        let turns = bar as f32 / 6.0;
        model.tube(IRON, 3, &[(on_circle(turns, 0.087, -0.14), 0.009), (on_circle(turns, 0.137, 0.12), 0.009)]);
    }
}

pub(crate) fn lamp_post(model: &mut Model) {
    let post =
        [(0.15, 0.0), (0.14, 0.1), (0.085, 0.18), (0.07, 0.6), (0.09, 0.65), (0.042, 0.73), (0.03, 2.1), (0.07, 2.2)];
    model.lathe(IRON, 8, &post);
    model.tube(IRON, 4, &[(vec3(-0.22, 1.98, 0.0), 0.016), (vec3(0.22, 1.98, 0.0), 0.016)]);
    for x in [-0.23, 0.23] {
        model.ball(BRASS, 6, vec3(x, 1.98, 0.0), 0.03);
    }
    model.scaled(Vec3::Y * 2.38, 0.0, 1.25, lamp);
}

pub(crate) fn signpost(model: &mut Model) {
    model.faceted(DARK_WOOD, 4, &[(0.07, 0.0), (0.06, 1.55), (0.0, 1.62)]);
    for (height, direction, turn) in [(1.35, 1.0, -8.0), (1.08, -1.0, 10.0)] {
        model.at(vec3(0.0, height, 0.065), turn, |model| {
            let outline = [(-0.22, -0.09), (0.42, -0.09), (0.56, 0.0), (0.42, 0.09), (-0.22, 0.09)];
            let corner = |index: usize, z: f32| {
                let (x, y) = outline[index % 5];
                vec3(x * direction, y * direction + x * 0.08, z)
            };
            for index in 0..5 {
                model.quad(
                    PALE_WOOD,
                    [corner(index, -0.018), corner(index + 1, -0.018), corner(index + 1, 0.018), corner(index, 0.018)],
                );
            }
            for (order, z) in
                [([0, 1, 3, 4], 0.018), ([1, 2, 3, 3], 0.018), ([1, 0, 4, 3], -0.018), ([2, 1, 3, 3], -0.018)]
            {
                model.quad(PALE_WOOD, order.map(|index| corner(index, z)));
            }
            model.curve(DARK_WOOD, [4, 18], |fraction| {
                let x = 0.07 + fraction * 0.33;
                (vec3(x * direction, x * 0.08 + 0.025 * (fraction * 24.0).sin() * (fraction * 5.0).cos(), 0.018), 0.008)
            });
            model.ball(CREAM, 6, Vec3::Z * 0.018, 0.014);
        });
    }
}
