//! Writes a model as a GLB file: one mesh, its marks, and a set's door.

use std::collections::{BTreeMap, HashMap};

use glam::{Vec2, Vec3};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat};
use koma_generator::glb::{FLOAT, Glb, UNSIGNED_BYTE, UNSIGNED_SHORT};
use koma_generator::linear;
use serde_json::{Value, json};

use crate::bake::{Baked, BakedPatch};
use crate::marks::{self, Mark};
use crate::model::{Model, Patch};
use crate::paint::{Paint, Shading};

const ATLAS_QUALITY: u8 = 74;

struct PictureFile {
    bytes: Vec<u8>,
    mime_type: &'static str,
}

/// Everything that is drawn with one material. Attributes that it does not use stay empty.
#[derive(Default)]
struct Primitive {
    material: Value,
    picture: Option<PictureFile>,
    positions: Vec<[f32; 3]>,
    normals: Vec<Vec3>,
    colors: Vec<[u8; 4]>,
    uvs: Vec<[u16; 2]>,
    indices: Vec<u16>,
}

#[derive(Clone, Copy)]
pub(crate) struct BakedVertex {
    pub(crate) position: Vec3,
    /// Linear.
    pub(crate) color: Vec3,
    pub(crate) uv: Option<Vec2>,
}

/// One patch of a set, with its light.
#[derive(Default)]
pub(crate) struct BakedMesh {
    pub(crate) vertices: Vec<BakedVertex>,
    pub(crate) triangles: Vec<[usize; 3]>,
}

impl BakedMesh {
    fn new(patch: &Patch, baked: &BakedPatch) -> Self {
        let (corners, triangles) = patch.mesh();
        let vertex = |index: usize| BakedVertex {
            position: corners[index].position,
            color: baked.colors[index],
            uv: baked.uvs.get(index).copied(),
        };
        Self { vertices: (0..corners.len()).map(vertex).collect(), triangles }
    }
}

/// A node that has a mesh.
struct Object<'a> {
    name: &'a str,
    origin: Vec3,
    primitives: Vec<Primitive>,
}

impl Primitive {
    fn add_mesh(&mut self, positions: impl Iterator<Item = Vec3>, triangles: &[[usize; 3]]) {
        let first = self.positions.len();
        let index = |vertex: &usize| u16::try_from(first + vertex).expect("a material has fewer than 65,536 vertices");
        self.indices.extend(triangles.iter().flatten().map(index));
        self.positions.extend(positions.map(|position| position.to_array()));
    }

    fn add_baked(&mut self, mesh: &BakedMesh, origin: Vec3) {
        self.add_mesh(mesh.vertices.iter().map(|vertex| vertex.position - origin), &mesh.triangles);
        for BakedVertex { color, uv, .. } in &mesh.vertices {
            self.colors.push(color.extend(1.0).to_array().map(|component| (component * 255.0).round() as u8));
            self.uvs.extend(uv.map(|uv| uv.to_array().map(|component| (component * 65535.0).round() as u16)));
        }
    }
}

fn material(name: &str, color: Vec3, shading: Shading) -> Value {
    let base = color.extend(1.0).to_array();
    let mut material = json!({"name": name, "pbrMetallicRoughness": {"baseColorFactor": base, "metallicFactor": 0}});
    if let Shading::Lamp(glow) = shading {
        material["emissiveFactor"] = json!(linear(glow).to_array());
    }
    material
}

/// A file that is being written. Its meshes share the materials and the pictures that are alike.
#[derive(Default)]
struct File {
    glb: Glb,
    materials: Vec<Value>,
    pictures: HashMap<Vec<u8>, usize>,
}

impl File {
    fn add_primitive(&mut self, mut primitive: Primitive) -> Value {
        let glb = &mut self.glb;
        let mut attributes = json!({"POSITION": glb.add_ranged(&primitive.positions, "VEC3")});
        if primitive.colors.is_empty() {
            attributes["NORMAL"] = glb.add(&primitive.normals, "VEC3", FLOAT).into();
        } else {
            attributes["COLOR_0"] = glb.add_normalized(&primitive.colors, "VEC4", UNSIGNED_BYTE).into();
        }
        if let Some(PictureFile { bytes, mime_type }) = primitive.picture {
            attributes["TEXCOORD_0"] = glb.add_normalized(&primitive.uvs, "VEC2", UNSIGNED_SHORT).into();
            let index = self.pictures.entry(bytes).or_insert_with_key(|bytes| glb.add_image(bytes, mime_type));
            primitive.material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": index});
        }
        let indices = glb.add(&primitive.indices, "SCALAR", UNSIGNED_SHORT);
        let material = self.materials.iter().position(|known| *known == primitive.material).unwrap_or_else(|| {
            self.materials.push(primitive.material);
            self.materials.len() - 1
        });
        json!({"attributes": attributes, "indices": indices, "material": material})
    }

