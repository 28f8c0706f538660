//! Files that earlier versions saved. The fixtures are never edited: they stand for users' files.

use koma_authoring::prelude::*;
use koma_authoring::problems::Check;
use koma_authoring::project::{backup_path, load, save};
use koma_core::document::{Lane, Project};
use koma_core::play::Route;
use koma_core::sound::Soundtrack;

use super::SavedProject;
use crate::support::{Folder, assert_mentions, frame_at, player, shared, workspace};

const EVERY_FIELD: &str = include_str!("../../fixtures/format-1.koma.ron");
const SCRIPTED: &str = include_str!("../../fixtures/format-1/scripted.koma.ron");
const SCRIPT: &str = "# Tavern, night\nHina: The first line.\nHina (angry): The third line!\nRen: The fourth line.\n";

fn scripted() -> SavedProject {
    let saved = SavedProject { folder: Folder::new() };
    saved.folder.write("p.koma.ron", SCRIPTED);
    for name in ["v/L0001.wav", "v/L0002.wav"] {
        saved.folder.write(name, crate::scripts::lines::voice(2.0));
    }
    saved
}

/// Asserts that each row of a file is among those that it is saved with again, in order, but for what format 2
/// respells.
#[track_caller]
fn opens_whole(text: &str) -> Project {
    let folder = Folder::new();
    let project = load(&folder.write("scenes/old.koma.ron", text)).unwrap();
    save(&project, &folder.join("scenes/new.koma.ron")).unwrap();
    assert_eq!(load(&folder.join("scenes/new.koma.ron")).unwrap(), project);
    let saved = std::fs::read_to_string(folder.join("scenes/new.koma.ron")).unwrap();
    let mut rows = saved.lines();
    let mut respelt_until = None;
    for row in text.lines() {
        let words = row.trim_start();
        let indent = row.len() - row.trim_start().len();
        let is_old = text.starts_with("(\n  format: 1,");
        if respelt_until.is_some() {
            respelt_until.take_if(|depth| *depth == indent);
        } else if is_old && ["muted: [", "solo: [", "silenced: ["].contains(&words) {
            respelt_until = Some(indent);
        } else if !(is_old && ["format: 1,", "source: \"", "digests: "].iter().any(|start| words.starts_with(start))) {
            assert!(rows.any(|new| new == row), "{row} is lost");
        }
    }
    project
}

#[test]
fn every_frozen_project_opens_whole() {
    let mut fixtures = crate::corpus::files_under(&workspace().join("tests/fixtures"), &["ron"]);
    fixtures.retain(|path| path.to_string_lossy().ends_with(".koma.ron"));
    assert_eq!(fixtures.len(), 10);
    for path in fixtures {
        let project = opens_whole(&std::fs::read_to_string(&path).unwrap());
        frame_at(&player(&project), 0);
    }
}

#[test]
fn other_peoples_projects_open() {
    let Some(shared) = shared() else { return };
    let paths = crate::corpus::files_under(&shared.join("faults/projects"), &["ron"]);
    assert!(!paths.is_empty());
    for path in paths {
        assert!(player(&load(&path).unwrap()).length() > 0, "{}", path.display());
    }
}

#[test]
fn muted_and_solo_lanes_become_disabled_ones_that_export_as_they_did() {
    let disabled = opens_whole(EVERY_FIELD).scenes[0].lanes.disabled.clone();
    assert_eq!(disabled.iter().filter(|lane| !matches!(lane, Lane::Actor(_))).count(), 9);

    let saved = scripted();
    let ren = saved.project().scenes[0].actors[1].id;
    let solo = format!("      lanes: (solo: [Music, Actor(\"{ren}\")]),\n      cuts: [");
    saved.folder.write("p.koma.ron", SCRIPTED.replacen("      cuts: [", &solo, 1));
    let player = player(&saved.project());
    let frame = frame_at(&player, 70);
    assert_eq!(frame.shot.figures.iter().map(|figure| figure.actor).collect::<Vec<_>>(), [Some(ren)]);
    // A solo lane of sound silenced the voices, and left their words.
    assert!(Soundtrack::new(&player, &Route::straight(&player)).is_silent() && frame.captions != Default::default());
    assert_eq!(saved.found(Check::DisabledLane).len(), 3);
}

