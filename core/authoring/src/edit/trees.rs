//! Operations on the nodes of a tree, and on a project's list of trees.

use std::collections::{HashMap, HashSet};

use easy_ext::ext;
use glam::Vec2;
use koma_core::behavior::{Definition, NodeKind};
use koma_core::document::{Behaviors, BoardKey, Declared, Id, Item, KeyType, Node, Tree};
use koma_core::expression::tokens;

use super::BehaviorsKeys;

/// Copied nodes, each with all that is under it, and the keys that they use.
#[derive(Clone, Debug)]
pub struct Branches {
    tops: Vec<Id<Node>>,
    nodes: Vec<Node>,
    keys: Vec<BoardKey>,
}

/// Changes a tree's nodes.
#[ext(TreeNodes)]
pub impl Tree {
    fn parent(&self, id: Id<Node>) -> Option<Id<Node>> {
        self.nodes.iter().find(|node| node.children.contains(&id)).map(|node| node.id)
    }

    /// Some nodes and all that is under them, parents first and each once.
    fn branches(&self, tops: &[Id<Node>]) -> Vec<&Node> {
        let mut unseen: HashMap<Id<Node>, &Node> = self.nodes.iter().map(|node| (node.id, &**node)).collect();
        let (mut waiting, mut found): (Vec<Id<Node>>, _) = (tops.iter().rev().copied().collect(), Vec::new());
        while let Some(id) = waiting.pop() {
            if let Some(node) = unseen.remove(&id) {
                waiting.extend(node.children.iter().rev());
                found.push(node);
            }
        }
        found
    }

    /// Those of some nodes that are not under another of them, in the tree's order.
    fn tops(&self, ids: &[Id<Node>]) -> Vec<Id<Node>> {
        let below: HashSet<Id<Node>> = self.branches(ids).iter().flat_map(|node| node.children.clone()).collect();
        let (chosen, all): (HashSet<_>, Vec<_>) =
            (ids.iter().collect(), self.root.iter().chain(ids).copied().collect());
        self.branches(&all).iter().map(|node| node.id).filter(|id| chosen.contains(id) && !below.contains(id)).collect()
    }

    /// Takes a node from its parent, or from being the root. It stays in the tree, loose.
    fn detach(&mut self, id: Id<Node>) {
        self.root.take_if(|root| *root == id);
        self.nodes
            .iter_mut()
            .filter(|node| node.children.contains(&id))
            .for_each(|node| node.children.retain(|own| *own != id));
    }

    /// Puts a node under a parent, before one of its children or else last. It is `None`, and does nothing, if the parent
    /// lies under the node. The root's place goes to the top of whatever it is put under.
    fn attach(&mut self, id: Id<Node>, parent: Id<Node>, before: Option<Id<Node>>) -> Option<()> {
        self.node(parent).filter(|_| self.branches(&[id]).iter().all(|own| own.id != parent))?;
        let was_root = self.root == Some(id);
        self.detach(id);
        let children = &mut self.node_mut(parent)?.children;
        children.insert(children.iter().position(|own| Some(*own) == before).unwrap_or(children.len()), id);
        self.node_mut(id)?.offset = Vec2::ZERO;
        if was_root {
            self.make_root(std::iter::successors(Some(parent), |own| self.parent(*own)).take(self.nodes.len()).last()?);
        }
        Some(())
    }

    /// The old root is left loose.
    fn make_root(&mut self, id: Id<Node>) {
        self.detach(id);
        self.root = Some(id);
        self.node_mut(id).into_iter().for_each(|node| node.offset = Vec2::ZERO);
    }

    /// With no parent it is loose, or the root of a tree that has none.
    fn add(&mut self, node: Node, parent: Option<Id<Node>>, before: Option<Id<Node>>) -> Id<Node> {
        let id = node.id;
        self.nodes.push(node.into());
        if parent.and_then(|parent| self.attach(id, parent, before)).is_none() && self.root.is_none() {
            self.make_root(id);
        }
        id
    }

    /// Puts a new node in the place of one, with that one under it.
    fn wrap(&mut self, id: Id<Node>, wrapper: Node) -> Option<Id<Node>> {
        let new = self.replace(id, Node { children: vec![id], ..wrapper })?;
        self.node_mut(id)?.offset = Vec2::ZERO;
        Some(new)
    }

    /// Removes some nodes with all that is under them.
    fn remove_branches(&mut self, tops: &[Id<Node>]) {
        let gone: HashSet<Id<Node>> = self.branches(tops).iter().map(|node| node.id).collect();
        self.root.take_if(|root| gone.contains(root));
        self.nodes.retain(|node| !gone.contains(&node.id));
        let parents = self.nodes.iter_mut().filter(|node| node.children.iter().any(|own| gone.contains(own)));
        parents.for_each(|node| node.children.retain(|own| !gone.contains(own)));
    }

    /// Removes a node that has one child, which takes its place.
    fn unwrap_node(&mut self, id: Id<Node>) -> Option<Id<Node>> {
        let &[child] = &self.node(id)?.children[..] else { return None };
        let own = self.node(child).filter(|_| child != id)?.clone();
        self.nodes.retain(|node| node.id != child);
        self.replace(id, own)?;
        self.nodes.retain(|node| node.id != id);
        Some(child)
    }

