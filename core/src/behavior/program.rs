//! A tree and all that it calls, as flat arrays that any number of instances share.

use std::collections::HashMap;
use std::sync::Arc;

use crate::base::Severity;
use crate::document::{Id, KeyType, Node, Sensor, Tree};
use crate::expression::{Comparison, Datum, Expression};

/// The most nodes that may lie one under another, through subtrees too. Ticking goes this deep into the stack.
pub const MOST_DEPTH: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    Sequence,
    ReactiveSequence,
    SequenceWithMemory,
    Fallback,
    ReactiveFallback,
    Parallel,
    ParallelAll,
    IfThenElse,
    WhileDoElse,
    Switch,
    Random,
    Inverter,
    ForceSuccess,
    ForceFailure,
    Repeat,
    Retry,
    KeepRunning,
    RunOnce,
    Delay,
    Timeout,
    Cooldown,
    Precondition,
    SubTree,
    Condition,
    Script,
    SetKey,
    Sleep,
    Wait,
    Succeed,
    /// Also a node that is at fault.
    Fail,
    /// A disabled node.
    Skip,
    /// A leaf that the world runs.
    World,
}

/// Each key that a script sets, with its value.
pub(super) type Script = Box<[(usize, usize)]>;

#[derive(Clone, Debug, Default)]
pub(super) struct Guards {
    /// In the order of [`super::catalog::GUARDS`].
    pub(super) before: [Option<usize>; 4],
    pub(super) after: [Script; 4],
}

/// One node of a program. A subtree's nodes are there once for each call.
#[derive(Clone, Debug)]
pub struct Step {
    /// Its place in the program. Parents come before their children.
    pub index: usize,
    pub tree: Id<Tree>,
    pub node: Id<Node>,
    pub kind: Arc<str>,
    /// Its own name, or else its kind's.
    pub label: Arc<str>,
    pub children: Box<[usize]>,
    pub(super) op: Op,
    /// The same after an edit: it comes of the node's id and those of the calls above it.
    pub(super) path: u64,
    /// Each port's name and expression. A list has an entry for each of its parts.
    pub(super) ports: Box<[(Arc<str>, usize)]>,
    pub(super) script: Script,
    /// Of a condition that is only this, with no guards.
    pub(super) comparison: Option<Comparison>,
    pub(super) guards: Option<Box<Guards>>,
    /// The keys that its conditions read, by the names that they have there.
    pub(super) reads: Box<[(String, usize)]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slot {
    pub(crate) name: String,
    pub(crate) holds: KeyType,
    pub(super) initial: Datum,
    /// The path of the call whose blackboard it is on, which is zero for the main tree's.
    pub(super) scope: u64,
}

/// A sensor, with the places of the key that it writes and the actor that it watches.
#[derive(Clone, Debug)]
pub(crate) struct Wired {
    pub(crate) sensor: Sensor,
    pub(crate) key: usize,
    pub(crate) watches: usize,
}

/// Something wrong with a tree. A node with an error fails when it is ticked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub severity: Severity,
    /// The tree, node, key or sensor that it is in.
    pub item: crate::document::Item,
    /// The names of the tree and of the item.
    pub place: String,
    pub cause: String,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}: {}", self.place, self.cause)
    }
}

#[derive(Debug, Default)]
pub struct Program {
    /// The root comes first. There are none for an empty tree.
    pub(super) steps: Vec<Step>,
    pub(super) expressions: Vec<Expression>,
    /// `self` comes first.
    pub(crate) slots: Vec<Slot>,
    pub(crate) sensors: Vec<Wired>,
    pub(super) faults: Vec<Fault>,
    /// For each tree, the places of its keys in the first call to it.
    pub(super) boards: HashMap<Id<Tree>, HashMap<String, usize>>,
}

impl Step {
    pub fn is_leaf(&self) -> bool {
        self.children.is_empty() && self.op != Op::Skip
    }
}

impl Program {
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The place on the blackboard of a key of one of the program's trees. A subtree that is called twice gives its first.
    pub fn slot_in(&self, tree: Id<Tree>, key: &str) -> Option<usize> {
        self.boards.get(&tree)?.get(key).copied()
    }

    /// The same for the main tree.
    pub fn slot(&self, key: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.scope == 0 && slot.name == key)
    }
}
