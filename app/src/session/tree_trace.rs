//! What the tree on show did in the tick on show, and why.

use std::collections::HashMap;

use koma_core::base::message::Decimal;
use koma_core::behavior::{Definition, NodeKind, Status, Writer};
use koma_core::document::{Id, Node, Tree};
use koma_core::expression::Datum;
use koma_core::play::live::{Agent, NodeActivity};

use super::{Session, messages, node_text};
use crate::ui::tr;

pub(crate) struct TreeTrace {
    pub(crate) agent: Agent,
    /// Each node's step. Of a subtree that is called twice, that of the call that was ticked.
    steps: HashMap<Id<Node>, usize>,
}

impl TreeTrace {
    /// `None` outside play mode, and for a tree that nobody is running.
    pub(crate) fn of(session: &Session, tree: Id<Tree>) -> Option<Self> {
        let run = session.play_mode.as_ref()?;
        let agent = run.simulation.agents()[run.agent_running(tree)?].clone();
        let mut steps = HashMap::new();
        for step in agent.instance.program().steps().iter().filter(|step| step.tree == tree) {
            if agent.activity[step.index] != NodeActivity::default() || !steps.contains_key(&step.node) {
                steps.insert(step.node, step.index);
            }
        }
        Some(Self { agent, steps })
    }

    pub(crate) fn activity(&self, node: Id<Node>) -> NodeActivity {
        self.steps.get(&node).map(|&step| self.agent.activity[step]).unwrap_or_default()
    }

    /// A node's result in a sentence, with the node to blame for a failure and the values that it read.
    pub(crate) fn explain(&self, session: &Session, node: Id<Node>) -> String {
        let activity = self.activity(node);
        let Some(&step) = self.steps.get(&node) else {
            return tr!("trace-node-not-run");
        };
        let word = match activity.status {
            _ if activity.halted => label!("halted"),
            Some(status) => node_text::status_badge(status).label,
            None => return tr!("not-ticked"),
        };
        let blamed = self.agent.cause_of_failure(step).filter(|_| activity.status == Some(Status::Failure));
        let cause = self.cause(session, blamed.unwrap_or(step));
        match blamed.filter(|blamed| *blamed != step) {
            Some(_) => tr(messages::failed_because_of_cause(&cause)),
            None => format!("{}: {cause}", tr(word)),
        }
    }

    fn cause(&self, session: &Session, step: usize) -> String {
        let behaviors = &session.project().behaviors;
        let instance = &self.agent.instance;
        let step = &instance.program().steps()[step];
        let Some(node) = behaviors.tree(step.tree).and_then(|tree| tree.node(step.node)) else {
            return tr!("a-deleted-node");
        };
        let run = session.play_mode.as_ref().map(|run| &run.simulation);
        let mut words = vec![match node_text::detail(behaviors, node) {
            code if Definition::of(behaviors, node).built_in() == Some(NodeKind::Condition) => code,
            _ => node_text::title(behaviors, node),
        }];
        words.extend(node_text::guards(node));
        words.extend(run.filter(|run| run.forced.contains_key(&node.id)).map(|_| tr!("which-is-forced")));
        let faults = instance.program().faults().iter();
        let item = koma_core::document::Item::Node(step.tree, step.node);
        words.extend(faults.filter(|fault| fault.item == item).map(|fault| tr(&fault.cause)));
        let earlier = run.map_or(&[][..], |run| run.agents_at(run.tick().saturating_sub(1)));
        let earlier = earlier.iter().find(|agent| (agent.actor, agent.tree) == (self.agent.actor, self.agent.tree));
        let mut values = Vec::new();
        let mut places = Vec::new();
        for (name, value) in instance.reads(step) {
            // Values are kept at a tick's end, and a node may have written one after it was read.
            let slot = instance.program().slot_in(step.tree, name);
            let written_by_node = slot.filter(|slot| matches!(instance.read(*slot), Some((_, Writer::Node(_)))));
            let old = written_by_node
                .and_then(|slot| earlier?.instance.read(slot).map(|(datum, _)| datum))
                .filter(|old| *old != value);
            let old = old.map(|old| format!("{} → ", node_text::datum_text(session, old))).unwrap_or_default();
            places.extend(value.place());
            if !matches!(value, Datum::Actor(..)) {
                values.push(format!("{name} = {old}{}", node_text::datum_text(session, value)));
            }
        }
        if let [a, b] = places[..] {
            values.push(tr(messages::distance_apart(Decimal::new(a.distance(b), 2))));
        }
        words.join(", ") + &if values.is_empty() { String::new() } else { format!("  ({})", values.join(", ")) }
    }
}
