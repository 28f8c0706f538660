//! The action that starts a particle effect.

use super::ActionNode;
use crate::behavior::{Call, EffectRequest, LiveWorld, NodeInfo, PortInfo, PortType, Status};

pub(super) struct PlayEffect;

impl ActionNode for PlayEffect {
    const INFO: NodeInfo = NodeInfo {
        name: "PlayEffect",
        label: "Play effect",
        rule: "Starts an effect on an actor, on one of their bones or at a point, and succeeds at once. Its flying \
               parts go to the target.",
        ports: &[
            PortInfo::new("effect", "Effect", PortType::Effect, "Hit spark"),
            PortInfo::new("on", "On", PortType::Place, "{self}"),
            PortInfo::new("bone", "Bone", PortType::Text, ""),
            PortInfo::new("target", "Target", PortType::Place, ""),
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
