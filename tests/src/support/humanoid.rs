//! Humanoids and motions whose every number is known.

use std::time::Duration;

use glam::{Quat, Vec3};
use koma_core::base::time::FrameRate;
use koma_core::frame::Figure;
use koma_core::model::{Bone, Side};
use koma_core::motion::{Controller, Rig};
use serde_json::{Map, Value, json};

use super::gltf::Gltf;

/// The middle and the left of a T-pose: each bone, the one that it hangs from, and its offset from that.
const BONES: [(Bone, Bone, [f32; 3]); 16] = [
    (Bone::Hips, Bone::Hips, [0.0, 1.0, 0.0]),
    (Bone::Spine, Bone::Hips, [0.0, 0.1, 0.0]),
    (Bone::Chest, Bone::Spine, [0.0, 0.2, 0.0]),
    (Bone::Neck, Bone::Chest, [0.0, 0.2, 0.0]),
    (Bone::Head, Bone::Neck, [0.0, 0.1, 0.0]),
    (Bone::LeftEye, Bone::Head, [0.03, 0.1, 0.0]),
    (Bone::LeftShoulder, Bone::Chest, [0.04, 0.15, 0.0]),
    (Bone::LeftUpperArm, Bone::LeftShoulder, [0.12, 0.0, 0.0]),
    (Bone::LeftLowerArm, Bone::LeftUpperArm, [0.3, 0.0, 0.0]),
    (Bone::LeftHand, Bone::LeftLowerArm, [0.25, 0.0, 0.0]),
    (Bone::LeftIndexProximal, Bone::LeftHand, [0.08, 0.0, 0.02]),
    (Bone::LeftIndexIntermediate, Bone::LeftIndexProximal, [0.04, 0.0, 0.0]),
    (Bone::LeftUpperLeg, Bone::Hips, [0.1, 0.0, 0.0]),
    (Bone::LeftLowerLeg, Bone::LeftUpperLeg, [0.0, -0.45, 0.0]),
    (Bone::LeftFoot, Bone::LeftLowerLeg, [0.0, -0.45, 0.0]),
    (Bone::LeftToes, Bone::LeftFoot, [0.0, -0.08, 0.12]),
];
/// The point between the eyes.
pub(crate) const EYES: Vec3 = Vec3::new(0.0, 1.7, 0.0);

#[derive(Clone)]
pub(crate) struct Humanoid {
    pub(crate) file: Gltf,
    /// The bone of each node.
    pub(crate) bones: Vec<Bone>,
}

impl Humanoid {
    /// A plain glTF, whose nodes have VRM's names.
    pub(crate) fn new(size: f32) -> Self {
        let mut humanoid = Self { file: Gltf::new(), bones: Vec::new() };
        for (bone, parent, offset) in BONES {
            for (side, sign) in
                [(Side::Left, 1.0), (Side::Right, -1.0)].into_iter().take(1 + usize::from(bone.side().is_some()))
            {
                let node = json!({"name": bone.on(side).name(), "translation": Vec3::from(offset) * Vec3::new(sign, 1.0, 1.0) * size});
                humanoid.bones.push(bone.on(side));
                match bone {
                    Bone::Hips => humanoid.file.push("nodes", node),
                    _ => humanoid.add(humanoid.node(parent.on(side)), node),
                };
            }
        }
        humanoid
    }

    pub(crate) fn vrm() -> Self {
        Self::new(1.0).declared("VRMC_vrm")
    }

    pub(crate) fn vrma() -> Self {
        Self::new(1.0).declared("VRMC_vrm_animation")
    }

    fn declared(mut self, extension: &str) -> Self {
        let map: Map<_, _> =
            self.bones.iter().enumerate().map(|(node, bone)| (bone.name().into(), json!({"node": node}))).collect();
        self.file.root["extensions"] = json!({extension: {"humanoid": {"humanBones": map}}});
        self
    }

    pub(crate) fn node(&self, bone: Bone) -> usize {
        self.bones.iter().position(|candidate| *candidate == bone).unwrap()
    }

    pub(crate) fn set(&mut self, bone: Bone, member: &str, value: Value) {
        let node = self.node(bone);
        self.file.root["nodes"][node][member] = value;
    }

