//! Gestures on cuts and lanes: each one's effect on the document, in one undo step.

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, vec2};
use koma::shell::Command;
use koma_core::document::{AnyTrack, Ease, Group, Lane, TransitionStyle, Value};

use super::driver::Driver;
use super::gestures::{cut_names, drag_by_frames, frame_width, in_one_step};
use crate::support::Folder;
use crate::support::sound::wav;

const FIRST_LINE: &str = "Hina: There you are! I have news.";
const SECOND_LINE: &str = "Ren: Not another deadline…";

fn lengths(driver: &Driver) -> Vec<i32> {
    driver.scene().cuts.iter().map(|cut| cut.length).collect()
}

/// Each line's first frame in the scene, and its length.
fn lines(driver: &Driver) -> Vec<(i64, i32)> {
    let timed = driver.scene().timed_cuts();
    timed
        .flat_map(|(start, cut)| cut.lines.iter().map(move |line| (start + i64::from(line.start), line.length)))
        .collect()
}

pub(super) fn press_once(driver: &mut Driver, command: Command) {
    in_one_step(
        driver,
        |driver| if command.shortcuts().is_empty() { driver.run(command) } else { driver.press(command) },
    );
}

#[test]
fn cuts_are_split_joined_rolled_duplicated_disabled_and_fitted() {
    let mut driver = Driver::on_sample(&Folder::new());
    let whole = driver.project();
    driver.seek(20);
    press_once(&mut driver, Command::SplitCut);
    assert_eq!(lengths(&driver), [20, 40, 48, 60, 60]);
    driver.press(Command::ToStart);
    press_once(&mut driver, Command::JoinCuts);
    assert_eq!(driver.project(), whole);
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "Roll the end of Cut 1", -14.0));
    assert_eq!((lengths(&driver), lines(&driver)[1]), (vec![46, 62, 60, 60], (64, 44)));
    driver.click("Cut 3");
    press_once(&mut driver, Command::DuplicateCut);
    press_once(&mut driver, Command::DisableCut);
    assert!(driver.scene().cuts[3].disabled && driver.scene().length() == 228 && !driver.shows("Cut 5"));
    in_one_step(&mut driver, |driver| driver.click("Enable the cut The news"));
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "End of Cut 4", 30.0));
    assert_eq!(lengths(&driver)[3], 90);
    press_once(&mut driver, Command::FitCut);
    assert_eq!(lengths(&driver), [46, 62, 60, 60, 60]);
}

#[test]
fn a_cut_gets_notes_a_transition_and_takes() {
    let mut driver = Driver::on_sample(&Folder::new());
    driver.click("Cut 2");
    in_one_step(&mut driver, |driver| {
        driver.click("Notes");
        driver.type_text("colder");
        driver.key(Modifiers::NONE, Key::Enter);
    });
    for &style in TransitionStyle::ALL.iter().rev() {
        in_one_step(&mut driver, |driver| driver.choose("Transition", style.label().english()));
        assert_eq!(driver.scene().cuts[1].transition.style, style);
    }
    in_one_step(&mut driver, |driver| driver.click("New take"));
    drag_by_frames(&mut driver, "End of Cut 2", 20.0);
    in_one_step(&mut driver, |driver| driver.click("Take 1"));
    assert_eq!((lengths(&driver)[1], driver.scene().cuts[1].notes.as_str()), (48, "colder"));
    press_once(&mut driver, Command::DeleteTake);
    assert_eq!((lengths(&driver)[1], driver.scene().cuts[1].takes.len()), (68, 0));
}

#[test]
fn storyboard_cards_are_reordered_and_copied_to_another_scene() {
    let mut driver = Driver::on_sample(&Folder::new());
    driver.run(Command::ShowStoryboard);
    let from = driver.rect("Card of Cut 1").center();
    let to = driver.rect("Card of Cut 3").right_center() - vec2(20.0, 0.0);
    in_one_step(&mut driver, |driver| driver.drag(from, to - from));
    assert_eq!(cut_names(&driver), ["Doubt", "The news", "They meet", "Thanks"]);
    driver.click("Card of Cut 2");
    driver.holding(Modifiers::SHIFT, |driver| driver.click("Card of Cut 4"));
    driver.harness.event(Event::Copy);
    in_one_step(&mut driver, |driver| driver.click("Add scene"));
    in_one_step(&mut driver, |driver| {
        driver.harness.event(Event::Paste("anything".into()));
        driver.settle();
    });
    let other = driver.project().scenes[1].clone();
    assert_eq!(
        (other.cuts.iter().map(|cut| cut.name.as_str()).collect::<Vec<_>>(), other.actors.len()),
        (vec!["The news", "Thanks"], 2)
    );
    press_once(&mut driver, Command::DuplicateScene);
    press_once(&mut driver, Command::DeleteScene);
    assert_eq!(
        driver.project().scenes.iter().map(|scene| scene.name.as_str()).collect::<Vec<_>>(),
        ["Scene 1", "Scene 2"]
    );
}

