//! Scenes that are baked to GLB, read back and compared with what Koma draws.

use glam::{Affine3A, Vec3};
use koma_authoring::direct;
use koma_authoring::export::SceneExport;
use koma_authoring::prelude::*;
use koma_core::assets::{FolderSource, Library};
use koma_core::base::Progress;
use koma_core::document::{AssetPath, Group, Project, Value};
use koma_core::formats::parse_model;
use serde_json::json;

use crate::pictures::toon;
use crate::scripts::directed;
use crate::support::gltf::Gltf;
use crate::support::{Folder, frame_at, player};

fn drawn_points(figure: &koma_core::frame::Figure) -> Vec<Vec3> {
    let drawn = |part: &koma_core::model::Part| {
        let points = figure.model.deform(part, &figure.world, &figure.weights);
        figure.model.meshes[part.mesh].indices.iter().map(move |index| points[*index as usize])
    };
    figure.model.parts.iter().flat_map(drawn).collect()
}

#[test]
fn the_glb_played_back_has_every_vertex_and_the_camera_where_koma_has_them() {
    let mut project = directed("Hina (laughing): Oh, wow.\n(Ren runs in.)\nRen (furious): Ah!");
    let mug = project.import_character(&AssetPath::Builtin("mug".into()), "Mug");
    let scene = project.scenes[0].id;
    let mug = direct::add_actor(&mut project, scene, mug, "Camera", &Library::default()).unwrap();
    let hina = project.scenes[0].actors[0].id;
    project.scenes[0].set.set_model(None);
    let first = &mut project.scenes[0].cuts[0];
    first.length = 6;
    first.set_value(&Group::Attachment(mug).track("holder"), 0, Value::Actor(Some(hina)));
    first.set_value(&Group::Place(mug).track("position"), 0, Value::Vector(Vec3::ZERO));
    first.set_value(&Group::Acting(hina).track("pose_rate"), 0, Value::Whole(8));

    let scene = &project.scenes[0];
    let player = player(&project);
    let bytes = SceneExport::new(&project, scene, &Library::default(), None, "a.glb".as_ref(), None)
        .glb(&Progress::default())
        .unwrap();
    let baked = parse_model(&FolderSource, &bytes, "baked.glb".as_ref(), &Progress::default()).unwrap();
    let named = |name: &str| baked.nodes.iter().position(|node| node.name == name).unwrap();
    assert!((baked.clips[0].duration - scene.length() as f32 / 24.0).abs() < 1e-4);
    let world_at = |frame: f32| {
        let pose = koma_core::animation::Sample::of_clip(&baked, &baked, &baked.clips[0], frame / 24.0).pose;
        (baked.world_transforms(&pose, Affine3A::from_quat(baked.facing.inverse())), pose.weights)
    };
    let joins = scene.timed_cuts().skip(1).flat_map(|(start, _)| [start - 1, start, start + 1, start + 14]);
    for frame in joins {
        let shot = frame_at(&player, frame).shot;
        let (world, weights) = world_at(frame as f32);
        let points: Vec<Vec3> = baked.parts.iter().flat_map(|part| baked.deform(part, &world, &weights)).collect();
        for wanted in shot.figures.iter().flat_map(drawn_points).step_by(499) {
            assert!(
                points.iter().any(|point| point.distance_squared(wanted) < 1e-6),
                "frame {frame}: nothing is within 1 mm of {}",
                wanted
            );
        }
        let cut_camera = format!("Cut {:03}", scene.cut_index(scene.cut_at(frame).unwrap().0).unwrap() + 1);
        for camera in [world[named("Camera")], world[named(&cut_camera)]] {
            assert!(Vec3::from(camera.translation).distance(shot.view.eye) < 1e-3, "frame {frame}");
            assert!(camera.transform_vector3(Vec3::Z).distance(shot.view.rotation * Vec3::Z) < 1e-3, "frame {frame}");
        }
        let is_shown = world[named("Ren")].matrix3.x_axis.length() > 0.5;
        assert_eq!(is_shown, shot.figures.len() == 3, "frame {frame}");
    }
    // Between frames, neither a held pose nor the camera at a cut has begun to move on.
    let (before, _) = world_at(5.0);
    let (between, _) = world_at(5.8);
    let (after, _) = world_at(6.0);
    assert!((0..before.len()).all(|node| before[node].abs_diff_eq(between[node], 1e-5)));
    assert!(after[named("Camera")].translation.distance(before[named("Camera")].translation) > 0.5);
    assert!(baked.nodes.iter().any(|node| node.name == "Camera 2"), "the mug does not take the camera's name");
}

#[test]
fn a_material_whose_colour_is_all_matcap_or_glow_is_not_black_in_the_glb() {
    let folder = Folder::new();
    let mut file = Gltf::new();
    let mut project = Project::default();
    let green_ball = file.texture(64, |x, y| {
        let is_corner = [x, y].iter().all(|coordinate| !(4..60).contains(coordinate));
        if is_corner { [255, 0, 0, 255] } else { [0, 255, 0, 255] }
    });
    let mut shiny = toon([0.0, 0.0, 0.0, 1.0], json!({"matcapTexture": green_ball, "matcapFactor": [1.0, 0.5, 1.0]}));
    shiny["emissiveFactor"] = json!([0.0, 0.0, 0.25]);
    let lamp = json!({"emissiveFactor": [1.0, 0.5, 0.0], "emissiveTexture": green_ball});
    for material in [shiny, lamp] {
        file.square(0.0, [0.0, 0.0, 1.0], material);
    }
    let character = project.import_character(&AssetPath::File(folder.write("a.gltf", file.bytes())), "A");
    let scene = project.scenes[0].id;
    let library = Library::load(&project);
    direct::add_actor(&mut project, scene, character, "A", &library).unwrap();
    let exchange = SceneExport::new(&project, &project.scenes[0], &library, None, "a.glb".as_ref(), None);
    let baked = parse_model(
        &FolderSource,
        &exchange.glb(&Progress::default()).unwrap(),
        "a.glb".as_ref(),
        &Progress::default(),
    )
    .unwrap();
    let shiny = &baked.materials[0];
    let lamp = &baked.materials[1];
    assert!(shiny.colors.base.abs_diff_eq([0.0, 0.5, 0.25, 1.0].into(), 1e-4), "{}", shiny.colors.base);
    assert_eq!((lamp.colors.emission, lamp.emission_texture.is_some()), (Vec3::new(1.0, 0.5, 0.0), true));
}
