//! Commands on behaviour trees and their nodes.

use std::collections::HashSet;

use koma_authoring::edit::Branches;
use koma_authoring::prelude::*;
use koma_core::behavior::catalog::{Holds, Meaning};
use koma_core::document::{Actor, Behaviors, Declared, Id, Item, Node, Tree};

use super::Editor;
use super::dialogs::Dialog;
use super::layout::Tab;
use super::notices::Notice;
use crate::panels::behavior::adding::{Adder, Spot};
use crate::panels::behavior::sheet::Sheet;
use crate::panels::behavior::wording;
use crate::ui::finder::Finder;
use crate::ui::{choices, texts, tr};

impl Editor {
    /// The tree on show.
    pub(crate) fn tree(&self) -> Option<&Tree> {
        let behaviors = &self.session.project().behaviors;
        self.tree_in_hand().or(self.graph.tree).and_then(|own| behaviors.tree(own)).or(behaviors.main_tree())
    }

    /// That of the selected node, or of the selected actor.
    pub(super) fn tree_in_hand(&self) -> Option<Id<Tree>> {
        match self.session.selection()? {
            Item::Actor(actor) => self.session.scene().actor(*actor)?.tree,
            other => other.tree(),
        }
    }

    pub(crate) fn selected_nodes(&self) -> Vec<Id<Node>> {
        let selected = self.session.selected().iter();
        selected.filter_map(|item| if let Item::Node(_, node) = item { Some(*node) } else { None }).collect()
    }

    /// The node that was selected last.
    pub(super) fn node_in_hand(&self) -> Option<&Node> {
        let Item::Node(tree, node) = self.session.selection()? else { return None };
        self.session.project().behaviors.tree(*tree)?.node(*node)
    }

    pub(crate) fn select_nodes(&mut self, tree: Id<Tree>, mut nodes: Vec<Id<Node>>) {
        let mut seen = HashSet::new();
        nodes.retain(|own| seen.insert(*own));
        let otherwise = nodes.is_empty().then_some(Item::Tree(tree));
        self.session.select(nodes.into_iter().map(|node| Item::Node(tree, node)).chain(otherwise));
    }

    /// In the tree's order.
    pub(crate) fn nodes_matching(&self, query: &str) -> Vec<Id<Node>> {
        let (behaviors, Some(tree)) =
            (&self.session.project().behaviors, self.tree().filter(|_| !query.trim().is_empty()))
        else {
            return Vec::new();
        };
        let all: Vec<Id<Node>> = tree.root.into_iter().chain(tree.nodes.iter().map(|node| node.id)).collect();
        let fits = |node: &&Node| {
            let given: Vec<&str> = node.attributes.iter().map(|(_, text)| text.as_str()).collect();
            choices::matches(
                query,
                &format!("{} {} {} {}", node.kind, wording::kind_label(behaviors, node), given.join(" "), node.comment),
            )
        };
        tree.branches(&all).into_iter().filter(fits).map(|node| node.id).collect()
    }

    pub(crate) fn edit_tree<T>(
        &mut self,
        label: &'static str,
        gesture: Option<egui::Id>,
        change: impl FnOnce(&mut Tree) -> Option<T>,
    ) -> Option<T> {
        let tree = self.tree()?.id;
        self.session.edit(label, gesture, |project| change(project.behaviors.tree_mut(tree)?))
    }

    /// Edits the tree on show, and selects the nodes that `change` returns.
    fn reshape(&mut self, label: &'static str, change: impl FnOnce(&mut Behaviors, Id<Tree>) -> Option<Vec<Id<Node>>>) {
        let Some(tree) = self.tree().map(|own| own.id) else { return };
        let nodes = self.session.edit(label, None, |project| change(&mut project.behaviors, tree));
        nodes.into_iter().for_each(|nodes| self.select_nodes(tree, nodes));
    }

    /// Tells why a small thing was not done, without stopping the work.
    pub(crate) fn decline(&mut self, title: &str, cause: String) {
        self.notify(Notice::new(tr(title), cause));
    }

