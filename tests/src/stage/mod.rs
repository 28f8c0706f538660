//! Sets with ground and walls: standing, walking, filming and playing in them.

mod acting;
mod checks;
mod following;
mod footprints;
mod ground;
mod house;
mod live;
mod proposals;
mod seeded;
mod shots;
mod touches;
mod walks;
mod yielding;

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::document::{Actor, AssetPath, Group, Id, Project, Value, Walk};
use koma_core::frame::Figure;
use koma_core::model::Bone;
use koma_core::play::{Player, SolvedWalk};

use crate::support::{Folder, player};

/// A scene in a set, to which tests add people and walks.
struct Staged {
    project: Project,
    folder: Folder,
}

impl Staged {
    fn on_plain_ground() -> Self {
        Self { project: Project::default(), folder: Folder::new() }
    }

    fn in_builtin(name: &str) -> Self {
        let mut staged = Self::on_plain_ground();
        staged.project.scenes[0].set.set_model(Some(AssetPath::Builtin(name.into())));
        staged
    }

    fn in_model(model: &house::Boxes) -> Self {
        let mut staged = Self::on_plain_ground();
        let file = staged.folder.write("set.gltf", model.file.bytes());
        staged.project.scenes[0].set.set_model(Some(AssetPath::File(file)));
        staged
    }

    fn in_house() -> Self {
        Self::in_model(&house::house(1.0, Vec3::ZERO))
    }

    /// Adds a built-in character or prop.
    fn add(&mut self, model: &str, position: Vec3, heading: f32) -> Id<Actor> {
        let character = self.project.import_character(&AssetPath::Builtin(model.into()), model);
        let is_prop = !["hina", "ren", "mio"].contains(&model);
        let actor = Actor { name: model.into(), character: Some(character), is_prop, ..Actor::default() };
        let id = actor.id;
        self.project.scenes[0].actors.push(actor);
        self.set(0, Group::Place(id), "position", Value::Vector(position));
        self.set(0, Group::Place(id), "rotation", Value::Vector(Vec3::Y * heading));
        id
    }

    fn set(&mut self, cut: usize, group: Group, name: &str, value: Value) {
        self.project.scenes[0].cuts[cut].set_value(&group.track(name), 0, value);
    }

    fn key_positions(&mut self, actor: Id<Actor>, keys: &[(i32, Vec3)]) {
        let cut = &mut self.project.scenes[0].cuts[0];
        for (frame, position) in keys {
            cut.key_value(&Group::Place(actor).track("position"), *frame, Value::Vector(*position));
            cut.length = cut.length.max(frame + 12);
        }
    }

    fn walk(&mut self, frame: i64, actor: Id<Actor>, walk: Walk) -> SolvedWalk {
        let player = self.player();
        self.project.scenes[0].add_walk(&player, frame, actor, walk).unwrap()
    }

    fn player(&self) -> Player {
        player(&self.project)
    }
}

fn to(point: Vec3) -> Walk {
    Walk { point, ..Walk::default() }
}

fn position(player: &Player, frame: impl Into<i64>, actor: Id<Actor>) -> Vec3 {
    player.position(&player.moment_at(frame.into()), actor).unwrap()
}

fn figure(player: &Player, frame: impl Into<i64>, actor: Id<Actor>) -> Figure {
    player.pure_figure(&player.moment_at(frame.into()), actor).unwrap()
}

fn bone(figure: &Figure, bone: Bone) -> Vec3 {
    figure.world[figure.model.bone(bone).unwrap()].translation.into()
}

/// The way that a figure's hips face, in degrees round from +Z.
fn facing(figure: &Figure) -> f32 {
    let left = bone(figure, Bone::LeftUpperLeg) - bone(figure, Bone::RightUpperLeg);
    (-left.z).atan2(left.x).to_degrees()
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3, metres: f32) {
    assert!(actual.distance(expected) <= metres, "{actual} is not within {metres} of {expected}");
}

#[track_caller]
fn assert_faces(figure: &Figure, degrees: f32) {
    let error = (facing(figure) - degrees + 180.0).rem_euclid(360.0) - 180.0;
    assert!(error.abs() < 12.0, "it faces {}, and not {degrees}", facing(figure));
}
