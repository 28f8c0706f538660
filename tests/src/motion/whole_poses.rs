//! Whole poses: copied between bodies, mirrored, and ended.

use glam::Vec3;
use koma_authoring::direct;
use koma_authoring::prelude::*;
use koma_core::animation::BodyPose;
use koma_core::document::{Actor, AssetPath, Group, HandShape, Id, MotionClip, MotionSource, Track, Turns, Value};
use koma_core::frame::Figure;
use koma_core::model::{Bone, Side};
use serde_json::json;

use super::SceneFixture;
use crate::support::humanoid::{Humanoid, assert_near, gap, position};

const SEGMENTS: [[Bone; 2]; 4] = [
    [Bone::LeftUpperArm, Bone::LeftLowerArm],
    [Bone::LeftLowerArm, Bone::LeftHand],
    [Bone::LeftUpperLeg, Bone::LeftLowerLeg],
    [Bone::LeftLowerLeg, Bone::LeftFoot],
];

/// Adds an actor at the origin, who plays a built-in motion.
fn cast(fixture: &mut SceneFixture, model: AssetPath, motion: &str) -> Id<Actor> {
    let character = fixture.project.import_character(&model, "Actor");
    fixture.library.load_untried(&fixture.project);
    let before = fixture.cut(0).clone();
    let scene = fixture.project.scenes[0].id;
    let actor = direct::add_actor(&mut fixture.project, scene, character, "Actor", &fixture.library).unwrap();
    let clip = MotionClip { source: MotionSource::Builtin(motion.into()), ..MotionClip::default() };
    let cut = before.id;
    *fixture.cut(0) = before;
    fixture.project.scenes[0].add_clip(cut, actor, clip);
    fixture.library.load_untried(&fixture.project);
    actor
}

fn figure(fixture: &SceneFixture, actor: Id<Actor>, frame: i64) -> Figure {
    let player = fixture.player();
    player.pure_figure(&player.moment_at(frame), actor).unwrap()
}

fn pose(fixture: &SceneFixture, actor: Id<Actor>, frame: i64) -> BodyPose {
    let player = fixture.player();
    player.posed_body(&player.moment_at(frame), actor).unwrap().pose()
}

fn give(fixture: &mut SceneFixture, actor: Id<Actor>, frame: i32, pose: &BodyPose) {
    let player = fixture.player();
    let moment = player.moment_at(frame.into());
    let turns = player.posed_body(&moment, actor).unwrap().turns_for(pose);
    fixture.cut(0).set_pose(actor, frame, &player.state(&moment).actor(actor), turns, pose.hand_shapes);
}

fn turn(fixture: &mut SceneFixture, actor: Id<Actor>, key: &str, degrees: [f32; 3]) {
    fixture.cut(0).set_value(&Group::Pose(actor).track(key), 0, Value::Vector(degrees.into()));
}

fn make_a_fist(fixture: &mut SceneFixture, actor: Id<Actor>) {
    fixture.cut(0).set_value(&Group::Acting(actor).track("left_hand"), 0, Value::Choice(HandShape::Fist as usize));
}

/// The most degrees by which a limb of one figure points another way than the other's, or than its mirror image's.
fn limb_miss(source: &Figure, target: &Figure, is_mirrored: bool) -> f32 {
    let mut worst: f32 = 0.0;
    for segment in SEGMENTS {
        for [side, other] in [[Side::Left, Side::Right], [Side::Right, Side::Left]] {
            let along = |figure, side| position(figure, segment[1].on(side)) - position(figure, segment[0].on(side));
            let wanted =
                if is_mirrored { along(source, other) * Vec3::new(-1.0, 1.0, 1.0) } else { along(source, side) };
            worst = worst.max(wanted.angle_between(along(target, side)).to_degrees());
        }
    }
    worst
}

fn assert_takes_a_pose(model: AssetPath, tolerance: f32) {
    for (motion, is_mirrored) in [("hand-on-hip", false), ("hand-on-hip", true), ("sword-ready", true)] {
        let mut fixture = SceneFixture::new(&[48]);
        let source = cast(&mut fixture, AssetPath::Builtin("hina".into()), motion);
        let target = cast(&mut fixture, model.clone(), "talk");
        turn(&mut fixture, source, "leftUpperArm", [10.0, -30.0, 70.0]);
        turn(&mut fixture, source, Turns::SHIFT.name, [6.0, -15.0, 0.0]);
        turn(&mut fixture, target, "rightUpperArm", [0.0, 40.0, 0.0]);
        let wanted = figure(&fixture, source, 30);
        assert!(limb_miss(&wanted, &figure(&fixture, target, 12), is_mirrored) > 30.0);
        let copied = pose(&fixture, source, 30);
        give(&mut fixture, target, 12, &if is_mirrored { copied.mirrored() } else { copied });
        let miss = limb_miss(&wanted, &figure(&fixture, target, 12), is_mirrored);
        println!("{model:?} {motion} {is_mirrored}: {miss}");
        assert!(miss < tolerance, "{model:?} misses {motion} by {miss} degrees");
    }
}

#[test]
fn a_pose_is_pasted_plain_or_mirrored_over_another_motion_on_any_of_the_cast() {
    for name in ["hina", "ren", "mio"] {
        assert_takes_a_pose(AssetPath::Builtin(name.into()), 5.0);
    }
}

#[test]
fn a_pose_is_pasted_on_other_peoples_characters() {
    let Some(shared) = crate::support::shared() else { return };
    for name in ["Test-Kun.vrm", "Godette_vrm_v4.vrm"] {
        assert_takes_a_pose(AssetPath::File(shared.join("corpus/vrm").join(name)), 8.0);
    }
}

