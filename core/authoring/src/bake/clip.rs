//! Bakes a clip to a vertex animation.

use koma_core::animation::Sample;
use koma_core::base::Progress;
use koma_core::model::{BakeError, Clip, Layout, Limits, Model, Vat};

/// Bakes one of `source`'s clips as `model` plays it. The last frame is the clip's end.
pub fn bake_clip(
    model: &Model,
    (source, clip): (&Model, usize),
    rate: f32,
    limits: Limits,
    progress: &Progress,
) -> Result<Vat, BakeError> {
    let (own, loops): (&Clip, _) = (&source.clips[clip], source.is_cycle(clip));
    let layout = Layout::for_clip(model.vertex_count(), own.duration, rate, limits)?;
    let points = |frame: f32| {
        Sample::of_clip(model, source, own, own.duration * frame / (layout.frames - 1) as f32).points(model)
    };
    Vat::sampled(layout, (own.duration, loops), progress, points)
}
