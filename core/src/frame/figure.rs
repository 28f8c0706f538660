//! A model, posed and placed.

use glam::{Affine3A, Vec3};

use crate::animation::face::{self, FaceDetail, MorphWeights};
use crate::animation::{BodyFrame, Poser, Sample, constrain, socket};
use crate::base::{Loaded, Pooled};
use crate::document::{Actor, Id};
use crate::frame::Style;
use crate::model::{Bone, Bounds, MaterialColors, Model, Point, Vat};

/// A model, posed and placed.
#[derive(Clone, Debug, PartialEq)]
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
    pub baked: Option<VatPlayback>,
}

/// A vertex animation, played by any number of copies of a model.
#[derive(Clone, Debug, PartialEq)]
pub struct VatPlayback {
    pub vat: Loaded<Vat>,
    /// Whether frames are blended.
    pub blends: bool,
    pub instances: Vec<VatInstance>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VatInstance {
    /// Within its figure's placement.
    pub placement: Affine3A,
    pub seconds: f32,
    pub tint: Vec3,
    /// As [`Style::dye`].
    pub dye: f32,
}

impl Figure {
    /// Applies the sample's expressions and the model's constraints, and takes its pose to the world. The figure is drawn as authored.
    pub fn new(model: &Loaded<Model>, sample: Sample, placement: Affine3A) -> Self {
        Self::driven(model, sample, &MorphWeights::default(), placement).0
    }

    /// Also returns each morph's weight as it is spread over the face.
    pub(crate) fn driven(
        model: &Loaded<Model>,
        mut sample: Sample,
        drive: &MorphWeights,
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
                        VatInstance { placement: Affine3A::IDENTITY, seconds: own.seconds, tint: Vec3::ONE, dye: 0.0 };
                    VatPlayback { vat: own.vat, blends: own.blends, instances: vec![instance] }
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
        let of_all = |baked: &VatPlayback| {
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

    /// Where something on one of its bones is. With no such bone, that is at its feet.
    pub(crate) fn anchor(&self, bone: &str, upright: bool) -> Affine3A {
        let grip = self
            .model
            .bone_with_key(bone)
            .map(|node| socket(&self.model, node, self.placement.inverse() * self.world[node], upright));
        self.placement * grip.unwrap_or_default()
    }

    /// What is flown at.
    pub(crate) fn chest_position(&self) -> Vec3 {
        let chest = self.model.bone(Bone::Chest).or(self.model.bone(Bone::Spine));
        chest.map_or_else(|| self.bounds().center(), |node| self.world[node].translation.into())
    }

    /// For working out the turns that pose it further.
    pub fn poser(&self) -> Poser<'_> {
        Poser { model: &self.model, placement: self.placement, world: &self.world }
    }

    /// What look-at's limits are measured from, in the world. `None` for a figure that is not a humanoid.
    pub fn body_frame(&self) -> Option<BodyFrame> {
        BodyFrame::from_nodes(&self.model, |node| self.world[node])
    }
}

/// Möller and Trumbore's test, from either side.
pub fn hit_triangle(origin: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    let (ab, ac, offset) = (b - a, c - a, origin - a);
    let (across, along) = (direction.cross(ac), offset.cross(ab));
    let [u, v, distance] = (Vec3::new(offset.dot(across), direction.dot(along), ac.dot(along)) / ab.dot(across)).into();
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0).then_some(distance)
}
