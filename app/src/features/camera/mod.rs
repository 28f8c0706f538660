//! Commands that place and move the cut's camera.

pub(crate) mod path;

use glam::{Vec2, Vec3};
use koma_authoring::direct::CameraMove;
use koma_authoring::prelude::*;
use koma_core::camera;
use koma_core::document::{
    Actor, AnyTrack, Camera, FieldRange, Framing, Group, Id, Item, ShotKind, ShotSize, Target, Track, Value,
};

use crate::session::{Session, edits};

pub(crate) fn set_from_view(session: &mut Session) {
    set_camera(session, session.view.free_camera());
}

pub(crate) fn set_camera(session: &mut Session, camera: Option<Camera>) {
    let Some(camera) = camera else {
        return;
    };
    let current = session.state().camera;
    let solved = session.solved_camera();
    // Auto-key starts a move from the camera as it was seen, which for a shot by intent no track holds yet.
    if let Some(solved) = solved.filter(|_| session.auto_key) {
        let frame = session.frame_in_cut();
        session.edit_cut(label!("set-camera"), |cut| {
            edits::clear_camera_path(cut);
            cut.set_camera(0, &solved, &current);
            let anywhere = FieldRange { min: f32::MIN, max: f32::MAX };
            for track in [&mut cut.camera.position, &mut cut.camera.target] {
                track.pin(0, anywhere);
            }
            cut.set_camera(frame, &camera, &solved);
        });
    } else {
        session.edit_at_playhead(label!("set-camera"), None, |cut, frame| {
            // A path would go on deciding where the camera is.
            edits::clear_camera_path(cut);
            cut.set_camera(frame, &camera, &current);
        });
    }
    if !session.view.shows_both {
        session.view.look_through_camera();
    }
}

/// Gives the cut a shot by intent. Where its camera is being keyed by hand, the shot becomes a key instead.
pub(crate) fn set_shot(session: &mut Session, kind: ShotKind, size: ShotSize) {
    let player = session.unmuted_player();
    let (cut, frame) = session.cut_and_frame();
    let subject = session.subject();
    let is_keyed = player.scene().cut(cut).is_some_and(|cut| !cut.camera.position.keys().is_empty());
    let becomes_a_key = is_keyed || (session.auto_key && frame > 0);
    let moment = player.moment_at(session.playhead() - i64::from(if becomes_a_key { 0 } else { frame }));
    // With no view of the artist's to go by, every shot is taken from the front of the stage, on one side of the line.
    // A thing is looked down on, as someone who stood by it would.
    let is_a_thing =
        kind == ShotKind::Single && subject.is_some_and(|actor| !session.is_humanoid(actor) && is_prop(session, actor));
    let from_the_front = Vec3::new(0.0, if is_a_thing { 0.4 } else { 0.05 }, 1.0);
    let from = session.view.free_camera().map_or(from_the_front, |free| free.position - free.target);
    let heading = |direction: Vec3| Vec2::new(direction.z, direction.x);
    let mut framing = Framing {
        kind,
        size,
        subject: subject.filter(|_| kind != ShotKind::Group),
        partner: partner(session).filter(|_| kind.has_partner()),
        ..Framing::default()
    };
    let figure = subject.and_then(|actor| player.pure_figure(&moment, actor));
    let (front, from) = match (kind, &figure) {
        (ShotKind::Group, _) => (Vec3::Z, from),
        (ShotKind::Single, Some(figure)) => {
            let from = if is_a_thing { from } else { camera::three_quarter(figure, from) };
            (figure.placement.transform_vector3(Vec3::Z).with_y(0.0), from)
        }
        _ => (Vec3::Z, Vec3::Z),
    };
    framing.side =
        heading(front).perp_dot(heading(from)).atan2(heading(front).dot(heading(from))).to_degrees().round() + 0.0;
    framing.height = from.normalize_or_zero().y.asin().to_degrees().round() + 0.0;
    if becomes_a_key {
        return set_camera(session, Some(player.camera_for(&moment, &framing)));
    }
    // One who has moved on by the playhead would be out of the picture.
    let [set_up, now] =
        [&moment, &session.moment()].map(|at| framing.subject.and_then(|actor| player.position(at, actor)));
    framing.follow = f32::from(set_up.zip(now).is_some_and(|(from, to)| from.distance(to) > 0.25));
    let has_focus = session.state().post.focus.is_some();
    session.edit_cut(label!("set-shot"), |cut| {
        edits::clear_camera_path(cut);
        cut.set_framing(&framing);
        if has_focus && cut.post.focus.keys().is_empty() {
            cut.post.focus = Track::Fixed(framing.subject);
        }
    });
    if !session.view.shows_both {
        session.view.look_through_camera();
    }
}

