//! Things to hold. The origin is at the grip, whose axis is +Y.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec3, vec3};

use crate::furniture::lamp;
use crate::model::{Model, on_circle};
use crate::paint::{BRASS, CLOTH, CREAM, DARK_WOOD, IRON, LEATHER, Paint, STEEL, WOOD};
use crate::shapes::bezier;

const GEM: Paint = Paint::plain("Gem", 0x5cc8e0);

pub(crate) fn sword(model: &mut Model) {
    model.lathe(LEATHER, 8, &[(0.013, -0.07), (0.017, 0.0), (0.014, 0.07)]);
    model.ball(BRASS, 10, Vec3::Y * -0.085, 0.025);
    let guard = [vec3(-0.1, 0.1, 0.0), Vec3::Y * 0.05, vec3(0.1, 0.1, 0.0)];
    model.curve(BRASS, [8, 8], |fraction| (bezier(guard, fraction), 0.009 + 0.01 * (fraction * PI).sin()));
    for tip in [guard[0], guard[2]] {
        model.ball(BRASS, 8, tip, 0.015);
    }
    model.ellipsoid(GEM, 8, Vec3::Y * 0.078, vec3(0.014, 0.017, 0.025), 0.0);
    let flattened = Affine3A::from_scale(vec3(1.0, 1.0, 0.24)) * Affine3A::from_rotation_y(PI / 4.0);
    model.placed(flattened, |model| model.faceted(STEEL, 4, &[(0.034, 0.08), (0.029, 0.64), (0.0, 0.74)]));
}

pub(crate) fn staff(model: &mut Model) {
    let mut path = vec![(Vec3::Y * -0.75, 0.0), (Vec3::Y * -0.745, 0.012), (vec3(0.012, -0.4, 0.0), 0.015)];
    path.extend([
        (Vec3::Y * -0.1, 0.016),
        (Vec3::Y * 0.1, 0.016),
        (vec3(-0.014, 0.3, 0.0), 0.018),
        (Vec3::Y * 0.4, 0.021),
    ]);
    path.extend((0..=16).map(|step| {
        let fraction = step as f32 / 16.0;
        let (sin, cos) = (0.5 + fraction * 5.6).sin_cos();
        (vec3(sin, -cos, 0.0) * (0.12 - 0.04 * fraction) + Vec3::Y * 0.56, 0.024 * (1.0 - fraction.powi(3)))
    }));
    model.tube(WOOD, 8, &path);
    model.lathe(LEATHER, 8, &[(0.015, -0.09), (0.02, -0.08), (0.02, 0.08), (0.015, 0.09)]);
    model.lathe(BRASS, 8, &[(0.016, 0.37), (0.029, 0.385), (0.029, 0.4), (0.016, 0.415)]);
    model.at(Vec3::Y * 0.565, 0.0, |model| {
        model.faceted(GEM, 6, &[(0.0, -0.06), (0.04, -0.015), (0.04, 0.015), (0.0, 0.06)])
    });
}

/// The mug's handle is the grip, and the cup is towards +Z.
pub(crate) fn mug(model: &mut Model) {
    model.curve(DARK_WOOD, [6, 8], |fraction| {
        (vec3(0.0, -0.04 * (fraction * PI).cos(), 0.04 - 0.04 * (fraction * PI).sin().max(0.0).sqrt()), 0.009)
    });
    model.at(Vec3::Z * 0.08, 0.0, |model| {
        model.lathe(WOOD, 10, &[(0.0, -0.065), (0.052, -0.065), (0.045, 0.06)]);
        for (radius, height) in [(0.054, -0.052), (0.0495, 0.028)] {
            model.lathe(IRON, 10, &[(radius, height), (radius - 0.001, height + 0.014)]);
        }
        model.ellipsoid(CREAM, 10, Vec3::Y * 0.062, vec3(0.052, 0.024, 0.052), 0.25);
    });
}

/// The book is held by its spine, with the pages towards +Z.
pub(crate) fn book(model: &mut Model) {
    let cover = CLOTH.colored(0x9c4048);
    model.block(CREAM, Vec3::Z * 0.073, [0.032, 0.196, 0.136]);
    model.ellipsoid(BRASS, 8, Vec3::Z * 0.078, vec3(0.027, 0.036, 0.03), 0.0);
    model.lathe(cover, 10, &[(0.0, -0.105), (0.022, -0.105), (0.022, 0.105), (0.0, 0.105)]);
    for side in [-1.0, 1.0] {
        model.block(cover, vec3(side * 0.019, 0.0, 0.075), [0.006, 0.21, 0.15]);
        model.lathe(BRASS, 10, &[(0.0235, side * 0.065 - 0.006), (0.0235, side * 0.065 + 0.006)]);
        for height in [-0.093, 0.093] {
            model.block(BRASS, vec3(side * 0.019, height, 0.138), [0.009, 0.028, 0.028]);
        }
    }
}

