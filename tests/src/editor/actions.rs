//! Actions and pins: making them in the viewport, and their lanes and inspectors.

use egui::accesskit::Role;
use egui::{Key, Modifiers, vec2};
use glam::{Vec3, vec3};
use koma::shell::Command;
use koma_authoring::prelude::*;
use koma_core::document::{Action, ActionKind, Actor, AssetPath, Camera, HandShape, Limb, Pin, Project, Track};
use koma_core::frame::Figure;
use koma_core::model::Bone;
use koma_core::play::SolvedAction;

use super::driver::Driver;
use super::gestures::{drag_by_frames, in_one_step};
use super::house::{HINA, REN, assert_near, choose_at, drag_to, house, open, right_click};
use crate::support::humanoid::position;
use crate::support::{Folder, frame_at, player};

const STOOL: Vec3 = vec3(0.3, 0.0, 2.0);
const BARREL: Vec3 = vec3(-1.35, 0.0, 1.2);
const APPLE: Vec3 = vec3(1.3, 0.05, 2.2);

/// The house from close by, with a stool, a barrel beside Hina, and an apple.
fn furnished(folder: &Folder) -> Project {
    let mut project = house(folder);
    for (name, place) in [("Stool", STOOL), ("Barrel", BARREL), ("Apple", APPLE)] {
        let character = project.import_character(&AssetPath::Builtin(name.to_lowercase()), name);
        let prop = Actor { name: name.into(), character: Some(character), is_prop: true, ..Actor::default() };
        project.scenes[0].cuts[0].actors.entry(prop.id).or_default().place.position = Track::Fixed(place);
        project.scenes[0].actors.push(prop);
    }
    let camera = Camera { position: vec3(0.0, 2.0, 5.0), target: vec3(0.0, 0.6, 1.0), roll: 0.0, lens: 30.0 };
    project.scenes[0].cuts[0].set_camera(0, &camera, &Camera::default());
    project
}

fn actions(driver: &Driver) -> Vec<Action> {
    driver.scene().cuts[0].actors[&driver.scene().actors[0].id].actions.clone()
}

fn pins(driver: &Driver) -> Vec<Pin> {
    driver.scene().cuts[0].actors[&driver.scene().actors[0].id].pins.clone()
}

fn solved(driver: &Driver) -> Vec<SolvedAction> {
    player(&driver.project()).actions(driver.scene().cuts[0].id).to_vec()
}

fn figure(driver: &Driver, index: usize) -> Figure {
    frame_at(&player(&driver.project()), driver.editor().moment().ambient.frame()).shot.figures.remove(index)
}

#[test]
fn right_clicks_on_a_seat_a_prop_and_a_person_make_actions_that_follow_one_another() {
    let folder = Folder::new();
    let mut driver = open(&folder, &furnished(&folder));
    driver.select("Hina");
    in_one_step(&mut driver, |driver| choose_at(driver, APPLE, "Pick up Apple"));
    in_one_step(&mut driver, |driver| choose_at(driver, STOOL + Vec3::Y * 0.36, "Sit on Stool"));
    assert!(position(&figure(&driver, 0), Bone::Hips).distance(STOOL + Vec3::Y * 0.5) < 0.2);
    in_one_step(&mut driver, |driver| {
        right_click(driver, driver.on_screen(REN + Vec3::Y * 1.1));
        driver.click("Strike");
        driver.click_at(driver.rect_of(Role::MenuItem, "Kick Ren").center());
    });
    let solved = solved(&driver);
    assert_eq!(
        solved.iter().map(|action| (action.kind, action.fault)).collect::<Vec<_>>(),
        [ActionKind::PickUp, ActionKind::Sit, ActionKind::Kick].map(|kind| (kind, None))
    );
    assert!(
        solved.windows(2).all(|pair| pair[0].end == pair[1].start) && driver.scene().cuts[0].length > solved[2].end
    );
}

