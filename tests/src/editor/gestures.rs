//! Each gesture's effect on the document, and on its history.

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use glam::Vec3;
use koma::shell::Command;
use koma_authoring::project;
use koma_core::document::{Ease, Group, Place, Track, Value};

use super::driver::Driver;
use super::trees::{empty_canvas, on_tree};
use crate::support::{Folder, adapter, player};

/// Points across for one frame, read off the first cut of the sample.
pub(super) fn frame_width(driver: &Driver) -> f32 {
    (driver.rect("Cut 2").left() - driver.rect("Cut 1").left()) / driver.scene().cuts[0].length as f32
}

pub(super) fn drag_by_frames(driver: &mut Driver, name: &str, frames: f32) {
    driver.drag(driver.rect(name).center(), vec2(frames * frame_width(driver), 0.0));
}

pub(super) fn cut_names(driver: &Driver) -> Vec<&str> {
    driver.scene().cuts.iter().map(|cut| cut.name.as_str()).collect()
}

fn first_actors_place(driver: &Driver) -> Place {
    let player = player(&driver.project());
    player.state(&player.moment_at(driver.editor().playhead())).actor(driver.scene().actors[0].id).place
}

/// Runs a gesture that must change the project in exactly one step.
#[track_caller]
pub(crate) fn in_one_step(driver: &mut Driver, gesture: impl FnOnce(&mut Driver)) {
    let before = driver.project();
    let steps = driver.undo_steps();
    gesture(driver);
    let after = driver.project();
    assert_eq!(driver.undo_steps(), steps + 1);
    driver.press(Command::Undo);
    assert_eq!(driver.project(), before);
    driver.press(Command::Redo);
    assert_eq!(driver.project(), after);
}

#[test]
fn panels_that_are_only_looked_at_add_no_undo_step() {
    let folder = Folder::new();
    let mut project = koma_authoring::samples::sample("greeting").unwrap();
    // A value with more decimals than its box shows.
    project.scenes[0].cuts[0].set_value(&Group::Camera.track("lens"), 0, Value::Number(33.333_33));
    project::save(&project, &folder.join("a.koma.ron")).unwrap();
    let mut driver = Driver::start(&folder, Some(folder.join("a.koma.ron")));
    for row in ["Scene 1", "Hina", "Light", "Set and sky", "Dialogue style", "Camera"] {
        driver.select(row);
    }
    driver.click("Focal length");
    driver.key(Modifiers::NONE, Key::Enter);
    for block in ["Cut 2", "Talk", "Hina: There you are! I have news.", "Camera key on frame 59"] {
        driver.click(block);
    }
    driver.press(Command::Play);
    driver.harness.run_steps(20);
    assert!(driver.editor().playhead() > 70);
    assert_eq!((driver.undo_steps(), driver.project()), (0, project));
}

#[test]
fn dragging_a_number_or_a_slider_and_typing_a_name_are_one_step_each() {
    let mut driver = Driver::on_sample(&Folder::new());
    in_one_step(&mut driver, |driver| driver.drag(driver.rect("Focal length").center(), vec2(60.0, 0.0)));
    assert!(matches!(driver.scene().cuts[0].camera.lens, Track::Fixed(lens) if lens > 50.0));
    in_one_step(&mut driver, |driver| driver.drag(driver.rect("Focal length").center(), vec2(-30.0, 0.0)));
    driver.select("Set and sky");
    in_one_step(&mut driver, |driver| driver.drag(driver.rect_of(Role::Slider, "Clouds").center(), vec2(-300.0, 0.0)));
    assert_eq!(driver.scene().set.clouds, 0.0);
    driver.select("Scene 1");
    in_one_step(&mut driver, |driver| {
        driver.click("Name");
        driver.type_text(" at night");
        driver.key(Modifiers::NONE, Key::Enter);
    });
    assert_eq!(driver.scene().name, "Scene 1 at night");
}

