//! Rendering to several files, transparent frames, and collecting a project with its assets.

use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::document::{AssetPath, Group, Value};

use super::story;
use crate::support::{Folder, adapter, assert_mentions, decode_video, mean_difference, program};

#[test]
fn every_scene_or_each_cut_is_rendered_to_a_file_of_its_own() {
    let Some(_) = adapter() else { return };
    let Some(()) = program("ffmpeg", "-version") else { return };
    let (folder, mut project) = story();
    project.scenes[0].cuts.truncate(3);
    for (cut, length) in project.scenes[0].cuts.iter_mut().zip([2, 3, 4]) {
        cut.length = length;
    }
    project.scenes[0].set.set_model(None);
    project.duplicate_scene(project.scenes[0].id);
    project.scenes[1].name = "../夜: 2".into();
    project::save(&project, &folder.join("p.koma.ron")).unwrap();
    let frames = |name: &str| decode_video(&folder.join(name)).len() / (32 * 18 * 4);
    folder.koma("render @p.koma.ron -o @scenes --each scene --size 32x18").ok();
    assert_eq!(folder.names("scenes"), ["s01_Scene-1.mp4", "s02_夜-2.mp4"]);
    assert_eq!(frames("scenes/s02_夜-2.mp4"), 9);
    folder.koma("render @p.koma.ron -o @cuts --each cut --size 32x18 --format webm").ok();
    assert_eq!(
        folder.names("cuts").iter().map(|name| frames(&format!("cuts/{name}"))).collect::<Vec<_>>(),
        [2, 3, 4, 2, 3, 4]
    );
    folder.koma("render @p.koma.ron -o @a.mp4 --each cut").fails(1, &["name a folder"]);
}

#[test]
fn a_transparent_frame_has_the_actors_as_they_are_and_nothing_of_the_set() {
    let Some(_) = adapter() else { return };
    let (folder, mut project) = story();
    project.scenes[0].cuts[1].set_value(&Group::Post.track("contrast"), 0, Value::Number(-0.3));
    project::save(&project, &folder.join("p.koma.ron")).unwrap();
    let draw = |flags: &str| {
        folder.koma(&format!("render @p.koma.ron -o @a.png --frames 8..9 --size 320x180{flags}")).ok();
        image::open(folder.join("a.png")).unwrap().into_rgba8()
    };
    let whole = draw("");
    let clear = draw(" --transparent");
    let count = |alphas: std::ops::RangeInclusive<u8>| {
        clear.pixels().filter(|pixel| alphas.contains(&pixel[3])).count() * 1000 / (320 * 180)
    };
    assert!(
        count(0..=0) > 600 && count(255..=255) > 100 && (3..60).contains(&count(1..=254)),
        "{:?}",
        [0..=0, 1..=254, 255..=255].map(count)
    );
    let covered = |picture: &image::RgbaImage| {
        picture
            .pixels()
            .zip(clear.pixels())
            .filter(|(_, cover)| cover[3] == 255)
            .flat_map(|(color, _)| color.0)
            .collect::<Vec<u8>>()
    };
    assert!(mean_difference(&covered(&whole), &covered(&clear)) < 1.0);
    folder.koma("render @p.koma.ron -o @a.gif --transparent").fails(1, &["a.gif", "WebM or PNG"]);
}

#[test]
fn a_collected_project_opens_whole_once_the_originals_are_gone() {
    let (folder, mut project) = story();
    let elsewhere = Folder::new();
    let target = Folder::new();
    elsewhere.write("props/box.obj", "mtllib box.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
    elsewhere.write("props/box.mtl", "newmtl a\nmap_Kd wood.png\n");
    image::RgbaImage::new(2, 2).save(elsewhere.join("props/wood.png")).unwrap();
    project.import_character(&AssetPath::File(elsewhere.join("props/box.obj")), "Box");
    // Two files with one name, in folders with one name.
    for (index, (path, model)) in [("a/cast/model.vrm", "mio"), ("b/cast/model.vrm", "ren")].into_iter().enumerate() {
        project.characters[index].model = Some(AssetPath::File(elsewhere.builtin(path, model)));
    }
    project::save(&project, &folder.join("p.koma.ron")).unwrap();
    let line = format!("collect @p.koma.ron -o {}", target.join("all").display());
    assert_mentions(folder.koma(&line).ok().messages, &["From outside the project's folder", "wood.png", "7 files"]);
    folder.koma(&line).fails(1, &["p.koma.ron", "already exists"]);
    drop((folder, elsewhere));
    assert_eq!(
        (target.names("all"), target.names("all/assets").join(" ")),
        (["assets", "p.koma.ron", "sound"].map(String::from).into(), "cast cast-2 props".into())
    );
    assert_eq!(target.koma("inspect @all/p.koma.ron --json").json()["warnings"], serde_json::json!([]));
    assert_eq!(
        std::fs::read(target.join("all/assets/cast-2/model.vrm")).unwrap(),
        koma_assets::find("ren").unwrap().content
    );
}
