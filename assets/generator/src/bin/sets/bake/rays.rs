//! Finds what blocks a ray, in a bounding volume hierarchy.

use glam::{Vec3, Vec3A};

use crate::model::Model;
use crate::paint::Finish;
use crate::sprites::Sprite;

type Triangle = [Vec3A; 3];

const LEAF_SIZE: usize = 4;

/// Nodes are in depth-first order, so a node's first child follows it.
struct Node {
    low: Vec3A,
    high: Vec3A,
    /// Empty unless the node is a leaf.
    triangles: std::ops::Range<usize>,
    /// The first node that is not below this one.
    next: usize,
}

pub(super) struct Blockers {
    triangles: Vec<Triangle>,
    nodes: Vec<Node>,
}

fn bounds(triangles: &[Triangle]) -> (Vec3A, Vec3A) {
    triangles.iter().flatten().fold((Vec3A::MAX, Vec3A::MIN), |(low, high), &point| (low.min(point), high.max(point)))
}

fn split(triangles: &mut [Triangle], first: usize, nodes: &mut Vec<Node>) {
    let ((low, high), index, count) = (bounds(triangles), nodes.len(), triangles.len());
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
        let mut best = (f32::MAX, 0, count / 2);
        for axis in 0..3 {
            sort(triangles, axis);
            for cut in [count / 5, count / 2, count - count / 5] {
                let total = cost(&triangles[..cut]) + cost(&triangles[cut..]);
                if total < best.0 {
                    best = (total, axis, cut);
                }
            }
        }
        let (_, axis, cut) = best;
        sort(triangles, axis);
        split(&mut triangles[..cut], first, nodes);
        split(&mut triangles[cut..], first + cut, nodes);
    }
    nodes[index].next = nodes.len();
}

fn crosses(&[a, b, c]: &Triangle, from: Vec3A, heading: Vec3A, reach: f32) -> bool {
    let (first, second, offset) = (b - a, c - a, from - a);
    let (across, up) = (heading.cross(second), offset.cross(first));
    let scale = first.dot(across).recip();
    let (u, v, distance) = (offset.dot(across) * scale, heading.dot(up) * scale, second.dot(up) * scale);
    u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0 && distance < reach
}

impl Blockers {
    pub(super) fn new(model: &Model) -> Self {
        let mut triangles = Vec::new();
        for patch in &model.patches {
            match patch.paint.finish {
                // A floor of many pieces is below everything.
                Finish::Plain | Finish::Detailed if patch.pieces.len() <= 1 => {
                    let (corners, indices) = patch.mesh();
                    triangles.extend(indices.iter().map(|triangle| triangle.map(|at| corners[at].position.into())));
                }
                // Leaves cover only a part of their card.
                Finish::Cutout(Sprite::Leaves) => {
                    let shares = [[0.15, 0.25], [0.85, 0.25], [0.5, 0.9]];
                    triangles.push(shares.map(|share| patch.spot(share.into()).position.into()));
                }
                _ => {}
            }
        }
        let mut nodes = Vec::new();
        split(&mut triangles, 0, &mut nodes);
        Self { triangles, nodes }
    }

    /// Whether anything lies within `reach` metres along a unit vector.
    pub(super) fn block(&self, from: Vec3, heading: Vec3, reach: f32) -> bool {
        let (from, heading) = (Vec3A::from(from), Vec3A::from(heading));
        let (inverse, mut index) = (heading.recip(), 0);
        while let Some(node) = self.nodes.get(index) {
            let (one, other) = ((node.low - from) * inverse, (node.high - from) * inverse);
            if one.min(other).max_element().max(0.0) > one.max(other).min_element().min(reach) {
                index = node.next;
                continue;
            }
            for triangle in &self.triangles[node.triangles.start..node.triangles.end] {
                if crosses(triangle, from, heading, reach) {
                    return true;
                }
            }
            index += 1;
        }
        false
    }
}
