//! A project to block scenes in, and the gestures that its tests share.

use egui::accesskit::Role;
use egui::{PointerButton, Pos2};
use glam::Vec3;
use koma_core::document::{AssetPath, Camera, Cut, MarkKind, Project, SetMark, Track, Walk};
use koma_core::play::SolvedWalk;

use super::driver::Driver;
use crate::support::blocks::{Block, blocks};
use crate::support::{Folder, player};

pub(super) const HINA: Vec3 = Vec3::new(-0.8, 0.0, 1.0);
pub(super) const REN: Vec3 = Vec3::new(1.2, 0.0, 1.0);
pub(super) const DOOR: Vec3 = Vec3::new(-4.0, 0.0, 0.0);
/// The height of the gallery at the back, which stairs on the right lead up to.
pub(super) const UPSTAIRS: f32 = 2.5;
/// The top of a plinth, which is too high to step onto.
pub(super) const PLINTH: Vec3 = Vec3::new(-2.5, 0.9, 4.0);

/// Hina and Ren in three cuts, under a roof. A wall stands between them and the mark "Front door".
pub(super) fn house(folder: &Folder) -> Project {
    let mut parts: Vec<Block> = vec![
        ("floor", [-6.0, -0.2, -6.0], [6.0, 0.0, 6.0]),
        ("gallery", [-6.0, 2.3, -6.0], [6.0, UPSTAIRS, -3.0]),
        ("roof", [-6.0, 6.0, -6.0], [6.0, 6.2, 6.0]),
        ("wall", [-2.6, 0.0, -1.0], [-2.4, 1.6, 1.5]),
        ("plinth", [-3.1, 0.0, 3.4], [-1.9, PLINTH.y, 4.6]),
    ];
    let step = |index: f32| ("step", [3.0, 0.0, -0.3 * index], [4.6, 0.25 * index, 0.3 - 0.3 * index]);
    parts.extend((1..=10_u8).map(f32::from).map(step));
    let mut project = koma_authoring::samples::sample("greeting").unwrap();
    let scene = &mut *project.scenes[0];
    scene.set.set_model(Some(AssetPath::File(folder.write("house.gltf", blocks(&parts).bytes()))));
    scene.set.layout.marks.push(SetMark {
        name: "Front door".into(),
        kind: MarkKind::Door,
        position: DOOR,
        heading: 90.0,
    });

    let mut first = Cut { length: 60, ..Cut::default() };
    let camera =
        Camera { position: Vec3::new(0.0, 5.5, 10.0), target: Vec3::new(0.0, 0.5, 0.0), roll: 0.0, lens: 24.0 };
    first.camera.position = Track::Fixed(camera.position);
    first.camera.target = Track::Fixed(camera.target);
    first.camera.lens = Track::Fixed(camera.lens);
    for (actor, position) in scene.actors.iter().zip([HINA, REN]) {
        first.actors.entry(actor.id).or_default().place.position = Track::Fixed(position);
    }
    let later = || Cut { length: 120, ..Cut::default() };
    scene.cuts = [first, later(), later()].map(Into::into).into();
    project
}

/// Gives an actor, by their index, a walk in the first cut.
pub(super) fn with_walk(mut project: Project, actor: usize, walk: Walk) -> Project {
    let actor = project.scenes[0].actors[actor].id;
    project.scenes[0].cuts[0].actors.entry(actor).or_default().walks.push(walk);
    project
}

pub(super) fn open(folder: &Folder, project: &Project) -> Driver {
    koma_authoring::project::save(project, &folder.join("house.koma.ron")).unwrap();
    Driver::start(folder, Some(folder.join("house.koma.ron")))
}

/// An actor's walks in the first cut, by their index.
pub(super) fn walks(driver: &Driver, actor: usize) -> Vec<Walk> {
    driver.scene().cuts[0].actors[&driver.scene().actors[actor].id].walks.clone()
}

/// The last of those, as it is solved.
pub(super) fn solved(driver: &Driver, actor: usize) -> SolvedWalk {
    let id = walks(driver, actor).last().unwrap().id;
    player(&driver.project()).walks(driver.scene().cuts[0].id).iter().find(|walk| walk.id == id).unwrap().clone()
}

/// Where an actor is at the playhead.
pub(super) fn feet(driver: &Driver, actor: usize) -> Vec3 {
    player(&driver.project()).position(&driver.editor().moment(), driver.scene().actors[actor].id).unwrap()
}

pub(super) fn camera(driver: &Driver) -> Camera {
    player(&driver.project()).camera(&driver.editor().moment())
}

pub(super) fn right_click(driver: &mut Driver, position: Pos2) {
    driver.hover(position);
    for pressed in [true, false] {
        driver.button(position, PointerButton::Secondary, pressed);
    }
    driver.settle();
}

/// Chooses from the context menu of a point of the scene.
#[track_caller]
pub(super) fn choose_at(driver: &mut Driver, point: Vec3, item: &str) {
    right_click(driver, driver.on_screen(point));
    driver.click_at(driver.rect_of(Role::MenuItem, item).center());
}

pub(super) fn drag_to(driver: &mut Driver, name: &str, to: Pos2) {
    let from = driver.rect(name).center();
    driver.drag(from, to - from);
}

#[track_caller]
pub(super) fn assert_near(found: Vec3, expected: Vec3, metres: f32) {
    assert!(found.distance(expected) < metres, "{found} is not near {expected}");
}
