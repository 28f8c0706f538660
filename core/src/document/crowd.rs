//! A crowd, and how its imposters are baked.

use glam::Vec3;

use super::field::fields;
use super::value::choice;
use super::{Character, Id, Unit, messages};
use crate::model::{BakeError, BakeLimits};

choice! {
    /// What a crowd stands on.
    pub enum CrowdShape {
        Area "crowd-shape-area",
        Stand "crowd-shape-stand",
    }
}

choice! {
    /// Which way a crowd's members face.
    pub enum Facing {
        Forwards "facing-forwards",
        Middle "facing-middle",
        Anywhere "facing-anywhere",
    }
}

fields! {
    /// Many characters, which an actor's place and visibility move and time as one.
    pub struct Crowd {
        shape: CrowdShape = CrowdShape::Area => ("crowd-shape", Unit::Choice(CrowdShape::LABELS)),
        count: i32 = 200 => ("crowd-count", Unit::Count, 0.0..=200_000.0),
        width: f32 = 16.0 => ("crowd-width", Unit::Metres, 0.1..=5000.0),
        depth: f32 = 8.0 => ("crowd-depth", Unit::Metres, 0.1..=5000.0),
        round: bool = false => ("crowd-round"),
        clearing: f32 = 0.0 => ("crowd-clearing", Unit::Metres, 0.0..=2500.0),
        rise: f32 = 0.4 => ("crowd-rise", Unit::Metres, 0.0..=10.0),
        facing: Facing = Facing::Forwards => ("crowd-facing", Unit::Choice(Facing::LABELS)),
        seed: i32 = 1 => ("crowd-seed", Unit::Count, 0.0..=9999.0),
        /// The characters that its members are dealt from.
        characters: Vec<Id<Character>> = Vec::new(),
        /// The motions' names, as [`super::Project::motion_named`] takes them. Each character plays each.
        motions: Vec<String> = vec!["cheer".into()],
        /// What their faces show, by its track's name.
        expression: String = "smile".into(),
        tints: f32 = 0.5 => ("crowd-tints", Unit::Amount, 0.0..=1.0),
        dyes: f32 = 0.0 => ("crowd-dyes", Unit::Amount, 0.0..=1.0),
        speed: f32 = 1.0 => ("crowd-speed", Unit::Times, 0.05..=10.0),
        tempo: f32 = 0.0 => ("crowd-tempo", Unit::Seconds, 0.0..=600.0),
        spread: f32 = 0.25 => ("crowd-spread", Unit::Amount, 0.0..=0.9),
        stagger: f32 = 1.0 => ("crowd-stagger", Unit::Amount, 0.0..=1.0),
        full_within: f32 = 3.0 => ("crowd-full-within", Unit::Metres, 0.0..=1e4),
        reduced_within: f32 = 5.0 => ("crowd-reduced-within", Unit::Metres, 0.0..=1e4),
        baked_within: f32 = 10.0 => ("crowd-baked-within", Unit::Metres, 0.0..=1e4),
        most_models: i32 = 24 => ("crowd-most-models", Unit::Count, 0.0..=5000.0),
        /// How the pictures of its furthest members are baked.
        imposters: Imposters = Imposters::default(),
    }
}

fields! {
    /// A ring of cameras round a character.
    pub struct Imposters {
        cameras: i32 = 8 => ("imposters-cameras", Unit::Count, 1.0..=64.0),
        poses: i32 = 4 => ("imposters-poses", Unit::Count, 1.0..=64.0),
        pitch: f32 = 10.0 => ("imposters-pitch", Unit::Degrees, -30.0..=85.0),
        distance: f32 = 12.0 => ("imposters-distance", Unit::Metres, 2.0..=500.0),
        position: Vec3 = Vec3::ZERO => ("imposters-position", Unit::Metres, -100.0..=100.0),
        tile: i32 = 160 => ("imposters-tile", Unit::Pixels, 16.0..=2048.0),
    }
}

impl Imposters {
    /// The atlas's width and height.
    pub fn atlas_size(&self, limits: BakeLimits) -> Result<[u32; 2], BakeError> {
        let size = [self.cameras, self.poses].map(|count| count.unsigned_abs() * self.tile.unsigned_abs());
        // With its mipmaps, and a copy while it is made.
        limits.check(size.map(u64::from), u64::from(size[0]) * u64::from(size[1]) * 10, || {
            let most = limits.side / self.tile.unsigned_abs().max(1);
            messages::advice_smaller_imposters(most)
        })?;
        Ok(size)
    }
}
