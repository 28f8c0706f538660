//! A model, posed and placed.

use glam::{Affine3A, Vec3};

use crate::animation::face::{self, FaceDetail, MorphWeights};
use crate::animation::{BodyFrame, Poser, Sample, anatomy, constrain, ik, socket};
use crate::base::{Loaded, Pooled};
use crate::document::{Actor, HandShape, Id, Limb};
use crate::frame::{ShadowReach, Style};
use crate::model::{Bone, Bounds, MaterialColors, Model, Part, SurfacePoint, Vat, hit_triangle};

/// A model, posed and placed.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The actor that this is. `None` for scenery, a crowd's members and pictures outside a scene.
    pub actor: Option<Id<Actor>>,
    /// The meshes, materials and skeleton.
    pub model: Loaded<Model>,
    /// From the model's space, in which it faces +Z, to the world.
    pub placement: Affine3A,
    /// For each node, its transform to the world.
    pub world: Pooled<Affine3A>,
    /// For a smear, the transforms that its trailing side is drawn by. Otherwise it is empty.
    pub swept_to: Pooled<Affine3A>,
    /// The morph weights of all parts, end to end.
    pub weights: Pooled<f32>,
    /// For each material, its colours after the model's expressions and clips.
    pub colors: Pooled<MaterialColors>,
    /// The nodes whose parts a clip hides, in order.
    pub hidden_nodes: Vec<usize>,
    /// What a face needs beyond `weights`. `None` when they hold all over the face and it has no extras.
    pub face: Option<FaceDetail>,
    /// How the figure is shaded and outlined.
    pub style: Style,
    /// Where its shadow falls, if it is an actor or a prop.
    pub shadow_reach: ShadowReach,
    /// A vertex animation, which takes the place of the pose.
    pub baked: Option<VatPlayback>,
}

/// Where a ray meets a figure.
#[derive(Clone, Copy, Debug)]
pub struct FigureHit {
    /// Metres along the ray.
    pub distance: f32,
    /// Of unit length, on the side that was met.
    pub normal: Vec3,
    /// The node that moves that place most.
    pub node: usize,
}

/// A vertex animation, played by any number of copies of a model.
#[derive(Clone, Debug, PartialEq)]
pub struct VatPlayback {
    /// The baked vertices.
    pub vat: Loaded<Vat>,
    /// Whether frames are blended.
    pub blends: bool,
    /// The copies that play it.
    pub instances: Vec<VatInstance>,
}

/// One copy of a model that plays a vertex animation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VatInstance {
    /// From the copy's space to its figure's.
    pub placement: Affine3A,
    /// How far into the animation the copy is.
    pub seconds: f32,
    /// Multiplies the copy's colour.
    pub tint: Vec3,
    /// As [`Style::dye`].
    pub dye: f32,
}

impl Figure {
    /// Applies the sample's expressions and the model's constraints, and takes its pose to the world. The figure is drawn as authored.
    pub fn new(model: &Loaded<Model>, sample: Sample, placement: Affine3A) -> Self {
        let (figure, _) = Self::with_morph_weights(model, sample, &MorphWeights::default(), placement);
        figure
    }

    /// As [`Self::new`], with a face's weights added. Also returns each morph's weight as it is spread over the face.
    pub(crate) fn with_morph_weights(
        model: &Loaded<Model>,
        mut sample: Sample,
        face_weights: &MorphWeights,
        placement: Affine3A,
    ) -> (Self, Pooled<Vec3>) {
        let mut morphs: Pooled<Vec3> = sample.pose.weights.iter().map(|weight| Vec3::X * *weight).collect();
        let mut colors = face::apply(model, &sample.expressions, face_weights, &mut morphs);
        model.properties.apply(&sample.properties, &mut colors);
        constrain(model, &mut sample.pose);
        let baked = sample.baked.map(|frame| {
            let instance =
                VatInstance { placement: Affine3A::IDENTITY, seconds: frame.seconds, tint: Vec3::ONE, dye: 0.0 };
            VatPlayback { vat: frame.vat, blends: frame.blends, instances: vec![instance] }
        });
        let figure = Self {
            actor: None,
            model: model.clone(),
            placement,
            world: model.world_transforms(&sample.pose, placement),
            swept_to: Pooled::default(),
            weights: morphs.iter().map(|spread| spread.x).collect(),
            colors,
            hidden_nodes: model.properties.hidden_nodes(&sample.properties),
            face: None,
            style: Style::default(),
            shadow_reach: ShadowReach::LEVEL,
            baked,
        };
        (figure, morphs)
    }

    /// Whether one of the model's parts is drawn. A vertex animation has what it hides baked in.
    pub fn shows(&self, part: &Part) -> bool {
        self.baked.is_some() || self.hidden_nodes.binary_search(&part.node).is_err()
    }

