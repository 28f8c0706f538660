//! The action that waits for the player.

use super::ActionNode;
use crate::behavior::{Call, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};
use crate::document::Button;

pub(super) struct WaitForInput;

impl ActionNode for WaitForInput {
    const INFO: NodeInfo = NodeInfo {
        name: "WaitForInput",
        label: label!("node-kind-wait-for-input"),
        help: label!("node-kind-wait-for-input.help"),
        ports: &[PortInfo::new("button", label!("port-label-button"), PortType::Choice(Button::NAMES), "Confirm")],
        symbol: Some(Symbol::Input),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [name] = call.values();
        let button = Button::ALL.iter().find(|button| button.name() == name.text());
        Some(Status::running_until(button.is_some_and(|button| world.take_press(*button))))
    }
}
