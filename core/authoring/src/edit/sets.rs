//! Adding crowds, and adding and renaming a set's variants.

use easy_ext::ext;
use glam::Vec3;
use koma_core::document::{Actor, Crowd, Group, Id, Item, Scene, Set, Value};

use super::names::free_name;

/// Adds crowds and a set's variants.
#[ext(SceneSets)]
pub impl Scene {
    /// Adds a crowd as an actor, which stands at a place from the first cut on.
    fn add_crowd(&mut self, name: &str, crowd: Crowd, position: Vec3) -> Option<Id<Actor>> {
        let name = free_name(name, |name| self.actors.iter().any(|actor| actor.name == name));
        let actor = Actor { name, is_prop: true, crowd: Some(crowd.into()), ..Actor::default() };
        let id = actor.id;
        self.cut_mut(self.cut_at(0)?.0)?.set_value(&Group::Place(id).track("position"), 0, Value::Vector(position));
        self.actors.push(actor);
        Some(id)
    }

    /// The scene's own set, or one of its variants.
    fn set_mut(&mut self, item: &Item) -> Option<&mut Set> {
        if let Item::Variant(index) = item { self.variants.get_mut(*index) } else { Some(&mut self.set) }
    }

    /// Adds a copy of a set, and returns its place in the list.
    fn add_variant(&mut self, name: &str, set: Set) -> usize {
        self.variants.push(Set {
            name: free_name(name, |name| self.variants.iter().any(|variant| variant.name == name)),
            ..set
        });
        self.variants.len() - 1
    }

    /// Renames a variant of the set. Cuts follow. A name that is empty or taken is refused.
    fn rename_variant(&mut self, index: usize, name: &str) -> Option<()> {
        let name = Some(name.trim())
            .filter(|name| !name.is_empty() && self.variants.iter().all(|variant| variant.name != *name))?;
        let old = std::mem::replace(&mut self.variants.get_mut(index)?.name, name.into());
        for cut in self.cuts.iter_mut().map(|cut| &mut **cut) {
            let tracks = cut.takes.iter_mut().map(|take| &mut take.scenery.variant).chain([&mut cut.scenery.variant]);
            for variant in tracks.flat_map(|track| track.values_mut()).filter(|variant| **variant == old) {
                *variant = name.into();
            }
        }
        Some(())
    }
}
