//! Clicks and drags on the graph. A drag only shows what it would do, and edits when it ends.

use egui::{Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Vec2, vec2};
use koma_authoring::prelude::*;
use koma_core::behavior::{Definition, child_limits};
use koma_core::document::{Behaviors, Id, Item, Node, Tree};

use super::layout::{Card, TreeLayout};
use super::view::GraphView;
use super::{BehaviorPanel, cards, commands};
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::edits::NodeSlot;
use crate::ui::theme;

/// Points on the screen round the knob under a card, from which a wire is drawn.
const KNOB_RADIUS: f32 = 9.0;

/// Points are on the layout.
pub(super) enum Drag {
    Box(Pos2),
    Wire(Id<Node>),
    /// The tops of the selected branches, and where they were taken.
    Nodes(Vec<Id<Node>>, Pos2),
}

/// What letting go of some nodes would do.
enum DropAction {
    /// Under a parent, before a child or else last.
    Attach(Id<Node>, Option<Id<Node>>),
    Shift(Vec2),
}

pub(super) struct Canvas<'a> {
    pub(super) tree: Id<Tree>,
    pub(super) layout: &'a TreeLayout,
    pub(super) view: GraphView,
}

impl Canvas<'_> {
    fn knob_at(&self, behaviors: &Behaviors, point: Pos2) -> Option<&Card> {
        let is_near = |card: &&Card| card.rect.center_bottom().distance(point) * self.view.zoom < KNOB_RADIUS;
        let card = self.layout.cards.iter().filter(|_| self.view.is_legible()).find(is_near);
        card.filter(|card| *child_limits(behaviors, &card.node).end() > 0)
    }

    /// On a node that takes children, they go under it. On a leaf, or past a sibling, they go beside that.
    fn drop_action(&self, behaviors: &Behaviors, tops: &[Id<Node>], [from, to]: [Pos2; 2]) -> DropAction {
        let is_free = |card: &&Card| self.layout.ancestors(card).all(|ancestor| !tops.contains(&ancestor.node.id));
        let target = self.layout.card_at(to).filter(is_free);
        let takes = |card: &&Card| {
            let others = card.node.children.iter().filter(|child| !tops.contains(child)).count();
            others + tops.len() <= *child_limits(behaviors, &card.node).end()
        };
        if let Some(parent) = target.filter(takes) {
            return DropAction::Attach(parent.node.id, None);
        } else if let Some(parent) = target.and_then(|card| self.layout.parent_of(card)).filter(takes) {
            return DropAction::Attach(parent.node.id, self.layout.child_after(&parent.node, to.x, tops));
        }
        let only = tops.first().filter(|_| tops.len() == 1).and_then(|id| self.layout.card(*id));
        let reordered = only.and_then(|card| {
            let parent = &self.layout.parent_of(card)?.node;
            let (_, order) = card.parent?;
            let before = self.layout.child_after(parent, card.rect.center().x + to.x - from.x, tops);
            (before.as_ref() != parent.children.get(order + 1)).then_some(DropAction::Attach(parent.id, before))
        });
        reordered.unwrap_or(DropAction::Shift(to - from))
    }

    pub(super) fn interact(&self, panel: &mut BehaviorPanel, context: &mut EditorContext, response: &Response) {
        let (modifiers, origin, pointer) =
            response.ctx.input(|input| (input.modifiers, input.pointer.press_origin(), input.pointer.latest_pos()));
        let Some(point) = pointer.map(|pointer| self.view.to_layout(pointer)) else { return };
        let extends = modifiers.shift || modifiers.command;
        if response.clicked() || response.secondary_clicked() {
            self.click(context, response, point, extends);
        }
        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary) && !modifiers.alt) {
            panel.drag = Some(self.start_drag(context, self.view.to_layout(origin)));
        }
        let Some(drag) = panel.drag.take_if(|_| !response.dragged()).filter(|_| response.drag_stopped()) else {
            return;
        };
        match drag {
            Drag::Box(from) => {
                let inside =
                    self.layout.cards.iter().filter(|card| card.rect.intersects(Rect::from_two_pos(from, point)));
                let kept = context.session.selected_nodes().into_iter().filter(|_| extends);
                context.session.select_nodes(self.tree, kept.chain(inside.map(|card| card.node.id)).collect());
            }
            Drag::Wire(parent) if self.view.area.contains(self.view.to_screen(point)) => {
                self.connect(panel, context, parent, point)
            }
            Drag::Nodes(tops, from) => self.drop_nodes(panel, context, &tops, [from, point]),
            Drag::Wire(_) => {}
        }
    }

    fn click(&self, context: &mut EditorContext, response: &Response, point: Pos2, extends: bool) {
        let behaviors = &context.session.project().behaviors;
        let knob = self.knob_at(behaviors, point).filter(|_| response.clicked());
        let Some(node) = knob.or(self.layout.card_at(point)).map(|card| &card.node) else {
            context.session.select(Some(Item::Tree(self.tree)));
            if response.double_clicked() {
                context.commands.push(Command::AddNode);
            }
            return;
        };
        let item = Item::Node(self.tree, node.id);
        let definition = Definition::of(behaviors, node);
        match definition {
            Definition::Call(Some(called)) if response.double_clicked() => {
                context.session.select(Some(Item::Tree(called.id)))
            }
            _ if extends => context.session.toggle(&item),
            _ if response.secondary_clicked() && context.session.is_selected(&item) => {}
            _ => {
                context.session.select(Some(item));
                if response.double_clicked() || (knob.is_some() && node.folded) {
                    context.commands.push(Command::FoldNode);
                }
            }
        }
    }

    fn start_drag(&self, context: &mut EditorContext, origin: Pos2) -> Drag {
        if let Some(card) = self.knob_at(&context.session.project().behaviors, origin) {
            return Drag::Wire(card.node.id);
        }
        let Some(id) = self.layout.card_at(origin).map(|card| card.node.id) else { return Drag::Box(origin) };
        if !context.session.selected_nodes().contains(&id) {
            context.session.select_nodes(self.tree, vec![id]);
        }
        Drag::Nodes(
            context.session.shown_tree().map(|tree| tree.tops(&context.session.selected_nodes())).unwrap_or_default(),
            origin,
        )
    }

    /// A wire that ends on nothing asks for a node to put there.
    fn connect(&self, panel: &mut BehaviorPanel, context: &mut EditorContext, parent: Id<Node>, point: Pos2) {
        let Some(parent_card) = self.layout.card(parent) else { return };
        match self.layout.card_at(point).map(|card| card.node.id) {
            Some(child) if child == parent => {}
            Some(child) => commands::attach_nodes(
                &mut context.session,
                &[child],
                parent,
                self.layout.child_after(&parent_card.node, point.x, &[child]),
            ),
            None => {
                let slot = NodeSlot::Under(parent, self.layout.child_after(&parent_card.node, point.x, &[]));
                commands::ask_for_node(panel, context, slot, String::new());
            }
        }
    }

    fn drop_nodes(&self, panel: &mut BehaviorPanel, context: &mut EditorContext, tops: &[Id<Node>], way: [Pos2; 2]) {
        match self.drop_action(&context.session.project().behaviors, tops, way) {
            DropAction::Attach(parent, before) => commands::attach_nodes(&mut context.session, tops, parent, before),
            DropAction::Shift(by) => {
                context.session.edit_tree(label!("move-nodes"), None, |tree| {
                    let moved = tree.nodes.iter_mut().filter(|node| tops.contains(&node.id));
                    for node in moved {
                        node.offset += glam::vec2(by.x, by.y).round();
                    }
                    Some(())
                });
                panel.holds_still = true;
            }
        }
    }

    pub(super) fn paint_drag(&self, panel: &BehaviorPanel, context: &EditorContext, painter: &Painter) {
        let view = self.view;
        let accent = Stroke::new(2.0, theme::accent());
        let Some((drag, pointer)) = panel.drag.as_ref().zip(painter.ctx().pointer_latest_pos()) else { return };
        let outline = |rect: Rect| {
            painter.rect(
                rect,
                5.0 * view.zoom,
                theme::accent().gamma_multiply(0.15),
                (1.0, theme::accent()),
                StrokeKind::Inside,
            )
        };
        let knob = |id: Id<Node>| self.layout.card(id).map(|card| view.to_screen(card.rect.center_bottom()));
        match drag {
            Drag::Box(from) => _ = outline(Rect::from_two_pos(view.to_screen(*from), pointer)),
            Drag::Wire(parent) => {
                if let Some(from) = knob(*parent) {
                    cards::wire(painter, [from, pointer], accent);
                }
                if let Some(card) = self.layout.card_at(view.to_layout(pointer)) {
                    outline(view.rect(card.rect));
                }
            }
            Drag::Nodes(tops, from) => {
                let to = view.to_layout(pointer);
                let behaviors = &context.session.project().behaviors;
                let ghosts = tops.iter().filter_map(|id| self.layout.card(*id));
                for card in ghosts {
                    outline(view.rect(card.rect.translate(to - *from)));
                }
                let DropAction::Attach(parent, before) = self.drop_action(behaviors, tops, [*from, to]) else { return };
                let Some(card) = self.layout.card(parent) else { return };
                let rect_of =
                    |id: &Id<Node>| self.layout.card(*id).map(|child_card| child_card.rect.expand2(vec2(5.0, 0.0)));
                let last = card.node.children.iter().rfind(|child| !tops.contains(child)).and_then(rect_of);
                let gap =
                    before.as_ref().and_then(rect_of).map(|rect| rect.left_top()).or(last.map(|rect| rect.right_top()));
                let gap = view.to_screen(gap.unwrap_or(card.rect.center_bottom() + vec2(0.0, 26.0)));
                painter.rect_stroke(view.rect(card.rect), 5.0 * view.zoom, accent, StrokeKind::Outside);
                if let Some(from) = knob(parent) {
                    cards::wire(painter, [from, gap], accent);
                }
                painter.vline(gap.x, gap.y..=gap.y + card.rect.height() * view.zoom, (3.0, theme::accent()));
            }
        }
    }
}
