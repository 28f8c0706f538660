//! How a model's skeleton rests, and how it would stand in a T-pose. All is in the model's space.

use std::sync::OnceLock;

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::standing::{Standing, nearest_axis};
use super::{Bone, Model, Pose, Side};

/// Radians. A spine that leans less than this at rest is the character's own posture, and is kept.
const NATURAL_LEAN: f32 = 0.35;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rest {
    /// What all below is measured in, for a capture whose zero pose is no standing figure.
    pub(crate) standing: Option<Standing>,
    /// Each node's transform.
    pub(crate) world: Vec<Affine3A>,
    pub(crate) rotations: Vec<Quat>,
    /// Each node's rotation with the arms straight out and the legs straight down.
    pub(crate) t_pose: Vec<Quat>,
    /// From hip joint to ankle, or else the height of the hips.
    pub(crate) leg: f32,
    /// The lowest points of the feet, in their nodes' spaces.
    pub(crate) soles: Vec<(usize, Vec<Vec3>)>,
    /// See [`Model::unjoined_bones`].
    pub(crate) unjoined: Vec<(Bone, Bone)>,
    twins: OnceLock<Vec<Option<usize>>>,
}

/// The shortest turn between two directions. One of no length gives no turn.
pub(crate) fn arc(from: Vec3, to: Vec3) -> Quat {
    let Some((from, to)) = from.try_normalize().zip(to.try_normalize()) else { return Quat::IDENTITY };
    // Glam's own treats turns of under a thirtieth of a degree as none, which would make hair creep in steps.
    match from.dot(to) {
        cosine if cosine > -0.9999 => Quat::from_vec4(from.cross(to).extend(1.0 + cosine)).normalize(),
        _ => Quat::from_rotation_arc(from, to),
    }
}

/// The quarter turns that make a humanoid face +Z. Only a file with no mesh may have some other axis for up.
pub(super) fn facing(model: &Model, pose: &Pose) -> Option<Quat> {
    let at = |bone: Bone| Some(Vec3::from(model.transform_of(Some(model.bone(bone)?), pose).translation));
    let up = if model.has_geometry() { Vec3::Y } else { nearest_axis(at(Bone::Head)? - at(Bone::Hips)?) };
    let left = nearest_axis((at(Bone::LeftUpperLeg)? - at(Bone::RightUpperLeg)?).reject_from(up).try_normalize()?);
    Some(Quat::from_mat3(&Mat3::from_cols(left, up, left.cross(up))).inverse())
}

impl Rest {
    pub(super) fn measure(model: &Model, standing: Option<Standing>) -> Self {
        let pose = standing.as_ref().map_or_else(|| model.rest_pose(), |standing| standing.pose(model));
        let world = model.world_transforms(&pose, Affine3A::IDENTITY).to_vec();
        let rotations = model.rotations(&pose).to_vec();
        let mut rest = Self { standing, world, rotations, unjoined: model.unjoined_bones(), ..Self::default() };
        let mut alignments: Vec<Quat> = Vec::with_capacity(model.nodes.len());
        for (index, node) in model.nodes.iter().enumerate() {
            let inherited = node.parent.map_or(Quat::IDENTITY, |parent| alignments[parent]);
            let bone = model.humanoid.as_ref().and_then(|humanoid| humanoid.bone(index));
            alignments.push(bone.and_then(|bone| rest.alignment(model, bone, inherited)).unwrap_or(inherited));
        }
        rest.t_pose =
            alignments.iter().zip(&rest.rotations).map(|(turn, rotation)| (*turn * *rotation).normalize()).collect();
        let length = |from: Bone, to: Bone| rest.span(model, from, to).map(Vec3::length);
        let leg = length(Bone::LeftUpperLeg, Bone::LeftLowerLeg).zip(length(Bone::LeftLowerLeg, Bone::LeftFoot));
        let hips = model.bone(Bone::Hips).map_or(0.0, |hips| rest.position(hips).y);
        rest.leg = leg.map(|(thigh, shin)| thigh + shin).filter(|leg| *leg > 1e-6).unwrap_or(hips).max(1e-6);
        rest.soles = Side::BOTH.into_iter().filter_map(|side| rest.sole(model, side, &alignments)).flatten().collect();
        rest
    }

    pub(crate) fn position(&self, node: usize) -> Vec3 {
        self.world[node].translation.into()
    }

    fn span(&self, model: &Model, from: Bone, to: Bone) -> Option<Vec3> {
        Some(self.position(model.bone(to)?) - self.position(model.bone(from)?))
    }

    /// The turn from a bone's rest to its T-pose. `None` where it simply goes with its parent.
    fn alignment(&self, model: &Model, bone: Bone, inherited: Quat) -> Option<Quat> {
        let side = bone.side().unwrap_or(Side::Left);
        let towards = |child: Bone| Some(inherited * self.span(model, bone, child.on(side))?);
        let outwards = Vec3::X * side.sign();
        let turn = match bone.on(Side::Left) {
            Bone::Hips => return self.pelvis_alignment(model),
            Bone::LeftUpperArm => arc(towards(Bone::LeftLowerArm)?, outwards),
            Bone::LeftLowerArm => arc(towards(Bone::LeftHand)?, outwards),
            Bone::LeftUpperLeg => arc(towards(Bone::LeftLowerLeg)?, Vec3::NEG_Y),
            Bone::LeftLowerLeg => arc(towards(Bone::LeftFoot)?, Vec3::NEG_Y),
            // A modelled foot is flat on the ground however the leg is splayed; a captured one is splayed with it.
            Bone::LeftFoot if model.has_geometry() => return Some(Quat::IDENTITY),
            Bone::LeftHand => {
                let along = towards(Bone::LeftMiddleProximal)?;
                arc(along, along.with_y(0.0))
            }
            finger if finger >= Bone::LeftIndexProximal => {
                let along = towards(Bone::ALL.into_iter().find(|next| next.parent() == Some(finger))?)?;
                arc(along, along.with_y(0.0))
            }
            _ => return None,
        };
        Some(turn * inherited)
    }

