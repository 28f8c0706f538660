//! Walks: asking for them in the viewport, shaping their paths, and their lane and inspector.

use egui::accesskit::Role;
use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use glam::Vec3;
use koma::shell::Command;
use koma_core::document::{AnyTrack, Gait, Group, Value, Walk, WalkGoal};
use koma_core::play::WalkFault;

use super::driver::Driver;
use super::gestures::{drag_by_frames, frame_width, in_one_step};
use super::house::{
    DOOR, HINA, PLINTH, REN, UPSTAIRS, assert_near, choose_at, drag_to, feet, house, open, right_click, solved, walks,
    with_walk,
};
use crate::support::Folder;

fn to_the_door(folder: &Folder) -> Driver {
    let walk = Walk { goal: WalkGoal::Mark, mark: "Front door".into(), ..Walk::default() };
    open(folder, &with_walk(house(folder), 0, walk))
}

#[test]
fn a_right_click_sends_an_actor_upstairs_and_a_goal_out_of_reach_is_told_of() {
    let folder = Folder::new();
    let mut driver = open(&folder, &house(&folder));
    driver.select("Hina");
    let gallery = Vec3::new(1.0, UPSTAIRS, -4.5);
    in_one_step(&mut driver, |driver| choose_at(driver, gallery, "Run to here"));
    assert_eq!((walks(&driver, 0)[0].gait, solved(&driver, 0).fault), (Gait::Run, None));
    assert_near(feet(&driver, 0), gallery, 0.15);

    driver.press(Command::ToStart);
    driver.select("Ren");
    choose_at(&mut driver, PLINTH, "Walk to here");
    assert_eq!(solved(&driver, 1).fault, Some(WalkFault::NoPath));
    assert!(driver.shows("The walk was added, but has a problem"));
    driver.click("Show the walk");
    assert!(driver.shows("Convert to keys") && driver.shows("There is no way to the goal"));
}

#[test]
fn marks_and_actors_are_walked_to_and_beside_from_the_pointer_and_the_palette() {
    let folder = Folder::new();
    let mut driver = open(&folder, &house(&folder));
    driver.select("Hina");
    in_one_step(&mut driver, |driver| choose_at(driver, REN + Vec3::Y * 1.1, "Have Hina walk to Ren"));
    assert!((0.6..1.3).contains(&feet(&driver, 0).distance(REN)) && driver.shows("To Ren"));
    in_one_step(&mut driver, |driver| choose_at(driver, DOOR, "Have Hina walk to Front door"));
    assert_near(feet(&driver, 0), DOOR, 0.1);

    // The playhead is at her arrival, and he sets off when she did.
    driver.select("Ren");
    in_one_step(&mut driver, |driver| {
        driver.run(Command::WalkBeside);
        driver.key(Modifiers::NONE, Key::Enter);
    });
    assert_eq!((walks(&driver, 1)[0].start, solved(&driver, 1).fault), (walks(&driver, 0)[1].start, None));
    assert!(driver.shows("Beside Hina") && feet(&driver, 1).distance(DOOR) < 1.5);

    driver.press(Command::ToStart);
    driver.run(Command::RunTo);
    driver.type_text("front");
    driver.key(Modifiers::NONE, Key::Enter);
    let first = &walks(&driver, 1)[0];
    assert_eq!((first.start, first.gait, first.mark.as_str()), (0, Gait::Run, "Front door"));
}

#[test]
fn a_block_is_as_long_as_its_walk_and_is_moved_timed_copied_and_deleted() {
    let folder = Folder::new();
    let mut driver = to_the_door(&folder);
    driver.press(Command::Snap);
    let natural = solved(&driver, 0).end();
    assert!(natural > driver.scene().cuts[0].length, "it runs on into the second cut");
    let end = |driver: &Driver| {
        (driver.rect("End of To Front door").right() - driver.rect("Cut 1").left()) / frame_width(driver)
    };
    assert!((end(&driver) - natural as f32).abs() < 1.0, "{} and {natural}", end(&driver));

    in_one_step(&mut driver, |driver| drag_by_frames(driver, "End of To Front door", 20.0));
    assert_eq!((walks(&driver, 0)[0].length, solved(&driver, 0).end()), (natural + 20, natural + 20));
    assert!(!driver.shows("Pace"));
    in_one_step(&mut driver, |driver| driver.click("Natural pace"));
    assert!(solved(&driver, 0).end() == natural && driver.shows("Pace"));

    let middle = driver.rect("Start of To Front door").center() + vec2(30.0, 0.0);
    in_one_step(&mut driver, |driver| driver.drag(middle, vec2(12.0 * frame_width(driver), 0.0)));
    assert_eq!((walks(&driver, 0)[0].start, walks(&driver, 0)[0].length), (12, 0));
    driver.press(Command::Copy);
    driver.select("Ren");
    in_one_step(&mut driver, |driver| driver.press(Command::Paste));
    assert_eq!(walks(&driver, 1)[0].mark, "Front door");
    in_one_step(&mut driver, |driver| driver.press(Command::Delete));
    assert!(walks(&driver, 1).is_empty() && walks(&driver, 0).len() == 1);
}

