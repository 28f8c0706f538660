//! Faces and voices, through the editor's own widgets.

use egui::accesskit::Role;
use egui::vec2;
use koma::shell::Command;
use koma_authoring::project;
use koma_core::document::{AssetPath, Channel, FaceSource, MouthShape, Track};

use super::driver::Driver;
use super::motion::{performance, with_an_actor};
use crate::support::sound::{A, vowels, wav};
use crate::support::{Folder, adapter};

fn blend(driver: &Driver) -> Vec<(String, f32)> {
    driver.editor().previewed_face().unwrap().face.weights.clone().into_iter().collect()
}

/// Clicks a share of the way along a slider.
fn slide(driver: &mut Driver, name: &str, share: f32) {
    driver.click_at(driver.rect_of(Role::Slider, name).shrink2(vec2(6.0, 0.0)).lerp_inside(vec2(share, 0.5)));
}

#[test]
fn a_face_is_blended_by_part_saved_keyed_reopened_and_undone() {
    let folder = Folder::new();
    let mut driver = with_an_actor(&folder);
    let opening = driver.project();
    let steps = driver.undo_steps();
    driver.click("Blend a face");
    driver.click("Smile face");
    driver.click("Parts of Smile");
    slide(&mut driver, "Smile: Brows", 0.0);
    driver.click("Parts of Angry");
    slide(&mut driver, "Angry: Brows", 1.0);
    assert_eq!(
        blend(&driver),
        ["angry/brows", "smile/extras", "smile/eyes", "smile/mouth"].map(|name| (name.to_owned(), 1.0))
    );
    slide(&mut driver, "Laugh weight", 0.5);
    let laughing = blend(&driver);
    let presses = driver.editor().undo_steps();
    assert_eq!(presses - steps, 4);
    driver.press(Command::Undo);
    assert_eq!((blend(&driver).len(), driver.editor().undo_steps()), (4, presses - 1));
    driver.press(Command::Redo);
    assert_eq!((blend(&driver), driver.editor().undo_steps()), (laughing, presses));
    driver.press(Command::Undo);
    driver.select("Camera");
    driver.select("Aka");
    assert_eq!((blend(&driver).len(), driver.project()), (4, opening.clone()));

    driver.click("Morphs");
    driver.click("Line to try");
    driver.type_text("aaa\n");
    driver.click("Speak");
    assert!(driver.editor().previewed_face().unwrap().is_talking());

    driver.click("Save as new");
    let saved = driver.project().expressions[0].clone();
    assert!(saved.channels[&Channel::BrowsAngry] == [1.0; 2] && saved.channels[&Channel::MouthSmile] == [1.0; 2]);
    for _ in 0..10 {
        driver.press(Command::NextFrame);
    }
    driver.click("Key face");
    let Track::Keys(keys) = &performance(&driver).expressions.0[&saved.track_name()] else { panic!("it is not keyed") };
    assert!(keys.iter().map(|key| (key.frame, key.value)).eq([(6, 0.0), (10, 1.0)]));

    driver.will_choose(folder.join("a.koma.ron"));
    driver.press(Command::Save);
    assert_eq!(project::load(&folder.join("a.koma.ron")).unwrap(), driver.project());
    assert_eq!(driver.undo_steps() - steps, 2);
    for _ in 0..2 {
        driver.press(Command::Undo);
    }
    assert_eq!(driver.project(), opening);
}

#[test]
fn the_pad_blends_two_pins_and_the_face_map_is_edited_from_the_cast_sheet() {
    let folder = Folder::new();
    let mut driver = with_an_actor(&folder);
    driver.click("Blend a face");
    driver.click("Pad");
    let between = driver.rect("Angry pin").center().lerp(driver.rect("Sad pin").center(), 0.5);
    let middle = driver.rect("Blend pad").center();
    driver.drag(middle, (between - middle) * 1.5);
    assert!(
        matches!(&blend(&driver)[..], [(a, angry), (b, sad)] if a == "angry" && b == "sad" && (angry - 0.5).abs() < 0.1 && (angry + sad - 1.0).abs() < 0.01)
    );
    driver.click("Set for cut");
    assert!(matches!(performance(&driver).expressions.0["sad"], Track::Fixed(_)));

    driver.click("Show the cast sheet");
    driver.choose("Expression shown", "Smile");
    let card = driver.rect("Save as PNG…").center() + vec2(-300.0, 150.0);
    driver.click_at(card);
    driver.click_at(driver.rect_of(Role::ComboBox, "Brows up").center());
    driver.click("Nothing of its own");
    assert_eq!(driver.project().characters[0].face.channels, [(Channel::BrowsUp, Vec::new())].into());
    assert!(driver.shows("Face of Aka. Stand-ins for brows"));
    driver.click_at(driver.rect_of(Role::ComboBox, "Brows up").center());
    driver.type_text("BrowsSad");
    driver.key(egui::Modifiers::NONE, egui::Key::Enter);
    assert_eq!(
        driver.project().characters[0].face.channels[&Channel::BrowsUp][0].source,
        FaceSource::Morph("BrowsSad".into())
    );

    let Some(_) = adapter() else { return };
    driver.will_choose(folder.join("sheet"));
    driver.click("Save as PNG…");
    assert_eq!(image::image_dimensions(folder.join("sheet.png")).unwrap().0, 2024);
}

#[test]
fn dropped_voices_make_fitted_lines_whose_mouths_can_be_edited() {
    let folder = Folder::new();
    let mut driver = with_an_actor(&folder);
    let sound = wav(&vowels(16_000, 1.75, &[([0.0, 1.5], A)]), 16_000, 1);
    let files = [
        folder.write("1.wav", &sound),
        folder.write("2.wav", &sound),
        folder.write("2.lab", "0 5000000 a\n5000000 9000000 e"),
    ];
    driver.drop_files(&files);
    let cut = driver.scene().cuts[0].clone();
    let lines = cut.lines.iter().map(|line| (line.start, line.length, line.timing.clone(), line.speaker.is_some()));
    assert!(
        lines.eq([(0, 48, None, true), (48, 48, Some(AssetPath::File(files[2].clone())), true)]),
        "{:?}",
        cut.lines
    );
    assert!(cut.length == 96 && driver.shows("The timing file"));

    let steps = driver.undo_steps();
    driver.click("O");
    driver.drag(driver.rect("Start of shape 2").center(), vec2(-40.0, 0.0));
    let mouth = driver.scene().cuts[0].lines[1].mouth.clone();
    assert!(
        mouth.iter().map(|cue| cue.shape).eq([MouthShape::O, MouthShape::E, MouthShape::Closed])
            && mouth[1].start < 450
    );
    assert_eq!(driver.undo_steps() - steps, 2);
    driver.click("Reset edits");
    assert_eq!(driver.scene().cuts[0], cut);
}
