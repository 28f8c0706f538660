//! From the weights of an actor's tracks to the weights of channels.

use std::collections::{BTreeMap, HashMap};
use std::ops::{Index, IndexMut};

use glam::Vec2;

use crate::document::base_expressions::nearest_to_vrm;
use crate::document::{Channel, FaceExpression, FacePart, FaceTrack, Features, Project};
use crate::model::{Model, Side};

/// For each channel, its weight on the left and on the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Channels([Vec2; Channel::ALL.len()]);

impl Index<Channel> for Channels {
    type Output = Vec2;

    fn index(&self, channel: Channel) -> &Vec2 {
        &self.0[channel as usize]
    }
}

impl IndexMut<Channel> for Channels {
    fn index_mut(&mut self, channel: Channel) -> &mut Vec2 {
        &mut self.0[channel as usize]
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct FaceBlend {
    pub(super) channels: Channels,
    /// [`FaceTrack::Own`] and [`FaceTrack::Morph`] only.
    pub(super) others: Vec<(FaceTrack, f32)>,
}

/// The expressions that tracks can name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ExpressionSet(HashMap<String, FaceExpression>);

impl ExpressionSet {
    pub(crate) fn of(project: &Project) -> Self {
        Self(project.all_expressions().map(|(name, expression)| (name, expression.clone())).collect())
    }

    /// What a track's name means on a model. `None` for an expression that nobody has.
    pub(crate) fn meaning(&self, model: &Model, name: &str) -> Option<FaceTrack> {
        let track = FaceTrack::from(name);
        let FaceTrack::Expression(expression, part) = &track else { return Some(track) };
        if self.0.contains_key(expression) {
            return Some(track);
        }
        let own = model.expression_index(name).map(|index| &model.expressions[index]).filter(|own| !own.is_empty());
        match (own, nearest_to_vrm(expression).map(FaceTrack::from)) {
            (Some(own), nearest) if !own.is_morph || nearest.is_none() => Some(FaceTrack::Own(own.name.clone())),
            (_, Some(FaceTrack::Expression(nearest, _))) => Some(FaceTrack::Expression(nearest, *part)),
            (_, nearest) => nearest,
        }
    }

    /// What each track adds. Where a part's expressions sum to more than one they are averaged, so that any mix is a face.
    pub(super) fn shares<'a>(
        &self,
        model: &Model,
        weights: &'a BTreeMap<String, f32>,
        features: &Features,
    ) -> Vec<(&'a str, FaceBlend)> {
        let showing = weights.iter().filter(|(_, weight)| **weight > 0.0);
        let tracks: Vec<(&str, FaceTrack, f32)> = showing
            .filter_map(|(name, weight)| Some((name.as_str(), self.meaning(model, name)?, weight.min(1.0))))
            .collect();
        let total = |part: FacePart| -> f32 {
            let counts =
                |track: &FaceTrack| matches!(track, FaceTrack::Expression(_, own) if own.is_none_or(|own| own == part));
            tracks
                .iter()
                .filter(|(_, track, _)| counts(track) && part != FacePart::Extras)
                .map(|(.., weight)| weight)
                .sum()
        };
        let sides = [features.brows_side, features.eyes_side, features.mouth_side, 0.0];
        let factors: [Vec2; 4] = std::array::from_fn(|part| {
            Vec2::new(1.0 + sides[part], 1.0 - sides[part]).min(Vec2::ONE) / total(FacePart::ALL[part]).max(1.0)
        });
        let share = |(name, track, weight): &(&'a str, FaceTrack, f32)| {
            let mut blend = FaceBlend::default();
            match track {
                FaceTrack::Expression(expression, part) => {
                    let expression = &self.0[expression];
                    for (&channel, &own) in
                        expression.channels.iter().filter(|(own, _)| part.is_none_or(|part| own.part() == part))
                    {
                        blend.channels[channel] =
                            Vec2::from(own).max(Vec2::ZERO).min(Vec2::ONE) * factors[channel.part() as usize] * *weight;
                    }
                    let others = expression.others.iter().filter(|(_, own)| part.is_none() && **own > 0.0);
                    blend.others.extend(others.map(|(name, own)| (name.as_str().into(), own.min(1.0) * weight)));
                }
                FaceTrack::Channel(channel, side) => {
                    blend.channels[*channel] =
                        Vec2::from(Side::BOTH.map(|own| f32::from(side.is_none_or(|side| side == own)))) * *weight
                }
                FaceTrack::Own(_) | FaceTrack::Morph(_) => blend.others.push((track.clone(), *weight)),
            }
            (*name, blend)
        };
        tracks.iter().map(share).collect()
    }

    pub(super) fn blend(&self, model: &Model, weights: &BTreeMap<String, f32>, features: &Features) -> FaceBlend {
        let mut sum = FaceBlend::default();
        for (_, share) in self.shares(model, weights, features) {
            sum.channels
                .0
                .iter_mut()
                .zip(share.channels.0)
                .for_each(|(own, added)| *own = (*own + added).min(Vec2::ONE));
            sum.others.extend(share.others);
        }
        sum
    }

    /// A blend as one expression, with no name.
    pub(crate) fn flatten(
        &self,
        model: &Model,
        weights: &BTreeMap<String, f32>,
        features: &Features,
    ) -> FaceExpression {
        let (blend, mut flat) = (self.blend(model, weights, features), FaceExpression::default());
        let showing = Channel::ALL.iter().filter(|&&channel| blend.channels[channel] != Vec2::ZERO);
        flat.channels =
            showing.map(|&channel| (channel, blend.channels[channel].map(crate::base::rounded).into())).collect();
        blend.others.into_iter().for_each(|(track, weight)| *flat.others.entry(track.into()).or_default() += weight);
        flat
    }
}

impl Channels {
    /// Lids and jaw can go only so far: what shuts the eyes takes the place of their other shapes, and vowels share the mouth.
    pub(super) fn reconcile(&mut self) {
        use Channel::*;
        let shut = self[EyesClosed] + self[EyesSmile];
        [EyesClosed, EyesSmile].into_iter().for_each(|channel| self[channel] /= shut.max(Vec2::ONE));
        for channel in [EyesWide, EyesNarrow, EyesAngry, EyesSad] {
            self[channel] *= 1.0 - shut.min(Vec2::ONE);
        }
        let open: Vec2 = Channel::VOWELS.into_iter().map(|vowel| self[vowel]).sum();
        Channel::VOWELS.into_iter().for_each(|vowel| self[vowel] /= open.max(Vec2::ONE));
    }
}
