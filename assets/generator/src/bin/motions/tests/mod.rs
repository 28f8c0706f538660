//! Checks every clip as its bones move.

mod fighting;

use std::collections::HashMap;
use std::sync::LazyLock;

use glam::{Quat, Vec3};

use crate::skeleton::*;
use crate::solve::SolvedPose;

const GAITS: [&str; 4] = ["walk", "run", "walk-left", "walk-right"];
const LOOPS_ON_THE_SPOT: [&str; 10] =
    ["idle", "arms-crossed", "hand-on-hip", "talk", "explain", "insist", "sit", "think", "laugh", "sword-ready"];
/// The height, in metres, below which a point of the sole is on the ground.
const TOUCHING: f32 = 0.001;

static CLIPS: LazyLock<HashMap<&str, Vec<SolvedPose>>> = LazyLock::new(|| {
    crate::clips::all().into_iter().map(|(name, poses)| (name, poses.iter().map(SolvedPose::new).collect())).collect()
});

/// The heel, the ball and the tip of the toes.
fn sole(frame: &SolvedPose, side: Side) -> [Vec3; 3] {
    let foot = frame.world(LimbBone::Foot.on(side));
    let toes = frame.world(LimbBone::Toes.on(side));
    [
        foot.position + foot.rotation * (HEEL - ANKLE),
        toes.position - toes.rotation * TOE_JOINT,
        toes.position + toes.rotation * (Vec3::Z * 0.06 - TOE_JOINT),
    ]
}

/// How a bone turns from one frame to another, as an axis scaled by degrees.
fn turn(from: &SolvedPose, to: &SolvedPose, bone: usize) -> Vec3 {
    let turn = from.rotations[bone].inverse() * to.rotations[bone];
    (turn * turn.w.signum()).to_scaled_axis().map(f32::to_degrees)
}

fn assert_alike(name: &str, a: &SolvedPose, b: &SolvedPose, yaw: f32) {
    let heading = Quat::from_rotation_y(yaw.to_radians());
    for bone in 0..BONE_COUNT {
        let apart = (a.world(bone).position - a.hips.with_y(0.0))
            .distance(heading * (b.world(bone).position - b.hips.with_y(0.0)));
        assert!(apart < 0.0005, "{name}: {} is {apart} m off", BONES[bone].name);
    }
}

#[test]
fn loops_close_with_no_pop() {
    for name in LOOPS_ON_THE_SPOT.into_iter().chain(GAITS) {
        let frames = &CLIPS[name];
        let last = CLIPS[name].len() - 1;
        assert_alike(name, &frames[last], &frames[0], 0.0);
        for bone in 0..BONE_COUNT {
            let speeds: Vec<Vec3> = frames.windows(2).map(|pair| turn(&pair[0], &pair[1], bone)).collect();
            let sharpest = speeds.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max);
            let seam = speeds[last - 1].distance(speeds[0]);
            assert!(seam <= 1.3 * sharpest + 0.05, "{name}: {} jerks by {seam}° at the seam", BONES[bone].name);
        }
    }
}

#[test]
fn planted_feet_neither_slide_nor_sink() {
    for (name, frames) in CLIPS.iter() {
        for (side, point) in SIDES.into_iter().flat_map(|side| [0, 1, 2].map(|point| (side, point))) {
            let mut planted: Option<Vec3> = None;
            for (key, frame) in frames.iter().enumerate() {
                let now = sole(frame, side)[point];
                assert!(now.y > -TOUCHING, "{name}: a foot is at {} m at key {key}", now.y);
                planted = (now.y < TOUCHING).then(|| planted.unwrap_or(now));
                let slide = planted.map_or(0.0, |planted| (now - planted).with_y(0.0).length());
                assert!(slide < 0.002, "{name}: a foot has slid {slide} m at key {key}");
            }
        }
    }
}

#[test]
fn gaits_land_left_at_the_start_and_right_halfway() {
    for name in GAITS {
        let frames = &CLIPS[name];
        let period = CLIPS[name].len() - 1;
        let is_down = |key: usize, side| sole(&frames[key % period], side).iter().any(|point| point.y < TOUCHING);
        for (side, landing) in [(LEFT, period), (RIGHT, period / 2)] {
            assert!(is_down(landing, side) && !is_down(landing - 1, side), "{name}");
        }
    }
    assert!(["walk-left", "walk-right"].iter().all(|name| CLIPS[name].len() == CLIPS["walk"].len()));
}

#[test]
fn gaits_travel_evenly_their_own_way() {
    for (name, direction) in GAITS.into_iter().zip([Vec3::Z, Vec3::Z, Vec3::X, Vec3::NEG_X]) {
        let frames = &CLIPS[name];
        let period = CLIPS[name].len() - 1;
        let stride = frames[period].hips - frames[0].hips;
        assert!(stride.normalize().distance(direction) < 1e-3, "{name}");
        for pair in frames.windows(2) {
            let pace = (pair[1].hips - pair[0].hips).dot(direction) * period as f32 / stride.length();
            assert!((0.5..1.5).contains(&pace), "{name}: {pace} of the mean speed");
        }
    }
}

#[test]
fn one_shots_join_their_neighbours() {
    let assert_joins = |name: &str, before: &str, after: &str, yaw: f32| {
        let frames = &CLIPS[name];
        assert_alike(name, &frames[0], &CLIPS[before][0], 0.0);
        assert_alike(name, &frames[frames.len() - 1], &CLIPS[after][0], yaw);
    };
    for gesture in ["nod", "shake-head", "bow", "wave", "point", "shrug", "startled", "cheer", "hit"] {
        assert_joins(gesture, "idle", "idle", 0.0);
    }
    for action in ["punch", "slap", "kick", "slash", "block", "hit-face", "hit-body"] {
        assert_joins(action, "idle", "idle", 0.0);
    }
    assert_joins("sword-swing", "sword-ready", "sword-ready", 0.0);
    assert_joins("sit-down", "idle", "sit", 0.0);
    assert_joins("stand-up", "sit", "idle", 0.0);
    assert_joins("turn-left", "idle", "idle", 90.0);
    assert_joins("turn-right", "idle", "idle", -90.0);
}

#[test]
fn a_fall_goes_from_standing_to_lying_on_the_ground() {
    let frames = &CLIPS["fall"];
    assert_alike("fall", &frames[0], &CLIPS["idle"][0], 0.0);
    for (index, bone) in BONES.iter().enumerate() {
        assert!(frames.iter().all(|frame| frame.world(index).position.y > 0.0), "{} is buried", bone.name);
        assert!(frames[frames.len() - 1].world(index).position.y < 0.4, "{} is in the air", bone.name);
    }
}
