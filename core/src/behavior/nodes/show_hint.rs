//! The action that shows the player a hint.

use super::ActionNode;
use crate::behavior::{Call, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

pub(super) struct ShowHint;

impl ActionNode for ShowHint {
    const INFO: NodeInfo = NodeInfo {
        name: "ShowHint",
        label: label!("node-kind-show-hint"),
        help: label!("node-kind-show-hint.help"),
        ports: &[PortInfo::new("text", label!("port-label-text"), PortType::Text, "")],
        symbol: Some(Symbol::Speech),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [text] = call.values();
        world.show_hint(&text.to_string());
        Some(Status::Success)
    }
}