/// The lantern hangs below its ring.
pub(crate) fn lantern(model: &mut Model) {
    model.curve(BRASS, [6, 14], |fraction| {
        (vec3((fraction * TAU).sin(), -(fraction * TAU).cos() - 1.0, 0.0) * 0.04, 0.006)
    });
    model.scaled(Vec3::Y * -0.21, 0.0, 0.52, lamp);
}

pub(crate) fn apple(model: &mut Model) {
    model.surface(Paint::plain("Peel", 0xdc4a40), [24, 16], |u, v| {
        let out = (v * PI).sin().max(0.0);
        let up = -(v * PI).cos();
        on_circle(u, out * (0.042 + 0.006 * up), up * (0.042 - 0.013 * (-out * out * 7.0).exp()))
    });
    model.tube(
        DARK_WOOD,
        5,
        &[(Vec3::Y * 0.026, 0.002), (vec3(0.001, 0.045, 0.0), 0.0025), (vec3(-0.005, 0.056, 0.0), 0.003)],
    );
    model.aimed(vec3(0.017, 0.05, 0.0), vec3(1.0, 0.5, 0.0), |model| {
        model.ellipsoid(Paint::plain("Leaf", 0x74b04c), 8, Vec3::ZERO, vec3(0.004, 0.018, 0.009), 0.0);
    });
}

/// A long roll, held near its lower end, with its scored top towards +Z.
pub(crate) fn bread(model: &mut Model) {
    let middle = Vec3::Y * 0.03;
    let crust = |turns: f32, along: f32| {
        let girth = (1.0 - along * along).max(0.0).powf(0.38);
        let out = on_circle(turns, girth, along);
        // The underside is flatter, as it lay in the oven.
        middle + out * vec3(0.036, 0.08, if out.z < 0.0 { 0.02 } else { 0.032 })
    };
    model.surface(Paint::plain("Crust", 0xd8944a), [20, 16], |u, v| crust(u, -(v * PI).cos()));
    for along in [-0.45, 0.0, 0.45] {
        model.surface(Paint::plain("Crumb", 0xf8e2b0), [10, 2], |u, v| {
            let across = u - 0.5;
            let gape = 0.2 * (v - 0.5) * (u * PI).sin();
            middle + (crust(across * 0.32, along + 0.35 * across + gape) - middle) * 1.025
        });
    }
}

/// An open letter, held by the middle of a short edge. It lies towards +Z, with +Y at its top, and is written on both sides.
pub(crate) fn letter(model: &mut Model) {
    const SIZE: [f32; 2] = [0.2, 0.15];
    // The sheet was folded in three, and has not come quite flat.
    let sheet = |along: f32, up: f32| {
        let fold = 1.0 - ((along * 3.0).rem_euclid(2.0) - 1.0).abs();
        vec3(0.008 * fold, (up - 0.5) * SIZE[1], along * SIZE[0])
    };
    for side in [-1.0, 1.0] {
        // Fractions run to the right and upwards, as this side is read.
        let page =
            |right: f32, up: f32, proud: f32| sheet(0.5 - side * (right - 0.5), up) + Vec3::X * side * (0.0004 + proud);
        model.surface(CREAM, [3, 1], |u, v| page(u, v, 0.0));
        for (row, end) in [0.42, 0.88, 0.84, 0.88, 0.6].into_iter().enumerate() {
            let height = 0.84 - 0.135 * row as f32;
            let mut start = 0.12;
            while start < end - 0.04 {
                let length = model.random_between(0.09, 0.2).min(end - start);
                model.surface(Paint::plain("Ink", 0x5a4a58), [12, 1], |u, v| {
                    let right = start + length * u;
                    page(right, height + 0.018 * v + 0.008 * (right * 130.0).sin(), 0.0004)
                });
                start += length + 0.03;
            }
        }
        model.ellipsoid(CLOTH.colored(0xb83a3c), 8, page(0.8, 0.17, 0.0022), vec3(0.0012, 0.013, 0.013), 0.15);
    }
}
