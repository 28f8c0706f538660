//! The action that tells the game of something.

use super::ActionNode;
use crate::behavior::{Call, LiveWorld, NodeInfo, PortInfo, PortType, Status};

pub(super) struct EmitEvent;

impl ActionNode for EmitEvent {
    const INFO: NodeInfo = NodeInfo {
        name: "EmitEvent",
        label: label!("node-kind-emit-event"),
        help: label!("node-kind-emit-event.help"),
        ports: &[PortInfo::new("event", label!("port-label-event"), PortType::Text, "")],
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [event] = call.values();
        world.emit_event(event.to_string());
        Some(Status::Success)
    }
}
