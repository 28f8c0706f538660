//! The rules of `docs/architecture.md` and `CONTRIBUTING.md`.

mod file_system;
mod layers;
mod source;
mod style;

use std::path::Path;

use crate::support::workspace;

fn files_mentioning(path: &Path, word: &str) -> Vec<String> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| files_mentioning(&entry.unwrap().path(), word)).collect();
    }
    let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("a rule names {}: {error}", path.display()));
    let text = String::from_utf8_lossy(&bytes);
    let without_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    without_tests.contains(word).then(|| path.display().to_string()).into_iter().collect()
}

#[test]
fn all_writing_goes_through_the_guard() {
    let writers =
        ["File::create", "fs::write", "fs::copy", "fs::rename", "AtomicFile::create", "AtomicFile::with_content"];
    let places = ["app/src", "core/src", "core/authoring/src", "render/src"].map(|place| workspace().join(place));
    let mut files: Vec<String> =
        places.iter().flat_map(|place| writers.map(|word| files_mentioning(place, word))).flatten().collect();
    for file in &mut files {
        *file = file.replace('\\', "/").rsplit("src/").next().unwrap().into();
    }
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
fn the_shaders_of_skin_and_surfaces_never_branch_on_a_uniform() {
    let rules: [(&str, &[&str]); 3] = [
        ("render/src/passes/surface", &["if material.", "if figure.", "if globals."]),
        ("render/src/passes/weather.wgsl", &["if globals."]),
        ("render/src/passes/skin.wgsl", &["var<uniform>"]),
    ];
    for (place, words) in rules {
        for word in words {
            assert_eq!(files_mentioning(&workspace().join(place), word), [""; 0], "{place} mentions {word}");
        }
    }
}
