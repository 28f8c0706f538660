//! Bringing files into a project.

use crate::document::{AssetPath, Character, Id, Motion, Project};
use crate::model::Model;

impl Project {
    /// The character that uses a model file, added if the project has none.
    pub fn import_character(&mut self, path: &AssetPath, name: &str) -> Id<Character> {
        if let Some(known) = self.characters.iter().find(|character| character.model.as_ref() == Some(path)) {
            return known.id;
        }
        let character = Character { name: name.into(), model: Some(path.clone()), ..Character::default() };
        let id = character.id;
        self.characters.push(character);
        id
    }

    /// A motion for each clip of a file, added where the project has none.
    pub fn import_motions(&mut self, path: &AssetPath, model: &Model) -> Vec<Id<Motion>> {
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
