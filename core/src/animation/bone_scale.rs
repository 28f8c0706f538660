//! Bones that are scaled by hand, for forced perspective.

use glam::{Affine3A, Vec3};

use crate::model::Model;

/// The transform that scales about a point.
pub(crate) fn scaling_about(point: Vec3, scale: f32) -> Affine3A {
    Affine3A::from_translation(point * (1.0 - scale)) * Affine3A::from_scale(Vec3::splat(scale))
}

/// Whether a node is `root`, or hangs under it.
pub(crate) fn is_under(model: &Model, node: usize, root: usize) -> bool {
    std::iter::successors(Some(node), |&node| model.nodes[node].parent).any(|node| node == root)
}

/// Scales bones about their joints, each with all that hangs under it. `world` has a finished pose's transforms, so that
/// reaching, look-at and springs have all worked on the body at its true size. A bone that the model lacks is passed over.
pub(crate) fn apply<'a>(model: &Model, scales: impl Iterator<Item = (&'a str, f32)>, world: &mut [Affine3A]) {
    for (key, scale) in scales.filter(|(_, scale)| *scale != 1.0) {
        let Some(bone) = model.bone_with_key(key) else { continue };
        let scaling = scaling_about(world[bone].translation.into(), scale);
        for (_, transform) in world.iter_mut().enumerate().filter(|(node, _)| is_under(model, *node, bone)) {
            *transform = scaling * *transform;
        }
    }
}
