//! What each crate must never know, as `docs/architecture.md` says.

mod file_system;

use std::path::Path;

use crate::support::workspace;

fn files_mentioning(path: &Path, word: &str) -> Vec<String> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| files_mentioning(&entry.unwrap().path(), word)).collect();
    }
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.contains(word).then(|| path.display().to_string()).into_iter().collect()
}

#[test]
fn all_writing_goes_through_the_guard() {
    let writers = ["File::create", "fs::write", "fs::copy", "fs::rename", "AtomicFile::create", "AtomicFile::holding"];
    let places = ["app/src", "core/src", "core/authoring/src", "render/src"].map(|place| workspace().join(place));
    let mut files: Vec<String> =
        places.iter().flat_map(|place| writers.map(|word| files_mentioning(place, word))).flatten().collect();
    files.iter_mut().for_each(|file| *file = file.replace('\\', "/").rsplit("src/").next().unwrap().into());
    files.sort();
    files.dedup();
    // A save asks the guard before it begins, the log is appended to, and the note of a recovery copy is a lock.
    let allowed = [
        "files/atomic.rs",
        "files/guard.rs",
        "project/backups.rs",
        "project/mod.rs",
        "services/log.rs",
        "services/recovery.rs",
    ];
    assert_eq!(files, allowed);
}

#[test]
fn surfaces_that_are_drawn_twice_have_invariant_positions() {
    let surface = workspace().join("render/src/passes/surface");
    let with_positions = files_mentioning(&surface, "@builtin(position)");
    assert!(!with_positions.is_empty());
    assert_eq!(with_positions, files_mentioning(&surface, "@builtin(position) @invariant"));
}

#[test]
fn crates_keep_to_their_own_business() {
    let rules: [(&str, &[&str]); 8] = [
        ("core/Cargo.toml", &["egui", "eframe", "wgpu", "koma-render"]),
        ("core/src", &["Instant", "SystemTime"]),
        ("core/src/play", &["fastrand"]),
        ("render/Cargo.toml", &["egui", "eframe"]),
        ("render/src", &["document::", "edit::", "Instant", "SystemTime"]),
        ("render/src/passes/surface", &["if material.", "if figure.", "if globals."]),
        ("render/src/passes/weather.wgsl", &["if globals."]),
        ("render/src/passes/skin.wgsl", &["var<uniform>"]),
    ];
    for (place, words) in rules {
        for word in words {
            assert_eq!(files_mentioning(&workspace().join(place), word), [""; 0], "{place} mentions {word}");
        }
    }
    assert!(!files_mentioning(&workspace().join("render/src"), "wgpu::").is_empty(), "the search finds nothing at all");
}
