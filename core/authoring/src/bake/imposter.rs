//! Imposters for a game: an atlas, a card for each tile, and a description.

use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};
use koma_core::formats::{FileError, pictures, project};
use koma_core::frame::Atlas;
use serde::Serialize;

use super::{file_stem, write_together};
use crate::files::WriteGuard;

#[derive(Serialize)]
struct Description<'a> {
    version: u32,
    atlas: String,
    cards: String,
    views: u32,
    poses: u32,
    seconds: f32,
    pitch: f32,
    middle: Vec3,
    metres: f32,
    polygons: &'a [[Vec2; 8]],
}

/// An OBJ with an object for each tile, facing +Z with its middle at the origin.
fn cards(atlas: &Atlas) -> String {
    let mut text = String::new();
    for (tile, polygon) in (0..).zip(&atlas.polygons) {
        let view = tile % atlas.views;
        let pose = tile / atlas.views;
        text += &format!("o pose{pose}_view{view}\n");
        for corner in polygon.iter().rev() {
            let place = (*corner - 0.5) * atlas.metres;
            let uv = *corner + Vec2::new(view as f32, pose as f32);
            text += &format!(
                "v {} {} 0\nvt {} {}\n",
                place.x,
                -place.y,
                uv.x / atlas.views as f32,
                1.0 - uv.y / atlas.poses as f32
            );
        }
        text += &format!(
            "f {}\n",
            (1..=8).map(|corner| format!("{0}/{0}", tile * 8 + corner)).collect::<Vec<_>>().join(" ")
        );
    }
    text
}

/// Writes an imposter's atlas, cards and description into a folder. Returns the description's path. `seconds` is the
/// length of the cycle that the poses are spread over.
pub fn write_imposter(
    name: &str,
    atlas: &Atlas,
    seconds: f32,
    credit: Option<&str>,
    folder: &Path,
    guard: &WriteGuard,
) -> Result<PathBuf, FileError> {
    let stem = file_stem(name);
    let &Atlas { views, poses, pitch, middle, metres, .. } = atlas;
    let picture = format!("{stem}.atlas.png");
    let mesh = format!("{stem}.cards.obj");
    let polygons = &*atlas.polygons;
    let description =
        Description { version: 1, atlas: picture, cards: mesh, views, poses, seconds, pitch, middle, metres, polygons };
    let text = project::text::print(&description).map_err(|fault| fault.in_file(folder))?;
    let mut files = vec![
        (description.atlas, pictures::to_png(&atlas.image)),
        (description.cards, cards(atlas).into()),
        (format!("{stem}.imposter.ron"), text.into()),
    ];
    if let Some(credit) = credit {
        files.insert(0, (format!("{stem}.credits.txt"), format!("{credit}\n").into()));
    }
    write_together(folder, &files, guard)
}
