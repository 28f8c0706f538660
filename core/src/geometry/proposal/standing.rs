//! Finds the best place in a set for a few people to stand and be filmed.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::Detail;
use crate::base::parallel;
use crate::geometry::{Blocking, BodySize, Hit, Solids};

/// Columns along the longer side of the grid of places that are tried.
const COLUMNS: f32 = 56.0;
/// The ways round a place in which it is looked and felt. The first is +Z.
const WAYS: usize = 16;
/// Metres of level floor round a place that are enough for a group.
const AMPLE_ROOM: f32 = 2.0;
const ROOM_STEP: f32 = 0.25;
/// Metres in front of a group that are enough for a wide shot.
const AMPLE_DEPTH: f32 = 7.0;
/// Metres within which something is part of the view, and not of the horizon.
const VIEW_DISTANCE: f32 = 30.0;
/// How many of the set's faces are looked for from each place.
const DETAIL_RAYS: usize = 200;
const EYE_HEIGHT: f32 = 1.3;

/// A place to stand.
pub(super) struct Spot {
    pub(super) feet: Vec3,
    /// Degrees round from +Z to where the camera has room.
    pub(super) heading: f32,
    /// How good it is to stand and film in, whatever there is to see.
    score: f32,
    /// The share of the set's detail that is seen from it.
    detail_seen: f32,
}

fn way(index: usize) -> Vec3 {
    Quat::from_rotation_y(TAU * index as f32 / WAYS as f32) * Vec3::Z
}

/// `None` for a set with no floor that anyone fits on.
pub(super) fn best_spot(solids: &Solids, detail: &Detail) -> Option<Spot> {
    let bounds = detail.bounds;
    let spacing = (bounds.size().xz().max_element() / COLUMNS).max(ROOM_STEP);
    let cells = (bounds.size().xz() / spacing).ceil().max(Vec2::ONE).as_uvec2();
    // A set that was made for Koma, or for a game, often has its place at its origin, and is then best left as it is.
    let at_origin = solids.ground(Vec3::ZERO).and_then(|ground| rate(solids, detail, ground.point));
    let at_origin = at_origin.map(|spot| Spot { score: spot.score + 0.25, ..spot });
    let columns = parallel::map(cells.element_product() as usize, |cell| {
        let cell = Vec2::new((cell as u32 % cells.x) as f32, (cell as u32 / cells.x) as f32);
        let place = bounds.center().xz() + (cell + 0.5 - cells.as_vec2() / 2.0) * spacing;
        let top = Vec3::new(place.x, bounds.max.y, place.y);
        let floors = solids.levels(top, bounds.size().y).into_iter().filter(|level| level.is_walkable);
        floors.filter_map(|level| rate(solids, detail, top.with_y(level.height))).collect::<Vec<_>>()
    });
    let spots: Vec<Spot> = columns.into_iter().flatten().chain(at_origin).collect();
    // However roomy it is, a place that sees far less than the best one does is a roof, a plinth or the field outside.
    let most_seen = spots.iter().map(|spot| spot.detail_seen).fold(f32::MIN_POSITIVE, f32::max);
    let total = |spot: &Spot| spot.score + 7.0 * (spot.detail_seen / most_seen).sqrt();
    spots.into_iter().max_by(|a, b| total(a).total_cmp(&total(b)))
}

