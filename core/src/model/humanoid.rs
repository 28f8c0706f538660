//! The bones of a humanoid, and the nodes that play them.

use std::collections::BTreeMap;

macro_rules! bones {
    ($($bone:ident $name:literal $label:literal $(under $parent:ident)?,)*) => {
        /// VRM 1.0's humanoid bones.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Bone {
            $(#[doc = concat!("VRM's `", $name, "`.")] $bone,)*
        }

        impl Bone {
            /// Every bone. Parents come before their children.
            pub const ALL: [Self; Self::COUNT] = [$(Self::$bone,)*];
            /// How many bones a humanoid can have.
            pub const COUNT: usize = [$($name,)*].len();

            /// The bone's name in VRM 1.0, by which projects save it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$bone => $name,)*
                }
            }

            /// Its name in the interface.
            pub fn label(self) -> crate::base::Label {
                match self {
                    $(Self::$bone => label!($label),)*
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
    Hips "hips" "bone-hips",
    Spine "spine" "bone-spine" under Hips,
    Chest "chest" "bone-chest" under Spine,
    UpperChest "upperChest" "bone-upper-chest" under Chest,
    Neck "neck" "bone-neck" under UpperChest,
    Head "head" "bone-head" under Neck,
    LeftEye "leftEye" "bone-left-eye" under Head,
    RightEye "rightEye" "bone-right-eye" under Head,
    Jaw "jaw" "bone-jaw" under Head,
    LeftUpperLeg "leftUpperLeg" "bone-left-upper-leg" under Hips,
    LeftLowerLeg "leftLowerLeg" "bone-left-lower-leg" under LeftUpperLeg,
    LeftFoot "leftFoot" "bone-left-foot" under LeftLowerLeg,
    LeftToes "leftToes" "bone-left-toes" under LeftFoot,
    LeftShoulder "leftShoulder" "bone-left-shoulder" under UpperChest,
    LeftUpperArm "leftUpperArm" "bone-left-upper-arm" under LeftShoulder,
    LeftLowerArm "leftLowerArm" "bone-left-lower-arm" under LeftUpperArm,
    LeftHand "leftHand" "bone-left-hand" under LeftLowerArm,
    LeftThumbMetacarpal "leftThumbMetacarpal" "bone-left-thumb-metacarpal" under LeftHand,
    LeftThumbProximal "leftThumbProximal" "bone-left-thumb-proximal" under LeftThumbMetacarpal,
    LeftThumbDistal "leftThumbDistal" "bone-left-thumb-distal" under LeftThumbProximal,
    LeftIndexProximal "leftIndexProximal" "bone-left-index-proximal" under LeftHand,
    LeftIndexIntermediate "leftIndexIntermediate" "bone-left-index-intermediate" under LeftIndexProximal,
    LeftIndexDistal "leftIndexDistal" "bone-left-index-distal" under LeftIndexIntermediate,
    LeftMiddleProximal "leftMiddleProximal" "bone-left-middle-proximal" under LeftHand,
    LeftMiddleIntermediate "leftMiddleIntermediate" "bone-left-middle-intermediate" under LeftMiddleProximal,
    LeftMiddleDistal "leftMiddleDistal" "bone-left-middle-distal" under LeftMiddleIntermediate,
    LeftRingProximal "leftRingProximal" "bone-left-ring-proximal" under LeftHand,
    LeftRingIntermediate "leftRingIntermediate" "bone-left-ring-intermediate" under LeftRingProximal,
    LeftRingDistal "leftRingDistal" "bone-left-ring-distal" under LeftRingIntermediate,
    LeftLittleProximal "leftLittleProximal" "bone-left-little-proximal" under LeftHand,
    LeftLittleIntermediate "leftLittleIntermediate" "bone-left-little-intermediate" under LeftLittleProximal,
    LeftLittleDistal "leftLittleDistal" "bone-left-little-distal" under LeftLittleIntermediate,
    RightUpperLeg "rightUpperLeg" "bone-right-upper-leg" under Hips,
    RightLowerLeg "rightLowerLeg" "bone-right-lower-leg" under RightUpperLeg,
    RightFoot "rightFoot" "bone-right-foot" under RightLowerLeg,
    RightToes "rightToes" "bone-right-toes" under RightFoot,
    RightShoulder "rightShoulder" "bone-right-shoulder" under UpperChest,
    RightUpperArm "rightUpperArm" "bone-right-upper-arm" under RightShoulder,
    RightLowerArm "rightLowerArm" "bone-right-lower-arm" under RightUpperArm,
    RightHand "rightHand" "bone-right-hand" under RightLowerArm,
    RightThumbMetacarpal "rightThumbMetacarpal" "bone-right-thumb-metacarpal" under RightHand,
    RightThumbProximal "rightThumbProximal" "bone-right-thumb-proximal" under RightThumbMetacarpal,
    RightThumbDistal "rightThumbDistal" "bone-right-thumb-distal" under RightThumbProximal,
    RightIndexProximal "rightIndexProximal" "bone-right-index-proximal" under RightHand,
    RightIndexIntermediate "rightIndexIntermediate" "bone-right-index-intermediate" under RightIndexProximal,
    RightIndexDistal "rightIndexDistal" "bone-right-index-distal" under RightIndexIntermediate,
    RightMiddleProximal "rightMiddleProximal" "bone-right-middle-proximal" under RightHand,
    RightMiddleIntermediate "rightMiddleIntermediate" "bone-right-middle-intermediate" under RightMiddleProximal,
    RightMiddleDistal "rightMiddleDistal" "bone-right-middle-distal" under RightMiddleIntermediate,
    RightRingProximal "rightRingProximal" "bone-right-ring-proximal" under RightHand,
    RightRingIntermediate "rightRingIntermediate" "bone-right-ring-intermediate" under RightRingProximal,
    RightRingDistal "rightRingDistal" "bone-right-ring-distal" under RightRingIntermediate,
    RightLittleProximal "rightLittleProximal" "bone-right-little-proximal" under RightHand,
    RightLittleIntermediate "rightLittleIntermediate" "bone-right-little-intermediate" under RightLittleProximal,
    RightLittleDistal "rightLittleDistal" "bone-right-little-distal" under RightLittleIntermediate,
}

impl Bone {
    /// The bones without which a motion cannot be carried to or from a skeleton.
    pub const REQUIRED: [Self; 15] = [
        Self::Hips,
        Self::Spine,
        Self::Head,
        Self::LeftUpperArm,
        Self::LeftLowerArm,
        Self::LeftHand,
        Self::RightUpperArm,
        Self::RightLowerArm,
        Self::RightHand,
        Self::LeftUpperLeg,
        Self::LeftLowerLeg,
        Self::LeftFoot,
        Self::RightUpperLeg,
        Self::RightLowerLeg,
        Self::RightFoot,
    ];

    /// The bone that has a name in VRM 1.0.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|bone| bone.name() == name)
    }

    /// The side that the bone is on. `None` for one in the middle of the body.
    pub fn side(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self != self.on(side.other()))
    }

    /// The same bone on a side. One in the middle of the body is itself.
    pub fn on(self, side: Side) -> Self {
        const LEFT: usize = Bone::LeftUpperLeg as usize;
        const RIGHT: usize = Bone::RightUpperLeg as usize;
        match (self, self as usize, side) {
            (Self::LeftEye, _, Side::Right) => Self::RightEye,
            (Self::RightEye, _, Side::Left) => Self::LeftEye,
            (_, index @ LEFT..RIGHT, Side::Right) => Self::ALL[index + RIGHT - LEFT],
            (_, index @ RIGHT.., Side::Left) => Self::ALL[index + LEFT - RIGHT],
            _ => self,
        }
    }

    /// Whether the bone is part of a finger or a thumb.
    pub fn is_finger(self) -> bool {
        self.on(Side::Left) > Self::LeftHand
    }

    /// From the thumb to the little finger, each from its base.
    pub(crate) fn fingers(side: Side) -> [[Self; 3]; 5] {
        let first = Self::LeftThumbMetacarpal.on(side) as usize;
        std::array::from_fn(|finger| std::array::from_fn(|joint| Self::ALL[first + 3 * finger + joint]))
    }

    /// The two bones above a hand or a foot, and the hand or foot itself.
    pub fn limb(self) -> Option<[Self; 3]> {
        let middle = self.parent().filter(|_| matches!(self.on(Side::Left), Self::LeftHand | Self::LeftFoot))?;
        Some([middle.parent()?, middle, self])
    }

    /// The bones above it, nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |bone| bone.parent())
    }
}

