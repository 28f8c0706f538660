//! A cut's camera: placed by hand or solved from the actors, and then moved.

use glam::Vec3;

use super::field::fields;
use super::value::choice;
use super::{Actor, Id, Unit};
use crate::base::View;

fields! {
    /// A camera that is placed by hand.
    pub struct Camera keyed as CameraTracks {
        position: Vec3 = Vec3::new(0.0, 1.2, 4.5) => ("Position", "Where the camera stands.", Unit::Metres, -1e5..=1e5),
        target: Vec3 = Vec3::new(0.0, 0.9, 0.0) => ("Target", "The point in the middle of the picture.", Unit::Metres, -1e5..=1e5),
        roll: f32 = 0.0 => ("Roll", "Tilts the horizon.", Unit::Degrees, -3600.0..=3600.0),
        lens: f32 = 45.0 => ("Lens", "Focal length, on film whose longer side is 36 mm.", Unit::Millimetres, 8.0..=600.0),
    }
}

choice! {
    /// How a shot is composed.
    pub enum ShotKind {
        Free "Placed by hand",
        Single "One actor",
        OverShoulder "Over the shoulder",
        TwoShot "Two-shot",
        PointOfView "Point of view",
        Group "Everyone",
    }
}

choice! {
    /// How much of an actor is in the picture.
    pub enum ShotSize {
        ExtremeCloseUp "Extreme close-up",
        CloseUp "Close-up",
        Bust "Bust",
        Medium "Medium",
        Knee "Knee",
        Full "Full",
        Wide "Wide",
    }
}

fields! {
    /// What a shot is meant to show. It is solved from the actors as they stand on the first frame of the cut that sets it.
    pub struct Framing keyed as FramingTracks {
        kind: ShotKind = ShotKind::Free => ("Shot", "Any but the first is solved from the actors, and so survives recasting.", Unit::Choice(ShotKind::LABELS)),
        subject: Option<Id<Actor>> = None => ("Of", "Who the shot shows."),
        partner: Option<Id<Actor>> = None => ("With", "Who shares the shot, or whose shoulder or eyes it is taken from."),
        size: ShotSize = ShotSize::Medium => ("Size", "How much of them is in the picture.", Unit::Choice(ShotSize::LABELS)),
        side: f32 = 0.0 => ("Side", "How far round the camera stands. For one actor, 0 faces them and 90 is their left profile.", Unit::Degrees, -3600.0..=3600.0),
        height: f32 = 0.0 => ("Height", "Above zero the camera looks down, and below it up.", Unit::Degrees, -85.0..=85.0),
        across: f32 = 0.0 => ("In the frame", "Where they stand across the picture. The thirds are at 0.33 either way.", Unit::Amount, -0.7..=0.7),
        crossed: bool = false => ("Cross the line", "Films from the other side of the line between the two."),
        follow: f32 = 0.0 => ("Follow", "How far the camera goes along when they move.", Unit::Amount, 0.0..=1.0),
    }
}

fields! {
    /// What is done to the camera once it is placed. A cut that sets a new shot starts with none.
    pub struct Moves keyed as MovesTracks {
        push: f32 = 0.0 => ("Dolly", "The share of the way to its target that the camera has gone. Below zero it has pulled out.", Unit::Amount, -0.9..=0.9),
        orbit: f32 = 0.0 => ("Orbit", "Carries the camera round its target, to the right.", Unit::Degrees, -3600.0..=3600.0),
        pan: f32 = 0.0 => ("Pan", "Turns the camera to the right.", Unit::Degrees, -3600.0..=3600.0),
        tilt: f32 = 0.0 => ("Tilt", "Turns the camera upwards.", Unit::Degrees, -85.0..=85.0),
        zoom: f32 = 1.0 => ("Zoom", "Magnifies the picture from where the camera stands.", Unit::Times, 0.1..=10.0),
        shake: f32 = 0.0 => ("Shake", "A tenth is a hand-held camera, and one an explosion.", Unit::Amount, 0.0..=1.0),
        shake_speed: f32 = 14.0 => ("Shake speed", "Jolts a second.", Unit::Amount, 0.0..=30.0),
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
