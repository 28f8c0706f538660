//! Writes poses as a VRM animation.

use glam::Quat;
use koma_generator::glb::{FLOAT, Glb};
use serde_json::{Map, Value, json};

use crate::clip_builder::KEYS_PER_SECOND;
use crate::pose::Pose;
use crate::skeleton::{BONE_COUNT, BONES, HIPS};
use crate::solve::SolvedPose;

fn node(index: usize) -> Value {
    let mut node = json!({"name": BONES[index].name, "translation": BONES[index].offset.to_array()});
    let children: Vec<usize> = (0..BONE_COUNT).filter(|&child| BONES[child].parent == Some(index)).collect();
    if !children.is_empty() {
        node["children"] = children.into();
    }
    node
}

/// A bone's keys, each with the sign nearer to the one before it. A bone that never moves has one.
fn rotations(frames: &[SolvedPose], bone: usize) -> Vec<[f32; 4]> {
    let mut keys: Vec<Quat> = Vec::new();
    for frame in frames {
        let key = frame.rotations[bone].normalize();
        keys.push(key * key.dot(keys.last().copied().unwrap_or(Quat::IDENTITY)).signum());
    }
    if keys.iter().all(|key| key.abs_diff_eq(keys[0], 1e-5)) {
        keys.truncate(1);
    }
    keys.into_iter().map(Into::into).collect()
}

pub(crate) fn encode(name: &str, poses: &[Pose]) -> Vec<u8> {
    let frames: Vec<SolvedPose> = poses.iter().map(SolvedPose::new).collect();
    let mut glb = Glb::default();
    let times: Vec<[f32; 1]> = (0..frames.len()).map(|key| [key as f32 / KEYS_PER_SECOND]).collect();
    let every_key = glb.add_ranged(&times, "SCALAR");
    let one_key = glb.add_ranged(&times[..1], "SCALAR");
    let positions: Vec<[f32; 3]> = frames.iter().map(|frame| frame.hips.into()).collect();
    let mut samplers = vec![json!({"input": every_key, "output": glb.add(&positions, "VEC3", FLOAT)})];
    let mut channels = vec![json!({"sampler": 0, "target": {"node": HIPS, "path": "translation"}})];
    for bone in 0..BONE_COUNT {
        let keys = rotations(&frames, bone);
        let input = if keys.len() == 1 { one_key } else { every_key };
        channels.push(json!({"sampler": samplers.len(), "target": {"node": bone, "path": "rotation"}}));
        samplers.push(json!({"input": input, "output": glb.add(&keys, "VEC4", FLOAT)}));
    }
    let bones: Map<String, Value> =
        BONES.iter().enumerate().map(|(index, bone)| (bone.name.clone(), json!({"node": index}))).collect();
    let root = json!({
        "extensionsUsed": ["VRMC_vrm_animation"],
        "extensions": {"VRMC_vrm_animation": {"specVersion": "1.0", "humanoid": {"humanBones": bones}}},
        "nodes": (0..BONE_COUNT).map(node).collect::<Value>(),
        "animations": [{"name": name, "samplers": samplers, "channels": channels}],
    });
    glb.finish(root, &[HIPS])
}
