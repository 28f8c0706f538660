//! Tells a set from a prop, and lets the artist say otherwise.

use glam::Affine3A;
use koma_authoring::prelude::*;
use koma_core::document::{Actor, AssetKind, AssetPath, Id, Item, Value};
use koma_core::model::Model;

use crate::services::scenery::{self, SceneryChange};
use crate::services::{EditorContext, loading};
use crate::session::notices::ImportedModel;
use crate::session::{Session, edits};

/// The narrowest side and the least floor of a room, in metres and square metres. A bus is narrower.
const MIN_WIDTH: f32 = 3.0;
const MIN_AREA: f32 = 12.0;
/// What is taller than so many times its length is a tree, a tower, or a chair in centimetres.
const MAX_TALLNESS: f32 = 1.5;

/// Whether a model stands still, and is broad enough for people to be in or on. A flag or a fan in it may move.
pub(super) fn looks_like_a_set(model: &Model) -> bool {
    let skinned = model.parts.iter().filter(|part| part.skin.is_some());
    let skinned_triangles: usize = skinned.map(|part| model.meshes[part.mesh].indices.len() / 3).sum();
    let is_still = !edits::has_shareable_clips(model) && 2 * skinned_triangles < model.triangle_count();
    let bounds = model.bounds(&model.world_transforms(&model.rest_pose(), Affine3A::IDENTITY));
    is_still
        && bounds.map(|bounds| bounds.size()).is_some_and(|size| {
            size.x.min(size.z) >= MIN_WIDTH
                && size.x * size.z >= MIN_AREA
                && size.y <= MAX_TALLNESS * size.x.max(size.z)
        })
}

pub(crate) fn ask_for_set(context: &mut EditorContext) {
    loading::browse(context, AssetKind::Model, |context, file| {
        if let Value::File(Some(path)) = file {
            scenery::use_model(context, &context.session.selected_set(), path);
        }
    });
}

fn model_of_prop(session: &Session, actor: &Actor) -> Option<AssetPath> {
    session.project().character(actor.character.filter(|_| actor.is_prop)?)?.model.clone()
}

/// The selected prop, if its model is a file.
pub(crate) fn selected_prop(session: &Session) -> Option<(Id<Actor>, AssetPath)> {
    let [item @ Item::Actor(id)] = session.selected() else { return None };
    let path = model_of_prop(session, session.scene().actor(*id)?)?;
    (matches!(path, AssetPath::File(_)) && !session.scene().is_locked(item)).then_some((*id, path))
}

pub(crate) fn prop_to_set(context: &mut EditorContext) {
    let Some((prop, path)) = selected_prop(&context.session) else { return };
    let mut change = SceneryChange::new(&context.session, &context.session.set_in_use(), path);
    change.prop = Some(prop);
    change.start(context);
}

/// The scenery of the selected set, or of the one at the playhead, if it is a file that has been read.
pub(crate) fn scenery_file(session: &Session) -> Option<AssetPath> {
    let path = session.set_of(session.layout_owner(&session.selected_set())).model.clone()?;
    (matches!(path, AssetPath::File(_)) && session.library().model(&path).is_some()).then_some(path)
}

pub(crate) fn set_to_prop(session: &mut Session) {
    let Some(path) = scenery_file(session) else { return };
    let Some(model) = session.library().model(&path) else { return };
    let scene = session.scene().id;
    edits::add_actor(session, |project| {
        if let Some(scene) = project.scene_mut(scene) {
            for set in scene.variants.iter_mut().chain([&mut scene.set]).filter(|set| set.model.as_ref() == Some(&path))
            {
                set.set_model(None);
            }
        }
        project.import_rigged_character(&path, &model)
    });
}

/// Corrects a guess. If nothing has been edited since, it is undone, which also brings back any set that it replaced.
pub(crate) fn change_role(context: &mut EditorContext, ImportedModel { path, is_set, revision }: ImportedModel) {
    let session = &mut context.session;
    let is_last_step = session.document().revision() == revision;
    if is_last_step {
        session.undo();
    }
    if is_set && !is_last_step && scenery_file(session).as_ref() == Some(&path) {
        set_to_prop(session);
    } else if is_set {
        edits::import_character(session, &path, None);
    } else {
        let has_the_model = |actor: &&Actor| !is_last_step && model_of_prop(session, actor).as_ref() == Some(&path);
        let prop = session.scene().actors.iter().rfind(has_the_model).map(|actor| actor.id);
        let mut change = SceneryChange::new(session, &session.set_in_use(), path);
        change.prop = prop;
        change.start(context);
    }
}
