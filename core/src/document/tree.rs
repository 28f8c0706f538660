//! Behaviour trees as they are authored. Kinds and ports are BehaviorTree.CPP's texts, so nothing in its files is lost.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::field::fields;
use super::value::choice;
use super::{Id, Shared, Unit};

/// Names with their texts, in the order that they were written.
pub type Attributes = Vec<(String, String)>;

fields! {
    /// A behaviour tree, with its blackboard.
    pub struct Tree {
        /// The tree's unique id.
        id: Id<Tree> = Id::new(),
        /// The name by which other trees call it.
        name: String = String::new(),
        /// The keys of its blackboard.
        #[serde(skip_serializing_if = "super::field::is_default")]
        keys: Vec<BoardKey> = Vec::new(),
        /// What writes the world to those keys.
        #[serde(skip_serializing_if = "super::field::is_default")]
        sensors: Vec<Sensor> = Vec::new(),
        /// The attributes of its XML element that Koma does not read.
        #[serde(skip_serializing_if = "super::field::is_default")]
        attributes: Attributes = Vec::new(),
        /// The node that a tick starts at.
        root: Option<Id<Node>> = None,
        /// Its nodes, in no order. One that the root does not lead to is kept, and not run.
        nodes: Vec<Shared<Node>> = Vec::new(),
    }
}

fields! {
    /// One node of a tree.
    pub struct Node {
        /// The node's unique id.
        id: Id<Node> = Id::new(),
        /// The name of a built-in kind, a declared one or a tree.
        kind: String = String::new(),
        /// Its ports, its guards and its `name`. A port holds a value, or a blackboard key as `{key}`.
        #[serde(skip_serializing_if = "super::field::is_default")]
        attributes: Attributes = Vec::new(),
        /// The nodes under it, in the order in which they are run.
        #[serde(skip_serializing_if = "super::field::is_default")]
        children: Vec<Id<Node>> = Vec::new(),
        #[serde(skip_serializing_if = "super::field::is_default")]
        comment: String = String::new() => ("node-comment", Unit::Paragraph),
        #[serde(skip_serializing_if = "super::field::is_default")]
        disabled: bool = false => ("node-disabled"),
        /// The graph hides what is under it.
        #[serde(skip_serializing_if = "super::field::is_default")]
        folded: bool = false,
        /// How far it has been dragged from its tidy place, in points. What is under it goes along.
        #[serde(skip_serializing_if = "super::field::is_default")]
        offset: Vec2 = Vec2::ZERO,
        /// The tag that it had in XML, if it was written as `<Action ID="…">` and the like.
        #[serde(skip_serializing_if = "super::field::is_default")]
        spelling: Option<NodeRole> = None,
    }
}

choice! {
    /// The type of a blackboard's value.
    pub enum KeyType {
        Number "key-type-number",
        Flag "key-type-flag",
        Text "key-type-text",
        Vector "key-type-vector",
        Actor "key-type-actor",
        Any "key-type-any",
    }
}

fields! {
    /// One value of a tree's blackboard.
    pub struct BoardKey {
        /// The key's unique id.
        id: Id<BoardKey> = Id::new(),
        /// Its name in ports and expressions.
        name: String = String::new(),
        holds: KeyType = KeyType::Number => ("board-key-holds", Unit::Choice(KeyType::LABELS)),
        #[serde(skip_serializing_if = "super::field::is_default")]
        initial: String = String::new() => ("board-key-initial"),
    }
}

choice! {
    /// What a sensor measures.
    pub enum SensorKind {
        Position "sensor-kind-position",
        Range "sensor-kind-range",
        Sight "sensor-kind-sight",
        Zone "sensor-kind-zone",
        Input "sensor-kind-input",
    }
}

choice! {
    /// What a player can do, whatever keys a game gives them.
    pub enum Button {
        Move "button-move",
        Strike "button-strike",
        Confirm "button-confirm",
        Cancel "button-cancel",
    }
}

fields! {
    /// Writes something of the world to a key before each tick: a position to a vector, and all else to a flag.
    pub struct Sensor {
        /// The sensor's unique id.
        id: Id<Sensor> = Id::new(),
        kind: SensorKind = SensorKind::Range => ("sensor-kind", Unit::Choice(SensorKind::LABELS)),
        /// The key that it writes.
        key: String = String::new(),
        /// The key of the actor whom it watches.
        watches: String = "player".into(),
        reach: f32 = 3.0 => ("sensor-reach", Unit::Metres, 0.0..=1e5),
        angle: f32 = 100.0 => ("sensor-angle", Unit::Degrees, 0.0..=360.0),
        center: glam::Vec3 = glam::Vec3::ZERO => ("sensor-center", Unit::Metres, -1e5..=1e5),
        button: Button = Button::Confirm => ("sensor-button", Unit::Choice(Button::LABELS)),
    }
}

