//! Baking vertex animations, and playing them.

use std::path::Path;

use glam::{Affine3A, Vec3};
use koma_authoring::bake::{bake_clip, write_vat};
use koma_authoring::prelude::*;
use koma_core::animation::Sample;
use koma_core::assets::{Asset, FolderSource, melt};
use koma_core::base::{Loaded, Progress};
use koma_core::camera::PortraitSubject;
use koma_core::document::{AssetPath, Ending, MotionClip, MotionSource, Project};
use koma_core::formats::read_model;
use koma_core::frame::Figure;
use koma_core::model::{BakeError, BakeLimits, Bounds, Model, Vat, VatLayout};
use serde_json::json;

use super::{cast, problems};
use crate::pictures::{stage, unlit};
use crate::support::gltf::Gltf;
use crate::support::{Folder, adapter, assert_mentions, frame_at, mean_difference, player, shared};

fn load(path: &Path) -> Loaded<Model> {
    Asset::read_model(&FolderSource, &AssetPath::locate(path), &Progress::default()).unwrap()
}

fn bake(model: &Model, rate: f32) -> Vat {
    bake_clip(model, model, 0, rate, BakeLimits::default(), &Progress::default()).unwrap()
}

fn posed(model: &Loaded<Model>, seconds: f32) -> Figure {
    Figure::new(model, Sample::of_clip(model, model, &model.clips[0], seconds), Affine3A::IDENTITY)
}

/// A triangle whose first corner is at each of some places, a second apart.
fn sliding(places: &[&[f32]]) -> Gltf {
    let mut file = Gltf::triangle();
    file.animate(0, "translation", "VEC3", places);
    file
}

#[test]
fn a_vertex_has_a_column_and_a_frame_has_a_row_or_several() {
    assert_eq!(VatLayout::new(1024, 600, BakeLimits::default()).unwrap().size(), [1024, 600]);
    let wrapped = VatLayout::new(10_000, 3, BakeLimits::default()).unwrap();
    assert_eq!((wrapped.width, wrapped.texel(9000, 2)), (4096, [808, 8]));
}

#[test]
fn millimetres_are_kept_ten_metres_out_and_the_bounds_cover_every_frame() {
    let vat = bake(&sliding(&[&[10.0, 0.0, 0.0], &[10.003, 2.0, 0.0], &[10.0, 0.0, 0.0]]).model(), 1.0);
    assert!(vat.point(0, 1).position.abs_diff_eq(Vec3::new(10.003, 2.0, 0.0), 2e-5));
    assert!(vat.bounds.min.abs_diff_eq(Vec3::X * 10.0, 1e-5));
    assert!(vat.bounds.max.abs_diff_eq(Vec3::new(11.003, 3.0, 0.0), 1e-5));
    assert!(vat.accuracy.millimetres < 0.02 && vat.accuracy.millimetres_between < 0.01);

    // At half the rate the peak falls between two frames, and the bake owns up to it.
    let coarse = bake(&sliding(&[&[0.0; 3], &[0.0, 2.0, 0.0], &[0.0; 3]]).model(), 0.5);
    assert_eq!(coarse.accuracy.millimetres_between, 2000.0);
}

#[test]
fn a_morph_is_baked() {
    let mut file = Gltf::triangle();
    let offsets = file.floats(&[0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], "VEC3");
    file.primitive()["targets"] = json!([{"POSITION": offsets}]);
    file.animate(0, "weights", "SCALAR", &[&[0.0], &[1.0]]);
    let vat = bake(&file.model(), 2.0);
    assert!(vat.point(0, 1).position.abs_diff_eq(Vec3::Z * 0.25, 1e-4) && vat.point(1, 2).position == Vec3::X);
}

