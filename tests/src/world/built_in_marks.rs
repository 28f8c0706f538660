//! The built-in sets' marks, the tavern's door and the town's fountain.

use glam::{Vec3, Vec3Swizzles, vec3};
use koma_core::document::{AssetPath, ClipBase, Group, MarkKind, Project, Value, Walk, WalkGoal};
use koma_core::geometry::{Blocking, BodySize, Owner};

use super::{cast, place_actor, place_camera};
use crate::support::{adapter, frame_at, pixel, player};

fn project_in(set: &str) -> Project {
    let mut project = Project::default();
    project.scenes[0].set.set_model(Some(AssetPath::Builtin(set.into())));
    project
}

fn open_the_door(project: &mut Project) {
    for (frame, degrees) in [(0, 0.0), (24, 90.0)] {
        project.scenes[0].cuts[0].key_value(&Group::NodeTurns.track("Door"), frame, Value::Vector(Vec3::Y * degrees));
    }
}

#[test]
fn each_built_in_character_walks_to_every_mark() {
    let mut faults = Vec::new();
    for (set, character) in
        koma_assets::SETS.iter().flat_map(|set| koma_assets::CHARACTERS.iter().map(move |character| (set, character)))
    {
        let mut project = project_in(set.name);
        let actor = cast(&mut project, format!("builtin:{}", character.name).as_ref());
        if set.name == "tavern" {
            open_the_door(&mut project);
        }
        let standing = player(&project);
        let marks = standing.marks(&standing.moment_at(0));
        for kind in [MarkKind::Place, MarkKind::Seat, MarkKind::Interest] {
            assert!(marks.iter().any(|mark| mark.kind == kind), "{} has no {kind:?}", set.name);
        }
        for mark in marks {
            let mut scene = (*project.scenes[0]).clone();
            let walk = Walk { goal: WalkGoal::Mark, mark: mark.name.clone(), ..Walk::default() };
            walk.insert_into(&mut scene.cuts[0], Some(actor)).unwrap();
            let walking = standing.of_edited_scene(&scene);
            let solved = &walking.walks(scene.cuts[0].id)[0];
            let miss = solved.steps.last().unwrap().position - mark.position;
            // A walk to a seat ends beside it, which for a bench between a table and a wall is at its end.
            let allowed = if mark.kind == MarkKind::Seat { 1.2 } else { 0.1 };
            if solved.fault.is_some() || miss.xz().length() > allowed || miss.y.abs() > 0.15 * allowed + 0.05 {
                faults.push(format!(
                    "{} in {} to {}: {:?}, off by {miss}",
                    character.name, set.name, mark.name, solved.fault
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_seats_mark_is_under_its_seat_and_a_doors_faces_its_door() {
    for set in koma_assets::SETS {
        let player = player(&project_in(set.name));
        let solids = player.solids(&player.moment_at(0));
        for mark in player.marks(&player.moment_at(0)) {
            let (sine, cosine) = mark.heading.to_radians().sin_cos();
            let forwards = vec3(sine, 0.0, cosine);
            let (origin, direction, expected) = match mark.kind {
                // A little forward, as a bench has a gap between its boards.
                MarkKind::Seat => (mark.position + Vec3::Y + forwards * 0.05, Vec3::NEG_Y, 0.5..0.65),
                MarkKind::Door => (mark.position + Vec3::Y, forwards, 0.5..1.0),
                MarkKind::Place | MarkKind::Interest => continue,
            };
            let distance = solids.cast_ray(origin, direction, 2.0, Blocking::Bodies).map(|hit| hit.distance);
            assert!(
                distance.is_some_and(|metres| expected.contains(&metres)),
                "{} {}: {distance:?}",
                set.name,
                mark.name
            );
        }
    }
}

#[test]
fn nobody_stands_in_the_towns_fountain() {
    let player = player(&project_in("town"));
    let solids = player.solids(&player.moment_at(0));
    let fountain = vec3(-3.5, 0.0, -10.3);
    for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
        let water = (fountain + way * 1.1).with_y(0.49);
        assert!(solids.ground(water).is_none_or(|ground| (ground.point.y - water.y).abs() > 0.02));
        let place = solids.standing_place(Vec3::ZERO, water, BodySize::PERSON, &[]).unwrap();
        assert!(place.xz().distance(fountain.xz()) > 1.7, "{place}");
    }
}

#[test]
fn the_taverns_door_swings_on_its_hinge_and_shows_daylight() {
    let mut project = project_in("tavern");
    let eye = vec3(0.0, 1.6, 5.0);
    place_camera(&mut project, eye, vec3(0.0, 1.6, 8.0), 35.0);
    open_the_door(&mut project);
    let player = player(&project);
    let [shut, open] = [0, 24].map(|frame| frame_at(&player, frame));
    let scenery = open.shot.scenery.as_ref().unwrap();
    let door = scenery.model.node_with_key("Door").unwrap();
    let ahead = player.solids(&player.moment_at(0)).cast_ray(eye, Vec3::Z, 9.0, Blocking::Sight).unwrap();
    assert_eq!(ahead.owner, Owner::Scenery(door));
    assert!(Vec3::from(scenery.world[door].translation).abs_diff_eq(vec3(0.675, 0.0, 8.05), 1e-4));
    assert!(scenery.hit(eye, Vec3::Z).unwrap() > 4.0, "the wall has a doorway");

    let Some(adapter) = adapter() else { return };
    let [shut, open] = [shut, open].map(|frame| pixel(&adapter.draw(&frame, [64, 36]), 32, 18)[2]);
    assert!(shut < 140 && open > 200, "{shut} and {open}");
}

#[test]
fn someone_comes_in_from_outside_the_tavern_only_if_its_door_opens() {
    for opens in [false, true] {
        let mut project = project_in("tavern");
        let actor = cast(&mut project, "builtin:ren".as_ref());
        let standing = player(&project);
        let outside = standing.marks(&standing.moment_at(0)).into_iter().find(|mark| mark.name == "Outside").unwrap();
        place_actor(&mut project, actor, outside.position);
        if opens {
            open_the_door(&mut project);
        }
        let cut = &mut project.scenes[0].cuts[0];
        Walk { goal: WalkGoal::Mark, mark: "Centre".into(), ..Walk::default() }.insert_into(cut, Some(actor)).unwrap();
        let id = cut.id;
        assert_eq!(player(&project).walks(id)[0].fault.is_none(), opens);
    }
}

#[test]
fn the_taverns_lane_fills_the_doorway_from_inside_and_hides_nothing_from_outside() {
    let player = player(&project_in("tavern"));
    let solids = player.solids(&player.moment_at(0));
    let doorway = vec3(0.0, 1.0, 8.21);
    for across in -10..=10 {
        for rise in [-0.8, -0.3, 0.0, 0.3] {
            let outwards = vec3(0.5 * across as f32, rise, 1.0).normalize();
            assert!(solids.cast_ray(doorway, outwards, 20.0, Blocking::Pointer).is_some(), "{outwards}");
        }
        let eye = vec3(0.4 * across as f32, 0.7, 16.0);
        let met = solids.cast_ray(eye, Vec3::NEG_Z, 7.7, Blocking::Pointer);
        assert_eq!(met, None, "{eye}");
    }
}
