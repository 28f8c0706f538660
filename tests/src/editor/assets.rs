//! The welcome screen, and building a scene from the Assets panel.

use egui_kittest::kittest::Queryable;
use glam::Vec3;
use koma::shell::Command;
use koma_core::document::{AssetPath, MotionSource, Set, Track};

use super::driver::Driver;
use crate::support::{Folder, adapter, frame_at, player};

#[test]
fn the_welcome_screen_plays_the_sample_and_opens_it() {
    let Some(_) = adapter() else { return };
    let mut driver = Driver::start(&Folder::new(), None);
    driver.wait(|editor| editor.welcome_frame().is_some_and(|frame| frame > 10));
    driver.click("Pause the sample");
    let paused = driver.editor().welcome_frame();
    driver.settle();
    assert_eq!(driver.editor().welcome_frame(), paused);
    driver.click("Open the showcase");
    assert!(
        (45 * 24..=60 * 24).contains(&driver.scene().length())
            && driver.scene().set.model.is_some()
            && driver.undo_steps() == 0
    );
}

#[test]
fn dragging_places_an_actor_a_clip_a_prop_and_a_set_each_in_one_step() {
    let mut driver = Driver::start(&Folder::new(), None);
    driver.click("New project");
    let empty = driver.project();
    let spot = Vec3::new(0.8, 0.0, -0.5);
    let drag = |driver: &mut Driver, name: &str, to: egui::Pos2| {
        driver.drag(driver.rect(name).center(), to - driver.rect(name).center())
    };
    let ground = driver.on_screen(spot);
    drag(&mut driver, "Add Mio to the scene", ground);
    let figures = frame_at(&player(&driver.project()), 0).shot.figures;
    assert!(Vec3::from(figures[0].placement.translation).distance(spot) < 0.05);
    let mio = driver.scene().actors[0].id;
    let body = driver.on_screen(spot + Vec3::Y * 0.6);

    driver.click("Motions");
    let sky = driver.on_screen(Vec3::new(-1.0, 1.5, 0.0));
    drag(&mut driver, "Have Mio play Idle", sky);
    drag(&mut driver, "Have Mio play Arms crossed", body);
    let later = egui::pos2(driver.rect("Cut 1").center().x, driver.rect("Mio lane").center().y);
    drag(&mut driver, "Have Mio play Talk", later);
    let clips =
        driver.scene().cuts[0].actors[&mio].motions.iter().map(|clip| (clip.source.clone(), (clip.start + 2) / 4));
    assert!(
        clips.eq([("arms-crossed", 0), ("talk", 6)].map(|(name, start)| (MotionSource::Builtin(name.into()), start)))
    );

    driver.click("Props");
    driver.harness.get_by_label("Have Mio hold the lantern").scroll_to_me();
    driver.harness.run_steps(16);
    drag(&mut driver, "Have Mio hold the lantern", body);
    assert_eq!(driver.scene().cuts[0].actors[&driver.scene().actors[1].id].attachment.holder, Track::Fixed(Some(mio)));
    let lantern = frame_at(&player(&driver.project()), 30).shot.figures.remove(1);
    assert!(lantern.placement.transform_vector3(Vec3::Y).abs_diff_eq(Vec3::Y, 1e-5));

    driver.click("Sets");
    driver.click("Set the scene in the hilltop");
    driver.click("Night");
    let mut wanted = Set::default();
    wanted.set_model(Some(AssetPath::Builtin("hilltop".into())));
    assert_eq!((&driver.scene().set, driver.undo_steps()), (&wanted.at("Night"), 6));
    for _ in 0..6 {
        driver.press(Command::Undo);
    }
    assert_eq!(driver.project(), empty);
}
