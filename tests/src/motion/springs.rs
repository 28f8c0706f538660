//! Springs, wind and node constraints.

use glam::{Affine3A, Vec3};
use koma_authoring::prelude::*;
use koma_core::document::{Character, Group, MotionClip, Project, Spring, Target, Value};
use koma_core::frame::Figure;
use koma_core::model::Bone;
use koma_core::motion::{Controller, Rig};
use koma_core::play::Player;
use serde_json::{Value as Json, json};

use super::SceneFixture;
use crate::support::frame_at;
use crate::support::humanoid::{Humanoid, THIRTY, assert_near, degrees, gap, run};

fn with_hair(settings: Json) -> Humanoid {
    let mut body = Humanoid::vrm();
    let joints = body.add_hair().map(|node| {
        let mut joint = settings.clone();
        joint["node"] = node.into();
        joint
    });
    body.file.root["extensions"]["VRMC_springBone"] = json!({"springs": [{"joints": joints}]});
    body
}

fn node(figure: &Figure, name: &str) -> Affine3A {
    figure.world[figure.model.node_with_key(name).unwrap()]
}

/// The direction of the lock's first bone.
fn hair_direction(figure: &Figure) -> Vec3 {
    Vec3::from(node(figure, "Hair2").translation - node(figure, "Hair1").translation).normalize()
}

/// Two cuts of a dance, the second somewhere else.
fn dance() -> SceneFixture {
    let mut fixture = SceneFixture::new(&[40, 40]);
    let actor = fixture.cast(&with_hair(json!({"dragForce": 0.3, "stiffness": 0.6, "gravityPower": 0.3})).file);
    let twist = [0.0, 70.0, -70.0, 0.0].map(|angle| degrees(Vec3::Y, angle));
    fixture.play(0, actor, &Humanoid::vrma().clip(0.75, &[(Bone::Spine, &twist)], &[]).file, |_| {});
    fixture.cut(1).set_value(&Group::Place(actor).track("position"), 0, Value::Vector(Vec3::X * 5.0));
    fixture.cut(1).set_value(&Group::Gaze(actor).track("target"), 0, Value::Target(Target::Camera));
    fixture
}

#[test]
fn hair_at_a_frame_is_the_same_after_playing_seeking_and_seeking_back() {
    let fixture = dance();
    let played = fixture.player();
    let sought = fixture.player();
    let frames: Vec<_> = (0..80).map(|frame| frame_at(&played, frame)).collect();
    for frame in [63, 79, 12, 40, 39, 64, 63, 0] {
        assert!(
            [&played, &sought, &fixture.player()]
                .iter()
                .all(|player| frame_at(player, frame) == frames[frame as usize]),
            "{frame}"
        );
    }
    let stiff = played.pure_figure(&played.moment_at(12), fixture.project.scenes[0].actors[0].id).unwrap();
    assert!(gap(&stiff, &frames[12].shot.figures[0]) > 0.05);
}

#[test]
fn checkpoints_that_outlive_an_edit_change_no_frame() {
    let mut fixture = dance();
    let actor = fixture.project.scenes[0].actors[0].id;
    let mut player = fixture.player();
    for (cut, track, value) in [
        (0, Group::Light.track("heading"), Value::Number(3.0)),
        (0, Group::Camera.track("position"), Value::Vector(Vec3::splat(3.0))),
        (0, Group::Wind.track("strength"), Value::Number(2.0)),
        (1, Group::Pose(actor).track("neck"), Value::Vector(Vec3::X * 30.0)),
        (0, Group::Place(actor).track("rotation"), Value::Vector(Vec3::Y * 30.0)),
        (1, Group::Gaze(actor).track("weight"), Value::Number(0.4)),
    ] {
        let look = |player: &Player| [20, 60].map(|frame| frame_at(player, frame));
        look(&player);
        fixture.cut(cut).set_value(&track, 0, value);
        player = player.recompiled(&fixture.project, &fixture.project.scenes[0], &fixture.library);
        assert!(look(&player) == look(&fixture.player()), "{track:?}");
    }
}