choice! {
    /// The part that a kind of node plays in a tree. The labels are the tags of BehaviorTree.CPP's XML.
    pub enum NodeRole {
        Action "node-role-action",
        Condition "node-role-condition",
        Control "node-role-control",
        Decorator "node-role-decorator",
        SubTree "node-role-sub-tree",
    }
}

fields! {
    /// A kind of node that a game provides, which trees can use before it exists.
    pub struct Declared {
        /// The kind's unique id.
        id: Id<Declared> = Id::new(),
        /// What its nodes have as their kind.
        name: String = String::new(),
        role: NodeRole = NodeRole::Action => ("declared-role", Unit::Choice(NodeRole::LABELS)),
        /// What its nodes are given, and what they write.
        #[serde(skip_serializing_if = "super::field::is_default")]
        ports: Vec<Port> = Vec::new(),
        /// The attributes of its XML element that Koma does not read.
        #[serde(skip_serializing_if = "super::field::is_default")]
        attributes: Attributes = Vec::new(),
        /// The children of its XML element that Koma does not read.
        #[serde(skip_serializing_if = "super::field::is_default")]
        extras: Vec<Element> = Vec::new(),
    }
}

choice! {
    /// Whether a node reads a port or writes it.
    pub enum PortDirection {
        Input "port-direction-input",
        Output "port-direction-output",
        InOut "port-direction-in-out",
        Bidirectional "port-direction-bidirectional",
    }
}

fields! {
    /// A parameter of a declared kind of node.
    pub struct Port {
        name: String = String::new() => ("port-name"),
        direction: PortDirection = PortDirection::Input => ("port-direction", Unit::Choice(PortDirection::LABELS)),
        #[serde(skip_serializing_if = "super::field::is_default")]
        help: String = String::new() => ("port-help"),
        /// Its other XML attributes, such as `type` and `default`.
        #[serde(skip_serializing_if = "super::field::is_default")]
        attributes: Attributes = Vec::new(),
    }
}

/// A piece of XML, kept as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Element {
    /// The element's name.
    pub tag: String,
    /// Its attributes, unescaped.
    pub attributes: Attributes,
    /// The text directly inside it.
    pub text: String,
    /// The elements directly inside it.
    pub children: Vec<Element>,
}

/// A name for a whole number, as one member of an enum is in a game's code. Every tree's scripts can use it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnumValue {
    /// Its name in scripts and in a switch's cases.
    pub name: String,
    /// The number that it stands for.
    pub value: i32,
}

fields! {
    /// Trees, and the kinds of node that they need from a game. A project has one, and so does a tree file.
    pub struct Behaviors {
        /// The trees, which call each other by name.
        #[serde(skip_serializing_if = "super::field::is_default")]
        trees: Vec<Shared<Tree>> = Vec::new(),
        /// The kinds of node that a game provides.
        #[serde(skip_serializing_if = "super::field::is_default")]
        declared: Vec<Shared<Declared>> = Vec::new(),
        /// The names that scripts use for numbers.
        #[serde(skip_serializing_if = "super::field::is_default")]
        enums: Vec<EnumValue> = Vec::new(),
        /// What the root of an XML file holds that Koma does not read, with the name of its main tree.
        #[serde(skip_serializing_if = "super::field::is_default")]
        attributes: Attributes = Vec::new(),
        /// The elements and comments of an XML file that Koma does not read.
        #[serde(skip_serializing_if = "super::field::is_default")]
        extras: Vec<Element> = Vec::new(),
    }
}

fields! {
    /// What the steered actor does in play mode.
    pub struct Controls {
        #[serde(skip_serializing_if = "super::field::is_default")]
        speed: f32 = 0.0 => ("controls-speed", Unit::None, 0.0..=100.0),
        strike: String = "sword-swing".into() => ("controls-strike"),
        lands_at: f32 = 0.6 => ("controls-lands-at", Unit::Seconds, 0.0..=60.0),
        reach: f32 = 1.8 => ("controls-reach", Unit::Metres, 0.0..=1e4),
        key: String = "hp".into() => ("controls-key"),
        amount: f32 = -20.0 => ("controls-amount", Unit::None, -1e9..=1e9),
    }
}

/// The text of the attribute of that name.
pub fn attribute<'a>(attributes: &'a Attributes, name: &str) -> Option<&'a str> {
    attributes.iter().find(|(key, _)| key == name).map(|(_, text)| text.as_str())
}

