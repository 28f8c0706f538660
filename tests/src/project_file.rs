//! The project on disk.

use std::process::Command;

use koma_authoring::prelude::*;
use koma_authoring::project::{backup_path, load, save};
use koma_authoring::samples;
use koma_core::document::{AssetPath, Project};
use proptest::collection::vec;

use crate::support::property::check;
use crate::support::{Folder, assert_mentions, program, random_edits};

fn saved_sample(folder: &Folder) -> (Project, String) {
    let project = samples::sample("greeting").unwrap();
    let path = folder.join("sample.koma.ron");
    save(&project, &path).unwrap();
    (project, std::fs::read_to_string(path).unwrap())
}

#[test]
fn edits_to_different_cuts_on_two_branches_merge_and_open() {
    let Some(()) = program("git", "--version") else { return };
    // Each of the sample's four cuts has its own edits.
    let edits_by_cut = vec(vec(random_edits::cut_edit(), 0..=24), 4);
    check(8, edits_by_cut, |edits_by_cut| {
        let folder = Folder::new();
        let git = |line: &str| {
            let mut git = Command::new("git");
            git.args(["-c", "user.name=Koma", "-c", "user.email=koma@example.invalid", "-c", "commit.gpgsign=false"]);
            let output = git.args(line.split(' ')).current_dir(folder.join("")).output().unwrap();
            assert!(output.status.success(), "git {line}: {}", String::from_utf8_lossy(&output.stdout));
            String::from_utf8(output.stdout).unwrap()
        };
        let (base, _) = saved_sample(&folder);
        let path = folder.join("sample.koma.ron");

        for line in ["init -q -b base", "add .", "commit -qm base"] {
            git(line);
        }
        let mut expected = base.clone();
        // Neighbouring cuts are the hardest case.
        for (branch, cuts) in [("hers", [0, 2]), ("his", [1, 3])] {
            git(&format!("checkout -qb {branch} base"));
            let mut project = base.clone();
            for cut in cuts {
                for edit in &edits_by_cut[cut] {
                    edit.apply(&mut project, base.scenes[0].cuts[cut].id);
                }
                expected.scenes[0].cuts[cut] = project.scenes[0].cuts[cut].clone();
            }
            save(&project, &path).unwrap();
            git("commit --allow-empty -qam edit");
        }
        git("merge -q --no-edit hers");
        assert_eq!(load(&path).unwrap(), expected);
        assert_eq!(git("status --porcelain"), "", "backups are ignored");
    });
}

#[test]
fn a_small_edit_is_a_small_difference() {
    let folder = Folder::new();
    let (mut project, before) = saved_sample(&folder);
    project.scenes[0].cuts[1].length += 1;
    save(&project, &folder.join("sample.koma.ron")).unwrap();
    let after = std::fs::read_to_string(folder.join("sample.koma.ron")).unwrap();
    assert!(before.starts_with("(\n  format: 2,\n"));
    assert_eq!(before.lines().zip(after.lines()).filter(|(before, after)| before != after).count(), 1);
    assert_eq!(std::fs::read_to_string(backup_path(&folder.join("sample.koma.ron"), 1)).unwrap(), before);
}

#[test]
fn paths_are_relative_so_a_project_moves_with_its_files() {
    let folder = Folder::new();
    let mut project = Project::default();
    project.import_character(&AssetPath::locate(&folder.builtin("old/cast/赤.vrm", "hina")), "Aka");
    let path = folder.write("old/scenes/a.koma.ron", "");
    save(&project, &path).unwrap();
    assert_mentions(std::fs::read_to_string(&path).unwrap(), &["model: \"../cast/赤.vrm\""]);
    std::fs::rename(folder.join("old"), folder.join("new")).unwrap();
    let moved = load(&folder.join("new/scenes/a.koma.ron")).unwrap();
    assert_eq!(moved.characters[0].model, Some(AssetPath::File(folder.join("new/cast/赤.vrm"))));
}

