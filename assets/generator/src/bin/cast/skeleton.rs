//! A figure's bones: a T-pose that faces +Z, with no rotations. Lengths are metres.

use glam::Vec3;

/// Each side's name, and its sign along X.
pub(crate) const SIDES: [(&str, f32); 2] = [("left", 1.0), ("right", -1.0)];
/// Each finger's name, its place across the hand and its length, in lengths of the hand.
pub(crate) const FINGERS: [(&str, f32, f32); 4] =
    [("Index", 0.195, 0.47), ("Middle", 0.065, 0.51), ("Ring", -0.065, 0.47), ("Little", -0.19, 0.38)];
pub(crate) const KNUCKLES: [&str; 3] = ["Proximal", "Intermediate", "Distal"];
pub(crate) const THUMB: [&str; 3] = ["Metacarpal", "Proximal", "Distal"];
/// The heights of the hip joints, knees and ankles, as shares of the hips'. The built-in motions have the same.
const LEG: [f32; 3] = [0.94, 0.52, 0.09];

#[derive(Clone, Copy)]
pub(crate) struct Build {
    /// Heights.
    pub(crate) hips: f32,
    pub(crate) shoulders: f32,
    pub(crate) chin: f32,
    /// Half the skull's width.
    pub(crate) head: f32,
    /// From the middle to a shoulder joint, and to a hip joint.
    pub(crate) breadth: f32,
    pub(crate) stance: f32,
    /// The upper arm, the forearm and the hand.
    pub(crate) arm: [f32; 3],
    pub(crate) foot: f32,
}

impl Build {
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

    /// On the left arm: zero at the shoulder, one at the elbow and two at the wrist.
    pub(crate) fn on_arm(&self, along: f32) -> Vec3 {
        Vec3::new(
            self.breadth + self.arm[0] * along.min(1.0) + self.arm[1] * (along - 1.0).max(0.0),
            self.shoulders,
            0.0,
        )
    }

    /// On the left leg: zero at the hip, one at the knee and two at the ankle.
    pub(crate) fn on_leg(&self, along: f32) -> Vec3 {
        let height = LEG[0] + (LEG[1] - LEG[0]) * along.min(1.0) + (LEG[2] - LEG[1]) * (along - 1.0).max(0.0);
        Vec3::new(self.stance, height * self.hips, 0.0)
    }

    /// From the left wrist, in lengths of the hand.
    pub(crate) fn on_hand(&self, place: Vec3) -> Vec3 {
        self.on_arm(2.0) + place * self.arm[2]
    }
}

/// The left thumb's joints and its tip, on the hand.
pub(crate) fn thumb() -> [Vec3; 4] {
    [0.0, 0.22, 0.39, 0.55].map(|along| Vec3::new(0.1, -0.03, 0.08) + Vec3::new(0.7, -0.12, 0.7) * along)
}

/// The same for a finger.
pub(crate) fn finger(across: f32, length: f32) -> [Vec3; 4] {
    [0.0, 0.42, 0.72, 1.0].map(|along| Vec3::new(0.49 - 0.15 * (across - 0.06).abs() + along * length, 0.0, across))
}

pub(crate) fn mirrored(point: Vec3, sign: f32) -> Vec3 {
    point.with_x(point.x * sign)
}

pub(crate) struct Bone {
    pub(crate) name: String,
    pub(crate) parent: Option<usize>,
    /// In the model's space.
    pub(crate) position: Vec3,
}

pub(crate) struct Skeleton {
    pub(crate) bones: Vec<Bone>,
    /// So many of the first are VRM's humanoid bones, by name.
    pub(crate) humanoid: usize,
}

impl Skeleton {
    pub(crate) fn new(build: &Build) -> Self {
        let mut skeleton = Self { bones: Vec::new(), humanoid: 0 };
        let spine = [
            ("hips", build.hips),
            ("spine", build.trunk(0.32)),
            ("chest", build.trunk(0.55)),
            ("upperChest", build.trunk(0.78)),
            ("neck", build.trunk(1.08)),
            ("head", build.chin + 0.25 * build.head),
        ];
        skeleton.chain(None, spine.map(|(name, height)| (name.into(), Vec3::Y * height)));
        for (side, sign) in SIDES {
            let named = |(name, position): (&str, Vec3)| (format!("{side}{name}"), mirrored(position, sign));
            let toes = Vec3::new(build.stance, 0.02 * build.hips, 0.5 * build.foot);
            let leg = [
                ("UpperLeg", build.on_leg(0.0)),
                ("LowerLeg", build.on_leg(1.0)),
                ("Foot", build.on_leg(2.0)),
                ("Toes", toes),
            ];
            skeleton.chain(Some("hips"), leg.map(named));
            let collar = build.on_arm(0.0).with_x(0.2 * build.breadth);
            let arm = [
                ("Shoulder", collar),
                ("UpperArm", build.on_arm(0.0)),
                ("LowerArm", build.on_arm(1.0)),
                ("Hand", build.on_arm(2.0)),
            ];
            skeleton.chain(Some("upperChest"), arm.map(named));
            let fingers = FINGERS.map(|(name, across, length)| (name, KNUCKLES, finger(across, length)));
            for (name, joints, places) in fingers.into_iter().chain([("Thumb", THUMB, thumb())]) {
                let bones = joints
                    .iter()
                    .zip(places)
                    .map(|(joint, place)| named((&format!("{name}{joint}"), build.on_hand(place))));
                skeleton.chain(Some(&format!("{side}Hand")), bones);
            }
        }
        Self { humanoid: skeleton.bones.len(), ..skeleton }
    }

    /// Returns the new bones.
    pub(crate) fn chain(&mut self, root: Option<&str>, bones: impl IntoIterator<Item = (String, Vec3)>) -> Vec<usize> {
        let (mut parent, first) = (root.map(|name| self.index(name)), self.bones.len());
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
