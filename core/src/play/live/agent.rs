//! A running tree, and the trace of its last tick.

use std::sync::Arc;

use crate::behavior::{Instance, NodeEvent, Program, Status};
use crate::document::{Actor, Id, Tree};

/// A tree that an actor or the scene is running, and what it did in one tick.
#[derive(Clone, Debug)]
pub struct Agent {
    /// Who runs it. It is `None` for the scene's own tree.
    pub actor: Option<Id<Actor>>,
    /// The tree that its program was compiled from.
    pub tree: Id<Tree>,
    /// Its blackboard, and the states of its nodes.
    pub instance: Instance,
    /// For each step of the program.
    pub activity: Vec<NodeActivity>,
}

/// What happened to one node in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NodeActivity {
    /// It began a run.
    pub started: bool,
    /// Its last result, or `None` if it was not ticked.
    pub status: Option<Status>,
    /// It was interrupted while running.
    pub halted: bool,
}

impl NodeActivity {
    pub(super) fn record(&mut self, event: NodeEvent) {
        match event {
            NodeEvent::Started => self.started = true,
            NodeEvent::Returned(status) => self.status = Some(status),
            NodeEvent::Halted => self.halted = true,
        }
    }
}

impl Agent {
    /// Each actor's random nodes have a seed of their own.
    pub(super) fn new(actor: Option<Id<Actor>>, tree: Id<Tree>, program: &Arc<Program>) -> Self {
        Self {
            actor,
            tree,
            instance: Instance::new(program, actor.map_or(0, Id::bits)),
            activity: vec![NodeActivity::default(); program.steps().len()],
        }
    }

    fn status(&self, step: usize) -> Option<Status> {
        self.activity.get(step)?.status
    }

    /// The step that made one fail in this tick: the last under it that failed with nothing under it to blame.
    pub fn cause_of_failure(&self, step: usize) -> Option<usize> {
        let has_failed = |step: &usize| self.status(*step) == Some(Status::Failure);
        let steps = self.instance.program().steps();
        let failed_child = |parent: &usize| steps[*parent].children.iter().copied().rfind(has_failed);
        std::iter::successors(Some(step).filter(has_failed), failed_child).last()
    }

    /// The step that best says what it is doing: the first leaf that is running, or else the last that succeeded, or
    /// else the deepest node that is waiting.
    pub fn active_step(&self) -> Option<usize> {
        let leaves = || self.instance.program().steps().iter().filter(|step| step.is_leaf()).map(|step| step.index);
        leaves()
            .find(|&leaf| self.instance.is_running(leaf))
            .or_else(|| leaves().rfind(|&leaf| self.status(leaf) == Some(Status::Success)))
            .or_else(|| (0..self.activity.len()).rfind(|&step| self.instance.is_running(step)))
    }
}
