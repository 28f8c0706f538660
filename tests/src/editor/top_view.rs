//! The floor plan: what it shows, and what dragging its people and cameras does.

use egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, vec2};
use glam::{Quat, Vec3};
use koma::shell::Command;
use koma_core::document::{AssetPath, Framing, ShotKind, ShotSize, Track, Walk};
use koma_core::geometry::Solids;

use super::driver::Driver;
use super::gestures::in_one_step;
use super::house::{HINA, REN, UPSTAIRS, assert_near, camera, drag_to, feet, house, open, solved, walks, with_walk};
use crate::support::blocks::blocks;
use crate::support::{Folder, adapter, player};

/// Where the scene is on the plan, going by the discs of two who stand apart along X.
#[derive(Clone, Copy)]
struct Plan {
    origin: Pos2,
    points_per_metre: f32,
}

impl Plan {
    fn of(driver: &Driver) -> Self {
        let [hina, ren] = ["Hina on the plan", "Ren on the plan"].map(|name| driver.rect(name).center());
        let first = feet(driver, 0);
        let points_per_metre = (ren.x - hina.x) / (feet(driver, 1).x - first.x);
        Self { origin: hina - vec2(first.x, first.z) * points_per_metre, points_per_metre }
    }

    fn at(self, point: Vec3) -> Pos2 {
        self.origin + vec2(point.x, point.z) * self.points_per_metre
    }
}

fn scroll(driver: &mut Driver, at: Pos2, points: f32) {
    driver.hover(at);
    let delta = vec2(0.0, points);
    let phase = TouchPhase::Move;
    driver.harness.event(Event::MouseWheel { unit: MouseWheelUnit::Point, delta, phase, modifiers: Modifiers::NONE });
    driver.harness.run_steps(20);
}

fn framing(driver: &Driver) -> Framing {
    player(&driver.project()).state(&driver.editor().moment()).framing
}

#[test]
fn the_plan_zooms_at_the_pointer_pans_and_goes_back_to_the_camera() {
    let folder = Folder::new();
    let mut driver = open(&folder, &house(&folder));
    driver.click("Top view");
    let plan = Plan::of(&driver);
    assert!(plan.at(camera(&driver).position).distance(driver.rect("Camera on the plan").center()) < 6.0);
    scroll(&mut driver, plan.at(REN), 200.0);
    let closer = Plan::of(&driver);
    assert!(closer.points_per_metre > 1.3 * plan.points_per_metre && closer.at(REN).distance(plan.at(REN)) < 1.0);
    driver.drag_with(PointerButton::Middle, plan.at(REN) + vec2(90.0, 60.0), vec2(-50.0, 30.0));
    assert!(Plan::of(&driver).origin.distance(closer.origin + vec2(-50.0, 30.0)) < 1.0);
    driver.press(Command::TopView);
    assert!(!driver.shows("Hina on the plan") && driver.undo_steps() == 0);
    driver.select("Ren");
    driver.click_at(driver.on_screen(HINA + Vec3::Y * 1.1));
    driver.press(Command::CloseUp);
    assert_eq!(framing(&driver).subject, Some(driver.scene().actors[0].id));
}

#[test]
fn the_roof_is_cut_away_and_the_gallery_only_for_those_under_it() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let mut project = house(&folder);
    let mut file = blocks(&[
        ("floor", [-6.0, -0.2, -6.0], [6.0, 0.0, 6.0]),
        ("gallery", [0.0, 2.3, -6.0], [6.0, UPSTAIRS, 6.0]),
        ("roof", [-6.0, 6.0, -6.0], [6.0, 6.2, 6.0]),
    ]);
    for (mesh, color) in [[0, 1, 0, 1], [0, 0, 1, 1], [1, 0, 0, 1]].into_iter().enumerate() {
        let material = serde_json::json!({"pbrMetallicRoughness": {"baseColorFactor": color}, "extensions": {"KHR_materials_unlit": {}}});
        file.root["meshes"][mesh]["primitives"][0]["material"] = file.push("materials", material).into();
    }
    project.scenes[0].set.set_model(Some(AssetPath::File(folder.write("storeys.gltf", file.bytes()))));
    let ren = project.scenes[0].actors[1].id;
    project.scenes[0].cuts[0].actors.entry(ren).or_default().place.position = Track::Fixed(REN.with_y(UPSTAIRS));
    let mut driver = open(&folder, &project);
    driver.press(Command::TopView);
    for (name, strongest) in [("Hina", 1), ("Ren", 2)] {
        driver.click(&format!("{name} on the plan"));
        let area = driver.rect("Scene picture");
        let share = (Plan::of(&driver).at(Vec3::new(3.0, 0.0, 3.0)) - area.min) / area.size();
        let picture = driver.picture();
        let color =
            picture[((share.x * picture.width() as f32) as usize, (share.y * picture.height() as f32) as usize)];
        assert_eq!((0..3).max_by_key(|channel| color[*channel]), Some(strongest), "{name}: {color:?}");
    }
}

