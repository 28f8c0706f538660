//! Operations on a project's list of scenes.

use std::collections::BTreeMap;

use easy_ext::ext;
use koma_core::document::{Cut, Id, Project, Scene};

use super::CutClipboard;

/// Changes a project's list of scenes.
#[ext(ProjectScenes)]
pub impl Project {
    /// Adds an empty scene after one, with its picture size and rate.
    fn add_scene(&mut self, after: Id<Scene>) -> Option<Id<Scene>> {
        let Scene { width, height, rate, .. } = *self.scene(after)?;
        self.insert_scene(after, "Scene", Scene { width, height, rate, ..Scene::default() })
    }

    fn duplicate_scene(&mut self, id: Id<Scene>) -> Option<Id<Scene>> {
        let mut copy = Scene { id: Id::new(), ..self.scene(id)?.clone() };
        let copies: BTreeMap<Id<Cut>, Id<Cut>> = copy.cuts.iter().map(|cut| (cut.id, Id::new())).collect();
        for cut in &mut copy.cuts {
            **cut = Cut { id: copies[&cut.id], ..cut.renewed() };
            cut.redirect(&copies);
        }
        let stem = copy.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end().to_owned();
        self.insert_scene(id, &stem, copy)
    }

    /// A project's only scene stays.
    fn remove_scene(&mut self, id: Id<Scene>) {
        if self.scenes.len() > 1 {
            self.scenes.retain(|scene| scene.id != id);
        }
    }
}

#[ext]
impl Project {
    /// The scene is named by `stem` and the first number that no other has, since the command line goes by name.
    fn insert_scene(&mut self, after: Id<Scene>, stem: &str, scene: Scene) -> Option<Id<Scene>> {
        let mut names = (2..).map(|number| format!("{stem} {number}"));
        let (id, name) = (scene.id, names.find(|name| self.scenes.iter().all(|own| own.name != *name))?);
        let index = self.scenes.iter().position(|own| own.id == after)?;
        self.scenes.insert(index + 1, Scene { name, ..scene }.into());
        Some(id)
    }
}
