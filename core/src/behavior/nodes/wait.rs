//! Leaves that let time pass.

use super::TreeNode;
use crate::behavior::runner::{MILLISECONDS, Runner, SECONDS};
use crate::behavior::{NodeInfo, PortInfo, PortType, Status, Step, Symbol, World};

pub(super) struct Sleep;

impl TreeNode for Sleep {
    const INFO: NodeInfo = NodeInfo {
        name: "Sleep",
        label: label!("node-kind-sleep"),
        help: label!("node-kind-sleep.help"),
        ports: &[PortInfo::new("msec", label!("port-label-milliseconds"), PortType::Number, "1000")],
        symbol: Some(Symbol::Timer),
        is_in_btcpp: true,
        ..NodeInfo::LEAF
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        Status::running_until(!runner.is_waiting(step, MILLISECONDS))
    }
}

pub(super) struct Wait;

impl TreeNode for Wait {
    const INFO: NodeInfo = NodeInfo {
        name: "Wait",
        label: label!("node-kind-wait"),
        help: label!("node-kind-wait.help"),
        ports: &[PortInfo::new("seconds", label!("port-label-seconds"), PortType::Number, "1")],
        symbol: Some(Symbol::Timer),
        ..NodeInfo::LEAF
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        Status::running_until(!runner.is_waiting(step, SECONDS))
    }
}
