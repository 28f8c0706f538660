//! The built-in kinds of node, each described once: for the compiler, the editor, tooltips and the exported palette.

use std::ops::RangeInclusive;

use self::Family::*;
use self::Holds::*;
use super::program::Op;
use crate::document::{Behaviors, Declared, Node, NodeRole, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Composite,
    Decorator,
    /// A leaf that only reads.
    Check,
    Leaf,
}

/// What a port is given. All but scripts, keys and lists may also be a key, as `{key}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holds {
    Any,
    Number,
    Flag,
    Text,
    Actor,
    /// An actor or a vector.
    Place,
    Condition,
    Script,
    /// The name of a key that is written.
    Key,
    /// Lists, which are a kind's last port.
    Numbers,
    Places,
    /// Texts that name something.
    Result,
    Motion,
    Expression,
    Look,
    Effect,
    Scene,
    Button,
}

#[derive(Debug)]
pub struct PortKind {
    pub name: &'static str,
    /// In English.
    pub label: &'static str,
    pub holds: Holds,
    pub default: &'static str,
}

#[derive(Debug)]
pub struct Kind {
    /// As in XML.
    pub name: &'static str,
    /// In English.
    pub label: &'static str,
    pub rule: &'static str,
    pub family: Family,
    pub ports: &'static [PortKind],
    pub(super) op: Op,
}

const fn port(name: &'static str, label: &'static str, holds: Holds, default: &'static str) -> PortKind {
    PortKind { name, label, holds, default }
}

const fn kind(
    name: &'static str,
    label: &'static str,
    family: Family,
    op: Op,
    ports: &'static [PortKind],
    rule: &'static str,
) -> Kind {
    Kind { name, label, rule, family, ports, op }
}

/// What any node may have. The first four are checked before it is ticked, and the others run after.
pub const GUARDS: [PortKind; 8] = [
    port("_failureIf", "Fail if", Condition, ""),
    port("_successIf", "Succeed if", Condition, ""),
    port("_skipIf", "Skip if", Condition, ""),
    port("_while", "Only while", Condition, ""),
    port("_onSuccess", "On success", Script, ""),
    port("_onFailure", "On failure", Script, ""),
    port("_post", "On either", Script, ""),
    port("_onHalted", "On halt", Script, ""),
];

