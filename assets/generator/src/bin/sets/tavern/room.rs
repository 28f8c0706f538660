//! The tavern's shell: floor, walls, beams, windows and door.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use koma_generator::{linear, smoothstep};

use crate::bake::Lamp;
use crate::door::Door;
use crate::marks::MarkKind;
use crate::model::{Model, Polygon, on_ground};
use crate::noise::{fractal_noise, noise};
use crate::paint::{BOARDS, BRASS, CLOTH, DARK_WOOD, IRON, MASONRY, Paint, Shading, SurfacePoint};
use crate::patterns::{glazing, masonry, plaster, stroke, toned, washes};

pub(super) const HALF_WIDTH: f32 = 5.6;
pub(super) const BACK: f32 = -5.8;
pub(super) const FRONT: f32 = 8.2;
pub(super) const CEILING: f32 = 3.1;
/// The width and the height of the door.
const DOOR: Vec2 = vec2(1.35, 2.1);
const PLANK: f32 = 0.2;
/// The planks stop at the rug's edge, so that the floor stays level.
const RUG: Vec2 = vec2(4.0, 3.6);
pub(super) const PANELLING: Paint = BOARDS.colored(0x7c9880);
const PANE: Paint = Paint::detailed("Lamp window", 0xe4f8ff, glazing).with_shading(Shading::Lamp(0x5068b0));

fn floorboards(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let plank = (surface.along.x / PLANK).floor();
    let streaks = washes(vec3(surface.along.x * 16.0, surface.along.y * 0.9, plank * 3.0));
    // The polish mirrors the fire and the back window towards the usual camera.
    let mirrored = |x: f32, half_width: f32| {
        let run = (surface.position.z - BACK) / 10.0;
        smoothstep(half_width, 0.0, (surface.position.x - x * (1.0 - run)).abs() + 0.15 * streaks)
            * smoothstep(0.45, 0.15, run)
    };
    let sheen = vec3(0.8, 0.3, 0.08) * mirrored(2.75, 0.65) + vec3(0.35, 0.5, 0.55) * mirrored(0.72, 0.55);
    toned(color, 0.24 * streaks + 0.14 * washes(surface.position * 0.7)) + sheen * 0.7
}

/// Plaster that has fallen from the stone here and there.
fn old_plaster(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let wear = fractal_noise(surface.position * vec3(0.8, 1.3, 0.8));
    let wall =
        toned(plaster(color, surface), 0.08 * washes(surface.position * 3.0) - 0.2 * smoothstep(0.38, 0.43, wear));
    if wear < 0.42 { wall } else { wall.lerp(masonry(linear(0xc8b4a0), surface), smoothstep(0.42, 0.44, wear)) }
}

/// A medallion on a faded field, inside a border of diamonds.
pub(super) fn woven(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let blue = linear(0x566888);
    let gold = linear(0xe0c090);
    // Lengths are in fractions of the shorter side, and waver as weaving does.
    let side = surface.size.min_element();
    let out = ((surface.along - surface.size / 2.0).abs() + 0.008 * noise(surface.position * 9.0)) / side;
    let inset = (surface.size / side / 2.0 - out).min_element();
    let band = |distance: f32, half_width: f32| stroke(distance * 4.0, half_width * 4.0);
    let diamonds = ((out / 0.0625).fract() - 0.5).abs().element_sum();
    let medallion = out.length() * (1.0 + 0.06 * (out.to_angle() * 8.0).cos().abs());
    let blues = band(inset - 0.075, 0.045) + 0.5 * band(medallion - 0.21, 0.035);
    let lines = band((inset - 0.075).abs() - 0.048, 0.004) + band((medallion - 0.21).abs() - 0.038, 0.003);
    let dots = smoothstep(0.26, 0.18, diamonds) * (0.15 + 0.6 * band(inset - 0.075, 0.04));
    let cloth = color.lerp(blue, blues * 0.85).lerp(gold, (lines + dots).min(1.0) * 0.5);
    toned(cloth, 0.14 * washes(surface.position * vec3(2.0, 5.0, 7.0)))
}

