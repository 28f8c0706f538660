//! Adding and renaming effects, crowds and a set's variants.

use easy_ext::ext;
use glam::Vec3;
use koma_core::behavior::PortType;
use koma_core::document::{Actor, Crowd, Effect, Group, Id, Item, Project, Scene, Set, Value};

/// `stem`, or that with the first number that is free.
fn free_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem} {number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// Adds and renames effects.
#[ext(ProjectEffects)]
pub impl Project {
    /// Adds a copy, under a name that is free.
    fn add_effect(&mut self, effect: &Effect) -> Id<Effect> {
        let (id, name) = (Id::new(), free_name(&effect.name, |own| self.effect_named(own).is_some()));
        self.effects.push(Effect { id, name, ..effect.clone() }.into());
        id
    }

    /// Cues, trees and the project's other effects follow. A name that is empty or taken is refused.
    fn rename_effect(&mut self, id: Id<Effect>, name: &str) -> Option<()> {
        let name = Some(name.trim()).filter(|own| !own.is_empty() && self.effect_named(own).is_none())?;
        let old = std::mem::replace(&mut self.effect_mut(id)?.name, name.into());
        let follow = |own: &mut String| _ = (*own == old).then(|| *own = name.into());
        let parts = self.effects.iter_mut().flat_map(|own| &mut own.parts);
        parts.flat_map(|own| own.emits.iter_mut().chain([&mut own.on_hit])).for_each(follow);
        let cuts = self
            .scenes
            .iter_mut()
            .flat_map(|own| &mut own.cuts)
            .filter(|own| !own.effects.is_empty() || !own.takes.is_empty());
        for cut in cuts.map(|own| &mut **own) {
            cut.effects
                .iter_mut()
                .chain(cut.takes.iter_mut().flat_map(|own| &mut own.effects))
                .for_each(|own| follow(&mut own.effect));
        }
        let behaviors = self.behaviors.clone();
        for node in self.behaviors.trees.iter_mut().flat_map(|own| &mut own.nodes) {
            if PortType::of(&behaviors, node, "effect") == PortType::Effect && node.attribute("effect") == Some(&old) {
                node.set_attribute("effect", Some(name));
            }
        }
        Some(())
    }
}

/// Adds crowds and a set's variants.
#[ext(SceneSets)]
pub impl Scene {
    /// It stands at a place from the first cut on.
    fn add_crowd(&mut self, name: &str, crowd: Crowd, position: Vec3) -> Option<Id<Actor>> {
        let name = free_name(name, |name| self.actors.iter().any(|own| own.name == name));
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
        self.variants
            .push(Set { name: free_name(name, |name| self.variants.iter().any(|own| own.name == name)), ..set });
        self.variants.len() - 1
    }

    /// Cuts follow. A name that is empty or taken is refused.
    fn rename_variant(&mut self, index: usize, name: &str) -> Option<()> {
        let name =
            Some(name.trim()).filter(|name| !name.is_empty() && self.variants.iter().all(|own| own.name != *name))?;
        let old = std::mem::replace(&mut self.variants.get_mut(index)?.name, name.into());
        for cut in self.cuts.iter_mut().map(|own| &mut **own) {
            let tracks = cut.takes.iter_mut().map(|own| &mut own.scenery.variant).chain([&mut cut.scenery.variant]);
            tracks.flat_map(|own| own.values_mut()).filter(|own| **own == old).for_each(|own| *own = name.into());
        }
        Some(())
    }
}
