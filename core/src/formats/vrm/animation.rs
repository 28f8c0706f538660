//! VRM animation: a humanoid with no meshes, and nodes that stand for expressions and the gaze.

use std::collections::BTreeMap;

use super::{HumanBones, NodeLink, set_humanoid};
use crate::formats::ParseResult;
use crate::formats::gltf::node_order;
use crate::formats::gltf::schema::json_objects;
use crate::model::{Model, Property};

json_objects! {
    struct VrmAnimation {
        humanoid: HumanBones,
        expressions: ExpressionNodes,
        look_at: NodeLink,
    }
    struct ExpressionNodes {
        preset: BTreeMap<String, NodeLink>,
        custom: BTreeMap<String, NodeLink>,
    }
}

pub(super) fn extend(animation: &VrmAnimation, model: &mut Model) -> ParseResult<()> {
    set_humanoid(model, animation.humanoid.named_nodes())?;
    let order = node_order(&model.nodes);
    for (name, link) in animation.expressions.preset.iter().chain(&animation.expressions.custom) {
        let Some(&node) = link.node.0.and_then(|node| order.get(node)) else { continue };
        for channel in model.clips.iter_mut().flat_map(|clip| &mut clip.channels) {
            if channel.property == Property::Translation(node) {
                channel.property = Property::Expression(name.clone());
            }
        }
    }
    let gaze = animation.look_at.node.0.and_then(|node| order.get(node)).map(|&node| Property::Rotation(node));
    for channel in model.clips.iter_mut().flat_map(|clip| &mut clip.channels) {
        if Some(&channel.property) == gaze.as_ref() {
            channel.property = Property::Gaze;
        }
    }
    Ok(())
}