#[test]
fn a_flip_takes_hands_and_extra_bones_across_and_a_second_one_leaves_nothing_else_posed() {
    let mut body = Humanoid::vrm();
    for (name, x) in [("ear.L", 0.1), ("ear.R", -0.1)] {
        body.add(body.node(Bone::Head), json!({"name": name, "translation": [x, 0.1, 0.0]}));
    }
    let mut fixture = SceneFixture::new(&[24]);
    let actor = fixture.cast(&body.file);
    turn(&mut fixture, actor, "ear.L", [10.0, 20.0, 30.0]);
    turn(&mut fixture, actor, "leftLowerArm", [0.0, -80.0, 0.0]);
    make_a_fist(&mut fixture, actor);
    let state = |fixture: &SceneFixture| fixture.player().state_of(Some(actor), 0).actor(actor);
    let flip = |fixture: &mut SceneFixture| give(fixture, actor, 0, &pose(fixture, actor, 0).mirrored());
    let opening = figure(&fixture, actor, 0);

    flip(&mut fixture);
    let flipped = state(&fixture);
    assert!(limb_miss(&opening, &figure(&fixture, actor, 0), true) < 1.0);
    assert_near(flipped.pose["ear.R"], [10.0, -20.0, -30.0], 0.01);
    assert_eq!(flipped.pose["ear.L"], Vec3::ZERO);
    assert_eq!([flipped.acting.left_hand, flipped.acting.right_hand], [HandShape::Motion, HandShape::Fist]);

    flip(&mut fixture);
    assert!(gap(&opening, &figure(&fixture, actor, 0)) < 0.005);

    let both_left = pose(&fixture, actor, 0).symmetrical(Side::Left);
    give(&mut fixture, actor, 0, &both_left);
    let both = state(&fixture);
    assert_near(both.pose["ear.L"] + both.pose["ear.R"], [20.0, 0.0, 0.0], 0.01);
    assert_eq!([both.acting.left_hand, both.acting.right_hand], [HandShape::Fist; 2]);
}

/// An actor whose arm is raised and whose fist is closed in the first of three cuts.
fn posed_in_the_first_cut() -> (SceneFixture, Id<Actor>) {
    let mut fixture = SceneFixture::new(&[24, 24, 24]);
    let actor = fixture.cast(&Humanoid::vrm().file);
    turn(&mut fixture, actor, "leftUpperArm", [0.0, 0.0, 80.0]);
    make_a_fist(&mut fixture, actor);
    (fixture, actor)
}

/// The arm's degrees, and whether the fist is closed, on every frame.
fn film(fixture: &SceneFixture, actor: Id<Actor>) -> Vec<(f32, bool)> {
    let player = fixture.player();
    let states = (0..player.length()).map(|frame| player.state_of(Some(actor), frame).actor(actor));
    let arm = |pose: Option<&Vec3>| pose.map_or(0.0, |turn| turn.z.round());
    states.map(|state| (arm(state.pose.get("leftUpperArm")), state.acting.left_hand == HandShape::Fist)).collect()
}

#[test]
fn a_pose_that_is_kept_to_its_cut_ends_there_through_a_split_and_a_join() {
    let (mut fixture, actor) = posed_in_the_first_cut();
    assert_eq!(film(&fixture, actor), [(80.0, true); 72]);
    fixture.cut(0).keep_pose_to_cut(actor, true);
    let kept = film(&fixture, actor);
    assert_eq!(kept, [[(80.0, true); 24], [(0.0, false); 24], [(0.0, false); 24]].concat());

    let first = fixture.cut(0).id;
    fixture.project.scenes[0].split_cut(first, 10).unwrap();
    assert_eq!(film(&fixture, actor), kept);
    for _ in 0..2 {
        let player = fixture.player();
        fixture.project.scenes[0].join_cuts(first, &player).unwrap();
        assert_eq!(film(&fixture, actor), kept);
    }
}

#[test]
fn ending_a_pose_leaves_what_came_before_and_never_replaces_a_key() {
    let end = |fixture: &mut SceneFixture, actor, frame: i32| {
        let state = fixture.player().state_of(Some(actor), frame.into()).actor(actor);
        fixture.cut(0).end_pose(actor, frame, 6, &state)
    };
    let keyed = |keys: &[(i32, f32)]| {
        let (mut fixture, actor) = posed_in_the_first_cut();
        for &(frame, degrees) in keys {
            fixture.cut(0).key_value(
                &Group::Pose(actor).track("leftUpperArm"),
                frame,
                Value::Vector(Vec3::Z * degrees),
            );
        }
        (fixture, actor)
    };
    // The keys, the playhead, the last frame that is as it was, and the frame on which the pose is gone.
    for (keys, frame, kept, gone) in [
        (&[][..], 12, 6, 12),
        (&[(0, 20.0), (10, 80.0)], 12, 10, 12),
        (&[(0, 20.0), (10, 80.0)], 10, 10, 16),
        (&[(0, 20.0), (23, 80.0)], 23, 23, 24),
    ] {
        let (mut fixture, actor) = keyed(keys);
        let before = film(&fixture, actor);
        assert_eq!(end(&mut fixture, actor, frame), gone as i32);
        let after = film(&fixture, actor);
        assert_eq!(after[..=kept], before[..=kept]);
        assert!(after[kept + 1..gone].iter().all(|(degrees, _)| (1.0..80.0).contains(degrees)), "{after:?}");
        assert!(after[gone..].iter().all(|shown| *shown == (0.0, false)), "{after:?}");
    }
    let (mut fixture, actor) = keyed(&[]);
    end(&mut fixture, actor, 0);
    assert_eq!(fixture.cut(0).actors[&actor].pose.0["leftUpperArm"], Track::Fixed(Vec3::ZERO));
}
