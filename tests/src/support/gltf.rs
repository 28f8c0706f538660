//! Builds small glTF files.

use std::path::Path;

use base64::Engine;
use bytemuck::Pod;
use glam::Affine3A;
use koma_core::animation::Sample;
use koma_core::assets::FolderSource;
use koma_core::base::{Loaded, Progress};
use koma_core::formats::{FileError, parse_model};
use koma_core::frame::Figure;
use koma_core::model::Model;
use serde_json::{Value, json};

pub(crate) const FLOAT: u32 = 5126;
pub(crate) const BYTE: u32 = 5121;
pub(crate) const SHORT: u32 = 5122;

#[derive(Clone)]
pub(crate) struct Gltf {
    pub(crate) root: Value,
    binary: Vec<u8>,
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

impl Gltf {
    pub(crate) fn new() -> Self {
        Self { root: json!({"asset": {"version": "2.0"}}), binary: Vec::new() }
    }

    /// One triangle, with corners at the origin and one metre along X and Y.
    pub(crate) fn triangle() -> Self {
        let mut file = Self::new();
        let positions = file.floats(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0], "VEC3");
        file.place(json!({"attributes": {"POSITION": positions}}));
        file
    }

    /// Appends to one of the file's lists, and returns the index.
    pub(crate) fn push(&mut self, list: &str, element: Value) -> usize {
        let list = self.root.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(element);
        list.len() - 1
    }

    pub(crate) fn view<T: Pod>(&mut self, data: &[T]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": size_of_val(data)});
        self.binary.extend(bytemuck::cast_slice(data));
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub(crate) fn accessor<T: Pod>(&mut self, data: &[T], shape: &str, component: u32) -> usize {
        let width =
            ["SCALAR", "VEC2", "VEC3", "VEC4"].iter().position(|known| *known == shape).map_or(16, |index| index + 1);
        let view = self.view(data);
        self.push(
            "accessors",
            json!({"bufferView": view, "type": shape, "componentType": component, "count": data.len() / width}),
        )
    }

    pub(crate) fn floats(&mut self, data: &[f32], shape: &str) -> usize {
        self.accessor(data, shape, FLOAT)
    }

    /// Adds a mesh of one primitive, and returns the node that places it.
    pub(crate) fn place(&mut self, primitive: Value) -> usize {
        let mesh = self.push("meshes", json!({"primitives": [primitive]}));
        self.push("nodes", json!({"mesh": mesh}))
    }

    pub(crate) fn primitive(&mut self) -> &mut Value {
        &mut self.root["meshes"][0]["primitives"][0]
    }

    /// A square two metres across that faces +Z, with the same normal at each corner. Returns its node.
    pub(crate) fn square(&mut self, z: f32, normal: [f32; 3], material: Value) -> usize {
        let positions = self.floats(&[-1.0, -1.0, z, 1.0, -1.0, z, -1.0, 1.0, z, 1.0, 1.0, z], "VEC3");
        let normals = self.floats(&normal.repeat(4), "VEC3");
        let uvs = self.floats(&[0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0], "VEC2");
        let material = self.push("materials", material);
        self.place(json!({"mode": 5, "material": material, "attributes": {"POSITION": positions, "NORMAL": normals, "TEXCOORD_0": uvs}}))
    }

    /// Embeds a square picture, and returns a reference to it for a material.
    pub(crate) fn texture(&mut self, side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Value {
        let source = self.push("images", json!({"uri": data_uri(&png(side, side, texel))}));
        json!({"index": self.push("textures", json!({"source": source}))})
    }

    /// Adds a clip with one channel, whose keys are a second apart.
    pub(crate) fn animate(&mut self, node: usize, path: &str, shape: &str, keys: &[&[f32]]) {
        let times: Vec<f32> = (0..keys.len()).map(|second| second as f32).collect();
        let sampler = json!({"input": self.floats(&times, "SCALAR"), "output": self.floats(&keys.concat(), shape)});
        self.push(
            "animations",
            json!({"samplers": [sampler], "channels": [{"sampler": 0, "target": {"node": node, "path": path}}]}),
        );
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let mut root = self.root.clone();
        root["buffers"] = json!([{"byteLength": self.binary.len(), "uri": data_uri(&self.binary)}]);
        root.to_string().into_bytes()
    }

    pub(crate) fn read(&self) -> Result<Model, FileError> {
        parse_model(&FolderSource, &self.bytes(), Path::new("fixture.gltf"), &Progress::default())
    }

    pub(crate) fn model(&self) -> Loaded<Model> {
        self.read().unwrap().into()
    }

    pub(crate) fn figure(&self) -> Figure {
        let model = self.model();
        Figure::new(&model, Sample::rest(&model), Affine3A::IDENTITY)
    }
}

pub(crate) fn png(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_fn(width, height, |x, y| texel(x, y).into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// The deformed vertices of a figure's first part.
pub(crate) fn vertices(figure: &Figure) -> Vec<[f32; 3]> {
    figure.model.deform(&figure.model.parts[0], &figure.world, &figure.weights).into_iter().map(Into::into).collect()
}
