//! All that a renderer needs for one picture, and nothing of the document. Colours are linear; lengths are metres.

use glam::{Affine3A, Vec3};

use super::{Backdrop, Captions, Crossing, Loaded, Title, View, Weather};
use crate::Pooled;
use crate::bake::Vat;
use crate::color::Color;
use crate::crowd::Cards;
use crate::document::{Actor, Camera, Id, Light, Post, Set};
use crate::effect::Batch;
use crate::face::{self, Drive, FaceDetail};
use crate::look::{Effects, Style};
use crate::model::{Bounds, MaterialColors, Model, Point};
use crate::motion::{Sample, constrain};

/// Equal frames give equal pictures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    pub shot: Shot,
    pub effects: Effects,
    pub crossing: Option<Crossing>,
    pub titles: Vec<Title>,
    pub captions: Captions,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    pub view: View,
    pub lighting: Lighting,
    pub backdrop: Backdrop,
    pub figures: Vec<Figure>,
    /// Those of crowds that are drawn as models. They cast no shadow.
    pub extras: Vec<Figure>,
    pub crowds: Vec<Cards>,
    pub particles: Vec<Batch>,
    pub weather: Weather,
    /// It takes the figures' shadows on its floor, and casts none.
    pub scenery: Option<Figure>,
    /// Ambient time, for what drifts and scrolls.
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// Towards the light.
    pub direction: Vec3,
    pub color: Vec3,
    /// Ambient light from above and from below.
    pub sky: Vec3,
    pub ground: Vec3,
    /// How dark shadows on the ground are, from zero to one.
    pub shadow: f32,
}

/// A model, posed and placed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    pub actor: Option<Id<Actor>>,
    pub model: Loaded<Model>,
    /// From the model's space, in which it faces +Z, to the world.
    pub placement: Affine3A,
    /// For each node.
    pub world: Pooled<Affine3A>,
    /// The morph weights of all parts, end to end.
    pub weights: Pooled<f32>,
    /// For each material.
    pub colors: Pooled<MaterialColors>,
    /// `None` when the weights hold all over the face and it has no extras.
    pub face: Option<FaceDetail>,
    pub style: Style,
    /// It takes the place of the pose.
    pub baked: Option<Baked>,
}

/// A vertex animation, played by any number of copies of a model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Baked {
    pub vat: Loaded<Vat>,
    /// Whether frames are blended.
    pub blends: bool,
    pub instances: Vec<Instance>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// Within its figure's placement.
    pub placement: Affine3A,
    pub seconds: f32,
    pub tint: Vec3,
    /// As [`Style::dye`].
    pub dye: f32,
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
            extras: Vec::new(),
            crowds: Vec::new(),
            particles: Vec::new(),
            weather: Weather::default(),
            scenery: None,
            seconds,
        };
        Self::new(shot, Effects { focus: camera.target, ..Effects::default() })
    }

    /// With a plain level of grey for its set, and of the post effects only a fade. If it `is_graded`, it keeps those of
    /// colour and light too.
    #[must_use]
    pub fn against(&self, level: f32, is_graded: bool) -> Self {
        let mut frame = self.clone();
        let (shot, post) = (&mut frame.shot, &mut frame.effects.settings);
        (shot.scenery, shot.weather) = Default::default();
        let sky = &mut shot.backdrop;
        [sky.sky, sky.haze, sky.horizon] = [Vec3::splat(level); 3];
        (sky.clouds, sky.stars, sky.orb.0, sky.ground) = Default::default();
        (post.blur, post.vignette, post.noise, post.scratches, post.letterbox) = Default::default();
        if !is_graded {
            *post = Post { fade: post.fade, fade_color: post.fade_color, focus: post.focus, ..Post::default() };
            frame.effects.lut = None;
        }
        for (outgoing, _) in frame.crossing.iter_mut().filter_map(|own| own.outgoing.as_mut()) {
            **outgoing = outgoing.against(level, is_graded);
        }
        frame
    }

    pub(super) fn new(shot: Shot, effects: Effects) -> Self {
        Self { shot, effects, crossing: None, titles: Vec::new(), captions: Captions::default() }
    }
}

impl Camera {
    pub fn view(&self) -> View {
        View::looking_at(self.position, self.target, self.roll, self.lens)
    }
}