    /// It goes to the selected actor, or to the selected scene, if that has none.
    pub(super) fn new_tree(&mut self) {
        let scene = self.session.scene();
        let actor = self.session.actor_in_hand().and_then(|own| scene.actor(own)).filter(|own| own.tree.is_none());
        let is_the_scenes = self.session.selection() == Some(&Item::Scene) && scene.tree.is_none();
        let (name, actor, scene) =
            (actor.map_or_else(|| tr("Tree"), |own| own.name.clone()), actor.map(|own| own.id), scene.id);
        let tree = self.session.edit("New tree", None, |project| {
            let tree = project.behaviors.add_tree(&name);
            if let Some(scene) = project.scene_mut(scene) {
                scene.actors.iter_mut().filter(|own| Some(own.id) == actor).for_each(|own| own.tree = Some(tree));
                scene.tree = scene.tree.or(Some(tree).filter(|_| is_the_scenes));
            }
            tree
        });
        self.open_tree(tree);
    }

    pub(crate) fn open_tree(&mut self, tree: Id<Tree>) {
        self.session.select(Some(Item::Tree(tree)));
        self.show_tab(Tab::Behavior);
    }

    /// With no actor, the scene itself runs it.
    pub(crate) fn give_tree(&mut self, actor: Option<Id<Actor>>, tree: Option<Id<Tree>>) {
        self.session.edit_scene("Change the behaviour", None, |scene| {
            match actor {
                Some(actor) => scene.actors.iter_mut().find(|own| own.id == actor)?.tree = tree,
                None => scene.tree = tree,
            }
            Some(())
        });
    }

    pub(super) fn declare_node(&mut self) {
        let mut declared = Declared::default();
        let known = &self.session.project().behaviors.declared;
        let mut names = (1..).map(|number| format!("Action{number}"));
        declared.name = names.find(|name| known.iter().all(|own| own.name != *name)).unwrap_or_default();
        let item = Item::Declared(declared.id);
        self.session.edit("Declare a node", None, |project| project.behaviors.declared.push(declared.into()));
        self.session.select(Some(item));
    }

    /// Under the selected node or the root if that has room, or else after it or after the nearest above it that has.
    pub(crate) fn spot_for_node(&self) -> Spot {
        let (behaviors, Some(tree)) = (&self.session.project().behaviors, self.tree()) else { return Spot::Loose };
        let start = self.node_in_hand().map(|own| own.id).or(tree.root);
        let lineage = std::iter::successors(start, |own| tree.parent(*own)).take(tree.nodes.len());
        let mut below = None;
        for node in lineage.filter_map(|own| tree.node(own)) {
            if node.children.len() < *behaviors.room(node).end() {
                return Spot::Under(
                    node.id,
                    node.children.iter().copied().skip_while(|own| Some(*own) != below).nth(1),
                );
            }
            below = Some(node.id);
        }
        Spot::Loose
    }

    pub(crate) fn ask_for_node(&mut self, spot: Spot, typed: String) {
        self.show_tab(Tab::Behavior);
        let middle = self.graph.area(&self.context).unwrap_or(self.context.content_rect()).center();
        let corner =
            self.context.pointer_hover_pos().filter(|_| self.graph.is_pointed_at(&self.context)).unwrap_or(middle);
        self.dialogs.push_back(Dialog::AddNode(Adder { spot, finder: Finder::starting_with(typed), corner }));
    }

    pub(super) fn wrap_node(&mut self) {
        let node = self.node_in_hand().map(|own| own.id);
        node.into_iter().for_each(|own| self.ask_for_node(Spot::Around(own), String::new()));
    }

    pub(super) fn find_node(&mut self) {
        self.graph.starts_search = true;
        self.show_tab(Tab::Behavior);
    }

    pub(super) fn tidy_tree(&mut self) {
        self.edit_tree("Tidy the layout", None, |tree| {
            tree.tidy();
            Some(())
        });
    }

    /// `declares` declares its kind too.
    pub(crate) fn add_node(&mut self, node: Node, spot: Spot, declares: bool) {
        // A node that is of no use until something is typed for it gets the keyboard.
        if let Meaning::BuiltIn(kind) = self.session.project().behaviors.meaning(&node)
            && let Some(port) = kind.ports.first().filter(|own| node.attribute(own.name) == Some(own.default))
            && matches!(port.holds, Holds::Condition | Holds::Script | Holds::Text)
        {
            texts::focus_named_text(&self.context, &tr(port.label));
        }
        let pointed =
            self.tree().zip(self.context.pointer_hover_pos()).filter(|_| self.graph.is_pointed_at(&self.context));
        let pointed = pointed.and_then(|(tree, pointer)| self.graph.on_sheet(tree.id, pointer));
        self.reshape(if matches!(spot, Spot::Around(_)) { "Wrap node" } else { "Add node" }, |behaviors, tree| {
            if declares {
                let mut declared = Declared::default();
                declared.name.clone_from(&node.kind);
                behaviors.declared.push(declared.into());
            }
            let tree = behaviors.tree_mut(tree)?;
            let id = match spot {
                Spot::Under(parent, before) => {
                    tree.node_mut(parent)?.folded = false;
                    tree.add(node, Some(parent), before)
                }
                Spot::Around(inner) => tree.wrap(inner, node)?,
                Spot::Loose => tree.add(node, None, None),
            };
            pointed
                .filter(|_| matches!(spot, Spot::Loose) && tree.root != Some(id))
                .into_iter()
                .for_each(|own| Sheet::place(tree, id, own));
            Some(vec![id])
        });
    }

