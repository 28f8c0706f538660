//! What an export holds, and what it refuses.

use std::process::Command;

use koma_authoring::prelude::*;
use koma_core::document::{AssetPath, Lane};
use serde_json::{Value, json};

use super::{SCRIPT, SavedProject};
use crate::support::{Folder, adapter, assert_mentions, program};

fn text_of(folder: &Folder, name: &str) -> String {
    String::from_utf8_lossy(&std::fs::read(folder.join(name)).unwrap()).into()
}

/// A project in which Hina is played by a VRM with these terms.
pub(crate) fn with_licence(meta: Value) -> SavedProject {
    let saved = SavedProject::new(SCRIPT);
    let mut file = crate::vrm::version_1();
    file.root["extensions"]["VRMC_vrm"]["meta"] = meta;
    let model = AssetPath::locate(&saved.folder.write("aoi.vrm", file.bytes()));
    saved.edit(|project| {
        let character = project.import_character(&model, "Aoi");
        project.cast_speaker("Hina", character);
    });
    saved
}

#[test]
fn a_disabled_lane_is_saved_listed_and_left_out() {
    let saved = SavedProject::new(SCRIPT);
    saved.edit(|project| project.scenes[0].lanes.disabled = [Lane::LINES].into());
    assert_mentions(
        saved.folder.koma("check @p.koma.ron").ok().out,
        &["The Lines lane is disabled", "[disabled-lane]"],
    );
    assert_mentions(saved.folder.koma("export @p.koma.ron -o @a.srt").ok().messages, &["is disabled"]);
    assert_eq!(text_of(&saved.folder, "a.srt"), "");
}

#[test]
fn a_missing_file_stops_whatever_needs_it_unless_that_is_allowed() {
    let saved = SavedProject::voiced(&format!("{SCRIPT}# Harbour\nMio: Look at all those gulls."));
    let folder = &saved.folder;
    std::fs::remove_file(folder.join("voices/L0002.wav")).unwrap();
    let names = folder.names("");
    for line in [
        "render @p.koma.ron -o @out/a.gif",
        "render @p.koma.ron -o @out --each scene",
        "export @p.koma.ron -o @out/a.glb",
        "export @p.koma.ron -o @out/a.json",
        "export @p.koma.ron -o @out/a.otio",
        "collect @p.koma.ron -o @out",
    ] {
        folder.koma(line).fails(1, &["L0002.wav", "no such file", "--allow-missing"]);
    }
    assert_eq!(folder.names(""), names);
    // Words need no voice, and neither does another scene.
    for line in ["-o @a.srt", "-o @a.csv", "-o @b.json --scene Harbour", "-o @a.json --allow-missing"] {
        folder.koma(&format!("export @p.koma.ron {line}")).ok();
    }
    folder.koma("collect @p.koma.ron -o @out --allow-missing").ok();

    let saved = with_licence(json!({}));
    std::fs::remove_file(saved.folder.join("aoi.vrm")).unwrap();
    saved.folder.koma("render @p.koma.ron -o @a.png").fails(1, &["aoi.vrm"]);
}

#[test]
fn a_folder_of_frames_never_holds_two_films() {
    let Some(_) = adapter() else { return };
    let saved = SavedProject::new("Hina: Hello.");
    let folder = &saved.folder;
    let shorten = |length: i32| {
        saved.edit(|project| {
            for cut in &mut project.scenes[0].cuts {
                cut.length = length;
            }
        })
    };
    let render = |flags: &str| folder.koma(format!("render @p.koma.ron -o @frames/ --size 16x16 {flags}").trim());
    shorten(2);
    render("--frames 3..6").ok();
    render("--frames 0..3").ok();
    assert_eq!(folder.names("frames").len(), 6);
    shorten(1);
    render("--frames 0..2").fails(1, &["000002.png", "another film"]);
    assert_eq!(folder.names("frames").len(), 6);
    folder.write("frames/notes.txt", "mine");
    render("").ok();
    assert_eq!(folder.names("frames"), ["000000.png", "000001.png", "000002.png", "notes.txt"]);
    render("--frames 0..1 --language ja").fails(1, &["000001.png"]);
    // A picture that Koma cannot tell for its own is not deleted.
    folder.write("frames/000009.png", crate::support::gltf::png(1, 1, |_, _| [0; 4]));
    render("").fails(1, &["000009.png", "move it away"]);

    let render_cuts = || folder.koma("render @p.koma.ron -o @cuts --each cut --format gif --size 16x16");
    render_cuts().ok();
    render_cuts().ok();
    saved.edit(|project| _ = project.scenes[0].cuts.pop());
    render_cuts().fails(1, &[&folder.names("cuts")[2], "no longer has so many cuts"]);
}

