//! Checks a tree and lays it out flat, with its subtrees in place. What is at fault is listed, and fails when ticked.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::catalog::Meaning;
use super::ports::key_in;
use super::program::{Op, Slot, Wired};
use super::{Fault, MOST_DEPTH, Program, Step};
use crate::base::Severity;
use crate::document::{Behaviors, Id, Item, KeyType, Node, SensorKind, Tree};
use crate::expression::{Datum, parser};

/// Subtrees that each call the next twice would soon be millions.
const MOST_STEPS: usize = 200_000;

/// One call to a tree.
pub(super) struct Scope<'a> {
    pub(super) tree: &'a Tree,
    path: u64,
    keys: HashMap<String, usize>,
    /// Keys that it shares with its caller though that does not declare them.
    shared: HashMap<String, usize>,
    shares_all: bool,
    seen: HashSet<Id<Node>>,
}

pub(super) struct Compiler<'a> {
    pub(super) behaviors: &'a Behaviors,
    pub(super) program: Program,
    /// The main tree's comes first, and the one being compiled last.
    pub(super) scopes: Vec<Scope<'a>>,
    nodes: HashMap<Id<Tree>, HashMap<Id<Node>, &'a Node>>,
    reported: HashSet<(Item, String)>,
}

fn path_of(scope: u64, node: Id<Node>) -> u64 {
    scope.rotate_left(17).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ node.bits()
}

impl Program {
    /// It never fails: see [`Self::faults`]. A tree that is missing or empty gives a program that fails at each tick.
    pub fn compile(behaviors: &Behaviors, tree: Id<Tree>) -> Arc<Self> {
        let mut program = Self::default();
        program.slots.push(Slot { name: "self".into(), holds: KeyType::Actor, initial: Datum::Unset, scope: 0 });
        let mut compiler =
            Compiler { behaviors, program, scopes: Vec::new(), nodes: HashMap::new(), reported: HashSet::new() };
        behaviors.tree(tree).into_iter().for_each(|tree| _ = compiler.tree(tree, None, 0));
        compiler.program.into()
    }
}

impl<'a> Compiler<'a> {
    fn report(&mut self, severity: Severity, (item, place): (Item, String), cause: String) {
        if self.reported.insert((item.clone(), cause.clone())) {
            self.program.faults.push(Fault { severity, item, place, cause });
        }
    }

    pub(super) fn fault(&mut self, severity: Severity, node: &Node, cause: String) {
        let tree = self.scopes[self.scopes.len() - 1].tree;
        self.report(
            severity,
            (Item::Node(tree.id, node.id), format!("tree \"{}\", node \"{}\"", tree.name, node.label())),
            cause,
        );
    }

    /// The place and the type of a key of the tree being compiled.
    pub(super) fn key(scopes: &[Scope], slots: &[Slot], name: &str) -> Result<(usize, KeyType), String> {
        let (scope, own) = name.strip_prefix('@').map_or((&scopes[scopes.len() - 1], name), |own| (&scopes[0], own));
        let slot = if own == "self" { Some(0) } else { scope.keys.get(own).copied() };
        let holds = |slot: usize| scope.tree.key(own).map_or(slots[slot].holds, |key| key.holds);
        slot.map(|slot| (slot, holds(slot)))
            .ok_or_else(|| format!("there is no key `{own}` on the blackboard of \"{}\"", scope.tree.name))
    }

    /// Returns the root's place. `call` is the node that calls it, with its path.
    fn tree(&mut self, tree: &'a Tree, call: Option<(&Node, u64)>, depth: usize) -> Option<usize> {
        let shares_all =
            call.and_then(|(node, _)| node.attribute("_autoremap")).is_some_and(|own| own == "true" || own == "1");
        let path = call.map_or(0, |(_, path)| path);
        let mut scope =
            Scope { tree, path, keys: HashMap::new(), shared: HashMap::new(), shares_all, seen: HashSet::new() };
        for key in &tree.keys {
            let place = || (Item::BoardKey(tree.id, key.id), format!("tree \"{}\", key \"{}\"", tree.name, key.name));
            let initial = Datum::parse(&key.initial, key.holds).unwrap_or_else(|| {
                self.report(
                    Severity::Error,
                    place(),
                    format!("it starts as \"{}\", which is not {}", key.initial, parser::in_words(key.holds)),
                );
                Datum::parse("", key.holds).unwrap_or_default()
            });
            let slot = self.slot(
                Slot { name: key.name.clone(), holds: key.holds, initial, scope: path },
                call.map(|(node, _)| node),
                shares_all,
            );
            if scope.keys.insert(key.name.clone(), slot).is_some() {
                self.report(Severity::Error, place(), "another key has the same name".into());
            }
        }
        self.program.boards.entry(tree.id).or_insert_with(|| scope.keys.clone());
        self.nodes.entry(tree.id).or_insert_with(|| tree.nodes.iter().map(|node| (node.id, &**node)).collect());
        self.scopes.push(scope);
        self.sensors(tree);
        let root =
            tree.root.and_then(|root| self.nodes[&tree.id].get(&root).copied()).map(|root| self.node(root, depth));
        if root.is_none() {
            let place = format!("tree \"{}\"", tree.name);
            self.report(Severity::Error, (Item::Tree(tree.id), place), "it has no nodes to run".into());
        }
        self.scopes.pop();
        root
    }

