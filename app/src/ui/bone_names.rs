//! What a model's bones are called.

use koma_core::document::Turns;
use koma_core::model::{Bone, Model};

use super::tr;

/// A humanoid bone in plain words; any other keeps its author's name.
pub(crate) fn bone_name(key: &str) -> String {
    match Bone::from_name(key) {
        Some(bone) => tr(bone.label()),
        None if key == Turns::SHIFT.name => tr(Turns::SHIFT.label),
        None => key.into(),
    }
}

/// A model's bones by key, with their names: the humanoid ones, and then the rest.
pub(crate) fn bones_of(model: &Model) -> Vec<(String, String)> {
    let mut keys: Vec<String> = model.joints().into_iter().map(|node| model.bone_key(node)).collect();
    keys.sort_by_key(|key| {
        Bone::from_name(key).map_or((true, true, None), |bone| (false, bone.is_finger(), Some(bone)))
    });
    keys.into_iter().map(|key| (key.clone(), bone_name(&key))).collect()
}
