//! Look-at.

use glam::{Affine3A, Quat, Vec3};
use koma_core::document::{Group, MotionClip, Target, Value};
use koma_core::frame::Figure;
use koma_core::model::Bone;
use koma_core::motion::Controller;
use serde_json::json;

use super::SceneFixture;
use crate::support::gltf::Gltf;
use crate::support::humanoid::{EYES, Humanoid, assert_near, degrees, gap, heading, rotation, run};

/// A target so far off that where the eyes are does not matter.
fn towards(yaw: f32, pitch: f32) -> Option<Vec3> {
    Some(EYES + degrees(Vec3::Y, yaw) * degrees(Vec3::X, pitch) * Vec3::Z * 1000.0)
}

fn watcher(body: &Humanoid, stance: &[(Bone, &[Quat])]) -> Controller {
    let mut controller = body.controller();
    controller.play(&Humanoid::vrma().clip(1.0, stance, &[]).file.model(), 0, &MotionClip::default());
    controller.gaze.softness = 0.0;
    controller.gaze.eyes = 1.0;
    controller
}

fn settled(mut controller: Controller, target: Option<Vec3>) -> Figure {
    controller.target = target;
    run(&mut controller, 0.1)
}

/// How far the head, the neck and the chest each turn.
fn turns_by_bone(figure: &Figure) -> [f32; 3] {
    let [head, neck, chest, spine] =
        [Bone::Head, Bone::Neck, Bone::Chest, Bone::Spine].map(|bone| heading(figure, bone).x);
    [head - neck, neck - chest, chest - spine]
}

#[test]
fn the_head_turns_to_its_limit_then_the_neck_then_the_chest() {
    let mut controller = watcher(&Humanoid::vrm(), &[]);
    for (yaw, wanted) in [(30.0, [30.0, 0.0, 0.0]), (70.0, [40.0, 20.0, 10.0]), (-120.0, [-40.0, -20.0, -15.0])] {
        assert_near(turns_by_bone(&settled(controller.clone(), towards(yaw, 0.0))), wanted, 0.01);
    }
    controller.gaze.softness = 1.0;
    assert_near(turns_by_bone(&settled(controller.clone(), towards(30.0, 0.0))), [16.0, 8.0, 6.0], 0.01);
    controller.gaze.softness = 0.0;
    controller.gaze.weight = 0.5;
    assert_near(turns_by_bone(&settled(controller, towards(70.0, 0.0))), [35.0, 0.0, 0.0], 0.01);
}

#[test]
fn an_oblique_stance_aims_true_and_its_limits_follow_the_shoulders() {
    let mut controller =
        watcher(&Humanoid::vrm(), &[(Bone::Hips, &[degrees(Vec3::Y, 45.0)]), (Bone::Head, &[degrees(Vec3::Y, -45.0)])]);
    for (yaw, reached) in [(0.0, 0.0), (20.0, 20.0), (110.0, 110.0), (150.0, 120.0), (-60.0, -30.0)] {
        assert_near(heading(&settled(controller.clone(), towards(yaw, 0.0)), Bone::Head), [reached, 0.0, 0.0], 0.02);
    }
    controller.placement = Affine3A::from_rotation_y(-1.5);
    assert_near(heading(&settled(controller, towards(-60.0, 0.0)), Bone::Head), [-60.0, 0.0, 0.0], 0.02);
}

#[test]
fn a_chin_that_is_up_or_down_keeps_its_offset_and_the_head_never_rolls() {
    for (attitude, chin) in [(0.0, 0.0), (-12.0, 0.0), (10.0, 0.0), (0.0, 8.0)] {
        let mut controller = watcher(&Humanoid::vrm(), &[(Bone::Head, &[degrees(Vec3::X, attitude)])]);
        controller.gaze.chin = chin;
        assert_near(
            heading(&settled(controller, towards(65.0, -20.0)), Bone::Head),
            [65.0, attitude - chin - 20.0, 0.0],
            0.02,
        );
    }
}

