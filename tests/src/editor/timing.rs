//! Hit-stops, slow motion, holds, smears and bone scale, as an artist sets them.

use egui::accesskit::Role;
use egui::vec2;
use koma::shell::Command;
use koma_core::document::{AnyTrack, Performance, Smear, Track};
use koma_core::model::Bone;

use super::driver::Driver;
use super::gestures::{frame_width, in_one_step};
use super::house::open;
use crate::support::humanoid::position;
use crate::support::{Folder, frame_at, player};

fn greeting(folder: &Folder) -> Driver {
    open(folder, &koma_authoring::samples::sample("greeting").unwrap())
}

fn hina(driver: &Driver) -> &Performance {
    &driver.scene().cuts[0].actors[&driver.scene().actors[0].id]
}

#[test]
fn a_hit_stop_and_slow_motion_are_added_trimmed_and_deleted_and_the_cut_follows() {
    let folder = Folder::new();
    let mut driver = greeting(&folder);
    let original = driver.project();
    let added = |driver: &Driver| driver.scene().cuts[0].length - original.scenes[0].cuts[0].length;
    driver.seek(10);
    in_one_step(&mut driver, |driver| driver.run(Command::HitStop));
    assert_eq!((driver.scene().cuts[0].ramps[0].start, added(&driver)), (10, 4));
    in_one_step(&mut driver, |driver| {
        let end = driver.rect_of(Role::Splitter, "End of Hit-stop").center();
        driver.drag(end, vec2(6.0 * frame_width(driver), 0.0));
    });
    assert!(added(&driver) > 7 && added(&driver) == driver.scene().cuts[0].ramps[0].length);
    driver.press(Command::Delete);
    assert_eq!(driver.project(), original);

    in_one_step(&mut driver, |driver| driver.run(Command::SlowMotion));
    assert!(driver.shows("Slow motion 25%") && driver.shows("Ease out") && added(&driver) == 15);
}

#[test]
fn a_hold_is_added_and_dragged_and_smears_are_chosen_in_the_inspector() {
    let folder = Folder::new();
    let mut driver = greeting(&folder);
    driver.select("Hina");
    in_one_step(&mut driver, |driver| driver.choose("Smears", "Multiples"));
    assert!(hina(&driver).acting.smear == Track::Fixed(Smear::Multiples) && driver.shows("Smear length"));
    driver.seek(10);
    in_one_step(&mut driver, |driver| driver.run(Command::HoldPose));
    assert_eq!(hina(&driver).holds[0].start, 10);
    driver.select("Hina");
    in_one_step(&mut driver, |driver| {
        driver.drag(driver.rect_of(Role::Button, "Hold").center(), vec2(12.0 * frame_width(driver), 0.0));
    });
    assert!((20..25).contains(&hina(&driver).holds[0].start));
}

#[test]
fn the_scale_gizmo_scales_a_selected_bone() {
    let folder = Folder::new();
    let mut driver = greeting(&folder);
    driver.select("Hina");
    driver.press(Command::ShowBones);
    let figure = frame_at(&player(&driver.project()), 0).shot.figures.remove(0);
    let head = driver.on_screen(position(&figure, Bone::Head));
    driver.click_at(head);
    driver.press(Command::ScaleTool);
    let up = (driver.on_screen(position(&figure, Bone::Head) + glam::Vec3::Y * 0.1) - head).normalized();
    in_one_step(&mut driver, |driver| driver.drag(head + up * 35.0, up * 20.0));
    assert!(matches!(hina(&driver).bone_scales.0["head"], Track::Fixed(scale) if scale > 1.1));
    assert!(hina(&driver).pose.0.values().all(|track| track.is_unset()) && driver.shows("Bone scale"));
}
