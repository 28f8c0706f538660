//! Bringing files into a project.

use easy_ext::ext;
use koma_core::document::{AssetPath, BoneMap, Character, Id, Motion, Project, Spring};
use koma_core::model::{Bone, Model};
use koma_core::motion::loose_bones;

/// Brings files into a project.
#[ext(ProjectAssets)]
pub impl Project {
    /// The character that uses a model file, added if the project has none.
    fn import_character(&mut self, path: &AssetPath, name: &str) -> Id<Character> {
        if let Some(known) = self.characters.iter().find(|character| character.model.as_ref() == Some(path)) {
            return known.id;
        }
        let character = Character { name: name.into(), model: Some(path.clone()), ..Character::default() };
        let id = character.id;
        self.characters.push(character);
        id
    }

    /// As [`Self::import_character`], and a new character whose model has no springs gets them on the bones that are
    /// named as hair or cloth.
    fn import_rigged_character(&mut self, path: &AssetPath, model: &Model) -> Id<Character> {
        let count = self.characters.len();
        let id = self.import_character(path, &model.name);
        if let Some(new) = self.characters.get_mut(count).filter(|_| model.spring_count() == 0) {
            new.springs = loose_bones(model)
                .into_iter()
                .map(|node| Spring { bone: model.node_key(node), ..Spring::default() })
                .collect();
        }
        id
    }

    /// Has a node, by its key, or none play a bone of a file. Any other bone that the artist gave that node loses it.
    fn map_bone(&mut self, file: &AssetPath, bone: Bone, node: Option<String>) {
        let mut bones = self.bone_map(file).map(|map| map.bones.clone()).unwrap_or_default();
        for mapped in bones.values_mut().filter(|mapped| **mapped == node) {
            *mapped = None;
        }
        bones.insert(bone.name().into(), node);
        self.forget_bone_map(file);
        self.bone_maps.push(BoneMap { file: Some(file.clone()), bones });
    }

    /// Goes back to the bones that the file states, or that were guessed for it.
    fn forget_bone_map(&mut self, file: &AssetPath) {
        self.bone_maps.retain(|map| map.file.as_ref() != Some(file));
    }

    /// A motion for each clip of a file, added where the project has none.
    fn import_motions(&mut self, path: &AssetPath, model: &Model) -> Vec<Id<Motion>> {
        let mut ids = Vec::new();
        for clip in 0..model.clips.len() {
            let known = self.motions.iter().find(|motion| motion.file.as_ref() == Some(path) && motion.clip == clip);
            ids.push(known.map(|motion| motion.id).unwrap_or_else(|| {
                // Exporters call a lone clip "animation"; the file's name says more.
                let name = if model.clips.len() == 1 { model.name.clone() } else { model.clip_name(clip) };
                let motion = Motion { name, file: Some(path.clone()), clip, ..Motion::default() };
                let id = motion.id;
                self.motions.push(motion);
                id
            }));
        }
        ids
    }
}
