//! People, props and crowds stand on what is under them.

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::document::{Crowd, Group, MotionSource, SetLayout, SetMark, SetNode, Solidity, Value};
use koma_core::frame::Figure;
use koma_core::geometry::{Blocking, BodySize, Owner, set_marks};
use koma_core::model::Bone;
use serde_json::json;

use super::house::{BALCONY, Boxes, slope};
use super::{Staged, assert_faces, assert_near, bone, figure, position};
use crate::support::frame_at;

/// For the left foot and the right, how far its lowest vertex is above the ground.
fn gaps(figure: &Figure, ground: impl Fn(Vec3) -> f32) -> [f32; 2] {
    let points = figure.points();
    let feet = [Bone::LeftFoot, Bone::RightFoot].map(|foot| bone(figure, foot));
    [0, 1].map(|side| {
        let is_of_foot = |point: &Vec3| {
            point.distance(feet[side]) < 0.25 && point.distance(feet[side]) < point.distance(feet[1 - side])
        };
        points
            .iter()
            .map(|point| point.position)
            .filter(is_of_foot)
            .map(|point| point.y - ground(point))
            .fold(f32::MAX, f32::min)
    })
}

#[test]
fn the_ground_is_the_one_within_a_step_and_not_the_lowest_or_the_highest() {
    let mut staged = Staged::in_house();
    let under = staged.add("hina", vec3(0.0, 0.2, -4.0), 0.0);
    let over = staged.add("ren", vec3(0.0, BALCONY - 0.3, -4.0), 0.0);
    let flying = staged.add("mio", vec3(0.0, 1.0, 0.0), 0.0);
    let heights = |staged: &Staged| [under, over, flying].map(|actor| position(&staged.player(), 0, actor).y);
    assert_near(heights(&staged).into(), vec3(0.0, BALCONY, 1.0), 1e-4);

    staged.set(0, Group::Place(under), "grounded", Value::Flag(false));
    assert_eq!(heights(&staged)[0], 0.2);
    staged.project.scenes[0].solid = false;
    assert_eq!(heights(&staged), [0.2, BALCONY - 0.3, 1.0]);
}

#[test]
fn both_feet_rest_on_a_slope_from_every_side_and_on_two_steps() {
    for (model, heading) in [("hina", 0.0), ("ren", 90.0), ("mio", 200.0), ("ren", -60.0)] {
        let mut staged = Staged::in_model(&slope());
        let actor = staged.add(model, vec3(3.0, 1.2, 0.0), heading);
        let gaps = gaps(&figure(&staged.player(), 0, actor), |point| point.x / 3.0);
        assert!(gaps.iter().all(|gap| gap.abs() < 0.015), "{model} at {heading}: {gaps:?}");
    }
    // Side on, across the edge between the second step and the third.
    let mut staged = Staged::in_house();
    let actor = staged.add("ren", vec3(-4.4, 0.4, 0.34), 90.0);
    let figure = figure(&staged.player(), 0, actor);
    let soles = gaps(&figure, |_| 0.0);
    assert!((soles[0] - 0.54).abs() < 0.015 && (soles[1] - 0.36).abs() < 0.015, "{soles:?}");
}

#[test]
fn keys_and_travel_follow_the_ground_into_the_next_cut_and_a_jump_leaves_it() {
    let mut staged = Staged::in_model(&slope());
    let glider = staged.add("hina", Vec3::ZERO, 0.0);
    staged.key_positions(glider, &[(0, vec3(-1.0, 0.0, 3.0)), (60, vec3(6.0, 0.0, 3.0))]);
    let hopper = staged.add("mio", Vec3::ZERO, 0.0);
    staged.key_positions(hopper, &[(0, vec3(-3.0, 0.1, 0.0)), (6, vec3(-3.0, 0.3, 0.0)), (12, vec3(-3.0, 0.1, 0.0))]);
    let walker = staged.add("ren", vec3(0.5, 0.0, -3.0), 90.0);
    let scene = &mut staged.project.scenes[0];
    let first = scene.cuts[0].id;
    scene.start_motion(first, walker, 0, MotionSource::Builtin("walk".into())).unwrap();
    scene.insert_cut(1);

    let player = staged.player();
    for frame in 0..player.length() {
        for actor in [glider, walker] {
            let feet = position(&player, frame, actor);
            assert!((feet.y - feet.x.max(0.0) / 3.0).abs() < 0.08, "{feet} on frame {frame}");
        }
    }
    assert_near(position(&player, 100, glider), vec3(6.0, 2.0, 3.0), 1e-3);
    assert!(position(&player, 100, walker).y > 1.0);
    assert_near([0, 6, 12].map(|frame| position(&player, frame, hopper).y).into(), vec3(0.0, 0.2, 0.0), 1e-4);
}

