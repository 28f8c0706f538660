//! Commands that give the cut's camera a path to ride.

use glam::{Quat, Vec3};
use koma_core::base::rounded;
use koma_core::document::{Camera, Group, Item, Value};
use koma_core::geometry::Owner;

use crate::session::{Session, edits};

/// The degrees round its target through which a new path takes the camera.
const ARC: f32 = 40.0;
/// Metres. A free view that is nearer to the camera than this is not another place.
const MIN_SPAN: f32 = 0.2;
/// Metres that a new path keeps from a wall.
const WALL_ROOM: f32 = 0.3;

/// Gives the cut a path from where the camera is: an arc round what it looks at, on the side that has more room.
pub(crate) fn add(session: &mut Session) {
    let camera = session.unmuted_player().placed_camera(&session.moment());
    let [right, left] = [ARC, -ARC].map(|degrees| arc(session, &camera, degrees));
    let room = |points: &[Vec3]| points.iter().map(|point| point.distance(camera.target)).sum::<f32>();
    start(session, if room(&left) > room(&right) + 0.01 { left } else { right });
}

/// Makes the path end where the free view is. With no path, one starts from the camera.
pub(crate) fn add_point(session: &mut Session) {
    let Some(view) = session.view.free_camera() else { return };
    let path_end = edits::camera_path_cut(session).and_then(|cut| cut.camera_path.last().copied());
    let last = path_end.unwrap_or_else(|| session.unmuted_player().placed_camera(&session.moment()).position);
    if last.distance(view.position) < MIN_SPAN {
        session.decline(label!("no-point-was-added"), tr!("view-is-at-the-paths-end"));
    } else if path_end.is_some() {
        edits::edit_camera_path(session, label!("add-a-point"), None, |points| points.push(view.position.map(rounded)));
        session.select([Item::Camera]);
    } else {
        start(session, vec![last, view.position]);
    }
}

pub(crate) fn remove(session: &mut Session) {
    edits::edit_camera_path(session, label!("command-remove-camera-path"), None, Vec::clear);
}

fn start(session: &mut Session, points: Vec<Vec3>) {
    session.edit_cut(label!("command-add-camera-path"), |cut| {
        edits::clear_camera_path(cut);
        cut.camera_path = points.into_iter().map(|point| point.map(rounded)).collect();
        let ride = Group::Moves.track("ride");
        cut.key_value(&ride, 0, Value::Number(0.0));
        cut.key_value(&ride, (cut.length - 1).max(1), Value::Number(1.0));
    });
    session.select([Item::Camera]);
}

fn arc(session: &Session, camera: &Camera, degrees: f32) -> Vec<Vec3> {
    let solids = session.player().solids(&session.moment());
    let is_a_prop = |owner| matches!(owner, Owner::Prop(_));
    let point = |share: f32| {
        let offset = Quat::from_rotation_y((share * degrees).to_radians()) * (camera.position - camera.target);
        let (back, distance) = offset.normalize_and_length();
        let wall = solids.obstruction(camera.target, camera.target + back * (distance + WALL_ROOM), is_a_prop);
        camera.target + back * wall.map_or(distance, |wall| (wall.distance - WALL_ROOM).max(0.5 * wall.distance))
    };
    vec![camera.position, point(0.5), point(1.0)]
}
