//! The action that takes the actor to something.

use super::ActionNode;
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, Pace, PortInfo, PortType, Progress, Status, Symbol};

/// Metres. Nobody has to get nearer than this, so that arriving does not hang on rounding.
const MIN_DISTANCE: f32 = 0.02;

/// Metres by which someone may stop short of a goal that is against a wall.
const WALL_MARGIN: f32 = 0.5;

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
            PortInfo::new("speed", label!("port-label-metres-a-second"), PortType::Number, "0"),
        ],
        symbol: Some(Symbol::Movement),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [target, within, runs, speed] = call.values();
        let mut actor = world.actor()?;
        let offset = actor.offset_to(&target)?;
        if offset.length() <= within.float().max(MIN_DISTANCE) && actor.is_with(&target) {
            return Some(Status::Success);
        }
        Some(match actor.go_to(target.place()?, Pace::of_ports(&runs, &speed)) {
            Progress::Going => Status::Running,
            Progress::Blocked if offset.length() <= within.float() + WALL_MARGIN && actor.is_with(&target) => {
                Status::Success
            }
            Progress::Blocked => Status::Failure,
        })
    }
}
