//! How a body is held under any motion, and the places on a prop that bodies use.

use glam::Vec3;

use super::field::fields;
use super::value::choice;
use super::{Place, Unit};
use crate::model::Side;

fields! {
    /// Sitting, stooping and carrying, which last from cut to cut while motions come and go. A cut that places an actor
    /// afresh stands them up. Lengths are counted from the actor's place, and a seat is right over that.
    pub struct Posture keyed as PostureTracks {
        seated: f32 = 0.0 => ("posture-seated", Unit::Amount, 0.0..=1.0),
        seat_height: f32 = 0.4 => ("posture-seat-height", Unit::Metres, 0.0..=100.0),
        at_table: f32 = 0.0 => ("posture-at-table", Unit::Amount, 0.0..=1.0),
        table_height: f32 = 0.7 => ("posture-table-height", Unit::Metres, 0.0..=100.0),
        table_distance: f32 = 0.25 => ("posture-table-distance", Unit::Metres, 0.0..=100.0),
        crouch: f32 = 0.0 => ("posture-crouch", Unit::Amount, 0.0..=1.0),
        lean: f32 = 0.0 => ("posture-lean", Unit::Degrees, -45.0..=80.0),
        head_tilt: f32 = 0.0 => ("posture-head-tilt", Unit::Degrees, -60.0..=60.0),
        left_carry: f32 = 0.0 => ("posture-left-carry", Unit::Amount, 0.0..=1.0),
        right_carry: f32 = 0.0 => ("posture-right-carry", Unit::Amount, 0.0..=1.0),
        carry_width: f32 = 0.0 => ("posture-carry-width", Unit::Metres, 0.0..=100.0),
    }
}

choice! {
    /// What a place on a prop is for.
    pub enum PropMarkKind {
        Seat "prop-mark-kind-seat",
        Grip "prop-mark-kind-grip",
    }
}

fields! {
    /// A place on a prop, in its model's space. A seat is the middle of a surface, and is sat on facing +Z. A grip is the
    /// point that a hand closes round, with the thumb towards +Y and the straightened fingers along +Z.
    pub struct PropMark {
        /// Whether it is sat on or held.
        kind: PropMarkKind = PropMarkKind::Grip,
        position: Vec3 = Vec3::ZERO => ("prop-mark-position", Unit::Metres, -1e5..=1e5),
        rotation: Vec3 = Vec3::ZERO => ("prop-mark-rotation", Unit::Degrees, -36000.0..=36000.0),
    }
}

impl Posture {
    /// Whether it changes a pose at all.
    pub fn has_effect(&self) -> bool {
        [self.seated, self.crouch, self.lean, self.head_tilt, self.left_carry, self.right_carry] != [0.0; 6]
    }

    /// How firmly a hand carries something level.
    pub(crate) fn carry(&self, side: Side) -> f32 {
        if side == Side::Left { self.left_carry } else { self.right_carry }
    }

    /// The same on two feet, and still carrying.
    pub(super) fn standing(&self) -> Self {
        Self { seated: 0.0, at_table: 0.0, crouch: 0.0, lean: 0.0, head_tilt: 0.0, ..self.clone() }
    }
}

impl PropMark {
    /// Its position and rotation together.
    pub fn place(&self) -> Place {
        Place { position: self.position, rotation: self.rotation, ..Place::default() }
    }
}
