//! Commands on behaviour trees and their nodes.

use std::collections::HashSet;

use koma_authoring::prelude::*;
use koma_core::base::Label;
use koma_core::behavior::{Definition, PortType};
use koma_core::document::{Behaviors, Declared, Id, Item, Node, Tree};

use super::BehaviorPanel;
use super::add_node::AddNodeDialog;
use super::layout::TreeLayout;
use crate::services::EditorContext;
use crate::services::commands::{Command, open_tree};
use crate::session::edits::{self, NodeSlot};
use crate::session::{Session, node_text};
use crate::ui::{choices, texts, tr};

pub(crate) fn ask_for_node_at_selection(panel: &BehaviorPanel, context: &mut EditorContext) {
    ask_for_node(panel, context, edits::slot_for_node(&context.session), String::new());
}

pub(crate) fn unwrap_node(session: &mut Session) {
    edit_selected_node(session, label!("unwrap"), |behaviors, tree, node| behaviors.tree_mut(tree)?.unwrap_node(node));
}

pub(crate) fn extract_subtree(session: &mut Session) {
    edit_selected_node(session, label!("extract-a-subtree"), Behaviors::extract);
}

pub(crate) fn detach_node(session: &mut Session) {
    edit_selected_node(session, label!("disconnect"), |behaviors, tree, node| {
        behaviors.tree_mut(tree)?.detach(node);
        Some(node)
    });
}

pub(crate) fn make_root(session: &mut Session) {
    edit_selected_node(session, label!("set-as-root"), |behaviors, tree, node| {
        behaviors.tree_mut(tree)?.make_root(node);
        Some(node)
    });
}

pub(crate) fn toggle_disabled(session: &mut Session) {
    switch_nodes(session, label!("disable-nodes"), |node| &mut node.disabled);
}

pub(crate) fn toggle_folded(session: &mut Session) {
    switch_nodes(session, label!("collapse-nodes"), |node| &mut node.folded);
}

/// Opens the list of kinds of node, with some of a name already `typed`.
pub(super) fn ask_for_node(panel: &BehaviorPanel, context: &mut EditorContext, slot: NodeSlot, typed: String) {
    context.commands.push(Command::ShowBehavior);
    let egui = &context.services.egui;
    let area = panel.area(egui);
    let middle = area.unwrap_or(egui.content_rect()).center();
    let corner = egui.pointer_hover_pos().filter(|_| panel.is_pointed_at(egui)).unwrap_or(middle);
    let view = area.and(context.session.shown_tree()).and_then(|tree| panel.views.get(&tree.id)).copied();
    AddNodeDialog::open(context, slot, typed, corner, view);
}

pub(crate) fn wrap_node(panel: &BehaviorPanel, context: &mut EditorContext) {
    if let Some(node) = context.session.selected_node().map(|node| node.id) {
        ask_for_node(panel, context, NodeSlot::Around(node), String::new());
    }
}

pub(crate) fn find_node(panel: &mut BehaviorPanel, context: &mut EditorContext) {
    panel.starts_search = true;
    context.commands.push(Command::ShowBehavior);
}

/// The nodes that a search finds, in the tree's order.
pub(crate) fn nodes_matching(session: &Session, query: &str) -> Vec<Id<Node>> {
    let behaviors = &session.project().behaviors;
    let Some(tree) = session.shown_tree().filter(|_| !query.trim().is_empty()) else {
        return Vec::new();
    };
    let all: Vec<Id<Node>> = tree.root.into_iter().chain(tree.nodes.iter().map(|node| node.id)).collect();
    let fits = |node: &&Node| {
        let given: Vec<&str> = node.attributes.iter().map(|(_, text)| text.as_str()).collect();
        choices::matches(
            query,
            &format!("{} {} {} {}", node.kind, node_text::kind_label(behaviors, node), given.join(" "), node.comment),
        )
    };
    tree.branches(&all).into_iter().filter(fits).map(|node| node.id).collect()
}

/// Adds a tree, and gives it to the selected actor or scene if that has none.
pub(crate) fn new_tree(context: &mut EditorContext) {
    let scene = context.session.scene();
    let actor = context.session.selected_actor().and_then(|id| scene.actor(id)).filter(|actor| actor.tree.is_none());
    let is_the_scenes = context.session.selection() == Some(&Item::Scene) && scene.tree.is_none();
    let name = actor.map_or_else(|| tr!("tree"), |actor| actor.name.clone());
    let actor = actor.map(|actor| actor.id);
    let scene = scene.id;
    let tree = context.session.edit(label!("new-tree"), None, |project| {
        let tree = project.behaviors.add_tree(&name);
        if let Some(scene) = project.scene_mut(scene) {
            for owner in scene.actors.iter_mut().filter(|owner| Some(owner.id) == actor) {
                owner.tree = Some(tree);
            }
            scene.tree = scene.tree.or(Some(tree).filter(|_| is_the_scenes));
        }
        tree
    });
    open_tree(context, tree);
}

