//! A navigation mesh: the triangles in which the middle of a body of some size can be.
//!
//! Its heights only tell one storey from another. The ground itself is found by [`super::Solids::ground`].

mod building;
mod search;
mod triangulation;

use glam::{Vec2, Vec3, Vec3Swizzles};
use parry3d::bounding_volume::BoundingVolume;
use parry3d::partitioning::Bvh;

pub(crate) use building::Obstacle;

use super::to_aabb;
use crate::model::Bounds;

/// Metres within which a point is on a mesh, whose heights are rough.
pub(crate) const ON_THE_MESH: f32 = 0.3;

/// Where a body of one size can go, within some area of a set.
#[derive(Clone, Debug, Default)]
pub struct Navigation {
    polygons: Vec<Polygon>,
    hierarchy: Bvh,
    /// For each island, whether it reaches the edge of the area, and so may go on beyond it.
    open_islands: Vec<bool>,
}

#[derive(Clone, Debug)]
struct Polygon {
    /// Each has the polygon on its left, in the plane of X and Z.
    edges: [Edge; 3],
    /// Points of the ground under it, if that strays from the plane of its corners, as it does at the foot of a stair. They are in order of X.
    relief: Vec<Vec3>,
    bounds: Bounds,
    /// Polygons have the same number if one can be reached from the other.
    island: usize,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: Vec3,
    to: Vec3,
    /// `None` for a wall or a drop.
    neighbour: Option<usize>,
}

/// A point of a navigation mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NavPoint {
    pub(crate) position: Vec3,
    polygon: usize,
}

/// Height counts double, so that the same storey is preferred to the one overhead.
fn weighted_distance(first: Vec3, second: Vec3) -> f32 {
    ((first - second) * Vec3::new(1.0, 2.0, 1.0)).length()
}

impl Edge {
    fn nearest(&self, point: Vec2) -> Vec2 {
        let along = (self.to - self.from).xz();
        self.from.xz() + along * ((point - self.from.xz()).dot(along) / along.length_squared()).clamp(0.0, 1.0)
    }

    /// Positive on the polygon's side.
    fn side_of(&self, point: Vec2) -> f32 {
        (self.to - self.from).xz().perp_dot(point - self.from.xz())
    }
}

impl Polygon {
    fn nearest(&self, point: Vec2) -> Vec2 {
        let outside = self.edges.iter().filter(|edge| edge.side_of(point) < 0.0).map(|edge| edge.nearest(point));
        outside.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }

    /// The point of it that is nearest to another across the ground, at about the ground's height.
    fn place(&self, point: Vec2) -> Vec3 {
        let level = self.nearest(point);
        Vec3::new(level.x, self.relief_height(level).unwrap_or_else(|| self.plane_height(level)), level.y)
    }

    /// The height of the nearest point of the relief, which is looked for outwards along X until none can be nearer.
    fn relief_height(&self, point: Vec2) -> Option<f32> {
        let (west, east) = self.relief.split_at(self.relief.partition_point(|sample| sample.x < point.x));
        let mut least = f32::MAX;
        let mut height = None;
        let mut may_improve = |sample: &Vec3| {
            let distance = sample.xz().distance_squared(point);
            if distance < least {
                least = distance;
                height = Some(sample.y);
            }
            (sample.x - point.x).powi(2) < least
        };
        west.iter().rev().all(&mut may_improve);
        east.iter().all(&mut may_improve);
        height
    }

    fn plane_height(&self, point: Vec2) -> f32 {
        // Each corner weighs as much as the point is far from the side across from it.
        let weights = self.edges.map(|edge| edge.side_of(point).max(1e-9));
        (0..3).map(|side| weights[side] * self.edges[(side + 2) % 3].from.y).sum::<f32>() / weights.iter().sum::<f32>()
    }

    /// The edge by which a line from a point inside leaves, and where. `None` if the line ends inside.
    fn exit(&self, from: Vec2, to: Vec2) -> Option<(&Edge, Vec2)> {
        let crossed = || self.edges.iter().filter(|edge| edge.side_of(to) < edge.side_of(from).min(-1e-6));
        let shares = crossed().map(|edge| edge.side_of(from) / (edge.side_of(from) - edge.side_of(to)));
        let point = from.lerp(to, shares.reduce(f32::min)?.max(0.0));
        // Edges may be in line with one another, so it is the one that holds the point. At a corner, an opening wins.
        let miss =
            |edge: &Edge| edge.nearest(point).distance(point) + if edge.neighbour.is_some() { 0.0 } else { 1e-4 };
        Some((crossed().min_by(|a, b| miss(a).total_cmp(&miss(b)))?, point))
    }
}

impl Navigation {
    /// The area whose mesh serves for roaming from a point. Areas overlap widely, and one is centred on the world's origin.
    pub fn tile_at(point: Vec3) -> Bounds {
        /// Metres between the middles of areas, and from a middle to an edge.
        const SPACING: f32 = 48.0;
        const REACH: f32 = 36.0;
        Bounds::point((point / SPACING).round() * SPACING).grown(REACH)
    }