/// Those that BehaviorTree.CPP has too.
#[rustfmt::skip]
pub static STANDARD: &[Kind] = &[
    kind("ReactiveFallback", "Reactive selector", Composite, Op::ReactiveFallback, &[], "Tries its children from the first on every tick, until one does not fail. An earlier child takes over as soon as it can, and halts the one that was running."),
    kind("ReactiveSequence", "Reactive sequence", Composite, Op::ReactiveSequence, &[], "Runs its children from the first on every tick, until one does not succeed. Its conditions are checked again while its action runs."),
    kind("Sequence", "Sequence", Composite, Op::Sequence, &[], "Runs its children in order, and fails at the first that fails. It goes on from a running child without checking the earlier ones again."),
    kind("Fallback", "Selector", Composite, Op::Fallback, &[], "Tries its children in order, and succeeds at the first that succeeds. It goes on from a running child without trying the earlier ones again."),
    kind("SequenceWithMemory", "Sequence with memory", Composite, Op::SequenceWithMemory, &[], "A sequence that keeps its place when a child fails or it is halted, and starts at most one child in a tick."),
    kind("Parallel", "Parallel", Composite, Op::Parallel, &[port("success_count", "Successes", Number, "-1"), port("failure_count", "Failures", Number, "1")], "Runs all its children until enough have succeeded or failed, and halts the rest. A count of -1 means all."),
    kind("ParallelAll", "Parallel, to the end", Composite, Op::ParallelAll, &[port("max_failures", "Failures", Number, "1")], "Runs all its children to their ends, and fails if enough of them failed."),
    kind("IfThenElse", "If, then, else", Composite, Op::IfThenElse, &[], "Runs its second child if the first succeeds and its third if not, and stays with it while it runs."),
    kind("WhileDoElse", "While, do, else", Composite, Op::WhileDoElse, &[], "Checks its first child on every tick, and runs the second while that succeeds and the third while it fails."),
    kind("Switch2", "Switch of 2", Composite, Op::Switch, &[port("variable", "Value", Any, ""), port("case_1", "Case 1", Any, ""), port("case_2", "Case 2", Any, "")], "Runs the child whose case equals the value, or else the last. The running child is halted when the pick changes."),
    kind("Switch3", "Switch of 3", Composite, Op::Switch, &[port("variable", "Value", Any, ""), port("case_1", "Case 1", Any, ""), port("case_2", "Case 2", Any, ""), port("case_3", "Case 3", Any, "")], "Runs the child whose case equals the value, or else the last. The running child is halted when the pick changes."),
    kind("Switch4", "Switch of 4", Composite, Op::Switch, &[port("variable", "Value", Any, ""), port("case_1", "Case 1", Any, ""), port("case_2", "Case 2", Any, ""), port("case_3", "Case 3", Any, ""), port("case_4", "Case 4", Any, "")], "Runs the child whose case equals the value, or else the last. The running child is halted when the pick changes."),
    kind("Switch5", "Switch of 5", Composite, Op::Switch, &[port("variable", "Value", Any, ""), port("case_1", "Case 1", Any, ""), port("case_2", "Case 2", Any, ""), port("case_3", "Case 3", Any, ""), port("case_4", "Case 4", Any, ""), port("case_5", "Case 5", Any, "")], "Runs the child whose case equals the value, or else the last. The running child is halted when the pick changes."),
    kind("Switch6", "Switch of 6", Composite, Op::Switch, &[port("variable", "Value", Any, ""), port("case_1", "Case 1", Any, ""), port("case_2", "Case 2", Any, ""), port("case_3", "Case 3", Any, ""), port("case_4", "Case 4", Any, ""), port("case_5", "Case 5", Any, ""), port("case_6", "Case 6", Any, "")], "Runs the child whose case equals the value, or else the last. The running child is halted when the pick changes."),
    kind("Inverter", "Invert", Decorator, Op::Inverter, &[], "Exchanges success and failure."),
    kind("ForceSuccess", "Force success", Decorator, Op::ForceSuccess, &[], "Succeeds when its child ends, however it ends."),
    kind("ForceFailure", "Force failure", Decorator, Op::ForceFailure, &[], "Fails when its child ends, however it ends."),
    kind("Repeat", "Repeat", Decorator, Op::Repeat, &[port("num_cycles", "Times", Number, "3")], "Runs its child until it has succeeded so many times, and fails if it fails. -1 is for ever."),
    kind("RetryUntilSuccessful", "Retry", Decorator, Op::Retry, &[port("num_attempts", "Tries", Number, "3")], "Runs its child until it succeeds, up to so many tries. -1 is for ever."),
    kind("KeepRunningUntilFailure", "Keep running", Decorator, Op::KeepRunning, &[], "Starts its child again on the tick after it succeeds, until it fails."),
    kind("RunOnce", "Run once", Decorator, Op::RunOnce, &[port("then_skip", "Then skip", Flag, "true")], "Runs its child to its end once. After that it is skipped, or gives the same result again."),
    kind("Delay", "Delay", Decorator, Op::Delay, &[port("delay_msec", "Milliseconds", Number, "1000")], "Waits before it starts its child."),
    kind("Timeout", "Timeout", Decorator, Op::Timeout, &[port("msec", "Milliseconds", Number, "1000")], "Halts its child and fails if the child takes too long. Zero turns it off."),
    kind("Precondition", "Only if", Decorator, Op::Precondition, &[port("if", "If", Condition, "true"), port("else", "Else", Result, "FAILURE")], "Starts its child only if a condition holds, and otherwise gives a set result."),
    kind("SubTree", "Subtree", Leaf, Op::SubTree, &[], "Runs another tree on a blackboard of its own. Its keys can be given values, or mapped to this tree's."),
    kind("ScriptCondition", "Condition", Check, Op::Condition, &[port("code", "If", Condition, "true")], "Succeeds if a condition holds, such as distance(self, player) < 5 or hp < 0.5 * max_hp, and fails if not."),
    kind("Script", "Set", Leaf, Op::Script, &[port("code", "Code", Script, "")], "Sets keys and succeeds: alert := true; hp -= 10"),
    kind("SetBlackboard", "Set one key", Leaf, Op::SetKey, &[port("value", "Value", Any, ""), port("output_key", "Key", Key, "")], "Copies a value to a key, and succeeds."),
    kind("Sleep", "Sleep", Leaf, Op::Sleep, &[port("msec", "Milliseconds", Number, "1000")], "Runs for a time, and then succeeds."),
    kind("AlwaysSuccess", "Succeed", Leaf, Op::Succeed, &[], "Succeeds."),
    kind("AlwaysFailure", "Fail", Leaf, Op::Fail, &[], "Fails."),
];

