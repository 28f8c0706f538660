//! What a cut asks of an actor's body beyond their motions.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::field::fields;
use super::value::choice;
use super::{Actor, Id, Unit};

choice! {
    /// The pose of a hand's fingers.
    pub enum HandShape {
        Motion "As the motion",
        Relaxed "Relaxed",
        Fist "Fist",
        Open "Open",
        Point "Point",
        Peace "V sign",
        Grip "Grip",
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
            => ("Pose rate", "Poses a second, counted from the cut's start. Zero gives a new pose on every frame.", Unit::PerSecond, 0.0..=30.0),
        smooth_travel: bool = false => ("Smooth travel", "Keeps the actor's place moving between held poses."),
        left_hand: HandShape = HandShape::Motion => ("Left hand", "The shape of the fingers. Left to the motion, a hand closes on what it holds.", Unit::Choice(HandShape::LABELS)),
        right_hand: HandShape = HandShape::Motion => ("Right hand", "The shape of the fingers. Left to the motion, a hand closes on what it holds.", Unit::Choice(HandShape::LABELS)),
        sway: f32 = 1.0 => ("Springs", "How much hair and cloth swing.", Unit::Amount, 0.0..=1.0),
    }
}

impl Acting {
    /// An animator's names for pose rates, in English.
    pub const PRESETS: [(&str, i32); 4] = [("Smooth", 0), ("Ones", 24), ("Twos", 12), ("Threes", 8)];
}

fields! {
    /// Where an actor looks, and how. Limits are measured from the line of the shoulders.
    pub struct Gaze keyed as GazeTracks {
        target: Target = Target::Nothing => ("Look at", "The eyes lead, and the head, neck and chest follow."),
        point: Vec3 = Vec3::new(0.0, 1.4, 2.0) => ("Point", "Where to look, when looking at a point.", Unit::Metres, -1e5..=1e5),
        weight: f32 = 1.0 => ("Weight", "How far the actor turns to look.", Unit::Amount, 0.0..=1.0),
        speed: f32 = 240.0 => ("Speed", "The fastest that the head turns.", Unit::DegreesPerSecond, 1.0..=2000.0),
        head: f32 = 40.0 => ("Head limit", "How far the head turns to a side.", Unit::Degrees, 0.0..=90.0),
        neck: f32 = 20.0 => ("Neck limit", "How far the neck turns once the head can go no further.", Unit::Degrees, 0.0..=60.0),
        chest: f32 = 15.0 => ("Chest limit", "How far the chest turns once the neck can go no further.", Unit::Degrees, 0.0..=60.0),
        tilt: f32 = 35.0 => ("Tilt limit", "How far they all tilt up or down.", Unit::Degrees, 0.0..=80.0),
        softness: f32 = 0.4 => ("Softness", "Has the neck and chest share the turn before the head reaches its limit.", Unit::Amount, 0.0..=1.0),
        chin: f32 = 0.0 => ("Chin up", "Added to the motion's own attitude. Below zero, the actor looks from under the brows.", Unit::Degrees, -45.0..=45.0),
        eyes: f32 = 2.0 => ("Eye reach", "At one the eyes move as the model's author set, which is often too little to read.", Unit::Amount, 0.0..=4.0),
    }
}

fields! {
    /// What carries an actor or a prop. While it is attached, its place is counted from the bone.
    pub struct Attachment keyed as AttachmentTracks {
        holder: Option<Id<Actor>> = None => ("Attached to", "The actor who carries it."),
        bone: String = "rightHand".into() => ("Bone", "The bone that it follows. A hand grips it at its origin, along its Y axis."),
        upright: bool = false => ("Upright", "It stays level however the bone turns, as a mug or a lantern should."),
    }
}

fields! {
    /// The wind, which moves hair and cloth that are on springs.
    pub struct Wind keyed as WindTracks {
        strength: f32 = 0.0 => ("Strength", "One is a fresh breeze, and four a gale.", Unit::Amount, 0.0..=4.0),
        heading: f32 = 60.0 => ("Heading", "Where the wind comes from: zero is the front of the stage.", Unit::Degrees, -3600.0..=3600.0),
        gusts: f32 = 0.6 => ("Gusts", "How unevenly it blows.", Unit::Amount, 0.0..=1.0),
    }
}

fields! {
    /// Actors far from the camera get new poses less often, each at their own moment, and have no springs.
    pub struct Distant {
        beyond: f32 = 25.0
            => ("Beyond", "As a 45 mm lens would show them: a longer lens brings them nearer.", Unit::Metres, 1.0..=1e5),
        pose_rate: i32 = 10 => ("Pose rate", "Poses a second for distant actors. Zero treats them like any other.", Unit::PerSecond, 0.0..=30.0),
    }
}