    /// The caller's key that a subtree's is mapped to, or else a new one.
    fn slot(&mut self, mut own: Slot, call: Option<&Node>, shares_all: bool) -> usize {
        let given = call.and_then(|node| {
            Some((node, node.attribute(&own.name).filter(|_| own.name != "name" && own.name != "ID")?))
        });
        let mapped = match given {
            Some((_, text)) => key_in(text, &own.name).map(|name| Self::key(&self.scopes, &self.program.slots, name)),
            None if shares_all && !own.name.starts_with('_') => self.shared(&own).map(Ok),
            None => None,
        };
        let cause = match (mapped, given) {
            (Some(Ok((slot, holds))), _)
                if holds == own.holds || holds == KeyType::Any || own.holds == KeyType::Any =>
            {
                return slot;
            }
            (Some(Ok((_, holds))), _) => Some(format!(
                "its key `{}` is {}, and is mapped to {}",
                own.name,
                parser::in_words(own.holds),
                parser::in_words(holds)
            )),
            (Some(Err(cause)), _) => Some(cause),
            (None, Some((_, text))) => match Datum::parse(text, own.holds) {
                Some(initial) => {
                    own.initial = initial;
                    None
                }
                None => {
                    Some(format!("its key `{}` is {}, and is given \"{text}\"", own.name, parser::in_words(own.holds)))
                }
            },
            (None, None) => None,
        };
        call.zip(cause).into_iter().for_each(|(node, cause)| self.fault(Severity::Error, node, cause));
        self.program.slots.push(own);
        self.program.slots.len() - 1
    }

    /// The key of the same name in the nearest caller that has one. If none has, the outermost that shares gets it.
    fn shared(&mut self, own: &Slot) -> Option<(usize, KeyType)> {
        let has = |scope: &Scope| scope.keys.get(&own.name).or(scope.shared.get(&own.name)).copied();
        let scope = self.scopes.iter_mut().rfind(|scope| has(scope).is_some() || !scope.shares_all)?;
        let slot = has(scope).unwrap_or_else(|| {
            self.program.slots.push(Slot { scope: scope.path, ..own.clone() });
            *scope.shared.entry(own.name.clone()).or_insert(self.program.slots.len() - 1)
        });
        Some((slot, self.program.slots[slot].holds))
    }

    fn sensors(&mut self, tree: &Tree) {
        for sensor in &tree.sensors {
            let key = |name: &str, wanted: KeyType| match Self::key(&self.scopes, &self.program.slots, name)? {
                (slot, holds) if holds == wanted || holds == KeyType::Any => Ok(slot),
                (_, holds) => Err(format!(
                    "it needs `{name}` to be {}, and that is {}",
                    parser::in_words(wanted),
                    parser::in_words(holds)
                )),
            };
            let written =
                key(&sensor.key, if sensor.kind == SensorKind::Position { KeyType::Vector } else { KeyType::Flag });
            let watched = if sensor.kind == SensorKind::Input { Ok(0) } else { key(&sensor.watches, KeyType::Actor) };
            match written.and_then(|key| Ok((key, watched?))) {
                Ok((key, watches)) => self.program.sensors.push(Wired { sensor: sensor.clone(), key, watches }),
                Err(cause) => self.report(
                    Severity::Error,
                    (
                        Item::Sensor(tree.id, sensor.id),
                        format!("tree \"{}\", sensor \"{}\"", tree.name, sensor.kind.label()),
                    ),
                    cause,
                ),
            }
        }
    }

    fn node(&mut self, node: &'a Node, depth: usize) -> usize {
        let (index, last) = (self.program.steps.len(), self.scopes.len() - 1);
        let Scope { tree, path, .. } = self.scopes[last];
        let (children, ports, script, guards, reads) = Default::default();
        let (kind, label, path) = (node.kind.as_str().into(), node.label().into(), path_of(path, node.id));
        let mut step = Step {
            index,
            tree: tree.id,
            node: node.id,
            kind,
            label,
            children,
            op: Op::Skip,
            path,
            ports,
            script,
            comparison: None,
            guards,
            reads,
        };
        self.program.steps.push(step.clone());
        let refusal = if !self.scopes[last].seen.insert(node.id) {
            Some("it lies under itself, or under two parents".into())
        } else if depth >= MOST_DEPTH {
            Some(format!("it lies more than {MOST_DEPTH} nodes deep"))
        } else {
            (index >= MOST_STEPS)
                .then(|| format!("with its subtrees laid out, the tree has more than {MOST_STEPS} nodes"))
        };
        match refusal {
            _ if node.disabled => {}
            Some(cause) => {
                step.op = Op::Fail;
                self.fault(Severity::Error, node, cause);
            }
            None => {
                step.children = self.children(node, path, depth).into();
                self.settle(node, &mut step);
            }
        }
        self.program.steps[index] = step;
        index
    }

    fn children(&mut self, node: &'a Node, path: u64, depth: usize) -> Vec<usize> {
        match self.behaviors.meaning(node) {
            Meaning::Call(Some(called)) if self.scopes.iter().any(|scope| scope.tree.id == called.id) => {
                self.fault(
                    Severity::Error,
                    node,
                    format!("it calls \"{}\", which is already being run: a tree cannot call itself", called.name),
                );
                Vec::new()
            }
            Meaning::Call(Some(called)) => self.tree(called, Some((node, path)), depth + 1).into_iter().collect(),
            _ => {
                let known = &self.nodes[&self.scopes[self.scopes.len() - 1].tree.id];
                let children: Vec<&Node> = node.children.iter().filter_map(|id| known.get(id).copied()).collect();
                if children.len() < node.children.len() {
                    self.fault(Severity::Error, node, "one of its children is missing".into());
                }
                children.into_iter().map(|child| self.node(child, depth + 1)).collect()
            }
        }
    }
}
