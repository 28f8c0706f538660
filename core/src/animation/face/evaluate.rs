//! Turns a face's state into the weights of one character's expressions and morphs.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::binds::held_down;
use super::blend::{Channels, FaceBlend};
use super::{Coverage, ExpressionSet, FaceDetail, FaceRig, FaceState, MorphWeights, apply, fallback};
use crate::animation::Sample;
use crate::base::Pooled;
use crate::document::{Channel, FacePart, FaceSource, FaceTrack};
use crate::model::{ExpressionKind, Model, Side};

/// Degrees of gaze that a look channel gives at one.
const GLANCE: f32 = 90.0;

impl FaceRig {
    /// `sides` is the weight on the left and on the right; `lower` what is added to it below the eyes.
    fn add_source(&self, model: &Model, source: &FaceSource, sides: Vec2, lower: f32, weights: &mut MorphWeights) {
        let spread = Vec3::new(sides.element_sum() / 2.0, (sides.x - sides.y) / 2.0, lower);
        match source {
            FaceSource::Morph(name) => {
                for &slot in self.slots.get(name).into_iter().flatten() {
                    weights.morphs[slot] += spread;
                }
            }
            FaceSource::Own(name) => {
                if let Some(index) = model.expression_index(name) {
                    weights.expressions[index] += spread;
                }
            }
        }
    }

    /// Adds what plays a channel, or else `share` of what plays its substitute.
    fn add_channel(&self, model: &Model, channel: Channel, sides: Vec2, share: f32, weights: &mut MorphWeights) {
        let stand_in = self.substitute(channel).filter(|_| self.binds(channel).is_empty());
        let (channel, sides) = stand_in.map_or((channel, sides), |(other, weight)| (other, sides * weight * share));
        for bind in self.binds(channel).iter().filter(|_| sides != Vec2::ZERO) {
            let sides = bind.side.map_or(sides, |side: Side| Vec2::splat(sides[side as usize]));
            self.add_source(model, &bind.source, sides * bind.weight, 0.0, weights);
        }
    }

    pub(super) fn zero_weights(model: &Model) -> MorphWeights {
        MorphWeights {
            expressions: Pooled::filled(Vec3::ZERO, model.expressions.len()),
            morphs: Pooled::filled(Vec3::ZERO, model.rest_weights.len()),
        }
    }

    /// The expression alone. `ducked` is the share of its mouth that speech takes away.
    pub(super) fn express(&self, model: &Model, blend: &FaceBlend, ducked: f32, inputs: &mut [f32]) -> MorphWeights {
        let mut weights = Self::zero_weights(model);
        let mut channels = blend.channels;
        let mut unplayed = Channels::default();
        channels.reconcile();
        for &channel in Channel::ALL.iter().filter(|&&channel| self.coverage(channel) == Coverage::ByPreset) {
            unplayed[channel] = blend.channels[channel];
        }
        let mut by_presets = Vec2::ZERO;
        for &(expression, spread) in &fallback::nearest(&self.presets, &unplayed, self.landmarks.is_some()) {
            let lower = spread.x + spread.z;
            weights.expressions[expression] += spread - Vec3::Z * lower * ducked;
            by_presets += Vec2::new(spread.x, lower);
        }
        for &channel in Channel::ALL {
            let is_mouth = channel.part() == FacePart::Mouth;
            let left_over = (1.0 - by_presets[usize::from(is_mouth)]).max(0.0);
            // A preset has a mouth of its own, which a whole vowel on top would break.
            let factor = if is_mouth { (1.0 - ducked) * (0.5 + 0.5 * left_over) } else { 1.0 };
            if !(self.has_eye_bones && (Channel::LookLeft..=Channel::LookDown).contains(&channel)) {
                self.add_channel(model, channel, channels[channel] * factor, left_over, &mut weights);
            }
        }
        for (track, weight) in &blend.others {
            match track {
                FaceTrack::Own(name) => {
                    if let Some(index) = model.expression_index(name) {
                        inputs[index] += weight;
                    }
                }
                FaceTrack::Morph(name) => self.add_source(
                    model,
                    &FaceSource::Morph(name.clone()),
                    Vec2::splat(*weight),
                    -weight * ducked,
                    &mut weights,
                ),
                _ => {}
            }
        }
        for (spread, input) in weights.expressions.iter_mut().zip(inputs) {
            spread.z -= input.clamp(0.0, 1.0) * ducked;
        }
        weights
    }

