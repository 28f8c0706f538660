//! The action that changes the actor's face.

use super::ActionNode;
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

pub(super) struct Expression;

impl ActionNode for Expression {
    const INFO: NodeInfo = NodeInfo {
        name: "Expression",
        label: "Expression",
        rule: "Changes the face, and succeeds at once.",
        ports: &[
            PortInfo::new("expression", "Expression", PortType::Expression, "angry"),
            PortInfo::new("weight", "Weight", PortType::Number, "1"),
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
