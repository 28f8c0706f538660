//! Crowds, effects, variants and bakes, as an artist reaches them.

use egui::vec2;
use koma::shell::Command;
use koma_authoring::project;
use koma_core::document::{AssetPath, CrowdShape, Mixing};

use super::driver::Driver;
use super::gestures::{drag_by_frames, in_one_step};
use crate::support::gltf::{Gltf, png};
use crate::support::{Folder, adapter, frame_at, player};

#[test]
fn an_effect_is_put_on_an_actor_moved_in_time_changed_and_saved() {
    let folder = Folder::new();
    let mut driver = Driver::on_sample(&folder);
    driver.select("Ren");
    driver.run(Command::AddEffect);
    in_one_step(&mut driver, |driver| driver.click("Start Hit spark on Ren"));
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "Hit spark", 10.0));
    let cue = driver.scene().cuts[0].effects[0].clone();
    assert_eq!((cue.start, cue.holder, cue.bone.as_str()), (10, Some(driver.scene().actors[1].id), "chest"));

    driver.click("Edit the effect");
    driver.click("Pause the effect");
    driver.click("Halo");
    in_one_step(&mut driver, |driver| driver.choose("Blend mode", "Alpha blend"));
    in_one_step(&mut driver, |driver| driver.drag(driver.rect("Point 2 of Growth").center(), vec2(0.0, -12.0)));
    in_one_step(&mut driver, |driver| driver.click("Add emitter"));
    driver.press(Command::Save);
    let saved = project::load(&folder.join("greeting.koma.ron")).unwrap();
    let parts = &saved.effect_named("Hit spark").unwrap().parts;
    assert!(
        saved == driver.project()
            && parts.len() == 5
            && parts[0].mixing == Mixing::Alpha
            && parts[0].growth.at(1.0) > 1.2
    );
    assert_eq!(frame_at(&player(&saved), 11).shot.particles.len(), 5);
}

#[test]
fn a_variant_and_a_backdrop_are_added_from_a_cut_on() {
    let folder = Folder::new();
    let mut driver = Driver::on_sample(&folder);
    driver.click("Cut 2");
    in_one_step(&mut driver, |driver| driver.run(Command::NewVariant));
    in_one_step(&mut driver, |driver| driver.click("Night"));
    let stars = |frame: i64| frame_at(&player(&driver.project()), frame).shot.backdrop.stars;
    assert_eq!([stars(59), stars(60)], [0.0, 1.0]);
    let picture = folder.write("view.png", png(16, 9, |_, _| [200; 4]));
    driver.drop_files(std::slice::from_ref(&picture));
    in_one_step(&mut driver, |driver| driver.click("A backdrop"));
    assert_eq!(driver.scene().variants[0].picture, Some(AssetPath::File(picture)));
}

fn on_a_sliding_triangle(folder: &Folder) -> Driver {
    let mut file = Gltf::triangle();
    file.animate(0, "translation", "VEC3", &[&[0.0; 3], &[1.0; 3]]);
    Driver::start(folder, Some(folder.write("tri.gltf", file.bytes())))
}

#[test]
fn a_crowd_is_added_and_made_a_stand() {
    let folder = Folder::new();
    let mut driver = on_a_sliding_triangle(&folder);
    in_one_step(&mut driver, |driver| driver.run(Command::AddCrowd));
    in_one_step(&mut driver, |driver| driver.choose("Layout", "Stand"));
    let crowd = driver.scene().actors[1].crowd.clone().unwrap();
    assert_eq!((crowd.shape, crowd.characters.len()), (CrowdShape::Stand, 3));
}

#[test]
fn the_dialog_bakes_a_clip_imposters_beside_their_model_and_a_melt_that_the_actor_then_plays() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let mut driver = on_a_sliding_triangle(&folder);
    for (command, name, files) in
        [(Command::BakeVat, "vat", 4), (Command::BakeImposters, "cards", 3), (Command::BakeMelt, "melt", 4)]
    {
        driver.run(command);
        assert!(driver.shows("Bake preview"));
        assert!(
            command != Command::BakeImposters
                || (0..3000).any(|_| {
                    std::thread::sleep(std::time::Duration::from_millis(20));
                    driver.harness.step();
                    driver.shows("Atlas")
                })
        );
        driver.will_choose(folder.join(name));
        driver.click("Bake to…");
        driver.settle();
        assert_eq!(folder.names(name).len(), files);
    }
    assert!(crate::player::problems_of(&driver.project()).is_empty());
    let height = |frame: i64| frame_at(&player(&driver.project()), frame).shot.figures[0].points()[2].position.y;
    assert!(height(0) > 0.9 && height(47) < 0.1, "{} and {}", height(0), height(47));
}
