//! The built-in cast's faces: a sheet of expressions for each character.

use image::{RgbaImage, imageops};
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::camera::PortraitSubject;
use koma_core::document::{AssetPath, Project};

use super::gallery::Gallery;
use super::to_rgba;
use crate::support::adapter;

/// Pixels on a side of one face.
pub(super) const SIDE: u32 = 160;
const COLUMNS: u32 = 4;
const EXPRESSIONS: [&str; 8] = ["neutral", "smile", "laugh", "rage", "crying", "surprised", "embarrassed", "smug"];

#[test]
fn the_casts_faces_look_as_they_did() {
    let Some(adapter) = adapter() else { return };
    let mut gallery = Gallery::open("faces");
    for asset in koma_assets::CHARACTERS {
        let mut project = Project::default();
        let id = project.import_character(&AssetPath::Builtin(asset.name.into()), asset.label);
        let library = Library::load(&project);
        let model = library.character_model(&project, Some(id)).unwrap();
        let subject = PortraitSubject::new(&project, &project.characters[0], &model, &library);

        let mut sheet = RgbaImage::new(SIDE * COLUMNS, SIDE * EXPRESSIONS.len() as u32 / COLUMNS);
        for (index, expression) in (0..).zip(EXPRESSIONS) {
            let face = to_rgba(adapter.draw(&subject.portrait(expression), [SIDE; 2]));
            imageops::replace(&mut sheet, &face, (index % COLUMNS * SIDE).into(), (index / COLUMNS * SIDE).into());
        }
        gallery.check(asset.name, &sheet);
    }
    gallery.finish();
}