fn planks(model: &mut Model) {
    let size = vec2(HALF_WIDTH * 2.0, FRONT - BACK);
    let polygon = |low: Vec2, high: Vec2, tint: Vec3, sunk: f32| {
        let corners = [low, vec2(high.x, low.y), high, vec2(low.x, high.y)].map(|corner| corner / size).to_vec();
        Polygon { corners, tint, sunk }
    };
    let mut polygons = Vec::new();
    for plank in 0..(size.x / PLANK).round() as usize {
        let left = plank as f32 * PLANK;
        let mut start = 0.0;
        while start < size.y {
            let end = size.y.min(start + model.random_between(1.2, 3.0));
            let tint = toned(Vec3::ONE, model.random_between(-0.26, 0.0));
            let is_cut = (left + PLANK / 2.0 - HALF_WIDTH).abs() < RUG.x / 2.0;
            let gap = if is_cut { RUG.y / 2.0 } else { 0.0 };
            for (near, far) in [(start, end.min(FRONT - gap)), (start.max(FRONT + gap), end)] {
                if near < far {
                    polygons.push(polygon(vec2(left + 0.004, near), vec2(left + PLANK - 0.004, far), tint, 0.0));
                }
            }
            start = end + 0.012;
        }
    }
    polygons.push(polygon(Vec2::ZERO, size, vec3(0.4, 0.38, 0.44), 0.002));
    let paint = Paint::detailed("Floor", 0xc0966c, floorboards);
    let boards = model.surface(paint, [1, 1], |u, v| on_ground((u - 0.5) * size.x, FRONT - v * size.y));
    boards.polygons = polygons;
    boards.texels = Some([1100, 1000]);
}

/// A timber on a wall. It has no back, so that a camera outside the room sees through it.
fn timber(model: &mut Model, from: Vec2, to: Vec2, width: f32, depth: f32) {
    let side = (to - from).normalize().perp() * width / 2.0;
    let corners = [from - side, to - side, to + side, from + side];
    model.quad(DARK_WOOD, corners.map(|corner| corner.extend(depth)));
    // On the front wall even its sides would cross that camera's view.
    if model.placement.translation.z >= FRONT {
        return;
    }
    for (a, b) in [(corners[0], corners[1]), (corners[2], corners[3])] {
        model.quad(DARK_WOOD, [a.extend(0.0), b.extend(0.0), b.extend(depth), a.extend(depth)]);
    }
}

fn window(model: &mut Model, x: f32, lamps: &mut Vec<Lamp>) {
    let middle = vec3(x, 1.65, 0.0);
    model.arch(DARK_WOOD, middle + Vec3::Z * 0.03, 1.06, 1.32);
    model.arch(PANE, middle + Vec3::Z * 0.04, 0.86, 1.12);
    for offset in [-0.145, 0.145] {
        model.panel(DARK_WOOD, middle + vec3(offset, 0.0, 0.05), 0.03, 1.12);
    }
    for offset in [-0.22, 0.14] {
        model.panel(DARK_WOOD, middle + vec3(0.0, offset, 0.055), 0.9, 0.03);
    }
    timber(model, vec2(x - 0.62, 1.02), vec2(x + 0.62, 1.02), 0.06, 0.18);
    timber(model, vec2(x - 0.8, 2.4), vec2(x + 0.8, 2.4), 0.035, 0.15);
    for side in [-1.0, 1.0] {
        model.surface(CLOTH.colored(0xb0564e), [8, 5], |u, v| {
            let gathered = 0.13 + 0.3 * smoothstep(0.25, 1.0, v) + 0.06 * smoothstep(0.25, 0.0, v);
            let u = if side < 0.0 { u } else { 1.0 - u };
            vec3(x + side * (0.72 - u * gathered), 1.1 + v * 1.28, 0.11 + 0.03 * (u * 8.0 * std::f32::consts::PI).cos())
        });
    }
    lamps.push(Lamp {
        position: model.placement.transform_point3(middle + Vec3::Z * 0.6),
        color: vec3(0.25, 0.45, 0.7),
        reach: 1.5,
    });
}