    fn finish(mut self, objects: Vec<Object>, marks: &[Mark], mut root: Value) -> Vec<u8> {
        let mut meshes = Vec::new();
        let mut nodes = Vec::new();
        for Object { name, origin, primitives } in objects {
            let mut node = json!({"name": name, "mesh": meshes.len()});
            if origin != Vec3::ZERO {
                node["translation"] = json!(origin.to_array());
            }
            nodes.push(node);
            let primitives: Vec<Value> =
                primitives.into_iter().map(|primitive| self.add_primitive(primitive)).collect();
            meshes.push(json!({"name": name, "primitives": primitives}));
        }
        nodes.extend(marks::nodes(marks));
        let roots: Vec<usize> = (0..nodes.len()).collect();
        root["materials"] = self.materials.into();
        root["meshes"] = meshes.into();
        root["nodes"] = nodes.into();
        self.glb.finish(root, &roots)
    }
}

fn unlit_primitive(name: &str, paint: Paint, atlas: Option<&image::RgbImage>) -> Primitive {
    let color = if matches!(paint.shading, Shading::Lamp(_)) { linear(paint.color) } else { Vec3::ONE };
    let mut primitive = Primitive { material: material(name, color, paint.shading), ..Primitive::default() };
    primitive.material["extensions"] = json!({"KHR_materials_unlit": {}});
    let mut bytes = std::io::Cursor::new(Vec::new());
    if let Shading::Cutout(sprite) = paint.shading {
        primitive.material["alphaMode"] = "MASK".into();
        primitive.material["alphaCutoff"] = 0.4.into();
        primitive.material["doubleSided"] = true.into();
        DynamicImage::from(sprite.picture()).write_to(&mut bytes, ImageFormat::Png).expect("memory can be written to");
        primitive.picture = Some(PictureFile { bytes: bytes.into_inner(), mime_type: "image/png" });
    } else if let Some(atlas) = atlas {
        let encoder = JpegEncoder::new_with_quality(&mut bytes, ATLAS_QUALITY);
        atlas.write_with_encoder(encoder).expect("memory can be written to");
        primitive.picture = Some(PictureFile { bytes: bytes.into_inner(), mime_type: "image/jpeg" });
    }
    primitive
}

pub(crate) fn set(name: &str, model: &Model, baked: &Baked) -> Vec<u8> {
    let hinge = model.door.as_ref().map_or(Vec3::ZERO, |door| door.placement.translation.into());
    let mut fixed = BTreeMap::new();
    let mut leaf = BTreeMap::new();
    for (index, (patch, baked_patch)) in model.patches.iter().zip(&baked.patches).enumerate() {
        // Koma knows water by its material's name, and lets nobody stand on it.
        let prefix = if patch.paint.name == "Water" { "Water " } else { "" };
        let (name, atlas) = match patch.paint.shading {
            Shading::Lamp(_) => (patch.paint.name.to_owned(), None),
            Shading::Cutout(sprite) => (format!("{sprite:?}"), None),
            _ if baked_patch.uvs.is_empty() => (format!("{prefix}Details"), None),
            _ => (format!("{prefix}Painting"), Some(&baked.atlas)),
        };
        let swings = model.door.as_ref().is_some_and(|door| door.leaf.contains(&index));
        let (primitives, origin) = if swings { (&mut leaf, hinge) } else { (&mut fixed, Vec3::ZERO) };
        let mesh = BakedMesh::new(patch, baked_patch);
        let cut = model.door.as_ref().filter(|_| !swings).and_then(|door| door.cut_doorway(&mesh));
        let primitive = primitives.entry(name).or_insert_with_key(|name| unlit_primitive(name, patch.paint, atlas));
        primitive.add_baked(&cut.unwrap_or(mesh), origin);
    }
    let mut objects = vec![Object { name, origin: Vec3::ZERO, primitives: fixed.into_values().collect() }];
    if !leaf.is_empty() {
        objects.push(Object { name: "Door", origin: hinge, primitives: leaf.into_values().collect() });
    }
    File::default().finish(objects, &model.marks, json!({"extensionsUsed": ["KHR_materials_unlit"]}))
}

pub(crate) fn prop(name: &str, model: &Model) -> Vec<u8> {
    let mut primitives = BTreeMap::new();
    for patch in &model.patches {
        let Paint { name, color, shading, .. } = patch.paint;
        let new = || Primitive { material: material(name, linear(color), shading), ..Primitive::default() };
        let primitive = primitives.entry((name, color)).or_insert_with(new);
        let (corners, triangles) = patch.mesh();
        primitive.add_mesh(corners.iter().map(|corner| corner.position), &triangles);
        primitive.normals.extend(corners.iter().map(|corner| patch.point_at(corner.fraction).normal));
    }
    let object = Object { name, origin: Vec3::ZERO, primitives: primitives.into_values().collect() };
    File::default().finish(vec![object], &model.marks, json!({}))
}
