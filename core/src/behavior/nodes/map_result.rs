//! Decorators that only change their child's result.

use super::TreeNode;
use crate::behavior::runner::Runner;
use crate::behavior::{NodeInfo, Status, Step, World};

pub(super) struct Inverter;

impl TreeNode for Inverter {
    const INFO: NodeInfo = NodeInfo {
        name: "Inverter",
        label: label!("node-kind-inverter"),
        help: label!("node-kind-inverter.help"),
        is_in_btcpp: true,
        ..NodeInfo::DECORATOR
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        match runner.tick(step.children[0]) {
            Status::Success => Status::Failure,
            Status::Failure => Status::Success,
            status => status,
        }
    }
}

pub(super) struct ForceSuccess;

impl TreeNode for ForceSuccess {
    const INFO: NodeInfo = NodeInfo {
        name: "ForceSuccess",
        label: label!("node-kind-force-success"),
        help: label!("node-kind-force-success.help"),
        is_in_btcpp: true,
        ..NodeInfo::DECORATOR
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        match runner.tick(step.children[0]) {
            Status::Failure => Status::Success,
            status => status,
        }
    }
}

pub(super) struct ForceFailure;

impl TreeNode for ForceFailure {
    const INFO: NodeInfo = NodeInfo {
        name: "ForceFailure",
        label: label!("node-kind-force-failure"),
        help: label!("node-kind-force-failure.help"),
        is_in_btcpp: true,
        ..NodeInfo::DECORATOR
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        match runner.tick(step.children[0]) {
            Status::Success => Status::Failure,
            status => status,
        }
    }
}
