use glam::{Quat, Vec3};

use super::Node;

macro_rules! bones {
    ($($bone:ident $name:literal $(under $parent:ident)?,)*) => {
        /// VRM 1.0's humanoid bones.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Bone {
            $($bone,)*
        }

        impl Bone {
            /// Parents come before their children.
            pub const ALL: [Self; Self::COUNT] = [$(Self::$bone,)*];
            pub const COUNT: usize = [$($name,)*].len();

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$bone => $name,)*
                }
            }

            /// The parent in a skeleton that has every bone.
            pub fn parent(self) -> Option<Self> {
                match self {
                    $($(Self::$bone => Some(Self::$parent),)?)*
                    _ => None,
                }
            }
        }
    };
}

bones! {
    Hips "hips",
    Spine "spine" under Hips,
    Chest "chest" under Spine,
    UpperChest "upperChest" under Chest,
    Neck "neck" under UpperChest,
    Head "head" under Neck,
    LeftEye "leftEye" under Head,
    RightEye "rightEye" under Head,
    Jaw "jaw" under Head,
    LeftUpperLeg "leftUpperLeg" under Hips,
    LeftLowerLeg "leftLowerLeg" under LeftUpperLeg,
    LeftFoot "leftFoot" under LeftLowerLeg,
    LeftToes "leftToes" under LeftFoot,
    LeftShoulder "leftShoulder" under UpperChest,
    LeftUpperArm "leftUpperArm" under LeftShoulder,
    LeftLowerArm "leftLowerArm" under LeftUpperArm,
    LeftHand "leftHand" under LeftLowerArm,
    LeftThumbMetacarpal "leftThumbMetacarpal" under LeftHand,
    LeftThumbProximal "leftThumbProximal" under LeftThumbMetacarpal,
    LeftThumbDistal "leftThumbDistal" under LeftThumbProximal,
    LeftIndexProximal "leftIndexProximal" under LeftHand,
    LeftIndexIntermediate "leftIndexIntermediate" under LeftIndexProximal,
    LeftIndexDistal "leftIndexDistal" under LeftIndexIntermediate,
    LeftMiddleProximal "leftMiddleProximal" under LeftHand,
    LeftMiddleIntermediate "leftMiddleIntermediate" under LeftMiddleProximal,
    LeftMiddleDistal "leftMiddleDistal" under LeftMiddleIntermediate,
    LeftRingProximal "leftRingProximal" under LeftHand,
    LeftRingIntermediate "leftRingIntermediate" under LeftRingProximal,
    LeftRingDistal "leftRingDistal" under LeftRingIntermediate,
    LeftLittleProximal "leftLittleProximal" under LeftHand,
    LeftLittleIntermediate "leftLittleIntermediate" under LeftLittleProximal,
    LeftLittleDistal "leftLittleDistal" under LeftLittleIntermediate,
    RightUpperLeg "rightUpperLeg" under Hips,
    RightLowerLeg "rightLowerLeg" under RightUpperLeg,
    RightFoot "rightFoot" under RightLowerLeg,
    RightToes "rightToes" under RightFoot,
    RightShoulder "rightShoulder" under UpperChest,
    RightUpperArm "rightUpperArm" under RightShoulder,
    RightLowerArm "rightLowerArm" under RightUpperArm,
    RightHand "rightHand" under RightLowerArm,
    RightThumbMetacarpal "rightThumbMetacarpal" under RightHand,
    RightThumbProximal "rightThumbProximal" under RightThumbMetacarpal,
    RightThumbDistal "rightThumbDistal" under RightThumbProximal,
    RightIndexProximal "rightIndexProximal" under RightHand,
    RightIndexIntermediate "rightIndexIntermediate" under RightIndexProximal,
    RightIndexDistal "rightIndexDistal" under RightIndexIntermediate,
    RightMiddleProximal "rightMiddleProximal" under RightHand,
    RightMiddleIntermediate "rightMiddleIntermediate" under RightMiddleProximal,
    RightMiddleDistal "rightMiddleDistal" under RightMiddleIntermediate,
    RightRingProximal "rightRingProximal" under RightHand,
    RightRingIntermediate "rightRingIntermediate" under RightRingProximal,
    RightRingDistal "rightRingDistal" under RightRingIntermediate,
    RightLittleProximal "rightLittleProximal" under RightHand,
    RightLittleIntermediate "rightLittleIntermediate" under RightLittleProximal,
    RightLittleDistal "rightLittleDistal" under RightLittleIntermediate,
}

impl Bone {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|bone| bone.name() == name)
    }
}

/// Which node plays each humanoid bone, and how those nodes rest.
#[derive(Debug)]
pub struct Humanoid {
    joints: [Option<Joint>; Bone::COUNT],
    /// In model space, at rest.
    pub(crate) hips_position: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Joint {
    pub(crate) node: usize,
    /// Rest rotations in model space, of the node and of its parent.
    pub(crate) world: Quat,
    pub(crate) parent_world: Quat,
}

impl Humanoid {
    /// `None` when the map has no hips, without which nothing can be retargeted.
    pub(crate) fn new(map: &[(Bone, usize)], nodes: &[Node], facing: Quat) -> Option<Self> {
        let ancestry = |node: usize| std::iter::successors(Some(node), |&node| nodes[node].parent);
        let mut joints = [None; Bone::COUNT];
        for &(bone, node) in map {
            let above = ancestry(node).skip(1).fold(Quat::IDENTITY, |below, node| nodes[node].rest.rotation * below);
            let parent_world = (facing * above).normalize();
            joints[bone as usize] = Some(Joint { node, world: parent_world * nodes[node].rest.rotation, parent_world });
        }
        let hips = ancestry(joints[Bone::Hips as usize]?.node)
            .fold(Vec3::ZERO, |point, node| nodes[node].rest.to_affine().transform_point3(point));
        Some(Self { joints, hips_position: facing * hips })
    }

    pub fn node(&self, bone: Bone) -> Option<usize> {
        self.joint(bone).map(|joint| joint.node)
    }

    /// The bones that the model has, each with its node.
    pub fn bones(&self) -> impl Iterator<Item = (Bone, usize)> + '_ {
        Bone::ALL.into_iter().filter_map(|bone| Some((bone, self.node(bone)?)))
    }

    pub(crate) fn joint(&self, bone: Bone) -> Option<Joint> {
        self.joints[bone as usize]
    }
}
