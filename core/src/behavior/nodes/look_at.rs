//! The action that directs the actor's gaze.

use super::ActionNode;
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

pub(super) struct LookAt;

impl ActionNode for LookAt {
    const INFO: NodeInfo = NodeInfo {
        name: "LookAt",
        label: "Look at",
        rule: "Looks at an actor or a point from now on, or with none at nothing. Succeeds at once.",
        ports: &[PortInfo::new("target", "At", PortType::Place, "{player}")],
        symbol: Some(Symbol::Gaze),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [target] = call.values();
        world.actor()?.look_at(target);
        Some(Status::Success)
    }
}