    /// Whether there is nowhere to stand.
    pub fn is_empty(&self) -> bool {
        self.polygons.is_empty()
    }

    /// The corners of each polygon, in order round it.
    pub fn polygons(&self) -> impl Iterator<Item = impl Iterator<Item = Vec3>> {
        self.polygons.iter().map(|polygon| polygon.edges.iter().map(|edge| edge.from))
    }

    /// The edges at which there is a wall or a drop.
    pub fn borders(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let edges = self.polygons.iter().flat_map(|polygon| &polygon.edges);
        edges.filter(|edge| edge.neighbour.is_none()).map(|edge| [edge.from, edge.to])
    }

    /// The nearest point within `reach`.
    pub(crate) fn nearest(&self, point: Vec3, reach: f32) -> Option<NavPoint> {
        let nearest = self.nearest_of(self.polygons_within(point, reach), point);
        nearest.filter(|nearest| nearest.position.distance(point) <= reach)
    }

    fn polygons_within(&self, point: Vec3, reach: f32) -> impl Iterator<Item = usize> {
        let around = to_aabb(Bounds::point(point).grown(reach));
        self.hierarchy.leaves(move |node| node.aabb().intersects(&around)).map(|polygon| polygon as usize)
    }

    /// The nearest point that can be reached from another.
    pub(crate) fn nearest_reachable(&self, from: NavPoint, point: Vec3) -> NavPoint {
        let is_right_there = |found: &NavPoint| self.are_joined(from, *found);
        self.nearest(point, ON_THE_MESH).filter(is_right_there).unwrap_or_else(|| {
            let island = self.polygons[from.polygon].island;
            let is_reachable = |polygon: &usize| self.polygons[*polygon].island == island;
            let within = |reach: f32| {
                let near = self.polygons_within(point, reach).filter(is_reachable);
                self.nearest_of(near, point).filter(|nearest| weighted_distance(nearest.position, point) <= reach)
            };
            let anywhere = || self.nearest_of((0..self.polygons.len()).filter(is_reachable), point);
            within(1.0).or_else(|| within(4.0)).or_else(anywhere).unwrap_or(from)
        })
    }

    fn nearest_of(&self, polygons: impl Iterator<Item = usize>, point: Vec3) -> Option<NavPoint> {
        let points = polygons.map(|polygon| NavPoint { position: self.polygons[polygon].place(point.xz()), polygon });
        let distance = |found: &NavPoint| weighted_distance(found.position, point);
        points.min_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.polygon.cmp(&b.polygon)))
    }

    /// Whether there is a way from one point to the other.
    pub(crate) fn are_joined(&self, first: NavPoint, second: NavPoint) -> bool {
        self.polygons[first.polygon].island == self.polygons[second.polygon].island
    }

    /// Whether a larger area might have more ways from a point.
    pub(super) fn is_open(&self, point: NavPoint) -> bool {
        self.open_islands[self.polygons[point.polygon].island]
    }

    /// Goes straight towards a point, whose height is not read, until a wall. Returns where that ends, and the wall's direction.
    pub(crate) fn advance(&self, from: NavPoint, to: Vec3) -> (NavPoint, Option<Vec3>) {
        let mut polygon = from.polygon;
        let mut reached = from.position.xz();
        let mut wall = None;
        // No polygon is entered twice, but for rounding.
        for _ in 0..=self.polygons.len() {
            let Some((edge, crossing)) = self.polygons[polygon].exit(from.position.xz(), to.xz()) else {
                reached = to.xz();
                wall = None;
                break;
            };
            reached = crossing;
            wall = Some((edge.to - edge.from).with_y(0.0).normalize_or_zero());
            let Some(neighbour) = edge.neighbour else { break };
            polygon = neighbour;
        }
        (NavPoint { position: self.polygons[polygon].place(reached), polygon }, wall)
    }

    /// Goes towards a point, and along any wall that is in the way.
    pub(crate) fn slide(&self, from: NavPoint, to: Vec3) -> NavPoint {
        /// Metres kept from a wall, so that going along it does not count as meeting it.
        const SKIN: f32 = 2e-3;
        let mut reached = from;
        let mut goal = to;
        for _ in 0..3 {
            let (stop, wall) = self.advance(reached, goal);
            let Some(wall) = wall else { return stop };
            let inwards = Vec3::new(-wall.z, 0.0, wall.x) * SKIN;
            goal = stop.position + wall * wall.dot(to - stop.position) + inwards;
            reached = stop;
        }
        reached
    }

    /// Whether the straight way from one point to another is open.
    pub(crate) fn is_clear(&self, from: NavPoint, to: NavPoint) -> bool {
        let (stop, _) = self.advance(from, to.position);
        // The same spot on another storey is not the same place.
        stop.position.xz().distance(to.position.xz()) < 1e-2
            && (stop.polygon == to.polygon
                || self.polygons[stop.polygon].edges.iter().any(|edge| edge.neighbour == Some(to.polygon)))
    }
}
