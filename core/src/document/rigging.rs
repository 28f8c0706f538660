//! What an artist adds to a skeleton: corrected bones, springs and saved poses.

use std::collections::BTreeMap;

use glam::Vec3;

use super::field::fields;
use super::{AssetPath, HandShape, Id, Unit};

fields! {
    /// Corrections to the humanoid bones that were found in one file.
    pub struct BoneMap {
        /// The model or motion file.
        file: Option<AssetPath> = None,
        /// For a bone's VRM name, a [`crate::model::Model::node_key`], or `None` to leave the bone unmapped.
        bones: BTreeMap<String, Option<String>> = BTreeMap::new(),
    }
}

fields! {
    /// Makes a bone, and all under it, swing.
    pub struct Spring {
        /// The first bone that swings, as a [`crate::model::Model::node_key`].
        bone: String = String::new(),
        stiffness: f32 = 1.0 => ("spring-stiffness", Unit::Amount, 0.0..=4.0),
        drag: f32 = 0.4 => ("spring-drag", Unit::Amount, 0.0..=1.0),
        gravity: f32 = 0.05 => ("spring-gravity", Unit::Amount, 0.0..=2.0),
        radius: f32 = 0.01 => ("spring-radius", Unit::Metres, 0.0..=0.5),
    }
}

fields! {
    /// A pose that any humanoid can take.
    pub struct SavedPose {
        /// The pose's unique id.
        id: Id<SavedPose> = Id::new(),
        name: String = String::new() => ("saved-pose-name"),
        /// Each bone's whole turn from a T-pose; see [`super::Turns`].
        bones: BTreeMap<String, Vec3> = BTreeMap::new(),
        /// The shape of the left hand's fingers.
        left_hand: HandShape = HandShape::Motion,
        /// The shape of the right hand's fingers.
        right_hand: HandShape = HandShape::Motion,
    }
}
