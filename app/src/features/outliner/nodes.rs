//! The scenery's nodes, as a tree that can be searched. Only the rows that are in sight are drawn.

use std::collections::HashSet;

use egui::{Rect, Ui, vec2};
use koma_authoring::direct::ActionTarget;
use koma_core::base::Loaded;
use koma_core::document::{Item, Value};
use koma_core::model::Model;

use super::{fold_button, keep_actions, kept_actions, messages};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::scenery::ShownScenery;
use crate::session::{edits, names};
use crate::ui::buttons::Button;
use crate::ui::rows::{self, ListRow};
use crate::ui::{choices, icon, theme, tr};

/// Exporters nest deeply, and past so many steps a name would have no room.
const MAX_INDENT: u8 = 6;

/// The nodes that have something to draw, in or under them.
pub(super) struct NodeTree {
    model: Loaded<Model>,
    roots: Vec<usize>,
    /// For each of the model's nodes.
    children: Vec<Vec<usize>>,
    unfolded: HashSet<usize>,
    query: String,
    /// Each listed node with its depth. `None` once they need listing again.
    rows: Option<Vec<(usize, u8)>>,
    /// The node to scroll to.
    wanted: Option<usize>,
}

impl NodeTree {
    /// The tree in `slot`, which is made afresh for another model.
    pub(super) fn of<'a>(slot: &'a mut Option<Self>, model: &Loaded<Model>) -> &'a mut Self {
        slot.take_if(|tree| tree.model != *model);
        slot.get_or_insert_with(|| Self::new(model))
    }

    fn new(model: &Loaded<Model>) -> Self {
        let mut is_drawn = vec![false; model.nodes.len()];
        for part in &model.parts {
            is_drawn[part.node] = true;
        }
        let mut roots = Vec::new();
        let mut children = vec![Vec::new(); model.nodes.len()];
        // Children come after their parents, so going backwards finds them first.
        for (index, node) in model.nodes.iter().enumerate().rev() {
            if is_drawn[index] || !children[index].is_empty() {
                node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(index);
            }
        }
        for siblings in children.iter_mut().chain([&mut roots]) {
            siblings.sort_by_cached_key(|&node| (model.nodes[node].name.to_lowercase(), node));
        }
        // A file often wraps everything in a few empty nodes, which would only push the rest aside.
        while let [wrapper] = roots[..]
            && !is_drawn[wrapper]
        {
            roots.clone_from(&children[wrapper]);
        }
        let unfolded = HashSet::new();
        Self { model: model.clone(), roots, children, unfolded, query: String::new(), rows: None, wanted: None }
    }

    /// Unfolds the way to a node, and scrolls to it.
    pub(super) fn reveal(&mut self, key: &str) {
        let Some(node) = self.model.node_with_key(key) else { return };
        let parent = |node: &usize| self.model.nodes[*node].parent;
        self.unfolded.extend(std::iter::successors(parent(&node), parent));
        if !choices::matches(&self.query, &self.model.nodes[node].name) {
            self.query.clear();
        }
        self.rows = None;
        self.wanted = Some(node);
    }

    fn is_searching(&self) -> bool {
        !self.query.trim().is_empty()
    }

    /// A search lists all that it finds side by side.
    fn list(&self) -> Vec<(usize, u8)> {
        let mut rows = Vec::new();
        let mut waiting: Vec<(usize, u8)> = self.roots.iter().rev().map(|&node| (node, 0)).collect();
        while let Some((node, depth)) = waiting.pop() {
            if !self.is_searching() {
                rows.push((node, depth));
            } else if choices::matches(&self.query, &self.model.nodes[node].name) {
                rows.push((node, 0));
            }
            if self.is_searching() || self.unfolded.contains(&node) {
                waiting.extend(self.children[node].iter().rev().map(|&child| (child, (depth + 1).min(MAX_INDENT))));
            }
        }
        rows
    }

    pub(super) fn show(&mut self, context: &mut EditorContext, ui: &mut Ui, scenery: &ShownScenery) {
        if rows::padded(ui, |ui| {
            choices::named_search_box(ui, &mut self.query, ui.available_width(), &tr!("search-nodes"))
        })
        .changed()
        {
            self.rows = None;
        }
        let rows = self.rows.take().unwrap_or_else(|| self.list());
        if rows.is_empty() {
            rows::hint(ui, &tr!("no-node-matches"));
        }
        let top = ui.cursor().min;
        let height_of = |count: usize| count as f32 * theme::ROW_HEIGHT;
        let wanted = self.wanted.take().and_then(|wanted| rows.iter().position(|(node, _)| *node == wanted));
        if let Some(index) = wanted {
            ui.scroll_to_rect(
                Rect::from_min_size(top + vec2(0.0, height_of(index)), vec2(1.0, theme::ROW_HEIGHT)),
                None,
            );
        }
        let index_at = |y: f32| (((y - top.y) / theme::ROW_HEIGHT) as usize).min(rows.len());
        let in_sight = index_at(ui.clip_rect().top())..index_at(ui.clip_rect().bottom() + theme::ROW_HEIGHT);
        ui.add_space(height_of(in_sight.start));
        let mut is_refolded = false;
        for &(node, depth) in &rows[in_sight.clone()] {
            let scope = egui::UiBuilder::new().id(ui.id().with(("node", node)));
            is_refolded |= ui.scope_builder(scope, |ui| self.row(context, ui, scenery, node, depth)).inner;
        }
        ui.add_space(height_of(rows.len() - in_sight.end));
        // The box would slide from under the pointer as a search shortens the list.
        if self.is_searching() {
            ui.add_space((ui.clip_rect().bottom() - ui.cursor().top()).max(0.0));
        }
        self.rows = (!is_refolded).then_some(rows);
    }

    /// Returns whether it was folded or unfolded.
    fn row(
        &mut self,
        context: &mut EditorContext,
        ui: &mut Ui,
        scenery: &ShownScenery,
        node: usize,
        depth: u8,
    ) -> bool {
        let key = self.model.node_key(node);
        let item = Item::SetNode(key.clone());
        let is_hidden = scenery.layout.nodes.get(&key).is_some_and(|settings| settings.hidden);
        let selected = context.session.is_selected(&item);
        let depth = depth + 2;
        let response = ui.add(ListRow { depth, selected, buttons: 1, ..ListRow::new(names::item_icon(&item), &key) });
        keep_actions(&context.session, &response, &ActionTarget::Node(key.clone(), None));
        if response.clicked() || response.secondary_clicked() {
            context.session.select([item.clone()]);
        }
        if response.double_clicked() {
            context.commands.push(Command::FrameSelection);
        }
        response.context_menu(|ui| {
            kept_actions(&response).show(&mut context.session, ui);
            context.commands.menu(ui, &[&[Command::Key, Command::FrameSelection]]);
        });
        if (is_hidden || selected || response.contains_pointer()) && !context.session.scene().is_locked(&item) {
            let (icon, label) = if is_hidden {
                (icon::EYE_SLASH, messages::show_in_the_scene(&key))
            } else {
                (icon::EYE, messages::hide_in_the_scene(&key))
            };
            let button = Button::icon(icon, tr(label)).tint(theme::text_weak(), false);
            if rows::row_buttons(ui, response.rect, |ui| ui.add(button)).clicked() {
                edits::set_node_field(&mut context.session, &key, "hidden", Value::Flag(!is_hidden), None);
            }
        }
        let can_fold = !self.children[node].is_empty() && !self.is_searching();
        let is_refolded = can_fold && fold_button(ui, &response, depth, &key, self.unfolded.contains(&node));
        if is_refolded && !self.unfolded.remove(&node) {
            self.unfolded.insert(node);
        }
        is_refolded
    }
}
