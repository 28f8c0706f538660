//! The action that changes the actor's face.

use super::ActionNode;
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

pub(super) struct Expression;

impl ActionNode for Expression {
    const INFO: NodeInfo = NodeInfo {
        name: "Expression",
        label: label!("node-kind-expression"),
        help: label!("node-kind-expression.help"),
        ports: &[
            PortInfo::new("expression", label!("port-label-expression"), PortType::Expression, "angry"),
            PortInfo::new("weight", label!("port-label-weight"), PortType::Number, "1"),
        ],
        symbol: Some(Symbol::Face),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [expression, weight] = call.values();
        world.actor()?.set_expression(expression.text(), weight.float().clamp(0.0, 1.0))?;
        Some(Status::Success)
    }
}