    fn tidy(&mut self) {
        self.nodes.iter_mut().filter(|node| node.offset != Vec2::ZERO).for_each(|node| node.offset = Vec2::ZERO);
    }

    /// Adds copies, with any keys that the tree lacks, and returns their tops. See [`Self::add`] for where they go.
    fn paste(&mut self, copied: &Branches, parent: Option<Id<Node>>, before: Option<Id<Node>>) -> Vec<Id<Node>> {
        let ids: HashMap<Id<Node>, Id<Node>> = copied.nodes.iter().map(|node| (node.id, Id::new())).collect();
        for node in &copied.nodes {
            let children = node.children.iter().filter_map(|own| ids.get(own).copied()).collect();
            let copy = Node { id: ids[&node.id], children, ..node.clone() };
            if copied.tops.contains(&node.id) {
                _ = self.add(copy, parent, before)
            } else {
                self.nodes.push(copy.into())
            }
        }
        let lacking: Vec<BoardKey> = copied.keys.iter().filter(|key| self.key(&key.name).is_none()).cloned().collect();
        self.keys.extend(lacking.into_iter().map(|key| BoardKey { id: Id::new(), ..key }));
        copied.tops.iter().map(|top| ids[top]).collect()
    }
}

#[ext]
impl Tree {
    /// The old node is left loose.
    fn replace(&mut self, id: Id<Node>, new: Node) -> Option<Id<Node>> {
        let (offset, new_id) = (self.node(id)?.offset, new.id);
        let places =
            self.nodes.iter_mut().filter(|node| node.children.contains(&id)).flat_map(|node| &mut node.children);
        places.chain(&mut self.root).filter(|own| **own == id).for_each(|own| *own = new_id);
        self.nodes.push(Node { offset, ..new }.into());
        Some(new_id)
    }
}

/// Changes a project's list of trees.
#[ext(BehaviorsTrees)]
pub impl Behaviors {
    /// A tree with a reactive selector at its top, and a key for the player.
    fn add_tree(&mut self, stem: &str) -> Id<Tree> {
        let player =
            BoardKey { name: "player".into(), holds: KeyType::Actor, initial: "player".into(), ..BoardKey::default() };
        let mut tree = Tree { name: self.free_name(stem), keys: vec![player], ..Tree::default() };
        tree.add(NodeKind::ReactiveFallback.new_node(), None, None);
        let id = tree.id;
        self.trees.push(tree.into());
        id
    }

    /// Calls to it follow. A name that is empty or taken is refused.
    fn rename_tree(&mut self, id: Id<Tree>, name: &str) -> Option<()> {
        let (old, name) = (
            self.tree(id)?.name.clone(),
            Some(name.trim()).filter(|own| !own.is_empty() && self.tree_named(own).is_none())?,
        );
        let before = self.clone();
        let calls =
            |node: &Node| matches!(Definition::of(&before, node), Definition::Call(Some(tree)) if tree.id == id);
        for tree in self.trees.iter_mut().filter(|tree| tree.nodes.iter().any(|node| calls(node))) {
            for node in tree.nodes.iter_mut().filter(|node| calls(node)) {
                node.set_called_tree(name);
            }
        }
        self.declared.iter_mut().filter(|own| own.name == old).for_each(|own| own.name = name.into());
        self.attributes
            .iter_mut()
            .filter(|own| own.0 == Self::MAIN && own.1 == old)
            .for_each(|own| own.1 = name.into());
        self.tree_mut(id).map(|tree| tree.name = name.into())
    }

    /// Nodes of that kind follow. A name that is empty, or that another kind has, is refused.
    fn rename_declared(&mut self, id: Id<Declared>, name: &str) -> Option<()> {
        let name = name.trim();
        let probe = Node { kind: name.into(), ..Node::default() };
        let is_free = !name.is_empty() && matches!(Definition::of(self, &probe), Definition::Unknown);
        let old =
            std::mem::replace(&mut self.declared.iter_mut().find(|own| is_free && own.id == id)?.name, name.into());
        self.nodes_of_kind(&old).for_each(|node| node.kind = name.into());
        Some(())
    }

    /// What its nodes give it follows. A name that XML or the kind has no room for is refused.
    fn rename_port(&mut self, id: Id<Declared>, port: usize, name: &str) -> Option<()> {
        let (name, declared) = (name.trim(), self.declared.iter_mut().find(|own| own.id == id)?);
        let is_taken = declared.ports.iter().map(|own| own.name.as_str()).chain(Node::RESERVED).any(|own| own == name);
        let is_fit = !is_taken && tokens::is_a_name(name) && !name.starts_with('_');
        let (kind, port) = (declared.name.clone(), declared.ports.get_mut(port).filter(|_| is_fit)?);
        let old = std::mem::replace(&mut port.name, name.into());
        for node in self.nodes_of_kind(&kind) {
            if let Some(text) = node.attribute(&old).map(|own| own.replace("{=}", &format!("{{{old}}}"))) {
                node.set_attribute(&old, None);
                node.set_attribute(name, Some(&text));
            }
        }
        Some(())
    }

