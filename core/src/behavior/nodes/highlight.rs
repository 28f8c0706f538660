//! The action that makes one actor glow.

use super::ActionNode;
use crate::behavior::{Call, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

pub(super) struct Highlight;

impl ActionNode for Highlight {
    const INFO: NodeInfo = NodeInfo {
        name: "Highlight",
        label: label!("node-kind-highlight"),
        help: label!("node-kind-highlight.help"),
        ports: &[PortInfo::new("target", label!("port-label-who"), PortType::Actor, "{player}")],
        symbol: Some(Symbol::Glow),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [target] = call.values();
        world.highlight(target.actor());
        Some(Status::Success)
    }
}
