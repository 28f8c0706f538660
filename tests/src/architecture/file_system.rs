//! Core reads everything through an `AssetSource`, so that a game can play from memory.

use std::path::{Path, PathBuf};

use crate::support::workspace;

/// What reaches the disk or the working folder, including the methods of `Path` that do.
const DISK_ACCESS: [&str; 12] = [
    "std::fs",
    "fs::",
    "dunce",
    "path::absolute",
    "current_dir",
    ".canonicalize(",
    ".exists(",
    ".is_dir(",
    ".is_file(",
    ".metadata(",
    ".read_dir(",
    ".read_link(",
];

fn files_that_reach_the_disk(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| files_that_reach_the_disk(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    if DISK_ACCESS.iter().any(|call| text.contains(call)) { vec![path.into()] } else { Vec::new() }
}

#[test]
fn only_the_folder_source_knows_the_file_system() {
    let core = workspace().join("core/src");
    assert_eq!(files_that_reach_the_disk(&core), [core.join("assets/folder_source.rs")]);
}