    /// Leaves in the sample's gaze where the eyes should turn, and returns what to apply to it, with the extras' weights.
    pub(crate) fn evaluate(
        &self,
        model: &Model,
        expressions: &ExpressionSet,
        state: &FaceState,
        sample: &mut Sample,
    ) -> (MorphWeights, [f32; 5]) {
        let features = &state.features;
        let blend = expressions.blend(model, &state.weights, &state.features);
        let mut weights = self.express(model, &blend, features.duck * state.mouth.talking, &mut sample.expressions);
        for (vowel, weight) in Channel::VOWELS.into_iter().zip(state.mouth.vowels) {
            self.add_channel(model, vowel, Vec2::splat(weight * features.mouth_size), 1.0, &mut weights);
        }
        let mean = |channel: Channel| blend.channels[channel].element_sum() / 2.0;
        let allowed = |group: ExpressionKind, weights: &MorphWeights| {
            1.0 - held_down(&model.expressions, &sample.expressions, &weights.expressions, group)
        };
        let glance = Vec2::new(
            mean(Channel::LookLeft) - mean(Channel::LookRight),
            mean(Channel::LookDown) - mean(Channel::LookUp),
        );
        // The model's look expressions are held down when they are applied; its eye bones are not.
        let dart = state.dart
            * features.darts
            * if self.has_eye_bones { allowed(ExpressionKind::Gaze, &weights) } else { 1.0 };
        let closure = |weights: &MorphWeights| -> Vec2 {
            let mut morphs: Pooled<Vec3> = sample.pose.weights.iter().map(|weight| Vec3::X * *weight).collect();
            apply(model, &sample.expressions, weights, &mut morphs);
            let sides = morphs.iter().map(|spread| spread.x + Vec2::new(spread.y, -spread.y));
            sides.zip(&self.closures).map(|(weight, closure)| weight * *closure).sum()
        };
        // Not every model's happy preset shuts its eyes.
        let smiling = blend.channels[Channel::EyesSmile];
        if smiling != Vec2::ZERO && self.mixes_presets_for(Channel::EyesSmile) {
            let lacking = (smiling - 2.0 * closure(&weights)).max(Vec2::ZERO).min(smiling);
            self.add_channel(model, Channel::EyesClosed, lacking, 1.0, &mut weights);
        }
        if state.blink > 0.0 {
            let measured = closure(&weights);
            let stated = (blend.channels[Channel::EyesClosed] + smiling).min(Vec2::ONE);
            // Eyes that are all but shut are left alone, and wide ones go further.
            let open = Vec2::select(
                stated.max(measured).cmpgt(Vec2::splat(0.75)),
                Vec2::ZERO,
                (1.0 - measured).min(Vec2::splat(1.4)),
            );
            let by_morphs =
                self.binds(Channel::EyesClosed).iter().all(|bind| matches!(bind.source, FaceSource::Morph(_)));
            let factor = if by_morphs { allowed(ExpressionKind::Blink, &weights) } else { 1.0 };
            self.add_channel(model, Channel::EyesClosed, open * state.blink * factor, 1.0, &mut weights);
        }
        sample.gaze += dart + glance * if self.has_eye_bones { GLANCE } else { 0.0 };
        (weights, Channel::EXTRAS.map(mean))
    }

    /// What a renderer needs beyond plain weights, if anything. `morphs` are the spread weights of the face's morphs.
    pub(crate) fn detail(&self, morphs: &[Vec3], extras: [f32; 5]) -> Option<FaceDetail> {
        let uneven = morphs.iter().enumerate().map(|(slot, spread)| (slot, Vec2::new(spread.y, spread.z)));
        let spreads: Pooled<(usize, Vec2)> = uneven.filter(|(_, spread)| *spread != Vec2::ZERO).collect();
        let landmarks = self.landmarks.filter(|_| !spreads.is_empty() || extras != [0.0; 5])?;
        Some(FaceDetail { landmarks, spreads, extras, extras_place: self.extras_place, skin: Arc::clone(&self.skin) })
    }
}
