//! Rays against an actor or a prop, as it is posed.

use std::cell::OnceCell;

use glam::Vec3;
use koma_core::frame::Figure;
use koma_core::model::hit_triangle;
use koma_core::model::{AlphaMode, Bounds};

/// A figure, whose triangles are worked out when a ray first comes near it.
pub(super) struct Solid {
    pub(super) figure: Figure,
    pub(super) bounds: Bounds,
    /// Those that cannot be seen through.
    triangles: OnceCell<Vec<Triangle>>,
}

struct Triangle {
    corners: [Vec3; 3],
    /// Only its front is drawn.
    is_one_sided: bool,
}

/// Where a ray meets a triangle.
struct Hit {
    distance: f32,
    /// The ray meets its back.
    is_behind: bool,
    is_one_sided: bool,
}

impl Solid {
    pub(super) fn new(figure: Figure) -> Self {
        Self { bounds: figure.bounds(), figure, triangles: OnceCell::new() }
    }

    fn triangles(&self) -> &[Triangle] {
        self.triangles.get_or_init(|| {
            let model = &self.figure.model;
            let mut triangles = Vec::new();
            for part in self.figure.shown_parts() {
                let mesh = &model.meshes[part.mesh];
                let points = model.deform(part, &self.figure.world, &self.figure.weights);
                for primitive in &mesh.primitives {
                    let material = &model.materials[primitive.material];
                    let corners = mesh.indices_of(primitive).as_chunks::<3>().0.iter();
                    let solid =
                        corners.filter(|_| !matches!(material.alpha, AlphaMode::Blend { writes_depth: false, .. }));
                    triangles.extend(solid.map(|triangle| Triangle {
                        corners: triangle.map(|at| points[at as usize]),
                        is_one_sided: !material.double_sided,
                    }));
                }
            }
            triangles
        })
    }

    /// Each triangle that a ray meets within `reach`.
    fn hits(&self, origin: Vec3, direction: Vec3, reach: f32) -> impl Iterator<Item = Hit> + '_ {
        let [to_min, to_max] = [self.bounds.min, self.bounds.max].map(|corner| (corner - origin) / direction);
        let is_near = to_min.min(to_max).max_element().max(0.0) <= to_min.max(to_max).min_element().min(reach);
        let triangles = if is_near { self.triangles() } else { &[] };
        triangles.iter().filter_map(move |&Triangle { corners: corners @ [a, b, c], is_one_sided }| {
            let distance = hit_triangle(origin, direction, corners).filter(|distance| *distance < reach)?;
            Some(Hit { distance, is_behind: (b - a).cross(c - a).dot(direction) > 0.0, is_one_sided })
        })
    }

    pub(super) fn hides(&self, point: Vec3, eye: Vec3) -> bool {
        let (direction, distance) = (point - eye).normalize_and_length();
        self.hits(eye, direction, distance).any(|Hit { is_behind, is_one_sided, .. }| !(is_behind && is_one_sided))
    }

    /// Whether most ways out of a point meet the back of a surface.
    pub(super) fn encloses(&self, point: Vec3) -> bool {
        // A little askew, so that no ray runs along a wall or through an edge.
        let ways = Vec3::AXES.map(|axis| (axis + Vec3::new(0.013, 0.027, 0.019)).normalize());
        let is_open = |way: &Vec3| {
            let nearest = self.hits(point, *way, f32::MAX).min_by(|a, b| a.distance.total_cmp(&b.distance));
            !nearest.is_some_and(|hit| hit.is_behind)
        };
        let is_within = point.clamp(self.bounds.min, self.bounds.max) == point;
        is_within && ways.into_iter().flat_map(|way| [way, -way]).filter(is_open).nth(2).is_none()
    }
}
