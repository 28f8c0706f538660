//! Putting things on surfaces, and selecting, moving, grouping and duplicating several.

use egui::{Modifiers, vec2};
use glam::Vec3;
use koma::shell::Command;
use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::document::{Group, MotionSource, Value};

use super::driver::Driver;
use super::gestures::in_one_step;
use super::room::{BENCH, CRATE, HINA, LANDING, MIO, TABLE_TOP, assert_near, in_room, open, project_in, room};
use crate::support::Folder;

const HALF_CRATE: Vec3 = Vec3::new(0.0, CRATE.y, 0.0);

fn click_body(driver: &mut Driver, feet: Vec3) {
    driver.click_at(driver.on_screen(feet + Vec3::Y * 1.1));
    // Long enough that the next is not a triple click either.
    driver.harness.run_steps(12);
}

#[test]
fn a_prop_lands_on_the_surface_under_the_pointer_and_falls_off_its_edge() {
    let folder = Folder::new();
    let mut driver = in_room(&folder);
    driver.select("Crate");
    let base = CRATE - HALF_CRATE;
    let grip = driver.on_screen(CRATE) + vec2(-12.0, -4.0);
    in_one_step(&mut driver, |driver| driver.drag(grip, driver.on_screen(TABLE_TOP) - driver.on_screen(base)));
    assert_near(driver.position_of("Crate"), TABLE_TOP + HALF_CRATE);
    in_one_step(&mut driver, |driver| driver.drag_arrow(TABLE_TOP + HALF_CRATE, Vec3::X));
    assert_near(driver.position_of("Crate"), (TABLE_TOP + Vec3::X).with_y(CRATE.y));
    assert!(driver.place_of("Crate").grounded);

    driver.hover(driver.on_screen(TABLE_TOP));
    in_one_step(&mut driver, |driver| driver.drop_files(&[folder.join("Crate.gltf")]));
    assert_near(driver.position_of("Crate 2"), TABLE_TOP + HALF_CRATE);
    let row = driver.lowest_row("Hina").center();
    in_one_step(&mut driver, |driver| driver.drag(row, driver.on_screen(LANDING) - row));
    assert_near(driver.position_of("Hina 2"), LANDING);
}

#[test]
fn an_actor_is_dragged_up_the_stairs_and_leaves_the_ground_when_given_a_height() {
    let folder = Folder::new();
    let mut project = project_in(&folder, &room(100.0));
    // She is shown on the floor, and so must her gizmo be.
    let hina = project.scenes[0].actors[0].id;
    project.scenes[0].cuts[0].set_value(&Group::Place(hina).track("position"), 0, Value::Vector(Vec3::Y * 0.3));
    let mut driver = open(&folder, &project);
    driver.select("Hina");
    assert!(driver.shows("On the ground") && driver.shows("Solid"));
    in_one_step(&mut driver, |driver| driver.drag_arrow(HINA, Vec3::X * LANDING.x));
    assert_near(driver.position_of("Hina"), LANDING);
    let step = Vec3::new(1.45, 0.3, 0.2);
    in_one_step(&mut driver, |driver| driver.drag_between(LANDING, step));
    assert_near(driver.position_of("Hina"), step);
    assert!(driver.place_of("Hina").grounded);

    in_one_step(&mut driver, |driver| driver.drag_arrow(step, Vec3::Y * 0.2));
    assert_near(driver.position_of("Hina"), step + Vec3::Y * 0.2);
    assert!(!driver.place_of("Hina").grounded);
    driver.select("Mio");
    in_one_step(&mut driver, |driver| driver.replace_text("Position Y", "0.1"));
    assert_eq!(driver.position_of("Mio").y, 0.1);
}

#[test]
fn several_things_are_selected_by_clicks_or_a_box_and_move_and_turn_together() {
    let folder = Folder::new();
    let mut driver = in_room(&folder);
    click_body(&mut driver, HINA);
    driver.holding(Modifiers::SHIFT, |driver| click_body(driver, MIO));
    driver.holding(Modifiers::COMMAND, |driver| driver.select("Crate"));
    assert!(driver.shows("3 things are selected"));
    driver.holding(Modifiers::COMMAND, |driver| driver.select("Crate"));
    let middle = HINA.midpoint(MIO);
    in_one_step(&mut driver, |driver| driver.drag_arrow(middle, Vec3::X * LANDING.x));
    assert_near(driver.position_of("Hina"), LANDING);
    assert_near(driver.position_of("Mio"), MIO + Vec3::X * LANDING.x);
    assert_near(driver.position_of("Crate"), CRATE);
    driver.press(Command::Undo);

    driver.press(Command::RotateTool);
    in_one_step(&mut driver, |driver| driver.drag_ring(middle));
    let degrees = driver.place_of("Hina").rotation.y;
    assert!((degrees - 90.0).abs() < 2.0 && driver.place_of("Mio").rotation.y == degrees);
    assert_near(driver.position_of("Mio"), middle + glam::Quat::from_rotation_y(degrees.to_radians()) * (MIO - middle));
    driver.press(Command::Undo);

    // With the set selected its marks are shown, and can be boxed.
    driver.select("Set and sky");
    let corner = driver.on_screen(BENCH) + vec2(120.0, -40.0);
    let opposite = driver.on_screen(CRATE) + vec2(-30.0, 30.0);
    driver.holding(Modifiers::COMMAND, |driver| driver.drag(corner, opposite - corner));
    driver.press(Command::MoveTool);
    in_one_step(&mut driver, |driver| driver.drag_arrow(BENCH.midpoint(CRATE).with_y(0.0), Vec3::X));
    assert_near(driver.mark_called("Garden bench").position, BENCH + Vec3::X);
    assert_near(driver.position_of("Crate"), CRATE + Vec3::X);
    assert_near(driver.position_of("Hina"), HINA);
}

