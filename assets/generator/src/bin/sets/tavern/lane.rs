//! The lane outside the tavern's door. Like the walls, all that stands in it has no back, so a camera outside sees through it.

use glam::{Vec2, Vec3, vec2, vec3};
use koma_generator::{linear, smoothstep};

use super::room::FRONT;
use crate::marks::MarkKind;
use crate::model::{Model, on_ground};
use crate::noise::{fractal_noise, hash};
use crate::paint::{Paint, Pattern, Shading, SurfacePoint};
use crate::patterns::{toned, washes};

const HALF_LENGTH: f32 = 7.0;
/// Metres from the door to the hedge, which bends towards the wall so that no view through the doorway passes its ends.
const WIDTH: f32 = 3.6;
const FLAGSTONE: Vec2 = vec2(0.56, 0.42);

/// Daylight is painted on, and turns to moonlight as the lamps are lit.
const fn outdoors(pattern: Pattern) -> Paint {
    Paint::detailed("Lamp lane", 0xffffff, pattern).with_shading(Shading::Lamp(0x5068b0))
}

/// The foot of the hedge at a place along the lane.
fn hedge_foot(x: f32) -> Vec3 {
    on_ground(x, FRONT + WIDTH * (1.0 - 0.85 * (x / HALF_LENGTH).powi(2)))
}

/// Sun through leaves.
fn dappled(color: Vec3, place: Vec3) -> Vec3 {
    color * vec3(0.68, 0.72, 0.88).lerp(Vec3::ONE, smoothstep(-0.35, 0.0, fractal_noise(place * 0.9 + 4.0)))
}

/// Trodden earth, with a verge under the hedge.
fn earth(_: Vec3, surface: &SurfacePoint) -> Vec3 {
    let place = surface.position;
    let to_hedge = hedge_foot(place.x).z - place.z + 0.3 * fractal_noise(place * 1.8);
    let road = toned(linear(0xe2cfa4), 0.14 * washes(place * vec3(0.7, 1.0, 3.0)));
    let grass = linear(0x6ca05c).lerp(linear(0xa8cc78), smoothstep(0.0, 0.6, to_hedge));
    dappled(grass.lerp(road, smoothstep(0.75, 0.95, to_hedge)), place)
}

fn flagstone(_: Vec3, surface: &SurfacePoint) -> Vec3 {
    dappled(toned(linear(0xddd2c2), 0.3 * (hash(surface.seed, 0, 0) - 0.6)), surface.position)
}

fn joints(_: Vec3, surface: &SurfacePoint) -> Vec3 {
    dappled(linear(0xa89c84), surface.position)
}

fn fence_wood(_: Vec3, surface: &SurfacePoint) -> Vec3 {
    toned(linear(0xc8a478), 0.2 * hash(surface.seed, 0, 0) - 0.5 * smoothstep(0.6, 0.0, surface.position.y))
}

/// A hedge under the sky, out of focus as it is to eyes that are used to the lamps.
fn hedge(_: Vec3, surface: &SurfacePoint) -> Vec3 {
    let place = surface.position;
    let leaves =
        linear(0x6ca05c).lerp(linear(0xc4dc8c), smoothstep(-0.6, 0.8, fractal_noise(place * 3.0) + place.y - 1.0));
    let sky = linear(0xf4fcff).lerp(linear(0xb4e0fc), smoothstep(1.4, 3.2, place.y));
    let top = 1.35 + 0.35 * fractal_noise(place.with_y(0.0) * 1.3);
    leaves.lerp(sky, smoothstep(top - 0.06, top + 0.06, place.y))
}

/// Courses of flagstones before the door, each shorter than the last.
fn doorstep(model: &mut Model) {
    for (course, count) in [5, 4, 5, 4, 3].into_iter().enumerate() {
        for stone in 0..count {
            let corner = vec2(stone as f32 - count as f32 / 2.0, course as f32) * FLAGSTONE + vec2(0.0, FRONT);
            let at =
                |u: f32, v: f32, sunk: f32| vec3(corner.x + u * FLAGSTONE.x, -sunk, corner.y + (1.0 - v) * FLAGSTONE.y);
            model.surface(outdoors(joints), [1, 1], |u, v| at(u, v, 0.002));
            let outline = [(0.02, 0.12), (0.09, 0.03), (0.91, 0.03), (0.98, 0.12)].map(Vec2::from);
            let opposite = outline.map(|point| 1.0 - point);
            model.surface(outdoors(flagstone), [1, 1], |u, v| at(u, v, 0.0)).trim(outline.into_iter().chain(opposite));
        }
    }
}

fn fence(model: &mut Model) {
    const BAYS: usize = 13;
    let post = |index: usize| hedge_foot((0.5 - index as f32 / BAYS as f32) * 1.8 * HALF_LENGTH) - Vec3::Z * 0.2;
    let mut board = |left: Vec3, right: Vec3, [low, high]: [f32; 2]| {
        model.quad(outdoors(fence_wood), [left.with_y(low), right.with_y(low), right.with_y(high), left.with_y(high)]);
    };
    for index in 0..=BAYS {
        board(post(index) + vec3(0.05, 0.0, -0.04), post(index) + vec3(-0.05, 0.0, -0.04), [0.0, 0.85]);
    }
    for index in 0..BAYS {
        board(post(index), post(index + 1), [0.3, 0.38]);
        board(post(index), post(index + 1), [0.62, 0.7]);
    }
}

pub(super) fn build(model: &mut Model) {
    model.surface(outdoors(earth), [56, 16], |u, v| {
        let foot = hedge_foot((2.0 * u - 1.0) * HALF_LENGTH);
        foot.lerp(foot.with_z(FRONT), v).with_y(-0.004)
    });
    doorstep(model);
    fence(model);
    // The rows are close together as far up as the hedge goes, and the sky needs few.
    let height = |v: f32| 2.0 * v - 0.01 + 2.2 * smoothstep(0.85, 1.0, v);
    model.surface(outdoors(hedge), [112, 28], |u, v| hedge_foot((1.0 - 2.0 * u) * HALF_LENGTH).with_y(height(v)));
    model.mark(MarkKind::Place, "Outside", on_ground(0.0, FRONT + 1.7), 180.0);
}
