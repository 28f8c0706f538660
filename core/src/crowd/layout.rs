//! Deals a crowd's members their places, characters, tints and timings.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use crate::base::color::Color;
use crate::document::{Crowd, CrowdShape, Facing};
use crate::frame::{CrowdLayout, CrowdMember};
use crate::model::{Material, Mesh, Model, SurfacePoint, Vertex};

/// The depth of a stand's row, in metres.
const ROW: f32 = 0.8;

/// Cells of a grid with one place in each, made finer until enough of them are on the crowd's ground.
fn in_an_area(crowd: &Crowd, rng: &mut Rng) -> Vec<Vec3> {
    let size = vec2(crowd.width, crowd.depth);
    let count = crowd.count as usize;
    let mut places = Vec::new();
    for fineness in (0..16).map(|round| 1.2_f32.powi(round)).take_while(|fineness| fineness * crowd.count as f32 <= 2e6)
    {
        let cells = (size / (size.x * size.y / (fineness * count as f32)).sqrt())
            .ceil()
            .min(Vec2::splat(fineness * count as f32))
            .as_uvec2();
        let place = |cell: u32| {
            let jitter = 0.5 + 0.7 * (vec2(rng.f32(), rng.f32()) - 0.5);
            (glam::uvec2(cell % cells.x, cell / cells.x).as_vec2() + jitter) / cells.as_vec2() - 0.5
        };
        places = (0..cells.x * cells.y).map(place).filter_map(|share| place_in_area(crowd, share)).collect();
        if places.len() >= count {
            break;
        }
    }
    places
}

/// The place at a share of a crowd's width and depth from its middle. `None` if that is outside its outline or in its clearing.
pub(super) fn place_in_area(crowd: &Crowd, share: Vec2) -> Option<Vec3> {
    let place = vec3(share.x * crowd.width, 0.0, share.y * crowd.depth);
    ((!crowd.round || share.length() < 0.5) && place.length() >= crowd.clearing).then_some(place)
}

/// The heading that a member's own differs a little from, in radians.
pub(super) fn common_heading(crowd: &Crowd, position: Vec3) -> f32 {
    if crowd.facing == Facing::Middle { (-position.x).atan2(-position.z) } else { 0.0 }
}

fn rows_of(crowd: &Crowd) -> u32 {
    ((crowd.depth / ROW).round() as u32).clamp(1, 500)
}

/// The middle of a row's floor. The first is at the front.
fn row_at(crowd: &Crowd, row: f32) -> Vec3 {
    vec3(0.0, crowd.rise * (row + 1.0), crowd.depth * (0.5 - (row + 0.5) / rows_of(crowd) as f32))
}

fn on_a_stand(crowd: &Crowd, rng: &mut Rng) -> Vec<Vec3> {
    let rows = rows_of(crowd);
    let seats = (crowd.count as u32).div_ceil(rows_of(crowd));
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
            mesh.add_grid([1, 1], |uv| Vertex::new(SurfacePoint::new(corner(uv), normal), uv, color));
        }
    }
    mesh.close_primitive(0);
    Model::of_mesh("stand", mesh, vec![Material::default()], Vec::new())
}

/// `cycle_seconds` has the length of each group's motion. Equal arguments give an equal layout.
pub(super) fn lay_out(crowd: &Crowd, cycle_seconds: &[f32]) -> CrowdLayout {
    let mut rng = Rng::with_seed(crowd.seed as u64);
    let is_a_stand = crowd.shape == CrowdShape::Stand;
    let mut places = match crowd.count {
        ..=0 => Vec::new(),
        _ if is_a_stand => on_a_stand(crowd, &mut rng),
        _ => in_an_area(crowd, &mut rng),
    };
    rng.shuffle(&mut places);
    places.truncate(crowd.count as usize);

    let first_of = |group: usize| places.len() * group / cycle_seconds.len();
    let mut groups = Vec::new();
    let mut members = Vec::new();
    for (group, &seconds) in cycle_seconds.iter().enumerate() {
        groups.push(first_of(group) as u32..first_of(group + 1) as u32);
        for &position in &places[first_of(group)..first_of(group + 1)] {
            members.push(member(crowd, position, seconds, &mut rng));
        }
    }
    CrowdLayout::new(members, groups, (is_a_stand && crowd.rise > 0.0).then(|| stand(crowd).into()))
}

fn member(crowd: &Crowd, position: Vec3, cycle_seconds: f32, rng: &mut Rng) -> CrowdMember {
    // All eight are drawn whatever the settings, so that changing one setting reshuffles nothing else.
    let [turn, hue, depth, height, speed, tempo, start, dye] = std::array::from_fn(|_| rng.f32());
    let heading = match crowd.facing {
        Facing::Forwards | Facing::Middle => common_heading(crowd, position) + 0.6 * (turn - 0.5),
        Facing::Anywhere => TAU * turn,
    };
    let shade = (vec3(0.0, 1.0, 2.0) * TAU / 3.0 + TAU * hue).map(f32::cos) * 0.1 + 0.3 * depth;
    let cycle = cycle_seconds.max(0.05) / (crowd.speed * (1.0 + crowd.spread * (2.0 * speed - 1.0)));
    let period = cycle.max(crowd.tempo * (1.0 + crowd.spread * (2.0 * tempo - 1.0)));
    CrowdMember {
        position,
        heading,
        tint: 1.0 - shade * crowd.tints,
        scale: 1.0 + 0.3 * crowd.tints * (height - 0.5),
        cycle,
        period,
        dye: (2.0 * dye - 1.0) * TAU / 2.0 * crowd.dyes,
        start: start * period * crowd.stagger,
    }
}
