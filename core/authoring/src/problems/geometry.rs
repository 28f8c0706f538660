//! Rays against what stands in a shot.

use std::cell::OnceCell;

use glam::Vec3;
use koma_core::frame::{Figure, hit_triangle};
use koma_core::model::{AlphaMode, Bounds};

/// A figure, whose triangles are worked out when a ray first comes near it.
pub(super) struct Solid {
    pub(super) figure: Figure,
    pub(super) bounds: Bounds,
    /// Without those that can be seen through. Each says whether only its front is drawn.
    triangles: OnceCell<Vec<([Vec3; 3], bool)>>,
}

impl Solid {
    pub(super) fn new(figure: Figure) -> Self {
        Self { bounds: figure.bounds(), figure, triangles: OnceCell::new() }
    }

    fn triangles(&self) -> &[([Vec3; 3], bool)] {
        self.triangles.get_or_init(|| {
            let (model, mut triangles) = (&self.figure.model, Vec::new());
            for part in &model.parts {
                let (mesh, points) =
                    (&model.meshes[part.mesh], model.deform(part, &self.figure.world, &self.figure.weights));
                for primitive in &mesh.primitives {
                    let material = &model.materials[primitive.material];
                    let corners = mesh.indices_of(primitive).as_chunks::<3>().0.iter();
                    let solid =
                        corners.filter(|_| !matches!(material.alpha, AlphaMode::Blend { writes_depth: false, .. }));
                    triangles.extend(solid.map(|own| (own.map(|at| points[at as usize]), !material.double_sided)));
                }
            }
            triangles
        })
    }

    /// For each triangle that a ray meets within `reach`: how far off it is, whether it is met from behind, and whether
    /// only its front is drawn.
    fn hits(&self, origin: Vec3, direction: Vec3, reach: f32) -> impl Iterator<Item = (f32, bool, bool)> + '_ {
        let [to_min, to_max] = [self.bounds.min, self.bounds.max].map(|corner| (corner - origin) / direction);
        let is_near = to_min.min(to_max).max_element().max(0.0) <= to_min.max(to_max).min_element().min(reach);
        let triangles = if is_near { self.triangles() } else { &[] };
        triangles.iter().filter_map(move |&(corners @ [a, b, c], is_one_sided)| {
            let distance = hit_triangle(origin, direction, corners).filter(|own| *own < reach)?;
            Some((distance, (b - a).cross(c - a).dot(direction) > 0.0, is_one_sided))
        })
    }

    pub(super) fn hides(&self, point: Vec3, eye: Vec3) -> bool {
        let (direction, distance) = (point - eye).normalize_and_length();
        self.hits(eye, direction, distance).any(|(_, is_behind, is_one_sided)| !(is_behind && is_one_sided))
    }

    /// Whether most ways out of a point meet the back of a surface. Buildings often have no floor or rear wall. Scenery
    /// that is drawn from both sides may be a room, whichever way it faces.
    pub(super) fn encloses(&self, point: Vec3) -> bool {
        // A little askew, so that no ray runs along a wall or through an edge.
        let ways = Vec3::AXES.map(|axis| (axis + Vec3::new(0.013, 0.027, 0.019)).normalize());
        let is_open = |way: &Vec3| {
            let nearest = self.hits(point, *way, f32::MAX).min_by(|a, b| a.0.total_cmp(&b.0));
            !nearest
                .is_some_and(|(_, is_behind, is_one_sided)| is_behind && (is_one_sided || self.figure.actor.is_some()))
        };
        let is_within = point.clamp(self.bounds.min, self.bounds.max) == point;
        is_within && ways.into_iter().flat_map(|way| [way, -way]).filter(is_open).nth(2).is_none()
    }
}
