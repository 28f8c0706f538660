//! Makes, names, places and removes the scenes that a script's headings stand for.

use easy_ext::ext;
use koma_core::assets::Library;
use koma_core::base::words::digest;
use koma_core::document::{Cut, Draft, DraftCut, Id, Project, Scene, Shared};

use super::lexicon;
use super::parts::DraftActors;
use super::parts::DraftCutParts;
use super::parts::digest_of;
use super::travel::ProjectLineMoves;
use crate::formats::script::{Note, Passage};

#[ext(ProjectScriptScenes)]
pub(super) impl Project {
    /// Removes the scene `like` if it is empty, and returns an empty one of its size and rate.
    fn take_blank_scene(&mut self, like: Id<Scene>) -> Scene {
        let Scene { width, height, rate, .. } = self.scene(like).cloned().unwrap_or_default();
        let blank = Scene { id: like, width, height, rate, ..Scene::default() };
        self.scenes.retain(|scene| {
            let has_one_empty_cut =
                matches!(&scene.cuts[..], [cut] if **cut == Cut { id: cut.id, length: cut.length, ..Cut::default() });
            !(has_one_empty_cut
                && **scene == Scene { name: scene.name.clone(), cuts: scene.cuts.clone(), ..blank.clone() })
        });
        blank
    }

    /// Puts a draft's scene after `previous`, or before the others that were made from the script. It is made if it is new.
    fn place_scene(&mut self, draft: &mut Draft, blank: &Scene, previous: Option<Id<Scene>>, others: &[Draft]) {
        let scene = match self.scenes.iter().position(|scene| scene.id == draft.scene) {
            Some(index) => self.scenes.remove(index),
            None => {
                let scene = Scene { id: draft.scene, name: String::new(), cuts: Vec::new(), ..blank.clone() };
                draft.digests = scene_digests(&scene).join(",");
                scene.into()
            }
        };
        let after = previous.and_then(|id| self.scenes.iter().position(|scene| scene.id == id)).map(|index| index + 1);
        let first_drafted = || self.scenes.iter().position(|scene| others.iter().any(|other| other.scene == scene.id));
        self.scenes.insert(after.or_else(first_drafted).unwrap_or(self.scenes.len()), scene);
    }

    /// Removes a scene that is no longer in the script, and sets its lines aside, unless it has edits. Returns what to
    /// remember of it.
    fn retire(&mut self, draft: &Draft, library: &Library, notes: &mut Vec<Note>) -> Option<Draft> {
        let scene = self.scene(draft.scene)?;
        let actors = draft.actor_ids();
        let is_untouched = |(cut, record): (&Shared<Cut>, &DraftCut)| {
            cut.id == record.cut && !record.has_edits(cut, &actors, scene.rate, library)
        };
        let is_as_drafted = scene.cuts.len() == draft.cuts.len()
            && scene.cuts.iter().zip(&draft.cuts).all(is_untouched)
            && scene.actors.iter().all(|actor| actors.contains(&actor.id) && actor.tree.is_none())
            && scene_digests(scene).join(",") == draft.digests
            && (scene.music.is_empty() && scene.variants.is_empty() && scene.tree.is_none());
        if !is_as_drafted {
            let message =
                format!("the scene \"{}\" is no longer in the script; it has edits, so it is kept", scene.name);
            notes.push(Note::new(0, message));
            return Some(draft.clone());
        }
        // The last to leave is the first to be recalled.
        for record in draft.cuts.iter().rev() {
            self.set_line_aside(draft, record.clone(), library);
        }
        self.scenes.retain(|scene| scene.id != draft.scene);
        Some(Draft { scene: draft.scene, heading: draft.heading.clone(), ..Draft::default() })
    }

    /// Names a scene and chooses its set by its heading. Its name changes only when that does.
    fn dress(&mut self, draft: &mut Draft, passage: &Passage) -> Option<()> {
        let stem = if passage.heading.is_empty() { "Scene" } else { &passage.heading };
        let numbered = (1 + usize::from(!passage.heading.is_empty())..).map(|number| format!("{stem} {number}"));
        let mut names = Some(passage.heading.clone()).filter(|name| !name.is_empty()).into_iter().chain(numbered);
        let name = names.find(|name| self.scenes.iter().all(|scene| scene.id == draft.scene || scene.name != *name))?;
        let set = lexicon::set_for(&passage.heading);
        let scene = self.scene_mut(draft.scene)?;
        let [name_now, set_now] = scene_digests(scene);
        let (drafted_name, drafted_set) = draft.digests.split_once(',').unwrap_or_default();
        let is_renamed = scene.name.is_empty() || draft.heading != passage.heading;
        let digests = format!("{},{}", if is_renamed { digest(&name) } else { drafted_name.into() }, digest_of(&set));
        if is_renamed && drafted_name == name_now {
            scene.name = name;
        }
        if drafted_set == set_now {
            scene.set = set;
        }
        (draft.heading, draft.digests) = (passage.heading.clone(), digests);
        Some(())
    }
}

fn scene_digests(scene: &Scene) -> [String; 2] {
    [digest(&scene.name), digest_of(&scene.set)]
}
