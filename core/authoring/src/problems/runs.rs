//! Branches that no run of a tree reaches, and runs that get stuck.

use std::collections::HashSet;

use koma_core::base::{Progress, Severity};
use koma_core::behavior::{Program, Step, explore};
use koma_core::document::Item;

use super::{Check, Finder};

impl Finder<'_> {
    pub(super) fn runs(&mut self, progress: &Progress) {
        let behaviors = &self.project.behaviors;
        let programs: Vec<_> =
            behaviors.trees.iter().map(|tree| (tree.id, Program::compile(behaviors, tree.id))).collect();
        // A subtree is run as its callers run it.
        let is_called = |tree| {
            programs.iter().any(|(id, program)| *id != tree && program.steps().iter().any(|own| own.tree == tree))
        };
        let is_sound = |program: &Program| {
            !program.steps().is_empty() && program.faults().iter().all(|own| own.severity != Severity::Error)
        };
        let (mut reached, mut findings) = (HashSet::new(), Vec::new());
        for (_, program) in programs.iter().filter(|(tree, program)| !is_called(*tree) && is_sound(program)) {
            let Some(coverage) = explore(program, || progress.is_cancelled()) else { continue };
            let (steps, is_stuck) =
                (program.steps(), |step: &Step| coverage[step.index].has_stuck && !step.is_a_loop());
            for step in steps.iter().filter(|own| coverage[own.index].has_started) {
                reached.insert(step.node);
                if is_stuck(step) {
                    findings.push((
                        Check::Stuck,
                        step,
                        None,
                        "a run goes round here for ever with nothing done, whatever its keys hold".into(),
                    ));
                }
                let children: Vec<&Step> =
                    step.children.iter().map(|&own| &steps[own]).filter(|own| !own.is_disabled()).collect();
                let endless = children.iter().find(|own| {
                    step.goes_in_order() && coverage[own.index].has_started && !coverage[own.index].has_ended
                });
                let mut unreached = children.iter().filter(|own| !coverage[own.index].has_started);
                match endless.zip(unreached.clone().next()) {
                    Some((endless, next)) => {
                        let cause =
                            format!("it never ends, so a run that gets here never goes on to \"{}\"", next.label);
                        findings.extend((!is_stuck(endless)).then_some((
                            Check::Stuck,
                            *endless,
                            Some(next.node),
                            cause,
                        )));
                    }
                    None => findings.extend(unreached.by_ref().map(|own| {
                        (
                            Check::NeverReached,
                            *own,
                            Some(own.node),
                            "no run reaches it, whatever its keys hold and its actions give".into(),
                        )
                    })),
                }
            }
        }
        let mut told = HashSet::new();
        // Another call to the same subtree may reach what this one does not.
        for (check, step, _, cause) in
            findings.into_iter().filter(|own| own.2.is_none_or(|node| !reached.contains(&node)))
        {
            let (tree, cause): (_, String) = (behaviors.tree(step.tree).map_or("", |own| &own.name), cause);
            if told.insert(step.node) {
                self.warn(
                    check,
                    (Item::Node(step.tree, step.node), None),
                    "",
                    format!("In tree \"{tree}\", node \"{}\": {cause}", step.label),
                );
            }
        }
    }
}
