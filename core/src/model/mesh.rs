//! Meshes: vertices, triangles, skin weights and morph targets.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// Triangles that share vertices, a skin and morph targets.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// The vertices at rest, in the mesh's space.
    pub vertices: Vec<Vertex>,
    /// `influence_sets` entries for each vertex. A vertex's weights sum to one.
    pub influences: Vec<Influences>,
    /// How many sets of four joints each vertex has. Zero when the mesh has no skin weights.
    pub influence_sets: usize,
    /// Three indices into `vertices` for each triangle, anticlockwise from the front.
    pub indices: Vec<u32>,
    /// The runs of `indices` that share a material.
    pub primitives: Vec<Primitive>,
    /// The morph targets, in the order of a part's weights.
    pub morphs: Vec<Morph>,
}

/// One vertex at rest, laid out as a renderer uploads it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In metres, in the mesh's space.
    pub position: Vec3,
    /// Of unit length, or zero in a primitive that is shaded flat.
    pub normal: Vec3,
    /// Two sets of texture coordinates, from the top left.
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
    /// How much each of the joints moves the vertex.
    pub weights: [f32; 4],
}

/// A run of triangles with one material.
#[derive(Clone, Debug)]
pub struct Primitive {
    /// The primitive's run of [`Mesh::indices`].
    pub indices: Range<u32>,
    /// An index into [`super::Model::materials`].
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
    /// The file's name for the morph, which is empty when it gives none.
    pub name: String,
    /// The vertex that the first of `deltas` moves.
    pub first_vertex: usize,
    /// An offset for each vertex from `first_vertex` on.
    pub deltas: Vec<MorphDelta>,
}

/// What a morph at full weight adds to one vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct MorphDelta {
    /// Added to the position, in the mesh's space.
    pub position: Vec3,
    /// Added to the normal.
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
