//! The action that plays a scene of the project.

use super::ActionNode;
use crate::behavior::{Call, LiveWorld, NodeInfo, PortInfo, PortType, Status, Symbol};

pub(super) struct PlayCutscene;

impl ActionNode for PlayCutscene {
    const INFO: NodeInfo = NodeInfo {
        name: "PlayCutscene",
        label: label!("node-kind-play-cutscene"),
        help: label!("node-kind-play-cutscene.help"),
        ports: &[PortInfo::new("scene", label!("port-label-scene"), PortType::Scene, "")],
        symbol: Some(Symbol::Cutscene),
        ..NodeInfo::LEAF
    };

    fn start(call: &mut Call, world: &mut impl LiveWorld) -> Option<()> {
        let [scene] = call.values();
        world.start_cutscene(scene.text())
    }

    fn tick(_: &mut Call, world: &mut impl LiveWorld) -> Option<Status> {
        Some(Status::running_until(!world.is_playing_cutscene()))
    }
}
