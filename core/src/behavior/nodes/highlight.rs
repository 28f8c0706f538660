//! The action that makes one actor glow.

use super::ActionNode;
use crate::behavior::{Call, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

pub(super) struct Highlight;

impl ActionNode for Highlight {
    const INFO: NodeInfo = NodeInfo {
        name: "Highlight",
        label: "Highlight",
        rule: "Makes an actor or a prop glow from now on, or with none, nothing. Succeeds at once.",
        ports: &[PortInfo::new("target", "Who", PortType::Actor, "{player}")],
        symbol: Some(Symbol::Glow),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [target] = call.values();
        world.highlight(target.actor());
        Some(Status::Success)
    }
}