#[test]
fn a_prop_rests_on_the_ground_or_on_another_and_people_do_not_stand_on_stools() {
    let mut staged = Staged::in_model(&slope());
    let table = staged.add("table", vec3(-3.0, 0.25, 0.0), 0.0);
    let top = figure(&staged.player(), 0, table).bounds().max.y;
    let mug = staged.add("mug", vec3(-3.0, top + 0.2, 0.1), 0.0);
    let stool = staged.add("stool", vec3(-6.0, 0.0, 0.0), 0.0);
    staged.set(0, Group::Place(stool), "scale", Value::Number(0.6));
    let person = staged.add("hina", vec3(-6.0, 0.0, 0.0), 0.0);
    let player = staged.player();
    assert_eq!([table, person].map(|actor| position(&player, 0, actor).y), [0.0, 0.0]);
    assert!((figure(&player, 0, mug).bounds().min.y - top).abs() < 0.005);
}

#[test]
fn a_prop_that_is_put_inside_a_two_sided_table_top_rests_on_it() {
    let mut boxes = Boxes::new(1.0, Vec3::ZERO);
    boxes.add("Floor", [-3.0, -0.2, -3.0], [3.0, 0.0, 3.0]);
    boxes.add_with("Top", [-0.5, 0.64, -0.5], [0.5, 0.7, 0.5], json!({"doubleSided": true}));
    let mut staged = Staged::in_model(&boxes);
    let chest = staged.add("chest", vec3(0.0, 0.65, 0.0), 0.0);
    assert_near(position(&staged.player(), 0, chest), Vec3::Y * 0.7, 1e-3);
}

#[test]
fn a_crowd_stands_on_a_hillside() {
    let mut staged = Staged::in_model(&slope());
    let character = staged.project.import_character(&koma_core::document::AssetPath::Builtin("mio".into()), "Mio");
    let crowd =
        Crowd { count: 60, width: 10.0, depth: 6.0, characters: vec![character], most_models: 0, ..Crowd::default() };
    staged.project.scenes[0].add_crowd("Crowd", crowd, vec3(3.0, 1.0, 0.0)).unwrap();
    let frame = frame_at(&staged.player(), 0);
    let batch = &frame.shot.crowds[0];
    assert_eq!(batch.layout.members.len(), 60);
    for feet in batch.layout.members.iter().map(|member| batch.placement.transform_point3(member.position)) {
        assert!((feet.y - feet.x.max(0.0) / 3.0).abs() < 0.005, "{feet}");
    }
}