#[test]
fn a_game_gets_no_notes_and_no_folder_from_outside_the_project() {
    let folder = Folder::new();
    let saved = SavedProject::voiced(SCRIPT);
    let outside = AssetPath::locate(&folder.builtin("CLIENT/models/aoi.vrm", "mio"));
    let borrowed = AssetPath::locate(&folder.write("CLIENT/L0001.wav", crate::scripts::lines::voice(0.6)));
    saved.edit(|project| {
        project.characters[0].model = Some(outside);
        let cuts = &mut project.scenes[0].cuts;
        for cut in cuts.iter_mut() {
            cut.length = 6;
        }
        cuts[1].notes = "SECRET".into();
        cuts[2].lines[0].voice = Some(borrowed);
    });
    let project = saved.folder.join("p.koma.ron");
    let home = project.parent().unwrap().file_name().unwrap().to_str().unwrap();
    for name in ["a.glb", "a.csv", "a.json"] {
        folder.koma(&format!("export {} -o @game/{name}", project.display())).ok();
        let whole = text_of(&folder, &format!("game/{name}"));
        // A GLB's numbers may spell anything.
        let text = whole.split("BIN\0").next().unwrap();
        assert!(["SECRET", "CLIENT", "../", home].iter().all(|word| !text.contains(word)), "{name}");
    }
    let story: Value = serde_json::from_str(&text_of(&folder, "game/a.json")).unwrap();
    for (cut, key) in [(1, "L0001"), (2, "L0002")] {
        let copy = folder.join("game").join(story["cuts"][cut]["lines"][0]["voice"].as_str().unwrap());
        assert_eq!(std::fs::read(copy).unwrap(), std::fs::read(saved.line(key).voice.unwrap().to_string()).unwrap());
    }
    let before = saved.project();
    saved.update(&format!("--lines {}", folder.join("game/a.csv").display()));
    assert_eq!(saved.project(), before);

    // Within the project, files are named where they lie.
    saved.folder.koma("export @p.koma.ron -o @out/a.json --notes").ok();
    assert_mentions(text_of(&saved.folder, "out/a.json"), &["SECRET", "\"../voices/L0001.wav\""]);
}

#[test]
fn copying_a_restricted_model_is_asked_about_once() {
    let saved = with_licence(json!({"authors": ["Koma"], "creditNotation": "unnecessary"}));
    let folder = &saved.folder;
    for line in
        ["export @p.koma.ron -o @out/a.glb", "collect @p.koma.ron -o @out", "bake vat @aoi.vrm --melt 1 -o @out"]
    {
        folder.koma(line).fails(1, &["aoi.vrm", "forbids redistribution", "--allow-redistribution"]);
    }
    assert!(!folder.join("out").exists());
    folder.koma("export @p.koma.ron -o @a.json").ok();
    folder.koma("collect @p.koma.ron -o @out --allow-redistribution").ok();
    folder.koma("collect @p.koma.ron -o @again").ok();
    folder.koma("collect @out/p.koma.ron -o @third").ok();
    assert!(!folder.join("out/CREDITS.txt").exists());
}

