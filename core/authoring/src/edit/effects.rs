//! Adding and renaming effects.

use easy_ext::ext;
use koma_core::behavior::PortType;
use koma_core::document::{Cut, Effect, Id, Project};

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

    /// Renames an effect. Cues, blows, trees and the project's other effects follow. A name that is empty or taken is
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
        for cut in self.scenes.iter_mut().flat_map(|scene| &mut scene.cuts).filter(|cut| shows(cut, &old)) {
            follow_in_cut(cut, &follow);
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

/// Whether a cut or one of its takes names an effect.
fn shows(cut: &Cut, effect: &str) -> bool {
    cut.effects.iter().any(|cue| cue.effect == effect)
        || cut.actors.values().flat_map(|performance| &performance.actions).any(|action| action.effect == effect)
        || cut.takes.iter().any(|take| shows(take, effect))
}

fn follow_in_cut(cut: &mut Cut, follow: &dyn Fn(&mut String)) {
    let actions = cut.actors.values_mut().flat_map(|performance| &mut performance.actions);
    for name in cut.effects.iter_mut().map(|cue| &mut cue.effect).chain(actions.map(|action| &mut action.effect)) {
        follow(name);
    }
    for take in &mut cut.takes {
        follow_in_cut(take, follow);
    }
}
