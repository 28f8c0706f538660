//! Says what gave a morph its weight, for the editor's face panel.

use super::blend::FaceBlend;
use super::{ExpressionSet, FaceRig, FaceState, MorphWeights, apply};
use crate::animation::Sample;
use crate::model::Model;

/// Why a morph has some of its weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WeightCause {
    /// One track of the face, by its name; see [`crate::document::FaceTrack`].
    Track(String),
    /// What the tracks lose or gain together, to the range of a channel and to the model's overrides.
    Limits,
    /// The vowels of speech, less what it ducks.
    Speech,
    /// An automatic blink.
    Blink,
}

impl FaceRig {
    /// A morph's weight in a state, and what each track, speech and the blink add to it.
    pub(crate) fn explain(
        &self,
        model: &Model,
        expressions: &ExpressionSet,
        state: &FaceState,
        morph: &str,
    ) -> (f32, Vec<(WeightCause, f32)>) {
        let Some(&slot) = self.slots.get(morph).and_then(|slots| slots.first()) else { return (0.0, Vec::new()) };
        let weight_of = |inputs: &[f32], weights: &MorphWeights| {
            let mut morphs = Self::zero_weights(model).morphs;
            apply(model, inputs, weights, &mut morphs);
            morphs[slot].x
        };
        let in_state = |state: &FaceState| {
            let mut sample = Sample::rest(model);
            let (weights, _) = self.evaluate(model, expressions, state, &mut sample);
            weight_of(&sample.expressions, &weights)
        };
        let alone = |(name, share): (&str, FaceBlend)| {
            let mut inputs = vec![0.0; model.expressions.len()];
            let weights = self.express(model, &share, 0.0, &mut inputs);
            (WeightCause::Track(name.into()), weight_of(&inputs, &weights))
        };
        let mut causes: Vec<(WeightCause, f32)> =
            expressions.shares(model, &state.weights, &state.features).into_iter().map(alone).collect();
        let open = FaceState { blink: 0.0, ..state.clone() };
        let [total, unblinking, silent] =
            [state, &open, &FaceState { mouth: Default::default(), ..open.clone() }].map(in_state);
        let tracks: f32 = causes.iter().map(|(_, weight)| weight).sum();
        causes.extend([
            (WeightCause::Limits, silent - tracks),
            (WeightCause::Speech, unblinking - silent),
            (WeightCause::Blink, total - unblinking),
        ]);
        causes.retain(|(_, weight)| weight.abs() > 1e-4);
        (total, causes)
    }
}