#[test]
fn a_shake_of_the_head_shows_through_a_gaze() {
    let shake = [0.0, 20.0, 0.0, -20.0, 0.0, 20.0, 0.0, -20.0, 0.0].map(|angle| degrees(Vec3::Y, angle));
    let mut controller = watcher(&Humanoid::vrm(), &[(Bone::Head, &shake)]);
    controller.target = towards(30.0, 0.0);
    let yaws: Vec<f32> = (0..60).map(|_| heading(&run(&mut controller, 1.0 / 60.0), Bone::Head).x).collect();
    assert!(yaws.iter().any(|yaw| *yaw > 45.0) && yaws.iter().any(|yaw| *yaw < 15.0), "{yaws:?}");
}

#[test]
fn the_eyes_lead_and_the_head_follows_at_its_speed_without_overshooting() {
    let mut controller = watcher(&Humanoid::vrm(), &[]);
    controller.gaze.speed = 60.0;
    run(&mut controller, 0.1);
    controller.target = towards(50.0, 0.0);
    let figures: Vec<Figure> = (0..120).map(|_| run(&mut controller, 1.0 / 60.0)).collect();
    let yaws: Vec<f32> = figures.iter().map(|figure| heading(figure, Bone::Head).x).collect();
    assert!(yaws.windows(2).all(|pair| (-1e-3..1.001).contains(&(pair[1] - pair[0]))), "{yaws:?}");
    assert_near([yaws[29], yaws[119], heading(&figures[4], Bone::LeftEye).x - yaws[4]], [30.0, 50.0, 5.0], 0.01);
    controller.target = None;
    assert_near(heading(&run(&mut controller, 2.0), Bone::LeftEye), [0.0; 3], 1e-3);
}

#[test]
fn a_target_that_passes_behind_causes_no_flip() {
    let mut controller = watcher(&Humanoid::vrm(), &[]);
    for yaw in [100.0, 179.0, -179.0, 179.0, -150.0] {
        controller.target = towards(yaw, 0.0);
        assert_near(heading(&run(&mut controller, 0.5), Bone::Head), [75.0, 0.0, 0.0], 0.01);
    }
    controller.target = towards(-110.0, 0.0);
    assert_near(heading(&run(&mut controller, 2.0), Bone::Head), [-75.0, 0.0, 0.0], 0.01);
}

#[test]
fn a_target_in_the_head_or_not_a_number_turns_nothing() {
    let controller = watcher(&Humanoid::vrm(), &[]);
    for target in [EYES, EYES + Vec3::X * 0.02, Vec3::NAN, Vec3::INFINITY] {
        assert_eq!(gap(&settled(controller.clone(), Some(target)), &settled(controller.clone(), None)), 0.0);
    }
    assert_near(heading(&settled(controller, Some(EYES + Vec3::Y)), Bone::Head), [0.0, -35.0, 0.0], 0.01);
}

fn eyes_only(body: &Humanoid, target: Vec3) -> Figure {
    let mut controller = watcher(body, &[]);
    [controller.gaze.head, controller.gaze.neck, controller.gaze.chest, controller.gaze.tilt] = [0.0; 4];
    settled(controller, Some(EYES + target))
}

#[test]
fn eye_bones_follow_vrms_range_maps() {
    let mut body = Humanoid::vrm();
    let map = |input: f32, output: f32| json!({"inputMaxValue": input, "outputScale": output});
    body.file.root["extensions"]["VRMC_vrm"]["lookAt"] = json!({
        "type": "bone", "offsetFromHeadBone": [0.0, 0.1, 0.0], "rangeMapHorizontalOuter": map(90.0, 10.0),
        "rangeMapHorizontalInner": map(90.0, 6.0), "rangeMapVerticalUp": map(90.0, 10.0), "rangeMapVerticalDown": map(0.0, 4.0),
    });
    for (target, left, right) in [
        ([1.0, 0.0, 1.0], [5.0, 0.0, 0.0], [3.0, 0.0, 0.0]),
        ([0.0, 1.0, 1.0], [0.0, -5.0, 0.0], [0.0, -5.0, 0.0]),
        ([-1.0, -0.1, 1.0], [-3.0, 4.0, 0.0], [-5.0, 4.0, 0.0]),
    ] {
        let figure = eyes_only(&body, target.into());
        assert_near(heading(&figure, Bone::LeftEye), left, 1e-3);
        assert_near(heading(&figure, Bone::RightEye), right, 1e-3);
    }
}

