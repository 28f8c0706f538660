//! Bakes a clip to a vertex animation.

use koma_core::animation::Sample;
use koma_core::base::Progress;
use koma_core::model::{BakeError, BakeLimits, Clip, Model, Vat, VatLayout};

/// Bakes one of `source`'s clips as `model` plays it. The last frame is the clip's end.
pub fn bake_clip(
    model: &Model,
    source: &Model,
    clip: usize,
    rate: f32,
    limits: BakeLimits,
    progress: &Progress,
) -> Result<Vat, BakeError> {
    let played: &Clip = &source.clips[clip];
    let loops = source.is_cycle(clip);
    let layout = VatLayout::for_clip(model.vertex_count(), played.duration, rate, limits)?;
    let points = |frame: f32| {
        Sample::of_clip(model, source, played, played.duration * frame / (layout.frames - 1) as f32).points(model)
    };
    Vat::sampled(layout, played.duration, loops, progress, points)
}
