//! Copies, pastes and deletes the nodes of the tree on show.

use koma_authoring::edit::CopiedNodes;
use koma_authoring::prelude::*;
use koma_core::base::Label;
use koma_core::behavior::child_limits;
use koma_core::document::{Behaviors, Id, Node, Tree};

use crate::session::Session;

/// Where a new node goes.
#[derive(Clone, Copy)]
pub(crate) enum NodeSlot {
    /// Under a parent: before one of its children, or else last.
    Under(Id<Node>, Option<Id<Node>>),
    /// Above a node, in its place.
    Around(Id<Node>),
    Loose,
}

/// Under the selected node or the root if that has room, or else after it or after the nearest above it that has.
pub(crate) fn slot_for_node(session: &Session) -> NodeSlot {
    let behaviors = &session.project().behaviors;
    let Some(tree) = session.shown_tree() else { return NodeSlot::Loose };
    let start = session.selected_node().map(|node| node.id).or(tree.root);
    let ancestors = std::iter::successors(start, |id| tree.parent(*id)).take(tree.nodes.len());
    let mut below = None;
    for node in ancestors.filter_map(|id| tree.node(id)) {
        if node.children.len() < *child_limits(behaviors, node).end() {
            return NodeSlot::Under(
                node.id,
                node.children.iter().copied().skip_while(|child| Some(*child) != below).nth(1),
            );
        }
        below = Some(node.id);
    }
    NodeSlot::Loose
}

/// Edits the tree on show, and selects the nodes that `change` returns.
pub(crate) fn edit_shown_tree(
    session: &mut Session,
    label: Label,
    change: impl FnOnce(&mut Behaviors, Id<Tree>) -> Option<Vec<Id<Node>>>,
) {
    let Some(tree) = session.shown_tree().map(|tree| tree.id) else { return };
    let nodes = session.edit(label, None, |project| change(&mut project.behaviors, tree));
    if let Some(nodes) = nodes {
        session.select_nodes(tree, nodes);
    }
}

pub(crate) fn copy_nodes(session: &Session) -> Option<CopiedNodes> {
    session.project().behaviors.copy_branches(session.shown_tree()?.id, &session.selected_nodes())
}

pub(crate) fn paste_nodes(session: &mut Session, copied: &CopiedNodes, slot: NodeSlot) {
    let (parent, before) =
        if let NodeSlot::Under(parent, before) = slot { (Some(parent), before) } else { (None, None) };
    edit_shown_tree(session, label!("paste"), |behaviors, tree| {
        Some(behaviors.tree_mut(tree)?.paste(copied, parent, before))
    });
}

/// Deletes the selected nodes. Their parent is selected, so that typing can go on there.
pub(crate) fn delete_nodes(session: &mut Session) {
    let selected = session.selected_nodes();
    edit_shown_tree(session, label!("delete"), |behaviors, tree| {
        let tree = behaviors.tree_mut(tree)?;
        let parent = tree.tops(&selected).first().and_then(|top| tree.parent(*top));
        tree.remove_branches(&selected);
        Some(parent.into_iter().collect())
    });
}
