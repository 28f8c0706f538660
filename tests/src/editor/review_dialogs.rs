//! What the editor asks before it changes many lines, drops anything, or exports.

use koma::shell::Command;
use koma_authoring::project;
use koma_core::document::{Freshness, TransitionStyle, Wording};
use serde_json::json;

use super::driver::Driver;
use super::gestures::in_one_step;
use crate::data_loss::{SCRIPT, SavedProject};
use crate::scripts::said;

fn open(saved: &SavedProject) -> Driver {
    Driver::start(&saved.folder, Some(saved.folder.join("p.koma.ron")))
}

fn export(driver: &mut Driver, kind: &str) {
    driver.press(Command::ExportData);
    driver.click(kind);
    driver.click("Export to…");
}

#[test]
fn a_changed_script_is_listed_before_it_is_applied_as_one_step_and_what_it_outdates_is_confirmed_by_hand() {
    let saved = SavedProject::voiced(SCRIPT);
    let mut driver = open(&saved);
    let before = driver.project();
    let script = [saved
        .folder
        .write("next.txt", "Hina: Good morning, you three.\nHina: It burned to a crisp.\nMio: Who has my hat?")];
    driver.drop_files(&script);
    for row in [
        "Changed L0001 Text Good morning, you two.  →  Good morning, you three.",
        "Changed L0001 日本語 L0001 Out of date",
        "Removed L0002",
        "Added L0004",
    ] {
        assert!(driver.shows(row), "{row}");
    }
    assert_eq!(driver.project(), before);
    driver.click("Cancel");
    assert_eq!((driver.project(), driver.undo_steps()), (before, 0));
    in_one_step(&mut driver, |driver| {
        driver.drop_files(&script);
        driver.click("Apply");
    });
    assert_eq!(said(&driver.project())[2], "Mio/: Who has my hat?");

    driver.run(Command::ShowLines);
    driver.click("L0001 Good morning, you three.");
    assert!(driver.shows("It was made for: Good morning, you two."));
    in_one_step(&mut driver, |driver| driver.click("Confirm Voice"));
    let line = &driver.scene().cuts[1].lines[0];
    assert_eq!(
        (line.voice_freshness(), line.translation_freshness("ja")),
        (Some(Freshness::Current), Some(Freshness::OutOfDate))
    );
}

#[test]
fn a_conflict_and_a_doubt_are_settled_in_the_review() {
    let saved = SavedProject::new(SCRIPT);
    let sheet = saved.send("out.csv").with("L0001", "text", "Morning, both.");
    saved.rewrite(&SCRIPT.replace("you two", "you three"));
    saved.record("voices/L0001.wav");
    let mut driver = open(&saved);
    driver.drop_files(&[saved.folder.write("out.csv", sheet.to_csv())]);
    driver.click("Translations or voices");
    assert!(driver.shows("Conflict out.csv: line 2: L0001"));
    driver.click("In a conflict, take the sheet's");
    driver.click("Apply");
    assert_eq!(said(&driver.project())[0], "Hina/smile: Morning, both.");

    driver.drop_files(&[saved.folder.join("voices")]);
    assert!(driver.shows("Added L0001 Voice voices/L0001.wav Unconfirmed"));
    driver.click("What is unconfirmed was made for the lines as they are now");
    driver.click("Apply");
    assert_eq!((driver.scene().cuts[1].lines[0].voice_freshness(), driver.undo_steps()), (Some(Freshness::Current), 2));
}

#[test]
fn mute_and_solo_never_reach_an_export() {
    let saved = SavedProject::voiced(SCRIPT);
    let mut driver = open(&saved);
    let written = |driver: &mut Driver| {
        [("Subtitles (.srt)", "a.srt"), ("Edit (.otio)", "a.otio"), ("Story (.json)", "a.json")].map(|(kind, name)| {
            driver.will_choose(saved.folder.join(name));
            export(driver, kind);
            std::fs::read_to_string(saved.folder.join(name)).unwrap()
        })
    };
    let whole = written(&mut driver);
    driver.click("Mute Lines");
    driver.click("Solo Ren");
    assert!(whole[0].contains("Good morning") && written(&mut driver) == whole);

    let Some(_) = crate::support::adapter() else { return };
    driver.seek(70);
    driver.press(Command::Export);
    driver.choose("Format", "PNG of this frame");
    driver.will_choose(saved.folder.join("muted.png"));
    driver.click("Export to…");
    saved.folder.koma("render @p.koma.ron -o @whole.png --frames 70..71").ok();
    let [muted, whole] = ["muted.png", "whole.png"].map(|name| image::open(saved.folder.join(name)).unwrap());
    assert!(muted == whole);
}

#[test]
fn an_export_asks_about_missing_files_and_once_about_a_licence_and_spares_its_sources() {
    let saved = crate::data_loss::exports::with_licence(json!({"authors": ["Koma"]}));
    let folder = &saved.folder;
    let mut driver = open(&saved);
    driver.will_choose(folder.join("a.glb"));
    export(&mut driver, "Baked scene (.glb)");
    assert!(driver.shows("May these models be redistributed?") && !folder.join("a.glb").exists());
    driver.click("I have permission");
    assert!(folder.join("a.glb").exists() && driver.shows("aoi / Koma"));
    driver.click("OK");

    std::fs::hard_link(folder.join("aoi.vrm"), folder.join("aoi.glb")).unwrap();
    driver.press(Command::Save);
    let mut project = driver.project();
    project.characters.last_mut().unwrap().model = Some(koma_core::document::AssetPath::File(folder.join("aoi.glb")));
    project.redistributable = project.characters.iter().filter_map(|character| character.model.clone()).collect();
    project.scenes[0].cuts[1].lines[0].voice = Some(koma_core::document::AssetPath::File(folder.join("gone.wav")));
    project::save(&project, &folder.join("p.koma.ron")).unwrap();
    let mut driver = open(&saved);
    driver.will_choose(folder.join("aoi.glb"));
    export(&mut driver, "Baked scene (.glb)");
    assert!(driver.shows("Some files cannot be read") && driver.shows("gone.wav"));
    driver.click("Continue without them");
    assert!(driver.shows("one of the sources"));
}

#[test]
fn a_join_that_would_drop_a_transition_asks_first_and_a_new_rate_keeps_the_length() {
    let saved = SavedProject::new(SCRIPT);
    let path = saved.folder.join("p.koma.ron");
    let mut project = project::load(&path).unwrap();
    project.scenes[0].cuts[1].transition.style = TransitionStyle::Dissolve;
    project::save(&project, &path).unwrap();
    let mut driver = open(&saved);
    driver.press(Command::JoinCuts);
    assert!(driver.shows("The transition between them is dropped.") && driver.undo_steps() == 0);
    driver.click("Join cuts");
    assert_eq!(driver.scene().cuts.len(), 4);

    driver.select("Scene 1");
    in_one_step(&mut driver, |driver| driver.choose("Frame rate", "60 a second"));
    assert_eq!(driver.scene().length(), (project.scenes[0].length() as f64 * 2.5).round() as i64);
}
