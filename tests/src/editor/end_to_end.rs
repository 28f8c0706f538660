//! From dropped files to a video.

use egui::{Key, Modifiers};
use image::imageops::{FilterType, resize};
use koma::shell::Command;
use koma_core::document::{MotionSource, Track};

use super::driver::Driver;
use crate::support::{Folder, adapter, cjk_fonts, decode_video, mean_difference, program};

fn type_into(driver: &mut Driver, field: &str, text: &str) {
    driver.click(field);
    driver.key(Modifiers::COMMAND, Key::A);
    driver.type_text(text);
    driver.key(Modifiers::NONE, Key::Enter);
}

#[test]
fn an_artist_cuts_a_conversation_undoes_it_saves_reopens_and_exports_what_the_viewport_shows() {
    let Some(_) = adapter() else { return };
    let Some(()) = cjk_fonts() else { return };
    let Some(()) = program("ffmpeg", "-version") else { return };
    let folder = Folder::new();
    let mut driver = Driver::start(&folder, None);
    let blank = driver.project();
    driver.drop_files(&[folder.builtin("Aoi.vrm", "ren"), folder.builtin("Rin.vrm", "hina")]);
    assert!(driver.shows("VRM Public License 1.0"));
    driver.drop_files(&[folder.builtin("greeting.vrma", "wave")]);
    driver.select("Scene 1");
    type_into(&mut driver, "Width", "480");
    type_into(&mut driver, "Height", "270");

    let beats = [
        ("Aoi", "Talk", "Laugh", Command::GroupShot),
        ("Rin", "Nod", "Surprised", Command::CloseUp),
        ("Aoi", "greeting", "Sad", Command::MediumShot),
    ];
    for (index, (actor, motion, mood, shot)) in beats.into_iter().enumerate() {
        if index == 0 {
            driver.click("Cut 1")
        } else {
            driver.press(Command::AddCut)
        }
        type_into(&mut driver, "Length", "6");
        driver.select(actor);
        driver.choose("Motion", motion);
        driver.click_at(driver.rect_of(egui::accesskit::Role::Button, mood).center());
        driver.press(shot);
        driver.press(Command::AddLine);
        // Each of these letters is also a shortcut.
        if index == 1 {
            driver.compose("やくそく", "約束だよ！")
        } else {
            driver.type_text("ten fit 1")
        }
        driver.key(Modifiers::NONE, Key::Enter);
    }
    let built = driver.project();
    let scene = &built.scenes[0];
    let rin = built.scenes[0].actors[1].id;
    let lines: Vec<&str> = scene.cuts.iter().flat_map(|cut| &cut.lines).map(|line| line.text.as_str()).collect();
    assert_eq!(
        (scene.length(), lines, scene.cuts[1].lines[0].speaker),
        (18, vec!["ten fit 1", "約束だよ！", "ten fit 1"], Some(rin))
    );
    assert_eq!(scene.cuts[0].actors[&rin].motions[0].source, MotionSource::Imported(built.motions[0].id));
    assert_eq!(scene.cuts[1].actors[&rin].motions[0].source, MotionSource::Builtin("nod".into()));
    assert_eq!(
        (&scene.cuts[1].actors[&rin].expressions.0["surprised"], &scene.cuts[1].camera.lens),
        (&Track::Fixed(1.0), &Track::Fixed(60.0))
    );

    driver.press(Command::ToStart);
    driver.press(Command::Play);
    driver.harness.run_steps(30);
    assert_eq!(driver.editor().playhead(), 17);

    let steps = driver.undo_steps();
    for _ in 0..steps {
        driver.press(Command::Undo);
    }
    assert_eq!(driver.project(), blank);
    for _ in 0..steps {
        driver.press(Command::Redo);
    }
    assert_eq!(driver.project(), built);

    driver.will_choose(folder.join("talk"));
    driver.press(Command::Save);
    assert!(!driver.editor().document().is_modified() && folder.join("talk.koma.ron").exists());
    let mut driver = Driver::start(&folder, None);
    driver.click("talk");
    assert_eq!(driver.project(), built);

    driver.press(Command::Export);
    driver.will_choose(folder.join("talk.mp4"));
    driver.click("Export to…");
    assert!(driver.shows("talk.mp4"));
    let video = decode_video(&folder.join("talk.mp4"));
    let frames: Vec<&[u8]> = video.chunks(480 * 270 * 4).collect();
    assert_eq!(frames.len(), 18);
    for frame in [0, 6, 12] {
        assert_eq!(driver.editor().playhead(), frame as i64);
        let shown = driver.picture();
        let shown =
            image::RgbaImage::from_raw(shown.width() as u32, shown.height() as u32, shown.as_raw().into()).unwrap();
        let shown = resize(&shown, 480, 270, FilterType::Triangle);
        let same = mean_difference(&shown, frames[frame]);
        let other = mean_difference(&shown, frames[(frame + 6) % 18]);
        assert!(same < 2.5 && other > 8.0, "frame {frame} is off by {same}, and another cut by {other}");
        driver.press(Command::NextCut);
    }
}
