//! Writing a GLB: its buffer and meshes.

mod materials;

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3, Vec4};
use koma_core::model::{Bounds, MaterialColors, Mesh, Model, Primitive, Shading};
use serde_json::{Map, Value, json};

pub(crate) const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const UNSIGNED_SHORT: u32 = 5123;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    /// The file's top-level lists, by name.
    lists: BTreeMap<&'static str, Vec<Value>>,
    extensions: BTreeSet<&'static str>,
}

/// The vertices that a primitive uses, in order.
fn used_by(mesh: &Mesh, primitive: &Primitive) -> Vec<u32> {
    mesh.indices_of(primitive).iter().copied().collect::<BTreeSet<_>>().into_iter().collect()
}

impl Writer {
    /// Adds to one of the file's lists, and returns the index there.
    pub(crate) fn add(&mut self, list: &'static str, item: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }

    /// `index` has come from [`Self::add`].
    pub(crate) fn item(&mut self, list: &'static str, index: usize) -> &mut Value {
        &mut self.lists.entry(list).or_default()[index]
    }

    pub(crate) fn count(&self, list: &str) -> usize {
        self.lists.get(list).map_or(0, Vec::len)
    }

    pub(crate) fn extension(&mut self, name: &'static str, content: Value) -> Value {
        self.extensions.insert(name);
        json!({name: content})
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()});
        target.into_iter().for_each(|target| view["target"] = target.into());
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    pub(crate) fn accessor<T: bytemuck::Pod>(
        &mut self,
        (component, kind): (u32, &str),
        target: Option<u32>,
        values: &[T],
    ) -> usize {
        let view = self.view(bytemuck::cast_slice(values), target);
        self.add(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": kind, "count": values.len()}),
        )
    }

    fn attribute<T: bytemuck::Pod>(&mut self, kind: (u32, &str), values: impl Iterator<Item = T>) -> usize {
        self.accessor(kind, Some(VERTICES), &values.collect::<Vec<_>>())
    }

    fn bound(&mut self, accessor: usize, points: impl Iterator<Item = Vec3>) -> usize {
        let (bounds, item) =
            (Bounds::around(points).unwrap_or(Bounds::point(Vec3::ZERO)), self.item("accessors", accessor));
        (item["min"], item["max"]) = (json!(bounds.min), json!(bounds.max));
        accessor
    }

    /// With positions, normals and the base texture's UVs. `first_material` is where the model's materials start.
    pub(crate) fn primitive(
        &mut self,
        (model, mesh, primitive): (&Model, &Mesh, &Primitive),
        first_material: usize,
    ) -> Value {
        let (used, material) = (used_by(mesh, primitive), &model.materials[primitive.material]);
        let vertices = || used.iter().map(|&index| mesh.vertices[index as usize]);
        let uv = |uvs: [Vec2; 2]| {
            material.base_texture.map_or(uvs[0], |own| own.transform.transform_point2(uvs[own.uv_set.min(1)]))
        };
        let position = self.attribute((FLOAT, "VEC3"), vertices().map(|own| own.position));
        let mut attributes = json!({
            "POSITION": self.bound(position, vertices().map(|own| own.position)),
            "NORMAL": self.attribute((FLOAT, "VEC3"), vertices().map(|own| own.normal.normalize_or(Vec3::Y))),
            "TEXCOORD_0": self.attribute((FLOAT, "VEC2"), vertices().map(|own| uv(own.uvs))),
        });
        // MToon takes no vertex colour.
        if material.toon().is_none() && vertices().any(|own| own.color != [u16::MAX; 4]) {
            attributes["COLOR_0"] = self
                .attribute((FLOAT, "VEC4"), vertices().map(|own| Vec4::from(own.color.map(f32::from)) / 65535.0))
                .into();
        }
        let indices: Vec<u32> =
            mesh.indices_of(primitive).iter().map(|index| used.partition_point(|own| own < index) as u32).collect();
        let indices = self.accessor((UNSIGNED_INT, "SCALAR"), Some(INDICES), &indices);
        json!({"attributes": attributes, "indices": indices, "material": first_material + primitive.material})
    }

