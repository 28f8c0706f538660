//! Faces. Expressions are blended into standard channels, which each character's [`FaceRig`] turns into its own morphs,
//! with speech and blinks over them.

mod binds;
mod blend;
mod fallback;
mod landmarks;
mod life;
mod names;
mod playing;
mod rig;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use crate::audio::Mouth;
use crate::base::Pooled;
use crate::document::Features;

pub(crate) use binds::{MorphWeights, apply};
pub(crate) use blend::ExpressionSet;
pub use landmarks::Landmarks;
pub(crate) use life::{BLINK_SECONDS, blink_shape};
pub use playing::WeightCause;
pub use rig::{Coverage, FaceRig};

/// All that is asked of a face at one instant.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FaceState {
    /// By [`crate::document::FaceTrack`].
    pub weights: BTreeMap<String, f32>,
    pub features: Features,
    pub mouth: Mouth,
    /// How far an automatic blink has closed the eyes.
    pub blink: f32,
    /// Degrees of gaze, to the left and down.
    pub dart: Vec2,
}

impl FaceState {
    /// Sets the blink and the dart for an instant. `turning` is a blink that a turn of the head has set off.
    pub(crate) fn live(&mut self, seed: u64, seconds: f64, turning: f32) {
        let rate = self.features.blinks;
        self.blink = life::blink(seed, rate, seconds).max(if rate > 0.0 { turning } else { 0.0 });
        self.dart = life::dart(seed, seconds);
    }
}

/// What a renderer needs of a face beyond its morph weights.
#[derive(Clone, Debug, PartialEq)]
pub struct FaceDetail {
    pub landmarks: Landmarks,
    /// For a morph weight's index: what to add on the face's left and take off on its right, and what to add below the eyes.
    pub spreads: Pooled<(usize, Vec2)>,
    /// In the order of [`crate::document::Channel::EXTRAS`].
    pub extras: [f32; 5],
    /// How far up, in the landmarks' space, and how large the extras are drawn.
    pub extras_place: Vec2,
    /// For each material, whether it is the face's skin.
    pub skin: Arc<[bool]>,
}
