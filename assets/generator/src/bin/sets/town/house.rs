//! Half-timbered houses. A house's front is at z = 0 and faces +Z.

use glam::{Affine3A, Mat3, Vec2, Vec3, vec2, vec3};

use crate::marks::MarkKind;
use crate::model::{Model, on_ground};
use crate::paint::{BOARDS, BRASS, CLOTH, CREAM, DARK_WOOD, IRON, MASONRY, Paint, STONE, Shading};
use crate::patterns::{bays, gable, glazing, half_timber, plaster, tiles};
use crate::plants::{LEAVES, PETALS, blossoms, card, clump};

pub(super) const PANE: Paint = Paint::detailed("Lamp window", 0x9cc2e0, glazing).with_shading(Shading::Lamp(0xffc878));
pub(super) const TILES: Paint = Paint::detailed("Tiles", 0xd07a58, tiles);
const TRIM: Paint = DARK_WOOD.colored(0x8c6652).with_shading(Shading::Plain);
const DEPTH: f32 = 4.6;
const GROUND_STOREY: f32 = 2.15;
const UPPER_STOREY: f32 = 1.75;
/// How far the upper storeys stand out over the street.
const JETTY: f32 = 0.25;

/// The sRGB colours of a house, which go together.
#[derive(Clone, Copy)]
struct ColorScheme {
    wall: u32,
    tile: u32,
    paintwork: u32,
}

const SCHEMES: [ColorScheme; 7] = [
    ColorScheme { wall: 0xfaefd6, tile: 0xd67a56, paintwork: 0x5a9a92 },
    ColorScheme { wall: 0xf6d9a8, tile: 0x6e8fb0, paintwork: 0xcc6058 },
    ColorScheme { wall: 0xf8f2e6, tile: 0xc46456, paintwork: 0x5f86bc },
    ColorScheme { wall: 0xf5cdbc, tile: 0xa8705e, paintwork: 0x6c9c68 },
    ColorScheme { wall: 0xf9ecd0, tile: 0x62a09a, paintwork: 0xd88a4c },
    ColorScheme { wall: 0xdce6d2, tile: 0xdc9060, paintwork: 0xb85c6c },
    ColorScheme { wall: 0xfae6bc, tile: 0xcc6e50, paintwork: 0x7080b8 },
];

#[derive(Clone, Copy)]
pub(super) struct House {
    pub(super) width: f32,
    pub(super) upper_storeys: usize,
    /// Whether a gable, and not the eaves, faces the street.
    pub(super) is_gabled: bool,
    pub(super) is_shop: bool,
    /// Distant houses go without flowers and shutters.
    pub(super) is_near: bool,
    pub(super) scheme: usize,
}

pub(super) fn window(model: &mut Model, middle: Vec3, width: f32, height: f32) {
    model.panel(TRIM, middle + Vec3::Z * 0.02, width + 0.14, height + 0.14);
    model.panel(PANE, middle + Vec3::Z * 0.035, width, height);
    let bars = (width / 0.33).round() as usize;
    for bar in 1..bars {
        model.panel(CREAM, middle + vec3((bar as f32 / bars as f32 - 0.5) * width, 0.0, 0.05), 0.035, height);
    }
    model.panel(CREAM, middle + vec3(0.0, height * 0.12, 0.055), width, 0.035);
}

fn flower_box(model: &mut Model, middle: Vec3) {
    model.block(TRIM.colored(0xa8764e), middle, [0.85, 0.16, 0.22]);
    let color = model.random_choice(&PETALS);
    for x in [-0.28, 0.0, 0.28] {
        clump(model, LEAVES, middle + vec3(x, 0.1, 0.08), Vec3::splat(0.07), 0.32);
        let lift = model.random_between(0.08, 0.2);
        blossoms(model, color, middle + vec3(x, lift, 0.26), 0.34);
    }
}

/// Leaves that climb a house's corner.
fn creeper(model: &mut Model, x: f32) {
    for step in 0..22 {
        let height = 0.2 + step as f32 * 0.15;
        let out = model.random_direction();
        let place = vec3(x + out.x * 0.1 * (height + 1.0), height, 0.12 + JETTY * (height - 0.9).clamp(0.0, 1.2));
        card(model, LEAVES, place, (out + Vec3::Z * 1.3).normalize(), 0.55);
    }
}

/// Striped cloth with a scalloped edge, sloping down and out from its top's middle.
pub(super) fn awning(model: &mut Model, top: Vec3, width: f32, reach: f32, color: u32) {
    let stripes = (width / 0.56) as usize * 2 + 1;
    for stripe in 0..stripes {
        let paint = if stripe % 2 == 0 { CLOTH.colored(color) } else { CREAM };
        let point = |across: f32, drop: f32, out: f32| {
            top + vec3(((stripe as f32 + across) / stripes as f32 - 0.5) * width, -drop, out)
        };
        let left = point(0.0, 0.5, reach);
        let right = point(1.0, 0.5, reach);
        model.sheet(paint, [left, right, point(1.0, 0.0, 0.0), point(0.0, 0.0, 0.0)]);
        let scallop = [[0.0, 1.0], [0.0, 0.4], [0.28, 0.0], [0.72, 0.0], [1.0, 0.4], [1.0, 1.0]];
        model.quad(paint, [left - Vec3::Y * 0.18, right - Vec3::Y * 0.18, right, left]).trim(scallop.map(Vec2::from));
    }
}