impl Lighting {
    pub(super) fn new(light: &Light, set: &Set) -> Self {
        // The set gives ambient light only its hue, so that a dark floor does not undo the ambient setting.
        let hue = |color: Color| (color.to_linear() + 0.01) / (color.to_linear().max_element() + 0.01);
        Self {
            direction: super::backdrop::direction(light.heading, light.elevation),
            color: light.color.to_linear() * set.daylight.to_linear() * light.brightness,
            sky: hue(set.horizon) * light.ambient,
            ground: hue(set.ground) * light.ambient,
            shadow: light.shadow,
        }
    }
}

impl Shot {
    /// The figures, the extras, and then the scenery.
    pub fn everything(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().chain(&self.extras).chain(&self.scenery)
    }
}

impl Figure {
    /// Applies the sample's expressions and the model's constraints, and takes its pose to the world. The figure is drawn as authored.
    pub fn new(model: &Loaded<Model>, sample: Sample, placement: Affine3A) -> Self {
        Self::driven(model, sample, &Drive::default(), placement).0
    }

    /// Also returns each morph's weight as it is spread over the face.
    pub(crate) fn driven(
        model: &Loaded<Model>,
        mut sample: Sample,
        drive: &Drive,
        placement: Affine3A,
    ) -> (Self, Pooled<Vec3>) {
        let mut morphs: Pooled<Vec3> = sample.pose.weights.iter().map(|weight| Vec3::X * *weight).collect();
        let colors = face::apply(model, &sample.expressions, drive, &mut morphs);
        constrain(model, &mut sample.pose);
        let (world, weights) =
            (model.world_transforms(&sample.pose, placement), morphs.iter().map(|own| own.x).collect());
        (
            Self {
                actor: None,
                model: model.clone(),
                placement,
                world,
                weights,
                colors,
                face: None,
                style: Style::default(),
                baked: sample.baked.map(|own| {
                    let instance =
                        Instance { placement: Affine3A::IDENTITY, seconds: own.seconds, tint: Vec3::ONE, dye: 0.0 };
                    Baked { vat: own.vat, blends: own.blends, instances: vec![instance] }
                }),
            },
            morphs,
        )
    }

    /// A copy, moved by a transform.
    pub(crate) fn placed(&self, by: Affine3A) -> Self {
        let mut figure = Self { placement: by * self.placement, ..self.clone() };
        figure.world.iter_mut().for_each(|node| *node = by * *node);
        figure
    }

    /// A close estimate; see [`Model::bounds`]. A vertex animation's cover all its frames.
    pub fn bounds(&self) -> Bounds {
        let of_all = |baked: &Baked| {
            baked
                .instances
                .iter()
                .map(|own| baked.vat.bounds.transformed(self.placement * own.placement))
                .reduce(Bounds::union)
        };
        let bounds = self.baked.as_ref().map_or_else(|| self.model.bounds(&self.world), of_all);
        bounds.unwrap_or(Bounds::point(self.placement.translation.into()))
    }

    /// Its vertices in the world, with their normals. Of a vertex animation, those of its first copy.
    pub fn points(&self) -> Vec<Point> {
        let Some((baked, own)) = self.baked.as_ref().and_then(|own| Some((own, own.instances.first()?))) else {
            return self.model.points(&self.world, &self.weights);
        };
        let (placement, points) = (
            self.placement * own.placement,
            (0..baked.vat.layout.vertices).map(|vertex| baked.vat.played(own.seconds, vertex)),
        );
        points
            .map(|[position, normal]| {
                [placement.transform_point3(position), placement.transform_vector3(normal).normalize_or_zero()]
            })
            .collect()
    }

    /// How far along a ray, given by a unit direction, the figure's nearest triangle lies.
    pub fn hit(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let nearest = self.model.parts.iter().flat_map(|part| {
            let points = self.model.deform(part, &self.world, &self.weights);
            let triangles = self.model.meshes[part.mesh].indices.as_chunks::<3>().0.iter();
            triangles.filter_map(move |corners| hit_triangle(origin, direction, corners.map(|at| points[at as usize])))
        });
        nearest.min_by(f32::total_cmp)
    }
}

/// Möller and Trumbore's test, from either side.
pub(crate) fn hit_triangle(origin: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    let (ab, ac, offset) = (b - a, c - a, origin - a);
    let (across, along) = (direction.cross(ac), offset.cross(ab));
    let [u, v, distance] = (Vec3::new(offset.dot(across), direction.dot(along), ac.dot(along)) / ab.dot(across)).into();
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0).then_some(distance)
}
