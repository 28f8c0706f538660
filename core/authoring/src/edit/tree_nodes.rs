//! Operations on the nodes of one tree.

use std::collections::{HashMap, HashSet};

use easy_ext::ext;
use glam::Vec2;
use koma_core::document::{BoardKey, Id, Node, Tree};

/// Copied nodes, each with all that is under it, and the keys that they use.
#[derive(Clone, Debug)]
pub struct CopiedNodes {
    pub(super) tops: Vec<Id<Node>>,
    pub(super) nodes: Vec<Node>,
    pub(super) keys: Vec<BoardKey>,
}

/// Changes a tree's nodes.
#[ext(TreeNodes)]
pub impl Tree {
    /// The node that has this one among its children.
    fn parent(&self, id: Id<Node>) -> Option<Id<Node>> {
        self.nodes.iter().find(|node| node.children.contains(&id)).map(|node| node.id)
    }

    /// Some nodes and all that is under them, parents first and each once.
    fn branches(&self, tops: &[Id<Node>]) -> Vec<&Node> {
        let mut unseen: HashMap<Id<Node>, &Node> = self.nodes.iter().map(|node| (node.id, &**node)).collect();
        let mut waiting: Vec<Id<Node>> = tops.iter().rev().copied().collect();
        let mut found = Vec::new();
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
        let chosen: HashSet<_> = ids.iter().collect();
        let all: Vec<_> = self.root.iter().chain(ids).copied().collect();
        self.branches(&all).iter().map(|node| node.id).filter(|id| chosen.contains(id) && !below.contains(id)).collect()
    }

    /// Takes a node from its parent, or from being the root. It stays in the tree, loose.
    fn detach(&mut self, id: Id<Node>) {
        self.root.take_if(|root| *root == id);
        for node in self.nodes.iter_mut().filter(|node| node.children.contains(&id)) {
            node.children.retain(|child| *child != id);
        }
    }

    /// Puts a node under a parent, before one of its children or else last. It is `None`, and does nothing, if the parent
    /// lies under the node. The root's place goes to the top of whatever it is put under.
    fn attach(&mut self, id: Id<Node>, parent: Id<Node>, before: Option<Id<Node>>) -> Option<()> {
        self.node(parent).filter(|_| self.branches(&[id]).iter().all(|node| node.id != parent))?;
        let was_root = self.root == Some(id);
        self.detach(id);
        let children = &mut self.node_mut(parent)?.children;
        children.insert(children.iter().position(|child| Some(*child) == before).unwrap_or(children.len()), id);
        self.node_mut(id)?.offset = Vec2::ZERO;
        if was_root {
            self.make_root(
                std::iter::successors(Some(parent), |node| self.parent(*node)).take(self.nodes.len()).last()?,
            );
        }
        Some(())
    }

    /// Makes a node the root. The old root is left loose.
    fn make_root(&mut self, id: Id<Node>) {
        self.detach(id);
        self.root = Some(id);
        if let Some(node) = self.node_mut(id) {
            node.offset = Vec2::ZERO;
        }
    }

    /// Adds a node, as [`Self::attach`] places it. With no parent it is loose, or the root of a tree that has none.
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
        let new = replace_node(self, id, Node { children: vec![id], ..wrapper })?;
        self.node_mut(id)?.offset = Vec2::ZERO;
        Some(new)
    }

    /// Removes some nodes with all that is under them.
    fn remove_branches(&mut self, tops: &[Id<Node>]) {
        let gone: HashSet<Id<Node>> = self.branches(tops).iter().map(|node| node.id).collect();
        self.root.take_if(|root| gone.contains(root));
        self.nodes.retain(|node| !gone.contains(&node.id));
        let parents = self.nodes.iter_mut().filter(|node| node.children.iter().any(|child| gone.contains(child)));
        for node in parents {
            node.children.retain(|child| !gone.contains(child));
        }
    }

    /// Removes a node that has one child, which takes its place.
    fn unwrap_node(&mut self, id: Id<Node>) -> Option<Id<Node>> {
        let &[child] = &self.node(id)?.children[..] else { return None };
        let heir = self.node(child).filter(|_| child != id)?.clone();
        self.nodes.retain(|node| node.id != child);
        replace_node(self, id, heir)?;
        self.nodes.retain(|node| node.id != id);
        Some(child)
    }

    /// Puts every node back in its automatic place in the graph.
    fn tidy(&mut self) {
        for node in self.nodes.iter_mut().filter(|node| node.offset != Vec2::ZERO) {
            node.offset = Vec2::ZERO;
        }
    }

    /// Adds copies, with any keys that the tree lacks, and returns their tops. See [`Self::add`] for where they go.
    fn paste(&mut self, copied: &CopiedNodes, parent: Option<Id<Node>>, before: Option<Id<Node>>) -> Vec<Id<Node>> {
        let ids: HashMap<Id<Node>, Id<Node>> = copied.nodes.iter().map(|node| (node.id, Id::new())).collect();
        for node in &copied.nodes {
            let children = node.children.iter().filter_map(|child| ids.get(child).copied()).collect();
            let copy = Node { id: ids[&node.id], children, ..node.clone() };
            if copied.tops.contains(&node.id) {
                self.add(copy, parent, before);
            } else {
                self.nodes.push(copy.into());
            }
        }
        let lacking: Vec<BoardKey> = copied.keys.iter().filter(|key| self.key(&key.name).is_none()).cloned().collect();
        self.keys.extend(lacking.into_iter().map(|key| BoardKey { id: Id::new(), ..key }));
        copied.tops.iter().map(|top| ids[top]).collect()
    }
}

/// Puts a new node in the place of one. The old node is left loose.
pub(super) fn replace_node(tree: &mut Tree, id: Id<Node>, new: Node) -> Option<Id<Node>> {
    let offset = tree.node(id)?.offset;
    let new_id = new.id;
    let places = tree.nodes.iter_mut().filter(|node| node.children.contains(&id)).flat_map(|node| &mut node.children);
    for place in places.chain(&mut tree.root).filter(|place| **place == id) {
        *place = new_id;
    }
    tree.nodes.push(Node { offset, ..new }.into());
    Some(new_id)
}