#[test]
fn silenced_problems_stay_silent_through_the_upgrade_and_through_renames_and_moves() {
    let saved = scripted();
    let check = || {
        let report = saved.folder.koma("check @p.koma.ron --json").json();
        (report["problems"].clone(), report["silenced"].as_u64().unwrap())
    };
    let Some(()) = crate::support::cjk_fonts() else { return };
    assert_eq!(check(), (serde_json::json!([]), 5));
    saved.edit(|project| {
        let scene = &mut project.scenes[0];
        scene.name = "Inn".into();
        scene.actors[0].name = "Aoi".into();
        scene.cuts[3].lines[0].text = "The third line, reworded!".into();
        scene.cuts[3].lines[0].emotion = "miffed".into();
        scene.cuts[3].length += 48;
        scene.cuts[3].lines[0].length += 48;
    });
    assert_eq!(check(), (serde_json::json!([]), 5));
}

#[test]
fn the_first_save_keeps_the_old_file_for_good() {
    let saved = scripted();
    let path = saved.folder.join("p.koma.ron");
    saved.folder.koma("check @p.koma.ron").ok();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), SCRIPTED);
    for length in 30..42 {
        saved.edit(|project| project.scenes[0].cuts[0].length = length);
    }
    let kept = backup_path(&path, 1).with_file_name("p.format-1.koma.ron");
    assert_eq!(std::fs::read_to_string(&kept).unwrap(), SCRIPTED);
    assert_eq!(load(&kept).unwrap().missing_files().len(), 1, "only the script is not there");
}

#[test]
fn a_script_of_format_1_goes_on_where_it_left_off() {
    let saved = scripted();
    let before = saved.project().scenes;
    saved.rewrite(SCRIPT);
    assert_eq!(saved.project().scenes, before);

    let ran = saved.rewrite(
        &SCRIPT
            .replace("first line.", "first line, again.\nRen: This one is cut later.")
            .replace("fourth line.", "fourth line!\nMio: Hello."),
    );
    assert_eq!(saved.work(), ["L0001|L0001!|一行目!", "L0002|L0002|二行目", "L0003||", "L0004||", "L0005||"]);
    assert_mentions(ran.messages, &["restored L0002", "the editor's words are kept"]);
}

#[test]
fn a_frozen_tree_file_is_written_again_as_it_was() {
    let frozen = include_str!("../../fixtures/tree-1/guard.tree.ron");
    let folder = Folder::new();
    folder.write("old.tree.ron", frozen);
    folder.koma("tree convert @old.tree.ron @new.tree.ron").ok();
    let written = std::fs::read_to_string(folder.join("new.tree.ron")).unwrap();
    let without_ids = |text: &str| -> Vec<String> {
        let is_id = |word: &&str| word.len() >= 8 && word.chars().all(|letter| letter.is_ascii_hexdigit());
        text.split('"').filter(|word| !is_id(word)).map(String::from).collect()
    };
    assert_eq!(without_ids(&written), without_ids(frozen));
}

#[test]
fn a_frozen_vertex_animation_plays() {
    let path = workspace().join("tests/fixtures/vat-1/leaf-Sequence.vat.ron");
    let model = crate::corpus::read(&path);
    let vat = model.clips[0].vat.as_ref().unwrap();
    assert_eq!((vat.layout.frames, vat.rate, vat.loops), (3, 24.0, true));
    for (frame, depth) in [0.2, 0.4, 0.6].into_iter().enumerate() {
        assert!(vat.point(2, frame).position.abs_diff_eq(glam::vec3(0.0, 1.0, depth), 1e-4), "frame {frame}");
    }
}

/// Koma tells its own nodes from a game's by their declarations, so rewording a port's label must not change those.
#[test]
fn nodes_are_declared_in_xml_as_they_were() {
    let folder = Folder::new();
    folder.koma("tree palette @palette.xml").ok();
    let written = std::fs::read_to_string(folder.join("palette.xml")).unwrap();
    let mut rows = written.lines();
    for row in include_str!("../../fixtures/tree-1/palette.xml").lines() {
        assert!(rows.any(|new| new == row), "{row} is lost");
    }
}