    pub(crate) fn add(&mut self, parent: usize, node: Value) -> usize {
        let index = self.file.push("nodes", node);
        let parent = self.file.root["nodes"][parent].as_object_mut().unwrap();
        parent.entry("children").or_insert(json!([])).as_array_mut().unwrap().push(index.into());
        index
    }

    /// A lock of three bones, each 0.1 m long, that sticks out backwards from the head. Returns their nodes.
    pub(crate) fn add_hair(&mut self) -> [usize; 3] {
        let mut parent = self.node(Bone::Head);
        ["Hair1", "Hair2", "Hair3"].map(|name| {
            parent = self.add(parent, json!({"name": name, "translation": [0.0, 0.0, -0.1]}));
            parent
        })
    }

    /// Adds a clip whose keys are spread evenly over its length.
    pub(crate) fn clip(mut self, seconds: f32, turns: &[(Bone, &[Quat])], hips: &[Vec3]) -> Self {
        let mut samplers = Vec::new();
        let mut channels = Vec::new();
        let mut add_channel = |bone: Bone, path: &str, shape: &str, count: usize, values: &[f32]| {
            let times: Vec<f32> = (0..count).map(|key| seconds * key as f32 / (count - 1).max(1) as f32).collect();
            channels.push(json!({"sampler": samplers.len(), "target": {"node": self.node(bone), "path": path}}));
            samplers
                .push(json!({"input": self.file.floats(&times, "SCALAR"), "output": self.file.floats(values, shape)}));
        };
        for (bone, keys) in turns {
            add_channel(*bone, "rotation", "VEC4", keys.len(), bytemuck::cast_slice(keys));
        }
        if !hips.is_empty() {
            add_channel(Bone::Hips, "translation", "VEC3", hips.len(), bytemuck::cast_slice(hips));
        }
        self.file.push("animations", json!({"samplers": samplers, "channels": channels}));
        self
    }

    /// A controller at 30 frames a second, standing still in a T-pose.
    pub(crate) fn controller(&self) -> Controller {
        let mut controller = Controller::new(Rig::new(&self.file.model()), THIRTY);
        controller.play(&Self::vrma().clip(1.0, &[], &[]).file.model(), 0, &Default::default());
        controller
    }
}

pub(crate) const THIRTY: FrameRate = FrameRate::PRESETS[5];

/// Advances a controller in steps of a sixtieth of a second, and returns its figure.
pub(crate) fn run(controller: &mut Controller, seconds: f64) -> Figure {
    controller.advance(Duration::ZERO);
    for _ in 0..(seconds * 60.0).round() as usize {
        controller.advance(Duration::from_secs_f64(1.0 / 60.0));
    }
    controller.figure()
}

pub(crate) fn degrees(axis: Vec3, angle: f32) -> Quat {
    Quat::from_axis_angle(axis, angle.to_radians())
}

pub(crate) fn position(figure: &Figure, bone: Bone) -> Vec3 {
    figure.world[figure.model.bone(bone).unwrap()].translation.into()
}

pub(crate) fn rotation(figure: &Figure, bone: Bone) -> Quat {
    let (_, rotation, _) = figure.world[figure.model.bone(bone).unwrap()].to_scale_rotation_translation();
    rotation
}

/// Degrees to the left, down, and of roll.
pub(crate) fn heading(figure: &Figure, bone: Bone) -> Vec3 {
    Vec3::from(rotation(figure, bone).to_euler(glam::EulerRot::YXZ)).map(f32::to_degrees)
}

#[track_caller]
pub(crate) fn assert_near(got: impl Into<Vec3>, wanted: impl Into<Vec3>, tolerance: f32) {
    let got = got.into();
    let wanted = wanted.into();
    assert!(got.abs_diff_eq(wanted, tolerance), "{got} is not {wanted}");
}

/// The farthest that any node of one figure is from the other's.
pub(crate) fn gap(a: &Figure, b: &Figure) -> f32 {
    assert!(a.world.iter().chain(&b.world).all(|node| node.is_finite()));
    a.world.iter().zip(&b.world).map(|(a, b)| a.translation.distance(b.translation)).fold(0.0, f32::max)
}
