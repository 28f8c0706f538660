//! Makes, names, places and removes the scenes that a script's headings stand for.

use koma_core::assets::Library;
use koma_core::base::words::digest;
use koma_core::document::{Cut, Draft, DraftCut, Id, Project, Scene, Shared};

use super::lexicon;
use super::moved_lines::set_line_aside;
use super::parts::{actor_ids, digest_of, has_edits};
use crate::direct::messages;
use crate::formats::script::{Note, ScreenplayScene};

/// Removes the scene `like` if it is empty, and returns an empty one of its size and rate. Scenery that it was given becomes
/// the script's set.
pub(super) fn take_blank_scene(project: &mut Project, like: Id<Scene>) -> Scene {
    let Scene { width, height, rate, .. } = project.scene(like).cloned().unwrap_or_default();
    let blank = Scene { id: like, width, height, rate, ..Scene::default() };
    let is_blank = |scene: &Scene| {
        let has_one_empty_cut =
            matches!(&scene.cuts[..], [cut] if **cut == Cut { id: cut.id, length: cut.length, ..Cut::default() });
        let set = if scene.set.model.is_some() { &scene.set } else { &blank.set };
        has_one_empty_cut
            && *scene == Scene { name: scene.name.clone(), cuts: scene.cuts.clone(), set: set.clone(), ..blank.clone() }
    };
    if let Some(index) = project.scenes.iter().position(|scene| is_blank(scene)) {
        let set = project.scenes.remove(index).set.clone();
        if set.model.is_some() {
            project.script.set = Some(set.into());
        }
    }
    blank
}

/// Puts a draft's scene after `previous`, or before the others that were made from the script. It is made if it is new.
pub(super) fn place_scene(
    project: &mut Project,
    draft: &mut Draft,
    blank: &Scene,
    previous: Option<Id<Scene>>,
    others: &[Draft],
) {
    let scene = match project.scenes.iter().position(|scene| scene.id == draft.scene) {
        Some(index) => project.scenes.remove(index),
        None => {
            let scene = Scene { id: draft.scene, name: String::new(), cuts: Vec::new(), ..blank.clone() };
            draft.digests = scene_digests(&scene).join(",");
            scene.into()
        }
    };
    let after = previous.and_then(|id| project.scenes.iter().position(|scene| scene.id == id)).map(|index| index + 1);
    let first_drafted = || project.scenes.iter().position(|scene| others.iter().any(|other| other.scene == scene.id));
    project.scenes.insert(after.or_else(first_drafted).unwrap_or(project.scenes.len()), scene);
}

/// Removes a scene that is no longer in the script, and sets its lines aside, unless it has edits. Returns what to
/// remember of it.
pub(super) fn retire_scene(
    project: &mut Project,
    draft: &Draft,
    library: &Library,
    notes: &mut Vec<Note>,
) -> Option<Draft> {
    let scene = project.scene(draft.scene)?;
    let actors = actor_ids(draft);
    let is_untouched = |(cut, record): (&Shared<Cut>, &DraftCut)| {
        cut.id == record.cut && !has_edits(record, cut, &actors, scene.rate, library)
    };
    let is_as_drafted = scene.cuts.len() == draft.cuts.len()
        && scene.cuts.iter().zip(&draft.cuts).all(is_untouched)
        && scene.actors.iter().all(|actor| actors.contains(&actor.id) && actor.tree.is_none())
        && scene_digests(scene).join(",") == draft.digests
        && (scene.music.is_empty() && scene.variants.is_empty() && scene.tree.is_none());
    if !is_as_drafted {
        let message = messages::script_scene_gone(&scene.name);
        notes.push(Note::new(0, message));
        return Some(draft.clone());
    }
    // The last to leave is the first to be recalled.
    for record in draft.cuts.iter().rev() {
        set_line_aside(project, draft, record.clone(), library);
    }
    project.scenes.retain(|scene| scene.id != draft.scene);
    Some(Draft { scene: draft.scene, heading: draft.heading.clone(), ..Draft::default() })
}

/// Names a scene and chooses its set by its heading. Its name changes only when that does.
pub(super) fn apply_heading(project: &mut Project, draft: &mut Draft, written: &ScreenplayScene) -> Option<()> {
    let stem = if written.heading.is_empty() { "Scene" } else { &written.heading };
    let numbered = (1 + usize::from(!written.heading.is_empty())..).map(|number| format!("{stem} {number}"));
    let mut names = Some(written.heading.clone()).filter(|name| !name.is_empty()).into_iter().chain(numbered);
    let name = names.find(|name| project.scenes.iter().all(|scene| scene.id == draft.scene || scene.name != *name))?;
    let set = lexicon::set_for(&written.heading, project.script.set.as_deref());
    let scene = project.scene_mut(draft.scene)?;
    let [name_now, set_now] = scene_digests(scene);
    let (drafted_name, drafted_set) = draft.digests.split_once(',').unwrap_or_default();
    let is_renamed = scene.name.is_empty() || draft.heading != written.heading;
    let digests = format!("{},{}", if is_renamed { digest(&name) } else { drafted_name.into() }, digest_of(&set));
    if is_renamed && drafted_name == name_now {
        scene.name = name;
    }
    if drafted_set == set_now {
        scene.set = set;
    }
    draft.heading = written.heading.clone();
    draft.digests = digests;
    Some(())
}

fn scene_digests(scene: &Scene) -> [String; 2] {
    [digest(&scene.name), digest_of(&scene.set)]
}
