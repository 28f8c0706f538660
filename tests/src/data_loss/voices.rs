//! Folders of voices that are incomplete, misnamed or old.

use koma_core::document::{Group, Value};

use super::{SCRIPT, SavedProject};
use crate::support::assert_mentions;

/// Imports a new folder of files, and returns what was said. A name with `bad` in it cannot be read.
fn deliver(saved: &SavedProject, names: &[&str]) -> String {
    let folder = format!("in{}", fastrand::u32(..));
    for name in names {
        let path = format!("{folder}/{name}");
        if name.contains("bad") {
            saved.folder.write(&path, "noise");
        } else {
            saved.record(&path);
        }
    }
    saved.update(&format!("--voices @{folder}")).messages
}

fn voices(saved: &SavedProject) -> Vec<String> {
    saved.work().iter().map(|work| work.split('|').nth(1).unwrap().into()).collect()
}

#[test]
fn a_guess_never_replaces_a_voice() {
    let saved = SavedProject::voiced(SCRIPT);
    for name in [
        "L0099.wav",
        "take2_L3.wav",
        "01.wav",
        "final.wav",
        "Ren/L0001.wav",
        "001_ずんだもん（ノーマル）_こんにちは.wav",
    ] {
        assert_mentions(deliver(&saved, &[name]), &["skipped", name.rsplit('/').next().unwrap()]);
        assert_eq!(voices(&saved), ["L0001", "L0002", "L0003"], "{name}");
    }
    assert_mentions(deliver(&saved, &["take2_L0003.wav"]), &["replaced L0003 voice"]);

    let saved = SavedProject::new(SCRIPT);
    deliver(&saved, &["L0099.wav"]);
    deliver(&saved, &["take2_L3.wav"]);
    assert_eq!(voices(&saved), ["", "", "take2_L3"]);
}

#[test]
fn a_speakers_folder_is_theirs() {
    let saved = SavedProject::new(SCRIPT);
    deliver(&saved, &["Hina/01.wav", "Hina/02.wav", "ren/01.wav"]);
    let folders = saved.keys().into_iter().map(|key| saved.line(&key).voice.unwrap().to_string().replace('\\', "/"));
    let tails: Vec<String> = folders.map(|path| path.rsplit('/').take(2).collect::<Vec<_>>().join("<")).collect();
    assert_eq!(tails, ["01.wav<Hina", "01.wav<ren", "02.wav<Hina"]);
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_keeps_its_place() {
    for bad in ["b-bad.wav", "b-bad.m4a"] {
        let saved = SavedProject::new(SCRIPT);
        assert_mentions(
            deliver(&saved, &["a.wav", bad, "c.wav", "cover-bad.png"]),
            &[bad, "cover-bad.png: this is not a sound"],
        );
        assert_eq!(voices(&saved), ["a", "", "c"]);
    }
}

#[test]
fn files_in_order_are_unconfirmed_once_the_script_has_changed_its_order() {
    let saved = SavedProject::new(SCRIPT);
    saved.rewrite(&format!("Mio: Somebody has stolen my hat.\n{SCRIPT}"));
    deliver(&saved, &["01.wav", "02.wav"]);
    assert_eq!(voices(&saved), ["01?", "02?", "", ""]);

    let saved = SavedProject::new(SCRIPT);
    saved.rewrite(&SCRIPT.replacen("Hina", "Ren", 1));
    deliver(&saved, &["Ren/01.wav"]);
    assert_eq!(voices(&saved), ["01?", "", ""]);

    let saved = SavedProject::new(SCRIPT);
    saved.edit(|project| project.scenes[0].cuts.swap(1, 3));
    deliver(&saved, &["01.wav"]);
    assert_eq!(voices(&saved), ["01?", "", ""]);
}

#[test]
fn a_recording_knows_its_words_by_its_name_or_its_content_or_says_that_it_does_not() {
    let saved = SavedProject::voiced(SCRIPT);
    let name = |sheet: &str| saved.send(sheet).get("L0002", "record as").to_owned();
    let old = name("old.csv");
    saved.rewrite(&SCRIPT.replace("bread", "soup"));
    let new = name("new.csv");
    saved.update("--voices @voices --present-words");
    assert_eq!(voices(&saved), ["L0001", "L0002!", "L0003"]);
    deliver(&saved, &[&format!("{old}.wav")]);
    assert_eq!(voices(&saved)[1], format!("{old}!"));
    deliver(&saved, &[&format!("{new}.wav"), "L0002.wav"]);
    assert_eq!(voices(&saved)[1], new);
    assert_mentions(saved.update("--voices @voices").messages, &["L0002.wav: it says the earlier words"]);
    assert_eq!(voices(&saved)[1], new);

    // A retake that is saved over the old one.
    saved.record("voices/L0002.wav");
    saved.update("--voices @voices");
    assert_eq!(voices(&saved)[1], "L0002?");
    saved.update("--voices @voices --present-words");
    assert_eq!(voices(&saved)[1], "L0002");
}

#[test]
fn fitting_never_cuts_off_what_was_made_by_hand() {
    let saved = SavedProject::new(&format!("{SCRIPT}Ren: Then I shall go hungry."));
    saved.edit(|project| {
        let scene = &mut project.scenes[0];
        let hina = scene.actors[0].id;
        scene.cuts[1].key_value(&Group::Place(hina).track("position"), 46, Value::Vector(glam::Vec3::X));
        scene.cuts[2].events.push(Default::default());
        scene.cuts[2].events[0].start = 40;
        scene.cuts[3].length = scene.cuts[3].lines[0].end() + 48;
    });
    deliver(&saved, &["1.wav", "2.wav", "3.wav", "4.wav"]);
    // Half a second and a breath, after a lead of four frames, is 22.
    assert_eq!([1, 2, 3, 4].map(|cut| saved.project().scenes[0].cuts[cut].length), [47, 41, 22 + 48, 22]);

    // Nor do shorter words.
    let saved = SavedProject::new(SCRIPT);
    saved.edit(|project| project.scenes[0].cuts[1].key_value(&Group::Light.track("ambient"), 55, Value::Number(0.5)));
    saved.rewrite(&SCRIPT.replace("Good morning, you two.", "Good morning."));
    assert_eq!(saved.project().scenes[0].cuts[1].length, 56);
}
