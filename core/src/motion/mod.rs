//! Sampling, blending and retargeting of clips.

mod retarget;
mod sample;

use crate::model::{Clip, Model, Property, Transform};

/// A model's nodes and morphs at one instant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// For each node, relative to its parent.
    pub locals: Vec<Transform>,
    /// The morph weights of all parts, end to end.
    pub weights: Vec<f32>,
}

/// What a clip gives a model: a pose, and a weight for each of the model's expressions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    pub pose: Pose,
    pub expressions: Vec<f32>,
}

impl Sample {
    pub fn rest(model: &Model) -> Self {
        Self { pose: model.rest_pose(), expressions: vec![0.0; model.expressions.len()] }
    }

    /// Samples one of `source`'s clips on `target`, at a time that is held outside the clip's keys.
    ///
    /// The clip is retargeted unless the two are the same model. It leaves `target` at rest unless [`can_play`].
    pub fn of_clip(target: &Model, source: &Model, clip: &Clip, seconds: f32) -> Self {
        let mut sample = Self::rest(target);
        if std::ptr::eq(target, source) {
            sample::write_pose(clip, seconds, &mut sample.pose);
        } else {
            let mut source_pose = source.rest_pose();
            sample::write_pose(clip, seconds, &mut source_pose);
            retarget::retarget(source, &source_pose, target, &mut sample.pose);
        }
        for channel in &clip.channels {
            if let Property::Expression(name) = &channel.property
                && let Some(index) = target.expression_index(name)
            {
                sample.expressions[index] = sample::vector(&channel.curve, seconds).x.clamp(0.0, 1.0);
            }
        }
        sample
    }

    /// Moves `amount` of the way towards another sample of the same model.
    pub(crate) fn blend(&mut self, other: &Self, amount: f32) {
        for (own, other) in self.pose.locals.iter_mut().zip(&other.pose.locals) {
            *own = own.lerp(*other, amount);
        }
        let own = self.pose.weights.iter_mut().chain(&mut self.expressions);
        for (own, other) in own.zip(other.pose.weights.iter().chain(&other.expressions)) {
            *own += (other - *own) * amount;
        }
    }
}

/// Whether `source`'s clips move `target`: they are its own, or both are humanoids.
pub fn can_play(target: &Model, source: &Model) -> bool {
    std::ptr::eq(target, source) || (target.humanoid.is_some() && source.humanoid.is_some())
}