/// A roof whose ridge runs along Z, over walls whose tops are centred on the origin.
fn roof(model: &mut Model, ColorScheme { wall, tile, .. }: ColorScheme, span: f32, length: f32, rise: f32) {
    let eaves = (span * 0.1).min(0.4);
    for turn in [0.0, 180.0] {
        model.at(Vec3::ZERO, turn, |model| {
            // The ridge sags and the eaves flare.
            let slope = |u: f32, v: f32| {
                let height =
                    -eaves * 0.5 + (rise + eaves * 0.5 + 0.16) * v * (0.82 + 0.18 * v) - 0.6 * u * (1.0 - u) * v;
                vec3((span / 2.0 + eaves) * (1.0 - v), height + 0.12, (0.5 - u) * (length + eaves * 2.0))
            };
            model.surface(TILES.colored(tile), [3, 2], slope);
            model.surface(TRIM, [3, 2], |u, v| slope(1.0 - u, v) - Vec3::Y * 0.1);
            model.surface(TRIM, [1, 1], |u, v| slope(u, 0.0) - Vec3::Y * 0.1 * (1.0 - v));
            model.surface(TRIM, [2, 1], |u, v| slope(0.0, 1.0 - u) - Vec3::Y * 0.22 * (1.0 - v));
            model.surface(TRIM, [2, 1], |u, v| slope(1.0, u) - Vec3::Y * 0.22 * (1.0 - v));
            let ridge = |u: f32, v: f32| slope(u, 1.0) + vec3(0.1 * (1.0 - v), 0.16 * v - 0.06, 0.0);
            model.surface(Paint::plain("Ridge", tile), [3, 1], ridge);
            let outline = [Vec2::ZERO, Vec2::X, vec2(1.0, 0.03), vec2(0.5, 1.0), vec2(0.0, 0.03)];
            model
                .panel(Paint::detailed("Gable", wall, gable), vec3(0.0, rise / 2.0, length / 2.0), span, rise)
                .trim(outline);
        });
    }
}

/// Four walls whose feet are centred on the origin. Each is dressed as a front, given its width and its number.
pub(super) fn walls(
    model: &mut Model,
    paint: Paint,
    [width, height, depth]: [f32; 3],
    decorate: impl Fn(&mut Model, f32, usize),
) {
    for side in 0..4 {
        let (across, out) = if side % 2 == 0 { (width, depth) } else { (depth, width) };
        model.at(Vec3::ZERO, side as f32 * 90.0, |model| {
            model.at(Vec3::Z * out / 2.0, 0.0, |model| {
                model.panel(paint, Vec3::Y * height / 2.0, across, height);
                // Nobody sees the windows of a wall that is turned from the square.
                if model.placement.inverse().transform_point3(Vec3::ZERO).z > 0.0 {
                    decorate(model, across, side);
                }
            });
        });
    }
}

impl House {
    fn street_front(self, model: &mut Model, paintwork: u32) {
        let door_side = model.random_choice(&[-1.0, 1.0]);
        let door = on_ground(door_side * (self.width / 2.0 - 0.95), 0.0);
        model.arch(STONE, door + vec3(0.0, 0.95, 0.02), 1.2, 1.9);
        model.arch(BOARDS.colored(paintwork), door + vec3(0.0, 0.88, 0.04), 0.9, 1.72);
        model.panel(BRASS, door + vec3(0.3, 0.85, 0.06), 0.07, 0.07);
        model.block(STONE, door + vec3(0.0, 0.05, 0.2), [1.25, 0.1, 0.45]);
        model.mark(MarkKind::Door, "Door", door + Vec3::Z * 0.85, 180.0);
        if self.is_near && self.scheme.is_multiple_of(2) {
            creeper(model, door_side * (self.width / 2.0 - 0.15));
        }
        let middle = on_ground(-door_side * 0.75, 0.0);
        let width = self.width - 2.5;
        if !self.is_shop {
            window(model, middle + Vec3::Y * 1.25, 1.0, 0.8);
            flower_box(model, middle + vec3(0.0, 0.72, 0.12));
            return;
        }
        window(model, middle + Vec3::Y * 1.15, width, 0.95);
        model.block(BOARDS, middle + vec3(0.0, 0.3, 0.15), [width + 0.2, 0.6, 0.3]);
        for x in [-0.3, 0.0, 0.3] {
            let place = middle + vec3(x * width, 0.72, 0.25);
            let color = model.random_choice(&PETALS);
            clump(model, LEAVES, place, Vec3::splat(0.08), 0.36);
            blossoms(model, color, place + vec3(0.0, 0.08, 0.2), 0.38);
        }
        awning(model, middle + vec3(0.0, 2.22, JETTY), width + 0.6, 0.95, paintwork);
        let bracket = vec3(door_side * (self.width / 2.0 - 0.3), 2.9, JETTY);
        model.tube(IRON, 3, &[(bracket, 0.025), (bracket + Vec3::Z * 0.9, 0.025)]);
        model.aimed(bracket + vec3(0.0, -0.3, 0.55), Vec3::X, |model| {
            model.lathe(BRASS, 10, &[(0.0, -0.03), (0.28, -0.02), (0.28, 0.02), (0.0, 0.03)]);
        });
    }

