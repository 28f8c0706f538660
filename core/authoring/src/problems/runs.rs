//! Branches that no run of a tree reaches, and runs that get stuck.

use std::collections::HashSet;

use koma_core::base::{Message, Progress, Severity};
use koma_core::behavior::{Program, Step, explore};
use koma_core::document::{Id, Item, Node};

use super::{Check, Checker, messages};

/// What one run's exploration has to say of a node.
struct Finding<'a> {
    check: Check,
    step: &'a Step,
    /// The finding is dropped if any run reaches this node.
    unless_reached: Option<Id<Node>>,
    cause: Message,
}

impl Checker<'_> {
    pub(super) fn runs(&mut self, progress: &Progress) {
        let behaviors = &self.project.behaviors;
        let programs: Vec<_> =
            behaviors.trees.iter().map(|tree| (tree.id, Program::compile(behaviors, tree.id))).collect();
        // A subtree is run as its callers run it.
        let is_called = |tree| {
            programs.iter().any(|(id, program)| *id != tree && program.steps().iter().any(|step| step.tree == tree))
        };
        let is_sound = |program: &Program| {
            !program.steps().is_empty() && program.faults().iter().all(|fault| fault.severity != Severity::Error)
        };
        let mut reached = HashSet::new();
        let mut findings = Vec::new();
        for (_, program) in programs.iter().filter(|(tree, program)| !is_called(*tree) && is_sound(program)) {
            let Some(coverage) = explore(program, || progress.is_cancelled()) else { continue };
            let steps = program.steps();
            let is_stuck = |step: &Step| coverage[step.index].has_stuck && !step.is_a_loop();
            for step in steps.iter().filter(|step| coverage[step.index].has_started) {
                reached.insert(step.node);
                if is_stuck(step) {
                    findings.push(Finding {
                        check: Check::Stuck,
                        step,
                        unless_reached: None,
                        cause: messages::run_loops_idly(),
                    });
                }
                let children: Vec<&Step> =
                    step.children.iter().map(|&child| &steps[child]).filter(|child| !child.is_disabled()).collect();
                let endless = children.iter().find(|child| {
                    step.goes_in_order() && coverage[child.index].has_started && !coverage[child.index].has_ended
                });
                let mut unreached = children.iter().filter(|child| !coverage[child.index].has_started);
                match endless.zip(unreached.clone().next()) {
                    Some((endless, next)) => {
                        let cause = messages::run_never_goes_on(&next.label);
                        if !is_stuck(endless) {
                            findings.push(Finding {
                                check: Check::Stuck,
                                step: endless,
                                unless_reached: Some(next.node),
                                cause,
                            });
                        }
                    }
                    None => findings.extend(unreached.by_ref().map(|child| Finding {
                        check: Check::NeverReached,
                        step: child,
                        unless_reached: Some(child.node),
                        cause: messages::node_never_reached(),
                    })),
                }
            }
        }
        let mut told = HashSet::new();
        // Another call to the same subtree may reach what this one does not.
        for Finding { check, step, cause, .. } in
            findings.into_iter().filter(|finding| finding.unless_reached.is_none_or(|node| !reached.contains(&node)))
        {
            let tree = behaviors.tree(step.tree).map_or("", |tree| &tree.name);
            if told.insert(step.node) {
                self.warn(
                    check,
                    (Item::Node(step.tree, step.node), None),
                    "",
                    messages::in_node(tree, &step.label, cause),
                );
            }
        }
    }
}
