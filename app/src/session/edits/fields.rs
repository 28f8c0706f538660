//! Sets fields and eases, and deletes items.

use koma_authoring::prelude::*;
use koma_core::document::{AssetKind, ClipId, Ease, Item, Value};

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
    if let ("model", Value::File(path), Item::Set | Item::Variant(_)) = (field, &value, item) {
        session.edit_scene(label!("change-the-set"), None, |scene| {
            scene.set_mut(item)?.set_model(path.clone());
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
