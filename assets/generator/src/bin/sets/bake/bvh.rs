//! Finds what blocks a ray, in a bounding volume hierarchy.

use glam::{Vec3, Vec3A};

use crate::model::Model;
use crate::paint::Shading;
use crate::sprites::Sprite;

type Triangle = [Vec3A; 3];

const LEAF_SIZE: usize = 4;

/// Nodes are in depth-first order, so a node's first child follows it.
struct Node {
    low: Vec3A,
    high: Vec3A,
    /// The node's triangles, of which there are none unless the node is a leaf.
    triangles: std::ops::Range<usize>,
    /// The first node that is not below this one.
    next: usize,
}

pub(super) struct Bvh {
    triangles: Vec<Triangle>,
    nodes: Vec<Node>,
}

/// A way to divide a node's triangles: sorted along `axis`, the first `cut` of them go to the first child.
struct Split {
    /// The cost by the surface area heuristic.
    cost: f32,
    axis: usize,
    cut: usize,
}

/// The lowest and the highest corner of the box round some triangles.
fn bounds(triangles: &[Triangle]) -> (Vec3A, Vec3A) {
    triangles.iter().flatten().fold((Vec3A::MAX, Vec3A::MIN), |(low, high), &point| (low.min(point), high.max(point)))
}

fn split(triangles: &mut [Triangle], first: usize, nodes: &mut Vec<Node>) {
    let (low, high) = bounds(triangles);
    let index = nodes.len();
    let count = triangles.len();
    nodes.push(Node { low, high, triangles: first..first + if count > LEAF_SIZE { 0 } else { count }, next: 0 });
    if count > LEAF_SIZE {
        let sort = |triangles: &mut [Triangle], axis: usize| {
            let middle = |[a, b, c]: &Triangle| a[axis] + b[axis] + c[axis];
            triangles.sort_by(|one, other| middle(one).total_cmp(&middle(other)));
        };
        let cost = |part: &[Triangle]| {
            let (low, high) = bounds(part);
            let size = high - low;
            (size.x * size.y + size.y * size.z + size.z * size.x) * part.len() as f32
        };
        let mut best = Split { cost: f32::MAX, axis: 0, cut: count / 2 };
        for axis in 0..3 {
            sort(triangles, axis);
            for cut in [count / 5, count / 2, count - count / 5] {
                let total = cost(&triangles[..cut]) + cost(&triangles[cut..]);
                if total < best.cost {
                    best = Split { cost: total, axis, cut };
                }
            }
        }
        let Split { axis, cut, .. } = best;
        sort(triangles, axis);
        split(&mut triangles[..cut], first, nodes);
        split(&mut triangles[cut..], first + cut, nodes);
    }
    nodes[index].next = nodes.len();
}

/// The Möller-Trumbore test of a ray against a triangle.
fn ray_hits(&[a, b, c]: &Triangle, from: Vec3A, direction: Vec3A, max_distance: f32) -> bool {
    let first = b - a;
    let second = c - a;
    let offset = from - a;
    let across = direction.cross(second);
    let up = offset.cross(first);
    let scale = first.dot(across).recip();
    let u = offset.dot(across) * scale;
    let v = direction.dot(up) * scale;
    let distance = second.dot(up) * scale;
    u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0 && distance < max_distance
}

impl Bvh {
    pub(super) fn new(model: &Model) -> Self {
        let mut triangles = Vec::new();
        for patch in &model.patches {
            match patch.paint.shading {
                // A floor of many polygons is below everything.
                Shading::Plain | Shading::Detailed if patch.polygons.len() <= 1 => {
                    let (corners, indices) = patch.mesh();
                    triangles
                        .extend(indices.iter().map(|triangle| triangle.map(|vertex| corners[vertex].position.into())));
                }
                // Leaves cover only a part of their card.
                Shading::Cutout(Sprite::Leaves) => {
                    let fractions = [[0.15, 0.25], [0.85, 0.25], [0.5, 0.9]];
                    triangles.push(fractions.map(|fraction| patch.point_at(fraction.into()).position.into()));
                }
                _ => {}
            }
        }
        let mut nodes = Vec::new();
        split(&mut triangles, 0, &mut nodes);
        Self { triangles, nodes }
    }

    /// Whether anything lies within `max_distance` metres along a unit vector.
    pub(super) fn is_blocked(&self, from: Vec3, direction: Vec3, max_distance: f32) -> bool {
        let from = Vec3A::from(from);
        let direction = Vec3A::from(direction);
        let inverse = direction.recip();
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            let one = (node.low - from) * inverse;
            let other = (node.high - from) * inverse;
            if one.min(other).max_element().max(0.0) > one.max(other).min_element().min(max_distance) {
                index = node.next;
                continue;
            }
            for triangle in &self.triangles[node.triangles.start..node.triangles.end] {
                if ray_hits(triangle, from, direction, max_distance) {
                    return true;
                }
            }
            index += 1;
        }
        false
    }
}
