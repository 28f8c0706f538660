//! The camera in a set: its path, the walls round it, and props as its subject.

use egui::vec2;
use glam::Vec3;
use koma::shell::Command;
use koma_authoring::prelude::*;
use koma_core::document::{Actor, AnyTrack, AssetPath, ShotKind, ShotSize, Track};
use koma_core::geometry::Owner;

use super::driver::Driver;
use super::gestures::in_one_step;
use super::house::{HINA, assert_near, camera, house, open, right_click};
use crate::support::blocks::blocks;
use crate::support::{Folder, player};

#[test]
fn a_path_starts_at_the_camera_and_is_extended_shaped_and_removed() {
    let folder = Folder::new();
    let mut driver = open(&folder, &house(&folder));
    driver.select("Hina");
    driver.press(Command::FullShot);
    driver.select("Camera");
    assert!(!driver.shows("Along the path"));
    let start = camera(&driver);
    in_one_step(&mut driver, |driver| driver.run(Command::AddCameraPath));
    let path = |driver: &Driver| driver.scene().cuts[0].camera_path.clone();
    assert_near(camera(&driver).position, start.position, 0.01);
    assert!(driver.shows("Along the path") && driver.shows("Remove Point 3"));
    driver.seek(59);
    assert_near(camera(&driver).position, path(&driver)[2], 0.01);
    assert!(path(&driver)[2].distance(start.position) > 1.0);

    driver.press(Command::LookThroughCamera);
    let before = path(&driver);
    let second = driver.rect("Point 2 of the camera's path").center();
    in_one_step(&mut driver, |driver| driver.drag(second, vec2(0.0, -40.0)));
    assert!(path(&driver)[1].y > before[1].y + 0.1 && path(&driver)[0] == before[0]);
    in_one_step(&mut driver, |driver| right_click(driver, driver.rect("Point 2 of the camera's path").center()));
    assert_eq!(path(&driver), [before[0], before[2]]);
    in_one_step(&mut driver, |driver| driver.run(Command::AddCameraPoint));
    let view = path(&driver)[2];
    in_one_step(&mut driver, |driver| driver.run(Command::RemoveCameraPath));
    assert!(
        path(&driver).is_empty() && driver.scene().cuts[0].moves.ride.is_unset() && !driver.shows("Along the path")
    );

    // The point was the free view's, and a camera that is set by hand gives up any path.
    driver.run(Command::AddCameraPath);
    driver.press(Command::CameraFromView);
    assert!(path(&driver).is_empty());
    assert_near(camera(&driver).position, view, 0.01);
}

#[test]
fn a_wall_is_cut_away_and_a_clear_view_is_given_up_from_the_menu_or_the_inspector() {
    let folder = Folder::new();
    let mut driver = open(&folder, &house(&folder));
    driver.select("Hina");
    driver.press(Command::MediumShot);
    driver.select("Camera");
    for is_on in [true, false] {
        let flags = |driver: &Driver| {
            let cut = &driver.scene().cuts[0];
            (cut.cutaway, cut.framing.clear.clone())
        };
        for command in [Command::CutAwayWall, Command::ClearView] {
            in_one_step(
                &mut driver,
                |driver| {
                    if is_on { driver.run(command) } else { driver.click(command.label().english()) }
                },
            );
        }
        assert_eq!(flags(&driver), (is_on, Track::Fixed(!is_on)));
    }
}

#[test]
fn a_prop_is_the_subject_of_a_close_up_and_the_partner_in_a_two_shot() {
    let folder = Folder::new();
    let mut project = house(&folder);
    let file = folder.write("box.gltf", blocks(&[("box", [-0.15, 0.0, -0.15], [0.15, 0.3, 0.15])]).bytes());
    let character = project.import_character(&AssetPath::File(file), "Box");
    let prop = Actor { name: "Parcel".into(), character: Some(character), is_prop: true, ..Actor::default() };
    let place = Vec3::new(0.2, 0.0, 2.0);
    project.scenes[0].cuts[0].actors.entry(prop.id).or_default().place.position = Track::Fixed(place);
    let parcel = prop.id;
    project.scenes[0].actors.push(prop);
    let mut driver = open(&folder, &project);
    let framing = |driver: &Driver| player(&driver.project()).state(&driver.editor().moment()).framing;

    driver.select("Parcel");
    in_one_step(&mut driver, |driver| driver.press(Command::CloseUp));
    assert_eq!((framing(&driver).subject, framing(&driver).size), (Some(parcel), ShotSize::CloseUp));
    assert_near(camera(&driver).target, place + Vec3::Y * 0.15, 0.15);
    assert!(camera(&driver).position.distance(place) < 2.0);

    driver.holding(egui::Modifiers::COMMAND, |driver| driver.select("Hina"));
    in_one_step(&mut driver, |driver| driver.press(Command::TwoShot));
    let hina = driver.scene().actors[0].id;
    let shot = framing(&driver);
    assert_eq!((shot.kind, shot.subject, shot.partner), (ShotKind::TwoShot, Some(hina), Some(parcel)));
}

#[test]
fn the_free_view_stays_inside_a_small_room() {
    let folder = Folder::new();
    let mut project = house(&folder);
    let room = blocks(&[
        ("floor", [-2.0, -0.2, -1.0], [2.0, 0.0, 3.0]),
        ("ceiling", [-2.0, 2.3, -1.0], [2.0, 2.5, 3.0]),
        ("left", [-2.2, 0.0, -1.0], [-2.0, 2.3, 3.0]),
        ("right", [2.0, 0.0, -1.0], [2.2, 2.3, 3.0]),
        ("back", [-2.0, 0.0, -1.2], [2.0, 2.3, -1.0]),
        ("front", [-2.0, 0.0, 3.0], [2.0, 2.3, 3.2]),
    ]);
    folder.write("house.gltf", room.bytes());
    project.scenes[0].cuts[0].camera.position = Track::Fixed(Vec3::new(0.0, 1.3, 2.8));
    let mut driver = open(&folder, &project);
    driver.select("Hina");
    for command in [Command::LookThroughCamera, Command::FrameSelection] {
        driver.press(command);
        driver.press(Command::CameraFromView);
        let view = camera(&driver);
        let solids = player(&driver.project()).solids(&driver.editor().moment());
        assert_eq!(solids.obstruction(view.target, view.position, |owner| owner == Owner::Floor), None, "{command:?}");
        assert!(view.position.distance(view.target) > 1.0, "{command:?}");
    }
    let view = camera(&driver).view();
    for point in [HINA, HINA + Vec3::Y * 1.3] {
        assert!(view.project(point, driver.scene().aspect()).unwrap().abs().max_element() < 1.0, "{point}");
    }
}
