//! Finds a face on a model, so that it can be flattened and given a nose with no painting.

use glam::{Affine3A, Vec3};

use super::{Bounds, Model};

/// Where a face is. Its space has the origin level with the chin, under the middle of the skull, with +Z forwards and
/// +Y up, and the crown at a height of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FaceShape {
    /// The head's node.
    pub node: usize,
    /// From the face's space to the node's.
    pub to_node: Affine3A,
    /// The tip of the nose, in the face's space.
    pub nose: Vec3,
}

impl FaceShape {
    /// Measures the head's vertices in the materials that `is_face` picks. `None` for a model with no head.
    pub(crate) fn measure(model: &Model, is_face: impl Fn(usize) -> bool) -> Option<Self> {
        let head = model.extents.head.as_ref()?;
        let points = || {
            head.by_material
                .iter()
                .enumerate()
                .filter(|(material, _)| is_face(*material))
                .flat_map(|(_, points)| points)
        };
        let all = Bounds::around(points().copied())?;
        // A neck in the same material reaches lower than the chin, but lies further back.
        let front = points().filter(|point| point.z >= all.center().z + 0.15 * all.size().z);
        let chin = front.map(|point| point.y).fold(all.max.y, f32::min);
        let height = Some(all.max.y - chin).filter(|height| *height > 1e-4)?;
        // Many faces are a mask with no back, so the skull's middle is judged from the front.
        let origin = Vec3::new(all.center().x, chin, all.center().z.min(all.max.z - 0.42 * height));

        let on_the_ridge = points()
            .map(|point| (*point - origin) / height)
            .filter(|point| point.x.abs() < 0.04 && (0.14..0.42).contains(&point.y));
        // A round face bulges most at the brow, so height counts against a point.
        let jut = |point: &Vec3| point.z - 0.3 * point.y;
        let nose = on_the_ridge.max_by(|a, b| jut(a).total_cmp(&jut(b))).unwrap_or(Vec3::new(
            0.0,
            0.28,
            (all.max.z - origin.z) / height,
        ));
        let to_model = Affine3A::from_translation(origin) * Affine3A::from_scale(Vec3::splat(height));
        Some(Self { node: head.node, to_node: head.from_model * to_model, nose: nose.with_x(0.0) })
    }
}
