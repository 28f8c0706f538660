//! Groups and duplicates what stands on the stage.

use std::collections::BTreeMap;

use easy_ext::ext;
use koma_core::document::{Actor, Cut, Id, Item, Scene, StageGroup};

use super::clipboard::recast_cut;
use super::names::copy_name;

/// Groups and duplicates actors and marks.
#[ext(SceneGroups)]
pub impl Scene {
    /// Makes a group of the actors and marks among some items, which leave any that they were in.
    fn add_group(&mut self, name: &str, members: &[Item]) -> Id<StageGroup> {
        leave_groups(self, members);
        let name = copy_name(name, |name| self.groups.iter().any(|group| group.name == name));
        let mut group = StageGroup { name, ..StageGroup::default() };
        for member in members {
            match member {
                Item::Actor(actor) => group.actors.push(*actor),
                Item::Mark(mark) => group.marks.push(mark.clone()),
                _ => {}
            }
        }
        let id = group.id;
        self.groups.push(group);
        id
    }

    /// Adds a copy of each of some actors, with their places, keys and clips in every cut and take. Lines stay the originals'.
    ///
    /// A copy that holds, watches or walks to another of them does so with that one's copy. Returns the copies by their originals.
    fn duplicate_actors(&mut self, originals: &[Id<Actor>]) -> BTreeMap<Id<Actor>, Id<Actor>> {
        let mut copies = BTreeMap::new();
        for &id in originals {
            let Some(original) = self.actor(id).cloned() else { continue };
            let name = copy_name(&original.name, |name| self.actors.iter().any(|actor| actor.name == name));
            let copy = Actor { id: Id::new(), name, is_player: false, ..original };
            for set in self.variants.iter_mut().chain([&mut self.set]).filter(|set| set.without.contains(&id)) {
                set.without.push(copy.id);
            }
            copies.insert(id, copy.id);
            self.actors.push(copy);
        }
        let has_a_part = |cut: &Cut| !cut.takes.is_empty() || cut.actors.keys().any(|id| copies.contains_key(id));
        for cut in self.cuts.iter_mut().filter(|cut| has_a_part(cut)) {
            copy_performances(cut, &copies);
        }
        copies
    }
}

fn copy_performances(cut: &mut Cut, copies: &BTreeMap<Id<Actor>, Id<Actor>>) {
    let mut actors = cut.actors.clone();
    actors.retain(|id, _| copies.contains_key(id));
    let mut copied = Cut { actors, ..Cut::default() }.renewed();
    recast_cut(&mut copied, &|id| copies.get(&id).copied().unwrap_or(id));
    cut.actors.extend(copied.actors);
    for take in &mut cut.takes {
        copy_performances(take, copies);
    }
}

/// Takes actors and marks out of their groups. A group that is left empty goes too.
pub(super) fn leave_groups(scene: &mut Scene, items: &[Item]) {
    for group in &mut scene.groups {
        group.actors.retain(|actor| !items.contains(&Item::Actor(*actor)));
        group.marks.retain(|mark| !items.contains(&Item::Mark(mark.clone())));
    }
    scene.groups.retain(|group| group.members().next().is_some());
}