#[test]
fn hair_is_settled_on_a_cuts_first_frame_whatever_came_before() {
    let mut fixture = dance();
    let actor = fixture.project.scenes[0].actors[0].id;
    fixture.cut(1).set_value(&Group::Gaze(actor).track("target"), 0, Value::Target(Target::Nothing));
    // It keeps still for a second and then bows, so that its loop has a leap in it.
    let bow = [0.0, 0.0, 80.0].map(|angle| degrees(Vec3::X, angle));
    fixture.play(1, actor, &Humanoid::vrma().clip(2.0, &[(Bone::Spine, &bow)], &[]).file, |_| {});
    assert_near(hair_direction(&fixture.figure_at(40)), Vec3::new(0.0, -0.3, -0.6).normalize(), 1e-3);
    assert!(gap(&fixture.figure_at(40), &fixture.figure_at(60)) < 1e-4);
}

#[test]
fn hair_goes_on_across_a_split_and_through_a_very_long_cut() {
    let mut fixture = dance();
    let whole = fixture.figure_at(20);
    let first = fixture.cut(0).id;
    fixture.project.scenes[0].split_cut(first, 20);
    assert!(gap(&whole, &fixture.figure_at(20)) < 2e-3);
    // The dance repeats every 18 frames, and a cut is settled afresh every 720.
    fixture.cut(0).length = 1_000_000;
    for frame in [721, 864_073] {
        assert!(gap(&fixture.figure_at(73), &fixture.figure_at(frame)) < 2e-3);
    }
}

#[test]
fn a_collider_holds_a_lock_out() {
    let mut body = with_hair(json!({"stiffness": 0.0, "gravityPower": 1.0, "hitRadius": 0.02}));
    let head = body.node(Bone::Head);
    let springs = &mut body.file.root["extensions"]["VRMC_springBone"];
    springs["colliders"] = json!([{"node": head, "shape": {"capsule": {"offset": [-1.0, -0.1, -0.12], "tail": [1.0, -0.1, -0.12], "radius": 0.08}}}]);
    springs["colliderGroups"] = json!([{"colliders": [0]}]);
    springs["springs"][0]["colliderGroups"] = json!([0]);
    let tail = Vec3::from(node(&run(&mut body.controller(), 1.0), "Hair2").translation);
    assert!((tail.with_x(0.0).distance(Vec3::new(0.0, 1.5, -0.12)) - 0.1).abs() < 5e-3, "{tail}");
}

#[test]
fn travel_swings_hair_unless_the_spring_has_a_centre() {
    for (center, swings) in [(Json::Null, true), (json!(0), false)] {
        let mut body = with_hair(json!({}));
        body.file.root["extensions"]["VRMC_springBone"]["springs"][0]["center"] = center;
        let mut controller = body.controller();
        run(&mut controller, 0.1);
        controller.placement = Affine3A::from_translation(Vec3::X * 0.1);
        assert_eq!(hair_direction(&run(&mut controller, 1.0 / 60.0)).x < -0.1, swings);
    }
}

#[test]
fn wind_blows_from_its_heading_and_the_look_does_not_depend_on_scale() {
    let blown = |scale: f32, sway: f32, distance: f32| {
        let mut controller = with_hair(json!({})).controller();
        controller.wind.strength = 0.6;
        controller.wind.heading = 90.0;
        controller.wind.gusts = 0.0;
        controller.placement = Affine3A::from_scale(Vec3::splat(scale));
        controller.acting.sway = sway;
        controller.distance = distance;
        hair_direction(&run(&mut controller, 0.2))
    };
    for scale in [1.0, 30.0] {
        assert_near(blown(scale, 1.0, 0.0), Vec3::new(-0.21, 0.0, -1.0).normalize(), 2e-3);
    }
    for still in [blown(1.0, 0.0, 0.0), blown(1.0, 1.0, 99.0)] {
        assert_near(still, Vec3::NEG_Z, 1e-6);
    }
}

