//! A project is the same from memory as from its folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base64::Engine;
use koma_authoring::prelude::*;
use koma_authoring::{direct, project};
use koma_core::Runtime;
use koma_core::assets::{Library, MemorySource};
use koma_core::document::{AssetPath, Overlay};
use koma_core::formats::{AssetSource, SourceEntry};
use koma_core::model::Image;
use serde_json::{Value, json};

use crate::exports::story;
use crate::support::gltf::{Gltf, png};
use crate::support::{Adapter, Folder, adapter, assert_mentions};

const PROJECT: &str = "game/p.koma.ron";

/// Writes a square whose buffer and texture are files of their own, one of them in another folder.
fn write_gltf(folder: &Folder) -> PathBuf {
    let mut file = Gltf::new();
    file.push("images", json!({"uri": "../pictures/stripes.png"}));
    file.push("textures", json!({"source": 0}));
    file.square(0.0, [0.0, 0.0, 1.0], json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}));
    let mut root: Value = serde_json::from_slice(&file.bytes()).unwrap();
    let (_, encoded) = root["buffers"][0]["uri"].as_str().unwrap().split_once(',').unwrap();
    folder.write("square/square.bin", base64::engine::general_purpose::STANDARD.decode(encoded).unwrap());
    root["buffers"][0]["uri"] = json!("./square.bin");
    folder.write("pictures/stripes.png", png(8, 8, |x, _| [x as u8 * 30, 0, 200, 255]));
    folder.write("square/square.gltf", root.to_string())
}

/// A project with every kind of model that refers to other files, a picture, a voice and music, all outside its own folder.
fn game() -> Folder {
    let (folder, mut project) = story();
    folder.write("flag/Textures/Cloth.png", png(4, 4, |_, y| [200, y as u8 * 60, 0, 255]));
    let fbx = folder.write("flag/model/flag.fbx", include_str!("../fixtures/flag.fbx"));
    folder.write("cloth/cloth_2.obj", "v 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\n");
    let obj = folder.write("cloth/cloth_1.obj", "v 0 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\n");
    folder.koma("bake vat @cloth/cloth_1.obj -o @baked").ok();
    let scene = project.scenes[0].id;
    for model in [write_gltf(&folder), fbx, obj, folder.join("baked/cloth-Sequence.vat.ron")] {
        let character = project.import_character(&AssetPath::File(model), "Prop");
        let library = Library::load(&project);
        direct::add_actor(&mut project, scene, character, "Prop", &library).unwrap();
    }
    let logo = folder.write("pictures/logo.png", png(4, 4, |x, _| [0, 255, 0, x as u8 * 40]));
    let overlay = Overlay { picture: Some(AssetPath::File(logo)), fade_in: 0, ..Overlay::default() };
    project.scenes[0].cuts[0].overlays.push(overlay);
    project::save(&project, &folder.write(PROJECT, "")).unwrap();
    folder
}

/// Every file under `folder`, by its path from `root`.
fn copy_to_memory(root: &Path, folder: &Path, memory: &mut MemorySource) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            copy_to_memory(root, &path, memory);
        } else {
            memory.insert(path.strip_prefix(root).unwrap(), std::fs::read(&path).unwrap());
        }
    }
}

/// Opens a project from its folder, then deletes the folder and opens the project from memory.
fn open_both_ways(folder: Folder) -> [Runtime; 2] {
    let root = folder.join("");
    let from_folder = Runtime::open(&folder.join(PROJECT)).unwrap();
    let mut memory = MemorySource::default();
    copy_to_memory(&root, &root, &mut memory);
    drop(folder);
    assert!(!root.exists());
    [from_folder, Runtime::open_from(memory, PROJECT.as_ref()).unwrap()]
}

/// What is seen and heard at one moment.
#[derive(Debug, PartialEq)]
struct Output {
    picture: Image,
    samples: Vec<[f32; 2]>,
}

fn output(adapter: &Adapter, runtime: &Runtime) -> Output {
    let mut samples = vec![[0.0; 2]; 800];
    runtime.mix(8000, &mut samples);
    Output { picture: adapter.draw(&runtime.frame(), runtime.size()), samples }
}

#[test]
fn a_project_looks_and_sounds_the_same_from_memory_as_from_its_folder() {
    let Some(adapter) = adapter() else { return };
    let [mut from_folder, mut from_memory] = open_both_ways(game());
    assert!(from_folder.asset_errors().is_empty() && from_memory.asset_errors().is_empty());

    let frame = from_memory.frame();
    let model = |name: &str| &frame.shot.figures.iter().find(|figure| figure.model.name == name).unwrap().model;
    assert!(model("square").images[0].is_some() && model("flag").images[0].is_some());
    assert!(!model("cloth").clips.is_empty() && !model("cloth-Sequence").clips.is_empty());
    assert_eq!(frame.titles.len(), 1);

    let mut loudest = 0.0_f32;
    for _ in 0..3 {
        let expected = output(&adapter, &from_folder);
        loudest = expected.samples.iter().map(|[left, _]| left.abs()).fold(loudest, f32::max);
        assert_eq!(output(&adapter, &from_memory), expected);
        from_folder.advance(Duration::from_millis(600));
        from_memory.advance(Duration::from_millis(600));
    }
    assert!(loudest > 0.01, "silence is the same from anywhere");
}

#[test]
fn a_missing_file_gives_the_same_error_from_memory_as_from_a_folder() {
    let folder = game();
    let root = folder.join("").display().to_string();
    for lost in ["square/square.bin", "pictures/logo.png", "sound/theme.wav"] {
        std::fs::remove_file(folder.join(lost)).unwrap();
    }
    let [from_folder, from_memory] = open_both_ways(folder).map(|runtime| {
        runtime.asset_errors().iter().map(|error| error.to_string().replace(&root, "")).collect::<Vec<_>>()
    });
    assert_eq!(from_memory, from_folder);
    assert_eq!(from_memory.len(), 3);
    for (error, name) in from_memory.iter().zip(["logo.png", "theme.wav", "square.bin"]) {
        assert_mentions(error, &[name, "no such file"]);
    }

    let Err(error) = Runtime::open_from(MemorySource::default(), PROJECT.as_ref()) else { panic!("it opened") };
    assert_mentions(error, &["p.koma.ron", "no such file"]);
}

#[test]
fn files_in_memory_lie_in_folders() {
    let mut memory = MemorySource::default();
    for path in ["a/b/c.png", "a/b.png", "a-b/d.png", "./e.png"] {
        memory.insert(path, b"abc");
    }
    let names = |folder: &str| memory.names_in(folder.as_ref()).collect::<Vec<OsString>>();
    assert_eq!(names("."), ["a", "a-b", "e.png"]);
    assert_eq!(names("a"), ["b", "b.png"]);
    assert!(names("a/b.png").is_empty() && names("f").is_empty());
    assert_eq!(memory.entry("a/b".as_ref()).unwrap(), SourceEntry::Folder);
    assert_eq!(memory.entry("a/b/../../e.png".as_ref()).unwrap(), SourceEntry::File { bytes: 3 });
    assert!(memory.entry("a/B.png".as_ref()).is_err());
}
