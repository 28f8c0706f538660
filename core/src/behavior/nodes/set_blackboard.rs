//! The leaf that copies a value to a key.

use super::TreeNode;
use crate::behavior::runner::Runner;
use crate::behavior::{Flow, NodeInfo, PortInfo, PortType, Status, Step, Symbol, World};

pub(super) struct SetBlackboard;

impl TreeNode for SetBlackboard {
    const INFO: NodeInfo = NodeInfo {
        name: "SetBlackboard",
        label: label!("node-kind-set-blackboard"),
        help: label!("node-kind-set-blackboard.help"),
        ports: &[
            PortInfo::new("value", label!("port-label-value"), PortType::Any, ""),
            PortInfo::new("output_key", label!("port-label-key"), PortType::Key, ""),
        ],
        symbol: Some(Symbol::Write),
        flow: Flow::SetsKeys,
        is_in_btcpp: true,
        ..NodeInfo::LEAF
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        let [value] = runner.inputs(step);
        let key = step.ports.iter().find(|port| port.port_type == PortType::Key);
        Status::success_if(key.is_some_and(|key| runner.blackboard.write_port(runner.program, step, key, value)))
    }
}
