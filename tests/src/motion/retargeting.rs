//! Motion from files that are not VRM animations: rest poses aligned, travel scaled, feet grounded.

use glam::{Affine3A, Quat, Vec3};
use koma_core::animation::Sample;
use koma_core::base::Loaded;
use koma_core::frame::Figure;
use koma_core::model::{Bone, Model, Side};
use serde_json::json;

use crate::corpus::read;
use crate::support::humanoid::{Humanoid, assert_near, degrees, heading, position, rotation};
use crate::support::shared;

const LIMBS: [[Bone; 2]; 4] = [
    [Bone::LeftUpperArm, Bone::LeftLowerArm],
    [Bone::LeftLowerArm, Bone::LeftHand],
    [Bone::LeftUpperLeg, Bone::LeftLowerLeg],
    [Bone::LeftLowerLeg, Bone::LeftFoot],
];

fn posed(target: &Loaded<Model>, source: &Model, clip: usize, seconds: f32) -> Figure {
    Figure::new(target, Sample::of_clip(target, source, &source.clips[clip], seconds), Affine3A::IDENTITY)
}

fn limbs(figure: &Figure) -> Vec<Vec3> {
    let limb = |side: Side| {
        LIMBS.map(|[from, to]| (position(figure, to.on(side)) - position(figure, from.on(side))).normalize())
    };
    Side::BOTH.map(limb).concat()
}

/// Arms down in an A, and legs splayed.
fn slack(size: f32) -> Humanoid {
    let mut body = Humanoid::new(size);
    for (side, sign) in [(Side::Left, 1.0), (Side::Right, -1.0)] {
        body.set(Bone::LeftUpperArm.on(side), "rotation", json!(degrees(Vec3::Z, -45.0 * sign)));
        body.set(Bone::LeftUpperLeg.on(side), "rotation", json!(degrees(Vec3::Z, 20.0 * sign)));
    }
    body
}

#[test]
fn limbs_point_as_the_sources_do_whichever_of_the_two_rests_in_a_t() {
    let keys = [Quat::IDENTITY, Quat::from_scaled_axis(Vec3::new(0.9, -0.4, 0.6))];
    let turns =
        [Bone::Chest, Bone::LeftUpperArm, Bone::RightLowerArm, Bone::RightUpperLeg].map(|bone| (bone, &keys[..]));
    for (source, target) in
        [(slack(100.0), Humanoid::vrm()), (Humanoid::new(1.0), slack(0.5)), (Humanoid::vrma(), slack(0.5))]
    {
        let source = source.clip(1.0, &turns, &[]).file.model();
        let target = target.file.model();
        for seconds in [0.0, 1.0] {
            let [original, carried] = [&source, &target].map(|model| limbs(&posed(model, &source, 0, seconds)));
            for (original, carried) in original.into_iter().zip(carried) {
                assert_near(carried, original, 1e-4);
            }
        }
    }
}

#[test]
fn travel_and_jumps_are_scaled_by_leg_length_and_feet_land_on_the_ground() {
    // In centimetres, on a floor 30 up: standing, a jump of 40, and standing 200 further on.
    let hips = [[0.0, 130.0, 0.0], [0.0, 130.0, 50.0], [0.0, 170.0, 100.0], [0.0, 130.0, 150.0], [0.0, 130.0, 200.0]]
        .map(Vec3::from);
    let source = Humanoid::new(100.0).clip(4.0, &[], &hips).file.model();
    let target = Humanoid::new(0.5).file.model();
    for (seconds, ankle) in [(0.0, [0.05, 0.05, 0.0]), (2.0, [0.05, 0.25, 0.5]), (4.0, [0.05, 0.05, 1.0])] {
        assert_near(position(&posed(&target, &source, 0, seconds), Bone::LeftFoot), ankle, 1e-4);
    }
}

