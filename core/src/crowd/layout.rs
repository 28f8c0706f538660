//! Deals a crowd's members their places, characters, tints and timings.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use crate::base::color::Color;
use crate::document::{Crowd, CrowdShape, Facing};
use crate::frame::{CrowdLayout, CrowdMember};
use crate::model::{Material, Mesh, Model, Vertex};

/// The depth of a stand's row, in metres.
const ROW: f32 = 0.8;

/// Cells of a grid with one place in each, made finer until enough of them are on the crowd's ground.
fn in_an_area(crowd: &Crowd, rng: &mut Rng) -> Vec<Vec3> {
    let (size, count) = (vec2(crowd.width, crowd.depth), crowd.count as usize);
    let mut places = Vec::new();
    for fineness in (0..16).map(|round| 1.2_f32.powi(round)).take_while(|own| own * crowd.count as f32 <= 2e6) {
        let cells = (size / (size.x * size.y / (fineness * count as f32)).sqrt())
            .ceil()
            .min(Vec2::splat(fineness * count as f32))
            .as_uvec2();
        let place = |cell: u32| {
            let jitter = 0.5 + 0.7 * (vec2(rng.f32(), rng.f32()) - 0.5);
            (glam::uvec2(cell % cells.x, cell / cells.x).as_vec2() + jitter) / cells.as_vec2() - 0.5
        };
        let is_ground = |own: &Vec2| (!crowd.round || own.length() < 0.5) && (*own * size).length() >= crowd.clearing;
        places = (0..cells.x * cells.y)
            .map(place)
            .filter(is_ground)
            .map(|own| vec3(own.x * size.x, 0.0, own.y * size.y))
            .collect();
        if places.len() >= count {
            break;
        }
    }
    places
}

fn rows_of(crowd: &Crowd) -> u32 {
    ((crowd.depth / ROW).round() as u32).clamp(1, 500)
}

/// The middle of a row's floor. The first is at the front.
fn row_at(crowd: &Crowd, row: f32) -> Vec3 {
    vec3(0.0, crowd.rise * (row + 1.0), crowd.depth * (0.5 - (row + 0.5) / rows_of(crowd) as f32))
}

fn on_a_stand(crowd: &Crowd, rng: &mut Rng) -> Vec<Vec3> {
    let (rows, seats) = (rows_of(crowd), (crowd.count as u32).div_ceil(rows_of(crowd)));
    let place = |seat: u32| {
        let across = ((seat % seats) as f32 + 0.2 + 0.6 * rng.f32()) / seats as f32 - 0.5;
        row_at(crowd, (seat / seats) as f32) + vec3(across * crowd.width, 0.0, 0.2 * (rng.f32() - 0.5))
    };
    (0..rows * seats).map(place).collect()
}

/// A wooden box for each row.
fn stand(crowd: &Crowd) -> Model {
    let mut mesh = Mesh::default();
    for row in 0..rows_of(crowd) {
        let top = row_at(crowd, row as f32);
        let half = vec3(crowd.width + 0.6, top.y, crowd.depth / rows_of(crowd) as f32) / 2.0;
        for (normal, up) in [
            (Vec3::Y, Vec3::NEG_Z),
            (Vec3::Z, Vec3::Y),
            (Vec3::NEG_Z, Vec3::Y),
            (Vec3::X, Vec3::Y),
            (Vec3::NEG_X, Vec3::Y),
        ] {
            let color: Vec4 = Color::hex(if normal == Vec3::Y { 0xd2a878 } else { 0xa07a5c }).to_linear().extend(1.0);
            let corner = |uv: Vec2| {
                top.with_y(half.y) + half * (normal + up.cross(normal) * (2.0 * uv.x - 1.0) + up * (1.0 - 2.0 * uv.y))
            };
            mesh.add_grid([1, 1], |uv| Vertex::new([corner(uv), normal], uv, color));
        }
    }
    mesh.close_primitive(0);
    Model::of_mesh("stand", mesh, vec![Material::default()], Vec::new())
}

/// `seconds` has the length of each group's motion.
pub(super) fn lay_out(crowd: &Crowd, seconds: &[f32]) -> CrowdLayout {
    let (mut rng, is_a_stand) = (Rng::with_seed(crowd.seed as u64), crowd.shape == CrowdShape::Stand);
    let mut places = match crowd.count {
        ..=0 => Vec::new(),
        _ if is_a_stand => on_a_stand(crowd, &mut rng),
        _ => in_an_area(crowd, &mut rng),
    };
    rng.shuffle(&mut places);
    places.truncate(crowd.count as usize);
    let bound = |group: usize| (places.len() * group / seconds.len()) as u32;
    let (groups, mut members): (Vec<_>, _) =
        ((0..seconds.len()).map(|own| bound(own)..bound(own + 1)).collect(), Vec::new());
    for (index, seconds) in
        groups.iter().zip(seconds).flat_map(|(own, seconds)| own.clone().map(move |own| (own, seconds)))
    {
        let (position, [turn, hue, depth, height, speed, tempo, start, dye]) =
            (places[index as usize], [(); 8].map(|()| rng.f32()));
        let heading = match crowd.facing {
            Facing::Forwards => 0.6 * (turn - 0.5),
            Facing::Middle => (-position.x).atan2(-position.z) + 0.6 * (turn - 0.5),
            Facing::Anywhere => TAU * turn,
        };
        let shade = (vec3(0.0, 1.0, 2.0) * TAU / 3.0 + TAU * hue).map(f32::cos) * 0.1 + 0.3 * depth;
        let cycle = seconds.max(0.05) / (crowd.speed * (1.0 + crowd.spread * (2.0 * speed - 1.0)));
        let period = cycle.max(crowd.tempo * (1.0 + crowd.spread * (2.0 * tempo - 1.0)));
        let (tint, scale) = (1.0 - shade * crowd.tints, 1.0 + 0.3 * crowd.tints * (height - 0.5));
        members.push(CrowdMember {
            position,
            heading,
            tint,
            scale,
            cycle,
            period,
            dye: (2.0 * dye - 1.0) * TAU / 2.0 * crowd.dyes,
            start: start * period * crowd.stagger,
        });
    }
    CrowdLayout::new(members, groups, (is_a_stand && crowd.rise > 0.0).then(|| stand(crowd).into()))
}
