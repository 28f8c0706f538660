//! A model made ready to act.

use std::sync::Arc;

use glam::Affine3A;

use super::spring_setup::character_springs;
use crate::animation::face::{ExpressionSet, FaceRig, FaceState, WeightCause};
use crate::animation::feet::{Sole, Stance};
use crate::animation::{ClipContacts, Mixer, Sample, turn_eyes};
use crate::assets::builtin_model;
use crate::base::Loaded;
use crate::base::time::Ticks;
use crate::document::{Character, FaceExpression, FaceSource, FaceTrack, Project};
use crate::frame::Figure;
use crate::model::{Collider, Model, Springs};

/// A model, with its springs, its face map and the expressions that it can be asked for.
#[derive(Clone, Debug)]
pub struct Rig {
    model: Loaded<Model>,
    pub(super) springs: Arc<Springs>,
    face: Arc<FaceRig>,
    expressions: Arc<ExpressionSet>,
    /// The file that holds the built-in idle.
    idle_source: Option<Loaded<Model>>,
    idle_contacts: Option<Loaded<ClipContacts>>,
    /// Left, then right. `None` for a model without legs.
    soles: Option<Arc<[Sole; 2]>>,
}

impl Rig {
    /// A model as it comes, with the base expressions.
    pub fn new(model: &Loaded<Model>) -> Self {
        Self::of_character(&Project::default(), &Character::default(), model)
    }

    /// A model with a character's springs and face map, and a project's expressions. A spring on a bone that the model
    /// lacks is left out.
    pub fn of_character(project: &Project, character: &Character, model: &Loaded<Model>) -> Self {
        let idle_source = builtin_model(koma_assets::IDLE);
        Self {
            model: model.clone(),
            springs: character_springs(character, model).into(),
            face: FaceRig::new(model, character),
            expressions: ExpressionSet::of(project).into(),
            idle_contacts: idle_source.as_ref().map(|source| ClipContacts::of(model, source, 0)),
            idle_source,
            soles: Sole::both(model).map(Arc::new),
        }
    }

    /// The model that is posed.
    pub fn model(&self) -> &Loaded<Model> {
        &self.model
    }

    /// How the model plays each channel of a face.
    pub fn face(&self) -> &FaceRig {
        &self.face
    }

    /// The colliders that its springs meet, in the world, for one of its figures. One that was fitted to several springs
    /// is given once, at its largest.
    pub fn colliders(&self, figure: &Figure) -> Vec<Collider> {
        let mut distinct: Vec<Collider> = Vec::new();
        for &index in self.springs.joints.iter().flat_map(|joint| &joint.colliders) {
            let collider = self.springs.colliders[index];
            match distinct.iter_mut().find(|known| Collider { radius: collider.radius, ..**known } == collider) {
                Some(known) => known.radius = known.radius.max(collider.radius),
                None => distinct.push(collider),
            }
        }
        let scale = figure.placement.matrix3.x_axis.length();
        distinct.iter().map(|collider| collider.placed(figure.world[collider.node], scale)).collect()
    }

    /// Whether the rig has anything that depends on earlier frames, apart from a gaze.
    pub(crate) fn has_dynamics(&self) -> bool {
        !self.springs.joints.is_empty() || self.face.can_blink()
    }

    /// Whether two rigs' look-at and springs run alike.
    pub(crate) fn has_same_dynamics(&self, other: &Self) -> bool {
        self.model == other.model && self.springs == other.springs && self.face.can_blink() == other.face.can_blink()
    }

    pub(crate) fn soles(&self) -> Option<&[Sole; 2]> {
        self.soles.as_deref()
    }

    /// Where a mixer's clips want the feet.
    pub(super) fn stance(&self, mixer: &Mixer, time: Ticks) -> Stance {
        let idle = self.idle_contacts.as_ref().zip(self.idle_source.as_ref());
        Stance::of(&self.model, mixer, time, idle.map(|(contacts, source)| contacts.plants(&self.model, source)))
    }

    /// The first pose of the built-in idle for a humanoid, and the rest pose for any other model.
    pub fn at_ease(&self) -> Sample {
        self.idle(0.0)
    }

    /// The pose of a model that is given no motion, at a time.
    pub(super) fn idle(&self, seconds: f64) -> Sample {
        if let Some(source) = &self.idle_source
            && let Some(clip) = source.clips.first()
        {
            return Sample::of_clip(&self.model, source, clip, seconds.rem_euclid(clip.duration.into()) as f32);
        }
        if let Some(clip) = self.model.clips.first()
            && let Some(vat) = &clip.vat
        {
            // A flag waves with no motion given, and a pane stays whole.
            let seconds = if vat.loops { seconds.rem_euclid(f64::from(clip.duration).max(1e-6)) } else { 0.0 };
            return Sample::of_clip(&self.model, &self.model, clip, seconds as f32);
        }
        Sample::rest(&self.model)
    }

    /// A sample with a face over it, drawn as authored.
    pub fn figure(&self, mut sample: Sample, face: &FaceState, placement: Affine3A) -> Figure {
        let (weights, extras) = self.face.evaluate(&self.model, &self.expressions, face, &mut sample);
        turn_eyes(&self.model, &mut sample);
        let (figure, morphs) = Figure::with_morph_weights(&self.model, sample, &weights, placement);
        Figure { face: self.face.detail(&morphs, extras).filter(|_| figure.baked.is_none()), ..figure }
    }

    /// Whether a track's name is something that this character, or Koma, knows.
    pub fn knows(&self, track: &str) -> bool {
        match self.expressions.meaning(&self.model, track) {
            Some(FaceTrack::Own(name)) => self.face.has(&self.model, &FaceSource::Own(name)),
            Some(FaceTrack::Morph(name)) => self.face.has(&self.model, &FaceSource::Morph(name)),
            other => other.is_some(),
        }
    }

    /// A morph's weight in a face's state, and the parts that sum to it.
    pub fn explain(&self, face: &FaceState, morph: &str) -> (f32, Vec<(WeightCause, f32)>) {
        self.face.explain(&self.model, &self.expressions, face, morph)
    }

    /// A face's blend as one new expression, with no name.
    pub fn flatten(&self, face: &FaceState) -> FaceExpression {
        self.expressions.flatten(&self.model, &face.weights, &face.features)
    }
}
