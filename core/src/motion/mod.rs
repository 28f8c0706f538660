//! How a body moves: clips, retargeting, transitions and layers, holds, posing, look-at and springs.
//!
//! The timeline and the live [`Controller`] go through the same stages, in this order: the mixer's blend, hand shapes
//! and posing (together the pure pose), then look-at, constraints and springs.

mod constraints;
mod controller;
mod course;
mod cue;
mod dynamics;
mod gaze;
mod hands;
mod hold;
mod mirror;
mod mixer;
mod packed;
mod posing;
mod retarget;
mod rig;
mod sample;
mod slerp;
mod springs;

use glam::{Vec2, Vec3};

pub(crate) use constraints::constrain;
pub use controller::Controller;
pub(crate) use course::{Course, natural_speed};
pub(crate) use dynamics::{Direction, Dynamics, STEPS};
pub use gaze::BodyFrame;
pub(crate) use gaze::eye_position;
pub(crate) use hold::Beat;
pub(crate) use mixer::Mixer;
pub use mixer::Playing;
pub(crate) use packed::Packed;
pub(crate) use posing::socket;
pub use rig::{Rig, loose_bones};
pub(crate) use springs::Settling;

use self::slerp::{ANY_TURN, Slerp};
use crate::Pooled;
use crate::model::{Bone, Clip, Model, Property, Transform};

/// A model's nodes and morphs at one instant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// For each node, relative to its parent.
    pub locals: Pooled<Transform>,
    /// The morph weights of all parts, end to end.
    pub weights: Pooled<f32>,
}

/// What a clip gives a model: a pose, and a weight for each of the model's expressions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    pub pose: Pose,
    pub expressions: Pooled<f32>,
    /// Where the clip turns the eyes: degrees to the left, and down.
    pub(crate) gaze: Vec2,
    pub(crate) baked: Option<VatFrame>,
}

impl Pose {
    /// Moves `amount` of the way, from zero to one, towards another pose of the same model. Rotations take the short way
    /// round. Bones are exact at both ends, and between equals.
    pub fn blend(&mut self, other: &Self, amount: f32) {
        self.weights.iter_mut().zip(&other.weights).for_each(|(own, other)| *own += (other - *own) * amount);
        if amount <= 0.0 || amount >= 1.0 {
            return self
                .locals
                .iter_mut()
                .zip(&other.locals)
                .filter(|_| amount >= 1.0)
                .for_each(|(own, other)| *own = *other);
        }
        let slerp = Slerp::<ANY_TURN>::new(amount);
        let ((own, last), (others, last_others)) = (self.locals.as_chunks_mut(), other.locals.as_chunks());
        own.iter_mut().zip(others).for_each(|(own, other)| slerp.blend(own, other));
        let mut padded = Transform::padded(last);
        slerp.blend(&mut padded, &Transform::padded(last_others));
        last.copy_from_slice(&padded[..last.len()]);
    }

    /// Moves a humanoid's hips, and so all of it, in the model's space.
    fn shift(&mut self, model: &Model, by: Vec3) {
        let Some(hips) = model.bone(Bone::Hips).filter(|_| by != Vec3::ZERO) else { return };
        let local = model.transform_of(model.nodes[hips].parent, self).inverse().transform_vector3(by);
        if local.is_finite() {
            self.locals[hips].translation += local;
        }
    }

    /// Brings the bones that do not hang from the ones above them to where they would be if they did.
    fn join_up(&mut self, model: &Model) {
        let nodes = model.rest.unjoined.iter().filter_map(|(bone, above)| model.bone(*bone).zip(model.bone(*above)));
        for (node, above) in nodes {
            let carried = model.transform_of(Some(above), self) * model.rest.world[above].inverse();
            let local = (model.transform_of(model.nodes[node].parent, self).inverse() * carried)
                .transform_point3(model.rest.position(node));
            if local.is_finite() {
                self.locals[node].translation = local;
            }
        }
    }

    /// The height of the lowest point of a humanoid's feet.
    fn sole_height(&self, model: &Model) -> Option<f32> {
        let heights = model.rest.soles.iter().flat_map(|(node, points)| {
            let transform = model.transform_of(Some(*node), self);
            points.iter().map(move |&point| transform.transform_point3(point).y)
        });
        heights.reduce(f32::min)
    }
}

impl Sample {
    pub fn rest(model: &Model) -> Self {
        Self {
            pose: model.rest_pose(),
            expressions: Pooled::filled(0.0, model.expressions.len()),
            gaze: Vec2::ZERO,
            baked: None,
        }
    }

