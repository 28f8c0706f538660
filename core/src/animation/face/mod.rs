//! Faces. Expressions are blended into standard channels, which each character's [`FaceRig`] turns into its own morphs,
//! with speech and blinks over them.

mod binds;
mod blend;
mod blinks;
mod evaluate;
mod explain;
mod fallback;
mod landmarks;
mod names;
mod rig;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use crate::audio::Mouth;
use crate::base::Pooled;
use crate::document::Features;

pub(crate) use binds::{MorphWeights, apply};
pub(crate) use blend::ExpressionSet;
pub(crate) use blinks::{BLINK_SECONDS, blink_shape};
pub use explain::WeightCause;
pub use landmarks::Landmarks;
pub use rig::{Coverage, FaceRig};

/// All that is asked of a face at one instant.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FaceState {
    /// The weight of each track, by its name; see [`crate::document::FaceTrack`].
    pub weights: BTreeMap<String, f32>,
    /// How the face blinks, darts its eyes and talks, and how far it leans to one side.
    pub features: Features,
    /// What speech asks of the mouth.
    pub mouth: Mouth,
    /// How far an automatic blink has closed the eyes.
    pub blink: f32,
    /// A small, quick turn of the eyes: degrees of gaze, to the left and down.
    pub dart: Vec2,
}

impl FaceState {
    /// Sets the blink and the dart for an instant. `turn_blink` is a blink that a turn of the head has set off.
    pub(crate) fn set_blink_and_dart(&mut self, seed: u64, seconds: f64, turn_blink: f32) {
        let rate = self.features.blinks;
        self.blink = blinks::blink(seed, rate, seconds).max(if rate > 0.0 { turn_blink } else { 0.0 });
        self.dart = blinks::dart(seed, seconds);
    }
}

/// What a renderer needs of a face beyond its morph weights.
#[derive(Clone, Debug, PartialEq)]
pub struct FaceDetail {
    /// Where the eyes and the mouth are.
    pub landmarks: Landmarks,
    /// For a morph weight's index: what to add on the face's left and take off on its right, and what to add below the eyes.
    pub spreads: Pooled<(usize, Vec2)>,
    /// The weights of the marks that Koma draws, in the order of [`crate::document::Channel::EXTRAS`].
    pub extras: [f32; 5],
    /// How far up, in the landmarks' space, and how large the extras are drawn.
    pub extras_place: Vec2,
    /// For each material, whether it is the face's skin.
    pub skin: Arc<[bool]>,
}
