//! The skeleton that the built-in characters and motions share: a T-pose facing +Z, with no rotations.

use glam::Vec3;
use serde_json::{Map, Value, json};

pub(crate) struct Bone {
    pub(crate) name: String,
    parent: Option<usize>,
    /// In the model's space.
    pub(crate) position: Vec3,
}

pub(crate) struct Skeleton {
    pub(crate) bones: Vec<Bone>,
}

/// Each side's name, and its sign along X.
pub(crate) const SIDES: [(&str, f32); 2] = [("left", 1.0), ("right", -1.0)];
pub(crate) const FINGERS: [&str; 4] = ["Index", "Middle", "Ring", "Little"];
pub(crate) const KNUCKLES: [&str; 3] = ["Proximal", "Intermediate", "Distal"];

impl Skeleton {
    pub(crate) fn new() -> Self {
        let mut skeleton = Self { bones: Vec::new() };
        let spine = [("hips", 0.66), ("spine", 0.73), ("chest", 0.85), ("neck", 1.02), ("head", 1.08)];
        skeleton.chain(None, spine.map(|(name, height)| (name.into(), Vec3::Y * height)));
        for (side, sign) in SIDES {
            let named = |(name, x, y, z): (&str, f32, f32, f32)| (format!("{side}{name}"), Vec3::new(x * sign, y, z));
            let leg = [("UpperLeg", 0.07, 0.62, 0.0), ("LowerLeg", 0.07, 0.35, 0.0), ("Foot", 0.07, 0.08, 0.0)];
            skeleton.chain(Some("hips"), leg.map(named));
            let arm = [("Shoulder", 0.04), ("UpperArm", 0.13), ("LowerArm", 0.31), ("Hand", 0.48)];
            skeleton.chain(Some("chest"), arm.map(|(name, x)| named((name, x, 0.97, 0.0))));
            for (across, finger) in FINGERS.into_iter().enumerate() {
                let knuckles = KNUCKLES.iter().enumerate().map(|(along, knuckle)| {
                    named((
                        &format!("{finger}{knuckle}"),
                        0.535 + 0.018 * along as f32,
                        0.97,
                        0.024 - 0.016 * across as f32,
                    ))
                });
                skeleton.chain(Some(&format!("{side}Hand")), knuckles);
            }
        }
        skeleton
    }

    fn chain(&mut self, root: Option<&str>, bones: impl IntoIterator<Item = (String, Vec3)>) {
        let mut parent = root.map(|name| self.index(name));
        for (name, position) in bones {
            self.bones.push(Bone { name, parent, position });
            parent = Some(self.bones.len() - 1);
        }
    }

    pub(crate) fn index(&self, name: &str) -> usize {
        self.bones.iter().position(|bone| bone.name == name).expect("generators name only bones that exist")
    }

    /// A glTF node for each bone.
    pub(crate) fn nodes(&self) -> Vec<Value> {
        let node = |(index, bone): (usize, &Bone)| {
            let offset = bone.position - bone.parent.map_or(Vec3::ZERO, |parent| self.bones[parent].position);
            let mut node = json!({"name": bone.name, "translation": offset.to_array()});
            let children: Vec<usize> =
                (0..self.bones.len()).filter(|&child| self.bones[child].parent == Some(index)).collect();
            if !children.is_empty() {
                node["children"] = children.into();
            }
            node
        };
        self.bones.iter().enumerate().map(node).collect()
    }

    pub(crate) fn humanoid(&self) -> Value {
        let bones: Map<String, Value> =
            self.bones.iter().enumerate().map(|(index, bone)| (bone.name.clone(), json!({"node": index}))).collect();
        json!({"humanBones": bones})
    }
}
