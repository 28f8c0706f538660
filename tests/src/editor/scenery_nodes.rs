//! Finding, hiding and keying the nodes of a set's scenery.

use egui_kittest::kittest::Queryable;
use glam::Vec3;
use koma::shell::Command;
use koma_core::document::Hinge;
use serde_json::json;

use super::driver::Driver;
use super::gestures::in_one_step;
use super::room::{HINGE, add_box, assert_near, in_room, open, project_in, room};
use crate::support::{Folder, frame_at, player};

/// Where the foot of the door's free edge is drawn.
fn door_edge(driver: &Driver, frame: i64) -> Vec3 {
    let scenery = frame_at(&player(&driver.project()), frame).shot.scenery.unwrap();
    scenery.world[scenery.model.node_with_key("Door").unwrap()].transform_point3(Vec3::X * 100.0)
}

#[test]
fn a_door_is_picked_and_opened_by_gizmo_and_its_keys_are_on_the_timeline() {
    let folder = Folder::new();
    let mut driver = in_room(&folder);
    let door = driver.on_screen(HINGE + Vec3::new(0.85, 1.6, 0.0));
    driver.select("Hina");
    driver.click_at(door);
    assert!(!driver.shows("Hinge") && !driver.shows("On the ground"), "a plain click only lets go");
    driver.harness.run_steps(16);
    driver.double_click_at(door);
    assert!(driver.shows("Hinge") && driver.shows("Hide Door for the whole scene"));

    driver.harness.state_mut().step_to(20);
    driver.press(Command::AutoKey);
    driver.press(Command::RotateTool);
    in_one_step(&mut driver, |driver| driver.drag_ring(HINGE));
    assert_near(door_edge(&driver, 0), HINGE + Vec3::X);
    assert_near(door_edge(&driver, 20), HINGE - Vec3::Z);
    in_one_step(&mut driver, |driver| driver.replace_text("Rotation Y", "-90"));
    assert_near(door_edge(&driver, 20), HINGE + Vec3::Z);

    driver.click("Door: Rotation key on frame 0");
    driver.press(Command::Copy);
    driver.harness.state_mut().step_to(40);
    in_one_step(&mut driver, |driver| driver.press(Command::Paste));
    assert_near(door_edge(&driver, 40), HINGE + Vec3::X);

    driver.select("Door");
    in_one_step(&mut driver, |driver| driver.press(Command::Key));
    driver.harness.state_mut().step_to(47);
    driver.press(Command::MoveTool);
    in_one_step(&mut driver, |driver| driver.drag_arrow(HINGE, Vec3::X * 0.5));
    assert_near(door_edge(&driver, 40), HINGE + Vec3::X);
    assert_near(door_edge(&driver, 47), HINGE + Vec3::X * 1.5);
    assert!(driver.shows("Door: Move key on frame 40"));
    driver.run(Command::ShowCurves);
    assert!(driver.shows("Door: Rotation") && !driver.shows("Door: Move key on frame 40"));
    assert!(driver.scene().set.layout.nodes.is_empty());
}

#[test]
fn a_node_leads_to_the_one_that_it_is_part_of_and_is_framed_from_the_room() {
    let folder = Folder::new();
    let mut scenery = room(100.0);
    let handle = add_box(&mut scenery, "Handle", Vec3::new(80.0, 100.0, 0.0), Vec3::splat(-15.0), Vec3::splat(15.0));
    let door = scenery.root["nodes"].as_array_mut().unwrap().iter_mut().find(|node| node["name"] == "Door").unwrap();
    door["children"] = json!([handle]);
    let mut driver = open(&folder, &project_in(&folder, &scenery));
    driver.hover(driver.on_screen(HINGE + Vec3::new(0.8, 1.0, 0.15)));
    driver.harness.state_mut().run(Command::SelectSetNode);
    driver.settle();
    assert!(driver.shows("Hide Handle"));
    driver.click("Door");
    driver.press(Command::FrameSelection);
    driver.press(Command::CameraFromView);
    let camera = player(&driver.project()).placed_camera(&driver.editor().moment());
    assert!(camera.target.distance(HINGE + Vec3::new(0.5, 1.0, 0.0)) < 0.3, "{camera:?}");
    assert!(camera.position.z > HINGE.z + 2.0, "{camera:?}");
}

#[test]
fn one_node_among_thousands_is_found_and_only_what_differs_from_the_file_is_saved() {
    let folder = Folder::new();
    let mut scenery = room(100.0);
    for number in 0..3000 {
        let node = json!({"name": format!("Pebble {number}"), "mesh": 2, "scale": [0.01, 0.01, 0.01], "translation": [number / 10, -50, 0]});
        scenery.push("nodes", node);
    }
    let mut driver = open(&folder, &project_in(&folder, &scenery));
    let pebbles = |driver: &Driver| driver.harness.query_all_by_label_contains("Pebble").count();
    driver.scroll_and_select("Scenery nodes");
    assert!((1..40).contains(&pebbles(&driver)));
    driver.replace_text("Search the nodes", "peb 2999");
    assert_eq!(pebbles(&driver), 1);
    driver.harness.run_steps(16);
    driver.select("Pebble 2999");

    in_one_step(&mut driver, |driver| driver.click("Hide Pebble 2999 for the whole scene"));
    let shown = frame_at(&player(&driver.project()), 0).shot.scenery.unwrap();
    assert_eq!(shown.hidden_nodes, [shown.model.node_with_key("Pebble 2999").unwrap()]);
    driver.choose("Hinge", "One edge");
    driver.click("Hidden");
    let settings = &driver.scene().set.layout.nodes["Pebble 2999"];
    assert!(!settings.hidden && settings.hinge == Hinge::FirstEdge);
    driver.choose("Hinge", "Origin");
    assert!(driver.scene().set.layout.nodes.is_empty());
}
