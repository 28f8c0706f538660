//! A rough body round any humanoid skeleton, by which a clip's touches are found, and carried over to another body.

use glam::{Affine3A, Vec3};

use crate::animation::anatomy::Anatomy;
use crate::animation::eyes::eye_offset;
use crate::animation::ik;
use crate::model::{Bone, Model, Pose, Side};

/// An ordinary body, in lengths of its trunk: half its width and depth, and a thigh's radius.
const HALF_WIDTH: f32 = 0.31;
const HALF_DEPTH: f32 = 0.23;
const THIGH_RADIUS: f32 = 0.17;
/// Its mouth and the height of its eyes, from the head's joint.
const MOUTH: Vec3 = Vec3::new(0.0, 0.0, 0.25);
const EYES: f32 = 0.16;
/// The share of the trunk's length up to which it goes with the hips, and above which with the chest.
const WAIST: f32 = 0.42;

/// A part of the body that a hand can rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Hips,
    Chest,
    Head,
    LeftThigh,
    RightThigh,
}

impl Anchor {
    pub(super) const ALL: [Self; 5] = [Self::Hips, Self::Chest, Self::Head, Self::LeftThigh, Self::RightThigh];

    pub(super) fn node(self, model: &Model) -> Option<usize> {
        match self {
            Self::Hips => model.bone(Bone::Hips),
            Self::Chest => [Bone::UpperChest, Bone::Chest, Bone::Spine].into_iter().find_map(|bone| model.bone(bone)),
            Self::Head => model.bone(Bone::Head),
            Self::LeftThigh => model.bone(Bone::LeftUpperLeg),
            Self::RightThigh => model.bone(Bone::RightUpperLeg),
        }
    }

    /// Its [`ik::bone_space`].
    pub(super) fn space(self, model: &Model, pose: &Pose) -> Affine3A {
        self.node(model).map_or(Affine3A::IDENTITY, |node| ik::bone_space(model, node, pose))
    }

    pub(super) fn mirrored(self) -> Self {
        match self {
            Self::LeftThigh => Self::RightThigh,
            Self::RightThigh => Self::LeftThigh,
            middle => middle,
        }
    }

    /// Whether what goes with a bone is part of its surface.
    pub(super) fn includes(self, bone: Bone) -> bool {
        use Bone::*;
        match self {
            Self::Hips => matches!(bone, Hips | Spine | Chest | UpperChest | LeftUpperLeg | RightUpperLeg),
            Self::Chest => matches!(bone, Hips | Spine | Chest | UpperChest),
            Self::Head => matches!(bone, Head | Jaw),
            Self::LeftThigh => bone == LeftUpperLeg,
            Self::RightThigh => bone == RightUpperLeg,
        }
    }
}

/// One body's measurements, in its model's metres. Points are in the spaces of its anchors.
pub(super) struct Build {
    /// From the hip joints to the shoulders.
    pub(super) trunk: f32,
    /// From the middle to a shoulder.
    breadth: f32,
    thigh: f32,
    /// The point between the hip joints, for the hips and for the chest.
    pelvis: [Vec3; 2],
    mouth: Vec3,
    eyes: f32,
}

impl Build {
    /// `None` for a model that lacks any anchor or arm.
    pub(super) fn of(model: &Model) -> Option<Self> {
        let at = |bone: Bone| Some(model.rest.position(model.bone(bone)?));
        let head = Anchor::Head.node(model)?;
        let pelvis = at(Bone::LeftUpperLeg)?.midpoint(at(Bone::RightUpperLeg)?);
        let shoulders = [at(Bone::LeftUpperArm)?, at(Bone::RightUpperArm)?];
        let trunk = shoulders[0].midpoint(shoulders[1]).distance(pelvis);
        let pelvis_for =
            |anchor: Anchor| Some(ik::rest_bone_space(model, anchor.node(model)?).inverse().transform_point3(pelvis));
        let mut build = Self {
            trunk,
            breadth: shoulders[0].distance(shoulders[1]) / 2.0,
            thigh: at(Bone::LeftUpperLeg)?.distance(at(Bone::LeftLowerLeg)?),
            pelvis: [pelvis_for(Anchor::Hips)?, pelvis_for(Anchor::Chest)?],
            mouth: MOUTH * trunk,
            eyes: EYES * trunk,
        };
        if model.has_geometry() {
            let eyes = model.rest.world[head].transform_point3(eye_offset(model, head));
            build.mouth = Anatomy::of(model).mouth;
            build.mouth.z = build.mouth.z.max(0.1 * trunk);
            build.eyes = (eyes.y - model.rest.position(head).y).max(build.mouth.y + 0.3 * build.mouth.z);
        }
        (trunk.min(build.breadth).min(build.thigh) > 1e-6).then_some(build)
    }

    /// How far a point is outside an anchor's rough surface, and the way out. `None` if it is not beside that part.
    pub(super) fn gap(&self, anchor: Anchor, point: Vec3) -> Option<(f32, Vec3)> {
        match anchor {
            Anchor::Hips | Anchor::Chest => {
                let point = point - self.pelvis[anchor as usize];
                let levels = if anchor == Anchor::Hips { -0.1..WAIST } else { WAIST..1.0 };
                let radii = Vec3::new(HALF_WIDTH, 1.0, HALF_DEPTH) * self.trunk;
                let level = point.with_y(0.0);
                let gap = level.length() * (1.0 - 1.0 / (level / radii).length().max(1e-3));
                levels.contains(&(point.y / self.trunk)).then(|| (gap, (level / radii / radii).normalize_or(Vec3::Z)))
            }
            Anchor::Head => {
                let centre = Vec3::new(0.0, self.mouth.y.midpoint(self.eyes), 0.2 * self.mouth.z);
                let (way, distance) = (point - centre).normalize_and_length();
                Some((distance - self.mouth.z, way))
            }
            Anchor::LeftThigh | Anchor::RightThigh => {
                let (way, distance) = point.with_y(0.0).normalize_and_length();
                (0.15..1.1).contains(&(-point.y / self.thigh)).then_some((distance - THIGH_RADIUS * self.trunk, way))
            }
        }
    }

    /// The point of another body that answers to one of this body.
    pub(super) fn carry(&self, anchor: Anchor, point: Vec3, other: &Self) -> Vec3 {
        match anchor {
            Anchor::Hips | Anchor::Chest => {
                let scale = Vec3::splat(other.breadth / self.breadth).with_y(other.trunk / self.trunk);
                other.pelvis[anchor as usize] + (point - self.pelvis[anchor as usize]) * scale
            }
            Anchor::Head => {
                let scale = Vec3::splat(other.mouth.z / self.mouth.z)
                    .with_y((other.eyes - other.mouth.y) / (self.eyes - self.mouth.y));
                other.mouth + (point - self.mouth) * scale
            }
            Anchor::LeftThigh | Anchor::RightThigh => point * other.thigh / self.thigh,
        }
    }
}

/// From the wrist to the middle knuckle, in a hand's [`ik::bone_space`].
pub(super) fn knuckle(model: &Model, side: Side) -> Vec3 {
    Vec3::X * side.sign() * crate::animation::anatomy::palm_length(model, side)
}
