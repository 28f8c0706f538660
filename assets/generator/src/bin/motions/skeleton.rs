//! The skeleton that motions are made on: a T-pose facing +Z with no rest rotations, in metres.

use std::sync::LazyLock;

use glam::{Vec3, vec3};

/// Indexes pairs of limbs.
pub(crate) type Side = usize;
pub(crate) const LEFT: Side = 0;
pub(crate) const RIGHT: Side = 1;
pub(crate) const SIDES: [Side; 2] = [LEFT, RIGHT];

pub(crate) const HIPS: usize = 0;
pub(crate) const SPINE: usize = 1;
pub(crate) const CHEST: usize = 2;
pub(crate) const UPPER_CHEST: usize = 3;
pub(crate) const NECK: usize = 4;
pub(crate) const HEAD: usize = 5;
const TRUNK: [(&str, f32); 6] =
    [("hips", 1.0), ("spine", 1.08), ("chest", 1.19), ("upperChest", 1.31), ("neck", 1.46), ("head", 1.54)];

/// A bone that each side has. The next bone along a leg, an arm or a finger has the next index.
#[derive(Clone, Copy)]
pub(crate) enum LimbBone {
    UpperLeg,
    LowerLeg,
    Foot,
    Toes,
    Shoulder,
    UpperArm,
    LowerArm,
    Hand,
    Thumb,
    /// Three bones for each finger, from the index to the little one.
    Fingers = 11,
}
const BONES_PER_SIDE: usize = LimbBone::Fingers as usize + 12;
pub(crate) const BONE_COUNT: usize = TRUNK.len() + 2 * BONES_PER_SIDE;

impl LimbBone {
    pub(crate) fn on(self, side: Side) -> usize {
        TRUNK.len() + side * BONES_PER_SIDE + self as usize
    }
}

pub(crate) const THIGH: f32 = 0.42;
pub(crate) const SHIN: f32 = 0.43;
pub(crate) const UPPER_ARM: f32 = 0.25;
pub(crate) const FOREARM: f32 = 0.24;
/// Points of a flat foot, from the ground under its ball.
pub(crate) const ANKLE: Vec3 = vec3(0.0, 0.09, -0.13);
pub(crate) const TOE_JOINT: Vec3 = vec3(0.0, 0.02, 0.0);
pub(crate) const HEEL: Vec3 = vec3(0.0, 0.0, -0.19);

pub(crate) struct Bone {
    pub(crate) name: String,
    pub(crate) parent: Option<usize>,
    /// The joint's position from its parent's.
    pub(crate) offset: Vec3,
}

/// Every bone, with parents first.
pub(crate) static BONES: LazyLock<Vec<Bone>> = LazyLock::new(bones);

/// Turns a vector of the left side into this side's, and back.
pub(crate) fn mirrored_to(side: Side, vector: Vec3) -> Vec3 {
    vector.with_x(vector.x * side_sign(side))
}

/// The sign of X on a side.
pub(crate) fn side_sign(side: Side) -> f32 {
    if side == LEFT { 1.0 } else { -1.0 }
}

fn bones() -> Vec<Bone> {
    let mut bones = Vec::new();
    let mut positions = Vec::<Vec3>::new();
    let mut chain = |mut parent: Option<usize>, links: &mut dyn Iterator<Item = (String, Vec3)>| {
        for (name, position) in links {
            bones.push(Bone { name, parent, offset: position - parent.map_or(Vec3::ZERO, |parent| positions[parent]) });
            parent = Some(positions.len());
            positions.push(position);
        }
    };
    chain(None, &mut TRUNK.iter().map(|(name, height)| (name.to_string(), Vec3::Y * height)));
    for (side, prefix) in [(LEFT, "left"), (RIGHT, "right")] {
        let mut limb = |parent: usize, stem: &str, names: &[&str], points: &[Vec3]| {
            let link = |(name, point): (&&str, &Vec3)| (format!("{prefix}{stem}{name}"), mirrored_to(side, *point));
            chain(Some(parent), &mut names.iter().zip(points).map(link));
        };
        let [hip, knee, ankle] = [THIGH + SHIN, SHIN, 0.0].map(|height| vec3(0.078, ANKLE.y + height, 0.0));
        limb(HIPS, "", &["UpperLeg", "LowerLeg", "Foot", "Toes"], &[hip, knee, ankle, ankle - ANKLE + TOE_JOINT]);
        let arm = [-0.12, 0.0, UPPER_ARM, UPPER_ARM + FOREARM].map(|along| vec3(0.145 + along, 1.41, 0.0));
        limb(UPPER_CHEST, "", &["Shoulder", "UpperArm", "LowerArm", "Hand"], &arm);
        let hand = LimbBone::Hand.on(side);
        let wrist = arm[3];
        let thumb = [0.015, 0.045, 0.067].map(|along| wrist + vec3(along, -0.01, along));
        limb(hand, "Thumb", &["Metacarpal", "Proximal", "Distal"], &thumb);
        for (finger, across) in [("Index", 0.027), ("Middle", 0.009), ("Ring", -0.009), ("Little", -0.027)] {
            let knuckles = [0.08, 0.117, 0.14].map(|along| wrist + vec3(along, 0.0, across));
            limb(hand, finger, &["Proximal", "Intermediate", "Distal"], &knuckles);
        }
    }
    bones
}
