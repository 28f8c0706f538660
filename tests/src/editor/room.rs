//! A small room with a table, stairs, a door and a mark, and the editor open on two people and a crate in it.

use std::path::PathBuf;

use egui::{Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::Queryable;
use glam::Vec3;
use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::document::{Actor, AssetPath, Group, Id, Place, Project, SetMark, Value};
use koma_core::model::Bounds;
use serde_json::json;

use super::driver::Driver;
use crate::support::gltf::Gltf;
use crate::support::{Folder, player};

pub(super) const TABLE_TOP: Vec3 = Vec3::new(-2.0, 0.8, 0.0);
/// The middle of the platform that the stairs lead up to, along +X.
pub(super) const LANDING: Vec3 = Vec3::new(2.8, 0.6, 0.0);
/// The door is a metre wide, from here along +X.
pub(super) const HINGE: Vec3 = Vec3::new(-0.5, 0.0, -2.5);
pub(super) const BENCH: Vec3 = Vec3::new(1.5, 0.0, -1.8);
pub(super) const HINA: Vec3 = Vec3::ZERO;
pub(super) const MIO: Vec3 = Vec3::new(-0.8, 0.0, 1.0);
/// Its origin is in its middle, and it is 0.4 m each way.
pub(super) const CRATE: Vec3 = Vec3::new(1.0, 0.2, 1.6);

/// Adds a box with corners that are given from its node's origin, and returns the node.
pub(super) fn add_box(file: &mut Gltf, name: &str, origin: Vec3, min: Vec3, max: Vec3) -> usize {
    let corners = Bounds { min, max }.corners();
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]);
    let positions: Vec<f32> = triangles.flat_map(|corner: usize| corners[corner].to_array()).collect();
    let positions = file.floats(&positions, "VEC3");
    let node = file.place(json!({"attributes": {"POSITION": positions}}));
    file.root["nodes"][node]["name"] = name.into();
    file.root["nodes"][node]["translation"] = json!(origin.to_array());
    node
}

/// `units` is how many of the file's make a metre.
pub(super) fn room(units: f32) -> Gltf {
    let mut file = Gltf::new();
    let mut add = |name: &str, origin: Vec3, min: [f32; 3], max: [f32; 3]| {
        add_box(&mut file, name, origin * units, Vec3::from(min) * units, Vec3::from(max) * units)
    };
    add("Floor", Vec3::ZERO, [-5.0, -0.2, -3.0], [5.0, 0.0, 4.0]);
    add("Wall", Vec3::ZERO, [-5.0, 0.0, -3.2], [5.0, 3.0, -3.0]);
    add("Table", TABLE_TOP, [-0.6, -0.8, -0.5], [0.6, 0.0, 0.5]);
    for (x, height) in [(1.0, 0.15), (1.3, 0.3), (1.6, 0.45), (1.9, LANDING.y)] {
        add("Step", Vec3::ZERO, [x, 0.0, -0.7], [3.6, height, 0.7]);
    }
    add("Door", HINGE, [0.0, 0.0, -0.03], [1.0, 2.0, 0.03]);
    file.push("nodes", json!({"name": "Mark_Seat_Garden_bench", "translation": (BENCH * units).to_array()}));
    file
}

pub(super) fn write_crate(folder: &Folder) -> PathBuf {
    let mut file = Gltf::new();
    add_box(&mut file, "Crate", Vec3::ZERO, Vec3::splat(-0.2), Vec3::splat(0.2));
    folder.write("Crate.gltf", file.bytes())
}

/// `scenery` is in centimetres, so that a mistake of space shows.
pub(super) fn project_in(folder: &Folder, scenery: &Gltf) -> Project {
    let mut project = Project::default();
    let models = [
        ("Hina", AssetPath::Builtin("hina".into()), HINA),
        ("Mio", AssetPath::Builtin("mio".into()), MIO),
        ("Crate", AssetPath::File(write_crate(folder)), CRATE),
    ];
    for (name, model, position) in models {
        let character = Some(project.import_character(&model, name));
        let actor = Actor { name: name.into(), character, is_prop: name == "Crate", ..Actor::default() };
        let scene = &mut project.scenes[0];
        scene.cuts[0].set_value(&Group::Place(actor.id).track("position"), 0, Value::Vector(position));
        scene.actors.push(actor);
    }
    let scene = &mut project.scenes[0];
    scene.set.set_model(Some(AssetPath::File(folder.write("room.gltf", scenery.bytes()))));
    scene.set.layout.scale = 0.01;
    let camera = [
        ("position", Value::Vector(Vec3::new(0.0, 4.0, 7.0))),
        ("target", Value::Vector(Vec3::Y * 0.5)),
        ("lens", Value::Number(30.0)),
    ];
    for (name, value) in camera {
        scene.cuts[0].set_value(&Group::Camera.track(name), 0, value);
    }
    project
}