#[test]
fn eyes_that_move_by_expression_use_the_outer_range() {
    let mut body = Humanoid::vrm();
    let corners = body.file.floats(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0], "VEC3");
    let node =
        body.file.place(json!({"attributes": {"POSITION": corners}, "targets": vec![json!({"POSITION": corners}); 3]}));
    let vrm = &mut body.file.root["extensions"]["VRMC_vrm"];
    vrm["lookAt"] = json!({"type": "expression", "rangeMapHorizontalOuter": {"outputScale": 0.8}, "rangeMapHorizontalInner": {"outputScale": 0.1}});
    for (index, name) in ["lookLeft", "lookRight", "lookUp"].into_iter().enumerate() {
        vrm["expressions"]["preset"][name] =
            json!({"morphTargetBinds": [{"node": node, "index": index, "weight": 1.0}]});
    }
    assert_near(Vec3::from_slice(&eyes_only(&body, Vec3::new(-1.0, 0.0, 1.0)).weights), [0.0, 0.4, 0.0], 1e-5);
    assert_near(Vec3::from_slice(&eyes_only(&body, Vec3::new(0.0, 1.0, 1.0)).weights), [0.0, 0.0, 0.5], 1e-5);
}

#[test]
fn a_vrm_animations_own_gaze_turns_the_eyes() {
    let mut motion = Humanoid::vrma();
    let node = motion.file.push("nodes", json!({}));
    motion.file.root["extensions"]["VRMC_vrm_animation"]["lookAt"] = json!({"node": node});
    motion.file.animate(node, "rotation", "VEC4", &[&(degrees(Vec3::Y, 45.0) * degrees(Vec3::X, -27.0)).to_array()]);
    let mut controller = Humanoid::vrm().controller();
    controller.play(&motion.file.model(), 0, &MotionClip::default());
    assert_near(heading(&run(&mut controller, 0.0), Bone::LeftEye), [5.0, -3.0, 0.0], 1e-3);
}

#[test]
fn a_cut_opens_already_looking_at_an_actor_the_camera_a_prop_or_a_point() {
    let mut fixture = SceneFixture::new(&[24, 24]);
    let [actor, other, prop] =
        [Humanoid::vrm().file, Humanoid::vrm().file, Gltf::triangle()].map(|file| fixture.cast(&file));
    for humanoid in [actor, other] {
        fixture.play(0, humanoid, &Humanoid::vrma().clip(1.0, &[], &[]).file, |_| {});
    }
    for (track, point) in [
        (Group::Place(other).track("position"), [2.0, 0.0, 2.0]),
        (Group::Place(prop).track("position"), [-2.5, 0.0, 2.0]),
        (Group::Camera.track("position"), [1.0, 2.5, 4.0]),
        (Group::Gaze(actor).track("point"), [-1.0, 1.0, 3.0]),
    ] {
        fixture.cut(0).set_value(&track, 0, Value::Vector(point.into()));
    }
    for (target, point) in [
        (Target::Actor(other), [2.0, 1.7, 2.0]),
        (Target::Actor(prop), [-2.0, 0.5, 2.0]),
        (Target::Camera, [1.0, 2.5, 4.0]),
        (Target::Point, [-1.0, 1.0, 3.0]),
        (Target::Actor(actor), [0.0, 1.7, 1.0]),
    ] {
        fixture.cut(1).set_value(&Group::Gaze(actor).track("target"), 0, Value::Target(target));
        assert_near(
            rotation(&fixture.figure_at(24), Bone::Head) * Vec3::Z,
            (Vec3::from(point) - EYES).normalize(),
            1e-3,
        );
    }
}