    pub(crate) fn attach_nodes(&mut self, nodes: &[Id<Node>], parent: Id<Node>, before: Option<Id<Node>>) {
        let attached = self.edit_tree("Connect nodes", None, |tree| {
            let mut edited = tree.clone();
            nodes.iter().try_for_each(|own| edited.attach(*own, parent, before))?;
            edited.node_mut(parent)?.folded = false;
            *tree = edited;
            Some(())
        });
        if attached.is_none() {
            self.decline("Nothing was connected", tr("A node cannot go under one of its own children."));
        }
    }

    /// Moves the node in hand among its siblings.
    pub(super) fn move_node(&mut self, by: isize) {
        let Some(id) = self.node_in_hand().map(|own| own.id) else { return };
        self.edit_tree("Reorder nodes", None, |tree| {
            let children = &mut tree.node_mut(tree.parent(id)?)?.children;
            let place = children.iter().position(|own| *own == id)?;
            let other = place.checked_add_signed(by).filter(|own| *own < children.len())?;
            children.swap(place, other);
            let both = [id, children[place]];
            both.into_iter().try_for_each(|own| tree.node_mut(own).map(|node| node.offset = glam::Vec2::ZERO))
        });
    }

    /// Turns a switch of all the selected nodes the other way from the last one's.
    pub(super) fn switch_nodes(&mut self, label: &'static str, switch: fn(&mut Node) -> &mut bool) {
        let Some(on) = self.node_in_hand().cloned().map(|mut node| !*switch(&mut node)) else { return };
        let selected: HashSet<Id<Node>> = self.selected_nodes().into_iter().collect();
        self.edit_tree(label, None, |tree| {
            tree.nodes.iter_mut().filter(|node| selected.contains(&node.id)).for_each(|node| *switch(node) = on);
            Some(())
        });
    }

    /// Gives `change` the node in hand, and selects the one that it returns.
    pub(super) fn reshape_node(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Behaviors, Id<Tree>, Id<Node>) -> Option<Id<Node>>,
    ) {
        let node = self.node_in_hand().map(|own| own.id);
        self.reshape(label, |behaviors, tree| Some(vec![change(behaviors, tree, node?)?]));
    }

    pub(super) fn copy_nodes(&self) -> Option<Branches> {
        self.session.project().behaviors.copy_branches(self.tree()?.id, &self.selected_nodes())
    }

    pub(super) fn paste_nodes(&mut self, copied: &Branches, spot: Spot) {
        let (parent, before) =
            if let Spot::Under(parent, before) = spot { (Some(parent), before) } else { (None, None) };
        self.reshape("Paste", |behaviors, tree| Some(behaviors.tree_mut(tree)?.paste(copied, parent, before)));
    }

    /// The copies go after the last of the originals.
    pub(super) fn duplicate_nodes(&mut self) {
        let Some((copied, tree)) = self.copy_nodes().zip(self.tree()) else { return };
        let last = tree.tops(&self.selected_nodes()).pop();
        let parent = last.and_then(|own| tree.node(tree.parent(own)?));
        let after = |parent: &Node| parent.children.iter().copied().skip_while(|own| Some(*own) != last).nth(1);
        self.paste_nodes(&copied, parent.map_or(Spot::Loose, |own| Spot::Under(own.id, after(own))));
    }

    /// What was above them is selected, so that typing can go on there.
    pub(super) fn delete_nodes(&mut self) {
        let selected = self.selected_nodes();
        self.reshape("Delete", |behaviors, tree| {
            let tree = behaviors.tree_mut(tree)?;
            let parent = tree.tops(&selected).first().and_then(|own| tree.parent(*own));
            tree.remove_branches(&selected);
            Some(parent.into_iter().collect())
        });
    }
}