fn is_prop(session: &Session, actor: Id<Actor>) -> bool {
    session.scene().actor(actor).is_some_and(|actor| actor.is_prop && actor.crowd.is_none())
}

/// A crowd has no one face to come close to.
pub(crate) fn is_subject_a_crowd(session: &Session) -> bool {
    session.subject().and_then(|actor| session.scene().actor(actor)).is_some_and(|actor| actor.crowd.is_some())
}

/// Whether there is a prop that could be the subject's partner.
pub(crate) fn has_props(session: &Session) -> bool {
    let subject = session.subject();
    session.scene().actors.iter().any(|actor| actor.is_prop && actor.crowd.is_none() && Some(actor.id) != subject)
}

/// The second of a shot's two: another that is selected, a prop that the subject looks at, whom they are with, or else the
/// nearest prop.
fn partner(session: &Session) -> Option<Id<Actor>> {
    let subject = session.subject()?;
    let state = session.state();
    let selected = session.selected().iter().rev().find_map(|item| match item {
        Item::Actor(actor) if *actor != subject => Some(*actor),
        _ => None,
    });
    let is_a_shown_prop =
        |actor: &Id<Actor>| *actor != subject && is_prop(session, *actor) && state.actor(*actor).place.visible;
    let watched = if let Target::Actor(other) = state.actor(subject).gaze.target { Some(other) } else { None };
    selected.or(watched.filter(is_a_shown_prop)).or_else(|| session.partner()).or_else(|| {
        let place = |actor: Id<Actor>| session.player().position(&session.moment(), actor).unwrap_or_default();
        let props = session.scene().actors.iter().map(|actor| actor.id).filter(is_a_shown_prop);
        props.min_by(|a, b| place(*a).distance(place(subject)).total_cmp(&place(*b).distance(place(subject))))
    })
}

pub(crate) fn toggle_clear_view(session: &mut Session) {
    let clear = Value::Flag(!session.framing().clear);
    session.edit_at_playhead(label!("command-clear-view"), None, |cut, frame| {
        cut.set_value(&Group::Framing.track("clear"), frame, clear);
    });
}

pub(crate) fn toggle_cutaway(session: &mut Session) {
    session.edit_cut(label!("command-cut-away-wall"), |cut| cut.cutaway ^= true);
}

pub(crate) fn add_move(session: &mut Session, kind: CameraMove) {
    let frame = session.frame_in_cut();
    let mut state = session.state();
    let rate = session.scene().rate;
    state.camera = session.camera();
    session.edit_cut(label!("add-camera-move"), |cut| cut.add_move(kind, frame, &state, rate));
}

/// Pulls focus to the subject, or away from them if they are in focus.
pub(crate) fn rack_focus(session: &mut Session) {
    let Some((subject, partner)) = session.subject().zip(partner(session)) else { return };
    add_move(
        session,
        CameraMove::RackFocus(match session.state().post.focus {
            Some(focus) if focus == subject => [subject, partner],
            focus => [focus.unwrap_or(partner), subject],
        }),
    );
}
