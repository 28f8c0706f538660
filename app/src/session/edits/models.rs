//! Puts a model that has been read to use, as a character or as motions.

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::animation::can_play;
use koma_core::base::message::Decimal;
use koma_core::document::{Actor, AssetPath, Character, Id, Item, MotionSource, Project};
use koma_core::model::Model;
use koma_core::motion::loose_bones;

use super::DropTarget;
use super::placing::add_actor_at;
use crate::session::notices::{ImportedModel, Notice};
use crate::session::{Session, messages, names};
use crate::ui::{common, tr};

/// A character whose height in metres is outside this range was probably made in other units.
const USUAL_HEIGHTS: std::ops::Range<f32> = 0.2..4.0;

/// A humanoid's clips fit any other, and a vertex animation any model with as many vertices.
pub(crate) fn has_shareable_clips(model: &Model) -> bool {
    model.humanoid.is_some() || model.clips.iter().any(|clip| clip.vat.is_some())
}

/// A humanoid's clips become motions for everyone, and bones that are named as hair or cloth get springs.
///
/// With no place on the `ground`, it is staged beside the others.
pub(crate) fn import_character(session: &mut Session, path: &AssetPath, ground: Option<Vec3>) {
    let Some(model) = session.library().mapped_model(session.project(), path) else { return };
    let import = |project: &mut Project| {
        if has_shareable_clips(&model) {
            project.import_motions(path, &model);
        }
        project.import_rigged_character(path, &model)
    };
    if let Some(character) = add_actor_at(session, import, DropTarget { ground, actor: None }, false) {
        announce_character(session, character, path, &model);
    }
}

/// Shows a notice of a character's licence, and of whatever is odd about its model.
pub(crate) fn announce_character(session: &mut Session, character: Id<Character>, path: &AssetPath, model: &Model) {
    let licence = model.licence.as_ref().map_or_else(|| tr!("licence-unstated"), names::licence_summary);
    let height = model
        .bounds(&model.world_transforms(&model.rest_pose(), Default::default()))
        .map_or(1.0, |bounds| bounds.size().y);
    let odd_size = (height > USUAL_HEIGHTS.end || (height < USUAL_HEIGHTS.start && model.has_skeleton()))
        .then(|| tr(messages::model_height(Decimal::new(height, 2))));
    let loose_bone_count = loose_bones(model).len();
    let springs = (loose_bone_count > 0 && model.spring_count() == 0)
        .then(|| tr(messages::model_springs_added(loose_bone_count)));
    let unmapped = open_bones_if_unmapped(session, path, model);
    let text = [licence]
        .into_iter()
        .chain(odd_size)
        .chain(springs)
        .chain(unmapped)
        .chain(model.warnings.iter().take(3).map(tr));
    let notice = Notice::new(tr(common::imported_file(&model.name)), text.collect::<Vec<_>>().join("\n"));
    let revision = session.document().revision();
    let is_prop = session
        .selected_actor()
        .and_then(|actor| session.scene().actor(actor))
        .is_some_and(|actor| actor.character == Some(character) && actor.is_prop);
    session.notify(if is_prop {
        notice.offering_other_role(ImportedModel { path: path.clone(), is_set: false, revision })
    } else if model.licence.is_some() {
        notice.leading_to(label!("show-the-licence"), Item::Character(character))
    } else {
        notice
    });
}

/// Imports a model's clips as motions. A lone clip starts on the selected actor.
pub(crate) fn import_motions(session: &mut Session, path: &AssetPath) {
    let Some(model) = session.library().mapped_model(session.project(), path) else { return };
    if model.clips.is_empty() {
        return;
    }
    let fits = |actor: &Id<Actor>| {
        model.clips.len() == 1 && session.model_of(*actor).is_some_and(|actor_model| can_play(&actor_model, &model))
    };
    let scene = session.scene().id;
    let (cut, frame) = session.cut_and_frame();
    let actor = session.selected_actor().filter(fits);
    let first = session.edit(label!("import-motion"), None, |project| {
        let first = project.import_motions(path, &model)[0];
        if let Some(actor) = actor
            && let Some(scene) = project.scene_mut(scene)
        {
            scene.start_motion(cut, actor, frame, MotionSource::Imported(first));
        }
        first
    });
    if session.selected_actor().is_none() {
        session.select(Some(Item::Motion(first)));
    }
    let advice = match (actor.and_then(|actor| session.scene().actor(actor)), model.clips.len()) {
        (Some(actor), _) => tr(messages::models_plays_playhead(&actor.name)),
        (None, 1) => tr!("motion-imported-help"),
        (None, count) => tr(messages::model_motion_count(count)),
    };
    let rate = session.scene().rate;
    let frames_left = session.scene().cut(cut).map_or(0, |cut| cut.length - frame);
    let frames =
        Some(rate.frames_in(model.clips[0].duration.into())).filter(|frames| actor.is_some() && *frames > frames_left);
    let overrun = frames.map(|frames| tr(messages::motion_longer_than_cut(frames)));
    let text = [open_bones_if_unmapped(session, path, &model).unwrap_or(advice)]
        .into_iter()
        .chain(overrun)
        .chain(model.warnings.iter().take(3).map(tr));
    session.notify(Notice::new(tr(common::imported_file(&model.name)), text.collect::<Vec<_>>().join("\n")));
}

/// Opens the bone map if humanoid bones are missing, and returns what to tell the artist.
fn open_bones_if_unmapped(session: &mut Session, path: &AssetPath, model: &Model) -> Option<String> {
    let missing = Some(model.missing_bones().len()).filter(|&count| count > 0 && model.has_skeleton())?;
    session.select(Some(Item::Skeleton(path.clone())));
    Some(tr(messages::models_humanoid_bones_not_found(missing)))
}
