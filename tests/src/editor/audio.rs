//! Sound in the editor, heard through a stand-in for the audio device.

use egui::vec2;
use koma::shell::Command;

use super::driver::{Driver, STEP};
use super::gestures::{drag_by_frames, frame_width, in_one_step};
use super::timeline::press_once;
use crate::support::Folder;
use crate::support::sound::wav;

/// The sample with music whose level tells the time: it rises by a twentieth each second.
fn with_music(folder: &Folder) -> Driver {
    let mut driver = Driver::on_sample(folder);
    let ramp: Vec<f32> = (0..8 * 8000).map(|at| at as f32 / 8000.0 / 20.0).collect();
    driver.will_choose(folder.write("ramp.wav", wav(&ramp, 8000, 1)));
    press_once(&mut driver, Command::AddMusic);
    driver
}

/// Takes one step's worth from the device, and returns the frame of the music in the middle of it.
fn hear(driver: &Driver, delay: f64) -> f32 {
    let mut out = vec![[0.0; 2]; (48_000.0 * STEP) as usize];
    driver.speaker.lock().unwrap().feed.as_ref().unwrap().fill(48_000, delay, &mut out);
    out[out.len() / 2][0] / driver.scene().music[0].level() * 20.0 * 24.0
}

#[test]
fn what_is_heard_keeps_to_the_playhead_while_playing_and_scrubbing() {
    let folder = Folder::new();
    let mut driver = with_music(&folder);
    driver.seek(100);
    assert!((hear(&driver, 0.0) - 100.5).abs() < 0.1);
    assert_eq!([(); 4].map(|()| hear(&driver, 0.0))[3], 0.0, "a scrub is only a snatch");

    driver.press(Command::Play);
    for step in 0..40 {
        // The device stalls once, and always plays what it is given three frames late.
        driver.harness.run_steps(if step == 20 { 12 } else { 1 });
        let ahead = hear(&driver, 0.125) - driver.editor().playhead() as f32;
        assert!((2.9..4.6).contains(&ahead), "step {step}: {ahead} frames ahead");
    }
    driver.press(Command::Play);
    assert_eq!((hear(&driver, 0.0), driver.speaker.lock().unwrap().times_opened), (0.0, 1));
    assert!(!driver.shows("work silently"));
}

#[test]
fn with_no_audio_device_the_editor_plays_on_and_says_so_once() {
    let folder = Folder::new();
    let mut driver = with_music(&folder);
    *driver.speaker.lock().unwrap() = super::driver::Output { is_missing: true, ..Default::default() };
    driver.press(Command::Play);
    assert!(driver.shows("work silently"));
    driver.click("Dismiss");
    assert!(driver.editor().playhead() > 5);
    driver.seek(3);
    driver.press(Command::Play);
    assert!(!driver.shows("work silently") && driver.speaker.lock().unwrap().times_opened == 1);
}

#[test]
fn sound_comes_back_when_the_systems_output_changes() {
    let mut driver = with_music(&Folder::new());
    driver.press(Command::Play);
    let unplug = |driver: &mut Driver| {
        let feed = driver.speaker.lock().unwrap().feed.clone().unwrap();
        feed.fail(koma_core::base::Message::verbatim("the device has gone"));
        driver.harness.run_steps(2);
    };
    unplug(&mut driver);
    assert!(
        driver.speaker.lock().unwrap().times_opened == 2 && !driver.shows("work silently") && hear(&driver, 0.0) > 0.0
    );

    // With none for a while, it is tried again when playing next begins.
    driver.speaker.lock().unwrap().is_missing = true;
    unplug(&mut driver);
    assert!(driver.shows("work silently"));
    driver.speaker.lock().unwrap().is_missing = false;
    driver.press(Command::Play);
    driver.press(Command::Play);
    assert_eq!(driver.speaker.lock().unwrap().times_opened, 4);
}

#[test]
fn sounds_are_added_moved_trimmed_faded_and_turned_down() {
    let folder = Folder::new();
    let mut driver = with_music(&folder);
    driver.press(Command::Snap);
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "Start of ramp.wav", 24.0));
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "End of ramp.wav", -68.0));
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "Fade in of ramp.wav", 10.0));
    in_one_step(&mut driver, |driver| driver.drag(driver.rect("Gain").center(), vec2(-60.0, 0.0)));
    let music = &driver.scene().music[0];
    assert!(
        (music.start, music.offset, music.length, music.fade_in) == (24, 1.0, 100, 10) && music.gain < -14.0,
        "{music:?}"
    );

    driver.will_choose(folder.write("bang.wav", wav(&[0.5; 8000], 8000, 1)));
    press_once(&mut driver, Command::AddSound);
    assert!((driver.rect("bang.wav").width() / frame_width(&driver) - 24.0).abs() < 1.0);
    in_one_step(&mut driver, |driver| drag_by_frames(driver, "bang.wav", 70.0));
    assert_eq!(driver.scene().cuts[1].sounds[0].start, 10);

    driver.drop_files(&[folder.write("long.wav", wav(&[0.1; 40_000], 1000, 1))]);
    assert_eq!(driver.scene().music.len(), 2);
}
