//! Decorators that run their child a number of times.

use super::TreeNode;
use crate::behavior::runner::Runner;
use crate::behavior::{Flow, NodeInfo, PortInfo, PortType, Status, Step, Symbol, World};

pub(super) struct Repeat;

impl TreeNode for Repeat {
    const INFO: NodeInfo = NodeInfo {
        name: "Repeat",
        label: label!("node-kind-repeat"),
        help: label!("node-kind-repeat.help"),
        ports: &[PortInfo::new("num_cycles", label!("port-label-times"), PortType::Number, "3")],
        symbol: Some(Symbol::Loop),
        flow: Flow::Repeat,
        is_in_btcpp: true,
        ..NodeInfo::DECORATOR
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        tick_rounds(runner, step, Status::Success)
    }
}

pub(super) struct Retry;

impl TreeNode for Retry {
    const INFO: NodeInfo = NodeInfo {
        name: "RetryUntilSuccessful",
        label: label!("node-kind-retry-until-successful"),
        help: label!("node-kind-retry-until-successful.help"),
        ports: &[PortInfo::new("num_attempts", label!("port-label-tries"), PortType::Number, "3")],
        symbol: Some(Symbol::Loop),
        flow: Flow::Retry,
        is_in_btcpp: true,
        ..NodeInfo::DECORATOR
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        tick_rounds(runner, step, Status::Failure)
    }
}

/// Counts the rounds that end in `counted`. A round that began in this tick ends the tick, so no loop can hang it.
fn tick_rounds(runner: &mut Runner<impl World + ?Sized>, step: &Step, counted: Status) -> Status {
    let child = step.children[0];
    let [rounds] = runner.inputs(step);
    let rounds = rounds.number().unwrap_or(0.0) as i64;
    let needs_more = |done: u32| rounds == -1 || i64::from(done) < rounds;
    while needs_more(runner.state(step).counter) {
        let began_now = !runner.is_running(child);
        let status = runner.tick(child);
        if status != counted {
            return status;
        }
        let done = &mut runner.state(step).counter;
        *done = done.saturating_add(1);
        if began_now && needs_more(*done) {
            return Status::Running;
        }
    }
    // The count may have been lowered under a child that is running.
    runner.halt(child);
    counted
}
