//! `koma pose` on a project.

use glam::{Mat4, Vec3, vec3};
use koma_authoring::project::{Replacing, save_replacing};
use koma_core::document::{Group, Value};
use koma_core::model::Bone;
use serde_json::json;

use super::{cast, place_actor, place_camera};
use crate::support::blocks::{blocks, project_in};
use crate::support::{Folder, frame_at, player};

fn point(numbers: &serde_json::Value) -> Vec3 {
    Vec3::from(serde_json::from_value::<[f32; 3]>(numbers.clone()).unwrap())
}

#[test]
fn pose_prints_a_projects_stage_as_it_is_drawn() {
    let folder = Folder::new();
    let mut project = project_in(&folder, &blocks(&[("Floor", [-500.0, 0.0, -500.0], [500.0, 20.0, 500.0])]));
    let layout = &mut *project.scenes[0].set.layout;
    layout.scale = 0.01;
    layout.rotation.y = 90.0;
    layout.position.x = 1.0;
    let [hina, mug] = ["builtin:hina", "builtin:mug"].map(|model| cast(&mut project, model.as_ref()));
    project.scenes[0].actors[1].is_prop = true;
    for actor in &mut project.scenes[0].actors {
        actor.name = "Aoi".into();
    }
    place_actor(&mut project, hina, Vec3::X * 2.0);
    place_camera(&mut project, vec3(0.0, 1.4, 3.0), Vec3::Y * 1.2, 35.0);
    for (frame, is_visible) in [(0, true), (4, false)] {
        project.scenes[0].cuts[0].key_value(&Group::Place(mug).track("visible"), frame, Value::Flag(is_visible));
    }
    save_replacing(&project, &folder.join("p.koma.ron"), Replacing::Only(None)).unwrap();

    let stage = folder.koma("pose @p.koma.ron --frames 3..5 --json").json();
    let set = Mat4::from_cols_array(&serde_json::from_value(stage["set"].clone()).unwrap());
    assert!(set.transform_point3(vec3(100.0, 20.0, 0.0)).abs_diff_eq(vec3(1.0, 0.2, -1.0), 1e-5));
    let [third, fourth] = &stage["frames"].as_array().unwrap()[..] else { panic!("{stage}") };
    assert_eq!([&third["frame"], &third["cut"], &fourth["frame"]], [3, 1, 4]);
    assert_eq!(third["camera"], json!({"position": [0.0, 1.4, 3.0], "target": [0.0, 1.2, 0.0]}));
    assert!(point(&third["actors"]["Aoi"]["position"]).abs_diff_eq(vec3(2.0, 0.2, 0.0), 1e-4));
    let drawn = &frame_at(&player(&project), 3).shot.figures[0];
    let head = drawn.world[drawn.model.bone(Bone::Head).unwrap()].translation;
    assert!(point(&third["actors"]["Aoi"]["bones"]["head"]).abs_diff_eq(head.into(), 1e-5));
    assert_eq!(third["actors"]["Aoi (2)"]["bones"], json!({}));
    assert_eq!([third, fourth].map(|frame| &frame["actors"]["Aoi (2)"]["visible"]), [true, false]);
    assert_eq!(folder.koma("pose @p.koma.ron --frames 3..5").ok().out.lines().count(), 5);
}

#[test]
fn pose_refuses_flags_that_do_not_suit_its_file() {
    let folder = Folder::new();
    folder.koma("new @p.koma.ron --sample empty").ok();
    for flag in ["--time 0", "--clip 1", "--motion builtin:wave", "--expression happy=1"] {
        let name = flag.split(' ').next().unwrap();
        folder.koma(&format!("pose @p.koma.ron {flag}")).fails(1, &["p.koma.ron", name, "--frames"]);
    }
    folder.koma("pose builtin:hina --frames 0..2").fails(1, &["hina", "--frames is for a project", "--time"]);
    folder.koma("pose @p.koma.ron --frames 0..9999").fails(1, &["p.koma.ron", "9999", "has frames 0.."]);
    folder.koma("pose @p.koma.ron --scene Nowhere").fails(1, &["no scene \"Nowhere\""]);
    folder.koma("pose @p.koma.ron --frames 3..3").fails(2, &["3..4"]);
}
