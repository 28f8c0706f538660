//! Where trees use their blackboards' keys: for renaming them, copying them along and declaring an imported tree's.

use std::ops::Range;

use easy_ext::ext;
use koma_core::behavior::{Definition, PortType, key_in};
use koma_core::document::{Behaviors, BoardKey, Id, KeyType, Node, NodeRole, Project, Sensor, SensorKind, Tree};
use koma_core::expression::tokens;

/// Each key that an attribute names, with the bytes of its text that do so.
fn uses(holds: PortType, name: &str, text: &str) -> Vec<(String, Range<usize>)> {
    let single = |part: &str| {
        let is_bare = matches!(holds, PortType::Key | PortType::Actor | PortType::Place | PortType::Places)
            && (holds == PortType::Key || tokens::is_a_name(part.trim()));
        let key = key_in(part, name).or(Some(part.trim()).filter(|own| is_bare && !own.is_empty()))?;
        let written = part.trim().trim_matches(['{', '}']).trim();
        let start = written.as_ptr().addr() - text.as_ptr().addr();
        Some((key.to_owned(), start..start + written.len()))
    };
    match holds {
        PortType::Condition | PortType::Script => tokens::keys(text),
        _ if !Node::is_port(name) => Vec::new(),
        PortType::Numbers => text.split([';', ',', ' ']).filter_map(single).collect(),
        PortType::Places => text.split(['|', '\n']).filter_map(single).collect(),
        _ => single(text).into_iter().collect(),
    }
}

/// Adds to a tree's blackboard.
#[ext(TreeKeys)]
pub impl Tree {
    /// A key named `stem`, or that with the first number that is free.
    fn add_key(&mut self, stem: &str, holds: KeyType) -> Id<BoardKey> {
        let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}{number}")));
        let key = BoardKey {
            name: names.find(|name| self.key(name).is_none()).unwrap_or_default(),
            holds,
            ..BoardKey::default()
        };
        let id = key.id;
        self.keys.push(key);
        id
    }

    /// With a new key for it to write.
    fn add_sensor(&mut self, kind: SensorKind) -> Id<Sensor> {
        let stem = ["player_at", "is_near", "sees_player", "in_zone", "is_pressed"][kind as usize];
        self.add_key(stem, if kind == SensorKind::Position { KeyType::Vector } else { KeyType::Flag });
        let sensor = Sensor { kind, key: self.keys[self.keys.len() - 1].name.clone(), ..Sensor::default() };
        let id = sensor.id;
        self.sensors.push(sensor);
        id
    }
}

/// Finds where trees use their blackboards' keys.
#[ext(BehaviorsKeys)]
pub impl Behaviors {
    /// By name, as they are written: with an `@` for the main tree's. `self` is left out.
    fn keys_used_by(&self, node: &Node) -> Vec<String> {
        let named = node
            .attributes
            .iter()
            .flat_map(|(name, text)| uses(PortType::of(self, node, name), name, text))
            .map(|(key, _)| key);
        let shared = if let (Definition::Call(Some(tree)), true) = (Definition::of(self, node), node.shares_all_keys())
        {
            &tree.keys[..]
        } else {
            &[]
        };
        named.chain(shared.iter().map(|key| key.name.clone())).filter(|key| key != "self").collect()
    }
}

#[ext(BehaviorsKeysInternal)]
pub(crate) impl Behaviors {
    /// Declares, as holding anything, each key that a tree uses or is given and does not have.
    fn declare_used_keys(&mut self) {
        let (mut wanted, main): (Vec<(Id<Tree>, String, String)>, _) =
            (Vec::new(), self.main_tree().map(|tree| tree.id));
        for tree in &self.trees {
            let model = self
                .declared
                .iter()
                .filter(|own| own.role == NodeRole::SubTree && own.name == tree.name)
                .flat_map(|own| &own.ports);
            let initial = |port: &koma_core::document::Port| {
                port.attribute("default").filter(|text| key_in(text, "").is_none()).unwrap_or_default().to_owned()
            };
            wanted.extend(model.map(|port| (tree.id, port.name.clone(), initial(port))));
        }
        for (tree, node) in self.trees.iter().flat_map(|tree| tree.nodes.iter().map(move |node| (tree, node))) {
            for key in self.keys_used_by(node) {
                let (owner, name) = key.strip_prefix('@').map_or((Some(tree.id), &*key), |own| (main, own));
                wanted.extend(owner.map(|owner| (owner, name.to_owned(), String::new())));
            }
            if let Definition::Call(Some(called)) = Definition::of(self, node) {
                wanted.extend(node.ports().map(|(name, _)| (called.id, name.to_owned(), String::new())));
            }
        }
        for (tree, name, initial) in wanted {
            if let Some(tree) = self.tree_mut(tree).filter(|tree| tree.key(&name).is_none()) {
                tree.keys.push(BoardKey { name, holds: KeyType::Any, initial, ..BoardKey::default() });
            }
        }
    }

