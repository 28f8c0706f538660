//! A still mesh as a GLB, with its materials' base colours and textures.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3, Vec4};
use serde_json::{Value, json};

use crate::formats::pictures;
use crate::model::{AlphaMode, Bounds, Mesh, Model, Shading, Wrap};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Writer {
    fn view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()}));
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor<T: bytemuck::Pod>(&mut self, (component, kind): (u32, &str), values: impl Iterator<Item = T>) -> usize {
        let values: Vec<T> = values.collect();
        let view = self.view(bytemuck::cast_slice(&values));
        self.views[view]["target"] = if component == FLOAT { 34962 } else { 34963 }.into();
        self.accessors
            .push(json!({"bufferView": view, "componentType": component, "type": kind, "count": values.len()}));
        self.accessors.len() - 1
    }
}

/// `model` gives the materials that `mesh` names.
pub(in crate::formats) fn write(mesh: &Mesh, model: &Model) -> Vec<u8> {
    let (mut out, mut primitives) = (Writer::default(), Vec::new());
    for primitive in mesh.primitives.iter().filter(|own| !own.indices.is_empty()) {
        let used: Vec<u32> = mesh.indices_of(primitive).iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
        let (vertices, material) =
            (|| used.iter().map(|&index| mesh.vertices[index as usize]), &model.materials[primitive.material]);
        let position = out.accessor::<Vec3>((FLOAT, "VEC3"), vertices().map(|own| own.position));
        if let Some(bounds) = Bounds::around(vertices().map(|own| own.position)) {
            (out.accessors[position]["min"], out.accessors[position]["max"]) = (json!(bounds.min), json!(bounds.max));
        }
        let uv = |uvs: [Vec2; 2]| material.base_texture.map_or(uvs[0], |own| own.transform.transform_point2(uvs[0]));
        // MToon takes no vertex colour, and Koma's look reads the alpha.
        let least = if material.toon().is_some() { Vec4::ONE.with_w(0.0) } else { Vec4::ZERO };
        let attributes = json!({
            "POSITION": position,
            "NORMAL": out.accessor::<Vec3>((FLOAT, "VEC3"), vertices().map(|own| own.normal.normalize_or(Vec3::Y))),
            "TEXCOORD_0": out.accessor::<Vec2>((FLOAT, "VEC2"), vertices().map(|own| uv(own.uvs))),
            "TEXCOORD_1": out.accessor::<Vec2>((FLOAT, "VEC2"), vertices().map(|own| own.uvs[1])),
            "COLOR_0": out.accessor::<Vec4>((FLOAT, "VEC4"), vertices().map(|own| (Vec4::from(own.color.map(f32::from)) / 65535.0).max(least))),
        });
        let indices = mesh.indices_of(primitive).iter().map(|index| used.partition_point(|own| own < index) as u32);
        let indices = out.accessor((UNSIGNED_INT, "SCALAR"), indices);
        primitives.push(json!({"attributes": attributes, "indices": indices, "material": primitive.material}));
    }
    let (mut materials, mut textures, mut samplers, mut images, mut known) =
        (vec![], vec![], vec![], vec![], BTreeMap::new());
    for own in &model.materials {
        let surface = json!({"baseColorFactor": own.colors.base.clamp(Vec4::ZERO, Vec4::ONE), "metallicFactor": 0});
        let mut material = json!({"name": own.name, "pbrMetallicRoughness": surface, "doubleSided": own.double_sided});
        if let Some((texture, image)) = own.base_texture.and_then(|own| Some((own, model.images[own.image].as_ref()?)))
        {
            let source = *known.entry(texture.image).or_insert_with(|| {
                images.push(json!({"bufferView": out.view(&pictures::to_png(image)), "mimeType": "image/png"}));
                images.len() - 1
            });
            let [across, down] = texture.sampler.wrap.map(|own| match own {
                Wrap::Repeat => 10497,
                Wrap::Mirror => 33648,
                Wrap::Clamp => 33071,
            });
            material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": textures.len()});
            textures.push(json!({"source": source, "sampler": samplers.len()}));
            samplers.push(json!({"wrapS": across, "wrapT": down}));
        }
        match own.alpha {
            AlphaMode::Mask { cutoff } => {
                (material["alphaMode"], material["alphaCutoff"]) = ("MASK".into(), cutoff.into())
            }
            AlphaMode::Blend { .. } => material["alphaMode"] = "BLEND".into(),
            AlphaMode::Opaque => {}
        }
        if matches!(own.shading, Shading::Unlit) {
            material["extensions"] = json!({"KHR_materials_unlit": {}});
        }
        materials.push(material);
    }
    let extensions: Vec<&str> = materials
        .iter()
        .find(|own| own.get("extensions").is_some())
        .map(|_| "KHR_materials_unlit")
        .into_iter()
        .collect();
    let mut root = json!({
        "asset": {"version": "2.0", "generator": "Koma"}, "extensionsUsed": extensions, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": model.name, "mesh": 0}], "meshes": [{"primitives": primitives}], "materials": materials,
        "textures": textures, "samplers": samplers, "images": images, "accessors": out.accessors, "bufferViews": out.views,
        "buffers": [{"byteLength": out.bytes.len()}],
    });
    root.as_object_mut().into_iter().for_each(|own| own.retain(|_, value| *value != json!([])));
    let mut text = root.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    [
        b"glTF",
        &word(2)[..],
        &word(28 + text.len() + out.bytes.len()),
        &word(text.len()),
        b"JSON",
        &text,
        &word(out.bytes.len()),
        b"BIN\0",
        &out.bytes,
    ]
    .concat()
}
