//! Saves that are killed, backups, moved files, and projects from released versions.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use koma_authoring::prelude::*;
use koma_authoring::project::{backup_path, load, save};
use koma_core::document::{AssetPath, Project};

use crate::support::{Folder, assert_mentions};

/// A frozen project. Never edit it: it stands for the projects that users have saved.
pub(super) const FORMAT_1: &str = include_str!("../../fixtures/format-1.koma.ron");
const SAVED: &str = "a save has begun";

/// A project whose number is at both ends of its file, so that a mixture of two would show.
fn numbered(number: usize) -> Project {
    let mut project = Project::default();
    project.import_character(&AssetPath::Builtin("hina".into()), &number.to_string());
    project.script.text = format!("{number}\n").repeat(20_000).into();
    project.scenes[0].cuts[0].name = number.to_string();
    project
}

#[track_caller]
fn number_in(path: &Path) -> usize {
    let project = load(path).unwrap();
    let number = project.characters[0].name.parse().unwrap();
    assert!(project.script == numbered(number).script && project.scenes[0].cuts[0].name == number.to_string());
    number
}

#[test]
fn a_process_killed_during_200_saves_always_leaves_the_old_project_or_the_new() {
    // The test starts itself again as the process to be killed.
    if let Some(path) = std::env::var_os("KOMA_SAVE_UNTIL_KILLED") {
        for number in number_in(path.as_ref()) + 1.. {
            let project = numbered(number);
            println!("{SAVED} {number}");
            save(&project, path.as_ref()).unwrap();
        }
    }
    let folder = Folder::new();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut killed_within = 0;
    let path = folder.join("a.koma.ron");
    save(&numbered(0), &path).unwrap();
    for _ in 0..2000 {
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args([std::thread::current().name().unwrap(), "--exact", "--nocapture"])
            .env("KOMA_SAVE_UNTIL_KILLED", &path)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut begun = lines.filter_map(|line| line.split_once(SAVED)?.1.trim().parse::<usize>().ok());
        // One whole save tells how long the next will take on this disk, so that the kill may fall anywhere in it.
        begun.next().unwrap();
        let start = Instant::now();
        let first = begun.next().unwrap();
        std::thread::sleep(start.elapsed().mul_f64(rng.f64()));
        child.kill().and_then(|()| child.wait()).unwrap();
        let last = begun.last().unwrap_or(first);
        let number = number_in(&path);
        assert!([last - 1, last].contains(&number), "save {last} left project {number}");
        let backups = (1..=10).map(|age| backup_path(&path, age)).filter(|backup| backup.exists());
        assert!(backups.take(2).all(|backup| number_in(&backup) <= number));
        killed_within += usize::from(number < last);
        if killed_within == 200 {
            return;
        }
    }
    panic!("only {killed_within} saves were killed before their end");
}

#[test]
fn ten_backups_are_kept_and_each_finds_the_projects_files() {
    let folder = Folder::new();
    let mut project = Project::default();
    project.import_character(&AssetPath::locate(&folder.builtin("cast/aoi.vrm", "ren")), "Aoi");
    for number in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 13] {
        project.scenes[0].cuts[0].length = number;
        save(&project, &folder.join("a.koma.ron")).unwrap();
    }
    let backups: Vec<Project> = (1..20).flat_map(|age| load(&backup_path(&folder.join("a.koma.ron"), age))).collect();
    assert_eq!(
        backups.iter().map(|backup| backup.scenes[0].length()).collect::<Vec<_>>(),
        [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]
    );
    assert!(backups.iter().all(|backup| backup.characters == project.characters));
}

#[test]
fn moved_files_are_found_by_name_and_folder_and_a_doubt_is_left_to_the_user() {
    let folder = Folder::new();
    let mut project = Project::default();
    for name in ["cast/ガ.vrm", "town/model.vrm", "twin.vrm", "gone.vrm"] {
        project.import_character(&AssetPath::File(folder.join(name)), name);
    }
    save(&project, &folder.join("a.koma.ron")).unwrap();
    // The first is as macOS spells it.
    let moved = ["new/カ\u{3099}.VRM", "new/town/model.vrm", "new/inn/model.vrm", "new/a/twin.vrm", "new/b/twin.vrm"];
    let moved = moved.map(|name| folder.builtin(name, "apple"));
    let ran = folder.koma("update @a.koma.ron --relink @new").ok();
    assert_mentions(ran.messages, &["twin.vrm could be any of 2 files", "gone.vrm was not found"]);
    let paths = load(&folder.join("a.koma.ron"))
        .unwrap()
        .characters
        .iter()
        .map(|character| character.model.clone().unwrap())
        .collect::<Vec<_>>();
    assert_eq!(
        paths,
        [moved[0].clone(), moved[1].clone(), folder.join("twin.vrm"), folder.join("gone.vrm")].map(AssetPath::File)
    );
}