#[test]
fn a_drag_that_hides_a_box_first_takes_what_was_typed_and_showing_a_box_never_edits() {
    // A drag selects as it starts, and by itself leaves the keyboard where it was. Only a real window paces its input.
    let drag_away = |driver: &mut Driver, name: &str, is_paced: bool| {
        let pos = driver.rect(name).center();
        let button = PointerButton::Primary;
        let modifiers = Modifiers::NONE;
        driver.hover(pos);
        driver.harness.input_mut().events.push(Event::PointerButton { pos, button, pressed: true, modifiers });
        for _ in 0..4 {
            let context = driver.harness.ctx.clone();
            let mut input = driver.harness.input_mut().clone();
            if is_paced {
                eframe::App::raw_input_hook(driver.harness.state_mut(), &context, &mut input);
            }
            *driver.harness.input_mut() = input;
            driver.harness.step();
        }
        for by in [12.0, 12.0, 0.0] {
            driver.hover(pos + vec2(by, 0.0));
        }
        driver.button(pos, button, false);
        driver.settle();
    };
    let mut driver = Driver::on_sample(&Folder::new());
    driver.click("Length");
    driver.type_text("5s");
    drag_away(&mut driver, "Cut 2", true);
    assert_eq!(driver.scene().cuts[0].length, 120);

    let folder = Folder::new();
    let mut driver = on_tree(&folder, "<AlwaysSuccess name='Rest'/>");
    for (typed, is_paced) in [("Patrol", true), ("Stale", false)] {
        driver.click_at(empty_canvas(&driver));
        driver.click("Name");
        driver.type_text(typed);
        drag_away(&mut driver, "Node Rest", is_paced);
        assert!(!driver.shows("Controlled by"));
        assert_eq!(driver.project().behaviors.trees[0].name, "Patrol");
    }
    driver.click_at(empty_canvas(&driver));
    assert!(driver.shows("Controlled by"));
    assert_eq!(driver.project().behaviors.trees[0].name, "Patrol");
}

#[test]
fn cuts_are_trimmed_reordered_added_and_deleted() {
    let mut driver = Driver::on_sample(&Folder::new());
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "End of Cut 2", 12.0));
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "Start of Cut 2", 3.0));
    assert_eq!((driver.scene().cuts[1].length, driver.scene().cuts[1].lines[0].start), (48 + 12 - 3, 1));
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "Cut 1", 140.0));
    assert_eq!(cut_names(&driver), ["Doubt", "The news", "They meet", "Thanks"]);
    driver.click("Cut 2");
    in_one_step(&mut driver, |driver| driver.press(Command::Delete));
    in_one_step(&mut driver, |driver| driver.click("Add a cut at the end"));
    assert_eq!(cut_names(&driver), ["Doubt", "They meet", "Thanks", ""]);
}

#[test]
fn undo_goes_back_to_where_the_edit_was_made() {
    let mut driver = Driver::on_sample(&Folder::new());
    driver.click("Cut 2");
    driver.select("Light");
    driver.click("Key Ambient");
    driver.click("Cut 4");
    driver.press(Command::Undo);
    assert!(driver.editor().playhead() == 60 && driver.shows("Key Ambient"));
}

#[test]
fn escape_takes_back_a_drag() {
    let mut driver = Driver::on_sample(&Folder::new());
    let before = driver.project();
    let grip = driver.rect("End of Cut 1").center();
    driver.hold_and_move(PointerButton::Primary, grip, vec2(50.0, 0.0));
    assert_ne!(driver.project(), before);
    driver.key(Modifiers::NONE, Key::Escape);
    driver.hover(grip + vec2(80.0, 0.0));
    driver.button(grip, PointerButton::Primary, false);
    assert_eq!((driver.undo_steps(), driver.project()), (0, before));
}

#[test]
fn lines_and_clips_are_dragged_into_other_cuts() {
    let mut driver = Driver::on_sample(&Folder::new());
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "Shake head", -20.0));
    let ren = driver.scene().actors[1].id;
    assert_eq!(driver.scene().cuts[0].actors[&ren].motions.iter().map(|clip| clip.start).collect::<Vec<_>>(), [0, 40]);
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "End of Ren: Not another deadline…", -10.0));
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "Ren: Not another deadline…", -10.0));
    let line = &driver.scene().cuts[0].lines[1];
    assert_eq!((line.start, line.length, driver.scene().cuts[1].lines.len()), (54, 34, 0));
}

