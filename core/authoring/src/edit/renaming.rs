//! Trees, crowds and effects call things by name, and follow them when they are renamed.

use std::collections::HashSet;

use koma_core::behavior::PortType;
use koma_core::document::{Id, Project};

/// Something that is called by name.
#[derive(PartialEq, Eq, Hash)]
struct Named<'a> {
    /// The type of the ports that can name it.
    port_type: PortType,
    /// Its id's bits.
    id: u64,
    name: &'a str,
}

impl<'a> Named<'a> {
    fn new<T>(port_type: PortType, id: Id<T>, name: &'a str) -> Self {
        Self { port_type, id: id.bits(), name }
    }
}

/// A change of something's name.
struct Rename<'a> {
    port_type: PortType,
    old: &'a str,
    new: String,
}

/// Everything that is called by name.
fn named_things(project: &Project) -> impl Iterator<Item = Named<'_>> {
    let scenes = project.scenes.iter().map(|scene| Named::new(PortType::Scene, scene.id, &scene.name));
    let actors = project.scenes.iter().flat_map(|scene| &scene.actors);
    let actors = actors.map(|actor| Named::new(PortType::Actor, actor.id, &actor.name));
    let motions = project.motions.iter().map(|motion| Named::new(PortType::Motion, motion.id, &motion.name));
    let expressions = project.expressions.iter().map(|face| Named::new(PortType::Expression, face.id, &face.name));
    let looks = project.looks.iter().map(|look| Named::new(PortType::Look, look.id, &look.name));
    scenes.chain(actors).chain(motions).chain(expressions).chain(looks)
}

/// Has whatever calls things by name follow those that an edit has renamed. `previous` is the project before this
/// edit, and `start` as it was before the typing that the edit is part of. What to change is found in `start`,
/// since a name that is half typed may be something else's.
pub(crate) fn follow_renames(project: &mut Project, previous: &Project, start: &Project) {
    if named_things(project).eq(named_things(previous)) {
        return;
    }
    let mut renames = Vec::new();
    let before: HashSet<_> = named_things(previous).collect();
    for Named { port_type, id, name: new } in named_things(project).filter(|thing| !before.contains(thing)) {
        let Some(Named { name: old, .. }) =
            named_things(start).find(|other| other.port_type == port_type && other.id == id)
        else {
            continue;
        };
        // An actor of the old name in another scene is still meant.
        let mut namesakes =
            named_things(start).filter(|other| other.id != id && other.port_type == port_type && other.name == old);
        if !old.is_empty() && !namesakes.any(|namesake| named_things(project).any(|thing| thing == namesake)) {
            renames.push(Rename { port_type, old, new: new.into() });
        }
    }
    for rename in renames {
        follow_in_trees(project, &rename, start);
        follow_in_effects_and_crowds(project, &rename, start);
    }
}

fn follow_in_trees(project: &mut Project, rename: &Rename, start: &Project) {
    for tree in &start.behaviors.trees {
        for node in &tree.nodes {
            for (port, text) in &node.attributes {
                let port_type = match PortType::of(&start.behaviors, node, port) {
                    PortType::Place => PortType::Actor,
                    other => other,
                };
                if port_type == rename.port_type && rename.is_of(text) {
                    let node = project.behaviors.tree_mut(tree.id).and_then(|tree| tree.node_mut(node.id));
                    if let Some(node) = node {
                        node.set_attribute(port, Some(&rename.new));
                    }
                }
            }
        }
    }
}

fn follow_in_effects_and_crowds(project: &mut Project, rename: &Rename, start: &Project) {
    let follow = |old: &String, present: Option<&mut String>| {
        if let Some(present) = present.filter(|_| rename.is_of(old)) {
            present.clone_from(&rename.new);
        }
    };
    if rename.port_type == PortType::Look {
        for (old, effect) in start.effects.iter().zip(&mut project.effects).filter(|(old, effect)| old.id == effect.id)
        {
            for (index, part) in old.parts.iter().enumerate() {
                follow(&part.look, effect.parts.get_mut(index).map(|part| &mut part.look));
            }
        }
    }
    if rename.port_type == PortType::Motion {
        for old in &start.scenes {
            let Some(scene) = project.scene_mut(old.id) else { continue };
            follow(&old.controls.strike, Some(&mut scene.controls.strike));
            for (id, crowd) in old.actors.iter().filter_map(|actor| Some((actor.id, actor.crowd.as_ref()?))) {
                for (index, motion) in crowd.motions.iter().enumerate() {
                    follow(motion, scene.crowd_mut(id).and_then(|crowd| crowd.motions.get_mut(index)));
                }
            }
        }
    }
}

impl Rename<'_> {
    fn is_of(&self, name: &str) -> bool {
        match self.port_type {
            PortType::Expression | PortType::Look => name.eq_ignore_ascii_case(self.old),
            _ => name == self.old,
        }
    }
}
