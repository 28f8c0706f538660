//! Moves, turns and hides the nodes of a set's scenery.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3};

use crate::document::{Hinge, Place, SetLayout, State};
use crate::model::{Bounds, Model};

/// How the scenery's nodes are posed at an instant, by their keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodePoses {
    moves: BTreeMap<String, Vec3>,
    turns: BTreeMap<String, Vec3>,
    shown: BTreeMap<String, bool>,
}

impl NodePoses {
    /// The poses that a state gives.
    pub fn of(state: &State) -> Self {
        Self { moves: state.node_moves.clone(), turns: state.node_turns.clone(), shown: state.nodes_shown.clone() }
    }

    /// Poses the nodes' transforms to the world, which are at rest where the layout puts them.
    pub fn apply(&self, model: &Model, layout: &SetLayout, world: &mut [Affine3A]) {
        let to_world = layout.to_affine();
        let keys = self.moves.keys().chain(self.turns.keys());
        let posed: BTreeSet<(usize, &String)> = keys.filter_map(|key| Some((model.node_with_key(key)?, key))).collect();
        let axes = layout.place().orientation();
        // Children come first, so that each turns about its hinge as that rests, and is then carried by its parent.
        for &(node, key) in posed.iter().rev() {
            let hinge = to_world.transform_point3(hinge_of(model, layout, node));
            let rotation = self.turns.get(key).copied().unwrap_or_default();
            let turn = axes * Place { rotation, ..Place::default() }.orientation() * axes.inverse();
            let offset = axes * self.moves.get(key).copied().unwrap_or_default();
            let change = Affine3A::from_rotation_translation(turn, hinge + offset - turn * hinge);
            for (transform, is_carried) in world.iter_mut().zip(model.under([node])) {
                if is_carried {
                    *transform = change * *transform;
                }
            }
        }
    }

    /// One node's posed transform to the world. `None` while it is not there.
    pub fn node_to_world(&self, model: &Model, layout: &SetLayout, node: usize) -> Option<Affine3A> {
        let to_world = layout.to_affine();
        let mut world: Vec<Affine3A> = model.rest.world.iter().map(|node| to_world * *node).collect();
        self.apply(model, layout, &mut world);
        self.hidden(model, layout).binary_search(&node).is_err().then(|| world[node])
    }

    /// The nodes that are not there, in order.
    pub fn hidden(&self, model: &Model, layout: &SetLayout) -> Vec<usize> {
        let for_the_scene = layout.nodes.iter().filter(|(_, node)| node.hidden).map(|(key, _)| key);
        let for_now = self.shown.iter().filter(|(_, is_shown)| !**is_shown).map(|(key, _)| key);
        let roots: Vec<usize> = for_the_scene.chain(for_now).filter_map(|key| model.node_with_key(key)).collect();
        let mut hidden = model.properties.hidden_nodes(&model.properties.rest);
        if !roots.is_empty() {
            hidden.extend(
                model.under(roots).into_iter().enumerate().filter(|(_, is_under)| *is_under).map(|(node, _)| node),
            );
            hidden.sort_unstable();
            hidden.dedup();
        }
        hidden
    }
}

/// The point that a node turns about, in the model's space.
pub fn hinge_of(model: &Model, layout: &SetLayout, node: usize) -> Vec3 {
    let origin = model.rest.position(node);
    let hinge = layout.nodes.get(&model.node_key(node)).map_or(Hinge::Origin, |settings| settings.hinge);
    let under = model.under([node]);
    let nodes = (node..model.nodes.len()).filter(|&other| under[other]);
    let boxes = nodes.filter_map(|other| Some(model.extents.of_node(other)?.transformed(model.rest.world[other])));
    let Some(bounds) = boxes.reduce(Bounds::union) else { return origin };
    let size = bounds.size();
    let along = if size.x >= size.z { Vec3::X } else { Vec3::Z } * size / 2.0;
    match hinge {
        Hinge::Origin if origin.distance(origin.clamp(bounds.min, bounds.max)) <= size.length() / 4.0 => origin,
        // Exporters that apply transforms leave every origin at the file's, which is no use to turn about.
        Hinge::Origin | Hinge::Middle => bounds.center(),
        Hinge::FirstEdge => bounds.center() - along,
        Hinge::SecondEdge => bounds.center() + along,
    }
}
