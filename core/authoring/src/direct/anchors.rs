//! The spaces that the points of pins and actions are given in.

use glam::{Affine3A, Vec3};
use koma_core::base::{Loaded, rounded};
use koma_core::document::{Actor, Id, SetLayout, Shared};
use koma_core::geometry::NodePoses;
use koma_core::model::{Bone, Model};
use koma_core::play::{Moment, Player};

/// The scenery that a moment shows, with its layout.
pub(super) fn scenery_at(player: &Player, moment: &Moment) -> Option<(Loaded<Model>, Shared<SetLayout>)> {
    let set = player.scene().set_for(&player.state(moment).scenery);
    Some((player.library().model(set.model.as_ref()?)?, set.layout.clone()))
}

/// The transform to the world from the space of what a [`koma_core::document::Pin`] with this `target` and `bone` is on.
/// `None` if that is not there.
pub fn anchor_space(player: &Player, moment: &Moment, target: Option<Id<Actor>>, bone: &str) -> Option<Affine3A> {
    let space = match target {
        None if bone.is_empty() => Affine3A::IDENTITY,
        None => {
            let (model, layout) = scenery_at(player, moment)?;
            NodePoses::of(&player.state(moment)).node_to_world(&model, &layout, model.node_with_key(bone)?)?
        }
        Some(target) if bone.is_empty() => player.pure_figure(moment, target)?.placement,
        Some(target) => {
            let figure = player.pure_figure(moment, target)?;
            let mut bones =
                Bone::from_name(bone).into_iter().flat_map(|bone| [bone].into_iter().chain(bone.ancestors()));
            let node = bones.find_map(|bone| figure.model.bone(bone)).or_else(|| figure.model.bone_with_key(bone))?;
            figure.bone_space(node)
        }
    };
    // Nothing can be placed on what is scaled to nothing.
    space.inverse().is_finite().then_some(space)
}

/// A point of the world in a space. It is rounded unless the space's units are too large for that.
pub fn point_in_space(space: Affine3A, point: Vec3) -> Vec3 {
    let exact = space.inverse().transform_point3(point);
    let tidy = exact.map(rounded);
    if space.transform_point3(tidy).distance(point) < 0.002 { tidy } else { exact }
}
