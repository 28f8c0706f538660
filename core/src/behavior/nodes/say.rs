//! The action that has the actor say a line.

use super::ActionNode;
use crate::behavior::{Call, LiveActor, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

/// Seconds that a line of no given length stays up: for being there at all, and for each letter.
const BASE_SECONDS: f64 = 1.0;
const SECONDS_PER_LETTER: f64 = 0.07;

pub(super) struct Say;

impl ActionNode for Say {
    const INFO: NodeInfo = NodeInfo {
        name: "Say",
        label: label!("node-kind-say"),
        help: label!("node-kind-say.help"),
        ports: &[
            PortInfo::new("text", label!("port-label-text"), PortType::Text, ""),
            PortInfo::new("seconds", label!("port-label-seconds"), PortType::Number, "0"),
        ],
        symbol: Some(Symbol::Speech),
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [text, seconds] = call.values();
        let text = text.to_string();
        let mut actor = world.actor()?;
        let mut seconds = f64::from(seconds.float());
        if seconds.is_nan() || seconds <= 0.0 {
            seconds = BASE_SECONDS + SECONDS_PER_LETTER * actor.spoken_letters(&text) as f64;
        }
        if call.is_starting {
            actor.say(&text, seconds);
        }
        Some(Status::running_until(call.elapsed.as_secs_f64() >= seconds))
    }
}