fn door(model: &mut Model) {
    model.arch(MASONRY, vec3(0.0, 1.2, 0.14), 1.9, 2.4);
    let first = model.patches.len();
    model.arch(BOARDS, vec3(0.0, DOOR.y / 2.0, 0.15), DOOR.x, DOOR.y);
    // The doorway is a little smaller than the leaf, so that no light shows round that.
    let corners = model.patches[first].polygons[0].corners.iter();
    let outline = corners.map(|corner| *corner * (DOOR - vec2(0.04, 0.0)) + vec2(0.02, -0.02)).collect();
    for height in [0.45, 1.35] {
        model.panel(IRON, vec3(-0.12, height, 0.16), 1.1, 0.07);
    }
    model.disc(BRASS, vec3(0.48, 0.92, 0.16), 0.06);
    let placement = model.placement * Affine3A::from_translation(vec3(-DOOR.x / 2.0, 0.0, 0.15));
    model.door = Some(Door { leaf: first..model.patches.len(), placement, outline, wall_depth: 0.16 });
    model.mark(MarkKind::Door, "Door", on_ground(0.0, 0.8), 180.0);
}

/// A wall that faces +Z, with its posts and windows at the given places along it.
fn wall(model: &mut Model, length: f32, posts: &[f32], windows: &[f32], lamps: &mut Vec<Lamp>) {
    model.panel(
        Paint::detailed("Plaster", 0xf0dfc0, old_plaster),
        Vec3::Y * (CEILING + 0.85) / 2.0,
        length,
        CEILING - 0.85,
    );
    model.panel(PANELLING, Vec3::Y * 0.425, length, 0.85);
    for (height, width) in [(0.06, 0.12), (0.86, 0.08), (2.72, 0.16)] {
        timber(model, vec2(-length / 2.0, height), vec2(length / 2.0, height), width, 0.06);
    }
    for &x in posts {
        timber(model, vec2(x, 0.0), vec2(x, CEILING), 0.2, 0.12);
        for side in [-0.55, 0.55] {
            timber(model, vec2(x, 2.15), vec2(x + side, 2.72), 0.1, 0.05);
        }
    }
    for &x in windows {
        window(model, x, lamps);
    }
}

pub(super) fn build(model: &mut Model, lamps: &mut Vec<Lamp>) {
    let width = HALF_WIDTH * 2.0;
    let length = FRONT - BACK;
    let middle = (FRONT + BACK) / 2.0;
    let bents = [-4.2, -1.4, 1.4, 4.2];
    model.at(on_ground(0.0, BACK), 0.0, |model| wall(model, width, &[-5.5, -0.25, 5.5], &[0.72], lamps));
    model.at(on_ground(0.0, FRONT), 180.0, |model| {
        wall(model, width, &[-5.5, -1.5, 1.5, 5.5], &[-2.9, 2.9], lamps);
        door(model);
    });
    model.at(on_ground(-HALF_WIDTH, middle), 90.0, |model| wall(model, length, &bents, &[-2.8, 2.8], lamps));
    model.at(on_ground(HALF_WIDTH, middle), -90.0, |model| wall(model, length, &bents, &[-2.8, 2.8], lamps));
    let ceiling =
        model.surface(BOARDS.colored(0xa07858), [1, 1], |u, v| vec3((u - 0.5) * width, CEILING, BACK + v * length));
    ceiling.texels = Some([800, 500]);
    for z in bents {
        model.block(DARK_WOOD, vec3(0.0, CEILING - 0.2, middle + z), [width, 0.24, 0.22]);
    }
    for x in [-4.0, -2.4, -0.8, 0.8, 2.4, 4.0] {
        model.block(DARK_WOOD, vec3(x, CEILING - 0.05, middle), [0.13, 0.12, length]);
    }
    planks(model);
    let rug = model.surface(Paint::detailed("Rug", 0xa0605c, woven), [1, 1], |u, v| {
        on_ground((u - 0.5) * RUG.x, (0.5 - v) * RUG.y)
    });
    rug.texels = Some([800, 500]);
    model.mark(MarkKind::Interest, "Window", on_ground(0.72, BACK + 1.05), 180.0);
}
