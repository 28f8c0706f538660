//! Adding, moving, renaming and deleting a set's marks.

use egui::{Key, Modifiers};
use glam::Vec3;
use koma::shell::Command;
use koma_core::document::{MarkKind, Walk, WalkGoal};

use super::gestures::in_one_step;
use super::room::{BENCH, LANDING, assert_near, in_room, open, project_in, room};
use crate::support::Folder;

#[test]
fn a_mark_is_added_at_the_pointer_moved_turned_stood_on_and_deleted() {
    let folder = Folder::new();
    let mut driver = in_room(&folder);
    let spot = Vec3::new(-2.5, 0.0, 2.0);
    driver.hover(driver.on_screen(spot));
    in_one_step(&mut driver, |driver| driver.press(Command::PlaceMark));
    assert_near(driver.mark_called("Mark").position, spot);
    assert_near(driver.scene().set.layout.marks[0].position / 100.0, spot);

    in_one_step(&mut driver, |driver| driver.drag_between(spot, LANDING));
    assert_near(driver.mark_called("Mark").position, LANDING);
    in_one_step(&mut driver, |driver| driver.replace_text("Position X", "3"));
    in_one_step(&mut driver, |driver| driver.replace_text("Facing", "-90"));
    in_one_step(&mut driver, |driver| driver.choose("Kind", "Door"));
    driver.press(Command::RotateTool);
    in_one_step(&mut driver, |driver| driver.drag_ring(LANDING.with_x(3.0)));
    let mark = driver.mark_called("Mark");
    assert_near(mark.position, LANDING.with_x(3.0));
    assert!(mark.kind == MarkKind::Door && mark.heading.abs() < 2.0, "{mark:?}");

    driver.scroll_and_select("Mio");
    in_one_step(&mut driver, |driver| {
        driver.run(Command::PutOnMark);
        driver.type_text("mark");
        driver.key(Modifiers::NONE, Key::Enter);
    });
    assert_near(driver.position_of("Mio"), mark.position);
    assert!((driver.place_of("Mio").rotation.y - mark.heading).abs() < 0.01);

    driver.scroll_and_select("Mark");
    in_one_step(&mut driver, |driver| driver.press(Command::Delete));
    assert!(driver.scene().set.layout.marks.is_empty() && !driver.shows("Facing"));
}

#[test]
fn a_files_mark_is_copied_when_edited_and_walks_follow_a_new_name() {
    let folder = Folder::new();
    let mut project = project_in(&folder, &room(100.0));
    let mio = project.scenes[0].actors[1].id;
    let walk = Walk { goal: WalkGoal::Mark, mark: "Garden bench".into(), start: 10, ..Walk::default() };
    project.scenes[0].cuts[0].actors.get_mut(&mio).unwrap().walks.push(walk);
    let mut driver = open(&folder, &project);
    driver.select("Set and sky");
    driver.click_at(driver.on_screen(BENCH));
    assert!(driver.shows("comes with the scenery"));
    driver.press(Command::Delete);
    assert_eq!(driver.undo_steps(), 0);

    in_one_step(&mut driver, |driver| driver.drag_arrow(BENCH, Vec3::X));
    assert_near(driver.mark_called("Garden bench").position, BENCH + Vec3::X);
    assert_eq!(driver.scene().set.layout.marks[0].kind, MarkKind::Seat);
    in_one_step(&mut driver, |driver| driver.press(Command::Delete));
    assert_near(driver.mark_called("Garden bench").position, BENCH);

    in_one_step(&mut driver, |driver| driver.replace_text("Name", "Sofa"));
    in_one_step(&mut driver, |driver| driver.replace_text("Name", "Couch"));
    assert_eq!(driver.scene().cuts[0].actors[&mio].walks[0].mark, "Couch");
    assert_eq!(driver.scene().set.layout.marks.len(), 1);
    let named = driver.project();
    driver.replace_text("Name", "Garden bench");
    assert!(driver.project() == named && driver.shows("Another mark is called"));
}
