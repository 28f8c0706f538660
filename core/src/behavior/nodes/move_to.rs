//! The action that takes the actor to something.

use super::ActionNode;
use crate::behavior::{Call, Gait, LiveActor, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

/// Metres. Nobody has to get nearer than this, so that arriving does not hang on rounding.
const MIN_DISTANCE: f32 = 0.02;

pub(super) struct MoveTo;

impl ActionNode for MoveTo {
    const INFO: NodeInfo = NodeInfo {
        name: "MoveTo",
        label: label!("node-kind-move-to"),
        help: label!("node-kind-move-to.help"),
        ports: &[
            PortInfo::new("target", label!("port-label-goal"), PortType::Place, "{player}"),
            PortInfo::new("within", label!("port-label-within"), PortType::Number, "1.2"),
            PortInfo::new("run", label!("port-label-at-a-run"), PortType::Flag, "false"),
        ],
        symbol: Some(Symbol::Movement),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [target, within, runs] = call.values();
        let mut actor = world.actor()?;
        let offset = actor.offset_to(&target)?;
        if offset.length() <= within.float().max(MIN_DISTANCE) {
            return Some(Status::Success);
        }
        actor.travel(offset, Gait::running_if(runs.is_true()));
        Some(Status::Running)
    }
}
