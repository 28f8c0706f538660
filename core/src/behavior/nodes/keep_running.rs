//! The decorator that loops until its child fails.

use super::TreeNode;
use crate::behavior::runner::Runner;
use crate::behavior::{Flow, NodeInfo, Status, Step, Symbol, World};

pub(super) struct KeepRunning;

impl TreeNode for KeepRunning {
    const INFO: NodeInfo = NodeInfo {
        name: "KeepRunningUntilFailure",
        label: label!("node-kind-keep-running-until-failure"),
        help: label!("node-kind-keep-running-until-failure.help"),
        symbol: Some(Symbol::Loop),
        flow: Flow::Loop,
        is_in_btcpp: true,
        ..NodeInfo::DECORATOR
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        match runner.tick(step.children[0]) {
            Status::Failure => Status::Failure,
            Status::Running | Status::Success | Status::Skipped => Status::Running,
        }
    }
}