    /// A file of motion alone may rest in its first frame, turned and leaning any way.
    fn pelvis_alignment(&self, model: &Model) -> Option<Quat> {
        let level = arc(self.span(model, Bone::RightUpperLeg, Bone::LeftUpperLeg)?, Vec3::X);
        let spine = (level * self.span(model, Bone::Hips, Bone::Head)?).with_x(0.0);
        let leans = spine.angle_between(Vec3::Y) > NATURAL_LEAN && !model.has_geometry();
        Some(if leans { arc(spine, Vec3::Y) * level } else { level })
    }

    /// From the mesh, or else a heel under the ankle and a ball under the toes.
    fn sole(&self, model: &Model, side: Side, alignments: &[Quat]) -> Option<Vec<(usize, Vec<Vec3>)>> {
        let foot = model.bone(Bone::LeftFoot.on(side))?;
        let under_foot = model.under([foot]);
        let modelled: Vec<_> = model.extents.feet.iter().filter(|(node, _)| under_foot[*node]).cloned().collect();
        if !modelled.is_empty() {
            return Some(modelled);
        }
        let ankle = self.position(foot);
        let flat = alignments[foot];
        let from_ankle = |node: usize| flat * (self.position(node) - ankle);
        let lowest = (0..model.nodes.len()).filter(|&node| under_foot[node]).map(|node| from_ankle(node).y);
        let stands_on_the_ground = (0.0..0.25 * self.leg).contains(&ankle.y);
        let floor = if stands_on_the_ground { -ankle.y } else { lowest.fold(0.0, f32::min) };
        let points = [foot].into_iter().chain(model.bone(Bone::LeftToes.on(side))).map(|node| {
            self.world[foot].inverse().transform_point3(ankle + flat.inverse() * from_ankle(node).with_y(floor))
        });
        Some(vec![(foot, points.filter(|point| point.is_finite()).collect())])
    }

    /// For each node, the one that rests opposite it. A node in the middle is its own twin.
    pub(crate) fn twins(&self, model: &Model) -> &[Option<usize>] {
        self.twins.get_or_init(|| {
            let size = self.world.iter().map(|transform| transform.translation.length()).fold(1e-6, f32::max);
            let mut twins: Vec<Option<usize>> = Vec::with_capacity(model.nodes.len());
            for (index, node) in model.nodes.iter().enumerate() {
                let bone = model.humanoid.as_ref().and_then(|humanoid| humanoid.bone(index));
                let named = bone.and_then(|bone| model.bone(bone.on(bone.side().map_or(Side::Left, Side::other))));
                let twin =
                    named.or_else(|| self.opposite(model, index, node.parent.and_then(|parent| twins[parent]), size));
                twins.push(twin);
            }
            twins
        })
    }

    fn opposite(&self, model: &Model, node: usize, under: Option<usize>, size: f32) -> Option<usize> {
        let children =
            |node: usize| (node..model.nodes.len()).filter(move |&child| model.nodes[child].parent == Some(node));
        // Joints that rest on one spot, as the roots of two legs may, are told apart by where they lead.
        let place = |node: usize| [node, children(node).next().unwrap_or(node)].map(|joint| self.position(joint));
        let [here, onward] = place(node).map(|point| point.with_x(-point.x));
        let miss = |other: usize| self.position(other).distance(here);
        let near =
            (0..model.nodes.len()).filter(|&other| model.nodes[other].parent == under && miss(other) < 0.03 * size);
        let score = |other: usize| {
            miss(other) + place(other)[1].distance(onward) - if other == node { 1e-4 * size } else { 0.0 }
        };
        near.min_by(|&a, &b| score(a).total_cmp(&score(b)))
    }
}

impl Model {
    /// The rest pose, or for a capture that does not stand in that, the one that was found from its motion.
    pub fn standing_pose(&self) -> Pose {
        self.rest.standing.as_ref().map_or_else(|| self.rest_pose(), |standing| standing.pose(self))
    }

    /// Whether a humanoid's feet have a mesh, by which they can be seen to touch the ground.
    pub(crate) fn has_soles(&self) -> bool {
        !self.extents.feet.is_empty()
    }

    /// From the space that a node's transform is given in to the model's, at rest.
    pub(crate) fn rest_space(&self, node: usize) -> Affine3A {
        self.nodes[node].parent.map_or(Affine3A::from_quat(self.facing), |parent| self.rest.world[parent])
    }

    /// A node's local rotation as a turn from its rest, in the model's axes.
    pub(crate) fn turn_from_rest(&self, node: usize, local: Quat) -> Quat {
        self.rest_above(node) * local * self.rest.rotations[node].inverse()
    }

    /// The inverse of [`Self::turn_from_rest`].
    pub(crate) fn turned_from_rest(&self, node: usize, turn: Quat) -> Quat {
        (self.rest_above(node).inverse() * turn * self.rest.rotations[node]).normalize()
    }

    fn rest_above(&self, node: usize) -> Quat {
        self.nodes[node].parent.map_or(self.facing, |parent| self.rest.rotations[parent])
    }
}