#[test]
fn a_crowd_keeps_out_of_the_scenery_and_only_those_in_its_way_move() {
    let members = |has_kiosk: bool| {
        let mut boxes = Boxes::new(1.0, Vec3::ZERO);
        boxes.add("Floor", [-9.0, -0.2, -9.0], [9.0, 0.0, 9.0]);
        if has_kiosk {
            boxes.add("Kiosk", [1.0, 0.0, -2.0], [4.0, 2.5, 2.0]);
            boxes.add("Counter", [-4.0, 0.0, -2.0], [-2.0, 0.9, 2.0]);
        }
        let mut staged = Staged::in_model(&boxes);
        let mio = staged.project.import_character(&koma_core::document::AssetPath::Builtin("mio".into()), "Mio");
        let crowd =
            Crowd { count: 60, width: 10.0, depth: 8.0, characters: vec![mio], most_models: 0, ..Crowd::default() };
        staged.project.scenes[0].add_crowd("Crowd", crowd, Vec3::ZERO).unwrap();
        let frame = frame_at(&staged.player(), 0);
        frame.shot.crowds[0].layout.members.iter().map(|member| member.position).collect::<Vec<_>>()
    };
    let is_within = |feet: &Vec3, margin: f32| {
        ((feet.x - 2.5).abs() < 1.5 + margin || (feet.x + 3.0).abs() < 1.0 + margin) && feet.z.abs() < 2.0 + margin
    };
    let open = members(false);
    let built_up = members(true);
    assert!(open.iter().filter(|feet| is_within(feet, 0.0)).count() > 10);
    assert_eq!(built_up.len(), 60);
    for (before, after) in open.iter().zip(&built_up) {
        assert!(!is_within(after, 0.1) && after.y == 0.0, "{after}");
        assert!(is_within(before, 0.2) || before == after, "{before} moved to {after}");
        assert_eq!(built_up.iter().filter(|other| other.distance(*after) < 0.25).count(), 1, "{after}");
    }
}

#[test]
fn a_mark_keeps_its_facing_in_scenery_that_was_tipped_upright() {
    let mut layout = SetLayout { rotation: vec3(-90.0, 30.0, 0.0), scale: 0.01, ..SetLayout::default() };
    layout.put_mark(&SetMark {
        name: "Desk".into(),
        position: vec3(1.0, 0.0, 2.0),
        heading: 70.0,
        ..SetMark::default()
    });
    let mark = &set_marks(None, &layout)[0];
    assert_near(mark.position, vec3(1.0, 0.0, 2.0), 1e-4);
    assert_eq!(mark.heading, 70.0);
    layout.rotation.y += 120.0;
    assert_eq!(set_marks(None, &layout)[0].heading, -170.0);
}

#[test]
fn leaves_and_light_are_not_solid_but_glass_and_an_opaque_blend_are() {
    let mut boxes = Boxes::new(1.0, Vec3::ZERO);
    let patchy = boxes.file.texture(8, |x, _| [255, 255, 255, if x < 5 { 0 } else { 255 }]);
    let whole = boxes.file.texture(8, |_, _| [255; 4]);
    let textured = |mode: &str, texture: &serde_json::Value| json!({"alphaMode": mode, "pbrMetallicRoughness": {"baseColorTexture": texture}});
    let glass = json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.3]}});
    let materials = [textured("MASK", &patchy), textured("BLEND", &patchy), glass, textured("BLEND", &whole)];
    for (index, material) in materials.into_iter().enumerate() {
        let x = 2.0 * index as f32;
        boxes.add_with(&format!("Pane {index}"), [x, 0.0, 0.0], [x + 1.0, 2.0, 0.02], material);
    }
    let mut staged = Staged::in_model(&boxes);
    let stops = |staged: &Staged, blocking: Blocking| {
        let player = staged.player();
        let solids = player.solids(&player.moment_at(0));
        [0.5, 2.5, 4.5, 6.5].map(|x| solids.cast_ray(vec3(x, 1.1, 1.0), Vec3::NEG_Z, 2.0, blocking).is_some())
    };
    assert_eq!(stops(&staged, Blocking::Bodies), [false, false, true, true]);
    assert_eq!(stops(&staged, Blocking::Sight), [true, false, false, true]);

    let nodes = &mut staged.project.scenes[0].set.layout.nodes;
    nodes.insert("Pane 0".into(), SetNode { solidity: Solidity::Solid, ..SetNode::default() });
    nodes.insert("Pane 2".into(), SetNode { hidden: true, ..SetNode::default() });
    nodes.insert("Pane 3".into(), SetNode { solidity: Solidity::NotSolid, ..SetNode::default() });
    assert_eq!(stops(&staged, Blocking::Bodies), [true, false, false, false]);
    assert_eq!(stops(&staged, Blocking::Sight), [true, false, false, true]);
}

