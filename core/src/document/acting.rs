//! What a cut asks of an actor's body beyond their motions.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::field::fields;
use super::value::choice;
use super::{Actor, Id, Unit};
use crate::base::Label;

choice! {
    /// The pose of a hand's fingers.
    pub enum HandShape {
        Motion "hand-shape-motion",
        Relaxed "hand-shape-relaxed",
        Fist "hand-shape-fist",
        Open "hand-shape-open",
        Point "hand-shape-point",
        Peace "hand-shape-peace",
        Grip "hand-shape-grip",
    }
}

choice! {
    /// How a limb or a prop is drawn on the frames where it moves fast.
    pub enum Smear {
        Off "smear-off",
        Stretch "smear-stretch",
        Multiples "smear-multiples",
    }
}

/// What an actor looks at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// The head and eyes are left to the motion.
    #[default]
    Nothing,
    /// The lens, wherever it goes.
    Camera,
    /// A fixed place, [`Gaze::point`].
    Point,
    /// A character's eyes, or the middle of a prop.
    Actor(Id<Actor>),
}

fields! {
    /// How an actor plays their motions: the pose rate, the hands and the springs.
    pub struct Acting keyed as ActingTracks {
        pose_rate: i32 = 0
            => ("acting-pose-rate", Unit::PerSecond, 0.0..=30.0),
        smooth_travel: bool = false => ("acting-smooth-travel"),
        speed: f32 = 1.0 => ("acting-speed", Unit::Times, 0.0..=Acting::MAX_SPEED),
        left_hand: HandShape = HandShape::Motion => ("acting-left-hand", Unit::Choice(HandShape::LABELS)),
        right_hand: HandShape = HandShape::Motion => ("acting-right-hand", Unit::Choice(HandShape::LABELS)),
        sway: f32 = 1.0 => ("acting-sway", Unit::Amount, 0.0..=1.0),
        smear: Smear = Smear::Off => ("acting-smear", Unit::Choice(Smear::LABELS)),
        smear_length: f32 = 1.0 => ("acting-smear-length", Unit::Times, 0.1..=4.0),
        smear_speed: f32 = 4.0 => ("acting-smear-speed", Unit::None, 0.1..=100.0),
    }
}

impl Acting {
    /// The fastest that motions are played.
    pub(crate) const MAX_SPEED: f32 = 10.0;
    /// An animator's names for pose rates, in English.
    pub const PRESETS: [(Label, i32); 4] = [
        (label!("pose-rate-smooth"), 0),
        (label!("pose-rate-ones"), 24),
        (label!("pose-rate-twos"), 12),
        (label!("pose-rate-threes"), 8),
    ];
}

fields! {
    /// Where an actor looks, and how. Limits are measured from the line of the shoulders.
    pub struct Gaze keyed as GazeTracks {
        target: Target = Target::Nothing => ("gaze-target"),
        point: Vec3 = Vec3::new(0.0, 1.4, 2.0) => ("gaze-point", Unit::Metres, -1e5..=1e5),
        weight: f32 = 1.0 => ("gaze-weight", Unit::Amount, 0.0..=1.0),
        speed: f32 = 240.0 => ("gaze-speed", Unit::DegreesPerSecond, 1.0..=2000.0),
        head: f32 = 40.0 => ("gaze-head", Unit::Degrees, 0.0..=90.0),
        neck: f32 = 20.0 => ("gaze-neck", Unit::Degrees, 0.0..=60.0),
        chest: f32 = 15.0 => ("gaze-chest", Unit::Degrees, 0.0..=60.0),
        tilt: f32 = 35.0 => ("gaze-tilt", Unit::Degrees, 0.0..=80.0),
        softness: f32 = 0.4 => ("gaze-softness", Unit::Amount, 0.0..=1.0),
        chin: f32 = 0.0 => ("gaze-chin", Unit::Degrees, -45.0..=45.0),
        eyes: f32 = 2.0 => ("gaze-eyes", Unit::Amount, 0.0..=4.0),
    }
}

fields! {
    /// What carries an actor or a prop. While it is attached, its place is counted from the bone.
    pub struct Attachment keyed as AttachmentTracks {
        holder: Option<Id<Actor>> = None => ("attachment-holder"),
        bone: String = "rightHand".into() => ("attachment-bone"),
        upright: bool = false => ("attachment-upright"),
    }
}

fields! {
    /// The wind, which moves hair and cloth that are on springs.
    pub struct Wind keyed as WindTracks {
        strength: f32 = 0.0 => ("wind-strength", Unit::Amount, 0.0..=4.0),
        heading: f32 = 60.0 => ("wind-heading", Unit::Degrees, -3600.0..=3600.0),
        gusts: f32 = 0.6 => ("wind-gusts", Unit::Amount, 0.0..=1.0),
    }
}

fields! {
    /// Actors far from the camera get new poses less often, each at their own moment, and have no springs.
    pub struct Distant {
        beyond: f32 = 25.0
            => ("distant-beyond", Unit::Metres, 1.0..=1e5),
        pose_rate: i32 = 10 => ("distant-pose-rate", Unit::PerSecond, 0.0..=30.0),
    }
}
