//! What Koma looks like, held against the pictures in `tests/references`. `packaging/update-references` remakes those.

mod comparison;
mod faces;
mod gallery;
mod samples;
mod workspaces;

use std::path::PathBuf;

use image::RgbaImage;
use koma_authoring::project;
use koma_core::model::Image;

use crate::support::Folder;

/// Saves a sample with fixed ids for its scenes and actors. Those are otherwise random, and seed blinks, glances and shakes.
fn repeatable_sample(folder: &Folder, name: &str) -> PathBuf {
    let path = folder.join(&format!("{name}.koma.ron"));
    let sample = koma_authoring::samples::sample(name).unwrap();
    project::save(&sample, &path).unwrap();

    let mut ids = Vec::new();
    for scene in &sample.scenes {
        ids.push(scene.id.to_string());
        ids.extend(scene.actors.iter().map(|actor| actor.id.to_string()));
    }
    let mut text = std::fs::read_to_string(&path).unwrap();
    for (index, id) in ids.iter().enumerate() {
        text = text.replace(id, &format!("5eed{index:012x}"));
    }
    std::fs::write(&path, text).unwrap();
    path
}

fn to_rgba(picture: Image) -> RgbaImage {
    RgbaImage::from_raw(picture.width, picture.height, picture.pixels).unwrap()
}