    /// A node as it must be once a key of the tree `owner` is renamed. It lies in `tree`.
    fn with_key_renamed(
        &self,
        tree: &Tree,
        node: &Node,
        owner: Id<Tree>,
        [old, new]: [&str; 2],
        is_only: bool,
    ) -> Node {
        let (mut renamed, is_inside) = (node.clone(), tree.id == owner);
        for (name, text) in &mut renamed.attributes {
            for (key, bytes) in uses(PortType::of(self, node, name), name, text).into_iter().rev() {
                if key == old && is_inside {
                    text.replace_range(bytes, new);
                } else if key.strip_prefix('@') == Some(old) && (is_inside || is_only) {
                    text.replace_range(bytes, &format!("@{new}"));
                }
            }
        }
        for port in Definition::of(self, node).built_in_ports() {
            if port.port_type == PortType::TargetKey
                && is_only
                && node.attribute(port.name).unwrap_or(port.default) == old
            {
                renamed.set_attribute(port.name, Some(new));
            }
        }
        let Definition::Call(Some(called)) = Definition::of(self, node) else { return renamed };
        let shared = (node.shares_all_keys() && called.key(old).is_some()).then_some("{=}");
        match node.attribute(old).filter(|_| !Node::RESERVED.contains(&old)) {
            given if called.id == owner && given.or(shared).is_some() => {
                let text = renamed
                    .attribute(old)
                    .filter(|_| given.is_some())
                    .or(shared)
                    .unwrap_or_default()
                    .replace("{=}", &format!("{{{old}}}"));
                renamed.attributes.retain(|(name, _)| name != old || given.is_none());
                renamed.set_attribute(
                    new,
                    Some(&text).filter(|_| given.is_some() || tree.key(old).is_some()).map(|own| own.as_str()),
                );
            }
            None if is_inside && shared.is_some() => renamed.set_attribute(old, Some(&format!("{{{new}}}"))),
            _ => {}
        }
        renamed
    }
}

/// Renames blackboard keys.
#[ext(ProjectKeys)]
pub impl Project {
    /// Renames a key wherever it is used: in its tree's nodes and sensors, and in calls to and from that tree. If no other
    /// tree has a key of that name, blows and `@` names that reach it from outside follow too. The error says why a name cannot be had.
    fn rename_key(&mut self, owner: Id<Tree>, key: Id<BoardKey>, new: &str) -> Result<(), &'static str> {
        let (before, new) = (self.behaviors.clone(), new.trim());
        let Some((tree, old)) =
            before.tree(owner).and_then(|tree| Some((tree, &tree.keys.iter().find(|own| own.id == key)?.name)))
        else {
            return Ok(());
        };
        if new == old {
            return Ok(());
        } else if !tokens::is_a_name(new) || Node::RESERVED.contains(&new) {
            return Err(
                "A key's name starts with a letter, has only letters, digits and underscores, and is not a word that trees use.",
            );
        } else if tree.key(new).is_some() {
            return Err("Another key has that name.");
        }
        let is_only = before.trees.iter().all(|own| own.id == owner || own.key(old).is_none());
        for (index, tree) in before.trees.iter().enumerate() {
            for (place, node) in tree.nodes.iter().enumerate() {
                let renamed = before.with_key_renamed(tree, node, owner, [old, new], is_only);
                if renamed != **node {
                    self.behaviors.trees[index].nodes[place] = renamed.into();
                }
            }
        }
        let Some(tree) = self.behaviors.tree_mut(owner) else { return Ok(()) };
        let names = tree
            .sensors
            .iter_mut()
            .flat_map(|own| [&mut own.key, &mut own.watches])
            .chain(tree.keys.iter_mut().map(|own| &mut own.name));
        let struck = self
            .scenes
            .iter_mut()
            .filter(|scene| is_only && scene.controls.key == *old)
            .map(|scene| &mut scene.controls.key);
        names.chain(struck).filter(|name| *name == old).for_each(|name| *name = new.into());
        Ok(())
    }
}
