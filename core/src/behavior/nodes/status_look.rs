//! The action that shows a look, such as frost, on the actor.

use super::ActionNode;
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

pub(super) struct StatusLook;

impl ActionNode for StatusLook {
    const INFO: NodeInfo = NodeInfo {
        name: "StatusLook",
        label: label!("node-kind-status-look"),
        help: label!("node-kind-status-look.help"),
        ports: &[
            PortInfo::new("look", label!("port-label-look"), PortType::Look, "frozen"),
            PortInfo::new("weight", label!("port-label-weight"), PortType::Number, "1"),
        ],
        symbol: Some(Symbol::Glow),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [look, weight] = call.values();
        world.actor()?.set_look(look.text(), weight.float().clamp(0.0, 1.0))?;
        Some(Status::Success)
    }
}
