//! Baking: vertex animation textures (VATs), and the atlases that imposters are cut from.

mod generators;
mod imposter;
mod vat;

use glam::Affine3A;

pub(crate) use generators::builtin;
pub use generators::melt;
pub use imposter::Atlas;
pub use vat::{Accuracy, Layout, Vat};

use crate::Progress;
use crate::model::{Clip, Model};
use crate::motion::{Sample, constrain};

/// What a graphics adapter can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Texels along a texture's side.
    pub side: u32,
    /// For one bake, while it is being made.
    pub bytes: u64,
}

impl Default for Limits {
    /// Those that every adapter meets.
    fn default() -> Self {
        Self::with_side(8192)
    }
}

impl Limits {
    pub fn with_side(side: u32) -> Self {
        Self { side, bytes: 2 << 30 }
    }

    /// `advice` says what to lower.
    fn check(self, [width, height]: [u64; 2], bytes: u64, advice: impl FnOnce() -> String) -> Result<(), BakeError> {
        let cause = if width.max(height) > self.side.into() {
            format!("it needs a texture of {width}x{height}, and the most on a side is {}; {}", self.side, advice())
        } else if bytes > self.bytes {
            format!("it needs {} MB of memory, and the most is {} MB; {}", bytes >> 20, self.bytes >> 20, advice())
        } else {
            return Ok(());
        };
        Err(BakeError::Refused(cause))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    #[error("{0}")]
    Refused(String),
    #[error("the bake was cancelled")]
    Cancelled,
}

impl Vat {
    /// The layout that a clip would be baked to, at about `rate` frames a second.
    pub fn layout_for(model: &Model, seconds: f32, rate: f32, limits: Limits) -> Result<Layout, BakeError> {
        Layout::new(model.vertex_count(), ((seconds * rate).round() as usize).max(1).saturating_add(1), limits)
    }

    /// Bakes one of `source`'s clips as `model` plays it. The last frame is the clip's end.
    pub fn of_clip(
        model: &Model,
        (source, clip): (&Model, usize),
        rate: f32,
        limits: Limits,
        progress: &Progress,
    ) -> Result<Self, BakeError> {
        let (own, loops): (&Clip, _) = (&source.clips[clip], source.is_cycle(clip));
        let layout = Self::layout_for(model, own.duration, rate, limits)?;
        let points = |frame: f32| {
            let mut sample = Sample::of_clip(model, source, own, own.duration * frame / (layout.frames - 1) as f32);
            if let Some(baked) = &sample.baked {
                return (0..layout.vertices).map(|vertex| baked.vat.played(baked.seconds, vertex)).collect();
            }
            let mut morphs: Vec<glam::Vec3> = sample.pose.weights.iter().map(|own| glam::Vec3::X * *own).collect();
            crate::face::apply(model, &sample.expressions, &Default::default(), &mut morphs);
            constrain(model, &mut sample.pose);
            let weights: Vec<f32> = morphs.iter().map(|own| own.x).collect();
            model.points(&model.world_transforms(&sample.pose, Affine3A::IDENTITY), &weights)
        };
        Self::sampled(layout, (own.duration, loops), progress, points)
    }
}
