//! The action that starts a particle effect.

use super::ActionNode;
use crate::behavior::{Call, EffectRequest, LiveWorld, NodeInfo, PortInfo, PortType, Status};

pub(super) struct PlayEffect;

impl ActionNode for PlayEffect {
    const INFO: NodeInfo = NodeInfo {
        name: "PlayEffect",
        label: label!("node-kind-play-effect"),
        help: label!("node-kind-play-effect.help"),
        ports: &[
            PortInfo::new("effect", label!("port-label-effect"), PortType::Effect, "Hit spark"),
            PortInfo::new("on", label!("port-label-on"), PortType::Place, "{self}"),
            PortInfo::new("bone", label!("port-label-bone"), PortType::Text, ""),
            PortInfo::new("target", label!("port-label-target"), PortType::Place, ""),
        ],
        ..NodeInfo::LEAF
    };

    fn tick(call: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        let [effect, on, bone, target] = call.values();
        on.place()?;
        world.start_effect(effect.text(), EffectRequest { on, bone: bone.text().into(), target })?;
        Some(Status::Success)
    }
}
