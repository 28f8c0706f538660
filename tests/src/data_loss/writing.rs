//! No write replaces a source, another writer's work, or finished work with nothing.

use std::sync::Barrier;

use koma_authoring::files::WriteGuard;
use koma_authoring::prelude::*;
use koma_authoring::project::{self, FileVersion, Replacing};
use koma_core::document::AssetPath;

use super::{SCRIPT, SavedProject};
use crate::support::gltf::png;
use crate::support::{Folder, adapter, assert_mentions};

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let saved = SavedProject { folder };
    let folder = &saved.folder;
    let mut textured = crate::support::gltf::Gltf::triangle();
    textured.root["images"] = serde_json::json!([{"uri": "skin.png"}]);
    textured.root["textures"] = serde_json::json!([{"source": 0}]);
    textured.primitive()["material"] = textured
        .push("materials", serde_json::json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}))
        .into();
    folder.write("aoi.glb", textured.bytes());
    folder.write("skin.png", png(2, 2, |_, _| [200; 4]));
    folder.write("cues.srt", "1\n00:00:00,000 --> 00:00:01,000\nAoi: Hello.\n");
    folder.write("sheet.csv", "speaker,text\nAoi,Hello.\n");
    folder.write(
        "main.xml",
        crate::trees::file_of("<AlwaysSuccess/>").replace("</root>", "<include path=\"more.xml\"/></root>"),
    );
    folder.write("more.xml", "<root BTCPP_format=\"4\"/>");
    folder.koma("new @p.koma.ron --script @cues.srt --cast Aoi=@aoi.glb").ok();
    folder.koma("new @q.koma.ron --script @sheet.csv").ok();
    let picture = AssetPath::locate(&folder.write("frames/000000.png", png(2, 2, |_, _| [9; 4])));
    saved.edit(|project| project.matcap.picture = Some(picture));
    let mut lines = vec![
        ("export @p.koma.ron -o @aoi.glb", "aoi.glb"),
        ("export @p.koma.ron -o @cues.srt", "cues.srt"),
        ("export @q.koma.ron -o @frames/../sheet.csv", "sheet.csv"),
        ("render @p.koma.ron -o @skin.png", "skin.png"),
        ("render @p.koma.ron -o @frames", "frames/000000.png"),
        ("preview @aoi.glb -o @skin.png", "skin.png"),
        ("tree convert @main.xml @main.xml", "main.xml"),
        ("tree convert @main.xml @more.xml", "more.xml"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(folder.join("aoi.glb"), folder.join("link.glb")).unwrap();
        lines.push(("export @p.koma.ron -o @link.glb", "aoi.glb"));
    }
    for (line, file) in lines {
        let before = std::fs::read(folder.join(file)).unwrap();
        folder.koma(line).fails(1, &["one of the sources"]);
        assert_eq!(std::fs::read(folder.join(file)).unwrap(), before, "{line}");
    }
    assert_mentions(project::save(&saved.project(), &folder.join("cues.srt")).unwrap_err(), &["one of the sources"]);
}

#[test]
fn of_two_writers_at_once_both_are_kept_or_one_is_refused() {
    let saved = SavedProject::new(SCRIPT);
    for round in 0..20 {
        let start = Barrier::new(2);
        let write = |key: &str| {
            saved.folder.write(&format!("{key}.csv"), format!("id,ja\n{key},{round}\n"));
            start.wait();
            saved.folder.koma(&format!("update @p.koma.ron --lines @{key}.csv"))
        };
        let results = std::thread::scope(|scope| {
            ["L0001", "L0002"].map(|key| scope.spawn(move || (key, write(key)))).map(|thread| thread.join().unwrap())
        });
        assert!(results.iter().any(|(_, ran)| ran.status == 0));
        for (key, ran) in results {
            assert_eq!(saved.line(key).translations.get("ja") == Some(&round.to_string()), ran.status == 0, "{ran:?}");
        }
    }
    // However the threads ran, a writer that has been overtaken is refused.
    let path = saved.folder.join("p.koma.ron");
    let version = FileVersion::of_file(&path);
    let project = saved.project();
    saved.rewrite("Hina: Something else altogether.");
    for replacing in [Replacing::Only(version), Replacing::Only(None)] {
        assert_mentions(project::save_replacing(&project, &path, replacing).unwrap_err(), &["another program"]);
    }
    assert_eq!(saved.keys().len(), 1);
}

#[test]
fn finished_work_is_kept_when_the_old_file_cannot_be_replaced() {
    let folder = Folder::new();
    let file = WriteGuard::default().create(&folder.join("film.mp4")).unwrap();
    std::fs::write(file.temporary_path(), "an hour's rendering").unwrap();
    // No system renames a file over a folder, as Windows will not over a file that is open.
    folder.write("film.mp4/in the way", "");
    assert_mentions(file.commit().unwrap_err(), &["could not be replaced", "new-1-film.mp4"]);
    assert_eq!(folder.names(""), ["film.mp4", "new-1-film.mp4"]);
    assert_eq!(std::fs::read_to_string(folder.join("new-1-film.mp4")).unwrap(), "an hour's rendering");
}

#[test]
#[cfg(unix)]
fn a_save_through_a_link_keeps_its_backups_with_the_real_file() {
    let saved = SavedProject::voiced(SCRIPT);
    let elsewhere = Folder::new();
    let link = elsewhere.join("short.koma.ron");
    std::os::unix::fs::symlink(saved.folder.join("p.koma.ron"), &link).unwrap();
    let before = saved.project();
    elsewhere.write("s.csv", "id,fr\nL0001,Bonjour\n");
    elsewhere.koma("update @short.koma.ron --lines @s.csv").ok();
    assert!(link.is_symlink() && saved.line("L0001").translations.contains_key("fr"));
    assert_eq!(elsewhere.names(""), ["s.csv", "short.koma.ron"]);
    assert_eq!(project::load(&project::backup_path(&link, 1)).unwrap(), before);
}