#[test]
fn an_action_is_found_by_name_timed_on_its_lane_and_converted_in_its_inspector() {
    let folder = Folder::new();
    let mut driver = open(&folder, &furnished(&folder));
    driver.select("Hina");
    in_one_step(&mut driver, |driver| {
        driver.run(Command::AddAction);
        driver.type_text("hug");
        driver.key(Modifiers::NONE, Key::Enter);
    });
    driver.press(Command::Snap);
    let natural = solved(&driver)[0].end;
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "End of Hug Ren", 20.0));
    assert_eq!((actions(&driver)[0].length, solved(&driver)[0].end), (natural + 20, natural + 20));
    in_one_step(&mut driver, |driver| driver.choose("Action", "Shake hands"));
    driver.click("Go to the contact");
    let hand = figure(&driver, 0).contact_point(Limb::RightHand, HandShape::Grip).unwrap();
    assert_near(figure(&driver, 1).contact_point(Limb::RightHand, HandShape::Grip).unwrap(), hand, 0.02);

    in_one_step(&mut driver, |driver| driver.click("Convert to keys"));
    assert!(actions(&driver).is_empty());
    assert_near(figure(&driver, 0).contact_point(Limb::RightHand, HandShape::Grip).unwrap(), hand, 0.02);
}

#[test]
fn a_hand_that_is_dragged_onto_a_prop_is_pinned_there_and_with_shift_is_posed() {
    let folder = Folder::new();
    let mut driver = open(&folder, &furnished(&folder));
    driver.select("Hina");
    driver.press(Command::ShowBones);
    let lid = BARREL + vec3(0.1, figure(&driver, 3).bounds().max.y - 0.02, 0.0);
    let [from, to] = [position(&figure(&driver, 0), Bone::RightHand), lid].map(|point| driver.on_screen(point));
    driver.holding(Modifiers::SHIFT, |driver| driver.drag(from, to - from));
    assert!(pins(&driver).is_empty() && driver.undo_steps() == 1);
    driver.press(Command::Undo);

    in_one_step(&mut driver, |driver| driver.drag(from, to - from));
    let pin = &pins(&driver)[0];
    assert_eq!((pin.limb, pin.target), (Limb::RightHand, Some(driver.scene().actors[3].id)));
    assert!(driver.scene().cuts[0].actors[&driver.scene().actors[0].id].pose.0.is_empty());
    assert_near(figure(&driver, 0).contact_point(Limb::RightHand, pin.shape).unwrap(), lid, 0.1);

    driver.press(Command::ShowBones);
    in_one_step(&mut driver, |driver| driver.drag(to, vec2(-12.0, 0.0)));
    assert!(pins(&driver).len() == 1 && pins(&driver)[0].point.x < pin.point.x - 0.03 && driver.shows("Ease in"));
    assert!(position(&figure(&driver, 0), Bone::Hips).distance(HINA) < 1.0);
}

#[test]
fn a_seat_is_dragged_over_its_prop_and_reset() {
    let folder = Folder::new();
    let mut driver = open(&folder, &furnished(&folder));
    driver.select("Stool");
    driver.run(Command::ShowPropMarks);
    let top = figure(&driver, 2).bounds().max.y;
    let to = driver.on_screen(STOOL + vec3(0.1, top, 0.0));
    in_one_step(&mut driver, |driver| drag_to(driver, "Seat 1", to));
    let marks = |driver: &Driver| {
        driver.project().character(driver.scene().actors[2].character.unwrap()).unwrap().marks.clone()
    };
    assert_near(marks(&driver)[0].position, vec3(0.1, top, 0.0), 0.03);
    driver.click("Seats and grip");
    in_one_step(&mut driver, |driver| driver.click("Reset the seats"));
    assert!(marks(&driver).is_empty() && driver.shows("From the model"));
}

#[test]
fn a_prop_that_is_attached_within_a_cut_does_not_jump_and_comes_to_the_hand() {
    let folder = Folder::new();
    let mut driver = open(&folder, &furnished(&folder));
    driver.seek(20);
    driver.select("Apple");
    driver.run(Command::AutoKey);
    let before = figure(&driver, 4).bounds().center();
    in_one_step(&mut driver, |driver| driver.choose("Attached to", "Ren"));
    assert_near(figure(&driver, 4).bounds().center(), before, 0.01);
    driver.seek(30);
    assert_near(
        figure(&driver, 4).bounds().center(),
        figure(&driver, 1).contact_point(Limb::RightHand, HandShape::Grip).unwrap(),
        0.06,
    );
}
