//! Posing, through the editor's own widgets: ghosts and trails, copies and mirrors, and the end of a pose.

use egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use glam::Vec3;
use koma::shell::Command;
use koma_authoring::project;
use koma_core::document::{ActorState, Group, HandShape, Value};
use koma_core::frame::Figure;
use koma_core::model::Bone;

use super::driver::Driver;
use super::motion::with_an_actor;
use crate::support::gltf::Gltf;
use crate::support::humanoid::{assert_near, position};
use crate::support::{Folder, adapter, frame_at, player};

fn figure(driver: &Driver, index: usize, frame: i64) -> Figure {
    frame_at(&player(&driver.project()), frame).shot.figures.remove(index)
}

fn state(driver: &Driver, index: usize, frame: i64) -> ActorState {
    let actor = driver.scene().actors[index].id;
    player(&driver.project()).state_of(Some(actor), frame).actor(actor)
}

fn go_to(driver: &mut Driver, frame: i64) {
    driver.harness.state_mut().step_to(frame);
    driver.catch_up();
}

/// Keys the first actor's left arm, raised by some degrees on each of some frames, and closes that fist.
fn raise_an_arm(driver: &mut Driver, keys: &[(i32, f32)]) {
    let actor = driver.scene().actors[0].id;
    driver.harness.state_mut().edit_at_playhead(|cut, _| {
        for &(frame, degrees) in keys {
            cut.key_value(&Group::Pose(actor).track("leftUpperArm"), frame, Value::Vector(Vec3::Z * degrees));
        }
        cut.set_value(&Group::Acting(actor).track("left_hand"), 0, Value::Choice(HandShape::Fist as usize));
    });
    driver.catch_up();
}

fn on_screen(driver: &Driver, bone: Bone, frame: i64) -> Pos2 {
    driver.on_screen(position(&figure(driver, 0, frame), bone))
}

/// Where a hand is from the hips, in the figure's own space.
fn reach(figure: &Figure, hand: Bone) -> Vec3 {
    figure.placement.inverse().transform_vector3(position(figure, hand) - position(figure, Bone::Hips))
}

fn mirrored(vector: Vec3) -> Vec3 {
    vector.with_x(-vector.x)
}

/// Does something that must be one undo step, and leaves it done.
#[track_caller]
fn in_one_step(driver: &mut Driver, act: impl FnOnce(&mut Driver)) {
    let before = driver.project();
    act(driver);
    let after = driver.project();
    assert!(after != before);
    driver.press(Command::Undo);
    assert!(driver.project() == before);
    driver.press(Command::Redo);
    assert!(driver.project() == after);
}

#[test]
fn with_a_bone_selected_the_usual_keys_copy_a_pose_to_another_frame_mirrored_and_to_another_actor() {
    let folder = Folder::new();
    let mut driver = with_an_actor(&folder);
    raise_an_arm(&mut driver, &[(0, 100.0)]);
    let copied = figure(&driver, 0, 0);
    driver.press(Command::ShowBones);
    driver.click_at(on_screen(&driver, Bone::LeftHand, 0));
    driver.harness.event(Event::Copy);
    driver.settle();

    go_to(&mut driver, 20);
    // A window reports the paste, and not its key.
    in_one_step(&mut driver, |driver| {
        driver.holding(Modifiers::COMMAND | Modifiers::SHIFT, |driver| {
            driver.harness.event(Event::Paste("Pose".into()));
            driver.settle();
        });
    });
    assert_near(reach(&figure(&driver, 0, 20), Bone::RightHand), mirrored(reach(&copied, Bone::LeftHand)), 0.005);
    assert_near(reach(&figure(&driver, 0, 0), Bone::LeftHand), reach(&copied, Bone::LeftHand), 0.001);
    let hands =
        [0, 20].map(|frame| state(&driver, 0, frame).acting).map(|acting| [acting.left_hand, acting.right_hand]);
    assert_eq!(hands, [[HandShape::Fist, HandShape::Motion], [HandShape::Motion, HandShape::Fist]]);

    driver.press(Command::AddCut);
    driver.drop_files(&[folder.builtin("Mio.vrm", "mio")]);
    driver.select("Mio");
    in_one_step(&mut driver, |driver| driver.press(Command::Paste));
    let arm = |figure: &Figure| {
        let along = position(figure, Bone::LeftHand) - position(figure, Bone::LeftUpperArm);
        figure.placement.inverse().transform_vector3(along)
    };
    let pasted = figure(&driver, 1, driver.editor().playhead());
    assert!(arm(&pasted).angle_between(arm(&copied)).to_degrees() < 3.0);

    driver.drop_files(&[folder.write("sword.gltf", Gltf::triangle().bytes())]);
    let before = driver.project();
    driver.press(Command::Paste);
    assert!(driver.project() == before);
}

#[test]
fn a_pose_is_flipped_and_one_side_is_copied_to_the_other_unless_the_actor_is_locked() {
    let folder = Folder::new();
    let mut driver = with_an_actor(&folder);
    raise_an_arm(&mut driver, &[(0, 100.0)]);
    let hands = |driver: &Driver| [Bone::LeftHand, Bone::RightHand].map(|hand| reach(&figure(driver, 0, 0), hand));
    let [raised, lowered] = hands(&driver);
    in_one_step(&mut driver, |driver| driver.press(Command::FlipPose));
    let [left, right] = hands(&driver);
    assert_near(left, mirrored(lowered), 0.005);
    assert_near(right, mirrored(raised), 0.005);

    in_one_step(&mut driver, |driver| driver.run(Command::MirrorRightToLeft));
    let [left, still] = hands(&driver);
    assert_near(still, right, 0.001);
    assert_near(left, raised, 0.05);
    assert_eq!(state(&driver, 0, 0).acting.left_hand, HandShape::Fist);

    driver.hover(driver.rect("Aka lane").left_center() - vec2(20.0, 0.0));
    driver.click("Lock Aka");
    let locked = driver.project();
    driver.press(Command::EndPose);
    assert!(driver.project() == locked);
}

