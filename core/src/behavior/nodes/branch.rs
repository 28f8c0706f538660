//! Composites whose first child chooses between the second and the third.

use super::TreeNode;
use crate::behavior::runner::Runner;
use crate::behavior::{NodeInfo, Status, Step, World};

pub(super) struct IfThenElse;

impl TreeNode for IfThenElse {
    const INFO: NodeInfo = NodeInfo {
        name: "IfThenElse",
        label: label!("node-kind-if-then-else"),
        help: label!("node-kind-if-then-else.help"),
        children: 2..=3,
        is_in_btcpp: true,
        ..NodeInfo::COMPOSITE
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        match runner.state(step).counter {
            0 => choose_and_tick(runner, step),
            branch => runner.tick_only(step, branch as usize),
        }
    }
}

pub(super) struct WhileDoElse;

impl TreeNode for WhileDoElse {
    const INFO: NodeInfo = NodeInfo {
        name: "WhileDoElse",
        label: label!("node-kind-while-do-else"),
        help: label!("node-kind-while-do-else.help"),
        children: 2..=3,
        is_in_btcpp: true,
        ..NodeInfo::COMPOSITE
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        choose_and_tick(runner, step)
    }
}

/// Ticks the condition, and then the branch that it chooses, whose position is kept in the node's counter.
fn choose_and_tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
    let branch = match runner.tick(step.children[0]) {
        Status::Running => return Status::Running,
        Status::Success => 1,
        Status::Failure | Status::Skipped => 2,
    };
    runner.state(step).counter = branch;
    runner.tick_only(step, branch as usize)
}
