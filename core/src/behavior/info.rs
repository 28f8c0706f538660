//! The description of a kind of node: for the compiler, the editor, tooltips and the exported palette.

use std::ops::RangeInclusive;

use super::NodeKind;
use crate::base::Label;
use crate::document::KeyType;

/// A node's role in the shape of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// It has several children.
    Composite,
    /// It has one child.
    Decorator,
    /// A leaf that only reads.
    Condition,
    /// Any other leaf.
    Leaf,
}

impl Family {
    /// Whether its nodes have children.
    pub fn has_children(self) -> bool {
        matches!(self, Self::Composite | Self::Decorator)
    }

    /// How many children its nodes have, unless their kind says otherwise.
    pub const fn child_limits(self) -> RangeInclusive<usize> {
        match self {
            Self::Composite => 1..=usize::MAX,
            Self::Decorator => 1..=1,
            Self::Condition | Self::Leaf => 0..=0,
        }
    }
}

/// What a port is given. All but scripts, keys and lists may also be given a key, as `{key}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PortType {
    /// A value of any type.
    Any,
    /// A number.
    Number,
    /// `true` or `false`.
    Flag,
    /// Free text.
    Text,
    /// A key that holds an actor.
    Actor,
    /// An actor or a vector.
    Place,
    /// An expression that gives a flag.
    Condition,
    /// Statements that set keys.
    Script,
    /// The name of a key that the node writes or watches.
    Key,
    /// The same for a key that it writes, if it is given one.
    Output,
    /// The name of a key on another actor's blackboard.
    TargetKey,
    /// A list of numbers. A list is a kind's last port.
    Numbers,
    /// A list of places.
    Places,
    /// A list of values of one type, or one key that holds such a list as a text.
    Queue(KeyType),
    /// One of [`super::Status::NAMES`].
    Status,
    /// The name of a motion.
    Motion,
    /// The name of a facial expression.
    Expression,
    /// The name of a look.
    Look,
    /// The name of a particle effect.
    Effect,
    /// The name of a scene.
    Scene,
    /// One of some names.
    Choice(&'static [&'static str]),
}

impl PortType {
    /// Whether it is a condition or a script.
    pub fn is_code(self) -> bool {
        matches!(self, Self::Condition | Self::Script)
    }

    /// For a list, the characters between its items, and the items' type.
    pub fn list(self) -> Option<(&'static [char], Self)> {
        match self {
            Self::Numbers => Some((&[';', ',', ' '], Self::Number)),
            Self::Places => Some((&['|', '\n'], Self::Place)),
            _ => None,
        }
    }

    /// The types of key that it can be given. A constant is read as the first.
    pub(super) fn key_types(self) -> &'static [KeyType] {
        match self {
            Self::Any | Self::Key | Self::Output => KeyType::ALL,
            Self::Number => &[KeyType::Number],
            Self::Flag => &[KeyType::Flag],
            Self::Actor => &[KeyType::Actor],
            Self::Place => &[KeyType::Vector, KeyType::Actor],
            _ => &[KeyType::Text],
        }
    }
}

/// A port of a built-in kind of node, or a guard.
#[derive(Debug)]
pub struct PortInfo {
    /// Its attribute's name in files.
    pub name: &'static str,
    /// Its name in the editor.
    pub label: Label,
    /// What it is given.
    pub port_type: PortType,
    /// Its text in a node that gives none.
    pub default: &'static str,
}

impl PortInfo {
    pub(super) const fn new(name: &'static str, label: Label, port_type: PortType, default: &'static str) -> Self {
        Self { name, label, port_type, default }
    }
}

/// The attributes that any node may have. The first four are checked before it is ticked, and the others run after.
pub const GUARDS: [PortInfo; 8] = [
    PortInfo::new("_failureIf", label!("port-label-fail-if"), PortType::Condition, ""),
    PortInfo::new("_successIf", label!("port-label-succeed-if"), PortType::Condition, ""),
    PortInfo::new("_skipIf", label!("port-label-skip-if"), PortType::Condition, ""),
    PortInfo::new("_while", label!("port-label-only-while"), PortType::Condition, ""),
    PortInfo::new("_onSuccess", label!("port-label-on-success"), PortType::Script, ""),
    PortInfo::new("_onFailure", label!("port-label-on-failure"), PortType::Script, ""),
    PortInfo::new("_post", label!("port-label-on-either"), PortType::Script, ""),
    PortInfo::new("_onHalted", label!("port-label-on-halt"), PortType::Script, ""),
];

/// What a node's icon stands for. The editor chooses the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// One thing after another.
    Sequence,
    /// The first thing that works.
    Selector,
    /// Several things at once.
    Parallel,
    /// A random choice.
    Chance,
    /// Doing something again.
    Loop,
    /// Time passing.
    Timer,
    /// Setting keys.
    Write,
    /// An actor moving.
    Movement,
    /// A blow.
    Attack,
    /// A facial expression.
    Face,
    /// Looking at something.
    Gaze,
    /// Words on the screen.
    Speech,
    /// A change in how someone is drawn.
    Glow,
    /// A scene.
    Cutscene,
    /// The player's controller.
    Input,
}

/// What the check for stuck and unreachable branches has to know of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flow {
    Plain,
    /// Each child must end before the next starts.
    InOrder,
    /// It goes round until its child fails.
    Loop,
    /// It succeeds after as many rounds as its first port says.
    Repeat,
    /// It fails after as many rounds as its first port says.
    Retry,
    /// It writes to the blackboard, which counts as doing something.
    SetsKeys,
}

/// The description of a built-in kind of node.
#[derive(Debug)]
pub struct NodeInfo {
    /// Its name in files, which is its tag in XML.
    pub name: &'static str,
    /// Its name in the editor.
    pub label: Label,
    /// What it does, for its tooltip.
    pub help: Label,
    /// Its role in the shape of a tree.
    pub family: Family,
    /// Its code reads them in this order.
    pub ports: &'static [PortInfo],
    /// How many children it must have.
    pub children: RangeInclusive<usize>,
    /// With none, it has its family's icon.
    pub symbol: Option<Symbol>,
    /// Whether BehaviorTree.CPP has it too. The others are declared in the XML that Koma writes.
    pub is_in_btcpp: bool,
    pub(super) flow: Flow,
}

/// What a kind's description starts from.
impl NodeInfo {
    pub(super) const COMPOSITE: Self = Self::of(Family::Composite);
    pub(super) const DECORATOR: Self = Self::of(Family::Decorator);
    pub(super) const CONDITION: Self = Self::of(Family::Condition);
    pub(super) const LEAF: Self = Self::of(Family::Leaf);

    const fn of(family: Family) -> Self {
        Self {
            name: "",
            label: label!("node-kind-unknown"),
            help: label!("node-kind-unknown"),
            family,
            ports: &[],
            children: family.child_limits(),
            symbol: None,
            is_in_btcpp: false,
            flow: Flow::Plain,
        }
    }
}

impl NodeKind {
    /// The kind that files call by a name. For a node in a project, ask [`super::Definition::of`].
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.info().name == name)
    }

    /// The kinds that Koma has and BehaviorTree.CPP lacks.
    pub fn extensions() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|kind| !kind.info().is_in_btcpp)
    }
}
