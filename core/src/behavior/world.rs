//! What a tree asks of the game that runs it.

use std::collections::HashMap;
use std::time::Duration;

use super::instance::Board;
use super::{Program, Step, Writer};
use crate::expression::{Datum, Expression, evaluate};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    Success,
    Failure,
    Skipped,
}

/// A node's life. Each start is followed by one halt, or by one result that is not [`Status::Running`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Started,
    Returned(Status),
    Halted,
}

/// Runs the leaves that are not the tree's own business.
pub trait World {
    /// Starts a leaf, or goes on with it.
    fn act(&mut self, call: &mut Call) -> Status;

    /// Stops a leaf that is running. As in BehaviorTree.CPP, the one that takes over may have started already.
    fn halt(&mut self, _leaf: &Step) {}

    /// Is told of every node, for a trace.
    fn observe(&mut self, _step: &Step, _happening: Happening) {}

    /// Has a node succeed (`true`) or fail without running, for a debugger.
    fn force(&mut self, _step: &Step) -> Option<bool> {
        None
    }
}

/// One tick of a leaf. Its ports are all that it sees of the blackboard.
pub struct Call<'a> {
    pub step: &'a Step,
    pub is_starting: bool,
    /// Simulated time since it started.
    pub elapsed: Duration,
    /// The leaf's own, for as long as it runs. It starts at zero.
    pub memory: &'a mut u32,
    pub(super) program: &'a Program,
    pub(super) board: &'a mut Board,
}

impl Call<'_> {
    /// The parts of a port that is a list.
    pub fn inputs(&self, port: &str) -> impl Iterator<Item = Datum> {
        let named = self.step.ports.iter().filter(move |(name, _)| **name == *port);
        named.map(|(_, at)| evaluate(&self.program.expressions, *at, &self.board.values))
    }

    pub fn input(&self, port: &str) -> Datum {
        self.inputs(port).next().unwrap_or_default()
    }

    /// Returns whether the port is mapped to a key that can hold the value.
    pub fn output(&mut self, port: &str, value: Datum) -> bool {
        let mapped =
            self.step.ports.iter().find(|(name, _)| **name == *port).map(|(_, at)| &self.program.expressions[*at]);
        matches!(mapped, Some(&Expression::Key(slot)) if self.board.write(self.program, slot, value, Writer::Node(self.step.node)))
    }
}

type Act = Box<dyn FnMut(&mut Call) -> Status + Send>;
type Halt = Box<dyn FnMut(&Step) + Send>;

/// A world made of a game's own nodes, by kind. A leaf that is not registered succeeds.
#[derive(Default)]
pub struct Actions {
    acts: HashMap<String, Act>,
    halts: HashMap<String, Halt>,
}

impl Actions {
    pub fn register(&mut self, kind: &str, act: impl FnMut(&mut Call) -> Status + Send + 'static) {
        self.acts.insert(kind.into(), Box::new(act));
    }

    pub fn on_halt(&mut self, kind: &str, halt: impl FnMut(&Step) + Send + 'static) {
        self.halts.insert(kind.into(), Box::new(halt));
    }

    pub fn has(&self, kind: &str) -> bool {
        self.acts.contains_key(kind)
    }
}

impl World for Actions {
    fn act(&mut self, call: &mut Call) -> Status {
        self.acts.get_mut(&*call.step.kind).map_or(Status::Success, |act| act(call))
    }

    fn halt(&mut self, leaf: &Step) {
        self.halts.get_mut(&*leaf.kind).into_iter().for_each(|halt| halt(leaf));
    }
}
