//! Where a humanoid's real surface is, so that a hand lands on it and a seat bears it. Lengths are the model's own.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::eyes::eye_offset;
use super::face::FaceRig;
use super::feet::Sole;
use super::ik::{self, Chain};
use crate::document::{BodyPart, Character, HandShape, Limb};
use crate::model::{Bone, Bounds, Model, Side, hit_triangle};

/// The measurements of one model, which it keeps.
#[derive(Debug)]
pub(crate) struct Anatomy {
    /// The triangles at rest that go with each bone, without those that swing on springs.
    triangles: Vec<Vec<[Vec3; 3]>>,
    /// From the hip joints down to a seat that is sat on.
    pub(crate) seat_depth: f32,
    /// The lips, in the head's [`ik::bone_space`].
    pub(crate) mouth: Vec3,
    /// The head with its hair, in the same space.
    pub(crate) head: Bounds,
    /// From the hip joints to the shoulders.
    pub(crate) trunk: f32,
    /// From the spine to the front of the chest.
    pub(crate) chest_depth: f32,
    /// How far an open hand, with its thumb, stands out from the point of its palm that touches things.
    pub(crate) thumb_depth: f32,
    /// Left, then right.
    pub(super) soles: Option<[Sole; 2]>,
}

/// The bones whose surfaces count as one, since rigs share them out in different ways.
fn region(bone: Bone) -> Vec<Bone> {
    use Bone::*;
    let side = bone.side().unwrap_or(Side::Left);
    match bone.on(Side::Left) {
        Hips | Spine | Chest | UpperChest | Neck => {
            vec![Hips, Spine, Chest, UpperChest, Neck, LeftShoulder, RightShoulder]
        }
        Head | LeftEye | Jaw => vec![Head, Jaw],
        LeftShoulder => vec![UpperChest, Chest, bone, LeftUpperArm.on(side)],
        _ => vec![bone],
    }
}

impl Anatomy {
    pub(crate) fn of(model: &Model) -> Arc<Self> {
        model.anatomy.get_or_insert(|| Arc::new(Self::measure(model)))
    }

    fn measure(model: &Model) -> Self {
        let height = |bone: Bone| model.bone(bone).map_or(0.0, |node| model.rest.position(node).y);
        let trunk = (height(Bone::LeftUpperArm) - height(Bone::LeftUpperLeg)).max(0.2 * model.rest.leg);
        let owners = owners(model);
        let triangles = triangles_by_bone(model, &owners);
        let mut anatomy = Self {
            thumb_depth: thumb_depth(model, &triangles).unwrap_or(0.0),
            triangles,
            seat_depth: seat_depth(model, &owners).unwrap_or(0.1 * model.rest.leg),
            mouth: Vec3::Z * 0.2 * trunk,
            head: Bounds::point(Vec3::Y * 0.2 * trunk).grown(0.2 * trunk),
            trunk,
            chest_depth: 0.2 * trunk,
            soles: Sole::both(model),
        };
        if let Some(head) = model.bone(Bone::Head) {
            let to_head = ik::rest_bone_space(model, head).inverse();
            let corners = anatomy.triangles[Bone::Head as usize].as_flattened().iter();
            let points = corners.map(|point| to_head.transform_point3(*point)).filter(|point| point.y > -0.1 * trunk);
            anatomy.head = Bounds::around(points).unwrap_or(anatomy.head);
            let behind_lips = to_head.transform_point3(mouth_level(model, head)).with_z(0.0);
            anatomy.mouth = anatomy.surface(model, Bone::Head, behind_lips, Vec3::Z).unwrap_or(anatomy.mouth);
        }
        if let Some((bone, middle)) = anatomy.middle_of(model, BodyPart::Chest, Side::Left) {
            anatomy.chest_depth = anatomy.surface(model, bone, middle, Vec3::Z).map_or(0.2 * trunk, |front| front.z);
        }
        anatomy
    }

