//! Folders of voices that are incomplete, misnamed or old.

use koma_core::document::{Group, Value};

use super::{SCRIPT, Studio};
use crate::support::assert_mentions;

/// Imports a new folder of files, and returns what was said. A name with `bad` in it cannot be read.
fn deliver(studio: &Studio, names: &[&str]) -> String {
    let folder = format!("in{}", fastrand::u32(..));
    for name in names {
        let path = format!("{folder}/{name}");
        if name.contains("bad") { _ = studio.folder.write(&path, "noise") } else { studio.record(&path) }
    }
    studio.update(&format!("--voices @{folder}")).messages
}

fn voices(studio: &Studio) -> Vec<String> {
    studio.work().iter().map(|work| work.split('|').nth(1).unwrap().into()).collect()
}

#[test]
fn a_guess_never_replaces_a_voice() {
    let studio = Studio::voiced(SCRIPT);
    for name in [
        "L0099.wav",
        "take2_L3.wav",
        "01.wav",
        "final.wav",
        "Ren/L0001.wav",
        "001_ずんだもん（ノーマル）_こんにちは.wav",
    ] {
        assert_mentions(deliver(&studio, &[name]), &["skipped", name.rsplit('/').next().unwrap()]);
        assert_eq!(voices(&studio), ["L0001", "L0002", "L0003"], "{name}");
    }
    assert_mentions(deliver(&studio, &["take2_L0003.wav"]), &["replaced L0003 voice"]);

    let studio = Studio::new(SCRIPT);
    deliver(&studio, &["L0099.wav"]);
    deliver(&studio, &["take2_L3.wav"]);
    assert_eq!(voices(&studio), ["", "", "take2_L3"]);
}

#[test]
fn a_speakers_folder_is_theirs() {
    let studio = Studio::new(SCRIPT);
    deliver(&studio, &["Hina/01.wav", "Hina/02.wav", "ren/01.wav"]);
    let folders = studio.keys().into_iter().map(|key| studio.line(&key).voice.unwrap().to_string().replace('\\', "/"));
    let tails: Vec<String> = folders.map(|path| path.rsplit('/').take(2).collect::<Vec<_>>().join("<")).collect();
    assert_eq!(tails, ["01.wav<Hina", "01.wav<ren", "02.wav<Hina"]);
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_keeps_its_place() {
    for bad in ["b-bad.wav", "b-bad.m4a"] {
        let studio = Studio::new(SCRIPT);
        assert_mentions(
            deliver(&studio, &["a.wav", bad, "c.wav", "cover-bad.png"]),
            &[bad, "cover-bad.png: this is not a sound"],
        );
        assert_eq!(voices(&studio), ["a", "", "c"]);
    }
}

#[test]
fn files_in_order_are_unconfirmed_once_the_script_has_changed_its_order() {
    let studio = Studio::new(SCRIPT);
    studio.rewrite(&format!("Mio: Somebody has stolen my hat.\n{SCRIPT}"));
    deliver(&studio, &["01.wav", "02.wav"]);
    assert_eq!(voices(&studio), ["01?", "02?", "", ""]);

    let studio = Studio::new(SCRIPT);
    studio.rewrite(&SCRIPT.replacen("Hina", "Ren", 1));
    deliver(&studio, &["Ren/01.wav"]);
    assert_eq!(voices(&studio), ["01?", "", ""]);

    let studio = Studio::new(SCRIPT);
    studio.edit(|project| project.scenes[0].cuts.swap(1, 3));
    deliver(&studio, &["01.wav"]);
    assert_eq!(voices(&studio), ["01?", "", ""]);
}

#[test]
fn a_recording_knows_its_words_by_its_name_or_its_content_or_says_that_it_does_not() {
    let studio = Studio::voiced(SCRIPT);
    let name = |sheet: &str| studio.send(sheet).get("L0002", "record as").to_owned();
    let old = name("old.csv");
    studio.rewrite(&SCRIPT.replace("bread", "soup"));
    let new = name("new.csv");
    studio.update("--voices @voices --present-words");
    assert_eq!(voices(&studio), ["L0001", "L0002!", "L0003"]);
    deliver(&studio, &[&format!("{old}.wav")]);
    assert_eq!(voices(&studio)[1], format!("{old}!"));
    deliver(&studio, &[&format!("{new}.wav"), "L0002.wav"]);
    assert_eq!(voices(&studio)[1], new);
    assert_mentions(studio.update("--voices @voices").messages, &["L0002.wav: it says the earlier words"]);
    assert_eq!(voices(&studio)[1], new);

    // A retake that is saved over the old one.
    studio.record("voices/L0002.wav");
    studio.update("--voices @voices");
    assert_eq!(voices(&studio)[1], "L0002?");
    studio.update("--voices @voices --present-words");
    assert_eq!(voices(&studio)[1], "L0002");
}

#[test]
fn fitting_never_cuts_off_what_was_made_by_hand() {
    let studio = Studio::new(&format!("{SCRIPT}Ren: Then I shall go hungry."));
    studio.edit(|project| {
        let scene = &mut project.scenes[0];
        let hina = scene.actors[0].id;
        scene.cuts[1].key_value(&Group::Place(hina).track("position"), 46, Value::Vector(glam::Vec3::X));
        scene.cuts[2].events.push(Default::default());
        scene.cuts[2].events[0].start = 40;
        scene.cuts[3].length = scene.cuts[3].lines[0].end() + 48;
    });
    deliver(&studio, &["1.wav", "2.wav", "3.wav", "4.wav"]);
    // Half a second and a breath, after a lead of four frames, is 22.
    assert_eq!([1, 2, 3, 4].map(|cut| studio.project().scenes[0].cuts[cut].length), [47, 41, 22 + 48, 22]);

    // Nor do shorter words.
    let studio = Studio::new(SCRIPT);
    studio.edit(|project| project.scenes[0].cuts[1].key_value(&Group::Light.track("ambient"), 55, Value::Number(0.5)));
    studio.rewrite(&SCRIPT.replace("Good morning, you two.", "Good morning."));
    assert_eq!(studio.project().scenes[0].cuts[1].length, 56);
}
