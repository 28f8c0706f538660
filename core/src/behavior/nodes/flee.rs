//! The action that takes the actor away from something.

use super::ActionNode;
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, Pace, PortInfo, PortType, Status, Symbol};

pub(super) struct Flee;

impl ActionNode for Flee {
    const INFO: NodeInfo = NodeInfo {
        name: "Flee",
        label: label!("node-kind-flee"),
        help: label!("node-kind-flee.help"),
        ports: &[
            PortInfo::new("from", label!("port-label-from"), PortType::Place, "{player}"),
            PortInfo::new("distance", label!("port-label-distance"), PortType::Number, "8"),
            PortInfo::new("run", label!("port-label-at-a-run"), PortType::Flag, "true"),
            PortInfo::new("speed", label!("port-label-metres-a-second"), PortType::Number, "0"),
        ],
        symbol: Some(Symbol::Movement),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [threat, distance, runs, speed] = call.values();
        let mut actor = world.actor()?;
        let offset = actor.offset_to(&threat)?;
        if offset.length() >= distance.float() {
            return Some(Status::Success);
        }
        actor.flee_from(threat.place()?, Pace::of_ports(&runs, &speed));
        Some(Status::Running)
    }
}