/// The character's own left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Side {
    /// Towards +X, in a model's space.
    Left,
    /// Towards -X, in a model's space.
    Right,
}

impl Side {
    /// Left, and then right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(crate) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// Along X, in a model's space.
    pub(crate) fn sign(self) -> f32 {
        [1.0, -1.0][self as usize]
    }
}

/// Which node plays each humanoid bone.
#[derive(Clone, Debug)]
pub struct Humanoid {
    nodes: [Option<usize>; Bone::COUNT],
}

impl Humanoid {
    pub(crate) fn new(map: &BTreeMap<Bone, usize>) -> Self {
        Self { nodes: Bone::ALL.map(|bone| map.get(&bone).copied()) }
    }

    /// The node that plays a bone, if the model has that bone.
    pub fn node(&self, bone: Bone) -> Option<usize> {
        self.nodes[bone as usize]
    }

    /// The bones that the model has, each with its node.
    pub fn bones(&self) -> impl Iterator<Item = (Bone, usize)> + '_ {
        Bone::ALL.into_iter().filter_map(|bone| Some((bone, self.node(bone)?)))
    }

    /// The bone that a node plays.
    pub fn bone(&self, node: usize) -> Option<Bone> {
        self.bones().find(|(_, player)| *player == node).map(|(bone, _)| bone)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bone_on_a_side_has_its_namesake_on_the_other() {
        for bone in Bone::ALL {
            assert_eq!(bone.on(Side::Right).name(), bone.name().replace("left", "right"));
            assert_eq!(bone.on(Side::Left).name(), bone.name().replace("right", "left"));
            assert_eq!(bone.side() == Some(Side::Left), bone.name().starts_with("left"));
        }
    }
}