    /// Where a line through a point leaves the body, going along `normal`. All three are in a bone's [`ik::bone_space`].
    /// A line that misses is moved towards the joint. `None` if the bone has no surface.
    pub(crate) fn surface(&self, model: &Model, bone: Bone, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let space = ik::rest_bone_space(model, model.bone(bone)?);
        let inwards = -space.transform_vector3(normal).try_normalize()?;
        let bones = region(bone);
        let outermost = |through: Vec3| {
            let origin = space.transform_point3(through) - inwards * 4.0 * self.trunk;
            let triangles = bones.iter().flat_map(|bone| &self.triangles[*bone as usize]);
            let distance = triangles.filter_map(|corners| hit_triangle(origin, inwards, *corners)).reduce(f32::min)?;
            Some(space.inverse().transform_point3(origin + inwards * distance))
        };
        // A little to one side, since a mesh's seam often lies in the very middle.
        [1.0, 0.8, 0.6, 0.4, 0.2, 0.0].into_iter().find_map(|share| outermost(point * share + Vec3::X * 1e-4))
    }

    /// A point inside a part of the body, with the bone whose space it is in. `side` picks among shoulders, arms and legs.
    pub(crate) fn middle_of(&self, model: &Model, part: BodyPart, side: Side) -> Option<(Bone, Vec3)> {
        let at = |bone: Bone| Some(model.rest.position(model.bone(bone.on(side))?));
        let chest = [Bone::UpperChest, Bone::Chest, Bone::Spine].into_iter().find(|bone| at(*bone).is_some())?;
        let pelvis = at(Bone::LeftUpperLeg)?.with_x(at(Bone::Hips)?.x);
        let up_the_trunk = |share: f32| Some((pelvis + Vec3::Y * share * self.trunk).with_z(at(chest)?.z));
        let (bone, point) = match part {
            BodyPart::Head => return Some((Bone::Head, self.head.center().with_x(0.0).with_z(0.25 * self.mouth.z))),
            BodyPart::Face => return Some((Bone::Head, Vec3::Y * (self.mouth.y + 0.15 * self.mouth.z))),
            BodyPart::Collar => (chest, up_the_trunk(0.93)?),
            BodyPart::Automatic | BodyPart::Chest => (chest, up_the_trunk(0.72)?),
            BodyPart::Stomach => (Bone::Spine, up_the_trunk(0.32)?),
            BodyPart::Shoulder => {
                let collar_bone = Some(Bone::LeftShoulder.on(side)).filter(|bone| at(*bone).is_some());
                (collar_bone.unwrap_or(chest), at(Bone::LeftUpperArm)?)
            }
            BodyPart::Arm => (Bone::LeftLowerArm.on(side), at(Bone::LeftLowerArm)?.lerp(at(Bone::LeftHand)?, 0.6)),
            BodyPart::Leg => (Bone::LeftUpperLeg.on(side), at(Bone::LeftUpperLeg)?.lerp(at(Bone::LeftLowerLeg)?, 0.6)),
        };
        Some((bone, ik::rest_bone_space(model, model.bone(bone)?).inverse().transform_point3(point)))
    }
}

/// From the wrist to the middle knuckle.
pub(crate) fn palm_length(model: &Model, side: Side) -> f32 {
    let at = |bone: Bone| Some(model.rest.position(model.bone(bone.on(side))?));
    let from_wrist = |bone: Bone| Some(at(bone)?.distance(at(Bone::LeftHand)?));
    let by_forearm = || from_wrist(Bone::LeftLowerArm).map(|forearm| 0.3 * forearm);
    from_wrist(Bone::LeftMiddleProximal).or_else(by_forearm).unwrap_or(0.0)
}

/// The point of a hand or a foot that touches things, in its [`ik::bone_space`]: the palm, the hollow of a grip, a
/// fist's knuckles, a pointing finger's tip, or the middle of the sole.
pub(crate) fn contact_offset(model: &Model, limb: Limb, shape: HandShape) -> Vec3 {
    if !limb.is_hand() {
        let ankle = model.bone(limb.bone()).map_or(0.0, |node| model.rest.position(node).y);
        return Vec3::new(0.0, -ankle.clamp(0.0, 0.5 * model.rest.leg), 0.07 * model.rest.leg);
    }
    let [along, up, across] = match shape {
        HandShape::Grip => [0.9, -0.3, 0.0],
        HandShape::Fist => [1.2, -0.2, 0.0],
        HandShape::Point | HandShape::Peace => [1.95, 0.0, 0.35],
        HandShape::Motion | HandShape::Relaxed | HandShape::Open => [0.7, -0.22, 0.0],
    };
    Vec3::new(along * limb.side().sign(), up, across) * palm_length(model, limb.side())
}

