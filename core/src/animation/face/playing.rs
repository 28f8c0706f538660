//! Plays a face's state on one character, and says what gave a morph its weight.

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
    fn add(&self, model: &Model, source: &FaceSource, sides: Vec2, lower: f32, drive: &mut MorphWeights) {
        let spread = Vec3::new(sides.element_sum() / 2.0, (sides.x - sides.y) / 2.0, lower);
        match source {
            FaceSource::Morph(name) => {
                self.slots.get(name).into_iter().flatten().for_each(|&slot| drive.morphs[slot] += spread)
            }
            FaceSource::Own(name) => {
                model.expression_index(name).into_iter().for_each(|index| drive.expressions[index] += spread)
            }
        }
    }

    /// Plays a channel, or else `share` of its substitute.
    fn play(&self, model: &Model, channel: Channel, sides: Vec2, share: f32, drive: &mut MorphWeights) {
        let stand_in = self.substitute(channel).filter(|_| self.binds(channel).is_empty());
        let (channel, sides) = stand_in.map_or((channel, sides), |(other, weight)| (other, sides * weight * share));
        for bind in self.binds(channel).iter().filter(|_| sides != Vec2::ZERO) {
            let sides = bind.side.map_or(sides, |side: Side| Vec2::splat(sides[side as usize]));
            self.add(model, &bind.source, sides * bind.weight, 0.0, drive);
        }
    }

    fn rest(model: &Model) -> MorphWeights {
        MorphWeights {
            expressions: Pooled::filled(Vec3::ZERO, model.expressions.len()),
            morphs: Pooled::filled(Vec3::ZERO, model.rest_weights.len()),
        }
    }

    /// The expression alone. `ducked` is the share of its mouth that speech takes away.
    fn express(&self, model: &Model, blend: &FaceBlend, ducked: f32, inputs: &mut [f32]) -> MorphWeights {
        let (mut drive, mut channels, mut unplayed) = (Self::rest(model), blend.channels, Channels::default());
        channels.reconcile();
        for &channel in Channel::ALL.iter().filter(|&&own| self.coverage(own) == Coverage::ByPreset) {
            unplayed[channel] = blend.channels[channel];
        }
        let mut by_presets = Vec2::ZERO;
        for &(expression, spread) in &fallback::nearest(&self.presets, &unplayed, self.landmarks.is_some()) {
            let lower = spread.x + spread.z;
            drive.expressions[expression] += spread - Vec3::Z * lower * ducked;
            by_presets += Vec2::new(spread.x, lower);
        }
        for &channel in Channel::ALL {
            let is_mouth = channel.part() == FacePart::Mouth;
            let left_over = (1.0 - by_presets[usize::from(is_mouth)]).max(0.0);
            // A preset has a mouth of its own, which a whole vowel on top would break.
            let factor = if is_mouth { (1.0 - ducked) * (0.5 + 0.5 * left_over) } else { 1.0 };
            if !(self.has_eye_bones && (Channel::LookLeft..=Channel::LookDown).contains(&channel)) {
                self.play(model, channel, channels[channel] * factor, left_over, &mut drive);
            }
        }
        for (track, weight) in &blend.others {
            match track {
                FaceTrack::Own(name) => {
                    model.expression_index(name).into_iter().for_each(|index| inputs[index] += weight)
                }
                FaceTrack::Morph(name) => self.add(
                    model,
                    &FaceSource::Morph(name.clone()),
                    Vec2::splat(*weight),
                    -weight * ducked,
                    &mut drive,
                ),
                _ => {}
            }
        }
        drive.expressions.iter_mut().zip(inputs).for_each(|(spread, input)| spread.z -= input.clamp(0.0, 1.0) * ducked);
        drive
    }

    /// Leaves in the sample's gaze where the eyes should turn, and returns what to apply to it, with the extras' weights.
    pub(crate) fn drive(
        &self,
        model: &Model,
        repertoire: &ExpressionSet,
        state: &FaceState,
        sample: &mut Sample,
    ) -> (MorphWeights, [f32; 5]) {
        let (features, blend) = (&state.features, repertoire.blend(model, &state.weights, &state.features));
        let mut drive = self.express(model, &blend, features.duck * state.mouth.talking, &mut sample.expressions);
        for (vowel, weight) in Channel::VOWELS.into_iter().zip(state.mouth.vowels) {
            self.play(model, vowel, Vec2::splat(weight * features.mouth_size), 1.0, &mut drive);
        }
        let mean = |channel: Channel| blend.channels[channel].element_sum() / 2.0;
        let allowed = |group: ExpressionKind, drive: &MorphWeights| {
            1.0 - held_down(&model.expressions, &sample.expressions, &drive.expressions, group)
        };
        let glance = Vec2::new(
            mean(Channel::LookLeft) - mean(Channel::LookRight),
            mean(Channel::LookDown) - mean(Channel::LookUp),
        );
        // The model's look expressions are held down when they are applied; its eye bones are not.
        let dart =
            state.dart * features.darts * if self.has_eye_bones { allowed(ExpressionKind::Gaze, &drive) } else { 1.0 };
        let closure = |drive: &MorphWeights| -> Vec2 {
            let mut morphs: Pooled<Vec3> = sample.pose.weights.iter().map(|weight| Vec3::X * *weight).collect();
            apply(model, &sample.expressions, drive, &mut morphs);
            let sides = morphs.iter().map(|spread| spread.x + Vec2::new(spread.y, -spread.y));
            sides.zip(&self.closures).map(|(weight, closure)| weight * *closure).sum()
        };
        // Not every model's happy preset shuts its eyes.
        let smiling = blend.channels[Channel::EyesSmile];
        if smiling != Vec2::ZERO && self.mixes_presets_for(Channel::EyesSmile) {
            let lacking = (smiling - 2.0 * closure(&drive)).max(Vec2::ZERO).min(smiling);
            self.play(model, Channel::EyesClosed, lacking, 1.0, &mut drive);
        }
        if state.blink > 0.0 {
            let measured = closure(&drive);
            let stated = (blend.channels[Channel::EyesClosed] + smiling).min(Vec2::ONE);
            // Eyes that are all but shut are left alone, and wide ones go further.
            let open = Vec2::select(
                stated.max(measured).cmpgt(Vec2::splat(0.75)),
                Vec2::ZERO,
                (1.0 - measured).min(Vec2::splat(1.4)),
            );
            let by_morphs =
                self.binds(Channel::EyesClosed).iter().all(|bind| matches!(bind.source, FaceSource::Morph(_)));
            let factor = if by_morphs { allowed(ExpressionKind::Blink, &drive) } else { 1.0 };
            self.play(model, Channel::EyesClosed, open * state.blink * factor, 1.0, &mut drive);
        }
        sample.gaze += dart + glance * if self.has_eye_bones { GLANCE } else { 0.0 };
        (drive, Channel::EXTRAS.map(mean))
    }

    /// `morphs` are the spread weights that a drive gave.
    pub(crate) fn detail(&self, morphs: &[Vec3], extras: [f32; 5]) -> Option<FaceDetail> {
        let uneven = morphs.iter().enumerate().map(|(slot, spread)| (slot, Vec2::new(spread.y, spread.z)));
        let spreads: Pooled<(usize, Vec2)> = uneven.filter(|(_, spread)| *spread != Vec2::ZERO).collect();
        let landmarks = self.landmarks.filter(|_| !spreads.is_empty() || extras != [0.0; 5])?;
        Some(FaceDetail { landmarks, spreads, extras, extras_place: self.extras_place, skin: Arc::clone(&self.skin) })
    }

    /// A morph's weight in a state, and what each track, speech and the blink add to it.
    pub(crate) fn explain(
        &self,
        model: &Model,
        repertoire: &ExpressionSet,
        state: &FaceState,
        morph: &str,
    ) -> (f32, Vec<(WeightCause, f32)>) {
        let Some(&slot) = self.slots.get(morph).and_then(|slots| slots.first()) else { return (0.0, Vec::new()) };
        let weight_of = |inputs: &[f32], drive: &MorphWeights| {
            let mut morphs = Self::rest(model).morphs;
            apply(model, inputs, drive, &mut morphs);
            morphs[slot].x
        };
        let in_state = |state: &FaceState| {
            let mut sample = Sample::rest(model);
            let drive = self.drive(model, repertoire, state, &mut sample).0;
            weight_of(&sample.expressions, &drive)
        };
        let alone = |(name, share): (&str, FaceBlend)| {
            let mut inputs = vec![0.0; model.expressions.len()];
            let drive = self.express(model, &share, 0.0, &mut inputs);
            (WeightCause::Track(name.into()), weight_of(&inputs, &drive))
        };
        let mut causes: Vec<(WeightCause, f32)> =
            repertoire.shares(model, &state.weights, &state.features).into_iter().map(alone).collect();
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

/// Why a morph has some of its weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WeightCause {
    /// By [`FaceTrack`].
    Track(String),
    /// What the tracks lose or gain together, to the range of a channel and to the model's overrides.
    Limits,
    /// Its vowels, less what it ducks.
    Speech,
    Blink,
}
