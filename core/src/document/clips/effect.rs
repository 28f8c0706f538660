//! Particle effects on the timeline.

use glam::Vec3;

use super::{Clip, ClipInfo, ClipList};
use crate::document::field::fields;
use crate::document::{Actor, Cut, Id, Place, Unit};

fields! {
    /// An effect, started at a frame. It runs on across cuts.
    pub struct EffectCue {
        /// The cue's unique id. It also seeds the particles.
        id: Id<EffectCue> = Id::new(),
        /// The effect's name.
        effect: String = String::new(),
        start: i32 = 0 => ("effect-cue-start", Unit::Frames),
        length: i32 = 0 => ("effect-cue-length", Unit::Frames, 0.0..=1_000_000.0),
        holder: Option<Id<Actor>> = None => ("effect-cue-holder"),
        /// The bone that it follows, by [`crate::model::Model::bone_key`]. With none it is at the actor's feet.
        #[serde(skip_serializing_if = "String::is_empty")]
        bone: String = String::new(),
        upright: bool = true => ("effect-cue-upright"),
        position: Vec3 = Vec3::ZERO => ("effect-cue-position", Unit::Metres, -1e5..=1e5),
        rotation: Vec3 = Vec3::ZERO => ("effect-cue-rotation", Unit::Degrees, -36000.0..=36000.0),
        scale: f32 = 1.0 => ("effect-cue-scale", Unit::Times, 0.001..=1000.0),
        hue: f32 = 0.0 => ("effect-cue-hue", Unit::Degrees, -360.0..=360.0),
        target: Option<Id<Actor>> = None => ("effect-cue-target"),
        aim: Vec3 = Vec3::new(0.0, 0.0, 4.0) => ("effect-cue-aim", Unit::Metres, -1e5..=1e5),
    }
}

impl Clip for EffectCue {
    fn info() -> ClipInfo {
        ClipInfo { key: "cue", label: label!("clip-kind-effect"), lane: Some(label!("clip-lane-effects")) }
    }

    fn list() -> ClipList<Self> {
        ClipList::OfCut(|cut| &cut.effects, |cut| &mut cut.effects)
    }

    fn length(&self) -> Option<i32> {
        Some(self.length)
    }

    fn name(&self) -> Option<String> {
        Some(self.effect.clone())
    }

    fn actor(&self) -> Option<Id<Actor>> {
        self.holder
    }

    /// Its particles outlive its length.
    fn end_in(&self, cut: &Cut) -> i32 {
        cut.length
    }
}

impl EffectCue {
    /// Its position, rotation and scale together.
    pub fn place(&self) -> Place {
        Place { position: self.position, rotation: self.rotation, scale: self.scale, ..Place::default() }
    }
}