/// Bakes at the command line, and holds what the vertex shader makes of the files against skinning.
fn assert_plays_as_skinned(model: &Path, motion: Option<&Path>) -> VatLayout {
    let adapter = adapter().unwrap();
    let folder = Folder::new();
    let option = motion.map(|motion| format!(" --motion {}", motion.display())).unwrap_or_default();
    folder.koma(&format!("bake vat {}{option} --rate 8 -o @out", model.display())).ok();
    let description = folder.names("out").into_iter().find(|name| name.ends_with(".vat.ron")).unwrap();
    let baked = load(&folder.join("out").join(description));
    let model = load(model);
    let source = motion.map_or(model.clone(), load);
    let layout = baked.clips[0].vat.as_ref().unwrap().layout;
    let mut worst = [0.0_f32; 2];
    let mut travel = 0.0_f32;
    let first = posed(&baked, 0.0).points();
    for frame in 0..layout.frames {
        let seconds = source.clips[0].duration * frame as f32 / (layout.frames - 1) as f32;
        let skinned =
            Figure::new(&model, Sample::of_clip(&model, &source, &source.clips[0], seconds), Affine3A::IDENTITY);
        let played = adapter.with(|renderer| renderer.played_points(&posed(&baked, seconds))).unwrap();
        assert_eq!(played.len(), layout.vertices);
        for ((played, skinned), first) in played.iter().zip(skinned.points()).zip(&first) {
            worst = [
                worst[0].max(played.position.distance(skinned.position)),
                worst[1].max(played.normal.distance(skinned.normal)),
            ];
            travel = travel.max(played.position.distance(first.position));
        }
    }
    let millimetres = worst[0] * 1000.0;
    let degrees = worst[1].to_degrees();
    assert!(millimetres < 1.0 && degrees < 1.0 && travel > 0.2, "{millimetres} mm, {degrees}°, {travel} m");
    layout
}

#[test]
fn cesium_mans_walk_and_test_kuns_come_back_from_the_vertex_shader_within_a_millimetre_and_a_degree() {
    let Some(_) = adapter() else { return };
    let Some(shared) = shared() else { return };
    assert_eq!(assert_plays_as_skinned(&shared.join("corpus/gltf/CesiumMan.glb"), None).rows(), 1);
    let layout = assert_plays_as_skinned(&shared.join("corpus/vrm/Test-Kun.vrm"), Some("builtin:walk".as_ref()));
    assert!(layout.vertices > layout.width);
}

#[test]
fn the_vertex_shader_blends_frames_unless_it_is_told_to_step() {
    let Some(adapter) = adapter() else { return };
    let folder = Folder::new();
    let model = sliding(&[&[0.0; 3], &[4.0, 0.0, 0.0]]).model();
    let mut figure = posed(
        &load(&write_vat(&model, "slide", &bake(&model, 1.0), &folder.join(""), &Default::default()).unwrap()),
        0.25,
    );
    for (blends, x) in [(true, 1.0), (false, 0.0)] {
        figure.baked.as_mut().unwrap().blends = blends;
        assert!((adapter.with(|renderer| renderer.played_points(&figure)).unwrap()[0].position.x - x).abs() < 1e-3);
    }
}

#[test]
fn a_baked_model_is_shaded_and_outlined_as_it_was_and_its_copies_play_at_their_own_times() {
    let Some(adapter) = adapter() else { return };
    let folder = Folder::new();
    folder.koma("bake vat builtin:hina --motion builtin:wave --rate 1 -o @").ok();
    let model = load("builtin:hina".as_ref());
    let wave = load("builtin:wave".as_ref());
    let baked = load(&folder.join(&folder.names("")[3]));
    let sitter = PortraitSubject::new(&Project::default(), &Default::default(), &model, &Default::default());
    let figure = |source: &Model, seconds: f32| {
        let mut figure =
            Figure::new(&model, Sample::of_clip(&model, source, &source.clips[0], seconds), Affine3A::IDENTITY);
        figure.style = sitter.style.clone();
        if let Some(style) = &mut figure.style.toon {
            style.settings.outline *= 8.0;
        }
        figure
    };
    let played = |seconds: f32| figure(&baked, seconds);
    let mut unlined = figure(&baked, 0.0);
    if let Some(style) = &mut unlined.style.toon {
        style.settings.outline = 0.0;
    }
    let [skinned, lined, unlined] =
        [figure(&wave, 0.0), played(0.0), unlined].map(|figure| adapter.draw(&stage(figure), [128, 128]).pixels);
    let error = mean_difference(&skinned, &lined);
    let outline = mean_difference(&skinned, &unlined);
    assert!(error < outline / 5.0, "{error} against {outline}");

    let mut both = played(0.0);
    let instances = &mut both.baked.as_mut().unwrap().instances;
    instances.push(instances[0]);
    instances[1].seconds = 1.0;
    instances[1].placement = Affine3A::from_translation(Vec3::new(1.0, 0.0, 1.0));
    let mut apart = stage(played(0.0));
    let mut second = played(1.0);
    second.baked.as_mut().unwrap().instances[0].placement = Affine3A::from_translation(Vec3::new(1.0, 0.0, 1.0));
    apart.shot.figures.push(second);
    assert!(adapter.draw(&stage(both), [64, 64]) == adapter.draw(&apart, [64, 64]));
}

