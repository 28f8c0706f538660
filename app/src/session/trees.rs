//! The behaviour tree on show, and its selected nodes.

use std::collections::HashSet;

use koma_core::base::Label;
use koma_core::document::{Id, Item, Node, Tree};

use super::Session;

impl Session {
    /// The tree on show.
    pub(crate) fn shown_tree(&self) -> Option<&Tree> {
        let behaviors = &self.project().behaviors;
        self.selected_tree().or(self.last_tree).and_then(|id| behaviors.tree(id)).or(behaviors.main_tree())
    }

    /// The tree of the selected node, or of the selected actor.
    pub(crate) fn selected_tree(&self) -> Option<Id<Tree>> {
        match self.selection()? {
            Item::Actor(actor) => self.scene().actor(*actor)?.tree,
            other => other.tree(),
        }
    }

    pub(crate) fn selected_nodes(&self) -> Vec<Id<Node>> {
        let selected = self.selected().iter();
        selected.filter_map(|item| if let Item::Node(_, node) = item { Some(*node) } else { None }).collect()
    }

    /// The node that was selected last.
    pub(crate) fn selected_node(&self) -> Option<&Node> {
        let Item::Node(tree, node) = self.selection()? else { return None };
        self.project().behaviors.tree(*tree)?.node(*node)
    }

    pub(crate) fn select_nodes(&mut self, tree: Id<Tree>, mut nodes: Vec<Id<Node>>) {
        let mut seen = HashSet::new();
        nodes.retain(|node| seen.insert(*node));
        if nodes.is_empty() {
            self.select([Item::Tree(tree)]);
        } else {
            self.select(nodes.into_iter().map(|node| Item::Node(tree, node)));
        }
    }

    pub(crate) fn edit_tree<T>(
        &mut self,
        label: Label,
        gesture: Option<egui::Id>,
        change: impl FnOnce(&mut Tree) -> Option<T>,
    ) -> Option<T> {
        let tree = self.shown_tree()?.id;
        self.edit(label, gesture, |project| change(project.behaviors.tree_mut(tree)?))
    }

    /// Has the selection's tree stay on show when something else is selected.
    pub(crate) fn remember_shown_tree(&mut self) {
        self.last_tree = self.selected_tree().or(self.last_tree);
    }
}
