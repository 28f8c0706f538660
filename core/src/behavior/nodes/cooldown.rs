//! The decorator that rests its child between runs.

use super::TreeNode;
use crate::behavior::runner::{Runner, SECONDS};
use crate::behavior::{NodeInfo, PortInfo, PortType, Status, Step, Symbol, World};

pub(super) struct Cooldown;

impl TreeNode for Cooldown {
    const INFO: NodeInfo = NodeInfo {
        name: "Cooldown",
        label: label!("node-kind-cooldown"),
        help: label!("node-kind-cooldown.help"),
        ports: &[PortInfo::new("seconds", label!("port-label-seconds"), PortType::Number, "2")],
        symbol: Some(Symbol::Timer),
        ..NodeInfo::DECORATOR
    };

    /// Leaves out the usual reset, since `state.time` holds the cooldown's end from one run to the next.
    fn start(_: &mut Runner<impl World + ?Sized>, _: &Step) {}

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        let state = *runner.state(step);
        if !state.is_running && runner.now < state.time {
            return Status::Failure;
        }
        let status = runner.tick(step.children[0]);
        if status == Status::Success {
            begin_cooldown(runner, step);
        }
        status
    }

    fn halt(runner: &mut Runner<impl World + ?Sized>, step: &Step) {
        begin_cooldown(runner, step);
    }
}

fn begin_cooldown(runner: &mut Runner<impl World + ?Sized>, step: &Step) {
    runner.state(step).time = runner.deadline(step, runner.now, SECONDS);
}
