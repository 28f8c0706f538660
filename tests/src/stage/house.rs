//! Sets made of boxes.

use glam::{Affine3A, Quat, Vec3, vec3};
use koma_core::model::Bounds;
use serde_json::{Value, json};

use crate::support::gltf::Gltf;

pub(super) const BALCONY: f32 = 2.52;

pub(super) struct Boxes {
    pub(super) file: Gltf,
    /// From metres to the file's space.
    to_file: Affine3A,
}

impl Boxes {
    pub(super) fn new(units_in_a_metre: f32, offset: Vec3) -> Self {
        let to_file = Affine3A::from_scale(Vec3::splat(units_in_a_metre)) * Affine3A::from_translation(offset);
        Self { file: Gltf::new(), to_file }
    }

    /// Adds a node with its origin at the box's lowest corner, and returns it.
    pub(super) fn add(&mut self, name: &str, min: [f32; 3], max: [f32; 3]) -> &mut Value {
        self.add_with(name, min, max, json!({"pbrMetallicRoughness": {"metallicFactor": 0}}))
    }

    pub(super) fn add_with(&mut self, name: &str, min: [f32; 3], max: [f32; 3], material: Value) -> &mut Value {
        const SIDES: [[usize; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let corners =
            Bounds { min: Vec3::ZERO, max: self.to_file.transform_vector3(Vec3::from(max) - Vec3::from(min)) }
                .corners();
        let triangles = SIDES.iter().flat_map(|[a, b, c, d]| [*a, *b, *c, *a, *c, *d]);
        let positions: Vec<f32> = triangles.flat_map(|corner| corners[corner].to_array()).collect();
        let positions = self.file.floats(&positions, "VEC3");
        let uvs = self.file.floats(&[0.0, 0.0, 1.0, 0.0, 1.0, 1.0].repeat(12), "VEC2");
        let material = self.file.push("materials", material);
        let node =
            self.file.place(json!({"material": material, "attributes": {"POSITION": positions, "TEXCOORD_0": uvs}}));
        let node = &mut self.file.root["nodes"][node];
        node["name"] = name.into();
        node["translation"] = json!(self.to_file.transform_point3(min.into()).to_array());
        node
    }

    fn mark(&mut self, name: &str, position: Vec3, heading: f32) {
        let translation = self.to_file.transform_point3(position).to_array();
        let rotation = Quat::from_rotation_y(heading.to_radians()).to_array();
        self.file.push("nodes", json!({"name": name, "translation": translation, "rotation": rotation}));
    }

    /// Four walls and a ceiling round a floor whose top is at zero.
    pub(super) fn add_room(&mut self, [west, north]: [f32; 2], [east, south]: [f32; 2], height: f32) {
        self.add("Floor", [west, -0.2, north], [east, 0.0, south]);
        self.add("Ceiling", [west, height, north], [east, height + 0.2, south]);
        self.add("West", [west - 0.2, 0.0, north], [west, height, south]);
        self.add("East", [east, 0.0, north], [east + 0.2, height, south]);
        self.add("North", [west, 0.0, north - 0.2], [east, height, north]);
        self.add("South", [west, 0.0, south], [east, height, south + 0.2]);
    }
}

/// A hall round the origin. East of it, behind a wall at x = 4 with a door at z = 2 to 3, is a study. Along the west wall,
/// stairs rise northwards to a balcony over the hall's north end. There is a table at (2, -1).
pub(super) fn house(units_in_a_metre: f32, offset: Vec3) -> Boxes {
    let mut boxes = Boxes::new(units_in_a_metre, offset);
    boxes.add_room([-5.0, -6.0], [8.0, 5.0], 5.0);
    boxes.add("Partition", [4.0, 0.0, -6.0], [4.1, 5.0, 2.0]);
    boxes.add("Jamb", [4.0, 0.0, 3.0], [4.1, 5.0, 5.0]);
    boxes.add("Lintel", [4.0, 2.1, 2.0], [4.1, 5.0, 3.0]);
    boxes.add("Door", [4.03, 0.0, 2.0], [4.07, 2.1, 3.0]);
    for step in 0..14 {
        let near = 0.9 - 0.28 * step as f32;
        boxes.add("Step", [-5.0, 0.0, near - 0.28], [-3.8, 0.18 * (step + 1) as f32, near]);
    }
    boxes.add("Balcony", [-5.0, BALCONY - 0.15, -6.0], [4.0, BALCONY, -3.02]);
    boxes.add("Table", [1.4, 0.0, -1.5], [2.6, 0.75, -0.5]);
    boxes.mark("Mark_Window", vec3(0.0, BALCONY, -5.0), 180.0);
    boxes.mark("Mark_Door_Study_door", vec3(3.4, 0.0, 2.5), 90.0);
    boxes
}

/// A plain with a slope that rises eastwards from x = 0, by one in three.
pub(super) fn slope() -> Boxes {
    let mut boxes = Boxes::new(1.0, Vec3::ZERO);
    boxes.add("Plain", [-10.0, -0.2, -10.0], [0.0, 0.0, 10.0]);
    let tilt = Quat::from_rotation_z((1.0_f32 / 3.0).atan());
    let node = boxes.add("Slope", [0.0, -0.2, -10.0], [12.0, 0.0, 10.0]);
    node["rotation"] = json!(tilt.to_array());
    node["translation"] = json!((tilt * vec3(0.0, -0.2, -10.0)).to_array());
    boxes
}