/// A project in which a triangle plays a bake of its sliding four metres in a second.
fn playing(folder: &Folder, actor: &Gltf, tune: impl FnOnce(&mut MotionClip)) -> Project {
    let mut project = Project::default();
    let model = sliding(&[&[0.0; 3], &[4.0, 0.0, 0.0]]).model();
    let actor = cast(&mut project, &folder.write("actor.gltf", actor.bytes()));
    let path = write_vat(&model, "slide", &bake(&model, 4.0), &folder.join(""), &Default::default()).unwrap();
    let motion = project.import_motions(&AssetPath::File(path.clone()), &load(&path))[0];
    let scene = &mut *project.scenes[0];
    let clip = scene.start_motion(scene.cuts[0].id, actor, 0, MotionSource::Imported(motion)).unwrap();
    tune(scene.cuts[0].find_mut(clip).unwrap());
    project
}

#[test]
fn on_the_timeline_it_loops_or_plays_once_at_a_speed_and_from_an_offset() {
    let x_at = |frame: i64, tune: fn(&mut MotionClip)| {
        let folder = Folder::new();
        let figure = frame_at(&player(&playing(&folder, &Gltf::triangle(), tune)), frame).shot.figures.remove(0);
        (figure.points()[0].position.x * 100.0).round() / 100.0
    };
    assert_eq!(x_at(30, |clip| clip.ending = Ending::Loop), 1.0);
    assert_eq!(x_at(30, |clip| clip.ending = Ending::Hold), 4.0);
    assert_eq!(x_at(6, |clip| clip.speed = 2.0), 2.0);
    assert_eq!(x_at(6, |clip| clip.offset = 0.5), 3.0);
}

#[test]
fn swapping_the_textures_swaps_the_animation() {
    let folder = Folder::new();
    let [first, _] = [("early", 4.0), ("late", 0.0)].map(|(name, middle)| {
        let model = sliding(&[&[0.0; 3], &[middle, 0.0, 0.0], &[4.0, 0.0, 0.0]]).model();
        write_vat(&model, name, &bake(&model, 1.0), &folder.join(""), &Default::default()).unwrap()
    });
    let x = || {
        posed(&read_model(&FolderSource, &first, &Progress::default()).unwrap().into(), 1.0).points()[0]
            .position
            .x
            .round()
    };
    assert_eq!(x(), 4.0);
    std::fs::copy(folder.join("fixture-late.positions.png"), folder.join("fixture-early.positions.png")).unwrap();
    assert_eq!(x(), 0.0);
}

#[test]
fn one_that_does_not_fit_its_mesh_is_refused_with_both_counts() {
    let folder = Folder::new();
    let square = crate::pictures::square([0.0, 0.0, 1.0], unlit([1.0; 4]));
    assert_mentions(problems(&playing(&folder, &square, |_| {})), &["3 vertices", "has 4"]);

    let path = folder.join("fixture-slide.vat.ron");
    let refusal = |path: &Path| read_model(&FolderSource, path, &Progress::default()).unwrap_err();
    let text = std::fs::read_to_string(&path).unwrap();
    for (from, to, words) in [
        ("frames: 5", "frames: 6", &["positions.png", "3x5", "3x6"][..]),
        ("version: 1", "version: 2", &["it is 2", "update Koma"]),
        ("rate: 4", "rate: -4", &["rate", "more than zero"]),
        ("mesh: \"", "mesh: \"../", &["beside it"]),
        ("loops", "lops", &["line ", "lops"]),
    ] {
        assert_mentions(
            refusal(&folder.write("other.vat.ron", text.replace(from, to))),
            &[&["other.vat.ron"], words].concat(),
        );
    }
    folder.write("fixture-slide.glb", square.bytes());
    assert_mentions(refusal(&path), &["fixture-slide.glb", "has 4 vertices", "baked for 3"]);
}

