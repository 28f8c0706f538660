//! How a set's scenery stands in the world, and what has been said of its nodes and marks.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};

use super::field::fields;
use super::value::choice;
use super::{Place, Unit};

fields! {
    /// The place and the scale of a set's scenery, its nodes' settings and its marks.
    pub struct SetLayout {
        position: Vec3 = Vec3::ZERO => ("set-layout-position", Unit::Metres, -1e7..=1e7),
        rotation: Vec3 = Vec3::ZERO => ("set-layout-rotation", Unit::Degrees, -36000.0..=36000.0),
        scale: f32 = 1.0 => ("set-layout-scale", Unit::Times, 1e-5..=1e4),
        /// What differs from the file, by [`crate::model::Model::node_key`].
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        nodes: BTreeMap<String, SetNode> = BTreeMap::new(),
        /// The marks that were added to the file's own. One takes the place of the file's mark of the same name.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        marks: Vec<SetMark> = Vec::new(),
    }
}

choice! {
    /// Whether bodies are stopped by a part of a set, and can stand on it.
    pub enum Solidity {
        Automatic "solidity-automatic",
        Solid "solidity-solid",
        NotSolid "solidity-not-solid",
    }
}

choice! {
    /// What a node of the scenery turns about. The edges are the two ends of its longer level side.
    pub enum Hinge {
        Origin "hinge-origin",
        Middle "hinge-middle",
        FirstEdge "hinge-first-edge",
        SecondEdge "hinge-second-edge",
    }
}

fields! {
    /// The settings of one node of the scenery, which hold for all that hangs under it too.
    pub struct SetNode {
        hidden: bool = false => ("set-node-hidden"),
        solidity: Solidity = Solidity::Automatic => ("set-node-solidity", Unit::Choice(Solidity::LABELS)),
        hinge: Hinge = Hinge::Origin => ("set-node-hinge", Unit::Choice(Hinge::LABELS)),
    }
}

choice! {
    /// What a mark stands for.
    pub enum MarkKind {
        Place "mark-kind-place",
        Seat "mark-kind-seat",
        Door "mark-kind-door",
        Interest "mark-kind-interest",
    }
}

fields! {
    /// A named place in a set, with the way that someone faces there.
    pub struct SetMark {
        /// What walks call it by. No two marks of a set share one.
        name: String = String::new(),
        kind: MarkKind = MarkKind::Place => ("set-mark-kind", Unit::Choice(MarkKind::LABELS)),
        /// Where the feet go. It is saved in the scenery's own space and units, so that it moves with the set.
        position: Vec3 = Vec3::ZERO,
        /// Degrees round from +Z. It is saved without the set's turn about Y, and so holds in scenery that was tipped upright.
        heading: f32 = 0.0,
    }
}

impl SetLayout {
    /// The layout's position, rotation and scale, as a gizmo has them.
    pub fn place(&self) -> Place {
        Place { position: self.position, rotation: self.rotation, scale: self.scale, ..Place::default() }
    }

    /// The transform from the scenery's file to the world.
    pub fn to_affine(&self) -> Affine3A {
        self.place().to_affine()
    }

    /// One of the saved marks, in the world.
    pub fn mark_in_world(&self, saved: &SetMark) -> SetMark {
        let position = self.to_affine().transform_point3(saved.position);
        SetMark { position, heading: wrapped(saved.heading + self.rotation.y), ..saved.clone() }
    }

    /// A mark in the world, as it is saved.
    pub fn mark_as_saved(&self, mark: &SetMark) -> SetMark {
        let position = self.to_affine().inverse().transform_point3(mark.position);
        SetMark { position, heading: wrapped(mark.heading - self.rotation.y), ..mark.clone() }
    }
}

/// The same angle from -180 to 180 degrees.
fn wrapped(degrees: f32) -> f32 {
    180.0 - (180.0 - degrees).rem_euclid(360.0)
}
