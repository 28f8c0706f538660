//! Which module may import which. A layer imports only those before it, so there can be no cycle.

use std::collections::BTreeSet;

use super::source::{SourceFile, read_source};
use crate::support::workspace;

/// Each crate's top modules, lowest first.
const CORE: &[&str] = &[
    "base",
    "model",
    "document",
    "expression",
    "audio",
    "formats",
    "animation",
    "assets",
    "geometry",
    "frame",
    "text",
    "particles",
    "motion",
    "camera",
    "crowd",
    "behavior",
    "play",
    "sound",
    "runtime",
];
const AUTHORING: &[&str] =
    &["files", "edit", "formats", "lines", "direct", "problems", "project", "bake", "export", "samples", "prelude"];
const APP: &[&str] = &["ui", "session", "services", "features", "shell", "cli"];

/// What any layer may take from its crate's root: the words of its messages, and the macro that declares them.
const SHARED_BY_ROOT: [&str; 2] = ["CATALOG", "messages"];

/// Imports of a later layer, methods added to another layer's type, and modules that are not in the order.
fn layer_violations(files: &[SourceFile], layers: &[&str]) -> Vec<String> {
    let rank = |name: &str| layers.iter().position(|layer| *layer == name);
    let mut violations = Vec::new();
    for layer in layers {
        if !files.iter().any(|file| file.module.first().is_some_and(|top| top == layer)) {
            violations.push(format!("the layer {layer} is gone"));
        }
    }
    let types: BTreeSet<(&String, String)> = files
        .iter()
        .filter_map(|file| Some((file.module.first()?, file.types())))
        .flat_map(|(layer, types)| types.into_iter().map(move |name| (layer, name)))
        .collect();
    for file in files {
        let Some(layer) = file.module.first() else { continue };
        let Some(highest) = rank(layer) else {
            violations.push(format!("{} is in no layer", file.name));
            continue;
        };
        for path in file.paths.iter().filter(|path| path[0] == "crate") {
            if path.get(1).is_some_and(|name| SHARED_BY_ROOT.contains(&name.as_str())) {
                continue;
            }
            // Anything else that the crate's root passes on could be of any layer.
            if path.get(1).and_then(|top| rank(top)).is_none_or(|imported| imported > highest) {
                violations.push(format!("{} imports {}", file.name, path.join("::")));
            }
        }
        // The type's own layer could call such a method with no import to show for it.
        for name in file.implemented_types() {
            if !types.contains(&(layer, name.clone())) && types.iter().any(|(_, defined)| *defined == name) {
                violations.push(format!("{} adds methods to {name}, which is not of its layer", file.name));
            }
        }
    }
    violations
}

/// Imports of one feature by another.
fn feature_violations(files: &[SourceFile]) -> Vec<String> {
    let mut violations = Vec::new();
    for file in files {
        let [top, feature, ..] = &file.module[..] else { continue };
        if top != "features" {
            continue;
        }
        for path in &file.paths {
            if path.starts_with(&["crate".into(), "features".into()]) && path.get(2) != Some(feature) {
                violations.push(format!("{} imports {}", file.name, path.join("::")));
            }
        }
    }
    violations
}

/// Uses of anything at or under some paths.
fn forbidden_uses(files: &[SourceFile], forbidden: &[&str]) -> Vec<String> {
    let mut uses = Vec::new();
    for file in files {
        for path in file.paths.iter().map(|path| path.join("::")) {
            if forbidden.iter().any(|prefix| format!("{path}::").starts_with(&format!("{prefix}::"))) {
                uses.push(format!("{} uses {path}", file.name));
            }
        }
    }
    uses
}

#[test]
fn each_layer_imports_only_those_before_it() {
    for (folder, layers) in [("core/src", CORE), ("core/authoring/src", AUTHORING), ("app/src", APP)] {
        let violations = layer_violations(&read_source(folder), layers);
        assert!(violations.is_empty(), "in {folder}: {violations:#?}");
    }
}

#[test]
fn a_planted_cycle_is_found_however_it_is_written() {
    let mut files = read_source("core/src");
    for planted in [
        "use crate::play::Player;",
        "use crate::{base::Loaded, play::{self as later}};",
        "use super::super::play::*;",
        "use crate::Runtime;",
        "fn player() -> Option<crate::play::Player> { None }",
        "fn size() { println!(\"{}\", size_of::<crate::play::Player>()); }",
        "mod inner { use super::super::super::play; }",
    ] {
        files.push(SourceFile::parse("model/planted.rs", planted));
        let violations = layer_violations(&files, CORE);
        assert!(
            matches!(&violations[..], [only] if only.starts_with("model/planted.rs imports crate::")),
            "{planted}: {violations:?}"
        );
        files.pop();
    }
    files.push(SourceFile::parse("play/planted.rs", "impl crate::model::Model { pub fn play(&self) {} }"));
    assert_eq!(layer_violations(&files, CORE), ["play/planted.rs adds methods to Model, which is not of its layer"]);
}

