//! Trees, crowds and effects call things by name, and follow them when they are renamed.

use std::collections::HashSet;

use easy_ext::ext;
use koma_core::behavior::PortType;
use koma_core::document::Project;

pub(crate) struct Rename<'a> {
    holds: PortType,
    old: &'a str,
    new: String,
}

#[ext(ProjectRenaming)]
pub(crate) impl Project {
    /// Everything that is called by name, with its id's bits.
    fn named_things(&self) -> impl Iterator<Item = (PortType, u64, &str)> {
        let scenes = self.scenes.iter().map(|scene| (PortType::Scene, scene.id.bits(), &scene.name));
        let actors = self
            .scenes
            .iter()
            .flat_map(|scene| &scene.actors)
            .map(|actor| (PortType::Actor, actor.id.bits(), &actor.name));
        let motions = self.motions.iter().map(|motion| (PortType::Motion, motion.id.bits(), &motion.name));
        let expressions =
            self.expressions.iter().map(|expression| (PortType::Expression, expression.id.bits(), &expression.name));
        let looks = self.looks.iter().map(|look| (PortType::Look, look.id.bits(), &look.name));
        scenes
            .chain(actors)
            .chain(motions)
            .chain(expressions)
            .chain(looks)
            .map(|(holds, id, name)| (holds, id, name.as_str()))
    }

    /// `previous` is the project before this edit, and `start` as it was before the typing that the edit is part of.
    /// What to change is found in `start`, since a name that is half typed may be something else's.
    fn follow_renames(&mut self, previous: &Self, start: &Self) {
        if self.named_things().eq(previous.named_things()) {
            return;
        }
        let mut renames = Vec::new();
        let before: HashSet<_> = previous.named_things().collect();
        for (holds, id, new) in self.named_things().filter(|thing| !before.contains(thing)) {
            let Some((.., old)) = start.named_things().find(|(kind, other, _)| (*kind, *other) == (holds, id)) else {
                continue;
            };
            // An actor of the old name in another scene is still meant.
            let mut namesakes =
                start.named_things().filter(|&(kind, other, name)| other != id && (kind, name) == (holds, old));
            if !old.is_empty() && !namesakes.any(|namesake| self.named_things().any(|thing| thing == namesake)) {
                renames.push(Rename { holds, old, new: new.into() });
            }
        }
        for rename in renames {
            self.follow_in_trees(&rename, start);
            self.follow_in_the_world(&rename, start);
        }
    }

    fn follow_in_trees(&mut self, rename: &Rename, start: &Self) {
        for tree in &start.behaviors.trees {
            for node in &tree.nodes {
                for (port, text) in &node.attributes {
                    let holds = match PortType::of(&start.behaviors, node, port) {
                        PortType::Place => PortType::Actor,
                        other => other,
                    };
                    if holds == rename.holds && rename.is_of(text) {
                        let node = self.behaviors.tree_mut(tree.id).and_then(|tree| tree.node_mut(node.id));
                        node.into_iter().for_each(|node| node.set_attribute(port, Some(&rename.new)));
                    }
                }
            }
        }
    }

    fn follow_in_the_world(&mut self, rename: &Rename, start: &Self) {
        let follow = |old: &String, present: Option<&mut String>| {
            if let Some(present) = present.filter(|_| rename.is_of(old)) {
                present.clone_from(&rename.new);
            }
        };
        if rename.holds == PortType::Look {
            for (old, effect) in start.effects.iter().zip(&mut self.effects).filter(|(old, effect)| old.id == effect.id)
            {
                for (index, part) in old.parts.iter().enumerate() {
                    follow(&part.look, effect.parts.get_mut(index).map(|part| &mut part.look));
                }
            }
        }
        if rename.holds == PortType::Motion {
            for old in &start.scenes {
                let Some(scene) = self.scene_mut(old.id) else { continue };
                follow(&old.controls.strike, Some(&mut scene.controls.strike));
                for (id, crowd) in old.actors.iter().filter_map(|actor| Some((actor.id, actor.crowd.as_ref()?))) {
                    for (index, motion) in crowd.motions.iter().enumerate() {
                        follow(motion, scene.crowd_mut(id).and_then(|crowd| crowd.motions.get_mut(index)));
                    }
                }
            }
        }
    }
}

impl Rename<'_> {
    fn is_of(&self, name: &str) -> bool {
        match self.holds {
            PortType::Expression | PortType::Look => name.eq_ignore_ascii_case(self.old),
            _ => name == self.old,
        }
    }
}
