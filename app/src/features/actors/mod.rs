//! Commands on the actor that is the session's subject: their look, their pose and where they face. Also adds crowds.

pub(crate) mod action_finder;
mod messages;

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::document::{AssetPath, Crowd, Group, Item, Look, Value};

use crate::session::{Session, edits};
use crate::ui::strings::asset_name;
use crate::ui::tr;

pub(crate) fn turn_to_partner(session: &mut Session) {
    let player = session.unmuted_player();
    let playhead = session.playhead();
    let subject = session.subject();
    let partner = session.partner();
    session.edit_scene(label!("command-turn-to-partner"), None, |scene| {
        scene.turn_to(&player, playhead, subject?, partner?)
    });
}

/// The new look is put on the selected actor, so that it can be seen while it is made.
pub(crate) fn new_look(session: &mut Session) {
    let look = Look { name: tr(messages::look_number(session.project().looks.len() + 1)), ..Look::default() };
    let id = look.id;
    let scene = session.scene().id;
    let (cut, frame) = session.cut_and_frame();
    let track = session.subject().map(|actor| Group::Looks(actor).track(look.track_name()));
    session.edit(label!("new-look"), None, |project| {
        project.looks.push(look);
        project.scene_mut(scene)?.cut_mut(cut)?.set_value(&track?, frame, Value::Number(1.0));
        Some(())
    });
    session.select(Some(Item::Look(id)));
}

pub(crate) fn save_pose(session: &mut Session) {
    let Some(actor) = session.subject() else { return };
    let Some(figure) = session.player().pure_figure(&session.moment(), actor) else { return };
    let (_, turns) = session.held_pose(actor);
    let mut pose = figure.poser().save_pose(&turns, &session.state().actor(actor).acting);
    pose.name = tr(messages::pose_number(session.project().poses.len() + 1));
    let id = pose.id;
    session.edit(label!("save-pose"), None, |project| project.poses.push(pose));
    session.select(Some(Item::Pose(id)));
}

/// Returns every bone to its motion.
pub(crate) fn clear_pose(session: &mut Session) {
    let Some(actor) = session.subject() else { return };
    let (_, posed) = session.held_pose(actor);
    let turns = posed.into_keys().map(|key| (key, Vec3::ZERO)).collect();
    edits::rotate_bones(session, label!("clear-pose"), None, actor, turns);
}

/// Adds a crowd behind the stage.
///
/// The built-in cast makes it up, so that nobody in it is a second copy of a user's hero.
pub(crate) fn add_crowd(session: &mut Session) {
    let scene = session.scene().id;
    let actor = session.edit(label!("add-crowd"), None, |project| {
        let cast = koma_assets::CHARACTERS.iter();
        let crowd = Crowd {
            dyes: 1.0,
            characters: cast
                .map(|asset| project.import_character(&AssetPath::Builtin(asset.name.into()), &asset_name(asset)))
                .collect(),
            ..Crowd::default()
        };
        project.scene_mut(scene)?.add_crowd(&tr!("crowd"), crowd, Vec3::NEG_Z * 10.0)
    });
    session.select(actor.map(Item::Actor));
}
