//! The checks of standing and walking, and projects from before sets were solid.

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_authoring::problems::{Check, Problem};
use koma_authoring::project;
use koma_core::document::{ClipId, Group, Item, MotionSource, Value, Walk, WalkGoal};

use super::house::house;
use super::{Staged, assert_faces, figure, position, to};
use crate::checks::findings;
use crate::support::{Folder, assert_mentions, player};

pub(super) fn lines(problems: &[Problem]) -> String {
    problems.iter().map(|problem| format!("{}\n", problem.message)).collect()
}

#[track_caller]
fn only_finding(staged: &Staged, check: Check, words: &[&str]) -> Problem {
    let found = findings(&staged.project);
    assert_eq!(found.iter().map(|problem| problem.check).collect::<Vec<_>>(), [check], "{}", lines(&found));
    assert_mentions(&found[0].message, words);
    found[0].clone()
}

#[test]
fn someone_off_the_ground_or_in_furniture_is_reported_once_however_many_cuts_it_lasts() {
    let cases = [
        ("hina", vec3(0.0, 1.2, 0.0), Check::OffGround, "120 cm above"),
        ("hina", vec3(0.0, -2.5, 0.0), Check::OffGround, "250 cm under"),
        ("hina", vec3(30.0, 0.0, 0.0), Check::OffGround, "no ground"),
        ("mug", vec3(0.0, 1.0, 0.0), Check::OffGround, "94 cm above"),
        ("ren", vec3(2.0, 0.0, -1.0), Check::InsideSolid, "the scenery"),
        ("ren", vec3(3.95, 0.0, 0.0), Check::InsideSolid, "the scenery"),
    ];
    for (model, place, check, words) in cases {
        let mut staged = Staged::in_house();
        let actor = staged.add(model, place, 0.0);
        staged.project.scenes[0].insert_cut(1);
        assert_eq!(only_finding(&staged, check, &[model, words]).item, Item::Actor(actor));
        staged.set(0, Group::Place(actor), "grounded", Value::Flag(false));
        staged.project.scenes[0].actors[0].is_solid = false;
        assert!(findings(&staged.project).is_empty());
    }
}

#[test]
fn standing_in_a_prop_or_gliding_through_a_wall_is_reported_and_sitting_on_a_chair_is_not() {
    let mut staged = Staged::in_house();
    let actor = staged.add("hina", Vec3::ZERO, 0.0);
    staged.add("barrel", vec3(0.0, 0.0, 0.25), 0.0);
    only_finding(&staged, Check::InsideSolid, &["hina is inside barrel"]);

    staged.key_positions(actor, &[(0, vec3(3.0, 0.0, 0.0)), (24, vec3(5.0, 0.0, 0.0))]);
    assert!((8..18).contains(&only_finding(&staged, Check::InsideSolid, &["the scenery"]).frame.unwrap()));

    let mut staged = Staged::in_house();
    let actor = staged.add("ren", Vec3::ZERO, 0.0);
    staged.add("chair", vec3(0.0, 0.0, -0.2), 0.0);
    let cut = staged.project.scenes[0].cuts[0].id;
    staged.project.scenes[0].start_motion(cut, actor, 0, MotionSource::Builtin("sit".into())).unwrap();
    assert_eq!(findings(&staged.project), []);
}

#[test]
fn a_goal_that_cannot_be_reached_or_is_gone_is_a_problem_that_leads_to_its_walk() {
    let walks = [
        (to(vec3(6.0, 0.0, 0.0)), Check::NoPath, "no way"),
        (to(vec3(0.0, 5.2, 0.0)), Check::NoPath, "no way"),
        (to(vec3(50.0, 0.0, 0.0)), Check::NoPath, "no way"),
        (Walk { goal: WalkGoal::Mark, mark: "Cellar".into(), ..Walk::default() }, Check::Broken, "not in the scene"),
    ];
    for (walk, check, words) in walks {
        let mut staged = Staged::in_house();
        let actor = staged.add("hina", vec3(-1.0, 0.0, 1.0), 0.0);
        let walk = staged.walk(0, actor, walk);
        assert_eq!(only_finding(&staged, check, &["hina", words]).item, Item::Clip(walk.cut, ClipId::Walk(walk.id)));
    }
}

