//! A model made ready to act.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::animation::face::{ExpressionSet, FaceRig, FaceState, WeightCause};
use crate::animation::{Mixer, Sample, gaze, hands, posing};
use crate::assets::builtin_model;
use crate::base::Loaded;
use crate::base::time::Ticks;
use crate::document::{Acting, Character, FaceExpression, FaceSource, FaceTrack, Project};
use crate::frame::Figure;
use crate::model::{Bone, Collider, Model, Side, SpringJoint, Springs};

/// Words in the names of bones that hang.
const LOOSE: [&str; 19] = [
    "hair",
    " tail",
    "ponytail",
    " skirt",
    " cape ",
    " cloak",
    " scarf",
    " ribbon",
    " tie ",
    " sleeve",
    " ahoge",
    "髪",
    "アホ毛",
    "スカート",
    "リボン",
    "尻尾",
    "しっぽ",
    "ネクタイ",
    "袖",
];
/// Bones to keep springs out of, each with the bone that it reaches to.
const SOLID: [(Bone, Bone); 4] = [
    (Bone::Head, Bone::Head),
    (Bone::Spine, Bone::Head),
    (Bone::LeftUpperLeg, Bone::LeftLowerLeg),
    (Bone::RightUpperLeg, Bone::RightLowerLeg),
];

/// A model, with its springs, its face map and the expressions that it can be asked for.
#[derive(Clone, Debug)]
pub struct Rig {
    model: Loaded<Model>,
    pub(super) springs: Arc<Springs>,
    face: Arc<FaceRig>,
    repertoire: Arc<ExpressionSet>,
    at_ease: Option<Loaded<Model>>,
}

/// The topmost bones whose names say that they are hair or cloth, and that are not on springs already.
pub fn loose_bones(model: &Model) -> Vec<usize> {
    let is_loose = |node: usize| {
        let name = crate::base::words::spaced(&model.nodes[node].name);
        LOOSE.iter().any(|word| name.contains(word)) && !model.bone_map.values().any(|own| *own == node)
    };
    let is_sprung = |node: usize| model.springs.joints.iter().any(|joint| joint.node == node);
    let mut joints = model.joints();
    joints.retain(|&node| is_loose(node) && model.skins.iter().any(|skin| skin.joints.contains(&node)));
    let is_topmost =
        |&node: &usize| model.ancestry(node).all(|own| !is_sprung(own) && (own == node || !joints.contains(&own)));
    joints.iter().copied().filter(is_topmost).collect()
}

/// Capsules as wide as a humanoid's head, trunk and thighs.
fn body_colliders(model: &Model) -> impl Iterator<Item = Collider> + '_ {
    SOLID.into_iter().filter_map(|(bone, reach)| {
        let (node, reach) = (model.bone(bone)?, model.bone(reach)?);
        let (own, bounds) = (model.rest.world[node], model.extents.of_node(node)?);
        let size = bounds.transformed(own).size();
        let along = own.inverse().transform_point3(model.rest.position(reach)) * 0.7;
        let start = if node == reach { bounds.center() } else { Vec3::ZERO };
        Some(Collider { node, ends: [start, start + along], radius: 0.5 * size.x.min(size.z) })
    })
}

/// A collider shrunk until a joint rests just clear of it, so that the modelled shape is kept. `None` if out of reach.
fn fitted(model: &Model, collider: &Collider, joint: &SpringJoint) -> Option<Collider> {
    let tail = model.rest.world[joint.node].transform_point3(joint.tail);
    let placed =
        Collider { ends: collider.ends.map(|end| model.rest.world[collider.node].transform_point3(end)), ..*collider };
    let distance = placed.nearest(tail).distance(tail);
    (distance < 3.0 * collider.radius)
        .then(|| Collider { radius: collider.radius.min(0.98 * distance - joint.radius), ..*collider })
}

impl Rig {
    /// A model as it comes, with the base expressions.
    pub fn new(model: &Loaded<Model>) -> Self {
        Self::of_character(&Project::default(), &Character::default(), model)
    }

