use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// Triangles that share vertices, a skin and morph targets.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// `influence_sets` entries for each vertex. A vertex's weights sum to one.
    pub influences: Vec<Influences>,
    /// Zero when the mesh has no skin weights.
    pub influence_sets: usize,
    pub indices: Vec<u32>,
    pub primitives: Vec<Primitive>,
    pub morphs: Vec<Morph>,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    /// Zero in a primitive that is shaded flat.
    pub normal: Vec3,
    pub uvs: [Vec2; 2],
    /// Linear RGBA, with 65,535 for one.
    pub color: [u16; 4],
}

/// Four joints that move a vertex.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Influences {
    /// Indices into the skin's joints.
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

/// A run of triangles with one material.
#[derive(Clone, Debug)]
pub struct Primitive {
    pub indices: Range<u32>,
    pub material: usize,
    /// The file gives no normals, so each triangle is shaded by its plane.
    pub flat: bool,
    /// Some vertex has been painted less than opaque.
    pub has_vertex_alpha: bool,
    /// The middle of the primitive in the mesh's space, for sorting by depth.
    pub center: Vec3,
}

/// Offsets for the one run of vertices that a morph target moves.
#[derive(Clone, Debug, Default)]
pub struct Morph {
    /// Empty when the file gives none.
    pub name: String,
    pub first_vertex: usize,
    pub deltas: Vec<MorphDelta>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct MorphDelta {
    pub position: Vec3,
    pub normal: Vec3,
}

impl Mesh {
    /// The joints, and their weights, that move a vertex.
    pub fn influences_of(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> + '_ {
        self.influences[vertex * self.influence_sets..][..self.influence_sets]
            .iter()
            .flat_map(|set| set.joints.into_iter().map(usize::from).zip(set.weights))
            .filter(|(_, weight)| *weight > 0.0)
    }
}
