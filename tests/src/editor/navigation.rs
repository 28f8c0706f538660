//! Where people can walk: its overlay, and play mode on real ground.

use glam::Vec3;
use koma::shell::Command;

use super::driver::Driver;
use super::gestures::in_one_step;
use super::house::{UPSTAIRS, assert_near, drag_to, house, open};
use crate::support::{Folder, adapter};

/// How much bluer than red the viewport is at a point of the scene. The house is white.
fn blueness(driver: &mut Driver, point: Vec3) -> i32 {
    let picture = driver.picture();
    let view = super::house::camera(driver).view();
    let place = view.project(point, driver.scene().aspect()).unwrap();
    let x = (1.0 + place.x) / 2.0 * picture.width() as f32;
    let y = (1.0 - place.y) / 2.0 * picture.height() as f32;
    let color = picture[(x as usize, y as usize)];
    i32::from(color.b()) - i32::from(color.r())
}

#[test]
fn navigation_lies_on_floors_and_stairs_and_is_hidden_by_walls() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let mut driver = open(&folder, &house(&folder));
    let walkable = [Vec3::new(1.0, 0.0, 3.0), Vec3::new(3.8, 1.0, -1.05), Vec3::new(0.0, UPSTAIRS, -4.5)];
    // The side of the plinth has floor behind it.
    let hiding = Vec3::new(-2.5, 0.5, 4.6);
    let points = walkable.into_iter().chain([hiding]);
    let before: Vec<i32> = points.clone().map(|point| blueness(&mut driver, point)).collect();
    driver.run(Command::ShowNavigation);
    for (point, before) in points.clone().zip(&before) {
        let gain = blueness(&mut driver, point) - before;
        assert!(if point == hiding { gain.abs() < 4 } else { gain > 20 }, "{point}: {gain}");
    }
    driver.click("Show navigation");
    assert_eq!(points.map(|point| blueness(&mut driver, point)).collect::<Vec<_>>(), before);
}

#[test]
fn play_mode_waits_for_its_meshes_and_a_click_sends_the_player_upstairs() {
    let folder = Folder::new();
    let mut project = house(&folder);
    let ren = project.scenes[0].actors[1].id;
    project.scenes[0].actors[1].is_player = true;
    let foot = Vec3::new(3.8, 0.0, 1.0);
    project.scenes[0].cuts[0].actors.entry(ren).or_default().place.position = koma_core::document::Track::Fixed(foot);
    let mut driver = open(&folder, &project);
    driver.harness.state_mut().run(Command::PlayMode);
    driver.harness.step();
    assert!(driver.shows("Finding where people can walk"));
    assert_eq!(driver.editor().simulation().unwrap().tick(), 0);
    driver.settle();
    driver.wait(|editor| editor.simulation().unwrap().tick() > 0);

    let stair = Vec3::new(3.8, 1.25, -1.35);
    let area = driver.rect("Scene picture").shrink(8.0);
    let aspect = area.aspect_ratio().clamp(1.0, 2.6);
    let mut camera = driver.editor().simulation().unwrap().camera();
    camera.lens *= (16.0 / 9.0 / aspect).min(1.0);
    let place = camera.view().project(stair + Vec3::X * 0.45, aspect).unwrap();
    let height = area.height().min(area.width() / aspect);
    driver.click_at(area.center() + egui::vec2(place.x * aspect, -place.y) * height / 2.0);
    driver.harness.run_steps(72);
    assert_near(driver.editor().simulation().unwrap().position(ren).unwrap(), stair + Vec3::X * 0.45, 0.35);
}

#[test]
fn a_patrol_point_is_dragged_onto_the_stairs() {
    let folder = Folder::new();
    let mut project = house(&folder);
    project.behaviors = crate::trees::behaviors(r#"<Patrol points="0;0;3 | 3;0;3"/>"#, &[]);
    let mut driver = open(&folder, &project);
    driver.run(Command::ShowBehavior);
    driver.click("Node Patrol");
    let stair = Vec3::new(3.8, 1.0, -1.05);
    in_one_step(&mut driver, |driver| drag_to(driver, "Point 2", driver.on_screen(stair)));
    let points =
        driver.project().behaviors.trees[0].nodes.iter().find_map(|node| node.attribute("points")).unwrap().to_owned();
    let moved: Vec<f32> =
        points.strip_prefix("0;0;3 | ").unwrap().split(';').map(|part| part.parse().unwrap()).collect();
    assert_near(Vec3::from_slice(&moved), stair, 0.05);
}