#[test]
fn a_set_and_its_door_are_met_where_they_are_drawn() {
    let mut staged = Staged::in_house();
    let layout = &mut *staged.project.scenes[0].set.layout;
    layout.position = vec3(10.0, 1.0, 0.0);
    layout.rotation = Vec3::Y * 90.0;
    layout.scale = 2.0;
    let to_world = layout.to_affine();
    staged.project.scenes[0].insert_cut(1);
    staged.set(1, Group::NodeTurns, "Door", Value::Vector(Vec3::Y * 90.0));
    let player = staged.player();

    // Through the doorway from the hall, and then across the open door's place in the study.
    let rays = [(vec3(3.0, 1.0, 2.5), Vec3::X), (vec3(4.5, 1.0, 1.0), Vec3::Z)];
    for (frame, expected) in [(0, [2.06, 8.0]), (50, [10.0, 1.92])] {
        let moment = player.moment_at(frame);
        for ((origin, direction), metres) in rays.into_iter().zip(expected) {
            let origin = to_world.transform_point3(origin);
            let direction = to_world.transform_vector3(direction).normalize();
            let met = player.solids(&moment).cast_ray(origin, direction, 99.0, Blocking::Sight).unwrap();
            let drawn = player.bare_frame(&moment).shot.scenery.unwrap().hit(origin, direction).unwrap();
            assert!(
                (met.distance - metres).abs() < 0.01 && (drawn - metres).abs() < 0.01,
                "{met:?}, {drawn}, {metres}"
            );
        }
    }
    let marks = player.marks(&player.moment_at(0));
    assert_eq!(marks.iter().map(|mark| mark.name.as_str()).collect::<Vec<_>>(), ["Study door", "Window"]);
    assert_near(marks[0].position, vec3(15.0, 1.0, -6.8), 1e-3);
    assert!((marks[0].heading.abs() - 180.0).abs() < 0.01);
}

#[test]
fn a_sweep_stops_at_what_is_in_the_way() {
    let player = Staged::in_house().player();
    let solids = player.solids(&player.moment_at(0));
    let ball = solids.sweep_ball(vec3(0.0, 1.0, 0.0), vec3(6.0, 1.0, 0.0), 0.5, Blocking::Bodies).unwrap();
    assert!((ball.distance - 3.5).abs() < 1e-3 && ball.normal.abs_diff_eq(Vec3::NEG_X, 1e-2), "{ball:?}");
    let stands_in = |feet: Vec3| solids.sweep_body(feet, feet, BodySize::PERSON).map(|hit| hit.owner);
    assert!(matches!(stands_in(vec3(2.0, 0.0, -1.0)), Some(Owner::Scenery(_))));
    assert_eq!([stands_in(Vec3::ZERO), stands_in(vec3(-4.4, 0.54, 0.2))], [None, None]);
}

#[test]
fn a_turn_carries_on_into_the_next_clip_and_the_next_cut() {
    let mut staged = Staged::on_plain_ground();
    let actor = staged.add("ren", Vec3::ZERO, 0.0);
    let scene = &mut staged.project.scenes[0];
    let first = scene.cuts[0].id;
    scene.cuts[0].length = 130;
    for (frame, motion) in [(0, "turn-left"), (40, "turn-left"), (80, "walk")] {
        scene.start_motion(first, actor, frame, MotionSource::Builtin(motion.into())).unwrap();
    }
    scene.insert_cut(1);
    let player = staged.player();
    assert_faces(&figure(&player, 39, actor), 90.0);
    assert_faces(&figure(&player, 79, actor), 180.0);
    assert_faces(&figure(&player, 170, actor), 180.0);
    let end = position(&player, 170, actor);
    assert!(end.z < -2.5 && end.x.abs() < 0.3, "{end}");
    for frame in 0..170 {
        let [now, next] = [frame, frame + 1].map(|frame| bone(&figure(&player, frame, actor), Bone::LeftUpperArm));
        assert!(now.distance(next) < 0.1, "the shoulder leaps on frame {frame}");
    }

    for clip in &mut staged.project.scenes[0].cuts[0].actors.get_mut(&actor).unwrap().motions {
        clip.keep_turn = false;
    }
    assert_faces(&figure(&staged.player(), 39, actor), 90.0);
    assert_faces(&figure(&staged.player(), 170, actor), 0.0);
}