#[test]
fn a_key_button_puts_a_key_on_the_timeline_where_it_is_moved_eased_and_deleted() {
    let mut driver = Driver::on_sample(&Folder::new());
    let keys = |driver: &Driver| -> Vec<_> {
        let keys = driver.scene().cuts[1].track(&Group::Light.track("brightness")).unwrap().keys();
        keys.iter().map(|key| (key.frame, key.ease)).collect()
    };
    driver.click_at(egui::pos2(
        driver.rect("Cut 2").left() + 10.0 * frame_width(&driver),
        driver.rect("Playhead").center().y,
    ));
    assert_eq!(driver.editor().playhead(), 70);
    driver.select("Light");
    in_one_step(&mut driver, |driver| driver.click("Key Brightness"));
    for _ in 0..5 {
        driver.press(Command::NextFrame);
    }
    in_one_step(&mut driver, |driver| {
        driver.click_at(driver.rect_of(Role::Slider, "Brightness").left_center() + vec2(9.0, 0.0))
    });
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "Brightness key on frame 75", 9.0));
    in_one_step(&mut driver, |driver| driver.choose("Interpolation", "Hold"));
    assert_eq!(keys(&driver), [(10, Ease::Smooth), (24, Ease::Hold)]);
    driver.click("Light key on frame 70");
    in_one_step(&mut driver, |driver| driver.press(Command::Delete));
    assert_eq!(keys(&driver), [(24, Ease::Hold)]);
}

#[test]
fn a_click_selects_an_actor_and_the_gizmo_moves_turns_and_scales_them() {
    let mut driver = Driver::on_sample(&Folder::new());
    let start = first_actors_place(&driver);
    driver.click_at(driver.on_screen(start.position + Vec3::Y * 0.85));
    assert!(driver.shows("Key Rotation") && driver.undo_steps() == 0);

    let feet = driver.on_screen(start.position);
    let [across, up] = [Vec3::X, Vec3::Y].map(|axis| driver.on_screen(start.position + axis * 0.5) - feet);
    driver.press(Command::ScaleTool);
    in_one_step(&mut driver, |driver| driver.drag(feet + up.normalized() * 50.0, up.normalized() * 25.0));
    driver.press(Command::RotateTool);
    // A quarter turn clockwise round the ring that faces the camera.
    in_one_step(&mut driver, |driver| driver.drag(feet + vec2(-49.0, -49.0), vec2(98.0, 0.0)));
    driver.press(Command::MoveTool);
    in_one_step(&mut driver, |driver| driver.drag(feet + across.normalized() * 50.0, across));
    let place = first_actors_place(&driver);
    assert!(
        place.position.abs_diff_eq(start.position + Vec3::X * 0.5, 0.03) && (place.scale - 1.5).abs() < 0.05,
        "{place:?}"
    );
    assert!((place.orientation() * Vec3::Y).abs_diff_eq(Vec3::X, 0.1), "{place:?}");
}

#[test]
fn orbit_pan_and_zoom_change_the_view_but_not_the_project_until_the_camera_is_set_from_it() {
    let Some(_) = adapter() else { return };
    let mut driver = Driver::on_sample(&Folder::new());
    driver.click("Cut 2");
    let middle = driver.rect("Scene picture").center();
    let mut seen = vec![driver.picture()];
    let camera = |driver: &Driver| player(&driver.project()).state(&player(&driver.project()).moment_at(60)).camera;
    let before = camera(&driver);
    for button in [PointerButton::Primary, PointerButton::Middle] {
        driver.drag_with(button, middle, vec2(60.0, 0.0));
        seen.push(driver.picture());
    }
    driver.harness.event(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: vec2(0.0, -4.0),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
    });
    driver.harness.run_steps(20);
    seen.push(driver.picture());
    assert!(seen.windows(2).all(|pair| pair[0] != pair[1]) && driver.undo_steps() == 0);

    in_one_step(&mut driver, |driver| driver.press(Command::CameraFromView));
    let [old, new] = [before, camera(&driver)].map(|camera| camera.position - camera.target);
    assert!(new.length() > 1.2 * old.length() && (new.angle_between(old) - 0.36).abs() < 0.08, "{old} became {new}");
}

#[test]
fn the_palette_and_the_menus_run_commands() {
    let mut driver = Driver::on_sample(&Folder::new());
    in_one_step(&mut driver, |driver| {
        driver.press(Command::Palette);
        driver.type_text("cut dup");
        driver.key(Modifiers::NONE, Key::Enter);
    });
    in_one_step(&mut driver, |driver| {
        driver.click("Cut");
        driver.click_at(driver.rect_of(Role::MenuItem, "Move cut later").center());
    });
    assert_eq!(cut_names(&driver), ["They meet", "Doubt", "They meet", "The news", "Thanks"]);
}
