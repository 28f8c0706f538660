//! Writes GLB files.

use bytemuck::Pod;
use image::RgbaImage;
use serde_json::{Value, json};

/// The `componentType` that glTF calls `UNSIGNED_BYTE`.
pub const UNSIGNED_BYTE: u32 = 5121;
/// The `componentType` that glTF calls `UNSIGNED_SHORT`.
pub const UNSIGNED_SHORT: u32 = 5123;
/// The `componentType` that glTF calls `UNSIGNED_INT`.
pub const UNSIGNED_INT: u32 = 5125;
/// The `componentType` that glTF calls `FLOAT`.
pub const FLOAT: u32 = 5126;

/// A GLB file that is being built: its binary chunk, and the JSON entries that point into it.
#[derive(Default)]
pub struct Glb {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    images: Vec<Value>,
}

/// The least or greatest value of each component, as `pick` chooses.
fn bounds<const N: usize>(elements: &[[f32; N]], pick: fn(f32, f32) -> f32) -> Value {
    (0..N).map(|component| elements.iter().map(|element| element[component]).reduce(pick).unwrap_or(0.0)).collect()
}

impl Glb {
    fn add_view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()}));
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    /// Stores elements of a glTF type such as `VEC3`, and returns their accessor's index.
    pub fn add<T: Pod>(&mut self, elements: &[T], accessor_type: &str, component: u32) -> usize {
        let view = self.add_view(bytemuck::cast_slice(elements));
        self.accessors.push(
            json!({"bufferView": view, "componentType": component, "count": elements.len(), "type": accessor_type}),
        );
        self.accessors.len() - 1
    }

    /// Stores whole numbers that stand for zero to one.
    pub fn add_normalized<T: Pod>(&mut self, elements: &[T], accessor_type: &str, component: u32) -> usize {
        let index = self.add(elements, accessor_type, component);
        self.accessors[index]["normalized"] = true.into();
        index
    }

    /// Stores floats with their range, which positions and times must state.
    pub fn add_ranged<const N: usize>(&mut self, elements: &[[f32; N]], accessor_type: &str) -> usize
    where
        [f32; N]: Pod,
    {
        let index = self.add(elements, accessor_type, FLOAT);
        self.accessors[index]["min"] = bounds(elements, f32::min);
        self.accessors[index]["max"] = bounds(elements, f32::max);
        index
    }

    /// Stores only the vectors that are not zero, as suits a morph.
    pub fn add_sparse(&mut self, vectors: &[[f32; 3]]) -> usize {
        let (indices, values): (Vec<u32>, Vec<[f32; 3]>) =
            (0..).zip(vectors.iter().copied()).filter(|(_, vector)| *vector != [0.0; 3]).unzip();
        let mut accessor = json!({
            "componentType": FLOAT, "count": vectors.len(), "type": "VEC3",
            "min": bounds(vectors, f32::min), "max": bounds(vectors, f32::max),
        });
        if !indices.is_empty() {
            accessor["sparse"] = json!({
                "count": indices.len(),
                "indices": {"bufferView": self.add_view(bytemuck::cast_slice(&indices)), "componentType": UNSIGNED_INT},
                "values": {"bufferView": self.add_view(bytemuck::cast_slice(&values))},
            });
        }
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    /// Stores a picture file, and returns the index of both its image and its texture, which repeats.
    pub fn add_image(&mut self, bytes: &[u8], mime_type: &str) -> usize {
        let view = self.add_view(bytes);
        self.images.push(json!({"bufferView": view, "mimeType": mime_type}));
        self.images.len() - 1
    }

    /// Stores a picture as a PNG, and returns the index of both its image and its texture.
    pub fn add_texture(&mut self, picture: &RgbaImage) -> usize {
        use image::codecs::png::{CompressionType, FilterType, PngEncoder};
        let mut bytes = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::Adaptive);
        picture.write_with_encoder(encoder).expect("any picture can be written to memory");
        self.add_image(&bytes, "image/png")
    }

    /// Completes `root` with a scene and with what has been stored.
    pub fn finish(self, mut root: Value, scene_nodes: &[usize]) -> Vec<u8> {
        root["asset"] = json!({"version": "2.0", "generator": "Koma"});
        root["scene"] = 0.into();
        root["scenes"] = json!([{"nodes": scene_nodes}]);
        root["buffers"] = json!([{"byteLength": self.binary.len()}]);
        root["bufferViews"] = self.views.into();
        root["accessors"] = self.accessors.into();
        if !self.images.is_empty() {
            root["textures"] = (0..self.images.len()).map(|index| json!({"source": index})).collect();
            root["images"] = self.images.into();
        }
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + text.len() + self.binary.len()), word(text.len()), *b"JSON"];
        [header.as_flattened(), &text, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }
}