#[test]
fn a_pose_that_carries_on_names_its_cut_and_is_ended_in_each_of_three_ways() {
    const CARRIED: &str = "Pose carried on from Cut 1";
    let folder = Folder::new();
    let mut driver = with_an_actor(&folder);
    raise_an_arm(&mut driver, &[(0, 100.0)]);
    assert!(!driver.shows(CARRIED));
    for _ in 0..2 {
        driver.press(Command::AddCut);
    }
    let third = driver.editor().playhead();
    driver.select("Aka");
    let raised = |driver: &Driver, frame| state(driver, 0, frame).pose.get("leftUpperArm").map_or(0.0, |turn| turn.z);

    go_to(&mut driver, third + 20);
    in_one_step(&mut driver, |driver| driver.click("End pose"));
    assert_eq!([10, 20].map(|frame| raised(&driver, third + frame)), [100.0, 0.0]);
    assert!((20.0..80.0).contains(&raised(&driver, third + 16)));
    assert!(!driver.shows("Go to Cut 1"));
    driver.press(Command::Undo);

    let block = driver.rect_of(egui::accesskit::Role::Image, CARRIED).center();
    driver.hover(block);
    for pressed in [true, false] {
        driver.button(block, PointerButton::Secondary, pressed);
    }
    driver.settle();
    in_one_step(&mut driver, |driver| driver.click("End pose at the cut's start"));
    assert_eq!([47, 48, third].map(|frame| raised(&driver, frame)), [100.0, 0.0, 0.0]);
    assert!(!driver.shows(CARRIED) && state(&driver, 0, 48).acting.left_hand == HandShape::Motion);
    driver.press(Command::Undo);

    driver.click("Go to Cut 1");
    in_one_step(&mut driver, |driver| driver.run(Command::KeepPoseToCut));
    assert_eq!([47, 48].map(|frame| raised(&driver, frame)), [100.0, 0.0]);
    assert!(!driver.shows(CARRIED) && driver.shows("The pose ends with this cut"));
    driver.will_choose(folder.join("a.koma.ron"));
    driver.press(Command::Save);
    assert!(project::load(&folder.join("a.koma.ron")).unwrap() == driver.project());
}

#[test]
fn a_click_on_a_trails_dot_goes_to_its_frame_and_the_trail_follows_the_selection_and_edits() {
    let folder = Folder::new();
    let mut driver = with_an_actor(&folder);
    raise_an_arm(&mut driver, &[(0, 0.0), (12, 120.0)]);
    let names_frame = |driver: &mut Driver, bone: Bone, frame: i64| {
        driver.catch_up();
        driver.hover(on_screen(driver, bone, frame));
        driver.harness.run_steps(2);
        driver.shows(&format!("Go to frame {frame}"))
    };
    assert!(!names_frame(&mut driver, Bone::LeftHand, 6));
    driver.press(Command::MotionTrails);
    assert!(names_frame(&mut driver, Bone::LeftHand, 6) && !names_frame(&mut driver, Bone::LeftLowerArm, 6));
    let steps = driver.undo_steps();
    driver.click_at(on_screen(&driver, Bone::LeftHand, 6));
    assert_eq!((driver.editor().playhead(), driver.undo_steps()), (6, steps));

    go_to(&mut driver, 0);
    driver.press(Command::ShowBones);
    driver.click_at(on_screen(&driver, Bone::LeftLowerArm, 0));
    raise_an_arm(&mut driver, &[(12, 160.0)]);
    assert!(names_frame(&mut driver, Bone::LeftLowerArm, 7) && !names_frame(&mut driver, Bone::LeftHand, 7));
}

#[test]
fn onion_skins_show_the_neighbouring_keys_in_two_tints_over_a_picture_that_stays_as_it_is() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let mut driver = with_an_actor(&folder);
    go_to(&mut driver, 10);
    driver.press(Command::OnionSkins);
    driver.catch_up();
    assert!(driver.shows("Before: 4, 7") && driver.shows("After: 13, 16"));

    raise_an_arm(&mut driver, &[(0, 30.0), (10, 70.0), (30, 110.0)]);
    assert!(driver.shows("Before: 0") && driver.shows("After: 30"));
    let wrists = [0, 30].map(|frame| on_screen(&driver, Bone::LeftHand, frame));
    let look = |driver: &mut Driver| {
        let picture = driver.picture();
        let window = driver.harness.render().unwrap();
        let warmth = wrists.map(|wrist| {
            let [red, _, blue, _] = window.get_pixel(wrist.x as u32, wrist.y as u32).0;
            i32::from(red) - i32::from(blue)
        });
        (picture, warmth)
    };
    let (picture, [before, after]) = look(&mut driver);
    driver.press(Command::OnionSkins);
    let (plain_picture, plain) = look(&mut driver);
    assert!(before > plain[0] + 15 && after < plain[1] - 15, "{before} and {after}, from {plain:?}");
    assert!(picture == plain_picture && !driver.shows("Before: 0"));
}
