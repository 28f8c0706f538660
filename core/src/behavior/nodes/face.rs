//! The action that turns the actor on the spot.

use super::ActionNode;
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

/// Radians within which the actor is facing the target.
const TOLERANCE: f32 = 0.01;

pub(super) struct Face;

impl ActionNode for Face {
    const INFO: NodeInfo = NodeInfo {
        name: "Face",
        label: label!("node-kind-face"),
        help: label!("node-kind-face.help"),
        ports: &[PortInfo::new("target", label!("port-label-towards"), PortType::Place, "{player}")],
        symbol: Some(Symbol::Movement),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [target] = call.values();
        let mut actor = world.actor()?;
        let remaining = actor.turn_towards(actor.offset_to(&target)?);
        Some(Status::running_until(remaining < TOLERANCE))
    }
}