#[test]
fn a_group_is_named_saved_picked_whole_or_by_member_duplicated_and_dissolved() {
    let folder = Folder::new();
    let mut driver = in_room(&folder);
    driver.select("Hina");
    driver.holding(Modifiers::COMMAND, |driver| driver.select("Mio"));
    in_one_step(&mut driver, |driver| driver.press(Command::GroupSelection));
    driver.replace_text("Name", "Pair");
    driver.press(Command::Save);
    let saved = project::load(&folder.join("room.koma.ron")).unwrap();
    assert!(matches!(&saved.scenes[0].groups[..], [group] if group.name == "Pair" && group.actors.len() == 2));

    driver.select("Camera");
    click_body(&mut driver, MIO);
    assert!(driver.shows("Members"));
    click_body(&mut driver, MIO);
    assert!(driver.shows("On the ground"));

    driver.select("Pair");
    in_one_step(&mut driver, |driver| driver.press(Command::Duplicate));
    driver.drag_arrow(HINA.midpoint(MIO), Vec3::X * 0.6);
    assert_eq!(driver.scene().groups[1].name, "Pair 2");
    assert_near(driver.position_of("Mio 2"), MIO + Vec3::X * 0.6);
    assert_near(driver.position_of("Mio"), MIO);
    in_one_step(&mut driver, |driver| driver.press(Command::Delete));
    assert_eq!(driver.project(), saved);

    driver.select("Pair");
    in_one_step(&mut driver, |driver| driver.press(Command::Ungroup));
    assert!(driver.scene().groups.is_empty() && driver.shows("2 things are selected"));
}

#[test]
fn duplicate_takes_what_is_selected_and_else_the_cut() {
    let folder = Folder::new();
    let mut project = project_in(&folder, &room(100.0));
    let scene = &mut project.scenes[0];
    let hina = scene.actors[0].id;
    let second = scene.insert_cut(1);
    scene.start_motion(second, hina, 0, MotionSource::Builtin("talk".into()));
    for (frame, x) in [(0, 0.0), (10, 0.5), (30, 0.0)] {
        scene.cuts[1].key_value(&Group::Place(hina).track("position"), frame, Value::Vector(Vec3::X * x));
    }
    scene.cuts[1].key_value(&Group::Place(hina).track("position"), 31, Value::Vector(Vec3::Z));
    let mut driver = open(&folder, &project);
    let duplicate = |driver: &mut Driver| in_one_step(driver, |driver| driver.press(Command::Duplicate));

    driver.click("Position key on frame 58");
    duplicate(&mut driver);
    let keys =
        |driver: &Driver| driver.scene().cuts[1].track(&Group::Place(hina).track("position")).unwrap().key_frames();
    assert_eq!(keys(&driver), [0, 10, 11, 30, 31]);
    driver.click("Position key on frame 78");
    driver.press(Command::Duplicate);
    assert!(driver.shows("Nothing was duplicated") && driver.undo_steps() == 1);

    driver.select("Hina");
    duplicate(&mut driver);
    let copy = driver.actor_called("Hina 2");
    let cuts = &driver.scene().cuts;
    assert!(cuts.len() == 2 && cuts.iter().all(|cut| cut.actors[&copy].place == cut.actors[&hina].place));
    let [original, copied] = [hina, copy].map(|actor| &cuts[1].actors[&actor].motions[0]);
    assert!(original.source == copied.source && original.id != copied.id);

    driver.scroll_and_select("Marks");
    driver.scroll_and_select("Garden bench");
    duplicate(&mut driver);
    assert_near(driver.mark_called("Garden bench 2").position, BENCH);

    driver.scroll_and_select("Scene 1");
    duplicate(&mut driver);
    assert_eq!(driver.scene().cuts.len(), 3);
    driver.holding(Modifiers::SHIFT, |driver| driver.click("Cut 1"));
    duplicate(&mut driver);
    assert_eq!(driver.scene().cuts.len(), 5);
}
