//! A crowd, and how its imposters are baked.

use glam::Vec3;

use super::field::fields;
use super::value::choice;
use super::{Character, Id, Unit};
use crate::model::{BakeError, BakeLimits};

choice! {
    /// What a crowd stands on.
    pub enum CrowdShape {
        Area "An area",
        Stand "A stand",
    }
}

choice! {
    /// Which way a crowd's members face.
    pub enum Facing {
        Forwards "Forwards",
        Middle "The middle",
        Anywhere "Anywhere",
    }
}

fields! {
    /// Many characters, which an actor's place and visibility move and time as one.
    pub struct Crowd {
        shape: CrowdShape = CrowdShape::Area => ("Fills", "Level ground, or the rising rows of a stand.", Unit::Choice(CrowdShape::LABELS)),
        count: i32 = 200 => ("Members", "How many there are.", Unit::Count, 0.0..=200_000.0),
        width: f32 = 16.0 => ("Width", "How far it reaches from side to side.", Unit::Metres, 0.1..=5000.0),
        depth: f32 = 8.0 => ("Depth", "How far it reaches from front to back.", Unit::Metres, 0.1..=5000.0),
        round: bool = false => ("Round", "The area is an oval."),
        clearing: f32 = 0.0 => ("Clearing", "The radius of a space that is left in the middle.", Unit::Metres, 0.0..=2500.0),
        rise: f32 = 0.4 => ("Step", "How much higher each row of a stand is.", Unit::Metres, 0.0..=10.0),
        facing: Facing = Facing::Forwards => ("Facing", "Where its members look.", Unit::Choice(Facing::LABELS)),
        seed: i32 = 1 => ("Shuffle", "Another number deals everything out anew.", Unit::Count, 0.0..=9999.0),
        /// The characters that its members are dealt from.
        characters: Vec<Id<Character>> = Vec::new(),
        /// The motions' names, as [`super::Project::motion_named`] takes them. Each character plays each.
        motions: Vec<String> = vec!["cheer".into()],
        /// What their faces show, by its track's name.
        expression: String = "smile".into(),
        tints: f32 = 0.5 => ("Tints", "How much the members' colours and heights differ.", Unit::Amount, 0.0..=1.0),
        dyes: f32 = 0.0 => ("Dyes", "How far the hues of their hair and clothes differ. Dark skin is dyed too.", Unit::Amount, 0.0..=1.0),
        speed: f32 = 1.0 => ("Speed", "How fast a cycle of a motion runs.", Unit::Times, 0.05..=10.0),
        tempo: f32 = 0.0 => ("Tempo", "How often a cycle recurs. If that is sooner than it ends, it just repeats.", Unit::Seconds, 0.0..=600.0),
        spread: f32 = 0.25 => ("Spread", "How much each member's speed and tempo differ.", Unit::Amount, 0.0..=0.9),
        stagger: f32 = 1.0 => ("Stagger", "How far apart their start times are. At zero they start together.", Unit::Amount, 0.0..=1.0),
        full_within: f32 = 3.0 => ("Full within", "Nearer members are whole models. Distances are for a 45 mm lens.", Unit::Metres, 0.0..=1e4),
        reduced_within: f32 = 5.0 => ("Reduced within", "Then come models at eight poses a second.", Unit::Metres, 0.0..=1e4),
        baked_within: f32 = 10.0 => ("Baked within", "Then come vertex animations, and beyond them imposters.", Unit::Metres, 0.0..=1e4),
        most_models: i32 = 24 => ("Most models", "Only so many of the nearest in sight are not imposters.", Unit::Count, 0.0..=5000.0),
        /// How the pictures of its furthest members are baked.
        imposters: Imposters = Imposters::default(),
    }
}

fields! {
    /// A ring of cameras round a character.
    pub struct Imposters {
        cameras: i32 = 8 => ("Cameras", "How many views there are, round the character.", Unit::Count, 1.0..=64.0),
        poses: i32 = 4 => ("Poses", "How many pictures a cycle of the motion has.", Unit::Count, 1.0..=64.0),
        pitch: f32 = 10.0 => ("Pitch", "How steeply the cameras look down.", Unit::Degrees, -30.0..=85.0),
        distance: f32 = 12.0 => ("Distance", "How far off the cameras stand, for a character 1.5 m tall.", Unit::Metres, 2.0..=500.0),
        position: Vec3 = Vec3::ZERO => ("Position", "Moves the ring, and the point that it looks at, from the character's middle.", Unit::Metres, -100.0..=100.0),
        tile: i32 = 160 => ("Tile", "The side of one picture.", Unit::Pixels, 16.0..=2048.0),
    }
}

impl Imposters {
    /// The atlas's width and height.
    pub fn atlas_size(&self, limits: BakeLimits) -> Result<[u32; 2], BakeError> {
        let size = [self.cameras, self.poses].map(|count| count.unsigned_abs() * self.tile.unsigned_abs());
        // With its mipmaps, and a copy while it is made.
        limits.check(size.map(u64::from), u64::from(size[0]) * u64::from(size[1]) * 10, || {
            let most = limits.side / self.tile.unsigned_abs().max(1);
            format!("lower the tile size, or have at most {most} cameras and {most} poses")
        })?;
        Ok(size)
    }
}
