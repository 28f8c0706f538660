//! VRM animation's formula.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};
use koma_core::animation::Sample;
use serde_json::{Map, Value, json};

use crate::support::gltf::Gltf;

/// A chain of bones that starts with the hips.
fn humanoid(extension: &str, hips: Value, bones: &[&str]) -> Gltf {
    let mut file = Gltf::new();
    file.push("nodes", hips);
    let mut map = Map::from_iter([("hips".into(), json!({"node": 0}))]);
    for (parent, bone) in bones.iter().enumerate() {
        file.root["nodes"][parent]["children"] = json!([parent + 1]);
        map.insert((*bone).into(), json!({"node": file.push("nodes", json!({}))}));
    }
    file.root["extensions"] = json!({extension: {"humanoid": {"humanBones": map}}});
    file
}

fn motion(bones: &[&str]) -> Gltf {
    humanoid("VRMC_vrm_animation", json!({"translation": [0, 1, 0]}), bones)
}

fn play(motion: &Gltf, target: &Gltf) -> Sample {
    let motion = motion.model();
    let target = target.model();
    Sample::of_clip(&target, &motion, &motion.clips[0], 0.0)
}

#[test]
fn a_turn_is_carried_into_the_targets_rest_rotation() {
    let mut source = motion(&[]);
    source.animate(0, "rotation", "VEC4", &[&Quat::from_rotation_z(FRAC_PI_2).to_array()]);
    let target = humanoid("VRMC_vrm", json!({"rotation": Quat::from_rotation_x(FRAC_PI_2).to_array()}), &[]);
    assert!(play(&source, &target).pose.locals[0].rotation.abs_diff_eq(Quat::from_xyzw(0.5, 0.5, 0.5, 0.5), 1e-6));
}

#[test]
fn travel_is_scaled_by_hip_height_and_turned_for_version_0() {
    let mut source = motion(&[]);
    source.animate(0, "translation", "VEC3", &[&[0.0, 1.0, 2.0]]);
    let target = humanoid("VRMC_vrm", json!({"translation": [0.0, 0.8, 0.0]}), &[]);
    assert_eq!(play(&source, &target).pose.locals[0].translation, Vec3::new(0.0, 0.8, 1.6));
    assert_eq!(play(&source, &crate::vrm::version_0()).pose.locals[0].translation, Vec3::new(0.0, 1.0, -2.0));
}

#[test]
fn a_bone_that_the_target_lacks_turns_its_children() {
    let mut source = motion(&["upperChest", "neck"]);
    let turn = Quat::from_rotation_y(0.5);
    source.animate(1, "rotation", "VEC4", &[&turn.to_array()]);
    assert!(play(&source, &humanoid("VRMC_vrm", json!({}), &["neck"])).pose.locals[1].rotation.abs_diff_eq(turn, 1e-6));
}

#[test]
fn an_expression_track_is_its_nodes_x_translation_clamped() {
    for (x, weight) in [(0.4, 0.4), (3.0, 1.0)] {
        let mut source = motion(&[]);
        let node = source.push("nodes", json!({}));
        source.root["extensions"]["VRMC_vrm_animation"]["expressions"] = json!({"custom": {"flush": {"node": node}}});
        source.animate(node, "translation", "VEC3", &[&[x, 9.0, 9.0]]);
        assert_eq!(play(&source, &crate::vrm::version_1()).expressions[..], [weight]);
    }
}
