//! Adds actors, and gives them motions and poses.

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::animation::BodyPose;
use koma_core::base::Label;
use koma_core::document::{
    Actor, Character, ClipId, Group, HandShape, Id, Item, MotionClip, MotionLayer, MotionSource, Project, SavedPose,
    Value,
};

use super::placing::add_actor_at;
use super::{DropTarget, add_to_scene};
use crate::session::notices::Notice;
use crate::session::{Session, messages, names};
use crate::ui::tr;

/// Seconds that a face takes to change, when it is first keyed.
pub(crate) const FACE_CHANGE_SECONDS: f64 = 0.17;

/// Casts the character that `character` finds or adds, in one undo step.
pub(crate) fn add_actor(
    session: &mut Session,
    character: impl FnOnce(&mut Project) -> Id<Character>,
) -> Option<Id<Character>> {
    add_actor_at(session, character, DropTarget::default(), false)
}

/// Starts a motion at the playhead.
pub(crate) fn start_motion(session: &mut Session, actor: Id<Actor>, source: MotionSource) {
    start_layer(session, actor, source, MotionLayer::BASE);
}

pub(crate) fn start_layer(session: &mut Session, actor: Id<Actor>, source: MotionSource, layer: MotionLayer) {
    let mut clip = session.scene().new_clip(session.frame_in_cut());
    clip.mask = layer.mask;
    clip.additive = layer.additive;
    clip.set_source(source);
    add_clip(session, actor, clip, None);
}

/// Adds a copy of a clip at the playhead, and gives the actor a pose rate if there is one.
pub(crate) fn add_clip(session: &mut Session, actor: Id<Actor>, mut clip: MotionClip, pose_rate: Option<i32>) {
    let (cut, frame) = session.cut_and_frame();
    clip.start = frame;
    let motions =
        session.scene().cut(cut).and_then(|cut| cut.actors.get(&actor)).map(|performance| &performance.motions);
    let replaced = motions.into_iter().flatten().find(|other| (other.start, other.layer()) == (frame, clip.layer()));
    let replaced_name = replaced.map(|replaced| names::motion_name(session, actor, &replaced.source));
    let added = add_to_scene(session, label!("add-motion"), |scene| {
        if let Some(rate) = pose_rate {
            scene.cut_mut(cut)?.set_value(&Group::Acting(actor).track("pose_rate"), frame, Value::Whole(rate));
        }
        Some(Item::Clip(cut, ClipId::Motion(scene.add_clip(cut, actor, clip)?)))
    });
    let Some(added) = added else { return };
    if let Some(name) = replaced_name {
        let advice = tr!("motion-replaced-help");
        session.notify(Notice::new(tr(messages::replaced_name(&name)), advice));
    }
    session.reveal(added);
}

/// Turns some of an actor's bones, at the frame whose pose they are holding.
pub(crate) fn rotate_bones(
    session: &mut Session,
    label: Label,
    gesture: Option<egui::Id>,
    actor: Id<Actor>,
    turns: Vec<(String, Vec3)>,
) {
    let (held, current) = session.held_pose(actor);
    session.edit_at_playhead(label, gesture, |cut, _| cut.set_turns(actor, held, &current, turns));
}

/// Puts the subject in a whole pose, at the frame whose pose they are holding.
pub(crate) fn give_pose(session: &mut Session, label: Label, pose: &BodyPose) {
    let Some(actor) = session.subject() else { return };
    let body = session.unmuted_player().posed_body(&session.moment(), actor);
    let Some(body) = body.filter(|body| body.can_take(pose)) else {
        return session.notify(Notice::new(tr!("nothing-was-pasted"), tr!("pose-does-not-fit")));
    };
    let (held, current) = session.held_state(actor);
    session.edit_at_playhead(label, None, |cut, _| {
        cut.set_pose(actor, held, &current, body.turns_for(pose), pose.hand_shapes);
    });
}

pub(crate) fn apply_pose(session: &mut Session, actor: Id<Actor>, pose: &SavedPose) {
    let Some(figure) = session.player().pure_figure(&session.moment(), actor) else { return };
    let (held, current) = session.held_pose(actor);
    session.edit_at_playhead(label!("apply-a-pose"), None, |cut, _| {
        cut.set_turns(actor, held, &current, figure.poser().take_pose(&current, pose));
        for (name, shape) in [("left_hand", pose.left_hand), ("right_hand", pose.right_hand)] {
            if shape != HandShape::Motion {
                cut.set_value(&Group::Acting(actor).track(name), held, Value::Choice(shape as usize));
            }
        }
    });
}
