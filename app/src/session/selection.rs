//! What is selected.

use koma_core::document::{Actor, Id, Item, StageGroup};

use super::Session;

impl Session {
    /// The item that was selected last.
    pub(crate) fn selection(&self) -> Option<&Item> {
        self.selected.last()
    }

    pub(crate) fn selected(&self) -> &[Item] {
        &self.selected
    }

    /// Keys that are selected in a group's lane are so in their own lanes too, and the other way round.
    pub(crate) fn is_selected(&self, item: &Item) -> bool {
        let Item::Keys(cut, tracks, frame) = item else { return self.selected.contains(item) };
        tracks.iter().all(|track| {
            self.selected.iter().any(
                |selected| matches!(selected, Item::Keys(a, all, b) if (a, b) == (cut, frame) && all.contains(track)),
            )
        })
    }

    pub(crate) fn select(&mut self, items: impl IntoIterator<Item = Item>) {
        let items = items.into_iter().collect();
        self.changed |= items != self.selected;
        self.selected = items;
    }

    /// The selected actors and marks, with the members of the selected groups in place of those.
    pub(crate) fn selected_on_stage(&self) -> Vec<Item> {
        let mut items = Vec::new();
        for selected in self.selected.iter().filter(|item| item.is_on_stage()) {
            let group = if let Item::Group(id) = selected { self.scene().group(*id) } else { None };
            for item in group.map_or_else(|| vec![selected.clone()], |group| self.members_of(group)) {
                if !items.contains(&item) {
                    items.push(item);
                }
            }
        }
        items
    }

    /// Those of a group's members that are there at the playhead. Its marks may be those of other scenery.
    pub(crate) fn members_of(&self, group: &StageGroup) -> Vec<Item> {
        let marks = if group.marks.is_empty() { Vec::new() } else { self.marks() };
        let is_there = |member: &Item| match member {
            Item::Mark(name) => marks.iter().any(|mark| mark.name == *name),
            _ => self.project().contains(self.scene().id, member),
        };
        group.members().filter(is_there).collect()
    }

    /// Adds a cut, a node, a timed item or something on the stage to those of its kind that are selected, or takes it away.
    pub(crate) fn toggle(&mut self, item: &Item) {
        let is_alike = |selected: &&Item| match (item, selected) {
            (Item::Node(tree, _), Item::Node(other, _)) => tree == other,
            (Item::Cut(_), Item::Cut(_)) => true,
            _ => (item.is_timed() && selected.is_timed()) || (item.is_on_stage() && selected.is_on_stage()),
        };
        let mut items: Vec<Item> =
            self.selected.iter().filter(is_alike).filter(|other| *other != item).cloned().collect();
        if !self.selected.contains(item) {
            items.push(item.clone());
        }
        self.select(items);
    }

    /// Selects an item, and brings the playhead to it if it lies elsewhere in time.
    pub(crate) fn reveal(&mut self, item: Item) {
        if let Some(span) = self.scene().span_of(&item).filter(|span| !span.contains(&self.playhead())) {
            self.seek(span.start);
        }
        self.select(Some(item));
    }

    /// The selected actor, or the one whose clip, line or key is selected.
    pub(crate) fn selected_actor(&self) -> Option<Id<Actor>> {
        let actor = match self.selection()? {
            Item::Actor(actor) | Item::Gaze(actor) | Item::Bone(actor, _) => *actor,
            Item::Clip(cut, id) => {
                let cut = self.scene().cut(*cut)?;
                cut.owner_of(*id).or(cut.clip(*id)?.actor())?
            }
            Item::Keys(_, tracks, _) => tracks.first()?.group.actor()?,
            _ => return None,
        };
        self.scene().actor(actor).map(|actor| actor.id)
    }
}
