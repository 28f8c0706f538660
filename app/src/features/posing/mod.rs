//! Commands on the subject's pose: mirroring it, and ending it.

use koma_authoring::prelude::*;
use koma_core::base::Label;
use koma_core::model::Side;

use crate::session::notices::Notice;
use crate::session::{Session, edits};

/// Seconds that a pose takes to ease back to the motion.
const END_SECONDS: f64 = 0.3;

pub(crate) fn flip(session: &mut Session) {
    if let Some(pose) = session.subject_pose() {
        edits::give_pose(session, label!("command-flip-pose"), &pose.mirrored());
    }
}

/// Has the other side's arm, hand and leg mirror one side's. `label` names the undo step.
pub(crate) fn copy_side(session: &mut Session, label: Label, from: Side) {
    if let Some(pose) = session.subject_pose() {
        edits::give_pose(session, label, &pose.symmetrical(from));
    }
}

/// Eases the pose back to the motion at the playhead. On a cut's first frame, a pose that was carried on ends at once.
pub(crate) fn end(session: &mut Session) {
    let Some(actor) = session.subject() else { return };
    if session.frame_in_cut() == 0 && session.carried_pose(actor).is_some() {
        return end_carried(session);
    }
    let (frame, state) = session.held_state(actor);
    let ease_frames = session.scene().rate.frames_in(END_SECONDS);
    let cut = session.current_cut();
    let ended = session.edit_scene(label!("command-end-pose"), None, |scene| {
        Some(scene.cut_mut(cut)?.end_pose(actor, frame, ease_frames, &state))
    });
    let Some((end, (start, cut))) = ended.zip(session.cut(cut)) else { return };
    let has_later_keys = cut.pose_key_frames(actor).last().is_some_and(|last| *last > end);
    let shown = start + i64::from(end.min(cut.length - 1));
    if shown > session.playhead() {
        session.seek(shown);
    }
    if has_later_keys {
        session.notify(Notice::new(tr!("pose-has-later-keys"), tr!("pose-has-later-keys-help")));
    }
}

/// Ends a pose that carries on from an earlier cut, at this cut's start.
pub(crate) fn end_carried(session: &mut Session) {
    let Some(actor) = session.subject() else { return };
    let (_, state) = session.held_state(actor);
    session.edit_cut(label!("command-end-carried-pose"), |cut| cut.end_carried_pose(actor, &state));
}

/// Whether the subject's pose ends with the cut at the playhead.
pub(crate) fn is_kept_to_cut(session: &Session) -> bool {
    session.subject().zip(session.cut(session.current_cut())).is_some_and(|(actor, (_, cut))| cut.ends_pose_of(actor))
}

pub(crate) fn toggle_kept_to_cut(session: &mut Session) {
    let Some(actor) = session.subject() else { return };
    let is_kept = !is_kept_to_cut(session);
    session.edit_cut(label!("command-keep-pose-to-cut"), |cut| cut.keep_pose_to_cut(actor, is_kept));
}
