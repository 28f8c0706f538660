//! A meadow on a hill. Looking towards -Z, a path runs past a great tree on the left, and a valley opens on the right.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};
use koma_generator::{linear, smoothstep};

use crate::backdrop::{DOWNS, FOOTHILLS, MOUNTAINS, VALLEY};
use crate::bake::{CloudShadow, Lighting};
use crate::furniture::{bench, signpost};
use crate::marks::MarkKind;
use crate::model::{Model, on_circle, on_ground};
use crate::noise::{fractal_noise, hash, noise, voronoi};
use crate::paint::{CREAM, PALE_WOOD, Paint, Shading, SurfacePoint};
use crate::patterns::{toned, washes};
use crate::plants::{LEAVES, blossoms, bush, clump, great_tree, tree};
use crate::rocks::boulder;
use crate::sprites::Sprite;

const GRASS: u32 = 0x90be66;
const TREE: Vec3 = vec3(-7.0, 0.0, -23.0);
const BENCH: Vec3 = vec3(TREE.x + 2.6, 0.0, TREE.z + 1.5);

const CLOUD_SHADOWS: [CloudShadow; 2] = [
    CloudShadow { center: vec2(-7.5, -14.0), radii: vec2(6.5, 6.0) },
    CloudShadow { center: vec2(-10.0, 7.0), radii: vec2(3.5, 4.0) },
];

fn height(place: Vec3) -> f32 {
    let radius = place.xz().length();
    let to_tree = place.xz().distance(TREE.xz());
    let slope = -0.0062 * (radius - 6.0).max(0.0).powi(2) + 0.35 * noise(place.with_y(0.0) / 6.0);
    let knoll = 0.1 - 0.012 * to_tree * to_tree;
    // The two surfaces meet in a rounded crease.
    let joined = (slope + knoll + ((slope - knoll).powi(2) + 0.15).sqrt()) / 2.0;
    joined * smoothstep(5.5, 11.0, radius)
}

fn grounded(place: Vec3) -> Vec3 {
    place.with_y(height(place))
}

/// Metres from the edge of the path, and below zero on it.
fn off_path(place: Vec3) -> f32 {
    let middle = -1.3 * (place.z * 0.3).sin() * smoothstep(0.0, 5.0, place.z.abs()) - 0.007 * place.z.min(0.0).powi(2);
    (place.x - middle).abs() - 0.5 - 0.6 * smoothstep(3.5, 0.0, place.z.abs())
}

fn grass_color(color: Vec3, place: Vec3) -> Vec3 {
    let drifts = washes(place.with_y(0.0) * vec3(0.28, 0.0, 0.4));
    color.lerp(linear(0xc2d67c), smoothstep(0.0, 0.8, drifts)).lerp(linear(0x64a66e), smoothstep(0.0, -0.9, drifts))
}

fn meadow(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let place = surface.position;
    let grass = toned(grass_color(color, place), 0.13 * washes(place * vec3(4.0, 1.0, 2.2)));
    let verge = off_path(place) + 0.28 * fractal_noise(place * 2.2) + 0.06 * noise(place * 14.0);
    if verge > 0.4 {
        return grass;
    }
    let pebble = voronoi(place.xz() * 7.0);
    let pebbles =
        smoothstep(0.9, 0.92, pebble.random) * smoothstep(0.12, 0.2, pebble.edge) * (pebble.random - 0.955) * 8.0;
    let earth = toned(
        linear(0xe0cea8),
        0.15 * washes(place * 1.6) + 0.08 * washes(place * vec3(9.0, 1.0, 4.0)) - 0.2 * smoothstep(-0.3, 0.0, verge)
            + pebbles,
    );
    earth.lerp(grass.lerp(linear(0xc4cc78), 0.6 * smoothstep(0.4, 0.0, verge)), smoothstep(-0.03, 0.03, verge))
}

/// Blades have the ground's colour at their roots, so that a tuft grows out of it.
fn blades(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let tip = 0.65 * hash(surface.seed, 0, 0) - 0.12;
    let rise = surface.along.y / surface.size.y;
    toned(grass_color(color, surface.position), tip * rise - 0.2 * (1.0 - rise))
}