#[test]
fn credits_travel_with_every_export_that_shows_or_holds_the_model() {
    let saved = with_licence(
        json!({"authors": ["Atelier <Koma>"], "copyrightInformation": "© 駒", "allowRedistribution": true}),
    );
    let Some(_) = adapter() else { return };
    let Some(()) = program("ffmpeg", "-version") else { return };
    let folder = &saved.folder;
    saved.edit(|project| {
        project.scenes[0].cuts.truncate(1);
        project.scenes[0].cuts[0].length = 2;
    });
    for name in ["a.glb", "a.json", "a.html", "a.png", "a.gif", "a.mp4", "a.webm"] {
        let is_a_picture = ["a.png", "a.gif", "a.mp4", "a.webm"].contains(&name);
        let line = if is_a_picture { "render @p.koma.ron --size 32x18" } else { "export @p.koma.ron" };
        assert_mentions(folder.koma(&format!("{line} -o @{name}")).ok().messages, &["Credit: aoi / Atelier <Koma>"]);
        assert_mentions(
            text_of(folder, name),
            &[if name == "a.html" { "Atelier &lt;Koma&gt;" } else { "Atelier <Koma>" }, "© 駒"],
        );
    }
    folder.koma("collect @p.koma.ron -o @out").ok();
    assert_eq!(text_of(folder, "out/CREDITS.txt"), "aoi / Atelier <Koma> / © 駒\n");
}

#[test]
fn licences_are_read_as_their_makers_write_them() {
    let terms =
        |file: crate::support::gltf::Gltf| (file.model().credit().is_some(), file.model().forbids_redistribution());
    let of_vrm0 = |meta: Value| {
        let mut file = crate::vrm::version_0();
        file.root["extensions"]["VRM"]["meta"] = meta;
        terms(file)
    };
    let hub = |query: &str| json!({"licenseName": "Other", "otherLicenseUrl": format!("https://example.invalid/license?{query}")});
    assert_eq!(of_vrm0(json!({"licenseName": "CC_BY_NC"})), (true, false));
    assert_eq!(of_vrm0(json!({"licenseName": "CC0"})), (false, false));
    assert_eq!(of_vrm0(json!({"licenseName": "Redistribution_Prohibited"})), (false, true));
    assert_eq!(of_vrm0(hub("credit=unnecessary&redistribution=allow")), (false, false));
    assert_eq!(of_vrm0(hub("credit=necessary&redistribution=disallow")), (true, true));
    let mut file = crate::support::gltf::Gltf::triangle();
    file.root["asset"]["extras"] = json!({"author": "Koma", "license": "CC-BY-4.0"});
    assert_eq!(terms(file), (true, false));
}

#[test]
fn video_keeps_its_colour_tags_and_the_edge_of_a_transparent_one_is_clear() {
    let Some(_) = adapter() else { return };
    let Some(()) = program("ffmpeg", "-version") else { return };
    let saved = SavedProject::new("Hina: Hello.");
    let run = |program: &str, before: &str, name: &str, after: &str| {
        let mut command = Command::new(program);
        command
            .args(before.split(' '))
            .arg(saved.folder.join(name))
            .args(after.split_whitespace())
            .output()
            .unwrap()
            .stdout
    };
    saved.folder.koma("render @p.koma.ron -o @a.mp4 --frames 0..1 --size 32x18").ok();
    let tags = run(
        "ffprobe",
        "-v error -show_entries stream=color_space,color_transfer,color_primaries -of csv=p=0",
        "a.mp4",
        "",
    );
    assert_mentions(String::from_utf8(tags).unwrap(), &["bt709,iec61966-2-1,bt709"]);

    saved.folder.koma("render @p.koma.ron -o @a.webm --frames 0..1 --size 65x37 --transparent").ok();
    let pixels = run("ffmpeg", "-v error -c:v libvpx-vp9 -i", "a.webm", "-f rawvideo -pix_fmt rgba -");
    let alpha = |x: usize, y: usize| pixels[(y * 66 + x) * 4 + 3];
    assert!((0..38).all(|y| alpha(65, y) < 16) && alpha(0, 37) < 16 && (0..66).any(|x| alpha(x, 18) > 200));
}