#[test]
fn a_box_selects_things_that_are_then_moved_scaled_copied_and_deleted_together() {
    let mut driver = Driver::on_sample(&Folder::new());
    driver.press(Command::Snap);
    let from = driver.rect(FIRST_LINE).left_center() - vec2(8.0, 0.0);
    driver.drag(from, driver.rect(SECOND_LINE).center() - from);
    assert!(driver.shows("2 things are selected") && driver.undo_steps() == 0);
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "End of the selection", -52.0));
    assert_eq!(lines(&driver)[..2], [(4, 28), (34, 22)]);
    in_one_step(&mut driver, |driver| drag_by_frames(driver, FIRST_LINE, 30.0));
    assert_eq!((&lines(&driver)[..2], driver.scene().cuts[1].lines.len()), (&[(34, 28), (64, 22)][..], 1));
    press_once(&mut driver, Command::CutOut);
    assert_eq!(lines(&driver).len(), 2);
    driver.seek(2);
    press_once(&mut driver, Command::Paste);
    assert_eq!(lines(&driver)[..2], [(2, 28), (32, 22)]);
    driver.press(Command::SelectAll);
    press_once(&mut driver, Command::Delete);
    assert_eq!(driver.scene().cuts[0].items(), []);
}

#[test]
fn a_clip_is_pasted_onto_another_actor_and_dragged_over_its_neighbour() {
    let mut driver = Driver::on_sample(&Folder::new());
    let ren = driver.scene().actors[1].id;
    driver.click("Talk");
    driver.press(Command::Copy);
    driver.seek(30);
    driver.select("Ren");
    press_once(&mut driver, Command::Paste);
    assert_eq!(driver.scene().cuts[0].actors[&ren].motions.iter().map(|clip| clip.start).collect::<Vec<_>>(), [0, 30]);
    let end =
        egui::pos2(driver.rect("Cut 1").left() + 30.0 * frame_width(&driver) - 4.0, driver.rect("Ren lane").center().y);
    in_one_step(&mut driver, |driver| driver.drag(end, vec2(14.0 * frame_width(driver), 0.0)));
    let player = crate::support::player(&driver.project());
    assert_eq!(
        player.playing(&player.moment_at(37), ren).iter().map(|playing| playing.weight).collect::<Vec<_>>(),
        [0.5, 0.5]
    );
}

#[test]
fn drags_snap_to_markers_unless_told_not_to() {
    let mut driver = Driver::on_sample(&Folder::new());
    driver.seek(30);
    press_once(&mut driver, Command::AddMarker);
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "Marker 1", 10.0));
    assert_eq!(driver.scene().cuts[0].markers[0].start, 40);
    driver.press(Command::ToEnd);
    in_one_step(&mut driver, |driver| drag_by_frames(driver, &format!("End of {FIRST_LINE}"), -19.0));
    assert_eq!(lines(&driver)[0], (4, 36));
    driver.press(Command::Undo);
    driver.holding(Modifiers::COMMAND, |driver| drag_by_frames(driver, &format!("End of {FIRST_LINE}"), -19.0));
    assert_eq!(lines(&driver)[0], (4, 37));
}

#[test]
fn playback_keeps_to_the_loop_range_and_edits_apply_meanwhile() {
    let mut driver = Driver::on_sample(&Folder::new());
    let from = egui::pos2(driver.rect("Cut 2").left(), driver.rect("Playhead").center().y);
    driver.holding(Modifiers::SHIFT, |driver| driver.drag(from, vec2(20.0 * frame_width(driver), 0.0)));
    drag_by_frames(&mut driver, "End of the loop", -10.0);
    driver.press(Command::Play);
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..30 {
        driver.harness.step();
        seen.insert(driver.editor().playhead());
    }
    assert_eq!((seen.first(), seen.last(), driver.undo_steps()), (Some(&60), Some(&69), 0));
    in_one_step(&mut driver, |driver| driver.drag(driver.rect("Focal length").center(), vec2(60.0, 0.0)));
    let before = driver.editor().playhead();
    driver.harness.run_steps(3);
    assert!(driver.editor().playhead() != before, "the edit stopped the playback");
    assert!(matches!(driver.scene().cuts[1].camera.lens.values()[..], [Value::Number(lens)] if lens > 65.0));
}

