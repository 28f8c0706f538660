//! Real files by other people.

use std::path::{Path, PathBuf};

use glam::{Affine3A, Vec3};
use koma_core::animation::Sample;
use koma_core::assets::FolderSource;
use koma_core::base::{Loaded, Progress};
use koma_core::camera;
use koma_core::document::{AssetKind, ShotSize};
use koma_core::formats::{extensions, read_model};
use koma_core::frame::{Figure, Frame};
use koma_core::model::Model;

use crate::support::{adapter, assert_mentions, pixel, shared};

pub(crate) fn files_under(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> =
        entries.flat_map(|path| if path.is_dir() { files_under(&path, extensions) } else { vec![path] }).collect();
    files.retain(|path| path.extension().is_some_and(|actual| extensions.iter().any(|extension| actual == *extension)));
    files
}

pub(crate) fn read(path: &Path) -> Loaded<Model> {
    read_model(&FolderSource, path, &Progress::default()).unwrap().into()
}

#[test]
fn every_model_opens_and_is_drawn() {
    let Some(shared) = shared() else { return };
    let Some(adapter) = adapter() else { return };
    let files = files_under(&shared.join("corpus"), extensions(AssetKind::Model));
    assert!(files.len() >= 36, "{files:?}");
    for path in files {
        let model = read(&path);
        if !model.has_geometry() {
            assert!(model.humanoid.is_some() && !model.clips.is_empty(), "{path:?}");
            continue;
        }
        let figure = Figure::new(&model, Sample::rest(&model), Affine3A::IDENTITY);
        let camera = camera::frame_figure(&figure, ShotSize::Full, Vec3::new(0.3, 0.4, 1.0), 1.0);
        let picture = adapter.draw(&Frame::portrait(figure, &camera, 0.0), [64, 64]);
        let drawn = picture.pixels.chunks(4).filter(|rgba| rgba[..3] != pixel(&picture, 0, 0)).count();
        assert!(drawn > 40, "{path:?} covers {drawn} pixels");
    }
}

#[test]
fn a_missing_texture_is_named_and_the_model_still_opens() {
    let Some(shared) = shared() else { return };
    let model = read(&shared.join("corpus/motion/kenney_character-female-a.glb"));
    assert_mentions(crate::support::lines_of(&model.warnings), &["images[0]", "Textures/colormap.png", "no such file"]);
}

#[test]
fn every_shot_size_keeps_the_head_in_the_picture_and_fills_it() {
    let Some(shared) = shared() else { return };
    let idle = read(&shared.join("corpus/motion/idle_loop.vrma"));
    for name in ["Godette_vrm_v4", "Test-Kun", "cool_loops", "Crimsom"] {
        let model = read(&shared.join(format!("corpus/vrm/{name}.vrm")));
        let figure = Figure::new(&model, Sample::of_clip(&model, &idle, &idle.clips[0], 1.0), Affine3A::IDENTITY);
        let points: Vec<Vec3> =
            model.parts.iter().flat_map(|part| model.deform(part, &figure.world, &figure.weights)).collect();
        for size in [ShotSize::CloseUp, ShotSize::Medium, ShotSize::Full] {
            let view = camera::frame_figure(&figure, size, Vec3::Z, 16.0 / 9.0).view();
            let places = points.iter().map(|&point| view.project(point, 16.0 / 9.0).unwrap());
            let reach =
                places.filter(|place| place.y > 0.0).fold(glam::Vec2::ZERO, |reach, place| reach.max(place.abs()));
            // A head that is wider than the picture's shape fills it sideways.
            assert!((0.7..1.0).contains(&reach.max_element()), "{name} in a {size:?} reaches {reach}");
        }
    }
}