fn tuft(model: &mut Model, place: Vec3, tall: f32) {
    let paint = Paint::detailed("Grass", GRASS, blades).with_shading(Shading::Cutout(Sprite::Grass));
    let facing = (on_ground(0.0, 2.0) - place).with_y(0.0).normalize_or(Vec3::Z) + model.random_direction() * 0.6;
    let side = Vec3::Y.cross(facing).normalize_or(Vec3::X) * tall * 1.7;
    let root = grounded(place) - Vec3::Y * 0.02;
    model.surface(paint, [1, 1], |u, v| root + side * (u - 0.5) + Vec3::Y * v * tall).normals.fill(Vec3::Y);
}

/// A random place between two radii, more often towards -Z.
fn scattered(model: &mut Model, near: f32, far: f32) -> Vec3 {
    let spread = model.random_choice(&[0.1, 0.5, 0.5]);
    on_circle(0.5 + model.random_between(-spread, spread), model.random_between(near, far), 0.0)
}

fn grass_and_flowers(model: &mut Model) {
    for _ in 0..6000 {
        let place = scattered(model, 1.0, 15.0);
        let lush = noise(place * 0.7) + model.random_between(-0.4, 0.4);
        if off_path(place) > 0.05 && (lush > -0.1 || off_path(place) < 0.4) {
            let tall = (0.1 + 0.17 * smoothstep(2.5, 8.0, place.length())) * (0.9 + 0.6 * lush.max(0.0));
            tuft(model, place, tall);
        }
    }
    for _ in 0..260 {
        let place = TREE + model.random_direction() * model.random_between(1.5, 8.0);
        tuft(model, place, 0.36);
    }
    for _ in 0..115 {
        let middle = scattered(model, 3.0, 14.0);
        let color = model.random_choice(&[0xfffaf0, 0xa8b4f8, 0xffe066, 0xf7a8c0, 0xb4b0f4]);
        for _ in 0..9 {
            let place = middle + model.random_direction() * 0.75;
            if off_path(place) > 0.2 {
                let tall = model.random_between(0.07, 0.16);
                let size = model.random_between(0.1, 0.15) + 0.006 * middle.length();
                blossoms(model, color, grounded(place) + Vec3::Y * tall, size);
            }
        }
    }
}

/// Pebbles lie along the path's edges, sunk so far that nobody trips.
fn pebbles(model: &mut Model) {
    for _ in 0..800 {
        let place = on_ground(model.random_between(-2.5, 2.5), model.random_between(-9.0, 7.0));
        if (-0.3..-0.06).contains(&off_path(place)) {
            let radii = vec3(1.3, 0.5, 1.0) * model.random_between(0.012, 0.04);
            model.ellipsoid(Paint::plain("Pebble", 0xe0d2ba), 5, grounded(place), radii, 0.3);
        }
    }
}

fn fence(model: &mut Model, from: Vec3, to: Vec3) {
    let wood = PALE_WOOD.colored(0xc4a882);
    let count = (from.distance(to) / 1.5).round() as usize;
    let mut last: Option<Vec3> = None;
    for post in 0..=count {
        let foot = grounded(from.lerp(to, post as f32 / count as f32) + model.random_direction() * 0.15);
        let top = foot + Vec3::Y * 0.85 + model.random_direction() * 0.06;
        model.beam(wood, foot - Vec3::Y * 0.1, top, [0.1, 0.1]);
        tuft(model, foot + Vec3::Z * 0.1, 0.36);
        if let Some(last) = last.replace(top) {
            for drop in [0.16, 0.47] {
                let sag = model.random_between(-0.04, 0.04);
                model.beam(wood, last - Vec3::Y * (drop + sag), top - Vec3::Y * drop, [0.035, 0.085]);
            }
        }
    }
}

fn valley(model: &mut Model) {
    for range in [VALLEY, DOWNS, FOOTHILLS, MOUNTAINS] {
        range.build(model);
    }
    for grove in 0..44 {
        let spread = if grove < 14 { 0.08 } else { 0.5 };
        let turns = 0.5 + model.random_between(-spread, spread);
        let rise = model.random_between(0.5, 1.0);
        for _ in 0..4 {
            let place =
                VALLEY.point(turns + model.random_between(-0.006, 0.006), rise - model.random_between(0.0, 0.04));
            let radius = model.random_between(0.7, 1.2);
            clump(model, LEAVES.colored(0x5c9c60), place + Vec3::Y * radius * 0.7, Vec3::splat(radius), radius * 2.0);
        }
    }
    for _ in 0..11 {
        let place = VALLEY.point(model.random_between(0.452, 0.472), model.random_between(0.8, 0.98));
        let turn = model.random_between(-40.0, 40.0);
        model.at(place, turn, |model| {
            model.block(CREAM, Vec3::Y * 0.2, [1.7, 1.4, 1.2]);
            for side in [-1.0, 1.0] {
                let corners = [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.7, 1.0), vec2(-0.7, 1.0)];
                model.sheet(
                    Paint::plain("Tiles", 0xd07a5c),
                    corners.map(|corner| vec3(corner.x, 0.8 + corner.y * 0.8, side * 0.8 * (1.0 - corner.y))),
                );
            }
        });
    }
}

