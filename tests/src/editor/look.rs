//! The look, as an artist reaches it.

use egui::accesskit::Role as Widget;
use egui::vec2;
use koma::shell::Command;
use koma_authoring::project;
use koma_core::document::{AssetPath, Role, Track};

use super::driver::Driver;
use super::gestures::in_one_step;
use crate::support::gltf::{Gltf, png};
use crate::support::{Folder, adapter};

fn plain_lut(color: &str) -> String {
    format!("LUT_1D_SIZE 2\n{color}\n{color}\n")
}

fn shows_in_the_middle(editor: &koma::shell::Editor, color: egui::Color32) -> bool {
    editor.viewport_picture().is_some_and(|picture| picture[(picture.width() / 2, picture.height() / 2)] == color)
}

#[test]
fn the_light_is_dragged_on_a_sphere_and_round_behind_it() {
    let mut driver = Driver::on_sample(&Folder::new());
    driver.select("Character light");
    let middle = driver.rect("Light on the sphere").center();
    in_one_step(&mut driver, |driver| driver.drag(middle, vec2(0.0, -29.0)));
    assert_eq!((driver.project().matcap.angle, driver.project().matcap.tilt), (90.0, 30.0));
    in_one_step(&mut driver, |driver| driver.drag(middle, vec2(200.0, 0.0)));
    assert_eq!((driver.project().matcap.angle, driver.project().matcap.tilt), (0.0, 180.0));
}

#[test]
fn a_role_is_corrected_a_status_keyed_a_light_cheated_and_a_preset_applied_and_all_of_it_is_saved() {
    let folder = Folder::new();
    let mut driver = Driver::on_sample(&folder);
    driver.click("Cut 2");
    driver.select("Ren");
    for section in ["Transform", "Body", "Gaze", "Status and light effects", "Shading"] {
        driver.click(section);
    }
    driver.click_at(driver.rect_of(Widget::Button, "Expression").center());
    in_one_step(&mut driver, |driver| driver.click("Key Petrified"));
    in_one_step(&mut driver, |driver| driver.drag(driver.rect("Light rotation").center(), vec2(80.0, 0.0)));
    assert!(driver.shows("Petrified key on frame 60"));
    driver.click("Materials and default shading");
    in_one_step(&mut driver, |driver| driver.choose("Role of Clothes", "Hair"));
    driver.click("Outline and cartoon map of Clothes");
    driver.will_choose(folder.write("map.png", png(2, 2, |_, _| [255; 4])));
    in_one_step(&mut driver, |driver| driver.click("Cartoon map"));
    driver.select("Ren");
    in_one_step(&mut driver, |driver| driver.click("New look"));
    driver.select("Post effects");
    in_one_step(&mut driver, |driver| driver.click("Flashback"));
    in_one_step(&mut driver, |driver| driver.choose("Focus target", "Ren"));

    driver.will_choose(folder.join("a.koma.ron"));
    driver.press(Command::SaveAs);
    let saved = project::load(&folder.join("a.koma.ron")).unwrap();
    let cut = &saved.scenes[0].cuts[1];
    let ren = saved.scenes[0].actors[1].id;
    let top = &saved.characters[1].materials["Clothes"];
    assert_eq!((top.role, &top.cartoon_map), (Some(Role::Hair), &Some(AssetPath::File(folder.join("map.png")))));
    assert_eq!((&cut.post.scratches, &cut.post.focus), (&Track::Fixed(0.7), &Track::Fixed(Some(ren))));
    assert_eq!(cut.actors[&ren].looks.0[&saved.looks[0].track_name()], Track::Fixed(1.0));
    assert!(
        matches!(cut.actors[&ren].shading.light_turn, Track::Fixed(degrees) if degrees > 10.0)
            && saved == driver.project()
    );
}

#[test]
fn the_split_is_dragged_without_touching_the_project_or_the_view() {
    let Some(_) = adapter() else { return };
    let mut driver = Driver::on_sample(&Folder::new());
    driver.picture();
    driver.press(Command::ComparePost);
    let before = driver.rect("Split between before and after").center();
    driver.drag(before, vec2(-120.0, 0.0));
    assert!((driver.rect("Split between before and after").center().x - (before.x - 120.0)).abs() < 1.0);
    driver.press(Command::CameraFromView);
    assert_eq!(driver.undo_steps(), 0);
}

#[test]
fn a_lut_and_a_models_texture_are_read_again_when_they_change_on_disk() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let mut file = Gltf::new();
    let mut material = crate::pictures::unlit([1.0; 4]);
    let source = file.push("images", serde_json::json!({"uri": "skin.png"}));
    material["pbrMetallicRoughness"]["baseColorTexture"] =
        serde_json::json!({"index": file.push("textures", serde_json::json!({"source": source}))});
    file.square(0.0, [0.0, 0.0, 1.0], material);
    file.root["nodes"][0]["translation"] = serde_json::json!([0, 1, 0]);
    let mut driver = Driver::start(&folder, Some(folder.write("sign.gltf", file.bytes())));
    assert!(driver.shows("1 problem"));
    folder.write("skin.png", png(2, 2, |_, _| [0, 0, 0, 255]));
    driver.wait(|editor| shows_in_the_middle(editor, egui::Color32::BLACK));
    assert!(!driver.shows("1 problem"));

    in_one_step(&mut driver, |driver| driver.drop_files(&[folder.write("grade.cube", plain_lut("1 0 0"))]));
    driver.wait(|editor| shows_in_the_middle(editor, egui::Color32::RED));
    folder.write("grade.cube", plain_lut("0.0 0.0 1.0"));
    driver.wait(|editor| shows_in_the_middle(editor, egui::Color32::BLUE));
    assert_eq!(driver.undo_steps(), 2);
}

#[test]
fn a_dropped_picture_is_asked_about_and_one_of_no_lut_shape_is_refused() {
    let folder = Folder::new();
    let mut driver = Driver::on_sample(&folder);
    let picture = [folder.write("ball.png", png(30, 20, |_, _| [200; 4]))];
    driver.drop_files(&picture);
    driver.click("A LUT");
    assert!(driver.shows("30x20 is not a LUT") && driver.undo_steps() == 0);
    driver.click("OK");
    driver.drop_files(&picture);
    in_one_step(&mut driver, |driver| driver.click("A matcap"));
    assert_eq!(driver.project().matcap.picture, Some(AssetPath::File(picture[0].clone())));
}
