//! Where the people of a scene stand: on an arc that opens to the front, so that every camera can stay on that side.

use glam::Vec3;
use koma_core::base::rounded;
use koma_core::document::BeatKind;
use koma_core::geometry::BodySize;

use super::beats::Beat;
use super::lexicon::StageMove;
use crate::direct::scenery::FloorSpace;

/// The share of the way that a head turns to whoever it looks at. More would show the camera only profiles.
pub(super) const GAZE: f32 = 0.45;

/// Where one actor stands, and which way they face.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StageMark {
    pub(super) position: Vec3,
    /// Degrees. Zero faces the front.
    pub(super) turn: f32,
    /// The height of the eyes in metres, roughly.
    eye_height: f32,
    /// The mark is at one end of the arc.
    pub(super) is_end: bool,
    pub(super) is_present: bool,
    /// Where they come on from, and go off to: the side for an end, and the back for the middle.
    pub(super) wings: Vec3,
}

impl StageMark {
    /// The degrees by which their face tilts up.
    pub(super) fn tilt_towards(&self, other: &Self) -> f32 {
        GAZE * (other.eye_height - self.eye_height).atan2(self.position.distance(other.position)).to_degrees()
    }

    /// Where their face points when they look at another, in degrees as [`Self::turn`] is.
    pub(super) fn face_towards(&self, other: &Self) -> f32 {
        let way = other.position - self.position;
        self.turn + GAZE * (way.x.atan2(way.z).to_degrees() - self.turn)
    }
}

/// A mark for each actor with a width, which is the ground that they take up. The first two to appear get the ends.
pub(super) fn marks(widths: &[Option<f32>], beats: &[Beat]) -> Vec<StageMark> {
    let is_seen = |actor_index: &usize| {
        widths[*actor_index].is_some()
            && beats.iter().any(|beat| beat.performers.contains(actor_index) && !beat.is_offstage)
    };
    let mut row: Vec<usize> = (0..widths.len()).filter(is_seen).collect();
    if row.len() > 1 {
        row[1..].rotate_left(1);
    }
    let count = row.len() as f32;
    let room = widths.iter().flatten().fold(0.0, |most: f32, width| most.max(*width));
    let reach = room * (0.46 * (count - 1.0)).max(0.68);
    let depth = room * 0.34 * (count - 1.0).min(6.0);
    let mut marks = vec![StageMark::default(); widths.len()];
    for (index, &actor_index) in row.iter().enumerate() {
        let across = if row.len() > 1 { 2.0 * index as f32 / (count - 1.0) - 1.0 } else { 0.0 };
        let first = beats
            .iter()
            .filter(|beat| beat.kind == BeatKind::Action && beat.performers.contains(&actor_index))
            .find_map(|beat| beat.stage_move);
        let position = Vec3::new(across * reach, 0.0, 0.15 - depth * (1.0 - across * across)).map(rounded);
        let outward = if position.x < 0.0 { -1.0 } else { 1.0 };
        let way_off = if across.abs() == 1.0 {
            Vec3::new(1.7 * outward, 0.0, -0.6)
        } else {
            Vec3::new(0.25 * outward, 0.0, -1.9)
        };
        marks[actor_index] = StageMark {
            position,
            wings: position + way_off,
            turn: rounded(-46.0 * across),
            eye_height: widths[actor_index].unwrap_or(room) * 1.6,
            is_end: across.abs() == 1.0,
            is_present: first != Some(StageMove::Enter),
        };
    }
    marks
}

/// Moves each mark in use to the nearest place where its actor has room in the set, and likewise the wings of those who walk.
pub(super) fn fit_to_set(marks: &mut [StageMark], bodies: &[BodySize], beats: &[Beat], space: &FloorSpace) {
    let mut taken = Vec::new();
    for (mark, body) in marks.iter_mut().zip(bodies).filter(|(mark, _)| mark.eye_height > 0.0) {
        mark.position = space.nearest(Vec3::ZERO, mark.position, *body, &taken);
        taken.push(mark.position);
    }
    for (actor_index, (mark, body)) in marks.iter_mut().zip(bodies).enumerate() {
        if beats.iter().any(|beat| beat.stage_move.is_some() && beat.performers.contains(&actor_index)) {
            let others: Vec<Vec3> = taken.iter().copied().filter(|other| *other != mark.position).collect();
            mark.wings = space.nearest(mark.position, mark.wings, *body, &others);
        }
    }
}
