//! Parts a mesh into its connected pieces, since a set is often one merged mesh with no node for each thing in it.

use std::collections::HashMap;

use crate::model::{Bounds, Mesh, Model};

/// The pieces of one mesh. Triangles are of a piece if they have a corner in the same place.
pub(crate) struct MeshPieces {
    /// The index of each triangle's piece.
    pub(crate) of_triangles: Vec<usize>,
    /// Each piece's box, in the mesh's space.
    pub(crate) bounds: Vec<Bounds>,
}

impl MeshPieces {
    /// One for each of a model's meshes.
    pub(crate) fn of_model(model: &Model) -> Vec<Self> {
        model.meshes.iter().map(Self::of).collect()
    }

    fn of(mesh: &Mesh) -> Self {
        let position = |vertex: u32| mesh.vertices[vertex as usize].position;
        // A forest in which each vertex leads towards the first of its piece. Adding zero makes -0 and 0 one place.
        let mut first_in_place = HashMap::with_capacity(mesh.vertices.len());
        let mut parents: Vec<u32> = (0..mesh.vertices.len() as u32)
            .map(|vertex| {
                *first_in_place.entry((position(vertex) + 0.0).to_array().map(f32::to_bits)).or_insert(vertex)
            })
            .collect();
        let triangles = mesh.indices.as_chunks::<3>().0;
        for triangle in triangles {
            let roots = triangle.map(|vertex| root_of(&mut parents, vertex));
            let first = roots[0].min(roots[1]).min(roots[2]);
            for root in roots {
                parents[root as usize] = first;
            }
        }

        let mut piece_of_root = vec![None; parents.len()];
        let mut pieces = Self { of_triangles: Vec::with_capacity(triangles.len()), bounds: Vec::new() };
        for triangle in triangles {
            let [a, b, c] = triangle.map(|vertex| Bounds::point(position(vertex)));
            let piece = *piece_of_root[root_of(&mut parents, triangle[0]) as usize].get_or_insert_with(|| {
                pieces.bounds.push(a);
                pieces.bounds.len() - 1
            });
            pieces.bounds[piece] = pieces.bounds[piece].union(a).union(b).union(c);
            pieces.of_triangles.push(piece);
        }
        pieces
    }
}

/// Halves the way there as it goes.
fn root_of(parents: &mut [u32], mut vertex: u32) -> u32 {
    while parents[vertex as usize] != vertex {
        parents[vertex as usize] = parents[parents[vertex as usize] as usize];
        vertex = parents[vertex as usize];
    }
    vertex
}
