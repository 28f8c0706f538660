//! Composites that pick a child by a value.

use super::TreeNode;
use crate::behavior::runner::Runner;
use crate::behavior::{NodeInfo, PortInfo, PortType, Status, Step, World};

/// It has a child for each case, and a last one for any other value.
pub(super) struct Switch<const CASES: usize>;

const PORTS: &[PortInfo] = &[
    PortInfo::new("variable", "Value", PortType::Any, ""),
    PortInfo::new("case_1", "Case 1", PortType::Any, ""),
    PortInfo::new("case_2", "Case 2", PortType::Any, ""),
    PortInfo::new("case_3", "Case 3", PortType::Any, ""),
    PortInfo::new("case_4", "Case 4", PortType::Any, ""),
    PortInfo::new("case_5", "Case 5", PortType::Any, ""),
    PortInfo::new("case_6", "Case 6", PortType::Any, ""),
];

impl<const CASES: usize> TreeNode for Switch<CASES> {
    const INFO: NodeInfo = NodeInfo {
        name: ["Switch2", "Switch3", "Switch4", "Switch5", "Switch6"][CASES - 2],
        label: ["Switch of 2", "Switch of 3", "Switch of 4", "Switch of 5", "Switch of 6"][CASES - 2],
        rule: "Runs the child whose case equals the value, or else the last. The running child is halted when the pick \
               changes.",
        ports: PORTS.split_at(CASES + 1).0,
        children: CASES + 1..=CASES + 1,
        is_standard: true,
        ..NodeInfo::COMPOSITE
    };

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        let [value] = runner.inputs(step);
        let case = runner.inputs_from(step, 1).position(|case| case.equals(&value));
        runner.tick_only(step, case.unwrap_or(CASES))
    }
}
