//! Composites that go through their children from the first on every tick.

use super::TreeNode;
use crate::behavior::runner::Runner;
use crate::behavior::{Flow, NodeInfo, Status, Step, Symbol, World};

pub(super) struct ReactiveFallback;

impl TreeNode for ReactiveFallback {
    const INFO: NodeInfo = NodeInfo {
        name: "ReactiveFallback",
        label: label!("node-kind-reactive-fallback"),
        help: label!("node-kind-reactive-fallback.help"),
        symbol: Some(Symbol::Selector),
        flow: Flow::InOrder,
        is_in_btcpp: true,
        ..NodeInfo::COMPOSITE
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        tick_from_first(runner, step, Status::Failure)
    }
}

pub(super) struct ReactiveSequence;

impl TreeNode for ReactiveSequence {
    const INFO: NodeInfo = NodeInfo {
        name: "ReactiveSequence",
        label: label!("node-kind-reactive-sequence"),
        help: label!("node-kind-reactive-sequence.help"),
        symbol: Some(Symbol::Sequence),
        flow: Flow::InOrder,
        is_in_btcpp: true,
        ..NodeInfo::COMPOSITE
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        tick_from_first(runner, step, Status::Success)
    }
}

/// Passes over the children that give `onward`. The first that does not decides, and all the others are halted.
fn tick_from_first(runner: &mut Runner<impl World + ?Sized>, step: &Step, onward: Status) -> Status {
    let mut result = Status::Skipped;
    for &child in &step.children {
        match runner.tick(child) {
            Status::Skipped => {}
            status if status == onward => result = onward,
            status => {
                runner.halt_children(step, Some(child));
                return status;
            }
        }
    }
    result
}