    /// The model's parts that are drawn.
    pub fn shown_parts(&self) -> impl Iterator<Item = &Part> {
        self.model.parts.iter().filter(|part| self.shows(part))
    }

    /// A copy, moved by a transform.
    pub(crate) fn placed(&self, by: Affine3A) -> Self {
        let mut figure = Self { placement: by * self.placement, ..self.clone() };
        for node in figure.world.iter_mut().chain(&mut figure.swept_to) {
            *node = by * *node;
        }
        figure
    }

    /// A close estimate of the figure's box in the world; see [`Model::bounds`]. That of a vertex animation covers all
    /// its frames.
    pub fn bounds(&self) -> Bounds {
        let of_all = |baked: &VatPlayback| {
            baked
                .instances
                .iter()
                .map(|instance| baked.vat.bounds.transformed(self.placement * instance.placement))
                .reduce(Bounds::union)
        };
        let bounds = self.baked.as_ref().map_or_else(|| self.model.bounds(&self.world), of_all);
        bounds.unwrap_or(Bounds::point(self.placement.translation.into()))
    }

    /// Its vertices in the world, with their normals. Of a vertex animation, those of its first copy.
    pub fn points(&self) -> Vec<SurfacePoint> {
        let Some((baked, instance)) = self.baked.as_ref().and_then(|baked| Some((baked, baked.instances.first()?)))
        else {
            let mut points = self.model.points(&self.world, &self.weights);
            self.model.collapse_parts(&self.hidden_nodes, &mut points);
            return points;
        };
        let placement = self.placement * instance.placement;
        let points = (0..baked.vat.layout.vertices).map(|vertex| baked.vat.played(instance.seconds, vertex));
        points
            .map(|SurfacePoint { position, normal }| {
                SurfacePoint::new(
                    placement.transform_point3(position),
                    placement.transform_vector3(normal).normalize_or_zero(),
                )
            })
            .collect()
    }

    /// How far along a ray, given by a unit direction, the figure's nearest triangle lies.
    pub fn hit(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.surface_hit(origin, direction).map(|hit| hit.distance)
    }

    /// As [`Self::hit`], with more about the triangle.
    pub fn surface_hit(&self, origin: Vec3, direction: Vec3) -> Option<FigureHit> {
        let hits = self.shown_parts().flat_map(|part| {
            let points = self.model.deform(part, &self.world, &self.weights);
            let triangles = self.model.meshes[part.mesh].indices.as_chunks::<3>().0.iter();
            triangles.filter_map(move |indices| {
                let corners = indices.map(|index| points[index as usize]);
                let distance = hit_triangle(origin, direction, corners)?;
                let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(-direction);
                let node = self.model.strongest_node(part, indices[0] as usize);
                Some(FigureHit { distance, normal: normal * -normal.dot(direction).signum(), node })
            })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Where something on one of its bones is. With no such bone, that is at its feet.
    pub fn anchor(&self, bone: &str, upright: bool) -> Affine3A {
        let grip = self
            .model
            .bone_with_key(bone)
            .map(|node| socket(&self.model, node, self.placement.inverse() * self.world[node], upright));
        self.placement * grip.unwrap_or_default()
    }

    /// The point in the world that projectiles fly at: the chest, or the middle of a figure that has none.
    pub(crate) fn chest_position(&self) -> Vec3 {
        let chest = self.model.bone(Bone::Chest).or(self.model.bone(Bone::Spine));
        chest.map_or_else(|| self.bounds().center(), |node| self.world[node].translation.into())
    }

    /// The point of a hand or a foot that touches things, in the world: the palm, the hollow of a grip, a fist's knuckles, a
    /// pointing finger's tip, or the middle of the sole. `None` for a figure with no such limb.
    pub fn contact_point(&self, limb: Limb, shape: HandShape) -> Option<Vec3> {
        let offset = anatomy::contact_offset(&self.model, limb, shape);
        Some(self.bone_space(self.model.bone(limb.bone())?).transform_point3(offset))
    }

    /// From the space that a pin on a bone is given in to the world.
    pub fn bone_space(&self, node: usize) -> Affine3A {
        let from_rest = self.world[node] * self.model.rest.world[node].inverse();
        from_rest * ik::rest_bone_space(&self.model, node)
    }

    /// A helper that works out the turns that pose the figure further.
    pub fn poser(&self) -> Poser<'_> {
        Poser { model: &self.model, placement: self.placement, world: &self.world }
    }

    /// What look-at's limits are measured from, in the world. `None` for a figure that is not a humanoid.
    pub fn body_frame(&self) -> Option<BodyFrame> {
        BodyFrame::from_nodes(&self.model, |node| self.world[node])
    }
}
