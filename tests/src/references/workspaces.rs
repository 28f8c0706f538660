//! The editor's window, in each workspace.

use image::{RgbaImage, imageops};
use koma::shell::Command;

use super::gallery::Gallery;
use crate::editor::driver::Driver;
use crate::support::{Folder, adapter, cjk_fonts, interface_fonts};

/// The status bar is left out, since it says whether the adapter is a software one.
const STATUS_BAR_HEIGHT: u32 = 27;

fn open(folder: &Folder, sample: &str) -> Driver {
    Driver::start(folder, Some(super::repeatable_sample(folder, sample)))
}

/// The clock stands still while pictures are drawn, so that previews do not move on by how long that takes.
fn picture_of(driver: &mut Driver, workspace: Command) -> RgbaImage {
    let shortcut = workspace.shortcuts()[0];
    driver.harness.key_press_modifiers(shortcut.modifiers, shortcut.logical_key);
    driver.harness.run_steps(8);
    driver.catch_up_with(|editor| editor.is_working() || editor.is_drawing());
    let window = driver.harness.render().unwrap();
    imageops::crop_imm(&window, 0, 0, window.width(), window.height() - STATUS_BAR_HEIGHT).to_image()
}

#[test]
fn the_workspaces_look_as_they_did() {
    let (Some(_), Some(()), Some(())) = (adapter(), cjk_fonts(), interface_fonts()) else { return };
    let mut gallery = Gallery::open("workspaces");

    let folder = Folder::new();
    let mut driver = open(&folder, "conversation");
    driver.select("Hina");
    gallery.check("directing", &picture_of(&mut driver, Command::ForDirecting));
    gallery.check("faces", &picture_of(&mut driver, Command::ForFaces));
    gallery.check("looks", &picture_of(&mut driver, Command::ForLooks));

    let folder = Folder::new();
    let mut driver = open(&folder, "guard");
    gallery.check("behavior", &picture_of(&mut driver, Command::ForBehavior));

    let folder = Folder::new();
    folder.write("locale", "ja-JP");
    let mut driver = open(&folder, "greeting");
    gallery.check("directing-in-japanese", &picture_of(&mut driver, Command::ForDirecting));
    gallery.finish();
}
