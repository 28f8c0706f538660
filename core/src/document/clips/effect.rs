//! Particle effects on the timeline.

use glam::Vec3;

use super::{Clip, ClipInfo, ClipLane, ClipList};
use crate::document::field::fields;
use crate::document::{Actor, Cut, Id, Lane, Place, Unit};

fields! {
    /// An effect, started at a frame. It runs on across cuts.
    pub struct EffectCue {
        /// What selections call the cue. It also seeds the particles.
        id: Id<EffectCue> = Id::new(),
        /// The effect's name.
        effect: String = String::new(),
        start: i32 = 0 => ("Start", "Counted from the start of the cut.", Unit::Frames),
        length: i32 = 0 => ("Length", "How long it emits. At zero it is the effect's own.", Unit::Frames, 0.0..=1_000_000.0),
        holder: Option<Id<Actor>> = None => ("On", "The actor whom it follows."),
        /// The bone that it follows, by [`crate::model::Model::bone_key`]. With none it is at the actor's feet.
        #[serde(skip_serializing_if = "String::is_empty")]
        bone: String = String::new(),
        upright: bool = true => ("Upright", "It faces as its actor does, however the bone turns."),
        position: Vec3 = Vec3::ZERO => ("Position", "From its actor or bone, or else in the world.", Unit::Metres, -1e5..=1e5),
        rotation: Vec3 = Vec3::ZERO => ("Rotation", "Y turns it round; X and Z tip it over.", Unit::Degrees, -36000.0..=36000.0),
        scale: f32 = 1.0 => ("Scale", "One is the effect's own size.", Unit::Times, 0.001..=1000.0),
        hue: f32 = 0.0 => ("Hue shift", "Turns all its colours round the wheel.", Unit::Degrees, -360.0..=360.0),
        target: Option<Id<Actor>> = None => ("Target", "The actor whom its flying parts hit."),
        aim: Vec3 = Vec3::new(0.0, 0.0, 4.0) => ("Or aim at", "With no target, where they fly to, from where it starts.", Unit::Metres, -1e5..=1e5),
    }
}

impl Clip for EffectCue {
    fn info() -> ClipInfo {
        ClipInfo {
            key: "cue",
            label: "Effect",
            lane: Some(ClipLane { id: Lane::Effects, key: "effects", label: "Effects" }),
        }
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
        Place { position: self.position, rotation: self.rotation, scale: self.scale, visible: true }
    }
}
