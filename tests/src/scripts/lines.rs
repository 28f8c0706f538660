//! Importing voices, and sheets of lines with their translations.

use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::document::{AssetPath, Destination, Freshness, Project};

use super::directed;
use crate::directing::answer;
use crate::support::sound::{A, vowels, wav};
use crate::support::{CliOutput, Folder, assert_mentions};

const SCRIPT: &str = "ヒナ「こんにちは、きょうはいい天気ですね」\nレン「｜蛙《かえる》だ」\nヒナ「はい」\nレン「はい」";

pub(crate) fn voice(seconds: f32) -> Vec<u8> {
    wav(&vowels(8000, seconds, &[([0.1, seconds - 0.1], A)]), 8000, 1)
}

fn saved(project: &Project) -> Folder {
    let folder = Folder::new();
    project::save(project, &folder.join("p.koma.ron")).unwrap();
    folder
}

fn opened(folder: &Folder) -> Project {
    project::load(&folder.join("p.koma.ron")).unwrap()
}

struct VoiceImport {
    /// The name of each line's voice, which is empty where it has none.
    voices: Vec<String>,
    ran: CliOutput,
    project: Project,
}

/// Imports a folder of files with these names.
fn import_voices(names: &[&str]) -> VoiceImport {
    let folder = saved(&directed(SCRIPT));
    for name in names {
        folder.write(
            &format!("voices/{name}"),
            if name.ends_with(".wav") && !name.contains("bad") { voice(3.0) } else { "0 9000000 a\n".into() },
        );
    }
    let ran = folder.koma("update @p.koma.ron --voices @voices").ok();
    let project = opened(&folder);
    let voice_name = |voice: &Option<AssetPath>| voice.as_ref().map(AssetPath::short_name).unwrap_or_default();
    let voices = project.lines().iter().map(|listed| voice_name(&listed.line.voice)).collect();
    VoiceImport { voices, ran, project }
}

#[test]
fn voices_are_matched_by_line_id_with_their_labels_and_their_cuts_are_refitted() {
    let VoiceImport { voices, ran, project } =
        import_voices(&["l0002.wav", "l0002.lab", "take2_L0003_hina.wav", "L0009.wav", "L0004_bad.wav"]);
    assert_eq!(voices, ["", "l0002.wav", "take2_L0003_hina.wav", ""]);
    assert_mentions(
        ran.messages,
        &["2 by line id", "L0009.wav: no line has the id", "L0001: no file for", "L0004_bad.wav"],
    );
    let second = &project.lines()[1];
    let third = &project.lines()[2];
    assert_eq!(
        (second.line.timing.as_ref().map(AssetPath::short_name), &third.line.timing),
        (Some("l0002.lab".into()), &None)
    );
    // Three seconds and a breath, after a lead of four frames.
    assert_eq!((second.line.length, second.cut.length), (78, 82));
}

#[test]
fn voices_are_matched_by_voicevox_name_or_else_by_order() {
    let names = [
        "001_四国めたん（ノーマル）_こんにちは、きょう….wav",
        "002_玄野武宏（喜び）_かえるた\u{3099}.wav",
        "004_玄野武宏（ノーマル）_はい.wav",
    ];
    let VoiceImport { voices, ran, .. } = import_voices(&names);
    assert_eq!(voices, [names[0], names[1], "", names[2]]);
    assert_mentions(ran.messages, &["3 by VOICEVOX name", "L0003: no file"]);
    assert_eq!(
        import_voices(&["v10.wav", "v9.wav", "v8.wav", "v11.wav", "v12.wav"]).voices,
        ["v8.wav", "v9.wav", "v10.wav", "v11.wav"]
    );
    assert_eq!(import_voices(&["01.wav", "03.wav"]).voices, ["01.wav", "", "03.wav", ""]);
    let folder = saved(&directed(SCRIPT));
    folder.koma("update @p.koma.ron --voices @nowhere").fails(1, &["nowhere", "no such file"]);
}