#[test]
fn walls_are_outlined_where_they_are_cut() {
    let model =
        blocks(&[("wall", [0.0, 0.0, 0.0], [3.0, 2.0, 0.5]), ("bench", [5.0, 0.0, 0.0], [6.0, 0.5, 1.0])]).model();
    let outline = Solids::of_scenery(&model, &Default::default()).section(1.2);
    assert!((outline.iter().map(|[from, to]| from.distance(*to)).sum::<f32>() - 7.0).abs() < 1e-3);
    assert!(outline.as_flattened().iter().all(|end| (end.y - 1.2).abs() < 1e-4 && end.x < 3.1));
}

#[test]
fn people_are_dragged_over_the_ground_and_up_stairs_and_turned() {
    let folder = Folder::new();
    let mut driver = open(&folder, &house(&folder));
    driver.press(Command::TopView);
    let middle = driver.rect("Scene picture").center();
    scroll(&mut driver, middle, -200.0);
    let plan = Plan::of(&driver);
    // Hina goes under the gallery, and Ren onto it by the stairs.
    for (actor, name, goal) in [
        (0, "Hina on the plan", Vec3::new(-1.0, 0.0, -3.6)),
        (1, "Ren on the plan", Vec3::new(3.8, 0.0, 1.0)),
        (1, "Ren on the plan", Vec3::new(3.8, UPSTAIRS, -3.6)),
    ] {
        in_one_step(&mut driver, |driver| drag_to(driver, name, plan.at(goal)));
        assert_near(feet(&driver, actor), goal, 0.1);
    }
    let left = driver.rect("Ren on the plan").center() - vec2(60.0, 0.0);
    in_one_step(&mut driver, |driver| drag_to(driver, "Facing of Ren", left));
    let place = player(&driver.project()).state(&driver.editor().moment()).actor(driver.scene().actors[1].id).place;
    assert_near(place.orientation() * Vec3::Z, Vec3::NEG_X, 0.03);
}

#[test]
fn someone_on_a_walk_bends_it_and_someone_who_has_arrived_moves_its_goal() {
    let folder = Folder::new();
    let walk = Walk { point: Vec3::new(-0.8, 0.0, 2.8), ..Walk::default() };
    let mut project = with_walk(house(&folder), 0, walk);
    project.scenes[0].cuts[0].length = 200;
    let mut driver = open(&folder, &project);
    driver.press(Command::TopView);
    let plan = Plan::of(&driver);
    assert!(driver.shows("Goal of Hina's walk"));
    driver.seek(190);
    let goal = Vec3::new(0.5, 0.0, 4.0);
    in_one_step(&mut driver, |driver| drag_to(driver, "Hina on the plan", plan.at(goal)));
    assert_near(feet(&driver, 0), goal, 0.05);
    in_one_step(&mut driver, |driver| drag_to(driver, "Facing of Hina", plan.at(goal + Vec3::X * 2.0)));
    assert!(walks(&driver, 0)[0].turns && (walks(&driver, 0)[0].heading - 90.0).abs() < 2.0);

    driver.seek((solved(&driver, 0).end() / 2).into());
    let aside = Vec3::new(1.5, 0.0, 2.5);
    in_one_step(&mut driver, |driver| drag_to(driver, "Hina on the plan", plan.at(aside)));
    assert_near(walks(&driver, 0)[0].via[0], aside, 0.05);
    assert_near(solved(&driver, 0).path.points()[0], HINA, 0.01);
}

#[test]
fn cameras_are_dragged_by_hand_by_intent_and_with_their_paths() {
    let folder = Folder::new();
    let mut driver = open(&folder, &house(&folder));
    driver.press(Command::TopView);
    let plan = Plan::of(&driver);
    let before = camera(&driver);
    let shift = Vec3::new(2.0, 0.0, -3.0);
    let by = plan.at(shift) - plan.origin;
    in_one_step(&mut driver, |driver| driver.drag(driver.rect("Camera on the plan").center(), by));
    assert_near(camera(&driver).position, before.position + shift, 0.1);
    assert_near(camera(&driver).target, before.target, 0.01);
    in_one_step(&mut driver, |driver| driver.drag(driver.rect("Camera's target on the plan").center(), by / 3.0));
    assert_near(camera(&driver).target, before.target + shift / 3.0, 0.05);

    driver.press(Command::NextCut);
    driver.select("Ren");
    driver.press(Command::MediumShot);
    driver.press(Command::TopView);
    let plan = Plan::of(&driver);
    let place = REN + Quat::from_rotation_y(0.7) * Vec3::Z * 4.0;
    in_one_step(&mut driver, |driver| drag_to(driver, "Camera on the plan", plan.at(place)));
    let shot = framing(&driver);
    assert!(
        shot.kind == ShotKind::Single && shot.size > ShotSize::Medium && (shot.side - 40.0).abs() < 3.0,
        "{shot:?}"
    );
    assert_near(camera(&driver).position.with_y(0.0), place, 0.2);

    driver.run(Command::AddCameraPath);
    let path = driver.scene().cuts[1].camera_path.clone();
    driver.seek(90);
    let rider = driver.rect("Camera on the plan").center();
    in_one_step(&mut driver, |driver| driver.drag(rider, plan.at(Vec3::Z) - plan.origin));
    assert_near(driver.scene().cuts[1].camera_path[0], path[0] + Vec3::Z, 0.05);

    driver.click("Camera of Cut 1");
    assert_eq!(driver.editor().playhead(), 0);
}
