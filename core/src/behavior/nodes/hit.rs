//! The action that attacks another actor.

use super::{ActionNode, play_motion};
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

/// What the leaf's memory holds.
const SWINGING: u32 = 0;
const MISSED: u32 = 1;
const LANDED: u32 = 2;

pub(super) struct Hit;

impl ActionNode for Hit {
    const INFO: NodeInfo = NodeInfo {
        name: "Hit",
        label: label!("node-kind-hit"),
        help: label!("node-kind-hit.help"),
        ports: &[
            PortInfo::new("target", label!("port-label-target"), PortType::Actor, "{player}"),
            PortInfo::new("motion", label!("port-label-motion"), PortType::Motion, "sword-swing"),
            PortInfo::new("at", label!("port-label-lands-after"), PortType::Number, "0.6"),
            PortInfo::new("reach", label!("port-label-reach"), PortType::Number, "1.8"),
            PortInfo::new("key", label!("port-label-changes"), PortType::TargetKey, "hp"),
            PortInfo::new("amount", label!("port-label-by"), PortType::Number, "-10"),
        ],
        symbol: Some(Symbol::Attack),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [target, motion, lands_after, reach, key, amount] = call.values();
        let mut actor = world.actor()?;
        let target = target.actor()?;
        let offset = actor.position_of(target)? - actor.position();
        let has_ended = play_motion::play(call, &mut actor, motion.text(), false)?;
        if *call.memory == SWINGING {
            actor.turn_towards(offset);
            if has_ended || call.elapsed.as_secs_f32() >= lands_after.float() {
                *call.memory = if offset.length() <= reach.float() { LANDED } else { MISSED };
            }
            if *call.memory == LANDED {
                actor.hit(target, key.text(), amount.float().into())?;
            }
        }
        Some(if has_ended { Status::success_if(*call.memory == LANDED) } else { Status::Running })
    }
}
