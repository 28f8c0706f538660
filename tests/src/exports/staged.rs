//! Exports of scenes that have a laid-out set, keyed nodes and walks.

use glam::{Affine3A, Vec3, vec3};
use koma_authoring::direct;
use koma_authoring::export::SceneExport;
use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::animation::Sample;
use koma_core::assets::{FolderSource, Library};
use koma_core::base::Progress;
use koma_core::document::{AssetPath, ClipBase, Group, Project, Set, SetNode, ShotKind, Track, Value, Walk};
use koma_core::formats::parse_model;
use koma_core::frame::Figure;

use crate::support::blocks::{blocks, project_in};
use crate::support::{Folder, frame_at, player};

/// Hina walks up a step in a room that is modelled in centimetres, while its door swings and its lamp goes. The second cut's
/// shot of her has a wall behind the camera, and the third looks through that wall.
fn staged(folder: &Folder) -> Project {
    let room = [
        ("Floor", [-400.0, -10.0, -400.0], [400.0, 0.0, 400.0]),
        ("Step", [100.0, 0.0, -400.0], [400.0, 20.0, 400.0]),
        ("Wall", [-400.0, 0.0, 150.0], [400.0, 300.0, 160.0]),
        ("Door", [-300.0, 0.0, -200.0], [-220.0, 200.0, -195.0]),
        ("Lamp", [-50.0, 250.0, -50.0], [-30.0, 270.0, -30.0]),
        ("Clutter", [-200.0, 0.0, -100.0], [-150.0, 50.0, -50.0]),
    ];
    let mut project = project_in(folder, &blocks(&room));
    let layout = &mut *project.scenes[0].set.layout;
    layout.scale = 0.01;
    layout.position = vec3(0.2, 0.1, 0.0);
    layout.rotation.y = 10.0;
    layout.nodes.insert("Clutter".into(), SetNode { hidden: true, ..SetNode::default() });
    let character = project.import_character(&AssetPath::Builtin("hina".into()), "Hina");
    let scene = project.scenes[0].id;
    let library = Library::load(&project);
    let hina = direct::add_actor(&mut project, scene, character, "Hina", &library).unwrap();

    let scene = &mut *project.scenes[0];
    for index in 1..=2 {
        scene.insert_cut(index);
        scene.cuts[index].length = 2;
    }
    let first = &mut scene.cuts[0];
    first.length = 30;
    Walk { point: vec3(1.8, 0.3, 0.0), length: 24, turns: true, ..Walk::default() }.insert_into(first, Some(hina));
    for (frame, amount) in [(4, 0.0), (20, 1.0)] {
        first.key_value(&Group::NodeTurns.track("Door"), frame, Value::Vector(Vec3::Y * 80.0 * amount));
        first.key_value(&Group::NodeMoves.track("Door"), frame, Value::Vector(Vec3::Y * 0.3 * amount));
        first.key_value(&Group::NodesShown.track("Lamp"), frame, Value::Flag(amount == 0.0));
    }
    for cut in &mut scene.cuts[1..] {
        cut.framing.kind = Track::Fixed(ShotKind::Single);
        cut.framing.subject = Track::Fixed(Some(hina));
    }
    scene.cuts[2].cutaway = true;
    project
}

fn vertices(figure: &Figure) -> Vec<Vec3> {
    figure.shown_parts().flat_map(|part| figure.model.deform(part, &figure.world, &figure.weights)).collect()
}

#[test]
fn the_glb_has_the_set_the_walk_and_the_cleared_camera_as_they_play() {
    let folder = Folder::new();
    let project = staged(&folder);
    let library = Library::load(&project);
    let export = SceneExport::new(&project, &project.scenes[0], &library, None, "a.glb".as_ref(), None);
    let bytes = export.glb(&Progress::default()).unwrap();
    let baked = parse_model(&FolderSource, &bytes, "a.glb".as_ref(), &Progress::default()).unwrap();
    let named = |name: &str| baked.nodes.iter().position(|node| node.name == name).unwrap();
    let ancestors = |node: usize| std::iter::successors(Some(node), |&node| baked.nodes[node].parent);
    let player = player(&project);
    for frame in [0, 12, 19, 20, 29, 30, 33] {
        let shot = frame_at(&player, frame).shot;
        let pose = Sample::of_clip(&baked, &baked, &baked.clips[0], frame as f32 / 24.0).pose;
        let world = baked.world_transforms(&pose, Affine3A::from_quat(baked.facing.inverse()));
        let is_shrunk = |node: usize| world[node].matrix3.x_axis.length() < 1e-6;
        let parts = baked
            .parts
            .iter()
            .filter(|part| ancestors(part.node).last() == Some(named("Set")) && !is_shrunk(part.node));
        let exported: Vec<Vec3> = parts.flat_map(|part| baked.deform(part, &world, &pose.weights)).collect();
        let drawn = vertices(shot.scenery.as_ref().unwrap());
        let are_among = |some: &[Vec3], others: &[Vec3]| {
            some.iter().all(|point| others.iter().any(|other| other.distance(*point) < 1e-3))
        };
        assert!(are_among(&exported, &drawn) && are_among(&drawn, &exported), "frame {frame}");
        assert!(world[named("Hina")].abs_diff_eq(shot.figures[0].placement, 1e-3), "frame {frame}");
        assert!(Vec3::from(world[named("Camera")].translation).distance(shot.view.eye) < 1e-3, "frame {frame}");
    }
    let heights = [0, 29].map(|frame| frame_at(&player, frame).shot.figures[0].placement.translation.y);
    assert!((heights[0] - 0.1).abs() < 0.03 && (heights[1] - 0.3).abs() < 0.03, "{heights:?}");

    let story: serde_json::Value = serde_json::from_str(&export.story()).unwrap();
    let cutaway = frame_at(&player, 33).shot.cutaway.unwrap();
    assert!(story["cuts"][1]["cutaway"].is_null());
    assert_eq!(serde_json::from_value::<Vec3>(story["cuts"][2]["cutaway"]["normal"].clone()).unwrap(), cutaway.normal);
}

#[test]
fn collecting_takes_the_set_that_a_scripts_scenes_are_made_in() {
    let [home, elsewhere, target] = [(); 3].map(|()| Folder::new());
    let mut project = Project::default();
    let hall = elsewhere.write("sets/hall.gltf", blocks(&[("Floor", [-1.0; 3], [1.0; 3])]).bytes());
    project.script.set = Some(Set { model: Some(AssetPath::File(hall)), ..Set::default() }.into());
    project::save(&project, &home.join("p.koma.ron")).unwrap();
    home.koma(&format!("collect @p.koma.ron -o {}", target.join("all").display())).ok();
    let copy = target.join("all/assets/sets/hall.gltf");
    assert!(copy.is_file());
    let collected = project::load(&target.join("all/p.koma.ron")).unwrap();
    assert_eq!(collected.script.set.unwrap().model, Some(AssetPath::File(copy)));
}
