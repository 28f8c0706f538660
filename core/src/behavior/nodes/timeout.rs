//! The decorator that limits its child's time.

use super::TreeNode;
use crate::behavior::runner::{MILLISECONDS, Runner};
use crate::behavior::{NodeInfo, PortInfo, PortType, Status, Step, Symbol, World};

pub(super) struct Timeout;

impl TreeNode for Timeout {
    const INFO: NodeInfo = NodeInfo {
        name: "Timeout",
        label: label!("node-kind-timeout"),
        help: label!("node-kind-timeout.help"),
        ports: &[PortInfo::new("msec", label!("port-label-milliseconds"), PortType::Number, "1000")],
        symbol: Some(Symbol::Timer),
        is_in_btcpp: true,
        ..NodeInfo::DECORATOR
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        let child = step.children[0];
        let started = runner.state(step).time;
        let deadline = runner.deadline(step, started, MILLISECONDS);
        if deadline > started && runner.now >= deadline {
            runner.halt(child);
            return Status::Failure;
        }
        runner.tick(child)
    }
}