/// For each node, the humanoid bone that it goes with. `None` for what swings on a spring.
fn owners(model: &Model) -> Vec<Option<Bone>> {
    let swings = model.under(model.springs.joints.iter().map(|joint| joint.node));
    let mut owners: Vec<Option<Bone>> = Vec::with_capacity(model.nodes.len());
    for (index, node) in model.nodes.iter().enumerate() {
        let bone = model.humanoid.as_ref().and_then(|humanoid| humanoid.bone(index));
        owners.push(bone.or_else(|| owners[node.parent?]));
    }
    // Breasts and bellies swing too, but are still the trunk's surface.
    let is_trunk = |bone: &Bone| matches!(bone, Bone::Chest | Bone::UpperChest);
    owners.into_iter().zip(swings).map(|(owner, swings)| owner.filter(|bone| !swings || is_trunk(bone))).collect()
}

fn triangles_by_bone(model: &Model, owners: &[Option<Bone>]) -> Vec<Vec<[Vec3; 3]>> {
    let mut triangles = vec![Vec::new(); Bone::COUNT];
    for part in &model.parts {
        let points = model.deform(part, &model.rest.world, &model.rest_weights);
        for corners in model.meshes[part.mesh].indices.as_chunks::<3>().0 {
            if let Some(bone) = owners[model.strongest_node(part, corners[0] as usize)] {
                triangles[bone as usize].push(corners.map(|index| points[index as usize]));
            }
        }
    }
    triangles
}

fn thumb_depth(model: &Model, triangles: &[Vec<[Vec3; 3]>]) -> Option<f32> {
    let to_hand = ik::rest_bone_space(model, model.bone(Bone::LeftHand)?).inverse();
    let palm = contact_offset(model, Limb::LeftHand, HandShape::Open).y;
    let [thumb, ..] = Bone::fingers(Side::Left);
    let corners = thumb.into_iter().chain([Bone::LeftHand]).flat_map(|bone| triangles[bone as usize].as_flattened());
    Some(corners.map(|point| palm - to_hand.transform_point3(*point).y).fold(0.0, f32::max))
}

/// A point at the height of the mouth, at rest.
fn mouth_level(model: &Model, head: usize) -> Vec3 {
    let face = FaceRig::new(model, &Character::default());
    let found = face.landmarks().map(|face| face.from_model.inverse().transform_point3(Vec3::Y * face.mouth));
    let eyes = model.rest.world[head].transform_point3(eye_offset(model, head));
    found.unwrap_or(model.rest.position(head).lerp(eyes, 0.2)).with_x(model.rest.position(head).x)
}

/// How far the seat of the trousers hangs under the hip joints, once the thighs are level.
fn seat_depth(model: &Model, owners: &[Option<Bone>]) -> Option<f32> {
    let mut pose = model.rest_pose();
    for side in Side::BOTH {
        let leg = Chain::of(model, Limb::foot(side))?;
        ik::set_turn(model, leg.nodes[0], Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2), &mut pose);
    }
    let leg = Chain::of(model, Limb::LeftFoot)?;
    let hip = leg.root(&pose);
    let [thigh, _] = leg.lengths();
    let world = model.world_transforms(&pose, Affine3A::IDENTITY);
    let mut lowest: Option<f32> = None;
    for part in &model.parts {
        for (vertex, point) in model.deform(part, &world, &model.rest_weights).into_iter().enumerate() {
            let owner = owners[model.strongest_node(part, vertex)];
            let bears = matches!(owner, Some(Bone::Hips | Bone::LeftUpperLeg | Bone::RightUpperLeg));
            if bears && point.is_finite() && (-0.3 * thigh..0.6 * thigh).contains(&(point.z - hip.z)) {
                lowest = Some(lowest.map_or(point.y, |lowest| lowest.min(point.y)));
            }
        }
    }
    // A coat that is skinned to the hips would hang far lower than anyone sits.
    lowest.map(|lowest| (hip.y - lowest).clamp(0.1 * thigh, 0.6 * thigh))
}
