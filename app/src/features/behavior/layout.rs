//! Where a tree's nodes lie: a tidy top-down layout, plus what the designer has moved. In points at full zoom.

use std::collections::{HashMap, HashSet};

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use koma_core::behavior::MAX_DEPTH;
use koma_core::document::{Id, Node, Shared, Tree};

const CARD_SIZE: Vec2 = vec2(148.0, 42.0);
/// From one card's middle to its neighbour's, across and down.
const PITCH: Vec2 = vec2(158.0, 68.0);

pub(crate) struct Card {
    pub(super) node: Shared<Node>,
    pub(super) rect: Rect,
    /// The parent's card, and this one's place among its children.
    pub(super) parent: Option<(usize, usize)>,
    /// It or something above it is disabled, or the root does not lead to it.
    pub(super) is_idle: bool,
}

#[derive(Default)]
pub(crate) struct TreeLayout {
    /// Parents come first. What is folded away has no card.
    pub(super) cards: Vec<Card>,
    card_indices: HashMap<Id<Node>, usize>,
}

/// For each row under a card, from its own down: how far left and right of it the outermost middles are.
type Outline = Vec<[f32; 2]>;

impl TreeLayout {
    /// The root's middle is the origin. Loose branches stand to the right of its own.
    pub(crate) fn of(tree: &Tree) -> Self {
        let mut unseen: HashMap<Id<Node>, &Shared<Node>> = tree.nodes.iter().map(|node| (node.id, node)).collect();
        let children: HashSet<&Id<Node>> = tree.nodes.iter().flat_map(|node| &node.children).collect();
        let loose = tree.nodes.iter().map(|node| node.id).filter(|id| !children.contains(id));
        let mut layout = Self::default();
        let mut right = None;
        for top in tree.root.into_iter().chain(loose) {
            let first = layout.cards.len();
            let Some(outline) = layout.branch(top, None, 0, &mut unseen) else { continue };
            let [least, most] =
                outline.iter().fold([0.0_f32; 2], |extent, row| [extent[0].min(row[0]), extent[1].max(row[1])]);
            let middle = right.map_or(0.0, |right: f32| right + 1.5 * PITCH.x - least);
            layout.cards[first].rect = Rect::from_center_size(pos2(middle, 0.0), CARD_SIZE);
            layout.cards[first].is_idle |= tree.root != Some(top);
            right = Some(middle + most);
        }
        for index in 0..layout.cards.len() {
            let above = layout.cards[index].parent.map(|(parent, _)| &layout.cards[parent]);
            let (origin, is_idle) =
                above.map_or((Vec2::ZERO, false), |parent| (parent.rect.center().to_vec2(), parent.is_idle));
            let card = &mut layout.cards[index];
            let offset = Some(card.node.offset).filter(|offset| offset.is_finite()).unwrap_or_default();
            let offset = vec2(offset.x, offset.y).clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
            card.rect = card.rect.translate(origin + offset);
            card.is_idle = card.is_idle || is_idle;
        }
        layout
    }

    /// Adds cards, each placed from its parent's middle. Each child is as near to its elders as their outlines allow.
    fn branch(
        &mut self,
        id: Id<Node>,
        parent: Option<(usize, usize)>,
        depth: usize,
        unseen: &mut HashMap<Id<Node>, &Shared<Node>>,
    ) -> Option<Outline> {
        let node = unseen.remove(&id)?;
        let index = self.cards.len();
        self.cards.push(Card { node: node.clone(), rect: Rect::NOTHING, parent, is_idle: node.disabled });
        self.card_indices.insert(id, index);
        let mut below = Outline::new();
        let mut placed: Vec<(usize, f32)> = Vec::new();
        // The first node that is too deep is shown, since it bears the error.
        for (order, child) in node.children.iter().enumerate().filter(|_| !node.folded && depth < MAX_DEPTH) {
            let card = self.cards.len();
            let Some(child_outline) = self.branch(*child, Some((index, order)), depth + 1, unseen) else { continue };
            let x =
                below.iter().zip(&child_outline).map(|(left, right)| left[1] - right[0] + PITCH.x).fold(0.0, f32::max);
            for (row, [left, right]) in child_outline.into_iter().enumerate() {
                match below.get_mut(row) {
                    Some(merged) => merged[1] = right + x,
                    None => below.push([left + x, right + x]),
                }
            }
            placed.push((card, x));
        }
        let middle = placed.last().map_or(0.0, |(_, x)| x / 2.0);
        for (card, x) in placed {
            self.cards[card].rect = Rect::from_center_size(pos2(x - middle, PITCH.y), CARD_SIZE);
        }
        Some(std::iter::once([0.0; 2]).chain(below.into_iter().map(|row| row.map(|x| x - middle))).collect())
    }

    pub(super) fn card(&self, id: Id<Node>) -> Option<&Card> {
        self.card_indices.get(&id).map(|&index| &self.cards[index])
    }

    pub(super) fn parent_of(&self, card: &Card) -> Option<&Card> {
        card.parent.map(|(parent, _)| &self.cards[parent])
    }

    /// A card, and those above it.
    pub(super) fn ancestors<'a>(&'a self, card: &'a Card) -> impl Iterator<Item = &'a Card> {
        std::iter::successors(Some(card), |below| self.parent_of(below))
    }

    pub(super) fn card_at(&self, point: Pos2) -> Option<&Card> {
        self.cards.iter().rfind(|card| card.rect.contains(point))
    }

    /// The first of a node's children that lies right of a point, but for some.
    pub(super) fn child_after(&self, parent: &Node, x: f32, except: &[Id<Node>]) -> Option<Id<Node>> {
        let mut others = parent.children.iter().copied().filter(|id| !except.contains(id));
        others.find(|id| self.card(*id).is_some_and(|card| card.rect.center().x > x))
    }

    pub(super) fn bounds(&self) -> Rect {
        let all = self.cards.iter().map(|card| card.rect).reduce(Rect::union);
        all.unwrap_or(Rect::from_center_size(Pos2::ZERO, CARD_SIZE))
    }

    /// Moves a node so that its middle is at a point.
    pub(crate) fn place(tree: &mut Tree, id: Id<Node>, middle: Pos2) {
        let Some(by) = Self::of(tree).card(id).map(|card| middle - card.rect.center()) else { return };
        if let Some(node) = tree.node_mut(id) {
            node.offset += glam::vec2(by.x, by.y).round();
        }
    }
}

#[cfg(test)]
mod tests {
    use koma_authoring::prelude::*;

    use super::*;

    #[test]
    fn tidy_cards_never_overlap_and_children_are_in_order() {
        let mut tree = Tree::default();
        let mut ids = Vec::new();
        for count in 0..300_usize {
            let parent = ids.get(count * count * 7 % 1009 % count.max(1)).copied().filter(|_| count % 50 != 0);
            ids.push(tree.add(Node::default(), parent, None));
        }
        let layout = TreeLayout::of(&tree);
        assert_eq!(layout.cards.len(), 300);
        for (index, card) in layout.cards.iter().enumerate() {
            assert!(layout.cards[..index].iter().all(|other| !other.rect.intersects(card.rect)));
            assert!(card.node.children.iter().map(|child| layout.card(*child).unwrap().rect.left()).is_sorted());
        }
    }
}
