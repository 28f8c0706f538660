//! Edits walks and the camera's path.

use glam::Vec3;
use koma_core::base::Label;
use koma_core::document::{Cut, Group, Id, Walk};

use crate::session::Session;

pub(crate) fn edit_walk(
    session: &mut Session,
    label: Label,
    gesture: Option<egui::Id>,
    (cut, id): (Id<Cut>, Id<Walk>),
    change: impl FnOnce(&mut Walk),
) {
    session.edit_scene(label, gesture, |scene| scene.cut_mut(cut)?.find_mut(id).map(change));
}

/// The cut whose path the camera rides at the playhead. It is an earlier one while its shot holds.
pub(crate) fn camera_path_cut(session: &Session) -> Option<&Cut> {
    let so_far = &session.scene().cuts[..=session.player.index_at(session.playhead())];
    let latest = so_far.iter().rfind(|cut| cut.camera_path.len() > 1 || cut.sets_a_shot())?;
    (latest.camera_path.len() > 1).then_some(latest)
}

/// Changes the points of the path that the camera rides. One that is left with a single point is removed.
pub(crate) fn edit_camera_path(
    session: &mut Session,
    label: Label,
    gesture: Option<egui::Id>,
    change: impl FnOnce(&mut Vec<Vec3>),
) {
    let Some(cut) = camera_path_cut(session).map(|cut| cut.id) else { return };
    session.edit_scene(label, gesture, |scene| {
        let cut = scene.cut_mut(cut)?;
        change(&mut cut.camera_path);
        if cut.camera_path.len() < 2 {
            clear_camera_path(cut);
        }
        Some(())
    });
}

/// Removes a cut's path, with the keys that ride it.
pub(crate) fn clear_camera_path(cut: &mut Cut) {
    cut.camera_path.clear();
    cut.edit_track(&Group::Moves.track("ride"), |track| track.unset());
}