#[test]
fn version_0_lists_roots_and_an_artist_can_add_springs_to_any_bone() {
    let mut body = Humanoid::vrm();
    let root = body.add_hair()[0];
    let spring = Spring { bone: "Hair1".into(), stiffness: 0.5, gravity: 0.5, ..Spring::default() };
    let mut character = Character::default();
    character.springs.push(spring);
    let added = Rig::of_character(&Project::default(), &character, &body.file.model());

    let bones: Vec<Json> =
        body.bones.iter().enumerate().map(|(node, bone)| json!({"bone": bone.name(), "node": node})).collect();
    let group = json!({"stiffiness": 0.5, "gravityPower": 0.5, "gravityDir": {"x": 0, "y": -1, "z": 0}, "center": -1, "bones": [root, -1]});
    body.file.root["extensions"] =
        json!({"VRM": {"humanoid": {"humanBones": bones}, "secondaryAnimation": {"boneGroups": [group]}}});
    assert_eq!(body.file.model().spring_count(), 3);
    for (rig, back) in [(added, -1.0), (Rig::new(&body.file.model()), 1.0)] {
        let mut controller = Controller::new(rig, THIRTY);
        controller.play(&Humanoid::vrma().clip(1.0, &[], &[]).file.model(), 0, &MotionClip::default());
        let figure = run(&mut controller, 0.5);
        assert_near(hair_direction(&figure), Vec3::new(0.0, -1.0, back).normalize(), 2e-3);
        // The last bone has a tail added, so it hangs more steeply than its parent.
        assert!(node(&figure, "Hair3").matrix3.z_axis.y > node(&figure, "Hair2").matrix3.z_axis.y + 0.01);
    }
}

#[test]
fn bones_of_no_length_and_absurd_settings_give_no_nan() {
    for (settings, offset) in
        [(json!({}), 0.0), (json!({"stiffness": 1e38, "gravityPower": 1e38, "dragForce": -5.0}), 0.1)]
    {
        let mut body = with_hair(settings);
        for node in body.file.root["nodes"].as_array_mut().unwrap().iter_mut().skip(1) {
            node["translation"] = json!([0.0, offset, 0.0]);
        }
        let mut controller = body.controller();
        controller.target = Some(Vec3::ONE);
        controller.wind.strength = 4.0;
        assert!(run(&mut controller, 0.3).world.iter().all(|node| node.is_finite()));
    }
}

#[test]
fn roll_aim_and_rotation_constraints_follow_their_source_in_order() {
    let mut body = Humanoid::vrm();
    let hand = body.node(Bone::LeftHand);
    let turn = degrees(Vec3::Z, 50.0) * degrees(Vec3::X, 80.0);
    let first = body.bones.len();
    for (name, constraint) in [
        ("copy of copy", json!({"rotation": {"source": first + 1, "weight": 0.5}})),
        ("copy", json!({"rotation": {"source": hand}})),
        ("roll", json!({"roll": {"source": hand, "rollAxis": "X", "weight": 0.5}})),
        ("aim", json!({"aim": {"source": hand, "aimAxis": "NegativeZ"}})),
        ("loop", json!({"rotation": {"source": first + 4}})),
    ] {
        body.file
            .push("nodes", json!({"name": name, "extensions": {"VRMC_node_constraint": {"constraint": constraint}}}));
    }
    let mut controller = body.controller();
    controller.play(
        &Humanoid::vrma().clip(1.0, &[(Bone::LeftHand, &[turn])], &[]).file.model(),
        0,
        &MotionClip::default(),
    );
    let figure = run(&mut controller, 0.0);
    for (name, wanted) in
        [("copy", turn), ("copy of copy", glam::Quat::IDENTITY.slerp(turn, 0.5)), ("roll", degrees(Vec3::X, 40.0))]
    {
        assert_near(node(&figure, name).transform_vector3(Vec3::ONE), wanted * Vec3::ONE, 1e-5);
    }
    assert_near(node(&figure, "aim").transform_vector3(Vec3::NEG_Z), Vec3::new(0.71, 1.45, 0.0).normalize(), 1e-5);
    crate::support::assert_mentions(crate::support::lines_of(&figure.model.warnings), &["depend on one another"]);
}

#[test]
fn a_gale_lifts_what_hangs_and_only_bends_what_stands() {
    for (up, pull) in [(-1.0, 1.4), (1.0, 0.25)] {
        let mut body = with_hair(json!({}));
        let nodes = body.file.root["nodes"].as_array_mut().unwrap().iter_mut();
        for node in nodes.filter(|node| node["name"] == "Hair2") {
            node["translation"] = json!([0.0, 0.1 * up, 0.0]);
        }
        let mut controller = body.controller();
        controller.wind.strength = 4.0;
        controller.wind.heading = 90.0;
        controller.wind.gusts = 0.0;
        assert_near(hair_direction(&run(&mut controller, 0.2)), Vec3::new(-pull, up, 0.0).normalize(), 2e-3);
    }
}
