//! Checks when and where blows land, which the player relies on.

use glam::Vec3;

use super::{CLIPS, assert_alike};
use crate::clip_builder::KEYS_PER_SECOND;
use crate::skeleton::*;
use crate::solve::Transform;

/// The seconds for which a blow stays where it landed.
const DWELL: f32 = 0.08;

/// A bone in the model's space, between keys as a player blends them.
fn bone_at(name: &str, bone: usize, seconds: f32) -> Transform {
    let place = seconds * KEYS_PER_SECOND;
    let [before, after] = [place.floor(), place.ceil()].map(|key| CLIPS[name][key as usize].world(bone));
    Transform {
        position: before.position.lerp(after.position, place.fract()),
        rotation: before.rotation.slerp(after.rotation, place.fract()),
    }
}

#[test]
fn blows_land_ahead_on_time_with_some_reach_to_spare() {
    let arm = (LimbBone::UpperArm, LimbBone::Hand, UPPER_ARM + FOREARM);
    let leg = (LimbBone::UpperLeg, LimbBone::Foot, THIGH + SHIN);
    for (name, contact, (root, end, length), height) in
        [("punch", 0.5, arm, 1.47), ("slap", 0.5, arm, 1.5), ("kick", 0.5, leg, 0.97), ("slash", 0.6, arm, 1.22)]
    {
        let end_at = |seconds: f32| bone_at(name, end.on(RIGHT), seconds).position;
        let landed = end_at(contact);
        let extension = landed.distance(bone_at(name, root.on(RIGHT), contact).position) / length;
        assert!((0.87..0.94).contains(&extension), "{name}: extended by {extension}");
        assert!(landed.x.abs() < 0.01 && (landed.y - height).abs() < 0.05 && landed.z > 0.5, "{name}: at {landed}");
        assert!(end_at(contact - 1.0 / KEYS_PER_SECOND).distance(landed) > 0.1, "{name} lands early or softly");
        if name != "slap" {
            for fraction in [0.25, 0.5, 0.75, 1.0] {
                let drift = end_at(contact + fraction * DWELL).distance(landed);
                assert!(drift < 0.005, "{name}: drifts by {drift} m");
            }
        }
    }
}

#[test]
fn the_palm_the_sole_and_the_blade_lead() {
    let hand = LimbBone::Hand.on(RIGHT);
    let palm = bone_at("slap", hand, 0.5).rotation * Vec3::NEG_Y;
    assert!(palm.x > 0.9, "the palm faces {palm}");
    assert!(bone_at("slap", hand, 0.45).position.x < -0.2 && bone_at("slap", hand, 0.55).position.x > 0.2);
    let sole = bone_at("kick", LimbBone::Foot.on(RIGHT), 0.5).rotation * Vec3::NEG_Y;
    assert!(sole.z > 0.95, "the sole faces {sole}");
    let blade = bone_at("slash", hand, 0.6).rotation * Vec3::Z;
    assert!(blade.z > 0.95, "the blade points along {blade}");
}

#[test]
fn a_block_is_up_and_still_before_its_jolt() {
    for side in SIDES {
        let wrist_at = |seconds: f32| bone_at("block", LimbBone::Hand.on(side), seconds).position;
        let from_head = wrist_at(0.25) - bone_at("block", HEAD, 0.25).position;
        assert!(from_head.x.abs() < 0.12 && from_head.y.abs() < 0.1 && from_head.z > 0.2, "{from_head}");
        assert!(wrist_at(0.25).distance(wrist_at(0.33)) < 0.005);
        assert!(wrist_at(0.4).z < wrist_at(0.33).z - 0.1);
    }
}

#[test]
fn hits_show_at_once_above_the_waist() {
    let facing = |name: &str, bone: usize| {
        bone_at(name, HIPS, 0.07).rotation.inverse() * bone_at(name, bone, 0.07).rotation * Vec3::Z
    };
    let face = facing("hit-face", HEAD);
    assert!(face.x < -0.6 && face.y > 0.15, "{face}");
    let chest = facing("hit-body", UPPER_CHEST);
    assert!(chest.y < -0.5, "{chest}");
}

#[test]
fn fighting_stays_on_the_spot() {
    for name in ["punch", "slap", "kick", "slash", "block", "hit-face", "hit-body"] {
        let frames = &CLIPS[name];
        // The player takes a stray of 0.6 of a leg for travel.
        assert!(frames.iter().all(|frame| frame.hips.with_y(0.0).length() < 0.5 * (THIGH + SHIN)), "{name}");
        assert!(frames[frames.len() - 1].hips.with_y(0.0).length() < 1e-4, "{name}");
    }
}

#[test]
fn getting_up_goes_from_a_fall_to_standing_above_the_ground() {
    let frames = &CLIPS["get-up"];
    assert_alike("get-up", &frames[0], CLIPS["fall"].last().unwrap(), 0.0);
    assert_alike("get-up", &frames[frames.len() - 1], &CLIPS["idle"][0], 0.0);
    assert!(frames[0].hips.with_y(0.0).length() < 1e-4);
    for (index, bone) in BONES.iter().enumerate() {
        for (key, frame) in frames.iter().enumerate() {
            assert!(frame.world(index).position.y > 0.0, "{} is buried at key {key}", bone.name);
        }
    }
}