pub(super) fn open(folder: &Folder, project: &Project) -> Driver {
    project::save(project, &folder.join("room.koma.ron")).unwrap();
    Driver::start(folder, Some(folder.join("room.koma.ron")))
}

pub(super) fn in_room(folder: &Folder) -> Driver {
    open(folder, &project_in(folder, &room(100.0)))
}

#[track_caller]
pub(super) fn assert_near(found: Vec3, wanted: Vec3) {
    assert!(found.distance(wanted) < 0.05, "{found} is not {wanted}");
}

impl Driver {
    #[track_caller]
    pub(super) fn actor_called(&self, name: &str) -> Id<Actor> {
        self.scene().actors.iter().find(|actor| actor.name == name).unwrap().id
    }

    /// Where an actor is shown at the playhead.
    pub(super) fn position_of(&self, name: &str) -> Vec3 {
        player(&self.project()).position(&self.editor().moment(), self.actor_called(name)).unwrap()
    }

    pub(super) fn place_of(&self, name: &str) -> Place {
        player(&self.project()).state(&self.editor().moment()).actor(self.actor_called(name)).place
    }

    #[track_caller]
    pub(super) fn mark_called(&self, name: &str) -> SetMark {
        player(&self.project()).marks(&self.editor().moment()).into_iter().find(|mark| mark.name == name).unwrap()
    }

    /// As [`Self::select`], for a row that may be scrolled out of sight.
    pub(super) fn scroll_and_select(&mut self, name: &str) {
        self.harness.query_all_by_label(name).find(|node| node.rect().left() < 1.0).unwrap().scroll_to_me();
        self.harness.run_steps(16);
        self.select(name);
        self.harness.run_steps(16);
    }

    /// Types into one of the inspector's boxes, in place of what it holds.
    pub(super) fn replace_text(&mut self, name: &str, text: &str) {
        self.click(name);
        self.key(Modifiers::COMMAND, Key::A);
        self.type_text(text);
        self.key(Modifiers::NONE, Key::Enter);
    }

    pub(super) fn drag_between(&mut self, from: Vec3, to: Vec3) {
        self.drag(self.on_screen(from), self.on_screen(to) - self.on_screen(from));
    }

    /// Drags the arrow of the gizmo at `origin` that points along `way`, by that much.
    pub(super) fn drag_arrow(&mut self, origin: Vec3, way: Vec3) {
        let grip = self.on_gizmo(origin, way.abs().normalize(), 50.0);
        self.drag_between(grip, grip + way);
    }

    /// Drags the level ring of the gizmo at `origin` a quarter of the way round the screen, anticlockwise as seen from above.
    pub(super) fn drag_ring(&mut self, origin: Vec3) {
        let radius = self.on_gizmo(origin, Vec3::X, 70.0).distance(origin);
        let from = origin + Vec3::new(-1.0, 0.0, 1.0).normalize() * radius;
        let middle = self.on_screen(origin);
        let arm = self.on_screen(from) - middle;
        self.drag(middle + arm, arm.rot90() - arm);
    }

    /// The place along an axis that is so many points from `origin` in the picture.
    fn on_gizmo(&self, origin: Vec3, axis: Vec3, points: f32) -> Vec3 {
        origin + axis * 0.1 * points / self.on_screen(origin + axis * 0.1).distance(self.on_screen(origin))
    }

    pub(super) fn double_click_at(&mut self, position: Pos2) {
        self.hover(position);
        for pressed in [true, false, true, false] {
            self.button(position, PointerButton::Primary, pressed);
        }
        self.harness.run_steps(16);
        self.settle();
    }
}
