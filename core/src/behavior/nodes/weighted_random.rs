//! The composite that picks a child by chance.

use super::TreeNode;
use crate::behavior::runner::Runner;
use crate::behavior::{NodeInfo, PortInfo, PortType, Status, Step, Symbol, World};

pub(super) struct WeightedRandom;

impl TreeNode for WeightedRandom {
    const INFO: NodeInfo = NodeInfo {
        name: "WeightedRandom",
        label: label!("node-kind-weighted-random"),
        help: label!("node-kind-weighted-random.help"),
        ports: &[PortInfo::new("weights", label!("port-label-weights"), PortType::Numbers, "")],
        symbol: Some(Symbol::Chance),
        ..NodeInfo::COMPOSITE
    };

    /// Puts the chosen child's position in the counter. If all weights are zero it is past the last, which fails.
    fn start(runner: &mut Runner<impl World + ?Sized>, step: &Step) {
        let roll = runner.rng.f64();
        let weights = || {
            let given = runner.inputs_from(step, 0).map(|weight| weight.number().unwrap_or(1.0).max(0.0));
            given.chain(std::iter::repeat(1.0)).take(step.children.len())
        };
        let mut remaining = roll * weights().sum::<f64>();
        let chosen = weights().position(|weight| {
            remaining -= weight;
            remaining < 0.0
        });
        runner.state(step).counter = chosen.unwrap_or(step.children.len()) as u32;
    }

    fn tick(runner: &mut Runner<impl World + ?Sized>, step: &Step) -> Status {
        let chosen = runner.state(step).counter;
        runner.tick_only(step, chosen as usize)
    }
}
