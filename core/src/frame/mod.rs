//! All that a renderer needs for one picture, and nothing of the document. Colours are linear; lengths are metres.

mod atlas;
pub mod backdrop;
mod captions;
mod crowd;
mod cutaway;
mod effects;
mod figure;
mod imposter;
mod matcap;
mod overlays;
mod particles;
mod roof_map;
mod shadows;
mod style;

use std::sync::Arc;

use glam::Vec3;

pub use atlas::Atlas;
pub(crate) use backdrop::scenery;
pub use backdrop::{Backdrop, CloudShadows, Fog, Interior, Weather};
pub use captions::{Caption, Captions};
pub(crate) use crowd::NearbyMember;
pub use crowd::{CrowdLayout, CrowdMember, ImposterBatch};
pub use cutaway::{Cutaway, FittedCutaway, FloorExtension, ThingFate, TriangleRun};
pub use effects::{FILM_NOISE_SIZE, PostEffects, film_noise};
pub use figure::{Figure, FigureHit, VatInstance, VatPlayback};
pub use imposter::Imposter;
pub use matcap::MatcapSampler;
pub use overlays::{Reveal, Title, TransitionState};
pub use particles::{Particle, ParticleBatch, ParticleMaterial};
pub use roof_map::{RoofMap, is_called_sky};
pub use shadows::ShadowReach;
pub use style::{LookLayer, MaterialStyle, Style, StyleTemplate, ToonStyle};

// The renderer reads these as part of a frame, and knows nothing else of the document.
pub use crate::document::{Mixing, Role};

use crate::base::color::Color;
use crate::base::{Loaded, View};
use crate::document::{Camera, Light, Set};

/// One picture, described. Equal frames give equal pictures.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// The scene as the camera sees it.
    pub shot: Shot,
    /// What is done to the shot once it is drawn.
    pub effects: PostEffects,
    /// The change from the cut before, while it is under way.
    pub transition: Option<TransitionState>,
    /// The overlays, from the bottom up.
    pub titles: Vec<Title>,
    /// The dialogue, which lies over the titles.
    pub captions: Captions,
}

/// A camera, and all that is in front of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    /// Where the camera is, and its lens.
    pub view: View,
    /// The one light, and the ambient light.
    pub lighting: Lighting,
    /// The sky and the ground.
    pub backdrop: Backdrop,
    /// The actors and the props.
    pub figures: Vec<Figure>,
    /// Further drawings of their fast limbs and props. They cast no shadow.
    pub smears: Vec<Figure>,
    /// The members of crowds that are drawn as models, and their stands. They cast no shadow.
    pub extras: Vec<Figure>,
    /// The members of crowds that are drawn as imposters.
    pub crowds: Vec<ImposterBatch>,
    /// The effects, in the order that they are drawn.
    pub particles: Vec<ParticleBatch>,
    /// Fog, clouds' shadows and whatever else the set adds.
    pub weather: Weather,
    /// The set's model. It takes the figures' shadows within their [`ShadowReach`], and casts none.
    pub scenery: Option<Figure>,
    /// The part of the scenery that is not drawn.
    pub cutaway: Option<Cutaway>,
    /// What a cut's own cutaway does to things and to the floor; see [`Self::cutaway_fit`].
    pub fitted_cutaway: Option<Arc<FittedCutaway>>,
    /// Ambient time in seconds, for what drifts and scrolls.
    pub seconds: f64,
}

/// A directional light, and ambient light from above and below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// The unit direction towards the light.
    pub direction: Vec3,
    /// The light's colour, with its brightness.
    pub color: Vec3,
    /// Ambient light from above.
    pub sky: Vec3,
    /// Ambient light from below.
    pub ground: Vec3,
    /// How dark shadows on the ground are, from zero to one.
    pub shadow: f32,
}

impl Frame {
    /// One figure against a plain backdrop, in a white light that shows its textures as painted.
    pub fn portrait(figure: Figure, camera: &Camera, seconds: f64) -> Self {
        let grey = Color::hex(0x8a93a3).to_linear();
        let light = Light { brightness: 1.0, ambient: 0.0, ..Light::default() };
        let shot = Shot {
            view: camera.view(),
            lighting: Lighting::new(&light, &Set::default()),
            backdrop: Backdrop {
                sky: grey,
                haze: grey,
                horizon: grey,
                clouds: 0.0,
                ground: None,
                tiles: 0.0,
                ..Backdrop::new(&Set::default())
            },
            figures: vec![figure],
            smears: Vec::new(),
            extras: Vec::new(),
            crowds: Vec::new(),
            particles: Vec::new(),
            weather: Weather::default(),
            scenery: None,
            cutaway: None,
            fitted_cutaway: None,
            seconds,
        };
        Self::new(shot, PostEffects { focus: camera.target, ..PostEffects::default() })
    }

    /// The frame with a transparent background: no sky, ground, scenery or weather, and none of the post effects that
    /// belong to a whole picture. Glows, glass, dissolves and subtitles get the alpha that they show.
    #[must_use]
    pub fn without_set(&self) -> Self {
        let mut frame = self.clone();
        frame.remove_set();
        frame
    }

    fn remove_set(&mut self) {
        self.shot.scenery = None;
        self.shot.weather = Weather::default();
        self.shot.backdrop.ground = None;
        self.shot.backdrop.is_clear = true;
        let post = &mut self.effects.settings;
        for amount in [&mut post.blur, &mut post.vignette, &mut post.noise, &mut post.scratches, &mut post.letterbox] {
            *amount = 0.0;
        }
        if let Some((outgoing, _)) = self.transition.as_mut().and_then(|transition| transition.outgoing.as_mut()) {
            outgoing.remove_set();
        }
    }

    /// The imposters of its crowds, and of those in a transition's outgoing picture. Each needs an atlas to be drawn.
    pub fn imposters(&self) -> Vec<&Loaded<Imposter>> {
        let mut imposters: Vec<_> = self.shot.crowds.iter().flat_map(|crowd| &crowd.imposters).collect();
        if let Some((outgoing, _)) = self.transition.as_ref().and_then(|transition| transition.outgoing.as_ref()) {
            imposters.extend(outgoing.imposters());
        }
        imposters
    }

    pub(crate) fn new(shot: Shot, effects: PostEffects) -> Self {
        Self { shot, effects, transition: None, titles: Vec::new(), captions: Captions::default() }
    }
}

impl Lighting {
    pub(crate) fn new(light: &Light, set: &Set) -> Self {
        // The set gives ambient light only its hue, so that a dark floor does not undo the ambient setting.
        let hue = |color: Color| (color.to_linear() + 0.01) / (color.to_linear().max_element() + 0.01);
        Self {
            direction: backdrop::direction(light.heading, light.elevation),
            color: light.color.to_linear() * set.daylight.to_linear() * light.brightness,
            sky: hue(set.horizon) * light.ambient,
            ground: hue(set.ground) * light.ambient,
            shadow: light.shadow,
        }
    }
}

impl Shot {
    /// [`Self::fitted_cutaway`], unless the shot has since been given another cutaway or other scenery, which is then only sliced.
    pub fn cutaway_fit(&self) -> Option<&FittedCutaway> {
        let scenery = self.scenery.as_ref()?;
        self.fitted_cutaway
            .as_deref()
            .filter(|fitted| Some(fitted.cutaway) == self.cutaway && fitted.model == scenery.model)
    }

    /// The figures, their smears, the extras, and then the scenery.
    pub fn everything(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().chain(&self.smears).chain(&self.extras).chain(&self.scenery)
    }
}
