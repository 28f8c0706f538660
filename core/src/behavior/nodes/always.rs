//! Leaves with a fixed result.

use super::TreeNode;
use crate::behavior::runner::Runner;
use crate::behavior::{NodeInfo, Status, Step, World};

pub(super) struct AlwaysSuccess;

impl TreeNode for AlwaysSuccess {
    const INFO: NodeInfo = NodeInfo {
        name: "AlwaysSuccess",
        label: label!("node-kind-always-success"),
        help: label!("node-kind-always-success.help"),
        is_in_btcpp: true,
        ..NodeInfo::LEAF
    };

    fn tick(_: &mut Runner<impl World + ?Sized>, _: &Step) -> Status {
        Status::Success
    }
}

pub(super) struct AlwaysFailure;

impl TreeNode for AlwaysFailure {
    const INFO: NodeInfo = NodeInfo {
        name: "AlwaysFailure",
        label: label!("node-kind-always-failure"),
        help: label!("node-kind-always-failure.help"),
        is_in_btcpp: true,
        ..NodeInfo::LEAF
    };

    fn tick(_: &mut Runner<impl World + ?Sized>, _: &Step) -> Status {
        Status::Failure
    }
}
