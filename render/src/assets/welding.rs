use std::collections::HashMap;

use glam::Vec3;

/// For each vertex, one normal shared by every vertex in the same place, so that a hull does not tear at hard edges
/// and seams. It comes from the triangles, since a toon model's own normals are often bent for shading.
pub(super) fn welded_normals(positions: &[Vec3], indices: &[u32]) -> Vec<Vec3> {
    let mut places = HashMap::with_capacity(positions.len());
    let mut place_of = |position: Vec3| {
        let next = places.len();
        // Adding zero makes -0 and 0 the same place.
        *places.entry((position + 0.0).to_array().map(f32::to_bits)).or_insert(next)
    };
    let place: Vec<usize> = positions.iter().map(|position| place_of(*position)).collect();

    let (mut shared, mut own) = (vec![(Vec3::ZERO, 0.0); places.len()], vec![Vec3::ZERO; positions.len()]);
    for triangle in indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| positions[index as usize]);
        let Some(normal) = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize() else { continue };
        for (corner, vertex) in triangle.map(|index| index as usize).into_iter().enumerate() {
            // Weighting by angle makes the result the same however a face is cut into triangles.
            let [to_next, to_last] =
                [1, 2].map(|step| (corners[(corner + step) % 3] - corners[corner]).normalize_or_zero());
            let angle = to_next.dot(to_last).clamp(-1.0, 1.0).acos();
            own[vertex] += normal * angle;
            shared[place[vertex]].0 += normal * angle;
            shared[place[vertex]].1 += angle;
        }
    }
    // The two sides of a sheet cancel out, and then each keeps its own.
    let welded = |(vertex, &place): (usize, &usize)| match shared[place] {
        (sum, angles) if sum.length() > 0.01 * angles => sum.normalize_or_zero(),
        _ => own[vertex].normalize_or_zero(),
    };
    place.iter().enumerate().map(welded).collect()
}
