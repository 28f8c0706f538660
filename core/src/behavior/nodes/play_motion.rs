//! The action that plays a motion on the actor.

use super::ActionNode;
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

pub(super) struct PlayMotion;

impl ActionNode for PlayMotion {
    const INFO: NodeInfo = NodeInfo {
        name: "PlayMotion",
        label: label!("node-kind-play-motion"),
        help: label!("node-kind-play-motion.help"),
        ports: &[
            PortInfo::new("motion", label!("port-label-motion"), PortType::Motion, "idle"),
            PortInfo::new("loop", label!("port-label-loop"), PortType::Flag, "true"),
        ],
        symbol: Some(Symbol::Movement),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [motion, loops] = call.values();
        let has_ended = play(call, &mut world.actor()?, motion.text(), loops.is_true())?;
        Some(Status::running_until(has_ended))
    }

    fn is_endless(call: &Call) -> bool {
        let [_, loops] = call.values();
        loops.is_true()
    }
}

/// Keeps a motion playing for a leaf, and returns whether it has ended, to the nearest tick.
pub(super) fn play<Actor: LiveActor>(call: &Call, actor: &mut Actor, motion: &str, loops: bool) -> Option<bool> {
    let seconds = actor.play_motion(motion, loops, call.is_starting)?;
    Some(!loops && call.elapsed.as_secs_f32() + Actor::TICK_SECONDS / 2.0 >= seconds)
}