#[test]
fn keys_for_a_node_that_the_scenery_lacks_are_reported() {
    let mut staged = Staged::in_house();
    staged.set(0, Group::NodeTurns, "Door", Value::Vector(Vec3::Y));
    staged.set(0, Group::NodeTurns, "Hatch", Value::Vector(Vec3::Y));
    only_finding(&staged, Check::Broken, &["\"Hatch\""]);
}

#[test]
fn a_format_1_project_keeps_its_places_its_rolls_and_its_turns() {
    let folder = Folder::new();
    folder.write("house.gltf", house(1.0, Vec3::Y * 0.8).file.bytes());
    let text = r#"(format: 1, characters: [(id: "c1", name: "Aoi", model: "builtin:hina")],
        scenes: [(set: (model: "house.gltf", ground_shown: false), actors: [(id: "a1", name: "Aoi", character: "c1")], cuts: [
            (camera: (position: Fixed((0, 1.5, 3)), roll: Fixed(10)), actors: {"a1": (motions: [(source: Builtin("turn-left"), ending: Hold)])}),
            (framing: (kind: Fixed(Single), subject: Fixed("a1"), height: Fixed(-40)), actors: {"a1": (motions: [(source: Builtin("idle"))])}),
        ])])"#;
    let project = project::load(&folder.write("old.koma.ron", text)).unwrap();
    let player = player(&project);
    let actor = project.scenes[0].actors[0].id;
    let camera = player.camera(&player.moment_at(50));
    assert!(position(&player, 0, actor) == Vec3::ZERO && camera.roll == 10.0 && camera.position.y < 0.0, "{camera:?}");
    assert_faces(&figure(&player, 47, actor), 90.0);
    assert_faces(&figure(&player, 50, actor), 0.0);
    assert!(findings(&project).iter().any(|problem| problem.message.to_string().contains("80 cm under the ground")));
}

#[test]
fn a_door_that_opens_too_late_and_a_walk_with_too_little_time_are_reported() {
    for (opens, is_late) in [(0, false), (150, true)] {
        let mut staged = Staged::in_house();
        let actor = staged.add("ren", vec3(1.0, 0.0, 2.5), 90.0);
        let cut = &mut staged.project.scenes[0].cuts[0];
        cut.length = 200;
        for (frame, degrees) in [(opens, 0.0), (opens + 12, 100.0)] {
            cut.key_value(&Group::NodeTurns.track("Door"), frame, Value::Vector(Vec3::Y * degrees));
        }
        staged.walk(0, actor, to(vec3(6.0, 0.0, 2.5)));
        if is_late {
            only_finding(&staged, Check::InsideSolid, &["ren", "the scenery"]);
        } else {
            assert_eq!(lines(&findings(&staged.project)), "");
            staged.project.scenes[0].cuts[0].actors.get_mut(&actor).unwrap().walks[0].length = 28;
            only_finding(&staged, Check::NoPath, &["ren", "too far to go"]);
        }
    }
}

#[test]
fn keys_that_take_someone_through_another_or_a_camera_through_a_wall_are_found_between_the_samples() {
    let mut staged = Staged::on_plain_ground();
    let runner = staged.add("hina", Vec3::ZERO, 90.0);
    staged.add("ren", Vec3::ZERO, 0.0);
    staged.key_positions(runner, &[(0, vec3(-7.0, 0.0, 0.0)), (100, vec3(7.0, 0.0, 0.0))]);
    assert_eq!(only_finding(&staged, Check::Overlap, &["hina", "ren"]).frame, Some(50));

    let mut staged = Staged::in_house();
    for (frame, x) in [(0, 1.0), (40, 7.3)] {
        staged.project.scenes[0].cuts[0].key_value(
            &Group::Camera.track("position"),
            frame,
            Value::Vector(vec3(x, 1.5, 0.0)),
        );
    }
    only_finding(&staged, Check::CameraInside, &["passes through"]);
}
