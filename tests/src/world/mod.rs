//! The world round the cast: vertex animations, crowds, backgrounds and effects.

mod backgrounds;
mod built_in_marks;
mod crowds;
mod cutaways;
mod particle_behaviours;
mod particle_shading;
mod scenery;
mod stage_pose;
mod vat;
mod vat_import;

use std::path::Path;

use glam::Vec3;
use koma_authoring::direct::add_actor;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::document::{Actor, AssetPath, Effect, Group, Id, Project, Value};

use crate::player::problems_of;
use crate::support::Folder;

/// Adds an actor at the origin.
fn cast(project: &mut Project, model: &Path) -> Id<Actor> {
    let character = project.import_character(&AssetPath::locate(model), "Someone");
    let scene = project.scenes[0].id;
    let actor = add_actor(project, scene, character, "Someone", &Library::load(project)).unwrap();
    place_actor(project, actor, Vec3::ZERO);
    actor
}

fn place_actor(project: &mut Project, actor: Id<Actor>, position: Vec3) {
    project.scenes[0].cuts[0].set_value(&Group::Place(actor).track("position"), 0, Value::Vector(position));
}

fn place_camera(project: &mut Project, position: Vec3, target: Vec3, lens: f32) {
    let cut = &mut project.scenes[0].cuts[0];
    for (name, value) in
        [("position", Value::Vector(position)), ("target", Value::Vector(target)), ("lens", Value::Number(lens))]
    {
        cut.set_value(&Group::Camera.track(name), 0, value);
    }
}

/// An effect a second long, from the fields of its one part as a project has them. `@NAME` is a file in the folder.
fn effect(folder: &Folder, name: &str, part: &str) -> Effect {
    let part = part.replace('@', &folder.join("").to_string_lossy().replace('\\', "/"));
    ron::from_str(&format!("#![enable(implicit_some)] (name: {name:?}, parts: [({part})])")).unwrap()
}

fn problems(project: &Project) -> String {
    problems_of(project).into_iter().map(|problem| problem.message.to_string() + "\n").collect()
}

#[test]
fn the_festival_has_everything_and_no_problems_and_scrubs_exactly() {
    let project = koma_authoring::samples::sample("festival").unwrap();
    assert_eq!(problems(&project), "");
    let player = crate::support::player(&project);
    let frame_on = |frame: i64| crate::support::frame_at(&player, frame);
    let frames = [60, 135, 198, 265, 440];
    let forwards = frames.map(frame_on);
    assert!(frames.iter().zip(&forwards).rev().all(|(frame, seen)| frame_on(*frame) == *seen));
    assert!(forwards.iter().all(|frame| frame.shot.crowds.len() == 2 && !frame.shot.particles.is_empty()));
    let [noon, .., night] = forwards.map(|frame| frame.shot);
    assert!(noon.weather.cloud_shadows.cover > 0.0 && night.weather.interior.unwrap().lamps == 1.0);
    assert_eq!(noon.figures.iter().filter(|figure| figure.baked.is_some()).count(), 8);
}
