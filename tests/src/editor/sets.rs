//! Choosing a set's scenery, and placing it.

use egui::vec2;
use glam::Vec3;
use koma::shell::Command;
use koma_core::document::{AssetPath, Set};

use super::driver::Driver;
use super::gestures::in_one_step;
use super::room::{HINA, LANDING, add_box, assert_near, in_room, open, project_in, room, write_crate};
use crate::support::gltf::Gltf;
use crate::support::{Folder, player};

/// The room with a roof, in centimetres, far from its file's origin.
fn write_hall(folder: &Folder) -> std::path::PathBuf {
    let mut file = room(100.0);
    add_box(&mut file, "Roof", Vec3::Y * 300.0, Vec3::new(-500.0, 0.0, -300.0), Vec3::new(500.0, 20.0, 400.0));
    let children: Vec<usize> = (0..file.root["nodes"].as_array().unwrap().len()).collect();
    file.push("nodes", serde_json::json!({"children": children, "translation": [4000.0, 700.0, 0.0]}));
    folder.write("hall.gltf", file.bytes())
}

fn scenery_name(set: &Set) -> Option<String> {
    set.model.as_ref().map(AssetPath::short_name)
}

#[track_caller]
fn assert_everyone_stands(driver: &Driver) {
    let player = player(&driver.project());
    let moment = player.moment_at(0);
    assert!(!player.scene().actors.is_empty());
    for actor in player.scene().actors.iter().filter(|actor| !actor.is_prop) {
        let feet = player.position(&moment, actor.id).unwrap();
        assert_near(player.solids(&moment).ground(feet).unwrap().point, feet);
    }
}

#[test]
fn a_large_model_that_is_dropped_is_the_set_and_one_click_makes_it_a_prop() {
    let folder = Folder::new();
    let mut driver = Driver::on_sample(&folder);
    let before = driver.scene().clone();
    driver.drop_files(&[write_hall(&folder)]);
    let set = &driver.scene().set;
    assert_eq!((scenery_name(set).as_deref(), set.layout.scale, driver.undo_steps()), (Some("hall.gltf"), 0.01, 1));
    assert!(driver.scene().solid && !set.ground_shown && driver.shows("centimetres"));
    assert_everyone_stands(&driver);

    driver.click("Use it as a prop instead");
    assert_eq!((&driver.scene().set, driver.undo_steps()), (&before.set, 1));
    assert!(driver.scene().actors.last().is_some_and(|actor| actor.is_prop && actor.name == "hall"));
    driver.click("Use it as the set instead");
    assert_eq!(
        (scenery_name(&driver.scene().set).as_deref(), &driver.scene().actors),
        (Some("hall.gltf"), &before.actors)
    );

    in_one_step(&mut driver, |driver| driver.run(Command::SetToProp));
    assert!(driver.scene().set.model.is_none() && driver.scene().actors.len() == before.actors.len() + 1);
    in_one_step(&mut driver, |driver| driver.run(Command::PropToSet));
    assert!(driver.scene().set.model.is_some() && driver.scene().actors == before.actors);
}

#[test]
fn a_small_model_is_a_prop_unless_it_is_dropped_on_the_set_or_chosen_for_it() {
    let folder = Folder::new();
    let mut driver = Driver::on_sample(&folder);
    let sample = driver.project();
    driver.drop_files(&[write_crate(&folder)]);
    assert!(driver.scene().actors.last().unwrap().is_prop && driver.scene().set == sample.scenes[0].set);

    // A lone upright triangle has no floor at any scale.
    let board = folder.write("board.gltf", Gltf::triangle().bytes());
    let ways: [&dyn Fn(&mut Driver); 4] = [
        &|driver| {
            driver.select("Set and sky");
            driver.drop_files(std::slice::from_ref(&board));
        },
        &|driver| {
            driver.select("Set and sky");
            driver.hover(driver.rect("Night").center());
            driver.drop_files(std::slice::from_ref(&board));
        },
        &|driver| {
            driver.will_choose(board.clone());
            driver.run(Command::ChooseSet);
        },
        &|driver| {
            driver.select("Set and sky");
            driver.will_choose(board.clone());
            driver.choose("Scenery", "A file…");
        },
    ];
    for way in ways {
        driver.press(Command::Undo);
        assert_eq!(driver.project(), sample);
        way(&mut driver);
        assert_eq!(scenery_name(&driver.scene().set).as_deref(), Some("board.gltf"));
        assert!(driver.scene().set.ground_shown && driver.shows("No floor was found"));
    }

    driver.will_choose(folder.builtin("walk.vrma", "walk"));
    driver.run(Command::ChooseSet);
    assert!(driver.shows("has no mesh") && driver.undo_steps() == 1);
}