    fn upper_wall(self, model: &mut Model, width: f32, is_front: bool, paintwork: u32) {
        let count = bays(width);
        for bay in (1..count).step_by(2) {
            let middle = vec3(((bay as f32 + 0.5) / count as f32 - 0.5) * (width - 0.12), 1.08, 0.0);
            window(model, middle, 0.6, 0.74);
            if is_front && self.is_near {
                for x in [-0.52, 0.52] {
                    model.panel(BOARDS.colored(paintwork), middle + vec3(x, 0.0, 0.05), 0.3, 0.84);
                }
                if model.random_between(0.0, 1.0) < 0.6 {
                    flower_box(model, middle + vec3(0.0, -0.52, 0.12));
                }
            }
        }
    }

    fn top(self, model: &mut Model, scheme: ColorScheme) {
        let width = self.width + 0.1;
        let depth = DEPTH + 2.0 * JETTY;
        let rise =
            if self.is_gabled { width * model.random_between(0.46, 0.56) } else { model.random_between(1.9, 2.3) };
        if self.is_gabled {
            roof(model, scheme, width, depth, rise);
            window(model, vec3(0.0, rise * 0.28, depth / 2.0), 0.55, 0.6);
        } else {
            model.at(Vec3::ZERO, 90.0, |model| roof(model, scheme, depth, width, rise));
            let x = model.random_between(-0.8, 0.8);
            model.at(vec3(x, 0.3, depth / 2.0 - 1.15), 0.0, |model| {
                walls(model, Paint::detailed("Plaster", scheme.wall, plaster), [1.1, 0.85, 1.7], |_, _, _| {});
                window(model, vec3(0.0, 0.48, 0.85), 0.55, 0.5);
                model.at(Vec3::Y * 0.85, 0.0, |model| roof(model, scheme, 1.1, 1.7, 0.5));
            });
        }
        let chimney = vec3(model.random_choice(&[-0.3, 0.3]) * width, 0.4, 0.3);
        model.at(chimney, 0.0, |model| {
            walls(model, MASONRY.colored(0xcc9c84), [0.55, rise + 0.2, 0.55], |_, _, _| {});
            model.block(STONE, Vec3::Y * (rise + 0.25), [0.7, 0.13, 0.7]);
        });
    }

    pub(super) fn build(self, model: &mut Model) {
        let scheme = SCHEMES[self.scheme % SCHEMES.len()];
        let ColorScheme { wall, paintwork, .. } = scheme;
        let lean = Mat3::from_cols(
            Vec3::X,
            vec3(model.random_between(-0.02, 0.02), model.random_between(0.95, 1.05), 0.015),
            Vec3::Z,
        );
        model.placed(Affine3A::from_mat3_translation(lean, on_ground(0.0, -DEPTH / 2.0)), |model| {
            let base = if self.scheme % 3 == 1 {
                Paint::detailed("Plaster", wall, plaster)
            } else {
                MASONRY.colored(0xdccdb6)
            };
            walls(model, base, [self.width, GROUND_STOREY, DEPTH], |model, _, side| match side {
                0 => self.street_front(model, paintwork),
                _ => window(model, Vec3::Y * 1.25, 0.6, 0.7),
            });
            let size = [self.width + 0.1, UPPER_STOREY, DEPTH + 2.0 * JETTY];
            model.block(TRIM, Vec3::Y * GROUND_STOREY, [size[0] + 0.06, 0.14, size[2] + 0.06]);
            let level = |storey: usize| Vec3::Y * (GROUND_STOREY + storey as f32 * UPPER_STOREY);
            for storey in 0..self.upper_storeys {
                model.at(level(storey), 0.0, |model| {
                    let decorate = |model: &mut Model, width, side| self.upper_wall(model, width, side == 0, paintwork);
                    walls(model, Paint::detailed("Framing", wall, half_timber), size, decorate);
                });
            }
            model.at(level(self.upper_storeys), 0.0, |model| self.top(model, scheme));
        });
    }
}
