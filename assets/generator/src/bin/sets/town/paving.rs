//! The ground of the town. Its stones are modelled, because a texture blurs when it is seen from so low.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use koma_generator::{linear, smoothstep};

use crate::model::{Model, Polygon, on_circle, on_ground};
use crate::noise::{noise, voronoi};
use crate::paint::{Paint, SurfacePoint};
use crate::patterns::{toned, washes};

/// Half the side of the square that is paved.
const REACH: f32 = 27.0;
/// Beyond this radius the stones are only painted.
const MODELLED: f32 = 15.0;
const ROSE: Vec3 = vec3(0.92, 0.78, 0.76);
const GROUND: Paint = Paint::detailed("Paving", 0xe8dcc6, worn);

fn worn(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let place = surface.position;
    let stone = voronoi(vec2(place.x, place.z) * 1.5);
    let painted = 0.3 * (stone.random - 0.5) - 0.25 * smoothstep(0.07, 0.02, stone.edge);
    let outside = smoothstep(MODELLED - 1.0, MODELLED, place.length());
    let tone = 0.12 * washes(place * 0.4) + 0.08 * washes(place * 3.0) + painted * outside;
    toned(color, tone)
        .lerp(linear(0xb4b88a), 0.35 * smoothstep(0.3, 0.8, noise(place * 0.3)) * smoothstep(5.0, 12.0, place.length()))
}

/// Stones in rings about the origin, a few of which are rose-coloured.
fn stones(model: &mut Model) -> Vec<Polygon> {
    let mut polygons = Vec::new();
    let mut inner = 0.32;
    let mut ring = 1;
    let rim = (0..16).map(|step| Vec2::from_angle(step as f32 / 16.0 * TAU) * (inner - 0.01) / (2.0 * REACH) + 0.5);
    polygons.push(Polygon { corners: rim.collect(), tint: Vec3::splat(0.9), sunk: 0.0 });
    while inner < MODELLED {
        let depth = 0.24 + 0.026 * inner;
        let count = (TAU * (inner + depth / 2.0) / (depth * 1.35)).round();
        let start = model.random_between(0.0, 1.0);
        let joint = |stone: f32| start + (stone + 0.3 * noise(vec3(stone % count, ring as f32, 0.0))) / count;
        for stone in 0..count as usize {
            let from = joint(stone as f32);
            let to = joint(stone as f32 + 1.0);
            let outline: &[[f32; 2]] = if inner < 6.0 {
                &[
                    [0.14, 0.03],
                    [0.03, 0.22],
                    [0.03, 0.8],
                    [0.14, 0.97],
                    [0.86, 0.97],
                    [0.97, 0.8],
                    [0.97, 0.22],
                    [0.86, 0.03],
                ]
            } else {
                &[[0.025, 0.04], [0.025, 0.96], [0.975, 0.96], [0.975, 0.04]]
            };
            let corner = |&[across, out]: &[f32; 2]| {
                let place = on_circle(from + (to - from) * across, inner + depth * out, 0.0);
                let wobble = vec2(noise(place * 3.5), noise(place * 3.5 + 9.0)) * 0.025;
                (vec2(place.x, -place.z) + wobble) / (2.0 * REACH) + 0.5
            };
            let hue = match ring {
                8 | 9 | 18 | 26 => ROSE,
                _ => model.random_choice(&[Vec3::ONE, Vec3::ONE, vec3(1.0, 0.95, 0.88), vec3(0.9, 0.93, 1.0)]),
            };
            polygons.push(Polygon {
                corners: outline.iter().map(corner).collect(),
                tint: hue * model.random_between(0.8, 1.0),
                sunk: 0.0,
            });
        }
        inner += depth;
        ring += 1;
    }
    polygons
}

/// The mortar under the stones, which pales into the painted paving beyond them.
fn bed() -> impl Iterator<Item = Polygon> {
    const SIDES: usize = 24;
    let point = |side: usize, radius: f32| {
        let out = Vec2::from_angle(side as f32 / SIDES as f32 * TAU);
        (out * radius / (2.0 * REACH)).clamp_length_max(0.5 / out.abs().max_element()) + 0.5
    };
    let mortar = (0..SIDES).map(|side| point(side, MODELLED)).collect();
    let beyond = (0..SIDES).map(move |side| Polygon {
        corners: vec![point(side, MODELLED), point(side, 99.0), point(side + 1, 99.0), point(side + 1, MODELLED)],
        tint: Vec3::splat(0.86),
        sunk: 0.002,
    });
    beyond.chain([Polygon { corners: mortar, tint: vec3(0.64, 0.63, 0.68), sunk: 0.002 }])
}

pub(super) fn build(model: &mut Model) {
    let polygons = stones(model).into_iter().chain(bed()).collect();
    let square = model.surface(GROUND, [1, 1], |u, v| on_ground(u - 0.5, 0.5 - v) * 2.0 * REACH);
    square.polygons = polygons;
    square.texels = Some([1300, 1300]);
    let street =
        model.surface(GROUND.colored(0xd7cebd), [1, 1], |u, v| vec3(-12.0 + u * 36.0, -0.002, -REACH - v * 50.0));
    street.texels = Some([400, 500]);
    let green = Paint::plain("Grass", 0x9cbc70);
    model.surface(green, [24, 1], |u, v| on_circle(u, 250.0 + (REACH - 251.0) * v, -0.08));
}