    /// A spring on a bone that the model lacks is left out. Springs with no colliders are kept out of the body.
    pub fn of_character(project: &Project, character: &Character, model: &Loaded<Model>) -> Self {
        let mut springs = model.springs.clone();
        for (node, spring) in
            character.springs.iter().filter_map(|spring| Some((model.node_with_key(&spring.bone)?, spring)))
        {
            let (stiffness, drag, gravity) = (spring.stiffness, spring.drag, Vec3::NEG_Y * spring.gravity);
            let root = SpringJoint {
                node,
                tail: Vec3::ZERO,
                stiffness,
                drag,
                gravity,
                radius: spring.radius,
                colliders: Vec::new(),
                center: None,
            };
            springs.insert_tree(model, &root);
        }
        let body: Vec<Collider> = body_colliders(model).collect();
        let Springs { joints, colliders } = &mut springs;
        // A joint that the file gives no colliders in a model that has some was meant to have none.
        for joint in joints
            .iter_mut()
            .filter(|joint| model.springs.colliders.is_empty() || !model.springs.joints.contains(joint))
        {
            let first = colliders.len();
            colliders.extend(body.iter().filter_map(|collider| fitted(model, collider, joint)));
            joint.colliders = (first..colliders.len()).collect();
        }
        Self {
            model: model.clone(),
            springs: springs.into(),
            face: FaceRig::new(model, character),
            repertoire: ExpressionSet::of(project).into(),
            at_ease: builtin_model(koma_assets::IDLE),
        }
    }

    pub fn model(&self) -> &Loaded<Model> {
        &self.model
    }

    pub fn face(&self) -> &FaceRig {
        &self.face
    }

    /// Whether it has anything that depends on what came before, apart from a gaze.
    pub(crate) fn has_dynamics(&self) -> bool {
        !self.springs.joints.is_empty() || self.face.can_blink()
    }

    /// Whether two rigs' look-at and springs run alike.
    pub(crate) fn moves_as(&self, other: &Self) -> bool {
        (&self.model, &self.springs, self.face.can_blink()) == (&other.model, &other.springs, other.face.can_blink())
    }

    /// Standing at ease, if it is a humanoid.
    pub fn at_ease(&self) -> Sample {
        self.idling(0.0)
    }

    fn idling(&self, seconds: f64) -> Sample {
        match self.at_ease.as_ref().and_then(|idle| Some((idle, idle.clips.first()?))) {
            Some((idle, clip)) => {
                Sample::of_clip(&self.model, idle, clip, seconds.rem_euclid(clip.duration.into()) as f32)
            }
            None => match self.model.clips.first().and_then(|own| Some((own, own.vat.as_ref()?))) {
                // A flag waves with no motion given, and a pane stays whole.
                Some((clip, vat)) => {
                    let seconds = if vat.loops { seconds.rem_euclid(f64::from(clip.duration).max(1e-6)) } else { 0.0 };
                    Sample::of_clip(&self.model, &self.model, clip, seconds as f32)
                }
                None => Sample::rest(&self.model),
            },
        }
    }

    /// A sample with a face over it, drawn as authored.
    pub fn figure(&self, mut sample: Sample, face: &FaceState, placement: Affine3A) -> Figure {
        let (drive, extras) = self.face.drive(&self.model, &self.repertoire, face, &mut sample);
        gaze::turn_eyes(&self.model, &mut sample);
        let (figure, morphs) = Figure::driven(&self.model, sample, &drive, placement);
        Figure { face: self.face.detail(&morphs, extras).filter(|_| figure.baked.is_none()), ..figure }
    }

    /// Whether a track's name is something that this character, or Koma, knows.
    pub fn knows(&self, track: &str) -> bool {
        match self.repertoire.meaning(&self.model, track) {
            Some(FaceTrack::Own(name)) => self.face.has(&self.model, &FaceSource::Own(name)),
            Some(FaceTrack::Morph(name)) => self.face.has(&self.model, &FaceSource::Morph(name)),
            other => other.is_some(),
        }
    }

    /// A morph's weight in a face's state, and the parts that sum to it.
    pub fn explain(&self, face: &FaceState, morph: &str) -> (f32, Vec<(WeightCause, f32)>) {
        self.face.explain(&self.model, &self.repertoire, face, morph)
    }

    /// A face's blend as one new expression, with no name.
    pub fn flatten(&self, face: &FaceState) -> FaceExpression {
        self.repertoire.flatten(&self.model, &face.weights, &face.features)
    }

    /// The pure pose: the mixer's blend, with hand shapes and posed bones over it. A humanoid with no motion breathes
    /// by ambient seconds, each seat in its own time.
    pub(crate) fn pure_pose<'a>(
        &self,
        mixer: &Mixer,
        time: Ticks,
        (ambient, seat): (f64, usize),
        acting: &Acting,
        turns: impl Iterator<Item = (&'a str, Vec3)>,
    ) -> Sample {
        let (model, idle_seconds) = (&*self.model, ambient + 1.618 * seat as f64);
        let mut sample = mixer.sample(model, time, || self.idling(idle_seconds));
        for (side, shape) in Side::BOTH.into_iter().zip([acting.left_hand, acting.right_hand]) {
            hands::shape(model, side, shape, &mut sample.pose);
        }
        posing::apply(&self.model, turns, &mut sample);
        sample
    }
}
