//! The decorator that runs its child only once.

use super::TreeNode;
use crate::behavior::runner::Runner;
use crate::behavior::{NodeInfo, PortInfo, PortType, Status, Step, World};

pub(super) struct RunOnce;

impl TreeNode for RunOnce {
    const INFO: NodeInfo = NodeInfo {
        name: "RunOnce",
        label: label!("node-kind-run-once"),
        help: label!("node-kind-run-once.help"),
        ports: &[PortInfo::new("then_skip", label!("port-label-then-skip"), PortType::Flag, "true")],
        is_in_btcpp: true,
        ..NodeInfo::DECORATOR
    };

    /// The child's result outlasts a run.
    fn start(_: &mut Runner<impl World + ?Sized>, _: &Step) {}

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        if let Some(result) = runner.state(step).result {
            let [then_skip] = runner.inputs(step);
            return if then_skip.is_true() { Status::Skipped } else { result };
        }
        let status = runner.tick(step.children[0]);
        if status.has_ended() {
            runner.state(step).result = Some(status);
        }
        status
    }
}
