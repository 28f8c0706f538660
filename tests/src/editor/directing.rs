//! Shots, walks, titles and choices, in the editor.

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use glam::Vec3;
use koma::shell::Command;
use koma_core::document::{Camera, Destination, Framing, Group, ShotKind, ShotSize};
use koma_core::text::choice_areas;

use super::driver::Driver;
use super::gestures::{drag_by_frames, in_one_step};
use super::timeline::press_once;
use crate::player::problems_of;
use crate::support::{Folder, adapter, player};

fn framing(driver: &Driver) -> Framing {
    player(&driver.project()).state(&driver.editor().moment()).framing
}

fn camera(driver: &Driver) -> Camera {
    player(&driver.project()).camera(&driver.editor().moment())
}

#[test]
fn shots_are_given_by_intent_adjusted_moved_and_taken_in_hand() {
    let mut driver = Driver::on_sample(&Folder::new());
    let [hina, ren] = [0, 1].map(|index| Some(driver.scene().actors[index].id));
    driver.click("Cut 2");
    for (command, kind, size) in [
        (Command::ExtremeCloseUp, ShotKind::Single, ShotSize::ExtremeCloseUp),
        (Command::WideShot, ShotKind::Group, ShotSize::Wide),
        (Command::TwoShot, ShotKind::TwoShot, ShotSize::Knee),
        (Command::PointOfView, ShotKind::PointOfView, ShotSize::Bust),
        (Command::OverShoulder, ShotKind::OverShoulder, ShotSize::Medium),
    ] {
        press_once(&mut driver, command);
        assert_eq!((framing(&driver).kind, framing(&driver).size), (kind, size));
    }
    assert_eq!((framing(&driver).subject, framing(&driver).partner), (ren, hina));
    in_one_step(&mut driver, |driver| driver.choose("Size", "Close-up"));
    for name in ["Side", "Height", "Roll"] {
        let before = camera(&driver);
        in_one_step(&mut driver, |driver| driver.drag(driver.rect(name).center(), vec2(30.0, 0.0)));
        assert_ne!(camera(&driver), before, "{name}");
    }
    for name in ["Screen position", "Follow"] {
        in_one_step(&mut driver, |driver| {
            driver.click_at(driver.rect_of(Role::Slider, name).center() + vec2(20.0, 0.0))
        });
    }
    assert!(framing(&driver).across > 0.1 && framing(&driver).follow > 0.5);
    let solved = camera(&driver);
    in_one_step(&mut driver, |driver| driver.choose("Shot", "Manual"));
    assert!(framing(&driver).kind == ShotKind::Free && camera(&driver).position.distance(solved.position) < 0.002);

    for (command, track) in [
        (Command::PushIn, Group::Moves.track("push")),
        (Command::Pan, Group::Moves.track("pan")),
        (Command::Orbit, Group::Moves.track("orbit")),
        (Command::CrashZoom, Group::Moves.track("zoom")),
        (Command::Shake, Group::Moves.track("shake")),
        (Command::RackFocus, Group::Post.track("focus")),
    ] {
        press_once(&mut driver, command);
        assert_eq!(driver.scene().cuts[1].track(&track).unwrap().keys().len(), 2, "{command:?}");
    }
}

#[test]
fn a_picture_shape_guides_and_both_views_are_a_click_away() {
    let mut driver = Driver::on_sample(&Folder::new());
    driver.select("Scene 1");
    in_one_step(&mut driver, |driver| driver.click("9:16"));
    for name in ["Rule of thirds", "Safe areas", "Free and camera views"] {
        driver.click(name);
    }
    let free = driver.rect("Scene picture");
    let camera = driver.rect("Camera picture");
    driver.drag(free.center(), vec2(60.0, 0.0));
    assert!(free.right() <= camera.left() && (camera.aspect_ratio() - 0.5625).abs() < 0.01 && driver.undo_steps() == 1);
    press_once(&mut driver, Command::CameraFromView);
    assert!(driver.shows("Camera picture"));
}

#[test]
fn an_actor_walks_to_the_ground_that_is_pointed_at_and_turns_to_their_partner() {
    let mut driver = Driver::on_sample(&Folder::new());
    let hina = driver.scene().actors[0].id;
    let goal = Vec3::new(-1.6, 0.0, -1.0);
    let place = |driver: &Driver, frame: i64| {
        player(&driver.project()).state(&player(&driver.project()).moment_at(frame)).actor(hina).place
    };
    driver.select("Hina");
    in_one_step(&mut driver, |driver| {
        let ground = driver.on_screen(goal);
        driver.hover(ground);
        for pressed in [true, false] {
            driver.button(ground, PointerButton::Secondary, pressed);
        }
        driver.settle();
        driver.click_at(driver.rect_of(Role::MenuItem, "Walk to here").center());
    });
    assert!(place(&driver, driver.editor().playhead()).position.distance(goal) < 0.05);
    press_once(&mut driver, Command::TurnToPartner);
    let next_cut = driver.scene().cuts[0].length.into();
    assert!((place(&driver, next_cut).orientation() * Vec3::Z).x > 0.6);
    in_one_step(&mut driver, |driver| {
        driver.click("Walk to here");
        driver.click_at(driver.on_screen(Vec3::new(1.5, 0.0, -0.5)));
    });
    assert!(place(&driver, driver.editor().playhead()).position.x > 1.4);
}

