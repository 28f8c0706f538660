//! Sets fields and eases, and deletes items.

use koma_authoring::prelude::*;
use koma_core::document::{AssetKind, ClipId, Ease, Group, Item, TrackId, Value};

use crate::session::notices::Notice;
use crate::session::{Session, edits, messages};
use crate::ui::tr;

/// Sets a field that does not change through the scene.
pub(crate) fn set_field(session: &mut Session, item: &Item, field: &str, value: Value, gesture: Option<egui::Id>) {
    let scene = session.scene().id;
    if let (Item::Clip(cut, ClipId::Line(line)), Value::File(Some(path))) = (item, &value) {
        let kind = if field == "voice" { AssetKind::Sound } else { AssetKind::Timing };
        return edits::attach_speech(session, Some((*cut, *line)), kind, path.clone());
    }
    if let Item::SetNode(key) = item {
        return edits::set_node_field(session, key, field, value, gesture);
    }
    if let Item::SetLayout(variant) = *item {
        session.edit_scene(label!("change-a-value"), gesture, |scene| {
            scene.layout_mut(variant)?.set_about_origin(field, value);
            Some(())
        });
        return;
    }
    if let (Item::Scene, &Value::Rate(rate)) = (item, &value) {
        let merged = session.edit(label!("change-the-frame-rate"), None, |project| project.set_frame_rate(scene, rate));
        if let Some(merged) = merged.filter(|merged| *merged > 0) {
            let text = tr(messages::keys_merged_count(merged));
            session.notify(Notice::new(tr!("keys-were-merged"), text));
        }
        return;
    }
    session.edit(label!("change-a-value"), gesture, |project| {
        project.fields_of_mut(scene, item)?.set(field, value);
        Some(())
    });
}

/// Sets a track at the playhead. A new height takes what is on the ground off it, or the change would not show.
pub(crate) fn set_track(session: &mut Session, track: &TrackId, value: Value, gesture: egui::Id) {
    let mut lifted = None;
    if let (Group::Place(actor), "position", Value::Vector(position)) = (track.group, track.name.as_str(), &value) {
        let state = session.state().actor(actor);
        let is_lifted =
            state.place.grounded && state.attachment.holder.is_none() && state.place.position.y != position.y;
        lifted = is_lifted.then(|| track.group.track("grounded"));
    }
    session.edit_at_playhead(label!("change-a-value"), Some(gesture), |cut, frame| {
        cut.set_value(track, frame, value);
        if let Some(grounded) = lifted {
            cut.set_value(&grounded, frame, Value::Flag(false));
        }
    });
}

/// Gives the keys among some items an ease, in one step.
pub(crate) fn set_ease(session: &mut Session, items: &[Item], ease: Ease) {
    session.edit_scene(label!("set-easing"), None, |scene| {
        for item in items.iter().filter(|item| !scene.is_locked(item)).collect::<Vec<_>>() {
            if let Item::Keys(cut, tracks, frame) = item {
                let cut = scene.cut_mut(*cut)?;
                for track in tracks.iter() {
                    cut.edit_track(track, |track| track.set_ease(*frame, ease));
                }
            }
        }
        Some(())
    });
}

pub(crate) fn delete(session: &mut Session, item: &Item) {
    let scene = session.scene().id;
    session.edit(label!("delete"), None, |project| project.remove(scene, item));
}
