//! A door that can be opened. Its doorway is cut after the light is baked, so that shut it looks as if it were painted on.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};

use crate::export::{BakedMesh, BakedVertex};

pub(crate) struct Door {
    /// The patches that swing.
    pub(crate) leaf: Range<usize>,
    /// From the door's space to the model's. The origin is the foot of the hinge, and the leaf faces +Z.
    pub(crate) placement: Affine3A,
    /// The doorway's convex outline, anticlockwise in the door's X and Y.
    pub(crate) outline: Vec<Vec2>,
    /// Metres behind the leaf within which the wall lies.
    pub(crate) wall_depth: f32,
}

impl Door {
    /// A mesh without its part of the doorway. `None` for one that has no part in it.
    pub(crate) fn cut_doorway(&self, mesh: &BakedMesh) -> Option<BakedMesh> {
        let to_door = self.placement.inverse();
        let local = |vertex: &BakedVertex| to_door.transform_point3(vertex.position);
        if !mesh.vertices.iter().all(|vertex| (-self.wall_depth..0.0).contains(&local(vertex).z)) {
            return None;
        }
        let edges = || self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        let depth_inside = |(from, to): (&Vec2, &Vec2), point: Vec3| (*to - *from).perp_dot(point.truncate() - *from);

        // Every piece is split along every edge, which leaves no corner on another piece's side for light to leak past.
        let corners = |triangle: &[usize; 3]| triangle.map(|index| mesh.vertices[index]).to_vec();
        let mut pieces: Vec<Vec<BakedVertex>> = mesh.triangles.iter().map(corners).collect();
        for edge in edges() {
            let sides = pieces.iter().flat_map(|piece| {
                [1.0, -1.0].map(|side| clipped(piece, |vertex| side * depth_inside(edge, local(vertex))))
            });
            pieces = sides.filter(|piece| piece.len() > 2).collect();
        }
        let count = pieces.len();
        pieces.retain(|piece| {
            let middle = piece.iter().map(local).sum::<Vec3>() / piece.len() as f32;
            edges().any(|edge| depth_inside(edge, middle) < 0.0)
        });
        (pieces.len() < count).then(|| {
            let mut cut = BakedMesh::default();
            for piece in pieces {
                let first = cut.vertices.len();
                cut.triangles.extend((2..piece.len()).map(|last| [first, first + last - 1, first + last]));
                cut.vertices.extend(piece);
            }
            cut
        })
    }
}

/// The part of a convex polygon in which a linear function is above zero, by Sutherland and Hodgman's method.
fn clipped(polygon: &[BakedVertex], height: impl Fn(&BakedVertex) -> f32) -> Vec<BakedVertex> {
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if height(from) > 0.0 {
            kept.push(*from);
        }
        if (height(from) > 0.0) != (height(to) > 0.0) {
            let share = height(from) / (height(from) - height(to));
            kept.push(BakedVertex {
                position: from.position.lerp(to.position, share),
                color: from.color.lerp(to.color, share),
                uv: from.uv.zip(to.uv).map(|(from, to)| from.lerp(to, share)),
            });
        }
    }
    kept
}