    /// Samples one of `source`'s clips on `target`, at a time that is held outside the clip's keys.
    ///
    /// The clip is retargeted unless the two are the same model. It leaves `target` at rest unless [`can_play`].
    pub fn of_clip(target: &Model, source: &Model, clip: &Clip, seconds: f32) -> Self {
        let mut sample = Self::rest(target);
        if let Some(vat) = &clip.vat {
            sample.baked = (vat.layout.vertices == target.vertex_count()).then(|| VatFrame {
                vat: vat.clone(),
                seconds,
                blends: true,
            });
        } else if std::ptr::eq(target, source) {
            sample.pose.sample(clip, seconds);
        } else if can_play(target, source) {
            let mut source_pose = source.rest_pose();
            source_pose.sample(clip, seconds);
            retarget::retarget(source, clip, &source_pose, target, &mut sample.pose);
        }
        for channel in Packed::of(clip).others.iter().map(|&index| &clip.channels[index]) {
            match &channel.property {
                Property::Expression(name) => {
                    let weight = sample::vector(&channel.curve, seconds).x.clamp(0.0, 1.0);
                    target.expression_index(name).into_iter().for_each(|index| sample.expressions[index] = weight);
                }
                Property::Gaze => sample.gaze = gaze::angles(sample::rotation(&channel.curve, seconds) * Vec3::Z),
                _ => {}
            }
        }
        sample
    }

    /// The same without its travel.
    pub(crate) fn on_the_spot(target: &Model, source: &Model, clip: &Clip, seconds: f32) -> Self {
        let mut sample = Self::of_clip(target, source, clip, seconds);
        sample.pose.shift(target, -Course::of(source, clip).at(seconds) * retarget::travel_scale(source, target));
        sample
    }

    /// Leaves out the clip's own gaze track.
    #[must_use]
    pub fn without_gaze(self) -> Self {
        Self { gaze: Vec2::ZERO, ..self }
    }

    /// Moves `amount` of the way towards another sample of the same model.
    fn blend(&mut self, other: &Self, amount: f32) {
        self.pose.blend(&other.pose, amount);
        let rest = self.expressions.iter_mut().chain(self.gaze.as_mut());
        rest.zip(other.expressions.iter().chain(other.gaze.as_ref()))
            .for_each(|(own, other)| *own += (other - *own) * amount);
    }

    /// Adds how `other` differs from `reference`.
    fn add(&mut self, other: &Self, reference: &Self) {
        for (own, (other, reference)) in
            self.pose.locals.iter_mut().zip(other.pose.locals.iter().zip(&reference.pose.locals))
        {
            if other != reference {
                own.translation += other.translation - reference.translation;
                own.rotation = (own.rotation * reference.rotation.inverse() * other.rotation).normalize();
                own.scale += other.scale - reference.scale;
            }
        }
        let changes = other.face().zip(reference.face()).map(|(other, reference)| other - reference);
        self.face_mut().zip(changes).for_each(|(own, change)| *own += change);
    }

    /// All that is not a bone.
    fn face(&self) -> impl Iterator<Item = f32> + '_ {
        self.pose.weights.iter().chain(&self.expressions).copied().chain(self.gaze.to_array())
    }

    fn face_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.pose.weights.iter_mut().chain(&mut self.expressions).chain(self.gaze.as_mut())
    }
}

/// Whether `source`'s clips move `target`: they are its own, both are humanoids, or they were baked for as many vertices.
pub fn can_play(target: &Model, source: &Model) -> bool {
    let fits = source
        .clips
        .first()
        .is_some_and(|own| own.vat.as_ref().is_some_and(|own| own.layout.vertices == target.vertex_count()));
    std::ptr::eq(target, source) || (target.humanoid.is_some() && source.humanoid.is_some()) || fits
}

/// Why [`can_play`] is false, if that is because of a vertex animation.
pub fn vat_misfit(target: &Model, source: &Model) -> Option<String> {
    let (baked, own) = (source.clips.first()?.vat.as_ref()?.layout.vertices, target.vertex_count());
    (baked != own).then(|| format!("it was baked for {baked} vertices, and {} has {own}", target.name))
}

/// A time in a vertex animation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct VatFrame {
    pub(crate) vat: crate::play::Loaded<crate::bake::Vat>,
    pub(crate) seconds: f32,
    pub(crate) blends: bool,
}