fn marks(model: &mut Model) {
    for (kind, name, place, degrees) in [
        (MarkKind::Seat, "Bench", BENCH, 15.0),
        (MarkKind::Interest, "Tree", TREE + on_ground(0.0, 2.8), 180.0),
        (MarkKind::Interest, "Signpost", on_ground(3.05, -5.35), 165.0),
        (MarkKind::Interest, "View", on_ground(2.3, -8.6), 166.0),
        (MarkKind::Place, "Centre", Vec3::ZERO, 0.0),
        (MarkKind::Place, "Back", on_ground(1.1, -5.0), 0.0),
        (MarkKind::Place, "Front", on_ground(-1.3, 5.0), 0.0),
    ] {
        model.mark(kind, name, grounded(place), degrees);
    }
}

pub(crate) fn build(model: &mut Model) -> Lighting {
    // Cells and texels are smallest round the actors.
    let spread = |fraction: f32| (fraction * 2.0 - 1.0) * (13.0 + 39.0 * (fraction * 2.0 - 1.0).powi(2));
    for (left, near) in [(0.0, 0.0), (0.5, 0.0), (0.0, 0.5), (0.5, 0.5)] {
        let point = |u: f32, v: f32| grounded(on_ground(spread(left + u / 2.0), -spread(near + v / 2.0)));
        model.surface(Paint::detailed("Meadow", GRASS, meadow), [22, 22], point).texels = Some([720, 720]);
    }
    valley(model);
    model.at(grounded(TREE), 0.0, great_tree);
    model.at(grounded(BENCH), 15.0, bench);
    model.at(grounded(on_ground(3.3, -6.3)), -15.0, signpost);
    fence(model, on_ground(3.4, -9.5), on_ground(9.5, -6.0));
    fence(model, on_ground(10.5, -3.0), on_ground(10.0, 6.0));
    fence(model, on_ground(-3.0, 11.5), on_ground(-10.0, 7.0));
    for (x, z, radius) in [
        (-3.7, -6.0, 0.7),
        (-2.9, -5.5, 0.3),
        (4.6, -6.6, 0.35),
        (-9.0, 0.5, 1.1),
        (-8.0, 1.8, 0.45),
        (7.5, 2.0, 0.6),
        (3.6, 10.5, 0.9),
        (2.6, 10.0, 0.35),
        (-4.2, -15.0, 0.55),
    ] {
        boulder(model, grounded(on_ground(x, z)) - Vec3::Y * 0.06, vec3(1.2, 0.9, 1.0) * radius);
        for turns in [0.0, 0.13, 0.3, 0.5, 0.75, 0.88] {
            tuft(model, on_ground(x, z) + on_circle(turns, radius, 0.0), 0.27);
        }
    }
    // The X, Z and radius of each bush.
    let bushes = [
        (-5.0, -7.5, 0.7),
        (-5.9, -7.0, 0.5),
        (6.6, -9.0, 0.65),
        (-10.5, -19.0, 1.0),
        (-10.5, -2.0, 0.9),
        (11.5, 0.5, 0.8),
        (5.2, 11.5, 0.8),
        (-4.5, 13.0, 0.9),
    ];
    for (index, (x, z, radius)) in bushes.into_iter().enumerate() {
        bush(model, grounded(on_ground(x, z)), radius, [Some(0xfff4f0), None, Some(0xf7a8c0)][index % 3]);
    }
    for (x, z, scale) in [
        (-20.0, 4.0, 1.2),
        (-18.0, -7.0, 0.9),
        (21.0, -5.0, 1.15),
        (-6.0, 21.0, 1.2),
        (5.5, 24.0, 1.1),
        (13.5, 11.0, 1.0),
    ] {
        model.scaled(grounded(on_ground(x, z)), x * 20.0, scale, |model| tree(model, LEAVES, 0.72));
    }
    grass_and_flowers(model);
    pebbles(model);
    marks(model);
    Lighting::Sun { visibility: 380.0, cloud_shadows: &CLOUD_SHADOWS }
}