/// Sets an attribute, which keeps its place. `None` removes it.
pub fn set_attribute(attributes: &mut Attributes, name: &str, text: Option<&str>) {
    match (attributes.iter().position(|(key, _)| key == name), text) {
        (Some(at), Some(text)) => attributes[at].1 = text.into(),
        (Some(at), None) => _ = attributes.remove(at),
        (None, text) => attributes.extend(text.map(|text| (name.into(), text.into()))),
    }
}

impl Node {
    /// The attributes that name a node and the tree that it calls, and so cannot be ports.
    pub const RESERVED: [&str; 2] = ["name", "ID"];
    /// The attribute by which a call shares all its keys.
    pub const SHARES_ALL_KEYS: &str = "_autoremap";

    /// The text of a port, a guard or its name.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        attribute(&self.attributes, name)
    }

    /// Sets a port, a guard or its name. `None` removes it.
    pub fn set_attribute(&mut self, name: &str, text: Option<&str>) {
        set_attribute(&mut self.attributes, name, text);
    }

    /// Whether an attribute could be a port. Those that start with an underscore are guards and settings.
    pub fn is_port(attribute: &str) -> bool {
        !attribute.starts_with('_') && !Self::RESERVED.contains(&attribute)
    }

    /// The name and the text of each port that it gives.
    pub fn ports(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_str()))
            .filter(|(name, _)| Self::is_port(name))
    }

    /// The name of the tree that it calls, if it is a `SubTree` node.
    pub fn called_tree(&self) -> Option<&str> {
        self.attribute("ID").filter(|_| self.kind == NodeRole::SubTree.name())
    }

    /// Makes it a call to a tree.
    pub fn set_called_tree(&mut self, name: &str) {
        self.kind = NodeRole::SubTree.name().into();
        self.spelling = None;
        self.set_attribute("ID", Some(name));
    }

    /// Whether, as a call, it maps each key that it gives nothing to its own tree's key of the same name.
    pub fn shares_all_keys(&self) -> bool {
        matches!(self.attribute(Self::SHARES_ALL_KEYS), Some("true" | "1"))
    }

    /// Its own name, or else its kind's, or for a subtree that tree's.
    pub fn label(&self) -> &str {
        self.attribute("name").filter(|name| !name.is_empty()).or_else(|| self.called_tree()).unwrap_or(&self.kind)
    }
}

impl Port {
    /// The text of an attribute, such as `type` or `default`.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        attribute(&self.attributes, name)
    }

    /// Sets an attribute. `None` removes it.
    pub fn set_attribute(&mut self, name: &str, text: Option<&str>) {
        set_attribute(&mut self.attributes, name, text);
    }
}

impl Tree {
    /// A node by its id.
    pub fn node(&self, id: Id<Node>) -> Option<&Node> {
        self.nodes.iter().find(|node| node.id == id).map(|node| &**node)
    }

    /// A node to change.
    pub fn node_mut(&mut self, id: Id<Node>) -> Option<&mut Node> {
        self.nodes.iter_mut().find(|node| node.id == id).map(|node| &mut **node)
    }

    /// A key of the blackboard by its name.
    pub fn key(&self, name: &str) -> Option<&BoardKey> {
        self.keys.iter().find(|key| key.name == name)
    }

    /// What a key is declared to hold, which is anything for one that the tree lacks.
    pub fn key_type(&self, name: &str) -> KeyType {
        self.key(name).map_or(KeyType::Any, |key| key.holds)
    }
}

impl Behaviors {
    /// The attribute of a file's root that names the tree to run.
    pub const MAIN: &str = "main_tree_to_execute";

    /// A tree by its id.
    pub fn tree(&self, id: Id<Tree>) -> Option<&Tree> {
        self.trees.iter().find(|tree| tree.id == id).map(|tree| &**tree)
    }

    /// A tree to change.
    pub fn tree_mut(&mut self, id: Id<Tree>) -> Option<&mut Tree> {
        self.trees.iter_mut().find(|tree| tree.id == id).map(|tree| &mut **tree)
    }

    /// A tree by its exact name.
    pub fn tree_named(&self, name: &str) -> Option<&Tree> {
        self.trees.iter().find(|tree| tree.name == name).map(|tree| &**tree)
    }

    /// The number that the name of an enum value stands for.
    pub fn enum_value(&self, name: &str) -> Option<i32> {
        self.enums.iter().find(|known| known.name == name).map(|known| known.value)
    }

    /// The tree that a file says is to be run, or else its first.
    pub fn main_tree(&self) -> Option<&Tree> {
        attribute(&self.attributes, Self::MAIN)
            .and_then(|name| self.tree_named(name))
            .or(self.trees.first().map(|tree| &**tree))
    }

    /// Names the tree that a file says is to be run.
    pub fn set_main_tree(&mut self, name: &str) {
        set_attribute(&mut self.attributes, Self::MAIN, Some(name));
    }
}
