//! The normals that outlines are pushed out along.

use std::collections::HashMap;

use glam::Vec3;

/// The triangles that meet at one position.
#[derive(Clone, Copy, Default)]
struct Fan {
    /// Their normals, each weighted by its corner's angle.
    normal_sum: Vec3,
    angle_sum: f32,
}

/// For each vertex, one normal shared by every vertex in the same place, so that a hull does not tear at hard edges
/// and seams. It comes from the triangles, since a toon model's own normals are often bent for shading.
pub(super) fn welded_normals(positions: &[Vec3], indices: &[u32]) -> Vec<Vec3> {
    let mut fan_at_position = HashMap::with_capacity(positions.len());
    let mut fan_of_vertex = Vec::with_capacity(positions.len());
    for position in positions {
        // Adding zero makes -0 and 0 the same place.
        let key = (position + 0.0).to_array().map(f32::to_bits);
        let next = fan_at_position.len();
        fan_of_vertex.push(*fan_at_position.entry(key).or_insert(next));
    }

    let mut fans = vec![Fan::default(); fan_at_position.len()];
    let mut unwelded = vec![Vec3::ZERO; positions.len()];
    for triangle in indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| positions[index as usize]);
        let Some(normal) = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize() else { continue };
        for (corner, vertex) in triangle.map(|index| index as usize).into_iter().enumerate() {
            // Weighting by angle makes the result the same however a face is cut into triangles.
            let [to_next, to_previous] =
                [1, 2].map(|step| (corners[(corner + step) % 3] - corners[corner]).normalize_or_zero());
            let angle = to_next.dot(to_previous).clamp(-1.0, 1.0).acos();
            unwelded[vertex] += normal * angle;
            let fan = &mut fans[fan_of_vertex[vertex]];
            fan.normal_sum += normal * angle;
            fan.angle_sum += angle;
        }
    }

    let welded = |(&fan, unwelded): (&usize, Vec3)| {
        let Fan { normal_sum, angle_sum } = fans[fan];
        // The two sides of a sheet cancel out, and then each keeps its own normal.
        let normal = if normal_sum.length() > 0.01 * angle_sum { normal_sum } else { unwelded };
        normal.normalize_or_zero()
    };
    fan_of_vertex.iter().zip(unwelded).map(welded).collect()
}
