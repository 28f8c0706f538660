//! Where the people of a scene stand: on an arc that opens to the front, so that every camera can stay on that side.

use glam::Vec3;
use koma_core::base::rounded;

use super::beats::{Beat, Kind};
use super::lexicon::Passing;

/// The share of the way that a head turns to whoever it looks at. More would show the camera only profiles.
pub(super) const GAZE: f32 = 0.45;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    pub(super) position: Vec3,
    /// Degrees. Zero faces the front.
    pub(super) turn: f32,
    /// Metres above the ground, roughly.
    eyes: f32,
    /// At one end of the arc.
    pub(super) is_end: bool,
    pub(super) is_present: bool,
}

impl Spot {
    /// Where they come on from, and go off to: the side for an end, and the back for the middle.
    pub(super) fn wings(&self) -> Vec3 {
        let outward = if self.position.x < 0.0 { -1.0 } else { 1.0 };
        self.position
            + if self.is_end { Vec3::new(1.7 * outward, 0.0, -0.6) } else { Vec3::new(0.25 * outward, 0.0, -1.9) }
    }

    /// The degrees by which their face tilts up.
    pub(super) fn tilt_towards(&self, other: &Self) -> f32 {
        GAZE * (other.eyes - self.eyes).atan2(self.position.distance(other.position)).to_degrees()
    }

    /// In degrees, as [`Self::turn`].
    pub(super) fn face_towards(&self, other: &Self) -> f32 {
        let way = other.position - self.position;
        self.turn + GAZE * (way.x.atan2(way.z).to_degrees() - self.turn)
    }
}

/// A spot for each of those with a width, which is the ground that they take up. The first two to appear get the ends.
pub(super) fn spots(widths: &[Option<f32>], beats: &[Beat]) -> Vec<Spot> {
    let is_seen =
        |seat: &usize| widths[*seat].is_some() && beats.iter().any(|own| own.who.contains(seat) && !own.is_offstage);
    let mut row: Vec<usize> = (0..widths.len()).filter(is_seen).collect();
    row.get_mut(1..).filter(|rest| !rest.is_empty()).into_iter().for_each(|rest| rest.rotate_left(1));
    let (count, room) = (row.len() as f32, widths.iter().flatten().fold(0.0, |most: f32, own| most.max(*own)));
    let (reach, depth) = (room * (0.46 * (count - 1.0)).max(0.68), room * 0.34 * (count - 1.0).min(6.0));
    let mut spots = vec![Spot::default(); widths.len()];
    for (index, &seat) in row.iter().enumerate() {
        let across = if row.len() > 1 { 2.0 * index as f32 / (count - 1.0) - 1.0 } else { 0.0 };
        let first =
            beats.iter().filter(|own| own.kind == Kind::Action && own.who.contains(&seat)).find_map(|own| own.passing);
        spots[seat] = Spot {
            position: Vec3::new(across * reach, 0.0, 0.15 - depth * (1.0 - across * across)).map(rounded),
            turn: rounded(-46.0 * across),
            eyes: widths[seat].unwrap_or(room) * 1.6,
            is_end: across.abs() == 1.0,
            is_present: first != Some(Passing::Enter),
        };
    }
    spots
}