#[test]
fn a_layer_that_is_gone_or_not_listed_is_found() {
    let files = [SourceFile::parse("base/mod.rs", ""), SourceFile::parse("extra.rs", "")];
    assert_eq!(layer_violations(&files, &["base", "model"]), ["the layer model is gone", "extra.rs is in no layer"]);
}

#[test]
fn features_do_not_import_one_another_and_a_planted_import_is_found() {
    let mut files = read_source("app/src");
    assert_eq!(feature_violations(&files), [""; 0]);
    assert!(files.iter().any(|file| file.name == "features/timeline/mod.rs"));
    for planted in ["use crate::features::face::FacePanel;", "use super::super::face;", "use crate::features;"] {
        files.push(SourceFile::parse("features/timeline/planted.rs", planted));
        assert_eq!(feature_violations(&files).len(), 1, "{planted}");
        files.pop();
    }
    files.push(SourceFile::parse("features/timeline/planted.rs", "use crate::shell::Editor;"));
    assert_eq!(layer_violations(&files, APP), ["features/timeline/planted.rs imports crate::shell::Editor"]);
}

#[test]
fn at_most_three_files_implement_the_editor() {
    let files = read_source("app/src");
    let is_for_editor = |item: &syn::Item| matches!(item, syn::Item::Impl(block) if matches!(&*block.self_ty, syn::Type::Path(name) if name.path.segments.last().unwrap().ident == "Editor"));
    let implementing: Vec<&String> =
        files.iter().filter(|file| file.syntax.items.iter().any(is_for_editor)).map(|file| &file.name).collect();
    assert!((1..=3).contains(&implementing.len()), "{implementing:?}");
}

#[test]
fn crates_and_layers_never_know_what_they_must_not() {
    const CLOCK: &[&str] = &["std::time::Instant", "std::time::SystemTime"];
    let rules: [(&str, &[&str]); 6] = [
        ("core/src", CLOCK),
        ("core/authoring/src", CLOCK),
        ("render/src", CLOCK),
        ("core/src/play", &["fastrand"]),
        ("render/src", &["koma_core::document", "koma_core::play"]),
        ("app/src/cli", &["egui", "eframe"]),
    ];
    for (folder, forbidden) in rules {
        assert_eq!(forbidden_uses(&read_source(folder), forbidden), [""; 0], "in {folder}");
        for layer in forbidden.iter().filter_map(|path| path.strip_prefix("koma_core::")) {
            assert!(CORE.contains(&layer), "a rule names {layer}, which is gone");
        }
    }
    let planted = [SourceFile::parse("planted.rs", "use std::time::{Duration, Instant};")];
    assert_eq!(forbidden_uses(&planted, CLOCK), ["planted.rs uses std::time::Instant"]);
}

#[test]
fn crates_never_depend_on_what_they_must_not() {
    let rules: [(&str, &[&str]); 6] = [
        ("core", &["egui", "eframe", "wgpu", "koma-render", "koma-authoring"]),
        ("core/authoring", &["egui", "eframe", "wgpu", "koma-render"]),
        ("render", &["egui", "eframe", "koma-authoring"]),
        ("assets", &["koma-core", "koma-render", "koma-authoring"]),
        ("assets/generator", &["koma-core", "koma-render", "koma-authoring"]),
        ("example", &["koma", "koma-authoring"]),
    ];
    let workspace_dependencies = dependencies(".", "workspace.dependencies");
    for (folder, forbidden) in rules {
        let used = dependencies(folder, "dependencies");
        for name in forbidden {
            assert!(workspace_dependencies.contains(*name), "a rule names {name}, which is gone");
            assert!(!used.contains(*name), "{folder} depends on {name}");
        }
    }
    assert!(dependencies("render", "dependencies").contains("wgpu"));
}

/// The names in one table of a folder's manifest, for any target.
fn dependencies(folder: &str, table: &str) -> BTreeSet<String> {
    let manifest = std::fs::read_to_string(workspace().join(folder).join("Cargo.toml")).unwrap();
    let mut names = BTreeSet::new();
    let mut is_in_table = false;
    for line in manifest.lines() {
        if line.starts_with('[') {
            is_in_table = line == format!("[{table}]") || line.ends_with(&format!("'.{table}]"));
        } else if is_in_table {
            names.extend(line.split(['.', ' ']).next().map(String::from));
        }
    }
    names
}
