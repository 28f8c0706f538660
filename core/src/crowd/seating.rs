//! Deals a crowd's members their places, characters, tints and timings.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};

use crate::color::Color;
use crate::document::{Crowd, CrowdShape, Facing};
use crate::model::{Material, Mesh, Model, Vertex};
use crate::play::Loaded;

/// Metres: the side of a cell that members are looked up by, and the depth of a stand's row.
const CELL: f32 = 4.0;
const ROW: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Member {
    pub position: Vec3,
    /// Radians round from +Z.
    pub heading: f32,
    pub tint: Vec3,
    pub scale: f32,
    /// Seconds: how long a cycle takes, how often one starts, and when one does.
    pub cycle: f32,
    pub period: f32,
    pub start: f32,
    /// As [`crate::look::Style::dye`].
    pub dye: f32,
}

impl Member {
    /// How far through its motion it is, from zero to under one. Between two cycles it is at zero.
    pub(crate) fn share_at(&self, seconds: f32) -> f32 {
        Some((seconds - self.start).rem_euclid(self.period) / self.cycle).filter(|own| *own < 1.0).unwrap_or(0.0)
    }
}

#[non_exhaustive]
pub struct Seating {
    pub members: Vec<Member>,
    /// The members of each character and motion.
    pub groups: Vec<Range<u32>>,
    pub(super) stand: Option<Loaded<Model>>,
    cells: HashMap<IVec2, Vec<u32>>,
}

impl std::fmt::Debug for Seating {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.groups.fmt(formatter)
    }
}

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

impl Seating {
    /// `seconds` has the length of each group's motion.
    pub(crate) fn new(crowd: &Crowd, seconds: &[f32]) -> Self {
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
            members.push(Member {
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
        let mut cells: HashMap<IVec2, Vec<u32>> = HashMap::new();
        (0..).zip(&members).for_each(|(index, own)| {
            cells.entry((own.position.xz() / CELL).floor().as_ivec2()).or_default().push(index)
        });
        Self { members, groups, stand: (is_a_stand && crowd.rise > 0.0).then(|| stand(crowd).into()), cells }
    }

    pub(super) fn of_one(member: Member) -> Self {
        Self { members: vec![member], groups: std::iter::once(0..1).collect(), stand: None, cells: HashMap::new() }
    }

    /// The members near a point, each with its group and its distance. No other is looked at.
    pub(super) fn within(&self, point: Vec3, reach: f32) -> impl Iterator<Item = (usize, &Member, f32)> {
        let [least, most] = [-reach, reach].map(|own| ((point.xz() + own) / CELL).floor().as_ivec2());
        let mut indices: Vec<u32> = match (most.as_vec2() - least.as_vec2()).element_product() < self.cells.len() as f32
        {
            true => {
                let cells = (least.x..=most.x).flat_map(|x| (least.y..=most.y).map(move |y| IVec2::new(x, y)));
                cells.filter_map(|own| self.cells.get(&own)).flatten().copied().collect()
            }
            false => {
                let near = self.cells.iter().filter(|(own, _)| own.cmpge(least).all() && own.cmple(most).all());
                near.flat_map(|(_, own)| own).copied().collect()
            }
        };
        indices.sort_unstable();
        indices.into_iter().filter_map(move |index| {
            let member = &self.members[index as usize];
            let away = Some(member.position.distance(point)).filter(|own| *own < reach)?;
            Some((self.groups.partition_point(|own| own.end <= index), member, away))
        })
    }
}