/// Koma's own. A project that declares a kind of the same name gets its own instead.
#[rustfmt::skip]
pub static OWN: &[Kind] = &[
    kind("WeightedRandom", "Weighted random", Composite, Op::Random, &[port("weights", "Weights", Numbers, "")], "Picks one child by chance, and stays with it while it runs. A child with no weight has one."),
    kind("Cooldown", "Cooldown", Decorator, Op::Cooldown, &[port("seconds", "Seconds", Number, "2")], "Fails for a time after its child has succeeded or been halted, whether or not it is ticked meanwhile."),
    kind("Wait", "Wait", Leaf, Op::Wait, &[port("seconds", "Seconds", Number, "1")], "Runs for a time, and then succeeds."),
    kind("MoveTo", "Move to", Leaf, Op::World, &[port("target", "Goal", Place, "{player}"), port("within", "Within", Number, "1.2"), port("run", "At a run", Flag, "false")], "Goes towards an actor or a point, and succeeds once near enough."),
    kind("Flee", "Flee", Leaf, Op::World, &[port("from", "From", Place, "{player}"), port("distance", "Distance", Number, "8"), port("run", "At a run", Flag, "true")], "Runs away from an actor or a point, and succeeds once far enough."),
    kind("Patrol", "Patrol", Leaf, Op::World, &[port("run", "At a run", Flag, "false"), port("points", "Points", Places, "-2;0;-2 | 2;0;-2")], "Goes round some points for ever, starting with the nearest. Write them as x;y;z | x;y;z"),
    kind("Face", "Turn to", Leaf, Op::World, &[port("target", "Towards", Place, "{player}")], "Turns to an actor or a point, and succeeds once facing it."),
    kind("PlayMotion", "Play motion", Leaf, Op::World, &[port("motion", "Motion", Motion, "idle"), port("loop", "Loop", Flag, "true")], "Plays a motion to its end and succeeds, or loops it until it is halted."),
    kind("Hit", "Hit", Leaf, Op::World, &[port("target", "Target", Actor, "{player}"), port("motion", "Motion", Motion, "sword-swing"), port("at", "Lands after", Number, "0.6"), port("reach", "Reach", Number, "1.8"), port("key", "Changes", Text, "hp"), port("amount", "By", Number, "-10")], "Plays a motion. When the blow lands, a target within reach has a number on their own blackboard changed. Succeeds at the motion's end if it hit, and fails if it missed."),
    kind("Expression", "Expression", Leaf, Op::World, &[port("expression", "Expression", Expression, "angry"), port("weight", "Weight", Number, "1")], "Changes the face, and succeeds at once."),
    kind("LookAt", "Look at", Leaf, Op::World, &[port("target", "At", Place, "{player}")], "Looks at an actor or a point from now on, or with none at nothing. Succeeds at once."),
    kind("Say", "Say", Leaf, Op::World, &[port("text", "Text", Text, ""), port("seconds", "Seconds", Number, "0")], "Says a line, and succeeds at its end. At zero seconds it lasts as long as it takes to read."),
    kind("StatusLook", "Status look", Leaf, Op::World, &[port("look", "Look", Look, "frozen"), port("weight", "Weight", Number, "1")], "Sets how strongly a look shows, and succeeds at once."),
    kind("PlayEffect", "Play effect", Leaf, Op::World, &[port("effect", "Effect", Effect, "Hit spark"), port("on", "On", Place, "{self}"), port("bone", "Bone", Text, ""), port("target", "Target", Place, "")],
        "Starts an effect on an actor, on one of their bones or at a point, and succeeds at once. Its flying parts go to the target."),
    kind("PlayCutscene", "Play cutscene", Leaf, Op::World, &[port("scene", "Scene", Scene, "")], "Plays a scene of the project while the world stands still, and succeeds at its end."),
    kind("EmitEvent", "Emit event", Leaf, Op::World, &[port("event", "Event", Text, "")], "Tells the game of something, and succeeds at once."),
    kind("ShowHint", "Show hint", Leaf, Op::World, &[port("text", "Text", Text, "")], "Shows a hint until another takes its place. An empty one clears it. Succeeds at once."),
    kind("Highlight", "Highlight", Leaf, Op::World, &[port("target", "Who", Actor, "{player}")], "Makes an actor or a prop glow from now on, or with none, nothing. Succeeds at once."),
    kind("WaitForInput", "Wait for input", Leaf, Op::World, &[port("button", "Button", Button, "Confirm")], "Runs until the player presses a button, and then succeeds."),
];