    fn copy_branches(&self, tree: Id<Tree>, ids: &[Id<Node>]) -> Option<Branches> {
        let tree = self.tree(tree)?;
        let tops = Some(tree.tops(ids)).filter(|own| !own.is_empty())?;
        let nodes: Vec<Node> = tree.branches(&tops).into_iter().cloned().collect();
        let used: HashSet<String> = nodes.iter().flat_map(|node| self.keys_used_by(node)).collect();
        Some(Branches { tops, nodes, keys: tree.keys.iter().filter(|key| used.contains(&key.name)).cloned().collect() })
    }

    /// Moves a branch to a new tree, and leaves a call that maps each key that it uses. Returns the call.
    fn extract(&mut self, from: Id<Tree>, id: Id<Node>) -> Option<Id<Node>> {
        let (branch, label) = (
            self.copy_branches(from, &[id])?,
            self.tree(from)?.node(id)?.attribute("name").filter(|own| !own.is_empty()),
        );
        let mut tree = Tree { name: self.free_name(label.unwrap_or("Subtree")), ..Tree::default() };
        tree.paste(&branch, None, None);
        let mut call = Node::default();
        call.set_called_tree(&tree.name);
        // A key whose name a call has another use for can only be shared with all the others.
        for key in &tree.keys {
            if Node::RESERVED.contains(&key.name.as_str()) {
                call.set_attribute(Node::SHARES_ALL_KEYS, Some("true"))
            } else {
                call.set_attribute(&key.name, Some(&format!("{{{}}}", key.name)))
            }
        }
        self.trees.push(tree.into());
        let from = self.tree_mut(from)?;
        let call = from.replace(id, call)?;
        from.remove_branches(&[id]);
        Some(call)
    }

    /// The kinds that another file declares, and that these trees use as Koma's own.
    fn clashes(&self, other: &Self) -> Vec<String> {
        let nodes = || self.trees.iter().flat_map(|own| &own.nodes);
        let is_used = |name: &String| {
            nodes().any(|own| own.kind == *name && matches!(Definition::of(self, own), Definition::BuiltIn(_)))
        };
        other.declared.iter().map(|own| own.name.clone()).filter(is_used).collect()
    }

    /// Adds another file's trees, and its kinds apart from any [`Self::clashes`]. A tree whose name is taken is numbered.
    /// Returns its main tree.
    fn import(&mut self, mut other: Self) -> Option<Id<Tree>> {
        let clashes = self.clashes(&other);
        other.declared.retain(|own| !clashes.contains(&own.name));
        for (id, name) in other.trees.iter().map(|tree| (tree.id, tree.name.clone())).collect::<Vec<_>>() {
            let mut names =
                (2..).map(|number| format!("{name} {number}")).take_while(|_| self.tree_named(&name).is_some());
            names
                .find(|own| self.tree_named(own).or(other.tree_named(own)).is_none())
                .into_iter()
                .for_each(|own| _ = other.rename_tree(id, &own));
        }
        other.trees.iter_mut().for_each(|tree| tree.id = Id::new());
        other.declared.retain(|own| self.declared.iter().all(|known| known.name != own.name));
        other.declared.iter_mut().for_each(|own| own.id = Id::new());
        other.extras.retain(|own| !self.extras.contains(own));
        let main = other.main_tree().map(|tree| tree.id);
        self.trees.extend(other.trees);
        self.declared.extend(other.declared);
        self.extras.extend(other.extras);
        self.attributes.extend(
            other
                .attributes
                .into_iter()
                .filter(|own| self.attributes.iter().all(|known| known.0 != own.0))
                .collect::<Vec<_>>(),
        );
        main
    }
}

#[ext(BehaviorsTreesInternal)]
pub(super) impl Behaviors {
    /// `stem`, or that with the first number that makes it no tree's name.
    fn free_name(&self, stem: &str) -> String {
        let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem} {number}")));
        names.find(|name| self.tree_named(name).is_none()).unwrap_or_default()
    }

    fn nodes_of_kind(&mut self, kind: &str) -> impl Iterator<Item = &mut Node> {
        let nodes = self.trees.iter_mut().flat_map(|tree| &mut tree.nodes);
        nodes.filter(move |node| node.kind == kind).map(|node| &mut **node)
    }

    fn remove(&mut self, item: &Item) {
        match (item, item.tree().and_then(|tree| self.tree_mut(tree))) {
            (Item::Node(_, id), Some(tree)) => tree.remove_branches(&[*id]),
            (Item::BoardKey(_, id), Some(tree)) => tree.keys.retain(|own| own.id != *id),
            (Item::Sensor(_, id), Some(tree)) => tree.sensors.retain(|own| own.id != *id),
            (Item::Tree(id), _) => self.trees.retain(|own| own.id != *id),
            (Item::Declared(id), _) => self.declared.retain(|own| own.id != *id),
            _ => {}
        }
    }
}