    /// Gives a written primitive its skin weights. `joints` has each of the mesh's joints' place in the written skin.
    pub(crate) fn add_weights(&mut self, written: &mut Value, (mesh, primitive): (&Mesh, &Primitive), joints: &[u16]) {
        let merged = |&vertex: &u32| {
            let mut weights: BTreeMap<u16, f32> = BTreeMap::new();
            mesh.influences_of(vertex as usize)
                .for_each(|(joint, weight)| *weights.entry(joints[joint]).or_default() += weight);
            let mut weights = Vec::from_iter(weights);
            // Engines that take only four joints take the first four.
            weights.sort_by(|a, b| b.1.total_cmp(&a.1));
            if weights.is_empty() { vec![(0, 1.0)] } else { weights }
        };
        let all: Vec<Vec<(u16, f32)>> = used_by(mesh, primitive).iter().map(merged).collect();
        for set in 0..all.iter().map(Vec::len).max().unwrap_or(0).div_ceil(4) {
            let fours = || {
                all.iter()
                    .map(|own| std::array::from_fn::<_, 4, _>(|at| own.get(set * 4 + at).copied().unwrap_or_default()))
            };
            written["attributes"][format!("JOINTS_{set}")] =
                self.attribute((UNSIGNED_SHORT, "VEC4"), fours().map(|own| own.map(|own| own.0))).into();
            written["attributes"][format!("WEIGHTS_{set}")] =
                self.attribute((FLOAT, "VEC4"), fours().map(|own| own.map(|own| own.1))).into();
        }
    }

    /// Gives a written primitive its mesh's morph targets, each with only the vertices that it moves.
    pub(crate) fn add_morphs(&mut self, written: &mut Value, (mesh, primitive): (&Mesh, &Primitive)) {
        let used = used_by(mesh, primitive);
        let targets = mesh.morphs.iter().map(|morph| {
            let delta = |vertex: &u32| morph.deltas.get((*vertex as usize).wrapping_sub(morph.first_vertex)).map_or(Vec3::ZERO, |own| own.position);
            // A sparse accessor cannot be empty, so the first vertex is always there.
            let (indices, values): (Vec<u32>, Vec<Vec3>) = (0..).zip(used.iter().map(delta)).filter(|own| own.0 == 0 || own.1 != Vec3::ZERO).unzip();
            let sparse = json!({
                "count": indices.len(),
                "indices": {"bufferView": self.view(bytemuck::cast_slice(&indices), None), "componentType": UNSIGNED_INT},
                "values": {"bufferView": self.view(bytemuck::cast_slice(&values), None)},
            });
            let accessor = self.add("accessors", json!({"componentType": FLOAT, "type": "VEC3", "count": used.len(), "sparse": sparse}));
            json!({"POSITION": self.bound(accessor, used.iter().map(delta))})
        });
        let targets: Vec<Value> = targets.collect();
        if !targets.is_empty() {
            written["targets"] = targets.into();
        }
    }

    /// The whole file, with one scene.
    pub(crate) fn finish(mut self, scene: Value, credits: &[String]) -> Vec<u8> {
        let mut asset = json!({"version": "2.0", "generator": "Koma"});
        if !credits.is_empty() {
            asset["copyright"] = credits.join("\n").into();
        }
        let mut root = Map::from_iter([("asset".into(), asset), ("scene".into(), 0.into())]);
        self.add("scenes", scene);
        self.add("buffers", json!({"byteLength": self.bytes.len()}));
        self.lists.insert("extensionsUsed", self.extensions.iter().map(|own| json!(own)).collect());
        root.extend(
            self.lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(name, list)| (name.into(), list.into())),
        );
        let mut text = Value::from(root).to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let (head, length) = (
            [*b"glTF", word(2), word(28 + text.len() + self.bytes.len()), word(text.len()), *b"JSON"],
            word(self.bytes.len()),
        );
        [head.as_flattened(), &text, &length, b"BIN\0", &self.bytes].concat()
    }
}

/// A still mesh for Koma to read back. `model` gives the materials that `mesh` names.
pub(crate) fn write(mesh: &Mesh, model: &Model) -> Vec<u8> {
    let (mut out, mut primitives) = (Writer::default(), Vec::new());
    let colors: Vec<MaterialColors> = model.materials.iter().map(|own| own.colors).collect();
    out.materials(model, &colors, |own| matches!(own, Shading::Unlit));
    for primitive in mesh.primitives.iter().filter(|own| !own.indices.is_empty()) {
        let (mut written, used) = (out.primitive((model, mesh, primitive), 0), used_by(mesh, primitive));
        let vertices = || used.iter().map(|&index| mesh.vertices[index as usize]);
        written["attributes"]["TEXCOORD_1"] = out.attribute((FLOAT, "VEC2"), vertices().map(|own| own.uvs[1])).into();
        // Koma's look reads the alpha.
        if model.materials[primitive.material].toon().is_some() {
            let alphas = vertices().map(|own| Vec4::ONE.with_w(f32::from(own.color[3]) / 65535.0));
            written["attributes"]["COLOR_0"] = out.attribute((FLOAT, "VEC4"), alphas).into();
        }
        primitives.push(written);
    }
    out.add("meshes", json!({"primitives": primitives}));
    out.add("nodes", json!({"name": model.name, "mesh": 0}));
    out.finish(json!({"nodes": [0]}), model.credit().as_slice())
}