/// What a node's kind stands for.
#[derive(Clone, Copy, Debug)]
pub enum Meaning<'a> {
    BuiltIn(&'static Kind),
    Declared(&'a Declared),
    /// `None` for a call to a tree that is missing.
    Call(Option<&'a Tree>),
    Unknown,
}

impl Behaviors {
    pub fn meaning(&self, node: &Node) -> Meaning<'_> {
        let declared = self.declared.iter().find(|own| own.name == node.kind && own.role != NodeRole::SubTree);
        match (declared, STANDARD.iter().chain(OWN).find(|own| own.name == node.kind)) {
            _ if node.kind == "SubTree" => Meaning::Call(node.attribute("ID").and_then(|name| self.tree_named(name))),
            (_, Some(kind)) if kind.family != Leaf && STANDARD.iter().any(|own| own.name == kind.name) => {
                Meaning::BuiltIn(kind)
            }
            (Some(declared), _) => Meaning::Declared(declared),
            (None, Some(kind)) => Meaning::BuiltIn(kind),
            (None, None) => self.tree_named(&node.kind).map_or(Meaning::Unknown, |tree| Meaning::Call(Some(tree))),
        }
    }

    pub fn family(&self, node: &Node) -> Family {
        let role = match self.meaning(node) {
            Meaning::BuiltIn(kind) => return kind.family,
            Meaning::Call(_) => return Leaf,
            Meaning::Declared(declared) => Some(declared.role),
            Meaning::Unknown => node.spelling,
        };
        match (role, node.children.len()) {
            (Some(NodeRole::Control), _) | (None, 1..) => Composite,
            (Some(NodeRole::Decorator), _) => Decorator,
            (Some(NodeRole::Condition), _) => Check,
            _ => Leaf,
        }
    }

    /// How many children a node must have.
    pub fn room(&self, node: &Node) -> RangeInclusive<usize> {
        match (self.meaning(node), self.family(node)) {
            (Meaning::BuiltIn(Kind { op: Op::IfThenElse | Op::WhileDoElse, .. }), _) => 2..=3,
            (Meaning::BuiltIn(Kind { op: Op::Switch, ports, .. }), _) => ports.len()..=ports.len(),
            (_, Composite) => 1..=usize::MAX,
            (_, Decorator) => 1..=1,
            (_, Check | Leaf) => 0..=0,
        }
    }

    /// A node of some kind, with its ports at their defaults.
    pub fn new_node(&self, kind: &str) -> Node {
        let mut node = Node { kind: kind.into(), ..Node::default() };
        let defaults: Vec<(&str, &str)> = match self.meaning(&node) {
            Meaning::BuiltIn(kind) => kind.ports.iter().map(|port| (port.name, port.default)).collect(),
            Meaning::Declared(own) => {
                own.ports.iter().filter_map(|port| Some((&*port.name, port.attribute("default")?))).collect()
            }
            Meaning::Call(Some(tree)) => vec![("ID", &tree.name)],
            _ => Vec::new(),
        };
        if matches!(self.meaning(&node), Meaning::Call(_)) {
            node.kind = "SubTree".into();
        }
        node.attributes = defaults.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
        node
    }

    /// What an attribute of a node is given.
    pub fn holds(&self, node: &Node, attribute: &str) -> Holds {
        let ports = if let Meaning::BuiltIn(kind) = self.meaning(node) { kind.ports } else { &[] };
        ports.iter().chain(&GUARDS).find(|port| port.name == attribute).map_or(Any, |port| port.holds)
    }
}
