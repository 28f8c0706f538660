//! Operations on a project's list of scenes.

use std::collections::BTreeMap;

use easy_ext::ext;
use koma_core::document::{Cut, Id, Project, Scene};

use super::clipboard::redirect_cut;

/// Changes a project's list of scenes.
#[ext(ProjectScenes)]
pub impl Project {
    /// Adds an empty scene after one, with its picture size and rate.
    fn add_scene(&mut self, after: Id<Scene>) -> Option<Id<Scene>> {
        let Scene { width, height, rate, .. } = *self.scene(after)?;
        insert_scene(self, after, "Scene", Scene { width, height, rate, ..Scene::default() })
    }

    /// Puts a copy after a scene. Its cuts and clips have new ids.
    fn duplicate_scene(&mut self, id: Id<Scene>) -> Option<Id<Scene>> {
        let mut copy = Scene { id: Id::new(), ..self.scene(id)?.clone() };
        let copies: BTreeMap<Id<Cut>, Id<Cut>> = copy.cuts.iter().map(|cut| (cut.id, Id::new())).collect();
        for cut in &mut copy.cuts {
            **cut = Cut { id: copies[&cut.id], ..cut.renewed() };
            redirect_cut(cut, &copies);
        }
        let stem = copy.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end().to_owned();
        insert_scene(self, id, &stem, copy)
    }

    /// Removes a scene, unless it is the project's only one.
    fn remove_scene(&mut self, id: Id<Scene>) {
        if self.scenes.len() > 1 {
            self.scenes.retain(|scene| scene.id != id);
        }
    }
}

/// Inserts a scene, named by `stem` and the first number that no other has, since the command line goes by name.
fn insert_scene(project: &mut Project, after: Id<Scene>, stem: &str, scene: Scene) -> Option<Id<Scene>> {
    let mut names = (2..).map(|number| format!("{stem} {number}"));
    let id = scene.id;
    let name = names.find(|name| project.scenes.iter().all(|other| other.name != *name))?;
    let index = project.scenes.iter().position(|other| other.id == after)?;
    project.scenes.insert(index + 1, Scene { name, ..scene }.into());
    Some(id)
}
