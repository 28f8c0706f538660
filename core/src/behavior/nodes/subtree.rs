//! The node that calls another tree. The compiler lays that tree out as its only child, and maps the keys.

use super::TreeNode;
use crate::behavior::runner::Runner;
use crate::behavior::{NodeInfo, Status, Step, World};

pub(super) struct SubTree;

impl TreeNode for SubTree {
    const INFO: NodeInfo = NodeInfo {
        name: "SubTree",
        label: label!("node-kind-sub-tree"),
        help: label!("node-kind-sub-tree.help"),
        is_in_btcpp: true,
        ..NodeInfo::LEAF
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        runner.tick(step.children[0])
    }
}
