//! The decorator that starts its child late.

use super::TreeNode;
use crate::behavior::runner::{MILLISECONDS, Runner};
use crate::behavior::{NodeInfo, PortInfo, PortType, Status, Step, Symbol, World};

pub(super) struct Delay;

impl TreeNode for Delay {
    const INFO: NodeInfo = NodeInfo {
        name: "Delay",
        label: label!("node-kind-delay"),
        help: label!("node-kind-delay.help"),
        ports: &[PortInfo::new("delay_msec", label!("port-label-milliseconds"), PortType::Number, "1000")],
        symbol: Some(Symbol::Timer),
        is_in_btcpp: true,
        ..NodeInfo::DECORATOR
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        let child = step.children[0];
        if !runner.is_running(child) && runner.is_waiting(step, MILLISECONDS) {
            return Status::Running;
        }
        runner.tick(child)
    }
}