#[test]
fn a_sheets_voices_time_its_lines() {
    let folder = Folder::new();
    folder.write("voice/a.wav", voice(2.0));
    folder.write("s.csv", "id,speaker,text,voice,English\nop_1,ヒナ,あ,voice\\a,Ah\nop_2,ヒナ,い,gone.wav,Ee\n");
    assert_mentions(
        folder.koma("new @p.koma.ron --script @s.csv").ok().messages,
        &["s.csv: line 3: the voice is not heard", "gone.wav"],
    );
    let project = opened(&folder);
    let first = &project.lines()[0];
    assert_eq!((&*first.key, first.line.length, &*first.line.translations["en"]), ("op_1", 54, "Ah"));
}

#[test]
fn awkward_lines_stay_text_in_the_sheet_and_come_back_unchanged() {
    let texts = ["=1+1", "<b>&", "'=already", "-\"quoted\", and\nbroken; ", "@sum", " +1"];
    let mut project = directed(&"A: x.\n".repeat(texts.len()));
    for (place, text) in project.lines().iter().map(|listed| listed.place()).collect::<Vec<_>>().into_iter().zip(texts)
    {
        let line = project.line_mut(place).unwrap();
        line.text = text.into();
        line.translations = [("fr".into(), text.into())].into();
    }
    project.scenes[0].actors[0].name = "=cmd()".into();
    let folder = saved(&project);
    folder.koma("export @p.koma.ron -o @lines.csv").ok();
    let sheet = std::fs::read_to_string(folder.join("lines.csv")).unwrap();
    assert_mentions(
        &sheet,
        &[
            "\u{feff}id,scene,cut,kind,speaker,",
            ",'=cmd(),",
            ",'=1+1,'=1+1,",
            ",<b>&,",
            ",''=already,",
            ",'@sum,",
            ",' +1,",
        ],
    );
    assert_mentions(folder.koma("update @p.koma.ron --lines @lines.csv").ok().messages, &["0 lines changed"]);
    assert_eq!(opened(&folder), project);

    // Another project takes the translations, which are of other words than its own.
    let other = saved(&directed(&"A: x.\n".repeat(texts.len())));
    other.write("lines.csv", &sheet);
    other.koma("update @p.koma.ron --lines @lines.csv").ok();
    let project = opened(&other);
    let lines = project.lines();
    assert_eq!(
        lines.iter().map(|listed| listed.line.translations["fr"].clone()).collect::<Vec<_>>(),
        texts.map(str::trim)
    );
    assert!(lines.iter().all(|listed| listed.line.text == "x." && listed.line.freshness() == Freshness::OutOfDate));
}

#[test]
fn a_sheet_comes_back_with_translations_and_voices_by_line_id() {
    let mut project = directed(SCRIPT);
    project.scenes[0].cuts[3].lines[0].choices = vec![answer("うん", Destination::End, "", "")];
    let folder = saved(&project);
    folder.koma("export @p.koma.ron -o @out.csv --language en").ok();
    assert_mentions(
        std::fs::read_to_string(folder.join("out.csv")).unwrap(),
        &[",text,text:en,status,", "L0003#1,Scene 1,4,answer,,,,,うん,,"],
    );
    folder.write("v.wav", voice(3.0));
    folder.write("back.csv", "Translations\nID;Text:en;Voice\nl0002;A frog;v.wav\nL0003#1;Yeah;\nL0042;Lost;\nL0002;Again;\nL0001;;gone.wav\n");
    let ran = folder.koma("update @p.koma.ron --lines @back.csv").ok();
    assert_mentions(
        ran.messages,
        &["line 5: no line has the id \"L0042\"", "line 6: line 3 has the id", "line 7: the voice is left out"],
    );
    let project = opened(&folder);
    let lines = project.lines();
    assert_eq!((&*lines[1].line.translations["en"], lines[1].line.length, &lines[0].line.voice), ("A frog", 78, &None));
    assert_eq!(lines[2].line.choices[0].translations["en"], "Yeah");
}

#[test]
fn a_copied_line_does_not_take_its_originals_id() {
    let mut project = directed(SCRIPT);
    let scene = &mut project.scenes[0];
    let original = 2;
    let line = scene.cuts[original].lines[0].id;
    let cut = scene.cuts[original].id;
    let copy = scene.duplicate_cut(cut).unwrap();
    scene.move_cut(copy, 1);
    let lines = project.lines();
    assert_eq!(
        lines.iter().filter(|listed| listed.key == "L0002").map(|listed| listed.line.id).collect::<Vec<_>>(),
        [line]
    );
    assert_eq!(lines[0].key.len(), 17);
}
