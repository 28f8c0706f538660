//! The action that directs the actor's gaze.

use super::ActionNode;
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

pub(super) struct LookAt;

impl ActionNode for LookAt {
    const INFO: NodeInfo = NodeInfo {
        name: "LookAt",
        label: label!("node-kind-look-at"),
        help: label!("node-kind-look-at.help"),
        ports: &[PortInfo::new("target", label!("port-label-at"), PortType::Place, "{player}")],
        symbol: Some(Symbol::Gaze),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [target] = call.values();
        world.actor()?.look_at(target);
        Some(Status::Success)
    }
}
