//! Where a face's eyes and mouth are, judged by what moves when it blinks and talks.

use glam::{Affine3A, Vec3};

use crate::model::{FaceShape, Model};

/// Where a face's features are. The face's space has its origin between the eyes, the left eye at one along X, Y up
/// and Z forwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landmarks {
    /// The head's node.
    pub node: usize,
    /// From the model's space, at rest, to the face's.
    pub from_model: Affine3A,
    /// From the head node's space to the face's.
    pub from_node: Affine3A,
    /// The height of the lower lids in the face's space, which is below zero.
    pub lids: f32,
    /// The height of the mouth in the face's space, which is below the lids.
    pub mouth: f32,
}

/// What a morph does to one vertex, in the model's space.
pub(super) struct Movement {
    /// Where the vertex rests.
    position: Vec3,
    pub(super) offset: Vec3,
}

/// What some of a pose's morph weights do, each with its factor.
pub(super) fn movements(model: &Model, slots: &[(usize, f32)]) -> Vec<Movement> {
    let mut moved = Vec::new();
    for &(slot, weight) in slots {
        let Some(part) = model.parts.iter().find(|part| part.weights.contains(&slot)) else { continue };
        let mesh = &model.meshes[part.mesh];
        let transform = model.rest_transform(part);
        let morph = &mesh.morphs[slot - part.weights.start];
        let pairs = mesh.vertices[morph.first_vertex..]
            .iter()
            .zip(&morph.deltas)
            .filter(|(_, delta)| delta.position != Vec3::ZERO);
        moved.extend(pairs.map(|(vertex, delta)| Movement {
            position: transform.transform_point3(vertex.position),
            offset: transform.transform_vector3(delta.position) * weight,
        }));
    }
    moved
}

/// The middle of what moves most, before and after, with both sides folded onto the left of `middle`.
fn focus(moved: &[Movement], middle: f32) -> Option<[Vec3; 2]> {
    let strength = |movement: &Movement| movement.offset.length_squared().powi(2);
    let total: f32 = moved.iter().map(strength).sum();
    let mean = |share: f32| {
        let folded = |movement: &Movement| {
            (movement.position + movement.offset * share).with_x((movement.position.x - middle).abs())
        };
        moved.iter().map(|movement| folded(movement) * (strength(movement) / total)).sum()
    };
    Some([0.0, 1.0].map(mean)).filter(|ends: &[Vec3; 2]| total > 0.0 && ends.iter().all(|end| end.is_finite()))
}

impl Landmarks {
    /// Where a blink or an open mouth tells nothing, the usual proportions of the head do. `None` with no head.
    pub(super) fn measure(model: &Model, skin: &[bool], blink: &[Movement], open: &[Movement]) -> Option<Self> {
        let head = model.extents.head.as_ref()?;
        let to_model = head.from_model.inverse()
            * FaceShape::measure(model, |material| skin[material])
                .or_else(|| FaceShape::measure(model, |_| true))?
                .to_node;
        let usual = |point: [f32; 3]| to_model.transform_point3(point.into());
        let middle = usual([0.0; 3]).x;
        let height = to_model.matrix3.y_axis.length();
        let by_proportion = [0.47, 0.37].map(|up| usual([0.19, up, 0.36]) - Vec3::X * middle);
        let [lid, shut] = focus(blink, middle).filter(|[lid, _]| lid.x > 0.05 * height).unwrap_or(by_proportion);
        // A shut lid lies a little above the lower one.
        let lower = shut.y - 0.25 * (lid.y - shut.y).abs();
        let eyes = Vec3::new(middle, (lid.y + lower) / 2.0, lid.z);
        let from_model = Affine3A::from_scale(Vec3::splat(lid.x.recip())) * Affine3A::from_translation(-eyes);
        let lids = ((lower - eyes.y) / lid.x).clamp(-1.0, -0.1);
        let mouth = focus(open, middle).map_or(usual([0.0, 0.16, 0.0]).y, |[lip, _]| lip.y);
        let mouth = ((mouth - eyes.y) / lid.x).clamp(-4.0, lids - 0.3);
        from_model.is_finite().then(|| Self {
            node: head.node,
            from_model,
            from_node: from_model * head.from_model.inverse(),
            lids,
            mouth,
        })
    }

    /// The heights between which the lower face takes over from the upper: the upper one first.
    pub fn lower_face_blend(&self) -> [f32; 2] {
        [0.2, 0.55].map(|share| self.lids + (self.mouth - self.lids) * share)
    }
}