#[test]
fn a_bake_past_the_limits_says_what_to_lower_and_a_cancelled_one_stops() {
    let folder = Folder::new();
    folder.write("long.gltf", sliding(&[&[0.0; 3], &[1.0; 3]]).bytes());
    folder
        .koma("bake vat @long.gltf --rate 100 --max-texture 64 -o @out")
        .fails(1, &["long.gltf", "3x101", "is 64", "from 101 frames to 64"]);
    folder
        .koma("bake imposter builtin:hina --cameras 9 --tile 64 --max-texture 512 -o @out")
        .fails(1, &["576x64", "at most 8 cameras"]);
    folder.koma("bake imposter builtin:hina --cameras 0 -o @out").fails(1, &["--cameras", "1 to 64"]);
    assert_eq!(folder.names(""), ["long.gltf"]);
    assert_mentions(
        VatLayout::new(16_000, 16_000, BakeLimits::with_side(16_384)).unwrap_err(),
        &["MB of memory", "2048 MB", "lower the frame rate"],
    );

    let model = load(&folder.join("long.gltf"));
    let progress = Progress::default();
    assert!(bake_clip(&model, &model, 0, 30.0, BakeLimits::default(), &progress).is_ok() && progress.fraction() > 0.8);
    progress.cancel();
    assert_eq!(bake_clip(&model, &model, 0, 30.0, BakeLimits::default(), &progress).unwrap_err(), BakeError::Cancelled);
}

#[test]
fn a_bake_whose_last_file_cannot_be_written_leaves_none() {
    let folder = Folder::new();
    folder.write("a.gltf", sliding(&[&[0.0; 3], &[1.0; 3]]).bytes());
    folder.koma("bake vat @a.gltf -o @first").ok();
    let names = folder.names("first");
    assert_eq!(names.len(), 4);
    std::fs::create_dir_all(folder.join("second").join(&names[3])).unwrap();
    folder.koma("bake vat @a.gltf -o @second").fails(1, &[&names[3], "could not be written"]);
    assert_eq!(folder.names("second"), names[3..]);
}

#[test]
fn the_flag_loops_the_glass_ends_on_the_floor_and_a_melt_ends_as_a_puddle() {
    let frame = |vat: &Vat, frame: usize| {
        (0..vat.layout.vertices).map(|vertex| vat.point(vertex, frame).position).collect::<Vec<_>>()
    };
    let apart = |vat: &Vat, other: usize| {
        frame(vat, 0).iter().zip(frame(vat, other)).map(|(a, b)| a.distance(b)).fold(0.0, f32::max)
    };
    let size = |vat: &Vat, index: usize| Bounds::around(frame(vat, index)).unwrap().size();
    let [flag, glass] = ["builtin:flag", "builtin:glass"].map(|name| load(name.as_ref()).clips[0].vat.clone().unwrap());
    assert!(flag.loops && apart(&flag, flag.layout.frames - 1) < 1e-3 && apart(&flag, 12) > 0.1);
    assert!(!glass.loops && size(&glass, 0).y > 1.9 && size(&glass, glass.layout.frames - 1).y < 0.05);

    let hina = load("builtin:hina".as_ref());
    let standing = Figure::new(&hina, Sample::rest(&hina), Affine3A::IDENTITY);
    let melted = melt(&standing.points(), 1.0, 4.0, BakeLimits::default(), &Progress::default()).unwrap();
    assert!(
        frame(&melted, 0).iter().zip(standing.points()).all(|(point, solid)| point.distance(solid.position) < 1e-3)
    );
    let heights: Vec<f32> = (0..5).map(|index| size(&melted, index).y).collect();
    assert!(heights.is_sorted_by(|a, b| a > b) && heights[4] < 0.08 && size(&melted, 4).z > 1.0, "{heights:?}");
}

#[test]
fn a_character_who_melts_stays_where_they_stood() {
    let project = koma_authoring::samples::sample("showcase").unwrap();
    let scene = &project.scenes[0];
    let library = koma_core::assets::Library::load(&project);
    let player = koma_core::play::Player::new(&project, scene, &library);
    let mio = scene.actors[2].id;
    let (start, _) = scene.timed_cuts().find(|(_, cut)| cut.name == "The melt").unwrap();
    let frame = crate::support::frame_at(&player, start + 40);
    let figure = frame.shot.figures.iter().find(|figure| figure.actor == Some(mio)).unwrap();
    assert!(figure.baked.is_some() && figure.placement.translation == glam::vec3a(-1.2, 0.0, 0.0));
    assert!((45 * 24..=60 * 24).contains(&scene.length()));
}
