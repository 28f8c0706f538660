//! Adds sounds, titles, events, markers and keys at the playhead.

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::base::Label;
use koma_core::document::{
    Actor, AssetKind, ClipId, ClipKind, Fields, Group, Id, Item, Marker, SoundClip, TrackId, Value,
};
use koma_core::model::Bone;

use super::messages;
use crate::services::{EditorContext, loading};
use crate::session::{Session, edits};
use crate::ui::{texts, tr};

pub(crate) fn ask_for_sound(context: &mut EditorContext) {
    loading::browse(context, AssetKind::Sound, |context, file| add_sound(&mut context.session, file));
}

pub(crate) fn ask_for_music(context: &mut EditorContext) {
    loading::browse(context, AssetKind::Sound, |context, file| {
        edits::add_music(&mut context.session, file);
    });
}

pub(crate) fn ask_for_picture(context: &mut EditorContext) {
    loading::browse(context, AssetKind::Image, |context, file| edits::add_overlay(&mut context.session, file));
}

/// Adds a title, and gives its text box the focus.
pub(crate) fn add_title(context: &mut EditorContext) {
    edits::add_overlay(&mut context.session, Value::File(None));
    texts::focus_next_paragraph(&context.services.egui);
}

fn add_sound(session: &mut Session, file: Value) {
    edits::add_at_playhead(session, label!("add-sound"), |cut, frame| {
        let mut clip = SoundClip::default();
        clip.set("file", file);
        clip.start = frame;
        let item = Item::Clip(cut.id, ClipId::Sound(clip.id));
        cut.sounds.push(clip);
        item
    });
}

/// Adds a clip with every field at its default. `label` names the undo step.
pub(crate) fn add_clip(session: &mut Session, label: Label, kind: ClipKind) {
    let (cut, frame) = session.cut_and_frame();
    let mut clip = kind.new_clip();
    clip.set_start(frame);
    let owner = session.selected_actor();
    let added = session.edit_scene(label, None, |scene| clip.insert_into(scene.cut_mut(cut)?, owner));
    session.select(added.map(|()| Item::Clip(cut, clip.clip_id())));
}

/// Adds an event, and gives its name box the focus.
pub(crate) fn add_event(context: &mut EditorContext) {
    add_clip(&mut context.session, label!("add-event"), ClipKind::Event);
    texts::focus_next_text(&context.services.egui);
}

pub(crate) fn add_marker(session: &mut Session) {
    let mut marker = Marker::default();
    let count = session.scene().cuts.iter().map(|cut| cut.markers.len()).sum::<usize>();
    marker.name = tr(messages::marker_number(count + 1));
    edits::add_at_playhead(session, label!("add-marker"), |cut, frame| {
        marker.start = frame;
        let item = Item::Clip(cut.id, ClipId::Marker(marker.id));
        cut.markers.push(marker);
        item
    });
}

/// What keys a pose whole: the posed bones and one more, which is the topmost unless it is given.
fn tracks_of_pose(session: &Session, actor: Id<Actor>, bone: Option<&String>) -> Vec<TrackId> {
    let topmost = session
        .model_of(actor)
        .and_then(|model| Some(model.bone_key(model.bone(Bone::Hips).or(model.joints().first().copied())?)));
    let mut pose = session.state().actor(actor).pose;
    pose.extend(bone.cloned().or(topmost).map(|key| (key, Vec3::ZERO)));
    pose.into_keys().map(|key| Group::Pose(actor).track(key)).collect()
}

pub(crate) fn tracks_of_selection(session: &Session, is_posing: bool) -> Vec<TrackId> {
    let has_bones = |actor: Id<Actor>| session.model_of(actor).is_some_and(|model| model.has_skeleton());
    let (group, names): (Group, &[&str]) = match session.selection() {
        Some(Item::Actor(actor)) if is_posing && has_bones(*actor) => {
            return tracks_of_pose(session, *actor, None);
        }
        Some(item) if item.is_on_stage() => {
            let actors = session.selected_on_stage().into_iter();
            let places =
                actors.filter_map(|item| if let Item::Actor(actor) = item { Some(Group::Place(actor)) } else { None });
            return places.flat_map(|place| ["position", "rotation"].map(|name| place.track(name))).collect();
        }
        Some(Item::SetNode(key)) => return [Group::NodeMoves, Group::NodeTurns].map(|group| group.track(key)).into(),
        Some(Item::Camera | Item::Cut(_)) => (Group::Camera, &["position", "target"]),
        Some(Item::Light) => (Group::Light, &["heading", "elevation"]),
        Some(Item::Wind) => (Group::Wind, &["strength", "heading"]),
        Some(Item::Gaze(actor)) => (Group::Gaze(*actor), &["target", "point"]),
        Some(Item::Bone(actor, key)) => return tracks_of_pose(session, *actor, Some(key)),
        Some(Item::Keys(_, tracks, _)) => return tracks.clone(),
        _ => return Vec::new(),
    };
    names.iter().map(|&name| group.track(name)).collect()
}

pub(crate) fn key_selection(session: &mut Session, is_posing: bool) {
    let tracks = tracks_of_selection(session, is_posing);
    let mut state = session.state();
    // Keys on a shot by intent would not show, so it is first placed by hand where it stands.
    let solved =
        session.solved_camera().filter(|_| tracks.iter().any(|track| *track == Group::Camera.track("position")));
    let frame = session.frame_in_cut();
    session.edit_cut(label!("add-key"), |cut| {
        if let Some(solved) = solved {
            cut.set_camera(frame, &solved, &state.camera);
            state.camera = solved;
        }
        for track in tracks.iter() {
            cut.key_value(track, frame, state.value(track));
        }
    });
}
