//! Writes GLB files.

use bytemuck::Pod;
use serde_json::{Value, json};

pub(crate) const FLOAT: u32 = 5126;
pub(crate) const UNSIGNED_SHORT: u32 = 5123;

#[derive(Default)]
pub(crate) struct Glb {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Glb {
    /// Stores elements of a glTF type such as `VEC3`, and returns their accessor's index.
    pub(crate) fn add<T: Pod>(&mut self, elements: &[T], shape: &str, component: u32) -> usize {
        let bytes: &[u8] = bytemuck::cast_slice(elements);
        self.views.push(json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()}));
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        let index = self.accessors.len();
        self.accessors
            .push(json!({"bufferView": index, "componentType": component, "count": elements.len(), "type": shape}));
        index
    }

    /// Stores floats with their range, which positions and times must state.
    pub(crate) fn add_ranged<const N: usize>(&mut self, elements: &[[f32; N]], shape: &str) -> usize
    where
        [f32; N]: Pod,
    {
        let extreme = |pick: fn(f32, f32) -> f32| -> Vec<f32> {
            (0..N).map(|at| elements.iter().map(|element| element[at]).reduce(pick).unwrap_or(0.0)).collect()
        };
        let index = self.add(elements, shape, FLOAT);
        self.accessors[index]["min"] = extreme(f32::min).into();
        self.accessors[index]["max"] = extreme(f32::max).into();
        index
    }

    /// Completes `root` with a scene and with what has been stored.
    pub(crate) fn finish(self, mut root: Value, scene_nodes: &[usize]) -> Vec<u8> {
        root["asset"] = json!({"version": "2.0", "generator": "Koma"});
        root["scene"] = 0.into();
        root["scenes"] = json!([{"nodes": scene_nodes}]);
        root["buffers"] = json!([{"byteLength": self.binary.len()}]);
        root["bufferViews"] = self.views.into();
        root["accessors"] = self.accessors.into();
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + text.len() + self.binary.len()), word(text.len()), *b"JSON"];
        [header.as_flattened(), &text, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }
}