#[test]
fn a_typo_is_refused_with_its_line_and_column() {
    let folder = Folder::new();
    let (_, text) = saved_sample(&folder);
    for (right, wrong, cause) in [
        ("length: 60,", "lenght: 60,", "lenght"),
        ("length: 60,", "length: 0,", "`length` must be from 1 to"),
        ("length: 60,", "length: sixty,", "Expected integer"),
        ("lens: Fixed(45.0)", "lens: Fixed(NaN)", "`lens` must be from 8 to 600"),
        ("lens: Fixed(45.0)", "lens: Fxed(45.0)", "Fxed"),
        ("rate: (24, 1)", "rate: (24, 0)", "nonzero"),
        ("\"#ffffff\"", "\"white\"", "not a colour"),
        ("shown: true,", "shown: true, shown: false,", "shown"),
        ("  scenes: [", "<<<<<<< HEAD\n  scenes: [", "merge conflict"),
    ] {
        let line = text[..text.find(right).unwrap()].matches('\n').count() + 1;
        let error = load(&folder.write("typo.koma.ron", text.replacen(right, wrong, 1))).unwrap_err();
        assert!(
            error.place.as_ref().map(ToString::to_string).is_some_and(
                |place| place == format!("line {line}") || place.starts_with(&format!("line {line}, column "))
            ),
            "line {line}: {error}"
        );
        assert_mentions(error, &["typo.koma.ron", cause]);
    }
}

#[test]
fn truncated_and_foreign_files_are_refused() {
    let folder = Folder::new();
    let (_, text) = saved_sample(&folder);
    let refusal = |content: &[u8]| load(&folder.write("bad.koma.ron", content)).unwrap_err();
    for length in (20..text.len() - 2).step_by(97) {
        assert_mentions(refusal(&text.as_bytes()[..length]), &["bad.koma.ron", "line "]);
    }
    assert_mentions(refusal(&text.as_bytes()[..500]), &["cut short"]);
    assert_mentions(refusal(koma_assets::find("idle").unwrap().content), &["not a Koma project"]);
    assert_mentions(refusal(b"(name: \"settings\")"), &["not a Koma project"]);
}

#[test]
fn text_opens_however_an_editor_saved_it() {
    let folder = Folder::new();
    let (project, text) = saved_sample(&folder);
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let commented = format!("// Opening scene\n/* take\n two */\n{text}");
    for content in
        [utf16, format!("\u{feff}{}", text.replace('\n', "\r\n")).into(), commented.replace('\n', "\r").into()]
    {
        assert_eq!(load(&folder.write("other.koma.ron", content)).unwrap(), project);
    }
}

#[test]
fn a_newer_project_is_refused_by_name_and_never_overwritten() {
    let folder = Folder::new();
    let text = "(\n  format: 7,\n  syntax that {is new";
    let path = folder.write("future.koma.ron", text);
    assert_mentions(load(&path).unwrap_err(), &["future.koma.ron", "newer Koma", "format 7"]);
    assert_mentions(save(&Project::default(), &path).unwrap_err(), &["future.koma.ron", "format 7"]);
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_save_that_fails_leaves_the_old_file_and_no_litter() {
    let folder = Folder::new();
    let (_, text) = saved_sample(&folder);
    // A file where the backups' folder should be stops the save just before its last step.
    folder.write(".koma", "");
    assert_mentions(
        save(&Project::default(), &folder.join("sample.koma.ron")).unwrap_err(),
        &["sample.koma.ron", "could not save"],
    );
    assert_eq!(std::fs::read_to_string(folder.join("sample.koma.ron")).unwrap(), text);
    assert_eq!(folder.names(""), [".koma", "sample.koma.ron"]);
}

#[test]
fn a_cut_copied_in_a_text_editor_gets_an_id_of_its_own() {
    let text = "(format: 1, scenes: [(cuts: [(id: \"1\", length: 5), (id: \"1\", length: 7)]), (cuts: [])])";
    let project = load(&Folder::new().write("copied.koma.ron", text)).unwrap();
    assert_ne!(project.scenes[0].cuts[0].id, project.scenes[0].cuts[1].id);
    assert_eq!([project.scenes[0].length(), project.scenes[1].length()], [12, 48]);
}

#[test]
fn the_manuals_example_opens() {
    let manual = std::fs::read_to_string(crate::support::workspace().join("docs/formats.md")).unwrap();
    let example = manual.split("```ron").nth(1).unwrap().split("```").next().unwrap();
    let project = load(&Folder::new().write("example.koma.ron", example)).unwrap();
    assert_eq!(project.scenes[0].cuts[0].lines[0].speaker, Some(project.scenes[0].actors[0].id));
}
