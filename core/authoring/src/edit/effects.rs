//! Adding and renaming effects.

use easy_ext::ext;
use koma_core::behavior::PortType;
use koma_core::document::{Effect, Id, Project};

use super::names::free_name;

/// Adds and renames effects.
#[ext(ProjectEffects)]
pub impl Project {
    /// Adds a copy, under a name that is free.
    fn add_effect(&mut self, effect: &Effect) -> Id<Effect> {
        let id = Id::new();
        let name = free_name(&effect.name, |name| self.effect_named(name).is_some());
        self.effects.push(Effect { id, name, ..effect.clone() }.into());
        id
    }

    /// Renames an effect. Cues, trees and the project's other effects follow. A name that is empty or taken is
    /// refused.
    fn rename_effect(&mut self, id: Id<Effect>, name: &str) -> Option<()> {
        let name = Some(name.trim()).filter(|name| !name.is_empty() && self.effect_named(name).is_none())?;
        let old = std::mem::replace(&mut self.effect_mut(id)?.name, name.into());
        let follow = |reference: &mut String| {
            if *reference == old {
                *reference = name.into();
            }
        };
        let parts = self.effects.iter_mut().flat_map(|effect| &mut effect.parts);
        for reference in parts.flat_map(|part| part.emits.iter_mut().chain([&mut part.on_hit])) {
            follow(reference);
        }
        let cuts = self
            .scenes
            .iter_mut()
            .flat_map(|scene| &mut scene.cuts)
            .filter(|cut| !cut.effects.is_empty() || !cut.takes.is_empty());
        for cut in cuts.map(|cut| &mut **cut) {
            for cue in cut.effects.iter_mut().chain(cut.takes.iter_mut().flat_map(|take| &mut take.effects)) {
                follow(&mut cue.effect);
            }
        }
        let behaviors = self.behaviors.clone();
        for node in self.behaviors.trees.iter_mut().flat_map(|tree| &mut tree.nodes) {
            if PortType::of(&behaviors, node, "effect") == PortType::Effect && node.attribute("effect") == Some(&old) {
                node.set_attribute("effect", Some(name));
            }
        }
        Some(())
    }
}
