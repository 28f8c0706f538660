//! One character in one motion, in each of the forms that a crowd draws it in. Each is made at first use.

use std::sync::{Arc, OnceLock};

use glam::Affine3A;

use crate::animation::Sample;
use crate::animation::face::FaceState;
use crate::assets::Library;
use crate::base::{Loaded, parallel};
use crate::camera::PortraitSubject;
use crate::document::Imposters;
use crate::frame::{Figure, Imposter};
use crate::model::{BakeLimits, Model, Vat, VatLayout};

/// Poses a second, of reduced models and of vertex animations, and the most that either has.
const REDUCED_RATE: f32 = 8.0;
const BAKED_RATE: f32 = 12.0;
const MAX_POSES: f32 = 120.0;

/// One character in one motion, as a crowd draws it.
#[derive(Debug)]
pub struct CrowdVariant {
    source: Arc<PoseSource>,
    /// The poses at [`REDUCED_RATE`].
    held: Vec<OnceLock<Figure>>,
    vat: OnceLock<Option<Loaded<Vat>>>,
    imposter: Loaded<Imposter>,
}

/// What a variant's poses are made from.
#[derive(Debug)]
struct PoseSource {
    subject: PortraitSubject,
    /// A file and the index of a motion in it. `None` stands at ease.
    clip: Option<(Loaded<Model>, usize)>,
    face: FaceState,
}

impl PartialEq for PoseSource {
    fn eq(&self, other: &Self) -> bool {
        self.subject.rig.model() == other.subject.rig.model()
            && self.subject.style == other.subject.style
            && self.clip == other.clip
            && self.face == other.face
    }
}

impl PoseSource {
    fn seconds(&self) -> f32 {
        self.clip.as_ref().map_or(0.0, |(source, clip)| source.clips[*clip].duration)
    }

    fn figure(&self, seconds: f32) -> Figure {
        let rig = &self.subject.rig;
        let sample = match &self.clip {
            Some((file, index)) => Sample::on_the_spot(rig.model(), file, &file.clips[*index], seconds),
            None => rig.at_ease(),
        };
        Figure { style: self.subject.style.clone(), ..rig.figure(sample, &self.face, Affine3A::IDENTITY) }
    }
}

impl PartialEq for CrowdVariant {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source && self.imposter.settings() == other.imposter.settings()
    }
}

impl CrowdVariant {
    /// `clip` is a file and the index of a motion in it, or `None` to stand at ease. `expression` is a track's name,
    /// or empty for a neutral face.
    pub fn new(
        subject: PortraitSubject,
        clip: Option<(Loaded<Model>, usize)>,
        expression: &str,
        settings: Imposters,
    ) -> Self {
        let mut face = FaceState::default();
        if !expression.is_empty() {
            face.weights.insert(expression.into(), 1.0);
        }
        let source = Arc::new(PoseSource { subject, clip, face });
        let seconds = source.seconds();
        let for_imposter = Arc::clone(&source);
        Self {
            source,
            held: vec![OnceLock::new(); (seconds * REDUCED_RATE).clamp(1.0, MAX_POSES) as usize],
            vat: OnceLock::new(),
            imposter: Imposter::new(settings, seconds, move |seconds| for_imposter.figure(seconds)).into(),
        }
    }

    /// An equal variant that the library already knows, with whatever it has baked, or else this one.
    pub fn shared(self, library: &Library) -> Loaded<Self> {
        let variant = Loaded::from(self);
        library.derived.get_or_insert(|known: &Loaded<Self>| **known == *variant, || variant.clone())
    }

    /// The flat pictures that stand in for it at a distance.
    pub fn imposter(&self) -> &Loaded<Imposter> {
        &self.imposter
    }

    /// The length of one cycle.
    pub fn seconds(&self) -> f32 {
        self.source.seconds()
    }

    /// The character at the origin and in its usual look, so many seconds into the motion.
    pub fn figure(&self, seconds: f32) -> Figure {
        self.source.figure(seconds)
    }

    /// As [`Self::figure`], from the few poses that are kept.
    pub(super) fn held(&self, seconds: f32) -> Figure {
        let step = self.seconds().max(1e-6) / self.held.len() as f32;
        let pose = ((seconds / step) as usize).min(self.held.len() - 1);
        self.held[pose].get_or_init(|| self.figure(pose as f32 * step)).clone()
    }

    /// The motion as a vertex animation. `None` for a model that is too large to bake.
    pub(super) fn vat(&self) -> Option<&Loaded<Vat>> {
        let bake = || {
            let model = self.source.subject.rig.model();
            let rate = BAKED_RATE.min(MAX_POSES / self.seconds());
            let layout = VatLayout::for_clip(model.vertex_count(), self.seconds(), rate, BakeLimits::default()).ok()?;
            let step = self.seconds().max(1e-3) / (layout.frames - 1) as f32;
            let frames: Vec<_> = parallel::map(layout.frames, |frame| self.figure(step * frame as f32).points());
            Vat::of_frames(layout, 1.0 / step, true, &frames).ok().map(Loaded::from)
        };
        self.vat.get_or_init(bake).as_ref()
    }
}