#[test]
fn titles_pictures_and_events_are_added_moved_and_trimmed() {
    let folder = Folder::new();
    let mut driver = Driver::on_sample(&folder);
    driver.press(Command::Snap);
    add_a_title(&mut driver);
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "End of 終", 20.0));
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "終", 70.0));
    let title = &driver.scene().cuts[1].overlays[0];
    assert_eq!((title.text.as_str(), title.start, title.length), ("終《おわり》", 10, 80));
    image::RgbaImage::new(4, 4).save(folder.join("logo.png")).unwrap();
    in_one_step(&mut driver, |driver| {
        driver.drop_files(&[folder.join("logo.png")]);
        driver.click("An overlay");
    });
    assert!(driver.scene().cuts[1].overlays[1].picture.is_some());
    driver.press(Command::ToStart);
    driver.run(Command::AddEvent);
    driver.type_text("boom");
    driver.key(Modifiers::NONE, Key::Enter);
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "boom", 25.0));
    assert_eq!(driver.scene().cuts[0].events[0].start, 25);
}

fn add_a_title(driver: &mut Driver) {
    driver.press(Command::AddTitle);
    driver.compose("おわり", "終《おわり》");
    driver.key(Modifiers::NONE, Key::Enter);
}

#[test]
fn composing_japanese_keeps_the_focus_and_fires_no_shortcut() {
    let mut driver = Driver::on_sample(&Folder::new());
    driver.seek(30);
    driver.press(Command::AddLine);
    let steps = driver.undo_steps();
    let before = driver.project();
    // An input method may pass on the keys that it uses: romaji, Space to convert, arrows, digits and Enter to choose.
    let keys = [
        Key::N,
        Key::I,
        Key::H,
        Key::Space,
        Key::ArrowDown,
        Key::Num1,
        Key::Backspace,
        Key::Delete,
        Key::S,
        Key::M,
        Key::G,
    ];
    for (count, key) in (1..).zip(keys) {
        driver.harness.key_press(key);
        driver
            .harness
            .event(Event::Ime(egui::ImeEvent::Preedit { text: "に".repeat(count), active_range_chars: None }));
        driver.harness.run_steps(2);
    }
    driver.harness.key_press(Key::Enter);
    driver.harness.event(Event::Ime(egui::ImeEvent::Commit("日本".into())));
    driver.settle();
    assert!(driver.harness.ctx.text_edit_focused(), "the key that chose the word left the box");
    driver.compose("ご", "語");
    driver.key(Modifiers::NONE, Key::Enter);
    let mut expected = before;
    expected.scenes[0].cuts[0].lines[1].text = "日本語".into();
    assert_eq!((driver.project(), driver.undo_steps(), driver.editor().playhead()), (expected, steps + 1, 30));
}

#[test]
fn a_choice_is_written_played_and_exported() {
    let folder = Folder::new();
    let mut driver = Driver::on_sample(&folder);
    driver.click("Hina: There you are! I have news.");
    in_one_step(&mut driver, |driver| driver.choose("Emotion", "Smug"));
    in_one_step(&mut driver, |driver| driver.click("Wait for input"));
    for text in ["skip", "hear"] {
        driver.click("Add choice");
        in_one_step(&mut driver, |driver| {
            driver.type_text(text);
            driver.key(Modifiers::NONE, Key::Enter);
        });
    }
    in_one_step(&mut driver, |driver| driver.choose("Go to", "Cut 4  Thanks"));
    let scene = driver.scene().clone();
    let steps = driver.undo_steps();
    let line = &scene.cuts[0].lines[0];
    assert_eq!(
        (line.emotion.as_str(), line.choices[0].then, line.choices[1].text.as_str()),
        ("smug", Destination::Cut(scene.cuts[3].id), "hear")
    );

    driver.press(Command::PlayStory);
    driver.harness.run_steps(30);
    let moment = driver.editor().moment();
    assert!(moment.waiting == Some(line.id) && moment.ambient.frame() > 80 && driver.editor().playhead() == 59);
    let available = driver.rect("Scene picture").shrink(8.0);
    let gate = egui::Rect::from_center_size(
        available.center(),
        vec2(16.0 / 9.0, 1.0) * available.height().min(available.width() * 9.0 / 16.0),
    );
    let [near, far] =
        choice_areas(&player(&driver.project()).captions(&moment), glam::Vec2::new(gate.width(), gate.height()))[0];
    driver.click_at(gate.left_top() + vec2(5.0, 5.0));
    assert_eq!(driver.editor().moment().cut, scene.cuts[0].id);
    driver.click_at(gate.min + vec2(near.x + far.x, near.y + far.y) / 2.0);
    assert_eq!((driver.editor().moment().cut, driver.undo_steps()), (scene.cuts[3].id, steps));

    driver.press(Command::Export);
    assert!(driver.shows("frames: 180"));
    driver.choose("Choice 1", "2. hear");
    assert!(driver.shows("frames: 288"));
}

#[test]
fn deleting_an_actor_or_an_asset_in_use_leaves_problems_that_undo_repairs() {
    let Some(_) = adapter() else { return };
    let mut driver = Driver::on_sample(&Folder::new());
    driver.click("Cut 2");
    driver.press(Command::OverShoulder);
    let picture = driver.picture();
    for is_asset in [false, true] {
        if is_asset {
            driver.click_at(driver.lowest_row("Ren").center())
        } else {
            driver.select("Ren")
        }
        press_once(&mut driver, Command::Delete);
        assert!(!problems_of(&driver.project()).is_empty() && driver.shows("problem") && driver.picture() != picture);
        driver.press(Command::Undo);
        driver.click("Cut 2");
        assert!(problems_of(&driver.project()).is_empty() && driver.picture() == picture);
    }
}
