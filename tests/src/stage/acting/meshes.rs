//! Distances between figures' own triangles, which owe nothing to how contacts are solved.

use glam::Vec3;
use koma_core::document::Limb;
use koma_core::frame::Figure;
use koma_core::model::Bone;

/// The vertices in the world that go most with a node that `is_wanted`.
pub(super) fn vertices(figure: &Figure, is_wanted: impl Fn(usize) -> bool) -> Vec<Vec3> {
    let model = &figure.model;
    let mut found = Vec::new();
    for part in figure.shown_parts() {
        let points = model.deform(part, &figure.world, &figure.weights).into_iter().enumerate();
        found.extend(
            points.filter(|(vertex, _)| is_wanted(model.strongest_node(part, *vertex))).map(|(_, point)| point),
        );
    }
    found
}

/// Those of a bone and all that hangs under it.
pub(super) fn under(figure: &Figure, bone: Bone) -> Vec<Vec3> {
    let top = figure.model.bone(bone).unwrap();
    vertices(figure, |node| figure.model.ancestry(node).any(|above| above == top))
}

fn distance_to_triangle(point: Vec3, [a, b, c]: [Vec3; 3]) -> f32 {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let edges = [(a, b), (b, c), (c, a)];
    if normal != Vec3::ZERO && edges.iter().all(|(from, to)| (*to - *from).cross(point - *from).dot(normal) >= 0.0) {
        return (point - a).dot(normal).abs();
    }
    let to_edge = |(from, to): (Vec3, Vec3)| {
        point.distance(
            from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0)),
        )
    };
    edges.map(to_edge).into_iter().fold(f32::MAX, f32::min)
}

/// The least distance from some points to a figure's surface.
pub(super) fn gap(points: &[Vec3], other: &Figure) -> f32 {
    let middle = points.iter().sum::<Vec3>() / points.len() as f32;
    let radius = points.iter().map(|point| point.distance(middle)).fold(0.0, f32::max);
    let mut least = f32::MAX;
    for part in other.shown_parts() {
        let corners = other.model.deform(part, &other.world, &other.weights);
        for indices in other.model.meshes[part.mesh].indices.as_chunks::<3>().0 {
            let triangle = indices.map(|index| corners[index as usize]);
            if least > 0.002 && distance_to_triangle(middle, triangle) - radius < least {
                let some = points.iter().step_by(points.len().div_ceil(120));
                least = some.map(|point| distance_to_triangle(*point, triangle)).fold(least, f32::min);
            }
        }
    }
    least
}

/// The same from a hand or a foot.
pub(super) fn limb_gap(figure: &Figure, limb: Limb, other: &Figure) -> f32 {
    gap(&under(figure, limb.bone()), other)
}