#[test]
fn lanes_are_muted_soloed_locked_and_folded() {
    let mut driver = Driver::on_sample(&Folder::new());
    let hina = Lane::Actor(driver.scene().actors[0].id);
    let before = driver.project();
    driver.click("Mute Lines");
    driver.click("Solo Hina");
    assert!(driver.project() == before && !driver.editor().document().is_modified());
    for name in ["Disable Lines, in exports too", "Lock Hina"] {
        in_one_step(&mut driver, |driver| driver.click(name));
    }
    let lanes = driver.scene().lanes.clone();
    assert_eq!((lanes.disabled, lanes.locked), ([Lane::LINES].into(), [hina].into()));
    let locked = driver.project();
    drag_by_frames(&mut driver, "Talk", 20.0);
    driver.press(Command::Delete);
    driver.drag(driver.rect("Playback speed").center(), vec2(60.0, 0.0));
    let below = driver.rect("Ren lane").top();
    driver.click("Collapse Hina");
    assert!(driver.project() == locked && driver.rect("Ren lane").top() < below);
}

#[test]
fn nothing_is_added_to_a_locked_lane() {
    let folder = Folder::new();
    let mut driver = Driver::on_sample(&folder);
    for command in [Command::AddTitle, Command::AddEvent] {
        driver.run(command);
        driver.key(Modifiers::NONE, egui::Key::Escape);
    }
    for name in ["Lock Titles", "Lock Events", "Lock Lines"] {
        in_one_step(&mut driver, |driver| driver.click(name));
    }
    let locked = driver.project();
    for command in [Command::AddTitle, Command::AddEvent, Command::AddLine] {
        driver.run(command);
    }
    driver.drop_files(&[folder.write("voice.wav", wav(&[0.5; 8000], 8000, 1))]);
    assert!(driver.project() == locked && driver.shows("Nothing was added"));
}

#[test]
fn the_wheel_zooms_about_the_pointer() {
    let mut driver = Driver::on_sample(&Folder::new());
    let seam = driver.rect("Cut 2").left_center();
    let width = driver.rect("Cut 2").width();
    driver.hover(seam);
    let unit = egui::MouseWheelUnit::Line;
    let phase = egui::TouchPhase::Move;
    driver.harness.event(Event::MouseWheel { unit, delta: vec2(0.0, 4.0), modifiers: Modifiers::NONE, phase });
    driver.harness.run_steps(20);
    let zoomed = driver.rect("Cut 2");
    assert!((zoomed.left() - seam.x).abs() < 1.5 && zoomed.width() > 1.3 * width && driver.undo_steps() == 0);
}

#[test]
fn auto_key_makes_a_curve_whose_keys_handles_and_presets_are_edited() {
    let mut driver = Driver::on_sample(&Folder::new());
    let track = |driver: &Driver| {
        let track = driver.scene().cuts[1].track(&Group::Light.track("ambient")).unwrap();
        (track.keys().iter().map(|key| (key.frame, key.ease)).collect::<Vec<_>>(), track.values())
    };
    driver.seek(90);
    driver.select("Light");
    driver.press(Command::AutoKey);
    in_one_step(&mut driver, |driver| driver.drag(driver.rect_of(Role::Slider, "Ambient").center(), vec2(300.0, 0.0)));
    assert_eq!(
        track(&driver),
        (vec![(0, Ease::Smooth), (30, Ease::Smooth)], vec![Value::Number(0.08), Value::Number(1.0)])
    );

    driver.run(Command::ShowCurves);
    let span = driver.rect("Key on frame 30").center() - driver.rect("Key on frame 0").center();
    in_one_step(&mut driver, |driver| {
        driver.drag(driver.rect("First handle after frame 0").center(), span * vec2(0.0, 0.5))
    });
    let (keys, _) = track(&driver);
    let (_, first_ease) = keys[0];
    assert!(first_ease.handles().unwrap()[0].abs_diff_eq(glam::Vec2::new(0.333, 0.5), 0.01));
    in_one_step(&mut driver, |driver| driver.click("Linear"));
    in_one_step(&mut driver, |driver| {
        driver.drag(driver.rect("Key on frame 30").center(), span * vec2(1.0 / 3.0, -0.5))
    });
    assert_eq!(
        track(&driver),
        (vec![(0, Ease::Linear), (40, Ease::Smooth)], vec![Value::Number(0.08), Value::Number(0.54)])
    );
    let place = egui::pos2(driver.rect("Key on frame 0").center().x + span.x / 3.0, driver.rect("Graph").top() + 30.0);
    in_one_step(&mut driver, |driver| {
        driver.hover(place);
        for pressed in [true, false, true, false] {
            driver.button(place, egui::PointerButton::Primary, pressed);
        }
        driver.settle();
    });
    let (keys, _) = track(&driver);
    assert_eq!(keys.iter().map(|&(frame, _)| frame).collect::<Vec<_>>(), [0, 10, 40]);
}