pub(crate) fn declare_node(session: &mut Session) {
    let mut declared = Declared::default();
    let known = &session.project().behaviors.declared;
    let mut names = (1..).map(|number| format!("Action{number}"));
    declared.name = names.find(|name| known.iter().all(|declaration| declaration.name != *name)).unwrap_or_default();
    let item = Item::Declared(declared.id);
    session.edit(label!("declare-a-node"), None, |project| project.behaviors.declared.push(declared.into()));
    session.select(Some(item));
}

pub(crate) fn tidy_tree(session: &mut Session) {
    session.edit_tree(label!("auto-layout"), None, |tree| {
        tree.tidy();
        Some(())
    });
}

/// `declares` declares its kind too. A loose node is put at `pointed`, which is a point of the layout.
pub(crate) fn add_node(
    context: &mut EditorContext,
    node: Node,
    slot: NodeSlot,
    declares: bool,
    pointed: Option<egui::Pos2>,
) {
    // A node that is of no use until something is typed for it gets the keyboard.
    if let Definition::BuiltIn(kind) = Definition::of(&context.session.project().behaviors, &node)
        && let Some(port) = kind.info().ports.first().filter(|port| node.attribute(port.name) == Some(port.default))
        && matches!(port.port_type, PortType::Condition | PortType::Script | PortType::Text)
    {
        texts::focus_named_text(&context.services.egui, &tr(port.label));
    }

    edits::edit_shown_tree(
        &mut context.session,
        if matches!(slot, NodeSlot::Around(_)) { label!("wrap-node") } else { label!("add-node") },
        |behaviors, tree| {
            if declares {
                let mut declared = Declared::default();
                declared.name.clone_from(&node.kind);
                behaviors.declared.push(declared.into());
            }
            let tree = behaviors.tree_mut(tree)?;
            let id = match slot {
                NodeSlot::Under(parent, before) => {
                    tree.node_mut(parent)?.folded = false;
                    tree.add(node, Some(parent), before)
                }
                NodeSlot::Around(inner) => tree.wrap(inner, node)?,
                NodeSlot::Loose => tree.add(node, None, None),
            };
            if let Some(point) = pointed.filter(|_| matches!(slot, NodeSlot::Loose) && tree.root != Some(id)) {
                TreeLayout::place(tree, id, point);
            }
            Some(vec![id])
        },
    );
}

pub(crate) fn attach_nodes(session: &mut Session, nodes: &[Id<Node>], parent: Id<Node>, before: Option<Id<Node>>) {
    let attached = session.edit_tree(label!("connect-nodes"), None, |tree| {
        let mut edited = tree.clone();
        for node in nodes {
            edited.attach(*node, parent, before)?;
        }
        edited.node_mut(parent)?.folded = false;
        *tree = edited;
        Some(())
    });
    if attached.is_none() {
        session.decline(label!("nothing-was-connected"), tr!("node-under-own-child"));
    }
}

/// Moves the selected node among its siblings.
pub(crate) fn move_node(session: &mut Session, by: isize) {
    let Some(id) = session.selected_node().map(|node| node.id) else { return };
    session.edit_tree(label!("reorder-nodes"), None, |tree| {
        let children = &mut tree.node_mut(tree.parent(id)?)?.children;
        let place = children.iter().position(|child| *child == id)?;
        let other = place.checked_add_signed(by).filter(|index| *index < children.len())?;
        children.swap(place, other);
        let both = [id, children[place]];
        for swapped in both {
            tree.node_mut(swapped)?.offset = glam::Vec2::ZERO;
        }
        Some(())
    });
}

/// Turns a switch of all the selected nodes the other way from the last one's.
fn switch_nodes(session: &mut Session, label: Label, switch: fn(&mut Node) -> &mut bool) {
    let Some(on) = session.selected_node().cloned().map(|mut node| !*switch(&mut node)) else { return };
    let selected: HashSet<Id<Node>> = session.selected_nodes().into_iter().collect();
    session.edit_tree(label, None, |tree| {
        for node in tree.nodes.iter_mut().filter(|node| selected.contains(&node.id)) {
            *switch(node) = on;
        }
        Some(())
    });
}

/// Gives `change` the selected node, and selects the one that it returns.
fn edit_selected_node(
    session: &mut Session,
    label: Label,
    change: impl FnOnce(&mut Behaviors, Id<Tree>, Id<Node>) -> Option<Id<Node>>,
) {
    let node = session.selected_node().map(|node| node.id);
    edits::edit_shown_tree(session, label, |behaviors, tree| Some(vec![change(behaviors, tree, node?)?]));
}

/// Duplicates the selected nodes. The copies go after the last of the originals.
pub(crate) fn duplicate_nodes(session: &mut Session) {
    let Some((copied, tree)) = edits::copy_nodes(session).zip(session.shown_tree()) else { return };
    let last = tree.tops(&session.selected_nodes()).pop();
    let parent = last.and_then(|last| tree.node(tree.parent(last)?));
    let after = |parent: &Node| parent.children.iter().copied().skip_while(|child| Some(*child) != last).nth(1);
    edits::paste_nodes(
        session,
        &copied,
        parent.map_or(NodeSlot::Loose, |parent| NodeSlot::Under(parent.id, after(parent))),
    );
}
