//! Clicks and drags on the graph. A drag only shows what it would do, and edits when it ends.

use egui::{Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Vec2, vec2};
use koma_authoring::prelude::*;
use koma_core::behavior::catalog::Meaning;
use koma_core::document::{Behaviors, Id, Item, Node, Tree};

use super::adding::Spot;
use super::cards;
use super::lens::Lens;
use super::sheet::{Card, Sheet};
use crate::editor::{Command, Editor};
use crate::ui::theme;

/// Points on the screen round the knob under a card, from which a wire is drawn.
const KNOB: f32 = 9.0;

/// Points are on the sheet.
pub(super) enum Drag {
    Box(Pos2),
    Wire(Id<Node>),
    /// The tops of the branches in hand, and where they were taken.
    Nodes(Vec<Id<Node>>, Pos2),
}

/// What letting go of some nodes would do.
enum Landing {
    /// Under a parent, before a child or else last.
    Attach(Id<Node>, Option<Id<Node>>),
    Shift(Vec2),
}

pub(super) struct Canvas<'a> {
    pub(super) tree: Id<Tree>,
    pub(super) sheet: &'a Sheet,
    pub(super) lens: Lens,
}

impl Canvas<'_> {
    fn knob_at(&self, behaviors: &Behaviors, point: Pos2) -> Option<&Card> {
        let is_near = |card: &&Card| card.rect.center_bottom().distance(point) * self.lens.zoom < KNOB;
        let card = self.sheet.cards.iter().filter(|_| self.lens.is_legible()).find(is_near);
        card.filter(|card| *behaviors.room(&card.node).end() > 0)
    }

    /// On a node that takes children, they go under it. On a leaf, or past a sibling, they go beside that.
    fn landing(&self, behaviors: &Behaviors, tops: &[Id<Node>], [from, to]: [Pos2; 2]) -> Landing {
        let is_free = |card: &&Card| self.sheet.lineage(card).all(|own| !tops.contains(&own.node.id));
        let target = self.sheet.card_at(to).filter(is_free);
        let takes = |card: &&Card| {
            let others = card.node.children.iter().filter(|own| !tops.contains(own)).count();
            others + tops.len() <= *behaviors.room(&card.node).end()
        };
        if let Some(parent) = target.filter(takes) {
            return Landing::Attach(parent.node.id, None);
        } else if let Some(parent) = target.and_then(|own| self.sheet.parent_of(own)).filter(takes) {
            return Landing::Attach(parent.node.id, self.sheet.child_after(&parent.node, to.x, tops));
        }
        let only = tops.first().filter(|_| tops.len() == 1).and_then(|own| self.sheet.card(*own));
        let reordered = only.and_then(|card| {
            let (parent, order) = (&self.sheet.parent_of(card)?.node, card.parent?.1);
            let before = self.sheet.child_after(parent, card.rect.center().x + to.x - from.x, tops);
            (before.as_ref() != parent.children.get(order + 1)).then_some(Landing::Attach(parent.id, before))
        });
        reordered.unwrap_or(Landing::Shift(to - from))
    }

    pub(super) fn interact(&self, editor: &mut Editor, response: &Response) {
        let (modifiers, origin, pointer) =
            response.ctx.input(|input| (input.modifiers, input.pointer.press_origin(), input.pointer.latest_pos()));
        let Some(point) = pointer.map(|own| self.lens.to_sheet(own)) else { return };
        let extends = modifiers.shift || modifiers.command;
        if response.clicked() || response.secondary_clicked() {
            self.click(editor, response, point, extends);
        }
        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary) && !modifiers.alt) {
            editor.graph.drag = Some(self.take_hold(editor, self.lens.to_sheet(origin)));
        }
        let Some(drag) = editor.graph.drag.take_if(|_| !response.dragged()).filter(|_| response.drag_stopped()) else {
            return;
        };
        match drag {
            Drag::Box(from) => {
                let inside =
                    self.sheet.cards.iter().filter(|card| card.rect.intersects(Rect::from_two_pos(from, point)));
                let kept = editor.selected_nodes().into_iter().filter(|_| extends);
                editor.select_nodes(self.tree, kept.chain(inside.map(|card| card.node.id)).collect());
            }
            Drag::Wire(parent) if self.lens.area.contains(self.lens.to_screen(point)) => {
                self.connect(editor, parent, point)
            }
            Drag::Nodes(tops, from) => self.put_down(editor, &tops, [from, point]),
            Drag::Wire(_) => {}
        }
    }

    fn click(&self, editor: &mut Editor, response: &Response, point: Pos2, extends: bool) {
        let behaviors = &editor.session.project().behaviors;
        let knob = self.knob_at(behaviors, point).filter(|_| response.clicked());
        let Some(node) = knob.or(self.sheet.card_at(point)).map(|card| &card.node) else {
            editor.session.select(Some(Item::Tree(self.tree)));
            if response.double_clicked() {
                editor.request(Command::AddNode);
            }
            return;
        };
        let (item, meaning) = (Item::Node(self.tree, node.id), behaviors.meaning(node));
        match meaning {
            Meaning::Call(Some(called)) if response.double_clicked() => {
                editor.session.select(Some(Item::Tree(called.id)))
            }
            _ if extends => editor.session.toggle(&item),
            _ if response.secondary_clicked() && editor.session.is_selected(&item) => {}
            _ => {
                editor.session.select(Some(item));
                if response.double_clicked() || (knob.is_some() && node.folded) {
                    editor.request(Command::FoldNode);
                }
            }
        }
    }

    fn take_hold(&self, editor: &mut Editor, origin: Pos2) -> Drag {
        if let Some(card) = self.knob_at(&editor.session.project().behaviors, origin) {
            return Drag::Wire(card.node.id);
        }
        let Some(id) = self.sheet.card_at(origin).map(|card| card.node.id) else { return Drag::Box(origin) };
        if !editor.selected_nodes().contains(&id) {
            editor.select_nodes(self.tree, vec![id]);
        }
        Drag::Nodes(editor.tree().map(|tree| tree.tops(&editor.selected_nodes())).unwrap_or_default(), origin)
    }

    /// A wire that ends on nothing asks for a node to put there.
    fn connect(&self, editor: &mut Editor, parent: Id<Node>, point: Pos2) {
        let Some(own) = self.sheet.card(parent) else { return };
        match self.sheet.card_at(point).map(|card| card.node.id) {
            Some(child) if child == parent => {}
            Some(child) => editor.attach_nodes(&[child], parent, self.sheet.child_after(&own.node, point.x, &[child])),
            None => {
                let spot = Spot::Under(parent, self.sheet.child_after(&own.node, point.x, &[]));
                editor.ask_for_node(spot, String::new());
            }
        }
    }

    fn put_down(&self, editor: &mut Editor, tops: &[Id<Node>], way: [Pos2; 2]) {
        match self.landing(&editor.session.project().behaviors, tops, way) {
            Landing::Attach(parent, before) => editor.attach_nodes(tops, parent, before),
            Landing::Shift(by) => {
                editor.edit_tree("Move nodes", None, |tree| {
                    let moved = tree.nodes.iter_mut().filter(|node| tops.contains(&node.id));
                    moved.for_each(|node| node.offset += glam::vec2(by.x, by.y).round());
                    Some(())
                });
                editor.graph.holds_still = true;
            }
        }
    }

    pub(super) fn paint_drag(&self, editor: &Editor, painter: &Painter) {
        let (lens, accent) = (self.lens, Stroke::new(2.0, theme::accent()));
        let Some((drag, pointer)) = editor.graph.drag.as_ref().zip(painter.ctx().pointer_latest_pos()) else { return };
        let outline = |rect: Rect| {
            painter.rect(
                rect,
                5.0 * lens.zoom,
                theme::accent().gamma_multiply(0.15),
                (1.0, theme::accent()),
                StrokeKind::Inside,
            )
        };
        let knob = |id: Id<Node>| self.sheet.card(id).map(|card| lens.to_screen(card.rect.center_bottom()));
        match drag {
            Drag::Box(from) => _ = outline(Rect::from_two_pos(lens.to_screen(*from), pointer)),
            Drag::Wire(parent) => {
                knob(*parent).into_iter().for_each(|from| cards::wire(painter, [from, pointer], accent));
                self.sheet
                    .card_at(lens.to_sheet(pointer))
                    .into_iter()
                    .for_each(|card| _ = outline(lens.rect(card.rect)));
            }
            Drag::Nodes(tops, from) => {
                let (to, behaviors) = (lens.to_sheet(pointer), &editor.session.project().behaviors);
                let ghosts = tops.iter().filter_map(|own| self.sheet.card(*own));
                ghosts.for_each(|card| _ = outline(lens.rect(card.rect.translate(to - *from))));
                let Landing::Attach(parent, before) = self.landing(behaviors, tops, [*from, to]) else { return };
                let Some(card) = self.sheet.card(parent) else { return };
                let rect_of = |id: &Id<Node>| self.sheet.card(*id).map(|own| own.rect.expand2(vec2(5.0, 0.0)));
                let last = card.node.children.iter().rfind(|own| !tops.contains(own)).and_then(rect_of);
                let gap =
                    before.as_ref().and_then(rect_of).map(|own| own.left_top()).or(last.map(|own| own.right_top()));
                let gap = lens.to_screen(gap.unwrap_or(card.rect.center_bottom() + vec2(0.0, 26.0)));
                painter.rect_stroke(lens.rect(card.rect), 5.0 * lens.zoom, accent, StrokeKind::Outside);
                knob(parent).into_iter().for_each(|from| cards::wire(painter, [from, gap], accent));
                painter.vline(gap.x, gap.y..=gap.y + card.rect.height() * lens.zoom, (3.0, theme::accent()));
            }
        }
    }
}
