//! A cut's camera: placed by hand or solved from the actors, and then moved.

use glam::Vec3;

use super::field::fields;
use super::value::choice;
use super::{Actor, Id, Unit};
use crate::base::View;

fields! {
    /// A camera that is placed by hand.
    pub struct Camera keyed as CameraTracks {
        position: Vec3 = Vec3::new(0.0, 1.2, 4.5) => ("camera-position", Unit::Metres, -1e5..=1e5),
        target: Vec3 = Vec3::new(0.0, 0.9, 0.0) => ("camera-target", Unit::Metres, -1e5..=1e5),
        roll: f32 = 0.0 => ("camera-roll", Unit::Degrees, -3600.0..=3600.0),
        lens: f32 = 45.0 => ("camera-lens", Unit::Millimetres, 8.0..=600.0),
    }
}

choice! {
    /// How a shot is composed.
    pub enum ShotKind {
        Free "shot-kind-free",
        Single "shot-kind-single",
        OverShoulder "shot-kind-over-shoulder",
        TwoShot "shot-kind-two-shot",
        PointOfView "shot-kind-point-of-view",
        Group "shot-kind-group",
    }
}

choice! {
    /// How much of an actor is in the picture.
    pub enum ShotSize {
        ExtremeCloseUp "shot-size-extreme-close-up",
        CloseUp "shot-size-close-up",
        Bust "shot-size-bust",
        Medium "shot-size-medium",
        Knee "shot-size-knee",
        Full "shot-size-full",
        Wide "shot-size-wide",
    }
}

fields! {
    /// What a shot is meant to show. It is solved from the actors as they stand on the first frame of the cut that sets it.
    pub struct Framing keyed as FramingTracks {
        kind: ShotKind = ShotKind::Free => ("framing-kind", Unit::Choice(ShotKind::LABELS)),
        subject: Option<Id<Actor>> = None => ("framing-subject"),
        partner: Option<Id<Actor>> = None => ("framing-partner"),
        size: ShotSize = ShotSize::Medium => ("framing-size", Unit::Choice(ShotSize::LABELS)),
        side: f32 = 0.0 => ("framing-side", Unit::Degrees, -3600.0..=3600.0),
        height: f32 = 0.0 => ("framing-height", Unit::Degrees, -85.0..=85.0),
        across: f32 = 0.0 => ("framing-across", Unit::Amount, -0.7..=0.7),
        crossed: bool = false => ("framing-crossed"),
        follow: f32 = 0.0 => ("framing-follow", Unit::Amount, 0.0..=1.0),
        clear: bool = true => ("framing-clear"),
    }
}

fields! {
    /// What is done to the camera once it is placed. A cut that sets a new shot starts with none.
    pub struct Moves keyed as MovesTracks {
        push: f32 = 0.0 => ("moves-push", Unit::Amount, -0.9..=0.9),
        orbit: f32 = 0.0 => ("moves-orbit", Unit::Degrees, -3600.0..=3600.0),
        pan: f32 = 0.0 => ("moves-pan", Unit::Degrees, -3600.0..=3600.0),
        tilt: f32 = 0.0 => ("moves-tilt", Unit::Degrees, -85.0..=85.0),
        zoom: f32 = 1.0 => ("moves-zoom", Unit::Times, 0.1..=10.0),
        ride: f32 = 0.0 => ("moves-ride", Unit::Amount, 0.0..=1.0),
        shake: f32 = 0.0 => ("moves-shake", Unit::Amount, 0.0..=1.0),
        shake_speed: f32 = 14.0 => ("moves-shake-speed", Unit::Amount, 0.0..=30.0),
    }
}

impl ShotKind {
    /// Whether the shot needs a second actor.
    pub fn has_partner(self) -> bool {
        matches!(self, Self::OverShoulder | Self::TwoShot | Self::PointOfView)
    }

    /// Whether the camera's place is set by the actors, so that its lens must be solved to give the size.
    pub fn solves_its_lens(self) -> bool {
        matches!(self, Self::OverShoulder | Self::PointOfView)
    }
}

impl ShotSize {
    /// The focal length that suits the size, in millimetres. A longer lens flatters a face.
    pub fn lens(self) -> f32 {
        match self {
            Self::ExtremeCloseUp => 85.0,
            Self::CloseUp => 60.0,
            Self::Bust | Self::Medium => 50.0,
            Self::Knee | Self::Full => 45.0,
            Self::Wide => 32.0,
        }
    }
}

impl Camera {
    /// The view through it.
    pub fn view(&self) -> View {
        View::looking_at(self.position, self.target, self.roll, self.lens)
    }
}