#[test]
fn a_script_that_is_dropped_with_a_set_is_staged_in_it_until_the_panel_says_otherwise() {
    let folder = Folder::new();
    let mut driver = Driver::start(&folder, None);
    let script = folder
        .write("a.fountain", "EXT. HILL - DAY\n\nANN\nHello.\n\nBOB\nHi.\n\nINT. TAVERN - NIGHT\n\nANN\nAgain.\n");
    driver.drop_files(&[script, write_hall(&folder)]);
    let sets = |driver: &Driver| {
        driver.project().scenes.iter().filter_map(|scene| scenery_name(&scene.set)).collect::<Vec<_>>()
    };
    assert_eq!(sets(&driver), ["hall.gltf", "hall.gltf"]);
    assert_everyone_stands(&driver);

    driver.run(Command::ShowScript);
    driver.choose("Set", "By heading");
    assert!(driver.project().script.set.is_none() && sets(&driver)[1] == "tavern", "{:?}", sets(&driver));
    driver.will_choose(folder.join("hall.gltf"));
    driver.choose("Set", "A file…");
    driver.settle();
    assert_eq!(sets(&driver), ["hall.gltf", "hall.gltf"]);
    assert_eq!(driver.project().script.set.unwrap().layout.scale, 0.01);
}

#[test]
fn the_set_is_moved_turned_and_scaled_about_the_actors_by_gizmo_and_by_its_rows() {
    let folder = Folder::new();
    let mut driver = in_room(&folder);
    driver.select("Set and sky");
    in_one_step(&mut driver, |driver| driver.drag_arrow(Vec3::ZERO, Vec3::X * 0.5));
    assert_near(driver.scene().set.layout.position, Vec3::X * 0.5);
    let underfoot = |driver: &Driver| driver.scene().set.layout.to_affine().inverse().transform_point3(Vec3::ZERO);
    let start = underfoot(&driver);

    driver.press(Command::RotateTool);
    in_one_step(&mut driver, |driver| driver.drag_ring(Vec3::ZERO));
    let layout = &driver.scene().set.layout;
    assert!((layout.rotation.y - 90.0).abs() < 2.0 && layout.rotation.x == 0.0, "{layout:?}");
    driver.press(Command::ScaleTool);
    in_one_step(&mut driver, |driver| driver.drag(driver.on_screen(Vec3::ZERO) + vec2(50.0, 0.0), vec2(12.5, 0.0)));
    assert!((driver.scene().set.layout.scale - 0.0125).abs() < 3e-4, "{:?}", driver.scene().set.layout);
    in_one_step(&mut driver, |driver| driver.replace_text("Scale", "0.0254"));
    assert_eq!(driver.scene().set.layout.scale, 0.0254);
    assert_near(underfoot(&driver), start);

    in_one_step(&mut driver, |driver| driver.click("Propose a placement"));
    assert_eq!(driver.scene().set.layout.scale, 0.01);
    assert_everyone_stands(&driver);
}

#[test]
fn an_old_set_is_made_solid_and_the_floor_to_stand_on_is_pointed_at() {
    let folder = Folder::new();
    let mut project = project_in(&folder, &room(100.0));
    project.scenes[0].solid = false;
    let mut driver = open(&folder, &project);
    driver.select("Set and sky");
    assert!(driver.shows("only a picture"));
    in_one_step(&mut driver, |driver| driver.click("Solid set"));
    assert!(driver.scene().solid && !driver.shows("only a picture"));

    driver.click("Stand here");
    in_one_step(&mut driver, |driver| driver.click_at(driver.on_screen(LANDING)));
    assert_near(driver.scene().set.layout.position, -LANDING);
    assert_near(driver.position_of("Hina"), HINA);
    assert_everyone_stands(&driver);
}
