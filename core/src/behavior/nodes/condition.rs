//! The leaf that tests a condition. One that is a plain comparison takes a shorter way, in [`Runner::tick`].

use super::TreeNode;
use crate::behavior::runner::Runner;
use crate::behavior::{NodeInfo, PortInfo, PortType, Status, Step, World};

pub(super) struct Condition;

impl TreeNode for Condition {
    const INFO: NodeInfo = NodeInfo {
        name: "ScriptCondition",
        label: "Condition",
        rule: "Succeeds if a condition holds, such as distance(self, player) < 5 or hp < 0.5 * max_hp, and fails if \
               not.",
        ports: &[PortInfo::new("code", "If", PortType::Condition, "true")],
        is_standard: true,
        ..NodeInfo::CONDITION
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        let [condition] = runner.inputs(step);
        Status::success_if(condition.is_true())
    }
}