#[test]
fn the_inspector_has_the_rows_of_the_goal_and_turns_a_walk_into_keys() {
    let folder = Folder::new();
    let mut driver = to_the_door(&folder);
    driver.seek(30);
    driver.select("Hina");
    // The actor's page does not take the walk's gait for a clip of theirs.
    assert_eq!(
        driver.harness.get_by_role_and_label(Role::ComboBox, "Motion").value().unwrap(),
        "None (stands at ease)"
    );
    driver.click_at(driver.rect("Start of To Front door").center() + vec2(30.0, 0.0));
    assert!(driver.shows("m/s") && !driver.shows("Who or what"));
    in_one_step(&mut driver, |driver| driver.choose("Goal", "An actor or prop"));
    assert!(walks(&driver, 0)[0].actor == Some(driver.scene().actors[1].id) && driver.shows("Who or what"));
    in_one_step(&mut driver, |driver| driver.choose("Goal", "A mark"));
    in_one_step(&mut driver, |driver| driver.choose("Goal", "A point"));
    assert_near(walks(&driver, 0)[0].point, DOOR, 0.1);

    let before = feet(&driver, 0);
    in_one_step(&mut driver, |driver| driver.click("Convert to keys"));
    assert!(walks(&driver, 0).is_empty() && before.distance(HINA) > 0.3);
    assert_near(feet(&driver, 0), before, 0.03);
}

#[test]
fn a_path_is_shaped_by_its_goal_its_line_and_its_points() {
    let folder = Folder::new();
    let goal = Vec3::new(-0.8, 0.0, 5.0);
    let mut driver = open(&folder, &with_walk(house(&folder), 0, Walk { point: goal, ..Walk::default() }));
    driver.select("Hina");
    let aside = Vec3::new(1.5, 0.0, 4.0);
    in_one_step(&mut driver, |driver| {
        let from = driver.on_screen(Vec3::new(-0.8, 0.0, 4.0));
        driver.hover(from);
        driver.drag(from, driver.on_screen(aside) - from);
    });
    assert_near(walks(&driver, 0)[0].via[0], aside, 0.05);

    // A point that is added nearer the start comes first.
    let early = solved(&driver, 0).path.at(1.5);
    in_one_step(&mut driver, |driver| {
        let place = driver.on_screen(early);
        driver.hover(place);
        driver.harness.run_steps(16);
        for pressed in [true, false, true, false] {
            driver.button(place, PointerButton::Primary, pressed);
        }
        driver.settle();
    });
    assert_near(walks(&driver, 0)[0].via[0], early, 0.1);
    driver.click("Point 1 of Hina's walk");
    in_one_step(&mut driver, |driver| driver.press(Command::Delete));
    assert_near(walks(&driver, 0)[0].via[0], aside, 0.05);
    in_one_step(&mut driver, |driver| right_click(driver, driver.rect("Point 1 of Hina's walk").center()));
    assert!(walks(&driver, 0)[0].via.is_empty());

    let stair = Vec3::new(3.8, 1.0, -1.05);
    in_one_step(&mut driver, |driver| drag_to(driver, "Goal of Hina's walk", driver.on_screen(stair)));
    assert_near(solved(&driver, 0).path.end(), stair, 0.1);

    let before = driver.project();
    driver.hold_and_move(PointerButton::Primary, driver.rect("Goal of Hina's walk").center(), vec2(-60.0, 40.0));
    assert_ne!(driver.project(), before);
    driver.key(Modifiers::NONE, Key::Escape);
    driver.hover(driver.on_screen(goal));
    driver.button(driver.on_screen(goal), PointerButton::Primary, false);
    assert_eq!(driver.project(), before);
}

#[test]
fn a_position_key_is_dragged_onto_the_ground() {
    let folder = Folder::new();
    let mut project = house(&folder);
    let ren = project.scenes[0].actors[1].id;
    let track = Group::Place(ren).track("position");
    for (frame, position) in [(0, REN), (40, Vec3::new(3.8, 0.0, 2.0))] {
        project.scenes[0].cuts[0].key_value(&track, frame, Value::Vector(position));
    }
    let mut driver = open(&folder, &project);
    driver.select("Ren");
    let stair = Vec3::new(3.8, 0.5, -0.45);
    in_one_step(&mut driver, |driver| drag_to(driver, "Position of Ren on frame 40", driver.on_screen(stair)));
    assert_eq!(driver.scene().cuts[0].actors[&ren].place.position.key_frames(), [0, 40]);
    driver.seek(55);
    assert_near(feet(&driver, 1), stair, 0.1);
}
