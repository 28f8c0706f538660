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

/// A track that has some weight, up to one.
struct ActiveTrack<'a> {
    name: &'a str,
    meaning: FaceTrack,
    weight: f32,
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
        let in_model =
            model.expression_index(name).map(|index| &model.expressions[index]).filter(|in_model| !in_model.is_empty());
        match (in_model, nearest_to_vrm(expression).map(FaceTrack::from)) {
            (Some(in_model), nearest) if !in_model.is_morph || nearest.is_none() => {
                Some(FaceTrack::Own(in_model.name.clone()))
            }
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
        let mut tracks = Vec::new();
        for (name, &weight) in weights.iter().filter(|(_, weight)| **weight > 0.0) {
            if let Some(meaning) = self.meaning(model, name) {
                tracks.push(ActiveTrack { name, meaning, weight: weight.min(1.0) });
            }
        }
        let total = |part: FacePart| -> f32 {
            let shows_part = |track: &&ActiveTrack| match track.meaning {
                FaceTrack::Expression(_, only) => only.is_none_or(|only| only == part),
                _ => false,
            };
            tracks.iter().filter(shows_part).filter(|_| part != FacePart::Extras).map(|track| track.weight).sum()
        };
        let sides = [features.brows_side, features.eyes_side, features.mouth_side, 0.0];
        let factors: [Vec2; 4] = std::array::from_fn(|part| {
            Vec2::new(1.0 + sides[part], 1.0 - sides[part]).min(Vec2::ONE) / total(FacePart::ALL[part]).max(1.0)
        });
        tracks.iter().map(|track| (track.name, self.share(track, factors))).collect()
    }

    /// What one track adds. `factors` scale each [`FacePart`] of an expression, on the left and on the right.
    fn share(&self, track: &ActiveTrack, factors: [Vec2; 4]) -> FaceBlend {
        let mut blend = FaceBlend::default();
        match &track.meaning {
            FaceTrack::Expression(name, only_part) => {
                let expression = &self.0[name];
                for (&channel, &sides) in &expression.channels {
                    if only_part.is_none_or(|part| channel.part() == part) {
                        let sides = Vec2::from(sides).max(Vec2::ZERO).min(Vec2::ONE);
                        blend.channels[channel] = sides * factors[channel.part() as usize] * track.weight;
                    }
                }
                for (other, &weight) in &expression.others {
                    if only_part.is_none() && weight > 0.0 {
                        blend.others.push((other.as_str().into(), weight.min(1.0) * track.weight));
                    }
                }
            }
            FaceTrack::Channel(channel, only_side) => {
                let sides = Side::BOTH.map(|side| f32::from(only_side.is_none_or(|only| only == side)));
                blend.channels[*channel] = Vec2::from(sides) * track.weight;
            }
            FaceTrack::Own(_) | FaceTrack::Morph(_) => blend.others.push((track.meaning.clone(), track.weight)),
        }
        blend
    }

    pub(super) fn blend(&self, model: &Model, weights: &BTreeMap<String, f32>, features: &Features) -> FaceBlend {
        let mut sum = FaceBlend::default();
        for (_, share) in self.shares(model, weights, features) {
            for &channel in Channel::ALL {
                sum.channels[channel] = (sum.channels[channel] + share.channels[channel]).min(Vec2::ONE);
            }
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
        let blend = self.blend(model, weights, features);
        let mut flat = FaceExpression::default();
        let showing = Channel::ALL.iter().filter(|&&channel| blend.channels[channel] != Vec2::ZERO);
        flat.channels =
            showing.map(|&channel| (channel, blend.channels[channel].map(crate::base::rounded).into())).collect();
        for (track, weight) in blend.others {
            *flat.others.entry(track.into()).or_default() += weight;
        }
        flat
    }
}

impl Channels {
    /// Lids and jaw can go only so far: what shuts the eyes takes the place of their other shapes, and vowels share the mouth.
    pub(super) fn reconcile(&mut self) {
        use Channel::*;
        let shut = self[EyesClosed] + self[EyesSmile];
        for channel in [EyesClosed, EyesSmile] {
            self[channel] /= shut.max(Vec2::ONE);
        }
        for channel in [EyesWide, EyesNarrow, EyesAngry, EyesSad] {
            self[channel] *= 1.0 - shut.min(Vec2::ONE);
        }
        let open: Vec2 = Channel::VOWELS.into_iter().map(|vowel| self[vowel]).sum();
        for vowel in Channel::VOWELS {
            self[vowel] /= open.max(Vec2::ONE);
        }
    }
}
