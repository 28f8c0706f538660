//! A character's bones: a T-pose that faces +Z, with no rotations. Lengths are metres.

use glam::Vec3;

/// Each side's name, and its sign along X.
pub(crate) const SIDES: [(&str, f32); 2] = [("left", 1.0), ("right", -1.0)];
/// The heights of the hip joints, knees and ankles, as fractions of the hips'. The built-in motions have the same.
const LEG: [f32; 3] = [0.94, 0.52, 0.09];

/// The measurements of a body.
#[derive(Clone, Copy)]
pub(crate) struct Proportions {
    /// The heights of the hips, the shoulders and the chin.
    pub(crate) hips: f32,
    pub(crate) shoulders: f32,
    pub(crate) chin: f32,
    /// Half the skull's width.
    pub(crate) head: f32,
    /// The distances from the middle to a shoulder joint, and to a hip joint.
    pub(crate) breadth: f32,
    pub(crate) stance: f32,
    /// The lengths of the upper arm, the forearm and the hand.
    pub(crate) arm: [f32; 3],
    pub(crate) foot: f32,
}

impl Proportions {
    /// The origin of the head's space, whose unit is [`Self::head`].
    pub(crate) fn head_center(&self) -> Vec3 {
        Vec3::Y * (self.chin - crate::skull::CHIN * self.head)
    }

    pub(crate) fn on_head(&self, place: Vec3) -> Vec3 {
        self.head_center() + place * self.head
    }

    /// The height at a level of the trunk: zero at the hip joints and one at the shoulders.
    pub(crate) fn trunk(&self, level: f32) -> f32 {
        LEG[0] * self.hips + (self.shoulders - LEG[0] * self.hips) * level
    }

    /// A point on the left arm: zero at the shoulder, one at the elbow and two at the wrist.
    pub(crate) fn on_arm(&self, along: f32) -> Vec3 {
        Vec3::new(
            self.breadth + self.arm[0] * along.min(1.0) + self.arm[1] * (along - 1.0).max(0.0),
            self.shoulders,
            0.0,
        )
    }

    /// A point on the left leg: zero at the hip, one at the knee and two at the ankle.
    pub(crate) fn on_leg(&self, along: f32) -> Vec3 {
        let height = LEG[0] + (LEG[1] - LEG[0]) * along.min(1.0) + (LEG[2] - LEG[1]) * (along - 1.0).max(0.0);
        Vec3::new(self.stance, height * self.hips, 0.0)
    }

    /// A point given from the left wrist, in lengths of the hand.
    pub(crate) fn on_hand(&self, place: Vec3) -> Vec3 {
        self.on_arm(2.0) + place * self.arm[2]
    }
}

/// A finger or the thumb of the left hand, measured in lengths of the hand.
pub(crate) struct Digit {
    pub(crate) name: &'static str,
    pub(crate) joint_names: [&'static str; 3],
    /// The three joints and the tip, from the wrist.
    pub(crate) places: [Vec3; 4],
    /// The radius at each of those places.
    pub(crate) radii: [f32; 4],
}

/// The fingers from the index to the little one, and then the thumb.
pub(crate) fn digits() -> [Digit; 5] {
    let finger = |name: &'static str, across: f32, length: f32| Digit {
        name,
        joint_names: ["Proximal", "Intermediate", "Distal"],
        places: [0.0, 0.42, 0.72, 1.0]
            .map(|along| Vec3::new(0.49 - 0.15 * (across - 0.06).abs() + along * length, 0.0, across)),
        radii: [0.075, 0.068, 0.062, 0.054],
    };
    let thumb = Digit {
        name: "Thumb",
        joint_names: ["Metacarpal", "Proximal", "Distal"],
        places: [0.0, 0.22, 0.39, 0.55].map(|along| Vec3::new(0.1, -0.03, 0.08) + Vec3::new(0.7, -0.12, 0.7) * along),
        radii: [0.11, 0.092, 0.074, 0.062],
    };
    [
        finger("Index", 0.195, 0.47),
        finger("Middle", 0.065, 0.51),
        finger("Ring", -0.065, 0.47),
        finger("Little", -0.19, 0.38),
        thumb,
    ]
}

/// The prefix of the bones on the side where a point with this X lies.
pub(crate) fn side_name(x: f32) -> &'static str {
    if x < 0.0 { "right" } else { "left" }
}

pub(crate) fn mirrored(point: Vec3, sign: f32) -> Vec3 {
    point.with_x(point.x * sign)
}

pub(crate) struct Bone {
    pub(crate) name: String,
    pub(crate) parent: Option<usize>,
    /// The joint's position in the model's space.
    pub(crate) position: Vec3,
}

pub(crate) struct Skeleton {
    pub(crate) bones: Vec<Bone>,
    /// How many of the bones, from the first, are VRM's humanoid bones.
    pub(crate) humanoid: usize,
}

impl Skeleton {
    pub(crate) fn new(proportions: &Proportions) -> Self {
        let mut skeleton = Self { bones: Vec::new(), humanoid: 0 };
        let spine = [
            ("hips", proportions.hips),
            ("spine", proportions.trunk(0.32)),
            ("chest", proportions.trunk(0.55)),
            ("upperChest", proportions.trunk(0.78)),
            ("neck", proportions.trunk(1.08)),
            ("head", proportions.chin + 0.25 * proportions.head),
        ];
        skeleton.chain(None, spine.map(|(name, height)| (name.into(), Vec3::Y * height)));
        for (side, sign) in SIDES {
            let named = |(name, position): (&str, Vec3)| (format!("{side}{name}"), mirrored(position, sign));
            let toes = Vec3::new(proportions.stance, 0.02 * proportions.hips, 0.5 * proportions.foot);
            let leg = [
                ("UpperLeg", proportions.on_leg(0.0)),
                ("LowerLeg", proportions.on_leg(1.0)),
                ("Foot", proportions.on_leg(2.0)),
                ("Toes", toes),
            ];
            skeleton.chain(Some("hips"), leg.map(named));
            let collar = proportions.on_arm(0.0).with_x(0.2 * proportions.breadth);
            let arm = [
                ("Shoulder", collar),
                ("UpperArm", proportions.on_arm(0.0)),
                ("LowerArm", proportions.on_arm(1.0)),
                ("Hand", proportions.on_arm(2.0)),
            ];
            skeleton.chain(Some("upperChest"), arm.map(named));
            for Digit { name, joint_names, places, .. } in digits() {
                let bones = joint_names
                    .iter()
                    .zip(places)
                    .map(|(joint, place)| named((&format!("{name}{joint}"), proportions.on_hand(place))));
                skeleton.chain(Some(&format!("{side}Hand")), bones);
            }
        }
        Self { humanoid: skeleton.bones.len(), ..skeleton }
    }

    /// Adds bones, each the child of the one before it, and returns their indices.
    pub(crate) fn chain(&mut self, root: Option<&str>, bones: impl IntoIterator<Item = (String, Vec3)>) -> Vec<usize> {
        let mut parent = root.map(|name| self.index(name));
        let first = self.bones.len();
        for (name, position) in bones {
            self.bones.push(Bone { name, parent, position });
            parent = Some(self.bones.len() - 1);
        }
        (first..self.bones.len()).collect()
    }

    pub(crate) fn index(&self, name: &str) -> usize {
        self.bones.iter().position(|bone| bone.name == name).expect("only bones that exist are named")
    }
}