/// `None` where nobody can stand.
fn rate(solids: &Solids, detail: &Detail, feet: Vec3) -> Option<Spot> {
    let ground = solids.ground_within(feet, 0.1, 0.1)?;
    let feet = ground.point;
    let eye = feet + Vec3::Y * EYE_HEIGHT;
    let roof = solids.cast_ray(feet + Vec3::Y * 0.05, Vec3::Y, VIEW_DISTANCE, Blocking::Bodies);
    if roof.is_some_and(|roof| roof.distance < 1.2 * BodySize::PERSON.height) {
        return None;
    }
    let rooms: [f32; WAYS] = std::array::from_fn(|index| room_towards(solids, feet, way(index)));
    let least_room = rooms.into_iter().fold(AMPLE_ROOM, f32::min);
    if least_room < ROOM_STEP {
        return None;
    }
    let views: [_; WAYS] =
        std::array::from_fn(|index| solids.cast_ray(eye, way(index), VIEW_DISTANCE, Blocking::Sight));
    let share = |count: usize| count as f32 / WAYS as f32;
    let walled = share(views.iter().flatten().filter(|hit| !hit.is_from_behind).count());
    let inside_out = share(views.iter().flatten().filter(|hit| hit.is_from_behind).count());
    let slope = ground.normal.xz().length();

    // Detail that can be seen near by makes a picture. From a roof, a cellar or the street, the rooms' is hidden.
    let samples = detail.points.iter().step_by(detail.points.len().div_ceil(DETAIL_RAYS));
    let is_in_view = |offset: &Vec3| {
        let (direction, distance) = (feet + *offset - eye).normalize_and_length();
        let is_near = (0.1..1.9).contains(&offset.y) && distance < 15.0;
        is_near && solids.cast_ray(eye, direction, distance - 0.3, Blocking::Sight).is_none()
    };
    let in_view: Vec<Vec3> = samples.clone().map(|point| *point - feet).filter(is_in_view).collect();
    let detail_seen = in_view.len() as f32 / samples.len() as f32;

    // Furniture between the camera and the actors is half as bad as a wall.
    let depths: [f32; WAYS] = std::array::from_fn(|index| {
        let low = [0.45, 0.72]
            .map(|height| solids.cast_ray(feet + Vec3::Y * height, way(index), AMPLE_DEPTH, Blocking::Sight));
        let depth = |hit: &Option<Hit>| hit.map_or(1.0, |hit| (hit.distance / AMPLE_DEPTH).min(1.0));
        depth(&views[index]).midpoint(depth(&low[0]).min(depth(&low[1])))
    });
    let rate_heading = |front: usize| {
        let around = |turn: usize| (front + turn) % WAYS;
        let depth = |turn: usize| depths[around(turn)];
        let camera_room = (2.0 * depth(0) + depth(1) + depth(WAYS - 1) + 0.5 * (depth(2) + depth(WAYS - 2))) / 5.0;
        // People stand in a row across the stage, with the camera before them and the set behind.
        let row = rooms[around(WAYS / 4)].min(rooms[around(3 * WAYS / 4)]) / AMPLE_ROOM;
        let floor_in_front = rooms[front] / AMPLE_ROOM;
        let behind = [WAYS / 2 - 2, WAYS / 2, WAYS / 2 + 2].map(|turn| views[around(turn)]);
        let backed = behind.iter().flatten().filter(|hit| !hit.is_from_behind).count() as f32 / 3.0;
        let seen = in_view.iter().filter(|offset| offset.xz().normalize_or_zero().dot(way(front).xz()) < -0.6).count();
        let seen = (seen as f32 / in_view.len().max(1) as f32).sqrt();
        let squareness = [0.3, 0.0, 0.0, 0.0][front % 4] + if front == 0 { 0.1 } else { 0.0 };
        3.0 * camera_room + 1.5 * row + 0.5 * floor_in_front + backed + seen + squareness
    };
    let (front, outlook) = (0..WAYS).map(|front| (front, rate_heading(front))).max_by(|a, b| a.1.total_cmp(&b.1))?;
    let mean_room = rooms.iter().sum::<f32>() / WAYS as f32;
    let room = (least_room + mean_room) / AMPLE_ROOM;
    let score = 2.0 * room + outlook + 3.0 * walled - 8.0 * inside_out - 8.0 * slope;
    Some(Spot { feet, heading: 360.0 * front as f32 / WAYS as f32, score, detail_seen })
}

/// Metres of level floor, with nothing on it, along a unit direction.
fn room_towards(solids: &Solids, feet: Vec3, direction: Vec3) -> f32 {
    let walls = [0.3, 0.7, EYE_HEIGHT]
        .map(|height| solids.cast_ray(feet + Vec3::Y * height, direction, AMPLE_ROOM, Blocking::Bodies));
    let reach = walls.iter().flatten().fold(AMPLE_ROOM, |reach, hit| reach.min(hit.distance));
    let is_level = |distance: &f32| {
        // From above a table, so that one with thin legs is not taken for open floor.
        let ground = solids.ground_within(feet + direction * *distance, EYE_HEIGHT, 0.5);
        ground.is_some_and(|ground| (ground.point.y - feet.y).abs() < 0.06 + 0.1 * distance)
    };
    let distances = (1..).map(|step| step as f32 * ROOM_STEP).take_while(|distance| *distance <= reach);
    distances.take_while(is_level).last().unwrap_or(0.0)
}
