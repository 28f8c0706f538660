//! The editor on a long project, and at rest.

use egui_kittest::kittest::Queryable;
use koma::shell::Command;
use koma_authoring::project;

use super::driver::Driver;
use crate::support::large_project::large_project;
use crate::support::{Folder, adapter};

#[test]
fn a_long_scene_is_shown_in_runs_that_a_click_opens_up() {
    let folder = Folder::new();
    let mut film = large_project(300);
    film.scenes[0].set.set_model(None);
    project::save(&film, &folder.join("film.koma.ron")).unwrap();
    let mut driver = Driver::start(&folder, None);
    driver.harness.state_mut().open_files(vec![folder.join("film.koma.ron")]);
    driver.harness.run_steps(3);
    assert!(driver.shows("Cuts 251 to 300") && !driver.shows("key on frame"));
    assert!(driver.harness.query_all_by(|_| true).count() < 500);
    let run = driver.rect("Cuts 101 to 150").center();
    driver.hover(run);
    for pressed in [true, false] {
        driver.button(run, egui::PointerButton::Primary, pressed);
    }
    driver.harness.run_steps(3);
    assert!(driver.shows("Cut 110") && driver.shows("This is line 110,") && !driver.shows("Cut 170"));

    let end = film.scenes[0].cut_start(film.scenes[0].cuts[111].id).unwrap() - 1;
    driver.harness.state_mut().step_to(end);
    driver.harness.step();
    assert!(!driver.editor().is_settled() && driver.editor().viewport_picture().is_none());
    driver.wait(|editor| editor.is_settled());
}

#[test]
fn an_editor_at_rest_asks_for_no_frames_and_statistics_count_the_last() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let mut driver = Driver::on_sample(&folder);
    driver.run(Command::Statistics);
    driver.picture();
    assert!(["Evaluation", "Skinning", "Scene", "Resolve", "Triangles"].iter().all(|row| driver.shows(row)));
    // The last pass is one triangle.
    assert!(driver.shows(" 1 1\n"));
    let quiet_steps = (0..3000).scan(0, |quiet, _| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        driver.harness.step();
        let delay = driver.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        *quiet = if delay == std::time::Duration::MAX { *quiet + 1 } else { 0 };
        Some(*quiet)
    });
    assert!(quiet_steps.into_iter().any(|quiet| quiet == 30));
}