#[test]
fn a_capture_that_faces_away_or_has_z_for_up_starts_upright_and_facing_the_front() {
    let mut lying = Humanoid::new(1.0);
    lying.set(Bone::Hips, "rotation", json!(degrees(Vec3::X, 90.0)));
    let turned =
        Humanoid::new(1.0).clip(1.0, &[(Bone::Hips, &[degrees(Vec3::Y, 160.0), degrees(Vec3::Y, 190.0)])], &[]);
    for (source, yaw) in [(lying.clip(1.0, &[], &[]), 0.0), (turned, 30.0)] {
        let figure = posed(&Humanoid::vrm().file.model(), &source.file.model(), 0, 1.0);
        assert_near(heading(&figure, Bone::Head), [yaw, 0.0, 0.0], 0.01);
        assert_near(position(&figure, Bone::Hips), Vec3::Y, 1e-4);
    }
}

#[test]
fn empty_clips_and_bones_of_no_length_give_no_nan() {
    let mut stunted = Humanoid::new(1.0).clip(0.0, &[], &[]);
    for bone in [Bone::LeftLowerArm, Bone::LeftLowerLeg, Bone::LeftFoot] {
        stunted.set(bone, "translation", json!([0, 0, 0]));
    }
    let mut flattened = Humanoid::vrm().clip(1.0, &[], &[Vec3::ZERO]);
    flattened.set(Bone::Hips, "scale", json!([0, 0, 0]));
    let models = [stunted, flattened, Humanoid::vrma().clip(1.0, &[], &[Vec3::X])].map(|body| body.file.model());
    for (source, target) in models.iter().flat_map(|source| models.iter().map(move |target| (source, target))) {
        assert!(source.humanoid.is_some() && posed(target, source, 0, 0.5).world.iter().all(|node| node.is_finite()));
    }
}

#[test]
fn the_corpus_walks_runs_and_swings_with_no_flip_and_no_foot_in_the_ground() {
    let Some(corpus) = shared().map(|shared| shared.join("corpus")) else { return };
    let targets = ["vrm/Test-Kun.vrm", "vrm/Godette_vrm_v4.vrm"].map(|file| read(&corpus.join(file)));
    let mut checked = 0;
    for file in
        ["quaternius_ual/AnimationLibrary_Godot_Standard.gltf", "kaykit_Knight.glb", "cmu_01_01.bvh", "cmu_91_48.fbx"]
    {
        let source = read(&corpus.join("motion").join(file));
        let is_wanted = |name: &str| {
            source.clips.len() == 1
                || ["Walk", "Run", "Sprint", "Jog", "Sword_A", "1H_Melee"].iter().any(|word| name.contains(word))
        };
        for (index, clip) in source.clips.iter().enumerate().filter(|(_, clip)| is_wanted(&clip.name)) {
            for (target, seconds) in
                targets.iter().flat_map(|target| (0..4).map(move |step| (target, clip.duration * step as f32 / 4.0)))
            {
                let [[original, original_next], [now, next]] =
                    [&source, target].map(|model| [0.0, 0.03].map(|on| posed(model, &source, index, seconds + on)));
                for bone in LIMBS.as_flattened().iter().flat_map(|bone| Side::BOTH.map(|side| bone.on(side))) {
                    let [in_source, in_target] = [(&original, &original_next), (&now, &next)]
                        .map(|(a, b)| rotation(a, bone).angle_between(rotation(b, bone)));
                    assert!((in_source - in_target).abs() < 0.02, "{} at {seconds}: {bone:?}", clip.name);
                }
                let lowest = target.exact_bounds(&now.world, &now.weights).unwrap().min.y;
                assert!(lowest > -0.012, "{} at {seconds} on {}: {lowest}", clip.name, target.name);
                checked += 1;
            }
        }
    }
    assert!(checked > 150);
}

#[test]
fn a_large_head_stays_out_of_the_ground_in_a_roll() {
    let Some(corpus) = shared().map(|shared| shared.join("corpus")) else { return };
    let [source, target] = ["motion/quaternius_ual/AnimationLibrary_Godot_Standard.gltf", "vrm/Godette_vrm_v4.vrm"]
        .map(|file| read(&corpus.join(file)));
    let roll = source.clips.iter().position(|clip| clip.name == "Roll_RM").unwrap();
    for step in 0..12 {
        let head = target.head_bounds(&posed(&target, &source, roll, 0.1 * step as f32).world).unwrap();
        assert!(head.min.y > -0.11 * head.size().y, "{step}: {head:?}");
    }
}
